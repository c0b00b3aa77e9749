//! What solve and analyze need of a game, and how each game gives it.

use crate::api::reply::{Bounds, Verdict};
use crate::api::{self, Request};
use crate::search::{Budget, Key, Player, Resources};
use crate::service::game::{CliquerGame, ColoringGame};
use crate::{cliquer, coloring};

pub trait Solvable {
    type Move: Copy + PartialEq;
    type Solution: Clone;
    type Solver;

    fn solver(resources: Resources) -> Self::Solver;

    /// `None` when the game is finished.
    fn to_move(&self) -> Option<Player>;

    /// The moves that analyze lists.
    fn choices(&self) -> impl Iterator<Item = Self::Move>;

    /// Solves this position, or values the one `after` a move, as far as `budget` allows.
    fn solve(
        &self,
        solver: &mut Self::Solver,
        after: Option<Self::Move>,
        request: &Request,
        budget: Budget,
    ) -> Self::Solution;

    /// What is known of the position after `next` with no time to look.
    fn unsolved(&self, next: Self::Move) -> Self::Solution;

    /// Adds to `root` the winner, if the values of `moves` prove one. They may be only some.
    fn conclude(
        &self,
        root: &mut Self::Solution,
        moves: &[(Self::Move, Self::Solution)],
        budget: &Budget,
    );

    fn verdict(&self, solution: &Self::Solution, request: &Request) -> Verdict;

    /// The best move, if it is proven, and the method.
    fn proof(solution: &Self::Solution) -> (Option<Self::Move>, &'static str);

    /// Sorts moves by the solutions of the positions after them.
    fn sort_best_first(&self, moves: &mut [(Self::Move, Self::Solution)], budget: &Budget);

    /// A perfect game that starts with `best`, if there is time to find one.
    fn line(
        &self,
        solver: &mut Self::Solver,
        best: Self::Move,
        budget: Budget,
    ) -> Option<Vec<Self::Move>>;

    fn suggest(&self, budget: &Budget) -> Option<Self::Move>;

    /// `budget` is short, and is for when the solver found no key.
    fn key(&self, solution: &Self::Solution, budget: &Budget) -> Option<Key>;

    /// A move as a list gives it.
    fn list(&self, next: Self::Move) -> api::Move;

    /// Moves as a proposal gives them.
    fn propose(&self, line: &[Self::Move]) -> Vec<api::Move> {
        line.iter().map(|&next| self.list(next)).collect()
    }

    fn warnings(&self) -> Vec<String>;

    /// Whether a proposal is incomplete for lack of time.
    fn was_hurried(&self) -> bool {
        false
    }
}

impl Solvable for ColoringGame {
    type Move = coloring::Move;
    type Solution = Option<coloring::Solution>;
    type Solver = coloring::Solver;

    fn solver(resources: Resources) -> Self::Solver {
        coloring::Solver::new(resources)
    }

    fn to_move(&self) -> Option<Player> {
        (!self.position.is_finished()).then(|| self.position.to_move())
    }

    fn choices(&self) -> impl Iterator<Item = Self::Move> {
        self.position.legal_moves()
    }

    fn solve(
        &self,
        solver: &mut Self::Solver,
        after: Option<Self::Move>,
        request: &Request,
        budget: Budget,
    ) -> Self::Solution {
        solver.set_budget(budget);
        Some(match after {
            Some(next) => solver.evaluate(&self.position.after(next), request.nimber),
            None => solver.solve(&self.position, request.nimber),
        })
    }

    fn unsolved(&self, _: Self::Move) -> Self::Solution {
        None
    }

    fn conclude(
        &self,
        root: &mut Self::Solution,
        moves: &[(Self::Move, Self::Solution)],
        _: &Budget,
    ) {
        let mover = Some(self.position.to_move());
        let win = moves.iter().find(|(_, after)| winner(after) == mover);
        if let (Some(root @ coloring::Solution { best_move: None, .. }), Some((best, _))) =
            (root, win)
        {
            (root.winner, root.best_move) = (mover, Some(*best));
        }
    }

    fn verdict(&self, solution: &Self::Solution, request: &Request) -> Verdict {
        let known = solution.as_ref();
        let exact = known.is_some_and(|known| known.is_exact(request.nimber));
        let bounds = known.and_then(|known| known.nimber_bounds);
        let bounds =
            bounds.map(|(lower, upper)| Bounds { lower: lower as i64, upper: upper as i64 });
        Verdict {
            exact,
            standing: winner(solution).into(),
            nimber: request.nimber.then(|| known?.nimber),
            bounds: (!exact).then_some(bounds),
            ..Verdict::default()
        }
    }

    fn proof(solution: &Self::Solution) -> (Option<Self::Move>, &'static str) {
        solution.as_ref().map_or((None, "search"), |known| (known.best_move, known.method))
    }

    fn sort_best_first(&self, moves: &mut [(Self::Move, Self::Solution)], _: &Budget) {
        moves.sort_by_key(|(_, solution)| match winner(solution) {
            Some(winner) if winner == self.position.to_move() => 0,
            None => 1,
            Some(_) => 2,
        });
    }

    fn line(
        &self,
        solver: &mut Self::Solver,
        best: Self::Move,
        budget: Budget,
    ) -> Option<Vec<Self::Move>> {
        solver.set_budget(budget);
        solver.line(&self.position, best)
    }

    fn suggest(&self, budget: &Budget) -> Option<Self::Move> {
        coloring::suggest_move(&self.position, budget)
    }

    fn key(&self, solution: &Self::Solution, budget: &Budget) -> Option<Key> {
        solution.as_ref()?.key.or_else(|| self.position.key(budget))
    }

    fn list(&self, next: Self::Move) -> api::Move {
        self.write(next)
    }

    fn warnings(&self) -> Vec<String> {
        self.board.warnings().into()
    }
}

fn winner(solution: &Option<coloring::Solution>) -> Option<Player> {
    solution.as_ref()?.winner
}

impl Solvable for CliquerGame {
    type Move = cliquer::Move;
    type Solution = cliquer::Solution;
    type Solver = cliquer::Solver;

    fn solver(resources: Resources) -> Self::Solver {
        cliquer::Solver::new(resources)
    }

    fn to_move(&self) -> Option<Player> {
        (!self.position().is_finished()).then(|| self.position().to_move())
    }

    fn choices(&self) -> impl Iterator<Item = Self::Move> {
        self.position().choices()
    }

    fn solve(
        &self,
        solver: &mut Self::Solver,
        after: Option<Self::Move>,
        _: &Request,
        budget: Budget,
    ) -> Self::Solution {
        solver.set_budget(budget);
        let child = after.map(|next| self.position().after(next));
        solver.solve(child.as_ref().unwrap_or(self.position()))
    }

    fn unsolved(&self, next: Self::Move) -> Self::Solution {
        cliquer::Solution::unsearched(&self.position().after(next))
    }

    fn conclude(
        &self,
        root: &mut Self::Solution,
        moves: &[(Self::Move, Self::Solution)],
        budget: &Budget,
    ) {
        if root.outcome.is_none() && self.choices().nth(moves.len()).is_none() {
            root.outcome = cliquer::combine(self.position(), moves, budget).outcome;
        }
    }

    fn verdict(&self, solution: &Self::Solution, _: &Request) -> Verdict {
        let exact = solution.is_exact();
        let bounds = solution.margin_bounds;
        let bounds =
            bounds.map(|(lower, upper)| Bounds { lower: lower.into(), upper: upper.into() });
        Verdict {
            exact,
            standing: solution.outcome.clone().into(),
            margin: (self.position().players() == 2).then_some(solution.margin),
            final_scores: Some(solution.final_scores.as_ref().map(|scores| scores.to_vec())),
            nimber: None,
            bounds: (!exact).then_some(bounds),
        }
    }

    fn proof(solution: &Self::Solution) -> (Option<Self::Move>, &'static str) {
        (solution.best_move, solution.method)
    }

    fn sort_best_first(&self, moves: &mut [(Self::Move, Self::Solution)], budget: &Budget) {
        cliquer::sort_best_first(self.position(), moves, budget);
    }

    fn line(
        &self,
        solver: &mut Self::Solver,
        best: Self::Move,
        budget: Budget,
    ) -> Option<Vec<Self::Move>> {
        solver.set_budget(budget);
        Some([vec![best], solver.line(&self.position().after(best))?].concat())
    }

    fn suggest(&self, budget: &Budget) -> Option<Self::Move> {
        cliquer::suggest_move(self.position(), budget)
    }

    fn key(&self, _: &Self::Solution, _: &Budget) -> Option<Key> {
        Some(self.position().canonical_key())
    }

    fn list(&self, next: Self::Move) -> api::Move {
        self.write(next)
    }

    fn propose(&self, line: &[Self::Move]) -> Vec<api::Move> {
        self.write_line(line)
    }

    fn warnings(&self) -> Vec<String> {
        CliquerGame::warnings(self)
    }

    fn was_hurried(&self) -> bool {
        self.router.was_hurried()
    }
}

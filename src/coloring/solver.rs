//! Answers for a position: from the rules, a theorem, the archive or a search, in that order.

use std::sync::Arc;
use std::time::Duration;

use super::impartial::{Catalog, Known, misere, normal};
use super::position::Variant;
use super::solution::{Finding, Method, Solution};
use super::theorems::{Theorems, schedule};
use super::{Move, Position, Rule, maker, playouts};
use crate::graph::Graph;
use crate::search::{Budget, Engine, Interrupted, Key, Proof, Resources, Value};

/// The share of the time left that one key may take, and the most.
const KEY_SHARE: u32 = 4;
const KEY_TIME: Duration = Duration::from_secs(1);
/// The share of a misère search's memory that its catalog may take.
const CATALOG_SHARE: usize = 4;

/// Solves positions one after another. What it learns of a board helps with the next position on it.
pub struct Solver {
    resources: Resources,
    board: Option<BoardMemory>,
    tries_theorems: bool,
}

/// What holds for one variant on one board only.
struct BoardMemory {
    graph: Arc<Graph>,
    variant: Variant,
    engine: Engine,
    catalog: Catalog,
    theorems: Theorems,
}

#[derive(Clone, Copy)]
struct Question {
    nimber: bool,
    best_move: bool,
    /// Whether to work out the key even where a theorem spares the need for it.
    key: bool,
    may_search: bool,
}

impl Solver {
    pub fn new(resources: Resources) -> Self {
        Self { resources, board: None, tries_theorems: true }
    }

    /// A solver that searches the root even where a theorem would do, to check one against the other.
    pub fn without_theorems(resources: Resources) -> Self {
        Self { tries_theorems: false, ..Self::new(resources) }
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.resources.budget = budget;
    }

    /// The whole solution, if it takes no search.
    pub fn recall(&mut self, position: &Position, want_nimber: bool) -> Option<Solution> {
        let question =
            Question { nimber: want_nimber, best_move: true, key: true, may_search: false };
        Some(self.answer(position, question)).filter(|solution| solution.is_exact(want_nimber))
    }

    /// As much of the solution as can be proven within the budget.
    pub fn solve(&mut self, position: &Position, want_nimber: bool) -> Solution {
        self.answer(
            position,
            Question { nimber: want_nimber, best_move: true, key: true, may_search: true },
        )
    }

    /// The value alone, which is quicker: the solution may lack its best move and its key.
    pub fn evaluate(&mut self, position: &Position, want_nimber: bool) -> Solution {
        self.answer(
            position,
            Question { nimber: want_nimber, best_move: false, key: false, may_search: true },
        )
    }

    /// A perfect game to the end that starts with the best move `first`. `None` if time ran out.
    pub fn line(&mut self, position: &Position, first: Move) -> Option<Vec<Move>> {
        let question = Question { nimber: false, best_move: true, key: false, may_search: true };
        let mut position = position.after(first);
        let mut line = vec![first];
        while !position.is_finished() {
            self.resources.budget.check().ok()?;
            let next = self.answer(&position, question).best_move?;
            position.paint(next);
            line.push(next);
        }
        Some(line)
    }

    fn answer(&mut self, position: &Position, mut question: Question) -> Solution {
        question.nimber &= position.rule() == Rule::Normal;
        let needs_move = |finding: &Finding| {
            question.best_move && finding.mover_wins && finding.winning_move.is_none()
        };
        let is_whole = |finding: &Finding| {
            !needs_move(finding) && (!question.nimber || finding.nimber.is_some())
        };

        let mut finding = self.settle(position, question.nimber);
        let is_settled = finding.as_ref().is_some_and(is_whole);
        let key = if question.key || !is_settled { self.key_of(position) } else { None };
        let filed = key.and_then(|key| self.resources.archive.get(&key));
        let mut known = filed.as_ref().map_or(Known::NOTHING, |proof| Known::from(&proof.value));
        if let Some(proof) = filed.as_ref().filter(|_| !is_settled) {
            finding = self.with_proof(position, finding, proof, question.best_move);
        }
        let from_archive = filed.is_some() && finding.as_ref().is_some_and(is_whole);
        let nodes_before = self.resources.budget.nodes();
        if question.may_search && !finding.as_ref().is_some_and(is_whole) {
            // Whatever was proven before an interruption is in `finding` and `known`.
            let _ = self.search(position, question, &mut finding, &mut known);
        }
        if let (Some(key), Some(finding), false) = (key, &finding, from_archive) {
            self.file(position, key, finding, self.resources.budget.nodes() - nodes_before);
        }

        let nimber = finding.and_then(|finding| finding.nimber);
        let least_nimber = known.lower_bound().max(finding.is_some_and(|f| f.mover_wins).into());
        let best_move = finding.filter(|_| question.best_move).and_then(|finding| match finding {
            Finding { mover_wins: true, winning_move, .. } => winning_move,
            _ => playouts::first_glance(position),
        });
        let mover = position.to_move();
        Solution {
            winner: finding
                .map(|finding| if finding.mover_wins { mover } else { mover.opponent() }),
            nimber,
            // A nimber is at most the length of the longest game.
            nimber_bounds: (question.nimber && nimber.is_none())
                .then(|| (least_nimber, position.lists.items().count())),
            best_move,
            method: finding.map_or(Method::Search, |finding| finding.method).name(),
            key,
            from_archive,
            lacks_move: question.best_move && best_move.is_none() && !position.is_finished(),
        }
    }

    /// What the rules or a theorem say.
    fn settle(&mut self, position: &Position, wants_nimber: bool) -> Option<Finding> {
        if let Some(winner) = position.winner() {
            let mover_wins = winner == position.to_move();
            let nimber = (position.rule() == Rule::Normal).then_some(0);
            let winning_move = position.legal_moves().next().filter(|_| mover_wins);
            return Some(Finding { mover_wins, winning_move, nimber, method: Method::Rules });
        }
        if !self.tries_theorems {
            return None;
        }
        let budget = self.resources.budget.clone();
        let theorems = &mut self.memory_of(position).theorems;
        let with_nimber = wants_nimber.then(|| theorems.settle(position, true, &budget)).flatten();
        with_nimber.or_else(|| theorems.settle(position, false, &budget))
    }

    fn key_of(&self, position: &Position) -> Option<Key> {
        let budget = &self.resources.budget;
        position.key(
            &budget
                .slice(budget.time_left().map_or(KEY_TIME, |left| KEY_TIME.min(left / KEY_SHARE))),
        )
    }

    /// Adds what `proof` says to `finding`.
    fn with_proof(
        &self,
        position: &Position,
        finding: Option<Finding>,
        proof: &Proof,
        wants_move: bool,
    ) -> Option<Finding> {
        let known = Known::from(&proof.value);
        let mover_wins = match proof.value {
            Value::MoverWins(wins) => wins,
            _ if known.answers(Some(0)) => known.rules_out(0),
            _ => return finding,
        };
        let mut finding =
            finding.unwrap_or(Finding { mover_wins, ..Finding::loss(Method::Search) });
        finding.nimber = finding.nimber.or(known.exact());
        if let (true, None, Some(child)) =
            (wants_move && mover_wins, finding.winning_move, proof.best_child)
        {
            let budget = &self.resources.budget;
            let mut moves =
                position.lists.distinct_moves().into_iter().take_while(|_| !budget.is_spent());
            finding.winning_move =
                moves.find(|&candidate| self.key_of(&position.after(candidate)) == Some(child));
        }
        Some(finding)
    }

    fn file(&self, position: &Position, key: Key, finding: &Finding, cost: u64) {
        let value_of = |mover_wins: bool, nimber: Option<usize>| match (position.rule(), nimber) {
            (Rule::Normal, Some(nimber)) => Value::Nimber(nimber as u16),
            (Rule::Normal, None) if mover_wins => Value::NimberIsNot(1),
            (Rule::Normal, None) => Value::Nimber(0),
            _ => Value::MoverWins(mover_wins),
        };
        // A theorem finds its move again sooner than a key would.
        let searched_move = finding.winning_move.filter(|_| finding.method == Method::Search);
        let best_child = searched_move.and_then(|best| self.key_of(&position.after(best)));
        let archive = &self.resources.archive;
        archive.put(
            key,
            Proof { value: value_of(finding.mover_wins, finding.nimber), best_child, cost },
        );
        if let Some(child) = best_child {
            archive.put(
                child,
                Proof { value: value_of(false, None), best_child: None, cost: cost / 2 },
            );
        }
    }

    fn search(
        &mut self,
        position: &Position,
        question: Question,
        finding: &mut Option<Finding>,
        known: &mut Known,
    ) -> Result<(), Interrupted> {
        let (variant, lists) = (position.variant, &position.lists);
        let BoardMemory { engine, catalog, .. } = self.memory_of(position);
        let searched = |mover_wins| Finding { mover_wins, ..Finding::loss(Method::Search) };
        if finding.is_none() && variant.rule.maker().is_none() {
            *finding = Some(if variant.rule == Rule::Normal {
                *known = known.and(engine.run(|worker| {
                    normal::Search::new(worker, variant, lists).examine_root(Some(0))
                })?);
                Finding { nimber: known.exact(), ..searched(known.rules_out(0)) }
            } else {
                searched(engine.run(|worker| {
                    misere::Search::new(worker, catalog, variant, lists).mover_wins()
                })?)
            });
        }
        if finding.is_none_or(|finding| {
            question.best_move && finding.mover_wins && finding.winning_move.is_none()
        }) {
            let winning_move = match variant.rule {
                Rule::Normal => engine
                    .run(|worker| normal::Search::new(worker, variant, lists).winning_move())?,
                Rule::Misere => engine.run(|worker| {
                    misere::Search::new(worker, catalog, variant, lists).winning_move()
                })?,
                Rule::MakerBreaker | Rule::BreakerMaker => makers_winning_move(engine, position)?,
            };
            *finding = Some(Finding {
                winning_move,
                ..finding.unwrap_or(searched(winning_move.is_some()))
            });
        }
        if let Some(finding) =
            finding.as_mut().filter(|finding| question.nimber && finding.nimber.is_none())
        {
            let longest_game = lists.items().count() as i64;
            *known = known.and(Known::not(0));
            // One value at a time, so that a search cut short still has a lower bound.
            while known.exact().is_none() {
                let least = known.lower_bound();
                engine
                    .resources
                    .budget
                    .report(|progress| progress.bounds = Some((least as i64, longest_game)));
                let guess = Some(least).filter(|&least| Known::not(least) != Known::NOTHING);
                *known = known.and(engine.run(|worker| {
                    normal::Search::new(worker, variant, lists).examine_root(guess)
                })?);
            }
            (finding.nimber, finding.method) = (known.exact(), Method::Search);
        }
        Ok(())
    }

    fn memory_of(&mut self, position: &Position) -> &mut BoardMemory {
        let (graph, variant) = (position.lists.graph(), position.variant);
        self.board.take_if(|board| {
            board.variant != variant || !Arc::ptr_eq(&board.graph, graph) && board.graph != *graph
        });
        let mut resources = self.resources.clone();
        let board = self.board.get_or_insert_with(|| {
            let catalog_bytes = if variant.rule == Rule::Misere {
                resources.table_bytes / CATALOG_SHARE
            } else {
                0
            };
            resources.table_bytes -= catalog_bytes;
            let catalog = Catalog::new(resources.memory.clone(), catalog_bytes);
            BoardMemory {
                graph: graph.clone(),
                variant,
                engine: Engine::new(resources),
                catalog,
                theorems: Theorems::default(),
            }
        });
        board.engine.resources.budget = self.resources.budget.clone();
        board
    }
}

fn makers_winning_move(
    engine: &mut Engine,
    position: &Position,
) -> Result<Option<Move>, Interrupted> {
    let lists = &position.lists;
    let is_contested =
        |part: &Vec<usize>| part.iter().any(|&item| schedule::is_endangered(lists, item));
    let (contested, quiet): (Vec<_>, Vec<_>) = lists.parts().into_iter().partition(is_contested);
    let (mut items, quiet) = (contested.concat(), quiet.concat());
    items.sort_unstable();
    let makers_turn = position.rule().maker() == Some(position.to_move());
    if items.is_empty() {
        return Ok(lists.moves().next().filter(|_| makers_turn));
    }
    let problem = maker::Problem {
        variant: position.variant,
        graph: lists.graph(),
        items: &items,
        is_open: &|Move { item, color }| lists.open(item).contains(color),
        spare_move: lists.only(&quiet).moves().next().filter(|_| quiet.len() % 2 == 1),
        makers_turn,
    };
    maker::winning_move(engine, &problem)
}

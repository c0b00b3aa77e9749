//! `/v1/solve`.

use super::solvable::Solvable;
use crate::api::reply::{SolveReply, Stats};
use crate::search::Player;
use crate::service::Run;

pub fn solve<G: Solvable>(game: &G, run: &Run) -> SolveReply {
    let mut solver = G::solver(run.resources.clone());
    let solution = game.solve(&mut solver, None, run.request, run.budget().clone());
    reply(game, solver, &solution, run)
}

/// Adds to `solution` all else that the reply holds.
pub fn reply<G: Solvable>(
    game: &G,
    mut solver: G::Solver,
    solution: &G::Solution,
    run: &Run,
) -> SolveReply {
    let mut verdict = game.verdict(solution, run.request);
    let (best, method) = G::proof(solution);
    let line = run.request.line.then(|| match best {
        Some(best) => game.line(&mut solver, best, run.budget().clone()),
        None => game.to_move().is_none().then(Vec::new),
    });
    drop(solver);
    verdict.exact &= line != Some(None) && best.is_some() == game.to_move().is_some();
    let suggest = || best.or_else(|| game.suggest(&run.last_step()));
    let suggested = (!verdict.exact).then(suggest).flatten();
    let propose = |next: G::Move| game.propose(&[next]).pop();
    SolveReply {
        verdict,
        to_move: game.to_move().map(Player::number),
        best_move: best.and_then(propose),
        suggested_move: suggested.and_then(propose),
        line: line.map(|line| line.map(|line| game.propose(&line))),
        method,
        key: game.key(solution, &run.last_step()).map(|key| key.to_string()),
        warnings: game.warnings().into(),
        stats: Stats::default(),
    }
}

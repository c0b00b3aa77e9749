//! One function for each operation. Each leaves `stats` for the service to fill in.

mod analyze;
mod chromatic;
mod cliques;
pub mod moves;
mod play;
mod render;
pub mod solvable;
mod solve;
mod top_score;

use super::Run;
use super::game::Game;
use crate::api::{Operation, Problem, Reply};

pub fn perform(operation: Operation, run: &Run) -> Result<Reply, Problem> {
    Ok(match operation {
        Operation::Moves => Reply::Moves(moves::moves(&Game::new(run)?, run)?),
        Operation::Solve => Reply::Solve(match Game::new(run)? {
            Game::Coloring(game) => solve::solve(&game, run),
            Game::Cliquer(game) => solve::solve(&game, run),
        }),
        Operation::Analyze => Reply::Analyze(match Game::new(run)? {
            Game::Coloring(game) => analyze::analyze(&game, run)?,
            Game::Cliquer(game) => analyze::analyze(&game, run)?,
        }),
        Operation::GameChromaticNumber => Reply::GameChromatic(chromatic::game_chromatic(run)?),
        Operation::TopScore => Reply::TopScore(top_score::top_score(run)?),
        Operation::Cliques => Reply::Cliques(cliques::cliques(run)?),
        Operation::Play => Reply::Play(play::play(Game::new(run)?, run)?),
        Operation::Render => Reply::Picture(render::render(&Game::new(run)?, run)?),
    })
}

/// Memory for an entry of a list of moves, as a value and as JSON.
const BYTES_PER_MOVE: usize = 320;

/// The first `limit` of `items`, and whether there were more.
fn first<T>(items: impl IntoIterator<Item = T>, limit: usize) -> (Vec<T>, bool) {
    let mut items = items.into_iter();
    (items.by_ref().take(limit).collect(), items.next().is_some())
}

//! `/v1/cliques`.

use crate::api::reply::{CliquesReply, Stats};
use crate::api::{self, Label, Problem};
use crate::graph::{self, Graph};
use crate::service::Run;
use crate::service::game::{Game, read_graph};

/// A clique of a dense board can hold hundreds of labels, so their total is bounded too.
const MAX_LABELS: usize = 1 << 20;
const BYTES_PER_LABEL: usize = 32;

pub fn cliques(run: &Run) -> Result<CliquesReply, Problem> {
    if run.request.moves.is_empty() && run.request.game != Some(api::Game::Cliquer) {
        let board = read_graph(run)?;
        let labels: Vec<Label> = board.labels().iter().map(|label| label.as_str().into()).collect();
        return of_graph(board.graph(), &labels, board.warnings(), run);
    }
    match Game::new(run)? {
        Game::Coloring(game) => {
            of_graph(game.board.graph(), &game.labels, game.board.warnings(), run)
        }
        Game::Cliquer(game) => {
            of_graph(&game.position().graph(), &game.labels, &game.warnings(), run)
        }
    }
}

fn of_graph(
    graph: &Graph,
    labels: &[Label],
    warnings: &[String],
    run: &Run,
) -> Result<CliquesReply, Problem> {
    let found = graph::cliques::cliques(graph, run.request.limit(), &|| run.budget().is_spent());
    let mut label_count = 0;
    let fits = |clique: &&Vec<usize>| {
        label_count += clique.len();
        label_count <= MAX_LABELS
    };
    let kept: Vec<_> = found.listed.iter().take_while(fits).collect();
    run.reserve(label_count * BYTES_PER_LABEL)?;
    let name = |clique: &&Vec<usize>| clique.iter().map(|&vertex| labels[vertex].clone()).collect();
    Ok(CliquesReply {
        exact: found.counts.is_some(),
        cliques: kept.iter().map(name).collect(),
        truncated: found.truncated || kept.len() < found.listed.len(),
        counts: found.counts.map(|counts| counts.into_iter().collect()),
        warnings: warnings.into(),
        stats: Stats::default(),
    })
}

//! Boards given by name, such as `grid:4x5` or `petersen`.

mod catalog;
mod family;

pub use catalog::{BoardName, CATALOG};
pub use family::{Family, Piece};

use super::graph6::{read_graph6, read_sparse6};
use super::number::whole_number;
use super::{Board, BoardError, quote};
use catalog::Reading;

impl Board {
    /// Builds the board of a name in [`CATALOG`], written in any letter case.
    pub fn named(text: &str) -> Result<Self, BoardError> {
        let text = text.trim();
        let (name, argument) = text.split_once(':').unwrap_or((text, ""));
        let entry = look_up(name)?;
        let misspelt = || {
            let BoardName { pattern, sizes, example, .. } = entry;
            BoardError::invalid(match *sizes {
                "" => format!("expected {pattern}, which takes no sizes"),
                _ => format!("expected {pattern} with {sizes}, as in \"{example}\""),
            })
        };
        let board = match entry.reading {
            Reading::Graph6 => read_graph6(argument),
            Reading::Sparse6 => read_sparse6(argument),
            Reading::Sizes(family) => {
                let family = sizes(argument).and_then(|sizes| family(&sizes)).ok_or_else(misspelt);
                family.and_then(|family| family.graph().map(|graph| Self::of_family(family, graph)))
            }
        };
        board.map_err(|e| BoardError { message: format!("{}: {}", quote(text), e.message), ..e })
    }
}

fn look_up(written: &str) -> Result<&'static BoardName, BoardError> {
    let name = written.trim().to_lowercase().replace(['_', ' '], "-").replace("ised", "ized");
    if let Some(entry) = CATALOG.iter().find(|entry| entry.name() == name) {
        return Ok(entry);
    }
    let start: String = name.chars().take(32).collect();
    let likeness = |entry: &BoardName| strsim::jaro_winkler(&start, entry.name());
    let nearest = CATALOG.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest
        .filter(|entry| likeness(entry) > 0.75)
        .map(|entry| format!(" (did you mean \"{}\"?)", entry.pattern))
        .unwrap_or_default();
    let known: Vec<&str> = CATALOG.iter().map(|entry| entry.pattern).collect();
    Err(BoardError::invalid(format!(
        "no graph is named {}{hint}; the names are {}",
        quote(written),
        known.join(", ")
    )))
}

/// The numbers in `4x5` or `3,2,2`.
fn sizes(argument: &str) -> Option<Vec<usize>> {
    if argument.trim().is_empty() {
        return Some(Vec::new());
    }
    argument.split(['x', 'X', '×', ',']).map(str::trim).map(whole_number).collect()
}

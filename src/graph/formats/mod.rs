//! Boards and point lists from files, as other programs and people really write them.
//!
//! A silent misread is the worst fault here. What is dropped is named in a warning, and a file that
//! could mean two things is refused with its line and a way to settle it.

mod adjacency;
mod declared;
mod detect;
mod dimacs;
mod dot;
mod edges;
mod gml;
mod graph6;
mod graphml;
mod json;
mod listg;
mod literal;
mod matrix;
mod points;
mod scanner;
mod table;
mod text;
mod tree;

pub(super) use graph6::{read_graph6, read_sparse6};
pub use points::PointList;
pub(super) use text::whole_number;

use unicode_normalization::UnicodeNormalization;

use super::{Board, BoardError, BoardErrorKind, quote};
use table::Table;

const DIRECTIONS_IGNORED: &str = "ignored the directions of the edges";
const WEIGHTS_IGNORED: &str = "ignored the weights of the edges";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Graph6,
    Sparse6,
    Edges,
    Csv,
    Adjacency,
    Matrix,
    Dimacs,
    Dot,
    Gml,
    Graphml,
    Json,
}

impl Format {
    pub const ALL: [Self; 11] = [
        Self::Graph6,
        Self::Sparse6,
        Self::Edges,
        Self::Csv,
        Self::Adjacency,
        Self::Matrix,
        Self::Dimacs,
        Self::Dot,
        Self::Gml,
        Self::Graphml,
        Self::Json,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Graph6 => "graph6",
            Self::Sparse6 => "sparse6",
            Self::Edges => "edges",
            Self::Csv => "csv",
            Self::Adjacency => "adjacency",
            Self::Matrix => "matrix",
            Self::Dimacs => "dimacs",
            Self::Dot => "dot",
            Self::Gml => "gml",
            Self::Graphml => "graphml",
            Self::Json => "json",
        }
    }
}

/// Reads a graph file. With no `format`, it is told from the text.
pub fn read_board(bytes: &[u8], format: Option<Format>) -> Result<Board, BoardError> {
    let mut warnings = Vec::new();
    let text = text::decode(bytes, &mut warnings)?;
    let board = read_text(&text, format).map_err(|error| with_curl_hint(error, &text))?;
    warnings.extend(look_alikes(&board));
    Ok(board.with_warnings(warnings))
}

/// Reads a list of points. With no `format`, it is told from the text.
pub fn read_points(bytes: &[u8], format: Option<Format>) -> Result<PointList, BoardError> {
    let mut warnings = Vec::new();
    let text = text::decode(bytes, &mut warnings)?;
    let rows = table::without_row_brackets(&text);
    let list = match format {
        Some(Format::Json) => points::read_json(&text),
        None if rows.is_none() && detect::is_json(&text) => points::read_json(&text),
        None | Some(Format::Csv) => split(rows.as_ref().unwrap_or(&text), false)
            .and_then(|table| points::read_table(&table)),
        Some(other) => {
            let name = other.name();
            return Err(BoardError::invalid(format!(
                "the format \"{name}\" holds no points; they are read from \"csv\" or \"json\""
            )));
        }
    };
    let mut list = list.map_err(|error| with_curl_hint(error, &text))?;
    list.warnings.splice(..0, warnings);
    Ok(list)
}

fn read_text(text: &str, named: Option<Format>) -> Result<Board, BoardError> {
    use Format::{Adjacency, Csv, Edges, Matrix};
    if matches!(named, None | Some(Edges | Adjacency | Matrix))
        && let Some(board) = listg::read(text)
    {
        return board;
    }
    let rows = table::without_row_brackets(text).filter(|_| !adjacency::is_from_networkx(text));
    let format = if named.is_some() || rows.is_some() { named } else { detect::format(text)? };
    match format {
        Some(Format::Graph6) => graph6::read_file(text, read_graph6),
        Some(Format::Sparse6) => graph6::read_file(text, read_sparse6),
        Some(Format::Dimacs) => dimacs::read(text),
        Some(Format::Dot) => dot::read(text),
        Some(Format::Gml) => gml::read(text),
        Some(Format::Graphml) => graphml::read(text),
        Some(Format::Json) => json::read(text),
        Some(Adjacency) if adjacency::is_from_networkx(text) => {
            adjacency::read_rows(&split(text, true)?, true)
        }
        Some(Adjacency) if adjacency::has_colons(text) => adjacency::read_with_colons(text),
        Some(Matrix | Edges) if rows.is_none() && detect::is_json(text) => json::read(text),
        Some(Matrix) => matrix::read(&split(rows.as_deref().unwrap_or(text), false)?),
        Some(Edges | Adjacency) => {
            edges::read(split(rows.as_deref().unwrap_or(text), true)?, format)
        }
        Some(Csv) | None => {
            let table = split(rows.as_deref().unwrap_or(text), false)?;
            matrix::recognize(&table, false).unwrap_or_else(|| edges::read(table, format))
        }
    }
}

/// Splits a table, unless it looks like several lines run together.
fn split(text: &str, prefer_spaces: bool) -> Result<Table<'_>, BoardError> {
    let table = Table::split(text, prefer_spaces)?;
    match &table.rows[..] {
        [row] if !text.contains('\n') && row.fields.len() > 2 && !is_one_edge(row) => {
            Err(row.invalid("this looks like several lines run together; if it is one, end it with a line break"))
        }
        _ => Ok(table),
    }
}

/// Whether the row is `a b {}` or `a -- b`.
fn is_one_edge(row: &table::Row) -> bool {
    row.fields.len() == 3
        && (row.field(2).starts_with('{') && row.field(2).ends_with('}')
            || row.field(1).starts_with('-'))
}

fn with_curl_hint(mut error: BoardError, text: &str) -> BoardError {
    let needs_lines = !text.starts_with(['[', '{', '<']) || text.contains("][");
    if error.kind == BoardErrorKind::Invalid && needs_lines && !text.contains('\n') {
        error.message +=
            ". The text has no line breaks: curl -d strips them, so send a file with --data-binary";
    }
    error
}

/// Warns of two labels that differ so little that one is likely a slip.
fn look_alikes(board: &Board) -> Option<String> {
    let mut seen = std::collections::HashMap::new();
    board.labels().iter().filter(|label| label.len() > 2 || whole_number(label).is_some()).find_map(
        |label| {
            let bare = label.trim().trim_end_matches(".0").trim_end_matches('.');
            let other = seen.insert(bare.nfkc().collect::<String>().to_lowercase(), label)?;
            Some(format!(
                "kept {} and {} as two vertices, though they look alike",
                quote(other),
                quote(label)
            ))
        },
    )
}

fn several_graphs() -> BoardError {
    BoardError::invalid(
        "a second graph begins here; a file holds one, and /v1/batch takes many, a line of graph6 or JSON each",
    )
}

fn skipped_line(line: usize, text: &str) -> String {
    format!("skipped line {line}, {}, as a title or a header", quote(text))
}

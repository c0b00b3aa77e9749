//! Boards and point lists from files.

mod graph6;

pub(super) use graph6::{read_graph6, read_sparse6};

use super::{Board, BoardError};

const DIRECTIONS_IGNORED: &str = "ignored the directions of the edges";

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

/// The dots of a file, in its order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PointList {
    /// One for each point, or none if the file names no points.
    pub labels: Vec<String>,
    /// Finite coordinates.
    pub points: Vec<[f64; 2]>,
    pub warnings: Vec<String>,
}

/// Reads a graph file. With no `format`, it is told from the text.
pub fn read_board(bytes: &[u8], format: Option<Format>) -> Result<Board, BoardError> {
    let text = String::from_utf8_lossy(bytes);
    match format {
        Some(Format::Sparse6) => read_sparse6(&text),
        None if graph6::without_header(&text).starts_with(':') => read_sparse6(&text),
        None | Some(Format::Graph6) => read_graph6(&text),
        Some(other) => Err(BoardError::invalid(format!("{} files are not read yet", other.name()))),
    }
}

/// Reads a list of points. With no `format`, it is told from the text.
pub fn read_points(_bytes: &[u8], _format: Option<Format>) -> Result<PointList, BoardError> {
    Err(BoardError::invalid("point files are not read yet"))
}

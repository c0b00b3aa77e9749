//! Graphs, with no game in sight: bit sets, named boards, file formats and canonical forms.

pub mod bits;
mod board;
pub mod canon;
pub mod cliques;
mod error;
pub mod formats;
mod graph6;
pub mod limits;
pub mod named;
mod nauty;
pub(crate) mod number;
mod simple;

pub use board::Board;
pub use error::{BoardError, BoardErrorKind, quote};
pub use named::{Family, Piece};
pub use simple::{Graph, components};

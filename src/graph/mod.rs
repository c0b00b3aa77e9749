//! Graphs, with no game in sight: bit sets, named boards, file formats and canonical forms.

pub mod canon;
mod nauty;
mod simple;

pub use simple::Graph;

//! Normal and misère play, in which both players have the same moves and the same goal.

mod catalog;
mod dense;
mod field;
mod known;
pub mod misere;
pub mod normal;
mod sparse;
mod tiny;

pub use catalog::Catalog;
pub use known::Known;

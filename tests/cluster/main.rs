//! Jobs on NATS, against the real binary: `cargo test --test cluster -- --include-ignored`.

mod access;
mod client;
#[path = "../common/mod.rs"]
mod common;
mod deep;
mod faults;
mod format;
mod jobs;
mod nodes;
mod pieces;
mod proofs;

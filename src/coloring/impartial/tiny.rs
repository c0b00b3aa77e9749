//! Nimbers of tiny graphs, filed directly under their adjacency bits as they are first needed.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::dense::Vertex;
use crate::graph::bits::Set;

const FILED_SIZE: usize = 7;
/// Every move in a connected graph removes two vertices, so these are one step from the file.
pub const MAX_SIZE: usize = FILED_SIZE;

/// Each nimber plus one, or 0. Pages that are never touched take no memory.
static FILED: [AtomicU8; 2 << (FILED_SIZE * (FILED_SIZE - 1) / 2)] =
    [const { AtomicU8::new(0) }; _];

/// The nimber of the subgraph on `set`, which has at most [`MAX_SIZE`] vertices.
#[inline]
pub fn nimber<S: Set>(vertices: &[Vertex<S>], set: S) -> usize {
    if set.len() > FILED_SIZE {
        return mex(vertices, set);
    }
    // A leading 1 tells the sizes apart. Each vertex then adds its edges to the earlier ones.
    let code = set.members().enumerate().fold(1, |code, (rank, index)| {
        code << rank | vertices[index].closed.pack::<u64>(&set) as usize & ((1 << rank) - 1)
    });
    match FILED[code].load(Relaxed) {
        _ if set.is_empty() => 0,
        0 => {
            let nimber = mex(vertices, set);
            FILED[code].store(nimber as u8 + 1, Relaxed);
            nimber
        }
        filed => usize::from(filed - 1),
    }
}

#[inline(never)]
fn mex<S: Set>(vertices: &[Vertex<S>], set: S) -> usize {
    let options = set.members().map(|index| nimber(vertices, set & !vertices[index].closed));
    options.fold(0u32, |seen, nimber| seen | 1 << nimber).trailing_ones() as usize
}

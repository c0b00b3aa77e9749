//! A quick stand-in for the canonical form, for use at every node of a search.
//!
//! A few rounds of color refinement sort the vertices into classes, and a breadth-first walk that
//! prefers higher classes numbers them. The hash covers the whole graph under that numbering, so
//! equal hashes mean equal graphs. Equal graphs nearly always get equal hashes.

use smallvec::{SmallVec, smallvec};

use crate::graph::bits::Set;
use crate::search::Hash;

const ROUNDS: usize = 2;

type PerVertex<T> = SmallVec<[T; 64]>;

/// A graph, given as each vertex's neighbors, whose vertices are sorted into classes.
pub struct Classes<'a, S> {
    rows: &'a [S],
    classes: PerVertex<u32>,
}

impl<'a, S: Set> Classes<'a, S> {
    /// `hint` may tell vertices apart further. It steers the numbering and is not hashed.
    #[inline]
    pub fn new(rows: &'a [S], hint: impl Fn(usize) -> u32) -> Self {
        let first = |(vertex, row): (usize, &S)| stir(row.len() as u32 + (hint(vertex) << 16));
        let mut classes: PerVertex<u32> = rows.iter().enumerate().map(first).collect();
        let mut next = classes.clone();
        for _ in 0..ROUNDS {
            let old = &classes[..];
            for ((new, row), own) in next.iter_mut().zip(rows).zip(old) {
                *new = stir(
                    row.members()
                        .fold(own.rotate_left(7), |sum, other| sum.wrapping_add(old[other])),
                );
            }
            std::mem::swap(&mut classes, &mut next);
        }
        Self { rows, classes }
    }

    /// The hash of the graph, and whether some symmetry of order two moves every vertex out of its
    /// own row. The rows must include their own vertex.
    #[inline]
    pub fn shape_and_mirror(&self, salt: Hash) -> (Hash, bool) {
        let start = self.start();
        let (shape, order) = self.number_from(start, salt);
        // Such a symmetry pairs off each class, which makes this test a cheap first filter.
        let is_paired = self.classes.iter().fold(0, |all, class| all ^ class) == 0;
        let mirrors_to = |image: usize| {
            let (other_shape, images) = self.number_from(image, salt);
            let mut map: PerVertex<usize> = smallvec![0; order.len()];
            order.iter().zip(&images).for_each(|(&from, &to)| map[usize::from(from)] = to.into());
            other_shape == shape
                && map
                    .iter()
                    .enumerate()
                    .all(|(from, &to)| map[to] == from && !self.rows[from].contains(to))
        };
        let images = (S::first(order.len()) & !self.rows[start]).members();
        let mut images = images.filter(|&image| self.classes[image] == self.classes[start]);
        (shape, is_paired && images.any(mirrors_to))
    }

    /// The hash of the graph, and its vertices in the order hashed.
    #[inline]
    pub fn shape(&self, salt: Hash) -> (Hash, PerVertex<u16>) {
        self.number_from(self.start(), salt)
    }

    /// A vertex of least degree: the rim of a board tells its places apart better than the middle.
    #[inline]
    fn start(&self) -> usize {
        let rank = |&vertex: &usize| (self.rows[vertex].len(), self.classes[vertex]);
        (0..self.rows.len()).min_by_key(rank).unwrap_or(0)
    }

    fn number_from(&self, start: usize, salt: Hash) -> (Hash, PerVertex<u16>) {
        let count = self.rows.len();
        let mut order: PerVertex<u16> = smallvec![0; count];
        let mut earlier: PerVertex<S> = smallvec![S::EMPTY; count];
        let mut ranks = self.classes.clone();
        let (numbered, earlier, ranks) = (&mut order[..], &mut earlier[..], &mut ranks[..]);
        let mut hash = salt.with(count as u64);
        let mut unnumbered = S::first(count);
        let mut candidates = S::only(start);
        let mut visited = 0;
        for number in 0..count {
            while candidates.is_empty() {
                candidates = unnumbered;
                if visited < number {
                    candidates = candidates & self.rows[usize::from(numbered[visited])];
                    visited += 1;
                }
            }
            let best = candidates
                .members()
                .map(|vertex| u64::from(ranks[vertex]) << 32 | vertex as u64)
                .max();
            let vertex = best.unwrap_or(0) as u32 as usize;
            numbered[number] = vertex as u16;
            (candidates, unnumbered) = (candidates.without(vertex), unnumbered.without(vertex));
            hash = earlier[vertex].words().iter().fold(hash, |hash, &word| hash.with(word));
            // Being next to a numbered vertex breaks the ties that symmetry leaves.
            let mark = stir(number as u32);
            for other in (self.rows[vertex] & unnumbered).members() {
                earlier[other] = earlier[other].with(number);
                ranks[other] = ranks[other].wrapping_add(mark);
            }
        }
        (hash.finish(), order)
    }
}

#[inline(always)]
fn stir(value: u32) -> u32 {
    let product = u64::from(value ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product >> 32) as u32 ^ product as u32
}

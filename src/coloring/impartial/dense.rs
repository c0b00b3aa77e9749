//! Positions with few moves, as bit sets.
//!
//! Take the moves as vertices, and join two if either rules out the other. Whatever the number of
//! colors, the game is then Node Kayles: pick a vertex, and remove it with its neighbors.

use smallvec::SmallVec;

use super::field::{Board, Field, Piece, Shaped};
use super::tiny;
use crate::coloring::Move;
use crate::coloring::lists::Lists;
use crate::coloring::shape::Classes;
use crate::coloring::theorems::schedule::{self, Fill};
use crate::graph::bits::{Set, Wide};
use crate::search::{Budget, Hash};

pub const MAX_MOVES: usize = Wide::<4>::CAPACITY;

#[derive(Clone, Copy)]
pub struct Vertex<S> {
    /// The vertex itself and its neighbors.
    pub closed: S,
    key: Hash,
    item: u32,
    color: u32,
}

impl<S> Vertex<S> {
    pub fn new(closed: S, key: Hash, Move { item, color }: Move) -> Self {
        Self { closed, key, item: item as u32, color: color as u32 }
    }
}

/// A connected graph of moves, sorted by item.
pub struct Dense<S> {
    vertices: Vec<Vertex<S>>,
    place: Hash,
    salt: Hash,
}

impl<S: Set> Dense<S> {
    pub fn new(vertices: Vec<Vertex<S>>, salt: Hash) -> Self {
        let place = vertices.iter().fold(Hash::default(), |sum, vertex| sum.plus(vertex.key));
        Self { vertices, place, salt }
    }

    /// The subgraph on the connected set `kept`, less the twins that make no difference.
    pub fn narrow_to(&self, kept: S) -> Shaped {
        match kept.len() {
            ..=64 => self.pack(kept).shaped(Board::Small),
            ..=128 if S::CAPACITY > 64 => self.pack(kept).shaped(Board::Medium),
            _ => self.pack(kept).shaped(Board::Large),
        }
    }

    #[inline]
    fn pack<T: Set>(&self, kept: S) -> Dense<T> {
        let mut vertices = Vec::with_capacity(kept.len());
        vertices.extend(kept.members().map(|index| {
            let Vertex { closed, key, item, color } = self.vertices[index];
            Vertex { closed: closed.pack(&kept), key, item, color }
        }));
        Dense::new(vertices, self.salt)
    }

    fn shaped(self, wrap: fn(Self) -> Board) -> Shaped {
        let rows: SmallVec<[S; 64]> = self.vertices.iter().map(|vertex| vertex.closed).collect();
        let spare = spare_twins(&rows);
        if !spare.is_empty() {
            return self.narrow_to(S::first(rows.len()) & !spare);
        }
        let classes = Classes::new(&rows, |_| 0);
        let (shape, is_mirrored) = classes.shape_and_mirror(self.salt);
        Shaped { board: wrap(self), shape, is_mirrored }
    }

    #[inline(always)]
    fn key_sum(&self, set: S) -> Hash {
        set.members().fold(Hash::default(), |sum, index| sum.plus(self.vertices[index].key))
    }

    #[inline(always)]
    fn reach(&self, set: S) -> S {
        set.members().fold(S::EMPTY, |reach, index| reach | self.vertices[index].closed)
    }
}

/// Of adjacent twins one is enough. Of twins apart, a move on one leaves the others as lone moves,
/// and two lone moves cancel, under misère play too: so one or two are enough, by parity.
#[inline]
fn spare_twins<S: Set>(rows: &[S]) -> S {
    let mut spare = S::EMPTY;
    for (vertex, &closed) in rows.iter().enumerate() {
        // A twin of either sort is adjacent or equal to any one neighbor.
        let Some(neighbor) = closed.without(vertex).pop() else { continue };
        let mut apart = S::EMPTY;
        for other in (rows[neighbor] & !S::first(vertex + 1)).members() {
            if rows[other] == closed {
                spare = spare.with(other);
            } else if rows[other].without(other) == closed.without(vertex) {
                apart = apart.with(other);
            }
        }
        if apart.len() >= 2 && !spare.contains(vertex) {
            if apart.len() % 2 == 1 {
                apart.pop();
            }
            spare = spare | apart;
        }
    }
    spare
}

impl<S: Set> Field for Dense<S> {
    type Part = S;
    const IS_SLOW: bool = false;

    #[inline(always)]
    fn move_count(&self) -> usize {
        self.vertices.len()
    }

    /// The board is connected, so every piece touches what the move removed. Once a piece has
    /// reached all that is left of that shore, it is the last one and needs no more exploring.
    #[inline(always)]
    fn split(&self, index: usize, mut visit: impl FnMut(Piece<S>)) {
        let removed = self.vertices[index].closed;
        let mut rest = S::first(self.vertices.len()) & !removed;
        let mut rest_place = self.place.minus(self.key_sum(removed));
        let mut shore = self.reach(removed) & rest;
        while let Some(start) = shore.pop() {
            let mut part = S::only(start);
            let mut frontier = part;
            while !frontier.is_empty() && !shore.is_empty() {
                frontier = self.reach(frontier) & rest & !part;
                part = part | frontier;
                shore = shore & !part;
            }
            if shore.is_empty() {
                return visit(Piece { part: rest, place: rest_place, size: rest.len() });
            }
            let place = self.key_sum(part);
            visit(Piece { part, place, size: part.len() });
            (rest, rest_place) = (rest ^ part, rest_place.minus(place));
        }
    }

    #[inline(always)]
    fn evident_nimber(&self, piece: &Piece<S>) -> Option<usize> {
        (piece.size <= tiny::MAX_SIZE).then(|| tiny::nimber(&self.vertices, piece.part))
    }

    #[inline]
    fn narrow(&self, piece: &Piece<S>, _: &Budget) -> Shaped {
        self.narrow_to(piece.part)
    }

    fn fill(&self) -> (Fill, usize) {
        let mut items: SmallVec<[S; 32]> = SmallVec::new();
        let mut start = 0;
        for moves in self.vertices.chunk_by(|a, b| a.item == b.item) {
            items.push(S::first(start + moves.len()) & !S::first(start));
            start += moves.len();
        }
        let meets = |a: S, b: S| !(a & b).is_empty();
        let mut endangered: SmallVec<[(usize, usize); 16]> = SmallVec::new();
        let most_colors = items.iter().map(S::len).max().unwrap_or(0);
        for (index, &moves) in items.iter().enumerate() {
            let threats = self.reach(moves) & !moves;
            if moves.members().all(|vertex| meets(self.vertices[vertex].closed, threats))
                && items.iter().filter(|&&other| meets(other, threats)).count() >= moves.len()
            {
                endangered.push((moves.len(), index));
                if endangered.len() > most_colors {
                    return (Fill::Unsure, items.len());
                }
            }
        }
        (schedule::fill(&mut endangered, |a, b| meets(self.reach(items[a]), items[b])), items.len())
    }

    fn lists(&self, root: &Lists) -> Lists {
        let as_move = |v: &Vertex<S>| Move { item: v.item as usize, color: v.color as usize };
        root.allowing(self.vertices.iter().map(as_move))
    }
}

//! Positions of any size, as lists of open colors. The root is one, and so is any piece with too
//! many moves for bit sets.

use std::rc::Rc;
use std::time::Duration;

use super::dense::{self, Dense, Vertex};
use super::field::{Board, Field, Piece, Shaped};
use crate::coloring::Move;
use crate::coloring::lists::Lists;
use crate::coloring::theorems::schedule::Fill;
use crate::coloring::theorems::{chains, schedule};
use crate::graph::bits::{Set, Wide};
use crate::search::{Budget, Hash};

/// A piece whose canonical form takes longer is known by its place alone.
const SHAPE_TIME: Duration = Duration::from_millis(50);

pub struct Sparse {
    lists: Lists,
    moves: Vec<Move>,
    salt: Hash,
}

/// Some items of a position.
pub struct Items {
    lists: Rc<Lists>,
    items: Vec<usize>,
}

impl Items {
    fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.items.iter().flat_map(|&item| self.lists.moves_on(item, self.lists.open(item)))
    }
}

impl Sparse {
    pub fn new(lists: Lists, salt: Hash) -> Self {
        Self { moves: lists.distinct_moves(), lists, salt }
    }

    pub fn move_at(&self, index: usize) -> Move {
        self.moves[index]
    }

    /// The pieces of the position as it stands.
    pub fn pieces(&self) -> Vec<Piece<Items>> {
        self.pieces_of(self.lists.clone()).collect()
    }

    fn pieces_of(&self, lists: Lists) -> impl Iterator<Item = Piece<Items>> {
        let lists = Rc::new(lists);
        lists.parts().into_iter().map(move |items| {
            let part = Items { lists: lists.clone(), items };
            let (size, place) = part.moves().fold((0, Hash::default()), |(size, place), m| {
                (size + 1, place.plus(self.key_of(m)))
            });
            Piece { part, place, size }
        })
    }

    fn key_of(&self, Move { item, color }: Move) -> Hash {
        self.salt.with((item as u64) << 8 | color as u64).finish()
    }

    /// The graph of moves, in which two are joined if either rules out the other.
    fn move_graph(&self, part: &Items) -> Dense<Wide<4>> {
        let mut moves: Vec<Move> = part.moves().collect();
        moves.sort_unstable();
        let vertex = |&played: &Move| {
            let Move { item, color } = played;
            let same_item = part.lists.moves_on(item, part.lists.open(item));
            let same_color = part.lists.rivals(item).map(|item| Move { item, color });
            let ruled_out =
                same_item.chain(same_color).filter_map(|m| moves.binary_search(&m).ok());
            Vertex::new(ruled_out.fold(Wide::EMPTY, Set::with), self.key_of(played), played)
        };
        Dense::new(moves.iter().map(vertex).collect(), self.salt)
    }
}

impl Field for Sparse {
    type Part = Items;
    const IS_SLOW: bool = true;

    fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn split(&self, index: usize, visit: impl FnMut(Piece<Items>)) {
        self.pieces_of(self.lists.after(self.moves[index])).for_each(visit);
    }

    fn evident_nimber(&self, piece: &Piece<Items>) -> Option<usize> {
        chains::nimber(&piece.part.lists, &piece.part.items)
    }

    fn narrow(&self, piece: &Piece<Items>, budget: &Budget) -> Shaped {
        let Items { lists, items } = &piece.part;
        if piece.size <= dense::MAX_MOVES {
            return self.move_graph(&piece.part).narrow_to(Wide::first(piece.size));
        }
        let shape =
            lists.part_digest(items, &budget.slice(SHAPE_TIME)).map_or(piece.place, |digest| {
                let words = digest.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
                words.fold(self.salt, Hash::with).finish()
            });
        Shaped {
            board: Board::Huge(Self::new(lists.only(items), self.salt)),
            shape,
            is_mirrored: false,
        }
    }

    fn fill(&self) -> (Fill, usize) {
        (schedule::plan(&self.lists).0, self.lists.items().count())
    }

    fn lists(&self, _: &Lists) -> Lists {
        self.lists.clone()
    }
}

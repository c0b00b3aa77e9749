//! A maker position as bit sets, and which of its vertices are still endangered.

use smallvec::SmallVec;

use super::board::Board;
use crate::coloring::theorems::schedule::{self, Fill};
use crate::graph::bits::Set;

/// One set a color. With few colors it is an array, so that loops over it unroll.
pub trait Colors<S>: AsRef<[S]> + AsMut<[S]> + Clone + Send + Sync {
    fn empty(count: usize) -> Self;
}

impl<S: Set, const COUNT: usize> Colors<S> for [S; COUNT] {
    fn empty(_: usize) -> Self {
        [S::EMPTY; COUNT]
    }
}

impl<S: Set> Colors<S> for Vec<S> {
    fn empty(count: usize) -> Self {
        vec![S::EMPTY; count]
    }
}

#[derive(Clone, Copy)]
pub enum Step {
    Paint {
        vertex: u16,
        color: u16,
    },
    /// Paints a vertex in a color that none of its neighbors has.
    Private {
        vertex: u16,
    },
    /// Takes the spare move.
    Pass,
}

#[derive(Clone)]
pub struct State<S, C> {
    /// For each color, the vertices that can take it.
    pub open: C,
    /// Vertices that can also take a color which no neighbor can, and which `open` leaves out.
    pub private: S,
    /// The vertices that the breaker could still trap if he had every move.
    pub endangered: S,
    /// Whether an odd number of moves is left in parts where nothing is endangered.
    pub spare: bool,
}

/// How close the breaker is.
#[derive(Clone, Copy)]
pub struct Threat {
    /// The fewest colors of any endangered vertex.
    pub fewest_colors: usize,
    /// A guess, for ordering moves.
    pub weight: u32,
}

impl<S: Set, C: Colors<S>> State<S, C> {
    pub fn new(board: &Board<S>, open: C, spare: bool) -> Self {
        let endangered = S::first(board.neighbors.len());
        let mut state = Self { open, private: S::EMPTY, endangered, spare };
        state.assess(board);
        state
    }

    #[inline(always)]
    pub fn live(&self) -> S {
        self.open.as_ref().iter().fold(S::EMPTY, |live, &set| live | set)
    }

    /// The neighbors that share an open color with `vertex`.
    #[inline(always)]
    pub fn rivals(&self, board: &Board<S>, vertex: usize) -> S {
        let sets =
            self.open.as_ref().iter().map(|&set| if set.contains(vertex) { set } else { S::EMPTY });
        board.neighbors[vertex] & sets.fold(S::EMPTY, |all, set| all | set)
    }

    #[inline(always)]
    pub fn color_count(&self, vertex: usize) -> usize {
        self.open.as_ref().iter().filter(|set| set.contains(vertex)).count()
    }

    /// The steps on the vertices in `among`, with one color for each group of interchangeable ones.
    #[inline(always)]
    pub fn steps(&self, among: S) -> impl Iterator<Item = Step> {
        let open = self.open.as_ref();
        let colors = (0..open.len()).filter(|&color| !open[..color].contains(&open[color]));
        let paints = colors.flat_map(move |color| {
            (open[color] & among)
                .members()
                .map(move |v| Step::Paint { vertex: v as u16, color: color as u16 })
        });
        paints.chain((self.private & among).members().map(|v| Step::Private { vertex: v as u16 }))
    }

    /// The state after `step`, yet to be [assessed](Self::assess).
    #[inline(always)]
    pub fn after(&self, board: &Board<S>, step: Step) -> Self {
        let mut next = self.clone();
        match step {
            Step::Paint { vertex, color } => {
                let set = &mut next.open.as_mut()[usize::from(color)];
                *set = *set & !board.neighbors[usize::from(vertex)];
                next.keep_only(!S::only(vertex.into()));
            }
            Step::Private { vertex } => next.keep_only(!S::only(vertex.into())),
            Step::Pass => next.spare = false,
        }
        next
    }

    #[inline(always)]
    fn keep_only(&mut self, kept: S) {
        self.open.as_mut().iter_mut().for_each(|set| *set = *set & kept);
        (self.private, self.endangered) = (self.private & kept, self.endangered & kept);
    }

    /// Drops from `endangered` the vertices that have become safe, which they then stay. To trap a
    /// vertex, each of its colors needs a different neighbor to take it.
    #[inline(always)]
    pub fn assess(&mut self, board: &Board<S>) -> Threat {
        let mut threat = Threat { fewest_colors: usize::MAX, weight: 0 };
        for vertex in self.endangered.members() {
            let (mut colors, mut rivals, mut is_safe) = (0, S::EMPTY, false);
            for &set in self.open.as_ref() {
                let is_open = set.contains(vertex);
                let takers = if is_open { set & board.neighbors[vertex] } else { S::EMPTY };
                colors += usize::from(is_open);
                rivals = rivals | takers;
                is_safe |= is_open & takers.is_empty();
            }
            if is_safe | (rivals.len() < colors) {
                self.endangered = self.endangered.without(vertex);
            } else {
                threat.fewest_colors = threat.fewest_colors.min(colors);
                let slack = (rivals.len() - colors) as u32;
                let base = [0, 400, 200, 100, 50, 25][colors.min(5)];
                threat.weight += base * (16 + slack * 8);
            }
        }
        threat
    }

    /// Forgets what cannot matter: which private colors a vertex has, and the parts without danger.
    pub fn simplify(&mut self, board: &Board<S>) {
        let live = self.live() | self.private;
        for set in self.open.as_mut() {
            let contested = *set & board.reach(*set);
            self.private = self.private | *set ^ contested;
            *set = contested;
        }
        let (mut kept, mut frontier) = (self.endangered, self.endangered);
        while !frontier.is_empty() {
            frontier =
                frontier.members().fold(S::EMPTY, |all, v| all | self.rivals(board, v)) & !kept;
            kept = kept | frontier;
        }
        self.spare ^= (live & !kept).len() % 2 == 1;
        self.keep_only(kept);
    }

    /// The endangered vertices in *fronts*: groups such that no move takes a color from two of them.
    #[inline(always)]
    pub fn fronts(&self, board: &Board<S>) -> impl Iterator<Item = S> {
        let mut rest = self.endangered;
        std::iter::from_fn(move || {
            let mut front = S::only(rest.pop()?);
            let mut frontier = front;
            while !frontier.is_empty() && !rest.is_empty() {
                let linked = self.open.as_ref().iter().fold(S::EMPTY, |linked, &set| {
                    let takers = board.reach(frontier & set) & set;
                    let is_linked =
                        |&other: &usize| !(board.neighbors[other].with(other) & takers).is_empty();
                    (rest & set & !linked).members().filter(is_linked).fold(linked, S::with)
                });
                (frontier, front, rest) = (linked, front | linked, rest ^ linked);
            }
            Some(front)
        })
    }

    /// Only `front`, and the moves that would take a color from it.
    pub fn skirmish(&self, board: &Board<S>, front: S) -> Self {
        let mut open = self.open.clone();
        for set in open.as_mut() {
            *set = *set & (front | board.reach(front & *set));
        }
        Self { open, private: S::EMPTY, endangered: front, spare: false }
    }

    #[inline(always)]
    pub fn fill(&self, board: &Board<S>, front: S) -> Fill {
        if front.len() > self.open.as_ref().len() {
            return Fill::Unsure;
        }
        let mut endangered: SmallVec<[_; 8]> =
            front.members().map(|v| (self.color_count(v), v)).collect();
        schedule::fill(&mut endangered, |a, b| self.rivals(board, a).contains(b))
    }
}

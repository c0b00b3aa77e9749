//! Positions as the searches see them: fixed in size, and stripped of all that no longer matters.
//!
//! A state knows nothing of scores, seats or the caller's dots. Whoever needs a move tries the moves
//! of a [`Position`] and asks about the state after each.

mod coins;
mod curved;
mod rows;
mod shape;
mod straight;
mod web;

use super::Position;
use super::position::Space;
use crate::search::Hash;
use curved::Curved;
use rows::Row;
use straight::{HalfPlanes, Straight};
use web::Web;

/// A move, with cheap hints for ordering.
#[derive(Clone, Copy)]
pub struct Step<W> {
    pub points: u16,
    /// Roughly the best reply that it opens.
    pub threat: u16,
    /// Roughly how many other pairs it shuts apart.
    pub closes: u16,
    /// `None` takes a coin.
    way: Option<W>,
}

/// A glance at the pairs that can still be joined, other than coins.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// The most points on offer.
    pub best: u16,
    pub pairs: u16,
}

pub trait State: Copy + Send + Sync {
    type Row: Row;
    type Way: Copy;
    const IS_WIDE: bool = Self::Row::DOTS > 16;

    fn web(&self) -> &Web<Self::Row>;
    fn web_mut(&mut self) -> &mut Web<Self::Row>;
    /// Adds one page of the lines that can be drawn, and tells whether more pages follow.
    fn lines(&self, page: u64, steps: &mut Vec<Step<Self::Way>>) -> bool;
    fn draw(&mut self, way: Self::Way);
    /// Equal hashes mean equal games. Most relabelings of a state share its hash.
    fn shape_hash(&self, seed: Hash) -> Hash;
    /// What [`Self::shape_hash`] covers, in full.
    fn shape(&self) -> Vec<u8>;

    /// Adds one page of moves, and tells whether more follow. There can be billions of moves, but
    /// on a board small enough to solve they nearly always fit the first page.
    #[inline(always)]
    fn steps(&self, page: u64, steps: &mut Vec<Step<Self::Way>>) -> bool {
        if page == 0 {
            steps.extend(self.web().coin_steps());
        }
        self.lines(page, steps)
    }

    #[inline(always)]
    fn play(&mut self, step: &Step<Self::Way>) {
        match step.way {
            Some(way) => self.draw(way),
            None => self.web_mut().coins.remove(step.points),
        }
    }

    /// `salt` stands for the question asked of the state.
    #[inline(always)]
    fn hash(&self, seed: Hash, salt: u64) -> Hash {
        let start = self.shape_hash(seed).with(salt);
        self.coins().iter().fold(start, |hash, &coin| hash.with(coin.into())).finish()
    }

    /// What [`Self::hash`] covers, in full.
    fn describe(&self) -> Vec<u8> {
        let coins = self.coins().iter().chain(&[0]).flat_map(|coin| coin.to_le_bytes());
        coins.chain(self.shape()).collect()
    }

    #[inline(always)]
    fn coins(&self) -> &[u16] {
        self.web().coins.values()
    }

    /// Coins count, unless they have canceled.
    #[inline(always)]
    fn moves_left(&self) -> usize {
        usize::from(self.web().moves_left) + self.coins().len()
    }

    /// The most that the mover can score at once.
    #[inline(always)]
    fn best_points(&self) -> u16 {
        self.web().outlook.best.max(self.coins().last().copied().unwrap_or(0))
    }
}

/// Work that is compiled once for each kind of state.
pub trait Task {
    type Output;

    /// `compact` makes the state of any position on the same board.
    fn run<S: State>(self, compact: impl Fn(&Position) -> S) -> Self::Output;
}

/// Runs `task` on the narrowest kind of state that holds the board of `position`. `is_duel` says
/// that only the lead between two players counts.
pub fn dispatch<T: Task>(position: &Position, is_duel: bool, task: T) -> T::Output {
    match position.dot_count() {
        ..=16 => run_with::<u16, T>(position, is_duel, task),
        17..=32 => run_with::<u32, T>(position, is_duel, task),
        _ => run_with::<u64, T>(position, is_duel, task),
    }
}

fn run_with<R: Row, T: Task>(position: &Position, is_duel: bool, task: T) -> T::Output {
    match &position.space {
        Space::Curved(_) => task.run(|position| Curved::<R>::new(position, is_duel)),
        Space::Straight(sight) => {
            let half_planes = HalfPlanes::<R>::new(&sight.sides);
            task.run(|position| Straight::new(position, &half_planes, is_duel))
        }
    }
}

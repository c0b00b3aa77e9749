//! Three or more players. No move can be pruned by a bound, since whatever one player gives up may
//! go to any of the others, so this visits each state once.

use std::cmp::Ordering;
use std::ops::Range;

use super::path::Path;
use crate::cliquer::MAX_PLAYERS;
use crate::cliquer::compact::State;
use crate::search::{Agenda, Hash, Interrupted, Value, Worker};

const BATCH: usize = 64;
/// A table entry holds a byte for each of this many players.
const PLAYERS_PER_ENTRY: usize = 3;

/// Points for each player, starting with the mover. Greater is better for the mover: more of their
/// own, then fewer for the next player, and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Many(pub [u16; MAX_PLAYERS]);

impl Many {
    pub fn from_mover(points: impl IntoIterator<Item = u16>) -> Self {
        let mut many = Self::default();
        many.0.iter_mut().zip(points).for_each(|(place, points)| *place = points);
        many
    }

    /// As seen one move earlier, by the player who then scores `points`.
    #[inline(always)]
    #[must_use]
    pub fn before(self, points: u16, players: usize) -> Self {
        Self(std::array::from_fn(|seat| match seat {
            0 => self.0[players - 1] + points,
            _ if seat < players => self.0[seat - 1],
            _ => 0,
        }))
    }
}

impl Ord for Many {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0[0].cmp(&other.0[0]).then_with(|| other.0[1..].cmp(&self.0[1..]))
    }
}

impl PartialOrd for Many {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn points_to_come<S: State>(
    worker: &mut Worker,
    root: S,
    players: usize,
) -> Result<Many, Interrupted> {
    Path::new(worker, root, salt(players)).evaluate(0, players)
}

fn salt(players: usize) -> u64 {
    (players as u64) << 16
}

/// Where the points of each group of players are kept.
#[inline(always)]
fn entries(hash: Hash, players: usize) -> impl Iterator<Item = (Hash, Range<usize>)> {
    (0..players).step_by(PLAYERS_PER_ENTRY).map(move |first| {
        let hash = if first == 0 { hash } else { hash.with(first as u64).finish() };
        (hash, first..first + PLAYERS_PER_ENTRY)
    })
}

impl<S: State> Path<'_, '_, S> {
    #[inline(always)]
    fn known_points(&self, node: usize, players: usize) -> Option<Many> {
        let (node, mut many) = (&self.nodes[node], Many::default());
        for (hash, seats) in entries(node.hash, players).filter(|_| node.state.moves_left() > 0) {
            let bytes = self.worker.probe(hash)?.to_le_bytes();
            seats.zip(bytes).for_each(|(seat, byte)| many.0[seat] = byte.into());
        }
        Some(many)
    }

    /// Points that overflow a byte go unremembered. Hardly a game with so many can be searched.
    fn remember_points(&mut self, node: usize, players: usize, many: Many, cost: u64) {
        if many.0.iter().all(|&points| points <= u8::MAX.into()) {
            for (hash, seats) in entries(self.nodes[node].hash, players) {
                let bits = many.0[seats].iter().rev().fold(0, |bits, &p| bits << 8 | u32::from(p));
                self.worker.store(hash, bits, cost);
            }
        }
    }

    fn evaluate(&mut self, node: usize, players: usize) -> Result<Many, Interrupted> {
        loop {
            if let Some(many) = self.known_points(node, players) {
                return Ok(many);
            }
            if !self.is_shared(node) {
                return self.settle_points(node, players);
            }
            self.worker.enter(self.nodes[node].hash);
            let result = self.settle_points(node, players);
            if let Some(many) = self.worker.leave(result)? {
                return Ok(many);
            }
        }
    }

    fn settle_points(&mut self, node: usize, players: usize) -> Result<Many, Interrupted> {
        let key = self.archive_key(node, players);
        if let Some(proof) = self.recall(key)
            && let Value::Points(points) = proof.value
        {
            let many = Many::from_mover(points);
            self.remember_points(node, players, many, proof.cost);
            return Ok(many);
        }
        let (many, cost) = self.descend(|path| path.best_of_moves(node, players))?;
        self.remember_points(node, players, many, cost);
        self.file(key, cost, || Value::Points(many.0[..players].to_vec()));
        Ok(many)
    }

    fn best_of_moves(&mut self, node: usize, players: usize) -> Result<Many, Interrupted> {
        let mut best = Many::default();
        self.for_each_batch(
            node,
            salt(players),
            BATCH,
            |_| 0,
            |path, children, mut unsettled| {
                let mut agenda = Agenda::new(children.len());
                let nth = |place: usize| children.start + place;
                while let Some(place) =
                    agenda.next(|place| path.worker.is_taken(path.nodes[nth(place)].hash))
                {
                    path.report(unsettled.start, unsettled.end);
                    let later = path.evaluate(nth(place), players)?;
                    best = best.max(later.before(path.nodes[nth(place)].points as u16, players));
                    unsettled.start += 1;
                }
                Ok(false)
            },
        )?;
        Ok(best)
    }
}

//! What a line is worth, and who has won.

use smallvec::SmallVec;

use super::{Dots, MAX_PLAYERS};
use crate::search::Player;

pub const LINE_POINTS: u32 = 1;
pub const TRIANGLE_POINTS: u32 = 3;
pub const FOUR_CLIQUE_POINTS: u32 = 5;

/// Points for each player.
pub type Scores = SmallVec<[u32; MAX_PLAYERS]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Player),
    /// These players share the highest score.
    Draw(Vec<Player>),
}

impl Outcome {
    pub fn of(final_scores: &[u32]) -> Self {
        let (players, top) = (final_scores.len(), final_scores.iter().max());
        let leaders = (0..players).filter(|&seat| Some(&final_scores[seat]) == top);
        let leaders: Vec<Player> = leaders.map(|seat| Player::after(seat, players)).collect();
        if let [winner] = leaders[..] { Self::Win(winner) } else { Self::Draw(leaders) }
    }
}

/// The points for joining `a` and `b`.
#[inline(always)]
pub fn points(neighbors: impl Fn(usize) -> Dots, a: usize, b: usize) -> u32 {
    let common = neighbors(a) & neighbors(b);
    let line_ends: usize = common.iter().map(|dot| (neighbors(dot) & common).len()).sum();
    LINE_POINTS + TRIANGLE_POINTS * common.len() as u32 + FOUR_CLIQUE_POINTS * line_ends as u32 / 2
}

/// The cliques that joining `a` and `b` completes, smallest first. No drawing holds a 5-clique.
pub fn cliques(neighbors: &[Dots], a: usize, b: usize) -> Vec<Dots> {
    let (line, common) = (Dots::only(a) | Dots::only(b), neighbors[a] & neighbors[b]);
    let mut cliques = vec![line];
    cliques.extend(common.iter().map(|c| line | Dots::only(c)));
    for c in common.iter() {
        let fourth = (neighbors[c] & common).above(c);
        cliques.extend(fourth.iter().map(|d| line | Dots::only(c) | Dots::only(d)));
    }
    cliques
}

//! The search state for straight lines: the segments still open, and the lines that can help score.

use super::rows::{Row, Rows};
use super::web::Web;
use super::{State, Step};
use crate::cliquer::sight::Sides;
use crate::cliquer::{Dots, Position};
use crate::search::Hash;

/// A board with its dots in canonical order, so that the caller's numbering changes nothing.
pub struct HalfPlanes<R: Row> {
    order: Vec<usize>,
    digest: [u8; 32],
    /// `left[a][b]` is the dots on the left going from `a` to `b`, and `right` those on the right.
    left: Vec<Rows<R>>,
    right: Vec<Rows<R>>,
}

impl<R: Row> HalfPlanes<R> {
    pub fn new(sides: &Sides) -> Self {
        let form = sides.form();
        let order = form.orders[0].clone();
        let left: Vec<Rows<R>> =
            order.iter().map(|&a| renumbered(&order, |b| sides.left(a, b))).collect();
        let right_of = |a: usize| Rows::from_fn(|b| left.get(b).map_or(R::NONE, |rows| rows[a]));
        Self { right: (0..order.len()).map(right_of).collect(), left, order, digest: form.digest }
    }

    /// The segments that cross `edge`: [`Sides::hidden`] for all dots at once.
    #[inline(always)]
    fn crossing(&self, [a, b]: [usize; 2]) -> Rows<R> {
        let ([left_a, left_b], [right_a, right_b]) =
            ([&self.left[a], &self.left[b]], [&self.right[a], &self.right[b]]);
        let (left, right) = (left_a[b], right_a[b]);
        Rows::from_fn(|dot| {
            (right & right_a[dot] & left_b[dot]).when(left.has(dot))
                | (left & right_b[dot] & left_a[dot]).when(right.has(dot))
        })
    }
}

fn renumbered<R: Row>(order: &[usize], row: impl Fn(usize) -> Dots) -> Rows<R> {
    Rows::from_fn(|new| order.get(new).map_or(R::NONE, |&old| R::of(row(old).renumbered(order).0)))
}

#[derive(Clone, Copy)]
pub struct Straight<'a, R: Row> {
    web: Web<R>,
    board: &'a HalfPlanes<R>,
}

impl<'a, R: Row> Straight<'a, R> {
    pub fn new(position: &Position, board: &'a HalfPlanes<R>, is_duel: bool) -> Self {
        let lines = renumbered(&board.order, |dot| position.neighbors(dot));
        let open = position.open_pairs();
        let open = renumbered(&board.order, |dot| open[dot]);
        let mut state = Self { web: Web::new(lines, open, position.moves_left(), is_duel), board };
        state.tidy();
        state
    }

    #[inline(always)]
    fn rivals(&self, edge: [usize; 2]) -> Rows<R> {
        let crossing = self.board.crossing(edge);
        Rows::from_fn(|dot| crossing[dot] & self.web.open[dot])
    }

    #[inline(always)]
    fn tidy(&mut self) {
        for edge in self.web.open.pairs() {
            if self.web.has_fixed_triangles(edge) && self.web.open[edge[0]].has(edge[1]) {
                self.try_coin(edge);
            }
        }
        self.web.tidy(Rows::default());
    }

    fn try_coin(&mut self, edge: [usize; 2]) {
        let rivals = self.rivals(edge);
        let (count, rival) = (rivals.pair_count(), rivals.pairs().next());
        if count <= 1 && rival.is_none_or(|rival| self.rivals(rival).pair_count() == 1) {
            self.web.try_coin(edge, rival);
        }
    }
}

impl<R: Row> State for Straight<'_, R> {
    type Row = R;
    type Way = [u8; 2];

    #[inline(always)]
    fn web(&self) -> &Web<R> {
        &self.web
    }

    #[inline(always)]
    fn web_mut(&mut self) -> &mut Web<R> {
        &mut self.web
    }

    fn lines(&self, _: u64, steps: &mut Vec<Step<[u8; 2]>>) -> bool {
        steps.extend(self.web.open.pairs().map(|edge| Step {
            points: self.web.points(edge),
            threat: self.web.threat(edge),
            closes: self.rivals(edge).pair_count() as u16,
            way: Some(edge.map(|dot| dot as u8)),
        }));
        false
    }

    fn draw(&mut self, way: [u8; 2]) {
        let edge = way.map(usize::from);
        let crossing = self.board.crossing(edge);
        self.web.open = Rows::from_fn(|dot| self.web.open[dot] & !crossing[dot]);
        self.web.open.toggle(edge);
        self.web.draw(edge);
        self.tidy();
    }

    fn shape_hash(&self, seed: Hash) -> Hash {
        // Both relations are symmetric, so each fits in half of a square.
        let Web { lines, open, .. } = &self.web;
        let both = Rows::<R>::from_fn(|dot| {
            let above = R::of(!1 << dot);
            lines[dot] & above | open[dot] & !above
        });
        let board = self.board.digest.as_chunks().0[..2].iter().map(|&b| u64::from_le_bytes(b));
        board.chain(both.words()).fold(seed, Hash::with)
    }

    fn shape(&self) -> Vec<u8> {
        let words = self.web.lines.words().chain(self.web.open.words());
        self.board.digest.into_iter().chain(words.flat_map(u64::to_le_bytes)).collect()
    }
}

//! The part of a search state that curved and straight lines share: what can still score.

use super::coins::Coins;
use super::rows::{Row, Rows};
use super::{Outlook, Step};
use crate::cliquer::scoring;

#[derive(Clone, Copy)]
pub struct Web<R: Row> {
    /// The drawn lines that still matter.
    pub lines: Rows<R>,
    /// The pairs that can still be joined, other than coins.
    pub open: Rows<R>,
    pub coins: Coins<R>,
    /// The moves left, other than coins.
    pub moves_left: u8,
    pub outlook: Outlook,
}

impl<R: Row> Web<R> {
    pub fn new(lines: Rows<R>, open: Rows<R>, moves_left: usize, is_duel: bool) -> Self {
        let (coins, outlook) = (Coins::new(is_duel), Outlook::default());
        Self { lines, open, coins, moves_left: moves_left as u8, outlook }
    }

    #[inline(always)]
    pub fn points(&self, [a, b]: [usize; 2]) -> u16 {
        scoring::points(|dot| self.lines[dot].dots(), a, b) as u16
    }

    #[inline(always)]
    pub fn threat(&self, edge: [usize; 2]) -> u16 {
        scoring::threat(|dot| self.lines[dot].dots(), |dot| self.open[dot].dots(), edge) as u16
    }

    #[inline(always)]
    pub fn draw(&mut self, edge: [usize; 2]) {
        self.lines.toggle(edge);
        self.moves_left -= 1;
    }

    /// The dots that are, or may yet be, neighbors of both ends.
    #[inline(always)]
    fn apexes(&self, [a, b]: [usize; 2]) -> R {
        (self.lines[a] | self.open[a]) & (self.lines[b] | self.open[b])
    }

    /// Whether each triangle that `edge` may be in lacks nothing else.
    #[inline(always)]
    pub fn has_fixed_triangles(&self, [a, b]: [usize; 2]) -> bool {
        self.apexes([a, b]) == self.lines[a] & self.lines[b]
    }

    /// Whether `edge` shares no clique with another open pair. A `rival` does not count: the two
    /// exclude each other.
    #[inline(always)]
    fn is_settled(&self, edge: [usize; 2], rival: Option<[usize; 2]>) -> bool {
        let (apexes, ends) =
            (self.apexes(edge), rival.map_or(R::NONE, |[c, d]| R::only(c) | R::only(d)));
        let is_closed = |dot: usize| self.open[dot] & apexes & !ends.when(ends.has(dot)) == R::NONE;
        self.has_fixed_triangles(edge) && apexes.dots().iter().all(is_closed)
    }

    /// Turns `edge` into a coin if it is settled. The caller knows that it blocks, and is blocked by,
    /// nothing but its `rival`. Either of the two ends that matter, so the better one is the coin.
    #[inline(always)]
    pub fn try_coin(&mut self, edge: [usize; 2], rival: Option<[usize; 2]>) -> bool {
        let is_coin = self.is_settled(edge, rival)
            && rival.is_none_or(|rival| self.is_settled(rival, Some(edge)))
            && !self.coins.is_full();
        if is_coin {
            self.coins.add(self.points(edge).max(rival.map_or(0, |rival| self.points(rival))));
            self.open.toggle(edge);
            rival.into_iter().for_each(|rival| self.open.toggle(rival));
            self.moves_left -= 1;
        }
        is_coin
    }

    /// Forgets the lines that are neither in `kept` nor in a clique that may yet be completed.
    #[inline(always)]
    pub fn tidy(&mut self, mut kept: Rows<R>) {
        let (mut best, mut pairs) = (0, 0);
        for [a, b] in self.open.pairs() {
            let cliques = Rows::among(self.apexes([a, b]) | R::only(a) | R::only(b));
            kept = Rows::from_fn(|dot| kept[dot] | cliques[dot]);
            let points = self.points([a, b]);
            best = best.max(points);
            pairs += 1;
        }
        self.lines = Rows::from_fn(|dot| self.lines[dot] & kept[dot]);
        self.outlook = Outlook { best, pairs };
    }

    #[inline(always)]
    pub fn coin_steps<W>(&self) -> impl Iterator<Item = Step<W>> {
        self.coins.candidates().map(|points| Step { points, threat: 0, closes: 0, way: None })
    }

    /// The most that triangles and 4-cliques can still add, were all that are possible completed.
    pub fn bonus_ceiling(&self) -> u32 {
        let mut all = *self;
        let mut complete = |edge: [usize; 2]| {
            let points = all.points(edge);
            all.lines.toggle(edge);
            points
        };
        let points =
            self.open.pairs().map(&mut complete).chain(self.coins.values().iter().copied());
        points.map(|points| u32::from(points) - scoring::LINE_POINTS).sum()
    }
}

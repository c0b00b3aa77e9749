//! The search state for curved lines: the unfinished regions, and the lines that still matter.

use super::rows::{PerDot, Row, Rows};
use super::web::Web;
use super::{State, Step, shape};
use crate::cliquer::{Dots, Position};
use crate::search::Hash;

#[derive(Clone, Copy, Default)]
pub struct Region<R> {
    /// Lone dots included.
    pub dots: R,
    pub lone: R,
    /// Where its walks are in [`Regions::bytes`].
    start: u16,
    length: u16,
}

#[derive(Clone, Copy, Default)]
pub struct Regions<R: Row> {
    /// There are fewer than dots, since each will hold two or more of the final triangles.
    list: PerDot<R, Region<R>>,
    /// Walk after walk, each as its length and then its dots. Lone dots have no walk.
    bytes: PerDot<R, [u8; 8]>,
    count: u16,
    used: u16,
}

impl<R: Row> Regions<R> {
    #[inline(always)]
    pub fn list(&self) -> &[Region<R>] {
        &self.list[..self.count.into()]
    }

    #[inline(always)]
    fn bytes(&self, region: &Region<R>) -> &[u8] {
        &self.bytes.as_flattened()[region.start.into()..][..region.length.into()]
    }

    #[inline(always)]
    pub fn walks(&self, region: &Region<R>) -> impl Iterator<Item = &[u8]> + Clone {
        let mut bytes = self.bytes(region);
        std::iter::from_fn(move || {
            let (&length, rest) = bytes.split_first()?;
            let walk;
            (walk, bytes) = rest.split_at(length.into());
            Some(walk)
        })
    }

    /// Starts a region that has no walks yet.
    #[inline(always)]
    fn open(&mut self, lone: R) {
        self.list[usize::from(self.count)] =
            Region { dots: lone, lone, start: self.used, length: 0 };
        self.count += 1;
    }

    /// Adds a walk to the last region.
    #[inline(always)]
    fn push(&mut self, stretches: &[&[u8]]) {
        let region = &mut self.list[usize::from(self.count) - 1];
        let bytes = &mut self.bytes.as_flattened_mut()[self.used.into()..];
        let mut length = 0;
        for stretch in stretches {
            for &dot in *stretch {
                length += 1;
                bytes[length] = dot;
                region.dots = region.dots | R::only(dot.into());
            }
        }
        bytes[0] = length as u8;
        region.length += length as u16 + 1;
        self.used += length as u16 + 1;
    }

    /// Drops the last region if it is finished, which is when it has at most a triangle's corners.
    #[inline(always)]
    fn close(&mut self) {
        let region = self.list[usize::from(self.count) - 1];
        if region.length <= 4 && region.lone == R::NONE {
            (self.count, self.used) = (self.count - 1, region.start);
        }
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) {
        let Region { start, length, .. } = self.list[index];
        let rest = usize::from(start + length)..usize::from(self.used);
        self.bytes.as_flattened_mut().copy_within(rest, start.into());
        (self.count, self.used) = (self.count - 1, self.used - length);
        for index in index..self.count.into() {
            self.list[index] = self.list[index + 1];
            self.list[index].start -= length;
        }
    }
}

/// A corner: a walk of the region and a place in it, or [`LONE`] and a lone dot.
#[derive(Clone, Copy)]
struct Corner {
    walk: u8,
    place: u8,
}

const LONE: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Way {
    region: u8,
    /// In one walk, the first has the lower place.
    ends: [Corner; 2],
    /// How many lone dots, and which of the other walks, go with the stretch between the ends.
    lone_inside: u8,
    walks_inside: u32,
}

#[derive(Clone, Copy)]
pub struct Curved<R: Row> {
    web: Web<R>,
    regions: Regions<R>,
}

impl<R: Row> Curved<R> {
    /// The choices of sides that one page holds for each pair of corners.
    const PAGE: u64 = 512 / R::DOTS as u64;

    pub fn new(position: &Position, is_duel: bool) -> Self {
        let mut regions = Regions::<R>::default();
        for region in position.regions().iter().filter(|_| !position.is_finished()) {
            let walks = region.walks.iter().map(|walk| walk.dots());
            let lone: Dots = walks.clone().filter(|walk| walk.len() == 1).map(|w| w[0]).collect();
            regions.open(R::of(lone.0));
            for walk in walks.filter(|walk| walk.len() > 1) {
                regions.push(&[&walk.iter().map(|&dot| dot as u8).collect::<Vec<u8>>()]);
            }
            regions.close();
        }
        let is_dot = |dot: usize| dot < position.dot_count();
        let lines =
            Rows::from_fn(
                |dot| if is_dot(dot) { R::of(position.neighbors(dot).0) } else { R::NONE },
            );
        let web = Web::new(lines, Rows::default(), position.moves_left(), is_duel);
        let mut state = Self { web, regions };
        state.tidy();
        state
    }

    #[inline(always)]
    fn tidy(&mut self) {
        let (mut once, mut twice) = (Rows::<R>::default(), Rows::<R>::default());
        for region in self.regions.list() {
            let here = Rows::among(region.dots);
            twice = Rows::from_fn(|dot| twice[dot] | once[dot] & here[dot]);
            once = Rows::from_fn(|dot| once[dot] | here[dot]);
        }
        self.web.open = Rows::from_fn(|dot| once[dot] & !self.web.lines[dot] & !R::only(dot));
        for index in (0..self.regions.list().len()).rev() {
            if self.try_coin(&self.regions.list[index].clone(), &twice) {
                self.regions.remove(index);
            }
        }
        // A line between two dots of a region matters even if it can score no more: it bars a second.
        let mut kept = Rows::<R>::default();
        for region in self.regions.list() {
            let here = Rows::among(region.dots);
            kept = Rows::from_fn(|dot| kept[dot] | here[dot]);
        }
        self.web.tidy(kept);
    }

    /// An empty quadrilateral takes one line. It may be a coin if no other region offers that line.
    #[inline(always)]
    fn try_coin(&mut self, region: &Region<R>, twice: &Rows<R>) -> bool {
        let (&[4, a, b, c, d], true) = (self.regions.bytes(region), region.lone == R::NONE) else {
            return false;
        };
        let [first, second] = [[a, c], [b, d]]
            .map(|ends| Some(ends.map(usize::from)).filter(|&[a, b]| self.web.open[a].has(b)));
        let is_contested = |edge: Option<[usize; 2]>| edge.is_some_and(|[a, b]| twice[a].has(b));
        !is_contested(first)
            && !is_contested(second)
            && first.or(second).is_some_and(|edge| self.web.try_coin(edge, first.and(second)))
    }

    #[inline(always)]
    fn step(&self, edge: [u8; 2], closes: usize, way: Way) -> Step<Way> {
        let edge = edge.map(usize::from);
        let (points, threat) = (self.web.points(edge), self.web.threat(edge));
        Step { points, threat, closes: closes as u16, way: Some(way) }
    }

    /// The lines between two pieces of a region. Its lone dots are all alike, so two are enough.
    fn connections(&self, index: usize, steps: &mut Vec<Step<Way>>) {
        let region = &self.regions.list[index];
        let mut add = |edge: [u8; 2], ends: [Corner; 2]| {
            if self.web.open[usize::from(edge[0])].has(edge[1].into()) {
                let way = Way { region: index as u8, ends, lone_inside: 0, walks_inside: 0 };
                steps.push(self.step(edge, 0, way));
            }
        };
        let mut lone = region.lone.dots().iter().map(|dot| Corner { walk: LONE, place: dot as u8 });
        let first_lone = lone.next();
        if let (Some(first), Some(second)) = (first_lone, lone.next()) {
            add([first.place, second.place], [first, second]);
        }
        let mut walks = self.regions.walks(region).zip(0..);
        while let Some((dots, walk)) = walks.next() {
            for (&a, place) in dots.iter().zip(0..) {
                let from = Corner { walk, place };
                first_lone.into_iter().for_each(|to| add([a, to.place], [from, to]));
                for (dots, walk) in walks.clone() {
                    for (&b, place) in dots.iter().zip(0..) {
                        add([a, b], [from, Corner { walk, place }]);
                    }
                }
            }
        }
    }

    /// The lines that split a region, with one page of their choices of sides.
    fn splits(&self, index: usize, page: u64, steps: &mut Vec<Step<Way>>) -> bool {
        let region = &self.regions.list[index];
        let others = self.regions.walks(region).count().saturating_sub(1);
        let (lone, all) = (region.lone.dots().len(), region.dots.dots().len());
        let choice_count = (lone as u64 + 1) << others;
        let choices = page * Self::PAGE..choice_count.min((page + 1) * Self::PAGE);
        let before = steps.len();
        for (dots, walk) in self.regions.walks(region).zip(0..) {
            for (from, &a) in dots.iter().enumerate() {
                let open = self.web.open[usize::from(a)];
                for to in (from + 2..dots.len()).filter(|&to| open.has(dots[to].into())) {
                    let ends = [from, to].map(|place| Corner { walk, place: place as u8 });
                    let way = Way { region: index as u8, ends, lone_inside: 0, walks_inside: 0 };
                    let step = self.step([a, dots[to]], 0, way);
                    let stretch = dots[from + 1..to]
                        .iter()
                        .map(|&dot| usize::from(dot))
                        .collect::<Dots>()
                        .len();
                    steps.extend(choices.clone().map(|choice| {
                        let lone_inside = (choice >> others) as u8;
                        let walks_inside = (choice & Dots::below(others).0) as u32;
                        let inside = stretch
                            + usize::from(lone_inside)
                            + 2 * walks_inside.count_ones() as usize;
                        let closes = (inside * all.saturating_sub(inside + 2)) as u16;
                        Step { closes, way: Some(Way { lone_inside, walks_inside, ..way }), ..step }
                    }));
                }
            }
        }
        steps.len() > before && choices.end < choice_count
    }

    /// Adds the region that `way` leaves when it joins two pieces. Returns the line.
    #[inline(always)]
    fn connect(&mut self, old: &Regions<R>, region: &Region<R>, way: Way) -> [u8; 2] {
        let lone_dots = way.ends.map(|end| [end.place]);
        let [from, to] = [0, 1].map(|end| {
            let (Corner { walk, place }, lone) = (way.ends[end], &lone_dots[end][..]);
            match old.walks(region).nth(walk.into()) {
                Some(dots) => [&dots[place.into()..], &dots[..=place.into()]],
                None => [lone, &[]],
            }
        });
        let edge = [from[0][0], to[0][0]];
        self.regions.open(region.lone & !R::only(edge[0].into()) & !R::only(edge[1].into()));
        self.regions.push(&[from[0], from[1], to[0], to[1]]);
        for (dots, walk) in old.walks(region).zip(0..) {
            if walk != way.ends[0].walk && walk != way.ends[1].walk {
                self.regions.push(&[dots]);
            }
        }
        self.regions.close();
        edge
    }

    /// Adds the two regions that `way` leaves when it closes a cycle. Returns the line.
    #[inline(always)]
    fn split(&mut self, old: &Regions<R>, region: &Region<R>, way: Way, cut: &[u8]) -> [u8; 2] {
        let [from, to] = way.ends.map(|end| usize::from(end.place));
        let lone: Dots = region.lone.dots().iter().take(way.lone_inside.into()).collect();
        let mut add = |stretches: &[&[u8]], lone: R, chosen: u32| {
            self.regions.open(lone);
            self.regions.push(stretches);
            let others = old.walks(region).zip(0..).filter(|&(_, walk)| walk != way.ends[0].walk);
            for (index, (dots, _)) in others.enumerate() {
                if chosen >> index & 1 == 1 {
                    self.regions.push(&[dots]);
                }
            }
            self.regions.close();
        };
        add(&[&cut[from..=to]], R::of(lone.0), way.walks_inside);
        add(&[&cut[to..], &cut[..=from]], region.lone & !R::of(lone.0), !way.walks_inside);
        [cut[from], cut[to]]
    }
}

impl<R: Row> State for Curved<R> {
    type Row = R;
    type Way = Way;

    #[inline(always)]
    fn web(&self) -> &Web<R> {
        &self.web
    }

    #[inline(always)]
    fn web_mut(&mut self) -> &mut Web<R> {
        &mut self.web
    }

    fn lines(&self, page: u64, steps: &mut Vec<Step<Way>>) -> bool {
        let mut has_more = false;
        for index in 0..self.regions.list().len() {
            has_more |= self.splits(index, page, steps);
            if page == 0 {
                self.connections(index, steps);
            }
        }
        has_more
    }

    fn draw(&mut self, way: Way) {
        let old = self.regions;
        let region = &old.list[usize::from(way.region)];
        self.regions.remove(way.region.into());
        let [from, to] = way.ends.map(|end| end.walk);
        let edge = match old.walks(region).nth(from.into()).filter(|_| from == to) {
            Some(cut) => self.split(&old, region, way, cut),
            None => self.connect(&old, region, way),
        };
        self.web.draw(edge.map(usize::from));
        self.tidy();
    }

    fn shape_hash(&self, seed: Hash) -> Hash {
        shape::hash(&self.web, &self.regions, seed)
    }

    fn shape(&self) -> Vec<u8> {
        shape::describe(&self.web, &self.regions)
    }
}

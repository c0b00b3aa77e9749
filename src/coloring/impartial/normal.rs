//! Normal play: the last move wins, and the nimbers of independent pieces add (by xor).
//!
//! Finding a nimber takes every option's. Refuting a guess takes one option with that value. So
//! the search finds the nimbers of the smaller pieces, and only asks of the largest whether it has
//! the value that would matter (Lemoine and Viennot, "Nimbers are inevitable", 2012).

use smallvec::SmallVec;

use super::field::{Board, Field, Piece, Shaped, with_field};
use super::known::{EXCLUDABLE, Known};
use super::sparse::Sparse;
use crate::coloring::Move;
use crate::coloring::keeper::{Keeper, KeyOf, Visit};
use crate::coloring::lists::Lists;
use crate::coloring::position::Variant;
use crate::coloring::theorems::schedule::{self, Fill};
use crate::search::{Agenda, Budget, Hash, Interrupted, Player, Worker};

type Pieces<F> = SmallVec<[Piece<<F as Field>::Part>; 4]>;

/// A move, with what the table knew of the pieces it leaves.
#[derive(Clone, Copy)]
struct Choice {
    index: u32,
    /// The sum of the nimbers that are known.
    settled: u32,
    /// What is known of the sum of the others.
    open: Known,
    /// The sizes of the largest of those, and of them all.
    largest: u32,
    total: u32,
    rank: u32,
}

/// What looking for an option with some value came to.
enum Found {
    Move(usize),
    Nothing,
    /// The node has become costly enough to look up in the archive.
    Archived(Known),
}

pub struct Search<'a, 'w> {
    worker: &'a mut Worker<'w>,
    root: &'a Lists,
    salt: Hash,
    keeper: Keeper,
    variant: Variant,
    /// Pieces that wait for their table entries to arrive from memory: move, size and place.
    pending: Vec<(u32, u32, Hash)>,
}

impl<'a, 'w> Search<'a, 'w> {
    pub fn new(worker: &'a mut Worker<'w>, variant: Variant, root: &'a Lists) -> Self {
        let salt = Hash::seeded(worker.resources.seed);
        Self { worker, variant, root, salt, keeper: Keeper::new(), pending: Vec::new() }
    }

    /// What it takes to say whether the root's nimber is `guess`, or with no guess, what it is.
    pub fn examine_root(&mut self, guess: Option<usize>) -> Result<Known, Interrupted> {
        let root = Sparse::new(self.root.clone(), self.salt);
        self.examine_sum(&root, root.pieces().into(), guess)
    }

    pub fn winning_move(&mut self) -> Result<Option<Move>, Interrupted> {
        let root = Sparse::new(self.root.clone(), self.salt);
        let mut choices = self.choices(&root)?;
        Ok(match self.find_option(&root, self.salt, &mut choices, 0, None)? {
            Found::Move(index) => Some(root.move_at(index)),
            Found::Nothing | Found::Archived(_) => None,
        })
    }

    fn examine_sum<F: Field>(
        &mut self,
        field: &F,
        mut pieces: Pieces<F>,
        guess: Option<usize>,
    ) -> Result<Known, Interrupted> {
        let mut settled = 0;
        pieces.retain(|piece| {
            let nimber = field.evident_nimber(piece).or_else(|| self.probe(piece.place).exact());
            nimber.inspect(|nimber| settled ^= nimber).is_none()
        });
        pieces.sort_by_key(|piece| piece.size);
        self.cancel_equals(field, &mut pieces)?;
        let Some(largest) = pieces.pop() else { return Ok(Known::exactly(settled)) };
        for piece in &pieces {
            settled ^= self.examine(field, piece, None)?.lower_bound();
        }
        let known = self.examine(field, &largest, guess.map(|guess| guess ^ settled))?;
        Ok(match known.exact() {
            Some(nimber) => Known::exactly(nimber ^ settled),
            None => guess.map_or(Known::NOTHING, Known::not),
        })
    }

    /// Two equal pieces add up to 0, whatever their nimber.
    fn cancel_equals<F: Field>(
        &mut self,
        field: &F,
        pieces: &mut Pieces<F>,
    ) -> Result<(), Interrupted> {
        if !pieces.windows(2).any(|pair| pair[0].size == pair[1].size) {
            return Ok(());
        }
        let mut shapes: Vec<Hash> = Vec::new();
        for piece in std::mem::take(pieces) {
            self.worker.poll()?;
            let shape = field.narrow(&piece, &self.worker.resources.budget).shape;
            if let Some(equal) = shapes.iter().position(|&other| other == shape) {
                shapes.remove(equal);
                pieces.remove(equal);
            } else {
                shapes.push(shape);
                pieces.push(piece);
            }
        }
        Ok(())
    }

    /// Looks a piece up by place, then by shape, and searches it only if neither answers.
    fn examine<F: Field>(
        &mut self,
        field: &F,
        piece: &Piece<F::Part>,
        guess: Option<usize>,
    ) -> Result<Known, Interrupted> {
        let guess = guess.filter(|&value| value < EXCLUDABLE);
        let mut known = self.probe(piece.place);
        if known.answers(guess) {
            return Ok(known);
        }
        let start = self.worker.nodes();
        self.worker.tick()?;
        let Shaped { board, shape, is_mirrored } =
            field.narrow(piece, &self.worker.resources.budget);
        known = if is_mirrored { Known::exactly(0) } else { known.and(self.probe(shape)) };
        if !known.answers(guess) {
            self.keeper.depth += 1;
            let searched = with_field!(&board, field => self.search(field, shape, known, guess));
            self.keeper.depth -= 1;
            known = searched?.and(self.probe(shape));
            self.worker.store(shape, known.0, self.worker.nodes() - start);
        }
        self.worker.store(piece.place, known.0, self.worker.nodes() - start);
        Ok(known)
    }

    /// The nimber is the least value that no option has.
    fn search<F: Field>(
        &mut self,
        field: &F,
        shape: Hash,
        mut known: Known,
        guess: Option<usize>,
    ) -> Result<Known, Interrupted> {
        if self.variant.colors >= schedule::WORTHWHILE_COLORS {
            known = known.and(by_schedule(field.fill()));
            if known.answers(guess) {
                return Ok(known);
            }
        }
        let mut visit = self.keeper.visit(self.worker, field.move_count());
        let mut choices = self.choices(field)?;
        for choice in choices.iter().filter(|choice| choice.total == 0) {
            known = known.and(Known::not(choice.settled as usize));
        }
        let mut lacking = None;
        let mut least = 0;
        while !known.answers(guess) {
            while known.rules_out(least) {
                least += 1;
            }
            let value = match guess {
                Some(guess) if lacking.is_none() => guess,
                _ => least,
            };
            let found = match lacking {
                Some(lacking) if lacking == value => Found::Nothing,
                _ => self.find_option(field, shape, &mut choices, value, Some(&mut visit))?,
            };
            match found {
                Found::Move(_) if value == least => {
                    least += 1;
                    known = known.and(Known::not(value));
                }
                Found::Move(_) => known = known.and(Known::not(value)),
                Found::Nothing if value == least => known = Known::exactly(value),
                Found::Nothing => lacking = Some(value),
                Found::Archived(archived) => known = known.and(archived),
            }
        }
        visit.keep_if_costly(self.worker, known, self.key_of(field));
        Ok(known)
    }

    fn key_of<'f, F: Field>(&self, field: &'f F) -> impl KeyOf + use<'a, 'f, F> {
        let (variant, root) = (self.variant, self.root);
        move |budget: &Budget| variant.key(&field.lists(root), Player::FIRST, budget)
    }

    /// Splits every option into pieces, and looks them all up before any is searched.
    fn choices<F: Field>(&mut self, field: &F) -> Result<Vec<Choice>, Interrupted> {
        let mut choices = Vec::with_capacity(field.move_count());
        self.pending.clear();
        for index in 0..field.move_count() as u32 {
            if F::IS_SLOW {
                self.worker.poll()?;
            }
            let mut settled = 0;
            field.split(index as usize, |piece| match field.evident_nimber(&piece) {
                Some(nimber) => settled ^= nimber as u32,
                None => {
                    self.worker.prefetch(piece.place);
                    self.pending.push((index, piece.size as u32, piece.place));
                }
            });
            choices.push(Choice {
                index,
                settled,
                open: Known::exactly(0),
                largest: 0,
                total: 0,
                rank: 0,
            });
        }
        for &(index, size, place) in &self.pending {
            let (choice, known) = (&mut choices[index as usize], self.probe(place));
            if let Some(nimber) = known.exact() {
                choice.settled ^= nimber as u32;
            } else {
                choice.open = if choice.total == 0 { known } else { Known::NOTHING };
                choice.largest = choice.largest.max(size);
                choice.total += size;
            }
        }
        Ok(choices)
    }

    /// Looks for an option whose nimber is `value`, among those that leave least first.
    fn find_option<F: Field>(
        &mut self,
        field: &F,
        shape: Hash,
        choices: &mut [Choice],
        value: usize,
        mut visit: Option<&mut Visit>,
    ) -> Result<Found, Interrupted> {
        for choice in choices.iter_mut() {
            let wanted = value ^ choice.settled as usize;
            choice.rank = if choice.open.rules_out(wanted) {
                u32::MAX
            } else {
                choice.largest + choice.total
            };
        }
        choices
            .sort_unstable_by_key(|choice| u64::from(choice.rank) << 32 | u64::from(choice.index));
        let count = choices.partition_point(|choice| choice.rank != u32::MAX);
        let question = |choice: &Choice| shape.with(u64::from(choice.index) << 32 | value as u64);
        let mut agenda = Agenda::new(count);
        while let Some(next) = agenda.next(|next| self.worker.is_taken(question(&choices[next]))) {
            if visit.as_mut().is_some_and(|visit| visit.take_turn(self.worker))
                && let Some(archived) = self.keeper.recall(self.worker, self.key_of(field))
            {
                return Ok(Found::Archived(Known::from(&archived)));
            }
            self.keeper.report(self.worker, &agenda);
            let choice = &mut choices[next];
            let known = loop {
                self.worker.enter(question(choice));
                let mut pieces = Pieces::<F>::new();
                field.split(choice.index as usize, |piece| pieces.push(piece));
                let examined = self.examine_sum(field, pieces, Some(value));
                if let Some(known) = self.worker.leave(examined)? {
                    break known;
                }
            };
            if let Some(nimber) = known.exact() {
                *choice = Choice {
                    settled: nimber as u32,
                    open: Known::exactly(0),
                    largest: 0,
                    total: 0,
                    ..*choice
                };
                if nimber == value {
                    return Ok(Found::Move(choice.index as usize));
                }
            }
        }
        Ok(Found::Nothing)
    }

    #[inline(always)]
    fn probe(&self, hash: Hash) -> Known {
        self.worker.probe(hash).map_or(Known::NOTHING, Known)
    }
}

/// A board that is sure to be filled lasts as many moves as it has items. If the schedule needs the
/// first move, that settles the board alone when the count is odd, or beside one more move when even.
fn by_schedule((fill, items): (Fill, usize)) -> Known {
    match fill {
        Fill::Always => Known::exactly(items % 2),
        Fill::MovingFirst => Known::not(1 - items % 2),
        Fill::Unsure => Known::NOTHING,
    }
}

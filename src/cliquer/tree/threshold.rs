//! Is a number at least some goal? For [`Lead`](super::Lead) this is null-window alpha-beta.
//!
//! The answer is a [verdict](Bounds::verdict): a lower bound that reaches the goal, or an upper bound
//! that falls short of it.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::path::Path;
use super::{Aim, Bounds};
use crate::cliquer::compact::{State, Step};
use crate::search::{Agenda, Hash, Interrupted, Value, Worker};

/// How many moves are made, and looked up in the table, before any of them is searched.
const BATCH: usize = 64;

pub fn test<S: State>(
    worker: &mut Worker,
    root: S,
    aim: impl Aim,
    goal: i32,
) -> Result<i32, Interrupted> {
    Path::new(worker, root, aim.salt()).test(0, aim, goal)
}

/// What is known without search.
pub fn look_up<S: State>(worker: &mut Worker, root: S, aim: impl Aim) -> Bounds {
    Path::new(worker, root, aim.salt()).known(0, aim)
}

impl<S: State> Path<'_, '_, S> {
    #[inline(always)]
    fn known(&self, node: usize, aim: impl Aim) -> Bounds {
        let node = &self.nodes[node];
        let glance = aim.at_a_glance(&node.state);
        self.worker.probe(node.hash).map_or(glance, |bits| glance.and(Bounds::unpack(bits)))
    }

    #[inline(always)]
    fn question(&self, node: usize, goal: i32) -> Hash {
        self.nodes[node].hash.with(goal as u64)
    }

    fn test(&mut self, node: usize, aim: impl Aim, goal: i32) -> Result<i32, Interrupted> {
        loop {
            if let Some(verdict) = self.known(node, aim).verdict(goal) {
                return Ok(verdict);
            }
            if !self.is_shared(node) {
                return self.settle(node, aim, goal);
            }
            self.worker.enter(self.question(node, goal));
            let result = self.settle(node, aim, goal);
            if let Some(verdict) = self.worker.leave(result)? {
                return Ok(verdict);
            }
        }
    }

    /// Gets a verdict from the archive or by search, and remembers it.
    fn settle<A: Aim>(&mut self, node: usize, aim: A, goal: i32) -> Result<i32, Interrupted> {
        let key = if A::IS_DUEL { self.archive_key(node, 2) } else { None };
        if let Some(proof) = self.recall(key)
            && let Value::Lead { lower, upper } = proof.value
            && let Some(verdict) =
                (Bounds { lower: lower.into(), upper: upper.into() }).verdict(goal)
        {
            self.remember(node, verdict, goal, proof.cost);
            return Ok(verdict);
        }
        let (verdict, cost) = self.descend(|path| path.try_moves(node, aim, goal))?;
        let Bounds { lower, upper } = self.remember(node, verdict, goal, cost);
        self.file(key, cost, || Value::Lead { lower: lower as i16, upper: upper as i16 });
        Ok(verdict)
    }

    #[inline(always)]
    fn remember(&mut self, node: usize, verdict: i32, goal: i32, cost: u64) -> Bounds {
        let hash = self.nodes[node].hash;
        let earlier = self.worker.probe(hash).map_or(Bounds::UNKNOWN, Bounds::unpack);
        let bounds = earlier.and(Bounds::of_verdict(verdict, goal));
        self.worker.store(hash, bounds.pack(), cost);
        bounds
    }

    #[inline(always)]
    fn try_moves(&mut self, node: usize, aim: impl Aim, goal: i32) -> Result<i32, Interrupted> {
        let mut best = Bounds::UNKNOWN.lower;
        let (salt, hunch) = (aim.after(0).salt(), |step: &Step<S::Way>| aim.hunch(step));
        self.for_each_batch(node, salt, BATCH, hunch, |path, children, unsettled| {
            best = best.max(path.try_children(children, aim, goal, unsettled)?);
            Ok(best >= goal)
        })?;
        Ok(best)
    }

    #[inline(always)]
    fn try_children(
        &mut self,
        children: Range<usize>,
        aim: impl Aim,
        goal: i32,
        unsettled: Range<usize>,
    ) -> Result<i32, Interrupted> {
        let mut best = Bounds::UNKNOWN.lower;
        let mut order = SmallVec::<[(Reverse<i32>, u32); BATCH]>::new();
        for child in children.clone() {
            let points = self.nodes[child].points;
            match self.known(child, aim.after(points)).verdict(aim.goal_after(points, goal)) {
                Some(later) => best = best.max(aim.worth(points, later)),
                None => order
                    .push((Reverse(aim.promise(points, &self.nodes[child].state)), child as u32)),
            }
        }
        if best >= goal {
            return Ok(best);
        }
        order.sort_unstable();
        let mut settled = unsettled.start + children.len() - order.len();
        let mut agenda = Agenda::new(order.len());
        while let Some(place) = agenda.next(|place| {
            let child = order[place].1 as usize;
            self.worker
                .is_taken(self.question(child, aim.goal_after(self.nodes[child].points, goal)))
        }) {
            self.report(settled, unsettled.end);
            let child = order[place].1 as usize;
            let points = self.nodes[child].points;
            let later = self.test(child, aim.after(points), aim.goal_after(points, goal))?;
            best = best.max(aim.worth(points, later));
            if best >= goal {
                break;
            }
            settled += 1;
        }
        Ok(best)
    }
}

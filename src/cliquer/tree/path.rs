//! What every search keeps for the nodes between its root and where it is.

use std::ops::Range;

use crate::cliquer::compact::{State, Step};
use crate::search::{Hash, Interrupted, Key, Proof, Value, Worker};

/// Nodes with fewer moves left are over before another thread could help.
const SHARED_MOVES: usize = 8;
/// The archive is far slower than the table, so it serves only nodes near the root, far from the end,
/// and worth this many nodes.
const ARCHIVED_DEPTH: usize = 6;
const ARCHIVED_MOVES: usize = 12;
const ARCHIVED_COST: u64 = 1000;

#[derive(Clone, Copy)]
pub struct Node<S> {
    pub state: S,
    pub hash: Hash,
    /// What the move to it scored.
    pub points: i32,
}

/// The moves and children of all nodes share two stacks, so that a node allocates nothing.
pub struct Path<'a, 'w, S: State> {
    pub worker: &'a mut Worker<'w>,
    steps: Vec<Step<S::Way>>,
    pub nodes: Vec<Node<S>>,
    depth: usize,
    seed: Hash,
}

impl<'a, 'w, S: State> Path<'a, 'w, S> {
    /// The root becomes node 0. `salt` stands for the question asked of it.
    pub fn new(worker: &'a mut Worker<'w>, root: S, salt: u64) -> Self {
        let seed = Hash::seeded(worker.resources.seed);
        let nodes = vec![Node { state: root, hash: root.hash(seed, salt), points: 0 }];
        Self { worker, steps: Vec::new(), nodes, depth: 0, seed }
    }

    /// Makes the children of `parent` that `steps` lead to, and tells where they are.
    #[inline(always)]
    fn build(&mut self, parent: usize, steps: Range<usize>, salt: u64) -> Range<usize> {
        let first = self.nodes.len();
        for step in &self.steps[steps] {
            self.nodes.extend_from_within(parent..=parent);
            let index = self.nodes.len() - 1;
            let child = &mut self.nodes[index];
            child.state.play(step);
            child.points = step.points.into();
            child.hash = child.state.hash(self.seed, salt);
            self.worker.prefetch(child.hash);
        }
        first..self.nodes.len()
    }

    /// Counts a node, and runs `search` one level down. Returns its result and its cost in nodes.
    #[inline(always)]
    pub fn descend<T>(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<T, Interrupted>,
    ) -> Result<(T, u64), Interrupted> {
        let (start, steps, nodes) = (self.worker.nodes(), self.steps.len(), self.nodes.len());
        self.worker.tick()?;
        self.depth += 1;
        let result = search(self);
        self.depth -= 1;
        self.steps.truncate(steps);
        self.nodes.truncate(nodes);
        Ok((result?, self.worker.nodes() - start))
    }

    /// Makes the children of `node`, `size` at a time and highest `hunch` first, until `visit` says
    /// that it is done. It is given the children, and the numbers of the moves still unsettled.
    #[inline(always)]
    pub fn for_each_batch(
        &mut self,
        node: usize,
        salt: u64,
        size: usize,
        hunch: impl Fn(&Step<S::Way>) -> i32,
        mut visit: impl FnMut(&mut Self, Range<usize>, Range<usize>) -> Result<bool, Interrupted>,
    ) -> Result<(), Interrupted> {
        let (first_step, first_child) = (self.steps.len(), self.nodes.len());
        for page in 0.. {
            self.steps.truncate(first_step);
            let has_more = self.nodes[node].state.steps(page, &mut self.steps);
            let end = self.steps.len();
            if end - first_step > size {
                self.steps[first_step..].sort_unstable_by_key(|step| -hunch(step));
            }
            for start in (first_step..end).step_by(size) {
                // On a wide board, one batch can take a millisecond.
                if S::IS_WIDE {
                    self.worker.poll()?;
                }
                self.nodes.truncate(first_child);
                let children = self.build(node, start..end.min(start + size), salt);
                if visit(self, children, start - first_step..end - first_step)? {
                    return Ok(());
                }
            }
            if !has_more {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn is_shared(&self, node: usize) -> bool {
        self.nodes[node].state.moves_left() >= SHARED_MOVES
    }

    /// The key under which `node` is archived, if it is a node of that kind.
    #[inline(always)]
    pub fn archive_key(&self, node: usize, players: usize) -> Option<Key> {
        let state = &self.nodes[node].state;
        (self.depth <= ARCHIVED_DEPTH && state.moves_left() >= ARCHIVED_MOVES)
            .then(|| Key::new(&format!("cliquer state {players}"), &state.describe()))
    }

    pub fn recall(&self, key: Option<Key>) -> Option<Proof> {
        self.worker.resources.archive.get(&key?)
    }

    #[inline(always)]
    pub fn file(&self, key: Option<Key>, cost: u64, value: impl FnOnce() -> Value) {
        if let Some(key) = key.filter(|_| cost >= ARCHIVED_COST) {
            let proof = Proof { value: value(), best_child: None, cost };
            self.worker.resources.archive.put(key, proof);
        }
    }

    /// Tells watchers how many of the root's moves are settled.
    #[inline(always)]
    pub fn report(&self, settled: usize, count: usize) {
        if self.depth == 1 {
            self.worker
                .resources
                .budget
                .report(|progress| progress.root_moves = Some((settled, count)));
        }
    }
}

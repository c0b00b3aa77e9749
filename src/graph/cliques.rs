//! Counting and listing cliques of two or more vertices, maximal or not.

use super::Graph;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cliques {
    /// `(size, count)` for each size that occurs, smallest first. `None` if the count was given
    /// up, or passed `u64::MAX`.
    pub counts: Option<Vec<(usize, u64)>>,
    /// The first cliques, by size and then by their vertices, which are sorted.
    pub listed: Vec<Vec<usize>>,
    /// Whether the list may lack some.
    pub truncated: bool,
}

/// Counts all cliques and lists up to `limit`, stopping early once `give_up` says so.
pub fn cliques(graph: &Graph, limit: usize, give_up: &dyn Fn() -> bool) -> Cliques {
    let rows = Rows::new(graph);
    let mut listed = Vec::new();
    let truncated = list(graph, &rows, limit, give_up, &mut listed).is_none();
    let mut counter = Counter { rows: &rows, give_up, by_size: Vec::new() };
    let counts = counter.count_all(graph).map(|()| counter.by_size.into_iter().enumerate());
    Cliques { counts: counts.map(|counts| counts.skip(2).collect()), listed, truncated }
}

/// Lists the edges, then extends each listed clique by the later vertices joined to all of it.
fn list(
    graph: &Graph,
    rows: &Rows,
    limit: usize,
    give_up: &dyn Fn() -> bool,
    listed: &mut Vec<Vec<usize>>,
) -> Option<()> {
    let push = |listed: &mut Vec<_>, clique| (listed.len() < limit).then(|| listed.push(clique));
    graph.edges().try_for_each(|(a, b)| push(listed, vec![a, b]))?;
    let mut next = 0;
    while let Some(clique) = listed.get(next).cloned() {
        next += 1;
        if next % 256 == 0 && give_up() {
            return None;
        }
        let (&last, others) = clique.split_last()?;
        let common = others.iter().fold(rows.after(last), |set, &v| rows.neighbors_in(v, &set));
        members(&common).try_for_each(|v| push(listed, [&clique[..], &[v]].concat()))?;
    }
    Some(())
}

/// Counts without listing, by pivoting (Jain and Seshadhri, "The Power of Pivoting for Exact Clique
/// Counting", 2020). Each leaf of the search stands for its held vertices with any of its pivots.
struct Counter<'a> {
    rows: &'a Rows,
    give_up: &'a dyn Fn() -> bool,
    by_size: Vec<u64>,
}

impl Counter<'_> {
    fn count_all(&mut self, graph: &Graph) -> Option<()> {
        graph.vertices().try_for_each(|first| self.count(self.rows.after(first), 1, 0))
    }

    fn count(&mut self, mut candidates: Vec<u64>, held: usize, pivots: usize) -> Option<()> {
        let rows = self.rows;
        let Some(pivot) = members(&candidates).max_by_key(|&v| rows.degree_in(v, &candidates))
        else {
            return self.add_leaf(held, pivots);
        };
        if candidates.iter().map(|word| word.count_ones()).sum::<u32>() > 8 && (self.give_up)() {
            return None;
        }
        let strangers = members(&candidates).filter(|&v| v != pivot && !rows.joined(pivot, v));
        let strangers: Vec<usize> = strangers.collect();
        self.count(rows.neighbors_in(pivot, &candidates), held, pivots + 1)?;
        for vertex in strangers {
            self.count(rows.neighbors_in(vertex, &candidates), held + 1, pivots)?;
            candidates[vertex / 64] &= !(1 << (vertex % 64));
        }
        Some(())
    }

    fn add_leaf(&mut self, held: usize, pivots: usize) -> Option<()> {
        self.by_size.resize(self.by_size.len().max(held + pivots + 1), 0);
        let mut ways = 1u64;
        for (chosen, count) in self.by_size[held..=held + pivots].iter_mut().enumerate() {
            *count = count.checked_add(ways)?;
            let next = u128::from(ways) * (pivots - chosen) as u128 / (chosen as u128 + 1);
            ways = next.try_into().ok()?;
        }
        Some(())
    }
}

/// Each vertex's neighbors as a bit set.
struct Rows(Vec<Vec<u64>>);

impl Rows {
    fn new(graph: &Graph) -> Self {
        let row = |vertex| {
            let mut row = vec![0; graph.vertex_count().div_ceil(64)];
            graph.neighbors(vertex).for_each(|v| row[v / 64] |= 1 << (v % 64));
            row
        };
        Self(graph.vertices().map(row).collect())
    }

    fn joined(&self, a: usize, b: usize) -> bool {
        self.0[a][b / 64] >> (b % 64) & 1 == 1
    }

    /// The neighbors that come after the vertex.
    fn after(&self, vertex: usize) -> Vec<u64> {
        let mut later = self.0[vertex].clone();
        later[..vertex / 64].fill(0);
        later[vertex / 64] &= u64::MAX << (vertex % 64);
        later
    }

    fn neighbors_in(&self, vertex: usize, set: &[u64]) -> Vec<u64> {
        self.0[vertex].iter().zip(set).map(|(a, b)| a & b).collect()
    }

    fn degree_in(&self, vertex: usize, set: &[u64]) -> u32 {
        self.0[vertex].iter().zip(set).map(|(a, b)| (a & b).count_ones()).sum()
    }
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> + '_ {
    set.iter().enumerate().flat_map(|(index, &word)| {
        let without_lowest = |&word: &u64| Some(word & word.wrapping_sub(1));
        let words = std::iter::successors(Some(word), without_lowest).take_while(|&word| word != 0);
        words.map(move |word| 64 * index + word.trailing_zeros() as usize)
    })
}

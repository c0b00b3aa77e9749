//! A graph with the labels that its user knows it by.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::limits::{MAX_EDGES, MAX_LABEL_CHARS, MAX_VERTICES, more_than};
use super::{BoardError, Family, Graph, quote};

/// A graph within the size limits, with a distinct label for each vertex.
#[derive(Clone, Debug)]
pub struct Board {
    graph: Graph,
    labels: Labels,
    warnings: Vec<String>,
    family: Option<Family>,
}

impl Board {
    /// Builds a board from lists of labels. If any `vertices` are given, edges may name no others.
    pub fn from_lists<S: AsRef<str>>(vertices: &[S], edges: &[[S; 2]]) -> Result<Self, BoardError> {
        let mut builder = Builder::default();
        for (i, label) in vertices.iter().enumerate() {
            builder.declare(label.as_ref()).map_err(|e| e.at(format!("/vertices/{i}")))?;
        }
        for (i, [a, b]) in edges.iter().enumerate() {
            let (a, b) = (a.as_ref(), b.as_ref());
            let added =
                if vertices.is_empty() { builder.edge(a, b) } else { builder.declared_edge(a, b) };
            added.map_err(|e| e.at(format!("/edges/{i}")))?;
        }
        Ok(builder.finish())
    }

    pub(super) fn of_family(family: Family, graph: Graph) -> Self {
        let labels = Labels::numbered(1, graph.vertex_count());
        Self { graph, labels, warnings: Vec::new(), family: Some(family) }
    }

    /// Puts these warnings before the board's own.
    pub(super) fn with_warnings(mut self, earlier: Vec<String>) -> Self {
        self.warnings.splice(..0, earlier);
        self
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn labels(&self) -> &[String] {
        &self.labels.in_order
    }

    pub fn label(&self, vertex: usize) -> &str {
        &self.labels.in_order[vertex]
    }

    /// The vertex that has this label.
    pub fn vertex(&self, label: &str) -> Option<usize> {
        self.labels.find(label)
    }

    /// What was merged or ignored in the input.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The family and its sizes, if the board was given by such a name.
    pub fn family(&self) -> Option<&Family> {
        self.family.as_ref()
    }
}

#[derive(Clone, Debug, Default)]
struct Labels {
    in_order: Vec<String>,
    index: HashMap<String, usize>,
}

impl Labels {
    fn numbered(first: usize, count: usize) -> Self {
        let in_order: Vec<String> = (first..first + count).map(|i| i.to_string()).collect();
        Self { index: in_order.iter().cloned().zip(0..).collect(), in_order }
    }

    fn push(&mut self, label: &str) -> usize {
        self.index.insert(composed(label).into_owned(), self.in_order.len());
        self.in_order.push(label.to_owned());
        self.in_order.len() - 1
    }

    fn find(&self, label: &str) -> Option<usize> {
        self.index.get(&*composed(label)).copied()
    }
}

/// An accent may be one character with its letter or follow it. Both look alike, so both match.
fn composed(label: &str) -> Cow<'_, str> {
    if label.is_ascii() { label.into() } else { label.nfc().collect() }
}

/// Collects vertices and edges. Every reader goes through it, so all keep the same rules and limits.
#[derive(Clone, Default)]
pub(super) struct Builder {
    labels: Labels,
    edges: HashSet<(usize, usize)>,
    repeats: usize,
    first_repeat: Option<(usize, usize)>,
    warnings: Vec<String>,
}

impl Builder {
    /// Starts with `count` vertices, labeled by number from `first`.
    pub fn numbered(first: usize, count: u64) -> Result<Self, BoardError> {
        let count = super::limits::check_vertex_count(count)?;
        Ok(Self { labels: Labels::numbered(first, count), ..Self::default() })
    }

    pub fn vertex_count(&self) -> usize {
        self.labels.in_order.len()
    }

    pub fn labels(&self) -> &[String] {
        &self.labels.in_order
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn find(&self, label: &str) -> Option<usize> {
        self.labels.find(label)
    }

    /// The vertex that has this label, added if it is new.
    pub fn vertex(&mut self, label: &str) -> Result<usize, BoardError> {
        if let Some(vertex) = self.find(label) {
            return Ok(vertex);
        }
        if self.vertex_count() == MAX_VERTICES {
            return Err(more_than(MAX_VERTICES, "vertices"));
        }
        if label.chars().nth(MAX_LABEL_CHARS).is_some() {
            return Err(BoardError::too_large(format!(
                "the label {} is too long; at most {MAX_LABEL_CHARS} characters are accepted",
                quote(label)
            )));
        }
        Ok(self.labels.push(label))
    }

    /// Adds a vertex that must be new.
    pub fn declare(&mut self, label: &str) -> Result<usize, BoardError> {
        if self.find(label).is_some() {
            return Err(BoardError::invalid(format!(
                "the vertex {} is given twice; each vertex needs a label of its own",
                quote(label)
            )));
        }
        self.vertex(label)
    }

    /// Adds an edge, and its ends if they are new.
    pub fn edge(&mut self, a: &str, b: &str) -> Result<(), BoardError> {
        let (a, b) = (self.vertex(a)?, self.vertex(b)?);
        self.join(a, b)
    }

    /// Adds an edge between vertices that are there already.
    pub fn declared_edge(&mut self, a: &str, b: &str) -> Result<(), BoardError> {
        let end = |label| self.find(label).ok_or_else(|| undeclared(label));
        let (a, b) = (end(a)?, end(b)?);
        self.join(a, b)
    }

    pub fn join(&mut self, a: usize, b: usize) -> Result<(), BoardError> {
        if a == b {
            return Err(BoardError::invalid(format!(
                "the vertex {} is joined to itself; an edge needs two different ends, so remove the loop",
                quote(&self.labels.in_order[a])
            )));
        }
        if !self.edges.insert((a.min(b), a.max(b))) {
            self.repeats += 1;
            self.first_repeat.get_or_insert((a, b));
        }
        if self.edges.len() > MAX_EDGES {
            return Err(more_than(MAX_EDGES, "edges"));
        }
        Ok(())
    }

    /// Replaces the labels with names, one a vertex, if those tell all the vertices apart.
    pub fn rename(&mut self, names: &[Option<String>]) {
        let mut named = Self::default();
        let given = names.iter().flatten().filter(|name| !name.is_empty());
        let distinct = given.clone().take_while(|name| named.declare(name).is_ok()).count();
        if distinct == self.vertex_count() {
            self.labels = named.labels;
        } else if given.count() > 0 {
            self.warn("labeled the vertices by their ids, since not all have a name of their own");
        }
    }

    /// Renumbers the vertices so that these come first, in this order.
    pub fn put_first(&mut self, first: &[usize]) {
        let mut labels = Labels::default();
        let mut renumbered = vec![None; self.vertex_count()];
        for old in first.iter().copied().chain(0..self.vertex_count()) {
            renumbered[old].get_or_insert_with(|| labels.push(&self.labels.in_order[old]));
        }
        let moved = |(a, b): (usize, usize)| renumbered[a].zip(renumbered[b]);
        self.edges =
            self.edges.drain().filter_map(moved).map(|(a, b)| (a.min(b), a.max(b))).collect();
        self.first_repeat = self.first_repeat.and_then(moved);
        self.labels = labels;
    }

    /// Adds a warning, once however often it is given.
    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }

    pub fn finish(mut self) -> Board {
        if let Some((a, b)) = self.first_repeat {
            let [a, b] = [a, b].map(|end| quote(&self.labels.in_order[end]));
            self.warn(&match self.repeats {
                1 => format!("merged a repeated edge, {a}-{b}"),
                count => format!("merged {count} repeated edges, the first being {a}-{b}"),
            });
        }
        let graph = Graph::new(self.vertex_count(), self.edges);
        Board { graph, labels: self.labels, warnings: self.warnings, family: None }
    }
}

/// The error for an edge whose end is missing from the list of vertices.
pub(super) fn undeclared(label: &str) -> BoardError {
    BoardError::invalid(format!(
        "an edge names {}, which is not among the vertices; list it there too",
        quote(label)
    ))
}

//! Adjacency lists: a line for each vertex, with its neighbors after it.
//!
//! House of Graphs and nauty put a colon after the vertex and list each edge at both ends. networkx
//! and Gephi do neither.

use std::collections::HashSet;

use super::table::{Row, Table, masked, split_names};
use super::text::{content_lines, whole_number};
use super::{WEIGHTS_IGNORED, skipped_line};
use crate::graph::board::Builder;
use crate::graph::limits::{MAX_EDGES, more_than};
use crate::graph::{Board, BoardError, quote};

/// Whether lists that name each edge at both ends must be there for every vertex.
#[derive(PartialEq)]
pub enum Symmetry {
    Checked,
    Optional,
}

/// Collects lists of neighbors. An edge listed once at each end is no repeat.
#[derive(Default)]
pub struct Lists {
    builder: Builder,
    /// The vertices that have a list, in the file's order.
    heads: Vec<usize>,
    has_list: HashSet<usize>,
    arcs: Vec<Arc>,
    last_line: usize,
}

struct Arc {
    from: usize,
    to: usize,
    line: usize,
}

impl Lists {
    /// Starts the list of a vertex, which must be its first.
    pub fn start(&mut self, label: &str, line: usize) -> Result<(), BoardError> {
        if self.has_list(label) {
            let message = format!(
                "{} has a second list of neighbors; a file holds one graph (/v1/batch takes \
                 many, as graph6), with one list a vertex",
                quote(label)
            );
            return Err(BoardError::invalid(message).on_line(line));
        }
        self.resume(label, line)
    }

    /// Starts the list of a vertex, or goes on with it.
    fn resume(&mut self, label: &str, line: usize) -> Result<(), BoardError> {
        let vertex = self.builder.vertex(label).map_err(|e| e.on_line(line))?;
        self.has_list.insert(vertex);
        self.heads.push(vertex);
        self.last_line = line;
        Ok(())
    }

    /// Adds a neighbor to the list last started.
    pub fn add(&mut self, label: &str, line: usize) -> Result<(), BoardError> {
        if self.arcs.len() > 4 * MAX_EDGES {
            return Err(more_than(MAX_EDGES, "edges").on_line(line));
        }
        let to = self.builder.vertex(label).map_err(|e| e.on_line(line))?;
        self.arcs.extend(self.heads.last().map(|&from| Arc { from, to, line }));
        Ok(())
    }

    pub fn has_list(&self, label: &str) -> bool {
        self.builder.find(label).is_some_and(|vertex| self.has_list.contains(&vertex))
    }

    pub fn warn(&mut self, warning: &str) {
        self.builder.warn(warning);
    }

    pub fn finish(mut self, symmetry: Symmetry) -> Result<Board, BoardError> {
        let mut seen = HashSet::new();
        for &Arc { from, to, line } in &self.arcs {
            let is_reply = seen.insert((from, to)) && from != to && seen.contains(&(to, from));
            if !is_reply {
                self.builder.join(from, to).map_err(|e| e.on_line(line))?;
            }
        }
        let one_way: Vec<&Arc> =
            self.arcs.iter().filter(|arc| !seen.contains(&(arc.to, arc.from))).collect();
        if let Some(arc) = one_way.first().filter(|_| one_way.len() < self.arcs.len()) {
            let [from, to] = [arc.from, arc.to].map(|end| quote(&self.builder.labels()[end]));
            if symmetry == Symmetry::Checked
                && one_way.iter().any(|arc| !self.has_list.contains(&arc.to))
            {
                let message = format!(
                    "the file seems cut short: it lists edges at both ends, but not {from}-{to}; \
                     give every vertex a line"
                );
                return Err(BoardError::invalid(message).on_line(self.last_line));
            }
            self.builder.warn(&format!(
                "ignored directions: some edges, such as {from}-{to}, are listed at one end only"
            ));
        }
        self.builder.put_first(&self.heads);
        Ok(self.builder.finish())
    }
}

/// Whether the lines, after at most a title, are of the form `vertex: neighbors`.
pub fn has_colons(text: &str) -> bool {
    let is_list = |line: &str| {
        split_head(line).is_some_and(|(head, rest)| {
            rest.is_empty()
                || rest.starts_with(char::is_whitespace)
                || whole_number(head).is_some() && !rest.contains(':')
        })
    };
    let title = content_lines(text).take(3).take_while(|(_, line)| !is_list(line)).count();
    let mut lines = content_lines(text).skip(title).map(|(_, line)| line).peekable();
    let is_wrapped = text.trim_end().ends_with(';');
    lines.peek().is_some_and(|line| is_list(line)) && lines.all(|line| is_list(line) || is_wrapped)
}

/// What comes before and after the first colon, if that is one name and the colon is not in quotes
/// or in the braces of an edge's data.
fn split_head(line: &str) -> Option<(&str, &str)> {
    let mut in_quotes = false;
    let (head, rest) = line.split_once(|c| {
        in_quotes ^= c == '"';
        c == ':' && !in_quotes
    })?;
    let head = head.trim_end();
    let is_one_name = !head.is_empty()
        && !masked(head).contains([',', ';', '\t'])
        && masked(&format!("{head}:")).ends_with(':');
    is_one_name.then_some((head, rest))
}

/// Whether commas part the neighbors, as they must if a name has a bare space.
fn uses_commas(line: &str) -> bool {
    split_head(line).is_some_and(|(head, rest)| {
        masked(head).contains(' ') || masked(rest.trim_matches([' ', '[', '{', ','])).contains(',')
    })
}

/// Reads `vertex: neighbors` lines. If the last ends with `;`, as in nauty, a list runs on to one.
pub fn read_with_colons(text: &str) -> Result<Board, BoardError> {
    let mut lists = Lists::default();
    let is_wrapped = text.trim_end().ends_with(';');
    let by_commas = content_lines(text).any(|(_, line)| uses_commas(line));
    let (mut titles, mut is_open) = (Vec::new(), false);
    for (number, line) in content_lines(text) {
        let rest = match split_head(line) {
            Some((head, rest)) => match &split_names(head, true, number)?[..] {
                [head] => lists.start(&head.text, number).map(|()| rest)?,
                _ => return Err(not_a_list(number, line)),
            },
            None if is_open && is_wrapped => line,
            None if lists.heads.is_empty() && titles.len() < 3 => {
                titles.push((number, line));
                continue;
            }
            None => return Err(not_a_list(number, line)),
        };
        is_open = !rest.ends_with(';');
        for neighbor in split_names(rest, by_commas, number)? {
            if !neighbor.quoted && neighbor.text.ends_with(':') {
                return Err(not_a_list(number, line));
            }
            lists.add(&neighbor.text, number)?;
        }
    }
    for (number, title) in titles {
        let is_count = whole_number(title) == Some(lists.heads.len());
        let first_word = title.split([' ', '\t', ',']).next().unwrap_or_default();
        if !is_count
            && (lists.builder.find(first_word).is_some() || whole_number(first_word).is_some())
        {
            return Err(not_a_list(number, title));
        } else if !is_count {
            lists.warn(&skipped_line(number, title));
        }
    }
    lists.finish(Symmetry::Checked)
}

fn not_a_list(number: usize, line: &str) -> BoardError {
    let message = format!(
        "expected one vertex, a colon and its neighbors, as in \"1: 2 3\", but found {}",
        quote(line)
    );
    BoardError::invalid(message).on_line(number)
}

/// Whether the text has the comments that networkx puts above an adjacency list.
pub fn is_from_networkx(text: &str) -> bool {
    text.lines().take(4).any(|line| line.starts_with("# GMT "))
}

/// Reads rows whose first field is a vertex and whose others are its neighbors.
pub fn read_rows(table: &Table, is_complete: bool) -> Result<Board, BoardError> {
    if table.rows.iter().any(|row| row.field(1).starts_with('{')) {
        return read_multiline(&table.rows);
    }
    let mut lists = Lists::default();
    for row in &table.rows {
        if row.field(0).is_empty() {
            return Err(row.invalid("the first field is empty; each line begins with its vertex"));
        }
        lists.resume(row.field(0), row.line)?;
        row.texts()
            .skip(1)
            .filter(|text| !text.is_empty())
            .try_for_each(|text| lists.add(text, row.line))?;
    }
    match lists.builder.labels().iter().find(|label| is_complete && !lists.has_list(label)) {
        Some(label) => {
            let message = format!(
                "the file is cut short: networkx writes a line for every vertex, but {} has none",
                quote(label)
            );
            Err(BoardError::invalid(message).on_line(lists.last_line))
        }
        None => lists.finish(Symmetry::Optional),
    }
}

/// networkx's multiline form: a vertex and a count, then that many lines of a neighbor and its data.
fn read_multiline(rows: &[Row]) -> Result<Board, BoardError> {
    let mut lists = Lists::default();
    let mut rows = rows.iter();
    while let Some(head) = rows.next() {
        let count = whole_number(head.field(1)).filter(|_| head.fields.len() == 2);
        let count = count
            .ok_or_else(|| head.invalid("expected a vertex and the number of its neighbors"))?;
        lists.start(head.field(0), head.line)?;
        for _ in 0..count {
            let row = rows.next().filter(|row| row.field(1).starts_with('{'));
            let row = row.ok_or_else(|| {
                head.invalid(format!("the list is cut short: {count} neighbors are promised"))
            })?;
            lists.add(row.field(0), row.line)?;
            if row.field(1) != "{}" {
                lists.warn(WEIGHTS_IGNORED);
            }
        }
    }
    lists.finish(Symmetry::Optional)
}

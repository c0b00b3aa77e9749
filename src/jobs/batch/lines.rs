//! The inputs of a body: a JSON request, a graph6 or sparse6 graph, or a board's name on each line.

use bytes::Bytes;
use serde_json::{Value, json};

use super::Input;
use crate::api::input::{MAX_BODY_BYTES, without_mark};
use crate::api::{Code, Problem, json};
use crate::graph::named::CATALOG;

/// Only the place of every so-manyth input is noted: a note for each could outweigh the body.
const STRIDE: usize = 64;
const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];
/// How much of a line that is too long is repeated in its result.
const SHOWN_BYTES: usize = 100;
/// graph6 that starts with a brace or a bracket has 60 or 28 vertices, and at least this length.
const BRACKETED_GRAPH6_BYTES: usize = 64;

pub struct Lines {
    body: Bytes,
    places: Vec<Place>,
    count: usize,
}

#[derive(Clone, Copy)]
struct Place {
    offset: usize,
    line: usize,
}

impl Lines {
    pub fn new(body: Bytes) -> Self {
        let body = without_mark(&body);
        let (mut places, mut count) = (Vec::new(), 0_usize);
        for (place, _) in walk(&body, Place { offset: 0, line: 1 }) {
            places.extend(count.is_multiple_of(STRIDE).then_some(place));
            count += 1;
        }
        Self { body, places, count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn inputs(&self, first: usize) -> impl Iterator<Item = Input> {
        let lines = self.places.get(first / STRIDE).map(|&place| walk(&self.body, place));
        lines.into_iter().flatten().skip(first % STRIDE).map(|(place, text)| {
            let (shown, mut fields) = read(text);
            if let (Err(problem), true) = (&mut fields, text.len() == self.body.len()) {
                problem.0.detail += "; the body is one line: curl -d joins lines, so use \
                                     --data-binary";
            }
            Input { shown, fields, line: Some(place.line) }
        })
    }
}

/// The lines from `start` on that hold an input. nauty's remarks start with `>`.
fn walk(body: &[u8], start: Place) -> impl Iterator<Item = (Place, &[u8])> {
    let lines = body[start.offset..].split(|&byte| byte == b'\n').scan(start, |next, line| {
        let after = Place { offset: next.offset + line.len() + 1, line: next.line + 1 };
        let line = line.trim_ascii();
        let text = HEADERS.iter().find_map(|&header| line.strip_prefix(header)).unwrap_or(line);
        Some((std::mem::replace(next, after), text))
    });
    lines.filter(|(_, text)| !matches!(text, [] | [b'>' | b'#', ..]))
}

/// What to show of a line, and the fields that it gives.
fn read(line: &[u8]) -> (Value, Result<Value, Problem>) {
    if line.len() > MAX_BODY_BYTES {
        let detail = format!("a line may have at most {} MiB", MAX_BODY_BYTES >> 20);
        let shown = format!("{}...", String::from_utf8_lossy(&line[..SHOWN_BYTES]));
        return (shown.into(), Err(Code::TooLarge.because(detail)));
    }
    let text = String::from_utf8_lossy(line);
    match board_name(&text) {
        Some(name) => (text.into(), Ok(json!({"board": name}))),
        None => {
            let fields = json::parse(line);
            (fields.clone().unwrap_or_else(|_| text.into()), fields)
        }
    }
}

/// The board that a line stands for, unless the line is meant as JSON.
fn board_name(text: &str) -> Option<String> {
    let could_be_graph6 =
        || text.len() >= BRACKETED_GRAPH6_BYTES && text.bytes().all(|b| matches!(b, b'?'..=b'~'));
    if text.contains(['"', ' ', '\t']) || text.starts_with(['{', '[']) && !could_be_graph6() {
        None
    } else if text.starts_with([':', ';']) {
        Some(format!("sparse6:{text}"))
    } else if text.contains(':') || CATALOG.iter().any(|name| name.pattern == text) {
        Some(text.into())
    } else {
        Some(format!("graph6:{text}"))
    }
}

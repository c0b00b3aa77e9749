//! Text that is in no format we read, but that could pass for an edge list.

use std::collections::HashSet;

use super::Format;
use super::text::content_lines;
use crate::graph::named::CATALOG;
use crate::graph::{BoardError, quote};

/// How formats begin that are not read, but that could pass for edge lists.
const OTHER_FORMATS: [(&str, &str); 11] = [
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    ("leda.graph", "LEDA"),
    ("%%matrixmarket", "Matrix Market"),
    ("nodedef>", "GDF"),
    ("dl n=", "UCINET DL"),
    ("name : ", "TSPLIB"),
    ("!graph ", "dreadnaut"),
    ("igraph ", "igraph's summary"),
    ("(tlp ", "Tulip"),
    (">>planar_code", "planar code"),
];

pub fn refuse(text: &str) -> Result<(), BoardError> {
    let (line, first) = content_lines(text).next().unwrap_or((1, ""));
    let name = first.split(':').next().unwrap_or_default();
    let is_alone = content_lines(text).nth(1).is_none() && !first.contains(' ');
    if is_alone && CATALOG.iter().any(|entry| entry.name().eq_ignore_ascii_case(name)) {
        let message = format!(
            "{} is the name of a board, not a file; give it as the value of \"board\"",
            quote(first)
        );
        return Err(BoardError::invalid(message).on_line(line));
    }
    let begins = |text: &str, start: &str| {
        text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
    };
    let is_summary = |start: &str| start != "igraph " || first.contains(" --");
    let other = OTHER_FORMATS.iter().find(|(start, _)| {
        (begins(first, start) || begins(text.trim_start(), start)) && is_summary(start)
    });
    match other.map(|&(_, name)| name).or_else(|| is_lgl(text).then_some("LGL")) {
        Some(name) => {
            let known = Format::ALL.map(Format::name).join(", ");
            Err(BoardError::invalid(format!(
                "the file is in a format that is not read ({name}); export it as one of {known}"
            ))
            .on_line(line))
        }
        None => Ok(()),
    }
}

/// LGL heads each list of neighbors with `# vertex`, which would pass for a comment.
fn is_lgl(text: &str) -> bool {
    let heads: HashSet<&str> =
        text.lines().filter_map(|line| line.strip_prefix("# ")).map(str::trim).collect();
    let names_a_head =
        |(_, line): (usize, &str)| line.split(' ').next().is_some_and(|word| heads.contains(word));
    text.starts_with("# ")
        && heads.len() > 1
        && heads.iter().all(|head| !head.contains(' '))
        && content_lines(text).any(names_a_head)
}

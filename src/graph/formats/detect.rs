//! Tells the format of a file from its text.

use std::collections::HashSet;

use super::scanner::Scanner;
use super::text::content_lines;
use super::{Format, adjacency, dimacs, dot, gml, graph6};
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

/// The format, or `None` for a table, which may hold edges, lists of neighbors or a matrix.
pub fn format(text: &str) -> Result<Option<Format>, BoardError> {
    refuse_others(text)?;
    let first = graph6::codes(text).next().map_or("", |(_, code)| code);
    let has_codes = has_codes(text, first);
    let is_xml = ["<?", "<!", "<graph"].iter().any(|start| first.starts_with(start))
        || first.starts_with('<') && text.contains("</");
    Ok(Some(match () {
        _ if has_codes && first.starts_with(':') => Format::Sparse6,
        _ if has_codes => Format::Graph6,
        _ if is_xml => Format::Graphml,
        _ if is_json(text) => Format::Json,
        _ if gml::begins(text) => Format::Gml,
        _ if dot::begins(text) => Format::Dot,
        _ if dimacs::begins(text) => Format::Dimacs,
        _ if adjacency::is_from_networkx(text) || adjacency::has_colons(text) => Format::Adjacency,
        _ => return Ok(None),
    }))
}

/// Whether the lines are graph6 or sparse6. A single word is taken for a code, damaged if need be.
fn has_codes(text: &str, first: &str) -> bool {
    let is_code =
        |code: &str| code.trim_start_matches([':', '&']).chars().all(graph6::is_code_character);
    let is_sound = || first.starts_with(':') || graph6::read_graph6(first).is_ok();
    let is_nothing_else = || {
        graph6::codes(text).nth(1).is_none() && !["[]", "{}"].contains(&first) && !dot::begins(text)
    };
    text.trim_start().starts_with(">>")
        || !first.is_empty()
            && graph6::codes(text).all(|(_, code)| is_code(code))
            && (is_nothing_else() || is_sound())
}

/// R prints a matrix with `[,1]` above it, which is the one table that begins with a bracket.
pub fn is_json(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    !scanner.eat("[,") && !scanner.eat("[1,]") && matches!(scanner.peek(), Some('[' | '{'))
}

fn refuse_others(text: &str) -> Result<(), BoardError> {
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

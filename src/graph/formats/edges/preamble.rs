//! The first lines of an edge list with no known header: a title, column names, counts, or edges?

use super::looks::{Labels, Look, is_edge_data};
use crate::graph::BoardError;
use crate::graph::formats::skipped_line;
use crate::graph::formats::table::{Row, Table};
use crate::graph::formats::text::whole_number;

const MAX_TITLE_ROWS: usize = 4;

enum Verdict {
    Data,
    /// Data, though nothing but a guess at the meaning of its words could show it to be a header.
    Unconnected,
    Title,
    Ambiguous,
}

/// Removes the title and the column names. Unless `is_named`, a row that could be either those or
/// data is an error.
pub fn remove(
    table: &mut Table,
    is_named: bool,
    warnings: &mut Vec<String>,
) -> Result<(), BoardError> {
    for _ in 0..MAX_TITLE_ROWS {
        let [row, rest @ ..] = &table.rows[..] else { break };
        match judge(row, rest, table.delimiter.is_some()) {
            Verdict::Data => break,
            Verdict::Title => warnings.push(skipped_line(row.line, &row.summary())),
            Verdict::Ambiguous if !is_named => {
                return Err(row.invalid(
                    "this could be a title or column names, or part of the graph; put \"#\" before a title, name the columns \"source\" and \"target\", or set format to \"edges\" to read it as vertices",
                ));
            }
            Verdict::Ambiguous | Verdict::Unconnected => {
                let (line, text) = (row.line, crate::graph::quote(&row.summary()));
                warnings.push(format!("read line {line}, {text}, as part of the graph; if it is a title or a header, put \"#\" before it"));
                break;
            }
        }
        table.rows.remove(0);
    }
    Ok(())
}

fn judge(row: &Row, rest: &[Row], is_delimited: bool) -> Verdict {
    // The rows just below may be more of the title, so labels are taken from past any gap.
    let title_end = rest
        .iter()
        .take(MAX_TITLE_ROWS - 1)
        .position(|row| row.before_gap)
        .filter(|_| !row.before_gap);
    let body = title_end.map_or(rest, |end| &rest[end + 1..]);
    let labels = Labels::of(body);
    let ends = || row.texts().take(2).filter(|text| !text.is_empty());
    let all_labels = Labels::of(rest);
    if !body.iter().any(|row| row.fields.len() > 1)
        || ends().any(|text| all_labels.contains(text)) && row.fields.len() < 3
        || all_labels.contains(row.field(0))
    {
        return Verdict::Data;
    }
    let is_alien =
        ends().any(|text| !labels.any_looks_like(text)) && Look::of(row.field(0)) != Look::Number;
    let is_set_apart = (row.before_gap || title_end.is_some())
        && !body.iter().rev().skip(1).any(|row| row.before_gap);
    let names_weights =
        !is_edge_data(row.field(2)) && body.iter().all(|row| is_edge_data(row.field(2)));
    let is_wordy =
        ends().all(|text| matches!(Look::of(text), Look::Word | Look::Capitalized | Look::Phrase));
    match (row.fields.len(), Look::of(row.field(0))) {
        (1, _) if row.field(0).ends_with(':') && !row.fields[0].quoted => Verdict::Title,
        (1, Look::Phrase) if is_alien && is_set_apart => Verdict::Title,
        (1, Look::Phrase) if is_alien || is_set_apart => Verdict::Ambiguous,
        (1, Look::Capitalized) if is_alien => Verdict::Ambiguous,

        (1, _) => Verdict::Data,
        (3.., _)
            if names_weights
                && (is_alien || is_set_apart || is_delimited && body[0].fields.len() > 2) =>
        {
            Verdict::Title
        }
        _ if labels.are_numbers()
            && ends().all(|text| Look::of(text) != Look::Number)
            && body.len() > 1 =>
        {
            Verdict::Title
        }
        _ if is_alien && is_wordy && is_set_apart => Verdict::Title,
        _ if is_alien && is_wordy && body.len() > 1 => Verdict::Ambiguous,
        _ if is_wordy && body.len() > 1 => Verdict::Unconnected,
        _ => Verdict::Data,
    }
}

/// Refuses a first line that could count the vertices, as in programming contests and textbooks.
/// Read as an edge it would add one, and lose the lone vertices that it counts.
pub fn refuse_counts(rows: &[Row]) -> Result<(), BoardError> {
    let [first, rest @ ..] = rows else { return Ok(()) };
    let Some(order) = whole_number(first.field(0)) else { return Ok(()) };
    let (size, edges) = match (first.fields.len(), rest) {
        (1, [size, edges @ ..]) if size.fields.len() == 1 => (Some(size.field(0)), edges),
        (1, _) => (None, rest),
        (2, _) => (Some(first.field(1)), rest),
        _ => return Ok(()),
    };
    let is_within =
        |row: &Row| (0..2).all(|end| whole_number(row.field(end)).is_some_and(|end| end <= order));
    let labels = Labels::of(edges);
    let fits = !edges.is_empty()
        && edges.iter().all(is_within)
        && !(labels.contains("0") && labels.contains(first.field(0)));
    let reads_the_same = || {
        size.is_none()
            && !labels.contains("0")
            && (1..order).all(|vertex| labels.contains(&vertex.to_string()))
    };
    if fits && size.is_none_or(|size| whole_number(size) == Some(edges.len())) && !reads_the_same()
    {
        return Err(first.invalid(
            "this could count the vertices and edges, or be part of the graph; remove counts and give each lone vertex a line, or set format to \"edges\" to read it as vertices",
        ));
    }
    Ok(())
}

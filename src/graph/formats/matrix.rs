//! Adjacency matrices, with or without names along the top and the side. Any number but 0 is an edge.

use std::collections::HashSet;

use super::table::{MAX_PREAMBLE_ROWS, Row, Table, is_numbered};
use super::text::{number, whole_number};
use super::{WEIGHTS_IGNORED, skipped_line};
use crate::graph::board::Builder;
use crate::graph::limits::check_vertex_count;
use crate::graph::{Board, BoardError, quote};

/// Reads a table that is known to be a matrix.
pub fn read(table: &Table) -> Result<Board, BoardError> {
    recognize(table, true).unwrap_or_else(|| {
        // No layout fits, so let the likeliest one say what is wrong.
        let layouts = Matrix::layouts(&table.rows);
        let likeliest = layouts.iter().find(|matrix| {
            matrix
                .body
                .first()
                .is_some_and(|row| cell(row.field(usize::from(matrix.has_row_names))).is_some())
        });
        let no_rows =
            || BoardError::invalid("expected rows of numbers, such as \"0 1 0\"").on_line(1);
        likeliest.or(layouts.last()).ok_or_else(no_rows)?.build()
    })
}

/// Reads the table if it looks like a matrix below any title. With `is_expected`, a slighter
/// likeness will do.
pub fn recognize(table: &Table, is_expected: bool) -> Option<Result<Board, BoardError>> {
    let rows = &table.rows;
    let is_title = |row: &Row| {
        2 * row.texts().skip(1).filter(|text| cell(text).is_some()).count() < row.fields.len()
    };
    let title_rows = rows.iter().take(MAX_PREAMBLE_ROWS).take_while(|row| is_title(row)).count();
    let is_one_named_cell =
        matches!(&rows[..], [top, row] if top.field(0).is_empty() && top.field(1) == row.field(0));
    let (start, matrix) = (0..=title_rows).find_map(|start| {
        let fits =
            |matrix: &Matrix| matrix.is_plausible(start == 0 && (is_expected || is_one_named_cell));
        let matrix = Matrix::layouts(&rows[start..]).into_iter().find(fits)?;
        // It takes more than a slight likeness to make a title of the rows above.
        let is_clear =
            || matrix.order > 2 && (matrix.body.len() == matrix.order || matrix.is_binary());
        (start == 0 || is_expected || matrix.names_agree() || is_clear()).then_some((start, matrix))
    })?;
    if !is_expected && matrix.could_be_weighted_edges() {
        return Some(Err(matrix.body[0].invalid(
            "the file could be a matrix, or three edges with weights; set format to \"matrix\" or \"edges\"",
        )));
    }
    let titles =
        rows[..start].iter().filter(|row| whole_number(&row.summary()) != Some(matrix.order));
    let warnings = titles.map(|row| skipped_line(row.line, &row.summary())).collect();
    Some(matrix.build().map(|board| board.with_warnings(warnings)))
}

/// Reads the rows if they look like a matrix with no names.
pub fn read_plain(rows: &[Row]) -> Option<Result<Board, BoardError>> {
    let matrix = Matrix::new(None, rows, false)?;
    let is_matrix = matrix.is_plausible(false);
    is_matrix.then(|| match matrix.could_be_weighted_edges() {
        true => Err(rows[0].invalid("the lists could be a matrix, or three edges with weights; write {\"edges\": [...]}, or a matrix of 0 and 1")),
        false => matrix.build(),
    })
}

/// One way to see some rows as a matrix.
struct Matrix<'t, 'a> {
    column_names: Option<Vec<&'t str>>,
    body: &'t [Row<'a>],
    has_row_names: bool,
    /// Whether each row is one run of digits, as in `0110`.
    is_packed: bool,
    order: usize,
}

impl<'t, 'a> Matrix<'t, 'a> {
    /// The ways that the shape of the rows allows, those with most names first.
    fn layouts(rows: &'t [Row<'a>]) -> Vec<Self> {
        let Some((top, below)) = rows.split_first() else { return Vec::new() };
        let width = top.fields.len();
        let names = |skipped| Some(top.texts().skip(skipped).collect());
        let has_no_corner = below.first().is_some_and(|row| row.fields.len() == width + 1);
        let has_corner = top.field(0).is_empty() || number(top.field(0)).is_none();
        let layouts = [
            has_no_corner.then(|| Self::new(names(0), below, true)),
            has_corner.then(|| Self::new(names(1), below, true)),
            (below.len() == width || number(top.field(0)).is_none())
                .then(|| Self::new(names(0), below, false)),
            (rows.len() + 1 == width || number(top.field(0)).is_none())
                .then(|| Self::new(None, rows, true)),
            Some(Self::new(None, rows, false)),
        ];
        layouts.into_iter().flatten().flatten().collect()
    }

    /// Gives nothing if the names would not tell the vertices apart.
    fn new(
        column_names: Option<Vec<&'t str>>,
        body: &'t [Row<'a>],
        has_row_names: bool,
    ) -> Option<Self> {
        let first = body.first()?;
        let is_digits = |row: &Row| {
            row.fields.len() == 1 && !row.is_padded && whole_number(row.field(0)).is_some()
        };
        let is_packed = column_names.is_none() && !has_row_names && body.iter().all(is_digits);
        let width = if is_packed {
            first.field(0).len()
        } else {
            first.fields.len().checked_sub(usize::from(has_row_names))?
        };
        let order = column_names.as_ref().map_or(width, Vec::len);
        let names_differ = column_names.iter().all(|names| are_distinct(names.iter().copied()))
            && (!has_row_names || are_distinct(body.iter().map(|row| row.field(0))));
        names_differ.then_some(Self { column_names, body, has_row_names, is_packed, order })
    }

    fn width(&self, row: &Row) -> usize {
        if self.is_packed {
            row.field(0).len()
        } else {
            row.fields.len().saturating_sub(usize::from(self.has_row_names))
        }
    }

    fn text(&self, row: usize, column: usize) -> &'t str {
        let row = &self.body[row];
        match self.is_packed {
            true => row.field(0).get(column..=column).unwrap_or("?"),
            false => row.field(column + usize::from(self.has_row_names)),
        }
    }

    fn cells(&self) -> impl Iterator<Item = Option<f64>> {
        let row = move |(r, row)| (0..self.width(row)).map(move |c| cell(self.text(r, c)));
        self.body.iter().enumerate().flat_map(row)
    }

    fn is_binary(&self) -> bool {
        self.cells().all(|cell| cell == Some(0.0) || cell == Some(1.0))
    }

    /// Whether the same names run along the top and down the side, as far as the rows go.
    fn names_agree(&self) -> bool {
        let names = self.column_names.as_ref().filter(|_| self.has_row_names);
        let names: HashSet<&str> = names.into_iter().flatten().copied().collect();
        self.body.iter().all(|row| names.contains(row.field(0)))
    }

    fn is_plausible(&self, is_expected: bool) -> bool {
        let is_square = self.body.len() == self.order;
        let is_binary = || self.is_binary();
        let has_zero_diagonal =
            || (0..self.body.len().min(self.order)).all(|i| cell(self.text(i, i)) == Some(0.0));
        let is_full = || self.body.iter().rev().skip(1).all(|row| self.width(row) == self.order);
        let is_named = self.column_names.is_some() || self.has_row_names;
        let has_the_look = match (self.body.len(), self.order) {
            _ if is_expected && is_square && has_zero_diagonal() => true,
            (..=1, _) | (_, ..=1) => false,
            _ if self.names_agree() => {
                // The names leave little doubt, so a stray cell is reported as such.
                let strays = self.cells().filter(Option::is_none).count();
                let has_cells = self.body.iter().all(|row| self.width(row) > 0 || row.is_padded);
                return has_cells
                    && strays < self.order - 1
                    && (has_zero_diagonal() || self.order > 2 && is_full());
            }
            _ if !is_full() => !is_named && self.order > 2 && is_binary(),
            (_, 2) => {
                !is_named
                    && self.cells().count() == 4
                    && is_square
                    && has_zero_diagonal()
                    && is_binary()
            }
            (_, 3) => {
                is_binary()
                    || is_square && has_zero_diagonal() && self.one_sided_cell(&[0, 1, 2]).is_none()
            }
            _ => is_binary() || !self.is_packed && has_zero_diagonal(),
        };
        has_the_look && self.cells().all(|cell| cell.is_some())
    }

    fn could_be_weighted_edges(&self) -> bool {
        let is_plain = self.column_names.is_none() && !self.has_row_names && !self.is_packed;
        let is_edge =
            |row: &Row| row.field(0) != row.field(1) && whole_number(row.field(1)).is_some();
        is_plain
            && (self.order, self.body.len()) == (3, 3)
            && self.body.iter().all(is_edge)
            && !self.is_binary()
    }

    /// A row and a column with an edge that the mirror cell lacks. Vertex `i` is in `columns[i]`.
    fn one_sided_cell(&self, columns: &[usize]) -> Option<(usize, usize)> {
        let is_edge = |a: usize, b: usize| cell(self.text(a, columns[b])) != Some(0.0);
        let mut cells = (0..self.order).flat_map(|a| (0..self.order).map(move |b| (a, b)));
        cells.find(|&(a, b)| is_edge(a, b) && !is_edge(b, a))
    }

    fn build(&self) -> Result<Board, BoardError> {
        self.check_shape()?;
        let (mut builder, columns) = self.vertices()?;
        for (a, row) in self.body.iter().enumerate() {
            for (b, &column) in columns.iter().enumerate() {
                let text = self.text(a, column);
                let value = cell(text).ok_or_else(|| {
                    row.invalid(format!("{} is not a number; write 0 or 1", quote(text)))
                })?;
                if value != 0.0 && value != 1.0 {
                    builder.warn(WEIGHTS_IGNORED);
                }
                if value != 0.0 && a <= b {
                    builder.join(a, b).map_err(|e| e.on_line(row.line))?;
                }
            }
        }
        if let Some((a, b)) = self.one_sided_cell(&columns) {
            let [from, to] = [a, b].map(|vertex| quote(&builder.labels()[vertex]));
            return Err(self.body[a].invalid(format!(
                "the matrix is not symmetric: it joins {from} to {to} but not {to} to {from}; give each edge both ways"
            )));
        }
        Ok(builder.finish())
    }

    fn check_shape(&self) -> Result<(), BoardError> {
        let (order, given) = (self.order, self.body.len());
        // Only with names all round does a blank cell leave no doubt about the size.
        let may_be_blank =
            |row: &Row| self.column_names.is_some() && self.has_row_names && row.is_padded;
        let is_ragged =
            |row: &&Row| self.width(row) > order || self.width(row) < order && !may_be_blank(row);
        if let Some(row) = self.body.iter().find(is_ragged) {
            return Err(row.invalid(format!(
                "this row of the matrix has {} entries, not {order}",
                self.width(row)
            )));
        }
        if given != order {
            let cause = if given < order {
                "is cut short"
            } else {
                "is too long (/v1/batch takes many graphs, as graph6)"
            };
            let message = format!(
                "the matrix {cause}: it has {order} columns and {given} rows, but must be square"
            );
            return Err(
                BoardError::invalid(message).on_line(self.body[given.min(order + 1) - 1].line)
            );
        }
        check_vertex_count(order as u64).map(drop)
    }

    /// The vertices in the order of the rows, and the column of each.
    fn vertices(&self) -> Result<(Builder, Vec<usize>), BoardError> {
        let in_order = (0..self.order).collect();
        let row_names: Vec<&str> = self.body.iter().map(|row| row.field(0)).collect();
        let names = match (&self.column_names, self.has_row_names) {
            (None, false) => return Ok((Builder::numbered(1, self.order as u64)?, in_order)),
            (Some(_), true) if self.names_agree() => &row_names,
            (Some(names), true) if !are_made_up(names) && is_numbered(self.body) => names,
            (Some(names), true) if !are_made_up(names) => {
                let stray = self
                    .body
                    .iter()
                    .find(|row| !names.contains(&row.field(0)))
                    .unwrap_or(&self.body[0]);
                return Err(stray.invalid("no column is named as this row; the rows and columns of a matrix have the same names"));
            }
            (Some(names), false) => names,
            (_, true) => &row_names,
        };
        let mut builder = Builder::default();
        for (name, row) in names.iter().zip(self.body) {
            // R prints the row of a matrix with no names as [1,].
            let name =
                name.strip_prefix('[').and_then(|name| name.strip_suffix(",]")).unwrap_or(name);
            builder.declare(name).map_err(|e| e.on_line(row.line))?;
        }
        let mut columns = in_order;
        for (column, name) in
            self.column_names.iter().flatten().enumerate().filter(|_| self.has_row_names)
        {
            if let Some(vertex) = builder.find(name) {
                columns[vertex] = column;
            }
        }
        Ok((builder, columns))
    }
}

/// The value of a cell. R prints the zeros of a sparse matrix as dots.
fn cell(text: &str) -> Option<f64> {
    match text {
        "" | "." | "-" | "false" | "False" | "FALSE" => Some(0.0),
        "true" | "True" | "TRUE" => Some(1.0),
        _ => number(text),
    }
}

fn are_distinct<'n>(mut names: impl Iterator<Item = &'n str>) -> bool {
    let mut seen = HashSet::new();
    names.all(|name| !name.is_empty() && seen.insert(name))
}

/// Whether the names only count the columns, as do R's `V1`, `X0` and `[,1]`.
fn are_made_up(names: &[&str]) -> bool {
    let count = |name: &str| whole_number(name.trim_matches(['V', 'X', '[', ',', ']']));
    [0, 1]
        .into_iter()
        .any(|first| names.iter().zip(first..).all(|(name, i)| count(name) == Some(i)))
}

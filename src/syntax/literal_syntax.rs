//! Builds grids that are written out: `grid { ... }` and `grid [[...]]`.

use unicode_segmentation::UnicodeSegmentation;

use super::ast::{Action, Assertion, NewGrid};
use super::builder::Builder;
use super::error::SyntaxError;
use super::grammar::{Node, Rule, matches};
use super::{Span, mistakes};
use crate::grid::{Cell, Grid, Palette, Shape, ShapeError, Spacing, Value};

/// A grid that is being written out.
#[derive(Default)]
struct Rows {
    cells: Vec<Cell>,
    palette: Palette,
    count: usize,
    width: usize,
    has_spaced_row: bool,
    /// After an error in one row, the lengths of others prove nothing.
    is_spoilt: bool,
}

impl Builder<'_> {
    /// Builds the `grid {` or `assert grid {` at `head`, and returns where it ends.
    pub fn literal_statement(&mut self, head: &Node<'_>, brace: Span) -> usize {
        let (mut rows, mut first_remark, mut offset) = (Rows::default(), None, brace.range().end);
        let mut swallowed_brace = None;
        while offset < self.text.len() && !self.text[offset..].starts_with('}') && !self.gave_up {
            let Some(row) = self.node_at(Rule::literal_row, offset) else { break };
            let mut cells: Vec<Node<'_>> = row.parts().collect();
            if let Some(remark) = cells.pop_if(|last| last.rule() == Rule::remark) {
                first_remark.get_or_insert(remark.span());
                swallowed_brace =
                    swallowed_brace.or(remark.text().trim_end().ends_with('}').then(|| remark.span()));
            }
            match cells.as_slice() {
                [] => {}
                // What is left of a picture's row before its first `#` is not worth an error of its own.
                _ if first_remark.is_some()
                    && cells.iter().any(|cell| !is_integer(cell.text()) && cell.rule() != Rule::text) =>
                {
                    rows.palette.intern(Value::Text("#"));
                    rows.is_spoilt = true;
                }
                [quoted] if quoted.rule() == Rule::text => self.quoted_row(&mut rows, quoted),
                _ => self.spaced_row(&mut rows, &cells, row.span()),
            }
            offset = row.span().range().end;
        }
        if offset == self.text.len() || self.gave_up {
            let unclosed = SyntaxError::Unclosed { opener: '{', closer: '}', may_continue: true }.at(brace);
            self.report(swallowed_brace.map_or(unclosed, mistakes::hash_in_grid));
            return offset;
        }
        if let Some(remark) = first_remark.filter(|_| rows.palette.has_text() || rows.count == 0) {
            self.report(mistakes::hash_in_grid(remark));
            rows.is_spoilt = true;
        }
        match self.grid_of(rows, head.span()) {
            Some(grid) if head.rule() == Rule::literal => {
                self.push(Action::Grid(Box::new(NewGrid::Literal(grid))), head.span())
            }
            Some(grid) => self.push(Action::Assert(Box::new(Assertion::Grid(grid))), head.span()),
            None => {}
        }
        self.node_at(Rule::closing, offset).map_or(self.text.len(), |closing| {
            self.after_brace(&closing);
            closing.span().range().end
        })
    }

    /// The grid of a `lists` node.
    pub fn lists(&mut self, node: &Node<'_>) -> Option<Grid> {
        let mut rows = Rows::default();
        for list in node.parts() {
            self.spaced_row(&mut rows, &list.parts().collect::<Vec<_>>(), list.span());
        }
        self.grid_of(rows, node.span())
    }

    fn quoted_row(&mut self, rows: &mut Rows, quoted: &Node<'_>) {
        let before = rows.cells.len();
        for character in quoted.unquoted().graphemes(true) {
            rows.cells.push(rows.palette.intern(Value::of_character(character)));
        }
        self.end_row(rows, rows.cells.len() - before, quoted.span());
    }

    fn spaced_row(&mut self, rows: &mut Rows, cells: &[Node<'_>], row: Span) {
        rows.has_spaced_row = true;
        let mut mistake = mistakes::misplaced_comma(self.text, row, cells);
        for cell in cells {
            let text = cell.text();
            let value = if cell.rule() == Rule::text {
                rows.palette.intern(Value::Text(&cell.unquoted()))
            } else if is_integer(text) {
                rows.palette.integer(self.number(text, cell.span()))
            } else {
                let is_word = text.chars().all(char::is_alphanumeric)
                    && !text.bytes().all(|byte| byte.is_ascii_digit());
                if mistake.is_none() && (!is_word || self.names.is_defined(text)) {
                    mistake = Some(mistakes::bad_cell(cell, cells, self.names));
                }
                rows.palette.intern(Value::Text(text))
            };
            rows.cells.push(value);
        }
        if let Some(mistake) = mistake {
            self.report(mistake);
            rows.is_spoilt = true;
        }
        let place = cells.first().zip(cells.last()).map_or(row, |(first, last)| first.span().to(last.span()));
        self.end_row(rows, cells.len(), place);
    }

    fn end_row(&mut self, rows: &mut Rows, length: usize, span: Span) {
        rows.count += 1;
        if rows.count == 1 {
            rows.width = length;
        } else if length != rows.width && !rows.is_spoilt {
            self.report(
                SyntaxError::Shape(ShapeError::Ragged {
                    row: rows.count,
                    found: length,
                    expected: rows.width,
                })
                .at(span),
            );
            rows.is_spoilt = true;
        }
    }

    fn grid_of(&mut self, rows: Rows, span: Span) -> Option<Grid> {
        if rows.is_spoilt {
            return None;
        }
        let shape = Shape::checked(rows.count as i64, rows.width as i64);
        let shape = shape.map_err(|error| self.report(SyntaxError::Shape(error).at(span))).ok()?;
        let spacing = if rows.has_spaced_row { Spacing::Spaced } else { Spacing::Unspaced };
        Some(Grid::new(shape, rows.cells, rows.palette, spacing))
    }
}

/// Whether `cell` is an integer without leading zeros.
fn is_integer(cell: &str) -> bool {
    let digits = cell.strip_prefix(['-', '\u{2212}']).unwrap_or(cell);
    let is_plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (digits == "0" || !digits.starts_with('0'))
        && (is_plain || digits.contains('_') && matches(Rule::signed, cell))
}

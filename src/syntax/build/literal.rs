//! Builds grids that are written out: `grid { ... }` and `grid [[...]]`.

use unicode_segmentation::UnicodeSegmentation;

use super::builder::Builder;
use crate::base::source::Span;
use crate::grid::{Cell, Grid, Palette, Shape, ShapeError, Spacing, Value};
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::grammar::{Node, Rule, matches};
use crate::syntax::mistakes;

/// A grid that is being written out.
#[derive(Default)]
pub struct WrittenGrid {
    cells: Vec<Cell>,
    palette: Palette,
    rows: usize,
    width: usize,
    has_spaced_row: bool,
    /// After an error in one row, the lengths of others prove nothing.
    is_spoilt: bool,
    brace: Span,
    first_remark: Option<Span>,
    /// The first remark that ends in `}`.
    swallowed_brace: Option<Span>,
}

/// The grid of a `lists` node.
pub fn lists(builder: &mut Builder<'_, '_>, node: &Node<'_>) -> Option<Grid> {
    let mut literal = WrittenGrid::default();
    for list in node.parts() {
        literal.spaced_row(builder, &list.parts().collect::<Vec<_>>(), list.span());
    }
    literal.into_grid(builder, node.span())
}

impl WrittenGrid {
    pub fn opened_at(brace: Span) -> Self {
        Self { brace, ..Self::default() }
    }

    /// Takes a `literal_row` node.
    pub fn add_row(&mut self, builder: &mut Builder<'_, '_>, row: &Node<'_>) {
        let mut cells: Vec<Node<'_>> = row.parts().collect();
        if let Some(remark) = cells.pop_if(|last| last.rule() == Rule::remark) {
            self.first_remark.get_or_insert(remark.span());
            if remark.text().trim_end().ends_with('}') {
                self.swallowed_brace.get_or_insert(remark.span());
            }
        }
        let is_bare_text = |cell: &Node<'_>| !is_integer(cell.text()) && cell.rule() != Rule::text;
        match cells.as_slice() {
            [] => {}
            // What is left of a picture's row before its first `#` is not worth an error of its own.
            _ if self.first_remark.is_some() && cells.iter().any(is_bare_text) => {
                self.palette.intern(Value::Text("#"));
                self.is_spoilt = true;
            }
            [quoted] if quoted.rule() == Rule::text => self.quoted_row(builder, quoted),
            _ => self.spaced_row(builder, &cells, row.span()),
        }
    }

    /// The grid, at its closing brace. `head` is what came before the opening one.
    pub fn close(mut self, builder: &mut Builder<'_, '_>, head: Span) -> Option<Grid> {
        if let Some(remark) = self.first_remark.filter(|_| self.palette.has_text() || self.rows == 0) {
            builder.report(mistakes::hash_in_grid(remark));
            self.is_spoilt = true;
        }
        self.into_grid(builder, head)
    }

    /// Why the script ended before the closing brace.
    pub fn unclosed(self) -> Mistake {
        let unclosed = SyntaxError::Unclosed { opener: '{', closer: '}', may_continue: true }.at(self.brace);
        self.swallowed_brace.map_or(unclosed, mistakes::hash_in_grid)
    }

    fn quoted_row(&mut self, builder: &mut Builder<'_, '_>, quoted: &Node<'_>) {
        let before = self.cells.len();
        for character in quoted.unquoted().graphemes(true) {
            self.cells.push(self.palette.intern(Value::of_character(character)));
        }
        self.end_row(builder, self.cells.len() - before, quoted.span());
    }

    fn spaced_row(&mut self, builder: &mut Builder<'_, '_>, cells: &[Node<'_>], row: Span) {
        self.has_spaced_row = true;
        let mut mistake = mistakes::misplaced_comma(builder.text, row, cells);
        for cell in cells {
            let text = cell.text();
            let value = if cell.rule() == Rule::text {
                self.palette.intern(Value::Text(&cell.unquoted()))
            } else if is_integer(text) {
                self.palette.integer(builder.number(text, cell.span()))
            } else {
                let is_word = text.chars().all(char::is_alphanumeric)
                    && !text.bytes().all(|byte| byte.is_ascii_digit());
                if mistake.is_none() && (!is_word || builder.names.role(text).is_some()) {
                    mistake = Some(mistakes::bad_cell(cell, cells, builder.names));
                }
                self.palette.intern(Value::Text(text))
            };
            self.cells.push(value);
        }
        if let Some(mistake) = mistake {
            builder.report(mistake);
            self.is_spoilt = true;
        }
        let place = cells.first().zip(cells.last()).map_or(row, |(first, last)| first.span().to(last.span()));
        self.end_row(builder, cells.len(), place);
    }

    fn end_row(&mut self, builder: &mut Builder<'_, '_>, length: usize, span: Span) {
        self.rows += 1;
        if self.rows == 1 {
            self.width = length;
        } else if length != self.width && !self.is_spoilt {
            let ragged = ShapeError::Ragged { row: self.rows, found: length, expected: self.width };
            builder.report(SyntaxError::Shape(ragged).at(span));
            self.is_spoilt = true;
        }
    }

    fn into_grid(self, builder: &mut Builder<'_, '_>, span: Span) -> Option<Grid> {
        if self.is_spoilt {
            return None;
        }
        let shape = Shape::checked(self.rows as i64, self.width as i64);
        let shape = shape.map_err(|error| builder.report(SyntaxError::Shape(error).at(span))).ok()?;
        let spacing = if self.has_spaced_row { Spacing::Spaced } else { Spacing::Unspaced };
        Some(Grid::new(shape, self.cells, self.palette, spacing))
    }
}

/// Whether `cell` is an integer without leading zeros.
fn is_integer(cell: &str) -> bool {
    let digits = cell.strip_prefix(['-', '\u{2212}']).unwrap_or(cell);
    let is_plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (digits == "0" || !digits.starts_with('0'))
        && (is_plain || digits.contains('_') && matches(Rule::signed, cell))
}

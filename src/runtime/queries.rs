//! Facts about the cells, for `print` and `assert`. They are read through the view, in place.

use super::interpreter::Interpreter;
use crate::base::diagnostic::Error;
use crate::base::memory::filled;
use crate::base::monitor::Monitor;
use crate::engine::Window;
use crate::grid::{Lines, NotAnInteger, Position, Region};
use crate::moves::Area;
use crate::syntax::ast::Measure;
use crate::syntax::{Expr, Span};

/// Why a look at the cells ended early.
enum Refusal {
    Text(NotAnInteger),
    Other(Error),
}

impl Interpreter<'_> {
    pub fn cell_text(&mut self, row: &Expr, col: &Expr, span: Span) -> Result<String, Error> {
        self.look_at_cell(row, col, span, |window, at| Ok(window.value(at).to_string()))
    }

    pub fn measure(&mut self, measure: &Measure, span: Span) -> Result<i128, Error> {
        match measure {
            Measure::Cell { row, col } => self.look_at_cell(row, col, span, integer),
            Measure::Tally(operand) => {
                let board = self.board(span)?;
                let spacing = board.spacing();
                let value = self.cell_value(operand, spacing)?;
                Ok(self.board(span)?.count(value) as i128)
            }
            Measure::LineSum { extreme, lines, area } => {
                let sums = self.line_sums(*lines, area.as_ref(), span)?;
                Ok(sums.into_iter().reduce(|best, sum| extreme.pick(best, sum)).unwrap_or_default())
            }
            Measure::Aggregate { extreme, border_only, area } => {
                let (region, mut total) = (self.region(area.as_ref(), span)?, None);
                self.each_integer(region, *border_only, span, |_, number| {
                    total = Some(total.map_or(number, |total| {
                        extreme.map_or(total + number, |end| end.pick(total, number))
                    }));
                })?;
                Ok(total.unwrap_or_default())
            }
        }
    }

    pub fn line_sums(
        &mut self,
        lines: Lines,
        area: Option<&Area<Expr>>,
        span: Span,
    ) -> Result<Vec<i128>, Error> {
        let region = self.region(area, span)?;
        let mut sums = filled(0, lines.count(region.shape)).map_err(|stop| self.fail(stop, span))?;
        self.each_integer(region, false, span, |at, number| {
            sums[lines.of(at) - lines.of(region.origin)] += number
        })?;
        Ok(sums)
    }

    /// Visits the cells of `region`, or only its outermost ring, in reading order.
    fn each_integer(
        &mut self,
        region: Region,
        border_only: bool,
        span: Span,
        mut visit: impl FnMut(Position, i128),
    ) -> Result<(), Error> {
        let (rows, cols) = (region.rows(), region.cols());
        self.look(region, span, |window, monitor| {
            for row in rows.clone() {
                monitor.check().map_err(|stop| Refusal::Other(Error::new(stop)))?;
                let only_ends = border_only && row != rows.start && row + 1 != rows.end;
                for col in cols.clone().step_by(if only_ends { (cols.len() - 1).max(1) } else { 1 }) {
                    let at = Position::new(row, col);
                    visit(at, integer(window, at)?);
                }
            }
            Ok(())
        })
    }

    fn look_at_cell<T>(
        &mut self,
        row: &Expr,
        col: &Expr,
        span: Span,
        look: impl FnOnce(&Window<'_>, Position) -> Result<T, Refusal>,
    ) -> Result<T, Error> {
        let area =
            Area::Corners { top: row.clone(), left: col.clone(), bottom: row.clone(), right: col.clone() };
        let region = self.region(Some(&area), span)?;
        self.look(region, span, |window, _| look(window, region.origin))
    }

    fn look<T>(
        &mut self,
        region: Region,
        span: Span,
        look: impl FnOnce(&Window<'_>, &Monitor) -> Result<T, Refusal>,
    ) -> Result<T, Error> {
        let monitor = self.monitor;
        match look(&self.board(span)?.window(region, monitor).map_err(Error::new)?, monitor) {
            Ok(answer) => Ok(answer),
            Err(Refusal::Text(text)) => Err(self.fail(text, span)),
            Err(Refusal::Other(error)) => Err(error),
        }
    }
}

#[inline]
fn integer(window: &Window<'_>, at: Position) -> Result<i128, Refusal> {
    window.palette().integer_at(window.cell(at), at).map(i128::from).map_err(Refusal::Text)
}

//! `print` and `assert`.

use std::fmt::Write;

use super::error::RunError;
use super::interpreter::Interpreter;
use super::{Printed, numbered};
use crate::diagnostic::{Error, abridged, printable};
use crate::engine::Window;
use crate::grid::{Grid, Lines, NotAnInteger, Position, Region, Shape, Spacing, Value};
use crate::memory::filled;
use crate::monitor::Monitor;
use crate::moves::Area;
use crate::syntax::ast::{Assertion, Measure, Operand, Query};
use crate::syntax::{Expr, Span};

/// Long results are printed this many cells at a time.
const CHUNK: usize = 1 << 16;

/// Why a look at the cells ended early.
enum Refusal {
    Text(NotAnInteger),
    Other(Error),
}

impl Interpreter<'_> {
    pub fn print(&mut self, query: &Query, span: Span) -> Result<(), Error> {
        let line = match query {
            Query::Grid(area) => return self.print_grid(area.as_ref(), span),
            Query::Find(operand) => return self.print_places(operand, span),
            Query::Shape => self.shape(span).map(|shape| format!("{} {}", shape.rows, shape.cols))?,
            Query::Order => {
                numbered(self.state.order.as_ref().ok_or_else(|| self.fail(RunError::NoOrder, span))?)
            }
            Query::LineSums(lines, area) => return self.print_line_sums(*lines, area.as_ref(), span),
            Query::Measure(Measure::Cell { row, col }) => {
                self.look_at_cell(row, col, span, |window, at| Ok(window.value(at).to_string()))?
            }
            Query::Measure(measure) => self.measure(measure, span)?.to_string(),
            Query::Values(operands) => {
                let words = operands.iter().map(|operand| match operand {
                    Operand::Text(text) => Ok(text.clone()),
                    Operand::Number(expr) => self.value(expr).map(|number| number.to_string()),
                });
                words.collect::<Result<Vec<_>, _>>()?.join(" ")
            }
        };
        self.observer.print(Printed::Text(&format!("{}\n", printable(&line))))
    }

    pub fn assert(&mut self, assertion: &Assertion, span: Span) -> Result<(), Error> {
        let failure = match assertion {
            Assertion::Grid(expected) => differences(self.settled_grid(span)?, expected),
            Assertion::Equal(measure, expected) => {
                let (found, expected) = (self.measure(measure, span)?, self.value(expected)?);
                (found != i128::from(expected)).then_some(RunError::Assertion { found, expected })
            }
        };
        failure.map_or(Ok(()), |failure| Err(self.fail(failure, span)))
    }

    fn print_grid(&mut self, area: Option<&Area<Expr>>, span: Span) -> Result<(), Error> {
        let (region, monitor) = (self.region(area, span)?, self.monitor);
        let Some(board) = &mut self.state.board else { return Ok(()) };
        let in_bands = self.observer.takes_bands() && board.spacing() == Spacing::Spaced;
        if area.is_none() && (board.is_settled() || !in_bands) {
            return self.observer.print(Printed::Grid(board.grid(monitor).map_err(Error::new)?));
        }
        // Reading through the view a band at a time needs no second grid, and stays in the cache.
        let height = if in_bands { band_height(region.shape) } else { region.shape.rows };
        for top in region.rows().step_by(height) {
            let shape = Shape::new(height.min(region.rows().end - top), region.shape.cols);
            let band = board.window(Region { origin: Position::new(top, region.origin.col), shape }, monitor);
            self.observer
                .print(Printed::Grid(&band.and_then(|band| band.to_grid(monitor)).map_err(Error::new)?))?;
        }
        Ok(())
    }

    fn print_line_sums(&mut self, lines: Lines, area: Option<&Area<Expr>>, span: Span) -> Result<(), Error> {
        for (index, sums) in self.line_sums(lines, area, span)?.chunks(CHUNK).enumerate() {
            self.monitor.check().map_err(Error::new)?;
            let text: String = sums.iter().map(|sum| format!(" {sum}")).collect();
            self.observer.print(Printed::Text(&text[usize::from(index == 0)..]))?;
        }
        self.observer.print(Printed::Text("\n"))
    }

    fn print_places(&mut self, operand: &Operand, span: Span) -> Result<(), Error> {
        let spacing = self.board(span)?.spacing();
        let value = self.cell_value(operand, spacing)?;
        let Some(board) = &mut self.state.board else { return Ok(()) };
        let grid = board.grid(self.monitor).map_err(Error::new)?;
        let Some(wanted) = grid.palette.find(value) else { return Ok(()) };
        for (cells, first) in grid.cells.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            self.monitor.check().map_err(Error::new)?;
            let mut lines = String::new();
            for (_, index) in cells.iter().zip(first..).filter(|(cell, _)| **cell == wanted) {
                let Position { row, col } = grid.shape.position_of(index);
                writeln!(lines, "{} {}", row + 1, col + 1).expect("a string takes any text");
            }
            self.observer.print(Printed::Text(&lines))?;
        }
        Ok(())
    }

    fn measure(&mut self, measure: &Measure, span: Span) -> Result<i128, Error> {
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

    fn line_sums(&mut self, lines: Lines, area: Option<&Area<Expr>>, span: Span) -> Result<Vec<i128>, Error> {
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

/// How many rows are printed at a time. A large transposed grid is read down its stored columns,
/// where a thin band would waste most of each fetch.
fn band_height(shape: Shape) -> usize {
    const FITS_IN_CACHE: usize = 1 << 16;
    (2048 / shape.cols).max(if shape.area() > FITS_IN_CACHE { 128 } else { 1 })
}

#[inline]
fn integer(window: &Window<'_>, at: Position) -> Result<i128, Refusal> {
    window.palette().integer_at(window.cell(at), at).map(i128::from).map_err(Refusal::Text)
}

fn differences(found: &Grid, expected: &Grid) -> Option<RunError> {
    const MOST_SHOWN: usize = 10;
    if found.shape != expected.shape {
        return Some(RunError::AssertedShape { found: found.shape, expected: expected.shape });
    }
    let shown = |value: Value<'_>| match value {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("\"{}\"", abridged(text)),
    };
    let mut differing = found.shape.positions().filter(|&at| found.value_at(at) != expected.value_at(at));
    let describe =
        |at: Position| format!("{at} is {}, not {}", shown(found.value_at(at)), shown(expected.value_at(at)));
    let mut cells: Vec<String> = differing.by_ref().take(MOST_SHOWN).map(describe).collect();
    let (count, rest) = (cells.len(), differing.count());
    cells.extend((rest > 0).then(|| format!("and {rest} more")));
    (count > 0).then(|| RunError::AssertedCells { count: count + rest, cells: cells.join("\n") })
}

//! `print`.

use std::fmt::Write;

use super::error::RunError;
use super::interpreter::Interpreter;
use super::{Printed, numbered};
use crate::base::diagnostic::{Error, printable};
use crate::grid::{Lines, Position, Region, Shape, Spacing};
use crate::moves::Area;
use crate::syntax::ast::{Measure, Operand, Query};
use crate::syntax::{Expr, Span};

/// Long results are printed this many cells at a time.
const CHUNK: usize = 1 << 16;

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
            Query::Measure(Measure::Cell { row, col }) => self.cell_text(row, col, span)?,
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
}

/// How many rows are printed at a time. A large transposed grid is read down its stored columns,
/// where a thin band would waste most of each fetch.
fn band_height(shape: Shape) -> usize {
    const FITS_IN_CACHE: usize = 1 << 16;
    (2048 / shape.cols).max(if shape.area() > FITS_IN_CACHE { 128 } else { 1 })
}

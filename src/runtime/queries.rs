//! Sums over a rectangle of cells, which are read in place.

use crate::base::memory::filled;
use crate::base::monitor::{Monitor, Stop};
use crate::engine::Window;
use crate::grid::{Extreme, Lines, NotAnInteger, Position, Region};

/// Why a look at the cells ended early.
pub enum Refusal {
    Text(NotAnInteger),
    Stopped(Stop),
}

/// The cells of `region`, which `window` shows.
pub struct Rectangle<'a> {
    pub window: Window<'a>,
    pub region: Region,
    pub monitor: &'a Monitor,
}

impl Rectangle<'_> {
    /// The sum of the cells, or their `extreme`.
    pub fn aggregate(&self, extreme: Option<Extreme>, border_only: bool) -> Result<i128, Refusal> {
        let mut total = None;
        self.each_integer(border_only, |_, number| {
            total = Some(
                total.map_or(number, |total| extreme.map_or(total + number, |end| end.pick(total, number))),
            );
        })?;
        Ok(total.unwrap_or_default())
    }

    pub fn line_sums(&self, lines: Lines) -> Result<Vec<i128>, Refusal> {
        let mut sums = filled(0, lines.count(self.region.shape)).map_err(Refusal::Stopped)?;
        self.each_integer(false, |at, number| sums[lines.of(at) - lines.of(self.region.origin)] += number)?;
        Ok(sums)
    }

    /// Visits every cell, or only the outermost ring, in reading order.
    fn each_integer(&self, border_only: bool, mut visit: impl FnMut(Position, i128)) -> Result<(), Refusal> {
        let (rows, cols) = (self.region.rows(), self.region.cols());
        for row in rows.clone() {
            self.monitor.check().map_err(Refusal::Stopped)?;
            let only_ends = border_only && row != rows.start && row + 1 != rows.end;
            for col in cols.clone().step_by(if only_ends { (cols.len() - 1).max(1) } else { 1 }) {
                let at = Position::new(row, col);
                visit(
                    at,
                    self.window.palette().integer_at(self.window.cell(at), at).map_err(Refusal::Text)?.into(),
                );
            }
        }
        Ok(())
    }
}

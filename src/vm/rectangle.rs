//! Facts about a rectangle of cells, which are read in place.

use super::fault::{Fault, Faultable};
use crate::base::memory::filled;
use crate::base::monitor::Monitor;
use crate::engine::Window;
use crate::grid::{Cell, Extreme, Grid, Lines, Position, Region, Value};

/// The cells of `region`, which `window` shows.
pub struct Rectangle<'a> {
    pub window: Window<'a>,
    pub region: Region,
    pub monitor: &'a Monitor,
}

impl Rectangle<'_> {
    /// The sum of the cells, or their `extreme`.
    pub fn aggregate(&self, extreme: Option<Extreme>, border_only: bool) -> Faultable<i128> {
        let mut total = None;
        self.each_integer(border_only, |_, number| total = Some(gathered(total, number, extreme)))?;
        Ok(total.unwrap_or_default())
    }

    pub fn line_sums(&self, lines: Lines) -> Faultable<Vec<i128>> {
        let mut sums = filled(0, lines.count(self.region.shape))?;
        self.each_integer(false, |at, number| sums[lines.of(at) - lines.of(self.region.origin)] += number)?;
        Ok(sums)
    }

    pub fn count(&self, is_wanted: impl Fn(Cell) -> bool) -> Faultable<usize> {
        let mut count = 0;
        self.find(|_, cell| {
            count += usize::from(is_wanted(cell));
            false
        })?;
        Ok(count)
    }

    /// The first cell in reading order that is wanted.
    #[inline]
    pub fn find(&self, mut is_wanted: impl FnMut(Position, Cell) -> bool) -> Faultable<Option<Position>> {
        for row in self.region.rows() {
            self.monitor.check()?;
            let mut places = self.region.cols().map(|col| Position::new(row, col));
            if let Some(found) = places.find(|&at| is_wanted(at, self.window.cell(at))) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Visits every cell, or only the outermost ring, in reading order.
    fn each_integer(&self, border_only: bool, mut visit: impl FnMut(Position, i128)) -> Faultable<()> {
        let (rows, cols) = (self.region.rows(), self.region.cols());
        for row in rows.clone() {
            self.monitor.check()?;
            let only_ends = border_only && row != rows.start && row + 1 != rows.end;
            for col in cols.clone().step_by(if only_ends { (cols.len() - 1).max(1) } else { 1 }) {
                let at = Position::new(row, col);
                visit(
                    at,
                    self.window.palette().integer_at(self.window.cell(at), at).map_err(Fault::failed)?.into(),
                );
            }
        }
        Ok(())
    }
}

/// The sum so far, or the `extreme` so far, with one more `number`.
#[inline]
pub fn gathered(total: Option<i128>, number: i128, extreme: Option<Extreme>) -> i128 {
    total.map_or(number, |total| extreme.map_or(total + number, |end| end.pick(total, number)))
}

/// How many of `cells`, a whole grid, differ from those of `other`, up to `enough`.
pub fn differences(cells: &Rectangle<'_>, other: &Grid, enough: usize) -> Faultable<usize> {
    let mut count = 0;
    cells.find(|at, cell| {
        count += usize::from(!are_equal(cells.window.palette().value(cell), other.value_at(at)));
        count == enough
    })?;
    Ok(count)
}

/// The language's `==`, for which a digit is the same as a text and as an integer.
#[inline]
pub fn are_equal(one: Value<'_>, other: Value<'_>) -> bool {
    one.canonical() == other.canonical()
}

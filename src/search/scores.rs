//! A grid as a search sees it: integers only, and lower is always better.

use std::ops::Range;

use super::Goal;
use crate::grid::{CellIndex, Extreme, Grid, Lines, NotAnInteger, Position, Region, Shape, Value};
use crate::monitor::{Monitor, Stop};

/// A cell's value or a sum of them, negated when the goal is a maximum.
pub type Score = i128;

/// How many lines are summed at once: enough to read columns in cache order, and few enough that
/// a grid of 10^8 lines needs no table of sums.
const BAND: usize = 1024;

/// A grid that is known to hold only integers, and the goal that scores them.
#[derive(Clone, Copy)]
pub struct Scores<'a> {
    grid: &'a Grid,
    goal: Goal,
}

impl<'a> Scores<'a> {
    pub fn new(grid: &'a Grid, goal: Goal) -> Result<Self, NotAnInteger> {
        if grid.palette.has_text() {
            for (position, &cell) in grid.shape.positions().zip(&grid.cells) {
                grid.palette.integer_at(cell, position)?;
            }
        }
        Ok(Self { grid, goal })
    }

    pub fn shape(self) -> Shape {
        self.grid.shape
    }

    pub fn lines(self) -> Lines {
        self.goal.lines
    }

    pub fn line_count(self) -> usize {
        self.lines().count(self.shape())
    }

    pub fn line_length(self) -> usize {
        self.shape().area() / self.line_count()
    }

    #[inline]
    pub fn of_cell(self, cell: CellIndex) -> Score {
        match self.grid.palette.value(self.grid.cells[cell as usize]) {
            Value::Integer(number) => self.oriented(number.into()),
            Value::Text(_) => unreachable!("`new` refuses text"),
        }
    }

    /// Turns a value into its score, or a score back into its value.
    pub fn oriented(self, number: i128) -> i128 {
        match self.goal.extreme {
            Extreme::Min => number,
            Extreme::Max => -number,
        }
    }

    /// Calls `visit` with each line, in order, and its score when every cell holds what
    /// `source_of` that cell holds now.
    pub fn visit_lines(
        self,
        source_of: impl Fn(CellIndex) -> CellIndex,
        monitor: &Monitor,
        mut visit: impl FnMut(usize, Score),
    ) -> Result<(), Stop> {
        let Self { grid: &Grid { shape, .. }, goal: Goal { lines, .. } } = self;
        for first in (0..lines.count(shape)).step_by(BAND) {
            let band = first..lines.count(shape).min(first + BAND);
            let mut sums = vec![0; band.len()];
            self.region_of(band.clone()).positions().try_for_each(|position| {
                let source = source_of(shape.index_of(position) as CellIndex);
                sums[lines.of(position) - first] += self.of_cell(source);
                monitor.check()
            })?;
            band.zip(sums).for_each(|(line, sum)| visit(line, sum));
        }
        Ok(())
    }

    fn region_of(self, band: Range<usize>) -> Region {
        let Shape { rows, cols } = self.grid.shape;
        match self.goal.lines {
            Lines::Rows => {
                Region { origin: Position::new(band.start, 0), shape: Shape::new(band.len(), cols) }
            }
            Lines::Cols => {
                Region { origin: Position::new(0, band.start), shape: Shape::new(rows, band.len()) }
            }
        }
    }
}

/// Runs `work` with a monitor that nobody can stop.
pub fn to_the_end<T>(work: impl FnOnce(&Monitor) -> Result<T, Stop>) -> T {
    work(&Monitor::default()).unwrap_or_else(|_| unreachable!("nobody else holds this monitor"))
}

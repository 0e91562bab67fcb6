//! What a search for the best order is asked, how that scores a grid, and what it answers.

use std::ops::Range;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Extreme, Grid, Lines, NotAnInteger, Position, Shape, Value};

/// What a search is after: the lowest line sum that any order can make, or the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub extreme: Extreme,
    pub lines: Lines,
}

/// An order and the extreme line sum that it leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub value: i128,
    /// Items count from 0, and `order[0]` is applied first.
    pub order: Vec<usize>,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderOutcome {
    /// The lexicographically first optimal order or, after a stop, the best one met so far.
    pub best: Solution,
    /// How many states were examined. With several threads it varies from run to run.
    pub nodes: u64,
    pub stopped: Option<Stop>,
}

/// Why a search has not even one order to show.
#[derive(Debug, Error, Diagnostic)]
pub enum SearchError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Text(#[from] NotAnInteger),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stop),
}

/// A cell's value or a sum of them, negated when the goal is a maximum, so that lower is better.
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
    pub fn new(grid: &'a Grid, goal: Goal, monitor: &Monitor) -> Result<Self, SearchError> {
        if grid.palette.has_text() {
            for (position, &cell) in grid.shape.positions().zip(&grid.cells) {
                monitor.check()?;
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
        for band in pieces(0..self.line_count()) {
            let sums = self.sums(band.clone(), &source_of, monitor)?;
            band.zip(sums).for_each(|(line, sum)| visit(line, sum));
        }
        Ok(())
    }

    /// The scores of a band of lines, which is read row by row whichever way the lines run.
    fn sums(
        self,
        band: Range<usize>,
        source_of: impl Fn(CellIndex) -> CellIndex,
        monitor: &Monitor,
    ) -> Result<Vec<Score>, Stop> {
        let shape = self.shape();
        let (rows, cols) = match self.lines() {
            Lines::Rows => (band.clone(), 0..shape.cols),
            Lines::Cols => (0..shape.rows, band.clone()),
        };
        let mut sums = vec![0; band.len()];
        for row in rows {
            for cols in pieces(cols.clone()) {
                monitor.check()?;
                let cells = cols.map(|col| shape.index_of(Position::new(row, col)) as CellIndex);
                let scores = cells.map(|cell| self.of_cell(source_of(cell)));
                match self.lines() {
                    Lines::Rows => sums[row - band.start] += scores.sum::<Score>(),
                    Lines::Cols => sums.iter_mut().zip(scores).for_each(|(sum, score)| *sum += score),
                }
            }
        }
        Ok(sums)
    }
}

/// `range` in pieces of at most [`BAND`].
fn pieces(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(BAND).map(move |start| start..range.end.min(start + BAND))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_summed_across_bands() {
        for shape in [Shape::new(2 * BAND + 1, 3), Shape::new(3, 2 * BAND + 1)] {
            for lines in [Lines::Rows, Lines::Cols] {
                let grid = Grid::numbered(shape);
                let (mut sums, monitor) = (Vec::new(), Monitor::default());
                let scores = Scores::new(&grid, Goal { extreme: Extreme::Min, lines }, &monitor).unwrap();
                scores.visit_lines(|cell| cell, &monitor, |line, sum| sums.insert(line, sum)).unwrap();
                assert_eq!(sums, grid.line_sums(lines).unwrap());
            }
        }
    }
}

//! A grid that takes moves.

use std::sync::Arc;

use super::lazy::Lazy;
use super::lens::Lens;
use super::step::{Power, Step, Target};
use super::{Plan, eager, rebuild};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Cell, CellIndex, Grid, Palette, Permutation, Position, Region, Shape, Spacing, Value};

/// How moves are carried out. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluator {
    /// Folds runs of moves, loops and searches wherever it can.
    #[default]
    Lazy,
    /// The plain reference: every cell of every move, pass by pass and order by order.
    Eager,
}

/// What moving cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Moves run, or `u128::MAX` for that many or more.
    pub moves: u128,
    /// Those of them that shifted cells on their own.
    pub unfolded: u128,
    pub rebuilds: u64,
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            moves: self.moves.saturating_add(other.moves),
            unfolded: self.unfolded + other.unfolded,
            rebuilds: self.rebuilds + other.rebuilds,
        }
    }
}

/// A grid, with the moves that are pending on it.
#[derive(Clone, Debug)]
pub struct Board {
    /// Its shape and the order of its cells are stale until it is settled.
    stored: Grid,
    lazy: Lazy,
    evaluator: Evaluator,
    moves: u128,
    /// While there is one, every move is recorded here too.
    pub log: Option<Plan>,
}

impl Board {
    pub fn new(grid: Grid, evaluator: Evaluator) -> Self {
        Self { lazy: Lazy::new(grid.shape), stored: grid, evaluator, moves: 0, log: None }
    }

    pub fn tally(&self) -> Tally {
        Tally { moves: self.moves, unfolded: self.lazy.unfolded, rebuilds: self.lazy.rebuilds }
    }

    pub fn spacing(&self) -> Spacing {
        self.stored.spacing
    }

    /// Whether [`Self::grid`] would cost nothing.
    pub fn is_settled(&self) -> bool {
        self.lazy.is_settled()
    }

    /// The grid with every move carried out.
    pub fn grid(&mut self, monitor: &Monitor) -> Result<&Grid, Stop> {
        self.lazy.settle(&mut self.stored.cells, monitor)?;
        self.stored.shape = self.lazy.shape();
        Ok(&self.stored)
    }

    pub fn into_grid(mut self, monitor: &Monitor) -> Result<Grid, Stop> {
        self.grid(monitor)?;
        Ok(self.stored)
    }

    /// The plan of what has happened to this board, which began as the numbered grid of shape `start`.
    pub fn into_plan(mut self, start: Shape, monitor: &Monitor) -> Result<Plan, Stop> {
        let numbers = self.grid(monitor)?.cells.iter().filter_map(|cell| cell.plain());
        let permutation = Arc::new(Permutation::of_sources(
            numbers.map(|number| number as CellIndex - 1).collect(),
            monitor,
        )?);
        let mut plan = Plan::new(start);
        plan.take(&Step::Power(Power { permutation, times: 1, result: self.shape() }), self.moves, monitor)?;
        Ok(plan)
    }

    /// A look at `region` that costs its sides, and then the cells that are read.
    pub fn window(&mut self, region: Region, monitor: &Monitor) -> Result<Window<'_>, Stop> {
        let lens = self.lazy.lens(&mut self.stored.cells, region, monitor)?;
        Ok(Window { stored: &self.stored, lens, region })
    }

    /// How many cells hold `value`. No move changes that, so none is carried out.
    pub fn count(&self, value: Value<'_>) -> usize {
        self.stored
            .palette
            .find(value)
            .map_or(0, |wanted| self.stored.cells.iter().filter(|&&cell| cell == wanted).count())
    }

    pub fn fill(&mut self, region: Region, value: Value<'_>, monitor: &Monitor) -> Result<(), Stop> {
        let lens = self.lazy.lens(&mut self.stored.cells, region, monitor)?;
        let known = self.stored.palette.find(value);
        let cell = known.unwrap_or_else(|| Arc::make_mut(&mut self.stored.palette).intern(value));
        for &row in &lens.rows {
            monitor.check()?;
            lens.cols.iter().for_each(|&col| self.stored.cells[(row + col) as usize] = cell);
        }
        Ok(())
    }
}

impl Target for Board {
    #[inline]
    fn shape(&self) -> Shape {
        self.lazy.shape()
    }

    #[inline]
    fn take(&mut self, step: &Step, moves: u128, monitor: &Monitor) -> Result<(), Stop> {
        self.moves = self.moves.saturating_add(moves);
        if let Some(log) = &mut self.log {
            log.take(step, moves, monitor)?;
        }
        match (self.evaluator, step) {
            (Evaluator::Eager, Step::Move(step)) => {
                self.lazy.settle(&mut self.stored.cells, monitor)?;
                self.lazy.reset(step.result());
                self.lazy.unfolded += 1;
                eager::apply(&mut self.stored.cells, step, monitor)
            }
            (_, Step::Symmetry(symmetry)) => {
                self.lazy.fold(*symmetry);
                Ok(())
            }
            _ => self.lazy.take(&mut self.stored.cells, step, monitor),
        }
    }
}

/// A rectangle of a board, read in place.
pub struct Window<'a> {
    stored: &'a Grid,
    lens: Lens,
    region: Region,
}

impl<'a> Window<'a> {
    pub fn palette(&self) -> &'a Palette {
        &self.stored.palette
    }

    /// The cell at `position` of the whole grid, which must lie in the window.
    #[inline]
    pub fn cell(&self, position: Position) -> Cell {
        let origin = self.region.origin;
        let inside = Position::new(position.row - origin.row, position.col - origin.col);
        self.stored.cells[self.lens.locate(inside) as usize]
    }

    pub fn value(&self, position: Position) -> Value<'a> {
        self.stored.palette.value(self.cell(position))
    }

    pub fn to_grid(&self, monitor: &Monitor) -> Result<Grid, Stop> {
        Ok(self.stored.with_cells(self.region.shape, rebuild::copy(&self.stored.cells, &self.lens, monitor)?))
    }
}

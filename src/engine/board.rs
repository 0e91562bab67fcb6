//! A grid that takes moves.

use std::sync::Arc;

use super::lazy::Lazy;
use super::lens::Lens;
use super::open::{Access, OpenBoard};
use super::step::{Power, Step, Target};
use super::store::{Buffer, Shareable, SharedCells};
use super::{Plan, eager, rebuild, tilt};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Cell, CellIndex, Grid, Palette, Permutation, Position, Region, Shape, Spacing, Value};
use crate::moves::{Heading, Move, Symmetry};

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

/// A grid, with the moves that are pending on it. A clone shares its cells until either writes.
#[derive(Debug)]
pub struct Board {
    /// Their order is stale until it is settled.
    cells: Shareable,
    palette: Arc<Palette>,
    spacing: Spacing,
    lazy: Lazy,
    evaluator: Evaluator,
    moves: u128,
    /// While there is one, every move is recorded here too.
    log: Option<Plan>,
}

impl Board {
    pub fn new(grid: Grid, evaluator: Evaluator) -> Self {
        let Grid { shape, cells, palette, spacing } = grid;
        let cells = Shareable::new(SharedCells::Own(cells));
        Self { cells, palette, spacing, lazy: Lazy::new(shape), evaluator, moves: 0, log: None }
    }

    /// A board that copies `grid` only when it writes or moves a cell.
    pub fn from_shared(grid: Arc<Grid>, evaluator: Evaluator) -> Self {
        let (palette, spacing, lazy) = (Arc::clone(&grid.palette), grid.spacing, Lazy::new(grid.shape));
        let cells = Shareable::new(SharedCells::Shared(grid));
        Self { cells, palette, spacing, lazy, evaluator, moves: 0, log: None }
    }

    pub fn tally(&self) -> Tally {
        Tally { moves: self.moves, unfolded: self.lazy.unfolded, rebuilds: self.lazy.rebuilds() }
    }

    /// The moves that it has taken since [`Self::replace_log`] gave it a log.
    pub fn log(&self) -> Option<&Plan> {
        self.log.as_ref()
    }

    /// Records moves in `log` from here on, and returns the log so far.
    pub fn replace_log(&mut self, log: Plan) -> Option<Plan> {
        debug_assert_eq!(log.shape(), self.shape());
        self.log.replace(log)
    }

    pub fn spacing(&self) -> Spacing {
        self.spacing
    }

    #[inline]
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The cell for `value` on this board.
    #[inline]
    pub fn intern(&mut self, value: Value<'_>) -> Cell {
        self.palette.find(value).unwrap_or_else(|| {
            // A grid that nobody holds any more would still make the palette look shared.
            self.cells.get_mut().reclaim();
            Arc::make_mut(&mut self.palette).intern(value)
        })
    }

    /// Whether [`Self::grid`] would cost nothing.
    pub fn is_settled(&self) -> bool {
        self.lazy.is_settled()
    }

    /// The grid with every move carried out.
    pub fn grid(&mut self, monitor: &Monitor) -> Result<&Grid, Stop> {
        self.settled(monitor).map(|grid| &**grid)
    }

    /// [`Self::grid`], to keep. It costs at most one pass, and the board's next write a copy.
    pub fn share(&mut self, monitor: &Monitor) -> Result<Arc<Grid>, Stop> {
        self.settled(monitor).cloned()
    }

    fn settled(&mut self, monitor: &Monitor) -> Result<&Arc<Grid>, Stop> {
        let (cells, shape) = (self.cells.get_mut(), self.lazy.shape());
        self.lazy.settle(cells, monitor)?;
        // Cells that were shared while a turn was pending carry the shape of that moment.
        if matches!(cells, SharedCells::Shared(grid) if grid.shape != shape) {
            cells.write()?;
        }
        Ok(cells.share(|cells| Grid {
            shape,
            cells,
            palette: Arc::clone(&self.palette),
            spacing: self.spacing,
        }))
    }

    pub fn into_grid(mut self, monitor: &Monitor) -> Result<Grid, Stop> {
        let mut cells = self.cells.into_inner();
        self.lazy.settle(&mut cells, monitor)?;
        Ok(Grid {
            shape: self.lazy.shape(),
            cells: cells.into_vec()?,
            palette: self.palette,
            spacing: self.spacing,
        })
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

    /// The cell at `at`, which must lie in the grid. No move is carried out for it, until so many
    /// cells have been asked for that doing so is cheaper.
    #[inline]
    pub fn cell(&mut self, at: Position, monitor: &Monitor) -> Result<Cell, Stop> {
        let cells = self.cells.get_mut();
        let index = self.lazy.find(cells, at, monitor)?;
        Ok(cells.read()[index as usize])
    }

    /// Overwrites the cell at `at` with `cell`, which is from this board's palette.
    #[inline]
    pub fn set_cell(&mut self, at: Position, cell: Cell, monitor: &Monitor) -> Result<(), Stop> {
        self.cell_mut(at, monitor).map(|place| *place = cell)
    }

    /// The cell at `at`, to be overwritten with one from this board's palette.
    #[inline(always)]
    pub fn cell_mut(&mut self, at: Position, monitor: &Monitor) -> Result<&mut Cell, Stop> {
        let cells = self.cells.get_mut();
        let index = self.lazy.find(cells, at, monitor)?;
        Ok(&mut cells.write()?[index as usize])
    }

    /// The board held open for about `count` single cells, unless [`Self::cell`] is still cheaper for so few.
    pub fn open(
        &mut self,
        to_write: bool,
        count: usize,
        monitor: &Monitor,
    ) -> Result<Option<OpenBoard<'_>>, Stop> {
        let (cells, shape) = (self.cells.get_mut(), self.lazy.shape());
        let Some(tables) = self.lazy.tables(cells, count, monitor)? else { return Ok(None) };
        let cells = if to_write { Access::Write(cells.write()?) } else { Access::Read(cells.read()) };
        Ok(Some(OpenBoard::new(shape, tables, cells)))
    }

    /// A look at `region` that costs its sides, and then the cells that are read.
    pub fn window(&mut self, region: Region, monitor: &Monitor) -> Result<Window<'_>, Stop> {
        let cells = self.cells.get_mut();
        let lens = self.lazy.lens(cells, region, monitor)?;
        Ok(Window { cells: cells.read(), palette: &self.palette, spacing: self.spacing, lens, region })
    }

    /// How many cells hold `value`. No move changes that, so none is carried out.
    pub fn count(&self, value: Value<'_>) -> usize {
        let count = |wanted: Cell| self.cells.lock().read().iter().filter(|&&cell| cell == wanted).count();
        self.palette.find(value).map_or(0, count)
    }

    pub fn fill(&mut self, region: Region, value: Value<'_>, monitor: &Monitor) -> Result<(), Stop> {
        let cell = self.intern(value);
        let lens = self.lazy.lens(self.cells.get_mut(), region, monitor)?;
        let cells = self.cells.get_mut().write()?;
        for &row in &lens.rows {
            monitor.check()?;
            lens.cols.iter().for_each(|&col| cells[(row + col) as usize] = cell);
        }
        Ok(())
    }

    /// Slides the cells of `region` towards `heading`, through those that hold `empty`, until they
    /// meet its edge, a cell that holds `wall`, or one another. A digit is the same as text or integer.
    pub fn tilt(
        &mut self,
        region: Region,
        heading: Heading,
        empty: Value<'_>,
        wall: Option<Value<'_>>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let Some(empty) = self.palette.find_equal(empty) else { return Ok(()) };
        let wall = wall.and_then(|wall| self.palette.find_equal(wall));
        let cells = self.cells.get_mut();
        let lens = self.lazy.lens(cells, region, monitor)?;
        tilt::apply(cells.write()?, lens, heading, empty, wall, monitor)
    }

    #[inline]
    fn goes_straight_to_lazy(&self) -> bool {
        self.log.is_none() && self.evaluator == Evaluator::Lazy
    }

    fn apply_eagerly(&mut self, step: &Move, monitor: &Monitor) -> Result<(), Stop> {
        let cells = self.cells.get_mut();
        self.lazy.settle(cells, monitor)?;
        self.lazy.reshape(step.result());
        self.lazy.unfolded += 1;
        eager::apply(cells.write()?, step, monitor)
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        let (palette, spacing) = (Arc::clone(&self.palette), self.spacing);
        let wrap = |cells| Grid { shape: self.shape(), cells, palette: Arc::clone(&palette), spacing };
        let cells = Shareable::new(SharedCells::Shared(Arc::clone(self.cells.lock().share(wrap))));
        Self { cells, palette, lazy: self.lazy.clone(), log: self.log.clone(), ..*self }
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
            (Evaluator::Eager, Step::Move(step)) => self.apply_eagerly(step, monitor),
            _ => self.lazy.take(self.cells.get_mut(), step, monitor),
        }
    }

    /// Spares the move a copy into a [`Step`], which would cost as much as a shift does.
    #[inline]
    fn apply(&mut self, step: &Move, monitor: &Monitor) -> Result<(), Stop> {
        if !self.goes_straight_to_lazy() {
            return self.take(&Step::Move(*step), 1, monitor);
        }
        self.moves = self.moves.saturating_add(1);
        self.lazy.apply(self.cells.get_mut(), step, monitor)
    }

    fn apply_shift(&mut self, heading: Heading, steps: i64, monitor: &Monitor) -> Result<(), Stop> {
        if self.goes_straight_to_lazy() && self.lazy.rotate_lines(heading, steps) {
            self.moves = self.moves.saturating_add(1);
            return Ok(());
        }
        std::hint::cold_path();
        self.apply(&Move::shift(heading, steps.into(), self.shape()), monitor)
    }

    fn apply_symmetry(&mut self, symmetry: Symmetry, moves: u128, monitor: &Monitor) -> Result<(), Stop> {
        self.moves = self.moves.saturating_add(moves);
        self.lazy.fold(symmetry);
        self.log.as_mut().map_or(Ok(()), |log| log.apply_symmetry(symmetry, moves, monitor))
    }
}

/// A rectangle of a board, read in place.
pub struct Window<'a> {
    cells: &'a [Cell],
    palette: &'a Arc<Palette>,
    spacing: Spacing,
    lens: Lens,
    region: Region,
}

impl<'a> Window<'a> {
    pub fn palette(&self) -> &'a Palette {
        self.palette
    }

    /// The cell at `position` of the whole grid, which must lie in the window.
    #[inline]
    pub fn cell(&self, position: Position) -> Cell {
        let origin = self.region.origin;
        let inside = Position::new(position.row - origin.row, position.col - origin.col);
        self.cells[self.lens.locate(inside) as usize]
    }

    pub fn value(&self, position: Position) -> Value<'a> {
        self.palette().value(self.cell(position))
    }

    pub fn to_grid(&self, monitor: &Monitor) -> Result<Grid, Stop> {
        let cells = rebuild::copy(self.cells, &self.lens, monitor)?;
        Ok(Grid { shape: self.region.shape, cells, palette: Arc::clone(self.palette), spacing: self.spacing })
    }
}

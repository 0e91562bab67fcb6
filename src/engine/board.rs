//! A grid that takes moves.

use std::sync::Arc;

use super::lazy::Lazy;
use super::lens::Lens;
use super::step::{Power, Step, Target};
use super::store::{Buffer, Loan, NO_CELLS, Shareable, SharedCells, Storage, Store};
use super::window::Window;
use super::{Plan, eager, tilt};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Cell, CellIndex, Grid, Palette, Permutation, Position, Region, Shape, Spacing, Value};
use crate::moves::{Heading, Move, Symmetry};

/// To find one cell through pending moves costs about as much as to copy this many.
const CELLS_COPIED_FOR_A_LOOK: usize = 4;
/// And any copy costs about as much as this many such looks.
const FEWEST_SLOW_LOOKS: usize = 16;
/// A grid of at most this many cells is put in order for a copy, which makes both quicker to read.
const QUICK_TO_SETTLE: usize = if cfg!(test) { 4 } else { 4096 };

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
    /// See [`Storage::shape`]. Every move resets it.
    in_order: Shape,
    slow_looks: usize,
    evaluator: Evaluator,
    moves: u128,
    /// While there is one, every move is recorded here too.
    log: Option<Plan>,
}

impl Board {
    pub fn new(grid: Grid, evaluator: Evaluator) -> Self {
        let Grid { shape, cells, palette, spacing } = grid;
        Self::of(SharedCells::Own(cells), shape, palette, spacing, evaluator)
    }

    /// A board that copies `grid` only when it writes or moves a cell.
    pub fn from_shared(grid: Arc<Grid>, evaluator: Evaluator) -> Self {
        let (shape, palette, spacing) = (grid.shape, Arc::clone(&grid.palette), grid.spacing);
        Self::of(SharedCells::Shared(grid), shape, palette, spacing, evaluator)
    }

    fn of(
        cells: SharedCells,
        shape: Shape,
        palette: Arc<Palette>,
        spacing: Spacing,
        evaluator: Evaluator,
    ) -> Self {
        let (cells, lazy) = (Shareable::new(cells), Lazy::new(shape));
        Self { cells, palette, spacing, lazy, in_order: shape, slow_looks: 0, evaluator, moves: 0, log: None }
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

    /// The cell for `value` on this board. Any cell that was taken from it before may no longer be valid.
    #[inline]
    pub fn intern(&mut self, value: Value<'_>) -> Cell {
        self.palette.find(value).unwrap_or_else(|| self.own_palette().intern(value))
    }

    /// A shared palette is copied first. If it has far more values than there are cells, those that none holds are left out.
    fn own_palette(&mut self) -> &mut Palette {
        let cells = self.cells.get_mut();
        // A grid that nobody holds any more would still make the palette look shared.
        cells.reclaim();
        if Arc::strong_count(&self.palette) > 1 && self.palette.prunable() > 2 * cells.read().len() {
            let (palette, renamed) = self.palette.pruned(cells.read());
            self.palette = Arc::new(palette);
            cells.replace(renamed);
        }
        Arc::make_mut(&mut self.palette)
    }

    /// Whether every cell is one character. No move changes that, so none is carried out.
    pub fn has_only_characters(&self) -> bool {
        self.palette.are_characters(self.cells.lock().read())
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

    /// A board with the same contents and no history. If it is large, pending moves stay pending in both.
    pub fn copy(&mut self, evaluator: Evaluator, monitor: &Monitor) -> Result<Self, Stop> {
        if self.shape().area() <= QUICK_TO_SETTLE || self.is_settled() {
            return Ok(Self::from_shared(self.share(monitor)?, evaluator));
        }
        Ok(Self { slow_looks: 0, evaluator, moves: 0, ..self.sharing_cells(self.lazy.copy(), None) })
    }

    fn sharing_cells(&self, lazy: Lazy, log: Option<Plan>) -> Self {
        let (palette, spacing) = (Arc::clone(&self.palette), self.spacing);
        let wrap = |cells| Grid { shape: self.shape(), cells, palette: Arc::clone(&palette), spacing };
        let cells = Shareable::new(SharedCells::Shared(Arc::clone(self.cells.lock().share(wrap))));
        Self { cells, palette, lazy, log, ..*self }
    }

    /// The same number for all boards that share their cells, unless its cells are its own.
    pub fn shared_address(&self) -> Option<usize> {
        if let SharedCells::Shared(grid) = &*self.cells.lock() {
            Some(Arc::as_ptr(grid).addr())
        } else {
            None
        }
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

    /// The cell at `at`, which must lie in the grid.
    #[inline]
    pub fn cell(&mut self, at: Position, monitor: &Monitor) -> Result<Cell, Stop> {
        let index = self.locate(at, monitor)?;
        Ok(self.cells.get_mut().read()[index])
    }

    /// Overwrites the cell at `at` with `cell`, which is from this board's palette.
    #[inline]
    pub fn set_cell(&mut self, at: Position, cell: Cell, monitor: &Monitor) -> Result<(), Stop> {
        let index = self.locate(at, monitor)?;
        self.cells.get_mut().write()?[index] = cell;
        Ok(())
    }

    /// Where the cell at `at` is stored. The cells are put in reading order for it only when so many
    /// have been looked for through pending moves that a copy would have cost no more.
    #[inline]
    fn locate(&mut self, at: Position, monitor: &Monitor) -> Result<usize, Stop> {
        let (cells, shape) = (self.cells.get_mut(), self.lazy.shape());
        if self.in_order != shape && !self.lazy.is_settled() {
            self.slow_looks += 1;
            if self.slow_looks < shape.area() / CELLS_COPIED_FOR_A_LOOK + FEWEST_SLOW_LOOKS {
                return Ok(self.lazy.find(cells, at, monitor)? as usize);
            }
            self.slow_looks = 0;
            match self.lazy.settle(cells, monitor) {
                Err(Stop::OutOfMemory) => return Ok(self.lazy.find(cells, at, monitor)? as usize),
                outcome => outcome?,
            }
        }
        self.in_order = shape;
        Ok(shape.index_of(at))
    }

    /// Its cells as they lie, for those who can use them only in reading order.
    #[inline(always)]
    pub fn storage(&mut self) -> Storage<'_> {
        let cells = match self.cells.get_mut() {
            SharedCells::Own(cells) => Loan::ToWrite(cells),
            SharedCells::Shared(grid) => Loan::ToRead(&grid.cells),
        };
        Storage { shape: self.in_order, cells, palette: Some(&self.palette), spacing: self.spacing }
    }

    /// The grid that it shares its cells with, if that is what it looks like.
    pub fn shared_in_order(&mut self) -> Option<Arc<Grid>> {
        let SharedCells::Shared(grid) = self.cells.get_mut() else { return None };
        (grid.shape == self.in_order).then(|| Arc::clone(grid))
    }

    /// A look at `region` that costs no more than its cells do.
    pub fn window(&mut self, region: Region, monitor: &Monitor) -> Result<Window<'_>, Stop> {
        self.window_for(region.shape.area(), region, monitor)
    }

    /// [`Self::window`], for one who will read about `count` cells, there and nearby.
    pub fn window_for(
        &mut self,
        count: usize,
        region: Region,
        monitor: &Monitor,
    ) -> Result<Window<'_>, Stop> {
        let cells = self.cells.get_mut();
        let lens = self.lazy.lens(cells, region, count, monitor)?;
        let (cells, palette, lazy) = (cells.read(), &self.palette, &self.lazy);
        Ok(Window { cells, palette, spacing: self.spacing, region, lens, lazy })
    }

    /// Lets `change` overwrite the cells of `region`: in place, or else in a copy that is then put back.
    fn edit(
        &mut self,
        region: Region,
        monitor: &Monitor,
        change: impl FnOnce(&mut [Cell], Lens) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let lens = self.lazy.lens(self.cells.get_mut(), region, region.shape.area(), monitor)?;
        let cells = self.cells.get_mut().write()?;
        if let Some(lens) = lens {
            return change(cells, lens);
        }
        let places: Vec<CellIndex> = region.positions().map(|at| self.lazy.locate(at)).collect();
        let mut copy: Vec<Cell> = places.iter().map(|&place| Store::get(cells, place)).collect();
        change(&mut copy, Lens::upright(region.shape))?;
        places.into_iter().zip(copy).for_each(|(place, cell)| cells.set(place, cell));
        Ok(())
    }

    /// How many cells hold `value`. No move changes that, so none is carried out.
    pub fn count(&self, value: Value<'_>) -> usize {
        let count = |[one, other]: [Cell; 2]| {
            self.cells.lock().read().iter().filter(|&&cell| (cell == one) | (cell == other)).count()
        };
        self.palette.find_both(value).map_or(0, count)
    }

    pub fn fill(&mut self, region: Region, value: Value<'_>, monitor: &Monitor) -> Result<(), Stop> {
        let cell = self.intern(value);
        self.edit(region, monitor, |cells, lens| {
            for &row in &lens.rows {
                monitor.check()?;
                lens.cols.iter().for_each(|&col| cells[(row + col) as usize] = cell);
            }
            Ok(())
        })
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
        self.edit(region, monitor, |cells, lens| tilt::apply(cells, lens, heading, empty, wall, monitor))
    }

    #[inline(always)]
    fn count_moves(&mut self, moves: u128) {
        (self.moves, self.in_order) = (self.moves.saturating_add(moves), NO_CELLS);
    }

    #[inline]
    fn goes_straight_to_lazy(&self) -> bool {
        self.log.is_none() && self.evaluator == Evaluator::Lazy
    }

    /// Takes a shift of the whole grid, and says so, if that needs no [`Move`], which costs more to make than to take.
    #[inline(always)]
    pub fn take_shift(&mut self, heading: Heading, steps: i64) -> bool {
        let is_taken = self.goes_straight_to_lazy() && self.lazy.rotate_lines(heading, steps);
        if is_taken {
            self.count_moves(1);
        }
        is_taken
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
        self.sharing_cells(self.lazy.clone(), self.log.clone())
    }
}

impl Target for Board {
    #[inline]
    fn shape(&self) -> Shape {
        self.lazy.shape()
    }

    #[inline]
    fn take(&mut self, step: &Step, moves: u128, monitor: &Monitor) -> Result<(), Stop> {
        self.count_moves(moves);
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
        self.count_moves(1);
        self.lazy.apply(self.cells.get_mut(), step, monitor)
    }

    fn apply_symmetry(&mut self, symmetry: Symmetry, moves: u128, monitor: &Monitor) -> Result<(), Stop> {
        self.count_moves(moves);
        self.lazy.fold(symmetry);
        self.log.as_mut().map_or(Ok(()), |log| log.apply_symmetry(symmetry, moves, monitor))
    }
}

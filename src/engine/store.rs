//! Where cells are kept.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::base::memory::room_for;
use crate::base::monitor::Stop;
use crate::grid::{Cell, CellIndex, Grid, Palette, Shape, Spacing};

pub const NO_CELLS: Shape = Shape { rows: 0, cols: 0 };

/// Cells that can be read and written one by one.
pub trait Store {
    type Cell: Copy;

    fn get(&self, index: CellIndex) -> Self::Cell;
    fn set(&mut self, index: CellIndex, cell: Self::Cell);

    #[inline]
    fn trade(&mut self, one: CellIndex, other: CellIndex) {
        let held = self.get(one);
        self.set(one, self.get(other));
        self.set(other, held);
    }
}

impl<T: Copy> Store for [T] {
    type Cell = T;

    #[inline]
    fn get(&self, index: CellIndex) -> T {
        self[index as usize]
    }

    #[inline]
    fn set(&mut self, index: CellIndex, cell: T) {
        self[index as usize] = cell;
    }
}

/// A grid in which each cell starts out holding its own index. Only cells that were written to
/// take any room.
#[derive(Default)]
pub struct SparseSources(pub FxHashMap<CellIndex, CellIndex>);

impl Store for SparseSources {
    type Cell = CellIndex;

    fn get(&self, index: CellIndex) -> CellIndex {
        self.0.get(&index).copied().unwrap_or(index)
    }

    fn set(&mut self, index: CellIndex, cell: CellIndex) {
        self.0.insert(index, cell);
    }
}

/// All of a grid's cells, side by side.
pub trait Buffer {
    type Cell: Copy + Default;

    fn read(&self) -> &[Self::Cell];
    /// Fails if they are shared, and there is no room for a copy.
    fn write(&mut self) -> Result<&mut [Self::Cell], Stop>;
    fn replace(&mut self, cells: Vec<Self::Cell>);
}

impl<T: Copy + Default> Buffer for Vec<T> {
    type Cell = T;

    fn read(&self) -> &[T] {
        self
    }

    fn write(&mut self) -> Result<&mut [T], Stop> {
        Ok(self)
    }

    fn replace(&mut self, cells: Vec<T>) {
        *self = cells;
    }
}

/// A board's cells, which are copied on the first write after they were shared. Later writes pay
/// one branch for that, where `Arc::make_mut` would cost each an atomic operation.
#[derive(Debug)]
pub enum SharedCells {
    Own(Vec<Cell>),
    Shared(Arc<Grid>),
}

impl SharedCells {
    /// The cells as a grid that others can hold. `wrap` makes one, unless they are one already.
    pub fn share(&mut self, wrap: impl FnOnce(Vec<Cell>) -> Grid) -> &Arc<Grid> {
        if let Self::Own(cells) = self {
            *self = Self::Shared(Arc::new(wrap(std::mem::take(cells))));
        }
        let Self::Shared(grid) = self else { unreachable!("they were just shared") };
        grid
    }

    /// Takes the cells back if nobody else holds them any more.
    pub fn reclaim(&mut self) {
        if let Self::Shared(grid) = self
            && let Some(grid) = Arc::get_mut(grid)
        {
            *self = Self::Own(std::mem::take(&mut grid.cells));
        }
    }

    pub fn into_vec(mut self) -> Result<Vec<Cell>, Stop> {
        self.own().map(std::mem::take)
    }

    #[inline]
    fn own(&mut self) -> Result<&mut Vec<Cell>, Stop> {
        if matches!(self, Self::Shared(_)) {
            self.unshare()?;
        }
        let Self::Own(cells) = self else { unreachable!("they were just taken back or copied") };
        Ok(cells)
    }

    #[cold]
    fn unshare(&mut self) -> Result<(), Stop> {
        self.reclaim();
        if let Self::Shared(grid) = self {
            let mut copy = room_for(grid.cells.len())?;
            copy.extend_from_slice(&grid.cells);
            *self = Self::Own(copy);
        }
        Ok(())
    }
}

impl Buffer for SharedCells {
    type Cell = Cell;

    #[inline]
    fn read(&self) -> &[Cell] {
        match self {
            Self::Own(cells) => cells,
            Self::Shared(grid) => &grid.cells,
        }
    }

    #[inline]
    fn write(&mut self) -> Result<&mut [Cell], Stop> {
        self.own().map(Vec::as_mut_slice)
    }

    fn replace(&mut self, cells: Vec<Cell>) {
        *self = Self::Own(cells);
    }
}

/// A board's cells as they lie, to read and overwrite with no further question. The default has none.
pub struct Storage<'a> {
    /// The board's shape, if the cells are known to be in reading order, and otherwise [`NO_CELLS`].
    pub shape: Shape,
    pub cells: Loan<'a>,
    pub palette: Option<&'a Palette>,
    pub spacing: Spacing,
}

impl Default for Storage<'_> {
    fn default() -> Self {
        Self { shape: NO_CELLS, cells: Loan::ToRead(&[]), palette: None, spacing: Spacing::Spaced }
    }
}

pub enum Loan<'a> {
    ToRead(&'a [Cell]),
    ToWrite(&'a mut [Cell]),
}

impl Loan<'_> {
    #[inline(always)]
    pub fn read(&self) -> &[Cell] {
        match self {
            Self::ToRead(cells) => cells,
            Self::ToWrite(cells) => cells,
        }
    }
}

/// Cells that even a shared borrow can start to share, as cloning a board must. A borrow that is
/// exclusive takes no lock.
#[derive(Debug)]
pub struct Shareable(Mutex<SharedCells>);

impl Shareable {
    pub fn new(cells: SharedCells) -> Self {
        Self(Mutex::new(cells))
    }

    #[inline]
    pub fn get_mut(&mut self) -> &mut SharedCells {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn lock(&self) -> MutexGuard<'_, SharedCells> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_inner(self) -> SharedCells {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

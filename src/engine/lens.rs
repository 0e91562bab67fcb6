//! From places in a rectangle to places in storage.

use rustc_hash::FxHashMap;

use crate::base::memory::filled;
use crate::base::monitor::Stop;
use crate::grid::{CellIndex, Position, Shape};

/// The cell at `(row, col)` of some rectangle is stored at `rows[row] + cols[col]`.
///
/// Every view has this form, and so does every block or lattice of cells within one, which lets one
/// routine for each move serve every view and scope.
#[derive(Clone, Debug)]
pub struct Lens {
    pub rows: Vec<CellIndex>,
    pub cols: Vec<CellIndex>,
}

impl Lens {
    pub fn zeroed(shape: Shape) -> Result<Self, Stop> {
        Ok(Self { rows: filled(0, shape.rows)?, cols: filled(0, shape.cols)? })
    }

    pub fn shape(&self) -> Shape {
        Shape::new(self.rows.len(), self.cols.len())
    }

    #[inline]
    pub fn locate(&self, position: Position) -> CellIndex {
        self.rows[position.row] + self.cols[position.col]
    }
}

/// Storage for cells.
pub trait Store {
    type Cell: Copy;

    fn get(&self, index: CellIndex) -> Self::Cell;
    fn set(&mut self, index: CellIndex, cell: Self::Cell);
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

//! Cells, regions, and new grids.

use std::sync::Arc;

use super::operand::{Kinds, Mapper};
use super::sequence::Sequence;
use crate::grid::{Format, Grid};
use crate::moves::Area;

/// `G[R, C]` or, with no column, `G[I]`, `G[PLACE]` or `LIST[I]`.
#[derive(Clone, Debug)]
pub struct CellPlace<E> {
    pub grid: E,
    /// The row, or the cell's number in reading order.
    pub first: E,
    pub col: Option<E>,
}

impl<E> CellPlace<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> CellPlace<M> {
        let has_col = self.col.is_some();
        CellPlace {
            grid: f(&self.grid, if has_col { Kinds::GRID } else { Kinds::NO_SCALAR }),
            first: f(&self.first, if has_col { Kinds::SCALAR } else { Kinds::NO_GRID }),
            col: self.col.as_ref().map(|col| f(col, Kinds::SCALAR)),
        }
    }
}

/// A grid, or a rectangle of it. With no rectangle, a list may stand for the grid: of places, in a query.
#[derive(Clone, Debug)]
pub struct Selection<E> {
    pub grid: E,
    pub area: Option<Area<E>>,
}

impl<E> Selection<E> {
    pub const fn whole(grid: E) -> Self {
        Self { grid, area: None }
    }

    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Selection<M> {
        Selection {
            grid: f(&self.grid, if self.area.is_some() { Kinds::GRID } else { Kinds::NO_SCALAR }),
            area: self.area.as_ref().map(|area| area.map(|number| f(number, Kinds::SCALAR))),
        }
    }
}

/// `find V in ...`.
#[derive(Clone, Debug)]
pub struct Find<E> {
    pub value: E,
    pub among: Selection<E>,
}

impl<E> Find<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> Find<M> {
        Find { value: f(&self.value, Kinds::SCALAR), among: self.among.map(f) }
    }
}

#[derive(Clone, Debug)]
pub struct Cycle<E> {
    /// Each one's row and column.
    pub cells: Vec<[E; 2]>,
    pub steps: Option<E>,
}

impl<E> Cycle<E> {
    pub fn try_map<'a, M, Error>(
        &'a self,
        mut f: impl FnMut(&'a E) -> Result<M, Error>,
    ) -> Result<Cycle<M>, Error> {
        let cells = self.cells.iter().map(|[row, col]| Ok([f(row)?, f(col)?])).collect::<Result<_, _>>()?;
        Ok(Cycle { cells, steps: self.steps.as_ref().map(f).transpose()? })
    }

    pub fn map<'a, M>(&'a self, mut f: impl FnMut(&'a E) -> M) -> Cycle<M> {
        let Ok(cycle) = self.try_map(|number| Ok::<M, std::convert::Infallible>(f(number)));
        cycle
    }
}

#[derive(Clone, Debug)]
pub enum NewGrid<E> {
    Literal(Arc<Grid>),
    Sized { rows: E, cols: E, contents: Contents<E> },
    Copy(Selection<E>),
    Load(GridFile),
}

#[derive(Clone, Debug)]
pub enum Contents<E> {
    Numbered,
    Filled(E),
    Random { among: Sequence<E>, seed: Option<E> },
}

impl<E> NewGrid<E> {
    pub fn map<'a, M>(&'a self, f: Mapper<'_, 'a, E, M>) -> NewGrid<M> {
        match self {
            Self::Literal(grid) => NewGrid::Literal(Arc::clone(grid)),
            Self::Sized { rows, cols, contents } => NewGrid::Sized {
                rows: f(rows, Kinds::SCALAR),
                cols: f(cols, Kinds::SCALAR),
                contents: match contents {
                    Contents::Numbered => Contents::Numbered,
                    Contents::Filled(value) => Contents::Filled(f(value, Kinds::SCALAR)),
                    Contents::Random { among, seed } => Contents::Random {
                        among: among.map(f),
                        seed: seed.as_ref().map(|seed| f(seed, Kinds::SCALAR)),
                    },
                },
            },
            Self::Copy(selection) => NewGrid::Copy(selection.map(f)),
            Self::Load(file) => NewGrid::Load(file.clone()),
        }
    }
}

/// What `load` reads, or `save` writes.
#[derive(Clone, Debug)]
pub struct GridFile {
    pub path: String,
    pub format: Option<Format>,
}

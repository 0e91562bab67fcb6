//! Places of the current grid, as lists: those that hold some value, those side by side, and lumps.

use rustc_hash::FxHashSet;

use super::error::RunError;
use super::fault::{Fault, Faultable};
use super::list::{Items, ListItem};
use super::machine::Machine;
use super::meter::Meter;
use super::op::Register;
use super::scalar::Scalar;
use crate::base::memory::{filled, reserve};
use crate::base::monitor::Stop;
use crate::grid::{Cell, Palette, Position, Shape};

/// What it costs to make a place.
const STEPS_PER_PLACE: u64 = 12;
const GRID: Register = Register::CURRENT_GRID;

/// Which cells belong to a lump.
enum Members {
    /// Those that are equal to its first.
    Alike,
    /// These, in order.
    Among(Vec<Cell>),
}

impl Members {
    /// Whether `cell` can be in the lump that starts at `first`.
    #[inline]
    fn admit(&self, first: Cell, cell: Cell, palette: &Palette) -> bool {
        match self {
            Self::Alike => {
                cell == first || palette.value(cell).canonical() == palette.value(first).canonical()
            }
            Self::Among(cells) => cells.binary_search(&cell).is_ok(),
        }
    }
}

impl Machine<'_> {
    /// The place that `item` is, in `grid`.
    pub(super) fn position_of(&mut self, grid: Register, item: &ListItem) -> Faultable<Position> {
        if let ListItem::List(place) = item
            && let (Some(&ListItem::Integer(row)), Some(&ListItem::Integer(col)), 2) =
                (place.get(0), place.get(1), place.len())
        {
            return self.position(grid, row, Some(col));
        }
        Err(self.wrong_item("a place, `[r, c]`,", item))
    }

    /// The places that the list in `register` has.
    pub fn positions(&mut self, register: Register) -> Faultable<Vec<Position>> {
        self.shape(GRID)?;
        self.whole_list(register)?.iter().map(|item| self.position_of(GRID, item)).collect()
    }

    /// The current grid's cell at `at`.
    #[inline]
    pub fn cell_at(&mut self, at: Position) -> Faultable<Cell> {
        let monitor = self.monitor;
        Ok(self.board(GRID)?.0.cell(at, monitor)?)
    }

    pub(super) fn places(&mut self, values: Register) -> Faultable<ListItem> {
        let (members, grid) = (self.members(Some(&values))?, self.share(GRID)?);
        self.spend(Meter::steps_for_cells(grid.shape.area()))?;
        let found = grid
            .shape
            .positions()
            .zip(&grid.cells)
            .filter(|&(_, &cell)| members.admit(cell, cell, &grid.palette));
        self.list_of_places(found.map(|(at, _)| at))
    }

    pub(super) fn neighbours(&mut self, arguments: &[Register]) -> Faultable<ListItem> {
        let (at, count) = self.leading_place(arguments)?;
        let has_corners = match count.map_or(Ok(4), |&count| self.integer(count))? {
            4 => false,
            8 => true,
            count => return Err(Fault::failed(RunError::NeighbourCount { count })),
        };
        let shape = self.shape(GRID)?;
        self.list_of_places(around(at, shape, has_corners))
    }

    /// It costs the lump, however large the grid is.
    pub(super) fn lump(&mut self, arguments: &[Register]) -> Faultable<ListItem> {
        let (start, values) = self.leading_place(arguments)?;
        let (members, first, shape, monitor) =
            (self.members(values)?, self.cell_at(start)?, self.shape(GRID)?, self.monitor);
        let (board, mut seen) = (self.board(GRID)?.0, FxHashSet::default());
        let mut lump = flood(start, shape, |at| {
            monitor.check()?;
            let cell = board.cell(at, monitor)?;
            Ok(members.admit(first, cell, board.palette()) && seen.insert(shape.index_of(at) as u32))
        })?;
        lump.sort_unstable_by_key(|&at| shape.index_of(at));
        self.list_of_places(lump)
    }

    pub(super) fn lumps(&mut self, values: Option<&Register>) -> Faultable<ListItem> {
        let (members, grid) = (self.members(values)?, self.share(GRID)?);
        let (shape, mut lumps) = (grid.shape, Items::new(self.state.variables.ledger(), 0)?);
        self.spend(shape.area() as u64)?;
        let mut is_taken = filled(false, shape.area())?;
        for (start, &first) in shape.positions().zip(&grid.cells) {
            let mut lump = flood(start, shape, |at| {
                let index = shape.index_of(at);
                let joins = !is_taken[index] && members.admit(first, grid.cells[index], &grid.palette);
                is_taken[index] |= joins;
                Ok(joins)
            })?;
            if !lump.is_empty() {
                lump.sort_unstable_by_key(|&at| shape.index_of(at));
                lumps.push(self.list_of_places(lump)?)?;
            }
        }
        Ok(ListItem::List(lumps.into()))
    }

    /// The place that `arguments` start with, as a list or as two numbers, and the argument after it.
    fn leading_place<'r>(
        &mut self,
        arguments: &'r [Register],
    ) -> Faultable<(Position, Option<&'r Register>)> {
        match arguments {
            [row, col, rest @ ..] if self.as_list(*row).is_none() || !rest.is_empty() => {
                Ok((self.position(GRID, self.integer(*row)?, Some(self.integer(*col)?))?, rest.first()))
            }
            _ => {
                let place = self.item(arguments[0])?;
                Ok((self.position_of(GRID, &place)?, arguments.get(1)))
            }
        }
    }

    /// `values` holds one value, or a list of them.
    fn members(&mut self, values: Option<&Register>) -> Faultable<Members> {
        let Some(&values) = values else { return Ok(Members::Alike) };
        let values: Vec<Scalar> = match self.as_list(values) {
            Some(list) => list
                .iter()
                .map(|item| item.scalar().ok_or_else(|| self.wrong_item("a value", item)))
                .collect::<Faultable<_>>()?,
            None => vec![self.scalar(values)?],
        };
        let (board, texts) = self.board(GRID)?;
        let mut cells: Vec<Cell> = values
            .into_iter()
            .filter_map(|value| board.palette().find_equal(texts.value(value)))
            .flatten()
            .collect();
        cells.sort_unstable();
        Ok(Members::Among(cells))
    }

    fn list_of_places(&mut self, positions: impl IntoIterator<Item = Position>) -> Faultable<ListItem> {
        let positions = positions.into_iter();
        let mut places = Items::new(self.state.variables.ledger(), positions.size_hint().0)?;
        for at in positions {
            self.monitor.check()?;
            self.spend(STEPS_PER_PLACE)?;
            places.push(self.new_list([at.row, at.col].map(|line| (line as i64 + 1).into()))?)?;
        }
        Ok(ListItem::List(places.into()))
    }
}

/// The places beside `at`, in reading order.
fn around(at: Position, shape: Shape, has_corners: bool) -> impl Iterator<Item = Position> {
    const SIDES: &[[isize; 2]] = &[[-1, 0], [0, -1], [0, 1], [1, 0]];
    const ALL: &[[isize; 2]] = &[[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
    if has_corners { ALL } else { SIDES }.iter().filter_map(move |&step| shape.beside(at, step))
}

/// The places that can be reached from `start`, side to side, over those that `joins` takes. It takes each once.
fn flood(
    start: Position,
    shape: Shape,
    mut joins: impl FnMut(Position) -> Result<bool, Stop>,
) -> Result<Vec<Position>, Stop> {
    let (mut lump, mut done) = (Vec::from_iter(joins(start)?.then_some(start)), 0);
    while let Some(&at) = lump.get(done) {
        reserve(&mut lump, 4)?;
        for next in around(at, shape, false) {
            lump.extend(joins(next)?.then_some(next));
        }
        done += 1;
    }
    Ok(lump)
}

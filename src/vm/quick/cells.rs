//! The fast path of the ops that read or overwrite one cell, or one item of a list.

use crate::action::{CellPlace, Operator};
use crate::engine::{Board, Loan, Storage};
use crate::grid::{Cell, Shape};
use crate::vm::arithmetic::apply;
use crate::vm::list::ListItem;
use crate::vm::op::Register;
use crate::vm::registers::Bank;
use crate::vm::scalar::{Scalar, Texts, as_cell};
use crate::vm::value::ScriptValue;
use crate::vm::version::Version;

/// What a script calls `[row, col]` or `[number]`, counted from 0. Anything lower has wrapped round.
#[derive(Clone, Copy)]
pub enum Place {
    RowAndCol(u64, u64),
    Nth(u64),
}

impl Place {
    #[inline(always)]
    pub fn of(registers: &impl Bank, first: Register, col: Option<Register>) -> Option<Self> {
        let from_zero = |number| Some(registers.integer(number)?.wrapping_sub(1).cast_unsigned());
        Some(match col {
            Some(col) => Self::RowAndCol(from_zero(first)?, from_zero(col)?),
            None => Self::Nth(from_zero(first)?),
        })
    }

    /// Its place in a list.
    #[inline(always)]
    fn index_in_list(self) -> Option<usize> {
        if let Self::Nth(index) = self { index.try_into().ok() } else { None }
    }

    /// Its place in reading order. A number may lie past the last cell, where no slice of the cells has it.
    #[inline(always)]
    pub fn index_in(self, Shape { rows, cols }: Shape) -> Option<usize> {
        match self {
            Self::RowAndCol(row, col) if row < rows as u64 && col < cols as u64 => {
                Some(row as usize * cols + col as usize)
            }
            Self::Nth(index) if rows > 0 => index.try_into().ok(),
            _ => None,
        }
    }
}

/// The way to every grid's cells. Those of the current grid stay where they are while the fast path runs.
pub struct Cells<'a> {
    current: Storage<'a>,
    texts: &'a mut Texts,
    /// The number, in reading order, of the last cell of the current grid that was overwritten; or 0.
    overwritten: usize,
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn new(current: Option<&'a mut Board>, may_store: bool, texts: &'a mut Texts) -> Self {
        let mut current = current.map(Board::storage).unwrap_or_default();
        current.cells = match current.cells {
            Loan::ToWrite(cells) if !may_store => Loan::ToRead(cells),
            cells => cells,
        };
        Self { current, texts, overwritten: 0 }
    }

    /// The place in reading order of the last cell of the current grid that was overwritten.
    pub fn last_overwritten(&self) -> Option<usize> {
        self.overwritten.checked_sub(1)
    }

    #[inline(always)]
    pub fn load(
        &mut self,
        registers: &mut impl Bank,
        to: Register,
        CellPlace { grid, first, col }: CellPlace<Register>,
    ) -> Option<()> {
        let place = Place::of(registers, first, col)?;
        let cell = if let Some(named) = registers.unchanged(grid) {
            read(&named.cells, named.shape, place)?
        } else if grid == Register::CURRENT_GRID {
            read(self.current.cells.read(), self.current.shape, place)?
        } else if let ScriptValue::Grid(named) = registers.held_mut(grid)? {
            let Storage { cells, shape, .. } = named.board.storage();
            let cell = read(cells.read(), shape, place)?;
            if let Loan::ToRead(_) = cells {
                note_unchanged(registers, grid);
            }
            cell
        } else {
            return load_item(registers, to, grid, place.index_in_list()?);
        };
        if let Some(number) = cell.plain() {
            registers.replace_scalar(to, Scalar::Integer(number))
        } else if let Some(code) = cell.character() {
            registers.replace_scalar(to, Scalar::Text(code.into()))
        } else {
            self.load_from_palette(registers, to, grid, cell)
        }
    }

    #[cold]
    #[inline(never)]
    fn load_from_palette(
        &mut self,
        registers: &mut impl Bank,
        to: Register,
        grid: Register,
        cell: Cell,
    ) -> Option<()> {
        let palette = match registers.held(grid)? {
            ScriptValue::Grid(named) => named.board.palette(),
            _ => self.current.palette?,
        };
        let value = self.texts.scalar(palette.value(cell));
        registers.replace_scalar(to, value)
    }

    #[inline(always)]
    pub fn store(
        &mut self,
        registers: &mut impl Bank,
        operator: Option<Operator>,
        cell: CellPlace<Register>,
        from: Register,
    ) -> Option<()> {
        match (registers.integer(from), operator) {
            (Some(number), _) => self.overwrite(registers, cell, operator, number.into()),
            // Passed whole, the place would be put in memory for every store.
            (None, None) => self.store_text(registers, cell.grid, cell.first, cell.col, from),
            (None, Some(_)) => None,
        }
    }

    #[cold]
    #[inline(never)]
    fn store_text(
        &mut self,
        registers: &mut impl Bank,
        grid: Register,
        first: Register,
        col: Option<Register>,
        from: Register,
    ) -> Option<()> {
        self.overwrite(registers, CellPlace { grid, first, col }, None, registers.scalar(from)?)
    }

    #[inline(always)]
    fn overwrite(
        &mut self,
        registers: &mut impl Bank,
        CellPlace { grid, first, col }: CellPlace<Register>,
        operator: Option<Operator>,
        value: Scalar,
    ) -> Option<()> {
        let place = Place::of(registers, first, col)?;
        if grid == Register::CURRENT_GRID {
            self.overwritten = 1 + write(&mut self.current, place, operator, value, self.texts)?;
            return Some(());
        }
        match registers.held_mut(grid)? {
            ScriptValue::Grid(named) => {
                named.version = Version::default();
                write(&mut named.board.storage(), place, operator, value, self.texts).map(drop)
            }
            other => store_item(other, place.index_in_list()?, operator, value),
        }
    }
}

#[inline(always)]
fn read(cells: &[Cell], shape: Shape, place: Place) -> Option<Cell> {
    cells.get(place.index_in(shape)?).copied()
}

/// Most named grids are only read, as tables and earlier generations are.
#[cold]
#[inline(never)]
fn note_unchanged(registers: &mut impl Bank, grid: Register) {
    if let Some(ScriptValue::Grid(named)) = registers.held_mut(grid)
        && let Some(shared) = named.board.shared_in_order()
    {
        registers.note_unchanged(grid, shared);
    }
}

/// Returns the cell's place in reading order.
#[inline(always)]
fn write(
    storage: &mut Storage<'_>,
    place: Place,
    operator: Option<Operator>,
    value: Scalar,
    texts: &Texts,
) -> Option<usize> {
    let index = place.index_in(storage.shape)?;
    let Loan::ToWrite(cells) = &mut storage.cells else { return None };
    let cell = cells.get_mut(index)?;
    *cell = match (value, operator) {
        (Scalar::Integer(number), None) => Cell::of_plain(number),
        (Scalar::Integer(number), Some(Operator::Plus)) => Cell::of_plain(cell.plain()?.checked_add(number)?),
        (Scalar::Integer(number), Some(_)) => Cell::of_plain(cell.plain()?.checked_sub(number)?),
        (text, None) => storage.palette?.find(as_cell(texts.value(text), storage.spacing)),
        (_, Some(_)) => None,
    }?;
    Some(index)
}

#[cold]
#[inline(never)]
fn load_item(registers: &mut impl Bank, to: Register, list: Register, index: usize) -> Option<()> {
    let ScriptValue::List(list) = registers.held(list)? else { return None };
    registers.replace_scalar(to, list.get(index)?.scalar()?)
}

#[cold]
#[inline(never)]
fn store_item(list: &mut ScriptValue, index: usize, operator: Option<Operator>, value: Scalar) -> Option<()> {
    let ScriptValue::List(list) = list else { return None };
    let item = match (operator, list.get(index)?, value) {
        (None, ..) => value.into(),
        (Some(operator), ListItem::Integer(old), Scalar::Integer(change)) => {
            apply(operator, *old, change)?.into()
        }
        _ => return None,
    };
    list.unshared()?.replace(index, item).ok().map(drop)
}

//! What names hold while a script runs: values, and grids.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::error::RunError;
use crate::base::diagnostic::abridged;
use crate::engine::{Board, Evaluator, Target};
use crate::grid::{Cell, Grid, SplitMix64, Value};
use crate::ir::Slot;

/// In all named grids together. Names that share their cells count once.
const MAX_NAMED_CELLS: usize = if cfg!(test) { 100_000 } else { 200_000_000 };

/// A [`Value`] that borrows nothing. Equal texts have equal numbers in [`Texts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Integer(i64),
    Text(usize),
}

impl Scalar {
    /// The language's `==`, for which a digit is the same as a text and as an integer.
    #[inline]
    pub fn equals(self, other: Self) -> bool {
        match (self, other) {
            (Self::Integer(number), Self::Text(text)) | (Self::Text(text), Self::Integer(number)) => {
                (0..=9).contains(&number) && text == usize::from(b'0') + number as usize
            }
            _ => self == other,
        }
    }
}

/// Every text that an expression has met. An ASCII character is its own number, and is not stored.
#[derive(Clone, Debug, Default)]
pub struct Texts(Arc<IndexSet<Box<str>, FxBuildHasher>>);

impl Texts {
    const ASCII: [u8; 128] = {
        let (mut bytes, mut index) = ([0; 128], 0);
        while index < bytes.len() {
            bytes[index] = index as u8;
            index += 1;
        }
        bytes
    };

    #[inline]
    pub fn scalar(&mut self, value: Value<'_>) -> Scalar {
        match value {
            Value::Integer(number) => Scalar::Integer(number),
            Value::Text(text) if text.len() == 1 => Scalar::Text(text.as_bytes()[0].into()),
            Value::Text(text) => {
                let index = self.0.get_index_of(text);
                Scalar::Text(
                    Self::ASCII.len()
                        + index.unwrap_or_else(|| Arc::make_mut(&mut self.0).insert_full(text.into()).0),
                )
            }
        }
    }

    #[inline]
    pub fn value(&self, scalar: Scalar) -> Value<'_> {
        match scalar {
            Scalar::Integer(number) => Value::Integer(number),
            Scalar::Text(number) => Value::Text(match number.checked_sub(Self::ASCII.len()) {
                Some(index) => &self.0[index],
                None => str::from_utf8(&const { &Self::ASCII }[number..=number]).unwrap_or_default(),
            }),
        }
    }

    /// `scalar` for a message, with a text in quotes.
    pub fn shown(&self, scalar: Scalar) -> String {
        shown(self.value(scalar))
    }
}

/// `value` for a message, with a text in quotes.
pub fn shown(value: Value<'_>) -> String {
    match value {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("\"{}\"", abridged(text)),
    }
}

#[derive(Clone, Debug)]
struct NamedGrid {
    board: Board,
    /// Until it is written: the address of the grid whose cells it shares, and keeps alive.
    shares: Option<usize>,
    /// A number that no other contents have had, once somebody has asked for one.
    version: Option<u64>,
}

/// The grids that have names, by slot.
#[derive(Clone, Debug, Default)]
pub struct NamedGrids {
    grids: Vec<Option<Box<NamedGrid>>>,
    /// Their cells, as if none were shared.
    cells: usize,
}

impl NamedGrids {
    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn holds(&self, slot: Slot) -> bool {
        self.grids.get(slot.index()).is_some_and(Option::is_some)
    }

    #[inline]
    fn entry(&mut self, slot: Slot) -> &mut NamedGrid {
        self.grids[slot.index()].as_mut().expect("a name is given its grid before it is in scope")
    }

    /// The grid at `slot`, to read.
    #[inline]
    pub fn board(&mut self, slot: Slot) -> &mut Board {
        &mut self.entry(slot).board
    }

    /// The grids at `slots`, which rise.
    pub fn boards<'a>(&'a mut self, slots: &[Slot]) -> impl Iterator<Item = &'a mut Board> {
        let (mut grids, mut passed) = (self.grids.iter_mut(), 0);
        slots.iter().filter_map(move |slot| {
            let skipped = slot.index() - std::mem::replace(&mut passed, slot.index() + 1);
            Some(&mut grids.nth(skipped)?.as_mut()?.board)
        })
    }

    #[inline]
    pub fn board_to_write(&mut self, slot: Slot) -> Result<&mut Board, RunError> {
        self.entry(slot).version = None;
        if let Some(shared) = self.entry(slot).shares.take() {
            self.check_limit().inspect_err(|_| self.entry(slot).shares = Some(shared))?;
        }
        Ok(self.board(slot))
    }

    pub fn set(&mut self, slot: Slot, grid: Arc<Grid>) -> Result<(), RunError> {
        self.release(slot);
        self.grids.resize_with(self.grids.len().max(slot.index() + 1), || None);
        self.cells += grid.shape.area();
        let shares = Some(Arc::as_ptr(&grid).addr());
        let board = Board::from_shared(grid, Evaluator::Lazy);
        self.grids[slot.index()] = Some(Box::new(NamedGrid { board, shares, version: None }));
        self.check_limit()
    }

    /// Frees the grid of a name that has gone out of scope.
    fn release(&mut self, slot: Slot) {
        let released = self.grids.get_mut(slot.index()).and_then(Option::take);
        self.cells -= released.map_or(0, |grid| grid.board.shape().area());
    }

    #[inline]
    pub fn release_all(&mut self, slots: &[Slot]) {
        slots.iter().for_each(|&slot| self.release(slot));
    }

    /// A number that is the same for as long as the grid at `slot` is, and no longer.
    fn version(&mut self, slot: Slot) -> u64 {
        // It outlasts any state, since a copy of one may be taken up again.
        static NEXT: AtomicU64 = AtomicU64::new(0);
        *self.entry(slot).version.get_or_insert_with(|| NEXT.fetch_add(1, Relaxed))
    }

    fn distinct_cells(&self) -> usize {
        let mut seen = FxHashSet::default();
        let distinct =
            self.grids.iter().flatten().filter(|grid| grid.shares.is_none_or(|shared| seen.insert(shared)));
        distinct.map(|grid| grid.board.shape().area()).sum()
    }

    fn check_limit(&self) -> Result<(), RunError> {
        match (self.cells > MAX_NAMED_CELLS).then(|| self.distinct_cells()) {
            Some(cells) if cells > MAX_NAMED_CELLS => Err(RunError::TooManyNamedCells { cells }),
            _ => Ok(()),
        }
    }
}

/// What each name holds. A clone shares the grids' cells until either writes them.
#[derive(Clone, Debug, Default)]
pub struct Variables {
    values: Vec<Scalar>,
    pub texts: Texts,
    pub grids: NamedGrids,
    /// For `random`. Each `drawn` block starts it anew.
    pub random: SplitMix64,
}

impl Variables {
    /// Makes room for names up to slot number `count`.
    pub fn extend_to(&mut self, count: usize) {
        self.values.resize(count.max(self.values.len()), Scalar::Integer(0));
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Scalar {
        self.values[slot.index()]
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: impl Into<Scalar>) {
        self.values[slot.index()] = value.into();
    }

    /// By slot, for [`Self::set_values`] to put back.
    pub fn values(&self) -> &[Scalar] {
        &self.values
    }

    pub fn set_values(&mut self, values: &[Scalar]) {
        self.values.copy_from_slice(values);
    }

    /// The value at `slot`, or the version of its grid: what a block that uses the name depends on.
    pub fn fingerprint(&mut self, slot: Slot) -> Scalar {
        if self.grids.holds(slot) {
            Scalar::Integer(self.grids.version(slot).cast_signed())
        } else {
            self.get(slot)
        }
    }

    /// About how many bytes its grids hold.
    pub fn size(&self) -> usize {
        self.grids.distinct_cells() * size_of::<Cell>()
    }
}

impl From<i64> for Scalar {
    #[inline]
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<bool> for Scalar {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::Integer(truth.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;

    #[test]
    fn shared_grids_count_once_until_one_is_written() {
        let (mut grids, grid) = (NamedGrids::default(), Arc::new(Grid::numbered(Shape::square(200))));
        (0..5).for_each(|slot| grids.set(Slot(slot), Arc::clone(&grid)).unwrap());
        assert!(grids.board_to_write(Slot(0)).is_ok());
        assert!(matches!(grids.board_to_write(Slot(1)), Err(RunError::TooManyNamedCells { cells: 120_000 })));
        grids.release(Slot(0));
        assert!(grids.set(Slot(0), grid).is_ok());
    }
}

//! Finds the answer to each `read` in an earlier record, which the script may no longer match.

use std::slice::ChunksExact;

use super::record::{Record, RecordEntry, RecordedGrid};
use crate::base::source::Span;
use crate::grid::{Position, Shape};
use crate::ir::VariableId;
use crate::runtime::Boundary;

/// Which rows, or which columns, a grid keeps when it has room for fewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    #[default]
    First,
    Middle,
    Last,
}

impl Anchor {
    /// How many of the `lost` lines go from the start.
    pub fn offset(self, lost: usize) -> usize {
        match self {
            Self::First => 0,
            Self::Middle => lost / 2,
            Self::Last => lost,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Crop {
    pub rows: Anchor,
    pub cols: Anchor,
}

/// A place in a record. It only moves forward, and looks no further than the pass that it is in.
#[derive(Clone)]
pub struct Replay<'a> {
    record: &'a Record,
    crop: Crop,
    /// Whether its grids go through their `near` or `drawn` again, which may mend what an edit spoilt.
    pub steers_again: bool,
    next: usize,
    /// How many of the passes that the script is in are missing from the record.
    missing_passes: usize,
    /// The moves that are to come, and the holes of the last that came.
    moves: ChunksExact<'a, i64>,
    holes: &'a [i64],
}

impl<'a> Replay<'a> {
    pub fn new(record: &'a Record, crop: Crop) -> Self {
        Self {
            record,
            crop,
            steers_again: false,
            next: 0,
            missing_passes: 0,
            moves: [].chunks_exact(1),
            holes: &[],
        }
    }

    pub fn number(&mut self, variable: VariableId) -> Option<i64> {
        self.find(|entry| match entry {
            RecordEntry::Number(number) if number.variable == variable => Some(number.value),
            _ => None,
        })
    }

    /// The recorded grid cut down to `shape`, unless it is too small for that.
    pub fn cells(&mut self, read: Span, shape: Shape) -> Option<Vec<i64>> {
        let cells: &RecordedGrid = self.find(|entry| match entry {
            RecordEntry::Grid(cells) if cells.read == read => Some(cells),
            _ => None,
        })?;
        let top = self.crop.rows.offset(cells.shape.rows.checked_sub(shape.rows)?);
        let left = self.crop.cols.offset(cells.shape.cols.checked_sub(shape.cols)?);
        let value =
            |at: Position| cells.values[cells.shape.index_of(Position::new(top + at.row, left + at.col))];
        Some(shape.positions().map(value).collect())
    }

    pub fn start_moves(&mut self, read: Span) {
        let found = self.find(|entry| match entry {
            RecordEntry::Moves(moves) if moves.read == read => Some(moves.values.chunks_exact(moves.width)),
            _ => None,
        });
        self.moves = found.unwrap_or_else(|| [].chunks_exact(1));
    }

    /// The code of the next move.
    pub fn next_move(&mut self) -> Option<i64> {
        self.holes = self.moves.next().unwrap_or_default();
        self.holes.split_off_first().copied()
    }

    pub fn hole(&self, index: usize) -> Option<i64> {
        self.holes.get(index).copied()
    }

    pub fn reach(&mut self, boundary: Boundary) {
        match boundary {
            Boundary::PassStart(site) => {
                let found = self.find(|entry| {
                    matches!(entry, RecordEntry::PassStart(span) if *span == site).then_some(())
                });
                self.missing_passes += usize::from(found.is_none());
            }
            Boundary::PassEnd if self.missing_passes > 0 => self.missing_passes -= 1,
            Boundary::PassEnd => {
                if self.find(|entry| matches!(entry, RecordEntry::PassEnd).then_some(())).is_none() {
                    self.give_up();
                }
            }
            Boundary::PassFailure => self.give_up(),
            Boundary::LineStart | Boundary::LineEnd => {}
        }
    }

    /// Leaves every later answer to the sampler.
    pub fn give_up(&mut self) {
        (self.next, self.moves, self.holes) = (self.record.entries.len(), [].chunks_exact(1), &[]);
    }

    /// Moves past the next entry of this pass that `pick` takes, if there is one.
    fn find<T>(&mut self, pick: impl Fn(&'a RecordEntry) -> Option<T>) -> Option<T> {
        let mut index = self.next;
        while let Some(entry) = self.record.entries.get(index).filter(|_| self.missing_passes == 0) {
            if let Some(found) = pick(entry) {
                self.next = index + 1;
                return Some(found);
            }
            if matches!(entry, RecordEntry::PassEnd) {
                break;
            }
            index = self.record.extent(index).end;
        }
        None
    }
}

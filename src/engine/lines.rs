//! Any order of rows and of columns, kept as two tables while the cells stay still.

use std::ops::Range;

use super::lens::Lens;
use super::step::wrapped;
use crate::grid::{CellIndex, Lines, Position, Shape};
use crate::moves::{Heading, Kind, Mirror, Move, Orientation, Pair, Scope};

/// A move that only reorders whole rows, or whole columns.
#[derive(Clone, Debug)]
pub struct LineMove {
    pub lines: Lines,
    change: LineChange,
}

#[derive(Clone, Debug)]
enum LineChange {
    /// Every line goes this many places on, and round.
    Rotate(usize),
    Swap(usize, usize),
    Band(Band),
}

/// A shift or a flip of some neighbouring lines.
#[derive(Clone, Debug)]
struct Band {
    lines: Range<usize>,
    /// It happens within each run of this many lines,
    unit: usize,
    /// to blocks of this many, which keep their order inside.
    block: usize,
    /// How many lines on a shift goes. A flip has none.
    places: Option<usize>,
}

impl Band {
    fn reorder(&self, offsets: &mut [CellIndex]) {
        for unit in offsets.chunks_mut(self.unit) {
            match self.places {
                Some(places) => unit.rotate_right(places),
                None => unit.reverse(),
            }
        }
        if self.places.is_none() && self.block > 1 {
            offsets.chunks_mut(self.block).for_each(<[CellIndex]>::reverse);
        }
    }
}

impl LineMove {
    /// What `step` does, if it is such a move.
    #[inline(always)]
    pub fn of(step: &Move) -> Option<Self> {
        let (is_odd, Shape { rows, cols }) = (step.steps % 2 != 0, step.region.shape);
        let (lines, shift) = match (step.kind, step.pair) {
            (_, Some(Pair::Lines(lines, one, other))) => {
                return Some(Self { lines, change: LineChange::Swap(one, if is_odd { other } else { one }) });
            }
            (Kind::Shift(heading), _) if let Some((lines, is_onward)) = heading.of_lines() => {
                (lines, Some(if is_onward { step.steps } else { -step.steps }))
            }
            (Kind::Shift(heading), _) if rows == 1 || cols == 1 => {
                let steps = if heading == Heading::Forward { step.steps } else { -step.steps };
                (if rows == 1 { Lines::Cols } else { Lines::Rows }, Some(steps))
            }
            (Kind::Flip(Mirror::Vertical), _) if is_odd => (Lines::Rows, None),
            (Kind::Flip(Mirror::Horizontal), _) if is_odd => (Lines::Cols, None),
            _ => return None,
        };
        if lines.across().count(step.region.shape) != lines.across().count(step.grid) {
            return None;
        }
        let (first, count) = (lines.of(step.region.origin), lines.count(step.region.shape));
        let (unit, block, blocks) = match step.scope {
            Scope::Whole => (count, 1, count),
            Scope::Each(side) => (side, 1, side),
            Scope::Blocks(side) => (count, side, count / side),
        };
        let change = match shift.map(|steps| wrapped(steps, blocks) * block) {
            Some(places) if unit == lines.count(step.grid) => LineChange::Rotate(places),
            places => LineChange::Band(Band { lines: first..first + count, unit, block, places }),
        };
        Some(Self { lines, change })
    }

    /// Whether it keeps every line's neighbours.
    pub fn is_rotation(&self) -> bool {
        matches!(self.change, LineChange::Rotate(_))
    }

    /// How many entries of a table it changes.
    pub fn work(&self) -> usize {
        match &self.change {
            LineChange::Rotate(_) => 0,
            LineChange::Swap(..) => 2,
            LineChange::Band(band) => band.lines.len(),
        }
    }
}

/// The offsets of a grid's rows, or of its columns, in a ring of *slots* that can be read from any
/// slot and either way round. So a shift or a flip of the whole grid changes one number.
#[derive(Clone, Debug)]
pub struct Axis {
    pub offsets: Vec<CellIndex>,
    /// The slot of the first line or, if `reversed`, of the last.
    pub start: usize,
    pub reversed: bool,
}

impl Axis {
    #[inline]
    pub fn slot(&self, line: usize) -> usize {
        let count = self.offsets.len();
        ahead(self.start, if self.reversed { count - 1 - line } else { line }, count)
    }

    #[inline(always)]
    fn offset(&self, line: usize) -> CellIndex {
        self.offsets[self.slot(line)]
    }

    /// The slots of `lines`, as the two stretches that they take before and after the ring's seam.
    fn stretches(&self, lines: Range<usize>) -> [Range<usize>; 2] {
        let count = self.offsets.len();
        let first = self.slot(if self.reversed { lines.end - 1 } else { lines.start });
        [first..count.min(first + lines.len()), 0..(first + lines.len()).saturating_sub(count)]
    }

    /// Copies the offsets of the lines from `first` on.
    fn read(&self, first: usize, into: &mut [CellIndex]) {
        let [before, after] = self.stretches(first..first + into.len());
        into[..before.len()].copy_from_slice(&self.offsets[before.clone()]);
        into[before.len()..].copy_from_slice(&self.offsets[after]);
        if self.reversed {
            into.reverse();
        }
    }

    fn reorder(&mut self, band: &Band) {
        let [before, after] = self.stretches(band.lines.clone());
        let mut offsets = [&self.offsets[before.clone()], &self.offsets[after.clone()]].concat();
        let face_forwards = |offsets: &mut [CellIndex]| {
            if self.reversed {
                offsets.reverse();
            }
        };
        face_forwards(&mut offsets);
        band.reorder(&mut offsets);
        face_forwards(&mut offsets);
        self.offsets[after].copy_from_slice(&offsets[before.len()..]);
        self.offsets[before.clone()].copy_from_slice(&offsets[..before.len()]);
    }

    #[inline]
    fn rotate(&mut self, places: usize) {
        let count = self.offsets.len();
        self.start = ahead(self.start, if self.reversed { places } else { count - places }, count);
    }

    #[inline]
    fn apply(&mut self, change: &LineChange) {
        match *change {
            LineChange::Rotate(places) => self.rotate(places),
            LineChange::Swap(one, other) => {
                let (one, other) = (self.slot(one), self.slot(other));
                self.offsets.swap(one, other);
            }
            LineChange::Band(ref band) => self.reorder(band),
        }
    }
}

/// The slot `places` on from `slot`, in a ring of `count`. It goes round at most once.
#[inline]
pub fn ahead(slot: usize, places: usize, count: usize) -> usize {
    if slot + places >= count { slot + places - count } else { slot + places }
}

/// A [`Lens`] on the whole grid that takes orientations and [`LineMove`]s.
#[derive(Clone, Debug)]
pub struct LineTables {
    rows: Axis,
    cols: Axis,
}

impl LineTables {
    pub fn new(whole: Lens) -> Self {
        let axis = |offsets| Axis { offsets, start: 0, reversed: false };
        Self { rows: axis(whole.rows), cols: axis(whole.cols) }
    }

    #[inline]
    pub fn axis(&self, lines: Lines) -> &Axis {
        match lines {
            Lines::Rows => &self.rows,
            Lines::Cols => &self.cols,
        }
    }

    #[inline]
    fn axis_mut(&mut self, lines: Lines) -> &mut Axis {
        match lines {
            Lines::Rows => &mut self.rows,
            Lines::Cols => &mut self.cols,
        }
    }

    #[inline(always)]
    pub fn locate(&self, at: Position) -> CellIndex {
        self.rows.offset(at.row) + self.cols.offset(at.col)
    }

    /// Fills `lens` for the region of its shape that starts at `origin`.
    pub fn show(&self, origin: Position, lens: &mut Lens) {
        self.rows.read(origin.row, &mut lens.rows);
        self.cols.read(origin.col, &mut lens.cols);
    }

    #[inline]
    pub fn orient(&mut self, orientation: Orientation) {
        if orientation.transposed {
            std::mem::swap(&mut self.rows, &mut self.cols);
        }
        self.rows.reversed ^= orientation.reverse_rows;
        self.cols.reversed ^= orientation.reverse_cols;
    }

    #[inline]
    pub fn apply(&mut self, step: &LineMove) {
        self.axis_mut(step.lines).apply(&step.change);
    }

    #[inline]
    pub fn rotate(&mut self, lines: Lines, places: usize) {
        self.axis_mut(lines).rotate(places);
    }

    /// Renumbers the slots of `lines`, so that the outermost two are the first and the last.
    pub fn start_at_zero(&mut self, lines: Lines) {
        let axis = self.axis_mut(lines);
        axis.offsets.rotate_left(std::mem::take(&mut axis.start));
    }
}

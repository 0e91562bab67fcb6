//! A rearrangement of blocks within blocks, kept as a few numbers while the cells stay still.

use super::lens::Lens;
use crate::grid::{CellIndex, Position, Shape};
use crate::moves::{Move, Orientation, Scope, Symmetry};

/// How the blocks of one size are laid out inside those of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Level {
    /// How many small blocks go down and across a large one, in storage.
    stored: Shape,
    orientation: Orientation,
}

impl Level {
    fn seen(self) -> Shape {
        self.orientation.reshape(self.stored)
    }
}

/// A tower of *cuts*, block shapes from one cell up to the whole grid with each dividing the next,
/// and an orientation for each level between two cuts. On 4 x 8, `flip horizontal each 2; quad` is
///
/// ```text
///  cut 4 x 8   +-------+-------+
///   2 x 2, turned      |       |     the quadrants trade places,
///  cut 2 x 4   +---+---+-------+
///   1 x 2, upright |                 the two blocks in each stay as they are,
///  cut 2 x 2   +-+-+
///   2 x 2, mirrored                  and the cells in each block are mirrored.
///  cut 1 x 1   +-+
/// ```
///
/// A flip or a turn of big blocks is that flip or turn on every level inside them, so a move just
/// composes its orientation onto the levels between two cuts. Each digit of a cell's row and column
/// is mapped alone, so a cell's place in storage is a row's share plus a column's: a [`Lens`].
///
/// Invariants: levels run from the innermost out; none is 1 x 1; between operations, neighbours
/// differ in orientation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    levels: Vec<Level>,
}

/// An orientation for all the levels between two cuts.
#[derive(Clone, Copy, Debug)]
pub struct Twist {
    inner: Shape,
    outer: Shape,
    orientation: Orientation,
}

impl Twist {
    /// What `step` does, if it is a flip, turn or quad that covers the grid, in any scope.
    pub fn of_move(step: &Move) -> Option<Self> {
        let symmetry = step.unit_symmetry().filter(|_| step.covers_grid())?;
        let (inner, outer) = match step.scope {
            Scope::Whole => (Shape::CELL, step.grid),
            Scope::Each(side) => (Shape::CELL, Shape::square(side)),
            Scope::Blocks(side) => (Shape::square(side), step.grid),
        };
        // One move is a quad or an orientation, never both.
        Some(Self::of_quads(symmetry, outer).unwrap_or(Self {
            inner,
            outer,
            orientation: symmetry.orientation(),
        }))
    }

    /// `orientation` on all of a grid of shape `grid`.
    pub fn whole(orientation: Orientation, grid: Shape) -> Self {
        Self { inner: Shape::CELL, outer: grid, orientation }
    }

    /// Its orientation, if it lays all of a grid of shape `grid` down as one.
    pub fn as_whole(&self, grid: Shape) -> Option<Orientation> {
        let does_nothing = self.inner == self.outer || self.orientation == Orientation::UPRIGHT;
        let is_whole = (self.inner, self.outer) == (Shape::CELL, grid);
        if does_nothing { Some(Orientation::UPRIGHT) } else { is_whole.then_some(self.orientation) }
    }

    /// What `symmetry` does to a grid of shape `grid`, in order.
    pub fn of_symmetry(symmetry: Symmetry, grid: Shape) -> impl Iterator<Item = Self> {
        Self::of_quads(symmetry, grid).into_iter().chain([Self::whole(symmetry.orientation(), grid)])
    }

    /// What the quads of `symmetry`, if it has any, do to each block of shape `outer`.
    pub fn of_quads(symmetry: Symmetry, outer: Shape) -> Option<Self> {
        (symmetry.quads() != 0).then(|| Self {
            inner: outer.in_blocks_of(Shape::square(2)),
            outer,
            orientation: Orientation::turned(symmetry.quads()),
        })
    }
}

impl View {
    /// The view that shows a grid as it is stored.
    pub fn upright(shape: Shape) -> Self {
        let level = Level { stored: shape, orientation: Orientation::UPRIGHT };
        Self { levels: if shape == Shape::CELL { Vec::new() } else { vec![level] } }
    }

    /// The view that `twists` make of a grid of shape `shape`, if their cuts nest.
    pub fn of(shape: Shape, twists: impl IntoIterator<Item = Twist>) -> Option<Self> {
        let mut view = Self::upright(shape);
        twists.into_iter().all(|twist| view.twist(twist)).then_some(view)
    }

    pub fn is_upright(&self) -> bool {
        self.levels.iter().all(|level| level.orientation == Orientation::UPRIGHT)
    }

    /// Whether neighbours in a row are a whole stored row apart.
    pub fn is_transposed(&self) -> bool {
        self.levels.first().is_some_and(|level| level.orientation.transposed)
    }

    /// The shape of the grid as it is seen.
    pub fn shape(&self) -> Shape {
        self.levels.iter().fold(Shape::CELL, |cut, level| level.seen().times(cut))
    }

    fn stored_shape(&self) -> Shape {
        self.levels.iter().fold(Shape::CELL, |cut, level| level.stored.times(cut))
    }

    /// Composes `twist` on. If its cuts do not nest with the tower's, changes nothing and says no.
    #[must_use]
    pub fn twist(&mut self, twist: Twist) -> bool {
        if twist.orientation == Orientation::UPRIGHT || twist.inner == twist.outer {
            return true;
        }
        let levels = self.cut(twist.inner).and_then(|first| Some(first..self.cut(twist.outer)?));
        for level in &mut self.levels[levels.clone().unwrap_or_default()] {
            level.orientation = level.orientation.then(twist.orientation);
        }
        self.levels.dedup_by(|outer, inner| {
            let alike = outer.orientation == inner.orientation;
            if alike {
                inner.stored = outer.stored.times(inner.stored);
            }
            alike
        });
        levels.is_some()
    }

    /// The twists that make this view out of an upright one, in order.
    pub fn twists(&self) -> impl Iterator<Item = Twist> {
        self.levels.iter().scan(Shape::CELL, |cut, level| {
            let inner = std::mem::replace(cut, level.seen().times(*cut));
            Some(Twist { inner, outer: level.stored.times(inner), orientation: level.orientation })
        })
    }

    /// This view followed by `next`, if their cuts nest.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let mut both = self.clone();
        next.twists().all(|twist| both.twist(twist)).then_some(both)
    }

    /// This view, which keeps the shape, `times` times over, if its cuts nest with themselves.
    pub fn repeated(&self, mut times: u64) -> Option<Self> {
        let (mut sum, mut square) = (Self::upright(self.shape()), self.clone());
        while times > 0 {
            if times % 2 == 1 {
                sum = sum.then(&square)?;
            }
            square = square.then(&square)?;
            times /= 2;
        }
        Some(sum)
    }

    /// The view that undoes it.
    pub fn inverse(&self) -> Self {
        let undone = |level: &Level| Level { stored: level.seen(), orientation: level.orientation.inverse() };
        Self { levels: self.levels.iter().map(undone).collect() }
    }

    /// Makes `block` a cut of the tower, and returns how many levels lie inside it.
    fn cut(&mut self, block: Shape) -> Option<usize> {
        let mut inner = Shape::CELL;
        for index in 0..self.levels.len() {
            if inner == block {
                return Some(index);
            }
            let level = self.levels[index];
            let outer = level.seen().times(inner);
            if outer != block && inner.divides(block) && block.divides(outer) {
                let part = |seen: Shape| Level { stored: level.orientation.reshape(seen), ..level };
                self.levels[index] = part(block.in_blocks_of(inner));
                self.levels.insert(index + 1, part(outer.in_blocks_of(block)));
                return Some(index + 1);
            }
            inner = outer;
        }
        (inner == block).then_some(self.levels.len())
    }

    /// Where the cell at `at` is stored.
    pub fn locate(&self, at: Position) -> CellIndex {
        self.digits().map(|(rows, cols)| rows.offset(at.row) + cols.offset(at.col)).sum()
    }

    /// Fills `lens`, which is zeroed, for the region of its shape that starts at `origin`.
    pub fn show(&self, origin: Position, lens: &mut Lens) {
        for (rows, cols) in self.digits() {
            rows.add_to(&mut lens.rows, origin.row);
            cols.add_to(&mut lens.cols, origin.col);
        }
    }

    /// Each level's digit of the row, and of the column.
    fn digits(&self) -> impl Iterator<Item = (Digit, Digit)> {
        let (mut seen, mut stored) = (Shape::CELL, Shape::CELL);
        let stored_row = self.stored_shape().cols;
        self.levels.iter().map(move |level| {
            let Orientation { reverse_rows, reverse_cols, transposed } = level.orientation;
            let (down, across) = (stored.rows * stored_row, stored.cols);
            let (row_stride, col_stride) = if transposed { (across, down) } else { (down, across) };
            let digit = |unit: usize, base: usize, stride: usize, reversed: bool| Digit {
                unit: unit as u32,
                base: base as u32,
                stride: stride as u32,
                reversed,
            };
            let rows = digit(seen.rows, level.seen().rows, row_stride, reverse_rows);
            let cols = digit(seen.cols, level.seen().cols, col_stride, reverse_cols);
            (seen, stored) = (level.seen().times(seen), level.stored.times(stored));
            (rows, cols)
        })
    }
}

/// One level's digit of a row or column number.
struct Digit {
    unit: u32,
    base: u32,
    /// How far apart in storage two neighbouring values of it are.
    stride: u32,
    reversed: bool,
}

impl Digit {
    fn share(&self, digit: u32) -> CellIndex {
        (if self.reversed { self.base - 1 - digit } else { digit }) * self.stride
    }

    /// Its share of the offset of `line`.
    fn offset(&self, line: usize) -> CellIndex {
        self.share(line as u32 / self.unit % self.base)
    }

    /// Adds its share to `offsets`, which are those of the lines from `first` on.
    fn add_to(&self, mut offsets: &mut [CellIndex], first: usize) {
        if self.base == 1 {
            return;
        }
        let (within, mut digit) = (first as u32 % self.unit, first as u32 / self.unit % self.base);
        // Lines go by in stretches: over which the innermost digit counts on, or an outer one stays.
        let (mut length, whole_length, slope) = match (self.unit, self.reversed) {
            (1, false) => (self.base - digit, self.base, self.stride),
            (1, true) => (self.base - digit, self.base, self.stride.wrapping_neg()),
            _ => (self.unit - within, self.unit, 0),
        };
        while !offsets.is_empty() {
            let (stretch, rest) = offsets.split_at_mut(offsets.len().min(length as usize));
            let mut share = self.share(digit);
            for offset in stretch {
                *offset += share;
                share = share.wrapping_add(slope);
            }
            digit = if self.unit == 1 || digit + 1 == self.base { 0 } else { digit + 1 };
            (offsets, length) = (rest, whole_length);
        }
    }
}

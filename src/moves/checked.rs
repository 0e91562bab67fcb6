//! A move that is known to fit.

use std::fmt;

use super::{Kind, Symmetry};
use crate::grid::{Lines, Position, Region, Shape};

/// How square blocks take part in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope<N> {
    Whole,
    /// The move happens inside every block of this side.
    Each(N),
    /// Blocks of this side move as cells do.
    Blocks(N),
}

/// A move that fits the grid it was checked against. [`super::Request::check`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    pub kind: Kind,
    /// How many times it is applied; negative is counterclockwise, or against a shift's heading.
    pub steps: i128,
    /// The shape of the grid before the move.
    pub grid: Shape,
    /// The part of the grid that it treats as the whole. For a swap, the least that holds its pair.
    pub region: Region,
    pub scope: Scope<usize>,
    /// What trades places, if it is a swap.
    pub pair: Option<Pair>,
}

/// The two things that a swap swaps, in written order. They may be the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Cells(Position, Position),
    Lines(Lines, usize, usize),
}

impl Pair {
    /// The two, in a grid of shape `grid`.
    #[inline]
    pub fn regions(self, grid: Shape) -> [Region; 2] {
        match self {
            Self::Cells(one, other) => [one, other].map(Region::cell),
            Self::Lines(lines, one, other) => [one, other].map(|line| Region::line(lines, line, grid)),
        }
    }
}

impl Move {
    #[inline]
    pub(super) fn swap(pair: Pair, steps: i128, grid: Shape) -> Self {
        let [one, other] = pair.regions(grid);
        Self { kind: Kind::Swap, steps, grid, region: one.hull(other), scope: Scope::Whole, pair: Some(pair) }
    }

    /// The same move, `steps` times in place of its own count.
    pub fn by(&self, steps: i128) -> Self {
        Self { steps, ..*self }
    }

    /// Whether it differs from `other` in nothing but its count.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.region, self.grid, self.scope, self.pair)
            == (other.kind, other.region, other.grid, other.scope, other.pair)
    }

    /// The move that undoes it.
    pub fn inverse(&self) -> Self {
        let grid = self.result();
        let region = if self.covers_grid() { Region::whole(grid) } else { self.region };
        Self { steps: -self.steps, grid, region, ..*self }
    }

    pub fn covers_grid(&self) -> bool {
        self.region.shape == self.grid
    }

    /// What it does to each of its units, if it is a flip, a turn or a quad.
    #[inline]
    pub fn unit_symmetry(&self) -> Option<Symmetry> {
        self.kind.symmetry(self.steps)
    }

    /// The move as a whole-grid symmetry, if it is one.
    #[inline]
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.unit_symmetry().filter(|_| self.scope == Scope::Whole && self.covers_grid())
    }

    /// The rectangle that the move sees: its region, one block, or the blocks as cells.
    pub fn unit(&self) -> Shape {
        match self.scope {
            Scope::Whole => self.region.shape,
            Scope::Each(side) => Shape::square(side),
            Scope::Blocks(side) => self.region.shape.in_blocks_of(Shape::square(side)),
        }
    }

    /// The shape of the grid after the move.
    pub fn result(&self) -> Shape {
        match self.unit_symmetry() {
            Some(symmetry) if self.covers_grid() && !matches!(self.scope, Scope::Each(_)) => {
                symmetry.orientation().reshape(self.grid)
            }
            _ => self.grid,
        }
    }

    /// About how many cells it touches.
    #[inline]
    pub fn footprint(&self) -> usize {
        match (self.pair, self.scope) {
            (Some(pair), _) => 2 * pair.regions(self.grid)[0].shape.area(),
            (None, Scope::Whole) => self.kind.footprint(self.region.shape),
            (None, _) => self.kind.footprint(self.unit()) * (self.region.shape.area() / self.unit().area()),
        }
    }

    /// Whether it is the rings of an odd square, which `rotate R C S` says best.
    fn is_around_a_cell(&self) -> bool {
        let Shape { rows, cols } = self.region.shape;
        self.kind == Kind::Rings && self.scope == Scope::Whole && rows == cols && rows % 2 == 1
    }
}

/// A statement that makes this move.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pair {
            Some(Pair::Cells(one, other)) => {
                return write!(f, "swap {} {} {} {}", one.row + 1, one.col + 1, other.row + 1, other.col + 1);
            }
            Some(Pair::Lines(Lines::Rows, one, other)) => {
                return write!(f, "swap rows {} {}", one + 1, other + 1);
            }
            Some(Pair::Lines(Lines::Cols, one, other)) => {
                return write!(f, "swap cols {} {}", one + 1, other + 1);
            }
            None => {}
        }
        let (rows, cols) = (self.region.rows(), self.region.cols());
        if self.is_around_a_cell() {
            let radius = rows.len() / 2;
            write!(f, "rotate {} {} {radius}", rows.start + radius + 1, cols.start + radius + 1)?;
        } else {
            write!(f, "{}", self.kind)?;
        }
        let mut steps = self.steps;
        if self.kind.has_direction() {
            f.write_str(if steps < 0 { " ccw" } else { " cw" })?;
            steps = steps.abs();
        }
        if steps != 1 {
            write!(f, " by {steps}")?;
        }
        match self.scope {
            Scope::Whole => {}
            Scope::Each(side) => write!(f, " each {side}")?,
            Scope::Blocks(side) => write!(f, " blocks {side}")?,
        }
        match (rows.len(), cols.len()) {
            _ if self.covers_grid() || self.is_around_a_cell() => Ok(()),
            (1, width) if width == self.grid.cols => write!(f, " in row {}", rows.end),
            (height, 1) if height == self.grid.rows => write!(f, " in col {}", cols.end),
            _ => write!(f, " in {} {} {} {}", rows.start + 1, cols.start + 1, rows.end, cols.end),
        }
    }
}

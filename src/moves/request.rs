//! A move as it is written, and its check. This is where the language's coordinates, which count
//! from 1, become the program's, which count from 0.

use std::convert::Infallible;

use super::error::MoveArea;
use super::kind::Need;
use super::{Kind, Move, MoveError, Pair, Scope, Symmetry};
use crate::grid::{Lines, Position, Region, Shape};

/// A move before it has met a grid. `N` is a number, or an expression that will give one.
#[derive(Clone, Debug)]
pub struct Request<N> {
    pub kind: Kind,
    pub direction: Direction,
    pub count: Count<N>,
    pub subject: Subject<N>,
    pub scope: Scope<N>,
}

/// Which way something turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    #[default]
    Clockwise,
    Counterclockwise,
}

impl Direction {
    /// `steps` this way, as a number of clockwise steps.
    pub fn signed(self, steps: i64) -> i128 {
        match self {
            Self::Clockwise => i128::from(steps),
            Self::Counterclockwise => -i128::from(steps),
        }
    }
}

/// How far a move goes.
#[derive(Clone, Copy, Debug)]
pub enum Count<N> {
    Once,
    By(N),
    Degrees(N),
}

/// What a move treats as the whole grid, or what a swap swaps.
#[derive(Clone, Copy, Debug)]
pub enum Subject<N> {
    Grid,
    /// The square of `rotate R C S`.
    Around {
        row: N,
        col: N,
        radius: N,
    },
    In(Area<N>),
    /// The cells of `swap R1 C1 R2 C2`.
    Cells([N; 4]),
    /// The rows or columns of `swap rows A B`.
    Lines(Lines, N, N),
}

/// What follows `in`.
#[derive(Clone, Copy, Debug)]
pub enum Area<N> {
    Corners { top: N, left: N, bottom: N, right: N },
    Line(Lines, N),
}

impl<N> Count<N> {
    #[inline(always)]
    pub fn try_map<'a, M, E>(&'a self, value: impl FnOnce(&'a N) -> Result<M, E>) -> Result<Count<M>, E> {
        Ok(match self {
            Self::Once => Count::Once,
            Self::By(steps) => Count::By(value(steps)?),
            Self::Degrees(degrees) => Count::Degrees(value(degrees)?),
        })
    }
}

impl<N> Area<N> {
    /// The same area with each number replaced, in written order.
    pub fn try_map<'a, M, E>(&'a self, mut value: impl FnMut(&'a N) -> Result<M, E>) -> Result<Area<M>, E> {
        Ok(match self {
            Self::Corners { top, left, bottom, right } => Area::Corners {
                top: value(top)?,
                left: value(left)?,
                bottom: value(bottom)?,
                right: value(right)?,
            },
            Self::Line(lines, number) => Area::Line(*lines, value(number)?),
        })
    }

    pub fn map<'a, M>(&'a self, mut value: impl FnMut(&'a N) -> M) -> Area<M> {
        let Ok(area) = self.try_map(|number| Ok::<M, Infallible>(value(number)));
        area
    }
}

impl<N> Request<N> {
    /// One step of `kind` on the whole grid.
    pub const fn plain(kind: Kind, direction: Direction) -> Self {
        Self { kind, direction, count: Count::Once, subject: Subject::Grid, scope: Scope::Whole }
    }

    /// Every number in it.
    pub fn numbers(&self) -> Vec<&N> {
        let mut numbers = Vec::new();
        self.map(|number| numbers.push(number));
        numbers
    }

    #[inline(always)]
    pub fn map<'a, M>(&'a self, mut value: impl FnMut(&'a N) -> M) -> Request<M> {
        let Ok(request) = self.try_map(|number| Ok::<M, Infallible>(value(number)));
        request
    }

    /// The same request with each number replaced.
    #[inline(always)]
    pub fn try_map<'a, M, E>(
        &'a self,
        mut value: impl FnMut(&'a N) -> Result<M, E>,
    ) -> Result<Request<M>, E> {
        let subject = match &self.subject {
            Subject::Grid => Subject::Grid,
            Subject::Around { row, col, radius } => {
                Subject::Around { row: value(row)?, col: value(col)?, radius: value(radius)? }
            }
            Subject::In(area) => Subject::In(area.try_map(&mut value)?),
            Subject::Cells([a, b, c, d]) => Subject::Cells([value(a)?, value(b)?, value(c)?, value(d)?]),
            Subject::Lines(lines, a, b) => Subject::Lines(*lines, value(a)?, value(b)?),
        };
        let count = self.count.try_map(&mut value)?;
        let scope = match &self.scope {
            Scope::Whole => Scope::Whole,
            Scope::Each(side) => Scope::Each(value(side)?),
            Scope::Blocks(side) => Scope::Blocks(value(side)?),
        };
        Ok(Request { kind: self.kind, direction: self.direction, count, subject, scope })
    }
}

impl Count<i64> {
    #[inline]
    pub fn steps(self) -> Result<i64, MoveError> {
        match self {
            Self::Once => Ok(1),
            Self::By(steps) => Ok(steps),
            Self::Degrees(degrees) if degrees % 90 == 0 => Ok(degrees / 90),
            Self::Degrees(degrees) => Err(MoveError::Degrees { degrees }),
        }
    }
}

impl Area<i64> {
    /// The area as a region of a grid of shape `grid`.
    pub fn check(self, grid: Shape) -> Result<Region, MoveError> {
        let (top, left, bottom, right) = match self {
            Self::Corners { top, left, bottom, right } => (top, left, bottom, right),
            Self::Line(Lines::Rows, row) => (row, 1, row, grid.cols as i64),
            Self::Line(Lines::Cols, col) => (1, col, grid.rows as i64, col),
        };
        let (first, last) = (position(top, left, grid)?, position(bottom, right, grid)?);
        if bottom < top {
            return Err(MoveError::Backwards { lines: Lines::Rows, first: top, last: bottom });
        }
        if right < left {
            return Err(MoveError::Backwards { lines: Lines::Cols, first: left, last: right });
        }
        Ok(Region { origin: first, shape: Shape::new(last.row - first.row + 1, last.col - first.col + 1) })
    }
}

impl Request<i64> {
    /// The move, if it fits a grid of shape `grid`.
    #[inline]
    pub fn check(&self, grid: Shape) -> Result<Move, MoveError> {
        let steps = self.direction.signed(self.count.steps()?);
        let (region, whole) = match self.subject {
            Subject::Grid => (Region::whole(grid), MoveArea::Grid),
            Subject::Around { row, col, radius } => (square(row, col, radius, grid)?, MoveArea::Region),
            Subject::In(area) => (area.check(grid)?, MoveArea::Region),
            Subject::Cells([row, col, other_row, other_col]) => {
                let pair = Pair::Cells(position(row, col, grid)?, position(other_row, other_col, grid)?);
                return Ok(Move::swap(pair, steps, grid));
            }
            Subject::Lines(lines, one, other) => {
                let pair = Pair::Lines(lines, line(lines, one, grid)?, line(lines, other, grid)?);
                return Ok(Move::swap(pair, steps, grid));
            }
        };
        let (scope, operand) = match self.scope {
            Scope::Whole => (Scope::Whole, whole),
            Scope::Each(side) => (Scope::Each(block_side(side, whole, region.shape)?), MoveArea::Block),
            Scope::Blocks(side) => {
                (Scope::Blocks(block_side(side, whole, region.shape)?), MoveArea::GridOfBlocks)
            }
        };
        let checked = Move { kind: self.kind, steps, grid, region, scope, pair: None };
        let shape = checked.unit();
        self.kind.need().map_or(Ok(()), |need| meet(need, self.kind, operand, shape))?;
        let swaps_sides = |turn: Symmetry| turn.orientation().reshape(shape) != shape;
        if whole == MoveArea::Region && checked.unit_symmetry().is_some_and(swaps_sides) {
            return Err(MoveError::ChangesShape { kind: self.kind, shape: region.shape });
        }
        Ok(checked)
    }
}

/// Fails unless `operand`, which has `shape`, meets the `need` of `kind`.
fn meet(need: Need, kind: Kind, operand: MoveArea, shape: Shape) -> Result<(), MoveError> {
    let odd_side = |lines: Lines| Err(MoveError::OddSide { kind, operand, shape, lines });
    match need {
        Need::EvenSides if shape.rows % 2 == 1 => odd_side(Lines::Rows),
        Need::EvenSides if shape.cols % 2 == 1 => odd_side(Lines::Cols),
        Need::Ring if shape.rows.min(shape.cols) < 2 => Err(MoveError::NoRing { kind, operand, shape }),
        Need::OddSquare if shape.rows != shape.cols || shape.rows.is_multiple_of(2) => {
            Err(MoveError::NoOddSquare { kind, operand, shape })
        }
        Need::EvenSides | Need::Ring | Need::OddSquare => Ok(()),
    }
}

/// The cell of a grid of shape `grid` that a script calls `row`, `col`.
#[inline]
pub fn position(row: i64, col: i64, grid: Shape) -> Result<Position, MoveError> {
    Ok(Position::new(line(Lines::Rows, row, grid)?, line(Lines::Cols, col, grid)?))
}

#[inline]
fn line(lines: Lines, number: i64, grid: Shape) -> Result<usize, MoveError> {
    match number {
        ..=0 => Err(MoveError::BeforeFirst { lines, number }),
        _ if number > lines.count(grid) as i64 => Err(MoveError::PastLast { lines, number, grid }),
        _ => Ok(number as usize - 1),
    }
}

fn square(row: i64, col: i64, radius: i64, grid: Shape) -> Result<Region, MoveError> {
    let centre = position(row, col, grid)?;
    if radius < 0 {
        return Err(MoveError::NegativeRadius { radius });
    }
    let room = |lines: Lines| lines.of(centre).min(lines.count(grid) - 1 - lines.of(centre));
    for (lines, middle) in [(Lines::Rows, i128::from(row)), (Lines::Cols, i128::from(col))] {
        if radius > room(lines) as i64 {
            let (first, last) = (middle - i128::from(radius), middle + i128::from(radius));
            let largest = room(Lines::Rows).min(room(Lines::Cols));
            return Err(MoveError::SquareOutside { lines, first, last, grid, largest });
        }
    }
    let radius = radius as usize;
    Ok(Region {
        origin: Position::new(centre.row - radius, centre.col - radius),
        shape: Shape::square(2 * radius + 1),
    })
}

fn block_side(side: i64, operand: MoveArea, shape: Shape) -> Result<usize, MoveError> {
    match usize::try_from(side) {
        Ok(0) | Err(_) => Err(MoveError::EmptyBlock { side }),
        Ok(fitting) if Shape::square(fitting).divides(shape) => Ok(fitting),
        Ok(_) => Err(MoveError::UnevenBlocks { side, operand, shape }),
    }
}

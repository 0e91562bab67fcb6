//! Why a move does not fit.

use std::fmt;

use miette::Diagnostic;
use thiserror::Error;

use super::Kind;
use crate::base::diagnostic::counted;
use crate::grid::{Lines, Shape};

/// The rectangle that a move was asked to work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveArea {
    Grid,
    Region,
    Block,
    GridOfBlocks,
}

impl fmt::Display for MoveArea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Grid => "this grid",
            Self::Region => "this rectangle",
            Self::Block => "each block",
            Self::GridOfBlocks => "the grid of blocks",
        })
    }
}

#[derive(Debug, Error, Diagnostic, PartialEq, Eq)]
pub enum MoveError {
    #[error("there is no {} {number}: {}s count from 1", lines.noun(), lines.noun())]
    #[diagnostic(code(gridspin::moves::counts_from_one), help("the top left cell is row 1, column 1"))]
    BeforeFirst { lines: Lines, number: i64 },

    #[error("there is no {} {number}: the grid has {}s 1..{}", lines.noun(), lines.noun(), lines.count(*grid))]
    #[diagnostic(code(gridspin::moves::outside), help("the grid is {grid}, and the row comes first"))]
    PastLast { lines: Lines, number: i64, grid: Shape },

    #[error("the radius is {radius}, and it cannot be negative")]
    #[diagnostic(code(gridspin::moves::negative_radius), help("to go the other way, add `ccw`"))]
    NegativeRadius { radius: i64 },

    #[error(
        "the square does not fit: it spans {}s {first}..{last}, but the grid has {}s 1..{}",
        lines.noun(), lines.noun(), lines.count(*grid)
    )]
    #[diagnostic(code(gridspin::moves::does_not_fit), help("the largest radius that fits here is {largest}"))]
    SquareOutside { lines: Lines, first: i128, last: i128, grid: Shape, largest: usize },

    #[error("the rectangle runs backwards, from {} {first} to {} {last}", lines.noun(), lines.noun())]
    #[diagnostic(
        code(gridspin::moves::backwards),
        help("give the top left corner and then the bottom right one: `in R1 C1 R2 C2`")
    )]
    Backwards { lines: Lines, first: i64, last: i64 },

    #[error("blocks cannot have side {side}")]
    #[diagnostic(code(gridspin::moves::block_side), help("a block's side is at least 1"))]
    EmptyBlock { side: i64 },

    #[error("blocks of side {side} do not tile {operand}, which is {shape}")]
    #[diagnostic(code(gridspin::moves::block_side), help("the side must divide both {} and {}", shape.rows, shape.cols))]
    UnevenBlocks { side: i64, operand: MoveArea, shape: Shape },

    #[error("`{kind}` needs even sides; {operand} has {}", counted(lines.count(*shape), lines.noun()))]
    #[diagnostic(code(gridspin::moves::odd_side), help("{shape} cannot be cut in half both ways"))]
    OddSide { kind: Kind, operand: MoveArea, shape: Shape, lines: Lines },

    #[error("`{kind}` needs at least 2 rows and 2 columns; {operand} is {shape}")]
    #[diagnostic(code(gridspin::moves::no_border), help("to slide a single row or column, use `shift`"))]
    NoRing { kind: Kind, operand: MoveArea, shape: Shape },

    #[error("`{kind}` needs a square with an odd side; {operand} is {shape}")]
    #[diagnostic(code(gridspin::moves::no_star), help("pick such a square with `in R1 C1 R2 C2`"))]
    NoOddSquare { kind: Kind, operand: MoveArea, shape: Shape },

    #[error("`{kind}` would make this {shape} rectangle {}", shape.transposed())]
    #[diagnostic(
        code(gridspin::moves::changes_shape),
        help("with `in`, the result must have the rectangle's shape, so use a square")
    )]
    ChangesShape { kind: Kind, shape: Shape },

    #[error("`turn` cannot make {}", counted(degrees, "degree"))]
    #[diagnostic(
        code(gridspin::moves::degrees),
        help("degrees are a multiple of 90; to count quarter turns, write `turn by N`")
    )]
    Degrees { degrees: i64 },
}

//! The kinds of move, and every fact that differs between them, short of moving cells.
//!
//! No `match` here has a catch-all, so the compiler asks about a new kind in each.

use std::fmt;

use super::Symmetry;
use crate::grid::{Lines, Shape};

/// A move without its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(enum_iterator::Sequence))]
pub enum Kind {
    Rings,
    Border,
    Star,
    Flip(Mirror),
    Turn,
    Quad,
    Shift(Heading),
    Swap,
}

/// What a `flip` swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(enum_iterator::Sequence))]
pub enum Mirror {
    /// Top and bottom.
    Vertical,
    /// Left and right.
    Horizontal,
    /// Top right and bottom left.
    Diagonal,
    /// Top left and bottom right.
    Antidiagonal,
}

/// Where a `shift` slides cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(enum_iterator::Sequence))]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
    Forward,
    Back,
}

impl Heading {
    /// The lines that a shift this way reorders, and whether it sends them to higher numbers. Those
    /// in reading order keep no line together.
    #[inline]
    pub const fn of_lines(self) -> Option<(Lines, bool)> {
        match self {
            Self::Up => Some((Lines::Rows, false)),
            Self::Down => Some((Lines::Rows, true)),
            Self::Left => Some((Lines::Cols, false)),
            Self::Right => Some((Lines::Cols, true)),
            Self::Forward | Self::Back => None,
        }
    }
}

/// What a move requires of the rectangle that it works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    EvenSides,
    /// At least two rows and two columns.
    Ring,
    OddSquare,
}

impl Kind {
    /// Whether `cw` and `ccw` mean anything to it.
    pub const fn has_direction(self) -> bool {
        match self {
            Self::Rings | Self::Border | Self::Star | Self::Turn | Self::Quad => true,
            Self::Flip(_) | Self::Shift(_) | Self::Swap => false,
        }
    }

    pub const fn need(self) -> Option<Need> {
        match self {
            Self::Border => Some(Need::Ring),
            Self::Star => Some(Need::OddSquare),
            Self::Quad => Some(Need::EvenSides),
            Self::Rings | Self::Flip(_) | Self::Turn | Self::Shift(_) | Self::Swap => None,
        }
    }

    /// `steps` clockwise steps of it as a symmetry, if it is one. Only these can swap a grid's sides,
    /// and only these are folded without moving a cell.
    #[inline]
    pub fn symmetry(self, steps: i128) -> Option<Symmetry> {
        // The low byte keeps the remainder mod 4, of negative numbers too.
        let steps = steps as u8;
        Some(match self {
            Self::Turn => Symmetry::new(steps, 0, false),
            Self::Quad => Symmetry::new(0, steps, false),
            Self::Flip(_) if steps.is_multiple_of(2) => Symmetry::IDENTITY,
            Self::Flip(Mirror::Horizontal) => Symmetry::new(0, 0, true),
            Self::Flip(Mirror::Diagonal) => Symmetry::new(1, 0, true),
            Self::Flip(Mirror::Vertical) => Symmetry::new(2, 0, true),
            Self::Flip(Mirror::Antidiagonal) => Symmetry::new(3, 0, true),
            Self::Rings | Self::Border | Self::Star | Self::Shift(_) | Self::Swap => return None,
        })
    }

    /// About how many cells of a rectangle it touches. This picks strategies, and changes no result.
    pub fn footprint(self, rectangle: Shape) -> usize {
        match self {
            Self::Border | Self::Star => rectangle.area().min(2 * (rectangle.rows + rectangle.cols)),
            Self::Rings | Self::Flip(_) | Self::Turn | Self::Quad | Self::Shift(_) => rectangle.area(),
            Self::Swap => 2,
        }
    }
}

/// The words that start the move in a script.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rings => "rotate rings",
            Self::Border => "rotate border",
            Self::Star => "rotate star",
            Self::Flip(Mirror::Vertical) => "flip vertical",
            Self::Flip(Mirror::Horizontal) => "flip horizontal",
            Self::Flip(Mirror::Diagonal) => "flip diagonal",
            Self::Flip(Mirror::Antidiagonal) => "flip antidiagonal",
            Self::Turn => "turn",
            Self::Quad => "quad",
            Self::Shift(Heading::Up) => "shift up",
            Self::Shift(Heading::Down) => "shift down",
            Self::Shift(Heading::Left) => "shift left",
            Self::Shift(Heading::Right) => "shift right",
            Self::Shift(Heading::Forward) => "shift forward",
            Self::Shift(Heading::Back) => "shift back",
            Self::Swap => "swap",
        })
    }
}

//! The kinds of move.

use std::fmt;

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

/// What a `flip` swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
    Forward,
    Back,
}

/// A move without its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Rings,
    Border,
    Star,
    Flip(Mirror),
    Turn,
    Quad,
    Shift(Heading),
}

impl Kind {
    /// Whether `cw` and `ccw` mean anything to it.
    pub const fn has_direction(self) -> bool {
        !matches!(self, Self::Flip(_) | Self::Shift(_))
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
        })
    }
}

//! The modifiers that a move has both before and after it is checked.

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

/// How square blocks take part in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope<N> {
    Whole,
    /// The move happens inside every block of this side.
    Each(N),
    /// Blocks of this side move as cells do.
    Blocks(N),
}

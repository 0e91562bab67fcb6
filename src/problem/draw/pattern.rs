//! Runs, alternations and extremes: what a setter writes on purpose, and chance does not draw at length.

use super::dice::Dice;

/// How the values of one kind go, from cell to cell, pass to pass or move to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// Each is drawn by itself. Cells all differ, if their range allows.
    Free,
    /// So many are drawn, and come round again and again.
    Repeating(u64),
    /// All are this far up their range, or at its top.
    At(u64),
    Middle,
    /// The lowest and the highest by turns. Cells make a checkerboard.
    Alternating,
    /// Up the whole range, again and again.
    InTurn,
    /// Each name, and each grid, keeps to one end of its range.
    EitherEnd,
}

impl Course {
    pub const LOWEST: Self = Self::At(0);
    pub const HIGHEST: Self = Self::At(u64::MAX);

    /// The number of `0..=top` at `place`, unless it is free. `key` is the same for all those of one name.
    pub(super) fn index(self, place: u64, top: u64, key: u64) -> Option<u64> {
        Some(match self {
            Self::Free => return None,
            Self::Repeating(period) => Dice::keyed([key, place % period]).up_to(top),
            Self::At(index) => index.min(top),
            Self::Middle => top / 2,
            Self::Alternating => place % 2 * top,
            Self::InTurn => place % top.saturating_add(1),
            Self::EitherEnd => Dice::new(key).pick(&[0, top]),
        })
    }
}

/// A course for each kind of thing that is read, other than sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub cells: Course,
    pub numbers: Course,
    /// Those of moves, which stand for their labels.
    pub codes: Course,
}

impl Pattern {
    pub const FREE: Self = Self { cells: Course::Free, numbers: Course::Free, codes: Course::Free };
    pub const LOWEST: Self = Self { cells: Course::LOWEST, numbers: Course::LOWEST, codes: Course::LOWEST };
    pub const HIGHEST: Self = Self { cells: Course::HIGHEST, numbers: Course::HIGHEST, ..Self::FREE };

    pub fn any(dice: &mut Dice) -> Self {
        use Course::*;
        let repeating = Repeating(1 + dice.mostly_low(4));
        Self {
            cells: dice.pick(&[Free, Free, Alternating, EitherEnd, EitherEnd, EitherEnd]),
            numbers: dice.pick(&[Free, repeating, Middle, Alternating, InTurn, EitherEnd, EitherEnd]),
            codes: dice.pick(&[Free, Repeating(1), repeating, InTurn]),
        }
    }
}

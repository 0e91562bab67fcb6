//! The 8 ways to lay a rectangle down, and the 32 arrangements that whole-grid `flip`, `turn` and
//! `quad` can reach.

use crate::grid::{Position, Shape};

/// An orientation, told as the way back from a place in the result to its source: count rows from
/// the bottom if `reverse_rows`, columns from the right if `reverse_cols`, and then swap row and
/// column if `transposed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    pub reverse_rows: bool,
    pub reverse_cols: bool,
    pub transposed: bool,
}

impl Orientation {
    pub const UPRIGHT: Self = Self { reverse_rows: false, reverse_cols: false, transposed: false };
    /// Left and right swapped.
    pub const MIRRORED: Self = Self { reverse_cols: true, ..Self::UPRIGHT };

    /// After this many clockwise quarter turns.
    pub const fn turned(quarters: u8) -> Self {
        let quarters = quarters % 4;
        Self {
            reverse_rows: matches!(quarters, 2 | 3),
            reverse_cols: matches!(quarters, 1 | 2),
            transposed: matches!(quarters, 1 | 3),
        }
    }

    /// This orientation followed by `next`.
    pub const fn then(self, next: Self) -> Self {
        let (rows, cols) = if next.transposed {
            (self.reverse_cols, self.reverse_rows)
        } else {
            (self.reverse_rows, self.reverse_cols)
        };
        Self {
            reverse_rows: rows ^ next.reverse_rows,
            reverse_cols: cols ^ next.reverse_cols,
            transposed: self.transposed ^ next.transposed,
        }
    }

    pub const fn inverse(self) -> Self {
        self.then(self).then(self)
    }

    /// Where the contents of `at`, in a result of shape `result`, came from.
    pub const fn source(self, at: Position, result: Shape) -> Position {
        let row = if self.reverse_rows { result.rows - 1 - at.row } else { at.row };
        let col = if self.reverse_cols { result.cols - 1 - at.col } else { at.col };
        if self.transposed { Position::new(col, row) } else { Position::new(row, col) }
    }

    /// What becomes of `shape`.
    pub const fn reshape(self, shape: Shape) -> Shape {
        if self.transposed { shape.transposed() } else { shape }
    }
}

/// Some clockwise turns, then some clockwise `quad`s, then perhaps a left-right mirror.
///
/// Turns and quads commute and each has order 4, and a mirror reverses the turns and quads that
/// come after it. So any run of such moves folds to two sums mod 4 and a parity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self::new(0, 0, false);
    // It is one byte, so that a sum need not wait for three stores. The gaps take the carries.
    const SUMS: u8 = 0b0011_0011;
    const MIRRORED: u8 = 0b1000_0000;

    pub const fn new(turns: u8, quads: u8, mirrored: bool) -> Self {
        Self((turns % 4) | (quads % 4) << 4 | if mirrored { Self::MIRRORED } else { 0 })
    }

    pub const fn turns(self) -> u8 {
        self.0 % 4
    }

    pub const fn quads(self) -> u8 {
        (self.0 >> 4) % 4
    }

    pub const fn is_mirrored(self) -> bool {
        self.0 & Self::MIRRORED != 0
    }

    /// This symmetry followed by `next`.
    #[inline]
    pub const fn then(self, next: Self) -> Self {
        let more = next.0 & Self::SUMS;
        let signed = if self.is_mirrored() { Self::SUMS + 0b0001_0001 - more } else { more };
        Self(((self.0 & Self::SUMS) + signed) & Self::SUMS | (self.0 ^ next.0) & Self::MIRRORED)
    }

    /// This symmetry, `times` times over.
    pub fn repeated(self, times: u64) -> Self {
        (0..times % 4).fold(Self::IDENTITY, |sum, _| sum.then(self))
    }

    pub const fn inverse(self) -> Self {
        self.then(self).then(self)
    }

    /// Where the contents of `at`, in a result of shape `result`, came from.
    pub fn source(self, at: Position, result: Shape) -> Position {
        const QUADRANTS: Shape = Shape::square(2);
        let at = self.orientation().source(at, result);
        if self.quads() == 0 {
            return at;
        }
        let Shape { rows, cols } = self.orientation().reshape(result).in_blocks_of(QUADRANTS);
        let to = Position::new(usize::from(at.row >= rows), usize::from(at.col >= cols));
        let from = Orientation::turned(self.quads()).source(to, QUADRANTS);
        Position::new(at.row + from.row * rows - to.row * rows, at.col + from.col * cols - to.col * cols)
    }

    /// What it does apart from its quads, which may be done first.
    pub const fn orientation(self) -> Orientation {
        let turned = Orientation::turned(self.turns());
        if self.is_mirrored() { turned.then(Orientation::MIRRORED) } else { turned }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all() -> impl Iterator<Item = Symmetry> {
        (0..32).map(|bits| Symmetry::new(bits, bits / 4, bits >= 16))
    }

    #[test]
    fn the_group_laws_hold() {
        for a in all() {
            assert_eq!((a.then(Symmetry::IDENTITY), Symmetry::IDENTITY.then(a)), (a, a));
            assert_eq!(a.then(a).then(a).then(a), Symmetry::IDENTITY);
            for b in all() {
                assert_eq!(a.then(b).orientation(), a.orientation().then(b.orientation()));
                for c in all() {
                    assert_eq!(a.then(b).then(c), a.then(b.then(c)));
                }
            }
        }
    }
}

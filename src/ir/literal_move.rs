//! Moves whose numbers are written out. Nearly all fit in a few bytes, and need no allocation.

use std::sync::Arc;

use crate::action::Cycle;
use crate::base::source::Span;
use crate::moves::{Count, Direction, Kind, Request, Scope, Subject, Symmetry};

/// A long script is millions of these, so each is kept to 24 bytes.
#[derive(Clone, Debug)]
pub struct LiteralMove {
    pub span: Span,
    pub form: LiteralForm,
}

const _: () = assert!(size_of::<LiteralMove>() <= 24);

#[derive(Clone, Debug)]
pub enum LiteralForm {
    Short(ShortMove),
    Long(Arc<LongMove>),
}

#[derive(Debug)]
pub enum LongMove {
    Move(Request<i64>),
    Cycle(Cycle<i64>),
}

impl LiteralForm {
    #[inline]
    pub fn of_move(request: &Request<i64>) -> Self {
        ShortMove::of(request)
            .map_or_else(|| Self::Long(Arc::new(LongMove::Move(request.clone()))), Self::Short)
    }

    pub fn of_cycle(cycle: Cycle<i64>) -> Self {
        Self::Long(Arc::new(LongMove::Cycle(cycle)))
    }
}

#[derive(Clone, Debug)]
pub enum ShortMove {
    /// A move of the whole grid, with the symmetry that it is, if it is one.
    Whole { kind: Kind, direction: Direction, steps: i32, symmetry: Option<Symmetry> },
    /// Any other. Its numbers share 64 bits equally, `width` each, the first lowest.
    Packed { outline: Request<()>, width: u8, numbers: [u8; 8] },
}

impl ShortMove {
    /// `request`, if its numbers are small enough.
    #[inline]
    pub fn of(request: &Request<i64>) -> Option<Self> {
        Self::whole(request).or_else(|| Self::packed(request))
    }

    #[inline]
    fn whole(request: &Request<i64>) -> Option<Self> {
        let Request { kind, direction, count, subject: Subject::Grid, scope: Scope::Whole } = *request else {
            return None;
        };
        let steps = count.steps().ok()?;
        // Quads that come to nothing need even sides all the same, which their symmetry would not say.
        let symmetry =
            kind.symmetry(direction.signed(steps)).filter(|sum| kind != Kind::Quad || sum.quads() != 0);
        Some(Self::Whole { kind, direction, steps: steps.try_into().ok()?, symmetry })
    }

    #[inline]
    fn packed(request: &Request<i64>) -> Option<Self> {
        let mut count = 0;
        request.map(|_| count += 1);
        let (width, mut bits, mut used) = (u64::BITS.checked_div(count)?, 0, 0);
        let outline = request.try_map(|&number| {
            let field = number.cast_unsigned() & (u64::MAX >> (u64::BITS - width));
            (bits, used) = (bits | field << used, used + width);
            if lowest(field, width) == number { Ok(()) } else { Err(()) }
        });
        Some(Self::Packed { outline: outline.ok()?, width: width as u8, numbers: bits.to_le_bytes() })
    }

    #[inline]
    pub fn request(&self) -> Request<i64> {
        match *self {
            Self::Whole { kind, direction, steps, .. } => {
                Request { count: Count::By(steps.into()), ..Request::plain(kind, direction) }
            }
            Self::Packed { ref outline, width, numbers } => {
                let mut bits = u64::from_le_bytes(numbers);
                outline.map(|()| {
                    let number = lowest(bits, width.into());
                    bits = bits.unbounded_shr(width.into());
                    number
                })
            }
        }
    }
}

/// The signed number in the lowest `width` of `bits`.
#[inline]
fn lowest(bits: u64, width: u32) -> i64 {
    (bits << (u64::BITS - width)).cast_signed() >> (u64::BITS - width)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::{Lines, Shape};
    use crate::moves::Area;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn a_short_move_is_checked_as_its_request_is(
            kind in prop::sample::select(enum_iterator::all::<Kind>().collect::<Vec<_>>()),
            numbers in prop::array::uniform6(prop_oneof![8 => -2..9_i64, 1 => (any::<i64>(), 0..64).prop_map(|(bits, shift)| bits >> shift)]),
            forms in (0..5_usize, 0..3_usize, 0..3_usize),
        ) {
            let [a, b, c, d, steps, side] = numbers;
            let subject = [
                Subject::Grid,
                Subject::Around { row: a, col: b, radius: c },
                Subject::In(Area::Corners { top: a, left: b, bottom: c, right: d }),
                Subject::In(Area::Line(Lines::Cols, a)),
                Subject::Lines(Lines::Rows, a, b),
            ][forms.0];
            let count = [Count::Once, Count::By(steps), Count::Degrees(steps.wrapping_mul(45))][forms.1];
            let scope = [Scope::Whole, Scope::Each(side), Scope::Blocks(side)][forms.2];
            let request = Request { kind, direction: Direction::Counterclockwise, count, subject, scope };
            match ShortMove::of(&request) {
                Some(short) => prop_assert_eq!(short.request().check(Shape::square(8)), request.check(Shape::square(8))),
                None => prop_assert!(request.numbers().iter().any(|number| number.unsigned_abs() >= 512)),
            }
        }
    }
}

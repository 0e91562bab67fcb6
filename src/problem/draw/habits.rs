//! How the numbers of one name go, from pass to pass of a loop or from move to move.

use super::dice::Dice;

/// Which pass or move is being drawn. Outside a loop, it is the only one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    /// It counts from 0.
    pub index: u64,
    /// How many there will be, or 0 if that is not known.
    pub count: u64,
    /// How often this one has been refused.
    pub retries: u32,
}

/// A way to share a wide range among the passes of a loop, so that the last still find room in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// For a fixed range, with a `require` that the numbers all differ.
    Shuffled,
    /// For a range that the numbers before have narrowed from below, or whose width they have used up.
    FromBelow,
    FromAbove,
    /// For a fixed range, with a `require` that the numbers be in order.
    Rising,
    Falling,
}

impl Pace {
    pub const ALL: [Self; 5] =
        [Self::Shuffled, Self::FromBelow, Self::FromAbove, Self::Rising, Self::Falling];

    /// A number of `0..=top`, unless that is too narrow to share.
    pub(super) fn draw(self, turn: Turn, top: u64, seed: u64, dice: &mut Dice) -> Option<u64> {
        let left = turn.count.checked_sub(turn.index).filter(|&left| left > 0 && left - 1 <= top)?;
        Some(match self {
            Self::Shuffled => dice.in_part(shuffled(turn.index, turn.count, seed), turn.count, top),
            Self::FromBelow => dice.in_part(0, left, top),
            Self::FromAbove => top - dice.in_part(0, left, top),
            Self::Rising => dice.in_part(turn.index, turn.count, top),
            Self::Falling => top - dice.in_part(turn.index, turn.count, top),
        })
    }
}

/// Where `index` goes in the shuffle of `0..count` that `seed` picks. Each round can be undone, so no two meet.
fn shuffled(mut index: u64, count: u64, seed: u64) -> u64 {
    let bits = count.ilog2() + 1;
    loop {
        let mut keys = Dice::new(seed);
        for _ in 0..4 {
            index = index.wrapping_mul(keys.seed() | 1).wrapping_add(keys.seed())
                & (u64::MAX >> (u64::BITS - bits));
            index ^= index >> bits.div_ceil(2);
        }
        if index < count {
            return index;
        }
    }
}

/// Where in its range a name's numbers lie, throughout one input.
#[derive(Clone, Copy, Debug)]
pub(super) enum Habit {
    Anywhere,
    Evenly,
    MostlyLow,
    MostlyHigh,
    /// This far at most from the lowest number, or from the highest.
    Low(u64),
    High(u64),
    Ends,
}

impl Habit {
    pub fn any(dice: &mut Dice) -> Self {
        use Habit::*;
        let (plain, odd) =
            ([Anywhere, Evenly], [MostlyLow, MostlyHigh, Low(0), Low(2), High(0), High(2), Ends]);
        if dice.one_in(2) { dice.pick(&plain) } else { dice.pick(&odd) }
    }

    pub fn draw(self, top: u64, dice: &mut Dice) -> u64 {
        match self {
            Self::Anywhere => dice.anywhere(top),
            Self::Evenly => dice.up_to(top),
            Self::MostlyLow => dice.mostly_low(top),
            Self::MostlyHigh => top - dice.mostly_low(top),
            Self::Low(most) => dice.up_to(top.min(most)),
            Self::High(most) => top - dice.up_to(top.min(most)),
            Self::Ends => dice.pick(&[0, top]),
        }
    }
}

/// Which passes of a loop, or which moves, are alike.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rhythm {
    Free,
    /// They come round after this many.
    Period(u64),
    /// Each is repeated, for about this share of them all: a half for 2.
    Runs(u64),
    /// Each is one of this many.
    Few(u64),
}

impl Rhythm {
    pub fn any(dice: &mut Dice) -> Self {
        match dice.up_to(7) {
            0 => Self::Period(1 + dice.mostly_low(4)),
            1 => Self::Runs(2 + dice.mostly_low(30)),
            2 => Self::Few(2 + dice.mostly_low(4)),
            _ => Self::Free,
        }
    }

    /// A number that the turns which are to be alike have in common.
    pub fn beat(self, turn: Turn, seed: u64) -> Option<u64> {
        match self {
            Self::Free => None,
            Self::Period(length) => Some(turn.index % length),
            Self::Runs(count) => Some(turn.index / (turn.count / count).max(2)),
            Self::Few(count) => Some(Dice::keyed([seed, turn.index]).up_to(count - 1)),
        }
    }
}

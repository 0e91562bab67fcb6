//! A range that holds numbers, seen from its lowest to its highest whichever way it was written.

use crate::runtime::Progression;

/// Its numbers are its rungs, which count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ladder {
    lowest: i64,
    step: u64,
    /// The highest rung. A count of rungs would not fit in 64 bits.
    pub top: u64,
}

impl Ladder {
    /// `None` for an empty range.
    pub fn of(range: Progression) -> Option<Self> {
        let top = range.count().checked_sub(1)? as u64;
        Some(Self { lowest: range.first.min(range.at(top)), step: range.step.unsigned_abs(), top })
    }

    /// The places of a list of `length` things.
    pub fn of_indices(length: usize) -> Option<Self> {
        Some(Self { lowest: 0, step: 1, top: length.checked_sub(1)? as u64 })
    }

    pub fn at(self, rung: u64) -> i64 {
        self.lowest.wrapping_add_unsigned(self.step.wrapping_mul(rung))
    }

    /// The highest rung that is not above `number`, or else the lowest.
    pub fn rung_of(self, number: i64) -> u64 {
        (number.max(self.lowest).abs_diff(self.lowest) / self.step).min(self.top)
    }

    /// `number` if it is on the ladder; otherwise its neighbour toward zero, or the nearer end.
    pub fn clamp(self, number: i64) -> i64 {
        let rung = self.rung_of(number);
        let is_above_rung = number < 0 && self.at(rung) < number && rung < self.top;
        self.at(rung + u64::from(is_above_rung))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clamping_rounds_toward_zero_whichever_way_the_range_runs() {
        let ladder = Ladder::of(Progression { first: 90, last: -100, step: -45 }).unwrap();
        assert_eq!([-999, -89, -1, 0, 89, 999].map(|number| ladder.clamp(number)), [-90, -45, 0, 0, 45, 90]);
    }

    #[test]
    fn the_widest_range_does_not_overflow() {
        let ladder = Ladder::of(Progression { first: i64::MIN, last: i64::MAX, step: 1 }).unwrap();
        assert_eq!(
            (ladder.at(ladder.top), ladder.clamp(i64::MIN), ladder.clamp(-1)),
            (i64::MAX, i64::MIN, -1)
        );
    }
}

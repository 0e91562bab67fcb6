//! The numbers of `FIRST..LAST step STEP`.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progression {
    pub first: i64,
    pub last: i64,
    /// Never 0.
    pub step: i64,
}

impl Progression {
    /// How many numbers it has.
    pub fn count(self) -> u128 {
        let reaches = if self.step > 0 { self.first <= self.last } else { self.first >= self.last };
        if reaches { u128::from(self.first.abs_diff(self.last) / self.step.unsigned_abs()) + 1 } else { 0 }
    }

    /// The higher of its two ends, which need not be one of its numbers.
    pub fn highest(self) -> i64 {
        self.first.max(self.last)
    }

    /// The number at `index`, which is less than the count.
    pub fn at(self, index: u64) -> i64 {
        self.first.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    #[inline]
    pub fn contains(self, number: i64) -> bool {
        let (low, high) = if self.step > 0 { (self.first, self.last) } else { (self.last, self.first) };
        (low..=high).contains(&number)
            && (self.step == 1 || number.abs_diff(self.first).is_multiple_of(self.step.unsigned_abs()))
    }
}

impl fmt::Display for Progression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.first, self.last)?;
        if self.step == 1 { Ok(()) } else { write!(f, " step {}", self.step) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_ranges_do_not_overflow() {
        let all = Progression { first: i64::MIN, last: i64::MAX, step: 1 };
        assert_eq!((all.count(), all.at(u64::MAX)), (1 << 64, i64::MAX));
        let down = Progression { first: i64::MAX, last: i64::MIN, step: i64::MIN };
        assert_eq!((down.count(), down.at(1), down.contains(-1), down.contains(0)), (2, -1, true, false));
    }
}

//! The numbers that a `read` allows, from the lowest up, whichever way their range was written.

use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use crate::base::diagnostic::printable;
use crate::base::progression::Progression;
use crate::input::{Allowed, CellFormat, GridFormat};

/// Its numbers have indices, which count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    lowest: i64,
    step: u64,
    /// The highest index. A count of the numbers would not fit in 64 bits.
    pub top: u64,
}

impl Choices {
    pub const ALL: Self = Self { lowest: i64::MIN, step: 1, top: u64::MAX };

    /// `None` for an empty range.
    pub fn of(range: Progression) -> Option<Self> {
        let top = range.count().checked_sub(1)? as u64;
        Some(Self { lowest: range.first.min(range.at(top)), step: range.step.unsigned_abs(), top })
    }

    /// The places in a list of this `length`. `None` for an empty one.
    pub fn of_places(length: usize) -> Option<Self> {
        Some(Self { lowest: 0, step: 1, top: length.checked_sub(1)? as u64 })
    }

    /// Where the cells have an [`alphabet_of`] their own, they are places in that. `None` if no choice is given.
    pub fn of_cells(format: &GridFormat<'_>) -> Option<Self> {
        match (alphabet_of(format), format.cells) {
            (None, CellFormat::Integers(range)) => Self::of(range?.hull()),
            (alphabet, _) => Self::of_places(alphabet?.len()),
        }
    }

    pub fn at(self, index: u64) -> i64 {
        self.lowest.wrapping_add_unsigned(self.step.wrapping_mul(index))
    }

    /// The index of the highest number that is not above `number`, or else the lowest.
    pub fn index_of(self, number: i64) -> u64 {
        (number.max(self.lowest).abs_diff(self.lowest) / self.step).min(self.top)
    }

    /// `number` if it is one of them; otherwise its neighbour toward zero, or the nearer end.
    pub fn clamp(self, number: i64) -> i64 {
        let index = self.index_of(number);
        let is_between = number < 0 && self.at(index) < number && index < self.top;
        self.at(index + u64::from(is_between))
    }
}

/// The one of `numbers`, which are in order and not none, that [`Choices::clamp`] would give for `number`.
pub fn nearest(numbers: &[i64], number: i64) -> i64 {
    let above = numbers.partition_point(|&listed| listed < number).min(numbers.len() - 1);
    numbers[if number > 0 && numbers[above] > number { above.saturating_sub(1) } else { above }]
}

/// How each thing that a cell may hold is written, if those are listed. One that is listed twice is
/// drawn twice as often, unless the cells must differ.
pub fn alphabet_of(format: &GridFormat<'_>) -> Option<Vec<String>> {
    let mut listed: Vec<String> = match format.cells {
        CellFormat::Integers(Some(Allowed::Listed(numbers))) => numbers.iter().map(i64::to_string).collect(),
        CellFormat::Integers(_) => return None,
        CellFormat::Characters { allowed, is_spaced } => alphabet(allowed.unwrap_or_default(), is_spaced),
    };
    let mut seen = FxHashSet::default();
    listed.retain(|written| !format.is_distinct || seen.insert(written.clone()));
    Some(listed)
}

/// The characters of `allowed` that a row can hold. Where it `is_spaced` a space is none, and a control
/// character must not reach a terminal.
pub fn alphabet(allowed: &str, is_spaced: bool) -> Vec<String> {
    let is_visible = |character: &str| !character.trim().is_empty() && printable(character) == character;
    allowed
        .graphemes(true)
        .filter(|&it| is_visible(it) || it == " " && !is_spaced)
        .map(str::to_owned)
        .collect()
}

/// A character of `alphabet` that would not stay apart in a row, such as half of a flag. Whatever joins
/// another character also joins a copy of itself.
pub fn joining_character(alphabet: Vec<String>) -> Option<String> {
    alphabet.into_iter().find(|character| !character.repeat(2).graphemes(true).eq([character.as_str(); 2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clamping_rounds_toward_zero_whichever_way_the_range_runs() {
        let choices = Choices::of(Progression { first: 90, last: -100, step: -45 }).unwrap();
        assert_eq!([-999, -89, -1, 0, 89, 999].map(|number| choices.clamp(number)), [-90, -45, 0, 0, 45, 90]);
    }

    #[test]
    fn the_widest_range_does_not_overflow() {
        let choices = Choices::of(Progression { first: i64::MIN, last: i64::MAX, step: 1 }).unwrap();
        assert_eq!(
            (choices.at(choices.top), choices.clamp(i64::MIN), choices.clamp(-1)),
            (i64::MAX, i64::MIN, -1)
        );
    }
}

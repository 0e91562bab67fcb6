//! A first line that gives the size of the grid below it.

use super::number;
use super::source::is_space;

/// What a first line such as `3 4` or `3` says about the rows below it.
#[derive(Clone, Copy)]
pub struct StatedSize {
    pub rows: usize,
    pub cols: Option<usize>,
}

impl StatedSize {
    pub fn of(line: &str) -> Option<Self> {
        let mut sides = integers(line).map(|side| usize::try_from(side?).ok());
        match (sides.next()??, sides.next(), sides.next()) {
            (rows, None, _) => Some(Self { rows, cols: None }),
            (rows, Some(cols), None) => Some(Self { rows, cols: Some(cols?) }),
            _ => None,
        }
    }

    pub fn matches(self, rows: usize, cols: usize) -> bool {
        self.rows == rows && self.cols.is_none_or(|stated| stated == cols)
    }
}

/// Each word of `line` as an integer. A line of sizes need not use the separator of the rows.
pub fn integers(line: &str) -> impl Iterator<Item = Option<i64>> {
    let words = line.split(|character| is_space(character) || matches!(character, ',' | ';' | '"'));
    words.filter(|word| !word.is_empty()).map(number::integer)
}

//! Remembers what the grammar made of short lines, because a long script has few different ones.
//!
//! A line is known by its exact text or, for `rotate R C S`, by all but the values of its digits,
//! which the grammar does not tell apart.

use std::ops::Range;
use std::str::FromStr;

use rustc_hash::FxHashMap;
use wide::u8x64;

use crate::base::source::Span;
use crate::ir::{Form, ShortMove, Statement};
use crate::moves::Direction;
use crate::syntax::{Node, Rule};

/// Longer lines are not remembered, and no search for a line's end goes further.
const LONGEST_LINE: usize = 64;
const MOST_LINES: usize = 4096;

/// Whether repeated lines are looked up. The result is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caching {
    /// As every run does.
    On,
    /// The plain twin: every line goes through the grammar.
    Off,
}

/// A line that means the same wherever it stands. Its places count from its start.
pub enum Line {
    /// Nothing, or only a comment.
    Blank,
    /// A move whose numbers are all literal.
    Move(Statement),
    /// One step of `rotate R C S`, whose three numbers are plain digits.
    Rotate { numbers: [Range<usize>; 3], direction: Direction, span: Span },
}

impl Line {
    /// What to remember of the move `statement`, which `node` gave in the line at `line`.
    pub fn of(statement: &Statement, node: &Node<'_>, line: Span) -> Self {
        let offset = line.range().start;
        let place = |node: &Node<'_>| node.span().range().start - offset..node.span().range().end - offset;
        let is_plain = |part: &Node<'_>| {
            part.rule() == Rule::signed && part.text().bytes().all(|byte| byte.is_ascii_digit())
        };
        let span = Span::new(place(node).start, place(node).end);
        let numbers = node.parts().required().parts().filter(is_plain).map(|part| place(&part));
        match (&statement.form, Vec::from_iter(numbers).try_into()) {
            (&Form::Short(ShortMove::Rotate { direction, .. }), Ok(numbers)) => {
                Self::Rotate { numbers, direction, span }
            }
            (form, _) => Self::Move(Statement { span, form: form.clone() }),
        }
    }
}

/// The text up to and including the next newline or `;`, padded with zeros. One size for every line
/// spares finding, hashing and comparing it any branch on its length, which could not be predicted.
#[derive(PartialEq, Eq, Hash)]
pub struct Key([u8; LONGEST_LINE]);

impl Key {
    /// The key of the line that `rest` starts with, and that line's length.
    #[inline]
    pub fn of(rest: &[u8]) -> Option<(Self, usize)> {
        /// The window of it that starts `length` before its middle keeps `length` bytes.
        static MASKS: [[u8; LONGEST_LINE]; 2] = [[0xff; LONGEST_LINE], [0; LONGEST_LINE]];
        let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        let window = u8x64::from_array(rest.first_chunk().copied().unwrap_or_else(padded));
        let ends = window.simd_eq(u8x64::splat(b'\n')) | window.simd_eq(u8x64::splat(b';'));
        let length = ends.to_bitmask().trailing_zeros() as usize + 1;
        let mask = MASKS.as_flattened()[LONGEST_LINE.checked_sub(length)?..].first_chunk()?;
        Some((Self((window & u8x64::from_array(*mask)).to_array()), length))
    }

    fn with_zeros(&self) -> Self {
        Self(self.0.map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }))
    }

    fn number<T: FromStr>(&self, place: &Range<usize>) -> Option<T> {
        str::from_utf8(&self.0[place.clone()]).ok()?.parse().ok()
    }
}

/// Bounded maps from a line's text to its meaning.
#[derive(Default)]
pub struct LineCache {
    exact: FxHashMap<Key, Line>,
    /// By their text with every digit a zero.
    rotations: FxHashMap<Key, Line>,
}

impl LineCache {
    /// If the line is known, its move, placed as if the line started the script, or nothing for a blank one.
    #[inline]
    pub fn get(&self, key: &Key) -> Option<Option<Statement>> {
        Some(match self.exact.get(key).or_else(|| self.rotations.get(&key.with_zeros()))? {
            Line::Blank => None,
            Line::Move(statement) => Some(statement.clone()),
            Line::Rotate { numbers: [row, col, radius], direction, span } => {
                let (row, col, radius) = (key.number(row)?, key.number(col)?, key.number(radius)?);
                let form = Form::Short(ShortMove::Rotate { row, col, radius, direction: *direction });
                Some(Statement { span: *span, form })
            }
        })
    }

    pub fn insert(&mut self, key: Key, line: Line) {
        if self.exact.len() + self.rotations.len() == MOST_LINES {
            self.clear();
        }
        match line {
            Line::Blank | Line::Move(..) => self.exact.insert(key, line),
            Line::Rotate { .. } => self.rotations.insert(key.with_zeros(), line),
        };
    }

    pub fn clear(&mut self) {
        self.exact.clear();
        self.rotations.clear();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::base::monitor::Monitor;
    use crate::base::source::Source;
    use crate::compile::{Caching, Names, Start, compile};
    use crate::testing::seeded;

    const PIECES: [&str; 19] = [
        "turn",
        " flip h",
        "rotate 2 2 1",
        "rotate n 2 1",
        "quad by 3 each 2",
        "turn (n)",
        "turn (90\n)",
        "# a; b",
        "turn # c",
        "",
        "turn                                                         cw",
        "turn                                                        ccw",
        "turn                                                          ccw",
        "let n = 1",
        "repeat 2 {",
        "}",
        "else {",
        "print \"x;\"",
        "turn cw cw",
    ];

    fn parsed_both_ways(text: &str) -> [String; 2] {
        let source = Source::new("script", format!("let n = 0\nlet n1 = 1\n{text}"));
        [Caching::On, Caching::Off].map(|caching| {
            format!(
                "{:?}",
                compile(&source, Start::default(), &mut Names::default(), caching, &Monitor::default())
            )
        })
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn cached_lines_parse_as_fresh_ones(
            lines in prop::collection::vec((prop_oneof![4 => 0..14_usize, 1 => 0..PIECES.len()], "\n|;|\r\n"), 0..40),
        ) {
            let text: String = lines.iter().map(|(piece, end)| format!("{}{end}", PIECES[*piece])).collect();
            let [cached, fresh] = parsed_both_ways(&text);
            prop_assert_eq!(cached, fresh);
        }

        #[test]
        fn lines_that_differ_only_in_their_digits_do_too(
            line in " ?(rotate|ROTATE)((,| ) ?(D|D|DD|DD|DDDDD|DDDDDDDDDD|D{20}|-D|D_D|nD|\\(D\\))){3}( cw| ccw| by D| # D)?(\n|\r\n|;)",
            digits in prop::collection::vec(prop::sample::select(vec!['0', '0', '1', '4', '7', '9']), 400),
        ) {
            let mut digits = digits.into_iter();
            let text: String = line.repeat(6).chars().map(|letter| if letter == 'D' { digits.next().unwrap() } else { letter }).collect();
            let [cached, fresh] = parsed_both_ways(&text);
            prop_assert_eq!(cached, fresh);
        }
    }
}

//! Remembers what the grammar made of short lines, because a long script repeats a few of them.

use rustc_hash::FxHashMap;
use wide::u8x64;

use super::Span;
use super::ast::Movement;

/// Longer lines are not remembered, and no search for a line's end goes further.
const LONGEST_LINE: usize = 64;
const MOST_LINES: usize = 4096;

/// A line that means the same wherever it stands: nothing, or a move whose numbers are all literal,
/// with its span within the line.
pub type Line = Option<(Movement, Span)>;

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
}

/// A bounded map from a line's exact text to its meaning.
#[derive(Default)]
pub struct LineCache(FxHashMap<Key, Line>);

impl LineCache {
    #[inline]
    pub fn get(&self, key: &Key) -> Option<&Line> {
        self.0.get(key)
    }

    pub fn insert(&mut self, key: Key, line: Line) {
        if self.0.len() == MOST_LINES {
            self.clear();
        }
        self.0.insert(key, line);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::monitor::Monitor;
    use crate::syntax::parser::{Caching, parse_with};
    use crate::syntax::{Names, Source};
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

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn cached_lines_parse_as_fresh_ones(
            lines in prop::collection::vec((prop_oneof![4 => 0..14_usize, 1 => 0..PIECES.len()], "\n|;|\r\n"), 0..40),
        ) {
            let text: String = lines.iter().map(|(piece, end)| format!("{}{end}", PIECES[*piece])).collect();
            let source = Source::new("script", format!("let n = 0\n{text}"));
            let [cached, fresh] = [Caching::On, Caching::Off].map(|caching| {
                format!("{:?}", parse_with(caching, &source, 0, &mut Names::default(), &Monitor::default()))
            });
            prop_assert_eq!(cached, fresh);
        }
    }
}

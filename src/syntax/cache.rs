//! Remembers what the grammar made of short lines, because a long script repeats a few of them.

use rustc_hash::FxHashMap;

use super::Span;
use super::ast::Movement;

/// Longer lines are not remembered, and no search for a line's end goes further.
const LONGEST_LINE: usize = 64;
const MOST_LINES: usize = 4096;

/// A line that means the same wherever it stands: nothing, or a move whose numbers are all literal,
/// with its span within the line.
pub type Line = Option<(Movement, Span)>;

/// A bounded map from a line's exact text, with the newline or `;` that ends it, to its meaning.
#[derive(Default)]
pub struct LineCache<'a>(FxHashMap<&'a [u8], Line>);

impl<'a> LineCache<'a> {
    /// The line that `rest` starts with and its length, if it is remembered.
    #[inline]
    pub fn get(&self, rest: &[u8]) -> Option<(&Line, usize)> {
        let end = memchr::memchr2(b'\n', b';', &rest[..rest.len().min(LONGEST_LINE)])?;
        self.0.get(&rest[..=end]).map(|line| (line, end + 1))
    }

    /// Remembers that the grammar took exactly `text` as `line`.
    pub fn insert(&mut self, text: &'a str, line: Line) {
        if self.0.len() == MOST_LINES {
            self.clear();
        }
        if text.len() <= LONGEST_LINE {
            self.0.insert(text.as_bytes(), line);
        }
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

    const PIECES: [&str; 16] = [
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
            lines in prop::collection::vec((prop_oneof![4 => 0..11_usize, 1 => 0..16_usize], "\n|;|\r\n"), 0..40),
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

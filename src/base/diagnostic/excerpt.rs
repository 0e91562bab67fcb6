//! A short, clean window around a place in a file.
//!
//! miette prints long lines whole and escape bytes raw, drops a label at the end of a file, and
//! panics on one past column 65,535. It is only ever shown excerpts, which have none of these.

use std::ops::Range;

use super::printable;

/// Lines up to this many characters are shown whole.
const WHOLE_LINE: usize = 100;
/// Of a longer line, this many characters are kept on each side of the place, and of the place.
const MARGIN: usize = 32;

/// One line of a file, or a part of it, with a stretch underlined.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub(super) file: String,
    /// From 0, like `column`, which counts characters.
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) text: String,
    pub(super) underlined: Range<usize>,
    pub(super) label: String,
}

impl Excerpt {
    /// The excerpt for bytes `place` of `text`. The place is clamped to the text and to its first
    /// line. It costs a pass over the text before it, so make one only for a message.
    pub fn new(file: &str, text: &str, place: Range<usize>, label: impl Into<String>) -> Self {
        let start = text.floor_char_boundary(place.start);
        let (line_start, line_end) = line_around(text, start);
        let end = text.ceil_char_boundary(place.end).clamp(start, line_end);
        let (before, within, after) = (&text[line_start..start], &text[start..end], &text[end..line_end]);

        let short = text[line_start..line_end].chars().nth(WHOLE_LINE).is_none();
        let keep = if short { WHOLE_LINE } else { MARGIN };
        let mut window = clean(&last(before, keep));
        let from = window.len();
        window += &clean(&first(within, keep));
        if window.len() == from && after.is_empty() {
            window.push(' ');
        }
        let underlined = from..window.len();
        if within.chars().nth(keep).is_none() {
            window += &clean(&first(after, keep));
        }
        Self {
            file: printable(file).into_owned(),
            line: Self::lines_in(&text.as_bytes()[..line_start]),
            column: before.trim_start_matches('\u{feff}').chars().count(),
            text: window,
            underlined,
            label: label.into(),
        }
    }

    /// For an excerpt of a text that is only the tail of its file: moves it past the `lines` whole
    /// lines, and the `columns` characters of one more, that came before that text.
    pub fn after(mut self, lines: usize, columns: usize) -> Self {
        if self.line == 0 {
            self.column += columns;
        }
        self.line += lines;
        self
    }

    /// The line of the place, from 1.
    pub fn line_number(&self) -> usize {
        self.line + 1
    }

    /// How many lines end in `bytes`, whether with LF, CRLF or CR.
    pub fn lines_in(bytes: &[u8]) -> usize {
        let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
        memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()
    }
}

fn line_around(text: &str, at: usize) -> (usize, usize) {
    let (before, after) = text.as_bytes().split_at(at);
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |found| found + 1);
    (start, at + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len()))
}

fn first(text: &str, count: usize) -> String {
    match text.char_indices().nth(count) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn last(text: &str, count: usize) -> String {
    match text.char_indices().nth_back(count) {
        Some((cut, character)) => format!("...{}", &text[cut + character.len_utf8()..]),
        None => text.to_owned(),
    }
}

fn clean(text: &str) -> String {
    printable(&text.replace('\t', " ").replace('\u{feff}', "")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_around_the_place_and_keeps_its_column() {
        let text = format!("first\r\n{}\x1bbad", "é".repeat(100_000));
        let excerpt = Excerpt::new("file", &text, text.len() - 3..text.len() + 9, "here");
        assert_eq!((excerpt.line, excerpt.column), (1, 100_001));
        assert_eq!(excerpt.text, format!("...{}␛bad", "é".repeat(MARGIN - 1)));
        assert_eq!(&excerpt.text[excerpt.underlined], "bad");
    }

    #[test]
    fn the_end_of_a_file_has_something_to_underline() {
        let excerpt = Excerpt::new("file", "a\rb", 3..3, "here");
        assert_eq!((excerpt.line, excerpt.text.as_str(), excerpt.underlined), (1, "b ", 1..2));
    }
}

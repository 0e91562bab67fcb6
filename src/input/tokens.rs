//! Splits a stream into tokens, through a buffer that stays small however long the stream is.

use std::io::{self, Read};
use std::ops::Range;

use super::cursor::{Cursor, LONGEST_SPACE, space_length};
use super::{CodeTable, Folded};
use crate::base::diagnostic::Excerpt;
use crate::base::digits::{POWERS_OF_TEN, leading_digits};
use crate::base::memory::reserve;
use crate::base::text::{DecodedStream, Encoding};

/// Large enough to make system calls rare, and small enough to stay in the cache.
const BUFFER: usize = if cfg!(any(test, fuzzing)) { 512 } else { 128 * 1024 };
/// At least this much of what was read stays in the buffer, for messages to quote.
const KEPT: usize = BUFFER / 64;
/// No move or element of a list is longer than this, with the white space in and after it.
const LONGEST_SCAN: usize = 64 * 1024;

/// A stretch of the input, in bytes from its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    start: u64,
    end: u64,
}

impl Mark {
    /// An input that is no text may count in units of its own.
    pub const fn new(stretch: Range<u64>) -> Self {
        Self { start: stretch.start, end: stretch.end }
    }

    pub const fn stretch(self) -> Range<u64> {
        self.start..self.end
    }

    pub fn end(self) -> u64 {
        self.end
    }

    /// The stretch that covers both.
    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// What some white space amounts to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Inline,
    LineEnd,
    BlankLine,
    /// Of the input.
    End,
}

/// The white space that has been skipped since the token that ends at `after`.
#[derive(Default)]
struct Space {
    after: u64,
    gap: Gap,
    ends_in_return: bool,
    line_ends: u64,
    /// The spaces after the last of those.
    indent: usize,
    /// How many of those ended that token's line, or a line that has been read as a row.
    taken: u64,
    /// How many blank lines are to be passed over, if they are there, before a row.
    expected: u64,
}

/// An input that is being read.
pub struct Tokens<'a> {
    name: String,
    reader: DecodedStream<'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that is still to be read.
    unread: Range<usize>,
    at_end: bool,
    /// What has left the buffer: bytes, whole lines, and bytes of one more line.
    dropped: (u64, usize, usize),
    last: Mark,
    space: Space,
    /// Up to here the codes are irregular, and are not worth offering to the kernel again.
    irregular_until: u64,
    /// A part of the buffer that is known to hold no line break.
    unbroken: Range<usize>,
}

impl<'a> Tokens<'a> {
    /// Nothing is read until a token is asked for. `name` is for messages.
    pub fn new(name: &str, reader: impl Read + 'a) -> Self {
        Self {
            name: name.to_owned(),
            reader: DecodedStream::new(reader),
            buffer: Vec::new(),
            unread: 0..0,
            at_end: false,
            dropped: (0, 0, 0),
            last: Mark::default(),
            space: Space::default(),
            irregular_until: 0,
            unbroken: 0..0,
        }
    }

    /// The encoding that the user stated.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.reader.stated
    }

    /// Before anything is read.
    pub fn set_encoding(&mut self, stated: Option<&'static Encoding>) {
        self.reader.stated = stated;
    }

    /// The next token, cut off if it runs far past `longest` bytes. Where reads end makes no difference.
    pub fn next(&mut self, longest: usize) -> io::Result<Option<&[u8]>> {
        let (cut, mut searched) = (longest.max(BUFFER) + LONGEST_SPACE, 0);
        loop {
            while let length @ 1.. = space_length(&self.buffer[self.unread.clone()]) {
                self.unread.start += length;
            }
            let rest = &self.buffer[self.unread.clone()][..self.unread.len().min(cut)];
            // No space starts with a visible ASCII character, and those can be passed over many at a time.
            let is_visible =
                |bytes: &&[u8; 16]| bytes.iter().fold(true, |all, byte| all & byte.is_ascii_graphic());
            let visible = 16 * rest[searched..].as_chunks().0.iter().take_while(is_visible).count();
            let space = (searched + visible..rest.len()).find(|&at| space_length(&rest[at..]) > 0);
            let length = space.unwrap_or(rest.len());
            if space.is_some() || length == cut || self.at_end {
                let token = self.unread.start..self.unread.start + length;
                self.unread.start = token.end;
                self.last = if length > 0 {
                    self.mark_of(token.clone())
                } else {
                    Mark { start: self.last.end, ..self.last }
                };
                return Ok(Some(&self.buffer[token]).filter(|token| !token.is_empty()));
            }
            // The last bytes may be the start of a space.
            searched = length.saturating_sub(LONGEST_SPACE - 1);
            self.refill()?;
        }
    }

    /// Skips white space, and says what it comes to since the last token. It stops as soon as
    /// that is `enough`, so that nobody who types the input has to go on to the next line.
    #[inline]
    pub fn skip_space(&mut self, enough: Gap) -> io::Result<Gap> {
        self.start_space();
        while self.space.gap < enough {
            let mut cursor = Cursor::new(&self.buffer[self.unread.clone()]);
            let length = cursor.space();
            if cursor.has_run_out && !self.at_end {
                self.refill()?;
            } else if self.unread.is_empty() {
                return Ok(Gap::End);
            } else if length == 0 {
                break;
            } else {
                let byte = self.buffer[self.unread.start];
                if byte == b'\r' || (byte == b'\n' && !self.space.ends_in_return) {
                    self.space.gap =
                        if self.space.gap == Gap::Inline { Gap::LineEnd } else { Gap::BlankLine };
                    (self.space.line_ends, self.space.indent) = (self.space.line_ends + 1, 0);
                }
                // The second is the start of a no-break space.
                self.space.indent += usize::from(matches!(byte, b' ' | 0xc2));
                self.space.ends_in_return = byte == b'\r';
                self.unread.start += length;
            }
        }
        Ok(self.space.gap)
    }

    #[inline]
    fn start_space(&mut self) {
        if self.space.after != self.last.end {
            self.space = Space { after: self.last.end, taken: 1, ..Space::default() };
        }
    }

    /// Whether the white space that has just been skipped reaches back to the start of a line.
    pub fn is_at_line_start(&self) -> bool {
        self.space.line_ends > 0 || self.space.after == 0
    }

    /// Says that a blank line here is no row for [`Self::line`].
    pub fn expect_blank_line(&mut self) {
        self.start_space();
        self.space.expected += 1;
    }

    /// The next line, as the number of spaces that it starts with and the rest, which is cut off if it runs
    /// far past `longest` bytes. If the last token's line has more on it, it is that.
    pub fn line(&mut self, longest: usize) -> io::Result<Option<(usize, &[u8])>> {
        let (gap, space) = (self.skip_space(Gap::End)?, &mut self.space);
        space.taken = space.line_ends.clamp(space.taken, space.taken + std::mem::take(&mut space.expected));
        if space.line_ends > space.taken {
            space.taken += 1;
            return Ok(Some((0, &[])));
        }
        let indent = if space.line_ends == space.taken { std::mem::take(&mut space.indent) } else { 0 };
        if gap == Gap::End {
            return Ok((indent > 0).then_some((indent, &[])));
        }
        let (cut, mut searched) = (longest.max(BUFFER) + LONGEST_SPACE, 0);
        loop {
            let rest = &self.buffer[self.unread.clone()][..self.unread.len().min(cut)];
            let end = memchr::memchr3(b'\n', b'\r', 0x1a, &rest[searched..]).map(|length| searched + length);
            if end.is_some() || rest.len() == cut || self.at_end {
                let token = self.unread.start..self.unread.start + end.unwrap_or(rest.len());
                (self.unread.start, self.last) = (token.end, self.mark_of(token.clone()));
                return Ok(Some((indent, &self.buffer[token])));
            }
            searched = rest.len();
            self.refill()?;
        }
    }

    /// Skips white space, and makes a token of what `read` then moves over, if it gives anything.
    /// `read` is called anew whenever it has run out of bytes and more have come.
    #[inline]
    pub fn scan<T>(&mut self, mut read: impl FnMut(&mut Cursor<'_>) -> Option<T>) -> io::Result<Option<T>> {
        self.skip_space(Gap::End)?;
        loop {
            let rest = &self.buffer[self.unread.clone()];
            let mut cursor = Cursor::new(&rest[..rest.len().min(LONGEST_SCAN)]);
            let found = read(&mut cursor);
            if cursor.has_run_out && rest.len() >= LONGEST_SCAN {
                return Ok(None);
            }
            if cursor.has_run_out && !self.at_end {
                self.refill()?;
                continue;
            }
            if found.is_some() {
                self.take(0..cursor.at);
            }
            return Ok(found);
        }
    }

    /// Offers `take` each next token while it is a short run of digits between plain spaces, as
    /// nearly all are. The first that is not, or that it refuses, is left for [`Self::next`].
    #[inline]
    pub fn take_digits(&mut self, mut take: impl FnMut(i64) -> bool) {
        let (held, mut token) = (&self.buffer[..self.unread.end], self.unread.start..self.unread.start);
        while let Some((_, place)) = spaced_digits(&held[token.end..]).filter(|&(number, _)| take(number)) {
            token = token.end + place.start..token.end + place.end;
        }
        if !token.is_empty() {
            (self.unread.start, self.last) = (token.end, self.mark_of(token));
        }
    }

    /// The next token, if [`Self::take_digits`] would offer it.
    #[inline(always)]
    pub fn next_if_digits(&mut self) -> Option<i64> {
        let (number, place) = spaced_digits(&self.buffer[self.unread.clone()])?;
        self.take(place);
        Some(number)
    }

    /// The next token, if it is one digit between plain spaces, as nearly every move code is.
    #[inline(always)]
    pub fn next_if_digit(&mut self) -> Option<i64> {
        let &[b' ' | b'\n', digit @ b'0'..=b'9', b' ' | b'\n', ..] = &self.buffer[self.unread.clone()] else {
            return None;
        };
        self.take(1..2);
        Some((digit - b'0').into())
    }

    /// Makes a token of this part of the unread bytes, and moves past it.
    #[inline(always)]
    fn take(&mut self, place: Range<usize>) {
        let token = self.unread.start + place.start..self.unread.start + place.end;
        (self.unread.start, self.last) = (token.end, self.mark_of(token));
    }

    /// Folds some of the next `most` tokens, as far as they are regular one-digit codes and already
    /// at hand. It may fold none; reading one token then makes progress.
    pub fn fold_codes(&mut self, table: &CodeTable, most: u64) -> Folded {
        // `2 * most` bytes cannot hold more than `most` codes.
        let room = usize::try_from(most.saturating_mul(2)).unwrap_or(usize::MAX);
        let rest = &self.buffer[self.unread.clone()];
        let rest = &rest[..rest.len().min(room)];
        if self.dropped.0 + (self.unread.start as u64) < self.irregular_until {
            return Folded::default();
        }
        // The run stops before a space, so that it cannot end in the first digit of a longer token.
        let run = &rest[..rest.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)];
        let Some(folded) = table.fold(run) else {
            self.irregular_until = self.mark_of(self.unread.clone()).start + rest.len() as u64;
            return Folded::default();
        };
        if let Some(code) = run.iter().rposition(u8::is_ascii_digit) {
            self.last = self.mark_of(self.unread.start + code..self.unread.start + code + 1);
        }
        if folded.is_one_line {
            self.unbroken = self.unread.start..self.unread.start + run.len();
        }
        self.unread.start += run.len();
        folded
    }

    /// The last token, or the place just after it once the input has run out.
    pub fn mark(&self) -> Mark {
        self.last
    }

    /// The bytes of the last token, or of a part of it.
    pub fn text(&self, mark: Mark) -> &[u8] {
        &self.buffer[(mark.start - self.dropped.0) as usize..(mark.end - self.dropped.0) as usize]
    }

    /// The line around `mark`. If that has left the buffer, the last token stands in for it.
    pub fn excerpt(&self, mark: Mark, label: &str) -> Excerpt {
        let (bytes, lines, columns) = self.dropped;
        let (mark, label) =
            if mark.start < bytes { (self.last, "the input was read up to here") } else { (mark, label) };
        let held = &self.buffer[..self.unread.end];
        let text_length =
            |offset: u64| String::from_utf8_lossy(&held[..offset.saturating_sub(bytes) as usize]).len();
        let place = text_length(mark.start)..text_length(mark.end);
        Excerpt::new(&self.name, &String::from_utf8_lossy(held), place, label).after(lines, columns)
    }

    fn mark_of(&self, place: Range<usize>) -> Mark {
        Mark { start: self.dropped.0 + place.start as u64, end: self.dropped.0 + place.end as u64 }
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.unread.end == self.buffer.len() {
            self.make_room()?;
        }
        let count = loop {
            match self.reader.read(&mut self.buffer[self.unread.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other?,
            }
        };
        self.unread.end += count;
        self.at_end = count == 0;
        Ok(())
    }

    fn make_room(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            // Zeros from the system cost nothing until they are overwritten, and most inputs are short.
            self.buffer = vec![0; BUFFER];
            return Ok(());
        }
        let cut = self.unread.start.saturating_sub(KEPT);
        let unbroken = std::mem::take(&mut self.unbroken);
        let mut gone = &self.buffer[..if unbroken.end >= cut { unbroken.start.min(cut) } else { cut }];
        // A CRLF that is cut in two is counted with its second half.
        if gone.ends_with(b"\r") && self.buffer.get(gone.len()) == Some(&b'\n') {
            gone = &gone[..gone.len() - 1];
        }
        let (bytes, lines, columns) = self.dropped;
        self.dropped = match memchr::memrchr2(b'\n', b'\r', gone) {
            Some(line_end) => (bytes + cut as u64, lines + Excerpt::lines_in(gone), cut - line_end - 1),
            None => (bytes + cut as u64, lines, columns + cut),
        };
        self.buffer.copy_within(cut.., 0);
        self.unread = self.unread.start - cut..self.unread.end - cut;
        if self.unread.end >= self.buffer.len() / 2 {
            let more = BUFFER.max(self.buffer.len());
            reserve(&mut self.buffer, more).map_err(|_| io::ErrorKind::OutOfMemory)?;
            self.buffer.resize(self.buffer.len() + more, 0);
        }
        Ok(())
    }
}

/// The value and the place of the short run of digits that `bytes` start with, between plain spaces.
#[inline(always)]
fn spaced_digits(bytes: &[u8]) -> Option<(i64, Range<usize>)> {
    let rest = bytes.first_chunk::<20>()?;
    let first = 1 + usize::from(rest[1] == b'\n');
    let (mut number, length) = leading_digits(*rest[first..].first_chunk()?)?;
    let mut at = first + length;
    if rest[at].is_ascii_digit()
        && let Some((low, more)) = leading_digits(*rest[at..].first_chunk()?)
    {
        (number, at) = (number * POWERS_OF_TEN[more] + low, at + more);
    }
    (rest[0].is_ascii_whitespace() && rest[at].is_ascii_whitespace()).then_some((number as i64, first..at))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::Kernel;
    use crate::moves::Symmetry;
    use crate::testing::seeded;

    fn spaces() -> impl Strategy<Value = &'static str> {
        prop_oneof![12 => Just(" "), 1 => prop::sample::select(vec!["\n", "\r\n", "\r", "\t", " \n", "\u{a0}"])]
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn tokens_and_their_lines_survive_refills(words in prop::collection::vec(("-?[0-9]{1,20}|[0-9x]|[a-zé]{14,40}", spaces()), 1..300)) {
            let text: String = words.iter().flat_map(|(word, space)| [word.as_str(), space]).collect();
            let mut tokens = Tokens::new("input", text.as_bytes());
            let mut offset = 0;
            for (word, space) in &words {
                match tokens.next_if_digit().or_else(|| tokens.next_if_digits()) {
                    Some(number) => prop_assert_eq!(Ok(number), word.parse()),
                    None => prop_assert_eq!(tokens.next(100).unwrap(), Some(word.as_bytes())),
                }
                let line = Excerpt::new("input", &text, offset..offset, "").line_number();
                prop_assert_eq!(tokens.excerpt(tokens.mark(), "").line_number(), line);
                offset += word.len() + space.len();
            }
            prop_assert_eq!(tokens.next(100).unwrap(), None);
        }

        #[test]
        fn folding_reads_the_same_codes_as_tokens(codes in prop::collection::vec((1..=3_usize, prop_oneof![30 => Just(" "), 1 => spaces()]), 0..2000)) {
            let symmetries = [Symmetry::new(1, 0, false), Symmetry::new(0, 1, false), Symmetry::new(2, 0, true)];
            let table = CodeTable::new(symmetries.to_vec(), Kernel::Vector);
            let text: String = codes.iter().map(|(code, space)| format!("{code}{space}")).chain(["2 9".into()]).collect();
            let mut tokens = Tokens::new("input", text.as_bytes());
            let mut folded = Folded::default();
            while folded.count < codes.len() as u64 {
                let code = tokens.next(100).unwrap().unwrap()[0];
                folded = folded.then(Folded::of(symmetries[usize::from(code - b'1')]));
                folded = folded.then(tokens.fold_codes(&table, codes.len() as u64 - folded.count));
            }
            let expected = codes.iter().fold(Symmetry::IDENTITY, |sum, (code, _)| sum.then(symmetries[code - 1]));
            prop_assert_eq!((folded.symmetry, folded.count), (expected, codes.len() as u64));
            prop_assert_eq!(tokens.next(100).unwrap(), Some(&b"2"[..]));
            let line = Excerpt::new("input", &text, text.len()..text.len(), "").line_number();
            prop_assert_eq!(tokens.excerpt(tokens.mark(), "").line_number(), line);
        }
    }

    /// Gives one byte at a time, as the slowest of pipes would.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    #[test]
    fn where_reads_end_does_not_change_a_token() {
        for (length, expected) in [(101, 101), (BUFFER, BUFFER), (3 * BUFFER, BUFFER + LONGEST_SPACE)] {
            let text = format!("\u{3000}{}\u{3000}1", "0".repeat(length));
            let bytes = text.as_bytes();
            for mut tokens in [Tokens::new("input", bytes), Tokens::new("input", Trickle(bytes))] {
                assert_eq!(tokens.next(100).unwrap().map(<[u8]>::len), Some(expected));
            }
        }
    }

    /// Searching it anew after each read would take many minutes.
    #[test]
    fn a_long_token_is_searched_once() {
        let row = vec![b'#'; 2_000_000];
        assert!(Tokens::new("input", Trickle(&row)).next(row.len()).unwrap() == Some(&row));
    }

    #[test]
    fn utf16_is_read_as_text() {
        let bytes: Vec<u8> = "\u{feff}12 34\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut tokens = Tokens::new("input", bytes.as_slice());
        assert_eq!(tokens.next(100).unwrap(), Some(&b"12"[..]));
        assert_eq!(tokens.next(100).unwrap(), Some(&b"34"[..]));
        assert_eq!(tokens.next(100).unwrap(), None);
    }

    #[test]
    fn an_empty_utf16_input_has_no_tokens() {
        for mark in [b"\xff\xfe", b"\xfe\xff"] {
            assert_eq!(Tokens::new("input", mark.as_slice()).next(100).unwrap(), None);
        }
    }
}

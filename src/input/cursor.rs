//! Reads the smallest parts of an input from the bytes that are at hand.

use std::borrow::Cow;

use crate::base::digits::leading_digits;

/// The most that [`space_length`] gives.
pub const LONGEST_SPACE: usize = 3;

/// A place in some bytes, which may be only the start of the input.
pub struct Cursor<'a> {
    bytes: &'a [u8],
    pub at: usize,
    /// Whether anything looked past the last byte, so that more bytes might give another result.
    pub has_run_out: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, has_run_out: false }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    #[inline]
    fn peek(&mut self) -> Option<u8> {
        let byte = self.bytes.get(self.at).copied();
        self.has_run_out |= byte.is_none();
        byte
    }

    /// Moves past `byte`, if that is next.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        self.eat_if(|next| next == byte).is_some()
    }

    #[inline]
    pub fn eat_if(&mut self, is_wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        let byte = self.peek().filter(|&byte| is_wanted(byte))?;
        self.at += 1;
        Some(byte)
    }

    /// Moves past white space, and says whether there was any.
    #[inline]
    pub fn eat_spaces(&mut self) -> bool {
        let start = self.at;
        while let length @ 1.. = self.space() {
            self.at += length;
        }
        self.at > start
    }

    #[inline]
    pub fn is_at_word_end(&mut self) -> bool {
        self.space() > 0 || self.peek().is_none()
    }

    /// Whether only spaces and tabs are left of the line.
    pub fn is_at_line_end(&mut self) -> bool {
        let start = self.at;
        while self.eat_if(|byte| matches!(byte, b' ' | b'\t')).is_some() {}
        let next = self.peek();
        self.at = start;
        matches!(next, None | Some(b'\n' | b'\r' | 0x1a))
    }

    /// Whether only white space stands before a comma or a closing bracket.
    pub fn is_at_element_end(&mut self) -> bool {
        let start = self.at;
        self.eat_spaces();
        let next = self.peek();
        self.at = start;
        matches!(next, Some(b',' | b']'))
    }

    #[inline]
    pub fn digit(&mut self) -> Option<u8> {
        self.eat_if(|byte| byte.is_ascii_digit()).map(|digit| digit - b'0')
    }

    /// A sign, if there is one, and digits. The number is `None` if it does not fit in 64 bits.
    #[inline(always)]
    pub fn integer(&mut self) -> Option<Option<i64>> {
        // Up to seven digits are read at once, with no branch on how many they are.
        if let Some((number, length @ ..8)) = self.rest().first_chunk().and_then(|word| leading_digits(*word))
        {
            self.at += length;
            return Some(Some(number as i64));
        }
        self.any_integer()
    }

    fn any_integer(&mut self) -> Option<Option<i64>> {
        let is_negative = match self.peek()? {
            b'-' => self.eat(b'-'),
            b'+' => !self.eat(b'+'),
            0xe2 => "\u{2212}".bytes().all(|byte| self.eat(byte)).then_some(true)?,
            _ => false,
        };
        let mut size = u64::from(self.digit()?);
        while let Some(digit) = self.digit() {
            size = size.saturating_mul(10).saturating_add(digit.into());
        }
        Some(if is_negative { 0_i64.checked_sub_unsigned(size) } else { size.try_into().ok() })
    }

    /// A string of JSON.
    pub fn string(&mut self) -> Option<Cow<'a, str>> {
        let (start, mut has_escape) = (self.at, false);
        self.eat(b'"').then_some(())?;
        while !self.eat(b'"') {
            has_escape |= self.eat(b'\\');
            self.peek().filter(|&byte| byte >= b' ')?;
            self.at += 1;
        }
        if has_escape {
            return serde_json::from_slice::<String>(&self.bytes[start..self.at]).ok().map(Cow::Owned);
        }
        str::from_utf8(&self.bytes[start + 1..self.at - 1]).ok().map(Cow::Borrowed)
    }

    /// Moves past one byte and then up to the first that `ends` takes, or `most` bytes on.
    pub fn skip_to(&mut self, most: usize, ends: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.at;
        while let Some(byte) = self.peek() {
            let is_inside_a_character = byte & 0xc0 == 0x80 && self.at - start < most + 4;
            if self.at > start && !is_inside_a_character && (ends(byte) || self.at - start >= most) {
                break;
            }
            self.at += 1;
        }
        &self.bytes[start..self.at]
    }

    /// The length of the space that is next, or 0.
    #[inline(always)]
    pub fn space(&mut self) -> usize {
        match self.bytes.get(self.at) {
            Some(b' ' | b'\n') => 1,
            Some(b'!'..=b'~') => 0,
            _ => self.rare_space(),
        }
    }

    fn rare_space(&mut self) -> usize {
        let rest = self.rest();
        self.has_run_out |= matches!(rest, [] | [0xc2..=0xff] | [0xe0..=0xff, _]);
        space_length(rest)
    }
}

/// The length of the space that `bytes` starts with, or 0. Besides ASCII's there are those that
/// come with copying from a web page, a BOM, and the end-of-file mark of DOS.
#[inline]
pub fn space_length(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t'..=b'\r' | 0x1a, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

pub fn write_integer(number: i64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn an_integer_is_read_alike_with_or_without_bytes_after_it(digits in "-?[0-9]{1,12}", after in "[ ,x\n][0-9 ]{8}") {
            for text in [digits.clone(), format!("{digits}{after}")] {
                let mut cursor = Cursor::new(text.as_bytes());
                prop_assert_eq!(cursor.integer(), Some(digits.parse().ok()));
                prop_assert_eq!((cursor.at, cursor.has_run_out), (digits.len(), text == digits));
            }
        }
    }
}

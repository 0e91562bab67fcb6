//! How a file's text is stored, which a `save` over the file keeps.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::base::text::{Encoding, UTF_8};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileEncoding {
    pub encoding: &'static Encoding,
    pub has_mark: bool,
}

impl Default for FileEncoding {
    fn default() -> Self {
        Self::unmarked(None)
    }
}

impl FileEncoding {
    /// That in which `bytes` are read, when the user has `stated` one or none.
    pub fn of(bytes: &[u8], stated: Option<&'static Encoding>) -> Self {
        Encoding::for_bom(bytes)
            .map_or(Self::unmarked(stated), |(encoding, _)| Self { encoding, has_mark: true })
    }

    pub fn unmarked(stated: Option<&'static Encoding>) -> Self {
        Self { encoding: stated.unwrap_or(UTF_8), has_mark: false }
    }

    pub fn mark(self) -> &'static [u8] {
        match self.has_mark {
            false => b"",
            true if self.encoding == UTF_16LE => b"\xff\xfe",
            true if self.encoding == UTF_16BE => b"\xfe\xff",
            true => b"\xef\xbb\xbf",
        }
    }

    /// The bytes that follow the mark, or the first character that would not be read back.
    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, char> {
        // `encoding_rs` only reads UTF-16.
        let bytes: Cow<'_, [u8]> = if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0
        };
        // The encoder reports only what it lacks. It writes `¥` in Shift_JIS as `\`, and `ÿþ` in
        // Windows-1252 as a byte-order mark.
        let read_back = self.encoding.decode(&bytes).0;
        let mut read_back = read_back.chars();
        match text.chars().find(|&character| read_back.next() != Some(character)) {
            Some(character) => Err(character),
            None => Ok(bytes),
        }
    }
}

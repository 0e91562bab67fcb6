//! From a reader to bytes, and from bytes to text: the same way for a script, a grid and an input.
//!
//! Text is in the encoding that its byte-order mark names, else in the one that the user stated,
//! else in UTF-8. Nothing is guessed, and bytes that do not fit are an error.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{Decoder, DecoderResult, EUC_KR};
pub use encoding_rs::{Encoding, UTF_8};
use miette::Diagnostic;
use thiserror::Error;

use super::diagnostic::{Error, Excerpt, printable};
use super::memory::reserve;
use super::monitor::Monitor;

#[derive(Debug, Error, Diagnostic)]
enum TextError {
    #[error("{name} is not a text file, or is UTF-16 with no byte-order mark")]
    #[diagnostic(
        code(gridspin::file::not_text),
        help("check the file name; from a spreadsheet, save the sheet as CSV first; if it is UTF-16, {fix}")
    )]
    NotText { name: String, fix: &'static str },

    #[error("{name} is not {encoding} text")]
    #[diagnostic(code(gridspin::file::encoding), help("{fix}"))]
    Malformed { name: String, encoding: &'static str, fix: &'static str },
}

/// All that `reader` gives, or [`io::ErrorKind::FileTooLarge`] if that is over `limit` bytes.
/// `size` is its length if that is known, or else 0. A stop ends it with an error too.
pub fn read_capped(reader: impl Read, size: u64, limit: u64, monitor: &Monitor) -> io::Result<Vec<u8>> {
    const BETWEEN_CHECKS: u64 = 8 << 20;
    let allowed = |length| if length <= limit { Ok(length) } else { Err(io::ErrorKind::FileTooLarge) };
    let mut bytes = Vec::new();
    reserve(&mut bytes, allowed(size)? as usize + 1).map_err(|_| io::ErrorKind::OutOfMemory)?;
    let mut piece = reader.take(BETWEEN_CHECKS);
    loop {
        monitor.check().map_err(io::Error::other)?;
        // Left to grow the buffer itself, `read_to_end` can abort when memory runs out.
        if bytes.len() as u64 > size {
            reserve(&mut bytes, BETWEEN_CHECKS as usize + 1).map_err(|_| io::ErrorKind::OutOfMemory)?;
        }
        piece.read_to_end(&mut bytes)?;
        allowed(bytes.len() as u64)?;
        if piece.limit() > 0 {
            return Ok(bytes);
        }
        piece.set_limit(BETWEEN_CHECKS);
    }
}

/// A whole file as text, without its byte-order mark. `name` is for messages.
///
/// With no `stated` encoding, an error suggests `--encoding`. Where that option does not apply, as to
/// a script, state UTF-8.
pub fn decode(name: &str, mut bytes: Vec<u8>, stated: Option<&'static Encoding>) -> Result<String, Error> {
    let marked = Encoding::for_bom(&bytes);
    let (encoding, mark_length) = marked.unwrap_or((stated.unwrap_or(UTF_8), 0));
    bytes.drain(..mark_length);
    // A grid file may take gigabytes, so UTF-8 stays in the buffer that it came in.
    let decoded = if encoding == UTF_8 {
        String::from_utf8(bytes).map_err(|invalid| invalid.into_bytes())
    } else {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes).map(String::from).ok_or(bytes)
    };
    // No option overrides a mark.
    let stated = marked.map_or(stated, |_| Some(UTF_8));
    let (text, is_sound) = match decoded {
        Ok(text) => (text, true),
        Err(bytes) => (encoding.decode_without_bom_handling(&bytes).0.into_owned(), false),
    };
    let name = printable(name).into_owned();
    if memchr::memchr(0, text.as_bytes()).is_some() {
        let fix = if stated.is_none() { "pass `--encoding utf-16le`" } else { "save it as UTF-8" };
        return Err(Error::new(TextError::NotText { name, fix }));
    }
    if is_sound {
        return Ok(text);
    }
    let (at, encoding) = (text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0), encoding_name(encoding));
    let place = Excerpt::new(&name, &text, at..at + 1, format!("this is not {encoding}"));
    Err(Error::new(TextError::Malformed { name, encoding, fix: encoding_fix(stated) }).at(place))
}

/// What to do about bytes that are no text, when `stated` is the encoding that the user gave for them.
pub fn encoding_fix(stated: Option<&'static Encoding>) -> &'static str {
    match stated {
        None => {
            "name its encoding, as in `--encoding cp949` (Korean) or `--encoding cp1252` (Western), or save it as UTF-8"
        }
        Some(encoding) if encoding == UTF_8 => "save it as UTF-8",
        Some(_) => "check which encoding it has, or save it as UTF-8",
    }
}

pub fn encoding_name(encoding: &'static Encoding) -> &'static str {
    // What the web calls EUC-KR is CP949, the code page of Korean Windows.
    if encoding == EUC_KR { "CP949" } else { encoding.name() }
}

/// [`decode`] for a stream, which never waits for more than the character that is arriving.
///
/// Malformed bytes come out as bytes that are not UTF-8, so that whoever reads them can say where they are.
pub struct DecodedStream<'a> {
    reader: Box<dyn Read + 'a>,
    /// It counts as it is when the first bytes arrive.
    pub stated: Option<&'static Encoding>,
    decoder: Option<Decoder>,
    decoded: VecDeque<u8>,
    /// Whether the rest needs no decoder, and so no copy.
    passes_through: bool,
}

impl<'a> DecodedStream<'a> {
    pub fn new(reader: impl Read + 'a) -> Self {
        let (stated, decoder, decoded, passes_through) = Default::default();
        Self { reader: Box::new(reader), stated, decoder, decoded, passes_through }
    }

    /// No `bytes` are the end of the stream.
    fn decode(&mut self, mut bytes: &[u8]) {
        const NEVER_IN_UTF_8: u8 = 0xff;
        let decoder = self.decoder.get_or_insert_with(|| self.stated.unwrap_or(UTF_8).new_decoder());
        let (is_last, mut piece) = (bytes.is_empty(), [0; 1024]);
        loop {
            let (result, taken, made) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut piece, is_last);
            self.decoded.extend(&piece[..made]);
            bytes = &bytes[taken..];
            match result {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => self.decoded.push_back(NEVER_IN_UTF_8),
            }
        }
        if is_last {
            (self.reader, self.passes_through) = (Box::new(io::empty()), true);
        }
    }
}

impl Read for DecodedStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() && !buffer.is_empty() {
            let count = self.reader.read(buffer)?;
            // No byte-order mark starts with ASCII.
            self.passes_through |=
                self.decoder.is_none() && self.stated.unwrap_or(UTF_8) == UTF_8 && buffer[0].is_ascii();
            if self.passes_through {
                return Ok(count);
            }
            self.decode(&buffer[..count]);
        }
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GB18030, SHIFT_JIS, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    /// The text of `bytes`, which a stream must give too wherever it is cut in two.
    #[track_caller]
    fn text_of(bytes: &[u8], stated: Option<&'static Encoding>) -> Option<String> {
        let whole = decode("file", bytes.to_vec(), stated).ok();
        for cut in 0..bytes.len() {
            let mut stream = DecodedStream::new(bytes[..cut].chain(&bytes[cut..]));
            stream.stated = stated;
            assert_eq!(io::read_to_string(stream).ok(), whole, "cut at {cut}");
        }
        whole
    }

    #[test]
    fn a_mark_names_the_encoding_whatever_was_stated() {
        for text in ["1 가😀\r\n", ""] {
            let marked = format!("\u{feff}{text}");
            let utf16 = |order: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(order));
            for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into()] {
                assert_eq!(text_of(&bytes, None).as_deref(), Some(text));
                assert_eq!(text_of(&bytes, Some(EUC_KR)).as_deref(), Some(text));
            }
        }
    }

    #[test]
    fn any_other_encoding_is_an_error_until_it_is_stated() {
        let cases = [
            (WINDOWS_1252, "20°C"),
            (SHIFT_JIS, "■□\n"),
            (WINDOWS_1251, "1 Игорь"),
            (EUC_KR, "가 똠\n"),
            (GB18030, "旋转😀"),
        ];
        for (encoding, text) in cases {
            let bytes = encoding.encode(text).0;
            assert_eq!(text_of(&bytes, None), None);
            assert_eq!(text_of(&bytes, Some(encoding)).as_deref(), Some(text));
            assert_eq!(text_of(text.as_bytes(), None).as_deref(), Some(text));
        }
        assert!(decode("file", b"1\0 \0".into(), None).is_err());
        assert_eq!(text_of(b"1\0 \0", Some(UTF_16LE)).as_deref(), Some("1 "));
    }

    #[test]
    fn bytes_that_do_not_fit_the_encoding_are_never_replaced() {
        assert_eq!(text_of(b"1 \xb0 2", Some(EUC_KR)), None);
        assert_eq!(text_of(b"1 \xb0", Some(EUC_KR)), None);
        assert_eq!(text_of(b"\xff\xfe\x3d\xd8\x31\0", None), None);
    }

    #[test]
    fn a_stream_gives_a_short_first_line_without_waiting_for_more() {
        struct Silent;
        impl Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
        for stated in [None, Some(EUC_KR)] {
            let mut stream = DecodedStream::new(b"5\n".chain(Silent));
            stream.stated = stated;
            assert_eq!(stream.read(&mut [0; 8]).unwrap(), 2);
        }
    }

    #[test]
    fn a_read_ends_at_its_cap() {
        let read = |reader: &mut dyn Read, size| read_capped(reader, size, 3, &Monitor::default());
        assert_eq!(read(&mut &b"abc"[..], 0).unwrap(), b"abc");
        assert_eq!(read(&mut io::repeat(0), 0).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
        assert_eq!(read(&mut io::empty(), 4).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }
}

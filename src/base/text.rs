//! From a reader to bytes, and from bytes to text: the same way for a script, a grid and an input.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use miette::Diagnostic;
use thiserror::Error;

use super::diagnostic::{Error, Excerpt, printable};
use super::memory::{reserve, room_for};
use super::monitor::Monitor;

/// The detector takes 0.1 s for a megabyte, so it sees only this much past the leading ASCII.
const SAMPLE_BYTES: usize = 16 << 10;

#[derive(Debug, Error, Diagnostic)]
enum TextError {
    #[error("{name} is not a text file")]
    #[diagnostic(
        code(gridspin::file::not_text),
        help("check the file name; from a spreadsheet, save the sheet as CSV first")
    )]
    NotText { name: String },

    #[error("{name} is not text in any one encoding")]
    #[diagnostic(code(gridspin::file::encoding), help("save it again as UTF-8"))]
    Malformed { name: String },

    #[error("read {name} in the encoding {encoding}; if its text looks wrong, save it as UTF-8")]
    #[diagnostic(code(gridspin::file::legacy_encoding), severity(Advice))]
    Legacy { name: String, encoding: &'static str },
}

/// All that `reader` gives, or [`io::ErrorKind::FileTooLarge`] if that is over `limit` bytes.
/// `size` is its length if that is known, or else 0. A stop ends it with an error too.
pub fn read_capped(reader: impl Read, size: u64, limit: u64, monitor: &Monitor) -> io::Result<Vec<u8>> {
    const BETWEEN_CHECKS: u64 = 8 << 20;
    let allowed = |length| if length <= limit { Ok(length) } else { Err(io::ErrorKind::FileTooLarge) };
    let mut bytes = room_for(allowed(size)? as usize + 1).map_err(|_| io::ErrorKind::OutOfMemory)?;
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

/// A whole file as text, without its byte-order mark.
#[derive(Debug)]
pub struct Decoded {
    pub text: String,
    /// Names the encoding, unless it is a form of Unicode: any other is a guess.
    pub note: Option<Error>,
    /// The guess, if it was one.
    pub legacy: Option<&'static Encoding>,
}

/// Valid UTF-8 stays in the buffer it came in. `name` is for messages.
pub fn decode(name: &str, mut bytes: Vec<u8>) -> Result<Decoded, Error> {
    let name = || printable(name).into_owned();
    let unicode = unicode_form(&bytes);
    let encoding = unicode.unwrap_or_else(|| guess(&bytes, true));
    bytes.drain(..Encoding::for_bom(&bytes).map_or(0, |(_, length)| length));
    let is_utf16 = encoding == UTF_16LE || encoding == UTF_16BE;
    if !is_utf16 && memchr::memchr(0, &bytes).is_some() {
        return Err(Error::new(TextError::NotText { name: name() }));
    }
    let text = if encoding == UTF_8 {
        String::from_utf8(bytes).map_err(|invalid| malformed(name(), invalid.as_bytes()))?
    } else {
        match encoding.decode_without_bom_handling_and_without_replacement(&bytes) {
            Some(text) if !text.contains('\0') => text.into_owned(),
            _ if is_utf16 => return Err(Error::new(TextError::NotText { name: name() })),
            _ => return Err(malformed(name(), &bytes)),
        }
    };
    // What the web calls EUC-KR is CP949, the code page of Korean Windows.
    let known_as = if encoding == EUC_KR { "CP949" } else { encoding.name() };
    let legacy = Some(encoding).filter(|_| !is_utf16 && encoding != UTF_8);
    let note = legacy.map(|_| Error::new(TextError::Legacy { name: name(), encoding: known_as }));
    Ok(Decoded { text, note, legacy })
}

fn malformed(name: String, bytes: &[u8]) -> Error {
    let at = Encoding::utf8_valid_up_to(bytes);
    let so_far = String::from_utf8_lossy(&bytes[..=at]);
    let label = format!("the byte 0x{:02X} is not UTF-8", bytes[at]);
    let excerpt = Excerpt::new(&name, &so_far, at..so_far.len(), label);
    Error::new(TextError::Malformed { name }).at(excerpt)
}

/// The form of Unicode that the first bytes show. Without a byte-order mark that is UTF-16, which
/// pads the ASCII that scripts, grids and inputs start with.
fn unicode_form(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(start).map(|(encoding, _)| encoding),
    }
}

/// UTF-8, or else the likeliest legacy encoding. `is_whole` says that no character is cut at the end.
fn guess(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    if str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none() && !is_whole) {
        return UTF_8;
    }
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole && sample.len() == bytes.len());
    // Most users whose files are not Unicode are Korean, and a small file gives little to go by.
    detector.guess(Some(b"kr"), Utf8Detection::Allow)
}

/// [`decode`] for a stream: it gives UTF-8, but for bytes that are malformed in UTF-8 itself.
///
/// ASCII passes through uncopied. The first read that brings anything else settles the encoding,
/// and waits for no more than the end of its line.
pub struct DecodedStream<'a> {
    reader: Box<dyn Read + 'a>,
    is_at_start: bool,
    is_settled: bool,
}

impl<'a> DecodedStream<'a> {
    pub fn new(reader: impl Read + 'a) -> Self {
        Self { reader: Box::new(reader), is_at_start: true, is_settled: false }
    }

    /// Reads bytes among which anything but ASCII is an error anyway, and so saves the look at them.
    pub fn read_ascii(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }

    fn settle(&mut self, mut sample: Vec<u8>) -> io::Result<()> {
        let mut rest = BufReader::new(std::mem::replace(&mut self.reader, Box::new(io::empty())));
        if !sample.ends_with(b"\n") && !sample.ends_with(b"\n\0") {
            (&mut rest).take(SAMPLE_BYTES as u64).read_until(b'\n', &mut sample)?;
        }
        let unicode = unicode_form(&sample).filter(|_| self.is_at_start);
        let encoding = Some(unicode.unwrap_or_else(|| guess(&sample, false))).filter(|&found| found != UTF_8);
        let whole = Cursor::new(sample).chain(rest);
        self.reader =
            Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).bom_sniffing(false).build(whole));
        self.is_settled = true;
        Ok(())
    }
}

impl Read for DecodedStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let bytes = &buffer[..count];
        if self.is_settled || (bytes.is_ascii() && !(self.is_at_start && unicode_form(bytes).is_some())) {
            self.is_at_start = false;
            return Ok(count);
        }
        self.settle(bytes.to_vec())?;
        self.reader.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[track_caller]
    fn assert_decodes(bytes: &[u8], text: &str) -> Option<String> {
        assert_eq!(io::read_to_string(DecodedStream::new(bytes)).unwrap(), text);
        let decoded = decode("file", bytes.to_vec()).unwrap();
        assert_eq!(decoded.text, text);
        decoded.note.map(|note| note.to_string())
    }

    #[test]
    fn unicode_needs_no_mark_and_no_note() {
        let text = "1 가\r\n";
        assert_eq!(assert_decodes(text.as_bytes(), text), None);
        for marked in [text.to_owned(), format!("\u{feff}{text}")] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(
                    assert_decodes(&Vec::from_iter(marked.encode_utf16().flat_map(order)), text),
                    None
                );
            }
        }
        assert_eq!(assert_decodes(b"\xff\xfe", ""), None);
    }

    #[test]
    fn korean_files_are_korean_however_small() {
        let texts = [
            "가",
            "1,가\n",
            "■□\n□■\n",
            "○●○\n●○●\n",
            "ㄱ ㄴ\nㄷ ㄹ\n",
            "→←\n↑↓\n",
            "車 馬\n象 士\n",
            "똠 쀍\n",
            "★.\n.☆\n",
            "┌─┐\n└─┘\n",
            "①,②\n",
            "１ ２\n",
            "흑 백\n",
            "# 회전\nturn",
            "あ い\n",
            "α β\n",
            "1\u{3000}2\n",
        ];
        let misread = |text: &&str| decode("", EUC_KR.encode(text).0.into()).unwrap().text != *text;
        assert_eq!(Vec::from_iter(texts.into_iter().filter(misread)), [""; 0]);
    }

    #[test]
    fn a_note_names_any_other_encoding() {
        let cases = [
            (EUC_KR, "이름,점수\n", "CP949"),
            (WINDOWS_1252, "café,Müller\n", "windows-1252"),
            (WINDOWS_1251, "Игорь,Оценка\nИван,5\n", "windows-1251"),
        ];
        for (encoding, text, name) in cases {
            assert!(assert_decodes(&encoding.encode(text).0, text).unwrap().contains(name), "{name}");
        }
    }

    #[test]
    fn a_stream_may_leave_ascii_late_and_in_the_middle_of_a_character() {
        let text = "1 ".repeat(50_000) + "가나다\n";
        for bytes in [text.as_bytes(), &EUC_KR.encode(&text).0] {
            let (before, after) = bytes.split_at(100_001);
            assert!(io::read_to_string(DecodedStream::new(before.chain(after))).unwrap() == text);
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

//! From bytes to text.

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, Excerpt, printable};

#[derive(Debug, Error, Diagnostic)]
enum DecodeError {
    #[error("{name} is not a text file")]
    #[diagnostic(
        code(gridspin::file::not_text),
        help("check the file name; from a spreadsheet, save the sheet as CSV first")
    )]
    NotText { name: String },

    #[error("{name} is not text in UTF-8, UTF-16 or CP949")]
    #[diagnostic(code(gridspin::file::encoding), help("save it again as UTF-8"))]
    UnknownEncoding { name: String },
}

/// The text of a file in UTF-8, UTF-16 or CP949, without its byte-order mark. Valid UTF-8 stays in
/// the buffer it came in. `name` is for messages.
pub fn decode(name: &str, mut bytes: Vec<u8>) -> Result<String, Error> {
    let (declared, mark_length) = Encoding::for_bom(&bytes).unzip();
    bytes.drain(..mark_length.unwrap_or(0));
    let not_text = || Error::new(DecodeError::NotText { name: printable(name).into_owned() });

    if let Some(utf16) = declared.or_else(|| unmarked_utf16(&bytes)).filter(|&found| found != UTF_8) {
        return transcode(utf16, &bytes).filter(|text| !text.contains('\0')).ok_or_else(not_text);
    }
    if memchr::memchr(0, &bytes).is_some() {
        return Err(not_text());
    }
    String::from_utf8(bytes).or_else(|invalid| {
        // What the web calls EUC-KR is CP949, the code page of Korean Windows.
        let korean = if declared.is_none() { transcode(EUC_KR, invalid.as_bytes()) } else { None };
        korean.ok_or_else(|| unknown_encoding(name, invalid.as_bytes(), invalid.utf8_error().valid_up_to()))
    })
}

/// Scripts and grids start with ASCII, which UTF-16 pads with a zero byte on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn transcode(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
}

fn unknown_encoding(name: &str, bytes: &[u8], at: usize) -> Error {
    let so_far = String::from_utf8_lossy(&bytes[..=at]);
    let label = format!("the byte 0x{:02X} is not UTF-8", bytes[at]);
    let excerpt = Excerpt::new(name, &so_far, at..so_far.len(), label);
    Error::new(DecodeError::UnknownEncoding { name: printable(name).into_owned() }).at(excerpt)
}

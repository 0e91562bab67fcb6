//! How each format spells one cell.

use super::Audience;
use crate::base::diagnostic::printable;
use crate::formats::read::{FORMULA_STARTS, integer};
use crate::grid::{Format, Value};

pub fn write_value(value: Value<'_>, format: Format, audience: Audience, out: &mut Vec<u8>) {
    match (value, format) {
        (Value::Integer(number), _) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        (Value::Text(text), Format::Text | Format::Chars) => write_bare(text, audience, out),
        (Value::Text(text), Format::Csv | Format::Tsv) => write_field(text, audience, out),
        (Value::Text(text), Format::Json) => write_string(text, out),
    }
}

fn write_bare(text: &str, audience: Audience, out: &mut Vec<u8>) {
    match audience {
        Audience::Screen => out.extend_from_slice(printable(text).as_bytes()),
        Audience::File => out.extend_from_slice(text.as_bytes()),
    }
}

/// Quotes go around whatever the reader would trim, drop, or take for any separator it knows.
fn write_field(text: &str, audience: Audience, out: &mut Vec<u8>) {
    let is_special = |character: char| character.is_whitespace() || ",;|\"[{\u{feff}".contains(character);
    let quote = (text.is_empty() || text.contains(is_special)).then_some(b'"');
    out.extend(quote);
    if text.starts_with(FORMULA_STARTS) {
        out.push(b'\'');
    }
    for character in text.chars() {
        match character {
            '"' => out.extend_from_slice(b"\"\""),
            // These cannot drive a terminal, and whatever reads a pipe wants them as they are.
            '\n' | '\t' => out.push(character as u8),
            _ => write_bare(character.encode_utf8(&mut [0; 4]), audience, out),
        }
    }
    out.extend(quote);
}

/// The reader takes a quoted number for a number, unless it has an escape in it. So the text `12`
/// is written `"\u00312"`, which every other reader of JSON takes for the same string as `"12"`.
fn write_string(text: &str, out: &mut Vec<u8>) {
    let passes_for_number = integer(text).is_some();
    out.push(b'"');
    for (at, character) in text.char_indices() {
        let spelled = &text[at..at + character.len_utf8()];
        match character {
            '"' | '\\' => out.extend_from_slice(&[b'\\', character as u8]),
            '\n' => out.extend_from_slice(b"\\n"),
            '\t' => out.extend_from_slice(b"\\t"),
            _ if (at == 0 && passes_for_number) || printable(spelled) != spelled => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    out.extend_from_slice(format!("\\u{unit:04x}").as_bytes());
                }
            }
            _ => out.extend_from_slice(spelled.as_bytes()),
        }
    }
    out.push(b'"');
}

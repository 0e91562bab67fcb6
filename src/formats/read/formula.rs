//! The `'` that keeps a spreadsheet from running a cell of a CSV or TSV file as a formula.

use super::number;

/// Those that OWASP lists, and the `'` itself.
const FORMULA_STARTS: [char; 12] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n', '\''];

/// The text after the `'`, if `field` starts with one that is a guard. That in `'tis` is not.
pub fn guarded_text(field: &str) -> Option<&str> {
    field.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS))
}

/// Whether `text` is written after a `'`.
pub fn needs_guard(text: &str) -> bool {
    match text.strip_prefix(FORMULA_STARTS) {
        // A sign alone is no formula.
        None | Some("") => false,
        Some(_) if text.starts_with('\'') => guarded_text(text).is_some(),
        // Nor is a number, but the text `-3` must not come back as the integer.
        Some(rest) if text.starts_with(['+', '-', '＋', '－']) => {
            !is_unsigned_number(rest) || number::integer(text).is_some()
        }
        Some(_) => true,
    }
}

/// As any country writes one: `2.25`, `1.200,5`, `1e-3` or `5%`; or as NumPy and R do: `inf`.
fn is_unsigned_number(text: &str) -> bool {
    let number = text.strip_suffix('%').unwrap_or(text);
    let rest = number.trim_start_matches(|character| matches!(character, '0'..='9' | '.' | ','));
    let has_digits =
        number[..number.len() - rest.len()].contains(|character: char| character.is_ascii_digit());
    (has_digits && (rest.is_empty() || number::exponent(rest).is_some()))
        || ["inf", "infinity", "nan"].iter().any(|name| text.eq_ignore_ascii_case(name))
}

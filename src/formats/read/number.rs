//! Which spellings are integers, and which lines are sizes.

use super::document::is_space;
use crate::grid::Value;

/// The hyphen, the minus sign, the en dash that word processors put in, and the full-width hyphen.
pub const MINUS_SIGNS: [char; 4] = ['-', '\u{2212}', '\u{2013}', '\u{ff0d}'];

/// The cell that an unquoted word stands for.
pub fn value(word: &str) -> Value<'_> {
    integer(word).map_or(Value::Text(word), Value::Integer)
}

/// [`value`] for the last word of a line, where `3;` is a 3 with a stray separator after it.
pub fn last_value(word: &str) -> Value<'_> {
    integer(word.trim_end_matches([',', ';'])).map_or(Value::Text(word), Value::Integer)
}

/// The 64-bit integer that `word` spells exactly: `3`, `3.`, `3.0` or `3.000e+00`, perhaps after an
/// ASCII or Unicode minus. No float is involved, so nothing is rounded.
///
/// `007` and `+7` are not integers: whoever wrote them cares about the spelling.
pub fn integer(word: &str) -> Option<i64> {
    let unsigned = word.strip_prefix(MINUS_SIGNS);
    let (whole, rest) = split_digits(unsigned.unwrap_or(word));
    if whole.is_empty() || (whole.len() > 1 && whole.starts_with('0')) {
        return None;
    }
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    let exponent: i16 = if rest.is_empty() { 0 } else { rest.strip_prefix(['e', 'E'])?.parse().ok()? };

    // The exponent moves the point; what then lies right of it must be zeros.
    let point = whole.len().saturating_add_signed(exponent.into());
    let mut digits = whole.bytes().chain(fraction.bytes()).map(|digit| u64::from(digit - b'0'));
    let mut magnitude =
        digits.by_ref().take(point).try_fold(0_u64, |sum, digit| sum.checked_mul(10)?.checked_add(digit))?;
    if digits.any(|digit| digit != 0) {
        return None;
    }
    let missing_zeros = point.saturating_sub(whole.len() + fraction.len());
    magnitude = magnitude.checked_mul(10_u64.checked_pow(missing_zeros as u32)?)?;
    if unsigned.is_some() { 0_i64.checked_sub_unsigned(magnitude) } else { magnitude.try_into().ok() }
}

/// Whether a person would call `word` a number, integer or not.
pub fn looks_numeric(word: &str) -> bool {
    let unsigned = word.strip_prefix(MINUS_SIGNS).unwrap_or(word);
    unsigned.contains(|character: char| character.is_ascii_digit()) && unsigned.parse::<f64>().is_ok()
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// What a first line such as `3 4` or `3` says about the rows below it.
#[derive(Clone, Copy)]
pub struct StatedSize {
    pub rows: usize,
    pub cols: Option<usize>,
}

impl StatedSize {
    pub fn of(line: &str) -> Option<Self> {
        let mut sides = integers(line).map(|side| usize::try_from(side?).ok());
        match (sides.next()??, sides.next(), sides.next()) {
            (rows, None, _) => Some(Self { rows, cols: None }),
            (rows, Some(cols), None) => Some(Self { rows, cols: Some(cols?) }),
            _ => None,
        }
    }

    /// Either side may come first.
    pub fn matches(self, rows: usize, cols: usize) -> bool {
        (self.rows == rows && self.cols.is_none_or(|stated| stated == cols))
            || (self.rows == cols && self.cols == Some(rows))
    }
}

/// Each word of `line` as an integer. A line of sizes need not use the separator of the rows.
pub fn integers(line: &str) -> impl Iterator<Item = Option<i64>> {
    let words = line.split(|character| is_space(character) || matches!(character, ',' | ';' | '"'));
    words.filter(|word| !word.is_empty()).map(integer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_exact_spelling_is_an_integer() {
        for word in ["30", "30.", "30.00", "3.000000000000000000e+01", "3E1", "300e-1", "0.3e2"] {
            assert_eq!(integer(word), Some(30), "{word}");
        }
        assert_eq!(integer("\u{2212}4"), Some(-4));
        assert_eq!(integer("-0.0"), Some(0));
        assert_eq!(integer("-9223372036854775808"), Some(i64::MIN));
        assert_eq!(integer("9007199254740993.0"), Some(9_007_199_254_740_993));
    }

    #[test]
    fn anything_else_is_text() {
        let words = [
            "", "-", ".", "1.5", "007", "+7", "--1", "1e", "1e-1", "1e19", "1e99999", "1,000", "0x1", "1.0.0",
        ];
        for word in words.into_iter().chain(["9223372036854775808", "-9223372036854775809"]) {
            assert_eq!(integer(word), None, "{word}");
        }
    }
}

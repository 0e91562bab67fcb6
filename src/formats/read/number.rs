//! Which spellings are numbers, and which lines are sizes.

use super::document::is_space;
use crate::grid::Value;

/// The hyphen, the minus sign, the en dash that word processors put in, and the full-width hyphen.
pub const MINUS_SIGNS: [char; 4] = ['-', '\u{2212}', '\u{2013}', '\u{ff0d}'];

pub const MOST_PARAMETERS: usize = 5;

/// The cell that a word stands for.
pub fn value(word: &str) -> Value<'_> {
    integer(word).map_or(Value::Text(word), Value::Integer)
}

/// [`value`] for the last word of a line, where `3;` is a 3 with a stray separator after it.
pub fn last_value(word: &str) -> Value<'_> {
    let bare = word.trim_end_matches([',', ';']);
    value(if bare.len() < word.len() && whole_number(bare).is_some() { bare } else { word })
}

/// The 64-bit integer that is written as `word`, but for the kind of minus. So `007`, `+7`, `-0`,
/// `7.0` and `7E0` are none.
pub fn integer(word: &str) -> Option<i64> {
    let numeral = Numeral::of(word).filter(|it| it.fraction.is_none() && it.exponent.is_none())?;
    numeral.exact_value().filter(|&number| number != 0 || !numeral.is_negative)
}

/// The 64-bit integer that `word` spells, plainly or with a decimal point: `3`, `3.`, `3.0` or
/// `3.000e+00`. Without the point, `3E1` is as likely a well of a plate.
pub fn whole_number(word: &str) -> Option<i64> {
    Numeral::of(word).filter(|it| it.fraction.is_some() || it.exponent.is_none())?.exact_value()
}

/// Whether JSON has `word` without quotes. The last three are what Python's `json` adds.
pub fn is_json_literal(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "NaN" | "Infinity" | "-Infinity")
        || (word.is_ascii() && Numeral::of(word).is_some_and(|numeral| numeral.fraction != Some("")))
}

/// The parts of a number such as `-12.50e+3`, which has no plus sign and no leading zero.
struct Numeral<'a> {
    is_negative: bool,
    whole: &'a str,
    /// The digits after the point, if there is a point.
    fraction: Option<&'a str>,
    exponent: Option<&'a str>,
}

impl<'a> Numeral<'a> {
    fn of(word: &'a str) -> Option<Self> {
        let unsigned = word.strip_prefix(MINUS_SIGNS);
        let (whole, rest) = split_digits(unsigned.unwrap_or(word));
        if whole.is_empty() || (whole.len() > 1 && whole.starts_with('0')) {
            return None;
        }
        let (fraction, rest) = rest
            .strip_prefix('.')
            .map(split_digits)
            .map_or((None, rest), |(digits, rest)| (Some(digits), rest));
        let exponent = if rest.is_empty() { None } else { Some(exponent(rest)?) };
        Some(Self { is_negative: unsigned.is_some(), whole, fraction, exponent })
    }

    /// No float is involved, so nothing is rounded.
    fn exact_value(&self) -> Option<i64> {
        let (whole, fraction) = (self.whole, self.fraction.unwrap_or_default());
        let exponent: i16 = self.exponent.map_or(Ok(0), str::parse).ok()?;
        // The exponent moves the point; what then lies right of it must be zeros.
        let point = whole.len().saturating_add_signed(exponent.into());
        let mut digits = whole.bytes().chain(fraction.bytes()).map(|digit| u64::from(digit - b'0'));
        let mut magnitude = digits
            .by_ref()
            .take(point)
            .try_fold(0_u64, |sum, digit| sum.checked_mul(10)?.checked_add(digit))?;
        if digits.any(|digit| digit != 0) {
            return None;
        }
        let missing_zeros = point.saturating_sub(whole.len() + fraction.len());
        magnitude = magnitude.checked_mul(10_u64.checked_pow(missing_zeros as u32)?)?;
        if self.is_negative { 0_i64.checked_sub_unsigned(magnitude) } else { magnitude.try_into().ok() }
    }
}

/// The `+03` of `e+03`, if `text` is just that.
pub fn exponent(text: &str) -> Option<&str> {
    let signed = text.strip_prefix(['e', 'E'])?;
    let (digits, rest) = split_digits(signed.strip_prefix(['+', '-']).unwrap_or(signed));
    (!digits.is_empty() && rest.is_empty()).then_some(signed)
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

/// The numbers of a line that has nothing else, and no more of them than the `N M K` of a contest has.
pub fn parameters(line: &str) -> Option<Vec<i64>> {
    let numbers: Vec<i64> = integers(line).take(MOST_PARAMETERS + 1).collect::<Option<_>>()?;
    (numbers.len() <= MOST_PARAMETERS).then_some(numbers)
}

/// Each word of `line` as an integer. A line of sizes need not use the separator of the rows.
pub fn integers(line: &str) -> impl Iterator<Item = Option<i64>> {
    let words = line.split(|character| is_space(character) || matches!(character, ',' | ';' | '"'));
    words.filter(|word| !word.is_empty()).map(whole_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_plain_spelling_is_an_integer() {
        assert_eq!(integer("0"), Some(0));
        assert_eq!(integer("\u{2212}4"), Some(-4));
        assert_eq!(integer("-9223372036854775808"), Some(i64::MIN));
        for word in ["-0", "30.", "30.0", "3E1", "007", "+7", "9223372036854775808"] {
            assert_eq!(integer(word), None, "{word}");
        }
    }

    #[test]
    fn a_whole_number_is_plain_or_has_a_point() {
        for word in ["30", "30.", "30.00", "3.000000000000000000e+01", "300.0e-1", "0.3E2"] {
            assert_eq!(whole_number(word), Some(30), "{word}");
        }
        assert_eq!(whole_number("-0.0"), Some(0));
        assert_eq!(whole_number("9007199254740993.0"), Some(9_007_199_254_740_993));
        let words = [
            "", "-", ".", "1.5", "007", "+7", "--1", "1.e", "1.e-1", "1.e19", "1.e99999", "1,000", "0x1",
            "1.0.0",
        ];
        for word in words.into_iter().chain(["3E1", "9223372036854775808", "-9223372036854775809"]) {
            assert_eq!(whole_number(word), None, "{word}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded(3000))]

        #[test]
        fn a_number_is_a_literal_exactly_when_json_has_it(word in "[-+−]?[01]{0,2}\\.?[05]{0,2}([eE][-+]?[01]{0,2})?") {
            proptest::prop_assert_eq!(is_json_literal(&word), serde_json::from_str::<f64>(&word).is_ok());
        }
    }
}

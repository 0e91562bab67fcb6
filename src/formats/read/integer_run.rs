//! The fast path for reading integers: eight bytes at once in one word, with no branch on how many
//! of them are digits. Its plain twin is [`super::number::integer`].

use crate::base::digits::{POWERS_OF_TEN, leading_digits};
use crate::grid::Cell;

/// The most cells one call takes, so that its caller can make room and look out for a stop.
pub const LONGEST_RUN: usize = 4096;
/// How far it looks ahead: a sign, two words of digits and a separator. It stops where fewer bytes
/// are left.
pub const WINDOW: usize = 18;

/// While this is set no run is taken, which leaves every cell of every file to the plain twin.
#[cfg(fuzzing)]
pub static SKIPS_INTEGER_RUNS: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);

/// Reads the plain integers that `bytes` starts with, each with `separator` right after it and any
/// spaces before it, and returns how many bytes it took.
///
/// It stops at whatever else it meets, the last cell of a row included, and leaves that to the
/// caller. So it knows nothing of rows or formats.
pub fn read(bytes: &[u8], separator: u8, cells: &mut Vec<Cell>) -> usize {
    #[cfg(fuzzing)]
    if SKIPS_INTEGER_RUNS.load(std::sync::atomic::Ordering::Relaxed) {
        return 0;
    }
    let mut rest = bytes;
    for _ in 0..LONGEST_RUN {
        let Some((cell, after)) = first_cell(rest, separator) else { break };
        cells.push(cell);
        rest = after;
    }
    bytes.len() - rest.len()
}

#[inline(always)]
fn first_cell(mut bytes: &[u8], separator: u8) -> Option<(Cell, &[u8])> {
    loop {
        let (number, length) = match bytes.first_chunk::<WINDOW>()? {
            [digits @ .., _] if digits[0] > b'-' => unsigned(digits, separator)?,
            [b'-', digits @ ..] => {
                // `-0` is no integer: it would not come out as it went in.
                let (number, length) = unsigned(digits, separator).filter(|&(number, _)| number != 0)?;
                (-number, length + 1)
            }
            [b' ', ..] => {
                bytes = &bytes[1..];
                continue;
            }
            _ => return None,
        };
        return Some((Cell::of_plain(number)?, &bytes[length + 1..]));
    }
}

/// The number of up to 16 digits that `bytes` starts with, and its length, if `separator` follows.
#[inline(always)]
fn unsigned(bytes: &[u8; WINDOW - 1], separator: u8) -> Option<(i64, usize)> {
    let (mut number, mut length) = leading_digits(*bytes.first_chunk()?)?;
    if bytes[length] != separator {
        let (low, more) = leading_digits(*bytes[length..].first_chunk()?)?;
        number = number * POWERS_OF_TEN[more] + low;
        length += more;
        if bytes[length] != separator {
            return None;
        }
    }
    let leading_zero = (bytes[0] == b'0') & (length > 1);
    (!leading_zero).then_some((number as i64, length))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::{prop_assert_eq, proptest};

    use super::*;
    use crate::formats::read::number;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_agrees_with_the_plain_reader(words in vec(" ?-?[0-9]{1,18}|[-0-9/:.é ]{0,4}", 0..8)) {
            let is_plain = |word: &&String| {
                let digits = word.trim_start().trim_start_matches('-');
                digits.len() <= 16 && digits.bytes().all(|byte| byte.is_ascii_digit())
            };
            let plain = words.iter().take_while(is_plain);
            let expected: Vec<_> = plain.map_while(|word| Cell::of_plain(number::integer(word.trim_start())?)).collect();
            let text = words.join(",") + "," + &"x".repeat(WINDOW);

            let mut cells = Vec::new();
            let taken = read(text.as_bytes(), b',', &mut cells);
            prop_assert_eq!(taken, words[..expected.len()].iter().map(|word| word.len() + 1).sum::<usize>());
            prop_assert_eq!(cells, expected);
        }
    }
}

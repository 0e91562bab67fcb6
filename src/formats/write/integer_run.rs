//! The fast path for writing integers: eight digits at once in one word, with no branch on how
//! many of them a number has. Its plain twin is [`super::write_value`].

use crate::grid::Cell;

/// The most bytes that one call adds to the output.
const ROOM: usize = 1024;
const LONGEST_RUN: usize = ROOM / WIDEST_CELL;
/// A sign, eight digits and a separator.
const WIDEST_CELL: usize = 10;
const ASCII_ZEROS: u64 = 0x3030_3030_3030_3030;

/// The four digits of each number below 10,000, one a byte, the first in the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 1;
    while number < table.len() {
        table[number] = (table[number / 10] >> 8) | ((number as u32 % 10) << 24);
        number += 1;
    }
    table
};

/// Writes the integers of up to eight digits that `cells` starts with, each followed by
/// `separator`, and returns how many it took.
pub fn write_run(cells: &[Cell], separator: u8, out: &mut Vec<u8>) -> usize {
    let short = |cell: &Cell| cell.plain().filter(|number| (-99_999_999..=99_999_999).contains(number));
    if cells.first().and_then(short).is_none() {
        return 0;
    }
    let (mut bytes, mut length, mut count) = ([0; ROOM + WIDEST_CELL], 0, 0);
    for number in cells.iter().take(LONGEST_RUN).map_while(short) {
        let digits = eight_digits(number.unsigned_abs() as u32);
        // The last digit counts even if it is 0.
        let leading_zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        // Each remainder changes nothing, and spares a check of the bounds.
        bytes[length % ROOM] = b'-';
        length += usize::from(number < 0);
        let word = (digits | ASCII_ZEROS) >> (8 * leading_zeros);
        bytes[length % ROOM..][..8].copy_from_slice(&word.to_le_bytes());
        length += 8 - leading_zeros;
        bytes[length % ROOM] = separator;
        (length, count) = (length + 1, count + 1);
    }
    out.extend_from_slice(&bytes[..length]);
    count
}

fn eight_digits(number: u32) -> u64 {
    let four_digits = |group: u32| u64::from(FOUR_DIGITS[group as usize]);
    four_digits(number / 10_000) | (four_digits(number % 10_000) << 32)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::Strategy;
    use proptest::{prop_assert_eq, proptest};

    use super::*;
    use crate::formats::write::{WriteTarget, write_value};
    use crate::grid::Format;
    use crate::grid::Value;
    use crate::testing::seeded;

    fn numbers_of_every_length() -> impl Strategy<Value = i32> {
        (0..10_u32).prop_flat_map(|digits| -10_i32.pow(digits)..=10_i32.pow(digits))
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_agrees_with_the_plain_writer(numbers in vec(numbers_of_every_length(), 0..12)) {
            let short: Vec<_> = numbers.iter().take_while(|number| number.abs() < 100_000_000).collect();
            let mut expected = Vec::new();
            for &&number in &short {
                write_value(Value::Integer(number.into()), Format::Text, WriteTarget::File, &mut expected);
                expected.push(b' ');
            }
            let cells: Vec<_> = numbers.iter().copied().map(Cell::small).collect();
            let mut out = Vec::new();
            prop_assert_eq!(write_run(&cells, b' ', &mut out), short.len());
            prop_assert_eq!(out, expected);
        }
    }

    #[test]
    fn every_group_of_four_digits_is_right_in_either_half() {
        for number in (0..10_000).map(|group| group * 10_000 + (9_999 - group)) {
            assert_eq!((eight_digits(number) | ASCII_ZEROS).to_le_bytes(), format!("{number:08}").as_bytes());
        }
    }

    #[test]
    fn a_run_of_the_widest_cells_fits() {
        let cells = [Cell::small(-99_999_999); LONGEST_RUN + 1];
        let mut out = Vec::new();
        assert_eq!(write_run(&cells, b' ', &mut out), LONGEST_RUN);
        assert_eq!(out, b"-99999999 ".repeat(LONGEST_RUN));
    }
}

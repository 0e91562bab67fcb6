//! The fast path for writing integers: eight digits at once in one word, with no branch on how
//! many of them a number has. Its plain twin is [`super::spelling::write_value`].

use crate::grid::Cell;

/// The most cells one call takes, which bounds how much it adds to the output.
const LONGEST_RUN: usize = 512;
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
    let short = |cell: &Cell| cell.plain().filter(|number| number.unsigned_abs() < 100_000_000);
    let count = cells.iter().take(LONGEST_RUN).map_while(short).count();
    let mut length = out.len();
    out.resize(length + count * WIDEST_CELL, 0);
    let bytes = out.as_mut_slice();
    for number in cells[..count].iter().map_while(short) {
        let slot = &mut bytes[length..][..WIDEST_CELL];
        let digits = eight_digits(number.unsigned_abs() as u32);
        // The last digit counts even if it is 0.
        let leading_zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        let sign = usize::from(number < 0);
        slot[0] = b'-';
        slot[sign..sign + 8].copy_from_slice(&((digits | ASCII_ZEROS) >> (8 * leading_zeros)).to_le_bytes());
        let end = sign + 8 - leading_zeros;
        slot[end] = separator;
        length += end + 1;
    }
    out.truncate(length);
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
    use crate::formats::Format;
    use crate::formats::write::{Audience, spelling};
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
                spelling::write_value(Value::Integer(number.into()), Format::Text, Audience::File, &mut expected);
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
        assert_eq!(write_run(&cells, b' ', &mut Vec::new()), LONGEST_RUN);
    }
}

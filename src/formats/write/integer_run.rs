//! The fast path for writing integers: eight digits at once in one word, with no branch on how
//! many of them a number has. Its plain twin is [`super::write_value`].

use crate::grid::Cell;

/// The most bytes that one call adds to the output.
const ROOM: usize = 1024;
const LONGEST_RUN: usize = ROOM / WIDEST_CELL;
/// A sign, eight digits and a separator.
const WIDEST_CELL: usize = 10;
const LARGEST: i64 = 99_999_999;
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
    if cells.first().copied().and_then(short::<true>).is_none() {
        return 0;
    }
    let (mut bytes, mut length) = ([0; ROOM + WIDEST_CELL], 0);
    let cells = &cells[..cells.len().min(LONGEST_RUN)];
    // Most grids have no negative number, and are spared the work for a sign.
    let mut count = spell::<false>(cells, separator, &mut bytes, &mut length);
    count += spell::<true>(&cells[count..], separator, &mut bytes, &mut length);
    out.extend_from_slice(&bytes[..length]);
    count
}

#[inline(always)]
fn short<const SIGNED: bool>(cell: Cell) -> Option<i64> {
    cell.plain().filter(|number| (if SIGNED { -LARGEST } else { 0 }..=LARGEST).contains(number))
}

/// Adds the [`short`] integers that `cells` starts with to the `length` bytes so far, and returns their count.
#[inline(always)]
fn spell<const SIGNED: bool>(
    cells: &[Cell],
    separator: u8,
    bytes: &mut [u8; ROOM + WIDEST_CELL],
    length: &mut usize,
) -> usize {
    for (count, &cell) in cells.iter().enumerate() {
        let Some(number) = short::<SIGNED>(cell) else { return count };
        // Each remainder changes nothing, and spares a check of the bounds.
        if SIGNED {
            bytes[*length % ROOM] = b'-';
            *length += usize::from(number < 0);
        }
        let digits = eight_digits(number.unsigned_abs() as u32);
        // The last digit counts even if it is 0.
        let leading_zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        let room = &mut bytes[*length % ROOM..][..WIDEST_CELL];
        room[..8].copy_from_slice(&((digits | ASCII_ZEROS) >> (8 * leading_zeros)).to_le_bytes());
        room[8 - leading_zeros] = separator;
        *length += 9 - leading_zeros;
    }
    cells.len()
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

//! Reads up to eight decimal digits at once, in one word.

const ONES: u64 = 0x0101_0101_0101_0101;
pub const POWERS_OF_TEN: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// The value and the count of the digits that `bytes` starts with, if there are any.
#[inline(always)]
pub fn leading_digits(bytes: [u8; 8]) -> Option<(u64, usize)> {
    let digits = u64::from_le_bytes(bytes) ^ (ONES * 0x30);
    // Adding 0x76 sets the top bit of a byte above 9. A carry spoils only the bytes after that one.
    let others = (digits.wrapping_add(ONES * 0x76) | digits) & (ONES * 0x80);
    let count = others.trailing_zeros() as usize / 8;
    if count == 0 {
        return None;
    }
    // Each step joins every pair of neighbouring groups with one multiplication.
    let ones = digits << (64 - 8 * count);
    let twos = (ones.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul((10_000 << 32) + 1) >> 32, count))
}

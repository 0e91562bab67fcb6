//! The AVX2 kernel that folds move codes.
//!
//! A run's turns are the sum of each code's turns, negated where an odd number of mirrors came
//! before, and likewise its quads. Mod 4, negating adds 2 to an odd number and leaves an even one.
//! So the total is the plain sum, plus 2 for each odd code that follows an odd number of mirrors:
//! bit masks, a prefix parity and some population counts, with no step waiting for the one before.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm_clmulepi64_si128, _mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_set1_epi8, _mm256_and_si256,
    _mm256_loadu_si256, _mm256_maddubs_epi16, _mm256_movemask_epi8, _mm256_or_si256, _mm256_packus_epi16,
    _mm256_permute4x64_epi64, _mm256_set1_epi8, _mm256_set1_epi16, _mm256_setzero_si256, _mm256_shuffle_epi8,
    _mm256_slli_epi16, _mm256_testc_si256, _mm256_testz_si256, _mm256_xor_si256,
};

use super::{CodeTable, Folded};
use crate::moves::Symmetry;

/// Bytes for each pass of the loop: 64 pairs of bytes, with at most one code in a pair.
pub const BLOCK: usize = 128;

// The bits of a code's facts, by how far each is below the top bit of its byte.
const MIRRORS: i32 = 0;
const TURNS_ODD: i32 = 1;
const QUADS_ODD: i32 = 2;
const IS_CODE: i32 = 3;
const TURNS_HIGH: i32 = 4;
const QUADS_HIGH: i32 = 5;

/// Whether the processor has the kernel's instructions.
pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("pclmulqdq")
        && is_x86_feature_detected!("popcnt")
}

/// Folds the whole blocks at the start of `bytes`, and returns the rest with them. It gives up if
/// the processor lacks the instructions, or on any byte that it does not expect.
pub fn fold<'a>(table: &CodeTable, bytes: &'a [u8]) -> Option<(Folded, &'a [u8])> {
    if !is_supported() {
        return None;
    }
    // SAFETY: the features that these two are compiled for were just detected.
    unsafe { fold_tidy(table, bytes).or_else(|| fold_spaced(table, bytes)) }
}

/// By a byte's low four bits: the one byte that may have them, and that byte's facts.
fn lookup_tables(table: &CodeTable, spaces: &[u8]) -> ([u8; 32], [u8; 32]) {
    let (mut allowed, mut facts) = ([0xff; 32], [0; 32]);
    let mut enter = |byte: u8, bits: u8| {
        for slot in [byte % 16, byte % 16 + 16].map(usize::from) {
            (allowed[slot], facts[slot]) = (byte, bits);
        }
    };
    spaces.iter().for_each(|&space| enter(space, 0));
    for (digit, symmetry) in (b'1'..).zip(&table.symmetries) {
        let (turns, quads) = (symmetry.turns(), symmetry.quads());
        let bits = [
            (MIRRORS, u8::from(symmetry.is_mirrored())),
            (TURNS_ODD, turns % 2),
            (QUADS_ODD, quads % 2),
            (IS_CODE, 1),
            (TURNS_HIGH, turns / 2),
            (QUADS_HIGH, quads / 2),
        ];
        enter(digit, bits.into_iter().map(|(fact, bit)| bit << (7 - fact)).sum());
    }
    (allowed, facts)
}

/// For codes that each have exactly one space before them, which halves the work.
#[target_feature(enable = "avx2,pclmulqdq,popcnt")]
fn fold_tidy<'a>(table: &CodeTable, bytes: &'a [u8]) -> Option<(Folded, &'a [u8])> {
    let (allowed, facts) = lookup_tables(table, b"");
    let (allowed, facts) = (load(&allowed), load(&facts));
    let (blocks, rest) = bytes.strip_prefix(b" ")?.as_chunks::<BLOCK>();
    let (mut sums, mut strays) = (Sums::new(), _mm256_setzero_si256());
    for block in blocks {
        // A pair that ends in a space becomes its first byte, and any other saturates to 0 or 255.
        let pairs = |at: usize| _mm256_xor_si256(load(&block[at..]), _mm256_set1_epi16(0x2000));
        let mut half = |at: usize| {
            let digits = pack(pairs(at), pairs(at + 32));
            strays = _mm256_or_si256(strays, _mm256_xor_si256(digits, _mm256_shuffle_epi8(allowed, digits)));
            _mm256_shuffle_epi8(facts, digits)
        };
        sums.add(half(0), half(64));
    }
    let folded =
        Folded { symmetry: sums.symmetry(), count: (blocks.len() * BLOCK / 2) as u64, is_one_line: true };
    (_mm256_testz_si256(strays, strays) != 0).then_some((folded, rest))
}

/// For codes with any spaces and line breaks between them.
#[target_feature(enable = "avx2,pclmulqdq,popcnt")]
fn fold_spaced<'a>(table: &CodeTable, mut bytes: &'a [u8]) -> Option<(Folded, &'a [u8])> {
    let (allowed, facts) = lookup_tables(table, b" \t\n\r");
    let (allowed, facts) = (load(&allowed), load(&facts));
    let (mut sums, mut count) = (Sums::new(), 0);
    let (mut strays, mut neighbours) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    let mut common_bits = _mm256_set1_epi8(-1);
    // One byte past the block shows whether its last byte has a neighbour.
    while let Some(block) = bytes.first_chunk::<{ BLOCK + 1 }>() {
        let mut pairs = |at: usize| {
            let chunk = load(&block[at..]);
            strays = _mm256_or_si256(strays, _mm256_xor_si256(chunk, _mm256_shuffle_epi8(allowed, chunk)));
            common_bits = _mm256_and_si256(common_bits, chunk);
            neighbours = _mm256_or_si256(neighbours, _mm256_and_si256(chunk, load(&block[at + 1..])));
            _mm256_maddubs_epi16(_mm256_shuffle_epi8(facts, chunk), _mm256_set1_epi8(1))
        };
        let (first, second) = (pack(pairs(0), pairs(32)), pack(pairs(64), pairs(96)));
        sums.add(first, second);
        count += u64::from(mask::<IS_CODE>(first, second).count_ones());
        bytes = &bytes[BLOCK..];
    }
    // Of the allowed bytes, only digits have bit 4, and only digits and the space have bit 5.
    let digits_touch = _mm256_testz_si256(neighbours, _mm256_set1_epi8(0x10)) == 0;
    let is_one_line = _mm256_testc_si256(common_bits, _mm256_set1_epi8(0x20)) != 0;
    let folded = Folded { symmetry: sums.symmetry(), count, is_one_line };
    (_mm256_testz_si256(strays, strays) != 0 && !digits_touch).then_some((folded, bytes))
}

/// The running sums of a fold. Those of turns come first, and then those of quads.
struct Sums {
    /// All ones after an odd number of mirrors.
    mirrored: u64,
    odd: [u32; 2],
    /// Only the parity of all the bits of each of these matters.
    negated: [u64; 2],
    high_bits: __m256i,
}

impl Sums {
    #[target_feature(enable = "avx2")]
    fn new() -> Self {
        Self { mirrored: 0, odd: [0; 2], negated: [0; 2], high_bits: _mm256_setzero_si256() }
    }

    /// Adds the facts of 64 codes.
    #[target_feature(enable = "avx2,pclmulqdq,popcnt")]
    #[inline]
    fn add(&mut self, first: __m256i, second: __m256i) {
        let mirrors = mask::<MIRRORS>(first, second);
        let after = prefix_parity(mirrors) ^ self.mirrored;
        self.mirrored = ((after as i64) >> 63) as u64;
        for (sum, odd) in
            [mask::<TURNS_ODD>(first, second), mask::<QUADS_ODD>(first, second)].into_iter().enumerate()
        {
            self.odd[sum] = self.odd[sum].wrapping_add(odd.count_ones());
            self.negated[sum] ^= odd & (after ^ mirrors);
        }
        self.high_bits = _mm256_xor_si256(self.high_bits, _mm256_xor_si256(first, second));
    }

    #[target_feature(enable = "avx2")]
    fn symmetry(&self) -> Symmetry {
        let none = _mm256_setzero_si256();
        let high = [mask::<TURNS_HIGH>(self.high_bits, none), mask::<QUADS_HIGH>(self.high_bits, none)];
        let total =
            |sum: usize| (self.odd[sum] % 4 + 2 * ((self.negated[sum] ^ high[sum]).count_ones() % 2)) as u8;
        Symmetry::new(total(0), total(1), self.mirrored != 0)
    }
}

/// Thirty-two 16-bit numbers as bytes, in order.
#[target_feature(enable = "avx2")]
#[inline]
fn pack(first: __m256i, second: __m256i) -> __m256i {
    _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(first, second))
}

/// The first 32 of `bytes`.
#[target_feature(enable = "avx2")]
#[inline]
fn load(bytes: &[u8]) -> __m256i {
    let bytes = &bytes[..32];
    // SAFETY: `bytes` is 32 readable bytes, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}

/// One fact of 64 codes.
#[target_feature(enable = "avx2")]
#[inline]
fn mask<const FACT: i32>(first: __m256i, second: __m256i) -> u64 {
    let bits = |facts: __m256i| u64::from(_mm256_movemask_epi8(_mm256_slli_epi16::<FACT>(facts)) as u32);
    bits(first) | bits(second) << 32
}

/// Bit `i` of the result is the parity of bits `0..=i`: a carry-less product with all ones.
#[target_feature(enable = "pclmulqdq")]
#[inline]
fn prefix_parity(bits: u64) -> u64 {
    _mm_cvtsi128_si64(_mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(bits as i64), _mm_set1_epi8(-1))) as u64
}

//! The AVX2 kernel that folds move codes, and the crate's only `unsafe`.
//!
//! A run's turns are the sum of each code's turns, negated where an odd number of mirrors came
//! before, and likewise its quads. Mod 4, negating adds 2 to an odd number and leaves an even one.
//! So the total is the plain sum, plus 2 for each odd code that follows an odd number of mirrors:
//! bit masks, a prefix parity and some population counts, with no step waiting for the one before.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm_clmulepi64_si128, _mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_set1_epi8, _mm256_and_si256,
    _mm256_loadu_si256, _mm256_maddubs_epi16, _mm256_movemask_epi8, _mm256_or_si256, _mm256_packus_epi16,
    _mm256_permute4x64_epi64, _mm256_set1_epi8, _mm256_setzero_si256, _mm256_shuffle_epi8, _mm256_slli_epi16,
    _mm256_testc_si256, _mm256_testz_si256, _mm256_xor_si256,
};

use super::{CodeTable, Folded};
use crate::moves::Symmetry;

/// Bytes for each pass of the loop: 64 pairs of bytes, with at most one code in a pair.
const BLOCK: usize = 128;

// The bits of a code's facts, by how far each is below the top bit of its byte.
const MIRRORS: i32 = 0;
const TURNS_ODD: i32 = 1;
const QUADS_ODD: i32 = 2;
const IS_CODE: i32 = 3;
const TURNS_HIGH: i32 = 4;
const QUADS_HIGH: i32 = 5;

/// Folds the whole blocks at the start of `bytes`, and returns the rest with them. It gives up if
/// the processor lacks the instructions, or on any byte that it does not expect.
pub fn fold<'a>(table: &CodeTable, bytes: &'a [u8]) -> Option<(Folded, &'a [u8])> {
    if !(is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("pclmulqdq")
        && is_x86_feature_detected!("popcnt"))
    {
        return None;
    }
    // SAFETY: the features that `fold_blocks` is compiled for were just detected.
    unsafe { fold_blocks(table, bytes) }
}

/// By a byte's low four bits: the one byte that may have them, and that byte's facts.
fn lookup_tables(table: &CodeTable) -> ([u8; 32], [u8; 32]) {
    let (mut allowed, mut facts) = ([0xff; 32], [0; 32]);
    let mut enter = |byte: u8, bits: u8| {
        for slot in [byte % 16, byte % 16 + 16].map(usize::from) {
            (allowed[slot], facts[slot]) = (byte, bits);
        }
    };
    b" \t\n\r".iter().for_each(|&space| enter(space, 0));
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

#[target_feature(enable = "avx2,pclmulqdq,popcnt")]
fn fold_blocks<'a>(table: &CodeTable, mut bytes: &'a [u8]) -> Option<(Folded, &'a [u8])> {
    let (allowed, facts) = lookup_tables(table);
    let (allowed, facts) = (load(&allowed), load(&facts));
    let (mut strays, mut neighbours, mut high_bits) =
        (_mm256_setzero_si256(), _mm256_setzero_si256(), _mm256_setzero_si256());
    let mut common_bits = _mm256_set1_epi8(-1);
    let (mut count, mut odd_turns, mut odd_quads) = (0_u64, 0_u32, 0_u32);
    let (mut mirrored, mut negated_turns, mut negated_quads) = (0_u64, 0_u64, 0_u64);

    // One byte past the block shows whether its last byte has a neighbour.
    while let Some(block) = bytes.first_chunk::<{ BLOCK + 1 }>() {
        let mut pairs = |at: usize| {
            let chunk = load(&block[at..]);
            strays = _mm256_or_si256(strays, _mm256_xor_si256(chunk, _mm256_shuffle_epi8(allowed, chunk)));
            common_bits = _mm256_and_si256(common_bits, chunk);
            neighbours = _mm256_or_si256(neighbours, _mm256_and_si256(chunk, load(&block[at + 1..])));
            _mm256_maddubs_epi16(_mm256_shuffle_epi8(facts, chunk), _mm256_set1_epi8(1))
        };
        let mut half = |at: usize| {
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(pairs(at), pairs(at + 32)))
        };
        let (first, second) = (half(0), half(64));

        let (turns, quads) = (mask::<TURNS_ODD>(first, second), mask::<QUADS_ODD>(first, second));
        let mirrors = mask::<MIRRORS>(first, second);
        let after = prefix_parity(mirrors) ^ mirrored;
        let before = after ^ mirrors;
        mirrored = ((after as i64) >> 63) as u64;
        negated_turns ^= turns & before;
        negated_quads ^= quads & before;
        odd_turns = odd_turns.wrapping_add(turns.count_ones());
        odd_quads = odd_quads.wrapping_add(quads.count_ones());
        count += u64::from(mask::<IS_CODE>(first, second).count_ones());
        high_bits = _mm256_xor_si256(high_bits, _mm256_xor_si256(first, second));
        bytes = &bytes[BLOCK..];
    }

    // Of the allowed bytes, only digits have bit 4, and only digits and the space have bit 5.
    let is_one_line = _mm256_testc_si256(common_bits, _mm256_set1_epi8(0x20)) != 0;
    if _mm256_testz_si256(strays, strays) == 0 || _mm256_testz_si256(neighbours, _mm256_set1_epi8(0x10)) == 0
    {
        return None;
    }
    let total = |odd: u32, negated: u64, high: u64| (odd % 4 + 2 * ((negated ^ high).count_ones() % 2)) as u8;
    let turns = total(odd_turns, negated_turns, mask::<TURNS_HIGH>(high_bits, _mm256_setzero_si256()));
    let quads = total(odd_quads, negated_quads, mask::<QUADS_HIGH>(high_bits, _mm256_setzero_si256()));
    Some((Folded { symmetry: Symmetry::new(turns, quads, mirrored != 0), count, is_one_line }, bytes))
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

//! States as strings of bytes, and permutations as shuffles of them.
//!
//! A state of 16, 32 or 64 bytes is one vector, shuffled with the best instructions that the
//! processor turns out to have. Any other takes the portable twin, a byte at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64, u16x8, u16x16, u16x32, u64x2};

use crate::grid::{SplitMix64, Transfer};
use crate::search::group::{Colour, Generators};

/// The longest state whose shuffles can be written in bytes, and so be states themselves.
pub const WIDEST_SHUFFLE: usize = 256;
const WIDEST_VECTOR: usize = 64;

/// How the colours of a puzzle's points become a state.
#[derive(Clone, Copy)]
pub struct Packing {
    /// The bytes of one colour.
    depth: usize,
    /// The bytes of a state. Those past the last point are 0.
    pub width: usize,
}

impl Packing {
    pub fn new(points: usize, colours: usize) -> Self {
        let depth = colours.saturating_sub(1).max(1).ilog(256) as usize + 1;
        let bytes = (points * depth).max(1).next_multiple_of(16);
        Self { depth, width: if bytes < WIDEST_VECTOR { bytes.next_power_of_two() } else { bytes } }
    }

    pub fn pack(self, colours: &[Colour]) -> Vec<u8> {
        let mut state = Vec::with_capacity(self.width);
        colours.iter().for_each(|colour| state.extend(&colour.to_le_bytes()[..self.depth]));
        state.resize(self.width, 0);
        state
    }
}

/// Each of a puzzle's generators, or each one's inverse, ready to apply to states.
pub struct Shuffles {
    level: Level,
    packing: Packing,
    /// For states of one vector, the source of each byte under each generator.
    vectors: Vec<u8>,
    /// The transfers of points under each generator.
    transfers: Vec<Vec<Transfer>>,
}

impl Shuffles {
    pub fn new(generators: &Generators, packing: Packing) -> Self {
        Self::of(generators.transfers.clone(), packing)
    }

    pub fn inverse(&self) -> Self {
        let reverse = |one: &Transfer| Transfer { to: one.from, from: one.to };
        Self::of(self.transfers.iter().map(|all| all.iter().map(reverse).collect()).collect(), self.packing)
    }

    fn of(transfers: Vec<Vec<Transfer>>, packing: Packing) -> Self {
        let mut vectors = Vec::new();
        for transfers in transfers.iter().filter(|_| packing.width <= WIDEST_VECTOR) {
            let start = vectors.len();
            vectors.extend(0..packing.width as u8);
            transfers.iter().for_each(|one| vectors[start + one.to as usize] = one.from as u8);
        }
        Self { level: Level::new(), packing, vectors, transfers }
    }

    pub fn count(&self) -> usize {
        self.transfers.len()
    }

    /// Fills `next` with what generator `index` makes of `state`.
    #[inline]
    pub fn apply(&self, index: usize, state: &[u8], next: &mut [u8]) {
        let Packing { depth, width } = self.packing;
        if let Some(sources) = self.vectors.get(index * width..(index + 1) * width) {
            return shuffle(self.level, state, sources, next);
        }
        next.copy_from_slice(state);
        for one in &self.transfers[index] {
            (0..depth).for_each(|byte| {
                next[one.to as usize * depth + byte] = state[one.from as usize * depth + byte]
            });
        }
    }
}

/// Gives each byte of `next` the byte of `state` that `sources` names.
#[inline]
pub fn shuffle(level: Level, state: &[u8], sources: &[u8], next: &mut [u8]) {
    match sources.len() {
        16 => dispatch!(level, simd => shuffled::<_, u8x16<_>>(simd, state, sources).store_slice(next)),
        32 => dispatch!(level, simd => shuffled::<_, u8x32<_>>(simd, state, sources).store_slice(next)),
        64 => dispatch!(level, simd => shuffled::<_, u8x64<_>>(simd, state, sources).store_slice(next)),
        _ => portable_shuffle(state, sources, next),
    }
}

/// Fills `prints` with the fingerprint of what `sources` makes of each of `states`.
#[inline]
pub fn fingerprints(level: Level, states: &[u8], sources: &[u8], prints: &mut [u32]) {
    match sources.len() {
        16 => {
            dispatch!(level, simd => print_each(simd, states, sources, prints, #[inline(always)] |next: u8x16<_>| {
                next.bitcast::<u16x8<_>>() * u16x8::from_slice(simd, &WEIGHTS[..8])
            }))
        }
        32 => {
            dispatch!(level, simd => print_each(simd, states, sources, prints, #[inline(always)] |next: u8x32<_>| {
                let (low, high) = (next.bitcast::<u16x16<_>>() * u16x16::from_slice(simd, &WEIGHTS[..16])).split();
                low + high
            }))
        }
        64 => {
            dispatch!(level, simd => print_each(simd, states, sources, prints, #[inline(always)] |next: u8x64<_>| {
                let (low, high) = (next.bitcast::<u16x32<_>>() * u16x32::from_slice(simd, &WEIGHTS[..32])).split();
                let (low, high) = (low + high).split();
                low + high
            }))
        }
        _ => portable_fingerprints(states, sources, prints),
    }
}

#[inline(always)]
fn shuffled<S: Simd, V: SimdBase<S, Element = u8, ByteVector = V>>(
    simd: S,
    state: &[u8],
    sources: &[u8],
) -> V {
    V::from_slice(simd, state).swizzle_dyn(V::from_slice(simd, sources))
}

#[inline(always)]
fn print_each<S: Simd, V: SimdBase<S, Element = u8, ByteVector = V>>(
    simd: S,
    states: &[u8],
    sources: &[u8],
    prints: &mut [u32],
    weigh: impl Fn(V) -> u16x8<S>,
) {
    let sources = V::from_slice(simd, sources);
    let pairs = prints.iter_mut().zip(states.chunks_exact(V::LEN));
    // Most processors shuffle each block of 16 bytes on its own, and take several steps for the rest.
    let blocks = V::from_fn(simd, |byte| byte as u8 & !15);
    let inside = sources - blocks;
    if V::LEN > 16 && inside.as_slice().iter().fold(0, |all, source| all | source) < 16 {
        for (print, state) in pairs {
            let sums = weigh(V::from_slice(simd, state).swizzle_dyn_within_blocks(inside));
            *print = fingerprint(sums.bitcast::<u64x2<S>>().to_array());
        }
    } else {
        for (print, state) in pairs {
            let sums = weigh(V::from_slice(simd, state).swizzle_dyn(sources));
            *print = fingerprint(sums.bitcast::<u64x2<S>>().to_array());
        }
    }
}

fn portable_shuffle(state: &[u8], sources: &[u8], next: &mut [u8]) {
    next.iter_mut().zip(sources).for_each(|(byte, &source)| *byte = state[usize::from(source)]);
}

fn portable_fingerprints(states: &[u8], sources: &[u8], prints: &mut [u32]) {
    let next = &mut [0; WIDEST_SHUFFLE][..sources.len()];
    for (print, state) in prints.iter_mut().zip(states.chunks_exact(sources.len())) {
        portable_shuffle(state, sources, next);
        let mut sums = [0u16; 8];
        for (pairs, weights) in next.as_chunks::<2>().0.chunks_exact(8).zip(WEIGHTS.as_chunks::<8>().0) {
            for ((sum, &pair), &weight) in sums.iter_mut().zip(pairs).zip(weights) {
                *sum = sum.wrapping_add(u16::from_le_bytes(pair).wrapping_mul(weight));
            }
        }
        let word = |sums: &[u16]| sums.iter().rfold(0, |word, &sum| word << 16 | u64::from(sum));
        *print = fingerprint([word(&sums[..4]), word(&sums[4..])]);
    }
}

/// An odd number for each two bytes of a state. Weighed by them, any state adds up to 16 bytes.
static WEIGHTS: [u16; WIDEST_SHUFFLE / 2] = {
    let (mut weights, mut random, mut index) = ([0; _], SplitMix64::new(0), 0);
    while index < weights.len() {
        weights[index] = random.next_u64() as u16 | 1;
        index += 1;
    }
    weights
};

/// A hash of a state's weighed sums. States with equal ones are still compared.
#[inline(always)]
fn fingerprint([low, high]: [u64; 2]) -> u32 {
    let product = u128::from(low ^ 0x9e37_79b9_7f4a_7c15) * u128::from(high ^ 0xbf58_476d_1ce4_e5b9);
    ((product >> 64) as u32) ^ (product >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_agree_with_their_portable_twin() {
        let mut random = SplitMix64::new(1);
        for (level, width) in [Level::new(), Level::baseline()]
            .into_iter()
            .flat_map(|level| [16, 32, 64].map(|width| (level, width)))
        {
            for reach in [15, width - 1].repeat(25) {
                let states: Vec<u8> = (0..9 * width).map(|_| random.next_u64() as u8).collect();
                let sources: Vec<u8> =
                    (0..width).map(|byte| (byte ^ random.next_u64() as usize & reach) as u8).collect();
                let (mut next, mut plain_next) = (vec![0; width], vec![1; width]);
                shuffle(level, &states[..width], &sources, &mut next);
                portable_shuffle(&states[..width], &sources, &mut plain_next);
                let (mut prints, mut plain_prints) = ([0; 9], [1; 9]);
                fingerprints(level, &states, &sources, &mut prints);
                portable_fingerprints(&states, &sources, &mut plain_prints);
                assert_eq!((next, prints), (plain_next, plain_prints));
            }
        }
    }
}

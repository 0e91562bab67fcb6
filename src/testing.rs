//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::base::monitor::Monitor;
use crate::grid::{CellIndex, Permutation};

/// Runs the same `cases` cases every time, and writes no files.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x6772_6964), failure_persistence: None, ..Config::default() }
}

/// The permutation that brings the contents of `sources[i]` to cell `i`.
pub fn permutation(sources: Vec<CellIndex>) -> Permutation {
    Permutation::of_sources(sources, &Monitor::default()).unwrap()
}

//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Runs the same `cases` cases every time, and writes no files.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x6772_6964), failure_persistence: None, ..Config::default() }
}

//! Runs the real binary.
#![allow(dead_code, reason = "each test file uses its own part of this")]

#[cfg(unix)]
pub mod terminal;

use std::fmt;
use std::path::Path;

use assert_cmd::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridspin");

/// Everything that a finished command left.
#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

/// Runs `gridspin ARGUMENTS` in `folder`, with `input` piped in.
pub fn gridspin_in(folder: &Path, arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let done = Command::new(BINARY).current_dir(folder).args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { status: done.status.code(), output: text(done.stdout), errors: text(done.stderr) }
}

pub fn gridspin(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    gridspin_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input)
}

/// The binary, to be started with `signal` at `DEFAULT` or `IGNORE`. It would otherwise inherit that, and a
/// shell that runs the tests in the background ignores some signals.
pub fn with_signal(signal: &str, disposition: &str) -> std::process::Command {
    let mut perl = std::process::Command::new("perl");
    perl.args(["-e", &format!("$SIG{{{signal}}} = '{disposition}'; exec @ARGV"), BINARY]);
    perl
}

impl Ran {
    /// The output of a command that must have succeeded without a word.
    #[track_caller]
    pub fn quietly(self) -> String {
        assert_eq!((self.status, self.errors.as_str()), (Some(0), ""));
        self.output
    }

    /// Asserts that it failed with `status`, and that its message has `words` in it.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &str) {
        assert!(self.status == Some(status) && self.errors.contains(words), "{self}");
    }
}

/// The form that snapshots keep.
impl fmt::Display for Ran {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, text) in [("standard output", &self.output), ("standard error", &self.errors)] {
            if !text.is_empty() {
                write!(f, "--- {name}\n{text}")?;
            }
        }
        write!(f, "--- exit status {}", self.status.map_or("none".to_owned(), |status| status.to_string()))
    }
}

/// Runs the same `cases` cases every time, and writes no files.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(0x7370_696e), failure_persistence: None, ..Config::default() }
}

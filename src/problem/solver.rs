//! Runs a problem's script for its right answer.

use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::error::Excess;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::runtime::{self, Context, Input, Observer, Printed, Settings, State};
use crate::syntax::Source;
use crate::syntax::ast::Program;

/// In bytes. An answer is held in memory, to be compared.
const LONGEST_ANSWER: usize = 128 << 20;

/// A problem's script, ready to run many times. Ranges are enforced, and nothing is saved.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub source: &'a Source,
    pub program: &'a Program,
    /// The values of the `-D` names.
    pub start: &'a State,
    /// What the paths of `load` are relative to.
    pub folder: &'a Path,
    pub monitor: &'a Monitor,
}

impl Solver<'_> {
    /// The time since some fixed moment, for the limits on generating and shrinking.
    pub fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    /// What the script prints for `input`.
    pub fn answer(&self, input: &mut dyn Input) -> Result<Vec<u8>, Error> {
        let mut answer = Answer { bytes: Vec::new(), monitor: self.monitor };
        self.run(input, &mut answer)?;
        Ok(answer.bytes)
    }

    pub fn run(&self, input: &mut dyn Input, observer: &mut dyn Observer) -> Result<State, Error> {
        let settings = Settings {
            strict: true,
            skips_saves: true,
            folder: self.folder.to_owned(),
            ..Settings::default()
        };
        let context =
            Context { source: self.source, settings: &settings, monitor: self.monitor, input, observer };
        let mut state = self.start.clone();
        runtime::run(self.program, &mut state, context)?;
        Ok(state)
    }
}

struct Answer<'a> {
    bytes: Vec<u8>,
    monitor: &'a Monitor,
}

impl Observer for Answer<'_> {
    fn print(&mut self, printed: Printed<'_>) -> Result<(), Error> {
        let fewest_bytes = match printed {
            Printed::Grid(grid) => grid.shape.area() * 2,
            Printed::Text(text) => text.len(),
        };
        if self.bytes.len() + fewest_bytes > LONGEST_ANSWER {
            return Err(Error::new(Excess::Answer));
        }
        printed.write(None, &mut self.bytes, self.monitor)
    }

    /// Under `strict` only the notes of `load` are left, and they would repeat for every case.
    fn warn(&mut self, _warning: Error) {}
}

//! Runs a problem's script for its right answer.

use std::time::Duration;

use super::error::Excess;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::source::Source;
use crate::compile::Program;
use crate::runtime::{Input, Observer, Printed};
use crate::session::{Compiled, Session, Streams};
use crate::vm::{Meter, State};

/// In bytes. An answer is held in memory, to be compared.
const LONGEST_ANSWER: usize = 128 << 20;

/// A problem's script, ready to run many times. Ranges are enforced, and nothing is saved.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub source: &'a Source,
    pub program: &'a Program,
    pub monitor: &'a Monitor,
    /// As it is before the script runs.
    pub session: &'a Session,
    /// For all the loops of one run together.
    pub most_passes: Option<u64>,
}

impl<'a> Solver<'a> {
    pub fn new(script: &'a Compiled) -> Self {
        Self::on(&script.session, &script.program)
    }

    /// The same on another thread, which needs a `session` of its own.
    pub fn on(session: &'a Session, program: &'a Program) -> Self {
        Self { source: session.source(), program, monitor: &session.monitor, session, most_passes: None }
    }

    /// The time since some fixed moment, for the limit on shrinking.
    pub fn now(&self) -> Duration {
        self.session.host().now()
    }

    /// What the script prints for `input`.
    pub fn answer(&self, input: &mut dyn Input) -> Result<Vec<u8>, Error> {
        self.answer_and_state(input).map(|(answer, _)| answer)
    }

    /// [`Self::answer`], charged to `meter`.
    pub(super) fn metered_answer(&self, input: &mut dyn Input, meter: &mut Meter) -> Result<Vec<u8>, Error> {
        let mut answer = AnswerBuffer { bytes: Vec::new(), monitor: self.monitor };
        self.run_metered(input, &mut answer, Some(meter))?;
        Ok(answer.bytes)
    }

    pub fn answer_and_state(&self, input: &mut dyn Input) -> Result<(Vec<u8>, State), Error> {
        let mut answer = AnswerBuffer { bytes: Vec::new(), monitor: self.monitor };
        let state = self.run(input, &mut answer)?;
        Ok((answer.bytes, state))
    }

    pub fn run(&self, input: &mut dyn Input, observer: &mut dyn Observer) -> Result<State, Error> {
        self.run_metered(input, observer, None)
    }

    fn run_metered(
        &self,
        input: &mut dyn Input,
        observer: &mut dyn Observer,
        meter: Option<&mut Meter>,
    ) -> Result<State, Error> {
        let mut session = self.strict_session();
        session.run_metered(self.program, Streams::new(input, observer), meter)?;
        Ok(std::mem::take(session.state_mut()))
    }

    /// For one run.
    pub(super) fn strict_session(&self) -> Session {
        let mut session = self.session.clone();
        (session.settings.strict, session.settings.skips_saves) = (true, true);
        session.settings.most_passes = self.most_passes;
        session
    }
}

struct AnswerBuffer<'a> {
    bytes: Vec<u8>,
    monitor: &'a Monitor,
}

impl Observer for AnswerBuffer<'_> {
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

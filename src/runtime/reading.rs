//! `read`, `repeat ... until`, a `require` that fails, and what every form of `read` has in common.

use super::asserting::why_false;
use super::cycles::Repetition;
use super::input::{EndRequest, Input, NumberRequest};
use super::interpreter::Interpreter;
use crate::action::{Leave, Sequence};
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::input::{Allowed, Breach, Enforcement, Length, Wanted};
use crate::ir::{Extent, MoveLabel, NumberRead};
use crate::vm::{Deferred, Exit, Flow, Origin, Register, RunError, UnmetCondition, UntilInput};

/// How many rows, columns, moves or passes there are to read.
pub struct Size {
    /// If the input does not state it.
    allowed: Option<Allowed>,
    /// If it is stated, or the input is being made up.
    pub known: Option<i64>,
    pub origin: Option<Origin>,
}

impl Size {
    pub fn length(&self) -> Length<'_> {
        self.allowed
            .as_ref()
            .map_or(Length::Stated(self.known.unwrap_or_default().cast_unsigned()), Length::Unstated)
    }
}

impl Interpreter<'_> {
    pub fn read(&mut self, numbers: &[NumberRead<Deferred>], span: Span) -> Flow {
        self.input.last_read = Some(span);
        for NumberRead { variable, range } in numbers {
            let wanted = Wanted::Number { name: self.environment.source.slice(variable.span) };
            let mut allowed = None;
            self.set_range(&mut allowed, range.as_ref(), span)?;
            let request =
                NumberRequest { read: span, wanted, variable: variable.id, range: allowed.as_ref() };
            self.bind_answer(request, |input, request| input.number(request))?;
        }
        Ok(())
    }

    /// In place, since to copy even a range that is not there would stall for as long as a read takes.
    #[inline(always)]
    pub fn set_range(
        &mut self,
        allowed: &mut Option<Allowed>,
        range: Option<&Sequence<Deferred>>,
        span: Span,
    ) -> Flow {
        if let Some(range) = range {
            let range = self.evaluate_sequence(range)?;
            *allowed = Some(self.at(span, |machine| machine.allowed(&range))?);
        }
        Ok(())
    }

    pub fn read_pattern(&mut self, pattern: &MoveLabel<Deferred>, span: Span) -> Flow {
        self.input.last_read = Some(span);
        let read =
            self.input.answers.pattern(&pattern.label, &mut pattern.holes.iter().map(|(index, _)| *index));
        read.map_err(|error| self.environment.explain(error, span, "read here"))?;
        self.fill_holes(pattern, span)
    }

    /// Gives each name of `label` its number from the move or the pattern that has just been read.
    #[inline]
    pub fn fill_holes(&mut self, label: &MoveLabel<Deferred>, read: Span) -> Flow {
        for (index, NumberRead { variable, range }) in &label.holes {
            let (wanted, mut allowed) = (Wanted::Number { name: &label.label.holes()[*index] }, None);
            self.set_range(&mut allowed, range.as_ref(), variable.span)?;
            let request = NumberRequest { read, wanted, variable: variable.id, range: allowed.as_ref() };
            self.bind_answer(request, |input, request| input.hole(request, *index))?;
        }
        Ok(())
    }

    pub fn repeat_until(&mut self, repeat: &UntilInput, span: Span) -> Flow {
        self.input.last_read = Some(span);
        let (size, repetition) = (
            self.size(&repeat.count, Wanted::PassCount, span)?,
            Repetition { body: &repeat.body, span, total: 0 },
        );
        let mut request = EndRequest { read: span, until: &repeat.until, done: 0, count: size.known };
        while !self
            .input
            .answers
            .has_ended(&request)
            .map_err(|error| self.environment.explain(error, span, "read here"))?
        {
            self.check_one_more(size.length(), request.done, Wanted::PassCount, span)?;
            let before = self.input.answers.mark();
            match self.run_passes(repetition, request.done..request.done + 1) {
                Err(Exit::Leave(Leave::Loop)) => return Ok(()),
                flow => flow?,
            }
            if self.input.answers.mark() == before {
                return Err(self.environment.fail(RunError::EndlessInput, span).into());
            }
            request.done += 1;
        }
        self.check_count(size.length(), request.done, Wanted::PassCount, span)
    }

    /// Reports a move or a pass after `done` others, if that is the first too many.
    #[inline]
    pub fn check_one_more(&mut self, length: Length<'_>, done: u64, wanted: Wanted<'_>, read: Span) -> Flow {
        match length {
            Length::Unstated(range) if done as i64 == range.highest() => {
                self.report(read, || Breach::TooLong { wanted: wanted.to_string(), range: range.clone() })
            }
            _ => Ok(()),
        }
    }

    /// Reports a `count` of moves or passes that `length` does not allow.
    pub fn check_count(&mut self, length: Length<'_>, count: u64, wanted: Wanted<'_>, read: Span) -> Flow {
        match (length, count as i64) {
            (Length::Unstated(range), value) if !range.contains(value) => self.report(read, || {
                Breach::OutOfRange { wanted: wanted.to_string(), value, range: range.clone() }
            }),
            _ => Ok(()),
        }
    }

    pub fn size(&mut self, extent: &Extent<Deferred>, wanted: Wanted<'_>, read: Span) -> Flow<Size> {
        let (variable, range) = match extent {
            Extent::Stated(count) => {
                let (known, origin) =
                    (Some(self.integer(count, read)?), self.machine.origin_of([count.operand.sources]));
                return Ok(Size { allowed: None, known, origin });
            }
            Extent::Unstated(variable, range) => (variable.id, range),
        };
        let mut allowed = None;
        self.set_range(&mut allowed, Some(range), read)?;
        let request = NumberRequest { read, wanted, variable, range: allowed.as_ref() };
        let known = self.input.answers.recording().map_or(Ok(None), |record| record.unstated_size(&request));
        let known = known.map_err(|error| self.environment.explain(error, read, "read here"))?;
        let origin = known.map(|_| self.input.last_answer(read));
        self.machine.origins.set(variable, origin);
        Ok(Size { allowed, known, origin })
    }

    /// The error of the `require` at `span`, whose `condition` has just been 0.
    pub fn unmet_requirement(&mut self, condition: &UnmetCondition, span: Span) -> Error {
        let values = why_false(&self.machine, condition, self.environment.source);
        let behind =
            [self.machine.origin_of([condition.sources]), self.input.behind_condition(condition.looks)];
        let origin = behind.into_iter().flatten().reduce(Origin::and).or(self.machine.state.current.origin);
        self.blame(Error::new(RunError::Requirement { values }), span, origin)
    }

    /// Checks that the input, if any was read, has been used up.
    pub fn finish_input(&mut self) -> Flow {
        let Some(read) = self.input.last_read else {
            return if self.machine.code.needs_all_input { Ok(self.input.answers.finish()?) } else { Ok(()) };
        };
        Ok(self
            .input
            .answers
            .finish()
            .map_err(|error| self.environment.explain(error, read, "the last `read`"))?)
    }

    /// Checks the answer that `ask` gets to `request`, and gives it to the variable that asked.
    #[inline(always)]
    fn bind_answer(
        &mut self,
        request: NumberRequest<'_>,
        ask: impl FnOnce(&mut dyn Input, &NumberRequest<'_>) -> Result<i64, Error>,
    ) -> Flow {
        // To load these back from the request after the call would stall.
        let NumberRequest { read, variable, range, .. } = request;
        let answer = ask(self.input.answers, &request);
        let value = answer.map_err(|error| self.environment.explain(error, read, "read here"))?;
        if let Some(range) = range.filter(|range| !range.contains(value)) {
            let breach =
                || Breach::OutOfRange { wanted: request.wanted.to_string(), value, range: range.clone() };
            self.report(read, breach)?;
        }
        self.machine.set(Register::of(variable), value);
        self.machine.origins.set(variable, Some(self.input.last_answer(read)));
        Ok(())
    }

    /// Reports a breach by the last answer to `read`.
    #[cold]
    pub fn report(&mut self, read: Span, breach: impl FnOnce() -> Breach) -> Flow {
        self.enforcing(read, |input, enforcement| {
            enforcement.report(|| (breach(), input.blame(input.mark(), "")))
        })
    }

    /// Runs `work` for `read`. A breach is an error under `--strict`, and otherwise one warning for each `read`.
    pub fn enforcing<T>(
        &mut self,
        read: Span,
        work: impl FnOnce(&mut dyn Input, &mut Enforcement) -> Result<T, Error>,
    ) -> Flow<T> {
        let environment = self.environment;
        let mut enforcement = match (environment.settings.strict, self.input.warned.contains(&read)) {
            (true, _) => Enforcement::Refuse,
            (false, false) => Enforcement::Warn(None),
            (false, true) => Enforcement::Ignore,
        };
        let outcome = work(self.input.answers, &mut enforcement);
        if let Enforcement::Warn(Some(warning)) = enforcement {
            self.input.warned.insert(read);
            self.output.observer.warn(environment.explain(warning, read, "read here"));
        }
        environment.monitor.check()?;
        outcome.map_err(|error| Exit::Error(environment.explain(error, read, "read here")))
    }
}

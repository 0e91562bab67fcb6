//! `read`, `read grid`, and a `require` that fails.

use std::sync::Arc;

use super::asserting::why_false;
use super::input::{GridRequest, Input, NumberRequest, Retry};
use super::interpreter::Interpreter;
use crate::action::{CellsToRead, Range};
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::engine::Evaluator;
use crate::grid::{Lines, Shape};
use crate::input::{Breach, CellFormat, Enforcement, GridFormat, Length, Wanted};
use crate::ir::{Extent, NumberRead, Variable};
use crate::vm::{
    Deferred, Exit, Flow, GridInput, Origin, Planner, Register, RunError, SideHistory, UnmetCondition,
};

impl<'a> Interpreter<'a> {
    pub fn read(&mut self, numbers: &[NumberRead<Deferred>], span: Span) -> Flow {
        self.input.last_read = Some(span);
        for NumberRead { variable, range } in numbers {
            let wanted = Wanted::Number { name: self.environment.source.slice(variable.span) };
            let mut request = NumberRequest { read: span, wanted, variable: variable.id, range: None };
            self.set_range(&mut request, range.as_ref(), span)?;
            let answer = self.input.answers.number(&request);
            self.bind_answer(&request, answer)?;
        }
        Ok(())
    }

    /// In place, since to copy even a range that is not there would stall for as long as a read takes.
    #[inline(always)]
    pub fn set_range(
        &mut self,
        request: &mut NumberRequest<'_>,
        range: Option<&Range<Deferred>>,
        span: Span,
    ) -> Flow {
        if let Some(range) = range {
            request.range = Some(self.progression(range, span)?);
        }
        Ok(())
    }

    pub fn read_grid(&mut self, read: &'a GridInput, span: Span) -> Flow {
        self.input.last_read = Some(span);
        let ((request, origin), monitor) = (self.grid_request(read, span)?, self.machine.monitor);
        let grid = loop {
            let grid =
                self.enforcing(span, |input, enforcement| input.grid(&request, enforcement, monitor))?;
            let steering = read.steering.as_ref();
            let Some((steering, seed)) =
                steering.and_then(|it| Some((it, self.input.answers.generating()?.seed_for_grid()?)))
            else {
                break grid;
            };
            match self.uncovered(|this| this.steer(steering, grid, seed, span)) {
                Err(_) if self.take_back(Retry::Grid) => {}
                outcome => break outcome?,
            }
        };
        let cells = Some(self.input.last_answer(span));
        let origin = origin.or(cells.filter(|_| read.form.has_unstated_side()));
        self.put_grid(read.into, Arc::new(grid), origin, span)?;
        read.into.variable().into_iter().for_each(|variable| self.machine.origins.set(variable, cells));
        Ok(())
    }

    /// What to ask the input for, and the origin of the sides as far as they are known.
    fn grid_request(&mut self, read: &'a GridInput, span: Span) -> Flow<(GridRequest<'a>, Option<Origin>)> {
        let (form, mut origin) = (&read.form, None::<Origin>);
        let mut side = |extent: &Extent<Deferred>, lines: Lines| -> Flow<_> {
            let (size, behind) = match extent {
                Extent::Stated(count) => {
                    let number = self.integer(count, span)?;
                    let size = (Length::Stated(number.cast_unsigned()), Some(number));
                    (size, self.machine.origin_of([count.operand.sources]))
                }
                Extent::Unstated(variable, range) => (
                    self.unstated(*variable, range, Wanted::Side(lines), span)?,
                    self.machine.origins.of(&[variable.id]),
                ),
            };
            origin = origin.into_iter().chain(behind).reduce(Origin::and);
            Ok(size)
        };
        let rows = side(&form.rows, Lines::Rows)?;
        let cols = form.cols.as_ref().map(|cols| side(cols, Lines::Cols)).transpose()?;
        let sides = [rows.1, cols.unwrap_or(rows).1];
        if let [Some(rows @ 1..), Some(cols @ 1..)] = sides {
            self.check_sides(read, [rows, cols], origin)?;
        }
        let shape = Shape::checked(sides[0].unwrap_or(1), sides[1].unwrap_or(1))
            .map_err(|error| self.blame(Error::new(error), span, origin))?;
        let cells = match &form.cells {
            CellsToRead::Integers(range) => {
                CellFormat::Integers(range.as_ref().map(|range| self.progression(range, span)).transpose()?)
            }
            CellsToRead::Characters { allowed, is_spaced } => {
                CellFormat::Characters { allowed: allowed.as_deref(), is_spaced: *is_spaced }
            }
        };
        let cols = cols.map(|(length, _)| length).or(rows.0.stated().map(Length::Stated));
        let format =
            GridFormat { rows: rows.0, cols, cells, is_distinct: form.is_distinct, is_list: form.is_list };
        let shape = sides.iter().all(Option::is_some).then_some(shape);
        Ok((GridRequest { read: span, format, shape }, origin))
    }

    /// A size that the input does not state, and its value if the input is being made up.
    pub fn unstated(
        &mut self,
        variable: Variable,
        range: &Range<Deferred>,
        wanted: Wanted<'_>,
        read: Span,
    ) -> Flow<(Length, Option<i64>)> {
        let range = self.progression(range, read)?;
        let request = NumberRequest { read, wanted, variable: variable.id, range: Some(range) };
        let size = self.input.answers.recording().map_or(Ok(None), |record| record.unstated_size(&request));
        let size = size.map_err(|error| self.environment.explain(error, read, "read here"))?;
        self.machine.origins.set(variable.id, size.map(|_| self.input.last_answer(read)));
        Ok((Length::Unstated(range), size))
    }

    /// Fails for sides that a `require` is about to refuse, before any cell is made for them.
    fn check_sides(&mut self, read: &GridInput, sides: [i64; 2], origin: Option<Origin>) -> Flow {
        let [rows, cols] = sides.map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        for (condition, span) in &read.side_conditions {
            // An empty plan gives the machine a shape that has no cells.
            let planner = Planner::new(Shape { rows, cols }, SideHistory::default(), Evaluator::Lazy, false);
            let (_, value) = self.with_planner(planner, |this| this.integer(condition, *span));
            // One that cannot be worked out is left for the `require` to report.
            if matches!(value, Ok(0)) {
                let values = format!("it is 0 for a {rows} x {cols} grid");
                return Err(self.blame(Error::new(RunError::Requirement { values }), *span, origin).into());
            }
        }
        Ok(())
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
        let Some(read) = self.input.last_read else { return Ok(()) };
        Ok(self
            .input
            .answers
            .finish()
            .map_err(|error| self.environment.explain(error, read, "the last `read`"))?)
    }

    /// Checks the input's `answer` to `request`, and gives it to the variable that asked.
    #[inline(always)]
    pub fn bind_answer(&mut self, request: &NumberRequest<'_>, answer: Result<i64, Error>) -> Flow {
        let value = answer.map_err(|error| self.environment.explain(error, request.read, "read here"))?;
        if let Some(range) = &request.range
            && !range.contains(value)
        {
            let range = *range;
            self.report(request.read, || Breach::OutOfRange {
                wanted: request.wanted.to_string(),
                value,
                range,
            })?;
        }
        self.machine.set(Register::of(request.variable), value);
        self.machine.origins.set(request.variable, Some(self.input.last_answer(request.read)));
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
    fn enforcing<T>(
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

//! Runs a program on case after case, and shrinks the first that it fails.

use std::time::Duration;

use miette::Diagnostic;
use thiserror::Error;

use super::compare::first_difference;
use super::runner::{Ending, Limits, Run, Runner};
use crate::base::diagnostic::{Error, counted, printable};
use crate::problem::{Budget, Case, Depth, Generator, Schedule, Solver, shrink};
use crate::runtime::TextInput;

/// Output may be four times as long as the right answer, and this many bytes more.
const SPARE_OUTPUT: usize = 1 << 20;
const BUDGET: Budget = Budget { runs: 3000, time: Duration::from_secs(30) };
/// Each run that keeps a time limit failing lasts for the whole limit.
const TIME_LIMIT_BUDGET: Budget = Budget { runs: 300, time: Duration::from_secs(4) };
/// A time limit on more numbers than this is put down to a slow program rather than a stuck one.
const MOST_NUMBERS_FOR_A_HANG: usize = 10_000;

#[derive(Debug, Error, Diagnostic)]
#[error("`{name}` is not a valid input: {reason}")]
#[diagnostic(
    code(gridspin::judge::invalid_input),
    help("a program is judged only on inputs that `gridspin solve --strict` accepts")
)]
struct InvalidInput {
    name: String,
    reason: String,
}

/// An input that the user supplies.
pub struct NamedInput {
    pub name: String,
    pub text: Vec<u8>,
}

pub enum Verdict {
    /// The schedule is that of the cases, if they were generated.
    Accepted(Passed, Option<Schedule>),
    Rejected(Box<Counterexample>),
}

/// The cases that a program got right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passed {
    pub cases: usize,
    pub slowest: Duration,
    pub left_children: bool,
}

pub struct Counterexample {
    /// Which case failed: "case 7 of 200 (seed 0)", or a file's name.
    pub origin: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// The program's run on this very input.
    pub run: Run,
    pub shrinking: Shrinking,
}

/// How the input shown relates to the one that failed first.
#[derive(Clone, Copy, Debug)]
pub enum Shrinking {
    /// Both counts are of numbers.
    Done { from: usize, to: usize, is_finished: bool },
    /// A smaller input would only show where the program stops being too slow.
    TooSlow { count: usize },
    /// Without ranges there is no telling which smaller inputs are valid.
    NoRanges,
}

/// One program against one problem.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub solver: Solver<'a>,
    pub runner: &'a dyn Runner,
    /// For each run.
    pub time_limit: Duration,
}

impl Trial<'_> {
    pub fn on_schedule(&self, schedule: Schedule) -> Result<Verdict, Error> {
        let (generator, mut passed) = (Generator::new(self.solver)?, Passed::default());
        for (index, recipe) in schedule.recipes().enumerate() {
            let place = format!("case {} of {}", index + 1, schedule.cases);
            self.solver.monitor.headline(place.clone());
            let case = generator.generate(recipe)?;
            let run = self.run(&case.input, &case.answer)?;
            if !is_right(&run, &case.answer) {
                return self.reject(
                    &generator,
                    format!("{place} (seed {})", schedule.seed),
                    case,
                    run,
                    passed,
                );
            }
            passed.add(&run);
        }
        Ok(Verdict::Accepted(passed, Some(schedule)))
    }

    pub fn on_inputs(
        &self,
        inputs: impl ExactSizeIterator<Item = Result<NamedInput, Error>>,
    ) -> Result<Verdict, Error> {
        let (count, mut passed) = (inputs.len(), Passed::default());
        for (index, input) in inputs.enumerate() {
            let NamedInput { name, text: input } = input?;
            let origin = printable(&name).into_owned();
            self.solver.monitor.headline(format!("case {} of {count}: {origin}", index + 1));
            let answer = self.solver.answer(&mut TextInput::new(&name, &*input));
            self.solver.monitor.check().map_err(Error::new)?;
            let answer = answer.map_err(|error| {
                let reason = error.to_string();
                error.recast(InvalidInput { name: origin.clone(), reason })
            })?;
            let run = self.run(&input, &answer)?;
            if is_right(&run, &answer) {
                passed.add(&run);
            } else if let Ok(generator) = Generator::new(self.solver) {
                return self.reject(&generator, origin, generator.transcribe(&input)?, run, passed);
            } else {
                let found = Counterexample { origin, input, answer, run, shrinking: Shrinking::NoRanges };
                return Ok(Verdict::Rejected(Box::new(found)));
            }
        }
        Ok(Verdict::Accepted(passed, None))
    }

    fn run(&self, input: &[u8], answer: &[u8]) -> Result<Run, Error> {
        self.runner.run(input, Limits { time: self.time_limit, output: 4 * answer.len() + SPARE_OUTPUT })
    }

    fn reject(
        &self,
        generator: &Generator<'_>,
        origin: String,
        case: Case,
        run: Run,
        passed: Passed,
    ) -> Result<Verdict, Error> {
        let count = case.count();
        let (Case { input, answer, .. }, run, shrinking) = if run.ending == Ending::TimeLimit {
            let smaller = self.shrink_hang(generator, &case, passed)?;
            smaller.unwrap_or((case, run, Shrinking::TooSlow { count }))
        } else {
            let (case, latest, shrinking) = self.shrink(generator, case, &run.ending)?;
            (case, latest.unwrap_or(run), shrinking)
        };
        Ok(Verdict::Rejected(Box::new(Counterexample { origin, input, answer, run, shrinking })))
    }

    /// Shrinks under a shorter time limit, and keeps the result only if it fails the real one too.
    fn shrink_hang(
        &self,
        generator: &Generator<'_>,
        case: &Case,
        passed: Passed,
    ) -> Result<Option<(Case, Run, Shrinking)>, Error> {
        if case.count() > MOST_NUMBERS_FOR_A_HANG {
            return Ok(None);
        }
        let time_limit = (passed.slowest * 2).max(Duration::from_millis(300)).min(self.time_limit);
        let hasty = Self { time_limit, ..*self };
        let (smaller, Some(_), shrinking) = hasty.shrink(generator, case.clone(), &Ending::TimeLimit)? else {
            return Ok(None);
        };
        let run = self.run(&smaller.input, &smaller.answer)?;
        Ok((run.ending == Ending::TimeLimit).then_some((smaller, run, shrinking)))
    }

    /// The simplest case found and, unless that is `case` itself, the run that failed on it.
    fn shrink(
        &self,
        generator: &Generator<'_>,
        case: Case,
        ending: &Ending,
    ) -> Result<(Case, Option<Run>, Shrinking), Error> {
        let (depth, budget) = match ending {
            Ending::TimeLimit => (Depth::Rough, TIME_LIMIT_BUDGET),
            _ => (Depth::Thorough, BUDGET),
        };
        let (from, monitor, mut latest) = (case.count(), self.solver.monitor, None);
        let announce = |count: usize| {
            monitor.headline(format!("shrinking a failing input: {}", counted(count, "number")))
        };
        announce(from);
        let shrunk = shrink(generator, case, depth, budget, &mut |candidate| {
            let run = self.run(&candidate.input, &candidate.answer)?;
            let fails = run.ending == *ending && !is_right(&run, &candidate.answer);
            if fails {
                announce(candidate.count());
                latest = Some(run);
            }
            Ok(fails)
        })?;
        let shrinking = Shrinking::Done { from, to: shrunk.case.count(), is_finished: shrunk.is_finished };
        Ok((shrunk.case, latest, shrinking))
    }
}

fn is_right(run: &Run, answer: &[u8]) -> bool {
    run.ending == Ending::Finished && first_difference(answer, &run.output).is_none()
}

impl Verdict {
    pub fn failing_input(&self) -> Option<&[u8]> {
        match self {
            Self::Accepted(..) => None,
            Self::Rejected(counterexample) => Some(&counterexample.input),
        }
    }
}

impl Passed {
    fn add(&mut self, run: &Run) {
        self.cases += 1;
        self.slowest = self.slowest.max(run.time);
        self.left_children |= run.left_children;
    }
}

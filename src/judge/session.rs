//! Runs a program on case after case, and shrinks the first that it fails.

use std::path::PathBuf;
use std::time::Duration;

use super::files::{answer_to, read_input, shown};
use super::program::{Fault, Program, Run};
use super::verdict::{Counterexample, Passed, Shrinking, Verdict};
use crate::base::diagnostic::{Error, counted};
use crate::problem::{Budget, Case, Depth, Generator, Schedule, Solver, shrink};

const BUDGET: Budget = Budget { runs: 3000, time: Duration::from_secs(30) };
/// Each run that keeps a time limit failing lasts for the whole limit.
const TIME_LIMIT_BUDGET: Budget = Budget { runs: 300, time: Duration::from_secs(4) };
/// A time limit on more numbers than this is put down to a slow program rather than a stuck one.
const MOST_NUMBERS_FOR_A_HANG: usize = 10_000;

pub enum Cases {
    Generated(Schedule),
    Files(Vec<PathBuf>),
}

pub fn judge(solver: Solver<'_>, program: Program<'_>, cases: &Cases) -> Result<Verdict, Error> {
    let session = Session { solver, program, passed: Passed::default() };
    match cases {
        Cases::Generated(schedule) => session.on_schedule(*schedule),
        Cases::Files(files) => session.on_files(files),
    }
}

struct Session<'a> {
    solver: Solver<'a>,
    program: Program<'a>,
    passed: Passed,
}

impl Session<'_> {
    fn on_schedule(mut self, schedule: Schedule) -> Result<Verdict, Error> {
        let generator = Generator::new(self.solver)?;
        for (index, recipe) in schedule.recipes().enumerate() {
            let place = format!("case {} of {}", index + 1, schedule.cases);
            self.solver.monitor.headline(place.clone());
            let case = generator.generate(recipe)?;
            let run = self.program.run(&case.input, &case.answer, self.solver.monitor)?;
            match run.fault {
                None => self.passed.add(&run),
                Some(fault) => {
                    return self.reject(
                        &generator,
                        format!("{place} (seed {})", schedule.seed),
                        case,
                        run,
                        fault,
                    );
                }
            }
        }
        Ok(Verdict::Accepted(self.passed))
    }

    fn on_files(mut self, files: &[PathBuf]) -> Result<Verdict, Error> {
        for (index, path) in files.iter().enumerate() {
            let origin = shown(path);
            self.solver.monitor.headline(format!("case {} of {}: {origin}", index + 1, files.len()));
            let input = read_input(path)?;
            let answer = answer_to(&input, path, self.solver)?;
            let run = self.program.run(&input, &answer, self.solver.monitor)?;
            let Some(fault) = run.fault else {
                self.passed.add(&run);
                continue;
            };
            let Ok(generator) = Generator::new(self.solver) else {
                let shrinking = Shrinking::NoRanges;
                return Ok(Verdict::Rejected(Box::new(Counterexample {
                    origin,
                    input,
                    answer,
                    fault,
                    run,
                    shrinking,
                })));
            };
            return self.reject(&generator, origin, generator.transcribe(&input)?, run, fault);
        }
        Ok(Verdict::Accepted(self.passed))
    }

    fn reject(
        &self,
        generator: &Generator<'_>,
        origin: String,
        case: Case,
        run: Run,
        fault: Fault,
    ) -> Result<Verdict, Error> {
        let from = case.count();
        let (case, run, shrinking) = if fault == Fault::TimeLimit {
            match self.shrink_hang(generator, &case)? {
                Some(found) => found,
                None => (case, run, Shrinking::TooSlow { count: from }),
            }
        } else {
            let (case, latest, shrinking) = self.shrink(generator, case, self.program, fault)?;
            (case, latest.unwrap_or(run), shrinking)
        };
        let Case { input, answer, .. } = case;
        Ok(Verdict::Rejected(Box::new(Counterexample { origin, input, answer, fault, run, shrinking })))
    }

    /// Shrinks under a shorter time limit, and keeps the result only if it fails the real one too.
    fn shrink_hang(
        &self,
        generator: &Generator<'_>,
        case: &Case,
    ) -> Result<Option<(Case, Run, Shrinking)>, Error> {
        if case.count() > MOST_NUMBERS_FOR_A_HANG {
            return Ok(None);
        }
        let time_limit =
            (self.passed.slowest * 2).max(Duration::from_millis(300)).min(self.program.time_limit);
        let hasty = Program { time_limit, ..self.program };
        let (smaller, latest, shrinking) = self.shrink(generator, case.clone(), hasty, Fault::TimeLimit)?;
        if latest.is_none() {
            return Ok(None);
        }
        let run = self.program.run(&smaller.input, &smaller.answer, self.solver.monitor)?;
        Ok((run.fault == Some(Fault::TimeLimit)).then_some((smaller, run, shrinking)))
    }

    /// The simplest case found and, unless that is `case` itself, the run that failed on it.
    fn shrink(
        &self,
        generator: &Generator<'_>,
        case: Case,
        program: Program<'_>,
        fault: Fault,
    ) -> Result<(Case, Option<Run>, Shrinking), Error> {
        let (depth, budget) = if fault == Fault::TimeLimit {
            (Depth::Rough, TIME_LIMIT_BUDGET)
        } else {
            (Depth::Thorough, BUDGET)
        };
        let (from, monitor, mut latest) = (case.count(), self.solver.monitor, None);
        let announce = |count: usize| {
            monitor.headline(format!("shrinking a failing input: {}", counted(count, "number")))
        };
        announce(from);
        let shrunk = shrink(generator, case, depth, budget, &mut |candidate| {
            let run = program.run(&candidate.input, &candidate.answer, monitor)?;
            let fails = run.fault == Some(fault);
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

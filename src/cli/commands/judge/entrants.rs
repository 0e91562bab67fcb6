//! The programs that are judged.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use miette::Diagnostic;
use thiserror::Error;

use super::arguments::Judge;
use crate::base::diagnostic::{Error, printable};
use crate::base::text::Encoding;
use crate::cli::runner::compilers::{USUAL_MEMORY_MIB, build};
use crate::cli::runner::confinement;
use crate::cli::runner::executable::Executable;
use crate::cli::runner::parallel::{Gate, GatedProgram, each_in_order};
use crate::cli::runner::source_file::{SourceFile, SourceText};
use crate::cli::terminal::console::Console;
use crate::judge::{AnswerKey, JudgeProgress, Test, Trial, USUAL_TIME_LIMIT, Verdict};

/// How many tests wait for each worker, so that one which is long to make or to run leaves none idle.
const SLOW_TESTS_AHEAD: usize = 4;
const QUICK_TESTS_AHEAD: usize = 16;

#[derive(Debug, Error, Diagnostic)]
#[error("the reference program does not build")]
#[diagnostic(code(gridspin::judge::reference_failed), help("{0}"))]
struct BrokenReference(String);

pub struct Entrant {
    /// Its file, or its command line.
    pub name: String,
    pub time_limit: Duration,
    /// See [`SourceText::damage`].
    pub damage: Option<Error>,
    /// Or else the compiler's words.
    executable: Result<Executable, String>,
}

impl Entrant {
    /// Builds `sources`, on `jobs` threads. With none, the one entrant is the command.
    pub fn all(
        options: &Judge,
        sources: &[SourceFile],
        jobs: usize,
        console: &mut Console,
    ) -> Result<Vec<Self>, Error> {
        let (monitor, memory_mib) = (console.monitor().clone(), options.memory_limit.map(u64::from));
        if memory_mib.is_some() && cfg!(windows) {
            console
                .note("on Windows, `--memory-limit` binds only the heaps of Java and JavaScript".to_owned());
        }
        if sources.is_empty() {
            options.warn_of_second_program(console);
            let name = options.command.join(" ".as_ref()).to_string_lossy().into_owned();
            let executable = Ok(Executable::new(options.command.clone(), None, memory_mib, monitor));
            return Ok(vec![Self {
                name,
                time_limit: options.time_limit.unwrap_or(USUAL_TIME_LIMIT),
                damage: None,
                executable,
            }]);
        }
        if let Some(gap) = confinement::gap() {
            console.note(format!(
                "programs are not confined as Landlock in Linux 6.7 would: here they can {gap}"
            ));
        }
        let build = |_: &(), source: &SourceFile| {
            let name = source.path.to_string_lossy().into_owned();
            monitor.progress().headline(format!("building {}", printable(&name)));
            let read = source.read(options.problem.encoding, &monitor);
            monitor.check().map_err(Error::new)?;
            let (executable, damage) = match read {
                Ok(SourceText { text, damage }) => {
                    (build(source, &text, memory_mib.unwrap_or(USUAL_MEMORY_MIB), &monitor)?, damage)
                }
                Err(error) => (Err(error.to_string()), None),
            };
            Ok(Self {
                name,
                time_limit: options.time_limit.unwrap_or(source.language.time_limit()),
                damage,
                executable,
            })
        };
        let mut entrants = Vec::new();
        each_in_order(sources, jobs, (), build, |_, entrant| {
            entrants.push(entrant);
            Ok(())
        })?;
        Ok(entrants)
    }

    /// Whether each case costs tens of milliseconds before the program does anything, so that thousands
    /// would take minutes: Java, Node, a command, and Python where it is not forked.
    pub fn starts_slowly(&self) -> bool {
        self.executable.as_ref().is_ok_and(Executable::starts_slowly)
    }

    /// `jobs` is how many of its cases run at once, or `None` if nothing else runs at all.
    pub fn judge(
        &self,
        key: AnswerKey<'_>,
        tests: impl Iterator<Item = Result<Arc<Test>, Error>>,
        jobs: Option<usize>,
        gate: &Gate,
        progress: &dyn Fn(JudgeProgress),
    ) -> Result<Verdict, Error> {
        let runner = match &self.executable {
            Ok(executable) => GatedProgram { executable, gate },
            Err(words) => return Ok(Verdict::compile_error(words.clone())),
        };
        let trial = Trial { key, runner: &runner, time_limit: self.time_limit, progress };
        let verdict = match jobs {
            Some(jobs) => {
                let ahead = if self.starts_slowly() { SLOW_TESTS_AHEAD } else { QUICK_TESTS_AHEAD };
                thread::scope(|scope| {
                    trial.judge_runs(runner.runs(scope, jobs, ahead, self.time_limit, tests)?)
                })
            }
            None => trial.judge(tests),
        };
        runner.executable.rest();
        verdict
    }
}

/// The reference program, with its [`SourceText::damage`].
pub fn build_reference(
    source: &SourceFile,
    encoding: Option<&'static Encoding>,
    console: &mut Console,
) -> Result<(Executable, Option<Error>), Error> {
    const MOST_LINES: usize = 20;
    let SourceText { text, damage } = source.read(encoding, console.monitor())?;
    match build(source, &text, USUAL_MEMORY_MIB, console.monitor())? {
        Ok(executable) => Ok((executable, damage)),
        Err(words) => {
            damage.iter().for_each(|note| console.report(note));
            let words = Vec::from_iter(words.lines().take(MOST_LINES).map(printable)).join("\n");
            Err(Error::new(BrokenReference(words)))
        }
    }
}

//! Puts a verdict into words. The last line starts with the verdict's name, for scripts to read.

use std::time::Duration;

use super::compare::first_difference;
use super::listing::{compared, head, tail};
use super::runner::Ending;
use super::trial::{Counterexample, Passed, Shrinking, Trial, Verdict};
use crate::base::diagnostic::{Error, counted};
use crate::base::source::Span;
use crate::engine::Board;
use crate::problem::{Schedule, Solver, Stage};
use crate::render::{Canvas, Ink, Theme, Trace};
use crate::runtime::{Event, Observer, Printed, TextInput};

/// In bytes. Nobody works a longer input by hand.
const LONGEST_TRACED_INPUT: usize = 2000;
const MOST_TRACED_STEPS: usize = 20;
const LEFT_CHILDREN: &str = "the program left processes running when it exited; they were stopped\n";

pub fn report(
    verdict: &Verdict,
    Trial { solver, time_limit, .. }: Trial<'_>,
    canvas: Canvas,
) -> Result<String, Error> {
    match verdict {
        Verdict::Accepted(passed, schedule) => Ok(acceptance(passed, *schedule, time_limit, canvas.theme)),
        Verdict::Rejected(counterexample) => rejection(counterexample, time_limit, solver, canvas),
    }
}

fn acceptance(passed: &Passed, schedule: Option<Schedule>, time_limit: Duration, theme: Theme) -> String {
    let ran = match schedule {
        None => counted(passed.cases, "input file"),
        Some(schedule) => {
            let [edge, random, large] =
                [Stage::Edge, Stage::Random, Stage::Large].map(|stage| schedule.cases_in(stage));
            let cases = counted(passed.cases, "case");
            format!("{cases} ({edge} edge, {random} random, {large} large; seed {})", schedule.seed)
        }
    };
    format!(
        "{}{}: {ran}; the slowest took {:.2} s of {} s\n",
        if passed.left_children { LEFT_CHILDREN } else { "" },
        theme.paint(Ink::Command, "accepted"),
        passed.slowest.as_secs_f64(),
        time_limit.as_secs_f64(),
    )
}

fn rejection(
    found: &Counterexample,
    time_limit: Duration,
    solver: Solver<'_>,
    canvas: Canvas,
) -> Result<String, Error> {
    let (Counterexample { input, answer, run, .. }, theme) = (found, canvas.theme);
    let section =
        |title: &str, body: String| format!("{}\n{body}\n", theme.paint(Ink::Heading, format!("{title}:")));
    let is_small = input.len() <= LONGEST_TRACED_INPUT;
    let mut text = format!("{} fails; {}\n\n", found.origin, shrinking(found.shrinking));
    text += &section("input", head(input, theme));
    if run.ending == Ending::Finished {
        text += &section("right answer", compared(answer, &run.output, Ink::Marked, theme));
        text += &section("your output", compared(&run.output, answer, Ink::Wrong, theme));
    } else if is_small || run.ending != Ending::TimeLimit {
        text += &section("right answer", head(answer, theme));
        text += &section("your output", head(&run.output, theme));
    }
    if !run.errors.trim_ascii().is_empty() {
        text += &section("your standard error", tail(&run.errors, theme));
    }
    if is_small {
        let steps = trace(input, solver, canvas)?;
        if !steps.is_empty() {
            text += &section("how the right answer comes about", format!("{}\n", steps.trim_end()));
        }
    }
    if run.read_nothing && !input.is_empty() {
        text += "the program read nothing from its standard input\n";
    }
    if run.left_children {
        text += LEFT_CHILDREN;
    }
    let (name, detail) = match &run.ending {
        Ending::Finished => (
            "wrong answer",
            format!("line {} differs", first_difference(answer, &run.output).unwrap_or(0) + 1),
        ),
        Ending::OutputLimit => {
            ("wrong answer", "the program was stopped for printing far too much".to_owned())
        }
        Ending::TimeLimit => {
            ("time limit", format!("the program was stopped after {} s", time_limit.as_secs_f64()))
        }
        Ending::Crash(status) => ("runtime error", format!("the program ended with {status}")),
    };
    Ok(format!("{text}{}: {detail}\n", theme.paint(Ink::Wrong, name)))
}

fn shrinking(shrinking: Shrinking) -> String {
    match shrinking {
        Shrinking::Done { from, to, is_finished } => {
            let change = if to < from {
                format!("shrunk from {from} numbers to {to}")
            } else {
                format!("its input has {}, and no shorter one failed", counted(to, "number"))
            };
            if is_finished { change } else { change + " before shrinking reached its limit" }
        }
        Shrinking::TooSlow { count } => format!("its input has {}", counted(count, "number")),
        Shrinking::NoRanges => "it is not shrunk, because a `read` has no range".to_owned(),
    }
}

/// What `--trace` shows for `input`.
fn trace(input: &[u8], solver: Solver<'_>, canvas: Canvas) -> Result<String, Error> {
    let mut tracer = Tracer { trace: Trace::new(canvas, MOST_TRACED_STEPS, 0), solver, text: String::new() };
    let mut state = solver.run(&mut TextInput::new("input", input), &mut tracer)?;
    Ok(tracer.text + &tracer.trace.end(&mut state, solver.monitor).map_err(Error::new)?)
}

struct Tracer<'a> {
    trace: Trace,
    solver: Solver<'a>,
    text: String,
}

impl Observer for Tracer<'_> {
    fn print(&mut self, _printed: Printed<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn warn(&mut self, _warning: Error) {}

    fn wants_events(&self) -> bool {
        self.trace.wants_events()
    }

    fn observe(&mut self, event: Event<'_>, span: Span, board: &mut Board) -> Result<(), Error> {
        let Solver { source, monitor, .. } = self.solver;
        self.text += &self.trace.step(event, span, board, source, monitor).map_err(Error::new)?;
        Ok(())
    }
}

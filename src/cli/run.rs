//! `gridspin run`, and the part of `solve` that is the same.

use std::path::Path;
use std::time::Instant;

use super::arguments::{Run, RunOptions};
use super::console::Console;
use super::error::Failure;
use super::reporter::Reporter;
use super::script::{Parsed, ScriptText};
use super::supplies::{self, StandardInput};
use super::watch::{Stakes, Watch, catch_interrupts, exit_on_interrupt};
use crate::diagnostic::Error;
use crate::engine::Evaluator;
use crate::formats;
use crate::interp::{self, Context, Settings, State};
use crate::render::Page;

/// When results are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Results {
    AsTheyCome,
    /// At the end, so that an input with a fault late in it gets no answer.
    IfAllIsWell,
}

/// A run that has started: Ctrl-C and the clock are being watched.
pub struct Runner {
    pub stdin: StandardInput,
    started: Instant,
    _watch: Watch,
}

pub fn command(run: &Run, console: &mut Console) -> Result<(), Failure> {
    let mut runner = Runner::start(&run.options, console);
    let script = ScriptText::chosen(&run.script, &mut runner.stdin, console)?
        .parse(&run.options.given.defines, console)?;
    let outcome = runner.run(&script, &run.options, Results::AsTheyCome, console);
    // The process is about to end, and freeing millions of statements one by one would delay that.
    std::mem::forget(script);
    outcome
}

impl Runner {
    pub fn start(options: &RunOptions, console: &Console) -> Self {
        exit_on_interrupt(console);
        let watch = Watch::start(console, options.given.time_limit, Stakes::Process);
        Self { stdin: StandardInput::default(), started: Instant::now(), _watch: watch }
    }

    pub fn run(
        mut self,
        script: &Parsed,
        options: &RunOptions,
        results: Results,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let (monitor, mut state, holds) =
            (console.monitor().clone(), script.start.clone(), script.program.holds);
        if holds.output() || options.html.is_some() || options.stats {
            catch_interrupts(console, Stakes::Process);
        }
        if let Some(page) = &options.html {
            supplies::protect_sources(
                page,
                "the page",
                &options.given,
                Some(Path::new(&script.source.name)),
            )?;
        }
        let mut input = supplies::input(&options.given, holds.read.is_some(), &mut self.stdin, console)?;
        let given_grid = supplies::given_grid(&options.given, &mut self.stdin, console)?;
        // A final grid is printed after the input is checked anyway, and a trace shows work in progress.
        let holds_back = results == Results::IfAllIsWell && holds.output() && !options.trace;
        let mut reporter = Reporter {
            stdin: Some(&mut self.stdin),
            given_grid,
            page: options.html.is_some().then(Page::default),
            held: holds_back.then(Vec::new),
            ..Reporter::new(console, options, &script.source, &state)
        };
        let settings = options.settings(&script.folder);
        let context = Context {
            source: &script.source,
            settings: &settings,
            monitor: &monitor,
            input: &mut input,
            observer: &mut reporter,
        };
        let outcome =
            interp::run(&script.program, &mut state, context).and_then(|()| reporter.finish(&mut state));

        if outcome.is_ok() {
            warn_of_idle_options(script, &mut reporter);
        }
        let written = match (reporter.page, &options.html) {
            (Some(page), Some(path)) if monitor.check().is_ok() => {
                write_page(page, path, &mut state, script, outcome.as_ref().err(), console)
            }
            _ => Ok(()),
        };
        if options.stats {
            console.tell(&statistics(&state, self.started));
        }
        Ok(outcome.and(written)?)
    }
}

impl RunOptions {
    pub fn settings(&self, folder: &Path) -> Settings {
        Settings {
            evaluator: if self.eager { Evaluator::Eager } else { Evaluator::Lazy },
            ..self.given.settings(folder)
        }
    }
}

fn write_page(
    page: Page,
    path: &Path,
    state: &mut State,
    script: &Parsed,
    failure: Option<&Error>,
    console: &mut Console,
) -> Result<(), Error> {
    let is_partial = page.is_partial();
    let html = page
        .finish(state, &script.source, failure.map(Error::to_string), console.monitor())
        .map_err(Error::new)?;
    formats::write_file(path, html.as_bytes())?;
    if is_partial {
        console.note("the run is too large for the page, which shows part of it and says so".to_owned());
    }
    Ok(())
}

fn warn_of_idle_options(script: &Parsed, reporter: &mut Reporter<'_>) {
    let (options, given, holds) = (reporter.options, &reporter.options.given, script.program.holds);
    let read_no_grid = !reporter.read_a_grid && given.grid.is_none();
    let idle = [
        ("--grid", reporter.given_grid.is_some(), "the script never looks at the starting grid"),
        ("--grid-format", given.grid_format.is_some() && read_no_grid, "no starting grid was read"),
        ("--header", given.header.is_some() && read_no_grid && !holds.load, "no grid file was read"),
        ("--input", given.input.is_some() && holds.read.is_none(), "the script has no `read`"),
        ("--strict", given.strict && holds.read.is_none(), "the script has no `read`"),
        ("--format", options.format.is_some() && !reporter.printed_a_grid, "no grid was printed"),
        ("--threads", given.threads.is_some() && !holds.search, "the script has no search"),
        ("--threads", given.threads.is_some() && holds.search && options.eager, "`--eager` uses one thread"),
    ];
    for (option, _, reason) in idle.into_iter().filter(|(_, is_idle, _)| *is_idle) {
        reporter.console.warn_idle(option, reason);
    }
    for (name, _) in given.defines.names.iter().filter(|(name, _)| !script.names.is_used(name)) {
        reporter.console.warn_idle(format!("-D {name}"), "the script never uses that value");
    }
}

/// The report of `--stats`.
pub fn statistics(state: &State, started: Instant) -> String {
    let tally = state.tally();
    let count =
        |moves: u128| if tally.moves == u128::MAX { "over 10^38".to_owned() } else { moves.to_string() };
    format!(
        "moves run:     {}\nmoves folded:  {}\ngrid rebuilds: {}\nsearch nodes:  {}\ntime:          {:.1} ms\n",
        count(tally.moves),
        count(tally.moves.saturating_sub(tally.unfolded)),
        tally.rebuilds,
        state.search_nodes,
        started.elapsed().as_secs_f64() * 1e3,
    )
}

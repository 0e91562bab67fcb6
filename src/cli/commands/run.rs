//! `gridspin run`, and the part of `solve` that is the same.

use std::time::Instant;

use clap::Args;

use crate::base::diagnostic::Error;
use crate::cli::error::Failure;
use crate::cli::inputs;
use crate::cli::options::{RunOptions, ScriptChoice};
use crate::cli::pictures;
use crate::cli::reporter::Reporter;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::StandardInput;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts, exit_on_interrupt};
use crate::cli::unused_options;
use crate::render::Recording;
use crate::runtime::StartingGrid;
use crate::session::{Compiled, Streams};
use crate::vm::{MoveLog, State};

pub const EXAMPLES: &str = "\
Examples:
  gridspin run moves.spin -g grid.csv       # Run a script on a grid file
  gridspin run -e 'grid 4 4; quad' --trace  # See which cells each move takes
  gridspin run -e 'grid n n; turn' -D n=3   # Give a name its number";

#[derive(Debug, Default, PartialEq, Args)]
pub struct RunArguments {
    #[command(flatten)]
    pub script: ScriptChoice,
    #[command(flatten)]
    pub options: RunOptions,
}

/// When results are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Results {
    AsTheyCome,
    /// At the end, so that an input with a fault late in it gets no answer.
    IfAllIsWell,
}

/// A run that has started: Ctrl-C and the clock are being watched.
pub struct ScriptRunner {
    pub stdin: StandardInput,
    started: Instant,
    /// Whether it got as far as writing its page and its picture.
    has_drawn: bool,
}

pub fn command(run: &RunArguments, console: &mut Console) -> Result<(), Failure> {
    ScriptRunner::with(&run.options, console, |runner, console| {
        let script = ScriptText::chosen(&run.script, &mut runner.stdin, console)?
            .compile(&run.options.inputs.defines, console)?;
        let outcome = runner.run(&script, &run.options, Results::AsTheyCome, console);
        // The process is about to end, and freeing millions of statements one by one would delay that.
        std::mem::forget(script);
        outcome
    })
}

impl ScriptRunner {
    /// Starts one, for `work` to find a script and run it.
    pub fn with(
        options: &RunOptions,
        console: &mut Console,
        work: impl FnOnce(&mut Self, &mut Console) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        exit_on_interrupt(console);
        let watch = Watch::start(console, options.inputs.time_limit, StopScope::Process);
        let mut runner =
            Self { stdin: StandardInput::new(console), started: Instant::now(), has_drawn: false };
        let outcome = work(&mut runner, console);
        drop(watch);
        if !runner.has_drawn {
            pictures::note_unwritten(options, console);
        }
        outcome
    }

    pub fn run(
        &mut self,
        script: &Compiled,
        options: &RunOptions,
        results: Results,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let (mut session, program) = (script.session.clone(), &script.program);
        session.settings = options.settings(&script.session.settings.folder);
        let recording = pictures::is_any_wanted(options).then(Recording::default);
        if program.has_output() || recording.is_some() || options.stats {
            catch_interrupts(console, StopScope::Process);
        }
        if recording.is_some() {
            session.settings.move_log = MoveLog::Unobserved;
        }
        let mut input =
            inputs::input(&options.inputs, program.first_read.is_some(), &mut self.stdin, console)?;
        let given = inputs::starting_grid(&options.inputs, &mut self.stdin, console)?;
        pictures::claim(options, console.guard())?;
        let mut piped = || inputs::piped_grid(&options.inputs, &mut self.stdin, &script.session.monitor);
        let start = given.map_or(StartingGrid::OnDemand(&mut piped), StartingGrid::Given);
        let mut reporter = Reporter::new(console, options, &session);
        reporter.recording = recording;
        // A final grid is printed after the input is checked anyway, and a trace shows work in progress.
        reporter.held =
            (results == Results::IfAllIsWell && program.has_output() && !options.trace).then(Vec::new);

        let outcome = session.run(program, Streams { input: &mut input, observer: &mut reporter, start });
        let outcome = outcome.and_then(|()| reporter.finish(session.state_mut()));
        if outcome.is_ok() {
            unused_options::after_run(options, program, &session, reporter.printed_a_grid, reporter.console);
        }
        let (source, monitor) = (script.session.source(), &script.session.monitor);
        let written =
            reporter.recording.filter(|_| monitor.check().is_ok()).map_or(Ok(()), |mut recording| {
                recording
                    .finish(session.state_mut(), source, outcome.as_ref().err(), monitor)
                    .map_err(Error::new)?;
                pictures::claim(options, console.guard())?;
                self.has_drawn = true;
                pictures::write(&recording, options, source, console)
            });
        if options.stats {
            console.tell(&statistics(session.state(), self.started));
        }
        Ok(outcome.and(written)?)
    }
}

/// The report of `--stats`.
pub fn statistics(state: &State, started: Instant) -> String {
    let tally = state.current.tally();
    let count =
        |moves: u128| if tally.moves == u128::MAX { "over 10^38".to_owned() } else { moves.to_string() };
    format!(
        "moves run:     {}\nmoves folded:  {}\ngrid rebuilds: {}\nsearch nodes:  {}\ntime:          {:.1} ms\n",
        count(tally.moves),
        count(tally.moves.saturating_sub(tally.unfolded)),
        tally.rebuilds,
        state.outcomes.search_nodes,
        started.elapsed().as_secs_f64() * 1e3,
    )
}

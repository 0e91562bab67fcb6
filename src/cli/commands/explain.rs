//! `gridspin explain`.

use clap::Args;

use crate::base::diagnostic::Error;
use crate::cli::error::Failure;
use crate::cli::inputs;
use crate::cli::options::{InputOptions, ScriptChoice};
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::StandardInput;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts};
use crate::cli::unused_options;
use crate::engine::Plan;
use crate::grid::{Grid, Shape};
use crate::ir::Effects;
use crate::render::explanation;
use crate::runtime::{Observer, Printed, Settings, StartingGrid};
use crate::session::{Session, Streams};
use crate::vm::MoveLog;

/// For a script that has no grid and cannot look at one. Moves that come to the same symmetry on
/// both of these name no region that happens to be the whole of one.
const STAND_INS: [Shape; 2] = [Shape::new(4, 6), Shape::new(26, 14)];

pub const EXAMPLES: &str = "\
Examples:
  gridspin explain -e 'flip; turn; quad; flip'  # The shortest equivalent
  gridspin explain -e 'grid 8 8; rotate rings'  # Cycles and period";

#[derive(Debug, Args)]
pub struct Explain {
    #[command(flatten)]
    pub script: ScriptChoice,
    #[command(flatten)]
    pub inputs: InputOptions,
}

pub fn command(explain: &Explain, console: &mut Console) -> Result<(), Failure> {
    catch_interrupts(console, StopScope::Process);
    let (inputs, mut stdin) = (&explain.inputs, StandardInput::new(console));
    let _watch = Watch::start(console, inputs.time_limit, StopScope::Process);
    let script =
        ScriptText::chosen(&explain.script, &mut stdin, console)?.compile(&inputs.defines, console)?;
    let program = &script.program;
    if program.written.contains(Effects::SAVES | Effects::LOADS) {
        console.note("`explain` skips every `save`, so `load` sees files as they were before".to_owned());
    }
    let mut input = inputs::input(inputs, program.first_read.is_some(), &mut stdin, console)?;
    let (given, mut lacked_a_grid) = (inputs::starting_grid(inputs, &mut stdin, console)?, false);
    let mut piped = || {
        let loaded = if stdin.is_free() {
            inputs::piped_grid(inputs, &mut stdin, &script.session.monitor)?
        } else {
            None
        };
        lacked_a_grid = loaded.is_none();
        Ok(loaded)
    };
    let mut run_from = |start: StartingGrid<'_>| -> Result<Session, Error> {
        let mut session = script.session.clone();
        let usual = inputs.settings(&session.settings.folder);
        session.settings =
            Settings { move_log: MoveLog::All, skips_saves: true, omits_final_grid: true, ..usual };
        session.run(
            program,
            Streams { input: &mut input, observer: &mut OnlyWarnings(console), start: start.reborrowed() },
        )?;
        Ok(session)
    };

    let outcome = run_from(given.map_or(StartingGrid::OnDemand(&mut piped), StartingGrid::Given));
    let is_the_same_on_any_grid =
        !program.written.intersects(Effects::READS | Effects::MEASURES | Effects::SEARCHES);
    let (session, has_shape) = match outcome {
        Ok(session) => (session, true),
        Err(error) if lacked_a_grid && is_the_same_on_any_grid => {
            let [first, second] = STAND_INS.map(|shape| {
                let session = run_from(StartingGrid::Given(Grid::numbered(shape))).ok()?;
                Some((
                    session.state().current.log().filter(|plan| plan.start() == shape)?.symmetry()?,
                    session,
                ))
            });
            let agreed = first.filter(|(symmetry, _)| second.is_some_and(|(other, _)| other == *symmetry));
            (agreed.ok_or(error)?.1, false)
        }
        Err(error) => return Err(error.into()),
    };
    unused_options::after_script(inputs, program, &session, console);
    if session.state().current.was_overwritten() {
        console.note("only moves are explained; cells were also overwritten or tilted".to_owned());
    }
    let text = match session.state().current.log() {
        Some(plan) => explanation(plan, has_shape, console.monitor())?,
        None => explanation(&Plan::new(STAND_INS[0]), false, console.monitor())?,
    };
    Ok(console.say(&text)?)
}

/// The observer of a script that is run for its moves alone.
struct OnlyWarnings<'a>(&'a mut Console);

impl Observer for OnlyWarnings<'_> {
    fn print(&mut self, _: Printed<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn warn(&mut self, warning: Error) {
        self.0.report(&warning);
    }
}

//! `gridspin explain`.

use clap::Args;

use crate::base::diagnostic::Error;
use crate::cli::error::Failure;
use crate::cli::inputs;
use crate::cli::options::{InputOptions, ScriptChoice};
use crate::cli::script::{Parsed, ScriptText};
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::StandardInput;
use crate::cli::terminal::watch::{StopScope, Watch, catch_interrupts};
use crate::cli::unused_options::{self, GridUse};
use crate::engine::Plan;
use crate::grid::{Grid, Shape};
use crate::render::explanation;
use crate::runtime::{self, Context, Input, Observer, Printed, Settings};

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
    let (inputs, mut stdin) = (&explain.inputs, StandardInput::default());
    let _watch = Watch::start(console, inputs.time_limit, StopScope::Process);
    let script = ScriptText::chosen(&explain.script, &mut stdin, console)?.parse(&inputs.defines, console)?;
    let holds = script.program.holds;
    if holds.save && holds.load {
        console.note("`explain` skips every `save`, so `load` sees files as they were before".to_owned());
    }
    let mut input = inputs::input(inputs, holds.read.is_some(), &mut stdin, console)?;
    let start = inputs::starting_grid(inputs, &mut stdin, console)?;

    let mut listener = Listener {
        console,
        inputs,
        stdin: &mut stdin,
        start,
        lacked_a_grid: false,
        grids: GridUse::default(),
    };
    let (plan, has_shape) = match listener.moves_of(&script, &mut input) {
        Ok(plan) => (plan, true),
        Err(error) if listener.lacked_a_grid && holds.read.is_none() && !holds.side && !holds.search => {
            let [first, second] = STAND_INS.map(|shape| {
                listener.start = Some(Grid::numbered(shape));
                listener.moves_of(&script, &mut input).ok().flatten().filter(|plan| plan.start() == shape)
            });
            let symmetry = second.and_then(|plan| plan.symmetry());
            (
                Some(first.filter(|plan| symmetry.is_some() && plan.symmetry() == symmetry).ok_or(error)?),
                false,
            )
        }
        Err(error) => return Err(error.into()),
    };
    unused_options::after_script(inputs, &script.program, &script.names, listener.grids, console);
    let has_shape = has_shape && plan.is_some();
    let text = explanation(&plan.unwrap_or_else(|| Plan::new(STAND_INS[0])), has_shape, console.monitor())?;
    Ok(console.say(&text)?)
}

/// Runs a script for its moves alone.
struct Listener<'a> {
    console: &'a mut Console,
    inputs: &'a InputOptions,
    stdin: &'a mut StandardInput,
    start: Option<Grid>,
    lacked_a_grid: bool,
    grids: GridUse,
}

impl Listener<'_> {
    /// The moves on the script's last grid, if it has one.
    fn moves_of(&mut self, script: &Parsed, input: &mut dyn Input) -> Result<Option<Plan>, Error> {
        let settings = Settings {
            logs_moves: true,
            skips_saves: true,
            omits_final_grid: true,
            ..self.inputs.settings(&script.folder)
        };
        let (monitor, mut state) = (self.console.monitor().clone(), script.start.clone());
        let context =
            Context { source: &script.source, settings: &settings, monitor: &monitor, input, observer: self };
        runtime::run(&script.program, &mut state, context)?;
        Ok(state.board.and_then(|board| board.log))
    }
}

impl Observer for Listener<'_> {
    fn print(&mut self, _: Printed<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn warn(&mut self, warning: Error) {
        self.console.report(&warning);
    }

    fn starting_grid(&mut self) -> Result<Option<Grid>, Error> {
        self.grids.started_from_one = true;
        if self.start.is_some() {
            return Ok(self.start.take());
        }
        let piped = if self.stdin.is_free() {
            inputs::piped_grid(self.inputs, self.stdin, self.console)?
        } else {
            None
        };
        self.lacked_a_grid = piped.is_none();
        Ok(piped)
    }
}

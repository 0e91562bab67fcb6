//! `:problem`: a small input of a problem, to play with.

use std::path::Path;

use super::conversation::Conversation;
use super::replay::literal;
use crate::base::diagnostic::{Error, abridged};
use crate::base::monitor::Monitor;
use crate::base::source::Span;
use crate::cli::error::CommandError;
use crate::cli::guard::FileRole;
use crate::cli::script::ScriptText;
use crate::cli::terminal::stdin::StandardInput;
use crate::cli::terminal::watch::{StopScope, Watch};
use crate::compile::Meaning;
use crate::engine::Board;
use crate::grid::Grid;
use crate::ir::StatementKind;
use crate::problem::{Generator, Recipe, Size, Solver};
use crate::render::Ink;
use crate::runtime::{Event, Observer, Printed, TextInput};
use crate::session::Compiled;
use crate::vm::Register;

/// Shows an input and its answer, and enters statements that make its numbers and its first grid.
/// So it is undone, listed and written like any entry. `argument` is a problem, and perhaps a seed.
pub fn load(repl: &mut Conversation<'_>, argument: &str) -> Result<(), Error> {
    let seeded = argument.rsplit_once(' ').and_then(|(name, seed)| Some((name.trim(), seed.parse().ok()?)));
    let (name, seed) = seeded.unwrap_or((argument.trim(), 0));
    let script = compiled(Path::new(name.trim_matches('"')), repl)?;
    let watch = Watch::start(repl.console, repl.options.inputs.time_limit, StopScope::Entry);
    let case = Generator::new(Solver::new(&script))?.generate(Recipe::new(seed, Size::SMALL))?;
    let entry = statements(&script, &case.input)?;
    drop(watch);

    let theme = repl.console.screen_canvas().theme;
    for (heading, text) in [("input", &case.input), ("answer", &case.answer)] {
        repl.console.show(&format!(
            "{}\n{}\n",
            theme.paint(Ink::Heading, heading),
            String::from_utf8_lossy(text).trim_end()
        ))?;
    }
    repl.run(&entry, Path::new(""))
}

fn compiled(problem: &Path, repl: &mut Conversation<'_>) -> Result<Compiled, Error> {
    let mut stdin = StandardInput::new(repl.console);
    stdin.claim(FileRole::Script)?;
    let ScriptText { source, folder, .. } = ScriptText::of_problem(problem, &mut stdin, repl.console)?;
    let mut session = repl.options.inputs.defines.session(source, repl.console);
    (session.settings.folder, session.settings.skips_saves) = (folder, true);
    session.settings.read_options.encoding = repl.options.inputs.encoding;
    let program = session.compile(0).map_err(|errors| errors.first(session.source()))?;
    match program.first_read {
        Some(_) => Ok(Compiled { session, program }),
        None => Err(Error::new(CommandError::NotAProblem { path: abridged(&session.source().name) })),
    }
}

/// They make the first grid that `script` reads from `input`, and name its other grids and the
/// numbers that it reads outside blocks.
fn statements(script: &Compiled, input: &[u8]) -> Result<String, Error> {
    let mut first = FirstGrid(None);
    let mut state = Solver::new(script).run(&mut TextInput::new("", input), &mut first)?;
    let mut text = first.0.as_ref().map(literal).transpose()?.unwrap_or_default();
    let outside_blocks = script.program.body.statements.iter().flat_map(|statement| match &statement.kind {
        StatementKind::Line(body) => &body.statements[..],
        _ => std::slice::from_ref(statement),
    });
    for statement in outside_blocks {
        let names: Vec<_> = match &statement.kind {
            StatementKind::Read(numbers) => numbers.iter().map(|number| number.variable).collect(),
            StatementKind::ReadPattern(pattern) => {
                pattern.holes.iter().map(|(_, hole)| hole.variable).collect()
            }
            _ => continue,
        };
        for name in names {
            let value = state.variables.shown(Register::of(name.id));
            text += &format!("let {} = {value}\n", script.session.source().slice(name.span));
        }
    }
    let mut names: Vec<_> = script.session.names().visible().collect();
    names.sort_by_key(|(name, _)| *name);
    for (name, meaning) in names {
        if let Meaning::Grid(variable) = *meaning
            && !script.session.names().is_assignable(name)
            && let Some(board) = state.variables.board(Register::of(variable))
        {
            let grid = board.grid(&Monitor::default()).map_err(Error::new)?;
            text += &format!("let {name} = {}", literal(grid)?);
        }
    }
    Ok(text)
}

struct FirstGrid(Option<Grid>);

impl Observer for FirstGrid {
    fn print(&mut self, _: Printed<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn warn(&mut self, _: Error) {}

    fn wants_events(&self) -> bool {
        self.0.is_none()
    }

    fn observe(&mut self, _: Event<'_>, _: Span, board: &mut Board) -> Result<(), Error> {
        self.0 = Some(board.grid(&Monitor::default()).map_err(Error::new)?.clone());
        Ok(())
    }
}

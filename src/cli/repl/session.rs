//! Runs entries, each on a copy of the state that is kept only if the entry succeeds.

use std::path::Path;
use std::time::Instant;

use super::error::ReplError;
use super::timeline::{Moment, Timeline};
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::text::decode;
use crate::cli::commands::run::statistics;
use crate::cli::error::{Failure, is_closed_pipe};
use crate::cli::inputs;
use crate::cli::options::RunOptions;
use crate::cli::reporter::Reporter;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::{Reader, StandardInput};
use crate::cli::terminal::watch::{StopScope, Watch};
use crate::engine::{Plan, Target};
use crate::formats;
use crate::grid::Region;
use crate::render::Marks;
use crate::runtime::{self, Context, Input, Settings, TextInput};
use crate::syntax::ast::{Action, Program};
use crate::syntax::{self, Names, Source, Span, TokenKind, tokens};

/// Who is on the other end of standard input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Person,
    /// A program or a file, which gets only what it asks for.
    Pipe,
}

impl Audience {
    pub fn stop_scope(self) -> StopScope {
        if self == Self::Person { StopScope::Entry } else { StopScope::Process }
    }
}

pub struct Session<'a> {
    pub console: &'a mut Console,
    pub options: &'a RunOptions,
    pub audience: Audience,
    /// Everything that was entered, since a `def` keeps pointing into the entry that made it.
    pub source: Source,
    /// Before any entry: the grid of `-g` and the names of `-D`.
    pub beginning: Moment,
    pub timeline: Timeline,
    /// The script to run first.
    opening: Option<ScriptText>,
    /// The text of `--input`.
    input: Option<String>,
    pub had_errors: bool,
}

/// What an entry did to the grid.
struct Change {
    moves: Plan,
    filled: Option<Region>,
}

impl<'a> Session<'a> {
    pub fn start(
        file: Option<&Path>,
        options: &'a RunOptions,
        audience: Audience,
        console: &'a mut Console,
    ) -> Result<Self, Error> {
        let mut stdin = StandardInput::default();
        stdin.claim(Reader::Script)?;
        let mut beginning = Moment::default();
        (beginning.names, beginning.state) = options.inputs.defines.prelude();
        if let Some(grid) = inputs::starting_grid(&options.inputs, &mut stdin, console)? {
            beginning.state.set_grid(grid, &settings(options, Path::new("")));
        }
        let read_input = |path: &Path| {
            let bytes = formats::read_file(path, formats::MAX_FILE_BYTES, console.monitor());
            let bytes = bytes.map_err(|cause| formats::unreadable(path, cause))?;
            decode(&path.to_string_lossy(), bytes).map(|decoded| decoded.text)
        };
        Ok(Self {
            opening: file.map(|path| ScriptText::read(path, &mut stdin, console)).transpose()?,
            input: options.inputs.input.as_deref().map(read_input).transpose()?,
            timeline: Timeline::starting_at(beginning.try_clone().map_err(Error::new)?),
            source: Source::new("<repl>", ""),
            had_errors: false,
            beginning,
            console,
            options,
            audience,
        })
    }

    /// Shows the starting grid and runs the starting script.
    pub fn open(&mut self) -> Result<(), Failure> {
        let outcome = match self.opening.take() {
            Some(ScriptText { source, folder }) => {
                self.source.preface = Some((source.name, source.text.trim_end().len() + 1));
                self.run(&source.text, &folder)
            }
            None => self.draw(Marks::None),
        };
        self.settle(outcome)
    }

    /// Reports a failed entry, and fails itself only if the session cannot go on.
    pub fn settle(&mut self, outcome: Result<(), Error>) -> Result<(), Failure> {
        let Err(error) = outcome.and_then(|()| self.console.flush()) else { return Ok(()) };
        let stop = self.console.monitor().check().err();
        if is_closed_pipe(&error) || self.audience == Audience::Pipe && stop == Some(Stop::Interrupted) {
            return Err(error.into());
        }
        self.had_errors = true;
        self.console.report(&error);
        if stop.is_some() {
            self.console.note("nothing was changed".to_owned());
            self.console.monitor().reset();
        }
        Ok(())
    }

    /// Fails `text`, an entry with bytes in it that were no text.
    pub fn refuse(&mut self, text: &str) -> Result<(), Failure> {
        let start = self.append(text).range().start + text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        self.settle(Err(
            Error::new(ReplError::NotText).at(self.source.excerpt(Span::new(start, start + 1), ""))
        ))
    }

    /// Whether some of `--input` has been read, and some has not.
    pub fn has_input_left(&self) -> bool {
        let read = self.timeline.now.input_read;
        read > 0
            && self
                .input
                .as_ref()
                .and_then(|text| text.get(read..))
                .is_some_and(|rest| !rest.trim().is_empty())
    }

    /// Shows a person the grid.
    pub fn draw(&mut self, marks: Marks<'_>) -> Result<(), Error> {
        let Some(board) =
            self.timeline.now.state.board.as_mut().filter(|_| self.audience == Audience::Person)
        else {
            return Ok(());
        };
        // A picture reads the board, and is not to be stopped half way through bringing it up to date.
        let picture =
            self.console.screen_canvas().draw(board, marks, &Monitor::default()).map_err(Error::new)?;
        self.console.show(&picture)
    }

    /// Adds `text` to the source, and says where.
    pub fn append(&mut self, text: &str) -> Span {
        let (start, text) = (self.source.text.len(), text.trim_end());
        self.source.text.extend([text, "\n"]);
        Span::new(start, start + text.len())
    }

    /// Runs statements, whose paths start at `folder`.
    pub fn run(&mut self, text: &str, folder: &Path) -> Result<(), Error> {
        let (start, now) = (self.source.text.len(), &self.timeline.now);
        let first_word = tokens(text.trim_start().lines().next().unwrap_or_default(), 0).first().copied();
        if first_word.is_none_or(|word| word.kind == TokenKind::Comment)
            && text.trim().lines().nth(1).is_none()
        {
            self.append(text);
            return Ok(());
        }
        // The `if` of an earlier entry has run, so one that goes the same way stands in for it.
        if now.awaits_else && first_word.is_some_and(|word| word.is("else")) {
            self.source.text += if now.state.last_if_held { "if 1 {} " } else { "if 0 {} " };
        }
        let (span, mut next) = (self.append(text), self.timeline.now.try_clone().map_err(Error::new)?);
        let change = {
            let _watch = Watch::start(self.console, self.options.inputs.time_limit, StopScope::Entry);
            let program = self.parse(start, &mut next.names)?;
            next.awaits_else =
                program.body.statements.last().is_some_and(|last| matches!(last.action, Action::If(_)));
            self.execute(&program, &mut next, folder)?
        };
        if change.is_some() || next.names.definitions() != self.timeline.now.names.definitions() {
            self.timeline.advance(next, span);
        } else {
            self.timeline.now = next;
        }
        self.timeline.record(span, folder);
        match &change {
            Some(Change { moves, filled: Some(region) }) if moves.moves() == 0 => {
                self.draw(Marks::In(*region))
            }
            Some(Change { moves, .. }) => self.draw(Marks::MovedBy(moves)),
            None => Ok(()),
        }
    }

    fn parse(&self, start: usize, names: &mut Names) -> Result<Program, Error> {
        let program = syntax::parse(&self.source, start, names, self.console.monitor());
        let program = program.map_err(|mistakes| mistakes.first(&self.source))?;
        match program.holds.read.filter(|_| self.input.is_none()) {
            Some(read) => Err(Error::new(ReplError::NoInput).at(self.source.excerpt(read, ""))),
            None => Ok(program),
        }
    }

    fn execute(
        &mut self,
        program: &Program,
        next: &mut Moment,
        folder: &Path,
    ) -> Result<Option<Change>, Error> {
        let (monitor, started, state) = (self.console.monitor().clone(), Instant::now(), &mut next.state);
        // The log is split here, so that the entry's own moves can be marked.
        let earlier = state.board.as_mut().and_then(|board| board.log.replace(Plan::new(board.shape())));
        let grids_before = state.grids_made;
        state.last_fill = None;

        let unread = self
            .input
            .as_deref()
            .filter(|_| program.holds.read.is_some())
            .map(|text| blanked(text, next.input_read));
        let name = self.options.inputs.input.as_deref().unwrap_or(Path::new("")).to_string_lossy();
        let mut input = TextInput::open_ended(&name, unread.as_deref().unwrap_or_default());
        let mut reporter = Reporter::new(self.console, self.options, &self.source, state);
        let settings = settings(self.options, folder);
        let context = Context {
            source: &self.source,
            settings: &settings,
            monitor: &monitor,
            input: &mut input,
            observer: &mut reporter,
        };
        runtime::run(program, state, context)?;
        reporter.finish(state)?;
        next.input_read = next.input_read.max(input.mark().end() as usize);
        if self.options.stats {
            self.console.tell(&statistics(state, started));
        }

        let is_new = state.grids_made != grids_before;
        let Some(log) = state.board.as_mut().and_then(|board| board.log.as_mut()) else { return Ok(None) };
        let moves = log.clone();
        if let Some(earlier) = earlier.filter(|_| !is_new) {
            *log = earlier;
            moves.play(log, 1, &monitor).map_err(Error::new)?;
        }
        let changed = is_new || moves.moves() > 0 || state.last_fill.is_some();
        Ok(changed.then_some(Change { moves, filled: state.last_fill }))
    }
}

fn settings(options: &RunOptions, folder: &Path) -> Settings {
    Settings { logs_moves: true, omits_final_grid: true, ..options.settings(folder) }
}

/// `text` with spaces for its first `count` bytes, so that the rest keeps its lines and columns.
fn blanked(text: &str, count: usize) -> Vec<u8> {
    let blank =
        |(index, byte): (usize, u8)| if index < count && !byte.is_ascii_whitespace() { b' ' } else { byte };
    text.bytes().enumerate().map(blank).collect()
}

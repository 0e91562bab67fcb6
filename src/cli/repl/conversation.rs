//! Runs entries in a session, and rolls back each one that fails.

use std::path::Path;
use std::time::Instant;

use super::error::ReplError;
use super::timeline::{PastEntry, Timeline};
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::{Source, Span};
use crate::base::text::decode;
use crate::cli::commands::run::statistics;
use crate::cli::error::{Failure, is_closed_pipe};
use crate::cli::guard::FileRole;
use crate::cli::inputs;
use crate::cli::options::RunOptions;
use crate::cli::reporter::Reporter;
use crate::cli::script::ScriptText;
use crate::cli::terminal::console::Console;
use crate::cli::terminal::stdin::StandardInput;
use crate::cli::terminal::watch::{StopScope, Watch};
use crate::formats;
use crate::ir::Effects;
use crate::render::Marks;
use crate::runtime::{Input, Settings, TextInput};
use crate::session::{Session, Streams};
use crate::vm::{Change, MoveLog};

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

pub struct Conversation<'a> {
    pub console: &'a mut Console,
    pub options: &'a RunOptions,
    pub audience: Audience,
    pub session: Session,
    pub timeline: Timeline,
    /// The script to run first.
    opening: Option<ScriptText>,
    /// The text of `--input`.
    input: Option<String>,
    pub had_errors: bool,
    /// A watch may need a thread, so piped entries share one for as long as more are waiting.
    pub shared_watch: Option<Watch>,
}

impl<'a> Conversation<'a> {
    pub fn start(
        file: Option<&Path>,
        options: &'a RunOptions,
        audience: Audience,
        console: &'a mut Console,
    ) -> Result<Self, Error> {
        let mut stdin = StandardInput::new(console);
        stdin.claim(FileRole::Script)?;
        let mut session = options.inputs.defines.session(Source::new("<repl>", ""), console);
        session.settings =
            Settings { move_log: MoveLog::All, omits_final_grid: true, ..options.settings(Path::new("")) };
        if let Some(grid) = inputs::starting_grid(&options.inputs, &mut stdin, console)? {
            session.set_grid(grid);
        }
        let opening = file.map(|path| ScriptText::read(path, &mut stdin, console)).transpose()?;
        let read_input = |path: &Path| {
            console.guard().note_read(path, FileRole::Input);
            let bytes = formats::read_file(path, formats::MAX_FILE_BYTES, console.monitor());
            let bytes = bytes.map_err(|cause| formats::unreadable(path, cause))?;
            decode(&path.to_string_lossy(), bytes, options.inputs.encoding)
        };
        Ok(Self {
            opening,
            input: options.inputs.input.as_deref().map(read_input).transpose()?,
            timeline: Timeline::new(session.checkpoint().map_err(Error::new)?),
            had_errors: false,
            shared_watch: None,
            session,
            console,
            options,
            audience,
        })
    }

    /// Shows the starting grid and runs the starting script.
    pub fn open(&mut self) -> Result<(), Failure> {
        let outcome = match self.opening.take() {
            Some(ScriptText { source, folder, .. }) => {
                self.session.source_mut().preface = Some((source.name, source.text.trim_end().len() + 1));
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
            self.console.note("nothing was changed in this session".to_owned());
            self.console.monitor().reset();
        }
        Ok(())
    }

    /// Fails `text`, an entry with bytes in it that were no text.
    pub fn refuse(&mut self, text: &str) -> Result<(), Failure> {
        let start =
            self.session.append(text).range().start + text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        self.settle(Err(
            Error::new(ReplError::NotText).at(self.session.source().excerpt(Span::new(start, start + 1), ""))
        ))
    }

    /// Whether some of `--input` has been read, and some has not.
    pub fn has_input_left(&self) -> bool {
        let read = self.timeline.input_read();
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
            self.session.state_mut().current.board.as_mut().filter(|_| self.audience == Audience::Person)
        else {
            return Ok(());
        };
        // A picture reads the board, and is not to be stopped half way through bringing it up to date.
        let picture =
            self.console.screen_canvas().draw(board, marks, &Monitor::default()).map_err(Error::new)?;
        self.console.show(&picture)
    }

    /// Runs statements, whose paths start at `folder`.
    pub fn run(&mut self, text: &str, folder: &Path) -> Result<(), Error> {
        let span = self.session.append(text);
        let is_remark = |line: &str| line.is_empty() || line.starts_with('#');
        if is_remark(text.trim()) && text.trim().lines().nth(1).is_none() {
            return Ok(());
        }
        self.session.settings.folder = folder.to_owned();
        let change =
            self.execute(span).or_else(|error| self.timeline.restore(&mut self.session).and(Err(error)))?;
        change.map_or(Ok(()), |change| self.draw(Marks::of_change(&change)))
    }

    /// Runs and records the entry at `span`, and returns what it did to the grid.
    fn execute(&mut self, span: Span) -> Result<Option<Change>, Error> {
        let time_limit = self.options.inputs.time_limit;
        let watch = self
            .shared_watch
            .take()
            .unwrap_or_else(|| Watch::start(self.console, time_limit, StopScope::Entry));
        let (session, input_read) = (&mut self.session, self.timeline.input_read());
        let (started, definitions) = (Instant::now(), session.names().definitions());
        let program = session.compile(span.range().start).map_err(|errors| errors.first(session.source()))?;
        let unread = match (program.first_read, &self.input) {
            (Some(read), None) => {
                return Err(Error::new(ReplError::NoInput).at(session.source().excerpt(read, "")));
            }
            (Some(_), Some(text)) => blanked(text, input_read),
            (None, _) => Vec::new(),
        };
        let name = self.options.inputs.input.as_deref().unwrap_or(Path::new("")).to_string_lossy();
        let mut input = TextInput::open_ended(&name, unread.as_slice());
        let mut reporter = Reporter::new(self.console, self.options, session);
        let change = session.run_entry(&program, Streams::new(&mut input, &mut reporter))?;
        reporter.finish(session.state_mut())?;
        if self.options.stats {
            self.console.tell(&statistics(session.state(), started));
        }
        let is_repeatable =
            !program.body.effects().intersects(Effects::READS | Effects::LOADS | Effects::SAVES);
        let entry = PastEntry {
            span,
            folder: session.settings.folder.clone(),
            is_change: change.is_some()
                || program.body.effects().contains(Effects::ASSIGNS)
                || session.names().definitions() != definitions,
            input_read: input_read.max(input.mark().end() as usize),
            may_stop: program.body.effects().contains(Effects::STOPS),
            check_start: program.check_start,
            repeat_time: is_repeatable.then(|| started.elapsed()),
        };
        self.shared_watch = (self.audience == Audience::Pipe && time_limit.is_none()).then_some(watch);
        self.timeline.record(entry, session).map(|()| change)
    }
}

/// `text` with spaces for its first `count` bytes, so that the rest keeps its lines and columns.
fn blanked(text: &str, count: usize) -> Vec<u8> {
    let blank =
        |(index, byte): (usize, u8)| if index < count && !byte.is_ascii_whitespace() { b' ' } else { byte };
    text.bytes().enumerate().map(blank).collect()
}

//! Standard output for results, and standard error for everything else.

use std::env;
use std::io::{self, IsTerminal, Stdout, Write};
use std::path::Path;
use std::sync::Arc;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use terminal_size::{Height, Width, terminal_size_of};

use super::progress::ProgressLine;
use super::spool::Spool;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::cli::error::CommandError;
use crate::cli::guard::{FileRole, Guard};
use crate::formats::{self, WriteFailed, is_closed_pipe};
use crate::grid::Format;
use crate::render::{Canvas, Theme, aligned_rows};
use crate::runtime::Printed;

/// The room for pictures where there is no window to measure.
const USUAL_WIDTH: usize = 120;
const USUAL_ROWS: usize = 30;

/// All of the process's output goes through here: one buffered writer, whose failures are errors.
pub struct Console {
    output: Spool<Stdout>,
    /// A failure of standard output that was met on the way to standard error, and is still to be returned.
    failure: Option<Error>,
    /// Whether a closed pipe ends only the printing.
    outlasts_pipe: bool,
    output_theme: Theme,
    error_theme: Theme,
    output_is_terminal: bool,
    shows_progress: bool,
    monitor: Monitor,
    guard: Arc<Guard>,
    progress: ProgressLine,
}

impl Console {
    pub fn new(colour: clap::ColorChoice) -> Self {
        let colour = match colour {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Self {
            output: Spool::new(io::stdout),
            failure: None,
            outlasts_pipe: false,
            output_theme: theme_of(io::stdout(), colour),
            error_theme: theme_of(io::stderr(), colour),
            output_is_terminal: io::stdout().is_terminal(),
            // Progress needs escape codes, whether or not colour is wanted.
            shows_progress: io::stderr().is_terminal()
                && theme_of(io::stderr(), ColorChoice::Always) == Theme::Coloured
                && env::var_os("TERM").is_none_or(|name| name != "dumb"),
            monitor: Monitor::default(),
            guard: Arc::default(),
            progress: ProgressLine::default(),
        }
    }

    /// The monitor that Ctrl-C and time limits stop.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    pub fn guard(&self) -> &Arc<Guard> {
        &self.guard
    }

    pub fn progress(&self) -> &ProgressLine {
        &self.progress
    }

    pub fn shows_progress(&self) -> bool {
        self.shows_progress
    }

    pub fn aligns_grids(&self) -> bool {
        self.output_is_terminal
    }

    /// Writes a result. Without a `format`, a grid on a terminal is aligned.
    pub fn print(&mut self, printed: Printed<'_>, format: Option<Format>) -> Result<(), Error> {
        let outcome = self.write(printed, format);
        self.heeded(outcome)
    }

    /// From now on a closed pipe is no failure, because there is more to do than to print.
    pub fn outlast_pipe(&mut self) {
        self.outlasts_pipe = true;
    }

    fn heeded(&self, outcome: Result<(), Error>) -> Result<(), Error> {
        if self.outlasts_pipe { unless_closed(outcome) } else { outcome }
    }

    fn write(&mut self, printed: Printed<'_>, format: Option<Format>) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), Err)?;
        if !self.output_is_terminal {
            return printed.write(format, &mut self.output, &self.monitor);
        }
        let _cleared = self.progress.clear();
        match printed {
            Printed::Grid(grid) if format.is_none() && !grid.is_unspaced() => {
                for row in aligned_rows(grid, &self.monitor).map_err(Error::new)? {
                    self.monitor.check().map_err(Error::new)?;
                    Printed::Text(&row).write(None, &mut self.output, &self.monitor)?;
                }
            }
            _ => printed.write(format, &mut self.output, &self.monitor)?,
        }
        self.output.flush().map_err(WriteFailed::error)
    }

    /// Writes text to standard output. A closed pipe is no failure here, so that it cannot cut short
    /// a command that has files to write or a verdict to exit with.
    pub fn say(&mut self, text: &str) -> Result<(), Error> {
        unless_closed(self.print(Printed::Text(text), None))
    }

    /// Writes a file whole or not at all, if the guard allows it. It comes after the results so far,
    /// since `path` may name their stream.
    pub fn write_file(&mut self, path: &Path, role: FileRole, contents: &[u8]) -> Result<(), Error> {
        self.guard.claim(path, role)?;
        unless_closed(self.flush())?;
        unless_closed(formats::write_file(path, contents, &self.monitor))
    }

    /// Writes text that is no result, and is only for a person: to standard output while that is
    /// their terminal, and otherwise to standard error.
    pub fn show(&mut self, text: &str) -> Result<(), Error> {
        if self.output_is_terminal {
            return self.say(text);
        }
        self.tell(text);
        Ok(())
    }

    /// Writes text to standard error, after any results that are waiting.
    pub fn tell(&mut self, text: &str) {
        self.catch_up();
        let _cleared = self.progress.clear();
        // A failure of standard error has nowhere to be reported.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn report(&mut self, error: &Error) {
        self.tell(&self.error_theme.report(error));
    }

    pub fn note(&mut self, text: String) {
        self.report(&Error::new(CommandError::Note(text)));
    }

    /// Lets out the results that are waiting, and keeps a failure for the next write to return.
    pub fn catch_up(&mut self) {
        self.failure = self.flush().err();
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        let outcome =
            self.failure.take().map_or_else(|| self.output.flush().map_err(WriteFailed::error), Err);
        self.heeded(outcome)
    }

    /// For pictures that go to standard output.
    pub fn output_canvas(&self) -> Canvas {
        canvas(terminal_size_of(io::stdout()), self.output_theme)
    }

    /// For pictures that go to standard error.
    pub fn error_canvas(&self) -> Canvas {
        canvas(terminal_size_of(io::stderr()), self.error_theme)
    }

    /// For pictures that go to [`Self::show`].
    pub fn screen_canvas(&self) -> Canvas {
        if self.output_is_terminal { self.output_canvas() } else { self.error_canvas() }
    }
}

/// `outcome`, unless all that went wrong is that the reader of standard output has seen enough.
fn unless_closed(outcome: Result<(), Error>) -> Result<(), Error> {
    outcome.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Asking also switches escape codes on in a Windows console. One that refuses them gets no colour.
fn theme_of(stream: impl RawStream, choice: ColorChoice) -> Theme {
    match AutoStream::new(stream, choice).current_choice() {
        ColorChoice::AlwaysAnsi => Theme::Coloured,
        _ => Theme::Plain,
    }
}

fn canvas(window: Option<(Width, Height)>, theme: Theme) -> Canvas {
    // The entry, the column numbers, their rule and the next prompt stay in view.
    const OTHER_LINES: usize = 5;
    match window {
        Some((Width(width), Height(height))) => {
            Canvas { width: width.into(), rows: usize::from(height).saturating_sub(OTHER_LINES), theme }
        }
        None => Canvas { width: USUAL_WIDTH, rows: USUAL_ROWS, theme },
    }
}

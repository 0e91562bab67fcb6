//! Standard output for results, and standard error for everything else.

use std::env;
use std::io::{self, IsTerminal, Stdout, Write};

use clap::ColorChoice;
use terminal_size::{Height, Width, terminal_size_of};

use super::progress::ProgressLine;
use super::spool::Spool;
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::cli::error::CommandError;
use crate::formats::WriteFailed;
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
    colour: ColorChoice,
    output_is_terminal: bool,
    /// Whether a terminal, if there is one, understands escape codes.
    has_escape_codes: bool,
    monitor: Monitor,
    progress: ProgressLine,
}

impl Console {
    pub fn new(colour: ColorChoice) -> Self {
        Self {
            output: Spool::new(io::stdout),
            failure: None,
            colour,
            output_is_terminal: io::stdout().is_terminal(),
            has_escape_codes: switch_on_escape_codes()
                && env::var_os("TERM").is_none_or(|name| name != "dumb"),
            monitor: Monitor::default(),
            progress: ProgressLine::default(),
        }
    }

    /// The monitor that Ctrl-C and time limits stop.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    pub fn progress(&self) -> &ProgressLine {
        &self.progress
    }

    pub fn shows_progress(&self) -> bool {
        self.has_escape_codes && io::stderr().is_terminal()
    }

    pub fn aligns_grids(&self) -> bool {
        self.output_is_terminal
    }

    /// Writes a result. Without a `format`, a grid on a terminal is aligned.
    pub fn print(&mut self, printed: Printed<'_>, format: Option<Format>) -> Result<(), Error> {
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
        self.output.flush().map_err(|error| Error::new(WriteFailed(error)))
    }

    /// Writes text to standard output.
    pub fn say(&mut self, text: &str) -> Result<(), Error> {
        self.print(Printed::Text(text), None)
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
        self.failure = self.flush().err();
        let _cleared = self.progress.clear();
        // A failure of standard error has nowhere to be reported.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn report(&mut self, error: &Error) {
        self.tell(&self.theme_of(&io::stderr()).report(error));
    }

    pub fn note(&mut self, text: String) {
        self.report(&Error::new(CommandError::Note(text)));
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.output.flush().map_err(|error| Error::new(WriteFailed(error)))
    }

    /// For pictures that go to standard output.
    pub fn output_canvas(&self) -> Canvas {
        canvas(terminal_size_of(io::stdout()), self.theme_of(&io::stdout()))
    }

    /// For pictures that go to standard error.
    pub fn error_canvas(&self) -> Canvas {
        canvas(terminal_size_of(io::stderr()), self.theme_of(&io::stderr()))
    }

    /// For pictures that go to [`Self::show`].
    pub fn screen_canvas(&self) -> Canvas {
        if self.output_is_terminal { self.output_canvas() } else { self.error_canvas() }
    }

    fn theme_of(&self, stream: &impl IsTerminal) -> Theme {
        let is_refused =
            || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) || !self.has_escape_codes;
        match self.colour {
            ColorChoice::Always => Theme::Coloured,
            ColorChoice::Auto if stream.is_terminal() && !is_refused() => Theme::Coloured,
            _ => Theme::Plain,
        }
    }
}

/// A Windows console prints escape codes as text until it is asked not to, and an old one refuses.
/// Each stream is asked by itself, because the other may be redirected.
#[cfg(windows)]
fn switch_on_escape_codes() -> bool {
    use winapi_util::HandleRef;
    use winapi_util::console::{mode, set_mode};

    const VIRTUAL_TERMINAL_PROCESSING: u32 = 4;
    [HandleRef::stdout(), HandleRef::stderr()].iter().all(|stream| match mode(stream) {
        Ok(mode) => set_mode(stream, mode | VIRTUAL_TERMINAL_PROCESSING).is_ok(),
        // Not a console: a file, a pipe, or a terminal such as Git Bash's that needs no asking.
        Err(_) => true,
    })
}

#[cfg(unix)]
fn switch_on_escape_codes() -> bool {
    true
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

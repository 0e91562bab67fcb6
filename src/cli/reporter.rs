//! The observer of a run from the command line.

use std::sync::Arc;

use super::options::RunOptions;
use super::terminal::console::Console;
use crate::base::diagnostic::Error;
use crate::base::source::{Source, Span};
use crate::engine::Board;
use crate::grid::Format;
use crate::render::{Recording, Trace};
use crate::runtime::{Event, Observer, Printed};
use crate::session::Session;
use crate::vm::State;

pub struct Reporter<'a> {
    pub console: &'a mut Console,
    pub options: &'a RunOptions,
    source: Arc<Source>,
    pub trace: Option<Trace>,
    pub recording: Option<Recording>,
    /// While there is one, results wait here until the whole input has proved valid.
    pub held: Option<Vec<u8>>,
    pub printed_a_grid: bool,
}

impl<'a> Reporter<'a> {
    /// The reporter for a run that is about to start in `session`.
    pub fn new(console: &'a mut Console, options: &'a RunOptions, session: &Session) -> Self {
        let (source, state) = (Arc::clone(session.source()), session.state());
        Self {
            trace: options
                .trace
                .then(|| Trace::new(console.error_canvas(), Trace::USUAL_STEPS, state.current.tally().moves)),
            recording: None,
            console,
            options,
            source,
            held: None,
            printed_a_grid: false,
        }
    }

    /// Ends the trace and lets the results out, after a run that succeeded.
    pub fn finish(&mut self, state: &mut State) -> Result<(), Error> {
        if let Some(trace) = &self.trace {
            let end = trace.end(state, self.console.monitor()).map_err(Error::new)?;
            self.console.tell(&end);
        }
        self.release()
    }

    fn release(&mut self) -> Result<(), Error> {
        self.held.take().map_or(Ok(()), |held| self.console.say(&String::from_utf8_lossy(&held)))
    }
}

impl Observer for Reporter<'_> {
    fn print(&mut self, printed: Printed<'_>) -> Result<(), Error> {
        /// In bytes. Past it, memory matters more than holding back.
        const MOST_HELD: usize = 32 << 20;
        let size = match printed {
            Printed::Grid(grid) => grid.shape.area() * 8,
            Printed::Text(text) => text.len(),
        };
        self.printed_a_grid |= matches!(printed, Printed::Grid(_));
        if let Some(held) = self.held.as_mut().filter(|held| held.len() + size <= MOST_HELD) {
            return printed.write(self.options.format, held, self.console.monitor());
        }
        self.release()?;
        if self.recording.is_some() {
            self.console.outlast_pipe();
        }
        self.console.print(printed, self.options.format)
    }

    fn flush(&mut self) {
        self.console.catch_up();
    }

    fn takes_bands(&self) -> bool {
        // How the other formats spell a cell or end a row depends on the whole grid.
        !self.console.aligns_grids() && matches!(self.options.format, None | Some(Format::Text))
    }

    fn warn(&mut self, warning: Error) {
        self.console.report(&warning);
    }

    fn wants_events(&self) -> bool {
        self.trace.as_ref().is_some_and(Trace::wants_events)
            || self.recording.as_ref().is_some_and(Recording::wants_events)
    }

    fn wants_results(&self) -> bool {
        self.recording.is_some()
    }

    fn observe(&mut self, event: Event<'_>, span: Span, board: &mut Board) -> Result<(), Error> {
        if let Some(trace) = &mut self.trace {
            let text =
                trace.step(event, span, board, &self.source, self.console.monitor()).map_err(Error::new)?;
            self.console.tell(&text);
        }
        match &mut self.recording {
            Some(recording) => {
                recording.step(event, span, board, &self.source, self.console.monitor()).map_err(Error::new)
            }
            None => Ok(()),
        }
    }
}

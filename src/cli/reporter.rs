//! The observer of a run from the command line.

use super::inputs;
use super::options::RunOptions;
use super::terminal::console::Console;
use super::terminal::stdin::StandardInput;
use super::unused_options::GridUse;
use crate::base::diagnostic::Error;
use crate::engine::Board;
use crate::grid::{Format, Grid};
use crate::render::{Page, Trace};
use crate::runtime::{Event, Observer, Printed, State};
use crate::syntax::{Source, Span};

pub struct Reporter<'a> {
    pub console: &'a mut Console,
    pub options: &'a RunOptions,
    pub source: &'a Source,
    /// Where a grid may be piped in. The REPL has none.
    pub stdin: Option<&'a mut StandardInput>,
    /// The grid of `-g`, until the script asks for it.
    pub starting_grid: Option<Grid>,
    pub trace: Option<Trace>,
    pub page: Option<Page>,
    /// While there is one, results wait here until the whole input has proved valid.
    pub held: Option<Vec<u8>>,
    pub grids: GridUse,
}

impl<'a> Reporter<'a> {
    /// The reporter for a run that starts in `state`.
    pub fn new(console: &'a mut Console, options: &'a RunOptions, source: &'a Source, state: &State) -> Self {
        Self {
            trace: options
                .trace
                .then(|| Trace::new(console.error_canvas(), Trace::USUAL_STEPS, state.tally().moves)),
            page: None,
            console,
            options,
            source,
            stdin: None,
            starting_grid: None,
            held: None,
            grids: GridUse::default(),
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
        self.grids.printed_one |= matches!(printed, Printed::Grid(_));
        if let Some(held) = self.held.as_mut().filter(|held| held.len() + size <= MOST_HELD) {
            return printed.write(self.options.format, held, self.console.monitor());
        }
        self.release()?;
        self.console.print(printed, self.options.format)
    }

    fn takes_bands(&self) -> bool {
        !self.console.aligns_grids() && !matches!(self.options.format, Some(Format::Json | Format::Chars))
    }

    fn warn(&mut self, warning: Error) {
        self.console.report(&warning);
    }

    fn has_starting_grid(&self) -> bool {
        self.starting_grid.is_some()
    }

    fn starting_grid(&mut self) -> Result<Option<Grid>, Error> {
        self.grids.started_from_one = true;
        match (self.starting_grid.take(), &mut self.stdin) {
            (None, Some(stdin)) => inputs::piped_grid(&self.options.inputs, stdin, self.console),
            (grid, _) => Ok(grid),
        }
    }

    fn wants_events(&self) -> bool {
        self.trace.as_ref().is_some_and(Trace::wants_events)
            || self.page.as_ref().is_some_and(Page::wants_events)
    }

    fn observe(&mut self, event: Event<'_>, span: Span, board: &mut Board) -> Result<(), Error> {
        if let Some(trace) = &mut self.trace {
            let text =
                trace.step(event, span, board, self.source, self.console.monitor()).map_err(Error::new)?;
            self.console.tell(&text);
        }
        match &mut self.page {
            Some(page) => {
                page.step(event, span, board, self.source, self.console.monitor()).map_err(Error::new)
            }
            None => Ok(()),
        }
    }
}

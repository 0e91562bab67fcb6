//! Whoever a run reports to.

use std::io::Write;

use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::source::Span;
use crate::engine::{Board, Plan};
use crate::formats::{self, WriteFailed};
use crate::grid::{Format, Grid, Region};
use crate::moves::Move;
use crate::search::{Goal, Solution};
use crate::vm::{Milestone, State};

/// A result.
#[derive(Clone, Copy, Debug)]
pub enum Printed<'a> {
    Grid(&'a Grid),
    /// Text with no control characters but newlines.
    Text(&'a str),
}

impl Printed<'_> {
    /// Writes it for a program or a file to read. `format` is for grids.
    pub fn write(
        self,
        format: Option<Format>,
        output: &mut dyn Write,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        match self {
            Self::Grid(grid) => formats::write(grid, format, output, monitor),
            Self::Text(text) => {
                output.write_all(text.as_bytes()).map_err(|error| Error::new(WriteFailed(error)))
            }
        }
    }
}

/// Something that just happened to the grid.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// It was made, loaded or read.
    Created,
    /// Cells of this region were overwritten.
    Filled(Region),
    /// A statement that is no one move, but only moves cells, was carried out.
    Played(&'a Plan),
    /// `item` is the number of the search item that the move belongs to, from 1.
    Moved { step: &'a Move, item: Option<usize> },
    /// A search item that has too many moves to follow one by one was carried out.
    Item { plan: &'a Plan, item: usize },
    /// A search has its answer, and the winning order's moves come next. For a search of few items,
    /// `orders` has every order's sum.
    Searched { best: &'a Solution, orders: &'a [Solution] },
    /// The grid is as the winning order leaves it, and `line` has the winning sum.
    Won { goal: Goal, best: &'a Solution, line: usize },
    /// An item of a shortest sequence was carried out: the `place.0`th of `place.1`. It has a plan if it
    /// only moved cells.
    Used { item: &'a str, place: (usize, usize), plan: Option<&'a Plan> },
    /// A `shortest` has ended, with the length and the items of its sequence, if there is one.
    Shortest(Option<(usize, &'a str)>),
}

impl Event<'_> {
    /// Whether it is what a search came to, as against a step on the way.
    pub fn is_result(self) -> bool {
        matches!(self, Self::Won { .. } | Self::Shortest(_))
    }
}

pub trait Observer {
    fn print(&mut self, printed: Printed<'_>) -> Result<(), Error>;

    /// Lets out what it has buffered. A failure is for the next [`Self::print`] to return.
    fn flush(&mut self) {}

    /// Whether it makes no difference to print a grid a few rows at a time, if they are all spaced alike.
    fn takes_bands(&self) -> bool {
        false
    }

    /// Takes a warning or a note.
    fn warn(&mut self, warning: Error);

    /// While this holds, loops run pass by pass and [`Self::observe`] sees every change. It must
    /// stop holding after a bounded number of them, or `repeat (10^18)` would never end.
    fn wants_events(&self) -> bool {
        false
    }

    /// Whether it still wants each event that [is a result](Event::is_result) once it wants no others.
    fn wants_results(&self) -> bool {
        false
    }

    /// `span` is the statement behind the event.
    fn observe(&mut self, _event: Event<'_>, _span: Span, _board: &mut Board) -> Result<(), Error> {
        Ok(())
    }

    /// Only a program that was compiled with milestones has any.
    fn reach(&mut self, _milestone: Milestone, _state: &mut State) -> Result<(), Error> {
        Ok(())
    }
}

/// The plainest observer: it writes results as a pipe would get them, and keeps the warnings.
pub struct PlainOutput<'a> {
    output: &'a mut dyn Write,
    pub warnings: Vec<Error>,
}

impl<'a> PlainOutput<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, warnings: Vec::new() }
    }
}

impl Observer for PlainOutput<'_> {
    fn print(&mut self, printed: Printed<'_>) -> Result<(), Error> {
        printed.write(None, self.output, &Monitor::default())
    }

    fn takes_bands(&self) -> bool {
        true
    }

    fn warn(&mut self, warning: Error) {
        self.warnings.push(warning);
    }
}

/// An order as users see it: item numbers from 1, with spaces between.
pub fn numbered(order: &[usize]) -> String {
    order.iter().map(|index| (index + 1).to_string()).collect::<Vec<_>>().join(" ")
}

//! `--trace`: each move, and the grid after it.

use super::frame::{Frame, moves};
use super::{Canvas, Ink, Marks};
use crate::base::diagnostic::counted;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::{Source, Span};
use crate::engine::{Board, Target};
use crate::runtime::{Event, numbered};
use crate::vm::State;

/// A trace that is being written. It shows a bounded number of steps, and then only the end.
pub struct Trace {
    canvas: Canvas,
    most_steps: usize,
    steps: usize,
    /// The moves that are accounted for.
    moves: u128,
    is_cut: bool,
}

impl Trace {
    pub const USUAL_STEPS: usize = 100;

    /// A trace of the moves after the first `moves_before`.
    pub fn new(canvas: Canvas, most_steps: usize, moves_before: u128) -> Self {
        Self { canvas, most_steps, steps: 0, moves: moves_before, is_cut: false }
    }

    pub fn wants_events(&self) -> bool {
        !self.is_cut
    }

    /// The text for `event`.
    pub fn step(
        &mut self,
        event: Event<'_>,
        span: Span,
        board: &mut Board,
        source: &Source,
        monitor: &Monitor,
    ) -> Result<String, Stop> {
        self.is_cut |= self.steps == self.most_steps;
        if self.is_cut {
            return Ok(String::new());
        }
        let frame = Frame::of(event, span, board.shape(), source);
        self.steps += 1;
        self.moves = self.moves.saturating_add(frame.moves());
        let theme = self.canvas.theme;
        let place =
            frame.line.map_or(String::new(), |line| theme.paint(Ink::Faint, format!("line {line}: ")));
        let body = match (event, &frame.moved, frame.highlighted) {
            (Event::Searched { best, orders }, ..) => (orders.iter().filter(|one| !one.order.is_empty()))
                .map(|one| {
                    let text = format!("  order {} gives {}", numbered(&one.order), one.value);
                    if one == best {
                        theme.paint(Ink::Marked, text + "  <- best") + "\n"
                    } else {
                        text + "\n"
                    }
                })
                .collect(),
            (_, Some(plan), _) => self.canvas.draw(board, Marks::MovedBy(plan), monitor)?,
            (_, _, highlighted) => {
                self.canvas.draw(board, highlighted.map_or(Marks::None, Marks::In), monitor)?
            }
        };
        Ok(format!("{place}{}\n{body}\n", theme.paint(Ink::Heading, frame.caption)))
    }

    /// The closing text for a run that ended in `state`: nothing, unless the trace was cut.
    pub fn end(&self, state: &mut State, monitor: &Monitor) -> Result<String, Stop> {
        let left_out = moves(state.current.tally().moves.saturating_sub(self.moves));
        let Some(board) = state.current.board.as_mut().filter(|_| self.is_cut) else {
            return Ok(String::new());
        };
        let notice = format!(
            "the trace is cut after {}, leaving out {left_out}; the final grid is",
            counted(self.steps, "step")
        );
        Ok(format!(
            "{}\n{}\n",
            self.canvas.theme.paint(Ink::Heading, notice),
            self.canvas.draw(board, Marks::None, monitor)?
        ))
    }
}

//! Moves that are noted down instead of carried out.

use crate::base::monitor::{Monitor, Stop};
use crate::engine::{Board, Plan, Target};
use crate::grid::Shape;
use crate::moves::Move;
use crate::syntax::Span;

/// Where moves go while a block is being resolved.
pub struct Recording {
    pub recorder: Recorder,
    /// For an observer: the first moves, with their statements.
    pub witness: Option<Vec<(Move, Span)>>,
}

pub enum Recorder {
    Plan(Plan),
    /// The eager evaluator's way: moves on a scratch grid.
    Scratch(Board),
}

impl Recorder {
    /// What was recorded, from a grid of shape `start`.
    pub fn into_plan(self, start: Shape, monitor: &Monitor) -> Result<Plan, Stop> {
        match self {
            Self::Plan(plan) => Ok(plan),
            Self::Scratch(board) => board.into_plan(start, monitor),
        }
    }

    pub fn target(&mut self) -> &mut dyn Target {
        match self {
            Self::Plan(plan) => plan,
            Self::Scratch(board) => board,
        }
    }
}

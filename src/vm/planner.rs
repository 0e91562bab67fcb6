//! What takes the moves in place of the current grid, while a block is being folded.
//!
//! A plan stands for its block on every grid of its shape, which holds only if the block never looks
//! at a cell. So while there is a planner, the machine refuses to show the current grid's cells.

use super::state::SideHistory;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::Span;
use crate::engine::{Board, Evaluator, Plan, Target};
use crate::grid::{Grid, Shape};
use crate::moves::Move;

/// An observer follows this many moves of a search item one by one; a longer item is one event.
const LONGEST_WITNESS: usize = 32;

/// Moves, with their statements.
pub type MoveWitness = Vec<(Move, Span)>;

pub struct Planner {
    notes: PlannerNotes,
    pub sides: SideHistory,
    /// For an observer: the first moves.
    witness: Option<MoveWitness>,
}

enum PlannerNotes {
    Plan(Plan),
    /// The plain twin: the moves are carried out on a grid that began numbered, in this shape.
    Numbered(Box<Board>, Shape),
}

impl Planner {
    pub fn new(shape: Shape, sides: SideHistory, evaluator: Evaluator, is_witnessed: bool) -> Self {
        let notes = match evaluator {
            Evaluator::Lazy => PlannerNotes::Plan(Plan::new(shape)),
            Evaluator::Eager => {
                PlannerNotes::Numbered(Box::new(Board::new(Grid::numbered(shape), evaluator)), shape)
            }
        };
        Self { notes, sides, witness: is_witnessed.then(Vec::new) }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        match &self.notes {
            PlannerNotes::Plan(plan) => plan.shape(),
            PlannerNotes::Numbered(board, _) => board.shape(),
        }
    }

    pub fn target(&mut self) -> &mut dyn Target {
        match &mut self.notes {
            PlannerNotes::Plan(plan) => plan,
            PlannerNotes::Numbered(board, _) => &mut **board,
        }
    }

    /// How many moves it has witnessed, as long as it wants more.
    pub fn witnessed(&self) -> Option<usize> {
        self.witness.as_ref().map(Vec::len).filter(|&count| count < LONGEST_WITNESS)
    }

    pub fn witness(&mut self, step: &Move, span: Span) {
        if self.witnessed().is_some() {
            self.witness.get_or_insert_default().push((*step, span));
        }
    }

    /// The plan, and the witness if that has all its moves.
    pub fn finish(self, monitor: &Monitor) -> Result<(Plan, Option<MoveWitness>), Stop> {
        let plan = match self.notes {
            PlannerNotes::Plan(plan) => plan,
            PlannerNotes::Numbered(board, start) => board.into_plan(start, monitor)?,
        };
        let witness = self.witness.filter(|moves| moves.len() as u128 == plan.moves());
        Ok((plan, witness))
    }
}

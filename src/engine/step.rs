//! The unit of work of the lazy evaluator.

use super::power::Power;
use super::view::View;
use crate::grid::Shape;
use crate::moves::{Move, Symmetry};

/// One move, or many folded together.
#[derive(Clone, Debug)]
pub enum Step {
    Symmetry(Symmetry),
    View(View),
    Move(Move),
    Power(Power),
}

impl Step {
    /// The shape that it leaves a grid of shape `before`.
    pub fn result(&self, before: Shape) -> Shape {
        match self {
            Self::Symmetry(symmetry) => symmetry.orientation().reshape(before),
            Self::View(view) => view.shape(),
            Self::Move(step) => step.result(),
            Self::Power(power) => power.result,
        }
    }
}

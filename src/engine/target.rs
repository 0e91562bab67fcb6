//! What takes moves.

use super::Plan;
use super::power::Power;
use super::view::View;
use crate::grid::Shape;
use crate::monitor::{Monitor, Stop};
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

/// A grid, or a record of what would happen to one. After a [`Stop`] its contents mean nothing.
pub trait Target {
    /// The shape that the next move must fit.
    fn shape(&self) -> Shape;

    /// Takes `step`, which stands for `moves` moves of a script.
    fn take(&mut self, step: &Step, moves: u128, monitor: &Monitor) -> Result<(), Stop>;

    /// Takes one move.
    fn apply(&mut self, step: &Move, monitor: &Monitor) -> Result<(), Stop> {
        self.take(&Step::Move(*step), 1, monitor)
    }

    /// Takes `moves` whole-grid moves that come to `symmetry`.
    fn apply_symmetry(&mut self, symmetry: Symmetry, moves: u128, monitor: &Monitor) -> Result<(), Stop> {
        self.take(&Step::Symmetry(symmetry), moves, monitor)
    }

    /// Takes `plan`, `times` times over, at a cost that does not grow with `times`. Unless `times`
    /// is 0 or 1, the plan must keep the shape.
    fn repeat(&mut self, plan: &Plan, times: u64, monitor: &Monitor) -> Result<(), Stop> {
        if let Some(step) = plan.folded(times, monitor)? {
            return self.take(&step, plan.moves().saturating_mul(times.into()), monitor);
        }
        for _ in 0..times {
            let mut moves = plan.moves();
            for step in plan.steps() {
                monitor.check()?;
                self.take(step, std::mem::take(&mut moves), monitor)?;
            }
        }
        Ok(())
    }
}

//! What takes moves.

use super::step::Step;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::Shape;
use crate::moves::{Move, Symmetry};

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
}

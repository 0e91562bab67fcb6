//! What the engine carries out, and what takes it.

use std::sync::Arc;

use super::store::Store;
use super::view::{Twist, View};
use crate::base::memory::reserve;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Permutation, Shape};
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

    /// Composes what it does without moving cells onto `view`. Says no if a view cannot hold that.
    #[must_use]
    pub fn twist(&self, view: &mut View) -> bool {
        let before = view.shape();
        match self {
            Self::Symmetry(symmetry) => Twist::of_symmetry(*symmetry, before).all(|twist| view.twist(twist)),
            Self::View(next) => next.twists().all(|twist| view.twist(twist)),
            Self::Move(_) | Self::Power(_) => self.result(before) == before,
        }
    }

    /// The step that undoes it, back to shape `before`.
    pub fn inverse(&self, before: Shape) -> Result<Self, Stop> {
        Ok(match self {
            Self::Symmetry(symmetry) => Self::Symmetry(symmetry.inverse()),
            Self::View(view) => Self::View(view.inverse()),
            Self::Move(step) => Self::Move(step.inverse()),
            Self::Power(Power { permutation, times, .. }) => Self::Power(Power {
                permutation: Arc::new(permutation.inverse()?),
                times: *times,
                result: before,
            }),
        })
    }

    /// It `times` times over as one step of the same cost, if there is one. It must keep the shape.
    pub fn repeated(&self, times: u64) -> Option<Self> {
        Some(match self {
            Self::Symmetry(symmetry) => Self::Symmetry(symmetry.repeated(times)),
            Self::View(view) => Self::View(view.repeated(times)?),
            Self::Move(step) => Self::Move(step.by(countable(step.steps.checked_mul(times.into())?)?)),
            Self::Power(power) => {
                Self::Power(Power { times: power.times.checked_mul(times)?, ..power.clone() })
            }
        })
    }
}

/// `steps`, if it is small enough to be negated or added to its like without overflow.
#[inline]
pub fn countable(steps: i128) -> Option<i128> {
    (steps.unsigned_abs() < 1 << 120).then_some(steps)
}

/// What `steps` come to on a loop of `length` places.
#[inline(always)]
pub fn wrapped(steps: i128, length: usize) -> usize {
    // A 128-bit division costs as much as a small move.
    match i64::try_from(steps) {
        Ok(steps) if steps.unsigned_abs() < length as u64 => {
            (if steps < 0 { steps + length as i64 } else { steps }) as usize
        }
        Ok(steps) => steps.rem_euclid(length as i64) as usize,
        Err(_) => steps.rem_euclid(length as i128) as usize,
    }
}

/// A permutation of cells in reading order, `times` times over.
#[derive(Clone, Debug)]
pub struct Power {
    pub permutation: Arc<Permutation>,
    pub times: u64,
    /// The shape that it leaves.
    pub result: Shape,
}

impl Power {
    /// Turns each cycle by `times` modulo its length. `locate` says where a cell is stored.
    pub fn apply<S: Store + ?Sized>(
        &self,
        store: &mut S,
        locate: impl Fn(CellIndex) -> CellIndex,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        const BETWEEN_CHECKS: usize = 1 << 16;
        let mut held = Vec::new();
        for cycle in self.permutation.cycles() {
            let (behind, ahead) = cycle.split_at((self.times % cycle.len() as u64) as usize);
            if behind.is_empty() {
                continue;
            }
            held.clear();
            reserve(&mut held, cycle.len())?;
            for cells in ahead.chunks(BETWEEN_CHECKS).chain(behind.chunks(BETWEEN_CHECKS)) {
                monitor.check()?;
                held.extend(cells.iter().map(|&cell| store.get(locate(cell))));
            }
            for (cells, contents) in cycle.chunks(BETWEEN_CHECKS).zip(held.chunks(BETWEEN_CHECKS)) {
                monitor.check()?;
                cells.iter().zip(contents).for_each(|(&cell, &content)| store.set(locate(cell), content));
            }
        }
        Ok(())
    }
}

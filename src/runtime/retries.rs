//! Tries a pass or a move again with other answers, for an input that is being made up.

use super::input::{Restoring, Retry};
use super::machine::{Exit, Flow, Machine};
use super::reader::Origin;
use super::run::Run;
use super::state::Current;
use super::variables::{Scalar, Variables};

/// To copy this many cells costs about as much as a failed try does.
const FEW_CELLS: usize = 4096;

/// The state before the first try. To keep a grid costs a copy of it as soon as it is written.
enum Checkpoint {
    Values(Vec<Scalar>),
    Whole(Box<(Option<Current>, Variables, Option<Origin>)>),
}

/// Runs `work` until it succeeds or the input stands by its answers. A failure that leaves the grid
/// in another shape is final, since later answers depend on that.
#[inline]
pub fn with_retries<'a, M: Machine>(
    machine: &mut M,
    run: &mut Run<'a>,
    retry: Retry,
    mut work: impl FnMut(&mut M, &mut Run<'a>) -> Flow,
) -> Flow {
    let shape = machine.sight().shape();
    let checkpoint = run.reader.input.restoring().map(|restoring| Checkpoint::new(machine, run, restoring));
    loop {
        let error = match work(machine, run) {
            Ok(()) => return Ok(()),
            Err(Exit::Error(error)) if run.check().is_ok() => error,
            Err(exit) => return Err(exit),
        };
        if let Some(checkpoint) = &checkpoint {
            checkpoint.restore(machine, run);
        }
        if machine.sight().shape() != shape || !run.reader.input.take_back(retry) {
            return Err(Exit::Error(error));
        }
    }
}

impl Checkpoint {
    #[inline(never)]
    fn new(machine: &mut impl Machine, run: &Run<'_>, restoring: Restoring) -> Self {
        let cells = machine.sight().shape().map_or(0, |shape| shape.area()) + run.variables.grids.cells();
        if restoring == Restoring::WhatIsCheap && cells > FEW_CELLS {
            return Self::Values(run.variables.values().to_vec());
        }
        Self::Whole(Box::new((machine.current().cloned(), run.variables.clone(), run.reader.origin_of_shape)))
    }

    #[cold]
    fn restore(&self, machine: &mut impl Machine, run: &mut Run<'_>) {
        match self {
            Self::Values(values) => run.variables.set_values(values),
            Self::Whole(whole) => {
                let (current, variables, origin_of_shape) = &**whole;
                if let Some((now, before)) = machine.current().zip(current.as_ref()) {
                    now.clone_from(before);
                }
                (*run.variables, run.reader.origin_of_shape) = (variables.clone(), *origin_of_shape);
            }
        }
    }
}

//! Follows a few cells back through a plan, for pictures that mark what moved.

use rustc_hash::FxHashMap;

use super::step::{Step, Target};
use super::{Plan, eager};
use crate::grid::{CellIndex, Position, Region, Shape};

impl Plan {
    /// The smallest rectangle known to hold every cell that moves, if it has only small moves.
    pub fn bounds(&self) -> Option<Region> {
        let regions = self.steps().iter().map(|step| match step {
            Step::Move(step) if !step.covers_grid() => Some(step.region),
            Step::Power(power) if self.moves() == 1 => {
                let cell = |&index: &CellIndex| Region::cell(power.result.position_of(index as usize));
                power.permutation.cycles().flatten().map(cell).reduce(Region::hull)
            }
            _ => None,
        });
        regions.reduce(|all, region| Some(all?.hull(region?)))?
    }

    /// Where the contents that the plan leaves at each of `places` started. Its cost does not depend
    /// on the size of the grid, except across a collapsed step.
    pub fn origins(&self, mut places: Vec<Position>) -> Vec<Position> {
        let mut after = self.shape();
        for (step, before) in self.steps().iter().zip(self.shapes_before()).rev() {
            step_back(&mut places, step, before, after);
            after = before;
        }
        places
    }
}

fn step_back(places: &mut [Position], step: &Step, before: Shape, after: Shape) {
    match step {
        Step::Symmetry(symmetry) => {
            places.iter_mut().for_each(|place| *place = symmetry.source(*place, after))
        }
        Step::View(view) => {
            places.iter_mut().for_each(|place| *place = before.position_of(view.locate(*place) as usize))
        }
        Step::Move(step) => places.iter_mut().for_each(|place| *place = eager::source(step, *place)),
        Step::Power(power) => {
            let index = |place: &Position| after.index_of(*place) as CellIndex;
            let mut sources: FxHashMap<CellIndex, CellIndex> =
                places.iter().map(|at| (index(at), index(at))).collect();
            for cycle in power.permutation.cycles() {
                let ahead = (power.times % cycle.len() as u64) as usize;
                for (at, cell) in cycle.iter().enumerate() {
                    if let Some(source) = sources.get_mut(cell) {
                        *source = cycle[(at + ahead) % cycle.len()];
                    }
                }
            }
            places.iter_mut().for_each(|place| *place = before.position_of(sources[&index(place)] as usize));
        }
    }
}

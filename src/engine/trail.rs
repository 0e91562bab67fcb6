//! Follows a few cells back through a plan, for pictures that mark what moved.

use rustc_hash::FxHashMap;

use super::step::{Step, Target};
use super::view::{Twist, View};
use super::{Plan, eager};
use crate::grid::{CellIndex, Position, Region, Shape};
use crate::moves::Move;

impl Plan {
    /// The plan of one move.
    pub fn of_move(step: &Move) -> Self {
        let mut plan = Self::new(step.grid);
        plan.push(Step::Move(*step));
        plan.moves = 1;
        plan
    }

    /// The smallest rectangle known to hold every cell that moves, if it has only small moves.
    pub fn bounds(&self) -> Option<Region> {
        let regions = self.steps().iter().map(|step| match step {
            Step::Move(step) if !step.covers_grid() => Some(step.region),
            _ => None,
        });
        regions.reduce(|all, region| Some(all?.hull(region?)))?
    }

    /// Where the contents that the plan leaves at each of `places` started. Its cost does not depend
    /// on the size of the grid, except across a collapsed step.
    pub fn origins(&self, mut places: Vec<Position>) -> Vec<Position> {
        let starts = self
            .steps()
            .iter()
            .scan(self.start(), |shape, step| Some(std::mem::replace(shape, step.result(*shape))));
        let starts: Vec<Shape> = starts.collect();
        let mut after = self.shape();
        for (step, before) in self.steps().iter().zip(starts).rev() {
            step_back(&mut places, step, before, after);
            after = before;
        }
        places
    }
}

fn step_back(places: &mut [Position], step: &Step, before: Shape, after: Shape) {
    let mut through = |view: &View| {
        for place in places.iter_mut() {
            let lens =
                view.lens(Region { origin: *place, shape: Shape::CELL }).expect("one cell takes no room");
            *place = before.position_of(lens.locate(Position::new(0, 0)) as usize);
        }
    };
    match step {
        Step::Symmetry(symmetry) => {
            View::of(before, Twist::of_symmetry(*symmetry, before)).iter().for_each(through)
        }
        Step::View(view) => through(view),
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

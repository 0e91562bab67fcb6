//! The lazy evaluator: whole-grid moves change a view, and small ones reach through it.

use super::lens::Lens;
use super::step::{Power, Step};
use super::view::{Twist, View};
use super::{local, rebuild};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Region, Shape};
use crate::moves::{Move, Symmetry};

/// Everything that has happened to some cells without their having moved yet.
///
/// The grid is the cells seen through `view` and then through `pending`. The cells are passed to
/// each call, so that the same evaluator moves a user's grid and a grid of indices.
#[derive(Clone, Debug)]
pub struct Lazy {
    view: View,
    /// The latest run of whole-grid moves, which cost a few additions each.
    pending: Symmetry,
    shape: Shape,
    /// How often all the cells were copied into a new order.
    pub rebuilds: u64,
    /// How many moves shifted cells one by one.
    pub unfolded: u128,
}

impl Lazy {
    pub fn new(shape: Shape) -> Self {
        Self { view: View::upright(shape), pending: Symmetry::IDENTITY, shape, rebuilds: 0, unfolded: 0 }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn is_settled(&self) -> bool {
        self.pending == Symmetry::IDENTITY && self.view.is_upright()
    }

    /// Declares that the cells lie in reading order, in `shape`.
    pub fn reset(&mut self, shape: Shape) {
        (self.view, self.pending, self.shape) = (View::upright(shape), Symmetry::IDENTITY, shape);
    }

    #[inline]
    pub fn fold(&mut self, symmetry: Symmetry) {
        self.pending = self.pending.then(symmetry);
        self.shape = symmetry.orientation().reshape(self.shape);
    }

    pub fn take<T: Copy + Default>(
        &mut self,
        cells: &mut Vec<T>,
        step: &Step,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        match step {
            Step::Symmetry(symmetry) => self.fold(*symmetry),
            Step::View(view) => self.twist(cells, view.twists(), monitor)?,
            Step::Move(step) => self.apply(cells, step, monitor)?,
            Step::Power(power) => self.permute(cells, power, monitor)?,
        }
        Ok(())
    }

    /// Where the cells of `region` are stored.
    pub fn lens<T: Copy + Default>(
        &mut self,
        cells: &mut Vec<T>,
        region: Region,
        monitor: &Monitor,
    ) -> Result<Lens, Stop> {
        self.twist(cells, [], monitor)?;
        self.view.lens(region)
    }

    /// Puts the cells in reading order.
    pub fn settle<T: Copy + Default>(&mut self, cells: &mut Vec<T>, monitor: &Monitor) -> Result<(), Stop> {
        self.twist(cells, [], monitor)?;
        self.rebuild(cells, monitor)
    }

    fn apply<T: Copy + Default>(
        &mut self,
        cells: &mut Vec<T>,
        step: &Move,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        if let Some(symmetry) = step.symmetry() {
            self.fold(symmetry);
            return Ok(());
        }
        if let Some(twist) = Twist::of_move(step) {
            return self.twist(cells, [twist], monitor);
        }
        self.twist(cells, [], monitor)?;
        if self.view.is_transposed() && self.is_most_of_a_large_grid(step.footprint()) {
            self.rebuild(cells, monitor)?;
        }
        self.unfolded += 1;
        local::apply(cells.as_mut_slice(), &self.view.lens(step.region)?, step, monitor)
    }

    fn permute<T: Copy + Default>(
        &mut self,
        cells: &mut Vec<T>,
        power: &Power,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let shape = self.shape;
        if power.result != shape || self.is_most_of_a_large_grid(power.permutation.moved()) {
            self.settle(cells, monitor)?;
            self.reset(power.result);
            return power.apply(cells.as_mut_slice(), |index| index, monitor);
        }
        let lens = self.lens(cells, Region::whole(shape), monitor)?;
        let locate = |index: CellIndex| lens.locate(shape.position_of(index as usize));
        power.apply(cells.as_mut_slice(), locate, monitor)
    }

    /// Whether reaching this many cells through the view would cost more than rebuilding first.
    /// It never does on a grid that fits in the cache.
    fn is_most_of_a_large_grid(&self, touched: usize) -> bool {
        const FITS_IN_CACHE: usize = if cfg!(test) { 24 } else { 1 << 16 };
        self.shape.area() > FITS_IN_CACHE && touched > self.shape.area() / 2
    }

    /// Composes the pending symmetry and then `twists` onto the view.
    fn twist<T: Copy + Default>(
        &mut self,
        cells: &mut Vec<T>,
        twists: impl IntoIterator<Item = Twist>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let pending = std::mem::take(&mut self.pending);
        for twist in Twist::of_symmetry(pending, pending.orientation().reshape(self.shape)).chain(twists) {
            if !self.view.twist(twist) {
                self.rebuild(cells, monitor)?;
                let nested = self.view.twist(twist);
                debug_assert!(nested, "any one twist nests in an upright view");
            }
        }
        self.shape = self.view.shape();
        Ok(())
    }

    fn rebuild<T: Copy + Default>(&mut self, cells: &mut Vec<T>, monitor: &Monitor) -> Result<(), Stop> {
        if self.view.is_upright() {
            return Ok(());
        }
        let shape = self.view.shape();
        let lens = self.view.lens(Region::whole(shape))?;
        *cells = rebuild::copy(cells, &lens, monitor)?;
        self.view = View::upright(shape);
        self.rebuilds += 1;
        Ok(())
    }
}

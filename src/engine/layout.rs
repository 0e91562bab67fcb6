//! Where each cell of a grid is stored, and the moves that change only that.

use super::lens::Lens;
use super::lines::{LineMove, LineTables};
use super::rim::Rim;
use super::step::wrapped;
use super::store::Buffer;
use super::view::{Twist, View};
use super::{local, rebuild};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Lines, Position, Region, Shape};
use crate::moves::{Kind, Move, Orientation, Scope};

/// A grid of at most this many cells can be walked in any order. The tests have smaller grids.
const FITS_IN_CACHE: usize = if cfg!(test) { 24 } else { 1 << 16 };
/// Line moves give up the view once they have moved the area divided by this.
const LINE_MOVES_SHARE: usize = if cfg!(test) { 2 } else { 4 };
/// A [`Rim`] costs about this many plain steps of the border, to make and to unwind.
const RIM_COST: usize = if cfg!(test) { 1 } else { 3 };
/// A step of a [`Rim`] costs about as much as moving this many cells.
const RIM_STEP_WORK: usize = if cfg!(test) { 2 } else { 16 };

/// Up to three layers between a cell's position and its place in storage.
///
/// | Layer | Takes | Giving it up costs |
/// |---|---|---|
/// | [`View`] | Flips, turns and quads of the grid or of its blocks | A rebuild |
/// | [`LineTables`] | Flips and turns of the grid, and moves of whole lines | Nothing while they only mirror the view; then a rebuild |
/// | [`Rim`] | Steps of the border, among flips, turns and shifts along one axis | The rings that were turned |
///
/// The upper two are adopted only when the moves that they would have spared have cost about as much
/// as adopting them and giving them up. So no order of moves costs much more than the cells it touches.
#[derive(Clone, Debug)]
pub struct Layout {
    shape: Shape,
    /// It is gone once the tables have taken a line move.
    view: Option<View>,
    /// They are there whenever the view is not, or a rim is.
    tables: Option<LineTables>,
    rim: Option<Rim>,
    /// Whether neighbours in a row are far apart in storage.
    is_transposed: bool,
    /// The cells that line moves have shifted, and that tables would have spared.
    line_work: usize,
    /// The steps of the border since the last move that a rim could not take.
    border_moves: usize,
    /// The lines that the latest shift of the whole grid rotated.
    shifted: Lines,
    /// How often all the cells were copied into a new order.
    pub rebuilds: u64,
}

impl Layout {
    /// For cells in reading order.
    pub fn upright(shape: Shape) -> Self {
        Self {
            shape,
            view: Some(View::upright(shape)),
            tables: None,
            rim: None,
            is_transposed: false,
            line_work: 0,
            border_moves: 0,
            shifted: Lines::Rows,
            rebuilds: 0,
        }
    }

    /// Declares that the cells lie in reading order, in `shape`.
    pub fn reset(&mut self, shape: Shape) {
        if shape != self.shape || !self.is_upright() {
            *self = Self { rebuilds: self.rebuilds, ..Self::upright(shape) };
        }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn is_upright(&self) -> bool {
        self.rim.is_none() && self.view.as_ref().is_some_and(View::is_upright)
    }

    /// Whether block moves are still taken without a rebuild.
    pub fn has_view(&self) -> bool {
        self.view.is_some()
    }

    pub fn has_rim(&self) -> bool {
        self.rim.is_some()
    }

    /// The tables, if they alone say where every cell is.
    #[inline]
    pub fn plain_tables(&self) -> Option<&LineTables> {
        self.tables.as_ref().filter(|_| self.rim.is_none())
    }

    /// Makes [`Self::plain_tables`] give some, at the cost of the grid's sides.
    pub fn tabulate(&mut self, cells: &mut impl Buffer) -> Result<(), Stop> {
        self.unwind(cells)?;
        self.tables().map(|_| ())
    }

    fn tables(&mut self) -> Result<&mut LineTables, Stop> {
        let tables = match self.tables.take() {
            Some(tables) => tables,
            None => LineTables::new(self.whole_lens()?),
        };
        Ok(self.tables.insert(tables))
    }

    /// Where the cell at `at` is stored.
    #[inline]
    pub fn locate(&self, at: Position) -> CellIndex {
        match (&self.rim, &self.tables, &self.view) {
            (Some(rim), Some(tables), _) => rim.locate(tables, at),
            (_, Some(tables), _) => tables.locate(at),
            (_, None, view) => view.as_ref().map_or(0, |view| view.locate(at)),
        }
    }

    /// Points `lens` at `region`.
    pub fn look(&mut self, cells: &mut impl Buffer, region: Region, lens: &mut Lens) -> Result<(), Stop> {
        self.unwind(cells)?;
        self.show(region, lens)
    }

    /// [`Self::look`], when there is no rim.
    fn show(&self, region: Region, lens: &mut Lens) -> Result<(), Stop> {
        lens.reset(region.shape)?;
        match (&self.tables, &self.view) {
            (Some(tables), _) => tables.show(region.origin, lens),
            (None, view) => view.iter().for_each(|view| view.show(region.origin, lens)),
        }
        Ok(())
    }

    fn whole_lens(&self) -> Result<Lens, Stop> {
        let mut lens = Lens::default();
        self.show(Region::whole(self.shape), &mut lens)?;
        Ok(lens)
    }

    #[inline]
    fn unwind(&mut self, cells: &mut impl Buffer) -> Result<(), Stop> {
        if let (Some(rim), Some(tables)) = (&self.rim, &self.tables) {
            rim.unwind(cells.write()?, tables);
            (self.rim, self.border_moves) = (None, 0);
        }
        Ok(())
    }

    /// Flips or turns the whole grid, which every layer takes.
    #[inline]
    pub fn orient(&mut self, orientation: Orientation) {
        if let Some(view) = &mut self.view {
            let nested = view.twist(Twist::whole(orientation, self.shape));
            debug_assert!(nested, "a cell and the grid are cuts of every tower");
        }
        self.tables.iter_mut().for_each(|tables| tables.orient(orientation));
        self.rim.iter_mut().for_each(|rim| rim.orient(orientation));
        if orientation.transposed {
            (self.shape, self.shifted) = (self.shape.transposed(), self.shifted.across());
            self.is_transposed ^= true;
        }
    }

    /// Composes `twist` onto the view, after a rebuild if the view is gone or its cuts do not nest.
    pub fn twist(&mut self, cells: &mut impl Buffer, twist: Twist, monitor: &Monitor) -> Result<(), Stop> {
        if let Some(orientation) = twist.as_whole(self.shape) {
            self.orient(orientation);
            return Ok(());
        }
        self.unwind(cells)?;
        // Any one twist nests in an upright view.
        while !self.view.as_mut().is_some_and(|view| view.twist(twist)) {
            self.rebuild(cells, monitor)?;
        }
        if let Some(view) = &self.view {
            (self.shape, self.is_transposed) = (view.shape(), view.is_transposed());
        }
        (self.tables, self.line_work, self.border_moves) = (None, 0, 0);
        Ok(())
    }

    /// Takes `step`, which touches `footprint` cells, into the tables if that has come to pay.
    #[inline(always)]
    pub fn reorder(
        &mut self,
        cells: &mut impl Buffer,
        step: &LineMove,
        footprint: usize,
    ) -> Result<bool, Stop> {
        if self.view.is_some() {
            self.line_work += footprint.saturating_sub(step.work());
            if self.line_work <= self.shape.area() / LINE_MOVES_SHARE {
                return Ok(false);
            }
            self.tables()?;
            self.view = None;
        }
        let lines_of_rim = self.rim.as_ref().map_or(self.shifted, |rim| rim.lines);
        if !step.is_rotation() || step.lines != lines_of_rim {
            self.unwind(cells)?;
            (self.border_moves, self.shifted) = (0, step.lines);
        }
        self.tables.iter_mut().for_each(|tables| tables.apply(step));
        Ok(true)
    }

    /// Sends every one of `lines` so many places on, at most once round, if no layer has to be made or given up for it.
    #[inline(always)]
    pub fn rotate_lines(&mut self, lines: Lines, places: usize) -> bool {
        let is_ready = self.view.is_none() && self.rim.as_ref().is_none_or(|rim| rim.lines == lines);
        let Some(tables) = self.tables.as_mut().filter(|_| is_ready) else { return false };
        tables.rotate(lines, places);
        if lines != self.shifted {
            (self.border_moves, self.shifted) = (0, lines);
        }
        true
    }

    /// Carries out `step`, which keeps the shape, by moving cells. `lens` is room to work in.
    pub fn shift_cells(
        &mut self,
        cells: &mut impl Buffer,
        step: &Move,
        lens: &mut Lens,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        let border_steps = self.few_border_steps(step);
        match border_steps {
            Some(steps) if self.border_moves >= RIM_COST => return self.rotate_rim(cells, steps),
            Some(_) => self.border_moves += 1,
            None => self.border_moves = 0,
        }
        self.unwind(cells)?;
        if border_steps.is_none() && self.is_transposed && self.is_most_of_a_large_grid(step.footprint()) {
            self.rebuild(cells, monitor)?;
        }
        local::apply(cells.write()?, lens, |region, lens| self.show(region, lens), step, monitor)
    }

    /// The clockwise steps of `step`, if it moves just the grid's border, and a rim would be quicker.
    #[inline]
    fn few_border_steps(&self, step: &Move) -> Option<i64> {
        let Shape { rows, cols } = self.shape;
        let is_border =
            step.kind == Kind::Border || step.kind == Kind::Rings && matches!(rows.min(cols), 2 | 3);
        if !is_border || !step.covers_grid() || step.scope != Scope::Whole {
            return None;
        }
        let length = 2 * (rows + cols) - 4;
        let (forwards, backwards) = (wrapped(step.steps, length), wrapped(-step.steps, length));
        let steps = if forwards <= backwards { forwards as i64 } else { -(backwards as i64) };
        (forwards.min(backwards) * RIM_STEP_WORK <= length).then_some(steps)
    }

    fn rotate_rim(&mut self, cells: &mut impl Buffer, steps: i64) -> Result<(), Stop> {
        if self.rim.is_none() {
            let lines = self.shifted;
            self.rim = Some(Rim::new(self.tables()?, lines)?);
        }
        if let (Some(rim), Some(tables)) = (&mut self.rim, &self.tables) {
            rim.rotate(cells.write()?, tables, steps);
        }
        Ok(())
    }

    /// Whether reaching this many cells where they lie would cost more than rebuilding first.
    pub fn is_most_of_a_large_grid(&self, touched: usize) -> bool {
        self.shape.area() > FITS_IN_CACHE && touched > self.shape.area() / 2
    }

    /// Puts the cells in reading order.
    pub fn rebuild(&mut self, cells: &mut impl Buffer, monitor: &Monitor) -> Result<(), Stop> {
        self.unwind(cells)?;
        if !self.is_upright() {
            cells.replace(rebuild::copy(cells.read(), &self.whole_lens()?, monitor)?);
            self.reset(self.shape);
            self.rebuilds += 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::moves::{Direction, Heading, Request};

    #[test]
    fn border_steps_earn_a_rim_that_lasts_until_a_shift_crosses_it() {
        let shape = Shape::new(5, 7);
        let checked = |kind| Request::plain(kind, Direction::Clockwise).check(shape).unwrap();
        let shift = |heading| LineMove::of(&checked(Kind::Shift(heading))).unwrap();
        let (mut layout, mut cells) = (Layout::upright(shape), vec![0; shape.area()]);
        for heading in [Heading::Down, Heading::Left] {
            for pass in 0..RIM_COST + 3 {
                assert_eq!(layout.reorder(&mut cells, &shift(heading), shape.area()), Ok(true));
                assert_eq!(layout.has_rim(), pass > RIM_COST);
                layout
                    .shift_cells(
                        &mut cells,
                        &checked(Kind::Border),
                        &mut Lens::default(),
                        &Monitor::default(),
                    )
                    .unwrap();
            }
        }
    }
}

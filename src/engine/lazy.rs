//! The lazy evaluator: it puts moves off while they add up, and sends each to the cheapest place.

use std::sync::LazyLock;

use super::eager;
use super::layout::Layout;
use super::lens::Lens;
use super::lines::LineMove;
use super::step::{Power, Step, countable, wrapped};
use super::store::{Buffer, Store};
use super::view::Twist;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Lines, Position, Region, Shape};
use crate::moves::{Heading, Kind, Move, Orientation, Pair, Scope, Symmetry};

/// Finding one cell without the tables costs about as much as moving this many.
const DETOUR_WORK: usize = 16;

/// Everything that has happened to some cells without their having moved yet.
///
/// The grid is the cells in their `layout`, after `owed` more steps of the `last` move, and then
/// after `pending`. The cells are passed to each call, so that the same evaluator moves a user's grid
/// and a grid of indices. A [`Stop`] spoils the grid only when it cuts [`Self::take`] short.
#[derive(Clone, Debug)]
pub struct Lazy {
    layout: Layout,
    /// The latest move, if it shifted cells. More of the same only add to `owed`.
    last: Option<Move>,
    owed: i128,
    /// The latest run of whole-grid moves, which cost a few additions each.
    pending: Symmetry,
    shape: Shape,
    /// The work of finding cells one by one, since the tables last spared it.
    detours: usize,
    /// Room for a small move's lens.
    lens: Lens,
    /// How many moves shifted cells one by one.
    pub unfolded: u128,
}

impl Lazy {
    pub fn new(shape: Shape) -> Self {
        Self {
            layout: Layout::upright(shape),
            last: None,
            owed: 0,
            pending: Symmetry::IDENTITY,
            shape,
            detours: 0,
            lens: Lens::default(),
            unfolded: 0,
        }
    }

    /// The same moves, with none counted yet.
    pub fn copy(&self) -> Self {
        let mut layout = self.layout.clone();
        layout.rebuilds = 0;
        Self { layout, lens: Lens::default(), detours: 0, unfolded: 0, ..*self }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn rebuilds(&self) -> u64 {
        self.layout.rebuilds
    }

    pub fn is_settled(&self) -> bool {
        self.is_caught_up() && self.layout.is_upright()
    }

    #[inline]
    fn is_caught_up(&self) -> bool {
        self.owed == 0 && self.pending == Symmetry::IDENTITY
    }

    /// Declares that the cells, which were settled, now lie in reading order in `shape`.
    pub fn reshape(&mut self, shape: Shape) {
        self.layout.reset(shape);
        (self.last, self.shape) = (None, shape);
    }

    #[inline]
    pub fn fold(&mut self, symmetry: Symmetry) {
        self.pending = self.pending.then(symmetry);
        self.shape = symmetry.orientation().reshape(self.shape);
    }

    #[inline]
    pub fn take(&mut self, cells: &mut impl Buffer, step: &Step, monitor: &Monitor) -> Result<(), Stop> {
        match step {
            Step::Symmetry(symmetry) => self.fold(*symmetry),
            Step::View(view) => self.twist(cells, view.twists(), monitor)?,
            Step::Move(step) => self.apply(cells, step, monitor)?,
            Step::Power(power) => self.permute(cells, power, monitor)?,
        }
        Ok(())
    }

    /// Where the cells of `region` are stored, for one who will go to `count` of them. There is no lens
    /// while catching up would cost more than [`Self::locate`] has so far, and they must use that.
    pub fn lens(
        &mut self,
        cells: &mut impl Buffer,
        region: Region,
        count: usize,
        monitor: &Monitor,
    ) -> Result<Option<Lens>, Stop> {
        // Even with nothing owed, to catch up with a turn forgets the last move, whose next step is then made in full.
        let is_dear = self.last.is_some() && !self.is_caught_up() || self.needs_a_pass();
        if is_dear && !self.have_detours_cost(count, 0) {
            return Ok(None);
        }
        self.catch_up(cells, monitor)?;
        let mut lens = Lens::default();
        self.layout.look(cells, region, &mut lens)?;
        Ok(Some(lens))
    }

    /// Where the cell at `at` is stored.
    #[inline(always)]
    pub fn find(
        &mut self,
        cells: &mut impl Buffer,
        at: Position,
        monitor: &Monitor,
    ) -> Result<CellIndex, Stop> {
        match self.layout.plain_tables() {
            Some(tables) if self.is_caught_up() => Ok(tables.locate(at)),
            _ => self.find_by_detour(cells, at, monitor),
        }
    }

    #[inline(never)]
    fn find_by_detour(
        &mut self,
        cells: &mut impl Buffer,
        at: Position,
        monitor: &Monitor,
    ) -> Result<CellIndex, Stop> {
        self.prepare_to_locate(cells, 1, monitor)?;
        Ok(self.locate(at))
    }

    /// Clears the way for [`Self::locate`], once its detours have cost as much as that does.
    #[inline]
    fn prepare_to_locate(
        &mut self,
        cells: &mut impl Buffer,
        count: usize,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        if self.is_caught_up() && self.layout.plain_tables().is_some() {
            return Ok(());
        }
        if self.have_detours_cost(count, self.shape.rows + self.shape.cols) {
            self.catch_up(cells, monitor)?;
            self.layout.tabulate(cells)?;
        }
        Ok(())
    }

    /// Whether a lens may take as much as a pass over the grid, whatever is owed.
    #[inline]
    fn needs_a_pass(&self) -> bool {
        self.layout.has_rim() || self.pending.quads() != 0 && !self.layout.has_view()
    }

    /// Counts `count` more detours. Once all have cost as much as catching up and `more` do, it says so and starts again.
    #[inline]
    fn have_detours_cost(&mut self, count: usize, more: usize) -> bool {
        let moving = if self.needs_a_pass() {
            self.shape.area()
        } else {
            self.last.as_ref().map_or(0, Move::footprint)
        };
        let detours = self.detours.saturating_add(count.saturating_mul(DETOUR_WORK));
        let have_cost = detours > moving + more;
        self.detours = if have_cost { 0 } else { detours };
        have_cost
    }

    /// Where the cell at `at` is stored, found by following it back through what was put off.
    #[inline]
    pub fn locate(&self, mut at: Position) -> CellIndex {
        if self.pending != Symmetry::IDENTITY {
            at = self.pending.source(at, self.shape);
        }
        if let Some(last) = self.last.as_ref().filter(|_| self.owed != 0) {
            at = eager::source(&last.by(self.owed), at);
        }
        self.layout.locate(at)
    }

    /// Puts the cells in reading order.
    pub fn settle(&mut self, cells: &mut impl Buffer, monitor: &Monitor) -> Result<(), Stop> {
        self.catch_up(cells, monitor)?;
        self.layout.rebuild(cells, monitor)
    }

    #[inline]
    pub fn apply(&mut self, cells: &mut impl Buffer, step: &Move, monitor: &Monitor) -> Result<(), Stop> {
        if let Some(symmetry) = step.symmetry() {
            self.fold(symmetry);
            return Ok(());
        }
        if let Some(Pair::Cells(one, other)) = step.pair {
            self.unfolded += 1;
            self.prepare_to_locate(cells, 2, monitor)?;
            if step.steps % 2 != 0 {
                cells.write()?.trade(self.locate(one), self.locate(other));
            }
            return Ok(());
        }
        if let Some(owed) = self.steps_of_last(step).and_then(|steps| countable(self.owed + steps)) {
            self.owed = owed;
            return Ok(());
        }
        self.catch_up(cells, monitor)?;
        self.last = None;
        let twist = Twist::of_move(step);
        if (twist.is_none() || !self.layout.has_view())
            && let Some(of_lines) = LineMove::of(step)
            && self.layout.reorder(cells, &of_lines, step.footprint())?
        {
            return Ok(());
        }
        if twist.is_some() {
            return self.twist(cells, twist, monitor);
        }
        self.unfolded += 1;
        self.last = Some(*step);
        self.layout.shift_cells(cells, step, &mut self.lens, monitor)
    }

    /// Takes a shift of the whole grid, if that is a matter of one number as things stand.
    #[inline(always)]
    pub fn rotate_lines(&mut self, heading: Heading, steps: i64) -> bool {
        let Some((lines, is_onward)) = heading.of_lines() else { return false };
        if self.owed != 0 || self.pending.quads() != 0 {
            return false;
        }
        // A shift after flips and turns is another shift before them.
        let Orientation { reverse_rows, reverse_cols, transposed } = self.pending.orientation();
        let is_onward = is_onward != if lines == Lines::Rows { reverse_rows } else { reverse_cols };
        let count = lines.count(self.shape);
        let places = wrapped(steps.into(), count);
        let places = if is_onward { places } else { count - places };
        self.last = None;
        self.layout.rotate_lines(if transposed { lines.across() } else { lines }, places)
    }

    /// `step` as further steps of the last move, if it is that.
    #[inline]
    fn steps_of_last(&self, step: &Move) -> Option<i128> {
        let last = self.last.as_ref()?;
        if self.pending == Symmetry::IDENTITY {
            return last.is_like(step).then_some(step.steps);
        }
        // The grid's own rings are the same rings whichever way it lies, and a mirror reverses them.
        let is_concentric = |step: &Move| {
            matches!(step.kind, Kind::Rings | Kind::Border | Kind::Star)
                && step.covers_grid()
                && step.scope == Scope::Whole
        };
        let is_same =
            last.kind == step.kind && is_concentric(last) && is_concentric(step) && self.pending.quads() == 0;
        is_same.then(|| if self.pending.is_mirrored() { -step.steps } else { step.steps })
    }

    fn permute(&mut self, cells: &mut impl Buffer, power: &Power, monitor: &Monitor) -> Result<(), Stop> {
        let (shape, moved) = (self.shape, power.permutation.moved());
        if power.result != shape || self.layout.is_most_of_a_large_grid(moved) {
            self.settle(cells, monitor)?;
            self.reshape(power.result);
            return power.apply(cells.write()?, |index| index, monitor);
        }
        self.prepare_to_locate(cells, moved, monitor)?;
        power.apply(cells.write()?, |index| self.locate(shape.position_of(index as usize)), monitor)
    }

    fn twist(
        &mut self,
        cells: &mut impl Buffer,
        twists: impl IntoIterator<Item = Twist>,
        monitor: &Monitor,
    ) -> Result<(), Stop> {
        self.catch_up(cells, monitor)?;
        twists.into_iter().try_for_each(|twist| self.layout.twist(cells, twist, monitor))?;
        (self.last, self.shape) = (None, self.layout.shape());
        Ok(())
    }

    /// Carries out what was put off, after which the layout alone says where every cell is.
    #[inline]
    fn catch_up(&mut self, cells: &mut impl Buffer, monitor: &Monitor) -> Result<(), Stop> {
        if self.owed != 0 {
            self.pay(cells)?;
        }
        if self.pending != Symmetry::IDENTITY {
            self.last = None;
            if let Some(quads) = Twist::of_quads(self.pending, self.layout.shape()) {
                self.layout.twist(cells, quads, monitor)?;
            }
            self.layout.orient(std::mem::take(&mut self.pending).orientation());
        }
        Ok(())
    }

    /// Carries out the owed steps. A mere look at the grid may ask for that, and must leave the grid
    /// whole, so this one move is not interrupted.
    fn pay(&mut self, cells: &mut impl Buffer) -> Result<(), Stop> {
        static NEVER_STOPS: LazyLock<Monitor> = LazyLock::new(Monitor::default);
        if let Some(last) = &self.last {
            self.layout.shift_cells(cells, &last.by(self.owed), &mut self.lens, &NEVER_STOPS)?;
        }
        self.owed = 0;
        Ok(())
    }
}

//! A block of moves, resolved for one starting shape.

use std::sync::Arc;

use super::lazy::Lazy;
use super::lens::Lens;
use super::lines::LineMove;
use super::local;
use super::step::{Power, Step, Target, countable};
use super::store::SparseSources;
use super::view::{Twist, View};
use crate::base::memory::room_for;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Permutation, Position, Region, Shape, Transfer};
use crate::moves::{Move, Symmetry};

/// What a step costs before it has touched a cell, in cell moves.
const STEP_WORK: u64 = 32;
/// Finding a permutation and applying it costs about this many cell moves for each cell, whether
/// by a pass over the whole grid or by a hash table of the cells that are touched.
const FOLD_WORK: u64 = 8;
/// Any flip, turn or quad, of the grid or of its blocks, is undone after this many passes.
const ROUND: u64 = 4;
/// Fewer passes than this are quicker run one by one than worked out in rounds.
const FEWEST_WORTH_ROUNDS: u64 = if cfg!(test) { ROUND } else { 64 };
/// A plan may always hold this many steps. The tests reach the limit sooner.
const SHORT: usize = if cfg!(test) { 4 } else { 256 };

/// A record of moves that can be repeated, or turned into one permutation.
///
/// Neighbouring whole-grid and block moves merge into one view as they arrive. A plan that grows
/// long collapses into its permutation, so however many moves it stands for, it never takes much
/// more room, or more time to run, than a few passes over the grid.
#[derive(Clone, Debug)]
pub struct Plan {
    start: Shape,
    end: Shape,
    /// The shape before the last step.
    before_last: Shape,
    steps: Vec<Step>,
    /// The cost of running the steps, in cell moves, if each moves every cell that it touches.
    work: u64,
    /// The part of that which line tables spare, unless block moves keep taking them away.
    spared: u64,
    has_block_moves: bool,
    /// Whether a step rearranges the whole grid without touching its cells, or changes its shape.
    has_view: bool,
    moves: u128,
}

impl Plan {
    pub fn new(shape: Shape) -> Self {
        Self {
            start: shape,
            end: shape,
            before_last: shape,
            steps: Vec::new(),
            work: 0,
            spared: 0,
            has_block_moves: false,
            has_view: false,
            moves: 0,
        }
    }

    /// The plan of one move.
    pub fn of_move(step: &Move) -> Self {
        Self::of_step(step.grid, Step::Move(*step))
    }

    /// The plan of one move that sends the contents of each of `cells`, which all differ, `steps`
    /// places on in the list, and round.
    pub fn of_cycle(shape: Shape, cells: &[Position], steps: i64) -> Self {
        let backwards = cells.iter().rev().map(|&cell| shape.index_of(cell) as CellIndex).collect();
        let times = steps.checked_rem_euclid(cells.len() as i64).unwrap_or(0) as u64;
        let permutation = Arc::new(Permutation::of_cycle(backwards));
        Self::of_step(shape, Step::Power(Power { permutation, times, result: shape }))
    }

    fn of_step(start: Shape, step: Step) -> Self {
        let mut plan = Self { moves: 1, ..Self::new(start) };
        plan.push(step);
        plan
    }

    /// The plan that undoes it, and stands for as many moves.
    pub fn inverse(&self, monitor: &Monitor) -> Result<Self, Stop> {
        let mut inverse = Self { moves: self.moves, ..Self::new(self.end) };
        for (step, before) in self.steps.iter().zip(self.shapes_before()).rev() {
            monitor.check()?;
            inverse.take(&step.inverse(before)?, 0, monitor)?;
        }
        Ok(inverse)
    }

    /// The shape that each step meets.
    pub(super) fn shapes_before(&self) -> Vec<Shape> {
        let advance = |shape: &mut Shape, step: &Step| Some(std::mem::replace(shape, step.result(*shape)));
        self.steps.iter().scan(self.start, advance).collect()
    }

    /// The shape that it starts from. [`Target::shape`] is the one that it leaves.
    pub fn start(&self) -> Shape {
        self.start
    }

    /// How many moves of a script it stands for, or `u128::MAX` for that many or more.
    pub fn moves(&self) -> u128 {
        self.moves
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        let held = |step: &Step| match step {
            Step::Power(power) => power.permutation.moved() * 6,
            _ => 0,
        };
        size_of::<Self>() + size_of_val(self.steps.as_slice()) + self.steps.iter().map(held).sum::<usize>()
    }

    /// What it comes to, if it is all whole-grid flips, turns and quads.
    pub fn symmetry(&self) -> Option<Symmetry> {
        match self.steps.as_slice() {
            [] => Some(Symmetry::IDENTITY),
            [Step::Symmetry(symmetry)] => Some(*symmetry),
            _ => None,
        }
    }

    /// Makes a finished plan cheap to use again. Without this, loops that each run their body just
    /// twice would double the work at every level of nesting.
    pub fn compact(&mut self, monitor: &Monitor) -> Result<(), Stop> {
        let is_long = !self.has_view && self.steps.len() > SHORT;
        if self.steps.len() > 1 && (is_long || self.playing_work() > self.whole_grid_fold_work()) {
            self.collapse(monitor)?;
        }
        Ok(())
    }

    /// Sends it to `target`, `times` times over, at a cost that does not grow with `times`. Unless
    /// `times` is 0 or 1, the plan must keep the shape.
    pub fn play(&self, target: &mut dyn Target, times: u64, monitor: &Monitor) -> Result<(), Stop> {
        if let Some(round) = self.sparse_round(times, monitor)? {
            round.play(target, times / ROUND, monitor)?;
            return self.play(target, times % ROUND, monitor);
        }
        if let Some(step) = self.folded(times, monitor)? {
            return target.take(&step, self.moves.saturating_mul(times.into()), monitor);
        }
        for _ in 0..times {
            let mut moves = self.moves;
            for step in &self.steps {
                monitor.check()?;
                target.take(step, std::mem::take(&mut moves), monitor)?;
            }
        }
        Ok(())
    }

    /// [`ROUND`] passes as a plan, if they leave all but a few cells in place where one does not.
    fn sparse_round(&self, times: u64, monitor: &Monitor) -> Result<Option<Self>, Stop> {
        let is_small = self.work.saturating_mul(ROUND * FOLD_WORK) < self.start.area() as u64;
        if !self.has_view
            || self.steps.len() < 2
            || times < FEWEST_WORTH_ROUNDS
            || !is_small
            || self.is_sparse()
        {
            return Ok(None);
        }
        let mut round = Self { moves: self.moves.saturating_mul(ROUND.into()), ..Self::new(self.start) };
        (0..ROUND).flat_map(|_| &self.steps).try_for_each(|step| round.take(step, 0, monitor))?;
        Ok(round.is_sparse().then_some(round))
    }

    /// The one step that is this plan `times` times over, unless looping is cheaper.
    fn folded(&self, times: u64, monitor: &Monitor) -> Result<Option<Step>, Stop> {
        if let Some(symmetry) = self.symmetry() {
            return Ok(Some(Step::Symmetry(symmetry.repeated(times))));
        }
        if times <= 1 {
            return Ok(None);
        }
        if let [step] = self.steps.as_slice()
            && let Some(step) = step.repeated(times)
        {
            return Ok(Some(step));
        }
        let fold_work = if self.is_sparse() { self.work * FOLD_WORK } else { self.whole_grid_fold_work() };
        if self.playing_work().saturating_mul(times - 1) <= fold_work {
            return Ok(None);
        }
        Ok(Some(Step::Power(Power { permutation: self.permutation(monitor)?, times, result: self.end })))
    }

    /// What it does to cells in reading order.
    pub fn permutation(&self, monitor: &Monitor) -> Result<Arc<Permutation>, Stop> {
        Ok(match self.steps.as_slice() {
            [Step::Power(Power { permutation, times: 1, .. })] => Arc::clone(permutation),
            _ if self.is_sparse() => Arc::new(self.sparse_permutation(monitor)?),
            _ => Arc::new(self.dense_permutation(monitor)?),
        })
    }

    /// The cost of running the steps on a board, in cell moves.
    fn playing_work(&self) -> u64 {
        if self.has_block_moves { self.work } else { self.work - self.spared }
    }

    fn whole_grid_fold_work(&self) -> u64 {
        self.start.area() as u64 * FOLD_WORK
    }

    /// Whether it touches so few cells that following those beats a pass over the grid.
    fn is_sparse(&self) -> bool {
        self.work.saturating_mul(FOLD_WORK) < self.start.area() as u64
            && (!self.has_view || self.views_cancel())
    }

    /// Whether its views nest, and together leave every cell where it was.
    pub(super) fn views_cancel(&self) -> bool {
        let mut view = View::upright(self.start);
        self.steps.iter().all(|step| step.twist(&mut view)) && view.is_upright()
    }

    pub(super) fn dense_permutation(&self, monitor: &Monitor) -> Result<Permutation, Stop> {
        let mut sources = room_for(self.start.area())?;
        sources.extend(0..self.start.area() as CellIndex);
        let mut lazy = Lazy::new(self.start);
        for step in &self.steps {
            monitor.check()?;
            lazy.take(&mut sources, step, monitor)?;
        }
        lazy.settle(&mut sources, monitor)?;
        Permutation::of_sources(sources, monitor)
    }

    /// For a plan whose views cancel.
    pub(super) fn sparse_permutation(&self, monitor: &Monitor) -> Result<Permutation, Stop> {
        let (mut sources, mut view, mut lens) =
            (SparseSources::default(), View::upright(self.start), Lens::default());
        for step in &self.steps {
            let nested = step.twist(&mut view);
            debug_assert!(nested);
            let show = |region: Region, lens: &mut Lens| {
                lens.reset(region.shape).map(|()| view.show(region.origin, lens))
            };
            match step {
                Step::Move(step) => local::apply(&mut sources, &mut lens, show, step, monitor)?,
                Step::Power(power) => {
                    let locate = |index: CellIndex| view.locate(power.result.position_of(index as usize));
                    power.apply(&mut sources, locate, monitor)?;
                }
                Step::Symmetry(_) | Step::View(_) => {}
            }
        }
        Permutation::of_transfers(
            sources.0.into_iter().map(|(to, from)| Transfer { to, from }).collect(),
            monitor,
        )
    }

    fn collapse(&mut self, monitor: &Monitor) -> Result<(), Stop> {
        let power = Power { permutation: self.permutation(monitor)?, times: 1, result: self.end };
        *self = Self { moves: self.moves, ..Self::new(self.start) };
        self.push(Step::Power(power));
        Ok(())
    }

    fn push(&mut self, step: Step) {
        let touched = match &step {
            // A view that follows a view did not merge with it, and will force a rebuild.
            Step::Symmetry(_) | Step::View(_) => match self.steps.last() {
                Some(Step::Symmetry(_) | Step::View(_)) => self.start.area(),
                _ => 0,
            },
            Step::Move(step) => step.footprint(),
            Step::Power(power) => power.permutation.moved(),
        };
        self.work = self.work.saturating_add(STEP_WORK + touched as u64);
        if let Step::Move(step) = &step {
            self.spared +=
                LineMove::of(step).map_or(0, |of_lines| touched.saturating_sub(of_lines.work())) as u64;
        }
        self.has_view |=
            matches!(step, Step::Symmetry(_) | Step::View(_)) || step.result(self.end) != self.end;
        (self.before_last, self.end) = (self.end, step.result(self.end));
        self.steps.push(step);
    }

    /// The last step and `next` as one, if they are like moves, or views whose cuts nest.
    fn merged(&self, next: &Step) -> Option<Step> {
        match (self.steps.last()?, next) {
            (Step::Symmetry(last), Step::Symmetry(next)) => Some(Step::Symmetry(last.then(*next))),
            (Step::Move(last), Step::Move(next)) if last.is_like(next) => {
                Some(Step::Move(last.by(countable(last.steps + next.steps)?)))
            }
            (Step::Move(_) | Step::Power(_), _) | (_, Step::Move(_) | Step::Power(_)) => None,
            (last, next) => {
                let mut view = View::upright(self.before_last);
                (last.twist(&mut view) && next.twist(&mut view)).then_some(Step::View(view))
            }
        }
    }
}

impl Target for Plan {
    fn shape(&self) -> Shape {
        self.end
    }

    fn take(&mut self, step: &Step, moves: u128, monitor: &Monitor) -> Result<(), Stop> {
        self.moves = self.moves.saturating_add(moves);
        let as_view = match step {
            Step::Move(step) => step
                .symmetry()
                .map(Step::Symmetry)
                .or_else(|| View::of(step.grid, [Twist::of_move(step)?]).map(Step::View)),
            _ => None,
        };
        let step = as_view.unwrap_or_else(|| step.clone());
        self.has_block_moves |= match &step {
            Step::Symmetry(symmetry) => symmetry.quads() != 0,
            Step::View(_) => true,
            Step::Move(_) | Step::Power(_) => false,
        };
        if let Some(merged) = self.merged(&step) {
            self.end = step.result(self.end);
            self.steps.pop();
            self.steps.push(merged);
            return Ok(());
        }
        let brings_table = matches!(step, Step::Power(_));
        self.push(step);
        let is_long = self.steps.len() > SHORT.max(self.start.area() / 64);
        if self.steps.len() > 1
            && (is_long || brings_table && self.playing_work() > self.whole_grid_fold_work())
        {
            self.collapse(monitor)?;
        }
        Ok(())
    }
}

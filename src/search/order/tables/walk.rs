//! One thread's depth-first walk over the orders, last item first.

use super::bounds::Bounds;
use super::scale::Scale;
use super::vectors::LANES;
use crate::base::monitor::Stop;
use crate::search::order::goal::Score;
use crate::search::order::item_set::{ItemIndex, ItemSet};
use crate::search::order::job::{OrderJob, StateCounter};
use crate::search::order::reduced::{ScoredOrder, SpotLine};
use crate::search::order::routes::FlatRoutes;
use crate::search::order::spots::Spot;

/// A choice of last item, in one word.
#[derive(Clone, Copy, Default)]
struct LastItem {
    grades: u32,
    lane: u8,
    item: u8,
}

impl LastItem {
    /// The lowest bound goes first and, of equal ones, the highest item: early orders end with it.
    fn turn(&self) -> u64 {
        u64::from(self.grades) << u8::BITS | u64::from(u8::MAX - self.item)
    }
}

/// A walk's state is the set of items still to place, and the *tracked* spots: those whose
/// contents the items already placed will bring to the line.
pub struct TableWalk<'a> {
    job: &'a OrderJob<'a>,
    flat: &'a FlatRoutes<'a>,
    bounds: Option<&'a Bounds>,
    scale: Scale,
    counter: StateCounter<'a>,
    /// With `n` items still to place, the entries from `n` on are the items placed.
    order: Vec<ItemIndex>,
    base: Score,
    width: usize,
    /// A copy of the leader, as of `changes_seen`.
    best: ScoredOrder,
    changes_seen: u64,
    /// The highest sum of grades that can match `best` on this line.
    most_grades: i64,
}

impl<'a> TableWalk<'a> {
    pub fn new(
        job: &'a OrderJob<'a>,
        flat: &'a FlatRoutes<'a>,
        bounds: Option<&'a Bounds>,
        scale: Scale,
    ) -> Self {
        let best = job.leader.best();
        let (counter, order) = (StateCounter::new(job), best.order.clone());
        Self {
            job,
            flat,
            bounds,
            scale,
            counter,
            order,
            base: 0,
            width: 0,
            best,
            changes_seen: 0,
            most_grades: 0,
        }
    }

    /// Offers the leader whatever beats it on `line` among the orders that end with `last`.
    pub fn explore(&mut self, line: &SpotLine, last: ItemIndex) -> Result<(), Stop> {
        (self.base, self.width) = (line.base, line.spots.len());
        self.copy_leader();
        let tracked: Vec<Spot> = line.spots.clone().collect();
        let mut stack = vec![0; tracked.len() * self.order.len()];
        self.place(last, self.job.routes.items(), self.order.len(), &tracked, &mut stack)
    }

    /// Makes `item` the last of `items`, which number `count`, and goes on with the others.
    #[inline]
    fn place(
        &mut self,
        item: ItemIndex,
        items: ItemSet,
        count: usize,
        tracked: &[Spot],
        stack: &mut [Spot],
    ) -> Result<(), Stop> {
        self.order[count - 1] = item;
        let (earlier, stack) = stack.split_at_mut(tracked.len());
        self.flat.follow(item, tracked, earlier);
        self.visit(items.without(item), count - 1, earlier, stack)
    }

    fn visit(
        &mut self,
        items: ItemSet,
        count: usize,
        tracked: &[Spot],
        stack: &mut [Spot],
    ) -> Result<(), Stop> {
        self.counter.count()?;
        if self.changes_seen != self.job.leader.changes() {
            self.copy_leader();
        }
        if count == 0 {
            self.finish(tracked);
            return Ok(());
        }
        let Some(table) = self.bounds.and_then(|bounds| bounds.table(items, count)) else {
            for item in items.iter() {
                if self.is_promising(item, items, count, self.scale.least_cost(self.width, 0, || true)) {
                    self.place(item, items, count, tracked, stack)?;
                }
            }
            return Ok(());
        };

        let sums = table.sums(tracked);
        let mut branches = [LastItem::default(); LANES];
        let mut kept = 0;
        for (lane, item) in items.iter().enumerate() {
            // Which branches survive is a coin toss, so this is written without a jump.
            branches[kept] = LastItem { grades: sums[lane], lane: lane as u8, item: item as u8 };
            kept += usize::from(i64::from(sums[lane]) <= self.most_grades);
        }
        let branches = &mut branches[..kept];
        branches.sort_unstable_by_key(LastItem::turn);
        for &mut LastItem { grades, lane, item } in branches {
            let cost = self.scale.least_cost(self.width, grades, || table.has_zero(tracked, lane.into()));
            if self.is_promising(item.into(), items, count, cost) {
                self.place(item.into(), items, count, tracked, stack)?;
            }
        }
        Ok(())
    }

    /// Whether ending `items` with `item` can beat the leader, given that it costs at least `cost`.
    #[inline]
    fn is_promising(&self, item: ItemIndex, items: ItemSet, count: usize, cost: Score) -> bool {
        let first_order = items.without(item).iter().chain([item]).chain(self.order[count..].iter().copied());
        self.job.routes.choices(items).contains(item) && self.best.loses_to(self.base + cost, first_order)
    }

    fn finish(&mut self, tracked: &[Spot]) {
        let score = self.base + self.job.reduced.total(tracked.iter().copied());
        if self.best.loses_to(score, self.order.iter().copied()) {
            self.job.leader.offer(ScoredOrder { score, order: self.order.clone() });
            self.copy_leader();
        }
    }

    fn copy_leader(&mut self) {
        self.changes_seen = self.job.leader.changes();
        self.best = self.job.leader.best();
        self.most_grades = self.scale.most_grades(self.width, self.best.score - self.base);
    }
}

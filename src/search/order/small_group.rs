//! The engine for items that make a small group, as flips and turns do. Their orders leave few
//! different arrangements, which no bound can tell apart, so it lists those instead.

use std::collections::hash_map::Entry;

use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::goal::Score;
use super::item_set::{ItemIndex, ItemSet};
use super::job::{OrderJob, StateCounter};
use super::reduced::{ScoredOrder, SpotLine};
use super::routes::FlatRoutes;
use super::spots::Spot;
use crate::base::monitor::Stop;
use crate::search::budget::{GaveUp, GroupBudget, Room, if_affordable};
use crate::search::group::{Chain, cycles, identity, inverse, rearranged, root};

/// The number of a member of the group. The identity is 0.
type Member = u32;

/// Leaves the best order with the job's leader, and says so, unless the group or its table is too large.
/// The leader must still have the written order.
pub fn search(job: &OrderJob<'_>) -> Result<bool, Stop> {
    Ok(if_affordable(attempt(job))?.is_some())
}

fn attempt(job: &OrderJob<'_>) -> Result<(), GaveUp> {
    let budget = &mut GroupBudget { room: Room(job.budget), effort: u64::MAX, monitor: job.monitor };
    budget.room.take(2 * FlatRoutes::bytes(job.routes))?;
    let flat = FlatRoutes::new(job.routes, job.budget, job.monitor)?;
    let items: Vec<&[Spot]> = flat.arrays().collect();
    let bases = bases(job, &items, budget)?;
    let group = GroupTable::new(&items, &bases, budget)?;

    let mut scores = FxHashMap::default();
    for member in group.products_of_all(budget)? {
        job.check()?;
        let word: Vec<ItemIndex> = group.items_from_last(member).collect();
        let origin = |spot| word.iter().fold(spot, |spot, &item| items[item][spot as usize]);
        let score = |line: &SpotLine| line.base + job.reduced.total(line.spots.clone().map(origin));
        scores.insert(member, job.reduced.lines.iter().map(score).fold(Score::MAX, Score::min));
    }
    let mut walk = OrderWalk {
        job,
        group: &group,
        floor: scores.values().copied().min().unwrap_or(Score::MAX),
        scores,
        best: job.leader.score(),
        order: Vec::new(),
        seen: FxHashSet::default(),
        room: budget.room,
        counter: StateCounter::new(job),
    };
    Ok(walk.visit(job.routes.items(), 0)?)
}

/// Spots that tell the members of the group apart. It gives up as soon as there are too many.
fn bases(job: &OrderJob<'_>, items: &[&[Spot]], budget: &mut GroupBudget<'_>) -> Result<Vec<Spot>, GaveUp> {
    // With more members than this, the other engines have less to do.
    let most = job.thresholds.small_group.min(4 << items.len().min(16));
    // The powers of one member are nearly always too many already.
    let spots = job.reduced.costs.len();
    let written = items.iter().try_fold(identity(spots)?, |product, item| rearranged(&product, item))?;
    let lcm = |powers: u64, &(_, length): &(Spot, usize)| {
        Some(powers.lcm(&(length as u64))).filter(|&powers| powers <= most)
    };
    cycles(&written)?.iter().try_fold(1, lcm).ok_or(GaveUp::OutOfEffort)?;
    let generators = items.iter().map(|item| Ok(item.to_vec()));
    Ok(Chain::new(spots, generators, most as f64, &mut GroupBudget { ..*budget })?.bases().collect())
}

/// What each item makes of each member.
struct GroupTable {
    items: usize,
    products: Vec<Member>,
    /// For each member, the one that it was first made from, and by which item.
    parents: Vec<(Member, ItemIndex)>,
    /// For each item, those that it does not commute with, and the earlier ones that equal it.
    rivals: Vec<ItemSet>,
    equals: Vec<ItemSet>,
}

impl GroupTable {
    fn new(items: &[&[Spot]], bases: &[Spot], budget: &mut GroupBudget<'_>) -> Result<Self, GaveUp> {
        // A member is known by where it takes the contents of the bases.
        let destinations = items.iter().map(|sources| inverse(sources)).collect::<Result<Vec<_>, _>>()?;
        let (mut members, mut numbers) = (vec![bases.to_vec()], FxHashMap::from_iter([(bases.to_vec(), 0)]));
        let (mut products, mut parents) = (Vec::new(), vec![(0, 0)]);
        while products.len() < members.len() * items.len() {
            budget.spend(items.len() * bases.len())?;
            budget.room.take(8 * (items.len() + bases.len()) + 256)?;
            let member = products.len() / items.len();
            for (item, destinations) in destinations.iter().enumerate() {
                products.push(match numbers.entry(rearranged(destinations, &members[member])?) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        members.push(new.key().clone());
                        parents.push((member as Member, item));
                        *new.insert(members.len() as Member - 1)
                    }
                });
            }
        }
        let mut table =
            Self { items: items.len(), products, parents, rivals: Vec::new(), equals: Vec::new() };
        for item in 0..items.len() {
            let differs = |&other: &ItemIndex| table.after(0, [item, other]) != table.after(0, [other, item]);
            table.rivals.push((0..items.len()).filter(differs).collect());
            table
                .equals
                .push((0..item).filter(|&other| table.after(0, [other]) == table.after(0, [item])).collect());
        }
        Ok(table)
    }

    #[inline]
    fn after(&self, member: Member, items: impl IntoIterator<Item = ItemIndex>) -> Member {
        items.into_iter().fold(member, |member, item| self.products[member as usize * self.items + item])
    }

    /// Some few items that make `member`.
    fn items_from_last(&self, mut member: Member) -> impl Iterator<Item = ItemIndex> {
        std::iter::from_fn(move || {
            let (parent, item) = (member != 0).then(|| self.parents[member as usize])?;
            member = parent;
            Some(item)
        })
    }

    /// All that any order can make, and perhaps more: the members that would equal the written order
    /// if all items commuted.
    fn products_of_all(&self, budget: &mut GroupBudget<'_>) -> Result<Vec<Member>, GaveUp> {
        let members = 0..self.parents.len() as Member;
        let kinds = (0..self.items).filter(|&item| self.equals[item].is_empty());
        let (mut classes, mut to_merge) = (identity(members.len())?, Vec::new());
        for member in members.clone() {
            budget.spend(self.items * self.items)?;
            for first in kinds.clone() {
                let swapped =
                    |second| [[first, second], [second, first]].map(|pair| self.after(member, pair));
                to_merge.extend(self.rivals[first].iter().filter(|&second| second < first).map(swapped));
            }
            while let Some(pair) = to_merge.pop() {
                let [left, right] = pair.map(|member| root(&mut classes, member));
                if left != right {
                    classes[left as usize] = right;
                    to_merge.extend(kinds.clone().map(|item| pair.map(|member| self.after(member, [item]))));
                }
            }
        }
        let written = root(&mut classes, self.after(0, 0..self.items));
        Ok(members.filter(|&member| root(&mut classes, member) == written).collect())
    }
}

/// A walk over the orders, in lexicographic order, that passes each pair of the items left and the
/// arrangement so far only once.
struct OrderWalk<'a> {
    job: &'a OrderJob<'a>,
    group: &'a GroupTable,
    scores: FxHashMap<Member, Score>,
    /// The least of those. The first order to reach it ends the walk.
    floor: Score,
    best: Score,
    order: Vec<ItemIndex>,
    seen: FxHashSet<(ItemSet, Member)>,
    room: Room,
    counter: StateCounter<'a>,
}

impl OrderWalk<'_> {
    fn visit(&mut self, left: ItemSet, member: Member) -> Result<(), Stop> {
        /// An entry of `seen` in a table that is half empty, beside its old self while it grows.
        const BYTES_PER_STATE: usize = 64;
        if self.best <= self.floor || !self.seen.insert((left, member)) {
            return Ok(());
        }
        self.room.take(BYTES_PER_STATE)?;
        self.counter.count()?;
        if left.is_empty() && self.scores[&member] < self.best {
            self.best = self.scores[&member];
            self.job.leader.offer(ScoredOrder { score: self.best, order: self.order.clone() });
        }
        for item in left.iter().filter(|&item| !self.group.equals[item].meets(left)) {
            self.order.push(item);
            self.visit(left.without(item), self.group.after(member, [item]))?;
            self.order.pop();
            // Whatever an order that starts with a later item makes, one that starts with this does too.
            if !self.group.rivals[item].meets(left) {
                break;
            }
        }
        Ok(())
    }
}

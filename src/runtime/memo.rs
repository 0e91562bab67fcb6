//! Remembers what the bodies of loops come to. Without it, a `repeat` that swaps the grid's sides
//! is resolved twice, once for each shape, and nesting makes that exponential.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::source::Span;
use crate::engine::Plan;
use crate::grid::Shape;
use crate::vm::Fingerprint;

/// Past this many bytes or plans, the oldest are forgotten.
const BUDGET: usize = 256 << 20;
const MOST_PLANS: usize = 1 << 16;
/// Nested loops need the latest few, however large they are.
const FEWEST_PLANS: usize = 4;

/// Everything that a block of moves depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PlanKey {
    pub block: Span,
    pub shape: Shape,
    /// Of its free names.
    pub values: Vec<Fingerprint>,
}

#[derive(Default)]
pub struct Memo {
    plans: FxHashMap<PlanKey, Rc<Plan>>,
    oldest_first: VecDeque<PlanKey>,
    bytes: usize,
}

impl Memo {
    pub fn get(&self, key: &PlanKey) -> Option<Rc<Plan>> {
        self.plans.get(key).cloned()
    }

    pub fn insert(&mut self, key: PlanKey, plan: Rc<Plan>) {
        self.bytes += plan.size();
        self.oldest_first.push_back(key.clone());
        self.plans.insert(key, plan);
        while self.plans.len() > FEWEST_PLANS && (self.bytes > BUDGET || self.plans.len() > MOST_PLANS) {
            let forgotten = self.oldest_first.pop_front().and_then(|oldest| self.plans.remove(&oldest));
            self.bytes -= forgotten.map_or(0, |plan| plan.size());
        }
    }
}

//! Remembers what the bodies of loops come to. Without it, a `repeat` that swaps the grid's sides
//! is resolved twice, once for each shape, and nesting makes that exponential.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cell_loops::code::Code;
use super::variables::Scalar;
use crate::base::source::Span;
use crate::engine::Plan;
use crate::grid::Shape;
use crate::ir::For;

/// Past this many bytes or plans, the oldest are forgotten.
const BUDGET: usize = 256 << 20;
const MOST_PLANS: usize = 1 << 16;
/// Nested loops need the latest few, however large they are.
const FEWEST_PLANS: usize = 4;

/// Everything that a block of moves depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub block: Span,
    pub shape: Shape,
    /// The fingerprints of its free names.
    pub values: Vec<Scalar>,
}

#[derive(Default)]
pub struct Memo {
    plans: FxHashMap<Key, Rc<Plan>>,
    oldest_first: VecDeque<Key>,
    bytes: usize,
    /// By the place of each `for`.
    loops: FxHashMap<Span, Option<Rc<Code>>>,
}

impl Memo {
    /// The flat code of the `for` at `span`, if it can have any.
    pub fn code(&mut self, each: &For, span: Span) -> Option<Rc<Code>> {
        self.loops.entry(span).or_insert_with(|| Code::of(each).map(Rc::new)).clone()
    }

    pub fn get(&self, key: &Key) -> Option<Rc<Plan>> {
        self.plans.get(key).cloned()
    }

    pub fn insert(&mut self, key: Key, plan: Rc<Plan>) {
        self.bytes += plan.size();
        self.oldest_first.push_back(key.clone());
        self.plans.insert(key, plan);
        while self.plans.len() > FEWEST_PLANS && (self.bytes > BUDGET || self.plans.len() > MOST_PLANS) {
            let forgotten = self.oldest_first.pop_front().and_then(|oldest| self.plans.remove(&oldest));
            self.bytes -= forgotten.map_or(0, |plan| plan.size());
        }
    }
}

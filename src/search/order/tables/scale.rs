//! Costs squeezed into bytes, in a way that keeps every bound a true lower bound.

use crate::search::order::goal::Score;
use crate::search::order::reduced::Cost;

/// A cost on a [`Scale`].
pub type Grade = u8;

/// How many costs are looked at to choose a scale. A poor choice loses time, never the answer.
const SAMPLE: usize = 4096;

/// Grade `g` stands for a cost of at least `floor + g * step`. Outliers do not stretch the scale:
/// high ones take the top grade, and low ones take grade 0 and are accounted for in `shortfall`.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    floor: Cost,
    step: Cost,
    /// How far all the costs below `floor` are below it, in total. A line holds each at most once.
    shortfall: Score,
}

impl Scale {
    pub fn of(costs: &[Cost]) -> Self {
        let (floor, step) = Self::exact_step(costs).map_or_else(|| Self::window(costs), |step| (0, step));
        let shortfall = costs.iter().map(|&cost| Score::from(floor.saturating_sub(cost))).sum();
        Self { floor, step, shortfall }
    }

    /// A step that loses nothing, if there is one. Only exact bounds can prune ties.
    fn exact_step(costs: &[Cost]) -> Option<Cost> {
        let highest = costs.iter().copied().max().unwrap_or(0);
        let fits = |step: Cost| highest / step <= Grade::MAX.into();
        if fits(1) {
            return Some(1);
        }
        costs
            .iter()
            .try_fold(highest, |step, cost| Some(num_integer::gcd(step, *cost)).filter(|&step| fits(step)))
    }

    /// The floor and step that span the bulk of the costs and whatever lies near it.
    fn window(costs: &[Cost]) -> (Cost, Cost) {
        let mut sample: Vec<Cost> = costs.iter().copied().step_by(costs.len().div_ceil(SAMPLE)).collect();
        sample.sort_unstable();
        sample.dedup();
        let fringe = (sample.len() + 29) / 32;
        let (low, high) = (sample[fringe], sample[sample.len() - 1 - fringe]);
        let margin = (high - low).max(Cost::from(Grade::MAX / 4));
        let near = low.saturating_sub(margin)..=high.saturating_add(margin);
        let near = costs.iter().filter(|cost| near.contains(cost));
        let (floor, top) = near.fold((low, high), |(floor, top), &cost| (floor.min(cost), top.max(cost)));
        // One spare step leaves grade 0 to the low outliers alone.
        let step = (top - floor).div_ceil(Cost::from(Grade::MAX - 1)).max(1);
        (floor.saturating_sub(step), step)
    }

    pub fn grade(self, cost: Cost) -> Grade {
        (cost.saturating_sub(self.floor) / self.step).try_into().unwrap_or(Grade::MAX)
    }

    /// The least that `count` different cells cost, if their grades add up to at least `grades`.
    /// `may_hold_zero` says whether any of them can have grade 0.
    #[inline]
    pub fn least_cost(self, count: usize, grades: u32, may_hold_zero: impl FnOnce() -> bool) -> Score {
        let shortfall = if self.shortfall > 0 && may_hold_zero() { self.shortfall } else { 0 };
        count as Score * Score::from(self.floor) + Score::from(grades) * Score::from(self.step) - shortfall
    }

    /// The highest sum of grades at which `count` different cells can cost `cost` or less.
    pub fn most_grades(self, count: usize, cost: Score) -> i64 {
        let grades = (cost - self.least_cost(count, 0, || true)).div_euclid(self.step.into());
        grades.clamp(-1, u32::MAX.into()) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_exact_on(scale: Scale, cost: Cost) -> bool {
        scale.least_cost(1, scale.grade(cost).into(), || false) == cost.into()
    }

    #[test]
    fn a_common_factor_costs_no_precision() {
        let costs = [0, 1000, 7000, 255_000];
        assert!(costs.iter().all(|&cost| is_exact_on(Scale::of(&costs), cost)));
    }

    #[test]
    fn an_outlier_costs_the_others_no_precision() {
        let bulk = 1 << 60..(1 << 60) + 100;
        for outlier in [0, Cost::MAX] {
            let scale = Scale::of(&bulk.clone().chain([outlier]).collect::<Vec<_>>());
            assert!(bulk.clone().all(|cost| is_exact_on(scale, cost)));
            assert!(scale.least_cost(1, scale.grade(outlier).into(), || true) <= outlier.into());
        }
    }
}

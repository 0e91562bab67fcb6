//! How numbers are drawn from their ranges.

use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::outline::Outline;
use super::recipe::{Recipe, Size, Values};
use super::record::RecordedGrid;
use crate::grid::{Position, SplitMix64};
use crate::ir::VariableId;

/// After this many refusals, the recipe's values are given up for mixed ones.
const PATTERN_PATIENCE: u32 = 200;

pub struct Sampler<'a> {
    pub outline: &'a Outline,
    recipe: Recipe,
    random: SplitMix64,
    /// How often each size has been blamed for a failure. The more, the further it strays.
    failures: FxHashMap<VariableId, u32>,
    refusals: u32,
    /// Whether a run has shown that a retry must put even large grids back.
    pub restores_state: bool,
}

impl<'a> Sampler<'a> {
    pub fn new(recipe: Recipe, outline: &'a Outline) -> Self {
        Self {
            outline,
            recipe,
            random: SplitMix64::new(recipe.seed),
            failures: FxHashMap::default(),
            refusals: 0,
            restores_state: false,
        }
    }

    /// Takes note that the script refused an input, and that `suspects` may be why.
    pub fn learn(&mut self, suspects: impl IntoIterator<Item = VariableId>) {
        // The same extreme values would only be refused again, and a pattern may be too.
        self.refusals += 1;
        if matches!(self.recipe.values, Values::Lowest | Values::Highest) || self.refusals > PATTERN_PATIENCE
        {
            self.recipe.values = Values::Mixed;
        }
        suspects.into_iter().for_each(|variable| *self.failures.entry(variable).or_default() += 1);
    }

    /// Takes note that the script accepted a value of `variable`.
    pub fn relax(&mut self, variable: VariableId) {
        self.failures.remove(&variable);
    }

    pub fn number(&mut self, variable: VariableId, choices: Choices) -> i64 {
        choices.at(match self.recipe.values {
            _ if self.outline.is_size(variable) => self.size(variable, choices.top),
            Values::Lowest => 0,
            Values::Highest => choices.top,
            Values::LowNumbers => self.up_to(choices.top.min(2)),
            _ => self.anywhere(choices.top),
        })
    }

    /// A number for a pass that should end its loop, if it can. Inputs mostly end with a 0 or a -1.
    pub fn closing_number(&mut self, choices: Choices) -> i64 {
        match self.up_to(5) {
            0..=2 => choices.clamp(0),
            3 | 4 => choices.at(0),
            _ => choices.at(self.anywhere(choices.top)),
        }
    }

    /// A number of a move that has been refused `retries` times. A second try need not be extreme,
    /// and one that keeps failing may lie anywhere.
    pub fn hole(&mut self, variable: VariableId, choices: Choices, retries: u32) -> i64 {
        let patience = if matches!(self.recipe.values, Values::Lowest | Values::Highest) { 0 } else { 8 };
        if retries > patience {
            choices.at(self.anywhere(choices.top))
        } else {
            self.number(variable, choices)
        }
    }

    pub fn code(&mut self, choices: Choices) -> i64 {
        choices.at(self.up_to(choices.top))
    }

    /// Values for the cells of `grid`.
    pub fn cells(&mut self, grid: &RecordedGrid) -> Vec<i64> {
        let (count, top) = (grid.shape.area(), grid.choices.top);
        let last = count as u64 - 1;
        let indices = match (self.recipe.values, self.up_to(9)) {
            (Values::Lowest, _) if grid.is_distinct => (0..=last).collect(),
            (Values::Highest, _) if grid.is_distinct => (top - last..=top).rev().collect(),
            _ if grid.is_distinct => self.distinct(count, top),
            (Values::Lowest, _) => vec![0; count],
            (Values::Highest, _) => vec![top; count],
            (Values::NearlyEmpty, _) => self.nearly_all(blank(grid), count, top),
            (Values::NearlyFull, _) => {
                let full = if grid.alphabet.is_some() { self.up_to(top) } else { top };
                self.nearly_all(if full == blank(grid) { top - full } else { full }, count, top)
            }
            (Values::Few, _) => self.few(count, top),
            (Values::Patch, _) => self.patch(grid),
            (Values::Distinct, _) | (_, 0..=5) if last <= top => self.distinct(count, top),
            (Values::Mixed, 8) => (0..count).map(|_| self.up_to(top.min(2))).collect(),
            (Values::Mixed, 9) => (0..count).map(|_| top - self.up_to(top.min(count as u64))).collect(),
            _ => (0..count).map(|_| self.up_to(top)).collect(),
        };
        indices.into_iter().map(|index| grid.choices.at(index)).collect()
    }

    /// Swaps two cells of `grid`, or changes one.
    pub fn disturb(&mut self, grid: &mut RecordedGrid) {
        let [one, other] = [(); 2].map(|()| self.up_to(grid.values.len() as u64 - 1) as usize);
        let (index, top) = (grid.choices.index_of(grid.values[one]), grid.choices.top);
        if grid.is_distinct || top == 0 || self.up_to(1) == 0 {
            grid.values.swap(one, other);
        } else {
            let changed = self.up_to(top - 1);
            grid.values[one] = grid.choices.at(changed + u64::from(changed >= index));
        }
    }

    /// A number of `0..=top`, each as likely as any other.
    pub fn up_to(&mut self, top: u64) -> u64 {
        ((u128::from(self.random.next_u64()) * (u128::from(top) + 1)) >> 64) as u64
    }

    /// A number of `0..=top`, each count of binary digits about as likely as any other.
    pub fn mostly_low(&mut self, top: u64) -> u64 {
        let halvings = self.up_to(top.max(1).ilog2().into());
        self.up_to(top >> halvings)
    }

    fn size(&mut self, variable: VariableId, top: u64) -> u64 {
        /// After this many failures, a size may lie anywhere.
        const DESPERATE: u32 = 40;
        let failures = self.failures.get(&variable).copied().unwrap_or(0);
        if failures > DESPERATE && self.up_to(1) == 0 {
            return self.anywhere(top);
        }
        let slack = if failures == 0 { 0 } else { self.mostly_low(top.min(1 << (failures / 3).min(62))) };
        match self.recipe.size {
            Size::Lowest(count) => {
                let count =
                    if self.outline.is_exponent(variable) { (count + 1).ilog2().into() } else { count };
                (self.up_to(top.min(count - 1)) + slack).min(top)
            }
            Size::Lopsided => [slack, top - slack][self.up_to(1) as usize],
            Size::OneLargeTest if self.outline.counts_tests(variable) => slack,
            Size::Max | Size::OneLargeTest => top - slack,
            Size::Any => self.anywhere(top),
        }
    }

    fn anywhere(&mut self, top: u64) -> u64 {
        match self.up_to(9) {
            0 => 0,
            1 => top,
            // In a short range the low numbers come up often enough as it is.
            2..=4 if top > 16 => self.mostly_low(top),
            _ => self.up_to(top),
        }
    }

    /// `usual`, but for between one cell and one in twenty.
    fn nearly_all(&mut self, usual: u64, count: usize, top: u64) -> Vec<u64> {
        let mut indices = vec![usual; count];
        for _ in 0..=self.mostly_low(count as u64 / 20) {
            let other = self.up_to(top.saturating_sub(1));
            indices[self.up_to(count as u64 - 1) as usize] = (other + u64::from(other >= usual)).min(top);
        }
        indices
    }

    /// The values hang on the seed alone, so that two grids with one range have the same.
    fn few(&mut self, count: usize, top: u64) -> Vec<u64> {
        let mut chooser = Self::new(self.recipe, self.outline);
        let kinds = (1 + chooser.up_to(2)).min(top) as usize + 1;
        let values = chooser.distinct(kinds, top);
        (0..count).map(|_| values[self.up_to(kinds as u64 - 1) as usize]).collect()
    }

    fn patch(&mut self, grid: &RecordedGrid) -> Vec<u64> {
        let [rows, cols] = [grid.shape.rows, grid.shape.cols].map(|side| {
            let length = side.div_ceil(4) + self.up_to(side as u64 / 2) as usize;
            let start = self.up_to((side - length) as u64) as usize;
            start..start + length
        });
        let blank = blank(grid);
        let index = |at: Position| {
            if rows.contains(&at.row) && cols.contains(&at.col) {
                self.up_to(grid.choices.top)
            } else {
                blank
            }
        };
        grid.shape.positions().map(index).collect()
    }

    /// One index from each of `count` equal parts of `0..=top`, shuffled.
    fn distinct(&mut self, count: usize, top: u64) -> Vec<u64> {
        let border = |part: usize| (u128::from(top) + 1) * part as u128 / count as u128;
        let mut indices: Vec<u64> = (0..count)
            .map(|part| border(part) as u64 + self.up_to((border(part + 1) - border(part) - 1) as u64))
            .collect();
        shuffle(&mut indices, &mut self.random);
        indices
    }
}

/// The index of the value that most likely stands for an empty cell.
fn blank(grid: &RecordedGrid) -> u64 {
    let Some(alphabet) = &grid.alphabet else { return grid.choices.index_of(grid.choices.clamp(0)) };
    let place = |blank: &&str| alphabet.iter().position(|character| character == blank);
    [".", "0", "-", "_"].iter().find_map(place).unwrap_or(0) as u64
}

pub fn shuffle<T>(things: &mut [T], random: &mut SplitMix64) {
    for last in (1..things.len()).rev() {
        things.swap(last, random.between(0, last as i64) as usize);
    }
}

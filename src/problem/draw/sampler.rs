//! Draws the answers of one input as its recipe asks, and strays from that where the script refuses them.

use rustc_hash::FxHashMap;

use super::dice::Dice;
use super::habits::{Habit, Pace, Rhythm, Turn};
use super::layouts::Layout;
use super::palette::Palette;
use super::pattern::{Course, Pattern};
use super::recipe::{Recipe, Size, Values};
use crate::ir::VariableId;
use crate::problem::choices::Choices;
use crate::problem::outline::Outline;
use crate::problem::record::{Record, RecordedGrid};

/// Stands for the codes of moves, and for cells that are sizes.
const NAMELESS: VariableId = VariableId(u32::MAX);
/// After this many refusals, a pass or a move gives up the recipe's pattern.
const PATIENCE: u32 = 4;
/// After this many, its numbers are often worked out from those before them.
const GUESSES: u32 = 16;
/// A larger grid is mostly something else than sizes, whatever one of its cells is used for.
const MOST_SIZE_CELLS: usize = 8;

pub struct Sampler<'a> {
    pub outline: &'a Outline,
    pub dice: Dice,
    recipe: Recipe,
    rhythm: Rhythm,
    /// How often each name has been blamed for a failure. The more, the further it strays.
    failures: FxHashMap<VariableId, u32>,
    refusals: u32,
    /// The latest answers, the last first.
    recent: [i64; 3],
    /// An input to resemble: its numbers that are no sizes, and its mix of cells.
    pub model: Option<&'a Record>,
    /// These three overrule the recipe, once that has failed.
    pub pace: Option<Pace>,
    pub layout: Option<Layout>,
    pub ceilings: FxHashMap<VariableId, i64>,
    /// Whether a run has shown that a retry must put even large grids back.
    pub restores_state: bool,
}

impl<'a> Sampler<'a> {
    pub fn new(recipe: Recipe, outline: &'a Outline) -> Self {
        let mut style = Dice::keyed([recipe.seed]);
        let (rhythm, pace) = match recipe.values {
            Values::Varied => (Rhythm::any(&mut style), style.one_in(10).then(|| style.pick(&Pace::ALL))),
            _ => (Rhythm::Free, None),
        };
        let (failures, ceilings, recent) = Default::default();
        let (dice, layout) = (Dice::new(recipe.seed), None);
        Self {
            outline,
            dice,
            recipe,
            rhythm,
            failures,
            refusals: 0,
            recent,
            model: None,
            pace,
            layout,
            ceilings,
            restores_state: false,
        }
    }

    /// Takes note that the script refused an input, and that `suspects` may be why.
    pub fn learn(&mut self, suspects: impl IntoIterator<Item = VariableId>) {
        // The same extreme values would only be refused again.
        if self.pattern().cells != Course::Free {
            self.recipe.values = Values::Mixed;
        }
        self.refusals += 1;
        suspects.into_iter().for_each(|variable| *self.failures.entry(variable).or_default() += 1);
    }

    /// Takes note that the script accepted a value of `variable`.
    pub fn relax(&mut self, variable: VariableId) {
        self.failures.remove(&variable);
    }

    /// Goes back to the sizes that the recipe asks for.
    pub fn relax_all(&mut self) {
        self.failures.clear();
    }

    /// Takes note of a number of the input, drawn or not.
    pub fn remember(&mut self, value: i64) {
        self.recent = [value, self.recent[0], self.recent[1]];
    }

    pub fn number(&mut self, variable: VariableId, choices: Choices, turn: Turn) -> i64 {
        if self.outline.is_size(variable) {
            return choices.at(self.size(variable, choices));
        }
        let (top, tries) = (self.top_of(variable, choices), turn.retries.max(self.failures_of(variable)));
        if let Some(index) = self.pace.and_then(|pace| pace.draw(turn, top, self.recipe.seed, &mut self.dice))
        {
            return choices.at(index);
        }
        if let Some(model) = self.model.filter(|_| tries == 0 && turn.count == 0)
            && let Some((_, like)) = model.numbers().find(|(_, number)| number.variable == variable)
        {
            return choices.clamp(like.value);
        }
        if tries > GUESSES
            && self.dice.one_in(2)
            && let Some(value) = related(self.recent, &mut self.dice)
                .filter(|&it| choices.clamp(it) == it && choices.index_of(it) <= top)
        {
            return value;
        }
        choices.at(match self.recipe.values {
            _ if tries == 0
                && let Some(index) = self.pattern().numbers.index(turn.index, top, self.key(variable)) =>
            {
                index
            }
            _ if tries > PATIENCE => self.dice.anywhere(top),
            Values::LowNumbers => self.dice.up_to(top.min(2)),
            Values::Varied => {
                let habit = Habit::any(&mut Dice::new(self.key(variable)));
                self.in_rhythm(variable, turn, |dice| habit.draw(top, dice))
            }
            _ => self.in_rhythm(variable, turn, |dice| dice.anywhere(top)),
        })
    }

    /// A number for a pass that should end its loop, if it can. Inputs mostly end with a 0 or a -1.
    pub fn closing_number(&mut self, choices: Choices) -> i64 {
        match self.dice.up_to(5) {
            0..=2 => choices.clamp(0),
            3 | 4 => choices.at(0),
            _ => choices.at(self.dice.anywhere(choices.top)),
        }
    }

    /// A number of a move. One that is a size, and keeps failing, may lie anywhere.
    pub fn hole(&mut self, variable: VariableId, choices: Choices, turn: Turn) -> i64 {
        if turn.retries > PATIENCE && self.outline.is_size(variable) {
            return choices.at(self.dice.anywhere(choices.top));
        }
        self.number(variable, choices, turn)
    }

    pub fn code(&mut self, choices: Choices, turn: Turn) -> i64 {
        let patterned = self.pattern().codes.index(turn.index, choices.top, self.key(NAMELESS));
        let index = patterned.filter(|_| turn.retries == 0);
        choices.at(index.unwrap_or_else(|| self.in_rhythm(NAMELESS, turn, |dice| dice.up_to(choices.top))))
    }

    /// Values for the cells of `grid`.
    pub fn cells(&mut self, grid: &RecordedGrid, turn: Turn) -> Vec<i64> {
        let (count, top) = (grid.shape.area(), grid.choices.top);
        let (last, course) = (count as u64 - 1, self.pattern().cells);
        let in_turn =
            turn.retries.checked_sub(PATIENCE).map(|tries| Layout::ALL[tries as usize % Layout::ALL.len()]);
        let indices = match (self.recipe.values, self.dice.up_to(9)) {
            _ if self.outline.sizes_in_cells(grid.read).is_some()
                && !grid.is_distinct
                && count <= MOST_SIZE_CELLS =>
            {
                (0..count).map(|_| self.size(NAMELESS, grid.choices)).collect()
            }
            _ if let Some(layout) = in_turn.or(self.layout) => self.laid_out(layout, grid),
            _ if let Some(model) = self.model.filter(|_| !grid.is_distinct)
                && let Some((_, like)) = model.grids().find(|(_, it)| it.read == grid.read) =>
            {
                (0..count).map(|_| grid.choices.index_of(self.dice.pick(&like.values))).collect()
            }
            (Values::Varied, 1..) => {
                let layout = Layout::any(&mut self.dice);
                self.laid_out(layout, grid)
            }
            _ if grid.is_distinct && course == Course::LOWEST => (0..=last).collect(),
            _ if grid.is_distinct && course == Course::HIGHEST => (top - last..=top).rev().collect(),
            _ if grid.is_distinct => self.dice.distinct(count, top),
            _ if course != Course::Free => {
                let key = Dice::keyed([self.key(NAMELESS), grid.read.range().start as u64]).seed();
                let places = grid.shape.positions().map(|at| at.row + at.col);
                places.filter_map(|place| course.index(place as u64, top, key)).collect()
            }
            (Values::Patterned(_), _) | (_, 0..=5) if last <= top => self.dice.distinct(count, top),
            (Values::Mixed, 8) => (0..count).map(|_| self.dice.up_to(top.min(2))).collect(),
            (Values::Mixed, 9) => (0..count).map(|_| top - self.dice.up_to(top.min(count as u64))).collect(),
            _ => (0..count).map(|_| self.dice.up_to(top)).collect(),
        };
        indices.into_iter().map(|index| grid.choices.at(index)).collect()
    }

    /// The grids of an input share a palette, until it has been refused a few times.
    fn laid_out(&mut self, layout: Layout, grid: &RecordedGrid) -> Vec<u64> {
        let mut shared = Dice::keyed([self.recipe.seed, u64::MAX, (self.refusals / PATIENCE).into()]);
        layout.draw(grid, &Palette::any(grid, &mut shared), &mut self.dice)
    }

    /// What `draw` gives, which is the same for turns that are to be alike.
    fn in_rhythm(&mut self, variable: VariableId, turn: Turn, draw: impl FnOnce(&mut Dice) -> u64) -> u64 {
        match self.rhythm.beat(turn, self.recipe.seed).filter(|_| turn.retries == 0) {
            Some(beat) => draw(&mut Dice::keyed([self.recipe.seed, variable.0.into(), beat])),
            None => draw(&mut self.dice),
        }
    }

    fn pattern(&self) -> Pattern {
        if let Values::Patterned(pattern) = self.recipe.values { pattern } else { Pattern::FREE }
    }

    /// For what holds of `variable` throughout the input.
    fn key(&self, variable: VariableId) -> u64 {
        Dice::keyed([self.recipe.seed, variable.0.into()]).seed()
    }

    fn failures_of(&self, variable: VariableId) -> u32 {
        // No cell is blamed by itself, so those that are sizes answer for every refusal.
        if variable == NAMELESS { self.refusals } else { self.failures.get(&variable).copied().unwrap_or(0) }
    }

    fn top_of(&self, variable: VariableId, choices: Choices) -> u64 {
        self.ceilings.get(&variable).map_or(choices.top, |&most| choices.index_of(most))
    }

    fn size(&mut self, variable: VariableId, choices: Choices) -> u64 {
        /// After this many failures, a size may lie anywhere.
        const DESPERATE: u32 = 40;
        let (failures, outline) = (self.failures_of(variable), self.outline);
        let (top, dice) = (self.top_of(variable, choices), &mut self.dice);
        if failures > DESPERATE && dice.one_in(2) {
            return dice.anywhere(top);
        }
        let slack = if failures == 0 { 0 } else { dice.mostly_low(top.min(1 << (failures / 3).min(62))) };
        let lowest = |count: u64| {
            let count =
                if outline.is_exponent(variable) { count.saturating_add(1).ilog2().into() } else { count };
            top.min(count - 1)
        };
        let low = match self.recipe.size {
            Size::Max => return top - slack,
            Size::Only(only) if only == variable => return top - slack,
            Size::Lowest(count) => dice.up_to(lowest(count)),
            Size::Spread(most) if most > 8 && failures == 0 && dice.one_in(12) => {
                top - dice.up_to(top.min(1))
            }
            Size::Spread(_) if outline.is_side(variable) && dice.one_in(8) => {
                choices.index_of(self.recent[0])
            }
            Size::Spread(most) if outline.counts_tests(variable) || dice.one_in(2) => {
                dice.mostly_low(lowest(most))
            }
            Size::Spread(most) => dice.up_to(lowest(most)),
            _ if outline.counts_tests(variable) => 0,
            Size::Only(_) => lowest(3) + dice.up_to(lowest(7) - lowest(3)),
            Size::Middling => lowest(if outline.is_side(variable) { 7 } else { 48 }),
            Size::Narrow(side) if side == variable => 0,
            Size::NearMax => return (top - dice.up_to(top / 2)).saturating_sub(slack),
            Size::Square(side) if outline.is_side(variable) => {
                return choices.index_of(side).saturating_sub(slack);
            }
            Size::OneLargeTest | Size::Square(_) | Size::Narrow(_) => return top - slack,
        };
        low.saturating_add(slack).min(top)
    }
}

/// A number that a `require` may ask for, given the `recent` ones: a neighbour of one, a sum, a
/// difference, a half or a double, or the fourth corner of a square.
fn related(mut recent: [i64; 3], dice: &mut Dice) -> Option<i64> {
    dice.shuffle(&mut recent);
    let [one, other, third] = recent;
    match dice.up_to(8) {
        0 => one.checked_add(dice.up_to(4) as i64 - 2),
        1 => one.checked_add(other),
        2 => one.checked_sub(other),
        3 => dice.pick(&[Some(one / 2), one.checked_mul(2)]),
        _ => one.checked_add(other)?.checked_sub(third),
    }
}

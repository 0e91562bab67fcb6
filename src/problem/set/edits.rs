//! Changes to an input that showed something new, in the hope that a neighbour shows more.
//!
//! An edit need not keep the input valid: the replay clamps it to its ranges, draws what is missing, or refuses it.

use super::candidates::{Candidate, Clues};
use crate::grid::{Position, Shape};
use crate::problem::case::Case;
use crate::problem::draw::{Dice, Recipe, Sampler, slip};
use crate::problem::generator::Generator;
use crate::problem::record::{Number, Record, RecordEntry, RecordedGrid, RecordedMoves};
use crate::problem::replay::{Anchor, Crop, Replay};

/// The first few numbers of an input say the most, however many follow.
const LEADING_NUMBERS: usize = 6;

/// The case that a few edits make of `parent`, if it is valid. `recipe` is for what must be drawn.
pub fn edited(parent: &Candidate, recipe: Recipe, generator: &Generator<'_>) -> Option<Case> {
    let mut sampler = Sampler::new(recipe, &generator.outline);
    let anchor = sampler.dice.pick(&[Anchor::First, Anchor::Last]);
    let mut editor = Editor { record: parent.record.clone(), clues: &parent.clues, anchor, sampler };
    for _ in 0..=editor.sampler.dice.mostly_low(4) {
        editor.edit();
    }
    let Editor { record, mut sampler, .. } = editor;
    let mut replay = Replay::new(&record, Crop { rows: anchor, cols: anchor });
    replay.steers_again = sampler.dice.one_in(3);
    generator.draw_from(replay, &mut sampler).ok()
}

struct Editor<'a> {
    record: Record,
    clues: &'a Clues,
    /// The corner that grids keep when their sides change.
    anchor: Anchor,
    sampler: Sampler<'a>,
}

impl Editor<'_> {
    /// Picks a kind of entry that the record has, and then an entry of that kind.
    fn edit(&mut self) -> Option<()> {
        let mut kinds: [Vec<usize>; 4] = Default::default();
        for (index, entry) in self.record.entries.iter().enumerate() {
            match entry {
                RecordEntry::Number(_) => kinds[0].push(index),
                RecordEntry::Grid(_) => kinds[1].push(index),
                RecordEntry::Moves(moves) if moves.len() > 0 => kinds[2].push(index),
                RecordEntry::PassStart(_) => kinds[3].push(index),
                _ => {}
            }
        }
        let dice = &mut self.sampler.dice;
        if dice.one_in(2) {
            kinds[0].truncate(LEADING_NUMBERS);
        }
        let present = Vec::from_iter(
            [0, 1, 1, 2, 2, 3].map(|kind| &kinds[kind]).into_iter().filter(|it| !it.is_empty()),
        );
        let entries = *dice.any_of(&present)?;
        let index = dice.pick(entries);
        match &mut self.record.entries[index] {
            &mut RecordEntry::Number(number) => self.edit_number(index, number),
            RecordEntry::Grid(_) => self.edit_grid(index, &kinds[1]),
            RecordEntry::Moves(moves) => edit_moves(moves, dice),
            _ => self.edit_passes(index, &kinds[3]),
        }
        Some(())
    }

    fn edit_number(&mut self, index: usize, number: Number) {
        let (dice, old, outline) = (&mut self.sampler.dice, number.value, self.sampler.outline);
        let nudge = dice.pick(&[-1, 0, 0, 1]);
        let new = match dice.up_to(9) {
            0 | 1 => old.saturating_add(dice.pick(&[-1, 1])),
            2 if dice.one_in(2) => old.saturating_add(dice.pick(&[-2, 2])),
            2 => old.saturating_add(miss(&self.clues.comparisons, dice)),
            3 => dice.pick(&[
                old / 2,
                old.saturating_mul(2),
                old.saturating_add(old / 4),
                old.saturating_neg(),
            ]),
            4 if !outline.is_size(number.variable) => dice.pick(&[i64::MIN, i64::MAX]),
            5 => {
                let others =
                    Vec::from_iter(self.record.numbers().map(|(_, it)| it.value).take(8 * LEADING_NUMBERS));
                dice.pick(&others).saturating_add(nudge)
            }
            6 | 7 if let Some(other) = other_side(&self.clues.comparisons, old, dice) => {
                other.saturating_add(nudge)
            }
            _ => return drop(self.record.entries.remove(index)),
        };
        self.record.set_number(index, new);
        if outline.is_side(number.variable) && new > old && new.abs_diff(old) <= old.unsigned_abs().max(2) {
            for entry in &mut self.record.entries[index..] {
                if let RecordEntry::Grid(grid) = entry {
                    widen(grid, new.abs_diff(old) as usize, self.anchor, dice);
                }
            }
        }
    }

    /// `grids` has the entries of all the grids.
    fn edit_grid(&mut self, index: usize, grids: &[usize]) {
        let dice = &mut self.sampler.dice;
        let other = match &self.record.entries[dice.pick(grids)] {
            RecordEntry::Grid(other) if grids.len() > 1 => other.values.clone(),
            _ => Vec::new(),
        };
        let RecordEntry::Grid(grid) = &mut self.record.entries[index] else { return };
        let (shape, read) = (grid.shape, dice.any_of(&self.clues.cells).filter(|_| dice.one_in(2)));
        let place = read.and_then(|&[row, col]| {
            usize::try_from((i128::from(row) - 1) * shape.cols as i128 + i128::from(col) - 1).ok()
        });
        let place = place.filter(|&place| place < shape.area()).unwrap_or_else(|| dice.below(shape.area()));
        let known = grid.values[dice.below(grid.values.len())];
        let any = grid.choices.at(dice.anywhere(grid.choices.top));
        match dice.up_to(11) {
            0 => drop(self.record.entries.remove(index)),
            1 | 2 if other.len() == grid.values.len() => {
                grid.values = other;
                slip(grid, dice);
            }
            _ if grid.is_distinct => slip(grid, dice),
            3 => grid.values[place] = dice.pick(&[known, known, any]),
            4 | 5 => {
                grid.values[place] = grid.values[place].saturating_add(miss(&self.clues.comparisons, dice))
            }
            6 => {
                let (rows, cols) = (dice.stretch(shape.rows), dice.stretch(shape.cols));
                let value = dice.pick(&[known, known, any]);
                rows.for_each(|row| grid.values[row * shape.cols..][cols.clone()].fill(value));
            }
            7 => {
                let new = other_side(&self.clues.comparisons, known, dice).unwrap_or(any);
                grid.values.iter_mut().filter(|value| **value == known).for_each(|value| *value = new);
            }
            8 => (0..=dice.mostly_low(shape.area() as u64 / 4)).for_each(|_| {
                let [to, from] = [(); 2].map(|()| dice.below(shape.area()));
                grid.values[to] = grid.values[from];
            }),
            _ => slip(grid, dice),
        }
    }

    /// Drops the pass at `index`, or copies it to the place of another. `passes` has the start of each.
    fn edit_passes(&mut self, index: usize, passes: &[usize]) {
        let (dice, pass) = (&mut self.sampler.dice, self.record.extent(index));
        let site = |index: usize| {
            if let RecordEntry::PassStart(site) = self.record.entries[index] { Some(site) } else { None }
        };
        let other = dice.pick(&Vec::from_iter(passes.iter().copied().filter(|&it| site(it) == site(index))));
        let copy = self.record.entries[pass.clone()].to_vec();
        match dice.up_to(3) {
            0 => drop(self.record.entries.drain(pass)),
            1 => drop(self.record.entries.splice(other..other, copy)),
            _ => drop(self.record.entries.splice(self.record.extent(other), copy)),
        }
    }
}

/// What the script last compared `value` with, at one of its comparisons.
fn other_side(comparisons: &[[i64; 2]], value: i64, dice: &mut Dice) -> Option<i64> {
    let others = comparisons.iter().filter_map(|&[left, right]| match value {
        _ if value == left => Some(right),
        _ => (value == right).then_some(left),
    });
    dice.any_of(&Vec::from_iter(others)).copied()
}

/// By how much one of the comparisons was last missed, either way; or by one.
fn miss(comparisons: &[[i64; 2]], dice: &mut Dice) -> i64 {
    let amount = dice.any_of(comparisons).map(|[left, right]| left.saturating_sub(*right));
    amount.filter(|&amount| amount != 0).unwrap_or(1).saturating_mul(dice.pick(&[-1, 1]))
}

/// Gives `grid` `more` rows and columns, away from `anchor`, with values that it has. The replay crops what is too much.
fn widen(grid: &mut RecordedGrid, more: usize, anchor: Anchor, dice: &mut Dice) {
    let (old, offset) = (grid.shape, anchor.offset(more));
    // A long, thin grid would grow out of all proportion.
    if grid.is_distinct || more > 2 * old.rows.min(old.cols) {
        return;
    }
    grid.shape = Shape::new(old.rows + more, old.cols + more);
    let value = |at: Position| match [at.row, at.col].map(|line| line.wrapping_sub(offset)) {
        [row, col] if row < old.rows && col < old.cols => grid.values[old.index_of(Position::new(row, col))],
        _ => dice.pick(&grid.values),
    };
    grid.values = grid.shape.positions().map(value).collect();
}

fn edit_moves(moves: &mut RecordedMoves, dice: &mut Dice) {
    let (width, stretch) = (moves.width, dice.stretch(moves.len()));
    let (values, source) = (stretch.start * width..stretch.end * width, dice.below(moves.len()) * width);
    match dice.up_to(4) {
        0 => drop(moves.values.drain(values)),
        1 => drop(moves.values.splice(source..source, moves.values[values].to_vec())),
        2 => drop(moves.values.splice(values, moves.values[source..source + width].repeat(stretch.len()))),
        3 => moves.values.rotate_left(source),
        _ => {
            let value = &mut moves.values[source + dice.below(width)];
            *value = dice.pick(&[value.saturating_sub(1), value.saturating_add(1), i64::MIN, i64::MAX]);
        }
    }
}

//! The changes that the shrinker makes to a record.

use std::ops::Range;

use super::complexity::{Complexity, Numbering};
use crate::grid::Lines;
use crate::ir::VariableId;
use crate::problem::case::Case;
use crate::problem::draw::{Recipe, Sampler, Size};
use crate::problem::generator::Generator;
use crate::problem::outline::Outline;
use crate::problem::record::{Record, RecordEntry};
use crate::problem::replay::Crop;

/// Moves the number of entry `index` toward zero.
#[derive(Clone, Copy, Debug)]
pub struct Lowering {
    pub index: usize,
    pub by: u64,
}

/// Sets one value of the grid or the moves of entry `index`. Where cells must differ, one that had
/// that value gets the old one.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub index: usize,
    pub place: usize,
    pub value: i64,
}

#[derive(Clone, Debug)]
pub enum ShrinkStep {
    /// If the number is a side, the grid is cropped, and coordinates follow the cells they meant.
    Lower(Lowering, Crop),
    /// Lowers two numbers at once, for those that must stay equal or in order.
    LowerBoth(Lowering, Lowering),
    DropPasses {
        entries: Range<usize>,
        /// A loop that ends on what it reads has none.
        count: Option<Lowering>,
    },
    DropMoves {
        index: usize,
        values: Range<usize>,
        count: Lowering,
    },
    Set(Setting),
    /// Sets a cell in each of two grids, for a failure that needs them to stay alike.
    SetBoth(Setting, Setting),
    /// Gives the plainest values to all the grids at once. Cells that are equal stay so.
    RenumberAll,
    Renumber {
        index: usize,
        numbering: Numbering,
    },
    /// Lowers a size and draws all but the sizes afresh. This gets past an input whose failure
    /// hangs on its exact values, so that no single cut keeps it.
    Redraw {
        size: Lowering,
        seed: u64,
    },
    /// Makes a cut and draws only the cells afresh, for a failure that needs a rare move.
    Refill {
        cut: Box<Self>,
        seed: u64,
    },
    Replace(Recipe),
}

impl ShrinkStep {
    /// The case that the edit makes of `record`, unless the script refuses it or it is plain that
    /// it would be no simpler than `best`.
    pub fn apply(&self, record: &Record, best: Complexity, generator: &Generator<'_>) -> Option<Case> {
        let outline = &generator.outline;
        let draw = |kept: &Record, recipe| generator.draw(kept, &mut Sampler::new(recipe, outline)).ok();
        let (mut record, mut crop) = (record.clone(), Crop::default());
        match *self {
            Self::Lower(lowering, chosen) => {
                lowering.apply(&mut record);
                crop = chosen;
                follow_crop(&mut record, lowering, crop, outline);
            }
            Self::LowerBoth(one, other) => {
                one.apply(&mut record);
                other.apply(&mut record);
            }
            Self::DropPasses { ref entries, count } => {
                count.into_iter().for_each(|count| count.apply(&mut record));
                record.entries.drain(entries.clone());
            }
            Self::DropMoves { index, ref values, count } => {
                count.apply(&mut record);
                let RecordEntry::Moves(moves) = &mut record.entries[index] else { return None };
                moves.values.drain(values.clone());
            }
            Self::Set(setting) => setting.apply(&mut record),
            Self::SetBoth(one, other) => {
                one.apply(&mut record);
                other.apply(&mut record);
            }
            Self::RenumberAll => renumber_all(&mut record),
            Self::Renumber { index, numbering } => {
                let RecordEntry::Grid(cells) = &mut record.entries[index] else { return None };
                cells.renumber(numbering);
            }
            Self::Redraw { size, seed } => {
                size.apply(&mut record);
                record.entries.retain(|entry| match entry {
                    RecordEntry::Number(number) => outline.is_size(number.variable),
                    RecordEntry::Grid(_)
                    | RecordEntry::Moves(_)
                    | RecordEntry::Text(_)
                    | RecordEntry::LineStart
                    | RecordEntry::LineEnd => false,
                    RecordEntry::PassStart(_) | RecordEntry::PassEnd => true,
                });
                return draw(&record, Recipe::new(seed, Size::TINY));
            }
            Self::Refill { ref cut, seed } => {
                let mut record = cut.apply(&record, best, generator)?.record;
                record.entries.retain(|entry| !matches!(entry, RecordEntry::Grid(_)));
                return draw(&record, Recipe::new(seed, Size::TINY));
            }
            Self::Replace(recipe) => return draw(&Record::default(), recipe),
        }
        // A replay runs the script, which may be a long search.
        let sets_values =
            matches!(self, Self::Set(_) | Self::SetBoth(..) | Self::Renumber { .. } | Self::RenumberAll);
        if sets_values && Complexity::of(&record) >= best {
            return None;
        }
        generator.replay(&record, crop, &mut Sampler::new(Recipe::new(0, Size::Lowest(1)), outline)).ok()
    }
}

impl Lowering {
    fn apply(self, record: &mut Record) {
        let Some(value) = record.number_at(self.index) else { return };
        let lowered = if value < 0 {
            value.saturating_add_unsigned(self.by).min(0)
        } else {
            value.saturating_sub_unsigned(self.by).max(0)
        };
        record.set_number(self.index, lowered);
    }
}

impl Setting {
    fn apply(self, record: &mut Record) {
        match &mut record.entries[self.index] {
            RecordEntry::Grid(grid) => {
                let holder = grid.values.iter().position(|&value| grid.is_distinct && value == self.value);
                match holder {
                    Some(holder) => grid.values.swap(holder, self.place),
                    None => grid.values[self.place] = self.value,
                }
            }
            RecordEntry::Moves(moves) => moves.values[self.place] = self.value,
            _ => {}
        }
    }
}

/// Shifts the coordinates that come after a lowered side, up to the next value of that side.
fn follow_crop(record: &mut Record, side: Lowering, crop: Crop, outline: &Outline) {
    let side_slot = record.variables_in(side.index..side.index + 1).next();
    let shift = |variable: VariableId, value: &mut i64| {
        for (lines, anchor) in [(Lines::Rows, crop.rows), (Lines::Cols, crop.cols)] {
            if outline.is_coordinate(variable, lines) {
                *value = value.saturating_sub_unsigned(anchor.offset(side.by as usize) as u64);
            }
        }
    };
    for entry in &mut record.entries[side.index + 1..] {
        match entry {
            RecordEntry::Number(number) if Some(number.variable) == side_slot => break,
            RecordEntry::Number(number) => shift(number.variable, &mut number.value),
            RecordEntry::Moves(moves) => {
                for numbers in moves.values.chunks_exact_mut(moves.width) {
                    let code = numbers[0];
                    for (index, value) in numbers[1..].iter_mut().enumerate() {
                        moves
                            .variables
                            .get(&(code, index))
                            .into_iter()
                            .for_each(|&variable| shift(variable, value));
                    }
                }
            }
            _ => {}
        }
    }
}

pub(super) fn renumber_all(record: &mut Record) {
    let mut values: Vec<i64> = record.grids().flat_map(|(_, grid)| &grid.values).copied().collect();
    values.sort_unstable();
    values.dedup();
    for entry in &mut record.entries {
        if let RecordEntry::Grid(grid) = entry {
            let rank = |value: &i64| values.partition_point(|lower| lower < value) as u64;
            grid.values = grid.values.iter().map(|value| grid.value_of_rank(rank(value))).collect();
        }
    }
}

//! The changes that the shrinker makes to a record.

use std::ops::Range;

use super::complexity::Numbering;
use crate::grid::Lines;
use crate::problem::generate::{Case, Generator};
use crate::problem::outline::Outline;
use crate::problem::recipe::{Recipe, Size};
use crate::problem::record::{Entry, Record};
use crate::problem::replay::Crop;
use crate::problem::sampler::Sampler;

/// Moves the number of entry `index` toward zero.
#[derive(Clone, Copy, Debug)]
pub struct Lowering {
    pub index: usize,
    pub by: u64,
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// If the number is a side, the grid is cropped, and coordinates follow the cells they meant.
    Lower(Lowering, Crop),
    /// Lowers two numbers at once, for those that must stay equal or in order.
    LowerBoth(Lowering, Lowering),
    DropPasses {
        entries: Range<usize>,
        count: Lowering,
    },
    DropCodes {
        index: usize,
        codes: Range<usize>,
        count: Lowering,
    },
    /// Sets one cell or code of entry `index`.
    Set {
        index: usize,
        place: usize,
        value: i64,
    },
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

impl Edit {
    /// The case that the edit makes of `record`, unless the script refuses it.
    pub fn apply(&self, record: &Record, generator: &Generator<'_>) -> Option<Case> {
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
                count.apply(&mut record);
                record.entries.drain(entries.clone());
            }
            Self::DropCodes { index, ref codes, count } => {
                count.apply(&mut record);
                values_mut(&mut record.entries[index])?.drain(codes.clone());
            }
            Self::Set { index, place, value } => values_mut(&mut record.entries[index])?[place] = value,
            Self::Renumber { index, numbering } => {
                let Entry::Grid(cells) = &mut record.entries[index] else { return None };
                cells.renumber(numbering);
            }
            Self::Redraw { size, seed } => {
                size.apply(&mut record);
                record.entries.retain(|entry| match entry {
                    Entry::Number(number) => outline.is_size(number.slot),
                    Entry::Grid(_) | Entry::Codes(_) => false,
                    Entry::PassStart(_) | Entry::PassEnd => true,
                });
                return draw(&record, Recipe::new(seed, Size::TINY));
            }
            Self::Refill { ref cut, seed } => {
                let mut record = cut.apply(&record, generator)?.record;
                record.entries.retain(|entry| !matches!(entry, Entry::Grid(_)));
                return draw(&record, Recipe::new(seed, Size::TINY));
            }
            Self::Replace(recipe) => return draw(&Record::default(), recipe),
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

/// Shifts the coordinates that come after a lowered side, up to the next value of that side.
fn follow_crop(record: &mut Record, side: Lowering, crop: Crop, outline: &Outline) {
    let side_slot = record.slots_in(side.index..side.index + 1).next();
    for entry in &mut record.entries[side.index + 1..] {
        let Entry::Number(number) = entry else { continue };
        if Some(number.slot) == side_slot {
            break;
        }
        for (lines, anchor) in [(Lines::Rows, crop.rows), (Lines::Cols, crop.cols)] {
            if outline.is_coordinate(number.slot, lines) {
                number.value = number.value.saturating_sub_unsigned(anchor.offset(side.by as usize) as u64);
            }
        }
    }
}

fn values_mut(entry: &mut Entry) -> Option<&mut Vec<i64>> {
    match entry {
        Entry::Grid(cells) => Some(&mut cells.values),
        Entry::Codes(codes) => Some(&mut codes.values),
        _ => None,
    }
}

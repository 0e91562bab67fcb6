//! How far the loops that read have come, while an input is being made up.

use super::draw::Turn;
use super::outline::Outline;
use super::record::Record;
use crate::base::source::Span;

/// A loop that ends on what it reads gets this many ordinary passes, then as many that try to end it, and so on.
const OPEN_ENDED_PASSES: u32 = 8;

/// Where a loop or a `read moves` is in the record.
#[derive(Clone, Copy, Debug)]
pub struct LoopPlace {
    pub first_entry: usize,
    /// The number that its count comes from, if there is one.
    pub count_entry: Option<usize>,
}

/// A loop or a `read moves` whose earlier answers left no way to go on.
#[derive(Clone, Copy, Debug)]
pub struct DeadEnd {
    pub place: LoopPlace,
    /// How many of its passes or moves were valid.
    pub done: u64,
}

#[derive(Clone, Copy)]
pub struct OpenPass {
    pub site: Span,
    pub place: LoopPlace,
    pub first_entry: usize,
    pub turn: Turn,
    pub should_end_loop: bool,
    /// The numbers of its tries that were taken back.
    pub wasted: usize,
}

#[derive(Default)]
pub struct OpenLoops {
    /// The innermost last.
    passes: Vec<OpenPass>,
    /// The pass that ended last, and the length of the record after it.
    ended: Option<(OpenPass, usize)>,
    /// For each name, the entry of its latest number.
    latest: Vec<Option<usize>>,
    open_ended_passes: u32,
}

impl OpenLoops {
    pub fn innermost(&mut self) -> Option<&mut OpenPass> {
        self.passes.last_mut()
    }

    pub fn turn(&self) -> Turn {
        self.passes.last().map(|pass| pass.turn).unwrap_or_default()
    }

    /// Notes the last entry of `record`, which is a number.
    pub fn note_number(&mut self, record: &Record) {
        let index = record.entries.len() - 1;
        for variable in record.variables_in(index..index + 1) {
            self.latest.resize(self.latest.len().max(variable.0 as usize + 1), None);
            self.latest[variable.0 as usize] = Some(index);
        }
    }

    /// The place of the loop or the `read moves` at `site`, which starts with the next entry of `record`.
    pub fn place_of(&self, site: Span, record: &Record, outline: &Outline) -> LoopPlace {
        let entries =
            outline.behind_count(site).filter_map(|variable| *self.latest.get(variable.0 as usize)?);
        // An entry may have been taken back since.
        let count_entry = entries.filter(|&index| record.number_at(index).is_some()).max();
        LoopPlace { first_entry: record.entries.len(), count_entry }
    }

    /// Starts a pass of the loop at `site`, whose start is to be the next entry of `record`.
    pub fn start(&mut self, site: Span, record: &Record, outline: &Outline) {
        let before =
            self.ended.take().filter(|(pass, end)| pass.site == site && *end == record.entries.len());
        let (place, index) = before.map_or_else(
            || (self.place_of(site, record, outline), 0),
            |(pass, _)| (pass.place, pass.turn.index + 1),
        );
        let count =
            place.count_entry.and_then(|entry| u64::try_from(record.number_at(entry)?).ok()).unwrap_or(0);
        let is_open_ended = outline.is_open_ended(site);
        self.open_ended_passes += u32::from(is_open_ended);
        self.passes.push(OpenPass {
            site,
            place,
            first_entry: record.entries.len() + 1,
            turn: Turn { index, count, retries: 0 },
            wasted: 0,
            should_end_loop: is_open_ended && (self.open_ended_passes / OPEN_ENDED_PASSES) % 2 == 1,
        });
    }

    /// Ends the innermost pass, whose end is to be the next entry of `record`.
    pub fn end(&mut self, record: &Record) -> Option<OpenPass> {
        let pass = self.passes.pop()?;
        self.ended = Some((pass, record.entries.len() + 1));
        Some(pass)
    }
}

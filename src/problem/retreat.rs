//! What to change after the script has refused an input. Sizes give way last.

use std::ops::Range;

use super::draw::{Layout, Pace, Sampler};
use super::open_loops::DeadEnd;
use super::record::{Record, RecordEntry};
use crate::base::diagnostic::Error;
use crate::ir::VariableId;

/// A refused grid is drawn again this often, before it is given other layouts.
const PLAIN_TRIES: u32 = 3;
/// Layouts are tried twice each, until they have cost this many cells.
const MOST_LAID_CELLS: usize = 10_000_000;
/// After this many failures, the `read`s before the one that is blamed are drawn again too.
pub const RUNS_BEFORE_WIDENING: u32 = 8;
/// In these, a number that is not itself blamed strays no further. Or a tiny size would soon pass a rare `require` by luck.
const RUNS_OF_GRACE: Range<u32> = 64..1000;
const RUNS_BEFORE_LOW_VALUES: u32 = 15;

/// How a run failed.
pub struct Refusal {
    pub record: Record,
    /// The entries behind the failure.
    pub suspects: Range<usize>,
    pub dead_end: Option<DeadEnd>,
}

/// What has been tried for one input.
#[derive(Default)]
pub struct Retreat {
    /// The failures that no pace or layout was there to answer.
    pub plain_runs: u32,
    /// The error of the first run that grew too large, until the script itself refuses one.
    pub excess: Option<Error>,
    paces: usize,
    /// The dead end that came latest, while paces are being tried.
    furthest: Option<(DeadEnd, Record, Option<Pace>)>,
    layouts: usize,
    laid_cells: usize,
    /// Whether the lowest ceiling was no help.
    ignores_ceilings: bool,
}

impl Retreat {
    /// The answers to keep for the next run. `sampler` draws the rest.
    pub fn after(&mut self, refusal: Refusal, sampler: &mut Sampler<'_>) -> Record {
        let Refusal { mut record, suspects, dead_end } = refusal;
        self.excess = None;
        if let Some(kept) = dead_end.and_then(|dead_end| self.around(dead_end, &record, sampler)) {
            return kept;
        }
        let blamed = suspects.start;
        let suspects = if self.changes_layout(record.entries.get(suspects.start), sampler) {
            suspects
        } else {
            self.plain_runs += 1;
            self.lower_ceiling(suspects.clone(), &record, sampler)
                .unwrap_or_else(|| self.widen(suspects, &record, sampler))
        };
        let is_spared = suspects.start != blamed && RUNS_OF_GRACE.contains(&self.plain_runs);
        sampler.learn(record.variables_in(suspects.clone()).filter(|_| !is_spared));
        record.entries.truncate(record.start_of_read(suspects.start));
        record
    }

    /// Draws the loop again at each pace. If none gets through, it ends where the best of them stuck.
    fn around(&mut self, dead_end: DeadEnd, record: &Record, sampler: &mut Sampler<'_>) -> Option<Record> {
        let count_entry = dead_end.place.count_entry?;
        if self.furthest.as_ref().is_none_or(|(furthest, ..)| furthest.done < dead_end.done) {
            self.furthest = Some((dead_end, record.clone(), sampler.pace));
        }
        sampler.relax_all();
        if let Some(&pace) = Pace::ALL.get(self.paces) {
            (self.paces, sampler.pace) = (self.paces + 1, Some(pace));
            return Some(Record { entries: record.entries[..dead_end.place.first_entry].to_vec() });
        }
        let (DeadEnd { place, done }, mut record, pace) = self.furthest.take()?;
        let (count_entry, done) = (place.count_entry.unwrap_or(count_entry), i64::try_from(done).ok()?);
        sampler.pace = pace;
        let can_be_cut = matches!(record.entries[count_entry], RecordEntry::Number(it) if it.can_be_lowered && done < it.value);
        record.set_number(count_entry, done);
        can_be_cut.then_some(record)
    }

    /// Whether `suspect` is a grid, and there is another layout to give it.
    fn changes_layout(&mut self, suspect: Option<&RecordEntry>, sampler: &mut Sampler<'_>) -> bool {
        let Some(RecordEntry::Grid(grid)) = suspect.filter(|_| self.plain_runs >= PLAIN_TRIES) else {
            return false;
        };
        self.laid_cells = self.laid_cells.saturating_add(grid.values.len());
        let has_more = self.layouts < 2 * Layout::ALL.len() && self.laid_cells <= MOST_LAID_CELLS;
        sampler.layout = has_more.then(|| Layout::ALL[self.layouts % Layout::ALL.len()]);
        self.layouts += 1;
        has_more
    }

    /// The answers to keep after a run that grew too large, if a size that is read again and again can be
    /// halved. The script may bound a sum of sizes, further on than that run came.
    pub fn after_excess(
        &mut self,
        error: Error,
        refusal: Refusal,
        sampler: &mut Sampler<'_>,
    ) -> Result<Record, Error> {
        let (Refusal { mut record, suspects, .. }, error) = (refusal, self.excess.take().unwrap_or(error));
        let size = record.variables_in(suspects.clone()).find(|&it| sampler.outline.is_size(it));
        let Some(first) = size.and_then(|size| self.set_ceiling(size, suspects, &record, sampler, |_| 2))
        else {
            return Err(error);
        };
        record.entries.truncate(record.start_of_read(first.start));
        self.excess = Some(error);
        Ok(record)
    }

    /// A name that is read again and again may be bounded in its sum, which no change to the last of its
    /// numbers would meet. So now and then all are lowered, from the first on. Only sizes are raised
    /// again afterwards, so other numbers wait until chance has had its turn.
    fn lower_ceiling(
        &mut self,
        suspects: Range<usize>,
        record: &Record,
        sampler: &mut Sampler<'_>,
    ) -> Option<Range<usize>> {
        let may_give_way =
            |it: &VariableId| sampler.outline.is_size(*it) || self.plain_runs >= RUNS_BEFORE_LOW_VALUES;
        let variable = record
            .variables_in(suspects.clone())
            .find(may_give_way)
            .filter(|_| self.plain_runs.is_multiple_of(3))?;
        self.set_ceiling(variable, suspects, record, sampler, |count| count.isqrt().max(2))
    }

    /// Divides the highest number of `variable` by what `divisor` makes of their count, and gives the first's entry.
    fn set_ceiling(
        &mut self,
        variable: VariableId,
        suspects: Range<usize>,
        record: &Record,
        sampler: &mut Sampler<'_>,
        divisor: fn(i64) -> i64,
    ) -> Option<Range<usize>> {
        let all = || record.numbers().filter(|(_, number)| number.variable == variable);
        let (first, _) =
            all().next().filter(|(first, _)| *first < suspects.start && !self.ignores_ceilings)?;
        let (_, highest) = all().max_by_key(|(_, number)| number.value)?;
        let ceiling = highest.value / divisor(all().count() as i64);
        self.ignores_ceilings =
            !highest.can_be_lowered || sampler.ceilings.insert(variable, ceiling) == Some(ceiling);
        if self.ignores_ceilings {
            sampler.ceilings.clear();
        }
        (!self.ignores_ceilings).then_some(first..first + 1)
    }

    /// What to draw again: at first the suspects, and later, every other time, an earlier number,
    /// most often a recent size.
    fn widen(&self, suspects: Range<usize>, record: &Record, sampler: &mut Sampler<'_>) -> Range<usize> {
        if self.plain_runs < RUNS_BEFORE_WIDENING || self.plain_runs % 2 == 1 {
            return suspects;
        }
        let takes_any = self.plain_runs.is_multiple_of(8);
        let earlier: Vec<usize> = (record.numbers().rev())
            .filter(|(index, number)| {
                *index < suspects.start && (takes_any || sampler.outline.is_size(number.variable))
            })
            .map(|(index, _)| index)
            .collect();
        let Some(furthest) = earlier.len().checked_sub(1) else { return suspects };
        let index = earlier[sampler.dice.mostly_low(furthest as u64) as usize];
        index..index + 1
    }
}

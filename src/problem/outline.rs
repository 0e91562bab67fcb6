//! What the numbers of an input are for.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::record::{Number, Record};
use crate::base::source::Span;
use crate::grid::Lines;
use crate::ir::VariableId;

pub(super) type VariableSet = BTreeSet<VariableId>;

/// Each set is closed: with a name, it holds every name that flows into it.
#[derive(Debug, Default)]
pub struct Outline {
    /// Names behind a grid's sides, a loop's bound or a count of moves.
    pub(super) sizes: VariableSet,
    /// Of those, the ones behind a side.
    pub(super) sides: VariableSet,
    /// Names behind a power. As sizes, they must grow slowly.
    pub(super) exponents: VariableSet,
    /// Names behind the row numbers of moves, and behind their column numbers.
    pub(super) rows: VariableSet,
    pub(super) cols: VariableSet,
    /// Names behind the count of a loop that reads a size in each pass.
    pub(super) test_counts: VariableSet,
    /// Whether what the script accepts may hang on cells or variables that it has changed.
    pub(super) has_state: bool,
    /// The loops that read no number of their own.
    pub(super) numberless_loops: BTreeSet<Span>,
    /// The `while` loops that go on until they read something that ends them.
    pub(super) open_ended_loops: BTreeSet<Span>,
    /// For each loop and `read moves`, the names behind its count.
    pub(super) counts: FxHashMap<Span, VariableSet>,
    /// Where each name that is read is written.
    pub(super) names: FxHashMap<VariableId, Span>,
    /// What to call each thing that is read, in written order.
    pub(super) labels: Vec<(VariableId, String)>,
    /// Names behind how much is read or made: a grid's side, or the count of a loop that reads.
    pub(super) amounts: VariableSet,
    /// For each `read grid`, a name that stands for its cells.
    pub(super) cells: FxHashMap<Span, VariableId>,
}

impl Outline {
    pub fn is_size(&self, variable: VariableId) -> bool {
        self.sizes.contains(&variable)
    }

    /// The sizes of `record`, each with the index of its entry.
    pub fn sizes_in(&self, record: &Record) -> impl DoubleEndedIterator<Item = (usize, Number)> {
        record.numbers().filter(|(_, number)| self.is_size(number.variable))
    }

    /// The sizes that are read, in written order, each with what to call it.
    pub fn size_names(&self) -> impl Iterator<Item = (VariableId, &str)> {
        let is_size = |variable: VariableId| match self.names.contains_key(&variable) {
            true => self.is_size(variable),
            false => self.amounts.contains(&variable),
        };
        self.labels.iter().map(|(variable, label)| (*variable, &**label)).filter(move |(it, _)| is_size(*it))
    }

    /// Those of them that are numbers.
    pub fn read_sizes(&self) -> impl Iterator<Item = VariableId> {
        self.size_names().map(|(variable, _)| variable).filter(|variable| self.names.contains_key(variable))
    }

    /// The name that stands for the cells of the `read grid` at `site`, if they say how much more there is.
    /// That a loop is bounded by a cell is not enough: any simulation may have such a loop.
    pub fn sizes_in_cells(&self, site: Span) -> Option<VariableId> {
        self.cells.get(&site).copied().filter(|cells| self.amounts.contains(cells))
    }

    /// Whether `variable` says how many tests an input holds.
    pub fn counts_tests(&self, variable: VariableId) -> bool {
        self.test_counts.contains(&variable)
    }

    pub fn has_state(&self) -> bool {
        self.has_state
    }

    /// Whether a failed pass of the loop at `site` may go better if it alone is drawn again.
    pub fn is_worth_retrying(&self, site: Span) -> bool {
        self.has_state || !self.numberless_loops.contains(&site)
    }

    pub fn is_open_ended(&self, site: Span) -> bool {
        self.open_ended_loops.contains(&site)
    }

    pub fn is_side(&self, variable: VariableId) -> bool {
        self.sides.contains(&variable)
    }

    pub fn is_exponent(&self, variable: VariableId) -> bool {
        self.exponents.contains(&variable)
    }

    /// Whether `variable` numbers one of these `lines`, and so changes when the first of them go.
    pub fn is_coordinate(&self, variable: VariableId, lines: Lines) -> bool {
        !self.is_size(variable)
            && if lines == Lines::Rows { &self.rows } else { &self.cols }.contains(&variable)
    }

    /// Whether `variable` is behind the count of the loop or `read moves` at `site`.
    pub fn is_count(&self, variable: VariableId, site: Span) -> bool {
        self.counts.get(&site).is_some_and(|variables| variables.contains(&variable))
    }

    pub fn behind_count(&self, site: Span) -> impl Iterator<Item = VariableId> {
        self.counts.get(&site).into_iter().flatten().copied()
    }

    pub fn name(&self, variable: VariableId) -> Span {
        self.names.get(&variable).copied().unwrap_or_default()
    }
}

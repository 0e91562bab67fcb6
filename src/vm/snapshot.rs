//! The one way to keep a state and come back to it: for retries, cycles, searches and the REPL.
//!
//! A snapshot is shallow. It shares each grid's cells and each list's items, which costs a copy only at the next change.

use super::compare::Comparer;
use super::list::List;
use super::op::Register;
use super::state::{Current, Outcomes, State};
use super::value::ScriptValue;
use crate::base::monitor::{Monitor, Stop};
use crate::engine::{Board, Target};
use crate::ir::VariableId;

/// Which parts of a state a snapshot has.
#[derive(Clone, Copy)]
pub enum Kept<'a> {
    Everything,
    /// The variables that hold no grid or list, which spares the copies.
    Scalars,
    /// These variables and, if it says so, the current grid and what searches have found on it.
    Only {
        variables: &'a [VariableId],
        current: bool,
    },
}

impl Kept<'_> {
    /// All that an item can change.
    pub const CURRENT: Self = Self::Only { variables: &[], current: true };
}

#[derive(Clone, Default)]
pub struct Snapshot {
    current: Option<(Current, Outcomes)>,
    values: Vec<(VariableId, ScriptValue)>,
    /// Whether it has every variable, so that any later one is to go.
    is_whole: bool,
    /// Where the last comparison of cells found a difference. The next starts there, and mostly ends there.
    differed_at: usize,
    /// The same for the items of lists.
    item_differed_at: usize,
}

impl State {
    pub fn snapshot(&self, kept: Kept<'_>) -> Snapshot {
        let get = |id: VariableId| self.variables.get(Register::of(id));
        let keep = |id: VariableId| (id, get(id).into_owned());
        let (values, has_current) = match kept {
            Kept::Everything => (self.variables.ids().map(keep).collect(), true),
            Kept::Scalars => {
                (self.variables.ids().filter(|&id| get(id).scalar().is_some()).map(keep).collect(), false)
            }
            Kept::Only { variables, current } => (variables.iter().copied().map(keep).collect(), current),
        };
        let current = has_current.then(|| (self.current.clone(), self.outcomes.clone()));
        Snapshot {
            current,
            values,
            is_whole: matches!(kept, Kept::Everything),
            differed_at: 0,
            item_differed_at: 0,
        }
    }

    /// Puts back the parts that `snapshot` has.
    pub fn restore(&mut self, snapshot: Snapshot) {
        if snapshot.is_whole && self.variables.ids().count() != snapshot.values.len() {
            self.variables.resize(snapshot.values.len());
        }
        for (id, value) in snapshot.values {
            self.variables.put(Register::of(id), value);
        }
        if let Some((current, outcomes)) = snapshot.current {
            (self.current, self.outcomes) = (current, outcomes);
        }
    }
}

impl Snapshot {
    /// The current grid, as it was.
    pub fn board(&self) -> Option<&Board> {
        self.current.as_ref()?.0.board.as_ref()
    }

    /// Whether each value, item and cell that it has is the same in `state`.
    pub fn matches(&mut self, state: &mut State, monitor: &Monitor) -> Result<bool, Stop> {
        let State { current, variables, .. } = state;
        if !self.values.iter().all(|(id, value)| value.scalar() == variables.scalar(Register::of(*id))) {
            return Ok(false);
        }
        if let Some((kept, _)) = &mut self.current
            && !are_same(kept.board.as_mut(), current.board.as_mut(), &mut self.differed_at, monitor)?
        {
            return Ok(false);
        }
        for (id, value) in &mut self.values {
            let register = Register::of(*id);
            let is_same = match (value, variables.held(register)) {
                (ScriptValue::Grid(kept), _) => are_same(
                    Some(&mut kept.board),
                    variables.board(register),
                    &mut self.differed_at,
                    monitor,
                )?,
                (ScriptValue::List(kept), Some(ScriptValue::List(list))) => {
                    let comparer = Comparer { is_exact: true, ..Comparer::new(&variables.texts, monitor) };
                    are_same_lists(kept, list, &mut self.item_differed_at, comparer)?
                }
                (kept, _) => kept.scalar().is_some(),
            };
            if !is_same {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// It compares from the item at `start`, and leaves `start` at an item that differs.
fn are_same_lists(
    one: &List,
    other: &List,
    start: &mut usize,
    mut comparer: Comparer<'_>,
) -> Result<bool, Stop> {
    // Without the outlines, a list that gets deeper in every pass would be walked in every pass.
    if one.is_copy_of(other) || (one.len(), one.outline()) != (other.len(), other.outline()) {
        return Ok(one.is_copy_of(other));
    }
    let first = *start % one.len().max(1);
    for index in (first..one.len()).chain(0..first) {
        if let Some((item, other_item)) = one.get(index).zip(other.get(index))
            && comparer.compare(item, other_item)?.is_ne()
        {
            *start = index;
            return Ok(false);
        }
    }
    Ok(true)
}

/// It compares from the cell at `start` in reading order, and leaves `start` at a cell that differs.
fn are_same(
    one: Option<&mut Board>,
    other: Option<&mut Board>,
    start: &mut usize,
    monitor: &Monitor,
) -> Result<bool, Stop> {
    let (one, other) = match (one, other) {
        (Some(one), Some(other)) if (one.shape(), one.spacing()) == (other.shape(), other.spacing()) => {
            (one, other)
        }
        (one, other) => return Ok(one.is_none() && other.is_none()),
    };
    let (shape, first) = (one.shape(), *start % one.shape().area());
    for index in (first..shape.area()).chain(0..first) {
        monitor.check()?;
        let at = shape.position_of(index);
        let (cell, other_cell) = (one.cell(at, monitor)?, other.cell(at, monitor)?);
        if one.palette().value(cell) != other.palette().value(other_cell) {
            *start = index;
            return Ok(false);
        }
    }
    Ok(true)
}

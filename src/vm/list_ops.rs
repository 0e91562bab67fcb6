//! What ops and built-in functions do with lists.

use std::cmp::Ordering;
use std::sync::Arc;

use super::compare::Comparer;
use super::error::RunError;
use super::fault::{Fault, Faultable};
use super::list::{Items, List, ListItem};
use super::machine::Machine;
use super::op::Register;
use super::scalar::as_cell;
use super::value::ScriptValue;
use crate::base::memory::room_for;
use crate::base::monitor::Monitor;
use crate::grid::{Extreme, Grid, Shape, Spacing, Value};

impl Machine<'_> {
    #[inline]
    pub fn as_list(&self, register: Register) -> Option<&List> {
        if let Some(ScriptValue::List(list)) = self.state.variables.held(register) {
            Some(list)
        } else {
            None
        }
    }

    #[inline]
    pub fn list(&self, register: Register) -> Faultable<&List> {
        self.as_list(register).ok_or_else(|| self.wrong_kind("a list", register))
    }

    /// A copy of the list in `register`, whose items are about to be gone through. A meter is charged for that.
    pub fn whole_list(&mut self, register: Register) -> Faultable<List> {
        let list = self.list(register)?.clone();
        self.spend(list.len() as u64).map(|()| list)
    }

    /// The items of the list in `register`, to change.
    #[inline]
    pub(super) fn items(&mut self, register: Register) -> Faultable<&mut Items> {
        self.spend(self.list(register)?.shared_items() as u64)?;
        self.state.variables.list_mut(register).expect("it has just been a list").change()
    }

    pub fn new_list(&mut self, items: impl IntoIterator<Item = ListItem>) -> Faultable<ListItem> {
        List::of(self.state.variables.ledger(), items).map(ListItem::List)
    }

    /// Where the item that `number` names is in `list`.
    pub(super) fn index_in(&self, list: Register, number: Register) -> Faultable<usize> {
        let (length, number) = (self.list(list)?.len(), self.integer(number)?);
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        index
            .filter(|&index| index < length)
            .ok_or_else(|| Fault::failed(RunError::NoSuchItem { number, length }))
    }

    /// Gives `item` to the one of `names`, or each of them one of its items.
    #[inline]
    pub fn bind(&mut self, names: &[Register], item: ListItem) -> Faultable<()> {
        self.set_item(names[0], item)?;
        if names.len() > 1 {
            let list = self.list_of_length(names[0], names.len())?.clone();
            names.iter().zip(list.iter()).try_for_each(|(&name, item)| self.set_item(name, item.clone()))?;
        }
        Ok(())
    }

    pub(super) fn list_of_length(&self, register: Register, names: usize) -> Faultable<&List> {
        match self.list(register)? {
            list if list.len() == names => Ok(list),
            list => Err(Fault::failed(RunError::WrongLength {
                list: self.shown(register),
                length: list.len(),
                names,
            })),
        }
    }

    /// `left + right`, for two lists. It costs only the second, if the first is changed in place.
    pub(super) fn join(&mut self, to: Register, left: Register, right: Register) -> Faultable<()> {
        let added = self.whole_list(right)?;
        if to == left {
            return self.items(left)?.append(&added);
        }
        let first = self.whole_list(left)?;
        let joined = self.new_list(first.iter().chain(added.iter()).cloned())?;
        self.set_item(to, joined)
    }

    /// `list[number] += right`, where `item` is a copy of that item. It costs only `right`, as [`Self::join`] does.
    pub(super) fn join_to_item(
        &mut self,
        list: Register,
        number: Register,
        mut item: List,
        right: Register,
    ) -> Faultable<()> {
        let (added, index) = (self.whole_list(right)?, self.index_in(list, number)?);
        // Out of its list, it has one owner fewer. It goes back even after a failure.
        self.items(list)?.replace(index, 0.into())?;
        let joined = self.spend(item.shared_items() as u64).and_then(|()| item.change()?.append(&added));
        self.items(list)?.replace(index, ListItem::List(item)).and(joined)
    }

    pub fn order(&mut self, one: &ListItem, other: &ListItem) -> Faultable<Ordering> {
        let mut comparer = Comparer::new(self.texts(), self.monitor);
        let order = comparer.compare(one, other)?;
        self.spend(comparer.steps).map(|()| order)
    }

    /// `min` or `max`: of the items of one list, or of two lists. Of those that tie, it is the first.
    pub(super) fn extreme(&mut self, extreme: Extreme, arguments: &[Register]) -> Faultable<ListItem> {
        if self.as_list(arguments[0]).is_none() {
            arguments.iter().try_for_each(|&argument| self.integer(argument).map(drop))?;
        }
        let better = extreme.pick(Ordering::Less, Ordering::Greater);
        let pick = |items: &mut dyn Iterator<Item = &ListItem>, this: &mut Self| {
            let first = items
                .next()
                .ok_or_else(|| Fault::failed(RunError::EmptyList { function: extreme.name() }))?;
            let mut best = first;
            for item in items {
                best = if this.order(item, best)? == better { item } else { best };
            }
            Ok(best.clone())
        };
        match *arguments {
            [one, other] => pick(
                &mut [self.list(one)?, self.list(other)?].map(|it| ListItem::List(it.clone())).iter(),
                self,
            ),
            _ => pick(&mut self.list(arguments[0])?.clone().iter(), self),
        }
    }

    pub(super) fn total(&mut self, list: Register) -> Faultable<ListItem> {
        let total: i128 = self.integers(list)?.into_iter().map(i128::from).sum();
        let overflow = |_| Fault::failed(RunError::Overflow { calculation: total.to_string() });
        Ok(i64::try_from(total).map_err(overflow)?.into())
    }

    /// The items of the list in `register`, which must be numbers.
    pub fn integers(&mut self, register: Register) -> Faultable<Vec<i64>> {
        let list = self.whole_list(register)?;
        let mut numbers = room_for(list.len())?;
        for item in list.iter() {
            let ListItem::Integer(number) = item else { return Err(self.wrong_item("a number", item)) };
            numbers.push(*number);
        }
        Ok(numbers)
    }

    pub(super) fn sorted(&mut self, list: Register) -> Faultable<ListItem> {
        let list = self.whole_list(list)?;
        let mut items: Vec<&ListItem> = room_for(list.len())?;
        items.extend(list.iter());
        // A sort cannot be left half way.
        let unstoppable = Monitor::default();
        let mut comparer = Comparer::new(self.texts(), &unstoppable);
        items.sort_by(|one, other| comparer.compare(one, other).unwrap_or(Ordering::Equal));
        self.spend(comparer.steps)?;
        self.new_list(items.into_iter().cloned())
    }

    pub(super) fn contains(&mut self, list: Register, wanted: Register) -> Faultable<bool> {
        let (list, wanted) = (self.list(list)?.clone(), self.item(wanted)?);
        let (mut comparer, mut is_found) = (Comparer::new(self.texts(), self.monitor), false);
        for item in list.iter() {
            is_found = comparer.compare(item, &wanted)?.is_eq();
            if is_found {
                break;
            }
        }
        self.spend(comparer.steps).map(|()| is_found)
    }

    /// The cells of `grid`, in reading order.
    pub(super) fn cells(&mut self, grid: Register) -> Faultable<ListItem> {
        let grid = self.share(grid)?;
        self.spend(grid.shape.area() as u64)?;
        let variables = &mut self.state.variables;
        let ledger = Arc::clone(variables.ledger());
        List::of(&ledger, grid.values().map(|value| variables.texts.scalar(value).into())).map(ListItem::List)
    }

    /// The grid whose rows are the lists in `register`. With nothing but characters, it is a grid of those.
    pub(super) fn grid_of_rows(&mut self, register: Register) -> Faultable<Grid> {
        let (list, mut rows, mut cells) = (self.list(register)?.clone(), Vec::new(), 0);
        for item in list.iter() {
            let ListItem::List(row) = item else {
                return Err(self.wrong_item("a list of cells, for a row,", item));
            };
            cells += row.len();
            rows.push(row);
        }
        Shape::checked(list.len() as i64, (cells / list.len().max(1)) as i64).map_err(Fault::failed)?;
        self.spend(cells as u64)?;
        let (mut has_text, mut has_only_characters) = (false, true);
        for item in rows.iter().flat_map(|row| row.iter()) {
            let value = self
                .texts()
                .value(item.scalar().ok_or_else(|| self.wrong_item("a value, for a cell,", item))?);
            has_text |= matches!(value, Value::Text(_));
            has_only_characters &= value.is_character();
        }
        let spacing = if has_text && has_only_characters { Spacing::Unspaced } else { Spacing::Spaced };
        let cell = |item: &ListItem| Some(as_cell(self.texts().value(item.scalar()?), spacing));
        let grid = Grid::from_rows(rows.iter().map(|row| row.iter().filter_map(cell)));
        Ok(Grid { spacing, ..grid.map_err(Fault::error)? })
    }
}

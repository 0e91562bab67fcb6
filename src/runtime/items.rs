//! How the block of a search or of `read moves` divides into numbered items.

use std::sync::Arc;

use super::control::{Pass, for_pass, statements};
use super::error::RunError;
use super::machine::{Flow, Machine};
use super::run::Run;
use crate::base::diagnostic::Error;
use crate::base::progression::Progression;
use crate::base::source::Span;
use crate::ir::{Action, Block, Effects, For, Repeat, Slot, Statement};

/// In a `for` with several ranges, the most combinations of all but the last.
const MOST_GROUPS: usize = 1_000_000;

/// Some items that follow one another, and that one statement gives.
#[derive(Clone)]
pub struct Items<'a> {
    pub statement: &'a Statement,
    kind: Kind<'a>,
}

#[derive(Clone)]
enum Kind<'a> {
    One,
    Repeat(&'a Repeat, u64),
    /// With the values of all its names but the last, and the numbers of that one.
    For(&'a For, Vec<i64>, Progression),
}

impl<'a> Items<'a> {
    /// The items of `statement`, in order. A declaration gives none, and is run, once and now.
    pub fn of(
        machine: &mut impl Machine,
        run: &mut Run<'_>,
        statement: &'a Statement,
    ) -> Result<Vec<Self>, Error> {
        let mut kinds = Vec::new();
        match statement.action() {
            _ if statement.is_declaration() => {
                statements(machine, run, std::slice::from_ref(statement))
                    .or_else(|exit| exit.into_result())?;
            }
            Some(Action::Repeat(repeat)) => {
                kinds
                    .push(Kind::Repeat(repeat, machine.count(run, &repeat.count, "repeat", statement.span)?));
            }
            Some(Action::For(each)) => {
                combinations(machine, run, each, &mut Vec::new(), &mut kinds, statement.span)?
            }
            _ => kinds.push(Kind::One),
        }
        Ok(kinds.into_iter().map(|kind| Self { statement, kind }).collect())
    }

    /// [`Self::of`], unless that makes more than `most` with the `earlier` ones.
    pub fn up_to(
        machine: &mut impl Machine,
        run: &mut Run<'_>,
        statement: &'a Statement,
        earlier: usize,
        most: usize,
    ) -> Result<Vec<Self>, Error> {
        let groups = Self::of(machine, run, statement)?;
        let count = groups.iter().fold(earlier as u128, |count, group| count.saturating_add(group.count()));
        if count > most as u128 {
            let origin = run.reader.origin_of(groups[0].names());
            return Err(run.fail_for(RunError::TooManyItems { count, most }, statement.span, origin));
        }
        Ok(groups)
    }

    pub fn count(&self) -> u128 {
        match &self.kind {
            Kind::One => 1,
            Kind::Repeat(_, count) => (*count).into(),
            Kind::For(_, _, numbers) => numbers.count(),
        }
    }

    /// The names that their count depends on.
    pub fn names(&self) -> Vec<Slot> {
        match &self.kind {
            Kind::One => Vec::new(),
            Kind::Repeat(repeat, _) => repeat.count.names().collect(),
            Kind::For(each, ..) => each
                .counters
                .iter()
                .flat_map(|(_, range)| range.first.names().chain(range.last.names()))
                .collect(),
        }
    }

    /// What one of them can do. The bounds of a loop were worked out beforehand, and do not count.
    pub fn effects(&self) -> Effects {
        match &self.kind {
            Kind::One => self.statement.effects(),
            Kind::Repeat(Repeat { body, .. }, _) | Kind::For(For { body, .. }, ..) => body.effects,
        }
    }

    /// The label, if it is one item that has one.
    pub fn label(&self) -> Option<&'a Arc<str>> {
        if let Some(Action::Labelled(item)) = self.statement.action() { Some(&item.label) } else { None }
    }

    /// Runs the one at `index`, which counts from 0.
    pub fn run(&self, machine: &mut impl Machine, run: &mut Run<'_>, index: u64) -> Flow {
        let span = self.statement.span;
        match &self.kind {
            Kind::One => statements(machine, run, std::slice::from_ref(self.statement)),
            Kind::Repeat(repeat, total) => {
                Pass { body: &repeat.body, span, number: index, total: *total }.run(machine, run)
            }
            Kind::For(each, outer, numbers) => {
                let values = outer.iter().copied().chain([numbers.at(index)]);
                each.counters
                    .iter()
                    .zip(values)
                    .for_each(|((name, _), value)| run.variables.set(name.slot, value));
                for_pass(machine, run, each, span)
            }
        }
    }
}

/// All the items of a block, for codes to pick from.
#[derive(Default)]
pub struct Menu<'a> {
    /// Each with how many items come before it.
    pub groups: Vec<(u128, Items<'a>)>,
    pub count: u128,
}

impl<'a> Menu<'a> {
    pub fn of(machine: &mut impl Machine, run: &mut Run<'_>, block: &'a Block) -> Result<Self, Error> {
        let mut menu = Self::default();
        for statement in &block.statements {
            for items in Items::of(machine, run, statement)? {
                let before = menu.count;
                menu.count += items.count();
                menu.groups.push((before, items));
            }
        }
        Ok(menu)
    }

    /// The items that have the one with `code`, which counts from 1, and its index among them.
    #[inline]
    pub fn item(&self, code: i64) -> Option<(&Items<'a>, u64)> {
        let index = u128::try_from(code).ok()?.checked_sub(1).filter(|&index| index < self.count)?;
        let (before, items) = &self.groups[self.groups.partition_point(|(before, _)| *before <= index) - 1];
        Some((items, (index - before) as u64))
    }
}

/// Adds the items of `each` in which its first names have the values in `outer`.
fn combinations<'a>(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    each: &'a For,
    outer: &mut Vec<i64>,
    kinds: &mut Vec<Kind<'a>>,
    span: Span,
) -> Result<(), Error> {
    let (name, range) = &each.counters[outer.len()];
    let numbers = machine.progression(run, range, span)?;
    if outer.len() + 1 == each.counters.len() {
        kinds.push(Kind::For(each, outer.clone(), numbers));
        return Ok(());
    }
    if numbers.count() + kinds.len() as u128 > MOST_GROUPS as u128 {
        return Err(run.fail(RunError::TooManyCombinations, span));
    }
    (0..numbers.count() as u64).try_for_each(|index| {
        run.check()?;
        run.variables.set(name.slot, numbers.at(index));
        outer.push(numbers.at(index));
        combinations(machine, run, each, outer, kinds, span)?;
        outer.pop();
        Ok(())
    })
}

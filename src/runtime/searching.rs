//! `permute-min` and `permute-max`.

use std::sync::Arc;

use super::error::RunError;
use super::interpreter::Interpreter;
use super::items::Items;
use super::recording::{Recorder, Recording};
use super::{Event, Printed};
use crate::base::diagnostic::Error;
use crate::engine::{Board, Evaluator, Plan, Target};
use crate::grid::{Grid, Permutation, Shape};
use crate::moves::Move;
use crate::search::{self, Goal, MAX_ITEMS, Method, Solution};
use crate::syntax::Span;
use crate::syntax::ast::Search;

/// For a search of up to this many items, an observer is shown every order.
const MOST_ITEMS_LISTED: usize = 4;

struct Item {
    plan: Plan,
    span: Span,
    /// All its moves, if there is an observer and they are few.
    witness: Option<Vec<(Move, Span)>>,
}

impl Interpreter<'_> {
    pub fn search(&mut self, search: &Search, span: Span) -> Result<(), Error> {
        let goal = Goal { extreme: search.extreme, lines: search.lines };
        let items = self.resolve_items(search, span)?;
        let permutations =
            items.iter().map(|item| item.plan.permutation(self.monitor).map(Arc::unwrap_or_clone));
        let permutations = permutations.collect::<Result<Vec<_>, _>>().map_err(Error::new)?;
        let (best, orders) = self.best_order(&permutations, goal, span)?;

        self.announce(Event::Searched { best: &best, orders: &orders }, span)?;
        for &index in &best.order {
            self.carry_out(&items[index], index + 1)?;
        }
        if self.is_observed {
            let sums = self.settled_grid(span)?.line_sums(goal.lines).unwrap_or_default();
            let line = sums.iter().position(|&sum| sum == best.value).unwrap_or_default();
            self.announce(Event::Won { goal, best: &best, line }, span)?;
        }
        self.observer.print(Printed::Text(&format!("{}\n", best.value)))?;
        self.state.order = Some(best.order);
        Ok(())
    }

    fn resolve_items(&mut self, search: &Search, span: Span) -> Result<Vec<Item>, Error> {
        let (shape, mut resolved) = (self.shape(span)?, Vec::new());
        for statement in &search.items.statements {
            let Some(items) = self.items_of(statement)? else { continue };
            let count = resolved.len() as u128 + items.count();
            if count > MAX_ITEMS as u128 {
                return Err(self.fail_for(
                    RunError::TooManyItems { count },
                    statement.span,
                    self.origins.of(items.names()),
                ));
            }
            for index in 0..items.count() as u64 {
                let item = self.resolve_item(items, index, shape, statement.span)?;
                if item.plan.shape() != shape {
                    let error = RunError::ItemChangesShape { item: resolved.len() + 1, from: shape };
                    return Err(self.fail_for(error, statement.span, self.origins.shape));
                }
                resolved.push(item);
            }
        }
        Ok(resolved)
    }

    fn resolve_item(
        &mut self,
        items: Items<'_>,
        index: u64,
        shape: Shape,
        span: Span,
    ) -> Result<Item, Error> {
        let recorder = match self.settings.evaluator {
            Evaluator::Lazy => Recorder::Plan(Plan::new(shape)),
            Evaluator::Eager => Recorder::Scratch(Board::new(Grid::numbered(shape), Evaluator::Eager)),
        };
        let recording = Recording { recorder, witness: self.is_observed.then(Vec::new) };
        let Recording { recorder, witness } = self.record(recording, |this| this.run_item(items, index))?;
        let plan = recorder.into_plan(shape, self.monitor).map_err(Error::new)?;
        Ok(Item { witness: witness.filter(|moves| moves.len() as u128 == plan.moves()), plan, span })
    }

    /// The answer and, for an observer of a small search, every order.
    fn best_order(
        &mut self,
        items: &[Permutation],
        goal: Goal,
        span: Span,
    ) -> Result<(Solution, Vec<Solution>), Error> {
        let method =
            if self.settings.evaluator == Evaluator::Eager { Method::EveryOrder } else { Method::Fast };
        let (settings, monitor) = (search::Settings { method, threads: self.settings.threads }, self.monitor);
        let lists_orders = self.is_observed && items.len() <= MOST_ITEMS_LISTED;
        let grid = self.settled_grid(span)?;
        let found = monitor
            .with_cleanup(|| search::best_order(grid, items, goal, settings, monitor))
            .and_then(|outcome| {
                Ok((
                    outcome,
                    if lists_orders { search::every_order(grid, items, goal, monitor)? } else { Vec::new() },
                ))
            });
        let (outcome, orders) = found.map_err(|error| self.fail(error, span))?;
        self.state.search_nodes += outcome.nodes;
        match outcome.stopped {
            None => Ok((outcome.best, orders)),
            Some(stop) => {
                let Solution { value, order } = outcome.best;
                Err(self.fail(RunError::Unproven { stop, value, order: numbered(&order) }, span))
            }
        }
    }

    fn carry_out(&mut self, item: &Item, number: usize) -> Result<(), Error> {
        let Some(witness) = &item.witness else {
            self.perform(item.span, |target, monitor| item.plan.play(target, 1, monitor))?;
            return self.announce(Event::Item { plan: &item.plan, item: number }, item.span);
        };
        witness.iter().try_for_each(|(step, span)| {
            self.perform(*span, |target, monitor| target.apply(step, monitor))?;
            self.announce(Event::Moved { step, item: Some(number) }, *span)
        })
    }
}

/// An order as users see it: item numbers from 1, with spaces between.
pub fn numbered(order: &[usize]) -> String {
    order.iter().map(|index| (index + 1).to_string()).collect::<Vec<_>>().join(" ")
}

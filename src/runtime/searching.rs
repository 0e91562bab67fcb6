//! `permute-min` and `permute-max`.

use std::sync::Arc;

use super::interpreter::Interpreter;
use super::observer::{Event, Printed, numbered};
use super::printing::outlast_a_closed_pipe;
use crate::base::source::Span;
use crate::engine::{Plan, Target};
use crate::grid::{Extreme, Lines, Permutation};
use crate::search::{self, Goal, MAX_ITEMS, Method, Solution};
use crate::vm::{Exit, Flow, ItemBlock, MoveWitness, Register, RunError};

/// For a search of up to this many items, an observer is shown every order.
const MOST_ITEMS_LISTED: usize = 4;

struct PlannedItem {
    plan: Plan,
    /// Its label, or else its number.
    name: Arc<str>,
    span: Span,
    /// All its moves, if there is an observer and they are few.
    witness: Option<MoveWitness>,
}

impl<'a> Interpreter<'a> {
    /// Carries the items out in their best order, and returns the sum that it gives.
    pub fn best_order(
        &mut self,
        extreme: Extreme,
        lines: Lines,
        block: &'a ItemBlock,
        span: Span,
    ) -> Flow<i128> {
        let (goal, items) = (Goal { extreme, lines }, self.plan_items(block, span)?);
        let permutations =
            items.iter().map(|item| item.plan.permutation(self.machine.monitor).map(Arc::unwrap_or_clone));
        let permutations = permutations.collect::<Result<Vec<_>, _>>()?;
        self.meter_orders(items.len())?;
        let (best, orders) = self.search_orders(&permutations, goal, span)?;

        self.announce(Event::Searched { best: &best, orders: &orders }, span)?;
        for &index in &best.order {
            self.carry_out_planned(&items[index], index + 1)?;
        }
        if self.machine.is_followed || self.output.observer.wants_results() {
            let sums = self.settled_grid(span)?.line_sums(goal.lines).unwrap_or_default();
            let line = sums.iter().position(|&sum| sum == best.value).unwrap_or_default();
            self.announce(Event::Won { goal, best: &best, line }, span)?;
        }
        let order = best.order.iter().map(|&index| Arc::clone(&items[index].name)).collect();
        self.machine.state.outcomes.order = Some(order);
        Ok(best.value)
    }

    /// Prints the number that a search found, or puts it in `result`.
    pub fn deliver(&mut self, number: i128, result: Option<Register>, span: Span) -> Flow {
        let Some(result) = result else { return self.print_line(number, span) };
        let overflow =
            |_| self.environment.fail(RunError::Overflow { calculation: number.to_string() }, span);
        self.machine.set(result, i64::try_from(number).map_err(overflow)?);
        Ok(())
    }

    pub fn print_line(&mut self, result: impl std::fmt::Display, span: Span) -> Flow {
        let outcome = self.output.observer.print(Printed::Text(&format!("{result}\n")));
        outlast_a_closed_pipe(outcome.map_err(Exit::Error), self.machine.code, span)
    }

    fn plan_items(&mut self, block: &'a ItemBlock, span: Span) -> Flow<Vec<PlannedItem>> {
        let (shape, mut planned) = (self.need_grid(span)?, Vec::new());
        for statement in &block.statements {
            for (group, index) in self.items_of(statement, planned.len(), MAX_ITEMS)? {
                let (sides, number) = (*self.machine.sides(), planned.len() + 1);
                let (plan, witness) =
                    self.record(shape, sides, self.machine.is_followed, |this| this.run_item(&group, index))?;
                if plan.shape() != shape {
                    let error = RunError::ItemChangesShape { item: number, from: shape };
                    return Err(self.blame_shape(error, statement.span).into());
                }
                let name = statement.label.clone().unwrap_or_else(|| number.to_string().into());
                planned.push(PlannedItem { plan, name, span: statement.span, witness });
            }
        }
        self.machine.state.variables.release(&block.own_grids);
        Ok(planned)
    }

    /// The answer and, for an observer of a small search, every order.
    fn search_orders(
        &mut self,
        items: &[Permutation],
        goal: Goal,
        span: Span,
    ) -> Flow<(Solution, Vec<Solution>)> {
        let (environment, monitor, grid) =
            (self.environment, self.machine.monitor, &*self.settled_grid(span)?);
        let method = if self.machine.is_lazy() { Method::Fast } else { Method::EveryOrder };
        let settings = search::OrderSettings {
            method,
            threads: environment.search_threads(),
            memory: environment.search_memory(),
        };
        let failed = |error| environment.fail(error, span);
        let outcome = monitor
            .signal()
            .with_cleanup(|| search::best_order(grid, items, goal, settings, monitor))
            .map_err(failed)?;
        let lists_orders = self.machine.is_followed && items.len() <= MOST_ITEMS_LISTED;
        let orders = if lists_orders {
            search::every_order(grid, items, goal, monitor).map_err(failed)?
        } else {
            Vec::new()
        };
        self.machine.state.outcomes.search_nodes += outcome.nodes;
        let Some(stop) = outcome.stopped else { return Ok((outcome.best, orders)) };
        let Solution { value, order } = outcome.best;
        Err(environment.fail(RunError::Unproven { stop, value, order: numbered(&order) }, span).into())
    }

    fn carry_out_planned(&mut self, item: &PlannedItem, number: usize) -> Flow {
        let Some(witness) = &item.witness else {
            self.move_cells(item.span, |target, monitor| item.plan.play(target, 1, monitor))?;
            return self.announce(Event::Item { plan: &item.plan, item: number }, item.span);
        };
        witness.iter().try_for_each(|(step, span)| {
            self.move_cells(*span, |target, monitor| target.apply(step, monitor))?;
            self.announce(Event::Moved { step, item: Some(number) }, *span)
        })
    }
}

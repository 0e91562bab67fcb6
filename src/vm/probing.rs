//! What each op asks about the blanks of a [`Probe`]. A task or a look at cells that is not known here is refused.

use super::builtins::{Builtin, builtin};
use super::code::Code;
use super::error::RunError;
use super::fault::{Fault, Faultable};
use super::machine::Machine;
use super::op::{Address, Op, Operand, Register};
use super::probe::Probe;
use super::task::Task;
use super::value::ScriptValue;
use super::variables::Variables;
use crate::action::{Action, NewGrid, Quantity};
use crate::ir::Effects;

impl Machine<'_> {
    /// Fails if there is a probe, and it refuses the op at `at`.
    #[inline]
    pub fn submit_to_probe(&mut self, at: Address) -> Faultable<()> {
        let Some(probe) = &mut self.probe else { return Ok(()) };
        let verdict = probe.allow(self.code.ops[at as usize], self.code, &self.state.variables);
        verdict.ok_or_else(|| Fault::failed(RunError::NotAMove))
    }
}

impl Probe {
    #[cold]
    fn allow(&mut self, op: Op, code: &Code, variables: &Variables) -> Option<()> {
        use Op::*;
        self.spend()?;
        let value = |register| variables.get(register);
        match op {
            Task { task, .. } => self.allow_task(&code.tasks[task as usize], variables),
            Measure { measure, .. } => match &code.measures[measure as usize].quantity {
                Quantity::Tally(of) => self.ask(&value(of.register)),
                Quantity::LineSum(..) | Quantity::Aggregate { .. } => Some(()),
            },
            Binary { left, right, .. } | JumpIf { left, right, .. } => {
                let is_blank = |side| value(side).scalar().is_some_and(|it| self.blanks.contains_key(&it));
                match (is_blank(left), is_blank(right)) {
                    (true, _) => self.ask(&value(right)),
                    (_, true) => self.ask(&value(left)),
                    _ => self.need_known(&value(left)).and_then(|()| self.need_known(&value(right))),
                }
            }
            Builtin { function, arguments, .. } => {
                self.allow_builtin(builtin(function), &arguments, variables)
            }
            JumpIfInside { row, col, .. } => {
                [row, col].into_iter().try_for_each(|it| self.need_known(&value(it)))
            }
            Copy { .. }
            | Add { .. }
            | Subtract { .. }
            | Prefix { .. }
            | Side { .. }
            | Load { .. }
            | LoadNth { .. }
            | Store { .. }
            | StoreNth { .. }
            | Part { .. }
            | NewList { .. }
            | Push { .. }
            | Pop { .. }
            | TakeItem { .. }
            | Length { .. }
            | CheckLength { .. }
            | Jump { .. }
            | JumpIfTruth { .. }
            | LoopStart(_)
            | LoopNext { .. }
            | LoopEnd(_)
            | Pass { .. }
            | Call(_)
            | Give(_)
            | Return
            | Receive(_)
            | NoteOrigin { .. }
            | Release(_)
            | Leave(_)
            | End => Some(()),
        }
    }

    fn allow_builtin(
        &mut self,
        function: &Builtin,
        arguments: &[Register],
        variables: &Variables,
    ) -> Option<()> {
        match function.name {
            "cells" | "len" | "reversed" => Some(()),
            "places" => self.ask(&variables.get(arguments[0])),
            _ if function.effects.intersects(Effects::LOOKS | Effects::DRAWS) => None,
            _ => arguments.iter().try_for_each(|&it| self.need_known(&variables.get(it))),
        }
    }

    fn allow_task(&mut self, task: &Task, variables: &Variables) -> Option<()> {
        let value = |register| variables.get(register);
        let mut ask = |operand: &Operand| self.ask(&value(operand.register));
        match task {
            Task::Locate(_, find) => ask(&find.value),
            Task::Act(action) => match &**action {
                Action::Move(_) | Action::Cycle(_) | Action::Fill { .. } | Action::ShiftIn { .. } => Some(()),
                Action::Tilt { empty, wall, .. } => wall.iter().chain([empty]).try_for_each(ask),
                Action::Paste { except, .. } => except.iter().try_for_each(ask),
                _ => None,
            },
            // The spacing of a grid that is made from lists depends on their items.
            Task::Grid(_, new) => {
                let NewGrid::Copy(original) = &**new else { return None };
                (!matches!(*value(original.grid.register), ScriptValue::List(_))).then_some(())
            }
            Task::Moves(_) | Task::Unmet(_) | Task::Repeat(..) | Task::Inverse(_) | Task::With(..) => {
                Some(())
            }
            _ => None,
        }
    }
}

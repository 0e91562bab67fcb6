//! The fast path of the ops that need more of the machine than its registers and its cells.

use super::cells::Cells;
use crate::base::monitor::Monitor;
use crate::grid::Shape;
use crate::ir::{BuiltinId, VariableId};
use crate::vm::builtins::builtin;
use crate::vm::code::Code;
use crate::vm::frames::Frames;
use crate::vm::fuel::{Fuel, MAX_PASSES};
use crate::vm::op::{Address, Op, Register, Sources};
use crate::vm::origins::Origins;
use crate::vm::registers::Bank;
use crate::vm::value::ScriptValue;

/// The parts of the machine that ops need besides the registers.
pub struct Surroundings<'a> {
    pub code: &'a Code,
    pub fuel: &'a mut Fuel,
    pub frames: &'a mut Frames,
    pub origins: &'a mut Origins,
    pub monitor: &'a Monitor,
    pub shape: Option<Shape>,
    pub cells: Cells<'a>,
}

impl Surroundings<'_> {
    #[inline(always)]
    pub fn builtin(
        &self,
        registers: &impl Bank,
        function: BuiltinId,
        one: Register,
        other: Register,
    ) -> Option<i64> {
        let body = builtin(function).of_integers?;
        let shape =
            self.shape.or_else(|| builtin(function).effects.is_empty().then_some(Shape::square(1)))?;
        body(registers.integer(one)?, registers.integer(other)?, shape).ok()
    }

    /// Whether the loop has any passes.
    #[cold]
    #[inline(never)]
    pub fn start_loop(&mut self, registers: &mut impl Bank, index: u32) -> Option<bool> {
        let counted = &self.code.loops[index as usize];
        let first = registers.integer(counted.first.register)?;
        let last = registers.integer(counted.last.register)?;
        let further = match registers.integer(counted.step.register)? {
            1 => last.checked_sub(first)?,
            -1 => first.checked_sub(last)?,
            _ => return None,
        };
        let Ok(further) = u64::try_from(further) else { return Some(false) };
        let ration =
            self.fuel.ration.checked_sub(1).filter(|_| further < MAX_PASSES.min(self.fuel.left()))?;
        registers.replace_scalar(counted.counter, first.into())?;
        registers.replace_scalar(counted.end, last.into())?;
        self.fuel.ration = ration;
        Some(true)
    }

    /// Enters the function, and returns where it starts.
    #[inline(always)]
    pub fn call(&mut self, registers: &mut impl Bank, index: u32, caller: Address) -> Option<Address> {
        let call = &self.code.calls[index as usize];
        if self.frames.is_running(call.function) || self.monitor.check().is_err() {
            return None;
        }
        let function = &self.code.functions[call.function as usize];
        // No argument is a parameter of a function that is not running, so to copy some twice is harmless.
        for (parameter, &argument) in function.parameters.iter().zip(&call.arguments) {
            registers.replace_scalar(Register::of(parameter.id), registers.scalar(argument)?)?;
        }
        self.frames.push(call.function, caller);
        Some(function.start)
    }

    /// Ends a call that has nothing to put back or release, and returns the place that made it.
    #[inline(always)]
    pub fn leave(&mut self, registers: &impl Bank) -> Option<Address> {
        let is_plain = |&local: &Register| registers.scalar(local).is_some();
        self.frames.pop_only_call_if(|function| self.code.functions[function].sharing.iter().all(is_plain))
    }

    /// The ops that pass a value to a list or out of a call, or look at what a register is left with.
    #[cold]
    #[inline(never)]
    pub fn hand_over(&mut self, registers: &mut impl Bank, op: &Op) -> Option<()> {
        match *op {
            Op::Push { list, from } => {
                let item = registers.scalar(from)?.into();
                let ScriptValue::List(list) = registers.held_mut(list)? else { return None };
                list.unshared()?.push(item).ok()
            }
            Op::CheckLength { list, length } => {
                matches!(registers.held(list)?, ScriptValue::List(list) if list.len() == length as usize)
                    .then_some(())
            }
            Op::Give(from) => registers.scalar(from).map(|result| self.frames.result = Some(result.into())),
            Op::Receive(to) => {
                to.map_or(Some(()), |to| {
                    registers.replace_scalar(to, self.frames.result.as_ref()?.scalar()?)
                })?;
                self.frames.result = None;
                Some(())
            }
            Op::Release(register) => registers.scalar(register).map(drop),
            _ => None,
        }
    }

    #[cold]
    #[inline(never)]
    pub fn note_origin(&mut self, variable: VariableId, sources: Sources) {
        self.origins.note_origin(variable, self.code.sources_of(sources));
    }
}

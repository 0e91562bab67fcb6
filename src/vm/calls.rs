//! Starts and ends a call.
//!
//! A function's locals have registers of their own, like everything else, so a call only copies its
//! arguments in. Only if that function is running already are its locals set aside, until the call returns.

use smallvec::SmallVec;

use super::code::CallSite;
use super::error::RunError;
use super::fault::{Fault, Faultable};
use super::list::Items;
use super::machine::Machine;
use super::op::{Address, Register};

/// How many calls may be under way inside the first.
const MOST_NESTED_CALLS: usize = 1_000_000;

impl Machine<'_> {
    /// Starts the `call` at `caller`.
    pub(super) fn enter(&mut self, call: &CallSite, caller: Address) -> Faultable<()> {
        let function = &self.code.functions[call.function as usize];
        let arguments =
            call.arguments.iter().map(|&it| self.copy(it)).collect::<Faultable<SmallVec<[_; 4]>>>()?;
        if self.frames.is_running(call.function) {
            if self.depth() > MOST_NESTED_CALLS {
                return Err(Fault::failed(RunError::TooManyCalls));
            }
            self.count_pass()?;
            self.set_aside(&function.locals)?;
        }
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            self.state.variables.put(Register::of(parameter.id), argument);
        }
        self.frames.push(call.function, caller);
        Ok(())
    }

    /// Keeps a copy of all of `locals`, or else of none.
    fn set_aside(&mut self, locals: &[Register]) -> Faultable<()> {
        let mut kept =
            self.frames.set_aside.take().map_or_else(|| Items::new(self.state.variables.ledger(), 0), Ok)?;
        let failure = locals.iter().enumerate().find_map(|(done, &local)| {
            Some((done, self.item(local).and_then(|item| kept.push(item)).err()?))
        });
        (0..failure.as_ref().map_or(0, |(done, _)| *done)).for_each(|_| drop(kept.pop(false)));
        self.frames.set_aside = Some(kept);
        failure.map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// Ends the innermost call, and returns the place that made it.
    pub(super) fn leave(&mut self) -> Address {
        let (variables, is_recursive) = (&mut self.state.variables, self.frames.is_recursive());
        let function = &self.code.functions[self.frames.function().unwrap_or_default() as usize];
        match &mut self.frames.set_aside {
            Some(kept) if is_recursive => {
                for (&local, item) in function.locals.iter().rev().zip(std::iter::from_fn(|| kept.pop(false)))
                {
                    variables.put(local, item.into());
                }
            }
            _ => function.sharing.iter().for_each(|&local| variables.set(local, 0)),
        }
        self.frames.pop()
    }
}

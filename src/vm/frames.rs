//! The calls that are under way. They are on the heap, so their depth costs no stack.
//!
//! A function's locals have registers of their own, like everything else, so a call only copies its
//! arguments in. Only if that function is running already are its locals set aside, until the call returns.

use smallvec::SmallVec;

use super::code::{CallSite, Code};
use super::error::RunError;
use super::fault::{Fault, Faultable};
use super::list::Items;
use super::machine::Machine;
use super::op::{Address, Register};
use super::value::ScriptValue;

/// How many calls may be under way inside the first.
const MOST_NESTED_CALLS: usize = 1_000_000;

#[derive(Clone, Copy)]
struct CallFrame {
    /// Of the op that made the call.
    caller: Address,
    function: u32,
}

pub struct Frames {
    frames: Vec<CallFrame>,
    /// For each function, how many calls of it are under way.
    running: Vec<u32>,
    /// The locals of the calls that a later call of the same function has interrupted. As a list, they count
    /// toward the limit on lists.
    set_aside: Option<Items>,
    /// From the [`super::Op::Give`] of a call to its [`super::Op::Receive`].
    pub(super) result: Option<ScriptValue>,
}

impl Frames {
    pub fn new(code: &Code) -> Self {
        Self { frames: Vec::new(), running: vec![0; code.functions.len()], set_aside: None, result: None }
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The function of the innermost call.
    #[inline(always)]
    pub fn function(&self) -> Option<u32> {
        self.frames.last().map(|frame| frame.function)
    }

    /// The places of the calls, from the outermost.
    pub fn callers(&self) -> impl Iterator<Item = Address> {
        self.frames.iter().map(|frame| frame.caller)
    }

    /// Whether the innermost call has interrupted another of the same function.
    #[inline(always)]
    pub fn is_recursive(&self) -> bool {
        self.function().is_some_and(|function| self.running[function as usize] > 1)
    }

    #[inline(always)]
    pub(super) fn is_running(&self, function: u32) -> bool {
        self.running[function as usize] > 0
    }

    /// The last step of [`Machine::enter`].
    #[inline(always)]
    pub(super) fn push(&mut self, function: u32, caller: Address) {
        self.running[function as usize] += 1;
        self.frames.push(CallFrame { caller, function });
    }

    /// The last step of [`Machine::leave`]. It returns the place that made the call.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Address {
        let frame = self.frames.pop().expect("only a function's code returns");
        self.running[frame.function as usize] -= 1;
        frame.caller
    }
}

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

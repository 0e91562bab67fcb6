//! The calls that are under way. They are on the heap, so their depth costs no stack.
//!
//! A function's locals have registers of their own, like everything else, so a call only copies its
//! arguments in. Only if that function is running already are its locals set aside, until the call returns.

use super::code::{CallSite, Code};
use super::op::{Address, Register};
use super::value::ScriptValue;
use super::variables::Variables;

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
    /// The locals of the calls that a later call of the same function has interrupted.
    set_aside: Vec<ScriptValue>,
}

impl Frames {
    pub fn new(code: &Code) -> Self {
        Self { frames: Vec::new(), running: vec![0; code.functions.len()], set_aside: Vec::new() }
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The function of the innermost call.
    pub fn function(&self) -> Option<u32> {
        self.frames.last().map(|frame| frame.function)
    }

    /// The places of the calls, from the outermost.
    pub fn callers(&self) -> impl Iterator<Item = Address> {
        self.frames.iter().map(|frame| frame.caller)
    }

    /// Starts the `call` at `caller`.
    pub fn enter(&mut self, code: &Code, call: &CallSite, caller: Address, variables: &mut Variables) {
        let function = &code.functions[call.function as usize];
        let arguments: Vec<ScriptValue> =
            call.arguments.iter().map(|&it| variables.get(it).clone()).collect();
        if self.is_running(call.function) {
            self.set_aside.extend(function.locals.iter().map(|&local| variables.get(local).clone()));
        }
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            variables.put(Register::of(parameter.id), argument);
        }
        self.push(call.function, caller);
    }

    /// Ends the innermost call, and returns the place that made it.
    pub fn leave(&mut self, code: &Code, variables: &mut Variables) -> Address {
        let CallFrame { caller, function } = self.frames.pop().expect("only a function's code returns");
        self.running[function as usize] -= 1;
        if self.is_running(function) {
            let locals = &code.functions[function as usize].locals;
            let values = self.set_aside.drain(self.set_aside.len() - locals.len()..);
            locals.iter().zip(values).for_each(|(&local, value)| drop(variables.put(local, value)));
        }
        caller
    }

    #[inline(always)]
    pub(super) fn is_running(&self, function: u32) -> bool {
        self.running[function as usize] > 0
    }

    /// The last step of [`Self::enter`].
    #[inline(always)]
    pub(super) fn push(&mut self, function: u32, caller: Address) {
        self.running[function as usize] += 1;
        self.frames.push(CallFrame { caller, function });
    }

    /// [`Self::leave`], unless there are locals to put back.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Address> {
        let frame = self.frames.pop_if(|frame| self.running[frame.function as usize] == 1)?;
        self.running[frame.function as usize] = 0;
        Some(frame.caller)
    }
}

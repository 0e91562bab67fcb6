//! The calls that are under way. They are on the heap, so their depth costs no stack.

use super::code::Code;
use super::list::Items;
use super::op::Address;
use super::value::ScriptValue;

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
    pub(super) set_aside: Option<Items>,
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

    #[inline(always)]
    pub(super) fn push(&mut self, function: u32, caller: Address) {
        self.running[function as usize] += 1;
        self.frames.push(CallFrame { caller, function });
    }

    /// [`Self::pop`], if the innermost call has interrupted none of its function, and that `is_wanted`.
    #[inline(always)]
    pub(super) fn pop_only_call_if(&mut self, is_wanted: impl FnOnce(usize) -> bool) -> Option<Address> {
        let &CallFrame { caller, function } = self.frames.last()?;
        let running = self.running.get_mut(function as usize).filter(|running| **running == 1)?;
        is_wanted(function as usize).then(|| {
            *running = 0;
            self.frames.pop();
            caller
        })
    }

    /// Returns the place that made the call.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Address {
        let frame = self.frames.pop().expect("only a function's code returns");
        self.running[frame.function as usize] -= 1;
        frame.caller
    }
}

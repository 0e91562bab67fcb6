//! Code for calls, and for the way back from one.

use super::emitter::Emitter;
use crate::action::{Kinds, Leave};
use crate::base::source::Span;
use crate::ir::{BuiltinId, Expr, ExprKind, FunctionId, StoreTarget};
use crate::vm::{Arity, CallSite, Op, Register, builtin};

impl Emitter<'_> {
    /// A call or a change to a list, as a statement.
    pub fn evaluate(&mut self, expr: &Expr) {
        self.sources = self.sources_of(|| expr.variables());
        match &expr.kind {
            ExprKind::Call(function, arguments) => {
                self.call(*function, arguments, expr.span);
                if self.functions.get(*function).has_result {
                    self.emit(Op::Receive(None), expr.span);
                }
            }
            ExprKind::Change(change, list, item) => {
                let result = if item.is_some() { self.temporary() } else { self.sharing_temporary() };
                self.change_list(*change, list, item.as_deref(), result, expr.span);
            }
            _ => drop(self.value(expr, Kinds::ANY)),
        }
    }

    /// An [`Op::Receive`] is to follow, if the function has a result.
    pub fn call(&mut self, function: FunctionId, written: &[Expr], span: Span) {
        let arguments = written.iter().map(|argument| self.value(argument, Kinds::ANY)).collect();
        for (parameter, argument) in self.functions.get(function).parameters.iter().zip(written) {
            // Each call gives a parameter another origin.
            self.note_origin(StoreTarget { variable: parameter.id, is_new: false }, || argument.variables());
        }
        let function = self.function_number(function);
        self.emit(Op::Call(self.code.calls.len() as u32), span);
        self.code.calls.push(CallSite { function, arguments });
    }

    pub fn leave_call(&mut self, result: Option<&Expr>, span: Span) {
        // The return releases whatever the result leaves in a register.
        if let Some(result) = result {
            let from = self.operand(result, Kinds::ANY).register;
            self.emit(Op::Give(from), span);
        }
        self.emit(if self.routines == 0 { Op::Return } else { Op::Leave(Leave::Call) }, span);
    }

    /// The last op of the call, after any others that it needs.
    pub fn call_builtin(&mut self, function: BuiltinId, arguments: &[Expr], to: Register, span: Span) -> Op {
        let (arity, is_plain) = (builtin(function).arity, |it: &Expr| it.kinds(self.kinds) == Kinds::SCALAR);
        if let (Arity::Place, [place]) = (arity, arguments) {
            let (list, row, col) = (self.value(place, Kinds::LIST), self.temporary(), self.temporary());
            self.take_apart(list, &[row, col], place.span);
            return Op::Builtin { function, count: 2, to, arguments: [row, col, col] };
        }
        let has_integers = builtin(function).of_integers.is_some()
            && (!matches!(arity, Arity::Folds) || arguments.iter().any(is_plain));
        let kinds = if has_integers { Kinds::SCALAR } else { Kinds::ANY };
        let mut registers = [arguments.first().map_or(to, |first| self.value(first, kinds)); 3];
        let (folds, mut partial) = (matches!(arity, Arity::Folds), None);
        for (index, argument) in arguments.iter().enumerate().skip(1) {
            if folds && index > 1 {
                let to = *partial.get_or_insert_with(|| {
                    if has_integers { self.temporary() } else { self.sharing_temporary() }
                });
                self.emit_with(
                    Op::Builtin { function, count: 2, to, arguments: registers },
                    span,
                    self.sources,
                );
                registers[0] = to;
            }
            registers[if folds { 1 } else { index }] = self.value(argument, kinds);
        }
        let count = if folds { arguments.len().min(2) } else { arguments.len() } as u8;
        Op::Builtin { function, count, to, arguments: registers }
    }
}

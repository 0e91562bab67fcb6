//! Code for expressions and conditions.

use super::emitter::{Emitter, ShownCondition};
use crate::action::{CellPlace, Connective, Operator, Prefix};
use crate::base::source::Span;
use crate::ir::{BuiltinId, Expr, ExprKind, Link};
use crate::vm::{
    Address, Arity, BuiltinBody, ConditionPart, Constant, Deferred, Op, Operand, Register, builtin,
};

impl Emitter<'_> {
    /// Works out a whole expression, for a statement to use.
    pub fn operand(&mut self, expr: &Expr) -> Operand {
        self.sources = self.sources_of(|| expr.variables());
        Operand { register: self.value(expr), sources: self.sources }
    }

    /// [`Self::operand`] in a routine, for a task to run when it needs the value.
    pub fn deferred(&mut self, expr: &Expr) -> Deferred {
        if self.at_hand(expr).is_some() {
            return Deferred { routine: None, operand: self.operand(expr) };
        }
        let register = self.temporary();
        let routine = self.routine(|emitter| emitter.assign_to(register, expr));
        Deferred { routine: Some(routine), operand: Operand { register, sources: self.sources } }
    }

    /// Works out a whole expression into `to`.
    pub fn assign_to(&mut self, to: Register, expr: &Expr) {
        self.sources = self.sources_of(|| expr.variables());
        self.compute(expr, to);
    }

    /// Tests a whole condition of the statement at `span`, and returns the jumps that are taken if it is `truth`.
    pub fn jumps_if(&mut self, condition: &Expr, truth: bool, span: Span) -> Vec<Address> {
        self.sources = self.sources_of(|| condition.variables());
        self.branch(condition, truth, span)
    }

    /// The jumps that are taken if `condition` holds, and the parts that are to be shown if it does not.
    pub fn jumps_if_met(&mut self, condition: &Expr, span: Span) -> (Vec<Address>, Vec<ConditionPart>) {
        let (mut unused_flags, zero) = (Vec::new(), self.number(0));
        condition.walk(&mut |part| {
            if let ExprKind::Logic(_, operands) = &part.kind {
                unused_flags.extend(operands[1..].iter().map(|_| self.temporary()));
            }
        });
        for &flag in &unused_flags {
            self.emit(Op::Copy { to: flag, from: zero }, span);
        }
        self.condition = Some(ShownCondition { unused_flags, ..ShownCondition::default() });
        let jumps = self.jumps_if(condition, true, span);
        // A name alone is plain to see.
        let shown = self.condition.take().filter(|_| !matches!(condition.kind, ExprKind::Variable(_)));
        (jumps, shown.unwrap_or_default().parts)
    }

    /// The register that already holds `expr`, if one does.
    fn at_hand(&mut self, expr: &Expr) -> Option<Register> {
        Some(match &expr.kind {
            ExprKind::Number(number) => self.number(*number),
            ExprKind::Text(text) => self.constant(Constant::Text(text.clone())),
            ExprKind::Variable(variable) => Register::of(*variable),
            ExprKind::Grid(grid) => Register::of_grid(*grid),
            _ => return None,
        })
    }

    /// A register that holds `expr`, which is a part of the current expression.
    fn value(&mut self, expr: &Expr) -> Register {
        let register = self.at_hand(expr).unwrap_or_else(|| {
            let register = self.temporary();
            self.compute(expr, register);
            register
        });
        if let Some(condition) = self.condition.as_mut().filter(|_| is_worth_showing(expr)) {
            condition.parts.push(ConditionPart {
                span: expr.span,
                value: register,
                was_reached: condition.flag,
            });
        }
        register
    }

    /// Only its last op writes `to`, which may be a variable that `expr` uses.
    fn compute(&mut self, expr: &Expr, to: Register) {
        self.with_temporaries(|this| {
            let op = match &expr.kind {
                ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Variable(_) | ExprKind::Grid(_) => {
                    Op::Copy { to, from: this.value(expr) }
                }
                ExprKind::Side(grid, lines) => Op::Side { lines: *lines, to, grid: Register::of_grid(*grid) },
                ExprKind::Cell(place) => match place.map(&mut |operand, _| this.value(operand)) {
                    CellPlace { grid, first, col: Some(col) } => Op::Load { to, grid, row: first, col },
                    CellPlace { grid, first, col: None } => Op::LoadNth { to, grid, number: first },
                },
                ExprKind::Measure(measure) => {
                    // A query is shown whole.
                    let (condition, sources) = (this.condition.take(), this.sources);
                    let measure = measure.map(&mut |it, _| Operand { register: this.value(it), sources });
                    this.condition = condition;
                    this.code.measures.push(measure);
                    Op::Measure { to, measure: this.code.measures.len() as u32 - 1 }
                }
                ExprKind::Builtin(function, _, arguments) => {
                    this.call_builtin(*function, arguments, to, expr.span)
                }
                ExprKind::Prefixed(prefix, operand) => {
                    Op::Prefix { prefix: *prefix, to, from: this.value(operand) }
                }
                ExprKind::Chain(first, links) => {
                    let (operator, left, right) = this.last_link(first, links);
                    binary(operator, to, left, right)
                }
                ExprKind::Logic(..) => {
                    let (if_false, [zero, one]) =
                        (this.branch(expr, false, expr.span), [0, 1].map(|it| this.number(it)));
                    this.emit(Op::Copy { to, from: one }, expr.span);
                    let past = this.emit(Op::Jump { target: 0 }, expr.span);
                    this.land(if_false);
                    this.aim([past], this.here() + 1);
                    Op::Copy { to, from: zero }
                }
            };
            this.emit_with(op, expr.span, this.sources);
        });
    }

    /// The last op of the call, after any others that it needs.
    fn call_builtin(&mut self, function: BuiltinId, arguments: &[Expr], to: Register, span: Span) -> Op {
        let mut registers = [self.value(&arguments[0]); 3];
        let (folds, mut partial) = (matches!(builtin(function).arity, Arity::Folds), None);
        for (index, argument) in arguments.iter().enumerate().skip(1) {
            if folds && index > 1 {
                let to = *partial.get_or_insert_with(|| self.temporary());
                self.emit_with(Op::Builtin { function, to, arguments: registers }, span, self.sources);
                registers[0] = to;
            }
            registers[if folds { 1 } else { index }] = self.value(argument);
        }
        Op::Builtin { function, to, arguments: registers }
    }

    /// Works a chain out as far as its last operator, and returns that with its operands.
    fn last_link(&mut self, first: &Expr, links: &[Link]) -> (Operator, Register, Register) {
        let (mut left, (last, earlier)) =
            (self.value(first), links.split_last().expect("a chain has a link"));
        if !earlier.is_empty() {
            let to = self.temporary();
            for link in earlier {
                let right = self.with_temporaries(|this| this.value(&link.operand));
                self.emit_with(binary(link.operator, to, left, right), link.span, self.sources);
                left = to;
            }
        }
        (last.operator, left, self.value(&last.operand))
    }

    /// The jumps that are taken if `expr` is `truth`. A text there is an error at `span`.
    fn branch(&mut self, expr: &Expr, truth: bool, span: Span) -> Vec<Address> {
        self.with_temporaries(|this| match &expr.kind {
            ExprKind::Prefixed(Prefix::Not, operand) => this.branch(operand, !truth, expr.span),
            ExprKind::Logic(connective, operands) => this.branch_on_logic(*connective, operands, truth),
            ExprKind::Chain(first, links)
                if let Some(opposite) = links[links.len() - 1].operator.opposite() =>
            {
                let (written, left, right) = this.last_link(first, links);
                let operator = if truth { written } else { opposite };
                let op = Op::JumpIf { operator, orders: Op::orders(operator), left, right, target: 0 };
                vec![this.emit_with(op, expr.span, this.sources)]
            }
            ExprKind::Builtin(function, _, arguments)
                if let ([one, other], BuiltinBody::Integers(_)) =
                    (&arguments[..], builtin(*function).body) =>
            {
                let arguments = [this.value(one), this.value(other)];
                let op = Op::JumpIfBuiltin { truth, function: *function, arguments, target: 0 };
                vec![this.emit_with(op, expr.span, this.sources)]
            }
            _ => {
                let value = this.value(expr);
                vec![this.emit_with(Op::JumpIfTruth { truth, value, target: 0 }, span, this.sources)]
            }
        })
    }

    fn branch_on_logic(&mut self, connective: Connective, operands: &[Expr], truth: bool) -> Vec<Address> {
        // An operand that is this decides the whole, which is then this too.
        let decisive = connective == Connective::Or;
        let (mut taken, mut not_taken) = (Vec::new(), Vec::new());
        let outer_flag = self.condition.as_ref().and_then(|condition| condition.flag);
        for (index, operand) in operands.iter().enumerate() {
            if index > 0 {
                self.flag_as_reached(operand.span);
            }
            let wanted = if index + 1 == operands.len() { truth } else { decisive };
            let jumps = self.branch(operand, wanted, operand.span);
            if wanted == truth { &mut taken } else { &mut not_taken }.extend(jumps);
        }
        self.land(not_taken);
        self.condition.iter_mut().for_each(|condition| condition.flag = outer_flag);
        taken
    }

    fn flag_as_reached(&mut self, span: Span) {
        let Some(condition) = &mut self.condition else { return };
        condition.flag = condition.unused_flags.pop();
        if let Some(flag) = condition.flag {
            let one = self.number(1);
            self.emit(Op::Copy { to: flag, from: one }, span);
        }
    }
}

pub fn binary(operator: Operator, to: Register, left: Register, right: Register) -> Op {
    match operator {
        Operator::Plus => Op::Add { to, left, right },
        Operator::Minus => Op::Subtract { to, left, right },
        _ => Op::Binary { operator, to, left, right },
    }
}

/// Whether a failed condition gives its value: for a name, and for whatever comes from a grid.
fn is_worth_showing(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) | ExprKind::Side(..) | ExprKind::Cell(_) | ExprKind::Measure(_) => true,
        ExprKind::Builtin(_, _, arguments) => arguments.iter().any(|argument| argument.as_grid().is_some()),
        _ => false,
    }
}

//! Code for expressions and conditions.

use super::emitter::{Emitter, ShownCondition};
use crate::action::{CellPlace, Connective, Kinds, Operator, Prefix};
use crate::base::source::Span;
use crate::ir::{Expr, ExprKind, GridRef, Link};
use crate::vm::{Address, ConditionPart, Constant, Deferred, Op, Operand, Register, builtin};

impl Emitter<'_> {
    /// Works out a whole expression, for a statement that takes these `kinds`.
    pub fn operand(&mut self, expr: &Expr, kinds: Kinds) -> Operand {
        self.sources = self.sources_of(|| expr.variables());
        Operand { register: self.value(expr, kinds), sources: self.sources }
    }

    /// [`Self::operand`] in a routine, for a task to run when it needs the value.
    pub fn deferred(&mut self, expr: &Expr) -> Deferred {
        if self.at_hand(expr).is_some() {
            return Deferred { routine: None, operand: self.operand(expr, Kinds::NO_SCALAR) };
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

    /// Whether another operand of its statement can change `expr`, which is a name or `grid`.
    pub fn is_changed(&self, expr: &Expr) -> bool {
        expr.as_variable()
            .map_or(self.changes.current_grid && expr.as_grid() == Some(GridRef::Current), |variable| {
                self.changes.variables.contains(&variable)
            })
    }

    /// Whether a register with `expr` in it, where these `kinds` are taken, may keep a list or a grid of another's.
    pub fn may_share(&self, expr: &Expr, kinds: Kinds) -> bool {
        !matches!(expr.kind, ExprKind::Chain(..))
            && (expr.kinds(self.kinds) & kinds).intersects(Kinds::NO_SCALAR)
    }

    /// A register that holds `expr`, which is a part of the current expression. Where only a list or a grid
    /// is taken, it is to be looked into, and is seen as the other operands leave it.
    pub fn value(&mut self, expr: &Expr, kinds: Kinds) -> Register {
        let is_copied = kinds.contains(Kinds::SCALAR) && self.is_changed(expr);
        let register = self.at_hand(expr).filter(|_| !is_copied).unwrap_or_else(|| {
            let register =
                if self.may_share(expr, kinds) { self.sharing_temporary() } else { self.temporary() };
            self.compute(expr, register);
            register
        });
        if let Some(condition) =
            self.condition.as_mut().filter(|_| kinds.contains(Kinds::SCALAR) && is_worth_showing(expr))
        {
            condition.parts.push(ConditionPart {
                span: expr.span,
                value: register,
                was_reached: condition.flag,
            });
        }
        register
    }

    /// Only its last op writes `to`, which may be a variable that `expr` uses.
    pub fn compute(&mut self, expr: &Expr, to: Register) {
        self.with_temporaries(|this| {
            let op = match &expr.kind {
                ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Variable(_) | ExprKind::Grid(_) => {
                    Op::Copy { to, from: this.at_hand(expr).unwrap_or(to) }
                }
                ExprKind::Side(grid, lines) => {
                    Op::Side { lines: *lines, to, grid: this.value(grid, Kinds::GRID) }
                }
                ExprKind::Cell(place) => {
                    load(to, place.map(&mut |operand, kinds| this.value(operand, kinds)))
                }
                ExprKind::Measure(measure) => {
                    let measure = this.shown_whole(|this| measure.map(&mut |it, kinds| this.part(it, kinds)));
                    this.code.measures.push(measure);
                    Op::Measure { to, measure: this.code.measures.len() as u32 - 1 }
                }
                ExprKind::Part(part) => {
                    let part = part.map(&mut |it, kinds| this.part(it, kinds));
                    this.code.parts.push(part);
                    Op::Part { to, part: this.code.parts.len() as u32 - 1 }
                }
                ExprKind::List(_) | ExprKind::Comprehension(_) if to.index() > this.code.variables => {
                    return this.shown_whole(|this| this.fill_list(to, expr));
                }
                ExprKind::List(_) | ExprKind::Comprehension(_) => {
                    Op::Copy { to, from: this.value(expr, Kinds::LIST) }
                }
                ExprKind::Builtin(call, arguments) => {
                    this.call_builtin(call.function, arguments, to, expr.span)
                }
                ExprKind::Call(function, arguments) => {
                    this.call(*function, arguments, expr.span);
                    Op::Receive(Some(to))
                }
                ExprKind::Change(change, list, item) => {
                    let result = this.sharing_temporary();
                    this.shown_whole(|this| {
                        this.change_list(*change, list, item.as_deref(), result, expr.span)
                    });
                    Op::Copy { to, from: result }
                }
                ExprKind::Prefixed(prefix, operand) => {
                    Op::Prefix { prefix: *prefix, to, from: this.value(operand, Kinds::SCALAR) }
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

    fn part(&mut self, expr: &Expr, kinds: Kinds) -> Operand {
        Operand { register: self.value(expr, kinds), sources: self.sources }
    }

    /// Has `write` add ops whose parts a failed condition does not show.
    fn shown_whole<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (condition, sources) = (self.condition.take(), self.sources);
        let written = write(self);
        (self.condition, self.sources) = (condition, sources);
        written
    }

    /// Works a chain out as far as its last operator, and returns that with its operands.
    fn last_link(&mut self, first: &Expr, links: &[Link]) -> (Operator, Register, Register) {
        let (kinds, (last, earlier)) =
            (self.kinds_in(first, links), links.split_last().expect("a chain has a link"));
        let mut left = self.value(first, kinds);
        if !earlier.is_empty() {
            let to = self.temporary();
            for link in earlier {
                self.with_temporaries(|this| {
                    let right = this.value(&link.operand, kinds);
                    this.emit_with(binary(link.operator, to, left, right), link.span, this.sources);
                });
                left = to;
            }
        }
        (last.operator, left, self.value(&last.operand, kinds))
    }

    /// What the operands of a chain can usefully be. Beside a number, only a number is.
    fn kinds_in(&self, first: &Expr, links: &[Link]) -> Kinds {
        let is_plain =
            |link: &Link| !link.operator.takes_lists() || link.operand.kinds(self.kinds) == Kinds::SCALAR;
        if first.kinds(self.kinds) == Kinds::SCALAR || links.iter().any(is_plain) {
            Kinds::SCALAR
        } else {
            Kinds::ANY
        }
    }

    fn sides_may_share(&self, first: &Expr, links: &[Link]) -> bool {
        let is_at_hand = |side: &Expr| {
            matches!(side.kind, ExprKind::Variable(_) | ExprKind::Grid(_)) && !self.is_changed(side)
        };
        let kinds = self.kinds_in(first, links);
        [first, &links[links.len() - 1].operand]
            .into_iter()
            .any(|side| !is_at_hand(side) && self.may_share(side, kinds))
    }

    /// The jumps that are taken if `expr` is `truth`. A text there is an error at `span`.
    pub fn branch(&mut self, expr: &Expr, truth: bool, span: Span) -> Vec<Address> {
        self.with_temporaries(|this| match &expr.kind {
            ExprKind::Prefixed(Prefix::Not, operand) => this.branch(operand, !truth, expr.span),
            ExprKind::Logic(connective, operands) => this.branch_on_logic(*connective, operands, truth),
            // A jump would pass the ops that release the sides.
            ExprKind::Chain(first, links)
                if let Some(opposite) = links[links.len() - 1].operator.opposite()
                    && !this.sides_may_share(first, links) =>
            {
                let (written, left, right) = this.last_link(first, links);
                let operator = if truth { written } else { opposite };
                let op = Op::JumpIf { operator, orders: Op::orders(operator), left, right, target: 0 };
                vec![this.emit_with(op, expr.span, this.sources)]
            }
            ExprKind::Builtin(call, arguments)
                if let ([row, col], "inside") = (&arguments[..], builtin(call.function).name) =>
            {
                let [row, col] = [row, col].map(|argument| this.value(argument, Kinds::SCALAR));
                let op = Op::JumpIfInside { truth, row, col, target: 0 };
                vec![this.emit_with(op, expr.span, this.sources)]
            }
            _ => {
                let value = this.value(expr, Kinds::SCALAR);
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

pub fn load(to: Register, place: CellPlace<Register>) -> Op {
    match place {
        CellPlace { grid, first, col: Some(col) } => Op::Load { to, grid, row: first, col },
        CellPlace { grid, first, col: None } => Op::LoadNth { to, grid, number: first },
    }
}

pub fn binary(operator: Operator, to: Register, left: Register, right: Register) -> Op {
    match operator {
        Operator::Plus => Op::Add { to, left, right },
        Operator::Minus => Op::Subtract { to, left, right },
        _ => Op::Binary { operator, to, left, right },
    }
}

/// Whether a failed condition gives its value: for a name, and for whatever comes from a grid, a list or a call.
fn is_worth_showing(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) | ExprKind::Side(..) | ExprKind::Cell(_) | ExprKind::Measure(_) => true,
        ExprKind::Call(..) | ExprKind::Change(..) => true,
        ExprKind::Builtin(call, _) => builtin(call.function).of_integers.is_none(),
        _ => false,
    }
}

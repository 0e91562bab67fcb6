//! Code for `for`, `while`, and the passes of a `repeat`.

use super::emitter::Emitter;
use crate::action::{Leave, Range};
use crate::base::source::Span;
use crate::ir::{Block, Effects, Expr, ExprKind, StoreTarget, Variable};
use crate::vm::{
    Address, CountedLoop, Counters, EnclosureKind, LoopBody, Op, Operand, Register, RepeatBody, Routine,
    Sources, Task,
};

/// A loop's body, whose `break` has yet to learn where the loop ends.
struct OpenLoop {
    enclosure: u32,
    start: Address,
    next_pass: Address,
}

impl Emitter<'_> {
    pub fn for_loop(&mut self, counters: &[(Variable, Range<Expr>)], body: &Block, span: Span) {
        let (outermost, may_end_early) =
            (self.code.loops.len() as u32, body.effects().intersects(Effects::LEAVES));
        let mut open = Vec::new();
        for (variable, range) in counters {
            let Range { first, last, step } = range.map(|bound| self.fixed(bound));
            let step =
                step.unwrap_or_else(|| Operand { register: self.number(1), sources: Sources::default() });
            let (counter, end, index) =
                (Register::of(variable.id), self.temporary(), self.code.loops.len() as u32);
            self.code.loops.push(CountedLoop { counter, first, last, step, end, may_end_early, exit: 0 });
            self.note_origin(StoreTarget { variable: variable.id, is_new: true }, || range.last.variables());
            self.emit(Op::LoopStart(index), span);
            open.push((index, Op::LoopNext { counter, end, step: step.register, body: self.here() }));
        }
        let variables = counters.iter().map(|(variable, _)| *variable).collect();
        let innermost = open.last().map(|(_, next)| *next);
        let passes = self.loop_body(Counters::For(variables, Some(outermost)), None, body, innermost, span);
        for (depth, (index, next)) in open.into_iter().rev().enumerate() {
            if depth > 0 {
                self.emit(next, span);
            }
            if may_end_early {
                self.emit(Op::LoopEnd(index), span);
            }
            self.code.loops[index as usize].exit = self.here();
        }
        self.end_loop(&passes);
    }

    /// A bound of a range, in a register that the loop's body cannot change.
    fn fixed(&mut self, bound: &Expr) -> Operand {
        if !matches!(bound.kind, ExprKind::Variable(_)) {
            return self.operand(bound);
        }
        let register = self.temporary();
        self.assign_to(register, bound);
        Operand { register, sources: self.sources }
    }

    /// The test comes after the body, so that a pass takes one jump.
    pub fn while_loop(&mut self, condition: &Expr, body: &Block, span: Span) {
        let (pass, zero) = (self.temporary(), self.number(0));
        self.emit(Op::Copy { to: pass, from: zero }, span);
        let to_the_test = self.emit(Op::Jump { target: 0 }, span);
        let passes =
            self.loop_body(Counters::While { pass }, Some(Op::Pass { counter: pass }), body, None, span);
        self.land([to_the_test]);
        let again = self.jumps_if(condition, true, span);
        self.aim(again, passes.start);
        self.end_loop(&passes);
    }

    pub fn repeat_body(&mut self, body: &Block, span: Span) -> RepeatBody {
        let ([pass, last, total], step) = ([(); 3].map(|()| self.temporary()), self.number(1));
        let routine = self.routine(|this| {
            let next = Op::LoopNext { counter: pass, end: last, step, body: this.here() };
            let passes = this.loop_body(Counters::Repeat { pass, total }, None, body, Some(next), span);
            this.emit(Op::End, span);
            // A `break` leaves the routine, for the runtime to end the loop.
            this.end_loop(&passes);
            this.emit(Op::Leave(Leave::Loop), span);
        });
        RepeatBody { routine, pass, last, total, summary: body.summary.clone() }
    }

    /// One pass of a `for` among items.
    pub fn item_pass(&mut self, counters: Vec<Variable>, body: &Block, span: Span) -> Routine {
        self.routine(|this| {
            let passes = this.loop_body(Counters::For(counters, None), None, body, None, span);
            this.end_loop(&passes);
        })
    }

    /// One pass of `body`, between the ops that start and end it.
    fn loop_body(
        &mut self,
        counters: Counters,
        first: Option<Op>,
        body: &Block,
        last: Option<Op>,
        span: Span,
    ) -> OpenLoop {
        let (start, mut next_pass) = (self.here(), 0);
        let enclosure =
            self.enclosed(EnclosureKind::Loop(LoopBody { span, counters, next_pass, exit: 0 }), |this| {
                first.map(|op| this.emit(op, span));
                if body.effects().intersects(Effects::READS) {
                    this.task(span, |this| Task::ReadingPass(this.routine(|this| this.block(body))));
                } else {
                    this.block(body);
                }
                next_pass = this.here();
                last.map(|op| this.emit(op, span));
            });
        OpenLoop { enclosure, start, next_pass }
    }

    /// Ends the loop here. A `break` or a `continue` with nothing to unwind on its way becomes a jump.
    fn end_loop(&mut self, &OpenLoop { enclosure, start, next_pass }: &OpenLoop) {
        let exit = self.here();
        if let EnclosureKind::Loop(body) = &mut self.code.enclosures[enclosure as usize].kind {
            (body.next_pass, body.exit) = (next_pass, exit);
        }
        for at in start..next_pass {
            match self.code.ops[at as usize] {
                _ if self.code.site(at).enclosure != Some(enclosure) => {}
                Op::Leave(Leave::Pass) => self.aim([at], next_pass),
                Op::Leave(Leave::Loop) => self.aim([at], exit),
                _ => {}
            }
        }
    }
}

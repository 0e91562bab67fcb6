//! Code for blocks and statements.

use std::sync::Arc;

use super::emitter::Emitter;
use super::expression::binary;
use crate::action::CellPlace;
use crate::base::source::Span;
use crate::ir::{
    Block, Destination, Effects, Expr, FunctionId, Place, Question, Search, Statement, StatementKind,
    StoreTarget, VariableId,
};
use crate::vm::{CallSite, EnclosureKind, Op, Register, Task, UnmetCondition};

/// What an assignment gives.
#[derive(Clone, Copy)]
enum Given<'a> {
    Expr(&'a Expr),
    /// The result of a search.
    Held(Register),
}

impl Emitter<'_> {
    /// The statements of a text. If it ends in an `if`, the next text may start with its `else`.
    pub fn top_level(&mut self, body: &Block) {
        let [earlier @ .., Statement { kind: StatementKind::If(arms, None), span, .. }] =
            &body.statements[..]
        else {
            return self.statements(&body.statements);
        };
        self.statements(earlier);
        self.task(*span, |_| Task::NoteIf(true));
        self.choice(arms, *span, |this| this.task(*span, |_| Task::NoteIf(false)));
    }

    pub fn block(&mut self, block: &Block) {
        if block.own_grids.is_empty() {
            return self.statements(&block.statements);
        }
        self.enclosed(EnclosureKind::Grids(block.own_grids.clone()), |this| {
            this.statements(&block.statements)
        });
        for &grid in &block.own_grids {
            self.emit(Op::Release(grid), Span::default());
        }
    }

    pub fn statements(&mut self, statements: &[Statement]) {
        for (index, statement) in statements.iter().enumerate() {
            self.with_temporaries(|this| this.statement(statement, &statements[index + 1..]));
        }
    }

    fn statement(&mut self, statement: &Statement, later: &[Statement]) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Moves(moves) => self.task(span, |_| Task::Moves(Arc::clone(moves))),
            StatementKind::Act(action) => {
                let action = action.map(&mut |operand, _| self.operand(operand));
                self.task(span, |_| Task::Act(Box::new(action)));
            }
            StatementKind::Assign(destination, value) => self.assign(destination, Given::Expr(value), span),
            StatementKind::Grid(store, new) => {
                let new = new.map(&mut |operand, _| self.operand(operand));
                self.task(span, |_| Task::Grid(StoreTarget::grid(*store), Box::new(new)));
            }
            StatementKind::Locate(stores, written) => {
                let find = written.map(&mut |operand, _| self.operand(operand));
                self.task(span, |_| Task::Locate(stores.map(|store| store.variable), Box::new(find)));
                stores.iter().for_each(|&store| self.note_origin(store, || written.value.variables()));
            }
            StatementKind::Require(condition) => self.check(condition, false, span),
            StatementKind::Assert(condition) => self.check(condition, true, span),
            StatementKind::Call(function, arguments) => self.call(*function, arguments, span),
            StatementKind::Leave(leave) => drop(self.emit(Op::Leave(*leave), span)),
            StatementKind::Group(body) => self.block(body),
            StatementKind::Labelled(item) => self.block(&item.body),
            StatementKind::Inverse(body) => {
                self.task(span, |this| Task::Inverse(this.routine(|it| it.block(body))))
            }
            StatementKind::Line(body) => {
                self.task(span, |this| Task::Line(this.routine(|it| it.block(body))))
            }
            StatementKind::Repeat(count, body) => {
                let count = self.operand(count);
                self.task(span, |this| Task::Repeat(count, Box::new(this.repeat_body(body, span))));
            }
            StatementKind::For(counters, body) => self.for_loop(counters, body, span),
            StatementKind::While(condition, body) => self.while_loop(condition, body, span),
            StatementKind::If(arms, otherwise) => {
                self.choice(arms, span, |this| otherwise.iter().for_each(|body| this.block(body)));
            }
            StatementKind::Search(search, result) => self.search(search, result.as_deref(), span),
            StatementKind::GroupSize(items) => {
                self.task(span, |this| Task::GroupSize(this.item_block(items)))
            }
            StatementKind::Read(numbers) => self.task(span, |this| {
                Task::Read(numbers.iter().map(|number| number.map(|bound| this.deferred(bound))).collect())
            }),
            StatementKind::ReadGrid(store, read) => {
                self.task(span, |this| {
                    Task::ReadGrid(Box::new(this.grid_input(StoreTarget::grid(*store), read, later)))
                });
            }
            StatementKind::ReadMoves(read) => {
                self.task(span, |this| Task::ReadMoves(Box::new(this.moves_input(read))))
            }
        }
    }

    fn assign(&mut self, destination: &Destination, given: Given<'_>, span: Span) {
        let register = |this: &mut Self| match given {
            Given::Expr(value) => this.operand(value).register,
            Given::Held(register) => register,
        };
        match (&destination.place, destination.operator, given) {
            (Place::Variable(store), None, Given::Expr(value)) => {
                self.assign_to(Register::of(store.variable), value);
                self.note_origin(*store, || value.variables());
            }
            (Place::Variable(store), None, Given::Held(from)) => {
                self.emit(Op::Copy { to: Register::of(store.variable), from }, span);
                self.note_origin(*store, Vec::new);
            }
            (Place::Variable(store), Some(operator), _) => {
                let (variable, change) = (Register::of(store.variable), register(self));
                self.emit(binary(operator, variable, variable, change), span);
            }
            (Place::Cell(place), operator, _) => {
                let numbers = std::iter::once(&place.first).chain(&place.col);
                let sources = self.sources_of(|| numbers.flat_map(Expr::variables).collect());
                let (place, from) =
                    (place.map(&mut |operand, _| self.operand(operand).register), register(self));
                let op = match place {
                    CellPlace { grid, first, col: Some(col) } => {
                        Op::Store { operator, grid, row: first, col, from }
                    }
                    CellPlace { grid, first, col: None } => {
                        Op::StoreNth { operator, grid, number: first, from }
                    }
                };
                self.emit_with(op, span, sources);
            }
        }
    }

    /// Notes that `store` gets a value that was worked out from `variables`.
    pub fn note_origin(&mut self, store: StoreTarget, variables: impl FnOnce() -> Vec<VariableId>) {
        if self.input_flow.concerns(store.variable) {
            let sources = self.sources_of(variables);
            if !(store.is_new && self.input_flow.stands_in(store.variable, self.code.sources_of(sources))) {
                self.emit(Op::NoteOrigin { variable: store.variable, sources }, Span::default());
            }
        }
    }

    /// A `require` or an `assert`.
    fn check(&mut self, condition: &Expr, is_assertion: bool, span: Span) {
        let (if_met, parts) = self.jumps_if_met(condition, span);
        let (sources, looks) = (self.sources, condition.effects().contains(Effects::LOOKS));
        self.task(span, |_| Task::Unmet(Box::new(UnmetCondition { is_assertion, sources, looks, parts })));
        self.land(if_met);
    }

    fn call(&mut self, function: FunctionId, written: &[Expr], span: Span) {
        let arguments = written.iter().map(|argument| self.operand(argument).register).collect();
        for (parameter, argument) in self.functions.get(function).parameters.iter().zip(written) {
            // Each call gives a parameter another origin.
            self.note_origin(StoreTarget { variable: parameter.id, is_new: false }, || argument.variables());
        }
        let function = self.function_number(function);
        self.emit(Op::Call(self.code.calls.len() as u32), span);
        self.code.calls.push(CallSite { function, arguments });
    }

    fn choice(&mut self, arms: &[(Expr, Block)], span: Span, otherwise: impl FnOnce(&mut Self)) {
        let mut to_the_end = Vec::new();
        let mut if_false = Vec::new();
        for (index, (condition, body)) in arms.iter().enumerate() {
            to_the_end.extend((index > 0).then(|| self.emit(Op::Jump { target: 0 }, span)));
            self.land(if_false);
            if_false = self.jumps_if(condition, false, span);
            self.block(body);
        }
        let jump = self.emit(Op::Jump { target: 0 }, span);
        otherwise(self);
        if self.here() == jump + 1 {
            // There is no `else` to jump over.
            self.code.ops.pop();
            self.code.sites.pop();
            self.land(if_false);
        } else {
            self.aim(if_false, jump + 1);
            to_the_end.push(jump);
        }
        self.land(to_the_end);
    }

    fn search(&mut self, search: &Search, result: Option<&Destination>, span: Span) {
        let register = result.map(|_| self.temporary());
        self.task(span, |this| {
            let question = match &search.question {
                Question::BestOrder(extreme, lines) => Question::BestOrder(*extreme, *lines),
                Question::Shortest { aim, within } => Question::Shortest {
                    aim: aim.map(&mut |operand, _| this.deferred(operand)),
                    within: within.as_ref().map(|most| this.deferred(most)),
                },
            };
            Task::Search(Box::new(question), this.item_block(&search.items), register)
        });
        if let Some((destination, register)) = result.zip(register) {
            self.assign(destination, Given::Held(register), span);
        }
    }
}

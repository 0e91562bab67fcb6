//! What each statement is made of. Every pass that is not about one kind of statement goes by this.

use super::expression::{Expr, ExprKind, FunctionId, VariableId};
use super::reading::{Extent, NumberRead};
use super::statement::{Block, Place, Question, Statement, StatementKind, StoreTarget};
use crate::action::Kinds;

/// A direct part of a statement.
#[derive(Clone, Copy)]
pub enum Child<'a> {
    Operand(&'a Expr, Kinds),
    Block(&'a Block),
    /// It gives this variable something, or changes a cell or an item of it.
    Store(StoreTarget),
    /// It gives this variable a number from the input.
    Read(VariableId),
    /// One of its operands makes this call.
    Call(FunctionId, &'a [Expr]),
}

type Visitor<'v, 'a> = &'v mut dyn FnMut(Child<'a>);

impl Statement {
    /// Calls `visit` with each of its parts, in written order but for what it stores, which comes last.
    pub fn for_each_child<'a>(&'a self, visit: Visitor<'_, 'a>) {
        self.for_each_written_child(&mut |child| {
            visit(child);
            if let Child::Operand(operand, _) = child {
                operand.for_each_change(visit);
            }
        });
    }

    fn for_each_written_child<'a>(&'a self, visit: Visitor<'_, 'a>) {
        use StatementKind::*;
        let value = |expr: &'a Expr| Child::Operand(expr, Kinds::SCALAR);
        let anything = |expr: &'a Expr| Child::Operand(expr, Kinds::ANY);
        match &self.kind {
            Moves(_) | Leave(_) => {}
            Act(action) => drop(action.map(&mut |expr, kind| visit(Child::Operand(expr, kind)))),
            Assign(destination, source) => {
                visit(anything(source));
                destination.place.for_each_child(visit);
            }
            Unpack(places, source) => {
                visit(anything(source));
                places.iter().for_each(|place| place.for_each_child(visit));
            }
            Grid(store, new) => {
                new.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
                store.map(Child::Store).into_iter().for_each(visit);
            }
            Locate(stores, find) => {
                find.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
                stores.map(Child::Store).into_iter().for_each(visit);
            }
            Require(condition) | Assert(condition) => visit(value(condition)),
            Evaluate(expr) => visit(anything(expr)),
            Return(result) => result.iter().map(anything).for_each(visit),
            With(variable, body) => [Child::Block(body), changed(*variable)].into_iter().for_each(visit),
            Group(body) | Inverse(body) | GroupSize(body) | Line(body) => visit(Child::Block(body)),
            Labelled(item) => {
                item.as_read
                    .iter()
                    .flat_map(|label| &label.holes)
                    .for_each(|(_, hole)| hole.for_each_child(visit));
                visit(Child::Block(&item.body));
            }
            Repeat(head, body) | While(head, body) => {
                [value(head), Child::Block(body)].into_iter().for_each(visit)
            }
            For(counters, body) => {
                for counter in counters {
                    counter.over.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
                }
                visit(Child::Block(body));
            }
            If(arms, otherwise) => {
                let arms = arms.iter().flat_map(|(condition, body)| [value(condition), Child::Block(body)]);
                arms.chain(otherwise.as_deref().map(Child::Block)).for_each(visit);
            }
            Search(search, result) => {
                if let Question::Shortest { aim, within } = &search.question {
                    aim.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
                    within.iter().for_each(|most| visit(value(most)));
                }
                visit(Child::Block(&search.items));
                result.iter().for_each(|destination| destination.place.for_each_child(visit));
            }
            Read(numbers) => numbers.iter().for_each(|number| number.for_each_child(visit)),
            ReadPattern(pattern) => pattern.holes.iter().for_each(|(_, hole)| hole.for_each_child(visit)),
            ReadGrid(stores, read) => {
                read.form.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
                let sides = read.form.sides().filter_map(|side| side.unstated()).map(Child::Read);
                let steering = read.steering.iter().map(|(_, body)| Child::Block(body));
                sides.chain(steering).chain(stores.iter().copied().map(Child::Store)).for_each(visit);
            }
            ReadMoves(read) => counted_block(&read.count, &read.items, visit),
            RepeatUntil(repeat) => counted_block(&repeat.count, &repeat.body, visit),
        }
    }

    /// The blocks that are written in it.
    pub fn blocks(&self) -> Vec<&Block> {
        let mut blocks = Vec::new();
        self.for_each_written_child(&mut |child| {
            if let Child::Block(block) = child {
                blocks.push(block);
            }
        });
        blocks
    }

    /// The calls that its operands make, with their arguments.
    pub fn calls(&self) -> Vec<(FunctionId, &[Expr])> {
        let mut calls = Vec::new();
        self.for_each_child(&mut |child| {
            if let Child::Call(function, arguments) = child {
                calls.push((function, arguments));
            }
        });
        calls
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        use StatementKind::*;
        match &mut self.kind {
            Moves(_) | Act(_) | Assign(..) | Unpack(..) | Grid(..) | Locate(..) | Require(_) | Assert(_)
            | Evaluate(_) | Leave(_) | Return(_) | Read(_) | ReadPattern(_) => Vec::new(),
            Group(body)
            | Inverse(body)
            | GroupSize(body)
            | Line(body)
            | With(_, body)
            | Repeat(_, body)
            | While(_, body)
            | For(_, body) => vec![body],
            Labelled(item) => vec![&mut item.body],
            If(arms, otherwise) => {
                arms.iter_mut().map(|(_, body)| body).chain(otherwise.as_deref_mut()).collect()
            }
            Search(search, _) => vec![&mut search.items],
            ReadGrid(_, read) => read.steering.iter_mut().map(|(_, body)| body).collect(),
            ReadMoves(read) => vec![&mut read.items],
            RepeatUntil(repeat) => vec![&mut repeat.body],
        }
    }
}

impl Block {
    /// Calls `visit` with every statement in it, at any depth, each before those inside it. Calls are not entered.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        for statement in &self.statements {
            visit(statement);
            statement.blocks().into_iter().for_each(|block| block.walk(visit));
        }
    }
}

impl Expr {
    /// Calls `visit` with each call in it, and each list that it changes.
    pub fn for_each_change<'a>(&'a self, visit: Visitor<'_, 'a>) {
        self.walk(&mut |part| match &part.kind {
            ExprKind::Call(function, arguments) => visit(Child::Call(*function, arguments)),
            ExprKind::Change(_, list, _) => {
                list.root().as_variable().map(changed).into_iter().for_each(&mut *visit)
            }
            _ => {}
        });
    }
}

impl Place {
    fn for_each_child<'a>(&'a self, visit: Visitor<'_, 'a>) {
        match self {
            Self::Variable(store) => visit(Child::Store(*store)),
            Self::Cell(place) => {
                place.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
                place.grid.root().as_variable().map(changed).into_iter().for_each(visit);
            }
        }
    }
}

impl NumberRead<Expr> {
    fn for_each_child<'a>(&'a self, visit: Visitor<'_, 'a>) {
        self.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
        visit(Child::Read(self.variable.id));
    }
}

fn counted_block<'a>(count: &'a Extent<Expr>, block: &'a Block, visit: Visitor<'_, 'a>) {
    count.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
    count.unstated().map(Child::Read).into_iter().chain([Child::Block(block)]).for_each(visit);
}

const fn changed<'a>(variable: VariableId) -> Child<'a> {
    Child::Store(StoreTarget { variable, is_new: false })
}

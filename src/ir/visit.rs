//! What each statement is made of. Every pass that is not about one kind of statement goes by this.

use super::expression::{Expr, GridRef, VariableId};
use super::statement::{
    Block, Destination, FunctionId, Place, Question, Statement, StatementKind, StoreTarget,
};
use crate::action::OperandKind;

/// A direct part of a statement.
#[derive(Clone, Copy)]
pub enum Child<'a> {
    Operand(&'a Expr, OperandKind),
    Block(&'a Block),
    /// It gives this variable something, or changes one of its cells.
    Store(StoreTarget),
    /// It gives this variable a number from the input.
    Read(VariableId),
    Call(FunctionId),
}

impl Statement {
    /// Calls `visit` with each of its parts, in written order but for what it stores, which comes last.
    pub fn for_each_child<'a>(&'a self, visit: &mut dyn FnMut(Child<'a>)) {
        use StatementKind::*;
        let value = |expr: &'a Expr| Child::Operand(expr, OperandKind::Value);
        match &self.kind {
            Moves(_) | Leave(_) => {}
            Act(action) => drop(action.map(&mut |expr, kind| visit(Child::Operand(expr, kind)))),
            Assign(destination, source) => {
                visit(value(source));
                destination.for_each_child(visit);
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
            Call(function, arguments) => {
                arguments.iter().map(value).chain([Child::Call(*function)]).for_each(visit)
            }
            Group(body) | Inverse(body) | GroupSize(body) | Line(body) => visit(Child::Block(body)),
            Labelled(item) => {
                for (_, hole) in item.as_read.iter().flat_map(|label| &label.holes) {
                    hole.map(|bound| visit(value(bound)));
                    visit(Child::Read(hole.variable.id));
                }
                visit(Child::Block(&item.body));
            }
            Repeat(head, body) | While(head, body) => {
                [value(head), Child::Block(body)].into_iter().for_each(visit)
            }
            For(counters, body) => {
                for (_, range) in counters {
                    range.map(|bound| visit(value(bound)));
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
                result.iter().for_each(|destination| destination.for_each_child(visit));
            }
            Read(numbers) => {
                for number in numbers {
                    number.map(|bound| visit(value(bound)));
                    visit(Child::Read(number.variable.id));
                }
            }
            ReadGrid(store, read) => {
                read.form.map(|bound| visit(value(bound)));
                let sides = read.form.sides().filter_map(|side| side.unstated()).map(Child::Read);
                let steering = read.steering.iter().map(|(_, body)| Child::Block(body));
                sides.chain(steering).chain(store.map(Child::Store)).for_each(visit);
            }
            ReadMoves(read) => {
                read.count.map(|bound| visit(value(bound)));
                read.count
                    .unstated()
                    .map(Child::Read)
                    .into_iter()
                    .chain([Child::Block(&read.items)])
                    .for_each(visit);
            }
        }
    }

    /// The blocks that are written in it.
    pub fn blocks(&self) -> Vec<&Block> {
        let mut blocks = Vec::new();
        self.for_each_child(&mut |child| {
            if let Child::Block(block) = child {
                blocks.push(block);
            }
        });
        blocks
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        use StatementKind::*;
        match &mut self.kind {
            Moves(_) | Act(_) | Assign(..) | Grid(..) | Locate(..) | Require(_) | Assert(_) | Call(..)
            | Leave(_) | Read(_) => Vec::new(),
            Group(body)
            | Inverse(body)
            | GroupSize(body)
            | Line(body)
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

impl Destination {
    fn for_each_child<'a>(&'a self, visit: &mut dyn FnMut(Child<'a>)) {
        match &self.place {
            Place::Variable(store) => visit(Child::Store(*store)),
            Place::Cell(place) => {
                place.map(&mut |expr, kind| visit(Child::Operand(expr, kind)));
                if let Some(GridRef::Named(variable)) = place.grid.as_grid() {
                    visit(Child::Store(StoreTarget { variable, is_new: false }));
                }
            }
        }
    }
}

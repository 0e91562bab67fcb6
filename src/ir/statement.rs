//! Statements, blocks and functions.

use std::sync::Arc;

use super::effects::Effects;
use super::expression::{Expr, FunctionId, GridRef, Variable, VariableId};
use super::literal_move::LiteralMove;
use super::reading::{Extent, GridForm, MoveLabel, NumberRead};
use crate::action::{Action, Aim, CellPlace, Counter, Find, Leave, NewGrid, Operator};
use crate::base::source::Span;
use crate::grid::{Extreme, Lines};
use crate::input::{MoveFormat, Terminator};

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    /// The variables that are defined in it, at any depth, and end with it. Those of its head are among them.
    pub defines: std::ops::Range<VariableId>,
    /// The grids that it names itself.
    pub own_grids: Vec<VariableId>,
    /// The pass for effects fills this in.
    pub summary: Summary,
}

/// What a block can do, through calls too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub effects: Effects,
    /// The variables from outside that it uses.
    pub free: Vec<VariableId>,
    /// Those of them that it assigns to.
    pub assigned: Vec<VariableId>,
}

impl Block {
    pub const fn effects(&self) -> Effects {
        self.summary.effects
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// For a statement with a block, only its head.
    pub span: Span,
    pub kind: StatementKind,
    /// All that it can do, in its operands, blocks and calls too. The pass for effects fills this in.
    pub effects: Effects,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// Moves that follow one another, and whose numbers are all written out. Among items, only one.
    Moves(Arc<Vec<LiteralMove>>),
    Act(Box<Action<Expr>>),
    Assign(Box<Destination>, Expr),
    /// Gives each place one item of a list.
    Unpack(Vec<Place>, Expr),
    /// Makes a grid the current one, or gives it to a variable.
    Grid(Option<StoreTarget>, Box<NewGrid<Expr>>),
    /// Gives two variables the row and the column of the first cell that holds a value.
    Locate([StoreTarget; 2], Box<Find<Expr>>),
    Require(Expr),
    /// Of any condition that is not an [`Action::Assert`].
    Assert(Expr),
    /// A call or a change to a list, whose result is dropped.
    Evaluate(Expr),
    Leave(Leave),
    Return(Option<Expr>),
    /// The variable's grid is the current one for the block.
    With(VariableId, Box<Block>),
    Group(Box<Block>),
    Labelled(Box<Labelled>),
    Inverse(Box<Block>),
    Repeat(Expr, Box<Block>),
    /// The last counter changes fastest.
    For(Vec<Counter<Variable, Expr>>, Box<Block>),
    While(Expr, Box<Block>),
    /// The `if` and each `else if`, and then the `else`.
    If(Vec<(Expr, Block)>, Option<Box<Block>>),
    /// With where its number goes, if not to the output.
    Search(Box<Search>, Option<Box<Destination>>),
    /// `print group-size`, with its items.
    GroupSize(Box<Block>),
    Read(Vec<NumberRead<Expr>>),
    ReadPattern(Box<MoveLabel<Expr>>),
    /// With no target it becomes the current one, and with several they stand side by side.
    ReadGrid(Vec<StoreTarget>, Box<ReadGrid>),
    RepeatUntil(Box<RepeatUntil>),
    ReadMoves(Box<ReadMoves>),
    /// Its block is no scope.
    Line(Box<Block>),
}

/// A variable, as something is given to it.
#[derive(Clone, Copy, Debug)]
pub struct StoreTarget {
    pub variable: VariableId,
    /// Whether this is its definition, as against a later assignment.
    pub is_new: bool,
}

impl StoreTarget {
    /// The grid that a statement makes, if it gives it to `store`.
    pub fn grid(store: Option<Self>) -> GridRef {
        store.map_or(GridRef::Current, |store| GridRef::Named(store.variable))
    }

    /// The same for a statement that may make several.
    pub fn grids(stores: &[Self]) -> Vec<GridRef> {
        (0..stores.len().max(1)).map(|index| Self::grid(stores.get(index).copied())).collect()
    }
}

/// Where a value goes.
#[derive(Clone, Debug)]
pub struct Destination {
    pub place: Place,
    /// For `+=` and `-=`.
    pub operator: Option<Operator>,
}

#[derive(Clone, Debug)]
pub enum Place {
    Variable(StoreTarget),
    Cell(CellPlace<Expr>),
}

/// An item with a label. Its block holds the one statement.
#[derive(Clone, Debug)]
pub struct Labelled {
    pub label: Arc<str>,
    /// In `read moves`, what it stands for in the input.
    pub as_read: Option<MoveLabel<Expr>>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Search {
    pub question: Question<Expr>,
    pub items: Block,
}

/// What a search is to find.
#[derive(Clone, Debug)]
pub enum Question<E> {
    /// `permute-min` or `permute-max`.
    BestOrder(Extreme, Lines),
    Shortest {
        aim: Aim<E>,
        within: Option<E>,
    },
}

#[derive(Clone, Debug)]
pub struct ReadGrid {
    pub form: GridForm<Expr>,
    pub steering: Option<(Steering, Block)>,
}

/// How the generator comes by a grid that chance would not find. Reading ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    Near,
    Drawn,
}

#[derive(Clone, Debug)]
pub struct ReadMoves {
    pub count: Extent<Expr>,
    pub format: MoveFormat,
    pub until: Option<Terminator>,
    pub items: Block,
}

/// A `repeat` that goes on until the input says that it is over.
#[derive(Clone, Debug)]
pub struct RepeatUntil {
    pub count: Extent<Expr>,
    pub until: Terminator,
    pub body: Block,
}

/// A `def`.
#[derive(Clone, Debug, Default)]
pub struct Function {
    pub parameters: Vec<Variable>,
    /// Whether some `return` in it has a result.
    pub has_result: bool,
    pub body: Block,
}

/// Every `def` so far. Copies share them.
#[derive(Clone, Debug, Default)]
pub struct Functions(Arc<Vec<Arc<Function>>>);

impl Functions {
    /// An id for a function whose body is still to come.
    pub fn reserve(&mut self) -> FunctionId {
        Arc::make_mut(&mut self.0).push(Arc::default());
        FunctionId(self.0.len() as u32 - 1)
    }

    pub fn get(&self, id: FunctionId) -> &Function {
        &self.0[id.0 as usize]
    }

    pub fn get_mut(&mut self, id: FunctionId) -> &mut Function {
        Arc::make_mut(&mut Arc::make_mut(&mut self.0)[id.0 as usize])
    }
}

impl Statement {
    pub const fn new(kind: StatementKind, span: Span) -> Self {
        Self { span, kind, effects: Effects::empty() }
    }

    /// Whether it only names something, or requires it. Among items, such a statement is none.
    pub fn is_declaration(&self) -> bool {
        use StatementKind::*;
        let only_names = match &self.kind {
            Line(body) => return body.statements.iter().all(Self::is_declaration),
            Assign(destination, _) => matches!(destination.place, Place::Variable(_)),
            Grid(store, _) => store.is_some(),
            Unpack(places, _) => places.iter().all(|place| matches!(place, Place::Variable(_))),
            Locate(..) | Read(_) | ReadPattern(_) | Require(_) => true,
            _ => false,
        };
        only_names && !self.effects.intersects(Effects::ASSIGNS | Effects::MOVES | Effects::OVERWRITES)
    }

    /// Its label, if it is an item that has one.
    pub fn labelled(&self) -> Option<&Labelled> {
        if let StatementKind::Labelled(item) = &self.kind { Some(item) } else { None }
    }

    /// It as the script has it: a statement for each move of a run, and otherwise itself.
    pub fn as_written(&self) -> impl Iterator<Item = Self> {
        let run = if let StatementKind::Moves(moves) = &self.kind { &moves[..] } else { &[] };
        let alone = |step: &LiteralMove| Self {
            span: step.span,
            kind: StatementKind::Moves(Arc::new(vec![step.clone()])),
            effects: Effects::MOVES,
        };
        run.iter().map(alone).chain(run.is_empty().then(|| self.clone()))
    }
}

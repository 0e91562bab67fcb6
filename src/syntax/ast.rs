//! The tree of a script.

use std::sync::Arc;

use super::{Expr, Slot, Span};
use crate::grid::{Extreme, Format, Grid, Lines};
use crate::moves::{Area, Direction, Kind, Request, Symmetry};

/// A whole script, or one entry of the REPL.
#[derive(Debug)]
pub struct Program {
    pub body: Block,
    /// How many slots its names need.
    pub slots: usize,
    pub holds: Holds,
}

/// Which kinds of statement a script holds, whether or not they ever run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holds {
    pub print: bool,
    pub search: bool,
    pub save: bool,
    pub load: bool,
    /// `rows` or `cols`, in an expression.
    pub side: bool,
    /// The first `read`.
    pub read: Option<Span>,
}

impl Holds {
    /// Whether the script has output of its own. If not, it prints its final grid.
    pub fn output(self) -> bool {
        self.print || self.search || self.save
    }

    pub(super) fn note(&mut self, action: &Action, span: Span) {
        match action {
            Action::Print(_) => self.print = true,
            Action::Search(_) => self.search = true,
            Action::Save(_) => self.save = true,
            Action::Grid(grid) => self.load |= matches!(**grid, NewGrid::Load(_)),
            Action::Read(_) | Action::ReadGrid(_) | Action::ReadMoves(_) => {
                self.read = self.read.or(Some(span))
            }
            _ => {}
        }
    }
}

#[derive(Debug, Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub effects: Effects,
}

/// What a block does besides moving cells, through calls too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    /// The first statement that reads numbers.
    pub reads: Option<Span>,
    /// The first that prints, searches, or makes or fills a grid.
    pub other: Option<Span>,
}

impl Effects {
    /// Whether the block is one fixed permutation, given the shape and its free names.
    pub fn only_moves(self) -> bool {
        self.reads.is_none() && self.other.is_none()
    }

    pub fn and(self, later: Self) -> Self {
        Self { reads: self.reads.or(later.reads), other: self.other.or(later.other) }
    }
}

/// A long script is millions of these, so each is kept to 24 bytes.
#[derive(Debug)]
pub struct Statement {
    /// For a statement with a block, only its head.
    pub span: Span,
    pub action: Action,
}

const _: () = assert!(size_of::<Statement>() <= 24);

#[derive(Debug)]
pub enum Action {
    Move(Movement),
    Grid(Box<NewGrid>),
    Fill(Box<Fill>),
    Let(Box<Let>),
    Group(Box<Block>),
    Repeat(Box<Repeat>),
    For(Box<For>),
    If(Box<If>),
    Call(Box<Call>),
    Search(Box<Search>),
    Read(Box<Read>),
    ReadGrid(Box<ReadGrid>),
    ReadMoves(Box<ReadMoves>),
    Require(Box<Expr>),
    Print(Box<Query>),
    Assert(Box<Assertion>),
    Save(Box<File>),
}

/// A move. The two commonest forms need no allocation.
#[derive(Clone, Debug)]
pub enum Movement {
    /// One step on the whole grid, with the symmetry that it is, if it is one.
    Plain(Kind, Direction, Option<Symmetry>),
    /// One step of `rotate R C S`, with small literal numbers.
    Rotate {
        row: u32,
        col: u32,
        radius: u16,
        direction: Direction,
    },
    General(Arc<Request<Expr>>),
}

#[derive(Debug)]
pub enum NewGrid {
    Literal(Grid),
    Sized { rows: Expr, cols: Expr, contents: Contents },
    Load(File),
}

#[derive(Debug)]
pub enum Contents {
    Numbered,
    Filled(Operand),
    Random { low: Expr, high: Expr, seed: Expr },
}

/// A number or a quoted text.
#[derive(Debug)]
pub enum Operand {
    Number(Expr),
    Text(String),
}

#[derive(Debug)]
pub struct File {
    pub path: String,
    pub format: Option<Format>,
}

#[derive(Debug)]
pub struct Fill {
    pub value: Operand,
    pub area: Option<Area<Expr>>,
}

#[derive(Debug)]
pub struct Let {
    pub slot: Slot,
    pub value: Expr,
}

/// A name, where it is defined.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub slot: Slot,
    pub span: Span,
}

#[derive(Debug)]
pub struct Range {
    pub first: Expr,
    pub last: Expr,
    pub step: Option<Expr>,
}

#[derive(Debug)]
pub struct Repeat {
    pub count: Expr,
    pub body: Block,
    /// The names from outside that the body uses, through calls too.
    pub free: Vec<Slot>,
}

#[derive(Debug)]
pub struct For {
    pub variable: Variable,
    pub range: Range,
    pub body: Block,
}

#[derive(Debug)]
pub struct If {
    /// The `if` and each `else if`; a closing `else` is an arm whose condition is 1.
    pub arms: Vec<(Expr, Block)>,
}

#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<Variable>,
    pub body: Block,
    pub free: Vec<Slot>,
    /// How deep blocks and calls nest in it, itself included.
    pub depth: usize,
}

#[derive(Debug)]
pub struct Call {
    pub definition: Arc<Definition>,
    pub arguments: Vec<Expr>,
}

#[derive(Debug)]
pub struct Search {
    pub extreme: Extreme,
    pub lines: Lines,
    pub items: Block,
}

#[derive(Debug)]
pub struct Read {
    pub fields: Vec<(Variable, Option<Range>)>,
}

#[derive(Debug)]
pub struct ReadGrid {
    pub rows: Expr,
    pub cols: Expr,
    pub cells: Cells,
}

#[derive(Debug)]
pub enum Cells {
    Integers(Option<Range>),
    /// With the characters that are allowed.
    Characters(Option<String>),
}

#[derive(Debug)]
pub struct ReadMoves {
    pub count: Expr,
    pub items: Block,
}

#[derive(Debug)]
pub enum Query {
    Grid(Option<Area<Expr>>),
    Shape,
    Order,
    Find(Operand),
    LineSums(Lines, Option<Area<Expr>>),
    Measure(Measure),
    Values(Vec<Operand>),
}

/// A query whose answer is one value.
#[derive(Debug)]
pub enum Measure {
    Cell {
        row: Expr,
        col: Expr,
    },
    Tally(Operand),
    /// The sum of the cells, or their `extreme`.
    Aggregate {
        extreme: Option<Extreme>,
        border_only: bool,
        area: Option<Area<Expr>>,
    },
    LineSum {
        extreme: Extreme,
        lines: Lines,
        area: Option<Area<Expr>>,
    },
}

#[derive(Debug)]
pub enum Assertion {
    Grid(Grid),
    Equal(Measure, Expr),
}

//! Statements and blocks.

use std::sync::Arc;

use super::effects::Effects;
use super::expression::{Expr, Slot};
use crate::base::source::Span;
use crate::grid::{Extreme, Format, Grid, Lines};
use crate::moves::{Area, Direction, Kind, Request, Subject, Symmetry};

/// A whole script, or one entry of the REPL.
#[derive(Debug)]
pub struct Program {
    pub body: Block,
    /// How many slots its names need.
    pub slots: usize,
    /// The effects of everything written in it, even in a `def` that is never called.
    pub written: Effects,
    pub first_read: Option<Span>,
}

impl Program {
    /// Whether the script has output of its own. If not, it prints its final grid.
    pub fn has_output(&self) -> bool {
        self.written.intersects(Effects::PRINTS | Effects::SAVES)
    }
}

#[derive(Debug, Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub effects: Effects,
    /// The names from outside that it uses, through calls too.
    pub free: Vec<Slot>,
}

/// A long script is millions of these, so each is kept to 24 bytes.
#[derive(Clone, Debug)]
pub struct Statement {
    /// For a statement with a block, only its head.
    pub span: Span,
    pub form: Form,
}

const _: () = assert!(size_of::<Statement>() <= 24);

#[derive(Clone, Debug)]
pub enum Form {
    Short(ShortMove),
    Full(Arc<(Action, Effects)>),
}

/// One of the commonest moves, which need no allocation.
#[derive(Clone, Copy, Debug)]
pub enum ShortMove {
    /// One step on the whole grid, with the symmetry that it is, if it is one.
    Plain(Kind, Direction, Option<Symmetry>),
    /// One step of `rotate R C S`, with small literal numbers.
    Rotate { row: u32, col: u32, radius: u16, direction: Direction },
}

#[derive(Debug)]
pub enum Action {
    Move(Request<Expr>),
    Let(Slot, Expr),
    Require(Expr),
    Group(Block),
    Repeat(Repeat),
    For(For),
    If(If),
    Call(Call),
    Read(Read),
    Grid(NewGrid),
    Fill(Fill),
    Search(Search),
    ReadGrid(ReadGrid),
    ReadMoves(ReadMoves),
    Print(Query),
    Assert(Assertion),
    Save(File),
}

impl Statement {
    /// What it is, unless it is a short move.
    pub fn action(&self) -> Option<&Action> {
        match &self.form {
            Form::Short(_) => None,
            Form::Full(full) => Some(&full.0),
        }
    }

    /// All that it can do, in its arguments, conditions, blocks and calls too.
    pub fn effects(&self) -> Effects {
        match &self.form {
            Form::Short(_) => Effects::MOVES,
            Form::Full(full) => full.1,
        }
    }

    /// The innermost statement of it that is the first to have any of `effects`. Calls are not entered.
    pub fn first_with(&self, effects: Effects) -> Option<&Self> {
        if !self.effects().intersects(effects) {
            return None;
        }
        let blocks: Vec<&Block> = match self.action() {
            Some(
                Action::Group(body) | Action::Repeat(Repeat { body, .. }) | Action::For(For { body, .. }),
            ) => {
                vec![body]
            }
            Some(Action::If(choice)) => choice.blocks().collect(),
            _ => Vec::new(),
        };
        let mut inner = blocks.into_iter().flat_map(|block| &block.statements);
        inner.find_map(|statement| statement.first_with(effects)).or(Some(self))
    }
}

impl ShortMove {
    #[inline]
    pub fn request(self) -> Request<i64> {
        match self {
            Self::Plain(kind, direction, _) => Request::plain(kind, direction),
            Self::Rotate { row, col, radius, direction } => Request {
                subject: Subject::Around { row: row.into(), col: col.into(), radius: radius.into() },
                ..Request::plain(Kind::Rings, direction)
            },
        }
    }
}

impl Action {
    /// What it does itself, apart from its expressions, blocks and calls.
    pub fn own_effects(&self) -> Effects {
        match self {
            Self::Let(..) | Self::Require(_) => Effects::empty(),
            Self::Group(_) | Self::Repeat(_) | Self::For(_) | Self::If(_) | Self::Call(_) => Effects::empty(),
            Self::Move(_) => Effects::MOVES,
            Self::Read(_) => Effects::READS_NUMBERS,
            Self::Grid(NewGrid::Load(_)) => Effects::OVERWRITES | Effects::LOADS,
            Self::Grid(_) | Self::Fill(_) => Effects::OVERWRITES,
            Self::Search(_) => Effects::SEARCHES | Effects::LOOKS | Effects::PRINTS,
            Self::ReadGrid(_) => Effects::READS_MORE | Effects::OVERWRITES,
            Self::ReadMoves(_) => Effects::READS_MORE,
            Self::Print(_) => Effects::PRINTS | Effects::LOOKS,
            Self::Assert(_) => Effects::ASSERTS | Effects::LOOKS,
            Self::Save(_) => Effects::SAVES | Effects::LOOKS,
        }
    }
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
}

#[derive(Debug)]
pub struct For {
    pub variable: Variable,
    pub range: Range,
    pub body: Block,
}

#[derive(Debug)]
pub struct If {
    /// The `if` and each `else if`.
    pub arms: Vec<(Expr, Block)>,
    pub otherwise: Option<Block>,
}

impl If {
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.arms.iter().map(|(_, body)| body).chain(&self.otherwise)
    }
}

#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<Variable>,
    pub body: Block,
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

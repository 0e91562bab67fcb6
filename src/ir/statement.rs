//! Statements and blocks.

use std::sync::Arc;

use super::cells::{Cycle, Destination, Edit, File, NewGrid, Place};
use super::effects::Effects;
use super::expression::{Expr, GridRef, Range, Selection, Slot, Variable};
use super::output::{Assertion, Query};
use super::reading::{Extent, GridForm, MoveLabel, Read};
use super::short_move::ShortMove;
use crate::base::source::Span;
use crate::grid::{Extreme, Lines};
use crate::input::{Label, MoveFormat};
use crate::moves::Request;

/// A whole script, or one entry of the REPL.
#[derive(Debug)]
pub struct Program {
    pub body: Block,
    /// How many slots its names need.
    pub slots: usize,
    /// The effects of everything written in it, even in a `def` that is never called.
    pub written: Effects,
    pub first_read: Option<Span>,
    /// Whether it has `compare tokens`.
    pub compares_tokens: bool,
    /// What is allowed, but probably not what was meant.
    pub warnings: Vec<(Warning, Span)>,
}

#[derive(Clone, Debug, thiserror::Error, miette::Diagnostic)]
#[error("{problem}")]
#[diagnostic(code(gridspin::syntax::doubtful), severity(Warning), help("{help}"))]
pub struct Warning {
    pub problem: String,
    pub help: String,
}

impl Program {
    /// One statement of it, as a program.
    pub fn only(&self, statement: &Statement) -> Self {
        let body =
            Block { statements: vec![statement.clone()], effects: statement.effects(), ..Block::default() };
        Self { body, first_read: None, warnings: Vec::new(), ..*self }
    }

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
    /// Those of them that it assigns to.
    pub assigned: Vec<Slot>,
    /// The grids that it names, which end with it.
    pub own_grids: Vec<Slot>,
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

#[derive(Debug)]
pub enum Action {
    Move(Request<Expr>),
    Cycle(Cycle),
    Inverse(Block),
    /// `let` or `var`, of a value.
    Let(Slot, Expr),
    Assign(Destination, Expr),
    /// Gives two names the row and the column of the first cell that holds a value.
    Locate([Slot; 2], Expr, Selection),
    /// Makes a grid the current one, or gives it a name.
    Grid(GridRef, NewGrid),
    Require(Expr),
    Group(Block),
    Labelled(Labelled),
    Repeat(Repeat),
    For(For),
    While(While),
    If(If),
    Call(Call),
    Leave(Leave),
    Edit(Edit),
    Search(Search),
    Shortest(Shortest),
    /// `print group-size`, with its items.
    GroupSize(Block),
    Read(Read),
    ReadGrid(ReadGrid),
    ReadMoves(ReadMoves),
    /// Its block is no scope.
    Line(Block),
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

    /// Whether it only names something, or requires it. Among items, such a statement is none.
    pub fn is_declaration(&self) -> bool {
        use Action::*;
        if let Some(Line(body)) = self.action() {
            return body.statements.iter().all(Self::is_declaration);
        }
        matches!(
            self.action(),
            Some(Let(..) | Locate(..) | Grid(GridRef::Named(_), _) | Read(_) | Require(_))
        ) && !self.effects().contains(Effects::ASSIGNS)
    }

    /// Its label, if it is an item of `read moves` that has one.
    #[inline]
    pub fn move_label(&self) -> Option<&MoveLabel> {
        if let Some(Action::Labelled(item)) = self.action() { item.as_read.as_ref() } else { None }
    }

    /// The names from outside itself that it assigns to.
    pub fn assigned(&self) -> Vec<Slot> {
        let Some(action) = self.action().filter(|_| self.effects().contains(Effects::ASSIGNS)) else {
            return Vec::new();
        };
        let inner = action.blocks().into_iter().flat_map(|block| &block.assigned).copied();
        match action {
            Action::Assign(destination, _) => Vec::from_iter(destination.slot()),
            Action::Grid(grid, _) | Action::ReadGrid(ReadGrid { into: grid, .. }) => {
                Vec::from_iter(grid.slot())
            }
            Action::Locate(slots, ..) => slots.to_vec(),
            Action::Call(call) => call.definition.body.assigned.clone(),
            _ => inner.chain(action.result().and_then(Destination::slot)).collect(),
        }
    }

    /// The innermost statement of it that is the first to have any of `effects`. Calls are not entered.
    pub fn first_with(&self, effects: Effects) -> Option<&Self> {
        if !self.effects().intersects(effects) {
            return None;
        }
        let has_them_itself = |action: &&Action| action.own_effects().intersects(effects);
        let blocks = self.action().filter(|action| !has_them_itself(action)).map(Action::blocks);
        let mut inner = blocks.into_iter().flatten().flat_map(|block| &block.statements);
        inner.find_map(|statement| statement.first_with(effects)).or(Some(self))
    }
}

impl Action {
    /// Where a search's number goes, if it is a search and that is not printed.
    pub fn result(&self) -> Option<&Destination> {
        match self {
            Self::Search(Search { result, .. }) | Self::Shortest(Shortest { result, .. }) => result.as_ref(),
            _ => None,
        }
    }

    /// What it does itself, apart from its expressions, blocks and calls, and the names that it assigns to.
    pub fn own_effects(&self) -> Effects {
        let stores = |destination: &Destination| match destination.place {
            Place::Name(_) => Effects::empty(),
            Place::Cell(grid, ..) => grid.if_current(Effects::LOOKS | Effects::OVERWRITES),
        };
        match self {
            Self::Let(..) | Self::Require(_) | Self::Call(_) | Self::Group(_) | Self::Labelled(_) => {
                Effects::empty()
            }
            Self::Repeat(_) | Self::For(_) | Self::While(_) | Self::If(_) => Effects::empty(),
            Self::Move(_) | Self::Cycle(_) | Self::Inverse(_) => Effects::MOVES,
            Self::Assign(destination, _) => stores(destination),
            Self::Locate(_, _, selection) => selection.grid.looked_at(),
            Self::Grid(into, made) => {
                into.if_current(Effects::OVERWRITES)
                    | match made {
                        NewGrid::Literal(_) | NewGrid::Sized { .. } => Effects::empty(),
                        NewGrid::Copy(selection) => selection.grid.looked_at(),
                        NewGrid::Load(_) => Effects::LOADS,
                    }
            }
            Self::Leave(Leave::Loop | Leave::Pass) => Effects::BREAKS,
            Self::Leave(Leave::Script) => Effects::STOPS,
            Self::Edit(Edit::Fill(..) | Edit::Paste(_)) => Effects::OVERWRITES,
            Self::Edit(Edit::Tilt(_) | Edit::Trim(_)) => Effects::OVERWRITES | GridRef::Current.looked_at(),
            Self::Search(Search { result, .. }) | Self::Shortest(Shortest { result, .. }) => {
                Effects::SEARCHES
                    | Effects::LOOKS
                    | Effects::MOVES
                    | result.as_ref().map_or(Effects::PRINTS, stores)
            }
            Self::GroupSize(_) => Effects::PRINTS | Effects::MEASURES | Effects::SEARCHES,
            Self::Read(_) | Self::Line(_) => Effects::READS_NUMBERS,
            Self::ReadGrid(read) => {
                let sides =
                    if read.form.has_unstated_side() { Effects::READS_NUMBERS } else { Effects::empty() };
                Effects::READS_MORE | sides | read.into.if_current(Effects::OVERWRITES)
            }
            Self::ReadMoves(_) => Effects::READS_MORE,
            Self::Print(_) => Effects::PRINTS | Effects::LOOKS,
            Self::Assert(_) => Effects::ASSERTS | Effects::LOOKS,
            Self::Save(_) => Effects::SAVES | Effects::LOOKS,
        }
    }

    /// The blocks that are written in it.
    pub fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::Group(body)
            | Self::Inverse(body)
            | Self::Line(body)
            | Self::ReadGrid(ReadGrid {
                steering: Some(Steering::Near(body) | Steering::Drawn(body)), ..
            })
            | Self::Labelled(Labelled { body, .. })
            | Self::Repeat(Repeat { body, .. })
            | Self::For(For { body, .. })
            | Self::While(While { body, .. })
            | Self::Search(Search { items: body, .. })
            | Self::Shortest(Shortest { items: body, .. })
            | Self::GroupSize(body)
            | Self::ReadMoves(ReadMoves { items: body, .. }) => vec![body],
            Self::If(choice) => choice.arms.iter().map(|(_, body)| body).chain(&choice.otherwise).collect(),
            _ => Vec::new(),
        }
    }
}

/// What `continue`, `break` and `stop` leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    Pass,
    Loop,
    Script,
}

/// An item with a label. Its block holds the one statement.
#[derive(Debug)]
pub struct Labelled {
    pub label: Arc<str>,
    /// In `read moves`, what it stands for in the input.
    pub as_read: Option<MoveLabel>,
    pub body: Block,
}

#[derive(Debug)]
pub struct While {
    pub condition: Expr,
    pub body: Block,
}

#[derive(Debug)]
pub struct Repeat {
    pub count: Expr,
    pub body: Block,
}

#[derive(Debug)]
pub struct For {
    /// The last changes fastest.
    pub counters: Vec<(Variable, Range)>,
    pub body: Block,
}

#[derive(Debug)]
pub struct If {
    /// The `if` and each `else if`.
    pub arms: Vec<(Expr, Block)>,
    pub otherwise: Option<Block>,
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
pub struct Shortest {
    pub aim: Aim,
    pub within: Option<Expr>,
    pub items: Block,
    /// Where its number goes, if not to the output.
    pub result: Option<Destination>,
}

/// What a `shortest` is to reach.
#[derive(Debug)]
pub enum Aim {
    /// A grid, and the value that matches anything in it.
    To(GridRef, Option<Expr>),
    Until(Expr),
}

#[derive(Debug)]
pub struct Search {
    pub extreme: Extreme,
    pub lines: Lines,
    pub items: Block,
    /// Where its number goes, if not to the output.
    pub result: Option<Destination>,
}

#[derive(Debug)]
pub struct ReadGrid {
    pub into: GridRef,
    pub form: GridForm,
    pub steering: Option<Steering>,
}

/// How the generator comes by a grid that chance would not find. Reading ignores it.
#[derive(Debug)]
pub enum Steering {
    Near(Block),
    Drawn(Block),
}

#[derive(Debug)]
pub struct ReadMoves {
    pub count: Extent,
    pub format: MoveFormat,
    /// One for each item, or none.
    pub labels: Arc<[Label]>,
    pub items: Block,
}

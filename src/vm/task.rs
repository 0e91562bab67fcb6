//! The statements that the machine leaves to the runtime, as they are compiled.

use std::sync::Arc;

use super::op::{Deferred, Operand, Register, Routine, Sources};
use crate::action::{Action, Counter, Find, NewGrid};
use crate::base::source::Span;
use crate::input::{LabelList, MoveFormat, Terminator};
use crate::ir::{
    Effects, Extent, GridForm, GridRef, LiteralMove, MoveLabel, NumberRead, Question, Summary, VariableId,
};

/// A plain tag is quicker to dispatch on than one that is hidden in a field.
#[derive(Debug)]
#[repr(u8)]
pub enum Task {
    Moves(Arc<Vec<LiteralMove>>),
    Act(Box<Action<Operand>>),
    Grid(GridRef, Box<NewGrid<Operand>>),
    Locate([VariableId; 2], Box<Find<Operand>>),
    /// Is reached only when the condition of a `require` or an `assert` is 0.
    Unmet(Box<UnmetCondition>),
    Repeat(Operand, Box<RepeatBody>),
    /// One pass of a loop whose body reads.
    ReadingPass(Routine),
    Inverse(Routine),
    With(VariableId, Routine),
    /// With the register for its number, unless that is printed.
    Search(Box<Question<Deferred>>, ItemBlock, Option<Register>),
    GroupSize(ItemBlock),
    Read(Vec<NumberRead<Deferred>>),
    ReadPattern(Box<MoveLabel<Deferred>>),
    ReadGrid(Box<GridInput>),
    RepeatUntil(Box<UntilInput>),
    ReadMoves(Box<MovesInput>),
    Line(Routine),
    /// Notes whether the `if` that ends a text held, for an `else` in the next.
    NoteIf(bool),
    Milestone(Milestone),
}

/// A point in the course of a loop that an observer watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    LoopStart,
    PassStart,
    /// It may come again before the next pass.
    PassEnd,
}

impl Task {
    /// Whether it is a move, or a statement that overwrites cells of the current grid.
    pub fn may_change_cells(&self) -> bool {
        match self {
            Self::Act(action) => !matches!(**action, Action::Print(_) | Action::Assert(_) | Action::Save(_)),
            other => matches!(other, Self::Moves(_)),
        }
    }
}

#[derive(Debug)]
pub struct UnmetCondition {
    pub is_assertion: bool,
    pub sources: Sources,
    /// Whether it depends on the current grid's cells.
    pub looks: bool,
    /// The names, cells and queries in it, in the order of evaluation.
    pub parts: Vec<ConditionPart>,
}

#[derive(Debug)]
pub struct ConditionPart {
    pub span: Span,
    pub value: Register,
    /// If an `and` or an `or` may skip it: a register that is 0 when that happened.
    pub was_reached: Option<Register>,
}

/// The passes of a `repeat`. The routine runs those from `pass` to `last`, which count from 1.
#[derive(Debug)]
pub struct RepeatBody {
    pub routine: Routine,
    pub pass: Register,
    pub last: Register,
    /// Of the whole loop, for messages.
    pub total: Register,
    pub summary: Summary,
}

/// The block of a search, of `near` or of `read moves`.
#[derive(Debug)]
pub struct ItemBlock {
    pub statements: Vec<ItemStatement>,
    pub effects: Effects,
    /// The grids that its declarations name.
    pub own_grids: Vec<VariableId>,
}

#[derive(Debug)]
pub struct ItemStatement {
    pub span: Span,
    pub gives: ItemSource,
    /// What one of its items can do. The bounds of a loop are worked out beforehand, and do not count.
    pub effects: Effects,
    pub label: Option<Arc<str>>,
    /// In `read moves`, what it stands for in the input.
    pub as_read: Option<MoveLabel<Deferred>>,
}

#[derive(Debug)]
pub enum ItemSource {
    /// No item. It runs once, as the items are listed.
    Declaration(Routine),
    One(Routine),
    /// An item for each pass.
    Repeat(Deferred, RepeatBody),
    /// An item for each combination of the counters. The routine is the body.
    For(Vec<Counter<Register, Deferred>>, Routine),
}

#[derive(Debug)]
pub struct GridInput {
    /// Several stand side by side.
    pub into: Vec<GridRef>,
    pub form: GridForm<Deferred>,
    /// What the `require`s that follow at once ask of its sides alone, as if it were the current
    /// grid, with the place of each. It is empty if both sides are stated.
    pub side_conditions: Vec<(Deferred, Span)>,
    pub steering: Option<SteeringBlock>,
}

#[derive(Debug)]
pub enum SteeringBlock {
    Near(ItemBlock),
    Drawn(Routine),
}

#[derive(Debug)]
pub struct UntilInput {
    pub count: Extent<Deferred>,
    pub until: Terminator,
    pub body: RepeatBody,
}

#[derive(Debug)]
pub struct MovesInput {
    pub count: Extent<Deferred>,
    pub format: MoveFormat,
    pub until: Option<Terminator>,
    /// One for each item, or none.
    pub labels: Arc<LabelList>,
    pub items: ItemBlock,
}

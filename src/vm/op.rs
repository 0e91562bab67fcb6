//! The machine's instructions.

use crate::action::{Leave, Operator, Prefix};
use crate::base::source::Span;
use crate::grid::Lines;
use crate::ir::{BuiltinId, GridRef, VariableId};

/// The first stands for the current grid, the next ones hold the variables, and the rest a program's
/// constants and temporaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u32);

impl Register {
    pub const CURRENT_GRID: Self = Self(0);

    pub const fn of(variable: VariableId) -> Self {
        Self(variable.0 + 1)
    }

    pub const fn of_grid(grid: GridRef) -> Self {
        match grid {
            GridRef::Current => Self::CURRENT_GRID,
            GridRef::Named(variable) => Self::of(variable),
        }
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The place of an op in its code.
pub type Address = u32;

/// The variables through which a value may lead back to the input, as a stretch of [`super::Code::sources`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Sources {
    pub start: u32,
    pub end: u32,
}

/// The numbers in the ops that have no names for them are places in the tables of [`super::Code`].
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Copy {
        to: Register,
        from: Register,
    },
    /// `+` and `-` are so common that they are spared the second dispatch of [`Self::Binary`].
    Add {
        to: Register,
        left: Register,
        right: Register,
    },
    Subtract {
        to: Register,
        left: Register,
        right: Register,
    },
    Binary {
        operator: Operator,
        to: Register,
        left: Register,
        right: Register,
    },
    Prefix {
        prefix: Prefix,
        to: Register,
        from: Register,
    },
    /// The arguments after the first `count` repeat the first.
    Builtin {
        function: BuiltinId,
        count: u8,
        to: Register,
        arguments: [Register; 3],
    },

    /// `rows` or `cols`.
    Side {
        lines: Lines,
        to: Register,
        grid: Register,
    },
    Load {
        to: Register,
        grid: Register,
        row: Register,
        col: Register,
    },
    /// A cell, by its number in reading order or by its place; or an item of a list.
    LoadNth {
        to: Register,
        grid: Register,
        number: Register,
    },
    /// The operator is that of `+=` or `-=`.
    Store {
        operator: Option<Operator>,
        grid: Register,
        row: Register,
        col: Register,
        from: Register,
    },
    StoreNth {
        operator: Option<Operator>,
        grid: Register,
        number: Register,
        from: Register,
    },
    Measure {
        to: Register,
        measure: u32,
    },
    Part {
        to: Register,
        part: u32,
    },

    /// An empty list, with room for so many items.
    NewList {
        to: Register,
        room: u32,
    },
    Push {
        list: Register,
        from: Register,
    },
    Pop {
        is_first: bool,
        to: Register,
        list: Register,
    },
    /// Leaves a 0 in the item's place, until it is stored back.
    TakeItem {
        to: Register,
        list: Register,
        number: Register,
    },
    Length {
        to: Register,
        list: Register,
    },
    /// Fails unless it is a list of that length.
    CheckLength {
        list: Register,
        length: u32,
    },

    Jump {
        target: Address,
    },
    /// Jumps if the comparison holds. `orders` is the same comparison as [`Op::orders`] gives it.
    JumpIf {
        operator: Operator,
        orders: u8,
        left: Register,
        right: Register,
        target: Address,
    },
    /// Jumps if the integer, as a condition, is `truth`.
    JumpIfTruth {
        truth: bool,
        value: Register,
        target: Address,
    },
    /// The same for `inside(row, col)`, which stands before most looks at a neighbour.
    JumpIfInside {
        truth: bool,
        row: Register,
        col: Register,
        target: Address,
    },

    /// Starts the first pass of a [`super::CountedLoop`], or jumps past the loop if it has none.
    LoopStart(u32),
    /// Unless the counter is at `end`, steps it and jumps back to `body`. All three hold integers.
    LoopNext {
        counter: Register,
        end: Register,
        step: Register,
        body: Address,
    },
    /// Fails if the loop has ended only because it ran too many passes.
    LoopEnd(u32),
    /// Counts a pass of a `while`.
    Pass {
        counter: Register,
    },

    /// Starts a [`super::CallSite`].
    Call(u32),
    /// Makes this the result of the call that is about to end.
    Give(Register),
    Return,
    /// Takes the result of the call that has just ended, or drops any that it has.
    Receive(Option<Register>),

    /// Notes which part of the input the variable's new value came from.
    NoteOrigin {
        variable: VariableId,
        sources: Sources,
    },
    /// Lets go of any list or grid in a register that is no longer in use.
    Release(Register),
    /// Hands a [`super::Task`] to the runtime, and then goes on at `next`. The task's routines lie between.
    Task {
        task: u32,
        next: Address,
        /// Its site has this too, but every task needs it.
        span: Span,
    },
    /// A `stop`, or a `break`, `continue` or `return` that is more than a jump.
    Leave(Leave),
    /// Of a routine.
    End,
}

impl Op {
    /// Whether it goes one of two ways, or works a comparison out.
    pub fn is_branch(self) -> bool {
        self.comparison().is_some() || matches!(self, Self::JumpIfTruth { .. } | Self::JumpIfInside { .. })
    }

    /// Its two sides, if it is a comparison.
    #[inline(always)]
    pub fn comparison(self) -> Option<[Register; 2]> {
        match self {
            Self::JumpIf { left, right, .. } => Some([left, right]),
            Self::Binary { operator, left, right, .. } => operator.opposite().map(|_| [left, right]),
            _ => None,
        }
    }

    /// A bit for each of less, equal and greater, from the lowest, that says whether `comparison` then holds.
    pub fn orders(comparison: Operator) -> u8 {
        match comparison {
            Operator::Less => 0b001,
            Operator::Equal => 0b010,
            Operator::AtMost => 0b011,
            Operator::Greater => 0b100,
            Operator::Unequal => 0b101,
            _ => 0b110,
        }
    }
}

/// A value that is in its register by the time that the statement which needs it runs.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub register: Register,
    pub sources: Sources,
}

impl Operand {
    pub fn grid(grid: GridRef) -> Self {
        Self { register: Register::of_grid(grid), sources: Sources::default() }
    }
}

/// Ops that the runtime has the machine run when it chooses to: from this address to their [`Op::End`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Routine(pub Address);

/// An operand that is worked out only when the statement asks for it, and as often.
#[derive(Clone, Copy, Debug)]
pub struct Deferred {
    /// A constant or a variable needs none.
    pub routine: Option<Routine>,
    pub operand: Operand,
}

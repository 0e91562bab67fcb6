//! A compiled program: its ops, and the tables that they point into.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::op::{Address, Op, Operand, Register, Routine, Sources};
use super::task::Task;
use crate::action::{Measure, Selection};
use crate::base::source::Span;
use crate::ir::{Variable, VariableId};

#[derive(Debug, Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// One for each op. Only errors and progress look here.
    pub sites: Vec<Site>,
    /// How many variables there are, with those of the texts before this one.
    pub variables: usize,
    /// What the registers after the variables' start with.
    pub constants: Vec<Constant>,
    pub sources: Vec<VariableId>,
    pub measures: Vec<Measure<Operand>>,
    pub parts: Vec<Selection<Operand>>,
    pub loops: Vec<CountedLoop>,
    pub calls: Vec<CallSite>,
    pub functions: Vec<FunctionCode>,
    pub tasks: Vec<Task>,
    pub enclosures: Vec<Enclosure>,
    /// The printing statements after which a `save` or an `assert` can still run.
    pub followed_prints: FxHashSet<Span>,
    /// Whether the script has no output of its own.
    pub prints_final_grid: bool,
    /// Whether input that is left over is an error even if none was read.
    pub needs_all_input: bool,
}

impl Code {
    /// The script's own statements.
    pub const MAIN: Routine = Routine(0);

    pub fn sources_of(&self, sources: Sources) -> &[VariableId] {
        &self.sources[sources.start as usize..sources.end as usize]
    }

    pub fn site(&self, at: Address) -> Site {
        self.sites[at as usize]
    }

    /// What the op at `at` is inside of, from the innermost to the start of its routine or function.
    pub fn enclosures_of(&self, at: Address) -> impl Iterator<Item = &EnclosureKind> {
        let get = |index: Option<u32>| index.map(|index| &self.enclosures[index as usize]);
        std::iter::successors(get(self.site(at).enclosure), move |inner| get(inner.outer)).map(|it| &it.kind)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Integer(i64),
    Text(Arc<str>),
}

/// Where in the script an op comes from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub span: Span,
    /// Of the whole expression that it is a part of.
    pub sources: Sources,
    /// The innermost.
    pub enclosure: Option<u32>,
}

/// Something that an error or a `break` passes on its way out.
#[derive(Debug)]
pub struct Enclosure {
    pub outer: Option<u32>,
    pub kind: EnclosureKind,
}

#[derive(Debug)]
pub enum EnclosureKind {
    Loop(LoopBody),
    /// A block that names these grids.
    Grids(Vec<VariableId>),
}

#[derive(Debug)]
pub struct LoopBody {
    /// Of the loop's head.
    pub span: Span,
    pub counters: Counters,
    /// Where `continue` and `break` go on.
    pub next_pass: Address,
    pub exit: Address,
}

/// What says which pass a loop is in.
#[derive(Debug)]
pub enum Counters {
    /// With the [`CountedLoop`] of the first, unless the passes are items.
    For(Vec<Variable>, Option<u32>),
    While {
        pass: Register,
    },
    /// The total is 0 if the input decides it.
    Repeat {
        pass: Register,
        total: Register,
    },
}

/// One range of a `for`.
#[derive(Debug)]
pub struct CountedLoop {
    pub counter: Register,
    /// These three stay as they are while the loop runs.
    pub first: Operand,
    pub last: Operand,
    pub step: Operand,
    /// For the counter's value in the last pass.
    pub end: Register,
    /// One that may is refused only when it has run too many passes, and any other beforehand.
    pub may_end_early: bool,
    pub exit: Address,
}

#[derive(Debug)]
pub struct CallSite {
    /// Its place in [`Code::functions`].
    pub function: u32,
    pub arguments: Vec<Register>,
}

#[derive(Debug, Default)]
pub struct FunctionCode {
    pub start: Address,
    pub parameters: Vec<Variable>,
    /// The registers that belong to one call of it: its parameters, variables and temporaries.
    pub locals: Vec<Register>,
    /// Those of them that may hold a list or a grid, which its return releases.
    pub sharing: Vec<Register>,
}

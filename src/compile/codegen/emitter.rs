//! The code so far, and the registers that are in use.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::input_flow::InputFlow;
use crate::action::Kinds;
use crate::base::source::Span;
use crate::ir::{Block, Function, FunctionId, Functions, VariableId};
use crate::vm::{
    Address, Code, ConditionPart, Constant, Enclosure, EnclosureKind, FunctionCode, Milestone, Op, Register,
    Routine, Site, Sources, Task,
};

/// The files beside this one add a method for each kind of thing in the tree.
pub struct Emitter<'a> {
    pub code: Code,
    pub functions: &'a Functions,
    /// What each variable may hold. It only decides what to release, so a wrong guess changes no result.
    pub kinds: &'a [Kinds],
    pub input_flow: InputFlow,
    /// What the operands of the statement that is being compiled can change.
    pub changes: OperandChanges,
    /// How many routines are open, within their function.
    pub routines: usize,
    /// Of the expression that is being compiled.
    pub sources: Sources,
    /// While a condition is being compiled whose failure must show its parts.
    pub condition: Option<ShownCondition>,
    /// The head of the loop that gets milestones.
    pub watched: Option<Span>,
    constants: FxHashMap<Constant, Register>,
    /// Those of the function that is being compiled. They are taken and given back like a stack.
    temporaries: Vec<Register>,
    temporaries_in_use: usize,
    /// Those of the temporaries in use that may share a list or a grid, by their places. To leave it there
    /// would cost a copy when its owner next changes it.
    sharing: Vec<usize>,
    /// Every register of the function that has been among those.
    ever_sharing: Vec<Register>,
    enclosure: Option<u32>,
    /// The functions that are called. Those past the end of [`Code::functions`] have no code yet.
    called: IndexSet<FunctionId, FxBuildHasher>,
}

/// An operand that a later one can change is copied first, so that they are worked out from left to right.
#[derive(Default)]
pub struct OperandChanges {
    pub variables: Vec<VariableId>,
    pub current_grid: bool,
}

#[derive(Default)]
pub struct ShownCondition {
    pub parts: Vec<ConditionPart>,
    /// A register for each operand that an `and` or an `or` may skip, the last first.
    pub unused_flags: Vec<Register>,
    /// That of the innermost such operand that is being compiled.
    pub flag: Option<Register>,
}

impl<'a> Emitter<'a> {
    pub fn new(body: &Block, functions: &'a Functions, kinds: &'a [Kinds]) -> Self {
        Self {
            code: Code { variables: kinds.len(), ..Code::default() },
            functions,
            kinds,
            changes: OperandChanges::default(),
            routines: 0,
            sharing: Vec::new(),
            ever_sharing: Vec::new(),
            input_flow: InputFlow::of(body, functions),
            sources: Sources::default(),
            condition: None,
            watched: None,
            constants: FxHashMap::default(),
            temporaries: Vec::new(),
            temporaries_in_use: 0,
            enclosure: None,
            called: IndexSet::default(),
        }
    }

    /// The address of the next op.
    pub fn here(&self) -> Address {
        self.code.ops.len() as Address
    }

    /// Adds an op that no value leads back to the input from.
    pub fn emit(&mut self, op: Op, span: Span) -> Address {
        self.emit_with(op, span, Sources::default())
    }

    pub fn emit_with(&mut self, op: Op, span: Span, sources: Sources) -> Address {
        self.code.ops.push(op);
        self.code.sites.push(Site { span, sources, enclosure: self.enclosure });
        self.here() - 1
    }

    /// Adds `milestone`, if the loop whose head is at `span` is the watched one.
    pub fn milestone(&mut self, milestone: Milestone, span: Span) {
        if self.watched == Some(span) {
            self.task(span, |_| Task::Milestone(milestone));
        }
    }

    /// Makes each of `jumps` go to `place`.
    pub fn aim(&mut self, jumps: impl IntoIterator<Item = Address>, place: Address) {
        for jump in jumps {
            match &mut self.code.ops[jump as usize] {
                Op::Jump { target }
                | Op::JumpIf { target, .. }
                | Op::JumpIfTruth { target, .. }
                | Op::JumpIfInside { target, .. } => *target = place,
                leave @ Op::Leave(_) => *leave = Op::Jump { target: place },
                other => unreachable!("{other:?} is no jump"),
            }
        }
    }

    /// Makes each of `jumps` go to the next op.
    pub fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        self.aim(jumps, self.here());
    }

    /// Adds the task that `build` makes. The only ops that `build` may add are those of routines.
    pub fn task(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Task) {
        // It keeps the task's place, until the task is known.
        let at = self.emit(Op::End, span);
        let task = build(self);
        self.code.ops[at as usize] = Op::Task { task: self.code.tasks.len() as u32, next: self.here(), span };
        self.code.tasks.push(task);
    }

    /// The routine of the ops that `write` adds.
    pub fn routine(&mut self, write: impl FnOnce(&mut Self)) -> Routine {
        let (start, outer) = (self.here(), self.enclosure.take());
        self.routines += 1;
        write(self);
        self.routines -= 1;
        self.emit(Op::End, Span::default());
        self.enclosure = outer;
        Routine(start)
    }

    /// Puts the ops that `write` adds inside an enclosure, and returns its number.
    pub fn enclosed(&mut self, kind: EnclosureKind, write: impl FnOnce(&mut Self)) -> u32 {
        let (index, outer) = (self.code.enclosures.len() as u32, self.enclosure);
        self.code.enclosures.push(Enclosure { outer, kind });
        self.enclosure = Some(index);
        write(self);
        self.enclosure = outer;
        index
    }

    fn new_register(&mut self, constant: Constant) -> Register {
        let register = Register::of(VariableId((self.code.variables + self.code.constants.len()) as u32));
        self.code.constants.push(constant);
        register
    }

    pub fn constant(&mut self, constant: Constant) -> Register {
        if let Some(&known) = self.constants.get(&constant) {
            return known;
        }
        let register = self.new_register(constant.clone());
        self.constants.insert(constant, register);
        register
    }

    pub fn number(&mut self, number: i64) -> Register {
        self.constant(Constant::Integer(number))
    }

    /// A register that is the caller's until the innermost [`Self::with_temporaries`] ends.
    pub fn temporary(&mut self) -> Register {
        if self.temporaries_in_use == self.temporaries.len() {
            let register = self.new_register(Constant::Integer(0));
            self.temporaries.push(register);
        }
        self.temporaries_in_use += 1;
        self.temporaries[self.temporaries_in_use - 1]
    }

    /// A [`Self::temporary`] that is released when it is given back.
    pub fn sharing_temporary(&mut self) -> Register {
        self.sharing.push(self.temporaries_in_use);
        let register = self.temporary();
        self.ever_sharing.push(register);
        register
    }

    /// Gives back the temporaries that `write` takes, unless a failed condition may have to show them.
    pub fn with_temporaries<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let in_use = self.temporaries_in_use;
        let written = write(self);
        if self.condition.is_none() {
            self.temporaries_in_use = in_use;
            while let Some(place) = self.sharing.pop_if(|place| *place >= in_use) {
                self.emit(Op::Release(self.temporaries[place]), Span::default());
            }
        }
        written
    }

    /// What `variables` gives, as far as that can lead back to the input.
    pub fn sources_of(&mut self, variables: impl FnOnce() -> Vec<VariableId>) -> Sources {
        let start = self.code.sources.len() as u32;
        self.code.sources.extend(self.input_flow.behind(variables));
        Sources { start, end: self.code.sources.len() as u32 }
    }

    /// The place that `function` has, or will have, in the code.
    pub fn function_number(&mut self, function: FunctionId) -> u32 {
        self.called.insert_full(function).0 as u32
    }

    /// A function that is called and has no code yet. Its ops are to come next.
    pub fn start_next_function(&mut self) -> Option<&'a Function> {
        let function = self.functions.get(*self.called.get_index(self.code.functions.len())?);
        self.temporaries.clear();
        self.ever_sharing.clear();
        let parameters = function.parameters.clone();
        self.code.functions.push(FunctionCode { start: self.here(), parameters, ..FunctionCode::default() });
        Some(function)
    }

    pub fn end_function(&mut self, function: &Function) {
        let variables = function.body.defines.start.0..function.body.defines.end.0;
        if let Some(code) = self.code.functions.last_mut() {
            let may_share = variables.clone().filter(|&id| self.kinds[id as usize] != Kinds::SCALAR);
            code.sharing =
                may_share.map(|id| Register::of(VariableId(id))).chain(self.ever_sharing.drain(..)).collect();
            code.sharing.sort_unstable_by_key(|register| register.0);
            code.sharing.dedup();
            code.locals =
                variables.map(|id| Register::of(VariableId(id))).chain(self.temporaries.drain(..)).collect();
        }
    }
}

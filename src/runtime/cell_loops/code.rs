//! The body of a `for` as a flat list of operations on integer registers.

use rustc_hash::FxHashMap;

use crate::grid::Lines;
use crate::ir::{
    Action, Block, Destination, Expr, For, GridRef, If, Leave, Operation, Operator, Place, Slot,
};

/// A longer body, with its calls written out, is left to the usual way.
const MOST_STATEMENTS: usize = 500;

pub type Register = u8;

/// What a register starts with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    Number(i64),
    Name(Slot),
    Side(GridRef, Lines),
    /// Nothing: it holds the value at this depth of an expression.
    Scratch(usize),
}

/// A cell of one of the code's grids: by row and column, or by its number alone.
#[derive(Clone, Copy)]
pub struct Address {
    pub grid: u8,
    pub first: Register,
    pub col: Option<Register>,
}

#[derive(Clone, Copy)]
pub enum Instruction {
    Binary {
        operator: Operator,
        to: Register,
        left: Register,
        right: Register,
    },
    /// The commonest `Binary`, which this spares a second dispatch.
    Sum {
        to: Register,
        left: Register,
        right: Register,
        subtracts: bool,
    },
    /// A comparison and the `Jump` after it, as one. The `Jump` stays, for others that land on it.
    Branch {
        to: Register,
        left: Register,
        right: Register,
        /// A bit each for whether it holds when `left` is less, equal and greater.
        holds: u8,
        when: bool,
        target: u16,
    },
    Copy {
        to: Register,
        from: Register,
    },
    Inside {
        to: Register,
        cell: [Register; 2],
        sides: [Register; 2],
    },
    Load {
        to: Register,
        from: Address,
    },
    Store {
        to: Address,
        /// For `+=` and `-=`.
        subtracts: Option<bool>,
        from: Register,
    },
    /// Goes on at `target` if the truth of `test` is `when`. Any target past the end ends the pass.
    Jump {
        test: Register,
        when: bool,
        target: u16,
    },
    /// The pass leaves the loop or fails, which the usual way must see to.
    GiveUp,
}

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// The registers to fill before the first pass.
    pub inputs: Vec<(Register, Content)>,
    /// The names from outside that it assigns to.
    pub outputs: Vec<(Register, Slot)>,
    /// Each with whether it is written.
    pub grids: Vec<(GridRef, bool)>,
    /// Of the loop's last name.
    pub counter: Register,
    registers: FxHashMap<Content, Register>,
    statements: usize,
}

impl Code {
    /// `None` if the body holds more than names, assignments, conditions and calls, or its expressions
    /// more than arithmetic and single cells.
    pub fn of(each: &For) -> Option<Self> {
        let mut code = Self::default();
        code.counter = code.register(Content::Name(each.counters.last()?.0.slot), false)?;
        code.block(&each.body)?;
        for &slot in &each.body.assigned {
            code.outputs.extend(code.registers.get(&Content::Name(slot)).map(|&register| (register, slot)));
        }
        code.specialise();
        Some(code)
    }

    /// Replaces instructions by quicker ones, each in its place.
    fn specialise(&mut self) {
        for index in 0..self.instructions.len() {
            let Instruction::Binary { operator, to, left, right } = self.instructions[index] else {
                continue;
            };
            let holds = match operator {
                Operator::Plus | Operator::Minus => {
                    let subtracts = matches!(operator, Operator::Minus);
                    self.instructions[index] = Instruction::Sum { to, left, right, subtracts };
                    continue;
                }
                Operator::Less => 0b001,
                Operator::Equal => 0b010,
                Operator::AtMost => 0b011,
                Operator::Greater => 0b100,
                Operator::Unequal => 0b101,
                Operator::AtLeast => 0b110,
                _ => continue,
            };
            if let Some(&Instruction::Jump { test, when, target }) = self.instructions.get(index + 1)
                && test == to
            {
                self.instructions[index] = Instruction::Branch { to, left, right, holds, when, target };
            }
        }
    }

    fn block(&mut self, block: &Block) -> Option<()> {
        block.statements.iter().try_for_each(|statement| {
            self.statements += 1;
            self.action(statement.action().filter(|_| self.statements <= MOST_STATEMENTS)?)
        })
    }

    fn action(&mut self, action: &Action) -> Option<()> {
        match action {
            Action::Let(slot, value) => self.bind(*slot, value)?,
            Action::Assign(destination, value) => self.assign(destination, value)?,
            Action::Group(body) => self.block(body)?,
            Action::If(choice) => self.choose(choice)?,
            Action::Call(call) => {
                for (parameter, argument) in call.definition.parameters.iter().zip(&call.arguments) {
                    self.bind(parameter.slot, argument)?;
                }
                self.block(&call.definition.body)?;
            }
            Action::Require(condition) => {
                let test = self.expr(condition, 0)?;
                let holds = self.jump(test, true);
                self.instructions.push(Instruction::GiveUp);
                self.land(holds)?;
            }
            Action::Leave(Leave::Pass) => drop(self.jump_always()?),
            Action::Leave(Leave::Loop | Leave::Script) => self.instructions.push(Instruction::GiveUp),
            _ => return None,
        }
        Some(())
    }

    fn bind(&mut self, slot: Slot, value: &Expr) -> Option<()> {
        let (from, to) = (self.expr(value, 0)?, self.register(Content::Name(slot), false)?);
        self.instructions.push(Instruction::Copy { to, from });
        Some(())
    }

    fn assign(&mut self, &Destination { ref place, operator }: &Destination, value: &Expr) -> Option<()> {
        let from = self.expr(value, 0)?;
        let instruction = match place {
            Place::Name(slot) => {
                let to = self.input(Content::Name(*slot))?;
                let combined = |operator| Instruction::Binary { operator, to, left: to, right: from };
                operator.map_or(Instruction::Copy { to, from }, combined)
            }
            Place::Cell(grid, first, col) => {
                let first = self.expr(first, 1)?;
                let col = if let Some(col) = col { Some(self.expr(col, 2)?) } else { None };
                Instruction::Store {
                    to: Address { grid: self.grid(*grid, true)?, first, col },
                    subtracts: operator.map(|operator| matches!(operator, Operator::Minus)),
                    from,
                }
            }
        };
        self.instructions.push(instruction);
        Some(())
    }

    fn choose(&mut self, choice: &If) -> Option<()> {
        let mut ends = Vec::new();
        for (index, (condition, body)) in choice.arms.iter().enumerate() {
            let test = self.expr(condition, 0)?;
            let fails = self.jump(test, false);
            self.block(body)?;
            if index + 1 < choice.arms.len() || choice.otherwise.is_some() {
                ends.push(self.jump_always()?);
            }
            self.land(fails)?;
        }
        choice.otherwise.iter().try_for_each(|body| self.block(body))?;
        ends.into_iter().try_for_each(|end| self.land(end))
    }

    /// The register that will hold the value of `expr`. Scratch registers below `depth` are kept.
    fn expr(&mut self, expr: &Expr, depth: usize) -> Option<Register> {
        let operations = match expr {
            Expr::Number(number) => return self.input(Content::Number(*number)),
            Expr::Name(slot) => return self.input(Content::Name(*slot)),
            Expr::Formula(formula) => &formula.operations,
        };
        // Each `and` and `or` whose right side is being read has its jump in `skips`.
        let (mut stack, mut skips, zero) = (Vec::new(), Vec::new(), self.input(Content::Number(0))?);
        for (operation, _) in operations {
            let source = match *operation {
                Operation::Number(number) => Some(Content::Number(number)),
                Operation::Name(slot) => Some(Content::Name(slot)),
                Operation::Side(grid, lines) => Some(Content::Side(grid, lines)),
                _ => None,
            };
            if let Some(source) = source {
                stack.push(self.input(source)?);
                continue;
            }
            let top = stack.pop()?;
            let takes_two =
                matches!(operation, Operation::Binary(_) | Operation::Cell(_) | Operation::Inside);
            let below = if takes_two { stack.pop()? } else { top };
            let to = self.register(Content::Scratch(depth + stack.len()), false)?;
            let binary = |operator, left, right| Instruction::Binary { operator, to, left, right };
            let instruction = match *operation {
                Operation::Binary(operator) => binary(operator, below, top),
                Operation::Negate => binary(Operator::Minus, zero, top),
                Operation::Not => binary(Operator::Equal, top, zero),
                Operation::Truth | Operation::ShortCircuit { .. } => binary(Operator::Unequal, top, zero),
                Operation::Abs => {
                    let negated = self.register(Content::Scratch(depth + stack.len() + 1), false)?;
                    self.instructions.push(Instruction::Binary {
                        operator: Operator::Minus,
                        to: negated,
                        left: zero,
                        right: top,
                    });
                    binary(Operator::Max, top, negated)
                }
                Operation::Inside => {
                    let [rows, cols] = [Lines::Rows, Lines::Cols]
                        .map(|lines| self.input(Content::Side(GridRef::Current, lines)));
                    Instruction::Inside { to, cell: [below, top], sides: [rows?, cols?] }
                }
                Operation::Cell(grid) | Operation::NthCell(grid) => {
                    let from = Address {
                        grid: self.grid(grid, false)?,
                        first: below,
                        col: takes_two.then_some(top),
                    };
                    Instruction::Load { to, from }
                }
                _ => return None,
            };
            self.instructions.push(instruction);
            match *operation {
                Operation::ShortCircuit { decides, .. } => skips.push(self.jump(to, decides)),
                Operation::Truth => self.land(skips.pop()?).map(|()| stack.push(to))?,
                _ => stack.push(to),
            }
        }
        stack.pop()
    }

    fn input(&mut self, source: Content) -> Option<Register> {
        self.register(source, true)
    }

    /// The register of `source`. `is_input` counts only the first time: a name of the body's own is
    /// given its value before it is read.
    fn register(&mut self, source: Content, is_input: bool) -> Option<Register> {
        if let Some(&known) = self.registers.get(&source) {
            return Some(known);
        }
        let register = self.registers.len().try_into().ok()?;
        self.registers.insert(source, register);
        self.inputs.extend(is_input.then_some((register, source)));
        Some(register)
    }

    fn grid(&mut self, grid: GridRef, is_written: bool) -> Option<u8> {
        let index = self.grids.iter().position(|(known, _)| *known == grid).unwrap_or(self.grids.len());
        if index == self.grids.len() {
            self.grids.push((grid, false));
        }
        self.grids[index].1 |= is_written;
        index.try_into().ok()
    }

    /// Adds a jump to the end of the pass, and returns its place, for [`Self::land`].
    fn jump(&mut self, test: Register, when: bool) -> usize {
        self.instructions.push(Instruction::Jump { test, when, target: u16::MAX });
        self.instructions.len() - 1
    }

    fn jump_always(&mut self) -> Option<usize> {
        self.input(Content::Number(0)).map(|zero| self.jump(zero, false))
    }

    /// Makes the jump at `place` go to the next instruction.
    fn land(&mut self, place: usize) -> Option<()> {
        let next = self.instructions.len().try_into().ok()?;
        if let Instruction::Jump { target, .. } = &mut self.instructions[place] {
            *target = next;
        }
        Some(())
    }
}

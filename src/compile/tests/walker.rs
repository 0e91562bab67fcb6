//! The machine's plain twin: it walks the resolved tree, and shares no code with the compiler or the
//! machine. It has no registers, jumps or fast paths. Only the moves are the eager evaluator's.

use std::collections::HashMap;

use crate::action::{
    Action, CellPlace, Connective, Contents, Leave, Measure, NewGrid, Operator, Prefix, Quantity, Query,
    Range, Selection,
};
use crate::base::monitor::Monitor;
use crate::engine::{Board, Evaluator, Target};
use crate::grid::{Grid, Shape, Value};
use crate::ir::{
    Block, Expr, ExprKind, Functions, GridRef, LiteralForm, Place, Statement, StatementKind, StoreTarget,
    VariableId,
};
use crate::moves::Request;
use crate::vm::builtin;

#[derive(Clone, Debug, PartialEq)]
enum Walked {
    Integer(i64),
    Text(String),
    Grid(Rows),
}

type Rows = Vec<Vec<Walked>>;

pub enum WalkEnd {
    /// With the last word of the error's code.
    Error(&'static str),
    Left(Leave),
}

type Walk<T = ()> = Result<T, WalkEnd>;

pub struct Walker<'a> {
    functions: &'a Functions,
    /// A map for the script, and one for each call that is under way.
    calls: Vec<HashMap<VariableId, Walked>>,
    current: Rows,
    input: std::slice::Iter<'a, i64>,
    pub output: String,
}

fn fail<T>(code: &'static str) -> Walk<T> {
    Err(WalkEnd::Error(code))
}

impl Walked {
    fn integer(&self) -> Walk<i64> {
        if let Self::Integer(number) = self { Ok(*number) } else { fail("not_a_number") }
    }

    fn spelled(&self) -> String {
        match self {
            Self::Integer(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::Grid(rows) => {
                let line = |row: &Vec<Self>| row.iter().map(Self::spelled).collect::<Vec<_>>().join(" ");
                rows.iter().map(line).collect::<Vec<_>>().join("\n")
            }
        }
    }

    /// No text in these tests has a space in it, or is a number of several digits.
    fn equals(&self, other: &Self) -> bool {
        self.spelled() == other.spelled()
    }
}

fn operate(operator: Operator, left: &Walked, right: &Walked) -> Walk<Walked> {
    if operator.is_equality() {
        return Ok(Walked::Integer((left.equals(right) == (operator == Operator::Equal)).into()));
    }
    let (left, right) = (i128::from(left.integer()?), i128::from(right.integer()?));
    let floor = || (left - ((left % right + right) % right)) / right;
    narrow(match operator {
        Operator::Divide | Operator::Modulo if right == 0 => return fail("division_by_zero"),
        Operator::Power if right < 0 => return fail("negative_exponent"),
        Operator::Power if left.abs() <= 1 => left.pow((right.min(2 + right % 2)) as u32),
        Operator::Power => u32::try_from(right).ok().and_then(|it| left.checked_pow(it)).unwrap_or(i128::MAX),
        Operator::Divide => floor(),
        Operator::Modulo => left - floor() * right,
        Operator::Times => left * right,
        Operator::Plus => left + right,
        Operator::Minus => left - right,
        Operator::Less => (left < right).into(),
        Operator::AtMost => (left <= right).into(),
        Operator::Greater => (left > right).into(),
        _ => (left >= right).into(),
    })
}

fn narrow(number: i128) -> Walk<Walked> {
    number.try_into().map_or_else(|_| fail("overflow"), |number| Ok(Walked::Integer(number)))
}

impl<'a> Walker<'a> {
    pub fn new(functions: &'a Functions, input: &'a [i64]) -> Self {
        Self {
            functions,
            calls: vec![HashMap::new()],
            current: Vec::new(),
            input: input.iter(),
            output: String::new(),
        }
    }

    pub fn block(&mut self, block: &Block) -> Walk {
        block.statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Walk {
        match &statement.kind {
            StatementKind::Moves(moves) => {
                for step in moves.iter() {
                    let LiteralForm::Short(short) = &step.form else { unimplemented!("{step:?}") };
                    self.make_move(&short.request())?;
                }
            }
            StatementKind::Act(action) => self.act(action)?,
            StatementKind::Assign(destination, value) => match &destination.place {
                Place::Variable(store) => {
                    let value = self.value(value)?;
                    let combined =
                        destination.operator.map(|it| operate(it, self.variable(store.variable), &value));
                    self.store(*store, combined.unwrap_or(Ok(value))?);
                }
                Place::Cell(place) => {
                    let (numbers, value) = (self.numbers_of(place)?, self.value(value)?);
                    let cell = self.cell(place, &numbers)?;
                    *cell = destination.operator.map_or(Ok(value.clone()), |it| operate(it, cell, &value))?;
                }
            },
            StatementKind::Grid(store, new) => match (store, self.new_grid(new)?) {
                (Some(store), rows) => self.store(*store, Walked::Grid(rows)),
                (None, rows) => self.current = rows,
            },
            StatementKind::Require(condition) if !self.holds(condition)? => return fail("requirement"),
            StatementKind::Assert(condition) if !self.holds(condition)? => return fail("assertion"),
            StatementKind::Require(_) | StatementKind::Assert(_) => {}
            StatementKind::Call(function, arguments) => {
                let function = self.functions.get(*function);
                let parameters = function.parameters.iter().zip(arguments);
                let call =
                    parameters.map(|(name, value)| Ok((name.id, self.value(value)?))).collect::<Walk<_>>()?;
                self.calls.push(call);
                self.block(&function.body)?;
                self.calls.pop();
            }
            StatementKind::Leave(leave) => return Err(WalkEnd::Left(*leave)),
            StatementKind::Group(body) | StatementKind::Line(body) => self.block(body)?,
            StatementKind::Repeat(count, body) => {
                let Ok(count) = u64::try_from(self.integer(count)?) else { return fail("negative_count") };
                until_break((0..count).try_for_each(|_| self.pass(body)))?;
            }
            StatementKind::For(counters, body) => {
                let counters: Vec<_> = counters.iter().map(|(name, range)| (name.id, range)).collect();
                until_break(self.combinations(&counters, body))?;
            }
            StatementKind::While(condition, body) => {
                let mut passes = || {
                    while self.holds(condition)? {
                        self.pass(body)?;
                    }
                    Ok(())
                };
                until_break(passes())?;
            }
            StatementKind::If(arms, otherwise) => {
                for (condition, body) in arms {
                    if self.holds(condition)? {
                        return self.block(body);
                    }
                }
                otherwise.iter().try_for_each(|body| self.block(body))?;
            }
            StatementKind::Read(numbers) => {
                for number in numbers {
                    let value = Walked::Integer(*self.input.next().expect("the input is long enough"));
                    self.store(StoreTarget { variable: number.variable.id, is_new: true }, value);
                }
            }
            other => unimplemented!("{other:?}"),
        }
        Ok(())
    }

    fn pass(&mut self, body: &Block) -> Walk {
        self.block(body)
            .or_else(|end| if matches!(end, WalkEnd::Left(Leave::Pass)) { Ok(()) } else { Err(end) })
    }

    fn combinations(&mut self, counters: &[(VariableId, &Range<Expr>)], body: &Block) -> Walk {
        let [(variable, range), inner @ ..] = counters else { return self.pass(body) };
        let (first, last) = (self.value(&range.first)?, self.value(&range.last)?);
        let step = range.step.as_ref().map_or(Ok(Walked::Integer(1)), |step| self.value(step))?;
        let (mut number, last, step) = (first.integer()?, last.integer()?, step.integer()?);
        if step == 0 {
            return fail("zero_step");
        }
        while if step > 0 { number <= last } else { number >= last } {
            self.store(StoreTarget { variable: *variable, is_new: true }, Walked::Integer(number));
            self.combinations(inner, body)?;
            number += step;
        }
        Ok(())
    }

    fn act(&mut self, action: &Action<Expr>) -> Walk {
        match action {
            Action::Move(request) => {
                let request = request.try_map(|number| self.value(number))?.try_map(Walked::integer)?;
                self.make_move(&request)?;
            }
            Action::Print(Query::Values(values, _)) => {
                let values =
                    values.iter().map(|it| Ok(self.value(it)?.spelled())).collect::<Walk<Vec<_>>>()?;
                self.output += &(values.join(" ") + "\n");
            }
            Action::Print(Query::Grid(Selection { grid, area: None }, None)) => {
                let grid = self.value(grid)?;
                self.output += &(grid.spelled() + "\n");
            }
            other => unimplemented!("{other:?}"),
        }
        Ok(())
    }

    fn make_move(&mut self, request: &Request<i64>) -> Walk {
        let (shape, monitor) = (Shape::new(self.current.len(), self.current[0].len()), Monitor::default());
        let Ok(step) = request.check(shape) else { return fail("outside") };
        let mut board = Board::new(Grid::numbered(shape), Evaluator::Eager);
        board.apply(&step, &monitor).unwrap();
        let (moved, cells) = (board.grid(&monitor).unwrap(), self.current.concat());
        let source =
            |number| if let Value::Integer(number) = number { number as usize - 1 } else { unreachable!() };
        let cells: Vec<Walked> = moved.values().map(|number| cells[source(number)].clone()).collect();
        self.current = cells.chunks(moved.shape.cols).map(<[Walked]>::to_vec).collect();
        Ok(())
    }

    fn new_grid(&mut self, new: &NewGrid<Expr>) -> Walk<Rows> {
        match new {
            NewGrid::Copy(Selection { grid, area: None }) => Ok(self.rows(grid.as_grid().unwrap()).clone()),
            NewGrid::Sized { rows, cols, contents: Contents::Numbered } => {
                let (rows, cols) = (self.integer(rows)?, self.integer(cols)?);
                Ok((0..rows)
                    .map(|row| (1..=cols).map(|col| Walked::Integer(row * cols + col)).collect())
                    .collect())
            }
            other => unimplemented!("{other:?}"),
        }
    }

    fn store(&mut self, store: StoreTarget, value: Walked) {
        if store.is_new {
            self.calls.last_mut().unwrap().insert(store.variable, value);
        } else {
            *self.variable(store.variable) = value;
        }
    }

    /// As the latest call that has defined it has it.
    fn variable(&mut self, variable: VariableId) -> &mut Walked {
        self.calls.iter_mut().rev().find_map(|call| call.get_mut(&variable)).unwrap()
    }

    fn rows(&mut self, grid: GridRef) -> &mut Rows {
        let GridRef::Named(variable) = grid else { return &mut self.current };
        let Walked::Grid(rows) = self.variable(variable) else { unreachable!() };
        rows
    }

    fn numbers_of(&mut self, place: &CellPlace<Expr>) -> Walk<Vec<Walked>> {
        std::iter::once(&place.first).chain(&place.col).map(|number| self.value(number)).collect()
    }

    fn cell(&mut self, place: &CellPlace<Expr>, numbers: &[Walked]) -> Walk<&mut Walked> {
        let index =
            |number: &Walked| Ok(usize::try_from(number.integer()?.saturating_sub(1)).unwrap_or(usize::MAX));
        let indices = numbers.iter().map(index).collect::<Walk<Vec<usize>>>()?;
        let rows = self.rows(place.grid.as_grid().unwrap());
        let cell = match indices[..] {
            [row, col] if row == usize::MAX || (row < rows.len() && col == usize::MAX) => {
                return fail("counts_from_one");
            }
            [row, col] => rows.get_mut(row).and_then(|row| row.get_mut(col)),
            _ => rows.iter_mut().flatten().nth(indices[0]),
        };
        cell.map_or_else(|| fail("outside"), Ok)
    }

    fn integer(&mut self, expr: &Expr) -> Walk<i64> {
        self.value(expr)?.integer()
    }

    fn holds(&mut self, condition: &Expr) -> Walk<bool> {
        Ok(self.integer(condition)? != 0)
    }

    fn value(&mut self, expr: &Expr) -> Walk<Walked> {
        Ok(match &expr.kind {
            ExprKind::Number(number) => Walked::Integer(*number),
            ExprKind::Text(text) => Walked::Text(text.to_string()),
            ExprKind::Variable(variable) => self.variable(*variable).clone(),
            ExprKind::Grid(grid) => Walked::Grid(self.rows(*grid).clone()),
            ExprKind::Side(grid, lines) => {
                let rows = self.rows(*grid);
                Walked::Integer(lines.count(Shape::new(rows.len(), rows[0].len())) as i64)
            }
            ExprKind::Cell(place) => {
                let numbers = self.numbers_of(place)?;
                self.cell(place, &numbers)?.clone()
            }
            ExprKind::Measure(measure) => {
                let Measure { quantity: Quantity::Tally(wanted), of: Selection { grid, area: None } } =
                    &**measure
                else {
                    unimplemented!("{measure:?}")
                };
                let wanted = self.value(wanted)?;
                let cells = self.rows(grid.as_grid().unwrap()).iter().flatten();
                Walked::Integer(cells.filter(|cell| **cell == wanted).count() as i64)
            }
            ExprKind::Builtin(function, _, arguments) => self.builtin(builtin(*function).name, arguments)?,
            ExprKind::Prefixed(Prefix::Not, operand) => Walked::Integer((!self.holds(operand)?).into()),
            ExprKind::Prefixed(Prefix::Negate, operand) => narrow(-i128::from(self.integer(operand)?))?,
            ExprKind::Chain(first, links) => {
                let first = self.value(first)?;
                links.iter().try_fold(first, |left, link| {
                    operate(link.operator, &left, &self.value(&link.operand)?)
                })?
            }
            ExprKind::Logic(connective, operands) => {
                let decisive = *connective == Connective::Or;
                for operand in operands {
                    if self.holds(operand)? == decisive {
                        return Ok(Walked::Integer(decisive.into()));
                    }
                }
                Walked::Integer((!decisive).into())
            }
        })
    }

    fn builtin(&mut self, name: &str, arguments: &[Expr]) -> Walk<Walked> {
        let first = self.value(&arguments[0])?;
        match name {
            "abs" => narrow(i128::from(first.integer()?).abs()),
            "inside" => {
                let col = self.value(&arguments[1])?;
                let within = |number: i64, count: usize| (1..=count as i64).contains(&number);
                let (row, col) = (first.integer()?, col.integer()?);
                Ok(Walked::Integer(
                    (within(row, self.current.len()) && within(col, self.current[0].len())).into(),
                ))
            }
            "min" | "max" => arguments[1..].iter().try_fold(first, |best, next| {
                let next = self.value(next)?;
                let (best, next) = (best.integer()?, next.integer()?);
                Ok(Walked::Integer(if name == "min" { best.min(next) } else { best.max(next) }))
            }),
            other => unimplemented!("{other}"),
        }
    }
}

fn until_break(walk: Walk) -> Walk {
    walk.or_else(|end| if matches!(end, WalkEnd::Left(Leave::Loop)) { Ok(()) } else { Err(end) })
}

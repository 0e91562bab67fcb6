//! The machine's plain twin: it walks the resolved tree, and shares no code with the compiler or the
//! machine. It has no registers, jumps, sharing or fast paths. Only the moves are the eager evaluator's.

use std::collections::HashMap;

use super::walked::{Rows, Spot, Walk, WalkEnd, Walked, fail, lump, narrow, operate, places, spots};
use crate::action::{
    Action, CellPlace, Connective, Contents, Counter, Leave, ListChange, Measure, NewGrid, Operator, Prefix,
    Quantity, Query, Selection, Sequence,
};
use crate::base::monitor::Monitor;
use crate::engine::{Board, Evaluator, Target};
use crate::grid::{Grid, Lines, Shape, Value};
use crate::ir::{
    Block, Expr, ExprKind, FunctionId, Functions, GridRef, LiteralForm, Place, Statement, StatementKind,
    StoreTarget, Variable, VariableId,
};
use crate::moves::{Area, Request};
use crate::vm::builtin;

pub struct Walker<'a> {
    functions: &'a Functions,
    /// A map for the script, and one for each call that is under way.
    calls: Vec<HashMap<VariableId, Walked>>,
    current: Walked,
    input: std::slice::Iter<'a, i64>,
    pub output: String,
}

impl<'a> Walker<'a> {
    pub fn new(functions: &'a Functions, input: &'a [i64]) -> Self {
        Self {
            functions,
            calls: vec![HashMap::new()],
            current: Walked::Integer(0),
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
            StatementKind::Assign(destination, value) => {
                self.assign(&destination.place, destination.operator, |this| this.value(value))?
            }
            StatementKind::Unpack(places, list) => {
                let items = taken_apart(self.value(list)?, places.len())?;
                places
                    .iter()
                    .zip(items)
                    .try_for_each(|(place, item)| self.assign(place, None, |_| Ok(item)))?;
            }
            StatementKind::Grid(store, new) => match (store, self.new_grid(new)?) {
                (Some(store), rows) => self.store(*store, Walked::Grid(rows)),
                (None, rows) => self.current = Walked::Grid(rows),
            },
            StatementKind::Require(condition) if !self.holds(condition)? => return fail("requirement"),
            StatementKind::Assert(condition) if !self.holds(condition)? => return fail("assertion"),
            StatementKind::Require(_) | StatementKind::Assert(_) => {}
            StatementKind::Evaluate(Expr { kind: ExprKind::Call(function, arguments), .. }) => {
                drop(self.call(*function, arguments)?)
            }
            StatementKind::Evaluate(change) => drop(self.value(change)?),
            StatementKind::Return(result) => {
                return Err(WalkEnd::Returned(result.as_ref().map(|it| self.value(it)).transpose()?));
            }
            StatementKind::With(variable, body) => {
                let inner = self.variable(*variable).clone();
                let outer = std::mem::replace(&mut self.current, inner);
                let walk = self.block(body);
                *self.variable(*variable) = std::mem::replace(&mut self.current, outer);
                walk?;
            }
            StatementKind::Leave(leave) => return Err(WalkEnd::Left(*leave)),
            StatementKind::Group(body) | StatementKind::Line(body) => self.block(body)?,
            StatementKind::Repeat(count, body) => {
                let Ok(count) = u64::try_from(self.integer(count)?) else { return fail("negative_count") };
                until_break((0..count).try_for_each(|_| self.pass(body)))?;
            }
            StatementKind::For(counters, body) => {
                until_break(self.combinations(counters, &mut |this| this.pass(body)))?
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

    fn combinations(
        &mut self,
        counters: &[Counter<Variable, Expr>],
        pass: &mut dyn FnMut(&mut Self) -> Walk,
    ) -> Walk {
        let [Counter { names, over }, inner @ ..] = counters else { return pass(self) };
        let items = match over {
            Sequence::List(list) => self.value(list)?.into_items()?,
            Sequence::Range(range) => {
                let (first, last) = (self.value(&range.first)?, self.value(&range.last)?);
                let step = range.step.as_ref().map_or(Ok(Walked::Integer(1)), |step| self.value(step))?;
                let (first, last, step) = (first.integer()?, last.integer()?, step.integer()?);
                let numbers = (0..).map(|pass| first + pass * step);
                numbers
                    .take_while(|&it| if step > 0 { it <= last } else { it >= last })
                    .map(Walked::Integer)
                    .collect()
            }
        };
        for item in items {
            let items = if names.len() == 1 { vec![item] } else { taken_apart(item, names.len())? };
            names
                .iter()
                .zip(items)
                .for_each(|(name, item)| self.store(StoreTarget { variable: name.id, is_new: true }, item));
            self.combinations(inner, pass)?;
        }
        Ok(())
    }

    fn call(&mut self, function: FunctionId, arguments: &[Expr]) -> Walk<Option<Walked>> {
        let function = self.functions.get(function);
        let parameters = function.parameters.iter().zip(arguments);
        let call = parameters.map(|(name, value)| Ok((name.id, self.value(value)?))).collect::<Walk<_>>()?;
        self.calls.push(call);
        let walk = self.block(&function.body);
        self.calls.pop();
        if let Err(WalkEnd::Returned(result)) = walk { Ok(result) } else { walk.map(|()| None) }
    }

    fn assign(
        &mut self,
        place: &Place,
        operator: Option<Operator>,
        value: impl FnOnce(&mut Self) -> Walk<Walked>,
    ) -> Walk {
        let (root, path) = match place {
            Place::Variable(store) if store.is_new => {
                return value(self).map(|value| self.store(*store, value));
            }
            Place::Variable(store) => (Some(store.variable), Vec::new()),
            Place::Cell(place) => (
                place.grid.root().as_variable(),
                [self.path(&place.grid)?, vec![self.numbers_of(place)?]].concat(),
            ),
        };
        let (old, value) = (self.reach(root, &path).cloned(), value(self)?);
        *self.reach(root, &path)? =
            operator.map_or(Ok(value.clone()), |operator| operate(operator, &old?, &value))?;
        Ok(())
    }

    /// The numbers in each pair of brackets of `holder`.
    fn path(&mut self, holder: &Expr) -> Walk<Vec<Vec<Walked>>> {
        let ExprKind::Cell(place) = &holder.kind else { return Ok(Vec::new()) };
        Ok([self.path(&place.grid)?, vec![self.numbers_of(place)?]].concat())
    }

    /// With no `root`, the path starts at the current grid.
    fn reach(&mut self, root: Option<VariableId>, path: &[Vec<Walked>]) -> Walk<&mut Walked> {
        let root = if let Some(variable) = root { self.variable(variable) } else { &mut self.current };
        path.iter().try_fold(root, |holder, numbers| holder.at(numbers))
    }

    fn act(&mut self, action: &Action<Expr>) -> Walk {
        match action {
            Action::Move(request) => {
                let request = request.try_map(|number| self.value(number))?.try_map(Walked::integer)?;
                self.make_move(&request)?;
            }
            Action::Print(Query::Values(values, _)) => {
                let mut values =
                    values.iter().map(|it| Ok(self.value(it)?.spelled())).collect::<Walk<Vec<_>>>()?;
                values.retain(|spelled| !spelled.is_empty());
                self.output += &(values.join(" ") + "\n");
            }
            Action::Fill { value, region: Selection { grid: list, area: None } } => {
                let (value, places) = (self.value(value)?, self.value(list)?.into_items()?);
                places
                    .into_iter()
                    .try_for_each(|place| self.current.at(&[place]).map(|cell| *cell = value.clone()))?;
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
        let (shape, monitor) = (shape_of(self.current.rows()), Monitor::default());
        let Ok(step) = request.check(shape) else { return fail("outside") };
        let mut board = Board::new(Grid::numbered(shape), Evaluator::Eager);
        board.apply(&step, &monitor).unwrap();
        let (moved, cells) = (board.grid(&monitor).unwrap(), self.current.rows().concat());
        let source =
            |number| if let Value::Integer(number) = number { number as usize - 1 } else { unreachable!() };
        let cells: Vec<Walked> = moved.values().map(|number| cells[source(number)].clone()).collect();
        *self.current.rows() = cells.chunks(moved.shape.cols).map(<[Walked]>::to_vec).collect();
        Ok(())
    }

    fn new_grid(&mut self, new: &NewGrid<Expr>) -> Walk<Rows> {
        match new {
            NewGrid::Copy(Selection { grid, area: None }) => match self.value(grid)? {
                Walked::List(rows) => rows.into_iter().map(Walked::into_items).collect(),
                mut grid => Ok(grid.rows().clone()),
            },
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

    fn numbers_of(&mut self, place: &CellPlace<Expr>) -> Walk<Vec<Walked>> {
        std::iter::once(&place.first).chain(&place.col).map(|number| self.value(number)).collect()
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
            ExprKind::Grid(GridRef::Current) => self.current.clone(),
            ExprKind::Grid(GridRef::Named(variable)) => self.variable(*variable).clone(),
            ExprKind::Side(grid, lines) => {
                Walked::Integer(lines.count(shape_of(self.value(grid)?.rows())) as i64)
            }
            // A name is looked into as its numbers leave it.
            ExprKind::Cell(place) if matches!(place.grid.kind, ExprKind::Variable(_) | ExprKind::Grid(_)) => {
                let numbers = self.numbers_of(place)?;
                self.value(&place.grid)?.at(&numbers)?.clone()
            }
            ExprKind::Cell(place) => self.value(&place.grid)?.at(&self.numbers_of(place)?)?.clone(),
            ExprKind::Measure(measure) => {
                let Measure { quantity: Quantity::Tally(wanted), of: Selection { grid, area: None } } =
                    &**measure
                else {
                    unimplemented!("{measure:?}")
                };
                let cells = match (self.value(wanted)?, self.value(grid)?) {
                    (wanted, Walked::List(places)) => places
                        .into_iter()
                        .map(|place| Ok(*self.current.at(&[place])? == wanted))
                        .collect::<Walk<Vec<_>>>()?,
                    (wanted, mut grid) => grid.rows().iter().flatten().map(|cell| *cell == wanted).collect(),
                };
                Walked::Integer(cells.into_iter().map(i64::from).sum())
            }
            ExprKind::Part(part) => {
                let Some(Area::Line(Lines::Rows, row)) = &part.area else { unimplemented!("{part:?}") };
                let row = self.integer(row)? as usize;
                Walked::Grid(vec![self.value(&part.grid)?.rows()[row - 1].clone()])
            }
            ExprKind::List(items) => {
                Walked::List(items.iter().map(|item| self.value(item)).collect::<Walk<_>>()?)
            }
            ExprKind::Comprehension(list) => {
                let mut items = Vec::new();
                self.combinations(&list.counters, &mut |this| {
                    if list.condition.as_ref().map_or(Ok(true), |condition| this.holds(condition))? {
                        items.push(this.value(&list.item)?);
                    }
                    Ok(())
                })?;
                Walked::List(items)
            }
            ExprKind::Builtin(call, arguments) => self.builtin(builtin(call.function).name, arguments)?,
            ExprKind::Call(function, arguments) => {
                self.call(*function, arguments)?.map_or_else(|| fail("no_result"), Ok)?
            }
            ExprKind::Change(change, list, item) => {
                let (path, item) =
                    (self.path(list)?, item.as_ref().map(|item| self.value(item)).transpose()?);
                let items = self.reach(list.root().as_variable(), &path)?.items()?;
                match change {
                    ListChange::Push => {
                        items.extend(item);
                        Walked::Integer(0)
                    }
                    _ if items.is_empty() => return fail("empty_list"),
                    ListChange::Pop => items.remove(items.len() - 1),
                    ListChange::PopFirst => items.remove(0),
                }
            }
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
        if let ("min" | "max", [first, rest @ ..]) = (name, arguments) {
            let pick =
                |one: Walked, other: Walked| if name == "min" { one.min(other) } else { one.max(other) };
            let first = self.value(first)?;
            if rest.is_empty() {
                return first.into_items()?.into_iter().reduce(pick).map_or_else(|| fail("empty_list"), Ok);
            }
            return rest.iter().try_fold(first, |best, next| {
                let next = self.value(next)?;
                operate(Operator::Less, &best, &next).map(|_| pick(best, next))
            });
        }
        let mut values = arguments.iter().map(|argument| self.value(argument)).collect::<Walk<Vec<_>>>()?;
        let rows = self.current.rows().clone();
        let is_among = |values: &Walked, cell: &Walked| {
            if let Walked::List(values) = values {
                values.iter().any(|it| it.equals(cell))
            } else {
                values.equals(cell)
            }
        };
        let spot = |row: &Walked, col: &Walked| {
            Ok::<Spot, WalkEnd>((row.integer()? as usize - 1, col.integer()? as usize - 1))
        };
        Ok(match (name, &mut values[..]) {
            ("abs", [number]) => narrow(i128::from(number.integer()?).abs())?,
            ("inside", [row, col]) => {
                let (row, col, within) = (row.integer()?, col.integer()?, |number: i64, count: usize| {
                    (1..=count as i64).contains(&number)
                });
                Walked::Integer((within(row, rows.len()) && within(col, rows[0].len())).into())
            }
            ("len", [list]) => Walked::Integer(list.items()?.len() as i64),
            ("sum", [list]) => {
                narrow(list.items()?.iter().map(|item| item.integer().map(i128::from)).sum::<Walk<_>>()?)?
            }
            ("reversed", [list]) => Walked::List(list.items()?.drain(..).rev().collect()),
            ("sorted", [list]) => {
                list.items()?.sort();
                list.clone()
            }
            (".contains", [list, wanted]) => {
                Walked::Integer(list.items()?.iter().any(|item| item.equals(wanted)).into())
            }
            ("cells", [grid]) => Walked::List(grid.rows().concat()),
            ("places", [values]) => {
                places(spots(&rows).into_iter().filter(|&(row, col)| is_among(values, &rows[row][col])))
            }
            ("neighbours", [row, col, count @ ..]) => {
                let (row, col) = spot(row, col)?;
                places(spots(&rows).into_iter().filter(|&(r, c)| {
                    matches!(
                        (r.abs_diff(row), c.abs_diff(col), count.len()),
                        (0, 1, _) | (1, 0, _) | (1, 1, 1)
                    )
                }))
            }
            ("lump", [row, col, values @ ..]) => {
                let at = spot(row, col)?;
                places(lump(&rows, at, |cell| is_among(values.first().unwrap_or(&rows[at.0][at.1]), cell)))
            }
            ("lumps", values) => {
                let of = |at: Spot| {
                    lump(&rows, at, |cell| is_among(values.first().unwrap_or(&rows[at.0][at.1]), cell))
                };
                Walked::List(
                    spots(&rows)
                        .into_iter()
                        .filter(|&at| of(at).first() == Some(&at))
                        .map(|at| places(of(at)))
                        .collect(),
                )
            }
            other => unimplemented!("{other:?}"),
        })
    }
}

fn shape_of(rows: &Rows) -> Shape {
    Shape::new(rows.len(), rows[0].len())
}

fn taken_apart(list: Walked, names: usize) -> Walk<Vec<Walked>> {
    Some(list.into_items()?).filter(|items| items.len() == names).map_or_else(|| fail("wrong_length"), Ok)
}

fn until_break(walk: Walk) -> Walk {
    walk.or_else(|end| if matches!(end, WalkEnd::Left(Leave::Loop)) { Ok(()) } else { Err(end) })
}

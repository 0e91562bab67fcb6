//! Works expressions and queries out. It changes no name and no cell, and reads no input.

use miette::Diagnostic;
use smallvec::SmallVec;

use super::arithmetic::{apply, why_not};
use super::error::RunError;
use super::queries::{self, Rectangle, Refusal};
use super::variables::{Scalar, Texts, Variables};
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::Span;
use crate::engine::{Board, Target};
use crate::grid::{Cell, Position, Region, Shape, Spacing, Value};
use crate::ir::{Expr, Formula, GridRef, Measure, Operation, Operator, Quantity, Selection, Slot};
use crate::moves::{MoveError, position};

/// How much of the current grid there is to see.
pub enum Sight<'a> {
    /// There is no grid yet.
    Nothing,
    /// All that a planner has.
    Shape(Shape),
    Board(&'a mut Board),
}

impl Sight<'_> {
    #[inline]
    pub fn shape(&self) -> Option<Shape> {
        match self {
            Self::Nothing => None,
            Self::Shape(shape) => Some(*shape),
            Self::Board(board) => Some(board.shape()),
        }
    }
}

/// Why there is no value.
pub struct Fault {
    pub cause: FaultKind,
    /// If not the whole statement.
    pub span: Option<Span>,
    /// Those that went into it, which may lead back to the input.
    pub names: Vec<Slot>,
}

pub enum FaultKind {
    NoGrid,
    /// A place that the current grid does not have.
    Misfit(MoveError),
    Failed(Error),
    Stopped(Stop),
}

pub type Calculated<T> = Result<T, Box<Fault>>;

impl Fault {
    #[cold]
    fn of(cause: FaultKind) -> Box<Self> {
        Box::new(Self { cause, span: None, names: Vec::new() })
    }

    #[cold]
    pub fn failed(cause: impl Diagnostic + Send + Sync + 'static) -> Box<Self> {
        Self::of(FaultKind::Failed(Error::new(cause)))
    }

    #[cold]
    fn misfit(grid: GridRef, error: MoveError) -> Box<Self> {
        if grid == GridRef::Current { Self::of(FaultKind::Misfit(error)) } else { Self::failed(error) }
    }

    #[cold]
    pub fn using(mut self: Box<Self>, names: impl IntoIterator<Item = Slot>) -> Box<Self> {
        self.names.extend(names);
        self
    }
}

impl From<Stop> for Box<Fault> {
    fn from(stop: Stop) -> Self {
        Fault::of(FaultKind::Stopped(stop))
    }
}

pub struct Calculator<'a> {
    pub variables: &'a mut Variables,
    pub sight: Sight<'a>,
    pub monitor: &'a Monitor,
}

impl Calculator<'_> {
    #[inline(always)]
    pub fn integer(&mut self, expr: &Expr) -> Calculated<i64> {
        let value = self.value(expr)?;
        self.as_integer(value).map_err(|fault| fault.using(expr.names()))
    }

    #[inline(always)]
    pub fn value(&mut self, expr: &Expr) -> Calculated<Scalar> {
        match expr {
            Expr::Number(number) => Ok(Scalar::Integer(*number)),
            Expr::Name(slot) => Ok(self.variables.get(*slot)),
            Expr::Formula(formula) => self.formula(formula, |_, _, _| {}),
        }
    }

    /// `note` sees each operation that is carried out, with its place and its result.
    #[inline(never)]
    pub fn formula(
        &mut self,
        formula: &Formula,
        mut note: impl FnMut(&Operation, Span, Scalar),
    ) -> Calculated<Scalar> {
        // `top` is the top of the stack.
        let (mut top, mut stack, mut next) = (Scalar::Integer(0), SmallVec::<[Scalar; 8]>::new(), 0);
        while let Some((operation, span)) = formula.operations.get(next) {
            next += 1;
            top = self.operate(operation, top, &mut stack, &mut next).map_err(|mut fault| {
                fault.span.get_or_insert(*span);
                fault.using(formula.names.iter().copied())
            })?;
            note(operation, *span, top);
        }
        Ok(top)
    }

    /// The next top of the stack. `next` is the index of the operation after this one.
    #[inline(always)]
    fn operate(
        &mut self,
        operation: &Operation,
        top: Scalar,
        stack: &mut SmallVec<[Scalar; 8]>,
        next: &mut usize,
    ) -> Calculated<Scalar> {
        let pop = |stack: &mut SmallVec<_>| stack.pop().unwrap_or(Scalar::Integer(0));
        let overflow = |calculation: String| Fault::failed(RunError::Overflow { calculation });
        let pushed: Scalar = match *operation {
            Operation::Number(number) => number.into(),
            Operation::Text(ref text) => self.variables.texts.scalar(Value::Text(text)),
            Operation::Name(slot) => self.variables.get(slot),
            Operation::Side(grid, lines) => (lines.count(self.shape(grid)?) as i64).into(),
            Operation::Same(one, other) => {
                (self.shape(one)? == self.shape(other)? && self.differences(one, other, 1)? == 0).into()
            }
            Operation::Diff(one, other) => (self.differences(one, other, usize::MAX)? as i64).into(),
            Operation::Measure(ref measure) => {
                let number = self.measure(measure)?;
                i64::try_from(number).map_err(|_| overflow(number.to_string()))?.into()
            }
            Operation::Binary(operator) => return self.combine(operator, pop(stack), top),
            Operation::Cell(grid) => {
                let at = self.position(grid, self.as_integer(pop(stack))?, Some(self.as_integer(top)?))?;
                return self.cell(grid, at);
            }
            Operation::NthCell(grid) => {
                let at = self.position(grid, self.as_integer(top)?, None)?;
                return self.cell(grid, at);
            }
            Operation::Inside => {
                let (row, col) = (self.as_integer(pop(stack))?, self.as_integer(top)?);
                return Ok(position(row, col, self.shape(GridRef::Current)?).is_ok().into());
            }
            Operation::Random => return self.random(pop(stack), top),
            Operation::Code => return self.code(top),
            Operation::Negate => {
                let number = self.as_integer(top)?;
                return Ok(number.checked_neg().ok_or_else(|| overflow(format!("-({number})")))?.into());
            }
            Operation::Abs => {
                let number = self.as_integer(top)?;
                return Ok(number.checked_abs().ok_or_else(|| overflow(format!("abs({number})")))?.into());
            }
            Operation::Not => return Ok((self.as_integer(top)? == 0).into()),
            Operation::Truth => return Ok((self.as_integer(top)? != 0).into()),
            Operation::ShortCircuit { decides, skip_to } => {
                if (self.as_integer(top)? != 0) != decides {
                    return Ok(pop(stack));
                }
                *next = skip_to as usize;
                return Ok(decides.into());
            }
        };
        stack.push(top);
        Ok(pushed)
    }

    #[inline(always)]
    pub fn combine(&self, operator: Operator, left: Scalar, right: Scalar) -> Calculated<Scalar> {
        let (left, right) = match (left, right, operator) {
            (Scalar::Integer(left), Scalar::Integer(right), _) => (left, right),
            (.., Operator::Equal | Operator::Unequal) => {
                return Ok((left.equals(right) == (operator == Operator::Equal)).into());
            }
            _ => (self.as_integer(left)?, self.as_integer(right)?),
        };
        apply(operator, left, right)
            .map(Scalar::Integer)
            .ok_or_else(|| Fault::failed(why_not(operator, left, right)))
    }

    #[inline(always)]
    fn as_integer(&self, value: Scalar) -> Calculated<i64> {
        match value {
            Scalar::Integer(number) => Ok(number),
            Scalar::Text(_) => Err(self.not_a_number(value)),
        }
    }

    #[cold]
    fn not_a_number(&self, text: Scalar) -> Box<Fault> {
        Fault::failed(RunError::NotANumber { text: self.variables.texts.shown(text) })
    }

    #[cold]
    fn random(&mut self, low: Scalar, high: Scalar) -> Calculated<Scalar> {
        let (low, high) = (self.as_integer(low)?, self.as_integer(high)?);
        if low > high {
            return Err(Fault::failed(RunError::EmptyRange { low, high }));
        }
        Ok(self.variables.random.between(low, high).into())
    }

    fn code(&self, value: Scalar) -> Calculated<Scalar> {
        match self.variables.texts.value(value) {
            Value::Integer(digit @ 0..=9) => Ok((i64::from(b'0') + digit).into()),
            Value::Text(text) if let Ok(character) = text.parse::<char>() => {
                Ok(i64::from(u32::from(character)).into())
            }
            _ => Err(Fault::failed(RunError::NoCode { value: self.variables.texts.shown(value) })),
        }
    }

    #[inline(always)]
    pub fn shape(&mut self, grid: GridRef) -> Calculated<Shape> {
        match grid {
            GridRef::Current => self.sight.shape().ok_or_else(|| Fault::of(FaultKind::NoGrid)),
            GridRef::Named(slot) => Ok(self.variables.grids.board(slot).shape()),
        }
    }

    /// The grid, to read, and the texts that its cells may be compared with.
    #[inline(always)]
    pub fn board(&mut self, grid: GridRef) -> Calculated<(&mut Board, &mut Texts)> {
        let Variables { grids, texts, .. } = &mut *self.variables;
        match (grid, &mut self.sight) {
            (GridRef::Named(slot), _) => Ok((grids.board(slot), texts)),
            (GridRef::Current, Sight::Board(board)) => Ok((board, texts)),
            (GridRef::Current, Sight::Nothing) => Err(Fault::of(FaultKind::NoGrid)),
            (GridRef::Current, Sight::Shape(_)) => Err(Fault::failed(RunError::NotAMove)),
        }
    }

    /// The cell at a row and a column or, without a column, at a number in reading order.
    #[inline(always)]
    pub fn position(&mut self, grid: GridRef, first: i64, col: Option<i64>) -> Calculated<Position> {
        let shape = self.shape(grid)?;
        match col {
            Some(col) => position(first, col, shape).map_err(|error| Fault::misfit(grid, error)),
            None if (1..=shape.area() as i64).contains(&first) => Ok(shape.position_of(first as usize - 1)),
            None => Err(Fault::failed(RunError::NoSuchCell { number: first, shape })),
        }
    }

    #[inline(always)]
    pub fn cell(&mut self, grid: GridRef, at: Position) -> Calculated<Scalar> {
        let monitor = self.monitor;
        let (board, texts) = self.board(grid)?;
        let cell = board.cell(at, monitor)?;
        Ok(cell.plain().map_or_else(|| texts.scalar(board.palette().value(cell)), Scalar::Integer))
    }

    /// The cell of `grid` that holds `expr`, as `find` and `tally` see it, if it can have one.
    pub fn wanted_cell(&mut self, grid: GridRef, expr: &Expr) -> Calculated<Option<Cell>> {
        self.shape(grid)?;
        let value = self.value(expr)?;
        let (board, texts) = self.board(grid)?;
        Ok(board.palette().find(as_cell(texts.value(value), board.spacing())))
    }

    /// The region that `selection` names, or its whole grid.
    pub fn region(&mut self, selection: &Selection) -> Calculated<Region> {
        let shape = self.shape(selection.grid)?;
        let Some(area) = &selection.area else { return Ok(Region::whole(shape)) };
        area.try_map(|number| self.integer(number))?.check(shape).map_err(|error| {
            let mut names = Vec::new();
            let _ = area.try_map(|number| {
                names.extend(number.names());
                Ok::<_, ()>(())
            });
            Fault::misfit(selection.grid, error).using(names)
        })
    }

    pub fn measure(&mut self, Measure { quantity, of }: &Measure) -> Calculated<i128> {
        match *quantity {
            Quantity::Tally(ref value) => {
                let wanted = self.wanted_cell(of.grid, value)?;
                if of.area.is_some() {
                    return Ok(self.look(of, |cells| cells.count(wanted))? as i128);
                }
                let (board, _) = self.board(of.grid)?;
                Ok(wanted.map_or(0, |cell| board.count(board.palette().value(cell))) as i128)
            }
            Quantity::LineSum(extreme, lines) => {
                let sums = self.look(of, |cells| cells.line_sums(lines))?;
                Ok(sums.into_iter().reduce(|best, sum| extreme.pick(best, sum)).unwrap_or_default())
            }
            Quantity::Aggregate { extreme, border_only } => {
                self.look(of, |cells| cells.aggregate(extreme, border_only))
            }
        }
    }

    /// Lets `look` read the cells of `selection`, through the pending moves.
    pub fn look<T>(
        &mut self,
        selection: &Selection,
        look: impl FnOnce(&Rectangle<'_>) -> Result<T, Refusal>,
    ) -> Calculated<T> {
        let (region, monitor) = (self.region(selection)?, self.monitor);
        let window = self.board(selection.grid)?.0.window(region, monitor)?;
        look(&Rectangle { window, region, monitor }).map_err(|refusal| match refusal {
            Refusal::Text(text) => Fault::failed(text),
            Refusal::Stopped(stop) => stop.into(),
        })
    }

    /// How many cells of two grids differ. It stops counting soon after `enough`.
    fn differences(&mut self, one: GridRef, other: GridRef, enough: usize) -> Calculated<usize> {
        let shapes = [self.shape(one)?, self.shape(other)?];
        if shapes[0] != shapes[1] {
            return Err(Fault::failed(RunError::DifferentShapes { one: shapes[0], other: shapes[1] }));
        }
        // A named grid has no moves pending, so to hold it while the other is read costs nothing.
        let (named, other) = if one == GridRef::Current { (other, one) } else { (one, other) };
        let monitor = self.monitor;
        let held = self.board(named)?.0.share(monitor)?;
        self.look(&Selection::whole(other), |cells| queries::differences(cells, &held, enough))
    }
}

/// What `value` is as a cell. In a grid of characters, `"7"` is the integer that it shows as.
#[inline]
pub fn as_cell(value: Value<'_>, spacing: Spacing) -> Value<'_> {
    match value {
        Value::Text(text) if spacing != Spacing::Spaced => Value::of_character(text),
        _ => value,
    }
}

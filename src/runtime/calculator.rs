//! Works expressions and queries out, in checked 64-bit arithmetic. It changes and reads nothing else.

use miette::Diagnostic;
use num_integer::Integer;

use super::error::RunError;
use super::queries::{Rectangle, Refusal};
use super::state::Variables;
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::Span;
use crate::engine::{Board, Target};
use crate::grid::{Region, Shape, Spacing, Value};
use crate::ir::{Expr, Measure, Operand, Operation, Operator, Slot};
use crate::moves::{Area, MoveError};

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

/// Why there is no value. `names` are those that went into it, which may lead back to the input.
pub enum Fault {
    NoGrid(Span),
    Misfit { error: MoveError, names: Vec<Slot>, span: Span },
    Failed { error: Error, names: Vec<Slot>, span: Span },
    Stopped(Stop),
}

impl Fault {
    #[cold]
    fn at(cause: impl Diagnostic + Send + Sync + 'static, span: Span) -> Box<Self> {
        Box::new(Self::Failed { error: Error::new(cause), names: Vec::new(), span })
    }
}

pub struct Calculator<'a> {
    variables: &'a Variables,
    sight: Sight<'a>,
    monitor: &'a Monitor,
}

impl<'a> Calculator<'a> {
    #[inline]
    pub fn new(variables: &'a Variables, sight: Sight<'a>, monitor: &'a Monitor) -> Self {
        Self { variables, sight, monitor }
    }

    #[inline]
    pub fn integer(&mut self, expr: &Expr) -> Result<i64, Box<Fault>> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Name(slot) => Ok(self.variables.get(*slot)),
            Expr::Formula(formula) => self.formula(&formula.operations),
        }
    }

    fn formula(&mut self, operations: &[(Operation, Span)]) -> Result<i64, Box<Fault>> {
        // `top` is the top of the stack.
        let (mut top, mut stack, mut next) = (0_i64, smallvec::SmallVec::<[i64; 8]>::new(), 0);
        while let Some(&(operation, span)) = operations.get(next) {
            next += 1;
            if matches!(operation, Operation::Number(_) | Operation::Name(_) | Operation::Side(_)) {
                stack.push(top);
            }
            let overflow = |calculation: String| RunError::Overflow { calculation };
            let result = match operation {
                Operation::Number(number) => Ok(number),
                Operation::Name(slot) => Ok(self.variables.get(slot)),
                Operation::Side(lines) => Ok(lines.count(self.shape(span)?) as i64),
                Operation::Negate => top.checked_neg().ok_or_else(|| overflow(format!("-({top})"))),
                Operation::Abs => top.checked_abs().ok_or_else(|| overflow(format!("abs({top})"))),
                Operation::Not => Ok(i64::from(top == 0)),
                Operation::Truth => Ok(i64::from(top != 0)),
                Operation::Binary(operator) => apply(operator, stack.pop().unwrap_or_default(), top),
                Operation::ShortCircuit { decides, skip_to } if (top != 0) == decides => {
                    next = skip_to as usize;
                    Ok(i64::from(decides))
                }
                Operation::ShortCircuit { .. } => Ok(stack.pop().unwrap_or_default()),
            };
            top = result.map_err(|error| {
                let names = operations.iter().filter_map(|(operation, _)| operation.name()).collect();
                Fault::Failed { error: Error::new(error), names, span }
            })?;
        }
        Ok(top)
    }

    pub fn shape(&self, span: Span) -> Result<Shape, Box<Fault>> {
        self.sight.shape().ok_or_else(|| Box::new(Fault::NoGrid(span)))
    }

    fn board(&mut self, span: Span) -> Result<&mut Board, Box<Fault>> {
        match &mut self.sight {
            Sight::Nothing => Err(Box::new(Fault::NoGrid(span))),
            Sight::Shape(_) => Err(Fault::at(RunError::NotAMove, span)),
            Sight::Board(board) => Ok(board),
        }
    }

    /// What `operand` is as a cell. In a grid of characters, `"7"` is the integer that it shows as.
    pub fn cell_value<'o>(
        &mut self,
        operand: &'o Operand,
        spacing: Spacing,
    ) -> Result<Value<'o>, Box<Fault>> {
        Ok(match operand {
            Operand::Number(expr) => Value::Integer(self.integer(expr)?),
            Operand::Text(text) if spacing == Spacing::Unspaced => Value::of_character(text),
            Operand::Text(text) => Value::Text(text),
        })
    }

    /// The region that `area` names, or the whole grid.
    pub fn region(&mut self, area: Option<&Area<Expr>>, span: Span) -> Result<Region, Box<Fault>> {
        let shape = self.shape(span)?;
        let Some(area) = area else { return Ok(Region::whole(shape)) };
        let mut names = Vec::new();
        let numbers = area.try_map(|number| {
            names.extend(number.names());
            self.integer(number)
        })?;
        numbers.check(shape).map_err(|error| Box::new(Fault::Misfit { error, names, span }))
    }

    pub fn measure(&mut self, measure: &Measure, span: Span) -> Result<i128, Box<Fault>> {
        match measure {
            Measure::Cell { row, col } => {
                self.look(Some(&one_cell(row, col)), span, |cell| cell.aggregate(None, false))
            }
            Measure::Tally(operand) => {
                let spacing = self.board(span)?.spacing();
                let value = self.cell_value(operand, spacing)?;
                Ok(self.board(span)?.count(value) as i128)
            }
            Measure::LineSum { extreme, lines, area } => {
                let sums = self.look(area.as_ref(), span, |cells| cells.line_sums(*lines))?;
                Ok(sums.into_iter().reduce(|best, sum| extreme.pick(best, sum)).unwrap_or_default())
            }
            Measure::Aggregate { extreme, border_only, area } => {
                self.look(area.as_ref(), span, |cells| cells.aggregate(*extreme, *border_only))
            }
        }
    }

    /// Lets `look` read the cells of `area`, through the pending moves.
    pub fn look<T>(
        &mut self,
        area: Option<&Area<Expr>>,
        span: Span,
        look: impl FnOnce(&Rectangle<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Box<Fault>> {
        let (region, monitor) = (self.region(area, span)?, self.monitor);
        let window = self.board(span)?.window(region, monitor).map_err(Fault::Stopped)?;
        look(&Rectangle { window, region, monitor }).map_err(|refusal| match refusal {
            Refusal::Text(text) => Fault::at(text, span),
            Refusal::Stopped(stop) => Box::new(Fault::Stopped(stop)),
        })
    }
}

pub fn one_cell(row: &Expr, col: &Expr) -> Area<Expr> {
    Area::Corners { top: row.clone(), left: col.clone(), bottom: row.clone(), right: col.clone() }
}

fn apply(operator: Operator, left: i64, right: i64) -> Result<i64, RunError> {
    let checked = |result: Option<i64>, symbol: char| {
        result.ok_or_else(|| RunError::Overflow { calculation: format!("{left} {symbol} {right}") })
    };
    match operator {
        Operator::Plus => checked(left.checked_add(right), '+'),
        Operator::Minus => checked(left.checked_sub(right), '-'),
        Operator::Times => checked(left.checked_mul(right), '*'),
        Operator::Divide | Operator::Modulo if right == 0 => Err(RunError::DivisionByZero { dividend: left }),
        Operator::Divide if right == -1 => checked(left.checked_neg(), '/'),
        Operator::Modulo if right == -1 => Ok(0),
        Operator::Divide => Ok(Integer::div_floor(&left, &right)),
        Operator::Modulo => Ok(left.mod_floor(&right)),
        Operator::Power if right < 0 => Err(RunError::NegativeExponent { base: left, exponent: right }),
        // Past 64, only 0, 1 and -1 have a power that fits, and only the exponent's parity matters.
        Operator::Power => checked(left.checked_pow(right.min(64 + right % 2) as u32), '^'),
        Operator::Equal => Ok(i64::from(left == right)),
        Operator::Unequal => Ok(i64::from(left != right)),
        Operator::Less => Ok(i64::from(left < right)),
        Operator::AtMost => Ok(i64::from(left <= right)),
        Operator::Greater => Ok(i64::from(left > right)),
        Operator::AtLeast => Ok(i64::from(left >= right)),
        Operator::Min => Ok(left.min(right)),
        Operator::Max => Ok(left.max(right)),
    }
}

//! The machine's parts, and how ops and tasks get at their operands.

use super::code::Code;
use super::error::RunError;
use super::fault::{Fault, FaultCause, Faultable};
use super::frames::Frames;
use super::fuel::Fuel;
use super::list::ListItem;
use super::meter::Meter;
use super::op::{Operand, Register, Sources};
use super::origins::{Origin, Origins};
use super::planner::Planner;
use super::probe::Probe;
use super::registers::Bank;
use super::scalar::{Scalar, Texts};
use super::state::{SideHistory, State};
use super::value::ScriptValue;
use crate::action::{Range, Sequence};
use crate::base::monitor::Monitor;
use crate::base::progression::Progression;
use crate::engine::{Board, Evaluator, Target};
use crate::grid::{Position, Shape};
use crate::input::Allowed;
use crate::moves::position;

/// It runs one program on one state. It has no input, output or files.
pub struct Machine<'a> {
    pub code: &'a Code,
    pub state: &'a mut State,
    pub monitor: &'a Monitor,
    /// While a block is being folded.
    pub planner: Option<Box<Planner>>,
    /// While some code is run on blanks.
    pub probe: Option<Box<Probe>>,
    pub origins: Origins,
    pub fuel: Fuel,
    pub(super) frames: Frames,
    /// With [`Evaluator::Eager`], no fast path is taken.
    evaluator: Evaluator,
    /// Whether somebody follows each change to the current grid, so that it must pause after a store there.
    pub is_followed: bool,
    pub meter: Option<&'a mut Meter>,
}

impl<'a> Machine<'a> {
    /// `most_passes` is for all loops together.
    pub fn new(
        code: &'a Code,
        state: &'a mut State,
        evaluator: Evaluator,
        most_passes: Option<u64>,
        monitor: &'a Monitor,
    ) -> Self {
        state.variables.load(code);
        // An earlier run had another input.
        state.current.origin = None;
        let (origins, fuel, frames) = (Origins::default(), Fuel::new(most_passes), Frames::new(code));
        Self {
            code,
            state,
            monitor,
            planner: None,
            probe: None,
            origins,
            fuel,
            frames,
            evaluator,
            is_followed: false,
            meter: None,
        }
    }

    #[inline]
    pub fn is_lazy(&self) -> bool {
        self.evaluator == Evaluator::Lazy
    }

    /// Whether ops may take their fast path, where no probe would see them.
    #[inline]
    pub(super) fn is_quick(&self) -> bool {
        self.is_lazy() && self.probe.is_none()
    }

    /// How many calls are under way.
    #[inline]
    pub fn depth(&self) -> usize {
        self.frames.depth()
    }

    pub fn texts(&self) -> &Texts {
        &self.state.variables.texts
    }

    #[inline]
    pub fn set(&mut self, register: Register, value: impl Into<Scalar>) {
        self.state.variables.set(register, value);
    }

    #[inline]
    pub fn scalar(&self, register: Register) -> Faultable<Scalar> {
        self.state.variables.scalar(register).ok_or_else(|| self.wrong_kind("a value", register))
    }

    /// A copy of what `register` holds, for a list to hold.
    #[inline]
    pub fn item(&mut self, register: Register) -> Faultable<ListItem> {
        match self.state.variables.held(register) {
            None => self.scalar(register).map(ListItem::from),
            Some(ScriptValue::List(list)) => Ok(ListItem::List(list.clone())),
            Some(_) => self.share(register).map(ListItem::Grid),
        }
    }

    /// The same, for another register to hold.
    #[inline]
    pub(super) fn copy(&mut self, register: Register) -> Faultable<ScriptValue> {
        if register == Register::CURRENT_GRID {
            return self.copy_of_board(register).map(ScriptValue::from);
        }
        self.need_set(register).map(|()| self.state.variables.get(register).into_owned())
    }

    /// A copy of the grid in `grid`, for which no pending move of a large one is carried out.
    pub fn copy_of_board(&mut self, grid: Register) -> Faultable<Board> {
        let (evaluator, monitor) = (self.evaluator, self.monitor);
        Ok(self.board(grid)?.0.copy(evaluator, monitor)?)
    }

    #[inline]
    pub(super) fn assign(&mut self, register: Register, value: ScriptValue) -> Faultable<()> {
        self.state.variables.assign(register, value).map_err(Fault::failed)
    }

    #[inline]
    pub fn set_item(&mut self, register: Register, item: ListItem) -> Faultable<()> {
        self.assign(register, item.into())
    }

    #[cold]
    pub fn wrong_kind(&self, needed: &'static str, register: Register) -> Box<Fault> {
        let wrong = || Fault::failed(RunError::WrongKind { needed, found: self.shown(register) });
        self.need_set(register).err().unwrap_or_else(wrong)
    }

    #[inline]
    pub(super) fn need_set(&self, register: Register) -> Faultable<()> {
        match self.state.variables.held(register) {
            Some(ScriptValue::Unset) => Err(Fault::failed(RunError::Unset)),
            _ => Ok(()),
        }
    }

    #[cold]
    pub(super) fn wrong_item(&self, needed: &'static str, item: &ListItem) -> Box<Fault> {
        Fault::failed(RunError::WrongKind { needed, found: self.state.variables.shown_item(item) })
    }

    pub fn is_grid(&self, register: Register) -> bool {
        matches!(self.state.variables.held(register), Some(ScriptValue::Grid(_) | ScriptValue::CurrentGrid))
    }

    #[inline(always)]
    pub fn integer(&self, register: Register) -> Faultable<i64> {
        self.whole(register).ok_or_else(|| self.no_integer(register))
    }

    #[cold]
    fn no_integer(&self, register: Register) -> Box<Fault> {
        let text = self.state.variables.scalar(register);
        text.map_or_else(|| self.wrong_kind("a number", register), |text| self.not_a_number(text))
    }

    #[inline(always)]
    pub(super) fn whole(&self, register: Register) -> Option<i64> {
        self.state.variables.registers.integer(register)
    }

    #[cold]
    pub(super) fn not_a_number(&self, text: Scalar) -> Box<Fault> {
        Fault::failed(RunError::NotANumber { text: self.texts().shown(text) })
    }

    /// [`Self::integer`], with `operand` to blame if it is none.
    #[inline(always)]
    pub fn number(&self, operand: &Operand) -> Faultable<i64> {
        self.integer(operand.register).map_err(|fault| fault.because_of([operand]))
    }

    /// The value of `operand`, as the number of times that `command` runs.
    pub fn count(&self, operand: &Operand, command: &'static str) -> Faultable<u64> {
        let count = self.number(operand)?;
        u64::try_from(count)
            .map_err(|_| Fault::failed(RunError::NegativeCount { command, count }).because_of([operand]))
    }

    pub fn progression(&self, range: &Range<Operand>) -> Faultable<Progression> {
        let (first, last) = (self.number(&range.first)?, self.number(&range.last)?);
        match range.step.as_ref().map_or(Ok(1), |step| self.number(step))? {
            0 => Err(Fault::failed(RunError::ZeroStep)),
            step => Ok(Progression { first, last, step }),
        }
    }

    #[inline]
    pub fn allowed(&mut self, sequence: &Sequence<Operand>) -> Faultable<Allowed> {
        match sequence {
            Sequence::Range(range) => self.progression(range).map(Allowed::Range),
            Sequence::List(list) => self.integers(list.register).map(Allowed::listed),
        }
    }

    pub fn origin_of(&self, sources: impl IntoIterator<Item = Sources>) -> Option<Origin> {
        sources.into_iter().filter_map(|it| self.origins.of(self.code.sources_of(it))).reduce(Origin::and)
    }

    /// The shape that the next move would meet, if there is a grid.
    #[inline]
    pub fn current_shape(&self) -> Option<Shape> {
        match &self.planner {
            Some(planner) => Some(planner.shape()),
            None => self.state.current.board.as_ref().map(Board::shape),
        }
    }

    /// Where moves go, if there is a grid.
    #[inline]
    pub fn target(&mut self) -> Option<&mut dyn Target> {
        match &mut self.planner {
            Some(planner) => Some(planner.target()),
            None => Some(self.state.current.board.as_mut()?),
        }
    }

    /// How the [`Self::target`] came by its shape.
    pub fn sides(&mut self) -> &mut SideHistory {
        self.planner.as_mut().map_or(&mut self.state.current.sides, |planner| &mut planner.sides)
    }

    #[inline]
    pub fn shape(&mut self, grid: Register) -> Faultable<Shape> {
        if grid == Register::CURRENT_GRID {
            return self.current_shape().ok_or_else(|| Fault::of(FaultCause::NoGrid));
        }
        Ok(self.board(grid)?.0.shape())
    }

    /// The grid in `grid`, and the texts that its cells may be compared with.
    #[inline]
    pub fn board(&mut self, grid: Register) -> Faultable<(&mut Board, &mut Texts)> {
        if !self.is_grid(grid) {
            return Err(self.wrong_kind("a grid", grid));
        }
        let State { current, variables, .. } = &mut *self.state;
        match &mut current.board {
            _ if grid != Register::CURRENT_GRID => {
                Ok(variables.board_and_texts(grid).expect("it has just been a grid"))
            }
            _ if self.planner.is_some() => Err(Fault::failed(RunError::NotAMove)),
            Some(board) => Ok((board, &mut variables.texts)),
            None => Err(Fault::of(FaultCause::NoGrid)),
        }
    }

    /// The cell at a row and a column or, without a column, at a number in reading order.
    #[inline]
    pub fn position(&mut self, grid: Register, first: i64, col: Option<i64>) -> Faultable<Position> {
        let shape = self.shape(grid)?;
        match col {
            Some(col) => position(first, col, shape).map_err(|error| Fault::misfit(grid, error)),
            None if (1..=shape.area() as i64).contains(&first) => Ok(shape.position_of(first as usize - 1)),
            None => Err(Fault::failed(RunError::NoSuchCell { number: first, shape })),
        }
    }
}

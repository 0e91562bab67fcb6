//! What the numbers of an input are for, worked out from the script without running it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::choices::alphabet;
use super::error::GenerateError;
use super::record::{Number, Record};
use crate::base::diagnostic::{Error, abridged};
use crate::base::source::{Source, Span};
use crate::grid::Lines;
use crate::ir::{
    Action, Block, Cells, Definition, Destination, Edit, Effects, Expr, Extent, GridRef, NewGrid, Operation,
    Operator, Place, Program, Range, ReadGrid, Repeat, Slot, Statement, Variable,
};
use crate::moves::{Area, Request, Subject};

type Slots = BTreeSet<Slot>;

/// Each set is closed: with a name, it holds every name that flows into it.
#[derive(Debug, Default)]
pub struct Outline {
    /// Names behind a grid's sides, a loop's bound or a count of moves.
    sizes: Slots,
    /// Of those, the ones behind a side.
    sides: Slots,
    /// Names behind a power. As sizes, they must grow slowly.
    exponents: Slots,
    /// Names behind the row numbers of moves, and behind their column numbers.
    rows: Slots,
    cols: Slots,
    /// Names behind the count of a loop that reads a size in each pass.
    test_counts: Slots,
    /// Whether what the script accepts may hang on cells or variables that it has changed.
    has_state: bool,
    /// The loops that read no number of their own.
    numberless_loops: BTreeSet<Span>,
    /// The `while` loops that go on until they read something that ends them.
    open_ended_loops: BTreeSet<Span>,
    /// For each loop and `read moves`, the names behind its count.
    counts: FxHashMap<Span, Slots>,
    /// Where each name that is read is written.
    names: FxHashMap<Slot, Span>,
}

impl Outline {
    /// Fails for a script with a `read` that has no range.
    pub fn of(program: &Program, source: &Source) -> Result<Self, Error> {
        let mut survey = Survey {
            source,
            outline: Self::default(),
            flows: FxHashMap::default(),
            seen: FxHashMap::default(),
            read: Vec::new(),
            loops: Vec::new(),
            whiles: FxHashMap::default(),
        };
        survey.block(&program.body)?;
        let Survey { mut outline, flows, loops, whiles, .. } = survey;
        let sets = [
            &mut outline.sizes,
            &mut outline.sides,
            &mut outline.exponents,
            &mut outline.rows,
            &mut outline.cols,
        ];
        for set in sets.into_iter().chain(outline.counts.values_mut()) {
            let mut pending: Vec<Slot> = set.iter().copied().collect();
            while let Some(slot) = pending.pop() {
                pending.extend(flows.get(&slot).into_iter().flatten().filter(|&&from| set.insert(from)));
            }
        }
        for (site, read_inside) in loops {
            if whiles
                .get(&site)
                .is_some_and(|&can_leave| can_leave || !outline.counts[&site].is_disjoint(&read_inside))
            {
                outline.open_ended_loops.insert(site);
            }
            if read_inside.iter().any(|&slot| outline.is_size(slot)) {
                outline.test_counts.extend(&outline.counts[&site]);
            }
        }
        Ok(outline)
    }

    pub fn is_size(&self, slot: Slot) -> bool {
        self.sizes.contains(&slot)
    }

    /// The sizes of `record`, each with the index of its entry.
    pub fn sizes_in(&self, record: &Record) -> impl DoubleEndedIterator<Item = (usize, Number)> {
        record.numbers().filter(|(_, number)| self.is_size(number.slot))
    }

    /// Whether `slot` says how many tests an input holds.
    pub fn counts_tests(&self, slot: Slot) -> bool {
        self.test_counts.contains(&slot)
    }

    pub fn has_state(&self) -> bool {
        self.has_state
    }

    /// Whether a failed pass of the loop at `site` may go better if it alone is drawn again.
    pub fn is_worth_retrying(&self, site: Span) -> bool {
        self.has_state || !self.numberless_loops.contains(&site)
    }

    pub fn is_open_ended(&self, site: Span) -> bool {
        self.open_ended_loops.contains(&site)
    }

    pub fn is_side(&self, slot: Slot) -> bool {
        self.sides.contains(&slot)
    }

    pub fn is_exponent(&self, slot: Slot) -> bool {
        self.exponents.contains(&slot)
    }

    /// Whether `slot` numbers one of these `lines`, and so changes when the first of them go.
    pub fn is_coordinate(&self, slot: Slot, lines: Lines) -> bool {
        !self.is_size(slot) && if lines == Lines::Rows { &self.rows } else { &self.cols }.contains(&slot)
    }

    /// Whether `slot` is behind the count of the loop or `read moves` at `site`.
    pub fn is_count(&self, slot: Slot, site: Span) -> bool {
        self.counts.get(&site).is_some_and(|slots| slots.contains(&slot))
    }

    pub fn name(&self, slot: Slot) -> Span {
        self.names.get(&slot).copied().unwrap_or_default()
    }
}

struct Survey<'a> {
    source: &'a Source,
    outline: Outline,
    /// For each name, the names that its value is calculated from.
    flows: FxHashMap<Slot, Vec<Slot>>,
    /// The names that each definition reads. It is visited once, however many calls it has.
    seen: FxHashMap<*const Definition, Slots>,
    /// The names that have been read so far; and for each loop, those that are read inside it.
    read: Vec<Slot>,
    loops: Vec<(Span, Slots)>,
    /// For each `while`, whether its body can leave it.
    whiles: FxHashMap<Span, bool>,
}

impl Survey<'_> {
    fn block(&mut self, block: &Block) -> Result<(), Error> {
        block.statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Error> {
        let span = statement.span;
        let Some(action) = statement.action() else { return Ok(()) };
        self.outline.has_state |= has_state(action);
        match action {
            Action::Read(read) => {
                read.fields
                    .iter()
                    .try_for_each(|(variable, range)| self.number(*variable, range.as_ref()))?;
            }
            Action::ReadGrid(ReadGrid { form, .. }) => {
                match &form.cells {
                    Cells::Integers(None) => return Err(self.refuse(GenerateError::NoCellRange, span)),
                    Cells::Characters { allowed, .. }
                        if alphabet(allowed.as_deref().unwrap_or(""), false).is_empty() =>
                    {
                        return Err(self.refuse(GenerateError::NoCharacters, span));
                    }
                    _ => {}
                }
                for side in [&form.rows].into_iter().chain(&form.cols) {
                    self.extent(side)?;
                    self.outline.sides.extend(side.names());
                }
            }
            Action::Grid(_, NewGrid::Sized { rows, cols, .. }) => self.sides(rows, cols),
            Action::ReadMoves(read) => {
                self.extent(&read.count)?;
                self.outline.counts.insert(span, read.count.names().collect());
                self.block(&read.items)?;
            }
            Action::Labelled(item) => {
                let mut holes = item.as_read.iter().flat_map(|label| &label.holes);
                holes.try_for_each(|hole| self.number(hole.variable, hole.range.as_ref()))?;
                self.block(&item.body)?;
            }
            Action::Repeat(repeat) => self.counted([&repeat.count], &repeat.body, span)?,
            // Which way its names pull is anyone's guess, but only one that reads decides how much there is.
            Action::While(repeated) => {
                let condition =
                    Some(&repeated.condition).filter(|_| repeated.body.effects.intersects(Effects::READS));
                self.whiles.insert(span, repeated.body.effects.intersects(Effects::LEAVES));
                self.counted(condition, &repeated.body, span)?;
            }
            Action::For(each) => {
                each.counters.iter().for_each(|(variable, range)| self.flow(upper_end(range), variable.slot));
                self.counted(each.counters.iter().map(|(_, range)| upper_end(range)), &each.body, span)?;
            }
            Action::Let(slot, value)
            | Action::Assign(Destination { place: Place::Name(slot), operator: None }, value) => {
                self.flow(value, *slot)
            }
            Action::Call(call) => {
                for (parameter, argument) in call.definition.parameters.iter().zip(&call.arguments) {
                    self.flow(argument, parameter.slot);
                }
                let key = Arc::as_ptr(&call.definition);
                if let Some(read) = self.seen.get(&key) {
                    self.read.extend(read);
                } else {
                    let read = self.names_read_in(&call.definition.body)?;
                    self.seen.insert(key, read);
                }
            }
            Action::Move(request) => self.coordinates(request),
            Action::Assign(Destination { place: Place::Cell(GridRef::Current, row, Some(col)), .. }, _) => {
                self.outline.rows.extend(row.names());
                self.outline.cols.extend(col.names());
            }
            _ => action.blocks().into_iter().try_for_each(|body| self.block(body))?,
        }
        Ok(())
    }

    /// Notes a number that is read.
    fn number(&mut self, variable: Variable, range: Option<&Range>) -> Result<(), Error> {
        let Some(range) = range else {
            let name = abridged(self.source.slice(variable.span));
            return Err(self.refuse(GenerateError::NoRange { name }, variable.span));
        };
        self.outline.names.insert(variable.slot, variable.span);
        self.read.push(variable.slot);
        // In `k in 1..n`, only a large n allows a large k. With more names, as in
        // `1..min(r-1, n-r)`, there is no telling which way each one pulls.
        if upper_end(range).names().count() == 1 {
            self.flow(upper_end(range), variable.slot);
        }
        Ok(())
    }

    fn extent(&mut self, extent: &Extent) -> Result<(), Error> {
        match extent {
            Extent::Stated(count) => self.size(count),
            Extent::Unstated(variable, range) => {
                self.number(*variable, Some(range))?;
                self.outline.sizes.insert(variable.slot);
            }
        }
        Ok(())
    }

    fn flow(&mut self, from: &Expr, to: Slot) {
        self.note_powers(from);
        self.flows.entry(to).or_default().extend(from.names());
    }

    fn size(&mut self, expr: &Expr) {
        self.note_powers(expr);
        self.outline.sizes.extend(expr.names());
    }

    fn sides(&mut self, rows: &Expr, cols: &Expr) {
        self.size(rows);
        self.size(cols);
        self.outline.sides.extend(rows.names().chain(cols.names()));
    }

    /// Notes the loop at `site`, whose number of passes grows with each of `bounds`.
    fn counted<'e>(
        &mut self,
        bounds: impl IntoIterator<Item = &'e Expr>,
        body: &Block,
        site: Span,
    ) -> Result<(), Error> {
        let mut names = Slots::new();
        for bound in bounds {
            self.size(bound);
            names.extend(bound.names());
        }
        self.outline.counts.insert(site, names);
        if !body.effects.contains(Effects::READS_NUMBERS) {
            self.outline.numberless_loops.insert(site);
        }
        let read = self.names_read_in(body)?;
        self.loops.push((site, read));
        Ok(())
    }

    fn names_read_in(&mut self, block: &Block) -> Result<Slots, Error> {
        let start = self.read.len();
        self.block(block)?;
        let read: Slots = self.read.drain(start..).collect();
        self.read.extend(&read);
        Ok(read)
    }

    fn note_powers(&mut self, expr: &Expr) {
        let Expr::Formula(formula) = expr else { return };
        // In postfix form, a power that follows a number has that number as its exponent.
        let has_variable_exponent = formula.operations.windows(2).any(|pair| {
            matches!(pair[1].0, Operation::Binary(Operator::Power))
                && !matches!(pair[0].0, Operation::Number(_))
        });
        if has_variable_exponent {
            self.outline.exponents.extend(expr.names());
        }
    }

    fn coordinates(&mut self, request: &Request<Expr>) {
        let (rows, cols) = match &request.subject {
            Subject::Grid => return,
            Subject::Cells([row, col, other_row, other_col]) => (vec![row, other_row], vec![col, other_col]),
            Subject::Lines(Lines::Rows, one, other) => (vec![one, other], vec![]),
            Subject::Lines(Lines::Cols, one, other) => (vec![], vec![one, other]),
            Subject::Around { row, col, .. } => (vec![row], vec![col]),
            Subject::In(Area::Corners { top, left, bottom, right }) => (vec![top, bottom], vec![left, right]),
            Subject::In(Area::Line(Lines::Rows, row)) => (vec![row], vec![]),
            Subject::In(Area::Line(Lines::Cols, col)) => (vec![], vec![col]),
        };
        self.outline.rows.extend(rows.into_iter().flat_map(Expr::names));
        self.outline.cols.extend(cols.into_iter().flat_map(Expr::names));
    }

    fn refuse(&self, error: GenerateError, span: Span) -> Error {
        Error::new(error).at(self.source.excerpt(span, ""))
    }
}

/// Whether `action` lets what happens next hang on cells or on variables, apart from its blocks.
fn has_state(action: &Action) -> bool {
    let looks = |expr: &Expr| expr.effects().contains(Effects::LOOKS);
    match action {
        Action::Assign(..) | Action::Locate(..) | Action::While(_) | Action::Grid(GridRef::Named(_), _) => {
            true
        }
        Action::ReadGrid(read) => read.into != GridRef::Current,
        Action::Edit(edit) => matches!(edit, Edit::Trim(_)),
        Action::Let(_, expr) | Action::Require(expr) | Action::Repeat(Repeat { count: expr, .. }) => {
            looks(expr)
        }
        Action::If(choice) => choice.arms.iter().any(|(condition, _)| looks(condition)),
        Action::Call(call) => call.arguments.iter().any(looks),
        Action::Move(request) => request.numbers().into_iter().any(looks),
        _ => false,
    }
}

/// The end that a range grows at: its first, if the step is written with a minus.
fn upper_end(range: &Range) -> &Expr {
    let descends = match &range.step {
        Some(Expr::Number(step)) => *step < 0,
        Some(Expr::Formula(formula)) => matches!(formula.operations.last(), Some((Operation::Negate, _))),
        _ => false,
    };
    if descends { &range.first } else { &range.last }
}

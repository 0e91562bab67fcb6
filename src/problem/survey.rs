//! Walks a script, without running it, to make its [`Outline`].

use rustc_hash::FxHashMap;

use super::choices::{alphabet, joining_character};
use super::error::GenerateError;
use super::outline::{Outline, VariableSet};
use crate::action::{Action, CellPlace, CellsToRead, NewGrid, Operator, Prefix, Range, Sequence};
use crate::base::diagnostic::{Error, abridged};
use crate::base::source::{Source, Span};
use crate::compile::Program;
use crate::grid::Lines;
use crate::input::GridNotation;
use crate::ir::{
    Block, Destination, Effects, Expr, ExprKind, Extent, FunctionId, Functions, GridRef, NumberRead, Place,
    Statement, StatementKind, StoreTarget, Variable, VariableId,
};
use crate::moves::{Area, Request, Subject};

impl Outline {
    /// Fails for a script with a `read` that has no range.
    pub fn of(program: &Program, source: &Source) -> Result<Self, Error> {
        let mut survey = OutlineSurvey {
            source,
            functions: &program.functions,
            outline: Self::default(),
            flows: FxHashMap::default(),
            seen: FxHashMap::default(),
            read: Vec::new(),
            loops: Vec::new(),
            whiles: FxHashMap::default(),
            grids: FxHashMap::default(),
        };
        survey.block(&program.body)?;
        let OutlineSurvey { mut outline, flows, loops, whiles, .. } = survey;
        let sets = [
            &mut outline.sizes,
            &mut outline.sides,
            &mut outline.amounts,
            &mut outline.exponents,
            &mut outline.rows,
            &mut outline.cols,
        ];
        for set in sets.into_iter().chain(outline.counts.values_mut()) {
            let mut pending: Vec<VariableId> = set.iter().copied().collect();
            while let Some(variable) = pending.pop() {
                pending.extend(flows.get(&variable).into_iter().flatten().filter(|&&from| set.insert(from)));
            }
        }
        for (site, read_inside) in loops {
            if whiles
                .get(&site)
                .is_some_and(|&can_leave| can_leave || !outline.counts[&site].is_disjoint(&read_inside))
            {
                outline.open_ended_loops.insert(site);
            }
            if read_inside.iter().any(|&variable| outline.is_size(variable)) {
                outline.test_counts.extend(&outline.counts[&site]);
            }
        }
        Ok(outline)
    }
}

struct OutlineSurvey<'a> {
    source: &'a Source,
    functions: &'a Functions,
    outline: Outline,
    /// For each name, the names that its value is calculated from.
    flows: FxHashMap<VariableId, Vec<VariableId>>,
    /// The names that each definition reads. It is visited once, however many calls it has.
    seen: FxHashMap<FunctionId, VariableSet>,
    /// The names that have been read so far; and for each loop, those that are read inside it.
    read: Vec<VariableId>,
    loops: Vec<(Span, VariableSet)>,
    /// For each `while`, whether its body can leave it.
    whiles: FxHashMap<Span, bool>,
    /// For each grid that was read, the name that stands for its cells.
    grids: FxHashMap<GridRef, VariableId>,
}

impl OutlineSurvey<'_> {
    fn block(&mut self, block: &Block) -> Result<(), Error> {
        block.statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Error> {
        let span = statement.span;
        self.outline.has_state |= has_state(statement);
        statement.calls().into_iter().try_for_each(|(function, arguments)| self.call(function, arguments))?;
        match &statement.kind {
            StatementKind::Read(numbers) => numbers.iter().try_for_each(|number| self.read_number(number))?,
            StatementKind::ReadPattern(pattern) => {
                pattern.holes.iter().try_for_each(|(_, hole)| self.read_number(hole))?
            }
            StatementKind::RepeatUntil(repeat) => {
                self.extent(&repeat.count, "passes")?;
                self.outline.amounts.extend(repeat.count.variables());
                self.looped(repeat.count.variables().into_iter().collect(), &repeat.body, span)?;
            }
            StatementKind::Unpack(places, list) => {
                let named = places
                    .iter()
                    .filter_map(|it| if let Place::Variable(store) = it { Some(store) } else { None });
                named.for_each(|store| self.flow(list, store.variable));
            }
            StatementKind::Evaluate(Expr { kind: ExprKind::Change(_, list, Some(item)), .. }) => {
                list.root().as_variable().into_iter().for_each(|list| self.flow(item, list));
            }
            StatementKind::ReadGrid(into, read) => {
                match &read.form.cells {
                    CellsToRead::Integers(None) => return Err(self.refuse(GenerateError::NoCellRange, span)),
                    CellsToRead::Characters { allowed, is_spaced }
                        if alphabet(allowed.as_deref().unwrap_or(""), *is_spaced).is_empty() =>
                    {
                        return Err(self.refuse(GenerateError::NoCharacters, span));
                    }
                    CellsToRead::Characters { allowed: Some(allowed), is_spaced: false }
                        if read.form.notation != GridNotation::List
                            && let Some(character) = joining_character(alphabet(allowed, false)) =>
                    {
                        return Err(self.refuse(GenerateError::JoiningCharacter { character }, span));
                    }
                    _ => {}
                }
                for (side, label) in read.form.sides().zip(["rows", "columns"]) {
                    self.extent(side, label)?;
                    self.outline.sides.extend(side.variables());
                }
                // No script has so many variables, and the sampler keeps the very last for itself.
                let cells = VariableId(u32::MAX - 1 - self.outline.cells.len() as u32);
                self.outline.cells.insert(span, cells);
                self.outline.labels.push((cells, format!("the cells on line {}", self.source.line_of(span))));
                self.grids.extend(StoreTarget::grids(into).into_iter().map(|grid| (grid, cells)));
            }
            StatementKind::Grid(into, new) => {
                let copied = match &**new {
                    NewGrid::Sized { rows, cols, .. } => {
                        self.sides(rows, cols);
                        None
                    }
                    NewGrid::Copy(kept) => {
                        kept.grid.as_grid().and_then(|grid| self.grids.get(&grid).copied())
                    }
                    NewGrid::Literal(_) | NewGrid::Load(_) => None,
                };
                self.grids.remove(&StoreTarget::grid(*into));
                self.grids.extend(copied.map(|cells| (StoreTarget::grid(*into), cells)));
            }
            StatementKind::ReadMoves(read) => {
                self.extent(&read.count, "moves")?;
                self.outline.counts.insert(span, read.count.variables().into_iter().collect());
                self.block(&read.items)?;
            }
            StatementKind::Labelled(item) => {
                let mut holes = item.as_read.iter().flat_map(|label| &label.holes);
                holes.try_for_each(|(_, hole)| self.read_number(hole))?;
                self.block(&item.body)?;
            }
            StatementKind::Repeat(count, body) => self.counted([count], body, span)?,
            // Which way its names pull is anyone's guess, but only one that reads decides how much there is.
            StatementKind::While(condition, body) => {
                self.whiles.insert(span, body.effects().intersects(Effects::LEAVES));
                self.counted(body.effects().intersects(Effects::READS).then_some(condition), body, span)?;
            }
            StatementKind::For(counters, body) => {
                for counter in counters {
                    counter.names.iter().for_each(|name| self.flow(upper_end(&counter.over), name.id));
                }
                // How large the items of a list are says nothing of how many there are.
                let ranges = counters.iter().filter(|counter| matches!(counter.over, Sequence::Range(_)));
                self.counted(ranges.map(|counter| upper_end(&counter.over)), body, span)?;
            }
            StatementKind::Assign(destination, value) => match &**destination {
                Destination { place: Place::Variable(store), .. } => self.flow(value, store.variable),
                Destination { place: Place::Cell(CellPlace { grid, first, col: Some(col) }), .. }
                    if grid.as_grid() == Some(GridRef::Current) =>
                {
                    self.outline.rows.extend(first.variables());
                    self.outline.cols.extend(col.variables());
                }
                _ => {}
            },
            StatementKind::Act(action) if let Action::Move(request) = &**action => self.coordinates(request),
            _ => statement.blocks().into_iter().try_for_each(|body| self.block(body))?,
        }
        Ok(())
    }

    fn call(&mut self, id: FunctionId, arguments: &[Expr]) -> Result<(), Error> {
        let function = self.functions.get(id);
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            self.flow(argument, parameter.id);
        }
        if let Some(read) = self.seen.get(&id) {
            self.read.extend(read);
        } else {
            // This stands for it in its own calls.
            self.seen.insert(id, VariableSet::new());
            let read = self.names_read_in(&function.body)?;
            self.seen.insert(id, read);
        }
        Ok(())
    }

    fn read_number(&mut self, number: &NumberRead<Expr>) -> Result<(), Error> {
        self.number(number.variable, number.range.as_ref(), self.source.slice(number.variable.span))
    }

    /// Notes a number that is read.
    fn number(
        &mut self,
        variable: Variable,
        range: Option<&Sequence<Expr>>,
        label: &str,
    ) -> Result<(), Error> {
        let Some(range) = range else {
            let name = abridged(self.source.slice(variable.span));
            return Err(self.refuse(GenerateError::NoRange { name }, variable.span));
        };
        self.outline.names.insert(variable.id, variable.span);
        self.outline.labels.push((variable.id, abridged(label)));
        self.read.push(variable.id);
        // In `k in 1..n`, only a large n allows a large k. With more names, as in
        // `1..min(r-1, n-r)`, there is no telling which way each one pulls.
        if upper_end(range).variables().len() == 1 {
            self.flow(upper_end(range), variable.id);
        }
        Ok(())
    }

    fn extent(&mut self, extent: &Extent<Expr>, label: &str) -> Result<(), Error> {
        match extent {
            Extent::Stated(count) => self.amount(count),
            Extent::Unstated(variable, range) => {
                self.number(*variable, Some(range), label)?;
                self.outline.sizes.insert(variable.id);
            }
        }
        Ok(())
    }

    fn flow(&mut self, from: &Expr, to: VariableId) {
        self.note_powers(from);
        let sources = self.sources(from);
        self.flows.entry(to).or_default().extend(sources);
    }

    /// The names in `expr`, with those that stand for the cells that it takes from the input.
    fn sources(&self, expr: &Expr) -> Vec<VariableId> {
        let mut sources = expr.variables();
        expr.walk(&mut |part| {
            if let ExprKind::Cell(place) = &part.kind {
                sources.extend(place.grid.as_grid().and_then(|grid| self.grids.get(&grid)));
            }
        });
        sources
    }

    fn amount(&mut self, expr: &Expr) {
        self.size(expr);
        let sources = self.sources(expr);
        self.outline.amounts.extend(sources);
    }

    fn size(&mut self, expr: &Expr) {
        self.note_powers(expr);
        self.outline.sizes.extend(expr.variables());
    }

    fn sides(&mut self, rows: &Expr, cols: &Expr) {
        self.amount(rows);
        self.amount(cols);
        self.outline.sides.extend([rows, cols].into_iter().flat_map(Expr::variables));
    }

    /// Notes the loop at `site`, whose number of passes grows with each of `bounds`.
    fn counted<'e>(
        &mut self,
        bounds: impl IntoIterator<Item = &'e Expr>,
        body: &Block,
        site: Span,
    ) -> Result<(), Error> {
        let mut names = VariableSet::new();
        for bound in bounds {
            let is_amount = body.effects().intersects(Effects::READS) && !self.whiles.contains_key(&site);
            if is_amount {
                self.amount(bound)
            } else {
                self.size(bound)
            }
            names.extend(bound.variables());
        }
        self.looped(names, body, site)
    }

    /// Notes the loop at `site`, which has these `names` behind its count.
    fn looped(&mut self, names: VariableSet, body: &Block, site: Span) -> Result<(), Error> {
        self.outline.counts.insert(site, names);
        if !body.effects().contains(Effects::READS_NUMBERS) {
            self.outline.numberless_loops.insert(site);
        }
        let read = self.names_read_in(body)?;
        self.loops.push((site, read));
        Ok(())
    }

    fn names_read_in(&mut self, block: &Block) -> Result<VariableSet, Error> {
        let start = self.read.len();
        self.block(block)?;
        let read: VariableSet = self.read.drain(start..).collect();
        self.read.extend(&read);
        Ok(read)
    }

    fn note_powers(&mut self, expr: &Expr) {
        let mut has_variable_exponent = false;
        expr.walk(&mut |part| {
            if let ExprKind::Chain(_, links) = &part.kind {
                has_variable_exponent |= links
                    .iter()
                    .any(|link| link.operator == Operator::Power && link.operand.as_number().is_none());
            }
        });
        if has_variable_exponent {
            self.outline.exponents.extend(expr.variables());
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
        self.outline.rows.extend(rows.into_iter().flat_map(Expr::variables));
        self.outline.cols.extend(cols.into_iter().flat_map(Expr::variables));
    }

    fn refuse(&self, error: GenerateError, span: Span) -> Error {
        Error::new(error).at(self.source.excerpt(span, ""))
    }
}

/// Whether `statement` lets what happens next hang on cells or on variables, apart from its blocks.
fn has_state(statement: &Statement) -> bool {
    use StatementKind::*;
    let looks = |expr: &Expr| expr.effects().contains(Effects::LOOKS);
    match &statement.kind {
        Locate(..) | While(..) | Grid(Some(_), _) | Unpack(..) | With(..) | Return(Some(_)) => true,
        ReadGrid(stores, _) => !stores.is_empty(),
        For(counters, _) => {
            counters.iter().any(|counter| matches!(&counter.over, Sequence::List(list) if looks(list)))
        }
        Assign(destination, value) => {
            !matches!(destination.place, Place::Variable(store) if store.is_new) || looks(value)
        }
        Require(expr) | Repeat(expr, _) => looks(expr),
        If(arms, _) => arms.iter().any(|(condition, _)| looks(condition)),
        Evaluate(expr) => looks(expr) || matches!(expr.kind, ExprKind::Change(..)),
        Act(action) if let Action::Move(request) = &**action => request.numbers().into_iter().any(looks),
        Act(action) => matches!(**action, Action::Trim(_)),
        _ => false,
    }
}

/// The end that a range grows at: its first, if the step is written with a minus.
fn upper_end(sequence: &Sequence<Expr>) -> &Expr {
    match sequence {
        Sequence::Range(Range {
            first,
            step: Some(Expr { kind: ExprKind::Number(..0) | ExprKind::Prefixed(Prefix::Negate, _), .. }),
            ..
        }) => first,
        _ => sequence.end(),
    }
}

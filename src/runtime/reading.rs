//! `read`, `read grid` and `require`.

use unicode_segmentation::UnicodeSegmentation;

use super::error::RunError;
use super::interpreter::Interpreter;
use super::origins::Origin;
use super::{Ask, Landmark, Unit, Wanted};
use crate::base::diagnostic::{Error, abridged};
use crate::grid::{Cell, Grid, Palette, Shape, Spacing, Value};
use crate::syntax::ast::{Block, Cells, Read, ReadGrid};
use crate::syntax::{Expr, Operation, Span};

impl Interpreter<'_> {
    pub fn read(&mut self, read: &Read, span: Span) -> Result<(), Error> {
        self.origins.last_read = Some(span);
        for (variable, range) in &read.fields {
            let range = range.as_ref().map(|range| self.progression(range, span)).transpose()?;
            let wanted = Wanted::Number { name: self.source.slice(variable.span), slot: variable.slot };
            self.state.slots[variable.slot.index()] =
                self.number_in_range(&Ask { read: span, wanted, range })?;
            self.origins.set(variable.slot, Some(self.last_answer(span)));
        }
        Ok(())
    }

    pub fn read_grid(&mut self, read: &ReadGrid, span: Span) -> Result<(), Error> {
        self.origins.last_read = Some(span);
        let (shape, origin) = self.sides(&read.rows, &read.cols, span)?;
        let (mut cells, mut palette) = (self.room_for(shape, span)?, Palette::default());
        let spacing = match &read.cells {
            Cells::Integers(range) => {
                let range = range.as_ref().map(|range| self.progression(range, span)).transpose()?;
                while cells.len() < shape.area() {
                    let position = shape.position_of(cells.len());
                    self.monitor.check().map_err(Error::new)?;
                    let ask = Ask { read: span, wanted: Wanted::Cell { position, shape }, range };
                    cells.push(palette.integer(self.number_in_range(&ask)?));
                    self.input.extend_cells(&mut cells, shape.area(), range);
                }
                Spacing::Spaced
            }
            Cells::Characters(allowed) => {
                for row in 0..shape.rows {
                    self.monitor.check().map_err(Error::new)?;
                    let wanted = Wanted::Row { row, shape, allowed: allowed.as_deref() };
                    let ask = Ask { read: span, wanted, range: None };
                    cells.extend(self.characters(&ask, shape, allowed.as_deref(), &mut palette)?);
                }
                Spacing::Unspaced
            }
        };
        self.set_grid(Grid::new(shape, cells, palette, spacing), origin, span)
    }

    pub fn require(&mut self, condition: &Expr, span: Span) -> Result<(), Error> {
        if self.value(condition)? != 0 {
            return Ok(());
        }
        let mut values: Vec<String> = Vec::new();
        let operations = if let Expr::Formula(formula) = condition { formula.0.as_slice() } else { &[] };
        for &(operation, place) in operations {
            let value = match operation {
                Operation::Name(slot) => self.state.slots[slot.index()],
                Operation::Side(lines) if self.state.board.is_some() => lines.count(self.shape(span)?) as i64,
                _ => continue,
            };
            let value = format!("{} = {value}", abridged(self.source.slice(place)));
            if values.len() < 8 && !values.contains(&value) {
                values.push(value);
            }
        }
        let values = if values.is_empty() {
            "it is 0".to_owned()
        } else {
            format!("it is 0 with {}", values.join(", "))
        };
        let origin = self.origins.of(condition.names()).or(self.origins.shape);
        Err(self.fail_for(RunError::Requirement { values }, span, origin))
    }

    /// Runs `body` once, for the loop at `span`.
    #[inline]
    pub fn pass(&mut self, body: &Block, span: Span) -> Result<(), Error> {
        if body.effects.reads.is_none() {
            return self.statements(&body.statements);
        }
        self.input.reach(Landmark::PassStart(span));
        let outcome = self.with_retries(Unit::Pass, |this| this.statements(&body.statements));
        self.input.reach(if outcome.is_ok() { Landmark::PassEnd } else { Landmark::PassFailure });
        outcome
    }

    /// Runs `work` until it succeeds or the input stands by its answers. What a script reads next
    /// depends on the grid only through its shape, so a failure that kept the shape left no trace.
    #[inline]
    pub fn with_retries(
        &mut self,
        unit: Unit,
        mut work: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let shape = self.shape_if_any();
        loop {
            let Err(error) = work(self) else { return Ok(()) };
            if self.monitor.check().is_err() || self.shape_if_any() != shape || !self.input.take_back(unit) {
                return Err(error);
            }
        }
    }

    fn shape_if_any(&mut self) -> Option<Shape> {
        self.state.board.as_ref()?;
        self.shape(Span::default()).ok()
    }

    /// Checks that the input, if any was read, has been used up.
    pub fn finish_input(&mut self) -> Result<(), Error> {
        let Some(read) = self.origins.last_read else { return Ok(()) };
        self.input.finish().map_err(|error| self.explain(error, read, "the last `read`"))
    }

    #[inline]
    pub fn number(&mut self, ask: &Ask<'_>) -> Result<i64, Error> {
        self.input.number(ask).map_err(|error| self.explain(error, ask.read, "read here"))
    }

    pub fn last_answer(&self, read: Span) -> Origin {
        Origin { read, mark: self.input.mark() }
    }

    #[inline]
    fn number_in_range(&mut self, ask: &Ask<'_>) -> Result<i64, Error> {
        let value = self.number(ask)?;
        if let Some(range) = ask.range.filter(|range| !range.contains(value)) {
            self.out_of_range(ask.read, |help| RunError::OutOfRange {
                wanted: ask.wanted.to_string(),
                value,
                range,
                help,
            })?;
        }
        Ok(value)
    }

    fn characters(
        &mut self,
        ask: &Ask<'_>,
        shape: Shape,
        allowed: Option<&str>,
        palette: &mut Palette,
    ) -> Result<Vec<Cell>, Error> {
        let text = self.input.row(ask).map_err(|error| self.explain(error, ask.read, "read here"))?;
        let cells: Vec<Cell> =
            text.graphemes(true).map(|character| palette.intern(Value::of_character(character))).collect();
        if cells.len() != shape.cols {
            let error = RunError::RowLength {
                wanted: ask.wanted.to_string(),
                found: cells.len(),
                expected: shape.cols,
            };
            return Err(self.fail_for(error, ask.read, Some(self.last_answer(ask.read))));
        }
        if let Some(allowed) = allowed {
            let set: Vec<&str> = allowed.graphemes(true).collect();
            if let Some(foreign) = text.graphemes(true).find(|character| !set.contains(character)) {
                let (wanted, character, allowed) =
                    (ask.wanted.to_string(), abridged(foreign), abridged(allowed));
                self.out_of_range(ask.read, |help| RunError::ForeignCharacter {
                    wanted,
                    character,
                    allowed,
                    help,
                })?;
            }
        }
        Ok(cells)
    }

    /// Reports the last answer: as an error under `--strict`, and otherwise once for each `read`.
    #[cold]
    fn out_of_range(
        &mut self,
        read: Span,
        error: impl FnOnce(&'static str) -> RunError,
    ) -> Result<(), Error> {
        let origin = Some(self.last_answer(read));
        if self.settings.strict {
            return Err(self.fail_for(
                error("without `--strict` it would be used all the same"),
                read,
                origin,
            ));
        }
        if self.warned.insert(read) {
            let warning =
                self.fail_for(error("it is used all the same; `--strict` would refuse it"), read, origin);
            self.observer.warn(warning.into_warning());
        }
        Ok(())
    }
}

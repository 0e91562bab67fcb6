//! Making, filling, loading and saving the grid.

use super::error::RunError;
use super::interpreter::Interpreter;
use super::origins::Origin;
use super::{Event, Printed};
use crate::base::diagnostic::Error;
use crate::base::memory::room_for;
use crate::formats::{self, Loaded, ReadOptions};
use crate::grid::{Cell, Grid, Palette, Region, Shape, Spacing, SplitMix64, Value};
use crate::moves::Area;
use crate::syntax::ast::{Contents, File, Fill, NewGrid, Operand};
use crate::syntax::{Expr, Span};

impl Interpreter<'_> {
    pub fn new_grid(&mut self, new: &NewGrid, span: Span) -> Result<(), Error> {
        match new {
            NewGrid::Literal(grid) => self.set_grid(grid.clone(), None, span),
            NewGrid::Sized { rows, cols, contents } => {
                let (shape, origin) = self.sides(rows, cols, span)?;
                let grid = self.sized_grid(shape, contents, span)?;
                self.set_grid(grid, origin, span)
            }
            NewGrid::Load(File { path, format }) => {
                let options = ReadOptions { format: *format, header: self.settings.header };
                let loaded = formats::load(&self.settings.folder.join(path), options, self.monitor);
                let label = if path.ends_with(".spin") {
                    "this reads a grid; `gridspin repl FILE` starts from a script"
                } else {
                    "loaded here"
                };
                let Loaded { grid, notes } = loaded.map_err(|error| self.explain(error, span, label))?;
                notes.into_iter().for_each(|note| self.observer.warn(note));
                self.set_grid(grid, None, span)
            }
        }
    }

    /// `origin` is that of its sides.
    pub fn set_grid(&mut self, grid: Grid, origin: Option<Origin>, span: Span) -> Result<(), Error> {
        self.state.set_grid(grid, self.settings);
        self.origins.shape = origin;
        self.announce(Event::Created, span)
    }

    /// The shape for a new grid, and where in the input it came from.
    pub fn sides(&mut self, rows: &Expr, cols: &Expr, span: Span) -> Result<(Shape, Option<Origin>), Error> {
        let origin = self.origins.of(rows.names().chain(cols.names()));
        let shape = Shape::checked(self.value(rows)?, self.value(cols)?);
        Ok((shape.map_err(|error| self.fail_for(error, span, origin))?, origin))
    }

    pub fn room_for(&self, shape: Shape, span: Span) -> Result<Vec<Cell>, Error> {
        room_for(shape.area()).map_err(|stop| self.fail(stop, span))
    }

    fn sized_grid(&mut self, shape: Shape, contents: &Contents, span: Span) -> Result<Grid, Error> {
        let (mut palette, mut spacing) = (Palette::default(), Spacing::Spaced);
        let cells = match contents {
            Contents::Numbered => self.generate(shape, span, |index| Cell::small(index as i32 + 1))?,
            Contents::Filled(operand) => {
                if matches!(operand, Operand::Text(text) if Value::Text(text).is_character()) {
                    spacing = Spacing::Unspaced;
                }
                let cell = palette.intern(self.cell_value(operand, spacing)?);
                self.generate(shape, span, |_| cell)?
            }
            Contents::Random { low, high, seed } => {
                let (low, high) = (self.value(low)?, self.value(high)?);
                if low > high {
                    return Err(self.fail(RunError::EmptyRange { low, high }, span));
                }
                let mut random = SplitMix64::new(self.value(seed)?.cast_unsigned());
                self.generate(shape, span, |_| palette.integer(random.between(low, high)))?
            }
        };
        Ok(Grid::new(shape, cells, palette, spacing))
    }

    fn generate(
        &self,
        shape: Shape,
        span: Span,
        mut cell: impl FnMut(usize) -> Cell,
    ) -> Result<Vec<Cell>, Error> {
        const BETWEEN_CHECKS: usize = 1 << 16;
        let mut cells = self.room_for(shape, span)?;
        while cells.len() < shape.area() {
            self.monitor.check().map_err(Error::new)?;
            cells.extend((cells.len()..shape.area().min(cells.len() + BETWEEN_CHECKS)).map(&mut cell));
        }
        Ok(cells)
    }

    /// What `operand` is as a cell. In a grid of characters, `"7"` is the integer that it shows as.
    pub fn cell_value<'o>(&mut self, operand: &'o Operand, spacing: Spacing) -> Result<Value<'o>, Error> {
        Ok(match operand {
            Operand::Number(expr) => Value::Integer(self.value(expr)?),
            Operand::Text(text) if spacing == Spacing::Unspaced => Value::of_character(text),
            Operand::Text(text) => Value::Text(text),
        })
    }

    /// The region that `area` names, or the whole grid.
    pub fn region(&mut self, area: Option<&Area<Expr>>, span: Span) -> Result<Region, Error> {
        let shape = self.shape(span)?;
        let Some(area) = area else { return Ok(Region::whole(shape)) };
        let mut names = Vec::new();
        let numbers = area.try_map(|number| {
            names.extend(number.names());
            self.value(number)
        })?;
        numbers.check(shape).map_err(|error| self.misfit(error, names, span))
    }

    pub fn fill(&mut self, fill: &Fill, span: Span) -> Result<(), Error> {
        let (spacing, monitor) = (self.board(span)?.spacing(), self.monitor);
        let (value, region) =
            (self.cell_value(&fill.value, spacing)?, self.region(fill.area.as_ref(), span)?);
        self.board(span)?.fill(region, value, monitor).map_err(Error::new)?;
        self.state.last_fill = Some(region);
        self.announce(Event::Filled(region), span)
    }

    pub fn save(&mut self, file: &File, span: Span) -> Result<(), Error> {
        if self.settings.skips_saves {
            return Ok(());
        }
        let (path, monitor) = (self.settings.folder.join(&file.path), self.monitor);
        let grid = self.settled_grid(span)?;
        // As a file it would be out of order with the prints, and replace what they are redirected to.
        if file.path == "/dev/stdout" {
            let mut text = Vec::new();
            formats::write(grid, file.format, &mut text, monitor)
                .map_err(|error| self.explain(error, span, ""))?;
            return self.observer.print(Printed::Text(&String::from_utf8_lossy(&text)));
        }
        monitor
            .with_cleanup(|| formats::save(grid, &path, file.format, monitor))
            .map_err(|error| self.explain(error, span, ""))
    }

    /// The grid, with every pending move carried out.
    pub fn settled_grid(&mut self, span: Span) -> Result<&Grid, Error> {
        let monitor = self.monitor;
        self.board(span)?.grid(monitor).map_err(Error::new)
    }
}

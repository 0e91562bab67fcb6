//! Makes grids of a given size: numbered, filled or random.

use crate::action::{Contents, Sequence};
use crate::base::memory::room_for;
use crate::base::monitor::Monitor;
use crate::grid::{Cell, Grid, Palette, Shape, Spacing, SplitMix64, Value};
use crate::vm::{Fault, Faultable, Machine, Meter, Operand, RunError, as_cell};

pub fn make(
    machine: &mut Machine<'_>,
    sides: [&Operand; 2],
    contents: &Contents<Operand>,
) -> Faultable<Grid> {
    let shape = Shape::checked(machine.number(sides[0])?, machine.number(sides[1])?);
    let shape = shape.map_err(|error| Fault::failed(error).because_of(sides))?;
    machine.spend(Meter::steps_for_cells(shape.area()))?;
    let (mut palette, mut spacing, monitor) = (Palette::default(), Spacing::Spaced, machine.monitor);
    let cells = match contents {
        Contents::Numbered => generate(shape, monitor, |index| Cell::small(index as i32 + 1))?,
        Contents::Filled(value) => {
            let value = machine.texts().value(machine.scalar(value.register)?);
            if matches!(value, Value::Text(_)) && value.is_character() {
                spacing = Spacing::Unspaced;
            }
            let cell = palette.intern(as_cell(value, spacing));
            generate(shape, monitor, |_| cell)?
        }
        Contents::Random { among, seed } => {
            let (low, high, listed) = match among {
                Sequence::Range(range) => {
                    (machine.number(&range.first)?, machine.number(&range.last)?, Vec::new())
                }
                Sequence::List(list) => {
                    machine.integers(list.register).map(|listed| (0, listed.len() as i64 - 1, listed))?
                }
            };
            match among {
                _ if low <= high => {}
                Sequence::Range(_) => return Err(Fault::failed(RunError::EmptyRange { low, high })),
                Sequence::List(_) => return Err(Fault::failed(RunError::EmptyList { function: "random" })),
            }
            let seed = seed.as_ref().map_or(Ok(0), |seed| machine.number(seed))?;
            let mut random = SplitMix64::new(seed.cast_unsigned());
            let pick = |drawn: i64| if listed.is_empty() { drawn } else { listed[drawn as usize] };
            generate(shape, monitor, |_| palette.integer(pick(random.between(low, high))))?
        }
    };
    Ok(Grid::new(shape, cells, palette, spacing))
}

fn generate(shape: Shape, monitor: &Monitor, mut cell: impl FnMut(usize) -> Cell) -> Faultable<Vec<Cell>> {
    const BETWEEN_CHECKS: usize = 1 << 16;
    let mut cells = room_for(shape.area()).map_err(Fault::failed)?;
    while cells.len() < shape.area() {
        monitor.check()?;
        cells.extend((cells.len()..shape.area().min(cells.len() + BETWEEN_CHECKS)).map(&mut cell));
    }
    Ok(cells)
}

//! The states of the forward search, as bytes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::memory::room_for;
use crate::base::monitor::Stop;
use crate::grid::{Cell, Grid, Palette, Shape, Spacing};

/// Turns grids into states and back. A state is the grid's *frame*, which is its shape and spacing, and
/// then its cells. Each is a number in base 128, from the first that was met, so it is usually a byte.
#[derive(Default)]
pub struct Codec {
    frames: Vec<(Shape, Spacing)>,
    palette: Arc<Palette>,
    cells: Vec<Cell>,
    numbers: FxHashMap<Cell, usize>,
}

impl Codec {
    pub fn encode(&mut self, grid: &Grid, state: &mut Vec<u8>) {
        let frame = (grid.shape, grid.spacing);
        let known = self.frames.iter().position(|&other| other == frame);
        push_number(state, known.unwrap_or(self.frames.len()));
        self.frames.extend(known.is_none().then_some(frame));
        let has_own_palette = !Arc::ptr_eq(&grid.palette, &self.palette);
        for &(mut cell) in &grid.cells {
            if has_own_palette && cell.plain().is_none() {
                let value = grid.palette.value(cell);
                cell = self
                    .palette
                    .find(value)
                    .unwrap_or_else(|| Arc::make_mut(&mut self.palette).intern(value));
            }
            let number = self.numbers.entry(cell).or_insert_with(|| {
                self.cells.push(cell);
                self.cells.len() - 1
            });
            push_number(state, *number);
        }
    }

    /// About how many bytes it holds. Each different value is in a list and a table, which may be half
    /// empty and about to grow.
    pub fn bytes(&self) -> usize {
        self.cells.len() * 64
    }

    pub fn decode(&self, state: &[u8]) -> Result<Grid, Stop> {
        let number =
            |digits: &[u8]| digits.iter().rfold(0, |number, digit| number << 7 | usize::from(digit & 127));
        let mut numbers = state.split_inclusive(|&digit| digit < 128).map(number);
        let (shape, spacing) = self.frames[numbers.next().unwrap_or_default()];
        let mut cells = room_for(shape.area())?;
        cells.extend(numbers.map(|number| self.cells[number]));
        Ok(Grid { shape, cells, palette: Arc::clone(&self.palette), spacing })
    }
}

/// The lowest digit comes first, and all but the last have their high bit set.
#[inline]
fn push_number(state: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        state.push(number as u8 | 128);
        number >>= 7;
    }
    state.push(number as u8);
}

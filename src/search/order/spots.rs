//! A dense numbering of the cells that move, so that a search costs their area and not the grid's.

use std::iter::successors;
use std::ops::Range;

use crate::base::memory::{filled, room_for};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Lines, Permutation, Shape};

/// The number of a cell that some item moves. Spots count line by line, so those of one line are
/// consecutive.
pub type Spot = u32;

const WORD: usize = u64::BITS as usize;

/// Which cells are spots, at a bit and a half for each cell of the grid.
pub struct Spots {
    shape: Shape,
    lines: Lines,
    /// One bit for each cell, line by line, and a spare word for the place past the last.
    moved: Vec<u64>,
    /// How many bits are set before each word.
    before: Vec<Spot>,
}

impl Spots {
    pub fn new(shape: Shape, lines: Lines, items: &[Permutation], monitor: &Monitor) -> Result<Self, Stop> {
        let words = shape.area() / WORD + 1;
        let mut spots = Self { shape, lines, moved: filled(0, words)?, before: room_for(words)? };
        for &cell in items.iter().flat_map(Permutation::cycles).flatten() {
            monitor.check()?;
            let place = spots.place_of(cell);
            spots.moved[place / WORD] |= 1 << (place % WORD);
        }
        let mut count = 0;
        for word in &spots.moved {
            spots.before.push(count);
            count += word.count_ones();
        }
        Ok(spots)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.moved[..]) + size_of_val(&self.before[..])
    }

    pub fn count(&self) -> usize {
        self.count_before(self.shape.area()) as usize
    }

    /// The spot of a cell that moves.
    #[inline]
    pub fn of_cell(&self, cell: CellIndex) -> Spot {
        self.count_before(self.place_of(cell))
    }

    /// The cell of each spot, in order.
    pub fn cells(&self) -> impl Iterator<Item = CellIndex> {
        let places = self.moved.iter().enumerate().flat_map(|(index, &word)| {
            let remainders = successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            remainders
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * WORD + rest.trailing_zeros() as usize)
        });
        places.map(|place| transpose_if_cols(place, self.shape.transposed(), self.lines) as CellIndex)
    }

    pub fn of_line(&self, line: usize) -> Range<Spot> {
        let length = self.shape.area() / self.lines.count(self.shape);
        self.count_before(line * length)..self.count_before((line + 1) * length)
    }

    /// Where `cell` comes when the grid is read line by line.
    #[inline]
    fn place_of(&self, cell: CellIndex) -> usize {
        transpose_if_cols(cell as usize, self.shape, self.lines)
    }

    #[inline]
    fn count_before(&self, place: usize) -> Spot {
        let earlier = self.moved[place / WORD] & ((1 << (place % WORD)) - 1);
        self.before[place / WORD] + earlier.count_ones()
    }
}

/// Where the cell at `index` of `shape` goes when columns are made rows.
#[inline]
fn transpose_if_cols(index: usize, shape: Shape, lines: Lines) -> usize {
    match lines {
        Lines::Rows => index,
        Lines::Cols => index % shape.cols * shape.rows + index / shape.cols,
    }
}

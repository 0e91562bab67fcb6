//! A layout in which a step of the whole grid's border moves four cells, however it is shifted.

use super::lines::{LineTables, ahead};
use super::store::Store;
use crate::base::memory::filled;
use crate::base::monitor::Stop;
use crate::grid::{CellIndex, Lines, Position};
use crate::moves::Orientation;

/// The two edge columns, and what each row has between them, as rings of their own, each turned
/// in storage by some number of places. For a grid that is shifted sideways, read columns for rows.
///
/// ```text
///   L > > > R     A step clockwise turns four rings by one place. That leaves the right
///   ^ . . . v     cells everywhere but where each ring begins, and those four trade places.
///   ^ . . . v
///   L < < < R     A shift only changes which row is on top, which the tables know.
/// ```
///
/// It counts in the slots of the [`LineTables`], so flips and turns change next to nothing in it.
/// While it lasts, the tables take no line move but a rotation of its `lines`.
#[derive(Clone, Debug)]
pub struct Rim {
    /// The lines whose middles are rings.
    pub lines: Lines,
    /// What a ring shows at place `i` is stored at place `i` plus its entry here.
    ends: [usize; 2],
    middles: Vec<u32>,
}

impl Rim {
    pub fn new(tables: &mut LineTables, lines: Lines) -> Result<Self, Stop> {
        tables.start_at_zero(lines.across());
        Ok(Self { lines, ends: [0; 2], middles: filled(0, tables.axis(lines).offsets.len())? })
    }

    pub fn orient(&mut self, orientation: Orientation) {
        if orientation.transposed {
            self.lines = self.lines.across();
        }
    }

    pub fn locate(&self, tables: &LineTables, at: Position) -> CellIndex {
        let slot = |lines: Lines| tables.axis(lines).slot(lines.of(at));
        self.stored(tables, slot(self.lines), slot(self.lines.across()))
    }

    /// Where the cell in these two slots is stored.
    #[inline]
    fn stored(&self, tables: &LineTables, line: usize, place: usize) -> CellIndex {
        let (lines, places) = self.offsets(tables);
        match place {
            0 => lines[ahead(line, self.ends[0], lines.len())] + places[0],
            _ if place == places.len() - 1 => lines[ahead(line, self.ends[1], lines.len())] + places[place],
            _ => lines[line] + places[1 + ahead(place - 1, self.middles[line] as usize, places.len() - 2)],
        }
    }

    #[inline]
    fn offsets<'a>(&self, tables: &'a LineTables) -> (&'a [CellIndex], &'a [CellIndex]) {
        (&tables.axis(self.lines).offsets, &tables.axis(self.lines.across()).offsets)
    }

    /// Moves the border this many steps clockwise.
    pub fn rotate<T: Copy>(&mut self, cells: &mut [T], tables: &LineTables, steps: i64) {
        let (lines, places) = (tables.axis(self.lines), tables.axis(self.lines.across()));
        let is_mirrored = lines.reversed ^ places.reversed ^ (self.lines == Lines::Cols);
        let (count, last) = (lines.offsets.len(), places.offsets.len() - 1);
        let (top, bottom) = (lines.start, ahead(lines.start, count - 1, count));
        let is_clockwise = (steps > 0) != is_mirrored;
        // Where a step clockwise fills the left, top, right and bottom rings. A grid two wide has no middles.
        let entries = [(bottom, 0), (top, 1), (top, last), (bottom, last - 1)];
        for _ in 0..steps.unsigned_abs() {
            if is_clockwise {
                self.turn_rings([top, bottom], [count, last - 1], true);
            }
            let [left, top_middle, right, bottom_middle] =
                entries.map(|(line, place)| self.stored(tables, line, place));
            if last == 1 {
                cells.trade(left, right);
            } else if is_clockwise {
                [top_middle, right, bottom_middle].into_iter().for_each(|next| cells.trade(left, next));
            } else {
                [bottom_middle, right, top_middle].into_iter().for_each(|next| cells.trade(left, next));
            }
            if !is_clockwise {
                self.turn_rings([top, bottom], [count, last - 1], false);
            }
        }
    }

    #[inline]
    fn turn_rings(&mut self, [top, bottom]: [usize; 2], [height, width]: [usize; 2], is_clockwise: bool) {
        let turned = |turn: usize, is_back: bool, length: usize| {
            ahead(turn, if is_back { 1 } else { length - 1 }, length)
        };
        self.ends = [turned(self.ends[0], is_clockwise, height), turned(self.ends[1], !is_clockwise, height)];
        if width > 0 {
            self.middles[top] = turned(self.middles[top] as usize, !is_clockwise, width) as u32;
            self.middles[bottom] = turned(self.middles[bottom] as usize, is_clockwise, width) as u32;
        }
    }

    /// Turns every ring back in storage, after which the tables alone are right. Only rings that a
    /// step turned cost their length, so this never costs more than those steps would have.
    pub fn unwind<T: Copy>(&self, cells: &mut [T], tables: &LineTables) {
        let (lines, places) = self.offsets(tables);
        let last = places.len() - 1;
        // Three reversals turn a ring, and take no memory.
        let mut unwind = |line: CellIndex, ring: &[CellIndex], turn: usize| {
            for part in [&ring[..turn], &ring[turn..], ring].into_iter().filter(|_| turn > 0) {
                let pairs = part.iter().zip(part.iter().rev()).take(part.len() / 2);
                pairs.for_each(|(one, other)| cells.trade(line + one, line + other));
            }
        };
        unwind(places[0], lines, self.ends[0]);
        unwind(places[last], lines, self.ends[1]);
        lines
            .iter()
            .zip(&self.middles)
            .for_each(|(&line, &turn)| unwind(line, &places[1..last], turn as usize));
    }
}

//! Moves that shift cells in storage, through a lens, at the cost of the cells they touch.

use super::lens::{Lens, Store};
use crate::base::memory::reserve;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::CellIndex;
use crate::moves::{Heading, Kind, Move, Orientation, Scope};

/// Applies `step`, which keeps the shape, to its region, which `lens` shows.
pub fn apply<S: Store + ?Sized>(
    store: &mut S,
    lens: &Lens,
    step: &Move,
    monitor: &Monitor,
) -> Result<(), Stop> {
    let mut mover = Mover { store, step, monitor, held: Vec::new() };
    match step.scope {
        Scope::Whole => mover.unit(&lens.rows, &lens.cols),
        Scope::Each(side) => lens
            .rows
            .chunks(side)
            .try_for_each(|rows| lens.cols.chunks(side).try_for_each(|cols| mover.unit(rows, cols))),
        Scope::Blocks(side) => {
            // The cells at one place in every block form a lattice, which moves as the blocks do.
            let lattices = |offsets: &[CellIndex]| -> Vec<Vec<CellIndex>> {
                (0..side).map(|first| offsets[first..].iter().step_by(side).copied().collect()).collect()
            };
            let (rows, cols) = (lattices(&lens.rows), lattices(&lens.cols));
            rows.iter().try_for_each(|rows| cols.iter().try_for_each(|cols| mover.unit(rows, cols)))
        }
    }
}

struct Mover<'a, S: Store + ?Sized> {
    store: &'a mut S,
    step: &'a Move,
    monitor: &'a Monitor,
    /// The cells in flight.
    held: Vec<S::Cell>,
}

impl<S: Store + ?Sized> Mover<'_, S> {
    /// Moves the rectangle whose lines have these offsets.
    fn unit(&mut self, rows: &[CellIndex], cols: &[CellIndex]) -> Result<(), Stop> {
        let steps = self.step.steps;
        let (height, width) = (rows.len(), cols.len());
        match self.step.kind {
            Kind::Border => self.slide(border(rows, cols), steps),
            Kind::Rings => (0..height.min(width) / 2).try_for_each(|depth| {
                self.slide(border(&rows[depth..height - depth], &cols[depth..width - depth]), steps)
            }),
            Kind::Star => (0..height / 2).try_for_each(|depth| {
                let arms = |lines: &[CellIndex]| [lines[depth], lines[height / 2], lines[height - 1 - depth]];
                self.slide(border(&arms(rows), &arms(cols)), steps)
            }),
            Kind::Shift(Heading::Right) => self.slide_lines(rows, cols, steps),
            Kind::Shift(Heading::Left) => self.slide_lines(rows, cols, -steps),
            Kind::Shift(Heading::Down) => self.copy((&rotated(rows, steps), cols), (rows, cols), 0),
            Kind::Shift(Heading::Up) => self.copy((&rotated(rows, -steps), cols), (rows, cols), 0),
            Kind::Shift(Heading::Forward) => self.copy((rows, cols), (rows, cols), steps),
            Kind::Shift(Heading::Back) => self.copy((rows, cols), (rows, cols), -steps),
            Kind::Quad => (0..height / 2).try_for_each(|row| {
                (0..width / 2).try_for_each(|col| {
                    let corners = ([rows[row], rows[row + height / 2]], [cols[col], cols[col + width / 2]]);
                    self.slide(border(&corners.0, &corners.1), steps)
                })
            }),
            Kind::Flip(_) | Kind::Turn => {
                let Orientation { reverse_rows, reverse_cols, transposed } =
                    self.step.unit_symmetry().unwrap_or_default().orientation();
                let (down, across) = if transposed { (cols, rows) } else { (rows, cols) };
                self.copy(
                    (&reversed_if(reverse_rows, down), &reversed_if(reverse_cols, across)),
                    (rows, cols),
                    0,
                )
            }
        }
    }

    fn slide_lines(&mut self, lines: &[CellIndex], along: &[CellIndex], steps: i128) -> Result<(), Stop> {
        lines.iter().try_for_each(|&line| self.slide(along.iter().map(|&place| line + place), steps))
    }

    /// Moves the cells on `track`, a closed loop, `steps` places along it.
    fn slide(&mut self, track: impl Track, steps: i128) -> Result<(), Stop> {
        match steps {
            1 => self.step_along(track),
            -1 => self.step_along(track.rev()),
            _ => {
                self.held.clear();
                reserve(&mut self.held, track.size_hint().0)?;
                track.clone().for_each(|index| self.held.push(self.store.get(index)));
                rotate(&mut self.held, steps);
                track.enumerate().for_each(|(place, index)| self.store.set(index, self.held[place]));
            }
        }
        self.monitor.check()
    }

    /// A single step needs only one cell in hand, and one walk.
    fn step_along(&mut self, track: impl Track) {
        let Some(last) = track.clone().next_back() else { return };
        track.fold(self.store.get(last), |in_hand, index| {
            let displaced = self.store.get(index);
            self.store.set(index, in_hand);
            displaced
        });
    }

    /// Reads one rectangle and writes it to another, `steps` places on in reading order.
    fn copy(&mut self, from: Offsets<'_>, to: Offsets<'_>, steps: i128) -> Result<(), Stop> {
        self.held.clear();
        reserve(&mut self.held, from.0.len() * from.1.len())?;
        for &row in from.0 {
            self.monitor.check()?;
            self.held.extend(from.1.iter().map(|&col| self.store.get(row + col)));
        }
        rotate(&mut self.held, steps);
        for (&row, cells) in to.0.iter().zip(self.held.chunks(to.1.len())) {
            self.monitor.check()?;
            to.1.iter().zip(cells).for_each(|(&col, &cell)| self.store.set(row + col, cell));
        }
        Ok(())
    }
}

/// Places in storage, in order.
trait Track: DoubleEndedIterator<Item = CellIndex> + Clone {}

impl<T: DoubleEndedIterator<Item = CellIndex> + Clone> Track for T {}

/// The offsets of a rectangle's rows, and of its columns.
type Offsets<'a> = (&'a [CellIndex], &'a [CellIndex]);

/// The border of a rectangle of at least 2 x 2, clockwise from the top left.
fn border<'a>(rows: &'a [CellIndex], cols: &'a [CellIndex]) -> impl Track + 'a {
    let (last_row, last_col) = (rows.len() - 1, cols.len() - 1);
    let beside = |line: CellIndex| move |place: &CellIndex| line + place;
    (cols[..last_col].iter().map(beside(rows[0])))
        .chain(rows[..last_row].iter().map(beside(cols[last_col])))
        .chain(cols[1..].iter().rev().map(beside(rows[last_row])))
        .chain(rows[1..].iter().rev().map(beside(cols[0])))
}

fn rotate<T>(items: &mut [T], steps: i128) {
    items.rotate_right(steps.rem_euclid(items.len() as i128) as usize);
}

fn rotated(offsets: &[CellIndex], steps: i128) -> Vec<CellIndex> {
    let mut offsets = offsets.to_vec();
    rotate(&mut offsets, steps);
    offsets
}

fn reversed_if(reverse: bool, offsets: &[CellIndex]) -> Vec<CellIndex> {
    if reverse { offsets.iter().rev().copied().collect() } else { offsets.to_vec() }
}

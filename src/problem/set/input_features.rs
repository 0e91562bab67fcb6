//! The features of an input itself. A program may go wrong on them where the script does nothing new.

use std::collections::BTreeMap;

use super::profile::{Kind, Profile};
use crate::problem::outline::Outline;
use crate::problem::record::{Number, Record, RecordEntry, RecordedGrid, RecordedMoves};
use crate::vm::bucket;

/// Of an input with many grids or lists of moves, only so many are looked at.
const MOST_PARTS: usize = 8;
/// The values of a grid are counted among so many of its cells.
const MOST_COUNTED_CELLS: usize = 256;

/// What the numbers of one name were like. The sets are of bits.
#[derive(Default)]
struct NameSummary {
    marks: u64,
    powers_of_two: u64,
    last: Option<i64>,
    highest: Option<i64>,
}

/// `profile` must have the kind of the answer already.
pub fn add_input_features(record: &Record, outline: &Outline, profile: &mut Profile) {
    let (mut names, mut before, mut parts) = (BTreeMap::<_, NameSummary>::new(), None, 0);
    for entry in &record.entries {
        parts += usize::from(matches!(entry, RecordEntry::Grid(_) | RecordEntry::Moves(_)));
        match entry {
            RecordEntry::Number(number) => {
                names.entry(number.variable).or_default().add(number, before.replace(number.value));
            }
            RecordEntry::Grid(grid) if parts <= MOST_PARTS => add_grid(grid, profile),
            RecordEntry::Moves(moves) if parts <= MOST_PARTS => add_moves(moves, profile),
            _ => {}
        }
    }
    record.grids().take(1).for_each(|(_, grid)| add_symmetry(grid, profile));
    for (variable, name) in names {
        profile.add_bits(Kind::Input, variable.0, 0, name.marks);
        let highest = name.highest.unwrap_or_default();
        if outline.is_size(variable) {
            profile.add_bits(Kind::Input, variable.0, 64, name.powers_of_two);
            profile.add(Kind::Scale, variable.0, highest.max(1).ilog2() / 2);
        }
        profile.add_height(
            if outline.is_size(variable) { Kind::Scale } else { Kind::Input },
            variable.0,
            0,
            highest,
        );
    }
}

impl NameSummary {
    /// `before` is the number before it in the input.
    fn add(&mut self, number: &Number, before: Option<i64>) {
        let Number { value, highest, can_be_lowered, .. } = *number;
        let order = before.map(|before| value.cmp(&before));
        self.marks |= bits([
            !can_be_lowered,
            value == highest,
            value.checked_add(1) == Some(highest),
            value < 0,
            value % 2 == 0,
            value % 2 != 0,
            self.last == Some(value),
            order.is_some_and(|it| it.is_lt()),
            order.is_some_and(|it| it.is_eq()),
            order.is_some_and(|it| it.is_gt()),
        ]);
        self.powers_of_two |= 1 << value.max(1).ilog2();
        (self.last, self.highest) = (Some(value), self.highest.max(Some(value)));
    }
}

fn add_grid(grid: &RecordedGrid, profile: &mut Profile) {
    let (site, shape) = (site_of(grid.read.range().start), grid.shape);
    let sample = grid.values.iter().step_by(grid.values.len().div_ceil(MOST_COUNTED_CELLS));
    let mut values = Vec::from_iter(sample.copied());
    values.sort_unstable();
    let (count, kinds) = (values.len(), Vec::from_iter(values.chunk_by(i64::eq).map(<[i64]>::len)));
    let (lowest, highest) = (grid.choices.at(0), grid.choices.at(grid.choices.top));
    let marks = bits([
        shape.rows == 1,
        shape.cols == 1,
        shape.rows == shape.cols,
        shape.rows > 1 && shape.rows < shape.cols,
        shape.cols > 1 && shape.cols < shape.rows,
        values[0] == lowest,
        values[count - 1] == highest,
        values[count - 1] == lowest,
        values[0] == highest,
        kinds.len() == count,
        (2..=3).contains(&kinds.len()),
        kinds.len() > 1 && kinds.iter().any(|&times| times * 10 >= count * 9),
    ]);
    // The same thing is another feature in a grid of another order of size.
    profile.add_bits(Kind::Input, site, 16 * (shape.area().ilog2() / 5), marks);
    profile.add_height(Kind::Scale, site, 0, shape.rows.min(shape.cols) as i64);
}

/// A symmetry makes ties, which a program may break wrongly. So it is a feature with each sort of answer.
fn add_symmetry(grid: &RecordedGrid, profile: &mut Profile) {
    let (shape, values) = (grid.shape, &grid.values);
    if shape.rows.min(shape.cols) < 3 {
        return;
    }
    let keeps = |image: &dyn Fn(usize, usize) -> (usize, usize)| {
        shape.positions().zip(values).all(|(at, &value)| {
            let (row, col) = image(at.row, at.col);
            values[row * shape.cols + col] == value
        })
    };
    let is_mirrored =
        keeps(&|row, col| (shape.rows - 1 - row, col)) || keeps(&|row, col| (row, shape.cols - 1 - col));
    let is_turned = values.iter().eq(values.iter().rev());
    let kind =
        bits([is_mirrored, is_turned, shape.rows == shape.cols && keeps(&|row, col| (col, row))]) as u32;
    if kind != 0 {
        let sort = profile.answer_kind / 3 % 16;
        profile.add(Kind::Symmetry, kind, sort);
    }
}

fn add_moves(moves: &RecordedMoves, profile: &mut Profile) {
    const CODES: i64 = 8;
    let site = site_of(moves.read.range().start);
    let (mut pairs, mut longest_runs, mut run, mut last) = (0, [0; CODES as usize], 0, None);
    for numbers in moves.iter() {
        let code = (numbers[0] - 1).rem_euclid(CODES) as usize;
        run = if last == Some(code) { run + 1 } else { 1 };
        longest_runs[code] = longest_runs[code].max(run);
        pairs |= last.replace(code).map_or(0, |last| 1 << (CODES as usize * last + code));
    }
    profile.add_bits(Kind::Input, site, 0, pairs);
    profile.add(Kind::Input, site, 64 + bucket(longest_runs.into_iter().max().unwrap_or(0)) / 4);
    (0..).zip(longest_runs).for_each(|(code, length)| profile.add_height(Kind::Input, site, code, length));
}

/// One for the `read` at this byte of the script, which no variable has.
fn site_of(start: usize) -> u32 {
    !(start as u32)
}

fn bits<const N: usize>(marks: [bool; N]) -> u64 {
    marks.into_iter().rev().fold(0, |bits, mark| bits << 1 | u64::from(mark))
}

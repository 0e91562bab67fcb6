//! Which edits are worth trying on a record, boldest first.

use std::iter::successors;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::complexity::Numbering;
use super::edit::{Lowering, Setting, ShrinkStep};
use crate::base::source::Span;
use crate::problem::draw::{Recipe, Size};
use crate::problem::outline::Outline;
use crate::problem::record::{Number, Record, RecordEntry, RecordedGrid};
use crate::problem::replay::{Anchor, Crop};

/// Of a long input, only this many numbers, loops, cells or codes get edits of their own. The
/// rest get their turn as the input shrinks.
const MOST_TARGETS: usize = 128;
const REFILLS: u64 = 6;
const REDRAWS: u64 = 40;
const SHUFFLES: u64 = 24;

const CROPS: [Crop; 5] = [
    Crop { rows: Anchor::First, cols: Anchor::First },
    Crop { rows: Anchor::Last, cols: Anchor::First },
    Crop { rows: Anchor::First, cols: Anchor::Last },
    Crop { rows: Anchor::Last, cols: Anchor::Last },
    Crop { rows: Anchor::Middle, cols: Anchor::Middle },
];

#[derive(Clone, Copy, Debug)]
pub enum Phase {
    /// Drops passes and moves, and crops grids.
    Cut,
    Refill,
    Redraw,
    Renumber,
    LowerNumbers,
    LowerCells,
}

impl Phase {
    pub fn edits(self, record: &Record, outline: &Outline) -> Vec<ShrinkStep> {
        let sizes = || outline.sizes_in(record).take(MOST_TARGETS);
        let grids = || record.grids().take(MOST_TARGETS);
        match self {
            Self::Cut => (sizes().flat_map(|size| cuts(size, outline)))
                .chain(drops(record, outline))
                .chain(pairs(&sizes().collect::<Vec<_>>()))
                .collect(),
            Self::Refill => refills(Self::Cut.edits(record, outline), record.count()),
            Self::Redraw => {
                redraws(&sizes().take(6).map(|(index, _)| index).collect::<Vec<_>>(), record.count())
            }
            Self::Renumber => {
                let together = grids().nth(1).map(|_| ShrinkStep::RenumberAll);
                together.into_iter().chain(grids().flat_map(|(index, _)| renumberings(index))).collect()
            }
            Self::LowerNumbers => {
                let numbers: Vec<_> = record.numbers().take(MOST_TARGETS).collect();
                (numbers.iter().flat_map(|&number| leaps(number).chain(lowerings(number))))
                    .map(|lowering| ShrinkStep::Lower(lowering, Crop::default()))
                    .chain(pairs(&numbers))
                    .chain(lower_moves(record))
                    .collect()
            }
            Self::LowerCells => (grids().flat_map(|(index, cells)| lower_cells(index, cells)))
                .chain(
                    grids()
                        .zip(grids().skip(1))
                        .take(2)
                        .flat_map(|(one, other)| lower_cell_pairs(one, other)),
                )
                .collect(),
        }
    }
}

/// All of `amount`, half of it, and so on down to 1. It never skips 2, which keeps a parity.
fn halves(amount: u64) -> impl Iterator<Item = u64> {
    successors(Some(amount), |&amount| Some(if amount > 2 { (amount / 2).max(2) } else { amount / 2 }))
        .take_while(|&amount| amount > 0)
}

/// How far `number` is from zero, if it may move.
fn room(number: Number) -> u64 {
    if number.can_be_lowered { number.value.unsigned_abs() } else { 0 }
}

fn lowerings((index, number): (usize, Number)) -> impl Iterator<Item = Lowering> {
    halves(room(number)).map(move |by| Lowering { index, by })
}

/// To each of the lowest values, and to the number without its top bit. A failure often hangs on a
/// remainder, such as that of a count of turns, which halving seldom keeps.
fn leaps((index, number): (usize, Number)) -> impl Iterator<Item = Lowering> {
    const LOWEST_VALUES: u64 = 8;
    let room = room(number);
    let to_lowest = (0..room.min(LOWEST_VALUES)).map(move |value| room - value);
    to_lowest.chain(room.checked_ilog2().map(|bit| 1 << bit)).map(move |by| Lowering { index, by })
}

fn cuts(size: (usize, Number), outline: &Outline) -> impl Iterator<Item = ShrinkStep> {
    let crops = if outline.is_side(size.1.variable) { &CROPS[..] } else { &CROPS[..1] };
    lowerings(size).flat_map(move |lowering| crops.iter().map(move |&crop| ShrinkStep::Lower(lowering, crop)))
}

/// Lowers each number together with the next.
fn pairs(numbers: &[(usize, Number)]) -> Vec<ShrinkStep> {
    let both = |pair: &[(usize, Number)]| {
        let other = pair[1].0;
        lowerings(pair[0]).map(move |one| ShrinkStep::LowerBoth(one, Lowering { index: other, ..one }))
    };
    numbers.windows(2).flat_map(both).collect()
}

fn drops(record: &Record, outline: &Outline) -> Vec<ShrinkStep> {
    let count_before = |end: usize, site: Span| {
        let is_count = |entry: &RecordEntry| matches!(entry, RecordEntry::Number(number) if outline.is_count(number.variable, site));
        record.entries[..end].iter().rposition(is_count)
    };
    let lowering = |index: usize, dropped: &Range<usize>| Lowering { index, by: dropped.len() as u64 };
    let mut edits = Vec::new();
    let mut known_passes = FxHashSet::default();
    let mut targets = 0;
    for (index, entry) in record.entries.iter().enumerate() {
        match entry {
            RecordEntry::Moves(moves) => {
                let Some(count) = count_before(index, moves.read) else { continue };
                edits.extend(stretches(moves.len()).map(|dropped| ShrinkStep::DropMoves {
                    index,
                    values: dropped.start * moves.width..dropped.end * moves.width,
                    count: lowering(count, &dropped),
                }));
            }
            RecordEntry::PassStart(site) if !known_passes.contains(&(index, *site)) => {
                let borders = pass_borders(record, index, *site);
                known_passes.extend(borders.iter().map(|&border| (border, *site)));
                let count = count_before(index, *site);
                edits.extend(stretches(borders.len() - 1).map(|passes| ShrinkStep::DropPasses {
                    entries: borders[passes.start]..borders[passes.end],
                    count: count.map(|count| lowering(count, &passes)),
                }));
            }
            _ => continue,
        }
        targets += 1;
        if targets == MOST_TARGETS {
            break;
        }
    }
    edits
}

/// Where each pass starts, of the loop whose first pass is at `first`; and where the last one ends.
fn pass_borders(record: &Record, first: usize, site: Span) -> Vec<usize> {
    let next = |&index: &usize| {
        matches!(record.entries.get(index), Some(RecordEntry::PassStart(span)) if *span == site)
            .then(|| record.extent(index).end)
    };
    successors(Some(first), next).collect()
}

/// Stretches to drop from a list of `length` things: its halves, its quarters, and so on. In a
/// short list they overlap, since two neighbours often cancel and can only go together.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = halves(length as u64).map(|width| width as usize);
    widths.take_while(move |width| length / width <= MOST_TARGETS).flat_map(move |width| {
        let stride = if length <= 16 { 1 } else { width };
        (0..=length - width).step_by(stride).map(move |start| start..start + width)
    })
}

/// Only the gentlest cuts are worth several tries each.
fn refills(mut cuts: Vec<ShrinkStep>, count: usize) -> Vec<ShrinkStep> {
    cuts.retain(|cut| match cut {
        ShrinkStep::Lower(lowering, _) | ShrinkStep::DropPasses { count: Some(lowering), .. } => {
            lowering.by == 1
        }
        _ => false,
    });
    let round = |round: u64| {
        let seed = count as u64 * REFILLS + round;
        cuts.iter().take(MOST_TARGETS).map(move |cut| ShrinkStep::Refill { cut: Box::new(cut.clone()), seed })
    };
    (0..REFILLS).flat_map(round).collect()
}

/// The seeds differ with the input's `count`, so that each smaller input gets new chances.
fn redraws(sizes: &[usize], count: usize) -> Vec<ShrinkStep> {
    let round = |round: u64| {
        let seed = count as u64 * REDRAWS + round;
        let size = move |&index: &usize| Lowering { index, by: 1 + round % 4 / 3 };
        let fresh = ShrinkStep::Replace(Recipe::new(seed, Size::Lowest(2 + round % 4)));
        sizes.iter().map(move |index| ShrinkStep::Redraw { size: size(index), seed }).chain([fresh])
    };
    (0..REDRAWS).flat_map(round).collect()
}

fn renumberings(index: usize) -> impl Iterator<Item = ShrinkStep> {
    [Numbering::ReadingOrder, Numbering::KeepingOrder, Numbering::KeepingTies]
        .into_iter()
        .chain((0..SHUFFLES).map(|seed| Numbering::Shuffled { seed }))
        .map(move |numbering| ShrinkStep::Renumber { index, numbering })
}

/// Each code to the lowest ones, and each number of a label toward zero.
fn lower_moves(record: &Record) -> impl Iterator<Item = ShrinkStep> {
    let places = record.moves().flat_map(|(index, moves)| {
        moves
            .values
            .iter()
            .enumerate()
            .map(move |(place, &old)| (index, place, old, place % moves.width == 0))
    });
    places.take(MOST_TARGETS).flat_map(|(index, place, old, is_code)| {
        let lower: Vec<i64> = if is_code {
            (1..old.min(16)).collect()
        } else {
            let room = old.unsigned_abs();
            let sizes = (0..room.min(4)).chain(halves(room).map(|by| room - by));
            sizes.map(|size| size as i64 * old.signum()).collect()
        };
        lower.into_iter().map(move |value| ShrinkStep::Set(Setting { index, place, value }))
    })
}

/// For each cell: the plainest value that is still free, the plainest of all, and half its own.
fn lower_cells(index: usize, cells: &RecordedGrid) -> Vec<ShrinkStep> {
    if cells.values.len() > 8 * MOST_TARGETS {
        return Vec::new();
    }
    let ranks = cells.ranks();
    let free = (0..).find(|rank| !ranks.contains(rank)).unwrap_or(0);
    let edits = ranks.iter().enumerate().flat_map(|(place, rank)| {
        [free, 0, rank / 2]
            .map(|rank| ShrinkStep::Set(Setting { index, place, value: cells.value_of_rank(rank) }))
    });
    edits.collect()
}

/// Gives the plainest value to two equal cells, one in each of two small grids.
fn lower_cell_pairs(one: (usize, &RecordedGrid), other: (usize, &RecordedGrid)) -> Vec<ShrinkStep> {
    const MOST_CELLS: usize = 25;
    let settings = |(index, grid): (usize, &RecordedGrid)| -> Vec<(i64, Setting)> {
        let value = grid.value_of_rank(0);
        let cells = grid
            .values
            .iter()
            .enumerate()
            .filter(|&(_, &old)| old != value && grid.values.len() <= MOST_CELLS);
        cells.map(|(place, &old)| (old, Setting { index, place, value })).collect()
    };
    let others = settings(other);
    let partners = |(value, setting): (i64, Setting)| {
        others
            .iter()
            .filter(move |(old, _)| *old == value)
            .map(move |&(_, other)| ShrinkStep::SetBoth(setting, other))
    };
    settings(one).into_iter().flat_map(partners).collect()
}

//! An input, as the answers that each `read` got.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::choices::{Choices, alphabet_of};
use crate::base::source::Span;
use crate::grid::{Cell, Grid, Palette, Shape, Spacing, Value};
use crate::input::{GridNotation, Label, LabelList, Length, MoveFormat, Terminator, may_be_confused};
use crate::ir::VariableId;
use crate::runtime::{Boundary, GridRequest, MovesRequest};

/// The answers in the order of the input. Passes nest like brackets, so that an edit inside one
/// test case leaves the others their own numbers.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub entries: Vec<RecordEntry>,
}

#[derive(Clone, Debug)]
pub enum RecordEntry {
    Number(Number),
    Grid(Box<RecordedGrid>),
    Moves(Box<RecordedMoves>),
    Text(Box<RecordedText>),
    PassStart(Span),
    PassEnd,
    LineStart,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub read: Span,
    pub variable: VariableId,
    pub value: i64,
    /// False for a size that the input shows only by its layout.
    pub is_stated: bool,
    /// Whether its range held a number nearer to zero.
    pub can_be_lowered: bool,
    /// Of its range.
    pub highest: i64,
}

/// A pattern, whose numbers are the next entries; or the text that ends a loop.
#[derive(Clone, Debug)]
pub struct RecordedText {
    pub label: Arc<Label>,
    /// For each of those entries, its place among the holes.
    pub holes: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct RecordedGrid {
    pub read: Span,
    pub shape: Shape,
    pub choices: Choices,
    /// In reading order. For characters and for listed numbers, they are places in the alphabet.
    pub values: Vec<i64>,
    pub alphabet: Option<Vec<String>>,
    pub spacing: Spacing,
    pub is_distinct: bool,
    pub notation: GridNotation,
    pub until: Option<Terminator>,
    pub abreast: usize,
    pub has_padded_rows: bool,
    pub are_rows_stated: bool,
    pub are_cols_stated: bool,
}

#[derive(Clone, Debug)]
pub struct RecordedMoves {
    pub read: Span,
    pub format: MoveFormat,
    pub labels: Arc<LabelList>,
    pub is_count_stated: bool,
    pub until: Option<Terminator>,
    /// Each move takes this many `values`: its code, the numbers of its holes, and then zeros.
    pub width: usize,
    pub values: Vec<i64>,
    /// The name of each hole that has been met, by its code and its index.
    pub variables: FxHashMap<(i64, usize), VariableId>,
}

impl From<Boundary> for RecordEntry {
    fn from(boundary: Boundary) -> Self {
        match boundary {
            Boundary::PassStart(span) => Self::PassStart(span),
            Boundary::PassEnd | Boundary::PassFailure => Self::PassEnd,
            Boundary::LineStart => Self::LineStart,
            Boundary::LineEnd => Self::LineEnd,
        }
    }
}

impl RecordEntry {
    /// How many numbers, characters and labels of the input it stands for.
    pub fn count(&self) -> usize {
        match self {
            Self::Number(number) => number.is_stated.into(),
            Self::Grid(grid) => grid.values.len(),
            Self::Moves(moves) if moves.width == 1 => moves.values.len(),
            Self::Moves(moves) => moves.iter().map(<[i64]>::len).sum(),
            Self::Text(_) | Self::PassStart(_) | Self::PassEnd | Self::LineStart | Self::LineEnd => 0,
        }
    }

    pub fn text(label: &Arc<Label>, holes: impl IntoIterator<Item = usize>) -> Self {
        Self::Text(Box::new(RecordedText { label: Arc::clone(label), holes: holes.into_iter().collect() }))
    }

    /// Whether an input with it, once written, may be read as another, so that only reading it can tell.
    pub fn may_be_misread(&self) -> bool {
        match self {
            Self::Moves(moves) => moves.until.is_some() || may_be_confused(&moves.labels),
            Self::Grid(grid) => grid.until.is_some() || grid.has_padded_rows,
            Self::Text(text) => text.holes.is_empty(),
            _ => false,
        }
    }
}

impl Record {
    pub fn count(&self) -> usize {
        self.entries.iter().map(RecordEntry::count).sum()
    }

    /// The named numbers and the sizes, each with the index of its entry.
    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = (usize, Number)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| match entry {
            RecordEntry::Number(number) => Some((index, *number)),
            _ => None,
        })
    }

    pub fn grids(&self) -> impl Iterator<Item = (usize, &RecordedGrid)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| match entry {
            RecordEntry::Grid(grid) => Some((index, &**grid)),
            _ => None,
        })
    }

    pub fn moves(&self) -> impl Iterator<Item = (usize, &RecordedMoves)> {
        self.entries.iter().enumerate().filter_map(|(index, entry)| match entry {
            RecordEntry::Moves(moves) => Some((index, &**moves)),
            _ => None,
        })
    }

    /// Whether the holes that are being read are a move's, as against a pattern's.
    pub fn is_in_moves(&self) -> bool {
        matches!(self.entries.last(), Some(RecordEntry::Moves(_)))
    }

    /// The moves that are being read.
    pub fn open_moves(&mut self) -> &mut RecordedMoves {
        match self.entries.last_mut() {
            Some(RecordEntry::Moves(moves)) => moves,
            _ => unreachable!("moves are recorded when they start, and their items cannot read"),
        }
    }

    /// The names that these entries give values to.
    pub fn variables_in(&self, entries: Range<usize>) -> impl Iterator<Item = VariableId> {
        self.entries[entries].iter().filter_map(|entry| match entry {
            RecordEntry::Number(number) => Some(number.variable),
            _ => None,
        })
    }

    pub fn number_at(&self, index: usize) -> Option<i64> {
        if let RecordEntry::Number(number) = self.entries.get(index)? { Some(number.value) } else { None }
    }

    pub fn set_number(&mut self, index: usize, value: i64) {
        if let RecordEntry::Number(number) = &mut self.entries[index] {
            number.value = value;
        }
    }

    /// The first entry of the `read` that the entry at `index` belongs to.
    pub fn start_of_read(&self, index: usize) -> usize {
        (0..=index).rfind(|&index| !self.continues_read(index)).unwrap_or(0)
    }

    /// A `read` defines its names in order, so one that runs twice starts again at a lower variable.
    pub fn continues_read(&self, index: usize) -> bool {
        matches!(
            self.entries.get(index.saturating_sub(1)..=index),
            Some([RecordEntry::Number(before), RecordEntry::Number(this)]) if before.read == this.read && before.variable < this.variable
        )
    }

    /// The entry at `index`; or, if it starts a pass, all of that pass.
    pub fn extent(&self, index: usize) -> Range<usize> {
        let mut depth = 0_isize;
        let last = self.entries[index..].iter().position(|entry| {
            depth += isize::from(matches!(entry, RecordEntry::PassStart(_)))
                - isize::from(matches!(entry, RecordEntry::PassEnd));
            depth <= 0
        });
        index..last.map_or(self.entries.len(), |last| index + last + 1)
    }
}

impl Number {
    pub fn new(read: Span, variable: VariableId, value: i64, choices: Choices) -> Self {
        let (can_be_lowered, highest) = (choices.clamp(0) != value, choices.at(choices.top));
        Self { read, variable, value, is_stated: true, can_be_lowered, highest }
    }
}

impl RecordedGrid {
    /// One that has no cells yet.
    pub fn new(request: &GridRequest<'_>, shape: Shape, choices: Choices) -> Self {
        let format = &request.format;
        Self {
            read: request.read,
            shape,
            choices,
            values: Vec::new(),
            alphabet: alphabet_of(format),
            spacing: format.spacing(),
            is_distinct: format.is_distinct,
            notation: format.notation,
            until: format.until.cloned(),
            abreast: format.abreast,
            has_padded_rows: format.has_padded_rows(),
            are_rows_stated: format.rows.stated().is_some(),
            are_cols_stated: format.cols.and_then(Length::stated).is_some(),
        }
    }

    /// Takes its cells from `grid`. A character that is not in the alphabet is added to it, and a
    /// text among integers gives `None`.
    pub fn take_cells(&mut self, grid: &Grid) -> Option<()> {
        let mut places: FxHashMap<Cell, i64> = FxHashMap::default();
        let mut value_of = |&cell: &Cell| match (&mut self.alphabet, grid.palette.value(cell)) {
            (None, Value::Integer(number)) => Some(number),
            (None, Value::Text(_)) => None,
            (Some(alphabet), value) => Some(*places.entry(cell).or_insert_with(|| {
                let character = value.to_string();
                let place = alphabet.iter().position(|known| *known == character).unwrap_or(alphabet.len());
                alphabet.extend((place == alphabet.len()).then_some(character));
                place as i64
            })),
        };
        self.values = grid.cells.iter().map(&mut value_of).collect::<Option<_>>()?;
        Some(())
    }

    pub fn to_grid(&self) -> Grid {
        let mut palette = Palette::default();
        let cells = match &self.alphabet {
            None => self.values.iter().map(|&value| palette.integer(value)).collect(),
            Some(alphabet) => {
                // As in a grid that is read, the palette holds only what some cell does.
                let mut known = vec![None; alphabet.len()];
                let cell = |&place: &i64| {
                    let written = &alphabet[place as usize];
                    let value = || written.parse().map_or(Value::Text(written), Value::Integer);
                    *known[place as usize].get_or_insert_with(|| palette.intern(value()))
                };
                self.values.iter().map(cell).collect()
            }
        };
        Grid::new(self.shape, cells, palette, self.spacing)
    }

    /// Takes `values`, which may be from a grid that had other choices, as nearly as it can.
    pub fn fit(&mut self, values: Vec<i64>) {
        self.values = values.iter().map(|&value| self.choices.clamp(value)).collect();
        if self.is_distinct && self.has_repeats() {
            let mut cells: Vec<usize> = (0..values.len()).collect();
            cells.sort_by_key(|&cell| values[cell]);
            (0..).zip(cells).for_each(|(index, cell)| self.values[cell] = self.choices.at(index));
        }
    }

    pub fn has_repeats(&self) -> bool {
        let mut values = self.values.clone();
        values.sort_unstable();
        values.windows(2).any(|pair| pair[0] == pair[1])
    }
}

impl RecordedMoves {
    pub fn new(request: &MovesRequest<'_>) -> Self {
        Self {
            read: request.read,
            format: request.format,
            labels: Arc::clone(request.labels),
            is_count_stated: request.is_count_stated,
            until: request.until.cloned(),
            width: 1 + request.labels.iter().map(|label| label.holes().len()).max().unwrap_or(0),
            values: Vec::new(),
            variables: FxHashMap::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn label(&self, code: i64) -> Option<&Label> {
        self.labels.get(usize::try_from(code).ok()?.checked_sub(1)?)
    }

    /// Each move, as its code and then the numbers of its holes.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[i64]> + ExactSizeIterator {
        let holes = |code: i64| self.label(code).map_or(0, |label| label.holes().len());
        self.values.chunks_exact(self.width).map(move |numbers| &numbers[..=holes(numbers[0])])
    }

    pub fn push(&mut self, code: i64) {
        self.values.push(code);
        self.values.extend(std::iter::repeat_n(0, self.width - 1));
    }

    /// Fills the hole at `index` of the last move.
    pub fn set_hole(&mut self, index: usize, variable: VariableId, value: i64) {
        let start = self.values.len() - self.width;
        self.values[start + 1 + index] = value;
        self.variables.insert((self.values[start], index), variable);
    }
}

//! Copies of a problem's script, each with one mistake that people make. They are edits of its text,
//! and one that does not compile is simply never a suspect.

use std::collections::BTreeMap;

use super::move_slips::{LEFT_OUT, MoveSlip, NOTHING, Replacement, WrittenMove};
use super::verdict::{CauseKind, LikelyCause};
use crate::action::{Action, CellsToRead, NewGrid, Query};
use crate::base::diagnostic::{abridged, printable};
use crate::base::source::{Source, Span};
use crate::compile::Names;
use crate::grid::{Extreme, Lines};
use crate::syntax::AstBuilder;
use crate::syntax::ast::{
    Assignee, Element, ExprKind, GridRead, Head, Naming, Opening, Statement, StatementKind,
};

/// Every mutant is compiled, so the cost is the square of a script's length.
const MOST_MOVES: usize = 200;

pub struct Mutant {
    pub cause: LikelyCause,
    pub text: String,
}

/// The statements of a script, as far as mistakes go, each kind in written order.
pub struct MutationSites<'a> {
    source: &'a Source,
    moves: Vec<WrittenMove<'a>>,
    /// The head of each `inverse`.
    inverses: Vec<Span>,
    searches: Vec<OrderSearch>,
    /// Whether a statement changes cells, or prints something that is no grid.
    does_more_than_move: bool,
    has_characters: bool,
}

/// A `permute-min` or a `permute-max`.
struct OrderSearch {
    head: Span,
    /// The start of the head, if that names the result.
    naming: Option<Span>,
    extreme: Extreme,
    lines: Lines,
    labels: Vec<Span>,
    /// Where its block ends.
    end: usize,
}

impl<'a> MutationSites<'a> {
    pub fn of(source: &'a Source) -> Self {
        let (moves, inverses, searches) = Default::default();
        let mut sites =
            Self { source, moves, inverses, searches, does_more_than_move: false, has_characters: false };
        let mut open = Vec::<(OrderSearch, usize)>::new();
        for (depth, element) in AstBuilder::elements(&source.text, &Names::default()) {
            match element {
                Element::Statement(statement, _) => sites.add(statement),
                Element::Opening(Opening { span, naming, head: Head::Search(extreme, lines), .. }) => {
                    let naming = naming.map(|naming| naming.span);
                    open.push((
                        OrderSearch { head: span, naming, extreme, lines, labels: Vec::new(), end: 0 },
                        depth,
                    ));
                }
                Element::Opening(Opening { span, head: Head::Inverse, .. }) => sites.inverses.push(span),
                Element::Opening(Opening { head: Head::Near(read) | Head::Drawn(read), .. }) => {
                    sites.add_read(&read)
                }
                Element::Label(label) => {
                    open.iter_mut().for_each(|(search, _)| search.labels.push(label.span))
                }
                Element::Closing { brace, .. } => {
                    let closed = open.pop_if(|(_, opened_at)| *opened_at == depth);
                    sites
                        .searches
                        .extend(closed.map(|(search, _)| OrderSearch { end: brace.range().end, ..search }));
                }
                Element::Blank | Element::GridPart | Element::Opening(_) | Element::Wrong { .. } => {}
            }
        }
        sites
    }

    fn add(&mut self, Statement { span, kind }: Statement<'a>) {
        match kind {
            StatementKind::Act(
                action @ (Action::Move(_) | Action::Cycle(_) | Action::Tilt { .. }),
                words,
            ) => {
                self.moves.push(WrittenMove { span, action, words });
            }
            StatementKind::Act(Action::Print(Query::Grid(..)) | Action::Assert(_) | Action::Save(_), _) => {}
            StatementKind::Act(..) | StatementKind::Change(_) => self.does_more_than_move = true,
            StatementKind::Assign(Naming { assignees, .. }, _) => {
                self.does_more_than_move |= assignees.iter().any(|it| matches!(it, Assignee::Cell(..)));
            }
            StatementKind::Grid(None, NewGrid::Copy(kept)) => {
                self.does_more_than_move |=
                    kept.area.is_some() || !matches!(kept.grid.kind, ExprKind::Name(_))
            }
            StatementKind::ReadGrid(_, read) => self.add_read(&read),
            _ => {}
        }
    }

    fn add_read(&mut self, read: &GridRead<'_>) {
        self.has_characters |= matches!(read.cells, CellsToRead::Characters { .. });
    }

    /// Whether all that it prints is grids, whose cells it has moved and never changed.
    pub fn only_moves(&self) -> bool {
        !self.does_more_than_move && !self.moves.is_empty()
    }

    pub fn has_characters(&self) -> bool {
        self.has_characters
    }

    /// Of mutants with the same mistake, the plainer come first.
    pub fn mutants(&self) -> Vec<Mutant> {
        let moves = &self.moves;
        let left_out = moves.iter().map(|it| (it.span.range(), NOTHING.to_owned())).collect();
        let mut mutants =
            vec![self.mutant(
                CauseKind::NoMoves.told("the program's answer is the one with no move done"),
                left_out,
            )];
        mutants.extend(self.searches.iter().map(|search| self.given_order(search)));
        for head in self.inverses.iter().take(MOST_MOVES) {
            let line = self.source.line_of(*head);
            let sentence = format!(
                "the program does the moves of the `inverse` on line {line} forward, and does not undo them"
            );
            mutants.push(
                self.mutant(CauseKind::WrongDirection.told(sentence), vec![(head.range(), String::new())]),
            );
        }

        // One slip often runs through all the moves of a kind, as when a program's two flips are exchanged.
        let (mut groups, mut reversed) = (BTreeMap::<_, Vec<Vec<Replacement>>>::new(), Vec::new());
        for written in moves.iter().take(MOST_MOVES) {
            let (quote, line) =
                (printable(self.source.slice(written.span)), self.source.line_of(written.span));
            for MoveSlip { mistake, manner, edits } in written.slips(self.source) {
                let sentence = match manner {
                    LEFT_OUT => format!("the program leaves out `{quote}` (line {line} of the problem)"),
                    _ => format!("the program does `{quote}` (line {line} of the problem) {manner}"),
                };
                mutants.push(self.mutant(mistake.told(sentence), edits.clone()));
                if mistake == CauseKind::WrongDirection {
                    reversed.push(edits.clone());
                }
                groups.entry((mistake, written.verb(self.source), manner)).or_default().push(edits);
            }
        }
        for ((mistake, verb, manner), edits) in groups.into_iter().filter(|(_, edits)| edits.len() > 1) {
            let sentence = match manner {
                LEFT_OUT => format!("the program leaves out every `{verb}`"),
                _ => format!("the program does every `{verb}` {manner}"),
            };
            mutants.push(self.mutant(mistake.told(sentence), edits.concat()));
        }
        let cause =
            CauseKind::WrongDirection.told("the program does every move that has a direction the other way");
        mutants.extend((reversed.len() > 1).then(|| self.mutant(cause, reversed.concat())));
        mutants
    }

    /// The items as plain statements, and then the sum that the search would have given.
    fn given_order(&self, search: &OrderSearch) -> Mutant {
        let extreme = if search.extreme == Extreme::Min { "min" } else { "max" };
        let lines = if search.lines == Lines::Rows { "row" } else { "col" };
        let naming = search.naming.map_or("print ", |naming| self.source.slice(naming));
        let dropped =
            std::iter::once(&search.head).chain(&search.labels).map(|span| (span.range(), String::new()));
        let edits =
            dropped.chain([(search.end..search.end, format!("; {naming}{extreme}-{lines}-sum"))]).collect();
        let words = &self.source.slice(search.head)[search.naming.map_or(0, |naming| naming.range().len())..];
        let (quote, line) = (abridged(words), self.source.line_of(search.head));
        let sentence = format!(
            "the program keeps the given order, but `{quote}` (line {line} of the problem) tries every order"
        );
        self.mutant(CauseKind::GivenOrder.told(sentence), edits)
    }

    /// `edits` are in written order.
    fn mutant(&self, cause: LikelyCause, edits: Vec<Replacement>) -> Mutant {
        let (mut text, mut copied) = (String::new(), 0);
        for (place, replacement) in edits {
            text.extend([&self.source.text[copied..place.start], &replacement]);
            copied = place.end;
        }
        Mutant { cause, text: text + &self.source.text[copied..] }
    }
}

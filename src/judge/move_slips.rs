//! The ways in which people get one move wrong, each as an edit of the move's text.

use std::ops::Range;

use super::verdict::CauseKind::{self, WrongDirection, WrongMove};
use crate::action::Action;
use crate::base::source::{Source, Span};
use crate::grid::Lines;
use crate::moves::{Area, Count, Direction, Heading, Kind, Mirror, Request, Scope, Subject};
use crate::syntax::ast::{Expr, MoveWords};

/// An empty block, so that an item keeps its number.
pub const NOTHING: &str = "{ }";

pub const LEFT_OUT: &str = "not at all";
const OTHER_WAY: &str = "the other way";
const AXIS: &str = "on the other axis";
const CROSSED: &str = "on the other axis, and backward";
const OUTER_RING: &str = "on the outer ring only";

/// A stretch of the script, and what takes its place.
pub type Replacement = (Range<usize>, String);

/// A move, a `cycle` or a `tilt`.
pub struct WrittenMove<'a> {
    pub span: Span,
    pub action: Action<Expr<'a>>,
    pub words: MoveWords,
}

pub struct MoveSlip {
    pub mistake: CauseKind,
    /// How the program does the move: "the other way".
    pub manner: &'static str,
    pub edits: Vec<Replacement>,
}

/// What the second word of a move of `kind` may be changed to, with which mistake and in what manner.
fn other_words(kind: Kind) -> Vec<(&'static str, CauseKind, &'static str)> {
    let headings = |[back, across, crossed]: [&'static str; 3]| {
        vec![(back, WrongDirection, OTHER_WAY), (across, WrongMove, AXIS), (crossed, WrongMove, CROSSED)]
    };
    match kind {
        Kind::Shift(Heading::Up) => headings(["down", "left", "right"]),
        Kind::Shift(Heading::Down) => headings(["up", "right", "left"]),
        Kind::Shift(Heading::Left) => headings(["right", "up", "down"]),
        Kind::Shift(Heading::Right) => headings(["left", "down", "up"]),
        Kind::Shift(Heading::Forward) => vec![("back", WrongDirection, OTHER_WAY)],
        Kind::Shift(Heading::Back) => vec![("forward", WrongDirection, OTHER_WAY)],
        Kind::Flip(Mirror::Vertical) => vec![("horizontal", WrongMove, AXIS)],
        Kind::Flip(Mirror::Horizontal) => vec![("vertical", WrongMove, AXIS)],
        Kind::Flip(Mirror::Diagonal) => vec![("antidiagonal", WrongMove, AXIS)],
        Kind::Flip(Mirror::Antidiagonal) => vec![("diagonal", WrongMove, AXIS)],
        Kind::Rings => vec![("border", WrongMove, OUTER_RING)],
        Kind::Border => vec![("rings", WrongMove, "on the inner rings too")],
        Kind::Star | Kind::Turn | Kind::Quad | Kind::Swap => Vec::new(),
    }
}

impl WrittenMove<'_> {
    /// Its first word.
    pub fn verb(&self, source: &Source) -> String {
        source
            .slice(self.span)
            .chars()
            .take_while(char::is_ascii_alphabetic)
            .collect::<String>()
            .to_lowercase()
    }

    /// The plainer come first.
    pub fn slips(&self, source: &Source) -> Vec<MoveSlip> {
        let (whole, words) = (self.span.range(), self.words);
        let (verb, end) = (whole.start..whole.start + self.verb(source).len(), whole.end..whole.end);
        // In parentheses, an argument may stand anywhere.
        let argument = |number: &Expr<'_>| format!("({})", source.slice(number.ungrouped().span));
        let (kind, steps, area) = match &self.action {
            Action::Move(Request { kind, count, subject, .. }) => {
                let steps = if let Count::By(steps) = count { Some(steps) } else { None };
                (Some(*kind), steps, if let Subject::In(area) = subject { Some(area) } else { None })
            }
            Action::Tilt { heading, region, .. } => (Some(Kind::Shift(*heading)), None, region.area.as_ref()),
            Action::Cycle(cycle) => (None, cycle.steps.as_ref(), None),
            _ => return Vec::new(),
        };
        let (count, by) = (steps.map_or("1".to_owned(), argument), words.by.map_or(end.clone(), Span::range));

        // On the other axis, a move of one row is a move of that column.
        let other_line = match (area, words.area) {
            (Some(Area::Line(lines, number)), Some(place)) => {
                let word = if *lines == Lines::Rows { "col" } else { "row" };
                Some((place.range(), format!("{word} {}", argument(number))))
            }
            _ => None,
        };
        let mut found = Vec::new();
        let mut add = |mistake, manner, place, text: &str| {
            let also = other_line.clone().filter(|_| [AXIS, CROSSED].contains(&manner));
            found.push(MoveSlip {
                mistake,
                manner,
                edits: [(place, text.to_owned())].into_iter().chain(also).collect(),
            });
        };

        add(WrongMove, LEFT_OUT, whole, NOTHING);
        if let (Action::Move(request), Some(place)) = (&self.action, words.direction) {
            let opposite = if request.direction == Direction::Clockwise { "ccw" } else { "cw" };
            add(WrongDirection, OTHER_WAY, place.range(), opposite);
        }
        if let Some((kind, place)) = kind.zip(words.variant) {
            other_words(kind)
                .into_iter()
                .for_each(|(word, mistake, manner)| add(mistake, manner, place.range(), word));
        }
        match (&self.action, words.variant) {
            (Action::Move(request), _) if request.kind.has_direction() && words.direction.is_none() => {
                add(WrongDirection, OTHER_WAY, end, " ccw");
            }
            (Action::Move(Request { kind: Kind::Flip(Mirror::Vertical), .. }), None) => {
                add(WrongMove, AXIS, verb, "flip horizontal");
            }
            (Action::Move(Request { kind: Kind::Flip(_), .. }), None) => {
                add(WrongMove, "on the other diagonal", verb, "flip antidiagonal");
            }
            (Action::Move(Request { subject: Subject::Lines(lines, ..), .. }), Some(place)) => {
                add(WrongMove, AXIS, place.range(), if *lines == Lines::Rows { "cols" } else { "rows" });
            }
            (Action::Cycle(_), _) => add(WrongDirection, OTHER_WAY, by.clone(), &format!(" by (-{count})")),
            (Action::Tilt { empty, wall: Some(wall), .. }, _) => {
                add(
                    WrongMove,
                    "with walls that slide too",
                    empty.span.range().end..wall.span.range().end,
                    "",
                );
            }
            _ => {}
        }
        if let Action::Move(request) = &self.action {
            if let Subject::Around { row, col, radius } = &request.subject {
                let [r, c, s] = [row, col, radius].map(argument);
                let border = format!("border in ({r} - {s}) ({c} - {s}) ({r} + {s}) ({c} + {s})");
                add(WrongMove, OUTER_RING, row.span.to(radius.span).range(), &border);
            }
            match (&request.scope, words.scope) {
                (Scope::Each(side), Some(place)) => {
                    add(WrongMove, "to whole blocks", place.range(), &format!("blocks {}", argument(side)));
                }
                (Scope::Blocks(side), Some(place)) => {
                    add(WrongMove, "inside each block", place.range(), &format!("each {}", argument(side)));
                }
                _ => {}
            }
        }
        add(WrongMove, "one step too far", by.clone(), &format!(" by ({count} + 1)"));
        if steps.is_some() {
            add(WrongMove, "one step short", by.clone(), &format!(" by ({count} - 1)"));
            add(WrongMove, "once, whatever the count", by, " by 1");
        }
        found
    }
}

//! What traces and pages both say about an event.

use std::borrow::Cow;

use crate::base::diagnostic::{abridged, counted};
use crate::base::source::{Source, Span};
use crate::engine::Plan;
use crate::grid::{Lines, Position, Region, Shape};
use crate::runtime::{Event, numbered};

/// One picture's worth of a run.
pub struct Frame<'a> {
    pub caption: String,
    /// The script's line, from 1. The starting grid has none.
    pub line: Option<usize>,
    /// How many UTF-16 units of that line come before the statement, as a browser's editor counts them.
    pub column: Option<usize>,
    /// What moved since the frame before.
    pub moved: Option<Cow<'a, Plan>>,
    /// Cells to point out that did not move.
    pub highlighted: Option<Region>,
}

impl<'a> Frame<'a> {
    /// The frame for `event`, which has left the grid in `shape`.
    pub fn of(event: Event<'a>, span: Span, shape: Shape, source: &Source) -> Self {
        let line = (span != Span::default()).then(|| source.line_of(span));
        let before = source.text[..span.range().start].rsplit(['\n', '\r']).next();
        let column = line.and(before).map(|before| before.encode_utf16().count());
        let frame = |caption: String| Self { caption, line, column, moved: None, highlighted: None };
        match event {
            Event::Created if line.is_none() => frame(format!("the starting grid, {shape}")),
            Event::Created => frame(format!("a new {shape} grid")),
            Event::Filled(region) => {
                Self { highlighted: Some(region), ..frame(abridged(source.slice(span))) }
            }
            Event::Played(plan) => {
                Self { moved: Some(Cow::Borrowed(plan)), ..frame(abridged(source.slice(span))) }
            }
            Event::Moved { step, item } => {
                let item = item.map_or(String::new(), |item| format!("item {item}: "));
                let reshaped = if shape == step.grid { String::new() } else { format!(" (now {shape})") };
                Self {
                    moved: Some(Cow::Owned(Plan::of_move(step))),
                    ..frame(format!("{item}{step}{reshaped}"))
                }
            }
            Event::Item { plan, item } => Self {
                moved: Some(Cow::Borrowed(plan)),
                ..frame(format!("item {item}: {}", moves(plan.moves())))
            },
            Event::Searched { best, .. } if best.order.is_empty() => {
                frame("there are no items to order".to_owned())
            }
            Event::Searched { best, .. } => frame(format!("the best order is {}", numbered(&best.order))),
            Event::Used { item, place: (place, length), plan } => Self {
                moved: plan.map(Cow::Borrowed),
                ..frame(format!("{place} of {length}: {}", abridged(item)))
            },
            Event::Shortest(None) => frame("no sequence reaches the goal".to_owned()),
            Event::Shortest(Some((0, _))) => frame("this is the goal already".to_owned()),
            Event::Shortest(Some((length, order))) => {
                frame(format!("the goal, in {}: {order}", counted(length, "item")))
            }
            Event::Won { goal, best, line } => {
                let region = match goal.lines {
                    Lines::Rows => {
                        Region { origin: Position::new(line, 0), shape: Shape::new(1, shape.cols) }
                    }
                    Lines::Cols => {
                        Region { origin: Position::new(0, line), shape: Shape::new(shape.rows, 1) }
                    }
                };
                let order = if best.order.is_empty() {
                    String::new()
                } else {
                    format!("after order {}, ", numbered(&best.order))
                };
                let caption = format!("{order}{} {} sums to {}", goal.lines.noun(), line + 1, best.value);
                Self { highlighted: Some(region), ..frame(caption) }
            }
        }
    }

    /// How many of the script's moves it shows.
    pub fn moves(&self) -> u128 {
        self.moved.as_ref().map_or(0, |plan| plan.moves())
    }
}

/// "3 moves", for a count that stops at `u128::MAX`.
pub fn moves(count: u128) -> String {
    if count > u128::MAX / 2 { "over 10^38 moves".to_owned() } else { counted(count, "move") }
}

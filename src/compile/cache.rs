//! Remembers what the grammar made of short lines, because a long script has few different ones.
//!
//! A line is known by its exact text or, for a move whose numbers are plain digits, by all but the
//! values of those digits, which the grammar does not tell apart.

use std::convert::Infallible;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wide::u8x64;

use crate::base::source::Span;
use crate::ir::{Action, Cycle, Expr, Form, ShortMove, Statement};
use crate::moves::{Count, Request};
use crate::syntax::{Node, Rule, mistakes};

/// Longer lines are not remembered, and no search for a line's end goes further.
const LONGEST_LINE: usize = 64;
const MOST_LINES: usize = if cfg!(test) { 8 } else { 16_384 };

/// Whether repeated lines are looked up. The result is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caching {
    /// As every run does.
    On,
    /// The plain twin: every line goes through the grammar.
    Off,
}

/// A line that means the same wherever it stands. Its places count from its start.
pub enum Line {
    /// Known by its text: a move with no names in it or, for nothing or only a comment, none.
    Exact(Option<Statement>),
    /// Known by all but its digits.
    Template(Template, Span),
}

/// A move, with places in its line for numbers.
pub enum Template {
    Move(Request<Digits>),
    Cycle { cells: Vec<[Digits; 2]>, steps: Option<Digits> },
}

impl Template {
    /// The move with the numbers of the line `key`, unless those make it a mistake.
    #[inline]
    fn filled(&self, key: &Key) -> Option<Form> {
        match self {
            Self::Move(places) => {
                let Ok(request) = places.try_map(|digits| Ok::<_, Infallible>(digits.value(key)));
                let is_slip = matches!(request.count, Count::By(steps) if mistakes::looks_like_degrees(request.kind, steps));
                (!is_slip).then(|| literal_move(&request))
            }
            Self::Cycle { cells, steps } => {
                let number = |digits: Digits| Expr::Number(digits.value(key));
                let cells = cells.iter().map(|cell| cell.map(number)).collect();
                Some(full(Action::Cycle(Cycle { cells, steps: steps.map_or(Expr::Number(1), number) })))
            }
        }
    }
}

/// The statement that makes `request`.
#[inline]
pub fn literal_move(request: &Request<i64>) -> Form {
    ShortMove::of(request).map(Form::Short).unwrap_or_else(|| {
        let Ok(request) = request.try_map(|&number| Ok::<_, Infallible>(Expr::Number(number)));
        full(Action::Move(request))
    })
}

/// For an action that has no effects but its own.
fn full(action: Action) -> Form {
    let effects = action.own_effects();
    Form::Full(Arc::new((action, effects)))
}

/// Where a number stands in a line. Whatever its digits are, it fits in 64 bits.
#[derive(Clone, Copy)]
pub struct Digits {
    start: u8,
    end: u8,
    is_negative: bool,
}

impl Digits {
    /// The place of `node` in the line at `line`, if it is a number of plain digits.
    pub fn of(node: &Node<'_>, line: Span) -> Option<Self> {
        let digits = node.text().strip_prefix('-').unwrap_or(node.text());
        let is_plain = node.rule() == Rule::signed && digits.bytes().all(|byte| byte.is_ascii_digit());
        let end = u8::try_from(node.span().range().end - line.range().start).ok()?;
        (is_plain && digits.len() <= i64::MAX.ilog10() as usize).then(|| Self {
            start: end - digits.len() as u8,
            end,
            is_negative: digits.len() < node.text().len(),
        })
    }

    #[inline]
    fn value(self, key: &Key) -> i64 {
        let digits = &key.0[self.start.into()..self.end.into()];
        let size = digits.iter().fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
        if self.is_negative { -size } else { size }
    }
}

/// The text up to and including the next newline or `;`, padded with zeros. One size for every line
/// spares finding, hashing and comparing it any branch on its length, which could not be predicted.
#[derive(PartialEq, Eq, Hash)]
pub struct Key([u8; LONGEST_LINE]);

impl Key {
    /// The key of the line that `rest` starts with, and that line's length.
    #[inline]
    pub fn of(rest: &[u8]) -> Option<(Self, usize)> {
        /// The window of it that starts `length` before its middle keeps `length` bytes.
        static MASKS: [[u8; LONGEST_LINE]; 2] = [[0xff; LONGEST_LINE], [0; LONGEST_LINE]];
        let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        let window = u8x64::from_array(rest.first_chunk().copied().unwrap_or_else(padded));
        let ends = window.simd_eq(u8x64::splat(b'\n')) | window.simd_eq(u8x64::splat(b';'));
        let length = ends.to_bitmask().trailing_zeros() as usize + 1;
        let mask = MASKS.as_flattened()[LONGEST_LINE.checked_sub(length)?..].first_chunk()?;
        Some((Self((window & u8x64::from_array(*mask)).to_array()), length))
    }

    fn with_zeros(&self) -> Self {
        Self(self.0.map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }))
    }
}

/// Bounded maps from a line's text to its meaning.
#[derive(Default)]
pub struct LineCache {
    exact: FxHashMap<Key, Option<Statement>>,
    /// By their text with every digit a zero.
    templates: FxHashMap<Key, (Template, Span)>,
}

impl LineCache {
    /// If the line is known, its move, placed as if the line started the script, or nothing for a blank one.
    #[inline]
    pub fn get(&mut self, key: &Key) -> Option<Option<Statement>> {
        if let Some(statement) = self.exact.get(key) {
            return Some(statement.clone());
        }
        let (template, span) = self.templates.get(&key.with_zeros())?;
        let statement = Statement { span: *span, form: template.filled(key)? };
        // The same line again can share what this one has allocated.
        if matches!(statement.form, Form::Full(_)) && self.exact.len() < MOST_LINES / 2 {
            self.exact.insert(Key(key.0), Some(statement.clone()));
        }
        Some(Some(statement))
    }

    pub fn insert(&mut self, key: Key, line: Line) {
        if self.exact.len() + self.templates.len() >= MOST_LINES {
            self.clear();
        }
        match line {
            Line::Exact(statement) => drop(self.exact.insert(key, statement)),
            Line::Template(template, span) => drop(self.templates.insert(key.with_zeros(), (template, span))),
        }
    }

    pub fn clear(&mut self) {
        self.exact.clear();
        self.templates.clear();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Key, LineCache};
    use crate::base::monitor::Monitor;
    use crate::base::source::Source;
    use crate::compile::{Caching, Names, Nesting, Resolver, Start, compile, take};
    use crate::syntax::Parser;
    use crate::testing::seeded;

    const PIECES: [&str; 19] = [
        "turn",
        " flip h",
        "rotate 2 2 1",
        "rotate n 2 1",
        "quad by 3 each 2",
        "turn (n)",
        "turn (90\n)",
        "# a; b",
        "turn # c",
        "",
        "turn                                                         cw",
        "turn                                                        ccw",
        "turn                                                          ccw",
        "let n = 1",
        "repeat 2 {",
        "}",
        "else {",
        "print \"x;\"",
        "turn cw cw",
    ];

    fn parsed_both_ways(text: &str) -> [String; 2] {
        let source = Source::new("script", format!("let n = 0\nlet n1 = 1\n{text}"));
        [Caching::On, Caching::Off].map(|caching| {
            format!(
                "{:?}",
                compile(&source, Start::default(), &mut Names::default(), caching, &Monitor::default())
            )
        })
    }

    /// `line` several times over, with the next of `digits` for each `D`.
    fn with_digits(line: &str, digits: Vec<char>) -> String {
        let mut digits = digits.into_iter();
        line.repeat(6)
            .chars()
            .map(|letter| if letter == 'D' { digits.next().unwrap() } else { letter })
            .collect()
    }

    #[test]
    fn one_entry_serves_a_move_whatever_its_digits() {
        for line in [
            "shift up by -D in col D\n",
            "rotate D D D cw by D\n",
            "swap rows D D\n",
            "cycle D D, D D by D\n",
        ] {
            let [seen, other] = ["1", "7"].map(|digit| line.replace('D', digit));
            let (mut names, mut cache) = (Names::default(), LineCache::default());
            let piece = Parser::new(&seen, 0).piece(|_| None).unwrap();
            let line = take(&piece, &mut Nesting::for_text(&seen), &mut Resolver::new(&seen, &mut names));
            let key = |text: &str| Key::of(text.as_bytes()).unwrap().0;
            cache.insert(key(&seen), line.unwrap());
            assert!(cache.get(&key(&other)).is_some(), "{other}");
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn cached_lines_parse_as_fresh_ones(
            lines in prop::collection::vec((prop_oneof![4 => 0..14_usize, 1 => 0..PIECES.len()], "\n|;|\r\n"), 0..40),
        ) {
            let text: String = lines.iter().map(|(piece, end)| format!("{}{end}", PIECES[*piece])).collect();
            let [cached, fresh] = parsed_both_ways(&text);
            prop_assert_eq!(cached, fresh);
        }

        #[test]
        fn so_do_the_lines_of_every_other_move(
            line in prop_oneof![
                "(turn|turn D0|rotate star|quad ccw|flip h|shift left|rotate rings)( by (D|DD|D5|-D0|D{18}|D{19}|\\(D5\\)))?( each D| blocks DD)?( in (row DD|D D DD DDDD))?( by DD)?\n",
                "swap (rows|cols|D, DD) (D|-D|D{12}) DD( # D)?\n",
                "cycle D D(, (D|nD) DD){0,3}( D)?( by -?DD)?[\n;]",
            ],
            digits in prop::collection::vec(prop::sample::select(vec!['0', '0', '1', '4', '5', '9']), 400),
        ) {
            let [cached, fresh] = parsed_both_ways(&with_digits(&line, digits));
            prop_assert_eq!(cached, fresh);
        }

        #[test]
        fn lines_that_differ_only_in_their_digits_do_too(
            line in " ?(rotate|ROTATE)((,| ) ?(D|D|DD|DD|DDDDD|DDDDDDDDDD|D{20}|-D|D_D|nD|\\(D\\))){3}( cw| ccw| by D| # D)?(\n|\r\n|;)",
            digits in prop::collection::vec(prop::sample::select(vec!['0', '0', '1', '4', '7', '9']), 400),
        ) {
            let [cached, fresh] = parsed_both_ways(&with_digits(&line, digits));
            prop_assert_eq!(cached, fresh);
        }
    }
}

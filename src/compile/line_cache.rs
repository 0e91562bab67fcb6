//! Remembers what the grammar made of short lines, because a long script has few different ones.
//!
//! A line is known by its exact text or, for a move whose numbers are plain digits, by all but the
//! values of those digits, which the grammar does not tell apart.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use rustc_hash::FxHashMap;

use crate::action::{Action, Cycle};
use crate::base::source::Span;
use crate::ir::{LiteralForm, LiteralMove};
use crate::moves::{Count, Request};
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::mistakes;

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
pub enum KnownLine {
    /// Known by its text: a move with no names in it or, for nothing or only a comment, none.
    Exact(Option<LiteralMove>),
    /// Known by all but its digits.
    Template(Template, Span),
}

impl KnownLine {
    /// The line at `line` of `text`, in which `action` has come to `literal`.
    pub fn of(action: &Action<Expr<'_>>, literal: &LiteralMove, text: &str, line: Span) -> Self {
        let (place, offset) = (literal.span.range(), line.range().start);
        let span = Span::new(place.start - offset, place.end - offset);
        let digits = |number: &Expr<'_>| Digits::of(number, text, offset).ok_or(());
        let template = match action {
            Action::Move(request) if !request.numbers().is_empty() => {
                request.try_map(digits).map(Template::Move)
            }
            Action::Cycle(cycle) => cycle.try_map(digits).map(Template::Cycle),
            _ => Err(()),
        };
        let exact = |()| Self::Exact(Some(LiteralMove { span, form: literal.form.clone() }));
        template.map_or_else(exact, |template| Self::Template(template, span))
    }
}

/// A move, with places in its line for numbers.
pub enum Template {
    Move(Request<Digits>),
    Cycle(Cycle<Digits>),
}

impl Template {
    /// The move with the numbers of the line `key`, unless those make it a mistake.
    #[inline]
    fn filled(&self, key: &LineKey) -> Option<LiteralForm> {
        match self {
            Self::Move(places) => {
                let request = places.map(|digits| digits.value(key));
                let is_slip = matches!(request.count, Count::By(steps) if mistakes::looks_like_degrees(request.kind, steps));
                (!is_slip).then(|| LiteralForm::of_move(&request))
            }
            Self::Cycle(places) => Some(LiteralForm::of_cycle(places.map(|digits| digits.value(key)))),
        }
    }
}

/// Where a number stands in a line. Whatever its digits are, it fits in 64 bits.
#[derive(Clone, Copy)]
pub struct Digits {
    start: u8,
    end: u8,
    is_negative: bool,
}

impl Digits {
    /// The place of `number` in the line that starts at `offset` of `text`, if it is plain digits.
    fn of(number: &Expr<'_>, text: &str, offset: usize) -> Option<Self> {
        let written = &text[number.span.range()];
        let digits = written.strip_prefix('-').unwrap_or(written);
        let is_plain =
            matches!(number.kind, ExprKind::Number(_)) && digits.bytes().all(|byte| byte.is_ascii_digit());
        let end = u8::try_from(number.span.range().end - offset).ok()?;
        (is_plain && digits.len() <= i64::MAX.ilog10() as usize).then(|| Self {
            start: end - digits.len() as u8,
            end,
            is_negative: digits.len() < written.len(),
        })
    }

    #[inline]
    fn value(self, key: &LineKey) -> i64 {
        let digits = &key.0[self.start.into()..self.end.into()];
        let size = digits.iter().fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
        if self.is_negative { -size } else { size }
    }
}

/// The text up to and including the next newline or `;`, padded with zeros. One size for every line
/// spares finding, hashing and comparing it any branch on its length, which could not be predicted.
#[derive(PartialEq, Eq, Hash)]
pub struct LineKey([u8; LONGEST_LINE]);

impl LineKey {
    /// The key of the line that `rest` starts with, and that line's length.
    #[inline]
    pub fn of(rest: &[u8]) -> Option<(Self, usize)> {
        // The instructions that every processor of this kind has need no call to reach them.
        dispatch!(const { Level::baseline() }, simd => Self::with_vectors(simd, rest))
    }

    #[inline(always)]
    fn with_vectors<S: Simd>(simd: S, rest: &[u8]) -> Option<(Self, usize)> {
        /// The window of it that starts `length` before its middle keeps `length` bytes.
        static MASKS: [[u8; LONGEST_LINE]; 2] = [[0xff; LONGEST_LINE], [0; LONGEST_LINE]];
        let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        let window =
            u8x64::simd_from(simd, rest.first_chunk::<LONGEST_LINE>().copied().unwrap_or_else(padded));
        let ends = window.simd_eq(b'\n') | window.simd_eq(b';');
        let length = ends.to_bitmask().trailing_zeros() as usize + 1;
        let mask = MASKS.as_flattened()[LONGEST_LINE.checked_sub(length)?..].first_chunk::<LONGEST_LINE>()?;
        Some((Self((window & u8x64::simd_from(simd, *mask)).into()), length))
    }

    fn with_zeros(&self) -> Self {
        Self(self.0.map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }))
    }
}

/// Bounded maps from a line's text to its meaning.
#[derive(Default)]
pub struct LineCache {
    exact: FxHashMap<LineKey, Option<LiteralMove>>,
    /// By their text with every digit a zero.
    templates: FxHashMap<LineKey, (Template, Span)>,
}

impl LineCache {
    /// If the line is known, its move, placed as if the line started the script, or nothing for a blank one.
    #[inline]
    pub fn get(&mut self, key: &LineKey) -> Option<Option<LiteralMove>> {
        if let Some(statement) = self.exact.get(key) {
            return Some(statement.clone());
        }
        let (template, span) = self.templates.get(&key.with_zeros())?;
        let statement = LiteralMove { span: *span, form: template.filled(key)? };
        // The same line again can share what this one has allocated.
        if matches!(statement.form, LiteralForm::Long(_)) && self.exact.len() < MOST_LINES / 2 {
            self.exact.insert(LineKey(key.0), Some(statement.clone()));
        }
        Some(Some(statement))
    }

    pub fn insert(&mut self, key: LineKey, line: KnownLine) {
        if self.exact.len() + self.templates.len() >= MOST_LINES {
            self.clear();
        }
        match line {
            KnownLine::Exact(statement) => drop(self.exact.insert(key, statement)),
            KnownLine::Template(template, span) => {
                drop(self.templates.insert(key.with_zeros(), (template, span)))
            }
        }
    }

    fn clear(&mut self) {
        self.exact.clear();
        self.templates.clear();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{KnownLine, LineCache, LineKey};
    use crate::base::monitor::Monitor;
    use crate::base::source::{Source, Span};
    use crate::compile::{Caching, Names, Start, compile};
    use crate::ir::StatementKind;
    use crate::syntax::AstBuilder;
    use crate::syntax::ast::{self, Element};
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
                    .map(|it| it.body)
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
            let source = Source::new("script", &*seen);
            let program =
                compile(&source, Start::default(), &mut names, Caching::Off, &Monitor::default()).unwrap();
            let (_, element) = AstBuilder::elements(&seen, &names).next().unwrap();
            let (
                Element::Statement(ast::Statement { kind: ast::StatementKind::Act(action, _), .. }, _),
                StatementKind::Moves(moves),
            ) = (element, &program.body.statements[0].kind)
            else {
                panic!("`{seen}` is no move");
            };
            let line = KnownLine::of(&action, &moves[0], &seen, Span::new(0, seen.len()));
            let key = |text: &str| LineKey::of(text.as_bytes()).unwrap().0;
            cache.insert(key(&seen), line);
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

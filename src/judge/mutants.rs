//! Copies of a problem's script, each with one mistake that people make. They are edits of its text,
//! and one that does not compile is simply never a suspect.

use std::collections::BTreeMap;
use std::ops::Range;

use super::verdict::{Cause, Mistake};
use crate::base::diagnostic::{abridged, printable};
use crate::base::source::Source;
use crate::syntax::{Node, Part, Rule, Tree};

/// Every mutant is compiled, so the cost is the square of a script's length.
const MOST_MOVES: usize = 200;
/// An empty block, so that an item keeps its number.
const NOTHING: &str = "{ }";

pub struct Mutant {
    pub cause: Cause,
    pub text: String,
}

/// A stretch of the script, and what takes its place.
type Edit = (Range<usize>, String);

/// A change to one move.
struct Change {
    mistake: Mistake,
    /// How the program does the move: "the other way".
    manner: &'static str,
    edits: Vec<Edit>,
}

/// The statements of a script, as far as mistakes go.
pub struct MutationSites<'a> {
    source: &'a Source,
    /// Statements and the heads of blocks, in written order.
    statements: Vec<Node<'a>>,
    /// Those for the best order.
    searches: Vec<Search<'a>>,
}

struct Search<'a> {
    head: Node<'a>,
    labels: Vec<Node<'a>>,
    /// Where its block ends.
    end: usize,
}

impl<'a> MutationSites<'a> {
    pub fn of(source: &'a Source) -> Self {
        let (mut statements, mut searches, mut open) =
            (Vec::new(), Vec::new(), Vec::<(Search<'a>, usize)>::new());
        for piece in Tree::parse(&source.text).pieces {
            match piece.part {
                Part::Statement(node) => statements.push(node),
                Part::Opening { head, .. } => {
                    if find(&head, &[Rule::search]).is_some() {
                        open.push((Search { head: head.clone(), labels: Vec::new(), end: 0 }, piece.depth));
                    }
                    statements.push(head);
                }
                Part::Label(label) => {
                    open.iter_mut().for_each(|(search, _)| search.labels.push(label.clone()))
                }
                Part::Closing { brace: Some(brace), .. } => {
                    let closed = open.pop_if(|(_, depth)| *depth == piece.depth);
                    searches.extend(closed.map(|(search, _)| Search { end: brace.range().end, ..search }));
                }
                _ => {}
            }
        }
        Self { source, statements, searches }
    }

    /// Whether all that it prints is grids, whose cells it has moved and never changed.
    pub fn only_moves(&self) -> bool {
        let keeps_cells = |statement: &Node<'_>| match statement.rule() {
            Rule::print => statement.parts().all(|part| part.rule() == Rule::shown),
            Rule::binding => {
                find(statement, &[Rule::naming]).and_then(|naming| find(&naming, &[Rule::access])).is_none()
            }
            rule => !matches!(rule, Rule::fill | Rule::paste | Rule::crop | Rule::trim | Rule::write),
        };
        self.statements.iter().all(keeps_cells) && self.statements.iter().any(|it| as_move(it).is_some())
    }

    pub fn has_characters(&self) -> bool {
        self.statements.iter().any(|statement| find(statement, &[Rule::characters]).is_some())
    }

    /// Of mutants with the same mistake, the plainer come first.
    pub fn mutants(&self) -> Vec<Mutant> {
        let moves: Vec<Node<'a>> = self.statements.iter().filter_map(as_move).collect();
        let left_out = moves.iter().map(|it| (it.span().range(), NOTHING.to_owned())).collect();
        let mut mutants =
            vec![self.mutant(
                Mistake::NoMoves.told("the program's answer is the one with no move done"),
                left_out,
            )];
        mutants.extend(self.searches.iter().filter_map(|search| self.given_order(search)));
        for head in self.statements.iter().filter(|it| it.rule() == Rule::inverse).take(MOST_MOVES) {
            let line = self.source.line_of(head.span());
            let sentence = format!(
                "the program does the moves of the `inverse` on line {line} forward, and does not undo them"
            );
            mutants.push(
                self.mutant(
                    Mistake::WrongDirection.told(sentence),
                    vec![(head.span().range(), String::new())],
                ),
            );
        }

        // One slip often runs through all the moves of a kind, as when a program's two flips are exchanged.
        let (mut groups, mut reversed) = (BTreeMap::<_, Vec<Vec<Edit>>>::new(), Vec::new());
        for node in moves.iter().take(MOST_MOVES) {
            let (quote, line) = (printable(node.text()), self.source.line_of(node.span()));
            for Change { mistake, manner, edits } in changes(node) {
                let sentence = match manner {
                    LEFT_OUT => format!("the program leaves out `{quote}` (line {line} of the problem)"),
                    _ => format!("the program does `{quote}` (line {line} of the problem) {manner}"),
                };
                mutants.push(self.mutant(mistake.told(sentence), edits.clone()));
                if mistake == Mistake::WrongDirection {
                    reversed.push(edits.clone());
                }
                groups.entry((mistake, verb(node), manner)).or_default().push(edits);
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
            Mistake::WrongDirection.told("the program does every move that has a direction the other way");
        mutants.extend((reversed.len() > 1).then(|| self.mutant(cause, reversed.concat())));
        mutants
    }

    /// The items as plain statements, and then the sum that the search would have given.
    fn given_order(&self, Search { head, labels, end }: &Search<'_>) -> Option<Mutant> {
        let search = find(head, &[Rule::search])?;
        let extreme = search.parts().next()?.text();
        let lines = if find(&search, &[Rule::cols]).is_some() { "col" } else { "row" };
        let naming = find(head, &[Rule::naming]).map_or("print ", |naming| naming.text());
        let dropped = std::iter::once(head).chain(labels).map(|node| (node.span().range(), String::new()));
        let edits = dropped.chain([(*end..*end, format!("; {naming}{extreme}-{lines}-sum"))]).collect();
        let (quote, line) = (abridged(search.text()), self.source.line_of(search.span()));
        let sentence = format!(
            "the program keeps the given order, but `{quote}` (line {line} of the problem) tries every order"
        );
        Some(self.mutant(Mistake::GivenOrder.told(sentence), edits))
    }

    /// `edits` are in written order.
    fn mutant(&self, cause: Cause, edits: Vec<Edit>) -> Mutant {
        let (mut text, mut copied) = (String::new(), 0);
        for (place, replacement) in edits {
            text.extend([&self.source.text[copied..place.start], &replacement]);
            copied = place.end;
        }
        Mutant { cause, text: text + &self.source.text[copied..] }
    }
}

fn as_move<'a>(statement: &Node<'a>) -> Option<Node<'a>> {
    match statement.rule() {
        Rule::movement => statement.parts().next(),
        Rule::cycle | Rule::tilt => Some(statement.clone()),
        _ => None,
    }
}

fn verb(node: &Node<'_>) -> String {
    node.text().chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_lowercase()
}

/// `node` or the first inside it that one of `rules` matched.
fn find<'a>(node: &Node<'a>, rules: &[Rule]) -> Option<Node<'a>> {
    std::iter::once(node.clone()).chain(node.descendants()).find(|it| rules.contains(&it.rule()))
}

/// For each word of a move: what it is changed to, with which mistake and in what manner.
const WORDS: &[(Rule, &str, Mistake, &str)] = {
    use Mistake::{WrongDirection, WrongMove};
    &[
        (Rule::clockwise, "ccw", WrongDirection, OTHER_WAY),
        (Rule::counterclockwise, "cw", WrongDirection, OTHER_WAY),
        (Rule::up, "down", WrongDirection, OTHER_WAY),
        (Rule::down, "up", WrongDirection, OTHER_WAY),
        (Rule::left, "right", WrongDirection, OTHER_WAY),
        (Rule::right, "left", WrongDirection, OTHER_WAY),
        (Rule::forward, "back", WrongDirection, OTHER_WAY),
        (Rule::back, "forward", WrongDirection, OTHER_WAY),
        (Rule::up, "left", WrongMove, AXIS),
        (Rule::down, "right", WrongMove, AXIS),
        (Rule::left, "up", WrongMove, AXIS),
        (Rule::right, "down", WrongMove, AXIS),
        (Rule::up, "right", WrongMove, CROSSED),
        (Rule::down, "left", WrongMove, CROSSED),
        (Rule::left, "down", WrongMove, CROSSED),
        (Rule::right, "up", WrongMove, CROSSED),
        (Rule::vertical, "horizontal", WrongMove, AXIS),
        (Rule::horizontal, "vertical", WrongMove, AXIS),
        (Rule::diagonal, "antidiagonal", WrongMove, AXIS),
        (Rule::antidiagonal, "diagonal", WrongMove, AXIS),
        (Rule::rings, "border", WrongMove, OUTER_RING),
        (Rule::border, "rings", WrongMove, "on the inner rings too"),
    ]
};
const OTHER_WAY: &str = "the other way";
const AXIS: &str = "on the other axis";
const CROSSED: &str = "on the other axis, and backward";
const OUTER_RING: &str = "on the outer ring only";
const LEFT_OUT: &str = "not at all";

fn changes(node: &Node<'_>) -> Vec<Change> {
    use Mistake::{WrongDirection, WrongMove};
    let (whole, parts) = (node.span().range(), Vec::from_iter(node.parts()));
    let part = |rules: &[Rule]| parts.iter().find(|part| rules.contains(&part.rule()));
    let (verb, end) = (whole.start..whole.start + verb(node).len(), whole.end..whole.end);

    // On the other axis, a move of one row is a move of that column.
    let line =
        part(&[Rule::area]).and_then(|area| area.parts().next()).filter(|line| line.rule() != Rule::corners);
    let other_line = line.and_then(|line| {
        let word = if line.rule() == Rule::row { "col" } else { "row" };
        Some((line.span().range(), format!("{word} {}", argument(&line.parts().next()?))))
    });
    let mut found = Vec::new();
    let mut add = |mistake, manner, place, text: &str| {
        let also = other_line.clone().filter(|_| [AXIS, CROSSED].contains(&manner));
        found.push(Change {
            mistake,
            manner,
            edits: [(place, text.to_owned())].into_iter().chain(also).collect(),
        });
    };

    add(WrongMove, LEFT_OUT, whole.clone(), NOTHING);
    for &(rule, word, mistake, manner) in WORDS {
        if let Some(part) = part(&[rule]) {
            add(mistake, manner, part.span().range(), word);
        }
    }
    let (by, has_direction) = (part(&[Rule::by]), part(&[Rule::clockwise, Rule::counterclockwise]).is_some());
    let count = by.and_then(|by| by.parts().next()).map_or("1".to_owned(), |count| argument(&count));
    let by_place = by.map_or(end.clone(), |by| by.span().range());
    match (node.rule(), &parts[..]) {
        (Rule::rotate | Rule::turn | Rule::quad, _) if !has_direction => {
            add(WrongDirection, OTHER_WAY, end, " ccw")
        }
        (Rule::cycle, _) => add(WrongDirection, OTHER_WAY, by_place.clone(), &format!(" by (-{count})")),
        (Rule::flip, _)
            if part(&[Rule::vertical, Rule::horizontal, Rule::diagonal, Rule::antidiagonal]).is_none() =>
        {
            add(WrongMove, AXIS, verb, "flip horizontal");
        }
        (Rule::transpose, _) => add(WrongMove, "on the other diagonal", verb, "flip antidiagonal"),
        (Rule::swap, [lines, _, _]) => {
            add(
                WrongMove,
                AXIS,
                lines.span().range(),
                if lines.rule() == Rule::rows { "cols" } else { "rows" },
            );
        }
        (Rule::tilt, [_, empty, wall, ..]) if wall.rule() == Rule::around => {
            add(WrongMove, "with walls that slide too", outer(node, empty).end..wall.span().range().end, "");
        }
        _ => {}
    }
    if node.rule() == Rule::rotate
        && part(&[Rule::rings, Rule::border, Rule::star]).is_none()
        && let [row, col, radius, ..] = &parts[..]
    {
        let [r, c, s] = [row, col, radius].map(argument);
        let border = format!("border in ({r} - {s}) ({c} - {s}) ({r} + {s}) ({c} + {s})");
        add(WrongMove, OUTER_RING, outer(node, row).start..outer(node, radius).end, &border);
    }
    if let Some(scope) = part(&[Rule::each, Rule::blocks])
        && let Some(side) = scope.parts().next()
    {
        let (word, manner) = if scope.rule() == Rule::each {
            ("blocks", "to whole blocks")
        } else {
            ("each", "inside each block")
        };
        add(WrongMove, manner, scope.span().range(), &format!("{word} {}", argument(&side)));
    }
    add(WrongMove, "one step too far", by_place.clone(), &format!(" by ({count} + 1)"));
    if by.is_some() {
        add(WrongMove, "one step short", by_place.clone(), &format!(" by ({count} - 1)"));
        add(WrongMove, "once, whatever the count", by_place, " by 1");
    }
    found
}

/// The text of an argument, which may stand anywhere.
fn argument(node: &Node<'_>) -> String {
    format!("({})", node.text())
}

/// Where `part` of a `statement` stands, with its parentheses if it has any: they are no part of its node.
fn outer(statement: &Node<'_>, part: &Node<'_>) -> Range<usize> {
    let (start, place, text) = (statement.span().range().start, part.span().range(), statement.text());
    let (before, after) = (text[..place.start - start].rfind('('), text[place.end - start..].find(')'));
    match before.zip(after) {
        Some((before, after)) if part.rule() == Rule::enclosed => start + before..place.end + after + 1,
        _ => place,
    }
}

//! What each word of a script is, for colouring it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::compile::Names;
use crate::syntax::commands::{command, hides_a_def};
use crate::syntax::mistakes::{Role, Vocabulary};
use crate::syntax::{Construct, Leaf, LeafKind, is_reserved, pieces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The word that starts a statement.
    Command,
    Keyword,
    /// The name of a `def`.
    Definition,
    Name,
    Number,
    Text,
    Comment,
}

/// The stretches of `text` that have a class, in order. None runs over a line's end. `known` has
/// the names that were defined before it.
pub fn highlights(text: &str, known: &Names) -> Vec<(Range<usize>, Class)> {
    let (mut found, mut defs) = (Vec::new(), FxHashSet::default());
    for piece in pieces(text, 0) {
        let (mut previous, mut keywords): (Option<Leaf<'_>>, Vec<&str>) = (None, Vec::new());
        for leaf in piece
            .leaves()
            .into_iter()
            .filter(|leaf| !matches!(leaf.kind, LeafKind::Space | LeafKind::LineEnd))
        {
            let starts_statement = previous
                .is_none_or(|it| it.is_sign(":") || it.is_sign("=") || it.text.eq_ignore_ascii_case("else"));
            let class = match leaf.kind {
                LeafKind::Word if known.role(leaf.text) == Some(Role::Definition) => Some(Class::Definition),
                LeafKind::Keyword if starts_statement && command(leaf.text).is_some() => Some(Class::Command),
                LeafKind::Keyword => Some(Class::Keyword),
                LeafKind::Word => match command(leaf.text).filter(|_| starts_statement) {
                    Some(command) => {
                        keywords = command.keywords();
                        Some(Class::Command)
                    }
                    None => {
                        (is_reserved(leaf.text) || keywords.contains(&leaf.text)).then_some(Class::Keyword)
                    }
                },
                LeafKind::Name if leaf.owner == Construct::Function => {
                    let is_method = previous.is_some_and(|it| it.is_sign("."));
                    let is_own = defs.contains(leaf.text) || known.role(leaf.text) == Some(Role::Definition);
                    Some(if is_method || known.is_function(leaf.text) && !is_own {
                        Class::Keyword
                    } else {
                        Class::Definition
                    })
                }
                // A statement that still lacks its arguments has the form of a call.
                LeafKind::Name if leaf.owner == Construct::Call && hides_a_def(leaf.text) => {
                    Some(Class::Command)
                }
                LeafKind::Name if leaf.owner == Construct::Call => Some(Class::Definition),
                LeafKind::Name
                    if leaf.owner == Construct::Definition
                        && previous.is_some_and(|it| it.kind == LeafKind::Keyword) =>
                {
                    defs.insert(leaf.text);
                    Some(Class::Definition)
                }
                LeafKind::Name if leaf.owner == Construct::File => Some(Class::Keyword),
                LeafKind::Name => Some(Class::Name),
                LeafKind::Cell if leaf.text.contains(char::is_alphabetic) => Some(Class::Text),
                LeafKind::Number | LeafKind::Cell => Some(Class::Number),
                LeafKind::Text => Some(Class::Text),
                LeafKind::Comment => Some(Class::Comment),
                LeafKind::Sign | LeafKind::Space | LeafKind::LineEnd => None,
            };
            found.extend(class.map(|class| (leaf.range(), class)));
            previous = Some(leaf);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each stretch, with the first letters of its class.
    fn classes(text: &str) -> String {
        let found = highlights(text, &Names::default()).into_iter();
        found
            .map(|(place, class)| format!("{}:{:.3}", &text[place], format!("{class:?}")))
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_word_is_what_the_grammar_made_of_it() {
        assert_eq!(
            classes("shift  left by 2 in row left"),
            "shift:Com left:Key by:Key 2:Num in:Key row:Key left:Nam"
        );
        assert_eq!(classes("def f(a) { f(rows-a) }"), "def:Com f:Def a:Nam f:Def rows:Key a:Nam");
        assert_eq!(classes("print min-row-sum"), "print:Com min-row-sum:Key");
        assert_eq!(classes("grid { turn -1 \"#\" }"), "grid:Com turn:Tex -1:Num \"#\":Tex");
    }

    #[test]
    fn a_wrong_statement_is_coloured_word_by_word() {
        assert_eq!(classes("shift left by\nload \"한"), "shift:Com left:Key by:Key load:Com \"한:Tex");
    }
}

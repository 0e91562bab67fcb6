//! A whole script's syntax, for tools that need all of it at once.

use rustc_hash::FxHashMap;

use super::grammar::Rule;
use super::mistakes::Role;
use super::parser::{Parser, Part, Piece};

/// Every piece of a script, right or wrong, in written order. A block's pieces follow its head, one
/// level deeper, so that neither walking nor dropping a deep script recurses. It ends early only
/// where parentheses nest too deep to parse.
pub struct Tree<'a> {
    pub pieces: Vec<Piece<'a>>,
}

/// The pieces of `text` from byte `offset` on, one at a time.
pub fn pieces(text: &str, offset: usize) -> impl Iterator<Item = Piece<'_>> {
    let mut parser = Parser::new(text, offset);
    // The `def`s in scope, innermost last with their depths, and how many there are of each name.
    let (mut definitions, mut counts) = (Vec::new(), FxHashMap::<&str, usize>::default());
    std::iter::from_fn(move || {
        let role = |word: &str| counts.get(word).filter(|count| **count > 0).map(|_| Role::Definition);
        let piece = if parser.is_at_end() { None } else { parser.piece(role) }?;
        while let Some((name, _)) = definitions.pop_if(|(_, depth)| *depth > piece.depth) {
            *counts.entry(name).or_default() -= 1;
        }
        if let Part::Opening { head, .. } = &piece.part
            && head.rule() == Rule::definition
        {
            let name = head.parts().required().text();
            definitions.push((name, piece.depth));
            *counts.entry(name).or_default() += 1;
        }
        Some(piece)
    })
}

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self { pieces: pieces(text, 0).collect() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::syntax::LeafKind;
    use crate::testing::seeded;

    const FRAGMENTS: [&str; 16] = [
        "turn",
        "rotate 2 2 1",
        "# a; b {",
        "\n",
        ";",
        " ",
        "{",
        "}",
        "grid {",
        "1 \"x\"",
        "(1 + # c\n 2)",
        "if 1",
        "else",
        "def f(a)",
        "\"",
        "é?",
    ];

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_leaves_of_any_text_spell_it(fragments in prop::collection::vec(prop::sample::select(&FRAGMENTS[..]), 0..30)) {
            let text = fragments.concat();
            let tree = Tree::parse(&text);
            let spelt: String = tree.pieces.iter().flat_map(|piece| piece.leaves()).map(|leaf| leaf.text).collect();
            prop_assert_eq!(spelt, text.as_str());
        }
    }

    #[test]
    fn comments_and_errors_stay_where_they_stood() {
        let tree = Tree::parse("if 1 { # one\n  rotat 2\n  turn by (1 + # two\n 2)\n}\n");
        let outline = tree.pieces.iter().map(|piece| {
            let comments = piece.leaves().into_iter().filter(|leaf| leaf.kind == LeafKind::Comment);
            (
                piece.depth,
                matches!(piece.part, Part::Error { .. }),
                comments.map(|leaf| leaf.text).collect::<String>(),
            )
        });
        let notable: Vec<_> =
            outline.filter(|(_, is_error, comment)| *is_error || !comment.is_empty()).collect();
        assert_eq!(
            notable,
            [(1, false, "# one".into()), (1, true, String::new()), (1, false, "# two".into())]
        );
    }
}

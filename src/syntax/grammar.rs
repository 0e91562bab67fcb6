//! The generated parser, and a handle on what it finds.

use pest::Parser;
use pest::iterators::{Pair, Pairs};

use crate::base::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/gridspin.pest"]
struct Grammar;

/// Something that a rule matched, with its place in the whole script.
#[derive(Clone)]
pub struct Node<'a> {
    pair: Pair<'a, Rule>,
    offset: usize,
}

/// Nodes in written order, without the comments among them.
#[derive(Clone)]
pub struct Nodes<'a> {
    pairs: Pairs<'a, Rule>,
    offset: usize,
}

/// Matches `rule` at `offset` of `text`. A rule that accepts any text fails only when parentheses
/// nest so deep that pest runs out of stack.
pub fn match_at(rule: Rule, text: &str, offset: usize) -> Option<Nodes<'_>> {
    Grammar::parse(rule, &text[offset..]).ok().map(|pairs| Nodes { pairs, offset })
}

/// Whether `rule` matches all of `text`.
pub fn matches(rule: Rule, text: &str) -> bool {
    match_at(rule, text, 0).and_then(|mut nodes| nodes.next()).is_some_and(|node| node.text() == text)
}

/// Whether `word`, in any letter case, cannot be a name.
pub fn is_reserved(word: &str) -> bool {
    matches(Rule::reserved, word)
}

/// Whether `word` can be a name.
pub fn is_name(word: &str) -> bool {
    matches(Rule::name, word)
}

/// `text` as a script writes it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The inverse of [`quoted`].
pub fn unquoted(literal: &str) -> String {
    literal[1..literal.len() - 1].replace("\"\"", "\"")
}

impl<'a> Node<'a> {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn text(&self) -> &'a str {
        self.pair.as_str()
    }

    pub fn span(&self) -> Span {
        let span = self.pair.as_span();
        Span::new(span.start(), span.end()).shifted(self.offset)
    }

    pub fn parts(&self) -> Nodes<'a> {
        Nodes { pairs: self.pair.clone().into_inner(), offset: self.offset }
    }

    /// Every node inside it, comments too, each before those inside it.
    pub fn descendants(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let offset = self.offset;
        self.pair.clone().into_inner().flatten().map(move |pair| Node { pair, offset })
    }

    /// What a `text` node says, without its quotes.
    pub fn unquoted(&self) -> String {
        unquoted(self.text())
    }
}

impl<'a> Nodes<'a> {
    /// The next part, where the grammar says that there is one.
    pub fn required(&mut self) -> Node<'a> {
        self.next().expect("the grammar gives this rule another part")
    }

    /// The next part, if `rule` matched it.
    pub fn optional(&mut self, rule: Rule) -> Option<Node<'a>> {
        self.clone().next().filter(|node| node.rule() == rule).and_then(|_| self.next())
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        self.pairs.find(|pair| pair.as_rule() != Rule::comment).map(|pair| Node { pair, offset: self.offset })
    }
}

//! Cuts a script into pieces. pest's tokens for one parse of millions of lines would take hundreds
//! of megabytes, so the grammar matches a piece at a time, and the braces are matched here.

use super::commands::command;
use super::grammar::{Node, Rule, match_at};
use super::mistakes::Role;
use crate::base::source::Span;

/// A statement, the head or the end of a block, or a row of a grid, with the space, the comment and
/// the line end around it. A script's pieces cover its text exactly.
#[derive(Clone)]
pub struct Piece<'a> {
    /// All of its text.
    pub whole: Node<'a>,
    pub part: Part<'a>,
    /// How many blocks are open around it. A block's head and its end are outside it.
    pub depth: usize,
}

/// What a [`Piece`] is.
#[derive(Clone)]
pub enum Part<'a> {
    /// Nothing, or only a comment.
    Blank,
    Statement(Node<'a>),
    /// The head of a block. For a bare `{`, that is the brace itself.
    Opening {
        head: Node<'a>,
        brace: Span,
    },
    /// A `}`, or an `else` and its `{`, or both.
    Closing {
        brace: Option<Span>,
        follower: Option<Node<'a>>,
    },
    /// The label of the item that the next pieces make.
    Label(Node<'a>),
    /// A row of a grid that is written out between braces.
    Row,
    /// Text that is no statement. It may open a block all the same.
    Error {
        text: Node<'a>,
        brace: Option<Span>,
    },
}

impl Piece<'_> {
    /// Whether the pieces after it are one level deeper.
    pub fn opens_block(&self) -> bool {
        match &self.part {
            Part::Opening { .. } | Part::Error { brace: Some(_), .. } => true,
            Part::Closing { follower, .. } => {
                follower.as_ref().is_some_and(|it| it.rule() == Rule::otherwise)
            }
            _ => false,
        }
    }
}

pub struct Parser<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
    is_in_grid: bool,
}

impl<'a> Parser<'a> {
    /// A parser of `text` from byte `offset` on.
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset, depth: 0, is_in_grid: false }
    }

    /// Where the next piece starts.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn is_at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    /// Whether the next piece is a row of a grid, or its end.
    pub fn is_in_grid(&self) -> bool {
        self.is_in_grid
    }

    /// Passes over `length` bytes that open and close no block.
    #[inline]
    pub fn skip(&mut self, length: usize) {
        self.offset += length;
    }

    /// The next piece, or `None` if its parentheses nest so deep that pest runs out of stack.
    /// `role` says what the script has made of a word so far.
    pub fn piece(&mut self, role: impl Fn(&str) -> Option<Role>) -> Option<Piece<'a>> {
        if self.is_in_grid && !self.text[self.offset..].starts_with('}') {
            return Some(self.advance(self.next_as(Rule::literal_row)?, Part::Row));
        }
        let whole = self.next_as(Rule::piece)?;
        let mut parts = whole.parts();
        let Some(node) = parts.next() else { return Some(self.advance(whole, Part::Blank)) };
        let brace = parts.next().map(|brace| brace.span());
        let node = self.reread(&node, brace.is_some(), role).unwrap_or(node);
        let part = match (node.rule(), brace) {
            (Rule::closing, _) => {
                self.depth = self.depth.saturating_sub(1);
                let start = node.span().range().start;
                Part::Closing { brace: Some(Span::new(start, start + 1)), follower: node.parts().next() }
            }
            (Rule::unrecognised, brace) => Part::Error { text: node, brace },
            (Rule::label, _) => Part::Label(node),
            (Rule::brace, _) => Part::Opening { brace: node.span(), head: node },
            (_, Some(brace)) => Part::Opening { head: node, brace },
            (_, None) => Part::Statement(node),
        };
        self.is_in_grid = matches!(&part, Part::Opening { head, .. } if opens_grid(head));
        Some(self.advance(whole, part))
    }

    /// The next piece, if it is an `else` whose `if` came before the text that is being parsed.
    pub fn leading_else(&mut self) -> Option<Piece<'a>> {
        let otherwise = self.next_as(Rule::otherwise)?;
        Some(self.advance(otherwise.clone(), Part::Closing { brace: None, follower: Some(otherwise) }))
    }

    fn next_as(&self, rule: Rule) -> Option<Node<'a>> {
        match_at(rule, self.text, self.offset)?.next()
    }

    fn advance(&mut self, whole: Node<'a>, part: Part<'a>) -> Piece<'a> {
        let piece = Piece { whole, part, depth: self.depth };
        self.offset = piece.whole.span().range().end;
        self.depth += usize::from(piece.opens_block());
        piece
    }

    /// Another reading of `node`, where its first word is both a command and a name that a script
    /// may define. The script's own `def` wins, since the script may be older than the command.
    fn reread(
        &self,
        node: &Node<'a>,
        has_block: bool,
        role: impl Fn(&str) -> Option<Role>,
    ) -> Option<Node<'a>> {
        let word = node.text().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
        let read_as = |rule: Rule| match_at(rule, self.text, node.span().range().start)?.next();
        match node.rule() {
            Rule::call if role(word).is_none() && command(word).is_some() => read_as(Rule::unrecognised),
            Rule::call | Rule::unrecognised => None,
            _ if role(word) == Some(Role::Definition) && !assigns_to(node, word) => read_as(Rule::call)
                .filter(|call| call.span() == node.span() && !has_block)
                .or_else(|| read_as(Rule::unrecognised)),
            _ => None,
        }
    }
}

/// Whether rows of cells follow `head`.
pub fn opens_grid(head: &Node<'_>) -> bool {
    let is_literal = |node: &Node<'_>| matches!(node.rule(), Rule::literal | Rule::assert_literal);
    is_literal(head) || head.rule() == Rule::named_head && head.parts().any(|part| is_literal(&part))
}

/// Whether `statement` starts with `word` as the name that it assigns to.
fn assigns_to(statement: &Node<'_>, word: &str) -> bool {
    let first = statement.parts().optional(Rule::naming).and_then(|naming| naming.parts().next());
    first.is_some_and(|first| first.rule() == Rule::word && first.text() == word)
}

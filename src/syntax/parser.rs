//! Cuts a script into pieces. pest's tokens for one parse of millions of lines would take hundreds
//! of megabytes, so the grammar matches a piece at a time, and the braces are matched here.

use super::grammar::{Node, Rule, match_at};
use crate::base::source::Span;

/// A statement, the head or the end of a block, or a row of a grid, with the space, the comment and
/// the line end around it. A script's pieces cover its text exactly.
#[derive(Clone)]
pub struct Piece<'a> {
    /// All of its text.
    pub(super) whole: Node<'a>,
    pub(super) part: Part<'a>,
    /// How many blocks are open around it. A block's head and its end are outside it.
    pub depth: usize,
}

/// What a [`Piece`] is, for tools that go by its leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// It starts with a `}`.
    Closing,
    Label,
    /// A row of a grid that is written out.
    Row,
    Other,
}

/// What the grammar made of a [`Piece`].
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
    pub fn span(&self) -> Span {
        self.whole.span()
    }

    pub fn kind(&self) -> PieceKind {
        match self.part {
            Part::Closing { .. } => PieceKind::Closing,
            Part::Label(_) => PieceKind::Label,
            Part::Row => PieceKind::Row,
            Part::Blank | Part::Statement(_) | Part::Opening { .. } | Part::Error { .. } => PieceKind::Other,
        }
    }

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
    pub fn piece(&mut self) -> Option<Piece<'a>> {
        if self.is_in_grid && !self.text[self.offset..].starts_with('}') {
            return Some(self.advance(self.next_as(Rule::literal_row)?, Part::Row));
        }
        let whole = self.next_as(Rule::piece)?;
        let mut parts = whole.parts();
        let Some(node) = parts.next() else { return Some(self.advance(whole, Part::Blank)) };
        let brace = parts.next().map(|brace| brace.span());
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
}

/// Whether rows of cells follow `head`.
pub fn opens_grid(head: &Node<'_>) -> bool {
    let is_literal = |node: &Node<'_>| matches!(node.rule(), Rule::literal | Rule::assert_literal);
    is_literal(head) || head.rule() == Rule::named_head && head.parts().any(|part| is_literal(&part))
}

/// The pieces of `text` from byte `offset` on. They end early only where parentheses nest too deep to parse.
pub fn pieces(text: &str, offset: usize) -> impl Iterator<Item = Piece<'_>> {
    let mut parser = Parser::new(text, offset);
    std::iter::from_fn(move || if parser.is_at_end() { None } else { parser.piece() })
}

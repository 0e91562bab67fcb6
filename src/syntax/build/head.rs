//! Builds the heads of blocks, labels, and what a `read` describes.

use super::builder::{Builder, word};
use super::expression::{extreme_of, lines_of};
use crate::action::{Aim, CellsToRead, Counter, Sequence};
use crate::base::source::Span;
use crate::grid::Lines;
use crate::input::{GridNotation, MoveFormat};
use crate::syntax::ast::{Expr, Field, GridRead, Head, ItemLabel, Opening, ReadSize, Until, Word};
use crate::syntax::error::SyntaxError;
use crate::syntax::grammar::{Node, Nodes, Rule};
use crate::syntax::mistakes::Role;

impl<'a> Builder<'a, '_> {
    pub fn opening(&mut self, node: &Node<'a>, brace: Span) -> Opening<'a> {
        let mut parts = node.parts();
        let naming = parts.optional(Rule::naming).map(|naming| self.naming(&naming));
        let head = self.head(&if naming.is_some() { parts.required() } else { node.clone() });
        Opening { span: node.span(), naming, head, brace }
    }

    fn head(&mut self, node: &Node<'a>) -> Head<'a> {
        let mut parts = node.parts();
        match node.rule() {
            Rule::brace => Head::Group,
            Rule::repeat => Head::Repeat(self.expr(&parts.required())),
            Rule::repeat_until => Head::RepeatUntil(self.size(&parts.required()), until(&parts.required())),
            Rule::for_loop => Head::For(self.counters(parts)),
            Rule::while_loop => Head::While(self.expr(&parts.required())),
            Rule::condition => Head::If(self.expr(&parts.required())),
            Rule::inverse => Head::Inverse,
            Rule::definition => Head::Definition {
                name: word(&parts.required()),
                parameters: parts.map(|parameter| word(&parameter)).collect(),
            },
            Rule::search => Head::Search(
                extreme_of(&parts.required()),
                parts.next().map_or(Lines::Rows, |lines| lines_of(&lines)),
            ),
            Rule::shortest => {
                let aim = self.aim(&parts.required());
                Head::Shortest { aim, within: self.introduced(&mut parts, Rule::within) }
            }
            Rule::group_size => Head::GroupSize,
            Rule::read_moves => {
                let count = self.size(&parts.required());
                let (format, until) = self.trailers(parts);
                let format = match format {
                    None => MoveFormat::Words,
                    Some(Rule::as_chars) => MoveFormat::Chars,
                    Some(_) => MoveFormat::List,
                };
                Head::ReadMoves(count, format, until)
            }
            Rule::steered_grid => {
                let read = Box::new(self.grid_read(&parts.required()));
                if parts.required().rule() == Rule::drawn { Head::Drawn(read) } else { Head::Near(read) }
            }
            Rule::line => Head::Line,
            Rule::with => Head::With(word(&parts.required())),
            Rule::check => Head::Check,
            rule => unreachable!("`{rule:?}` is in the grammar's `opening`, and needs an arm here"),
        }
    }

    fn aim(&mut self, node: &Node<'a>) -> Aim<Expr<'a>> {
        let mut parts = node.parts();
        let first = self.expr(&parts.required());
        if node.rule() == Rule::until {
            return Aim::Until(first);
        }
        Aim::To { goal: first, except: self.introduced(&mut parts, Rule::except) }
    }

    pub fn label(&mut self, node: &Node<'a>) -> ItemLabel<'a> {
        let mut parts = node.parts();
        let text = parts.required();
        ItemLabel {
            span: node.span(),
            text: text.unquoted(),
            text_span: text.span(),
            fields: self.fields(parts),
        }
    }

    pub fn fields(&mut self, fields: Nodes<'a>) -> Vec<Field<'a>> {
        let field = |node: Node<'a>| {
            let mut parts = node.parts();
            let name = word(&parts.required());
            Field { name, range: parts.next().map(|range| self.range(range.parts())), span: node.span() }
        };
        fields.map(field).collect()
    }

    pub fn grid_read(&mut self, node: &Node<'a>) -> GridRead<'a> {
        let mut parts = node.parts();
        let (rows, cols) = (self.size(&parts.required()), parts.required());
        let is_square =
            cols.text().eq_ignore_ascii_case("square") && self.names.role(cols.text()) != Some(Role::Value);
        let cols = (!is_square).then(|| self.size(&cols));
        let cells = match parts.optional(Rule::characters).map(|characters| characters.parts()) {
            Some(mut parts) => CellsToRead::Characters {
                allowed: parts.optional(Rule::text).map(|set| set.unquoted()),
                is_spaced: parts.next().is_some(),
            },
            None => CellsToRead::Integers(parts.optional(Rule::range).map(|range| self.range(range.parts()))),
        };
        let is_distinct = parts.clone().any(|part| part.rule() == Rule::distinct);
        let (notation, until) = self.trailers(parts);
        let notation = match notation {
            None => GridNotation::Lines,
            Some(Rule::as_list) => GridNotation::List,
            Some(_) => GridNotation::Strings,
        };
        GridRead { span: node.span(), rows, cols, cells, is_distinct, notation, until }
    }

    /// The rule of the `as` and the `until` among the last `parts` of a `read`.
    fn trailers(&mut self, parts: Nodes<'a>) -> (Option<Rule>, Option<Until>) {
        let (mut notation, mut terminator) = (None, None);
        for part in parts.filter(|part| part.rule() != Rule::distinct) {
            let is_second = match part.rule() {
                Rule::terminator => terminator.replace(until(&part)).is_some(),
                rule => notation.replace(rule).is_some_and(|earlier| earlier != rule),
            };
            if is_second {
                let (problem, help) = ("this `read` already has one of these".into(), "remove one".into());
                self.report(SyntaxError::Unexpected { problem, help }.at(part.span()));
            }
        }
        (notation, terminator)
    }

    pub fn counters(&mut self, counters: impl Iterator<Item = Node<'a>>) -> Vec<Counter<Word<'a>, Expr<'a>>> {
        let counter = |node: Node<'a>| {
            let mut parts = node.parts();
            let names = std::iter::from_fn(|| parts.optional(Rule::word)).map(|name| word(&name)).collect();
            Counter { names, over: self.range(parts.required().parts()) }
        };
        counters.map(counter).collect()
    }

    fn size(&mut self, node: &Node<'a>) -> ReadSize<'a> {
        match node.rule() {
            Rule::size_range => ReadSize::Within(self.range(node.parts()), node.span()),
            Rule::listing
                if node.text().ends_with(']') && node.parts().all(|part| part.rule() != Rule::index) =>
            {
                ReadSize::Within(Sequence::List(self.expr(node)), node.span())
            }
            _ => ReadSize::Stated(self.expr(node)),
        }
    }
}

fn until(terminator: &Node<'_>) -> Until {
    Until { text: terminator.parts().next().map(|text| text.unquoted()), span: terminator.span() }
}

//! Builds the heads of blocks, labels, and what a `read` describes.

use super::builder::{Builder, word};
use super::expression::{extreme_of, lines_of};
use crate::action::{Aim, CellsToRead};
use crate::base::source::Span;
use crate::grid::Lines;
use crate::input::MoveFormat;
use crate::syntax::ast::{Expr, Field, GridRead, Head, ItemLabel, Opening, ReadSize};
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
            Rule::for_loop => {
                let counters = parts.map(|counter| counter.parts());
                Head::For(counters.map(|mut it| (word(&it.required()), self.range(&it.required()))).collect())
            }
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
                let format = match parts.next().map(|format| format.rule()) {
                    None => MoveFormat::Words,
                    Some(Rule::as_chars) => MoveFormat::Chars,
                    Some(_) => MoveFormat::List,
                };
                Head::ReadMoves(count, format)
            }
            Rule::steered_grid => {
                let read = Box::new(self.grid_read(&parts.required()));
                if parts.required().rule() == Rule::drawn { Head::Drawn(read) } else { Head::Near(read) }
            }
            Rule::line => Head::Line,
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
            Field { name, range: parts.next().map(|range| self.range(&range)), span: node.span() }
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
            None => CellsToRead::Integers(parts.optional(Rule::range).map(|range| self.range(&range))),
        };
        let [is_distinct, is_list] =
            [Rule::distinct, Rule::as_list].map(|rule| parts.clone().any(|part| part.rule() == rule));
        GridRead { span: node.span(), rows, cols, cells, is_distinct, is_list }
    }

    fn size(&mut self, node: &Node<'a>) -> ReadSize<'a> {
        match node.rule() {
            Rule::size_range => ReadSize::Within(self.range(node), node.span()),
            _ => ReadSize::Stated(self.expr(node)),
        }
    }
}

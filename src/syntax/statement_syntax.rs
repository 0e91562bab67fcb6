//! Builds the statements that are neither moves nor blocks.

use super::ast::{
    Action, Assertion, Call, Cells, Contents, File, Fill, Let, Measure, NewGrid, Operand, Query, Range, Read,
    ReadGrid, Variable,
};
use super::builder::Builder;
use super::error::SyntaxError;
use super::grammar::{Node, Nodes, Rule};
use super::names::Meaning;
use super::{Expr, mistakes};
use crate::base::diagnostic::abridged;
use crate::grid::{Extreme, Format, Lines};
use crate::moves::Area;

impl Builder<'_> {
    /// The statement at `node`, unless an error left nothing of it.
    pub fn action(&mut self, node: &Node<'_>) -> Option<Action> {
        let mut parts = node.parts();
        Some(match node.rule() {
            Rule::grid => Action::Grid(Box::new(self.new_grid(parts)?)),
            Rule::load => Action::Grid(Box::new(NewGrid::Load(self.file(parts)))),
            Rule::save => Action::Save(Box::new(self.file(parts))),
            Rule::fill => {
                let value = self.operand(&parts.required());
                Action::Fill(Box::new(Fill { value, area: self.optional_area(parts) }))
            }
            Rule::binding => {
                let (name, value) = (parts.required(), self.expr(&parts.required()));
                self.check_name(&name);
                Action::Let(Box::new(Let { slot: self.names.define_let(name.text(), name.span()), value }))
            }
            Rule::require => Action::Require(Box::new(self.expr(&parts.required()))),
            Rule::read => Action::Read(Box::new(self.read(parts))),
            Rule::read_grid => Action::ReadGrid(Box::new(self.read_grid(parts))),
            Rule::print => Action::Print(Box::new(self.query(parts))),
            Rule::assert_grid => Action::Assert(Box::new(Assertion::Grid(self.lists(&parts.required())?))),
            Rule::assert => {
                let measure = self.measure(&parts.required());
                let expected = parts.required();
                self.forbid_conditions(&expected);
                Action::Assert(Box::new(Assertion::Equal(measure, self.expr(&expected))))
            }
            _ => Action::Call(Box::new(self.call(node)?)),
        })
    }

    fn new_grid(&mut self, mut parts: Nodes<'_>) -> Option<NewGrid> {
        if let Some(lists) = parts.optional(Rule::lists) {
            return self.lists(&lists).map(NewGrid::Literal);
        }
        let [rows, cols] = self.arguments(&mut parts);
        let contents = match parts.next().map(|contents| (contents.rule(), contents.parts())) {
            None => Contents::Numbered,
            Some((Rule::filled, mut parts)) => Contents::Filled(self.operand(&parts.required())),
            Some((_, mut parts)) => {
                let [low, high] = self.arguments(&mut parts);
                Contents::Random {
                    low,
                    high,
                    seed: parts.next().map_or(Expr::Number(0), |seed| self.expr(&seed)),
                }
            }
        };
        Some(NewGrid::Sized { rows, cols, contents })
    }

    fn file(&mut self, mut parts: Nodes<'_>) -> File {
        let path = parts.required().unquoted();
        let format = parts.next().and_then(|word| {
            let format = Format::named(word.text());
            if format.is_none() {
                self.report(SyntaxError::UnknownFormat { word: abridged(word.text()) }.at(word.span()));
            }
            format
        });
        File { path, format }
    }

    fn operand(&mut self, node: &Node<'_>) -> Operand {
        match node.rule() {
            Rule::text => Operand::Text(node.unquoted()),
            _ => Operand::Number(self.expr(node)),
        }
    }

    fn optional_area(&mut self, mut parts: Nodes<'_>) -> Option<Area<Expr>> {
        parts.next().map(|area| self.area(&area))
    }

    fn read(&mut self, parts: Nodes<'_>) -> Read {
        let mut fields: Vec<(Variable, Option<Range>)> = Vec::new();
        for field in parts {
            let mut parts = field.parts();
            let (name, range) = (parts.required(), parts.next().map(|range| self.range(&range)));
            fields.push((self.variable(&name, fields.iter().map(|(earlier, _)| *earlier)), range));
        }
        Read { fields }
    }

    fn read_grid(&mut self, mut parts: Nodes<'_>) -> ReadGrid {
        let [rows, cols] = self.arguments(&mut parts);
        let cells = match parts.optional(Rule::characters) {
            Some(characters) => Cells::Characters(characters.parts().next().map(|set| set.unquoted())),
            None => Cells::Integers(parts.next().map(|range| self.range(&range))),
        };
        ReadGrid { rows, cols, cells }
    }

    fn query(&mut self, mut parts: Nodes<'_>) -> Query {
        let Some(first) = parts.next() else { return Query::Grid(None) };
        let mut inner = first.parts();
        match first.rule() {
            Rule::area => Query::Grid(Some(self.area(&first))),
            Rule::shape => Query::Shape,
            Rule::order => Query::Order,
            Rule::find => Query::Find(self.operand(&inner.required())),
            Rule::line_sums => Query::LineSums(lines_of(&inner.required()), self.optional_area(inner)),
            Rule::cell | Rule::tally | Rule::line_sum | Rule::aggregate => {
                Query::Measure(self.measure(&first))
            }
            _ => {
                Query::Values(std::iter::once(first).chain(parts).map(|value| self.operand(&value)).collect())
            }
        }
    }

    fn measure(&mut self, node: &Node<'_>) -> Measure {
        let mut parts = node.parts();
        match node.rule() {
            Rule::cell => {
                let [row, col] = self.arguments(&mut parts);
                Measure::Cell { row, col }
            }
            Rule::tally => Measure::Tally(self.operand(&parts.required())),
            Rule::line_sum => {
                let (extreme, lines) = (extreme_of(&parts.required()), lines_of(&parts.required()));
                Measure::LineSum { extreme, lines, area: self.optional_area(parts) }
            }
            _ => {
                let extreme = Some(parts.required())
                    .filter(|word| word.rule() != Rule::sum)
                    .map(|word| extreme_of(&word));
                let border_only = parts.optional(Rule::border).is_some();
                Measure::Aggregate { extreme, border_only, area: self.optional_area(parts) }
            }
        }
    }

    fn call(&mut self, node: &Node<'_>) -> Option<Call> {
        let mut parts = node.parts();
        let word = parts.required();
        let arguments: Vec<Expr> = parts.map(|argument| self.expr(&argument)).collect();
        let name = || abridged(word.text());
        let error = match self.names.resolve(word.text()) {
            Some(Meaning::Definition(definition)) if definition.parameters.len() == arguments.len() => {
                return Some(Call { definition, arguments });
            }
            Some(Meaning::Definition(definition)) => SyntaxError::Arguments {
                name: name(),
                expected: definition.parameters.len(),
                found: arguments.len(),
                form: mistakes::call_form(word.text(), &definition, self.text),
            },
            Some(Meaning::Broken) => return None,
            Some(Meaning::Unfinished) => SyntaxError::Recursion { name: name() },
            Some(Meaning::Number(_)) => SyntaxError::NotACommand { name: name() },
            None => mistakes::unknown_command(word.text(), self.names),
        };
        self.report(error.at(word.span()));
        None
    }
}

pub fn extreme_of(word: &Node<'_>) -> Extreme {
    if word.rule() == Rule::min { Extreme::Min } else { Extreme::Max }
}

fn lines_of(word: &Node<'_>) -> Lines {
    if word.rule() == Rule::of_rows { Lines::Rows } else { Lines::Cols }
}

//! Resolves what `read`, `read grid` and the labels of `read moves` describe.

use super::resolver::Resolver;
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::compile::names::Meaning;
use crate::input::{Label, MoveFormat};
use crate::ir::{Expr, Extent, GridForm, MoveLabel, NumberRead, Variable};
use crate::syntax::ast::{Field, GridRead, ItemLabel, ReadSize};
use crate::syntax::{SyntaxError, is_name};

impl Resolver<'_> {
    pub fn numbers(&mut self, fields: &[Field<'_>]) -> Vec<NumberRead<Expr>> {
        let mut numbers: Vec<NumberRead<Expr>> = Vec::new();
        for field in fields {
            let range = field.range.as_ref().map(|range| self.range(range));
            let variable = self.variable(field.name, numbers.iter().map(|earlier| earlier.variable));
            numbers.push(NumberRead { variable, range });
        }
        numbers
    }

    pub fn grid_form(&mut self, read: &GridRead<'_>) -> GridForm<Expr> {
        GridForm {
            rows: self.extent(&read.rows),
            cols: read.cols.as_ref().map(|cols| self.extent(cols)),
            cells: read.cells.map(|bound| self.value(bound)),
            is_distinct: read.is_distinct,
            is_list: read.is_list,
        }
    }

    pub fn extent(&mut self, size: &ReadSize<'_>) -> Extent<Expr> {
        match size {
            ReadSize::Stated(count) => Extent::Stated(self.value(count)),
            ReadSize::Within(range, span) => {
                let range = self.range(range);
                Extent::Unstated(Variable { id: self.names.new_variable(), span: *span }, range)
            }
        }
    }

    /// What `written` stands for in the input. Its names are defined in the scope that is open.
    pub fn move_label(&mut self, written: &ItemLabel<'_>, format: MoveFormat) -> Option<MoveLabel<Expr>> {
        let ItemLabel { text, text_span, fields, .. } = written;
        let Ok(label) =
            Label::new(text, format).map_err(|error| self.report(CompileError::Label(error), *text_span))
        else {
            fields.iter().for_each(|field| self.names.define(field.name.text, Meaning::Broken, None));
            return None;
        };
        let mut holes: Vec<(usize, NumberRead<Expr>)> = Vec::new();
        for (index, name) in label.holes().iter().enumerate() {
            if !fields.iter().any(|field| field.name.text == name) {
                holes.push((
                    index,
                    NumberRead { variable: self.hole_variable(*text_span, name), range: None },
                ));
            }
        }
        for Field { name, range, .. } in fields {
            let (range, shown) = (range.as_ref().map(|range| self.range(range)), abridged(name.text));
            match label.holes().iter().position(|hole| hole == name.text) {
                Some(index) if holes.iter().any(|(taken, _)| *taken == index) => {
                    self.report(CompileError::NamedTwice { name: shown }, name.span);
                }
                Some(index) => {
                    holes.push((
                        index,
                        NumberRead { variable: self.hole_variable(*text_span, name.text), range },
                    ));
                    self.names.resolve(name.text, name.span);
                }
                None => {
                    let help = format!("write `{{{shown}}}` in the label, where the input has that number");
                    self.refuse(format!("this label has no `{{{shown}}}`"), help, name.span);
                    self.names.define(name.text, Meaning::Broken, None);
                }
            }
        }
        Some(MoveLabel { label, holes })
    }

    /// Defines `name`, at its hole in the label at `label`.
    fn hole_variable(&mut self, label: Span, name: &str) -> Variable {
        let hole = self.text[label.range()].find(&format!("{{{name}}}"));
        let start = label.range().start + hole.map_or(0, |brace| brace + 1);
        let span = Span::new(start, start + name.len());
        if !is_name(name) {
            self.report(SyntaxError::Reserved { word: abridged(name) }, span);
        }
        Variable { id: self.names.define_number(name, Some(span)), span }
    }
}

//! Resolves what `read`, `read grid` and the labels of `read moves` describe.

use std::sync::Arc;

use super::resolver::Resolver;
use crate::action::{CellsToRead, Kinds};
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::compile::names::{Meaning, Namespace};
use crate::input::{GridNotation, Label, MoveFormat, Terminator};
use crate::ir::{
    Block, Expr, Extent, GridForm, MoveLabel, NumberRead, ReadGrid, StatementKind, Steering, Variable,
};
use crate::syntax::ast::{Field, GridRead, ItemLabel, Naming, ReadSize, Until};
use crate::syntax::{SyntaxError, is_name};

impl Resolver<'_> {
    pub fn numbers(&mut self, fields: &[Field<'_>]) -> Vec<NumberRead<Expr>> {
        let mut numbers: Vec<NumberRead<Expr>> = Vec::new();
        for field in fields {
            let range = field.range.as_ref().map(|range| self.range(range));
            let variable =
                self.variable(field.name, Kinds::SCALAR, numbers.iter().map(|earlier| earlier.variable));
            numbers.push(NumberRead { variable, range });
        }
        numbers
    }

    pub fn grid_form(&mut self, read: &GridRead<'_>) -> GridForm<Expr> {
        let has_words = matches!(read.cells, CellsToRead::Characters { is_spaced: false, .. });
        if read.notation == GridNotation::Strings && !has_words {
            self.refuse(
                "`as strings` is for rows of characters with no spaces between",
                "write `chars \"SET\" as strings`, or `as list`",
                read.span,
            );
        }
        GridForm {
            rows: self.extent(&read.rows),
            cols: read.cols.as_ref().map(|cols| self.extent(cols)),
            cells: read.cells.map(&mut |it, kinds| self.operand(it, kinds)),
            is_distinct: read.is_distinct,
            notation: read.notation,
            until: read
                .until
                .as_ref()
                .map(|until| self.terminator(until, &read.rows, read.notation != GridNotation::Lines)),
        }
    }

    pub fn grid_read(
        &mut self,
        naming: Option<&Naming<'_>>,
        form: GridForm<Expr>,
        steering: Option<(Steering, Block)>,
    ) -> Option<StatementKind> {
        let has_spaces = matches!(&form.cells, CellsToRead::Characters { allowed: Some(set), is_spaced: false } if set.contains(' '));
        if let Some(naming) = naming.filter(|naming| naming.assignees.len() > 1)
            && (form.has_unstated_side()
                || form.notation != GridNotation::Lines
                || has_spaces
                || form.is_distinct)
        {
            let help = "state both sides, and use no `as`, no `distinct` and no space among the characters; or read each grid by itself";
            self.refuse("these grids cannot be read side by side", help, naming.span);
        }
        Some(StatementKind::ReadGrid(
            self.grid_stores(naming, usize::MAX)?,
            Box::new(ReadGrid { form, steering }),
        ))
    }

    /// What ends a `count` of passes, rows or moves, which are `in_brackets` or not.
    pub fn terminator(&mut self, until: &Until, count: &ReadSize<'_>, in_brackets: bool) -> Terminator {
        if in_brackets {
            self.refuse("a list ends at its bracket", "remove the `until`", until.span);
        } else if let ReadSize::Stated(count) = count {
            self.refuse(
                "before `until`, this is not stated",
                "write its range, such as `1..100`",
                count.span,
            );
        }
        let label = until
            .text
            .as_ref()
            .map(|text| Label::new(text, MoveFormat::Words).ok().filter(|label| label.holes().is_empty()));
        if let Some(None) = label {
            self.refuse(
                "`until` takes a text with no `{x}` in it",
                "write it as the input has it, or write `until end`",
                until.span,
            );
        }
        label.flatten().map_or(Terminator::End, |label| Terminator::Text(Arc::new(label)))
    }

    pub fn extent(&mut self, size: &ReadSize<'_>) -> Extent<Expr> {
        match size {
            ReadSize::Stated(count) => Extent::Stated(self.value(count)),
            ReadSize::Within(range, span) => {
                let range = self.range(range);
                Extent::Unstated(Variable { id: self.names.new_variable(Kinds::SCALAR), span: *span }, range)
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
                    self.names.resolve(name.text, Namespace::Variables, name.span);
                }
                None => {
                    let help = format!("write `{{{shown}}}` in the label, where the input has that number");
                    self.refuse(format!("this label has no `{{{shown}}}`"), help, name.span);
                    self.names.define(name.text, Meaning::Broken, None);
                }
            }
        }
        Some(MoveLabel { label: Arc::new(label), holes })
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

//! `read moves`, which streams: its memory does not grow with the number of codes.

use super::error::RunError;
use super::interpreter::Interpreter;
use super::items::Items;
use super::{Ask, Landmark, Progression, Unit, Wanted};
use crate::base::diagnostic::Error;
use crate::engine::Evaluator;
use crate::grid::Shape;
use crate::input::{CodeTable, Kernel};
use crate::moves::Symmetry;
use crate::syntax::Span;
use crate::syntax::ast::ReadMoves;

/// Fewer codes than this are carried out sooner than a table of them is made.
const FEWEST_WORTH_A_TABLE: u64 = 32;

/// The items that codes pick from.
#[derive(Default)]
struct Menu<'a> {
    /// Each with how many items come before it.
    groups: Vec<(u128, Items<'a>)>,
    count: u128,
}

impl<'a> Menu<'a> {
    fn item(&self, code: i64) -> Option<(Items<'a>, u64)> {
        let index = u128::try_from(code).ok()?.checked_sub(1).filter(|&index| index < self.count)?;
        let (before, items) = self.groups[self.groups.partition_point(|(before, _)| *before <= index) - 1];
        Some((items, (index - before) as u64))
    }
}

impl Interpreter<'_> {
    pub fn read_moves(&mut self, read: &ReadMoves, span: Span) -> Result<(), Error> {
        self.origins.last_read = Some(span);
        let count = self.count(&read.count, "read moves", span)?;
        let mut menu = Menu::default();
        for statement in &read.items.statements {
            if let Some(items) = self.items_of(statement)? {
                menu.groups.push((menu.count, items));
                menu.count += items.count();
            }
        }
        let shape = self.shape(span)?;
        let is_worth_a_table = self.settings.evaluator == Evaluator::Lazy && count >= FEWEST_WORTH_A_TABLE;
        let table = if is_worth_a_table { self.code_table(&menu, shape) } else { None };
        let range = Some(Progression { first: 1, last: menu.count.try_into().unwrap_or(i64::MAX), step: 1 });

        self.input.reach(Landmark::Codes(span));
        let mut index = 0;
        while index < count {
            self.monitor.report(|| format!("move {} of {count}", index + 1));
            self.monitor.check().map_err(Error::new)?;
            let ask = Ask { read: span, wanted: Wanted::Code { index, count }, range };
            self.with_retries(Unit::Code, |this| this.carry_out_code(&menu, &ask))?;
            index += 1;
            if let Some(table) = table.as_ref().filter(|_| !self.is_followed()) {
                let folded = self.input.fold_codes(table, count - index);
                self.perform(span, |target, monitor| {
                    target.apply_symmetry(folded.symmetry, folded.count.into(), monitor)
                })?;
                index += folded.count;
            }
        }
        Ok(())
    }

    fn carry_out_code(&mut self, menu: &Menu<'_>, ask: &Ask<'_>) -> Result<(), Error> {
        let code = self.number(ask)?;
        let origin = Some(self.last_answer(ask.read));
        let Some((items, index)) = menu.item(code) else {
            let error = RunError::UnknownCode { wanted: ask.wanted.to_string(), code, codes: menu.count };
            return Err(self.fail_for(error, ask.read, origin));
        };
        self.origins.code = origin;
        self.run_item(items, index)?;
        self.origins.code = None;
        Ok(())
    }

    /// The table for the kernel, if every item is the same whole-grid symmetry whichever way round
    /// the grid lies. An item that fails is no error yet, since no code may ever pick it.
    fn code_table(&mut self, menu: &Menu<'_>, shape: Shape) -> Option<CodeTable> {
        let codes = i64::try_from(menu.count).ok().filter(|&count| count <= CodeTable::MAX_CODES as i64)?;
        let mut symmetry_of = |code: i64, shape: Shape| -> Option<Symmetry> {
            let (items, index) = menu.item(code)?;
            self.plan(shape, |this| this.run_item(items, index)).ok()?.symmetry()
        };
        let agreed = |code: i64| {
            symmetry_of(code, shape).filter(|&one| Some(one) == symmetry_of(code, shape.transposed()))
        };
        Some(CodeTable::new((1..=codes).map(agreed).collect::<Option<_>>()?, Kernel::Vector))
    }
}

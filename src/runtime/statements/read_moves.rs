//! `read moves`, which streams: its memory does not grow with the number of codes.

use std::sync::Arc;

use crate::base::source::Span;
use crate::grid::Shape;
use crate::input::{CodeTable, Kernel, MoveFormat};
use crate::ir::ReadMoves;
use crate::moves::Symmetry;
use crate::runtime::control::with_retries;
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::input::{MovesRequest, Retry};
use crate::runtime::items::Items;
use crate::runtime::machine::{Flow, Machine};
use crate::runtime::planner::plan;
use crate::runtime::run::Run;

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
    fn item(&self, code: i64) -> Option<(&Items<'a>, u64)> {
        let index = u128::try_from(code).ok()?.checked_sub(1).filter(|&index| index < self.count)?;
        let (before, items) = &self.groups[self.groups.partition_point(|(before, _)| *before <= index) - 1];
        Some((items, (index - before) as u64))
    }
}

pub fn read_moves(executor: &mut Executor<'_>, run: &mut Run<'_>, read: &ReadMoves, span: Span) -> Flow {
    run.reader.last_read = Some(span);
    let count = executor.count(run, &read.count, "read moves", span)?;
    let mut menu = Menu::default();
    for statement in &read.items.statements {
        for items in Items::of(executor, run, statement)? {
            let before = menu.count;
            menu.count += items.count();
            menu.groups.push((before, items));
        }
    }
    let shape = executor.shape(run, span)?;
    let is_worth_a_table = run.is_lazy() && count >= FEWEST_WORTH_A_TABLE;
    let table = if is_worth_a_table { code_table(executor, run, &menu, shape) } else { None };
    let labels = &Arc::from([]);
    let request = MovesRequest {
        read: span,
        format: MoveFormat::Words,
        labels,
        count: Some(count),
        is_count_stated: true,
        items: menu.count,
    };

    run.reader.input.start_moves(&request).map_err(|error| run.explain(error, span, "read here"))?;
    let mut index = 0;
    while index < count {
        run.monitor.report(|| format!("move {} of {count}", index + 1));
        run.check()?;
        with_retries(executor, run, Retry::Move, |executor, run| {
            carry_out_code(executor, run, &menu, &request, index)
        })?;
        index += 1;
        if let Some(table) = table.as_ref().filter(|_| !executor.is_observed) {
            let folded = run.reader.input.fold_codes(table, count - index);
            executor.perform(run, span, |target, monitor| {
                target.apply_symmetry(folded.symmetry, folded.count.into(), monitor)
            })?;
            index += folded.count;
        }
    }
    Ok(())
}

fn carry_out_code(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    menu: &Menu<'_>,
    request: &MovesRequest<'_>,
    place: u64,
) -> Flow {
    let code = run
        .reader
        .input
        .next_move(request, place)
        .map_err(|error| run.explain(error, request.read, "read here"))?;
    let Some(code) = code else { return Ok(()) };
    let origin = Some(run.reader.last_answer(request.read));
    let Some((items, index)) = menu.item(code) else {
        let error = RunError::UnknownCode {
            wanted: request.list().wanted(place).to_string(),
            code,
            codes: menu.count,
        };
        return Err(run.fail_for(error, request.read, origin).into());
    };
    run.reader.origin_of_code = origin;
    items.run(executor, run, index)?;
    run.reader.origin_of_code = None;
    Ok(())
}

/// The table for the kernel, if every item is the same whole-grid symmetry whichever way round
/// the grid lies. An item that fails is no error yet, since no code may ever pick it.
fn code_table(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    menu: &Menu<'_>,
    shape: Shape,
) -> Option<CodeTable> {
    if !menu.groups.iter().all(|(_, items)| items.statement.effects().is_moves_alone()) {
        return None;
    }
    let codes = i64::try_from(menu.count).ok().filter(|&count| count <= CodeTable::MAX_CODES as i64)?;
    let mut symmetry_of = |code: i64, shape: Shape| -> Option<Symmetry> {
        let (items, index) = menu.item(code)?;
        plan(run, shape, executor.current.sides, |planner, run| items.run(planner, run, index))
            .ok()?
            .symmetry()
    };
    let agreed = |code: i64| {
        symmetry_of(code, shape).filter(|&one| Some(one) == symmetry_of(code, shape.transposed()))
    };
    Some(CodeTable::new((1..=codes).map(agreed).collect::<Option<_>>()?, Kernel::Vector))
}

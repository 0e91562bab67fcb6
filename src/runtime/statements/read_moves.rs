//! `read moves`, which streams: its memory does not grow with the number of moves.

use super::reading::{bind_answer, report, unstated};
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::grid::Shape;
use crate::input::{Breach, CodeTable, Kernel, Length, MoveFormat, Wanted};
use crate::ir::{Effects, Extent, Leave, MoveLabel, ReadMoves};
use crate::moves::Symmetry;
use crate::runtime::error::RunError;
use crate::runtime::executor::Executor;
use crate::runtime::input::{MovesRequest, NumberRequest, Retry};
use crate::runtime::items::Menu;
use crate::runtime::machine::{Exit, Flow, Machine};
use crate::runtime::planner::plan;
use crate::runtime::retries::with_retries;
use crate::runtime::run::Run;

/// Fewer codes than this are carried out sooner than a table of them is made.
const FEWEST_WORTH_A_TABLE: u64 = 32;

/// A `read moves` that is under way.
struct MoveStream<'a> {
    menu: Menu<'a>,
    request: MovesRequest<'a>,
    length: Length,
    /// Of the next move.
    index: u64,
    has_ended: bool,
    /// Whether an item has ended the script, so that moves are only read.
    is_stopped: bool,
}

pub fn read_moves(executor: &mut Executor<'_>, run: &mut Run<'_>, read: &ReadMoves, span: Span) -> Flow {
    run.reader.last_read = Some(span);
    let (length, count) = match &read.count {
        Extent::Stated(count) => executor
            .count(run, count, "read moves", span)
            .map(|count| (Length::Stated(count), Some(count)))?,
        Extent::Unstated(variable, range) => {
            let (length, count) = unstated(executor, run, *variable, range, Wanted::MoveCount, span)?;
            let negative = |count| RunError::NegativeCount { command: "read moves", count };
            (
                length,
                count
                    .map(|count| u64::try_from(count).map_err(|_| run.fail(negative(count), span)))
                    .transpose()?,
            )
        }
    };
    let menu = Menu::of(executor, run, &read.items)?;
    let mut table = None;
    if read.items.effects.is_moves_alone() && read.items.effects.contains(Effects::MOVES) {
        let shape = executor.shape(run, span)?;
        let has_plain_codes = read.format == MoveFormat::Words && read.labels.is_empty();
        if run.is_lazy() && has_plain_codes && length.stated() >= Some(FEWEST_WORTH_A_TABLE) {
            table = code_table(executor, run, &menu, shape);
        }
    }
    run.reader.has_labels = !read.labels.is_empty();
    let is_count_stated = length.stated().is_some();
    let request = MovesRequest {
        read: span,
        format: read.format,
        labels: &read.labels,
        count,
        is_count_stated,
        items: menu.count,
    };
    run.reader.input.start_moves(&request).map_err(|error| run.explain(error, span, "read here"))?;
    let flow = MoveStream { menu, request, length, index: 0, has_ended: false, is_stopped: false }.run(
        executor,
        run,
        table.as_ref(),
    );
    run.variables.grids.release_all(&read.items.own_grids);
    run.reader.origin_of_code = None;
    flow
}

impl MoveStream<'_> {
    fn run(&mut self, executor: &mut Executor<'_>, run: &mut Run<'_>, table: Option<&CodeTable>) -> Flow {
        let read = self.request.read;
        loop {
            run.monitor.report(|| Wanted::Move { index: self.index, count: self.request.count }.to_string());
            run.check()?;
            match with_retries(executor, run, Retry::Move, |executor, run| self.take_move(executor, run)) {
                Err(Exit::Leave(Leave::Script)) if run.reader.input.is_recorded() => self.is_stopped = true,
                flow => flow?,
            }
            if self.has_ended {
                break;
            }
            self.index += 1;
            if let Some((table, count)) = table.zip(self.request.count).filter(|_| !executor.is_observed) {
                let folded = run.reader.input.fold_codes(table, count - self.index);
                executor.perform(run, read, |target, monitor| {
                    target.apply_symmetry(folded.symmetry, folded.count.into(), monitor)
                })?;
                self.index += folded.count;
            }
        }
        if let (Length::Unstated(range), value) = (self.length, self.index as i64)
            && !range.contains(value)
        {
            report(run, read, || Breach::OutOfRange { wanted: Wanted::MoveCount.to_string(), value, range })?;
        }
        if self.is_stopped { Err(Exit::Leave(Leave::Script)) } else { Ok(()) }
    }

    /// Reads the next move and carries it out, or finds that there is none.
    #[inline]
    fn take_move(&mut self, executor: &mut Executor<'_>, run: &mut Run<'_>) -> Flow {
        let read = self.request.read;
        let code = run.reader.input.next_move(&self.request, self.index);
        let Some(code) = code.map_err(|error| run.explain(error, read, "read here"))? else {
            self.has_ended = true;
            return Ok(());
        };
        if let Length::Unstated(range) = self.length
            && self.index as i64 == range.highest()
        {
            report(run, read, || Breach::TooLong { wanted: Wanted::MoveCount.to_string(), range })?;
        }
        run.reader.origin_of_code = Some(run.reader.last_answer(read));
        let Some((items, index)) = self.menu.item(code) else {
            let wanted = self.request.list().wanted(self.index).to_string();
            let error = RunError::UnknownCode { wanted, code, codes: self.menu.count };
            return Err(run.fail_for(error, read, run.reader.origin_of_code).into());
        };
        if let Some(label) = items.statement.move_label() {
            fill_holes(executor, run, label, read)?;
        }
        if self.is_stopped { Ok(()) } else { items.run(executor, run, index) }
    }
}

/// Gives each name of `label` its number from the move that has just been read.
#[inline]
fn fill_holes(
    executor: &mut Executor<'_>,
    run: &mut Run<'_>,
    label: &MoveLabel,
    read: Span,
) -> Result<(), Error> {
    for hole in &label.holes {
        let range = hole
            .range
            .as_ref()
            .map(|range| executor.progression(run, range, hole.variable.span))
            .transpose()?;
        let wanted = Wanted::Number { name: &label.label.holes()[hole.index] };
        let request = NumberRequest { read, wanted, slot: hole.variable.slot, range };
        let answer = run.reader.input.hole(&request, hole.index);
        bind_answer(run, &request, answer)?;
    }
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

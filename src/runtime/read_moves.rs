//! `read moves`, which streams: its memory does not grow with the number of moves.

use super::input::{MovesRequest, Retry};
use super::interpreter::Interpreter;
use super::items::Menu;
use crate::action::Leave;
use crate::base::diagnostic::Error;
use crate::base::source::Span;
use crate::grid::Shape;
use crate::input::{CodeTable, Kernel, Length, MoveFormat, Wanted};
use crate::ir::Effects;
use crate::moves::Symmetry;
use crate::vm::{Exit, Flow, MovesInput, RunError};

/// Fewer codes than this are carried out sooner than a table of them is made.
const FEWEST_WORTH_A_TABLE: u64 = 32;

/// A `read moves` that is under way.
struct MoveStream<'a> {
    menu: Menu<'a>,
    request: MovesRequest<'a>,
    length: Length<'a>,
    /// Of the next move.
    index: u64,
    has_ended: bool,
    /// Whether an item has ended the script, so that moves are only read.
    is_stopped: bool,
}

impl<'a> Interpreter<'a> {
    pub fn read_moves(&mut self, read: &'a MovesInput, span: Span) -> Flow {
        self.input.last_read = Some(span);
        let size = self.size(&read.count, Wanted::MoveCount, span)?;
        let mut negative = |count| {
            self.blame(
                Error::new(RunError::NegativeCount { command: "read moves", count }),
                span,
                size.origin,
            )
        };
        let (length, count) = (
            size.length(),
            size.known.map(|count| u64::try_from(count).map_err(|_| negative(count))).transpose()?,
        );
        let (menu, mut table) = (self.menu(&read.items)?, None);
        if read.items.effects.is_moves_alone() && read.items.effects.contains(Effects::MOVES) {
            let shape = self.need_grid(span)?;
            let has_plain_codes = read.format == MoveFormat::Words && read.labels.is_empty();
            if self.machine.is_lazy() && has_plain_codes && length.stated() >= Some(FEWEST_WORTH_A_TABLE) {
                table = self.code_table(&menu, shape);
            }
        }
        self.input.has_labels = !read.labels.is_empty();
        let (format, labels, is_count_stated) = (read.format, &read.labels, length.stated().is_some());
        let request = MovesRequest {
            read: span,
            format,
            labels,
            count,
            is_count_stated,
            until: read.until.as_ref(),
            items: menu.count,
        };
        let started = self.input.answers.recording().map_or(Ok(()), |record| record.start_moves(&request));
        started.map_err(|error| self.environment.explain(error, span, "read here"))?;
        let stream = &mut MoveStream { menu, request, length, index: 0, has_ended: false, is_stopped: false };
        let flow = self.take_moves(stream, table.as_ref());
        self.machine.state.variables.release(&read.items.own_grids);
        self.input.origin_of_code = None;
        flow
    }

    fn take_moves(&mut self, stream: &mut MoveStream<'_>, table: Option<&CodeTable>) -> Flow {
        let (MovesRequest { read, count, .. }, monitor) = (stream.request, self.machine.monitor);
        loop {
            monitor.progress().offer(|| Some(Wanted::Move { index: stream.index, count }.to_string()));
            monitor.check()?;
            match self.with_retries(Retry::Move, |this| this.take_move(stream)) {
                Err(Exit::Leave(Leave::Script)) if self.input.is_recorded => stream.is_stopped = true,
                flow => flow?,
            }
            if stream.has_ended {
                break;
            }
            stream.index += 1;
            if let Some((table, count)) = table.zip(count).filter(|_| !self.machine.is_followed) {
                let folded = self.input.answers.fold_codes(table, count - stream.index);
                self.move_cells(read, |target, monitor| {
                    target.apply_symmetry(folded.symmetry, folded.count.into(), monitor)
                })?;
                stream.index += folded.count;
            }
        }
        self.check_count(stream.length, stream.index, Wanted::MoveCount, read)?;
        if stream.is_stopped { Err(Exit::Leave(Leave::Script)) } else { Ok(()) }
    }

    /// Reads the next move and carries it out, or finds that there is none.
    #[inline]
    fn take_move(&mut self, stream: &mut MoveStream<'_>) -> Flow {
        let read = stream.request.read;
        let code = self.input.answers.next_move(&stream.request, stream.index);
        let Some(code) = code.map_err(|error| self.environment.explain(error, read, "read here"))? else {
            stream.has_ended = true;
            return Ok(());
        };
        self.check_one_more(stream.length, stream.index, Wanted::MoveCount, read)?;
        self.input.origin_of_code = Some(self.input.last_answer(read));
        let Some((group, index)) = stream.menu.item(code) else {
            let wanted = stream.request.list().wanted(stream.index).to_string();
            let error = Error::new(RunError::UnknownCode { wanted, code, codes: stream.menu.count });
            return Err(self.blame(error, read, self.input.origin_of_code).into());
        };
        if let Some(label) = &group.statement.as_read {
            self.fill_holes(label, read)?;
        }
        if stream.is_stopped { Ok(()) } else { self.run_item(group, index) }
    }

    /// The table for the kernel, if every item is the same whole-grid symmetry whichever way round
    /// the grid lies. An item that fails is no error yet, since no code may ever pick it.
    fn code_table(&mut self, menu: &Menu<'_>, shape: Shape) -> Option<CodeTable> {
        let codes = i64::try_from(menu.count).ok().filter(|&count| count <= CodeTable::MAX_CODES as i64)?;
        let sides = *self.machine.sides();
        let mut symmetry_of = |code: i64, shape: Shape| -> Option<Symmetry> {
            let (group, index) = menu.item(code)?;
            self.plan(shape, sides, |this| this.run_item(group, index)).ok()?.symmetry()
        };
        let agreed = |code: i64| {
            symmetry_of(code, shape).filter(|&one| Some(one) == symmetry_of(code, shape.transposed()))
        };
        Some(CodeTable::new((1..=codes).map(agreed).collect::<Option<_>>()?, Kernel::Vector))
    }
}

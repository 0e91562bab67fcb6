//! Where the machine is, in the script's terms: for an error on its way out, and for progress.

use std::mem;

use super::code::{Counters, EnclosureKind, LoopBody};
use super::fault::{Exit, Flow};
use super::machine::Machine;
use super::op::{Address, Op, Register};
use crate::action::Leave;
use crate::base::diagnostic::abridged;
use crate::base::source::Source;
use crate::ir::Variable;

impl Machine<'_> {
    /// Takes `exit` out of the blocks, loops and calls around `at`, as far as a routine that started with
    /// `depth` calls under way. It moves `at` to where a `break`, a `continue` or a `return` goes on. Anything else
    /// comes back, with `at` at the routine's own op that it came through.
    #[cold]
    pub fn unwind(&mut self, mut exit: Exit, at: &mut Address, depth: usize, source: &Source) -> Flow {
        let code = self.code;
        let mut was_recursive = false;
        loop {
            // Of a recursion, only the last call with its loops, and the first call, are worth showing.
            let is_recursive = self.frames.is_recursive();
            let is_shown = !is_recursive || matches!(&exit, Exit::Error(error) if error.places() <= 1);
            let shows_loops = !mem::replace(&mut was_recursive, is_recursive) && is_shown;
            for enclosure in code.enclosures_of(*at) {
                match (enclosure, exit) {
                    (EnclosureKind::Loop(body), Exit::Leave(leave @ (Leave::Pass | Leave::Loop))) => {
                        *at = if leave == Leave::Pass { body.next_pass } else { body.exit };
                        return Ok(());
                    }
                    (EnclosureKind::Loop(body), Exit::Error(error))
                        if shows_loops && !self.is_between_passes(*at, body) =>
                    {
                        exit = error.at(source.excerpt(body.span, self.pass_of(body, source))).into();
                    }
                    (EnclosureKind::Loop(_), other) => exit = other,
                    (EnclosureKind::Grids(grids), other) => {
                        self.state.variables.release(grids);
                        exit = other;
                    }
                }
            }
            let Some(function) = self.frames.function().filter(|_| self.depth() > depth) else {
                return Err(exit);
            };
            let parameters = &code.functions[function as usize].parameters;
            let values =
                (is_shown && matches!(exit, Exit::Error(_))).then(|| self.values_of(parameters, source));
            *at = self.leave();
            exit = match (exit, values) {
                (Exit::Leave(Leave::Call), _) => {
                    *at += 1;
                    return Ok(());
                }
                (Exit::Error(error), Some(values)) => {
                    let with = if parameters.is_empty() { "" } else { " with " };
                    error.at(source.excerpt(code.site(*at).span, format!("called here{with}{values}"))).into()
                }
                (other, _) => other,
            };
        }
    }

    fn is_between_passes(&self, at: Address, body: &LoopBody) -> bool {
        matches!(self.code.ops[at as usize], Op::Pass { .. } | Op::LoopNext { .. })
            && self.code.site(at).span == body.span
    }

    fn pass_of(&self, body: &LoopBody, source: &Source) -> String {
        match &body.counters {
            Counters::For(counters, _) => format!("with {}", self.values_of(counters, source)),
            Counters::While { pass } => format!("in pass {}", self.shown(*pass)),
            Counters::Repeat { pass, total } => format!("in {}", self.pass_out_of(*pass, *total)),
        }
    }

    fn pass_out_of(&self, pass: Register, total: Register) -> String {
        let total = self.whole(total).filter(|&total| total > 0).map(|total| format!(" of {total}"));
        format!("pass {}{}", self.shown(pass), total.unwrap_or_default())
    }

    /// "a = 1, b = 2".
    fn values_of(&self, variables: &[Variable], source: &Source) -> String {
        let value = |it: &Variable| {
            format!("{} = {}", abridged(source.slice(it.span)), self.shown(Register::of(it.id)))
        };
        variables.iter().take(8).map(value).collect::<Vec<_>>().join(", ")
    }

    pub fn shown(&self, register: Register) -> String {
        self.state.variables.shown(register)
    }

    /// Tells whoever is waiting which pass the outermost loop around `at` is in.
    #[inline]
    pub fn report_progress(&self, at: Address) {
        self.monitor.progress().offer(|| self.progress(at));
    }

    #[cold]
    fn progress(&self, at: Address) -> Option<String> {
        let outermost = |at: Address| {
            let loops = self.code.enclosures_of(at);
            loops.filter_map(|it| if let EnclosureKind::Loop(body) = it { Some(body) } else { None }).last()
        };
        Some(match self.frames.callers().chain([at]).find_map(outermost)?.counters {
            Counters::For(_, counted) => {
                let counted = &self.code.loops[counted? as usize];
                let numbers = self.numbers_of(counted).ok()?;
                let done =
                    self.integer(counted.counter).ok()?.abs_diff(numbers.first) / numbers.step.unsigned_abs();
                format!("pass {} of {}", done + 1, numbers.count())
            }
            Counters::While { pass } => format!("pass {} of a `while`", self.shown(pass)),
            Counters::Repeat { pass, total } => self.pass_out_of(pass, total),
        })
    }
}

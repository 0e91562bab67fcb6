//! When whoever reads the output has seen enough, the run ends, unless a `save` or an `assert` is
//! still to come. Then only the printing does.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::source::Span;
use crate::ir::{Action, Block, Effects, Program, Statement};

/// Knows which prints a run must go on after. It looks at the program only once a pipe has closed.
pub struct Outlook<'a> {
    program: &'a Program,
    followed: Option<FxHashSet<Span>>,
}

impl<'a> Outlook<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, followed: None }
    }

    /// Whether a `save` or an `assert` can run after the statement at `span`, which prints.
    pub fn goes_on_after(&mut self, span: Span) -> bool {
        let followed = self.followed.get_or_insert_with(|| {
            let mut survey = Survey::default();
            survey.block(&self.program.body, false);
            survey.followed
        });
        followed.contains(&span)
    }
}

/// One walk over a program. A `def` may be called from many places, so blocks are remembered.
#[derive(Default)]
struct Survey {
    /// The printing statements that something which must run can follow.
    followed: FxHashSet<Span>,
    walked: FxHashSet<(*const Block, bool)>,
    must_run: FxHashMap<*const Block, bool>,
}

impl Survey {
    /// `is_followed` says whether anything must run after the block.
    fn block(&mut self, block: &Block, mut is_followed: bool) {
        if !self.walked.insert((ptr::from_ref(block), is_followed)) {
            return;
        }
        for statement in block.statements.iter().rev() {
            let must_run = self.must_run(statement);
            if let Some(action) = statement.action()
                && statement.effects().intersects(Effects::PRINTS | Effects::SAVES)
            {
                self.followed.extend(is_followed.then_some(statement.span));
                let runs_once = matches!(action, Action::Group(_) | Action::If(_) | Action::Call(_));
                for inner in entered_by(action) {
                    self.block(inner, is_followed || (must_run && !runs_once));
                }
            }
            is_followed |= must_run;
        }
    }

    /// Whether it is, or can reach, an `assert` or a `save` that does more than print.
    fn must_run(&mut self, statement: &Statement) -> bool {
        match statement.action().filter(|_| statement.effects().intersects(Effects::SAVES | Effects::ASSERTS))
        {
            None => false,
            Some(Action::Assert(_)) => true,
            Some(Action::Save(file)) => file.path != "/dev/stdout",
            Some(action) => entered_by(action).into_iter().any(|block| {
                let known = self.must_run.get(&ptr::from_ref(block)).copied();
                let found =
                    known.unwrap_or_else(|| block.statements.iter().any(|inner| self.must_run(inner)));
                *self.must_run.entry(ptr::from_ref(block)).or_insert(found)
            }),
        }
    }
}

fn entered_by(action: &Action) -> Vec<&Block> {
    if let Action::Call(call) = action { vec![&call.definition.body] } else { action.blocks() }
}

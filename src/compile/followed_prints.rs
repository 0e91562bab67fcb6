//! When whoever reads the output has seen enough, the run ends, unless a `save` or an `assert` is
//! still to come. Then only the printing does.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::action::Action;
use crate::base::source::Span;
use crate::ir::{Block, Effects, Functions, Statement, StatementKind};

/// The printing statements of `body` after which a `save` or an `assert` can run.
pub fn followed_prints(body: &Block, functions: &Functions) -> FxHashSet<Span> {
    let (followed, walked, must_run) = Default::default();
    let mut survey = PrintSurvey { functions, followed, walked, must_run };
    if body.effects().intersects(Effects::SAVES | Effects::ASSERTS) {
        survey.block(body, false);
    }
    survey.followed
}

/// One walk over a program. A `def` may be called from many places, so blocks are remembered.
struct PrintSurvey<'a> {
    functions: &'a Functions,
    followed: FxHashSet<Span>,
    walked: FxHashSet<(*const Block, bool)>,
    must_run: FxHashMap<*const Block, bool>,
}

impl<'a> PrintSurvey<'a> {
    /// `is_followed` says whether anything must run after the block.
    fn block(&mut self, block: &'a Block, mut is_followed: bool) {
        use StatementKind::{Call, Group, If};
        if !self.walked.insert((ptr::from_ref(block), is_followed)) {
            return;
        }
        for statement in block.statements.iter().rev() {
            let must_run = self.must_run(statement);
            if statement.effects.intersects(Effects::PRINTS | Effects::SAVES) {
                self.followed.extend(is_followed.then_some(statement.span));
                let runs_once = matches!(statement.kind, Group(_) | If(..) | Call(..));
                for inner in self.entered_by(statement) {
                    self.block(inner, is_followed || (must_run && !runs_once));
                }
            }
            is_followed |= must_run;
        }
    }

    /// Whether it is, or can reach, an `assert` or a `save` that does more than print.
    fn must_run(&mut self, statement: &'a Statement) -> bool {
        match &statement.kind {
            _ if !statement.effects.intersects(Effects::SAVES | Effects::ASSERTS) => false,
            StatementKind::Assert(_) => true,
            StatementKind::Act(action) => {
                !matches!(&**action, Action::Save(file) if file.path == "/dev/stdout")
            }
            _ => self.entered_by(statement).into_iter().any(|block| {
                let known = self.must_run.get(&ptr::from_ref(block)).copied();
                let found =
                    known.unwrap_or_else(|| block.statements.iter().any(|inner| self.must_run(inner)));
                *self.must_run.entry(ptr::from_ref(block)).or_insert(found)
            }),
        }
    }

    fn entered_by(&self, statement: &'a Statement) -> Vec<&'a Block> {
        match statement.kind {
            StatementKind::Call(function, _) => vec![&self.functions.get(function).body],
            _ => statement.blocks(),
        }
    }
}

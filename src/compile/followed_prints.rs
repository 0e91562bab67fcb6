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
        use StatementKind::{Group, If};
        if !self.walked.insert((ptr::from_ref(block), is_followed)) {
            return;
        }
        for statement in block.statements.iter().rev() {
            let must_run = self.must_run(statement);
            if statement.effects.intersects(Effects::PRINTS | Effects::SAVES) {
                self.followed.extend(is_followed.then_some(statement.span));
                let runs_once = match &statement.kind {
                    StatementKind::Evaluate(_) => self.entered_by(statement).len() == 1,
                    kind => {
                        matches!(kind, Group(_))
                            || matches!(kind, If(..))
                                && self.entered_by(statement).len() == statement.blocks().len()
                    }
                };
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
            StatementKind::Act(action) if let Action::Save(file) = &**action => file.path != "/dev/stdout",
            StatementKind::Act(action) if let Action::Assert(_) = **action => true,
            _ => self.entered_by(statement).into_iter().any(|block| {
                if let Some(&known) = self.must_run.get(&ptr::from_ref(block)) {
                    return known;
                }
                // A call from inside itself takes the safe answer.
                self.must_run.insert(ptr::from_ref(block), true);
                let found = block.statements.iter().any(|inner| self.must_run(inner));
                self.must_run.insert(ptr::from_ref(block), found);
                found
            }),
        }
    }

    fn entered_by(&self, statement: &'a Statement) -> Vec<&'a Block> {
        let mut blocks = statement.blocks();
        blocks.extend(statement.calls().into_iter().map(|(function, _)| &self.functions.get(function).body));
        blocks
    }
}

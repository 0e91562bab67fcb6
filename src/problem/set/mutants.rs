//! The script with one op made wrong. A case that tells it from the script would catch a program with that mistake.

use rustc_hash::{FxHashMap, FxHashSet};

use super::profile::{Feature, Kind};
use crate::problem::case::Case;
use crate::problem::draw::Dice;
use crate::problem::generator::Generator;
use crate::runtime::TextInput;
use crate::vm::{Code, Coverage, Meter, Mutation, MutationKind, Op, OpCoverage};

/// One that so many cases could not tell apart is taken to be the same as the script.
const MOST_TRIES: u32 = 60;
/// One that falls to fewer is caught by any set.
const FEWEST_TELLING_TRIES: u32 = 2;

/// How often each has been tried in vain. One that has been told apart is tried no more.
#[derive(Default)]
pub struct Mutants(FxHashMap<Mutation, u32>);

impl Mutants {
    /// Runs `case` on up to `count` mutants that it reaches, and says of each whether its answer differed.
    pub fn try_some(
        &self,
        case: &Case,
        count: usize,
        generator: &Generator<'_>,
        dice: &mut Dice,
    ) -> Vec<(Mutation, bool)> {
        let mut living = reached(&case.work.ops, &generator.solver.program.code);
        living.retain(|mutation| self.0.get(mutation).is_none_or(|&tries| tries < MOST_TRIES));
        dice.shuffle(&mut living);
        living
            .into_iter()
            .take(count)
            .map(|mutation| (mutation, differs(case, mutation, generator)))
            .collect()
    }

    /// Notes one result of [`Self::try_some`], and gives the feature that the case has earned by it.
    pub fn note(&mut self, (mutation, differs): (Mutation, bool)) -> Option<Feature> {
        let tries = self.0.entry(mutation).or_default();
        let before = std::mem::replace(tries, if differs { MOST_TRIES } else { *tries + 1 });
        let detail = match mutation.kind {
            MutationKind::WrongAt(gap) => gap,
            MutationKind::LeftOut | MutationKind::EndsEarly => 0,
        };
        let is_telling = differs && (FEWEST_TELLING_TRIES..MOST_TRIES).contains(&before);
        is_telling.then_some(Feature { kind: Kind::Mutant, site: mutation.at, detail })
    }
}

/// Those that would have made a difference to an op of the run that `ops` are of.
fn reached(ops: &[OpCoverage], code: &Code) -> Vec<Mutation> {
    let (mut mutations, mut defined) = (Vec::new(), FxHashSet::default());
    for ((at, met), &op) in (0..).zip(ops).zip(&code.ops) {
        let whole = match op {
            Op::Store { .. } | Op::StoreNth { .. } => Some(MutationKind::LeftOut),
            // The first copy to a variable may be its definition, which no program can leave out.
            Op::Copy { to, .. } if to.index() <= code.variables && !defined.insert(to.0) => {
                Some(MutationKind::LeftOut)
            }
            Op::Task { task, .. } if code.tasks[task as usize].may_change_cells() => {
                Some(MutationKind::LeftOut)
            }
            Op::LoopNext { .. } if met.runs > 1 => Some(MutationKind::EndsEarly),
            _ => None,
        };
        let edges = (1..=3).filter(|&gap| met.has_met(gap)).map(MutationKind::WrongAt);
        mutations.extend(
            whole.filter(|_| met.runs > 0).into_iter().chain(edges).map(|kind| Mutation { at, kind }),
        );
    }
    mutations
}

/// A mutant that fails, or takes far longer than the script, differs too. `generator` pays for the run.
fn differs(case: &Case, mutation: Mutation, generator: &Generator<'_>) -> bool {
    let mut coverage = Coverage::new(&generator.solver.program.code);
    coverage.mutation = Some(mutation);
    let mut meter = Meter::new(2 * case.work.steps, Some(coverage));
    let answer = generator.solver.metered_answer(&mut TextInput::new("input", &case.input[..]), &mut meter);
    generator.meter.borrow_mut().spend(meter.steps.max(case.work.steps / 2));
    !answer.is_ok_and(|answer| answer == case.answer)
}

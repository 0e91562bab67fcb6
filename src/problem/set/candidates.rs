//! Inputs that may go into a set, and how several are made at once.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use super::profile::Profile;
use super::reach::Reach;
use crate::base::diagnostic::Error;
use crate::base::workers::share_with_copies;
use crate::problem::case::Case;
use crate::problem::generator::Generator;
use crate::problem::outline::Outline;
use crate::problem::record::Record;
use crate::vm::OpCoverage;

/// Where plain work would be more than this, people's programs have fast paths too.
const MOST_PLAIN_STEPS: u64 = 8_000_000;
/// A case is large above either: in bytes, or in weight.
const LONGEST_SMALL_INPUT: usize = 4096;
const HEAVIEST_SMALL_CASE: u64 = 500_000;

/// An input, its right answer, and how far it goes.
pub struct TestCase {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub reach: Reach,
}

impl TestCase {
    pub(super) fn of(case: Case, outline: &Outline) -> Self {
        Self { reach: Reach::of(&case, outline), input: case.input, answer: case.answer }
    }
}

pub struct Candidate {
    pub test: TestCase,
    /// What the script took.
    pub steps: u64,
    /// About what a person's program would take.
    pub weight: u64,
    /// How many numbers it has, and what its searches for the fewest moves would take such a program.
    pub count: usize,
    pub search_weight: u64,
    /// Of one that showed nothing new, only the kind of its answer is kept.
    pub profile: Profile,
    /// Both are empty, unless it may be edited.
    pub record: Record,
    pub clues: Clues,
}

/// What each op was last busy with, which is often what ended a loop.
#[derive(Default)]
pub struct Clues {
    /// The two sides of each comparison.
    pub comparisons: Vec<[i64; 2]>,
    /// The row and the column of each cell that was read; or 1, and its number in reading order.
    pub cells: Vec<[i64; 2]>,
}

impl Candidate {
    pub fn of(case: Case, generator: &Generator<'_>) -> Self {
        let profile = Profile::of(&case, generator);
        Self::with_profile(case, profile, generator)
    }

    pub fn with_profile(case: Case, profile: Profile, generator: &Generator<'_>) -> Self {
        let reach = Reach::of(&case, &generator.outline);
        let Case { input, answer, record, work } = case;
        let test = TestCase { input, answer, reach };
        let (compared, read) =
            work.ops.iter().filter(|op| op.operands.is_some()).partition(|op| op.gaps != 0);
        let operands = |ops: Vec<&OpCoverage>| ops.into_iter().filter_map(|op| op.operands).collect();
        let clues = Clues { comparisons: operands(compared), cells: operands(read) };
        let weight = work.steps + work.plain_steps.min(MOST_PLAIN_STEPS);
        let (count, search_weight) = (record.count(), work.search_steps.min(MOST_PLAIN_STEPS / 2));
        Self { test, steps: work.steps, weight, count, search_weight, profile, record, clues }
    }

    pub fn is_large(&self) -> bool {
        self.test.input.len() > LONGEST_SMALL_INPUT || self.weight > HEAVIEST_SMALL_CASE
    }
}

/// What `work` makes of each of `jobs`, with the steps that it took. Each has a generator of its own, which
/// gives up after the steps that come with the job. So the results do not hang on the number of cores.
pub fn make_all<Job: Sync, Made: Send + Sync>(
    generator: &Generator<'_>,
    jobs: &[(Job, u64)],
    work: impl Fn(&Generator<'_>, &Job) -> Made + Sync,
) -> Result<Vec<(Made, u64)>, Error> {
    let (session, program, outline) =
        (generator.solver.session, generator.solver.program, &generator.outline);
    let results = Vec::from_iter(jobs.iter().map(|_| OnceLock::new()));
    let Ok(()) = share_with_copies(
        session.settings.threads_on(session.host()),
        jobs.iter().zip(&results),
        Generator::counting_session(session),
        |session, ((job, most_steps), result)| {
            let generator = Generator::covering(session, program, Arc::clone(outline), *most_steps);
            result.get_or_init(|| (work(&generator, job), generator.steps()));
            Ok::<(), Infallible>(())
        },
    );
    generator.solver.monitor.check().map_err(Error::new)?;
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
}

//! The largest inputs: each way of being large, with runs, alternations and extremes of what is read.

use super::candidates::{Candidate, make_all};
use crate::base::diagnostic::Error;
use crate::problem::draw::{Dice, Recipe, Size, Values};
use crate::problem::generator::Generator;
use crate::problem::record::Record;

/// The lines share this equally, by the weight of their cases.
pub const STEPS: u64 = 80_000_000;
const MOST_CASES_IN_A_LINE: usize = 16;
/// So many sizes get a line in which they alone are large.
const MOST_SINGLED_OUT: usize = 6;
const LINES_OF_MODELS: usize = 4;

const PLAIN: &[Values] =
    &[Values::Distinct, Values::Repeating(1), Values::Varied, Values::Repeating(2), Values::Varied];
/// For a size that alone is large. One move again and again shows the most, and which move matters.
const RUNS: &[Values] = &[
    Values::Repeating(1),
    Values::Distinct,
    Values::Repeating(1),
    Values::Repeating(1),
    Values::Repeating(2),
];
const FEWEST_RUNS: usize = 4;
const EXTREME: &[Values] = &[Values::Highest, Values::Varied, Values::Lowest, Values::Varied];

/// Cases of one size. After its own values, they are varied and repeating in turn.
struct Line {
    size: Size,
    values: &'static [Values],
    follows_models: bool,
    made: usize,
    spent: u64,
}

/// The cases, with the very largest first; or none, and why that one cannot be made. Some are like
/// the `models`, in which something went on for long. With `None` for those, the very largest is all.
pub fn large_cases(
    generator: &Generator<'_>,
    seed: u64,
    models: Option<&[&Record]>,
    progress: &dyn Fn(u64),
) -> Result<(Vec<Candidate>, Option<Error>), Error> {
    let mut lines =
        Vec::from_iter(sizes(generator).into_iter().map(|(size, values)| Line::new(size, values)));
    let (is_thorough, models) = (models.is_some(), models.unwrap_or_default());
    if !models.is_empty() {
        lines.extend(
            [(); LINES_OF_MODELS].map(|()| Line { follows_models: true, ..Line::new(Size::NearMax, PLAIN) }),
        );
    }
    lines.truncate(if is_thorough { usize::MAX } else { 1 });
    let (mut dice, mut cases, mut most_steps) = (Dice::new(seed), Vec::new(), u64::MAX);
    // As in the ranking, any case may cost a program as much as the longest search.
    let mut longest_search = 0;
    loop {
        progress(lines.iter().map(|line| line.spent).sum());
        let share = STEPS / lines.len() as u64;
        // The very largest go ahead, whatever they cost.
        let goes =
            |line: &&mut Line| if cases.is_empty() { line.size.is_largest() } else { line.has_room(share) };
        let mut going = Vec::from_iter(lines.iter_mut().filter(goes));
        let jobs = Vec::from_iter(going.iter().map(|line| {
            let model = line.follows_models.then(|| dice.any_of(models).copied()).flatten();
            ((line.recipe(dice.seed()), model), most_steps)
        }));
        let made = make_all(generator, &jobs, |generator, &(recipe, model)| {
            generator.generate_like(recipe, model).map(|case| {
                let side = most_even_side(&case.record);
                (Candidate { record: Record::default(), ..Candidate::of(case, generator) }, side)
            })
        })?;
        let searches = made.iter().filter_map(|(made, _)| Some(made.as_ref().ok()?.0.search_weight));
        longest_search = searches.fold(longest_search, u64::max);
        let mut square = None;
        for (line, (made, steps)) in going.iter_mut().zip(made) {
            line.made += 1;
            line.spent +=
                steps.max(made.as_ref().map_or(0, |(candidate, _)| candidate.weight)).max(longest_search);
            match made {
                Ok((candidate, side)) => {
                    square = square.or(side.filter(|_| cases.is_empty()));
                    // If those were dear, there is room only for lines that are far cheaper.
                    most_steps = most_steps.min(if steps > STEPS / 2 { share } else { STEPS / 2 });
                    cases.push(candidate);
                }
                Err(error) if cases.is_empty() => return Ok((cases, Some(error))),
                Err(_) => {}
            }
        }
        if going.is_empty() || !is_thorough {
            return Ok((cases, None));
        }
        lines.extend(square.map(|side| Line::new(Size::Square(side), PLAIN)));
    }
}

fn sizes(generator: &Generator<'_>) -> Vec<(Size, &'static [Values])> {
    let sizes = Vec::from_iter(generator.outline.read_sizes());
    let mut lines = vec![(Size::Max, PLAIN), (Size::Max, EXTREME)];
    if sizes.iter().any(|&size| generator.outline.counts_tests(size)) {
        lines.push((Size::OneLargeTest, PLAIN));
    }
    lines.extend((!sizes.is_empty()).then_some((Size::NearMax, PLAIN)));
    let singled_out = sizes.iter().take(MOST_SINGLED_OUT).filter(|_| sizes.len() > 1);
    lines.extend(singled_out.map(|&size| (Size::Only(size), RUNS)));
    lines
}

/// If the largest grid of `record` is long and thin, the side of a square with as many cells.
fn most_even_side(record: &Record) -> Option<i64> {
    let shape = record.grids().map(|(_, grid)| grid.shape).max_by_key(|shape| shape.area())?;
    (shape.rows.max(shape.cols) > 2 * shape.rows.min(shape.cols)).then(|| shape.area().isqrt() as i64)
}

impl Line {
    fn new(size: Size, values: &'static [Values]) -> Self {
        Self { size, values, follows_models: false, made: 0, spent: 0 }
    }

    /// Whether another case like those so far would fit in `share`. A few runs need only fit one by one.
    fn has_room(&self, share: u64) -> bool {
        let Some(each) = self.spent.checked_div(self.made as u64) else { return true };
        let is_owed = self.values == RUNS && self.made < FEWEST_RUNS;
        self.made < MOST_CASES_IN_A_LINE && each + if is_owed { 0 } else { self.spent } <= share
    }

    fn recipe(&self, seed: u64) -> Recipe {
        let later = [Values::Varied, Values::Varied, Values::Repeating(1)][self.made % 3];
        Recipe { seed, size: self.size, values: self.values.get(self.made).copied().unwrap_or(later) }
    }
}

//! The largest inputs: each way of being large, with runs, alternations and extremes of what is read.

use super::candidates::{Candidate, make_all};
use super::rehearsal::telling_patterns;
use crate::base::diagnostic::Error;
use crate::grid::Shape;
use crate::ir::VariableId;
use crate::problem::draw::{Dice, Pattern, Recipe, Size, Values};
use crate::problem::generator::Generator;
use crate::problem::outline::Outline;
use crate::problem::record::Record;

/// For all the lines, by the weight of their cases, besides what exploring hands over.
pub const STEPS: u64 = 80_000_000;
/// A line may spend this much, whatever the others have. One in which a count alone is large may spend
/// more, since it is the cheapest way to a long run of each label.
const LEAST_SHARE: u64 = STEPS / 10;
const LEAST_SHARE_OF_A_COUNT: u64 = STEPS / 4;
const MOST_CASES_IN_A_LINE: u64 = 14;
/// So many sizes get a line in which they alone are large, and so many sides one in which they alone are small.
const MOST_SINGLED_OUT: usize = 6;
const MOST_NARROWED: usize = 2;
const LINES_OF_MODELS: usize = 4;

#[derive(Default)]
pub struct LargeCases {
    /// The very largest is first.
    pub cases: Vec<Candidate>,
    /// Why that one cannot be made. There are then no others.
    pub failure: Option<Error>,
}

/// Cases of one size.
struct Line {
    size: Size,
    /// Those of its first cases. Most of the rest are varied.
    values: Vec<Values>,
    least_share: u64,
    follows_models: bool,
    made: u64,
    spent: u64,
    /// Whether its first case could not be made.
    has_failed: bool,
}

/// Makes the cases of lines, and keeps their accounts.
struct Maker<'a> {
    generator: &'a Generator<'a>,
    dice: Dice,
    models: &'a [&'a Record],
    lines: Vec<Line>,
    large: LargeCases,
    /// Of the very largest case.
    extent: Extent,
    /// As in the ranking, any case may cost a program as much as the longest search.
    longest_search: u64,
}

/// What a case says about other ways to be as large.
#[derive(Default)]
struct Extent {
    /// Of its largest grid.
    shape: Option<Shape>,
    /// The sides that were above their lowest when they were first read.
    long_sides: Vec<VariableId>,
}

/// The very largest case alone, as [`large_cases`] has it.
pub fn largest_case(generator: &Generator<'_>, seed: u64) -> Result<LargeCases, Error> {
    let mut maker = Maker::new(generator, seed, &[]);
    maker.make(&[(0, u64::MAX)])?;
    Ok(maker.large)
}

/// Cases for about `steps`. Some are like the `models`, in which something went on for long.
pub fn large_cases(
    generator: &Generator<'_>,
    seed: u64,
    steps: u64,
    models: &[&Record],
    progress: &dyn Fn(u64),
) -> Result<LargeCases, Error> {
    let (patterns, rehearsed) = telling_patterns(generator, seed)?;
    let (mut maker, steps) = (Maker::new(generator, seed, models), steps.saturating_sub(rehearsed));
    // Three lines of the very largest deal the patterns out among them.
    let hand = |first: usize| patterns.iter().copied().skip(first).step_by(3);
    maker.lines =
        vec![Line::new(Size::Max, [Pattern::FREE].into_iter().chain(hand(2))), Line::new(Size::Max, hand(0))];
    if generator.outline.read_sizes().any(|size| generator.outline.counts_tests(size)) {
        maker
            .lines
            .push(Line::new(Size::OneLargeTest, [Pattern::FREE].into_iter().chain(patterns.iter().copied())));
    }
    // Those so far go ahead, whatever they cost.
    maker.make(&Vec::from_iter((0..maker.lines.len()).map(|line| (line, u64::MAX))))?;
    if maker.large.failure.is_some() {
        return Ok(maker.large);
    }
    let cheapest = maker.lines.iter().filter_map(Line::each).min().unwrap_or(0);
    maker.lines.push(Line::new(Size::Max, hand(1)));
    maker.add_other_shapes(&patterns);
    loop {
        progress(maker.spent());
        let mut turns = maker.first_turns(steps, cheapest);
        if turns.is_empty() {
            turns = maker.later_turns(steps);
        }
        if turns.is_empty() {
            return Ok(maker.large);
        }
        maker.make(&turns)?;
    }
}

impl<'a> Maker<'a> {
    fn new(generator: &'a Generator<'a>, seed: u64, models: &'a [&'a Record]) -> Self {
        let (lines, (large, extent, longest_search)) =
            (vec![Line::new(Size::Max, [Pattern::FREE])], Default::default());
        Self { generator, dice: Dice::new(seed), models, lines, large, extent, longest_search }
    }

    /// Adds them in the order in which they get a case, if not all can.
    fn add_other_shapes(&mut self, patterns: &[Pattern]) {
        let outline = &self.generator.outline;
        let all = Vec::from_iter(outline.read_sizes());
        let singled_out = all.iter().copied().take(MOST_SINGLED_OUT).filter(|_| all.len() > 1);
        let (sides, counts): (Vec<_>, Vec<_>) = singled_out.partition(|&size| outline.is_side(size));
        // Where a count alone is large, free values would show little that they have not shown already.
        let (longest, others) = patterns.split_at(patterns.len().min(1));
        for count in counts {
            let line = Line::new(Size::Only(count), others.iter().chain(longest).copied());
            self.lines.push(Line { least_share: LEAST_SHARE_OF_A_COUNT, ..line });
        }

        let narrowed = sides
            .iter()
            .take(MOST_NARROWED)
            .filter(|it| sides.len() > 1 && self.extent.long_sides.contains(it));
        let mut sizes = Vec::from_iter(narrowed.copied().map(Size::Narrow));
        sizes.extend(sides.into_iter().map(Size::Only));
        let thin = self.extent.shape.filter(|it| it.rows.max(it.cols) > 2 * it.rows.min(it.cols));
        sizes.extend(thin.map(|shape| Size::Square(shape.area().isqrt() as i64)));
        sizes.extend((!all.is_empty()).then_some(Size::NearMax));
        let plain = sizes.len();
        sizes.extend([Size::NearMax; LINES_OF_MODELS].into_iter().filter(|_| !self.models.is_empty()));
        for (place, &size) in sizes.iter().enumerate() {
            // Each starts elsewhere among the patterns, so that a few cases from each have them all.
            let (before, after) = others.split_at(place * others.len() / sizes.len());
            let follows_models = place >= plain;
            let longest = longest.iter().filter(|_| size != Size::NearMax);
            let patterns = [&Pattern::FREE].into_iter().chain(longest).chain(after).chain(before).copied();
            self.lines.push(Line { follows_models, ..Line::new(size, patterns) });
        }
    }

    fn spent(&self) -> u64 {
        self.lines.iter().map(|line| line.spent).sum()
    }

    /// The next lines without a case, as many as fit in `steps` at `each`. Once none would, those in which one
    /// size alone is large get a short try, since they may be far cheaper.
    fn first_turns(&self, steps: u64, each: u64) -> Vec<(usize, u64)> {
        let room = steps.saturating_sub(self.spent()) / each.max(1);
        let turn = |(place, line): (usize, &Line)| match (line.size, room) {
            _ if line.made > 0 => None,
            (Size::Only(_), 0) => Some((place, line.least_share)),
            (_, 0) => None,
            // With fewer tests in it, an input may be far dearer.
            (Size::Only(_) | Size::Narrow(_), _) => Some((place, (each + each / 2).max(line.least_share))),
            _ => Some((place, most_steps(each))),
        };
        self.lines.iter().enumerate().filter_map(turn).take(room.clamp(1, 64) as usize).collect()
    }

    /// The lines that get another case. The `steps` are shared equally, but what one cannot use goes to the others.
    fn later_turns(&self, steps: u64) -> Vec<(usize, u64)> {
        let turn = |(place, line): (usize, &Line)| {
            let each = line.each().filter(|_| line.made < MOST_CASES_IN_A_LINE)?;
            let share = line.spent + each;
            match self.lines.iter().map(|other| other.spent_of(share)).sum::<u64>() <= steps {
                true => Some((place, most_steps(each))),
                false => (share <= line.least_share).then_some((place, line.least_share)),
            }
        };
        self.lines.iter().enumerate().filter_map(turn).collect()
    }

    /// Makes a case for each of `turns`: the place of a line, and the steps after which it gives up.
    fn make(&mut self, turns: &[(usize, u64)]) -> Result<(), Error> {
        let jobs = Vec::from_iter(turns.iter().map(|&(place, most_steps)| {
            let line = &self.lines[place];
            let model = line.follows_models.then(|| self.dice.any_of(self.models).copied()).flatten();
            ((line.recipe(&mut self.dice), model), most_steps)
        }));
        let made = make_all(self.generator, &jobs, |generator, &(recipe, model)| {
            generator.generate_like(recipe, model).map(|case| {
                let extent = Extent::of(&case.record, &generator.outline);
                (Candidate { record: Record::default(), ..Candidate::of(case, generator) }, extent)
            })
        })?;
        let searches = made.iter().filter_map(|(made, _)| Some(made.as_ref().ok()?.0.search_weight));
        self.longest_search = searches.fold(self.longest_search, u64::max);
        for (&(place, _), (made, steps)) in turns.iter().zip(made) {
            let line = &mut self.lines[place];
            let (is_largest, weight) =
                (place == 0 && line.made == 0, made.as_ref().map_or(0, |(it, _)| it.weight));
            line.has_failed = line.made == 0 && made.is_err();
            line.made += 1;
            line.spent += steps.max(weight).max(self.longest_search);
            match made {
                Ok((candidate, extent)) => {
                    self.large.cases.push(candidate);
                    if is_largest {
                        self.extent = extent;
                    }
                }
                Err(error) if is_largest => {
                    self.large.failure = Some(error);
                    break;
                }
                Err(_) => {}
            }
        }
        Ok(())
    }
}

/// For a case like those that took `steps`. It may take far more, as when a search goes deeper.
fn most_steps(steps: u64) -> u64 {
    (steps + steps / 2).max(STEPS / 2)
}

impl Extent {
    fn of(record: &Record, outline: &Outline) -> Self {
        let sides = outline.read_sizes().filter(|&size| outline.is_side(size));
        let is_long = |side: &VariableId| {
            record.numbers().find(|(_, it)| it.variable == *side).is_some_and(|(_, it)| it.can_be_lowered)
        };
        let shape = record.grids().map(|(_, grid)| grid.shape).max_by_key(|shape| shape.area());
        Self { shape, long_sides: sides.filter(is_long).collect() }
    }
}

impl Line {
    /// A varied case follows every two of the `patterns`.
    fn new(size: Size, patterns: impl IntoIterator<Item = Pattern>) -> Self {
        let mut values = Vec::new();
        for pattern in patterns {
            values.extend((values.len() % 3 == 2).then_some(Values::Varied));
            values.push(Values::Patterned(pattern));
        }
        Self {
            size,
            values,
            least_share: LEAST_SHARE,
            follows_models: false,
            made: 0,
            spent: 0,
            has_failed: false,
        }
    }

    /// What a case of it costs, if it has made any.
    fn each(&self) -> Option<u64> {
        self.spent.checked_div(self.made).filter(|_| !self.has_failed)
    }

    /// What it would have spent in the end, if it might spend `share`.
    fn spent_of(&self, share: u64) -> u64 {
        let cases = |each: u64| {
            (share.saturating_sub(self.spent) / each.max(1)).min(MOST_CASES_IN_A_LINE - self.made)
        };
        self.spent + self.each().map_or(0, |each| each * cases(each))
    }

    fn recipe(&self, dice: &mut Dice) -> Recipe {
        let later = if self.made % 3 == 2 { Values::Patterned(Pattern::any(dice)) } else { Values::Varied };
        let values = self.values.get(self.made as usize).copied().unwrap_or(later);
        Recipe { seed: dice.seed(), size: self.size, values }
    }
}

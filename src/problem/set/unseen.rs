//! Cases of which no two have the same input.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::candidates::TestCase;
use super::profile::fingerprint;
use crate::base::diagnostic::Error;
use crate::problem::case::Case;
use crate::problem::draw::{Dice, Recipe, Size};
use crate::problem::generator::Generator;

/// A repeated input is drawn again this often, and as often again for each input so far: the last
/// of a problem's few inputs takes that long to turn up.
const TRIES: usize = 60;
const TRIES_FOR_EACH_INPUT: usize = 20;

pub struct UnseenInputs<'a> {
    generator: &'a Generator<'a>,
    seen: FxHashSet<u64>,
    is_exhausted: bool,
}

impl<'a> UnseenInputs<'a> {
    pub fn new(generator: &'a Generator<'a>) -> Self {
        Self { generator, seen: FxHashSet::default(), is_exhausted: false }
    }

    /// The case of `recipe`, or one as like it as is needed to have a new input. If there is none, a repeat.
    pub fn case(&mut self, recipe: Recipe) -> Result<Case, Error> {
        self.case_of(self.generator, recipe)
    }

    /// [`Self::case`], with how far it goes.
    pub fn test(&mut self, recipe: Recipe) -> Result<TestCase, Error> {
        self.covered(recipe).map(|case| TestCase::of(case, &self.generator.outline))
    }

    /// [`Self::case`], with what each op met.
    pub(super) fn covered(&mut self, recipe: Recipe) -> Result<Case, Error> {
        let session = Generator::counting_session(self.generator.solver.session);
        let generator = Generator::covering(
            &session,
            self.generator.solver.program,
            Arc::clone(&self.generator.outline),
            u64::MAX,
        );
        self.case_of(&generator, recipe)
    }

    /// Whether the problem seems to have no more inputs.
    pub(super) fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Whether `input` is new. From now on it is not.
    pub(super) fn insert(&mut self, input: &[u8]) -> bool {
        self.seen.insert(fingerprint(input))
    }

    fn case_of(&mut self, generator: &Generator<'_>, recipe: Recipe) -> Result<Case, Error> {
        let (case, mut dice) = (generator.generate(recipe)?, Dice::new(recipe.seed));
        let tries = if self.is_exhausted { 0 } else { TRIES + TRIES_FOR_EACH_INPUT * self.seen.len() };
        if self.insert(&case.input) {
            return Ok(case);
        }
        for attempt in 0..tries {
            let other = generator.generate(Recipe::new(dice.seed(), loosened(recipe.size, attempt as u64)));
            generator.solver.monitor.check().map_err(Error::new)?;
            if let Some(other) = other.ok().filter(|other| self.insert(&other.input)) {
                return Ok(other);
            }
        }
        self.is_exhausted = true;
        Ok(case)
    }
}

/// The size to try after `attempts` repeats: the same at first, and then ever further from it.
fn loosened(size: Size, attempts: u64) -> Size {
    const PATIENCE: u64 = 16;
    match size {
        Size::Lowest(count) if attempts < 3 * PATIENCE || attempts.is_multiple_of(2) => {
            Size::Lowest(count + attempts.saturating_sub(PATIENCE) / 4)
        }
        _ if attempts < PATIENCE / 2 => size,
        _ => Size::Spread(u64::MAX),
    }
}

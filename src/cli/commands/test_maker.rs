//! How `gen --out` and `export` make their tests, and what they say about them.

use crate::base::diagnostic::{Error, counted};
use crate::base::monitor::Monitor;
use crate::cli::error::Failure;
use crate::cli::terminal::console::Console;
use crate::problem::{CaseCount, Generator, Reach, TestCase, TestSet};

/// Goes through `count` tests, and shows its progress.
pub struct TestMaker<'a> {
    generator: &'a Generator<'a>,
    count: usize,
    monitor: &'a Monitor,
    choosing: Box<dyn Fn(u64) + 'a>,
}

impl<'a> TestMaker<'a> {
    pub fn new(generator: &'a Generator<'a>, count: usize, monitor: &'a Monitor) -> Self {
        let choosing = Box::new(|percent| monitor.progress().headline(format!("choosing tests: {percent}%")));
        Self { generator, count, monitor, choosing }
    }

    pub fn chosen(&self, seed: u64) -> TestSet<'_> {
        TestSet::new(self.generator, seed, CaseCount::Exactly(self.count), &self.choosing)
    }

    /// Gives each of `tests` to `take` with its number, and says how far they went.
    pub fn take_each(
        &self,
        tests: impl Iterator<Item = Result<TestCase, Error>>,
        mut take: impl FnMut(usize, TestCase) -> Result<(), Failure>,
    ) -> Result<Reach, Failure> {
        let mut reach = Reach::default();
        for (number, test) in (1..).zip(tests) {
            self.monitor.progress().headline(format!("test {number} of {}", self.count));
            let test = test?;
            self.generator.check_answer(&test.input, &test.answer)?;
            reach.add(&test.reach);
            take(number, test)?;
        }
        Ok(reach)
    }

    pub fn report(&self, reach: &Reach, place: &str, console: &mut Console) {
        reach.lines(self.generator).into_iter().for_each(|line| console.note(line));
        console.note(format!("wrote {} to {place}", counted(self.count, "test")));
    }
}

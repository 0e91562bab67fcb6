//! What each op of a program met in one run.

use super::code::Code;
use super::op::{Address, Op, Register};

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// One for each op.
    pub ops: Vec<OpCoverage>,
    /// The one op that is to go wrong in this run.
    pub mutation: Option<Mutation>,
    /// While it is, ops are charged for but not followed.
    pub is_paused: bool,
    /// The latest branch and the way that it went, as a bit.
    last_branch: u64,
    /// Whether the latest loop is in its first pass, its second, or a later one: 0, 1 or 2.
    pass: u32,
    /// For each register that is the counter of a `for`, the op that started that loop.
    loop_starts: Vec<Option<Address>>,
}

/// The sets are of bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpCoverage {
    pub runs: u64,
    /// For a branch, how often its condition held. For a statement, how often it was seen to change cells.
    pub successes: u64,
    /// For a statement, how often its cells were compared before and after.
    pub checks: u64,
    /// For a branch that failed and that held, the branches that had come just before.
    pub after: [u64; 2],
    /// For a comparison, each [`gap`] that it met: five bits for each kind of pass.
    pub gaps: u16,
    /// The two sides of its last comparison, or the place of the last cell that it read.
    pub operands: Option<[i64; 2]>,
    /// Of its result or, if it has `counts`, of those.
    pub extremes: Option<[i64; 2]>,
    /// The [`bucket`] of each count of passes, length of a cycle, or result of a search.
    pub counts: u64,
    /// Of the loop that it has started, so far.
    passes: Option<i64>,
}

/// A mistake at one op, of a kind that people make. The result is a program that could have been written,
/// so whatever the runtime assumes of programs still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mutation {
    pub at: Address,
    pub kind: MutationKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MutationKind {
    /// A comparison goes the other way at this [`gap`], as when `<` stands for `<=`.
    WrongAt(u32),
    /// A move or an assignment is not made, as when a variable is not reset.
    LeftOut,
    /// A loop leaves out its last pass.
    EndsEarly,
}

/// Where `left` lies beside `right`: 0 for well below, then one below, equal, one above, and 4 for well above.
pub fn gap(left: i64, right: i64) -> u32 {
    (left.saturating_sub(right).clamp(-2, 2) + 2) as u32
}

/// One of 64 classes. Low numbers have their own, and higher ones share two for each power of two.
pub fn bucket(number: i64) -> u32 {
    const LOW: i64 = 24;
    match number {
        ..0 => 0,
        0..LOW => number as u32 + 1,
        _ => (16 + 2 * number.ilog2() + ((number >> (number.ilog2() - 1)) & 1) as u32).min(63),
    }
}

impl Coverage {
    pub fn new(code: &Code) -> Self {
        Self { ops: vec![OpCoverage::default(); code.ops.len()], ..Self::default() }
    }

    /// Forgets the last run, and says of how many ops.
    pub(super) fn clear(&mut self) -> usize {
        self.ops.fill(OpCoverage::default());
        (self.last_branch, self.pass) = (0, 0);
        self.ops.len()
    }

    /// Counts the loops that are still open, at the end of a run.
    pub fn finish(&mut self) {
        self.ops.iter_mut().for_each(OpCoverage::end_loop);
    }

    /// The mistake to make at `at`, which is about to run.
    #[inline]
    pub fn mistake_at(&self, at: Address) -> Option<MutationKind> {
        self.mutation.filter(|mutation| mutation.at == at).map(|mutation| mutation.kind)
    }

    /// Notes that `op` has run at `at`, and that the one at `next` is to. `integer` reads a register.
    #[inline(always)]
    pub(super) fn note_op(
        &mut self,
        op: Op,
        [at, next]: [Address; 2],
        code: &Code,
        integer: impl Fn(Register) -> Option<i64>,
    ) {
        let met = &mut self.ops[at as usize];
        met.runs += 1;
        match op {
            Op::JumpIf { left, right, target, .. } => {
                self.note_comparison(at, integer(left).zip(integer(right)));
                self.note_branch(at, next == target);
            }
            Op::JumpIfTruth { target, .. } | Op::JumpIfInside { target, .. } => {
                self.note_branch(at, next == target)
            }
            Op::Binary { to, left, right, .. } if op.comparison().is_some() => {
                self.note_comparison(at, integer(left).zip(integer(right)));
                self.note_branch(at, integer(to) == Some(1));
            }
            Op::Copy { to, .. }
            | Op::Add { to, .. }
            | Op::Subtract { to, .. }
            | Op::Binary { to, .. }
            | Op::Builtin { to, .. }
            | Op::Pop { to, .. }
            | Op::Receive(Some(to))
            | Op::Store { from: to, .. }
            | Op::StoreNth { from: to, .. } => {
                integer(to).into_iter().for_each(|number| met.note_result(number))
            }
            Op::Load { to, row, col, .. } => met.note_cell(integer(row), integer(col), integer(to)),
            Op::LoadNth { to, number, .. } => met.note_cell(Some(1), integer(number), integer(to)),
            Op::Measure { to, .. } => integer(to).into_iter().for_each(|number| met.note_count(number)),
            Op::LoopStart(index) => self.start_loop(at, code.loops[index as usize].counter, next == at + 1),
            Op::LoopNext { counter, body, .. } if next == body => match self.loop_starts.get(counter.index())
            {
                Some(&Some(start)) => self.note_pass(start),
                // That of a `repeat` counts its passes from 1.
                _ => self.pass = integer(counter).map_or(0, |pass| pass.clamp(1, 3) as u32 - 1),
            },
            Op::Pass { counter } => {
                if integer(counter) == Some(1) {
                    met.end_loop();
                }
                self.note_pass(at);
            }
            _ => {}
        }
    }

    fn start_loop(&mut self, at: Address, counter: Register, has_passes: bool) {
        self.loop_starts.resize(self.loop_starts.len().max(counter.index() + 1), None);
        self.loop_starts[counter.index()] = Some(at);
        self.ops[at as usize].end_loop();
        if has_passes { self.note_pass(at) } else { self.ops[at as usize].note_count(0) }
    }

    #[inline]
    fn note_branch(&mut self, at: Address, holds: bool) {
        let op = &mut self.ops[at as usize];
        op.successes += u64::from(holds);
        op.after[usize::from(holds)] |= self.last_branch;
        self.last_branch = 1 << ((2 * at + u32::from(holds)) % u64::BITS);
    }

    #[inline]
    fn note_comparison(&mut self, at: Address, sides: Option<(i64, i64)>) {
        let Some((left, right)) = sides else { return };
        let op = &mut self.ops[at as usize];
        op.gaps |= 1 << (5 * self.pass + gap(left, right));
        op.operands = Some([left, right]);
    }

    /// Counts a pass of the loop that the op at `start` has started.
    #[inline]
    fn note_pass(&mut self, start: Address) {
        let passes = self.ops[start as usize].passes.get_or_insert(0);
        self.pass = (*passes).min(2) as u32;
        *passes += 1;
    }
}

impl OpCoverage {
    /// Whether its comparison has met this [`gap`], in any pass.
    pub fn has_met(&self, gap: u32) -> bool {
        (0..3).any(|pass| self.gaps >> (5 * pass + gap) & 1 == 1)
    }

    #[inline]
    fn note_result(&mut self, number: i64) {
        let [lowest, highest] = self.extremes.unwrap_or([number; 2]);
        self.extremes = Some([lowest.min(number), highest.max(number)]);
    }

    #[inline]
    fn note_cell(&mut self, row: Option<i64>, col: Option<i64>, number: Option<i64>) {
        self.operands = row.zip(col).map(Into::into);
        number.into_iter().for_each(|number| self.note_result(number));
    }

    #[inline]
    pub fn note_count(&mut self, count: i64) {
        self.counts |= 1 << bucket(count);
        self.note_result(count);
    }

    #[inline]
    fn end_loop(&mut self) {
        if let Some(passes) = self.passes.take() {
            self.note_count(passes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_rise_with_their_numbers_and_fit_a_set_of_bits() {
        let numbers = [i64::MIN, -1, 0, 23, 24, 31, 32, 47, 48, 1000, i64::MAX];
        assert_eq!(numbers.map(bucket), [0, 0, 1, 24, 25, 25, 26, 26, 27, 35, 63]);
    }

    #[test]
    fn the_widest_gaps_do_not_overflow() {
        let pairs = [(i64::MIN, i64::MAX), (4, 5), (5, 5), (6, 5), (i64::MAX, -1)];
        assert_eq!(pairs.map(|(left, right)| gap(left, right)), [0, 1, 2, 3, 4]);
    }
}

//! What kind of input to make, and the kinds in a test set: edge cases, random cases of growing
//! size, and the largest ones.
//!
//! Most are small. In a large random input a mistake is often hidden, since few of its moves touch
//! the cells that decide the answer; and a small input that fails is quick to shrink.

use crate::grid::SplitMix64;

/// Where in their ranges the sizes of an input lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Each is one of this many lowest numbers.
    Lowest(u64),
    /// Each is at one end or the other, which makes long, thin grids.
    Lopsided,
    Any,
    Max,
    /// As few tests as the input may hold, and every other size at its highest.
    OneLargeTest,
}

impl Size {
    pub const TINY: Self = Self::Lowest(3);
    pub const SMALL: Self = Self::Lowest(8);

    pub fn is_largest(self) -> bool {
        matches!(self, Self::Max | Self::OneLargeTest)
    }
}

/// Where the other numbers lie, cells included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Lowest,
    Highest,
    /// The cells of a grid all differ, if their range allows, so that any misplaced one shows.
    Distinct,
    Mixed,
    /// Nearly every cell is blank: 0 or `.`, or the nearest to that.
    NearlyEmpty,
    /// Nearly every cell has one value that is not blank.
    NearlyFull,
    /// All the grids share two to four values.
    Few,
    /// The cells outside one rectangle are blank.
    Patch,
    /// Numbers other than sizes and cells are among the three lowest of their ranges.
    LowNumbers,
}

/// Everything that decides an input, besides the script.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub size: Size,
    pub values: Values,
}

impl Recipe {
    pub const fn new(seed: u64, size: Size) -> Self {
        Self { seed, size, values: Values::Mixed }
    }
}

const EDGES: [(Size, Values); 4] = [
    (Size::Lowest(1), Values::Distinct),
    (Size::Lowest(1), Values::Lowest),
    (Size::Lowest(1), Values::Highest),
    (Size::TINY, Values::Highest),
];

/// The very largest is first, so that a problem too large to make is refused without delay.
const LARGE: [(Size, Values); 8] = [
    (Size::Max, Values::Distinct),
    (Size::OneLargeTest, Values::Mixed),
    (Size::Max, Values::Highest),
    (Size::Lopsided, Values::Distinct),
    (Size::Any, Values::Few),
    (Size::Lopsided, Values::Mixed),
    (Size::Any, Values::NearlyEmpty),
    (Size::Lopsided, Values::Distinct),
];

/// The random cases go through these in equal shares: how far up its range each size may be.
const GROWTH: [u64; 12] = [2, 3, 3, 4, 4, 5, 6, 7, 9, 12, 20, 50];

/// Half of the random cases have one of these, which uniform draws would never reach. They are
/// dealt from the last case back, so that even in a short set they fall on grids large enough.
const PATTERNS: [Values; 5] =
    [Values::Patch, Values::NearlyEmpty, Values::NearlyFull, Values::Few, Values::LowNumbers];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Edge,
    Random,
    Large,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub seed: u64,
    pub cases: usize,
}

impl Schedule {
    pub fn cases_in(self, stage: Stage) -> usize {
        match stage {
            Stage::Edge => EDGES.len().min(self.cases.saturating_add(2) / 5),
            Stage::Large => LARGE.len().min(self.cases.saturating_add(6) / 8),
            Stage::Random => self.cases - self.cases_in(Stage::Edge) - self.cases_in(Stage::Large),
        }
    }

    pub fn recipes(self) -> impl Iterator<Item = Recipe> {
        let count = self.cases_in(Stage::Random);
        let random = (0..count).map(move |index| {
            let share = index as u128 * GROWTH.len() as u128 / count as u128;
            let pattern = PATTERNS.get((count - 1 - index) % (2 * PATTERNS.len()));
            (Size::Lowest(GROWTH[share as usize]), pattern.copied().unwrap_or(Values::Mixed))
        });
        let edges = EDGES.into_iter().take(self.cases_in(Stage::Edge));
        let large = LARGE.into_iter().take(self.cases_in(Stage::Large));
        let mut seeds = SplitMix64::new(self.seed);
        edges.chain(random).chain(large).map(move |(size, values)| Recipe {
            seed: seeds.next_u64(),
            size,
            values,
        })
    }
}

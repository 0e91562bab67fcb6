//! What kind of input to make.

use super::dice::Dice;
use super::pattern::Pattern;
use crate::ir::VariableId;

/// Where in their ranges the sizes of an input lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Each is one of this many lowest numbers.
    Lowest(u64),
    /// Each is drawn by itself, often on a log scale, and seldom more than this far up its range.
    Spread(u64),
    /// Just large enough for a pattern to show: one test, with short sides and a few dozen moves.
    Middling,
    /// Each is in the upper half of its range.
    NearMax,
    Max,
    /// As few tests as the input may hold, and every other size at its highest.
    OneLargeTest,
    /// The same, but with every side of a grid as near to this as it can be.
    Square(i64),
    /// The same, but with this side at its lowest.
    Narrow(VariableId),
    /// This one is at its highest, and the others are small, but not so small as to hide what it does.
    Only(VariableId),
}

impl Size {
    pub const TINY: Self = Self::Lowest(3);
    pub const SMALL: Self = Self::Lowest(8);

    pub fn is_largest(self) -> bool {
        matches!(self, Self::Max | Self::OneLargeTest)
    }
}

/// Where the other numbers lie, cells and the codes of moves included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Patterned(Pattern),
    /// The cells of a grid mostly differ.
    Mixed,
    /// Numbers other than sizes and cells are among the three lowest of their ranges.
    LowNumbers,
    /// The seed picks a layout and a palette for the grids, a habit for each name, and a rhythm for the loops.
    Varied,
}

impl Values {
    /// The cells of a grid all differ, if their range allows, so that any misplaced one shows.
    pub const DISTINCT: Self = Self::Patterned(Pattern::FREE);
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

    /// Endless recipes, in rounds of `round` whose sizes grow. Every other one is varied.
    pub fn growing(seed: u64, round: usize) -> impl Iterator<Item = Self> {
        const GROWTH: [u64; 12] = [2, 3, 3, 4, 4, 5, 6, 7, 9, 12, 20, 50];
        let mut dice = Dice::new(seed);
        (0..).map(move |index: usize| Self {
            seed: dice.seed(),
            size: Size::Lowest(GROWTH[index % round * GROWTH.len() / round]),
            values: [Values::Mixed, Values::Varied][index % 2],
        })
    }
}

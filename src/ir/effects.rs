//! What running something can do. Every decision to fold, skip or refuse a block rests on this.

bitflags::bitflags! {
    /// The things that an expression, a statement or a block can do, on any path through it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u16 {
        /// Moves cells of the current grid.
        const MOVES = 1;
        /// Works a value out from the current grid: from its sides, at least.
        const MEASURES = 1 << 1;
        /// Depends on what cells of the current grid hold.
        const LOOKS = 1 << 2;
        /// Overwrites cells of the current grid, or replaces it.
        const OVERWRITES = 1 << 3;
        /// Reads named numbers from the input.
        const READS_NUMBERS = 1 << 4;
        /// Reads a grid, moves, or the items of a search.
        const READS_MORE = 1 << 5;
        const PRINTS = 1 << 6;
        const ASSERTS = 1 << 7;
        const SEARCHES = 1 << 8;
        const LOADS = 1 << 9;
        const SAVES = 1 << 10;
        /// Assigns to a name from outside itself.
        const ASSIGNS = 1 << 11;
        /// Leaves a pass of a loop that is outside itself, by `break` or `continue`.
        const BREAKS = 1 << 12;
        const STOPS = 1 << 13;
        /// Calls `random`, and so may do something else each time.
        const DRAWS = 1 << 14;
        const RETURNS = 1 << 15;

        const READS = Self::READS_NUMBERS.bits() | Self::READS_MORE.bits();
        /// All that a block of moves alone may do.
        const MOVES_ALONE = Self::MOVES.bits() | Self::MEASURES.bits();
        const LEAVES = Self::BREAKS.bits() | Self::RETURNS.bits() | Self::STOPS.bits();
        const ON_CURRENT = Self::MOVES_ALONE.bits() | Self::LOOKS.bits() | Self::OVERWRITES.bits();
        /// All that a block may do whose course does not depend on the current grid's cells.
        const BLIND = Self::MOVES_ALONE.bits() | Self::ASSIGNS.bits() | Self::LEAVES.bits();
        /// All that a block may do which leaves no trace but in the grid and the variables.
        const QUIET = Self::BLIND.bits()
            | Self::LOOKS.bits()
            | Self::OVERWRITES.bits()
            | Self::ASSERTS.bits()
            | Self::SEARCHES.bits();
    }
}

impl Effects {
    /// Whether the block is one fixed permutation, given the shape and the values of its free names.
    pub const fn is_moves_alone(self) -> bool {
        Self::MOVES_ALONE.contains(self)
    }
}

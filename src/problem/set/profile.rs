//! What a case shows: the things that one input does and another may not.

use std::hash::{DefaultHasher, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A branch went one way: at all; straight after another; or this often.
    Branch,
    BranchPair,
    BranchCount,
    /// A comparison was met exactly, missed by one or missed by more, in a first, second or later pass.
    Gap,
    /// The passes of a `for`, or the result of a query.
    Count,
    /// The passes of a `while`, the length of a cycle, or the result of a search: what no number of the input states.
    Length,
    /// A statement changed cells, or did not.
    Change,
    /// What an op worked out.
    Value,
    Answer,
    /// It gave another answer with one op made wrong, where other cases had not.
    Mutant,
    /// How large a size is, roughly; and anything else about the input.
    Scale,
    Input,
    /// The first grid had one, with one sort of answer.
    Symmetry,
}

impl Kind {
    /// How much a set gains by having it.
    pub const fn worth(self) -> u64 {
        match self {
            Self::BranchPair | Self::BranchCount | Self::Value => 1,
            Self::Count | Self::Input | Self::Symmetry => 2,
            Self::Gap | Self::Length => 3,
            Self::Branch | Self::Change => 6,
            Self::Answer | Self::Mutant | Self::Scale => 8,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub kind: Kind,
    /// The op, the variable or the `read` that it is of.
    pub site: u32,
    pub detail: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub features: Vec<Feature>,
    /// Numbers that are better the higher they are. A lowest number is given as its complement.
    pub heights: Vec<(Feature, i64)>,
    /// The same for answers that are alike, such as every `No`.
    pub answer_kind: u32,
}

impl Profile {
    pub fn add(&mut self, kind: Kind, site: u32, detail: u32) {
        self.features.push(Feature { kind, site, detail });
    }

    pub fn add_height(&mut self, kind: Kind, site: u32, detail: u32, height: i64) {
        self.heights.push((Feature { kind, site, detail }, height));
    }

    /// A feature for each bit of `bits`, numbered from `first`.
    pub fn add_bits(&mut self, kind: Kind, site: u32, first: u32, mut bits: u64) {
        while bits != 0 {
            self.add(kind, site, first + bits.trailing_zeros());
            bits &= bits - 1;
        }
    }
}

/// It has 64 bits on every machine, so that two texts do not clash on one and differ on another.
pub(super) fn fingerprint(text: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text);
    hasher.finish()
}

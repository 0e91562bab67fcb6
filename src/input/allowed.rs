//! The numbers that a `read` allows.

use std::fmt;

use crate::base::progression::Progression;

#[derive(Clone, Debug)]
pub enum Allowed {
    Range(Progression),
    /// From the lowest up. The generator draws one that is listed twice twice as often.
    Listed(Box<[i64]>),
}

impl Allowed {
    pub fn listed(mut numbers: Vec<i64>) -> Self {
        numbers.sort_unstable();
        Self::Listed(numbers.into())
    }

    #[inline]
    pub fn contains(&self, number: i64) -> bool {
        match self {
            Self::Range(range) => range.contains(number),
            Self::Listed(numbers) => numbers.binary_search(&number).is_ok(),
        }
    }

    /// A range with the same ends, which holds all of them.
    pub fn hull(&self) -> Progression {
        match self {
            Self::Range(range) => *range,
            Self::Listed(numbers) => Progression {
                first: *numbers.first().unwrap_or(&1),
                last: *numbers.last().unwrap_or(&0),
                step: 1,
            },
        }
    }

    pub fn highest(&self) -> i64 {
        self.hull().highest()
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 16;
        match self {
            Self::Range(range) => range.fmt(f),
            Self::Listed(numbers) => {
                let shown = Vec::from_iter(numbers.iter().take(MOST_SHOWN).map(i64::to_string)).join(", ");
                write!(f, "[{shown}{}]", if numbers.len() > MOST_SHOWN { ", ..." } else { "" })
            }
        }
    }
}

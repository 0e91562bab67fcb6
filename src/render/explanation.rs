//! `explain`: what a run of moves amounts to.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;

use super::frame::moves;
use crate::base::monitor::{Monitor, Stop};
use crate::engine::{Plan, Target};
use crate::grid::Permutation;
use crate::moves::Symmetry;

/// The fewest statements that do what `symmetry` does on every grid. There are at most two.
fn shortest_equivalent(symmetry: Symmetry) -> String {
    let quads = [None, Some("quad cw"), Some("quad by 2"), Some("quad ccw")];
    let turns = [None, Some("turn cw"), Some("turn 180"), Some("turn ccw")];
    let flips = ["flip horizontal", "flip diagonal", "flip vertical", "flip antidiagonal"].map(Some);
    let orientations = if symmetry.is_mirrored() { flips } else { turns };
    let statements = [quads[usize::from(symmetry.quads())], orientations[usize::from(symmetry.turns())]];
    match statements.into_iter().flatten().collect::<Vec<_>>().join("; ") {
        nothing if nothing.is_empty() => "no move at all".to_owned(),
        statements => statements,
    }
}

/// One fact about `plan` a line. `has_shape` is false where its grid was only a stand-in.
pub fn explanation(plan: &Plan, has_shape: bool, monitor: &Monitor) -> Result<String, Stop> {
    let (start, end) = (plan.start(), plan.shape());
    let mut facts = vec![("run", moves(plan.moves()))];
    facts.extend(plan.symmetry().map(|symmetry| ("shortest", shortest_equivalent(symmetry))));
    if let Some(symmetry) = plan.symmetry().filter(|_| !has_shape) {
        let period =
            [1, 2].into_iter().find(|&times| symmetry.repeated(times) == Symmetry::IDENTITY).unwrap_or(4);
        facts.push(("shape", (if start == end { "kept" } else { "N x M becomes M x N" }).to_owned()));
        facts.push(("period", period.to_string()));
    } else if start == end {
        let permutation = plan.permutation(monitor)?;
        let lengths = cycle_lengths(&permutation);
        let cycles: Vec<String> =
            lengths.iter().rev().map(|(length, count)| format!("{count} of length {length}")).collect();
        facts.extend([
            ("shape", start.to_string()),
            ("cells moved", format!("{} of {}", permutation.moved(), start.area())),
            ("cycles", if cycles.is_empty() { "none".to_owned() } else { cycles.join(", ") }),
            ("period", period(lengths.into_keys()).to_string()),
        ]);
    } else {
        facts.push(("shape", format!("{start} becomes {end}, so there are no cycles to count")));
    }
    Ok(facts.into_iter().map(|(name, fact)| format!("{:13}{fact}\n", format!("{name}:"))).collect())
}

/// How many cycles there are of each length.
fn cycle_lengths(permutation: &Permutation) -> BTreeMap<usize, usize> {
    let mut lengths = BTreeMap::new();
    permutation.cycles().for_each(|cycle| *lengths.entry(cycle.len()).or_default() += 1);
    lengths
}

/// The least common multiple.
fn period(lengths: impl Iterator<Item = usize>) -> BigUint {
    lengths.fold(BigUint::from(1_u8), |period, length| {
        // One small remainder keeps the greatest common divisor out of big arithmetic.
        let remainder = usize::try_from(&period % length).unwrap_or_default();
        period * (length / length.gcd(&remainder))
    })
}

//! The group's answers against a plain list of its members, and against known sizes.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::search::budget::DEFAULT_MEMORY;
use crate::testing::{permutation, seeded};

fn members(points: usize, items: &[Vec<Point>]) -> HashSet<Vec<Point>> {
    let mut to_visit = vec![identity(points).unwrap()];
    let mut members = HashSet::from_iter(to_visit.clone());
    while let Some(member) = to_visit.pop() {
        let products = items.iter().map(|item| rearranged(&member, item).unwrap());
        to_visit.extend(products.filter(|product| members.insert(product.clone())));
    }
    members
}

fn size(items: &[Vec<Point>]) -> BigUint {
    let items: Vec<Permutation> = items.iter().cloned().map(permutation).collect();
    group_size(&items, DEFAULT_MEMORY, &Monitor::default()).unwrap()
}

fn unlimited(monitor: &Monitor) -> GroupBudget<'_> {
    GroupBudget { room: Room(DEFAULT_MEMORY), effort: u64::MAX, monitor }
}

/// Permutations of 11 points that keep the first `split` apart from the others.
fn items() -> impl Strategy<Value = Vec<Vec<Point>>> {
    prop_oneof![1 => Just(8), 3 => 4..=5u32].prop_flat_map(|split| {
        let part = |points: Range<Point>| {
            let turned =
                (Just(Vec::from_iter(points.clone())), 0..points.len()).prop_map(|(mut points, by)| {
                    points.rotate_left(by);
                    points
                });
            prop_oneof![turned, Just(Vec::from_iter(points)).prop_shuffle()]
        };
        let end = if split == 8 { 10 } else { 9 };
        vec(
            (part(0..split), part(split..end))
                .prop_map(move |(left, right)| [left, right, (end..11).collect()].concat()),
            1..=3,
        )
    })
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn sizes_and_goals_agree_with_a_list_of_the_members(
        items in items(),
        colours in prop_oneof![vec(0..4u32, 11), Just(Vec::from_iter(0..11))],
        swaps in vec((0..11usize, 0..11usize), 0..6),
        wildcards in vec(0..11usize, 0..3),
    ) {
        let (members, monitor) = (members(11, &items), Monitor::default());
        prop_assert_eq!(size(&items), members.len().into());

        let transfers = |item: &Vec<Point>| (0..).zip(item).filter(|(to, from)| to != *from).map(|(to, &from)| Transfer { to, from }).collect();
        let generators = Generators { points: 11, transfers: items.iter().map(transfers).collect() };
        let (orbits, mut goal) = (generators.orbits().unwrap(), colours.clone());
        swaps.into_iter().filter(|&(one, other)| orbits[one] == orbits[other]).for_each(|(one, other)| goal.swap(one, other));
        wildcards.into_iter().for_each(|point| goal[point] = ANY);
        let group = PermutationGroup::new(generators, &mut unlimited(&monitor)).unwrap();
        prop_assert_eq!(group.order(), members.len().into());
        let reaches = |member: &Vec<Point>| member.iter().zip(&goal).all(|(&source, &wanted)| matches(colours[source as usize], wanted));
        prop_assert_eq!(group.reaches(&colours, &goal, &mut unlimited(&monitor)), Ok(members.iter().any(reaches)));
    }

    #[test]
    fn commuting_items_are_counted_as_a_list_counts_them(powers in vec((0..12u32, 0..8u32, 0..6u32), 1..=4)) {
        let turned = |start: Point, length: Point, by: Point| (0..length).map(move |point| start + (point + by) % length);
        let item = |&(a, b, c): &(u32, u32, u32)| turned(0, 12, a).chain(turned(12, 8, b)).chain(turned(20, 6, c)).collect();
        let items: Vec<Vec<Point>> = powers.iter().map(item).collect();
        prop_assert_eq!(size(&items), members(26, &items).len().into());
    }
}

/// The shifts of each row and each column of a square.
fn loopover(side: Point) -> Vec<Vec<Point>> {
    let cells = || (0..side * side).map(|cell| (cell / side, cell % side));
    let across =
        |line| cells().map(|(row, col)| row * side + (col + Point::from(row == line)) % side).collect();
    let down =
        |line| cells().map(|(row, col)| (row + Point::from(col == line)) % side * side + col).collect();
    (0..side).map(across).chain((0..side).map(down)).collect()
}

#[test]
fn a_free_orbit_is_counted_without_a_chain() {
    let factorial = |count: u32| (1..=count).map(BigUint::from).product::<BigUint>();
    assert_eq!(size(&loopover(50)), factorial(2500));
    assert_eq!(size(&loopover(49)), factorial(2401) / 2u8);
}

#[test]
fn two_orbits_that_move_alike_are_not_free() {
    let twice =
        |item: Vec<Point>| item.iter().copied().chain(item.iter().map(|source| source + 16)).collect();
    assert_eq!(size(&Vec::from_iter(loopover(4).into_iter().map(twice))), size(&loopover(4)));
}

#[test]
fn whole_grid_shifts_need_no_representatives() {
    let shift = |by: Point| (0..250_000).map(|cell| (cell + by) % 250_000).collect();
    assert_eq!(size(&[shift(500), shift(6)]), BigUint::from(125_000u32));
}

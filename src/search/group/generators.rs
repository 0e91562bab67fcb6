//! Items as permutations of just the cells that move.

use crate::base::memory::{filled, room_for};
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{CellIndex, Permutation, Transfer};

/// The number of a cell that some item moves.
pub type Point = u32;

/// Permutations of the points `0..points`, each as the transfers of the points that it moves.
#[derive(Clone, Debug)]
pub struct Generators {
    pub points: usize,
    pub transfers: Vec<Vec<Transfer>>,
}

impl Generators {
    /// One generator for each item, and the cell of each point, in reading order.
    pub fn of(items: &[Permutation], monitor: &Monitor) -> Result<(Self, Vec<CellIndex>), Stop> {
        let mut all = Self { points: 0, transfers: Vec::new() };
        for item in items {
            monitor.check()?;
            let mut transfers = room_for(item.moved())?;
            for cycle in item.cycles() {
                let sources = cycle.iter().cycle().skip(1);
                transfers.extend(cycle.iter().zip(sources).map(|(&to, &from)| Transfer { to, from }));
            }
            all.points = transfers.iter().fold(all.points, |points, one| points.max(one.to as usize + 1));
            all.transfers.push(transfers);
        }
        let mut is_moved = filled(false, all.points)?;
        all.transfers.iter().flatten().for_each(|one| is_moved[one.to as usize] = true);
        let cells = all.retain(|cell| is_moved[cell as usize])?;
        Ok((all, cells))
    }

    /// Keeps only the points that `is_kept` picks, which are whole orbits. Returns their old numbers.
    pub fn retain(&mut self, is_kept: impl Fn(Point) -> bool) -> Result<Vec<Point>, Stop> {
        let mut kept = identity(self.points)?;
        kept.retain(|&point| is_kept(point));
        self.renumber(&kept)?;
        Ok(kept)
    }

    /// Keeps only some whole orbits, and numbers their points in the order of `kept`.
    pub fn renumber(&mut self, kept: &[Point]) -> Result<(), Stop> {
        const DROPPED: Point = Point::MAX;
        let mut numbers = filled(DROPPED, self.points)?;
        (0..).zip(kept).for_each(|(number, &point)| numbers[point as usize] = number);
        for transfers in &mut self.transfers {
            transfers.retain_mut(|one| {
                *one = Transfer { to: numbers[one.to as usize], from: numbers[one.from as usize] };
                one.to != DROPPED
            });
        }
        self.points = kept.len();
        Ok(())
    }

    /// Adds two points, which trade places under the generators that `swaps` picks by number.
    pub fn add_pair(&mut self, swaps: impl Fn(usize) -> bool) {
        let (first, second) = (self.points as Point, self.points as Point + 1);
        for (_, transfers) in self.transfers.iter_mut().enumerate().filter(|&(index, _)| swaps(index)) {
            transfers.extend([Transfer { to: first, from: second }, Transfer { to: second, from: first }]);
        }
        self.points += 2;
    }

    /// For each point, the lowest that its contents can reach. Such points make an *orbit*.
    pub fn orbits(&self) -> Result<Vec<Point>, Stop> {
        let mut lowest = identity(self.points)?;
        for one in self.transfers.iter().flatten() {
            let (to, from) = (root(&mut lowest, one.to), root(&mut lowest, one.from));
            lowest[to.max(from) as usize] = to.min(from);
        }
        for point in 0..self.points {
            lowest[point] = lowest[lowest[point] as usize];
        }
        Ok(lowest)
    }

    /// For each point, the one whose contents generator `index` brings there.
    pub fn sources(&self, index: usize) -> Result<Vec<Point>, Stop> {
        let mut sources = identity(self.points)?;
        self.transfers[index].iter().for_each(|one| sources[one.to as usize] = one.from);
        Ok(sources)
    }
}

/// The representative of `member` in a union-find forest.
pub fn root(parents: &mut [u32], mut member: u32) -> u32 {
    while parents[member as usize] != member {
        parents[member as usize] = parents[parents[member as usize] as usize];
        member = parents[member as usize];
    }
    member
}

pub fn identity(points: usize) -> Result<Vec<Point>, Stop> {
    let mut sources = room_for(points)?;
    sources.extend(0..points as Point);
    Ok(sources)
}

/// `contents` after the permutation with these `sources`. If they are sources too, that is the
/// product of the two.
pub fn rearranged(contents: &[u32], sources: &[Point]) -> Result<Vec<u32>, Stop> {
    let mut result = room_for(sources.len())?;
    result.extend(sources.iter().map(|&source| contents[source as usize]));
    Ok(result)
}

pub fn inverse(sources: &[Point]) -> Result<Vec<Point>, Stop> {
    let mut inverse = filled(0, sources.len())?;
    (0..).zip(sources).for_each(|(point, &source)| inverse[source as usize] = point);
    Ok(inverse)
}

pub fn first_moved(sources: &[Point]) -> Option<Point> {
    (0..).zip(sources).find(|(point, source)| point != *source).map(|(point, _)| point)
}

/// One point and the length of each cycle, fixed points included.
pub fn cycles(sources: &[Point]) -> Result<Vec<(Point, usize)>, Stop> {
    let (mut is_seen, mut cycles) = (filled(false, sources.len())?, room_for(sources.len())?);
    for start in 0..sources.len() {
        let (mut at, mut length) = (start, 0);
        while !std::mem::replace(&mut is_seen[at], true) {
            (at, length) = (sources[at] as usize, length + 1);
        }
        if length > 0 {
            cycles.push((start as Point, length));
        }
    }
    Ok(cycles)
}

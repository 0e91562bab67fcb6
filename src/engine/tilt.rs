//! Slides cells as far as they can go, as if the grid were tipped up.

use super::lens::{Lens, is_denser};
use super::store::Store;
use crate::base::memory::filled;
use crate::base::monitor::{Monitor, Stop};
use crate::grid::{Cell, CellIndex};
use crate::moves::Heading;

/// Tilts the rectangle that `lens` shows. Forward counts as right, and back as left.
pub fn apply(
    cells: &mut [Cell],
    lens: Lens,
    heading: Heading,
    empty: [Cell; 2],
    wall: Option<[Cell; 2]>,
    monitor: &Monitor,
) -> Result<(), Stop> {
    // Cells slide within lanes, towards the first of the places along them.
    let (lanes, mut places) = match heading {
        Heading::Up | Heading::Down => (lens.cols, lens.rows),
        Heading::Left | Heading::Right | Heading::Forward | Heading::Back => (lens.rows, lens.cols),
    };
    if matches!(heading, Heading::Down | Heading::Right | Heading::Forward) {
        places.reverse();
    }
    // `free` is the first place of its lane that the next cell can reach.
    let mut slide = |lane: CellIndex, place: usize, free: &mut u32| {
        let cell = cells[(lane + places[place]) as usize];
        if wall.is_some_and(|wall| wall.contains(&cell)) {
            *free = place as u32 + 1;
        } else if !empty.contains(&cell) {
            cells.trade(lane + places[place], lane + places[*free as usize]);
            *free += 1;
        }
    };
    // Whichever loop is the inner one, it goes along the stored rows.
    if !is_denser(&lanes, &places) {
        for &lane in &lanes {
            monitor.check()?;
            let mut free = 0;
            (0..places.len()).for_each(|place| slide(lane, place, &mut free));
        }
    } else {
        let mut free = filled(0, lanes.len())?;
        for place in 0..places.len() {
            monitor.check()?;
            lanes.iter().zip(&mut free).for_each(|(&lane, free)| slide(lane, place, free));
        }
    }
    Ok(())
}

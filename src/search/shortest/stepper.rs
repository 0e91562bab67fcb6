//! Adds a layer to a breadth-first search whose items are permutations.

use super::job::ShortestJob;
use super::layers::{ItemNumber, Layers};
use super::shuffles::Shuffles;
use crate::base::monitor::Stop;
use crate::search::budget::Room;

/// Which end a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Goal,
}

/// The items, as they are applied to a layer.
pub struct Stepper {
    pub forwards: Shuffles,
    backwards: Shuffles,
    /// For each two items, whether no earlier or shorter sequence does what they do in turn. Only such
    /// pairs occur in a first way. Empty until it is known.
    is_first: Vec<bool>,
}

impl Stepper {
    pub fn new(forwards: Shuffles) -> Self {
        Self { backwards: forwards.inverse(), forwards, is_first: Vec::new() }
    }

    /// Grows `sequences` from the identity to the pairs of items, and notes which those are.
    pub fn note_first_pairs(
        &mut self,
        sequences: &mut Layers,
        room: &mut Room,
        job: &mut ShortestJob<'_>,
    ) -> Result<(), Stop> {
        (0..2).try_for_each(|_| self.grow(sequences, End::Start, room, job))?;
        let count = self.forwards.count();
        self.is_first = vec![false; count * count];
        for pair in sequences.last().map(|number| sequences.way_to(number)) {
            self.is_first[usize::from(pair[0]) * count + usize::from(pair[1])] = true;
        }
        Ok(())
    }

    /// Adds a layer in which each state has its first way: from the start, or to the goal.
    pub fn grow(
        &self,
        layers: &mut Layers,
        end: End,
        room: &mut Room,
        job: &mut ShortestJob<'_>,
    ) -> Result<(), Stop> {
        let (layer, count) = (layers.last(), self.forwards.count());
        let mut next = layers.states.get(0).to_vec();
        let (outer, inner) = if end == End::Start { (layer.len(), count) } else { (count, layer.len()) };
        for slow in 0..outer {
            for fast in 0..inner {
                job.check(slow, outer)?;
                let (parent, item, shuffles) = match end {
                    End::Start => (layer.start + slow, fast, &self.forwards),
                    End::Goal => (layer.start + fast, slow, &self.backwards),
                };
                let pair = layers.item_of(parent).map(usize::from).map(|other| match end {
                    End::Start => other * count + item,
                    End::Goal => item * count + other,
                });
                if pair.and_then(|pair| self.is_first.get(pair)) != Some(&false) {
                    shuffles.apply(item, layers.states.get(parent), &mut next);
                    layers.add(&next, parent, item as ItemNumber, room)?;
                    job.states += 1;
                }
            }
        }
        layers.close(room)
    }
}

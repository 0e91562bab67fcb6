//! Finds where two halves of a search meet, without storing either.
//!
//! A half is every state of a stored layer after every sequence of a list. Both are made one pattern
//! at a time, so that what has to be matched fits the cache, and patterns are shared among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Level;

use super::job::ShortestJob;
use super::layers::{ItemNumber, Layers};
use super::partition::Partition;
use super::shuffles::{WIDEST_SHUFFLE, fingerprints, shuffle};
use super::stepper::End;
use crate::base::memory::reserve;
use crate::base::monitor::Stop;
use crate::base::workers::share;
use crate::search::budget::Room;

/// The most states that are made in one go.
const BATCH: usize = 2048;

/// The most memory that one held fingerprint leads to.
const BYTES_PER_PRINT: usize = 64;

/// The states at some distance from one end, some of them more than once, and nearer ones.
pub struct Half {
    end: End,
    width: usize,
    /// The stored layer, sorted by pattern, and within a pattern in its own order.
    states: Vec<u8>,
    /// The number of each of those in its [`Layers`].
    numbers: Vec<u32>,
    /// Where the states of each pattern begin, and where the last end.
    starts: Vec<u32>,
    /// The numbers of the sequences in their [`Layers`], and how many items each has.
    sequences: Range<usize>,
    length: usize,
    items: Vec<ItemNumber>,
    /// The shuffle of each sequence: its inverse, if the half starts from the goal.
    sources: Vec<u8>,
}

impl Half {
    /// The last layer of `stored`, and the `sequences` of `length` items.
    pub fn new(
        end: End,
        stored: &Layers,
        (sequences, length): (&Layers, usize),
        partition: &Partition,
        room: &mut Room,
        job: &ShortestJob<'_>,
    ) -> Result<Self, Stop> {
        let (layer, width) = (stored.last(), sequences.states.get(0).len());
        // Counted two places on, and filled in from one place on, `starts` ends up in place.
        let mut starts = room.filled(0u32, partition.count() + 3)?;
        let mut patterns = room.filled(0u32, layer.len())?;
        for (pattern, number) in patterns.iter_mut().zip(layer.clone()) {
            job.check(0, 1)?;
            *pattern = partition.pattern_of(stored.states.get(number)).unwrap_or(partition.count()) as u32;
            starts[*pattern as usize + 2] += 1;
        }
        (1..starts.len()).for_each(|pattern| starts[pattern] += starts[pattern - 1]);
        let (mut states, mut numbers) = (room.filled(0, layer.len() * width)?, room.filled(0, layer.len())?);
        for (pattern, number) in patterns.into_iter().zip(layer) {
            let place = &mut starts[pattern as usize + 1];
            states[*place as usize * width..][..width].copy_from_slice(stored.states.get(number));
            numbers[*place as usize] = number as u32;
            *place += 1;
        }

        let layer = sequences.layer(length);
        let (mut items, mut sources) = (Vec::new(), room.filled(0, layer.len() * width)?);
        room.reserve(&mut items, layer.len() * length)?;
        for (number, sources) in layer.clone().zip(sources.chunks_mut(width)) {
            job.check(0, 1)?;
            items.extend(sequences.way_to(number));
            for (byte, &source) in sequences.states.get(number).iter().enumerate() {
                match end {
                    End::Start => sources[byte] = source,
                    End::Goal => sources[usize::from(source)] = byte as u8,
                }
            }
        }
        Ok(Self { end, width, states, numbers, starts, sequences: layer, length, items, sources })
    }

    /// Lists all that leads to `pattern` from the stored states numbered up to `most`. Returns how many
    /// states that makes.
    fn list(&self, pattern: usize, partition: &Partition, most: u32, batches: &mut Vec<Batch>) -> u64 {
        batches.clear();
        for sequence in 0..self.sequences.len() {
            let items = &self.items[sequence * self.length..][..self.length];
            let from = match self.end {
                End::Start => partition.before(pattern, items),
                End::Goal => partition.after(pattern, items),
            };
            let mut places = self.starts[from]..self.starts[from + 1];
            if most < u32::MAX {
                let numbers = &self.numbers[places.start as usize..places.end as usize];
                places.end = places.start + numbers.partition_point(|&number| number <= most) as u32;
            }
            if !places.is_empty() {
                batches.push(Batch { sequence: sequence as u32, places });
            }
        }
        batches.iter().map(|batch| batch.places.len() as u64).sum()
    }

    #[inline]
    fn sources(&self, sequence: u32) -> &[u8] {
        &self.sources[sequence as usize * self.width..][..self.width]
    }

    #[inline]
    fn stored(&self, places: Range<u32>) -> &[u8] {
        &self.states[places.start as usize * self.width..places.end as usize * self.width]
    }

    fn state(&self, level: Level, middle: Middle) -> [u8; WIDEST_SHUFFLE] {
        let mut state = [0; WIDEST_SHUFFLE];
        let stored = self.stored(middle.place..middle.place + 1);
        shuffle(level, stored, self.sources(middle.sequence), &mut state[..self.width]);
        state
    }

    /// The numbers of the stored state and of the sequence. From the start, both are numbered in the
    /// order of their items, so the lower rank has the earlier way.
    fn rank(&self, middle: Middle) -> u64 {
        u64::from(self.numbers[middle.place as usize]) << 32
            | (self.sequences.start as u64 + u64::from(middle.sequence))
    }
}

/// Some neighbouring stored states of a half, after one sequence.
#[derive(Clone)]
struct Batch {
    sequence: u32,
    places: Range<u32>,
}

impl Batch {
    fn pieces(&self) -> impl Iterator<Item = Self> {
        let piece = |start: u32| Self {
            sequence: self.sequence,
            places: start..self.places.end.min(start + BATCH as u32),
        };
        self.places.clone().step_by(BATCH).map(piece)
    }

    /// Adds to `middles` those of its states that pass `sieve`, given their `prints`.
    #[inline]
    fn sift(&self, prints: &[u32], sieve: &Sieve, middles: &mut Vec<Middle>) -> Result<(), Stop> {
        reserve(middles, prints.len())?;
        let (passes, mut next) = (sieve.test(), 0);
        while let Some(skipped) = prints[next..].iter().position(|&print| passes(print)) {
            next += skipped + 1;
            let place = self.places.start + next as u32 - 1;
            middles.push(Middle { print: prints[next - 1], sequence: self.sequence, place });
        }
        Ok(())
    }
}

/// One state of a half.
#[derive(Clone, Copy)]
struct Middle {
    print: u32,
    sequence: u32,
    place: u32,
}

/// A set of fingerprints as one bit each, so a few others pass for members too.
#[derive(Default)]
struct Sieve(Vec<u64>);

impl Sieve {
    /// With `words` as many as the fingerprints, at most one other in 64 passes.
    fn fill(&mut self, words: usize, prints: impl Iterator<Item = u32>) -> Result<(), Stop> {
        let count = words.clamp(1 << 10, 1 << 26).next_power_of_two();
        self.0.clear();
        reserve(&mut self.0, count)?;
        self.0.resize(count, 0);
        let words = &mut self.0[..count];
        prints.for_each(|print| words[(print >> 6) as usize & (count - 1)] |= 1 << (print & 63));
        Ok(())
    }

    #[inline]
    fn test(&self) -> impl Fn(u32) -> bool {
        let mask = self.0.len() - 1;
        let words = &self.0[..mask + 1];
        move |print| words[(print >> 6) as usize & mask] >> (print & 63) & 1 == 1
    }
}

/// What the threads of one join share.
struct Join<'a> {
    level: Level,
    partition: &'a Partition,
    job: &'a ShortestJob<'a>,
    /// The most fingerprints that a thread holds.
    capacity: usize,
    /// The lowest [`Half::rank`] from the start that is known to meet the other half.
    best: AtomicU64,
    states: AtomicU64,
}

/// One thread's lists. Of each pattern it *holds* the fingerprints of the smaller half, and passes
/// those of the other through their sieve.
#[derive(Default)]
struct Matcher {
    held: Vec<Batch>,
    prints: Vec<u32>,
    sieve: Sieve,
    /// The states of the other half that passed.
    suspects: Vec<Middle>,
    suspects_sieve: Sieve,
    /// The held states that pass the suspects' sieve in turn.
    partners: Vec<Middle>,
}

/// The stored state and the sequence, by their numbers, of the first way through `front` that meets
/// `back`.
pub fn join(
    [front, back]: &[Half; 2],
    partition: &Partition,
    mut room: Room,
    job: &mut ShortestJob<'_>,
) -> Result<Option<(usize, usize)>, Stop> {
    let lists = 4 * (front.sequences.len() + back.sequences.len()) * size_of::<Batch>();
    let threads = job.threads.min(partition.count()).min(room.0 / 2 / lists).max(1);
    room.take(threads * lists)?;
    let (capacity, best, states) = (room.0 / threads / BYTES_PER_PRINT, u64::MAX.into(), 0.into());
    let join = Join { level: Level::new(), partition, job, capacity, best, states };
    let start = || (Matcher::default(), Vec::new(), Vec::new());
    share(threads, 0..partition.count(), start, |(matcher, ahead, behind), pattern| {
        job.check(pattern, partition.count())?;
        let front_size = front.list(pattern, partition, (join.best.load(Relaxed) >> 32) as u32, ahead);
        let back_size = if front_size == 0 { 0 } else { back.list(pattern, partition, u32::MAX, behind) };
        if back_size == 0 {
            return Ok(());
        }
        join.states.fetch_add(front_size + back_size, Relaxed);
        let mut halves = [(front, &ahead[..]), (back, &behind[..])];
        if back_size < front_size {
            halves.reverse();
        }
        matcher.match_all(&join, pattern, halves)
    })?;
    let (best, states) = (join.best.into_inner(), join.states.into_inner());
    job.states += states;
    Ok((best < u64::MAX).then_some(((best >> 32) as usize, best as u32 as usize)))
}

impl Matcher {
    /// If the smaller half does not fit, the other is made again for each part of it that does.
    fn match_all(
        &mut self,
        join: &Join<'_>,
        pattern: usize,
        halves: [(&Half, &[Batch]); 2],
    ) -> Result<(), Stop> {
        let [(smaller, to_hold), (larger, to_pass)] = halves;
        let check = || join.job.check(pattern, join.partition.count());
        let mut to_hold = to_hold.iter().flat_map(Batch::pieces).peekable();
        let mut prints = [0; BATCH];
        while to_hold.peek().is_some() {
            self.held.clear();
            self.prints.clear();
            while self.prints.len() <= join.capacity
                && let Some(batch) = to_hold.next()
            {
                check()?;
                let prints = &mut prints[..batch.places.len()];
                fingerprints(
                    join.level,
                    smaller.stored(batch.places.clone()),
                    smaller.sources(batch.sequence),
                    prints,
                );
                reserve(&mut self.prints, prints.len())?;
                self.prints.extend_from_slice(prints);
                self.held.push(batch);
            }
            self.sieve.fill(self.prints.len(), self.prints.iter().copied())?;
            for batch in to_pass.iter().flat_map(Batch::pieces) {
                check()?;
                let prints = &mut prints[..batch.places.len()];
                fingerprints(
                    join.level,
                    larger.stored(batch.places.clone()),
                    larger.sources(batch.sequence),
                    prints,
                );
                batch.sift(prints, &self.sieve, &mut self.suspects)?;
                if self.suspects.len() > join.capacity / 8 {
                    self.verify(join, smaller, larger)?;
                }
            }
            self.verify(join, smaller, larger)?;
        }
        Ok(())
    }

    /// Compares each suspect with the held states of the same fingerprint, and forgets it.
    fn verify(&mut self, join: &Join<'_>, smaller: &Half, larger: &Half) -> Result<(), Stop> {
        if self.suspects.is_empty() {
            return Ok(());
        }
        self.suspects_sieve.fill(8 * self.suspects.len(), self.suspects.iter().map(|middle| middle.print))?;
        self.partners.clear();
        let mut prints = &self.prints[..];
        for batch in &self.held {
            let (own, later) = prints.split_at(batch.places.len());
            batch.sift(own, &self.suspects_sieve, &mut self.partners)?;
            prints = later;
        }
        self.partners.sort_unstable_by(|&left, &right| {
            left.print.cmp(&right.print).then_with(|| smaller.rank(left).cmp(&smaller.rank(right)))
        });
        for suspect in self.suspects.drain(..) {
            join.job.monitor.check()?;
            let alike = &self.partners[self.partners.partition_point(|other| other.print < suspect.print)..];
            let mut alike = alike.iter().take_while(|other| other.print == suspect.print);
            if let Some(&partner) =
                alike.find(|&&other| smaller.state(join.level, other) == larger.state(join.level, suspect))
            {
                let rank =
                    if smaller.end == End::Start { smaller.rank(partner) } else { larger.rank(suspect) };
                join.best.fetch_min(rank, Relaxed);
            }
        }
        Ok(())
    }
}

//! The labels of one `read moves`, and which of them stands next in the input.

use std::ops::Deref;

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::label::{Hole, Label, LabelPart, MoveFormat};

/// Up to so many labels are quickest to try one by one.
const FEW: usize = if cfg!(test) { 2 } else { 8 };

/// The labels in order. Many are also sorted into a tree by their parts, so that a move costs its own
/// length, however many there are.
#[derive(Debug)]
pub struct LabelList {
    labels: Vec<Label>,
    /// The first is the root of the tree.
    forks: Vec<Fork>,
}

/// The labels that start with the same parts.
#[derive(Debug, Default)]
struct Fork {
    /// Those to try here: all of them if they are few, and otherwise the first that ends here.
    tried: Vec<usize>,
    /// The forks of the others, in order of their next part.
    branches: Vec<(LabelPart, usize)>,
}

impl LabelList {
    pub fn new(labels: Vec<Label>) -> Self {
        let mut forks = vec![Fork::default()];
        let mut unsorted = vec![(0, 0, Vec::from_iter(0..labels.len()))];
        while let Some((fork, depth, mut members)) = unsorted.pop() {
            if members.len() <= FEW {
                forks[fork].tried = members;
                continue;
            }
            let next_part = |&member: &usize| labels[member].parts().get(depth).copied();
            members.sort_by_key(next_part);
            for alike in members.chunk_by(|one, other| next_part(one) == next_part(other)) {
                let Some(part) = next_part(&alike[0]) else {
                    forks[fork].tried.push(alike[0]);
                    continue;
                };
                let branch = forks.len();
                forks.push(Fork::default());
                forks[fork].branches.push((part, branch));
                unsorted.push((branch, depth + 1, alike.to_vec()));
            }
        }
        Self { labels, forks }
    }

    /// The index of the first label that stands at `cursor`, which moves past it.
    #[inline]
    pub fn first_match(
        &self,
        format: MoveFormat,
        cursor: &mut Cursor<'_>,
        holes: &mut Vec<Hole>,
    ) -> Option<usize> {
        let start = cursor.at;
        let candidates = (self.len() > FEW).then(|| self.candidates(Cursor::new(cursor.rest()))).flatten();
        let stands_there = |&index: &usize| {
            cursor.at = start;
            self.labels[index].stands_at(format, cursor, holes)
        };
        match candidates {
            Some(candidates) => candidates.into_iter().find(stands_there),
            None => (0..self.len()).find(stands_there),
        }
    }

    /// In order, the labels at every fork that the text at `cursor` leads to. It gives up at the end of
    /// the bytes at hand, since an earlier label may need no more, and whoever types them should not wait.
    #[inline(never)]
    fn candidates(&self, mut cursor: Cursor<'_>) -> Option<SmallVec<[usize; 2 * FEW]>> {
        let (mut candidates, mut reached) = (SmallVec::new(), SmallVec::from_buf([(0, 0)]));
        while let Some((fork, at)) = reached.pop() {
            let Fork { tried, branches } = &self.forks[fork];
            candidates.extend_from_slice(tried);
            let (bytes, others) =
                branches.split_at(branches.partition_point(|(part, _)| matches!(part, LabelPart::Byte(_))));
            cursor.at = at;
            if !bytes.is_empty()
                && let Some(byte) = cursor.eat_if(|_| true)
                && let Ok(found) = bytes.binary_search_by_key(&LabelPart::Byte(byte), |(part, _)| *part)
            {
                reached.push((bytes[found].1, cursor.at));
            }
            for &(part, branch) in others {
                cursor.at = at;
                if part.is_next(&mut cursor, |_| {}) {
                    reached.push((branch, cursor.at));
                }
            }
        }
        candidates.sort_unstable();
        (!cursor.has_run_out).then_some(candidates)
    }
}

impl Deref for LabelList {
    type Target = [Label];

    fn deref(&self) -> &[Label] {
        &self.labels
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// `text` with a hole of its own for each `_`.
    fn label(text: &str, format: MoveFormat) -> Option<Label> {
        let part =
            |(place, letter)| if letter == '_' { format!("{{x{place}}}") } else { String::from(letter) };
        Label::new(&text.char_indices().map(part).collect::<String>(), format).ok()
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn the_tree_finds_the_first_label_that_stands_there(
            written in prop::collection::vec("[ab1 ,_]{1,4}", 0..30),
            format in prop::sample::select(vec![MoveFormat::Words, MoveFormat::Chars, MoveFormat::List]),
            text in "\"?[ab1 ,-]{0,5}\"?[ ,]?",
        ) {
            let list = LabelList::new(written.iter().filter_map(|text| label(text, format)).collect());
            let mut has_run_out = false;
            let plain = list.iter().enumerate().find_map(|(index, label)| {
                let (mut cursor, mut holes) = (Cursor::new(text.as_bytes()), Vec::new());
                let is_there = label.stands_at(format, &mut cursor, &mut holes);
                has_run_out |= cursor.has_run_out;
                is_there.then_some((index, cursor.at, holes))
            });
            let (mut cursor, mut holes) = (Cursor::new(text.as_bytes()), Vec::new());
            let found = list.first_match(format, &mut cursor, &mut holes);
            prop_assert_eq!(found.map(|index| (index, cursor.at, holes)), plain);
            prop_assert_eq!(cursor.has_run_out, has_run_out);
        }
    }

    #[test]
    fn few_of_many_labels_are_tried() {
        for pattern in ["mN", "move N _", "_ times N"] {
            let labels =
                (0..5000).map(|number| label(&pattern.replace('N', &number.to_string()), MoveFormat::Words));
            let (list, text) = (LabelList::new(labels.flatten().collect()), pattern.replace('N', "4321"));
            let candidates =
                list.candidates(Cursor::new((text.replace('_', "7") + "\nm").as_bytes())).unwrap();
            assert!(candidates.contains(&4321) && candidates.len() <= "4321".len(), "{candidates:?}");
        }
    }
}

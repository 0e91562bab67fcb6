//! The small edits that a program allows.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::hosts::{Host, Place};
use super::slips::Slips;
use super::swaps::Rank;
use super::tree::{Node, Role};
use crate::judge::program::Syntax;

/// No budget of seconds gets through more.
const MOST_EDITS: usize = 1500;
/// More would leave no time for the cheap edits.
const MOST_EARLY_BUILDS: usize = 4;

#[derive(Clone, Debug)]
pub struct Edit {
    /// The bytes of the source that `text` replaces.
    pub range: Range<usize>,
    pub text: String,
    /// From 1.
    pub line: usize,
    /// With none, a compiled program must be built again for it.
    pub host: Option<Host>,
    rank: Rank,
}

impl Edit {
    /// That `part` of `source`, which holds this edit's place, with the edit made.
    pub fn applied(&self, source: &str, part: Range<usize>) -> String {
        [&source[part.start..self.range.start], &self.text, &source[self.range.end..part.end]].concat()
    }
}

/// The likeliest come first, and most of those that need a build of their own last. `suspect` is a line at which
/// the program has crashed.
pub fn edits(root: &Node, source: &str, syntax: Syntax, suspect: Option<usize>) -> Vec<Edit> {
    let line_starts = Vec::from_iter(source.match_indices('\n').map(|(at, _)| at + 1));
    let slips = Slips::of(root, source, syntax);
    let mut editor =
        Editor { source, syntax, slips, line_starts, names_by_line: FxHashMap::default(), edits: Vec::new() };
    editor.visit(root, root, &Place::default());
    let Editor { mut edits, names_by_line, .. } = editor;
    let mut seen = FxHashSet::default();
    edits.sort_by_key(|edit| edit.rank);
    edits.retain(|edit| seen.insert((edit.range.clone(), edit.text.clone())));
    // What is declared too small shows where it is used.
    let suspected = suspect.and_then(|line| names_by_line.get(&line));
    let shares_a_name =
        |line| names_by_line.get(&line).zip(suspected).is_some_and(|(own, its)| !own.is_disjoint(its));
    let (cheap, builds): (Vec<_>, Vec<_>) =
        edits.into_iter().partition(|it| it.host.is_some() || syntax.is_dynamic());
    let (at_crash, elsewhere): (Vec<_>, Vec<_>) = cheap.into_iter().partition(|it| suspect == Some(it.line));
    let (mut early, unrelated): (Vec<_>, Vec<_>) = builds.into_iter().partition(|it| shares_a_name(it.line));
    let late = early.split_off(early.len().min(MOST_EARLY_BUILDS));
    let mut edits = Vec::from_iter([at_crash, early, elsewhere, late, unrelated].into_iter().flatten());
    edits.truncate(MOST_EDITS);
    edits
}

struct Editor<'a> {
    source: &'a str,
    syntax: Syntax,
    slips: Slips<'a>,
    /// Of each line but the first.
    line_starts: Vec<usize>,
    names_by_line: FxHashMap<usize, FxHashSet<&'a str>>,
    edits: Vec<Edit>,
}

impl Editor<'_> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= offset)
    }

    fn visit(&mut self, node: &Node, parent: &Node, outer: &Place) {
        if node.role() == Role::Inert {
            return;
        }
        if node.role() == Role::Name {
            self.names_by_line
                .entry(self.line_at(node.range.start))
                .or_default()
                .insert(node.text(self.source));
        }
        let place = outer.inner(node, parent, self.source, self.syntax);
        for (range, text, rank) in self.slips.changes(node, parent) {
            let host = place
                .host
                .clone()
                .filter(|host| host.range.start <= range.start && range.end <= host.range.end);
            // Each of those costs a build, which only a size or a type is worth.
            let is_worthwhile =
                host.is_some() || self.syntax.is_dynamic() || node.role() == Role::Number || node.is_type();
            if is_worthwhile && self.source.get(range.clone()).is_some_and(|old| old != text) {
                let line = self.line_at(range.start);
                self.edits.push(Edit { range, text, line, host: host.filter(|_| !node.is_type()), rank });
            }
        }
        node.children.iter().for_each(|child| self.visit(child, node, &place));
    }
}

//! One style for scripts.
//!
//! It goes by leaves and depth, and knows no statement. Where a line ends stays the writer's choice,
//! except that the braces of a block of several lines get lines of their own.

mod grids;
mod page;
mod spacing;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use self::page::Page;
use self::spacing::Spacer;
use super::analysis::Analysis;
use crate::syntax::{Leaf, LeafKind, Part, Piece, Rule, Tree};

/// The script in that style, unless it has a syntax error.
pub fn formatted(analysis: &Analysis) -> Option<String> {
    analysis.syntax_error().is_none().then(|| laid_out(analysis.text()))
}

/// A piece, and its leaves without the spaces.
struct Item<'a> {
    piece: Piece<'a>,
    leaves: Vec<Leaf<'a>>,
    /// Whether the block that it closes, and the one that it opens, run over several lines.
    closes_tall: bool,
    opens_tall: bool,
}

fn laid_out(text: &str) -> String {
    let items = items(Tree::parse(text));
    let leaves = items.iter().flat_map(|item| &item.leaves);
    let names = leaves.clone().filter(|leaf| leaf.kind == LeafKind::Name).map(|leaf| leaf.text).collect();
    let mut writer = Writer { page: Page::default(), names };
    for run in
        items.chunk_by(|one, next| matches!((&one.piece.part, &next.piece.part), (Part::Row, Part::Row)))
    {
        match run[0].piece.part {
            Part::Row => grids::write_rows(
                &mut writer.page,
                run[0].piece.depth,
                run.iter().map(|row| &row.leaves[..]),
                run[0].opens_tall,
            ),
            _ => writer.write(&run[0]),
        }
    }
    let line_end = leaves.into_iter().find(|leaf| leaf.kind == LeafKind::LineEnd);
    writer.page.finish(line_end.filter(|leaf| leaf.text == "\r\n").map_or("\n", |leaf| leaf.text))
}

fn items(tree: Tree<'_>) -> Vec<Item<'_>> {
    let mut items = Vec::<Item<'_>>::with_capacity(tree.pieces.len());
    // Each open block's item, and how many lines had ended before it.
    let (mut open, mut lines) = (Vec::<(usize, usize)>::new(), 0);
    for piece in tree.pieces {
        let mut leaves = piece.leaves();
        leaves.retain(|leaf| leaf.kind != LeafKind::Space);
        let mut closes_tall = false;
        if matches!(piece.part, Part::Closing { .. })
            && let Some((opening, lines_before)) = open.pop()
        {
            closes_tall = lines > lines_before;
            items[opening].opens_tall = closes_tall;
            if let Some(row) = items.get_mut(opening + 1).filter(|next| matches!(next.piece.part, Part::Row))
            {
                row.opens_tall = closes_tall;
            }
        }
        lines += leaves.iter().filter(|leaf| leaf.kind == LeafKind::LineEnd).count();
        if piece.opens_block() {
            open.push((items.len(), lines));
        }
        items.push(Item { piece, leaves, closes_tall, opens_tall: false });
    }
    items
}

struct Writer<'a> {
    page: Page,
    /// Every word that the script uses as a name.
    names: FxHashSet<&'a str>,
}

impl Writer<'_> {
    fn write(&mut self, item: &Item<'_>) {
        // A statement on the line after its label is indented under it.
        let is_under_label = self.page.is_after_label() && !item.opens_tall;
        let (depth, mut spacing) = (item.piece.depth + usize::from(is_under_label), Spacer::of(&item.piece));
        let has_comment =
            item.leaves.iter().any(|leaf| leaf.kind == LeafKind::Comment && leaf.owner == Rule::otherwise);
        let mut leaves = &item.leaves[..];
        if matches!(item.piece.part, Part::Closing { .. }) {
            self.page.close_block(depth, item.closes_tall, "}");
            leaves = &leaves[1..];
        }
        while let Some(leaf) = leaves.first() {
            let mut taken = 1;
            // What runs over lines inside a statement is indented under it.
            let is_inside =
                !matches!(leaf.owner, Rule::piece | Rule::closing | Rule::otherwise | Rule::brace);
            let indent =
                depth + usize::from(is_inside && leaf.start > item.leaves[0].start && !leaf.is_sign(")"));
            match leaf.kind {
                LeafKind::Comment => self.page.comment(indent, leaf.text),
                // An `else` joins a brace that starts its line.
                LeafKind::LineEnd if leaf.owner == Rule::otherwise && item.closes_tall && !has_comment => {}
                LeafKind::LineEnd => self.page.end_line(),
                LeafKind::Sign if leaf.text == ";" => {}
                LeafKind::Sign if leaf.owner == Rule::lists => {
                    taken = grids::write_lists(&mut self.page, depth, leaves)
                }
                _ => {
                    let gap = if leaf.start == item.leaves[0].start { self.page.separator() } else { " " };
                    let gap = if spacing.is_apart(leaf) { gap } else { "" };
                    let lowercase = Some(leaf)
                        .filter(|leaf| leaf.kind == LeafKind::Keyword)
                        .map(|leaf| leaf.text.to_ascii_lowercase());
                    // `SWAP` is the statement even in a script that has a `swap` of its own.
                    let lowercase = lowercase.filter(|word| !self.names.contains(word.as_str()));
                    self.page.add(indent, gap, lowercase.as_deref().unwrap_or(leaf.text));
                }
            }
            leaves = &leaves[taken..];
        }
        if matches!(item.piece.part, Part::Label(_)) {
            self.page.end_label();
        } else if item.piece.opens_block() {
            self.page.open_block(item.opens_tall);
        }
    }
}

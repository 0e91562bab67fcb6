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
use crate::syntax::{Construct, Leaf, LeafKind, Piece, PieceKind, pieces};
use crate::vm::builtin_named;

/// The script in that style, unless it has a syntax error.
pub fn formatted(analysis: &Analysis) -> Option<String> {
    analysis.syntax_error().is_none().then(|| laid_out(analysis.text()))
}

/// A piece, and its leaves without the spaces.
struct SpelledPiece<'a> {
    piece: Piece<'a>,
    leaves: Vec<Leaf<'a>>,
    /// Whether the block that it closes, and the one that it opens, run over several lines.
    closes_tall: bool,
    opens_tall: bool,
}

fn laid_out(text: &str) -> String {
    let items = items(text);
    let heads = items.iter().flat_map(|item| &item.leaves).filter(|leaf| leaf.owner == Construct::Definition);
    let mut writer = PieceWriter { page: Page::default(), own_names: heads.map(|leaf| leaf.text).collect() };
    for run in items.chunk_by(|one, next| [one, next].iter().all(|item| item.piece.kind() == PieceKind::Row))
    {
        match run[0].piece.kind() {
            PieceKind::Row => grids::write_rows(
                &mut writer.page,
                run[0].piece.depth,
                run.iter().map(|row| &row.leaves[..]),
                run[0].opens_tall,
            ),
            _ => writer.write(&run[0]),
        }
    }
    let line_end = items.iter().flat_map(|item| &item.leaves).find(|leaf| leaf.kind == LeafKind::LineEnd);
    writer.page.finish(line_end.filter(|leaf| leaf.text == "\r\n").map_or("\n", |leaf| leaf.text))
}

fn items(text: &str) -> Vec<SpelledPiece<'_>> {
    let mut items = Vec::<SpelledPiece<'_>>::new();
    // Each open block's item, and how many lines had ended before it.
    let (mut open, mut lines) = (Vec::<(usize, usize)>::new(), 0);
    for piece in pieces(text, 0) {
        let mut leaves = piece.leaves();
        leaves.retain(|leaf| leaf.kind != LeafKind::Space);
        let mut closes_tall = false;
        if piece.kind() == PieceKind::Closing
            && let Some((opening, lines_before)) = open.pop()
        {
            closes_tall = lines > lines_before;
            items[opening].opens_tall = closes_tall;
            if let Some(row) = items.get_mut(opening + 1).filter(|next| next.piece.kind() == PieceKind::Row) {
                row.opens_tall = closes_tall;
            }
        }
        lines += leaves.iter().filter(|leaf| leaf.kind == LeafKind::LineEnd).count();
        if piece.opens_block() {
            open.push((items.len(), lines));
        }
        items.push(SpelledPiece { piece, leaves, closes_tall, opens_tall: false });
    }
    items
}

struct PieceWriter<'a> {
    page: Page,
    /// The words in the heads of `def`s. A call of one keeps its letter case, whatever is built in.
    own_names: FxHashSet<&'a str>,
}

impl PieceWriter<'_> {
    fn write(&mut self, item: &SpelledPiece<'_>) {
        // A statement on the line after its label is indented under it.
        let is_under_label = self.page.is_after_label() && !item.opens_tall;
        let (depth, mut spacing) = (item.piece.depth + usize::from(is_under_label), Spacer::of(&item.piece));
        let has_comment =
            item.leaves.iter().any(|leaf| leaf.kind == LeafKind::Comment && leaf.owner == Construct::Else);
        let mut leaves = &item.leaves[..];
        if item.piece.kind() == PieceKind::Closing {
            self.page.close_block(depth, item.closes_tall, "}");
            leaves = &leaves[1..];
        }
        while let Some(leaf) = leaves.first() {
            let mut taken = 1;
            // What runs over lines inside a statement is indented under it.
            let is_inside = !matches!(leaf.owner, Construct::Structure | Construct::Else);
            let indent = depth
                + usize::from(
                    is_inside
                        && leaf.start > item.leaves[0].start
                        && !leaf.is_sign(")")
                        && !leaf.is_sign("]"),
                );
            match leaf.kind {
                LeafKind::Comment => self.page.comment(indent, leaf.text),
                // An `else` joins a brace that starts its line.
                LeafKind::LineEnd if leaf.owner == Construct::Else && item.closes_tall && !has_comment => {}
                LeafKind::LineEnd => self.page.end_line(),
                LeafKind::Sign if leaf.text == ";" => {}
                LeafKind::Sign if leaf.owner == Construct::Rows => {
                    taken = grids::write_lists(&mut self.page, depth, leaves)
                }
                _ => {
                    let gap = if leaf.start == item.leaves[0].start { self.page.separator() } else { " " };
                    let gap = if spacing.is_apart(leaf) { gap } else { "" };
                    let is_builtin = leaf.owner == Construct::Function
                        && builtin_named(leaf.text).is_some()
                        && ![leaf.text, &leaf.text.to_ascii_lowercase()]
                            .iter()
                            .any(|name| self.own_names.contains(name));
                    let lowercase = (leaf.kind == LeafKind::Keyword || is_builtin)
                        .then(|| leaf.text.to_ascii_lowercase());
                    self.page.add(indent, gap, lowercase.as_deref().unwrap_or(leaf.text));
                }
            }
            leaves = &leaves[taken..];
        }
        if item.piece.kind() == PieceKind::Label {
            self.page.end_label();
        } else if item.piece.opens_block() {
            self.page.open_block(item.opens_tall);
        }
    }
}

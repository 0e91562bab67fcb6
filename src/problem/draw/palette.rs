//! Which values the cells of a grid have, and how often. They are indices in the cells' range.

use super::dice::Dice;
use crate::problem::record::RecordedGrid;

/// Shares are out of this.
const WHOLE: u64 = 1 << 24;

pub(super) struct Palette {
    /// The window that the values lie in.
    lowest: u64,
    width: u64,
    /// If there are any, the values are these. The more often one is listed, the more often it comes.
    few: Vec<u64>,
    /// One value, and the share of the cells that it has besides.
    usual: u64,
    usual_share: u64,
}

impl Palette {
    /// The same `dice` give the same values for every grid with one range.
    pub fn any(grid: &RecordedGrid, dice: &mut Dice) -> Self {
        let (top, blank) = (grid.choices.top, blank(grid));
        let width = if dice.one_in(2) { top } else { (1 + dice.mostly_low(top.min(200))).min(top) };
        let lowest = match dice.up_to(4) {
            0 | 1 => blank.saturating_sub(width / 2).min(top - width),
            2 => top - width,
            3 => 0,
            _ => dice.up_to(top - width),
        };
        let kinds = (2 + dice.mostly_low(7)).min(width.saturating_add(1));
        let mut few = Vec::new();
        if !dice.one_in(3) {
            let is_even = dice.one_in(2);
            for value in dice.distinct(kinds as usize, width) {
                few.extend(std::iter::repeat_n(lowest + value, if is_even { 1 } else { 1 + dice.below(6) }));
            }
        }
        let mut palette = Self { lowest, width, few, usual: blank, usual_share: 0 };
        if dice.one_in(3) {
            palette.usual = palette.draw(dice);
        }
        let count = grid.shape.area() as u64;
        palette.usual_share = match dice.up_to(5) {
            0 => WHOLE - WHOLE * (1 + dice.mostly_low(count / 2)) / count,
            1 | 2 => dice.up_to(WHOLE),
            _ => 0,
        };
        palette
    }

    pub fn draw(&self, dice: &mut Dice) -> u64 {
        if self.usual_share > 0 && dice.up_to(WHOLE - 1) < self.usual_share {
            return self.usual;
        }
        dice.any_of(&self.few).copied().unwrap_or_else(|| self.lowest + dice.up_to(self.width))
    }
}

/// The index of the value that most likely stands for an empty cell.
pub(super) fn blank(grid: &RecordedGrid) -> u64 {
    let Some(alphabet) = &grid.alphabet else { return grid.choices.index_of(grid.choices.clamp(0)) };
    let place = |blank: &&str| alphabet.iter().position(|character| character == blank);
    [".", "0", "-", "_"].iter().find_map(place).unwrap_or(0) as u64
}

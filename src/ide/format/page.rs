//! The lines of a formatted script: indentation, blank lines, and comments at their ends.

use unicode_width::UnicodeWidthStr;

const INDENT: &str = "  ";

#[derive(Default)]
struct FormattedLine {
    code: String,
    comment: String,
}

#[derive(Default)]
pub struct Page {
    lines: Vec<FormattedLine>,
    line: FormattedLine,
    /// Whether nothing has been written in the innermost block yet.
    is_block_empty: bool,
    /// Whether the last code is a label, whose statement is still to come.
    is_after_label: bool,
    /// Whether the line takes no more code. It may still take a comment.
    is_line_full: bool,
}

impl Page {
    /// Adds `text` after `gap`, or starts a line with it at `depth`.
    pub fn add(&mut self, depth: usize, gap: &str, text: &str) {
        if self.is_line_full {
            self.end_line();
        }
        if self.line.code.is_empty() {
            self.line.code = INDENT.repeat(depth);
        } else {
            self.line.code += gap;
        }
        self.line.code += text;
        (self.is_block_empty, self.is_after_label) = (false, false);
    }

    /// What goes before a statement that does not start its line.
    pub fn separator(&self) -> &'static str {
        if self.is_block_empty || self.is_after_label { " " } else { "; " }
    }

    pub fn comment(&mut self, depth: usize, text: &str) {
        if self.line.code.is_empty() {
            self.add(depth, "", text.trim_end());
        } else {
            text.trim_end().clone_into(&mut self.line.comment);
        }
    }

    /// Blank lines do not come twice, nor first in the script or in a block.
    pub fn end_line(&mut self) {
        let may_be_blank =
            !self.is_block_empty && self.lines.last().is_some_and(|last| !last.code.is_empty());
        if may_be_blank || !self.line.code.is_empty() {
            self.lines.push(std::mem::take(&mut self.line));
        }
        self.is_line_full = false;
    }

    /// Makes the next code start a line.
    pub fn fill_line(&mut self) {
        self.is_line_full = !self.line.code.is_empty();
    }

    pub fn is_after_label(&self) -> bool {
        self.is_after_label
    }

    pub fn end_label(&mut self) {
        self.is_after_label = true;
    }

    /// After the sign that opens a block.
    pub fn open_block(&mut self, is_tall: bool) {
        (self.is_block_empty, self.is_line_full) = (true, is_tall);
    }

    pub fn close_block(&mut self, depth: usize, is_tall: bool, sign: &str) {
        if is_tall {
            self.end_text();
        }
        self.add(depth, if self.is_block_empty { "" } else { " " }, sign);
    }

    /// Ends the line, and takes back a blank one.
    fn end_text(&mut self) {
        self.end_line();
        self.lines.pop_if(|last| last.code.is_empty());
    }

    /// The text, with the comments of neighbouring lines one above the other.
    pub fn finish(mut self, line_end: &str) -> String {
        self.end_text();
        let mut text = String::new();
        for run in self.lines.chunk_by(|one, next| !one.comment.is_empty() && !next.comment.is_empty()) {
            let commented = run.iter().filter(|line| !line.comment.is_empty());
            let column = commented.map(|line| line.code.width() + 2).max();
            for line in run {
                let gap = " ".repeat(column.map_or(0, |column| column - line.code.width()));
                text.extend([&line.code, &gap, &line.comment, line_end]);
            }
        }
        text
    }
}

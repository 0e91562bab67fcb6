//! A script that is open in the editor, and the editor's way of counting places in it.

use std::ops::Range;

use gen_lsp_types as lsp;

use super::client::Client;
use crate::ide::{Analysis, LineStarts, TextEdit};
use crate::session::Session;

pub struct OpenDocument {
    pub uri: lsp::Uri,
    pub version: i32,
    pub analysis: Analysis,
    pub client: Client,
    pub lines: LineStarts,
}

impl OpenDocument {
    pub fn new(uri: lsp::Uri, version: i32, text: String, prelude: &Session, client: Client) -> Self {
        Self { uri, version, lines: LineStarts::of(&text), analysis: Analysis::new(text, prelude), client }
    }

    pub fn text(&self) -> &str {
        self.analysis.text()
    }

    /// The first character that stands for bytes that were no text, to the editor or on their way here.
    pub fn first_damage(&self) -> Option<Range<usize>> {
        self.text().match_indices(char::REPLACEMENT_CHARACTER).next().map(|(at, mark)| at..at + mark.len())
    }

    /// A place past the end of its line, or of the text, is that end.
    pub fn offset(&self, position: lsp::Position) -> usize {
        let Some(start) = self.lines.start(position.line as usize) else { return self.text().len() };
        let (rest, mut column) = (&self.text()[start..], 0);
        let is_there = |letter: char| {
            column += self.client.columns.length(letter.encode_utf8(&mut [0; 4]));
            column > position.character || matches!(letter, '\r' | '\n')
        };
        start + rest.find(is_there).unwrap_or(rest.len())
    }

    pub fn offsets(&self, range: lsp::Range) -> Range<usize> {
        self.offset(range.start)..self.offset(range.end)
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let (line, start) = self.lines.around(offset);
        lsp::Position::new(line as u32, self.client.columns.length(&self.text()[start..offset]))
    }

    pub fn range(&self, place: Range<usize>) -> lsp::Range {
        lsp::Range::new(self.position(place.start), self.position(place.end))
    }

    pub fn location(&self, place: Range<usize>) -> lsp::Location {
        lsp::Location::new(self.uri.clone(), self.range(place))
    }

    pub fn text_edit(&self, edit: TextEdit) -> lsp::TextEdit {
        lsp::TextEdit::new(self.range(edit.place), edit.text)
    }

    pub fn workspace_edit(&self, edits: impl IntoIterator<Item = TextEdit>) -> lsp::WorkspaceEdit {
        let edits = edits.into_iter().map(|edit| self.text_edit(edit)).collect();
        lsp::WorkspaceEdit { changes: Some([(self.uri.clone(), edits)].into()), ..Default::default() }
    }
}

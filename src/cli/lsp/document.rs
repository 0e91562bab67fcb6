//! A script that is open in the editor, and the editor's way of counting places in it.

use std::ops::Range;

use gen_lsp_types as lsp;
use gen_lsp_types::PositionEncodingKind as Kind;

use crate::ide::{Analysis, Edit, LineStarts};
use crate::session::Session;

/// What a column counts.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    /// The editor's favourite. Every editor knows UTF-16.
    pub fn first_of(offered: &[Kind]) -> Self {
        let known =
            |kind: &Kind| [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|it| it.kind() == *kind);
        offered.iter().find_map(known).unwrap_or(Self::Utf16)
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Utf8 => Kind::UTF8,
            Self::Utf16 => Kind::UTF16,
            Self::Utf32 => Kind::UTF32,
        }
    }

    pub fn length(self, text: &str) -> u32 {
        let length = match self {
            Self::Utf16 if !text.is_ascii() => text.encode_utf16().count(),
            Self::Utf8 | Self::Utf16 => text.len(),
            Self::Utf32 => text.chars().count(),
        };
        length as u32
    }
}

pub struct Document {
    pub uri: lsp::Uri,
    pub version: i32,
    pub analysis: Analysis,
    pub encoding: Encoding,
    pub lines: LineStarts,
}

impl Document {
    pub fn new(uri: lsp::Uri, version: i32, text: String, prelude: &Session, encoding: Encoding) -> Self {
        Self { uri, version, lines: LineStarts::of(&text), analysis: Analysis::new(text, prelude), encoding }
    }

    pub fn text(&self) -> &str {
        self.analysis.text()
    }

    /// A place past the end of its line, or of the text, is that end.
    pub fn offset(&self, position: lsp::Position) -> usize {
        let Some(start) = self.lines.start(position.line as usize) else { return self.text().len() };
        let (rest, mut column) = (&self.text()[start..], 0);
        let is_there = |letter: char| {
            column += self.encoding.length(letter.encode_utf8(&mut [0; 4]));
            column > position.character || matches!(letter, '\r' | '\n')
        };
        start + rest.find(is_there).unwrap_or(rest.len())
    }

    pub fn offsets(&self, range: lsp::Range) -> Range<usize> {
        self.offset(range.start)..self.offset(range.end)
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let (line, start) = self.lines.around(offset);
        lsp::Position::new(line as u32, self.encoding.length(&self.text()[start..offset]))
    }

    pub fn range(&self, place: Range<usize>) -> lsp::Range {
        lsp::Range::new(self.position(place.start), self.position(place.end))
    }

    pub fn location(&self, place: Range<usize>) -> lsp::Location {
        lsp::Location::new(self.uri.clone(), self.range(place))
    }

    pub fn text_edit(&self, edit: Edit) -> lsp::TextEdit {
        lsp::TextEdit::new(self.range(edit.place), edit.text)
    }

    pub fn workspace_edit(&self, edits: impl IntoIterator<Item = Edit>) -> lsp::WorkspaceEdit {
        let edits = edits.into_iter().map(|edit| self.text_edit(edit)).collect();
        lsp::WorkspaceEdit { changes: Some([(self.uri.clone(), edits)].into()), ..Default::default() }
    }
}

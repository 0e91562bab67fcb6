//! What the editor has said that it can do.

use gen_lsp_types::PositionEncodingKind as Kind;
use serde_json::{Value, from_value};

/// Whatever the editor did not mention, it cannot do.
#[derive(Clone, Copy)]
pub struct Client {
    pub columns: ColumnUnit,
    pub prefers_markdown: bool,
    /// Whether a signature's parameters may be given as places in it, and not only as their text.
    pub takes_label_offsets: bool,
    pub prepares_renames: bool,
}

impl Client {
    /// From the `capabilities` of `initialize`.
    pub fn new(capabilities: &Value) -> Self {
        let offered = from_value::<Vec<_>>(capabilities["general"]["positionEncodings"].clone());
        let features = &capabilities["textDocument"];
        let parameters = &features["signatureHelp"]["signatureInformation"]["parameterInformation"];
        Self {
            columns: ColumnUnit::first_of(&offered.unwrap_or_default()),
            prefers_markdown: features["hover"]["contentFormat"][0] == "markdown",
            takes_label_offsets: parameters["labelOffsetSupport"] == true,
            prepares_renames: features["rename"]["prepareSupport"] == true,
        }
    }
}

/// What a column counts.
#[derive(Clone, Copy)]
pub enum ColumnUnit {
    Utf8,
    Utf16,
    Utf32,
}

impl ColumnUnit {
    /// The editor's favourite. Every editor knows UTF-16.
    fn first_of(offered: &[Kind]) -> Self {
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

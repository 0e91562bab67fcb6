//! One way to write a command, as data. Help is spelled from it, and hints are matched against it.

use std::fmt;

pub type Form = &'static [FormPart];

#[derive(Debug, PartialEq, Eq)]
pub enum FormPart {
    /// A keyword.
    Word(&'static str),
    /// One of these keywords.
    Words(&'static [&'static str]),
    /// Punctuation, such as `=`.
    Sign(&'static str),
    /// Something of the writer's own, and what help calls it.
    Value(&'static str),
    /// An expression, which may have spaces in it.
    Expression,
    /// A file's name, in quotes.
    Path,
    /// Braces, and what help calls their contents.
    Block(&'static str),
    /// One of several forms, and what help calls them together.
    Choice(&'static str, &'static [Form]),
    /// Neighbouring optional parts come in any order.
    Optional(Form),
}

impl FormPart {
    /// The keywords that it is one of, if it is a keyword.
    pub fn words(&self) -> &[&'static str] {
        match self {
            Self::Word(word) => std::slice::from_ref(word),
            Self::Words(words) => words,
            _ => &[],
        }
    }
}

impl fmt::Display for FormPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(text) | Self::Sign(text) | Self::Value(text) | Self::Choice(text, _) => {
                f.write_str(text)
            }
            Self::Words(words) => f.write_str(&words.join("|")),
            Self::Expression => f.write_str("EXPR"),
            Self::Path => f.write_str("\"PATH\""),
            Self::Block(contents) => write!(f, "{{ {contents} }}"),
            Self::Optional(form) => write!(f, "[{}]", spelled(*form)),
        }
    }
}

/// `parts` as help shows them: capitals stand for arguments, `a|b` is a choice and `[...]` is optional.
pub fn spelled<'a>(parts: impl IntoIterator<Item = &'a FormPart>) -> String {
    parts.into_iter().map(FormPart::to_string).collect::<Vec<_>>().join(" ")
}

/// Calls `action` with every part of `forms`, outer ones first.
pub fn visit(forms: &[Form], action: &mut impl FnMut(&'static FormPart)) {
    for part in forms.iter().copied().flatten() {
        action(part);
        match part {
            FormPart::Choice(_, forms) => visit(forms, action),
            FormPart::Optional(form) => visit(&[form], action),
            _ => {}
        }
    }
}

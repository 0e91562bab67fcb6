//! Colour, where it is wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use miette::ThemeStyles;

use crate::base::diagnostic::Error;

/// What a piece of text is, which decides how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Heading,
    /// Row numbers, rules, comments and hints.
    Faint,
    /// A cell that moved, or anything else that the eye should find first.
    Marked,
    Command,
    Keyword,
    Number,
    Text,
    Wrong,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Plain,
    Coloured,
}

impl Theme {
    pub fn paint(self, ink: Ink, text: impl Display) -> String {
        let style = match ink {
            _ if self == Self::Plain => Style::new(),
            Ink::Heading => Style::new().bold(),
            Ink::Faint => Style::new().dimmed(),
            Ink::Marked => AnsiColor::Yellow.on_default().bold(),
            Ink::Command => AnsiColor::Green.on_default().bold(),
            Ink::Keyword => AnsiColor::Cyan.on_default(),
            Ink::Number => AnsiColor::Magenta.on_default(),
            Ink::Text => AnsiColor::Yellow.on_default(),
            Ink::Wrong => AnsiColor::Red.on_default().bold(),
        };
        format!("{style}{text}{style:#}")
    }

    pub fn report(self, error: &Error) -> String {
        error.report_with(if self == Self::Plain { ThemeStyles::none() } else { ThemeStyles::ansi() })
    }
}

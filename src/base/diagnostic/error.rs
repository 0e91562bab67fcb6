//! The one error type that crosses module boundaries.

use std::any::Any;
use std::fmt;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode, ThemeCharacters,
    ThemeStyles,
};

use super::snippets::Snippets;
use super::{Excerpt, printable};

trait Cause: Diagnostic + Any + Send + Sync {}

impl<T: Diagnostic + Any + Send + Sync> Cause for T {}

#[derive(Debug)]
struct Parts {
    cause: Box<dyn Cause>,
    snippets: Snippets,
    severity: Option<Severity>,
}

/// Something wrong in a script, a grid or an input, with the places it concerns.
///
/// It is a [`miette::Diagnostic`]: its `code` is stable, and its wording is for people.
///
/// ```
/// let error = gridspin::Script::parse("typo.spin", "rotat 3 4 2").unwrap_err();
/// assert_eq!(error.to_string(), "unknown command `rotat`");
/// assert!(error.report().starts_with("gridspin::syntax::unknown_command"));
/// ```
#[derive(Debug)]
pub struct Error(Box<Parts>);

impl Error {
    /// An error, warning or note (as the cause's severity says) that points nowhere yet.
    pub(crate) fn new(cause: impl Diagnostic + Send + Sync + 'static) -> Self {
        let severity = cause.severity();
        Self(Box::new(Parts { cause: Box::new(cause), snippets: Snippets::default(), severity }))
    }

    /// Adds a place. The first one is where the error is; later ones explain it, and only the nearest few are kept.
    pub(crate) fn at(mut self, excerpt: Excerpt) -> Self {
        const MOST_PLACES: usize = 8;
        if self.0.snippets.0.len() < MOST_PLACES {
            self.0.snippets.0.push(excerpt);
        }
        self
    }

    pub(crate) fn places(&self) -> usize {
        self.0.snippets.0.len()
    }

    /// The same places, with another cause.
    pub(crate) fn recast(mut self, cause: impl Diagnostic + Send + Sync + 'static) -> Self {
        self.0.cause = Box::new(cause);
        self
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.severity = Some(Severity::Warning);
        self
    }

    /// The line, from 1, of its first place in `file`.
    pub(crate) fn line_in(&self, file: &str) -> Option<usize> {
        self.0.snippets.0.iter().find(|excerpt| excerpt.file == printable(file)).map(Excerpt::line_number)
    }

    /// The cause, if it is a `T`.
    pub(crate) fn cause_as<T: Any>(&self) -> Option<&T> {
        (&*self.0.cause as &dyn Any).downcast_ref()
    }

    /// The message with its code, places and help, as the `gridspin` command shows it without
    /// colour. It ends in a newline.
    pub fn report(&self) -> String {
        self.report_with(ThemeStyles::none())
    }

    /// [`Self::report`] in the given colours. The layout never depends on the terminal.
    pub(crate) fn report_with(&self, styles: ThemeStyles) -> String {
        if self.severity() == Some(Severity::Advice) {
            return format!("note: {self}\n");
        }
        let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles };
        let handler = GraphicalReportHandler::new_themed(theme).with_links(false).with_wrap_lines(false);
        let mut report = String::new();
        match handler.render_report(&mut report, self) {
            Ok(()) => report,
            Err(fmt::Error) => format!("{self}\n"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0.cause, f)
    }
}

impl std::error::Error for Error {}

impl Diagnostic for Error {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.0.cause.code()
    }

    fn severity(&self) -> Option<Severity> {
        self.0.severity
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.0.cause.help()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.0.snippets)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.0.snippets.labels()))
    }
}

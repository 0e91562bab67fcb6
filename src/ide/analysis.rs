//! What compiling a whole text finds out: its errors, and what each name refers to.

use std::cell::OnceCell;
use std::ops::Range;

use miette::Severity;

use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::base::source::{Source, Span};
use crate::compile::Program;
use crate::compile::{Caching, CompileError, Errors, Names, Reference, Start, compile};
use crate::session::Session;

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub place: Range<usize>,
    pub severity: Severity,
    pub code: Option<String>,
    pub message: String,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn of(cause: &dyn miette::Diagnostic, span: Span) -> Self {
        Self {
            place: span.range(),
            severity: cause.severity().unwrap_or_default(),
            code: cause.code().map(|code| code.to_string()),
            message: cause.to_string(),
            help: cause.help().map(|help| help.to_string()),
        }
    }
}

/// New text for a stretch of the script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub place: Range<usize>,
    pub text: String,
}

/// `text` after `edits`, which are in written order and do not overlap.
pub fn edited(text: &str, edits: &[TextEdit]) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits {
        result.extend([&text[copied..edit.place.start], &edit.text]);
        copied = edit.place.end;
    }
    result + &text[copied..]
}

/// Where each line of a text starts. LF, CRLF and CR all end one.
pub struct LineStarts(Vec<usize>);

impl LineStarts {
    pub fn of(text: &str) -> Self {
        let ends =
            memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
        Self(std::iter::once(0).chain(ends.map(|at| at + 1)).collect())
    }

    /// Lines count from 0.
    pub fn start(&self, line: usize) -> Option<usize> {
        self.0.get(line).copied()
    }

    /// The line that `offset` is on, and its start.
    pub fn around(&self, offset: usize) -> (usize, usize) {
        let line = self.0.partition_point(|&start| start <= offset) - 1;
        (line, self.0[line])
    }
}

/// The line of `text` that `offset` is on, without its end.
pub fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    start..text[offset..].find(['\n', '\r']).map_or(text.len(), |length| offset + length)
}

/// The outcome of compiling a text, right or wrong.
pub struct Compilation {
    pub program: Option<Program>,
    pub errors: Vec<(CompileError, Span)>,
    /// Those in scope where the text ends, even inside a block.
    pub names: Names,
}

impl Compilation {
    pub fn of(text: &str, mut names: Names) -> Self {
        match compile(&Source::new("", text), Start::default(), &mut names, Caching::On, &Monitor::default())
        {
            Ok(program) => Self { program: Some(program), errors: Vec::new(), names },
            Err(errors) => Self { program: None, errors: errors.0, names },
        }
    }
}

/// A text, which is compiled when something is first asked of it.
pub struct Analysis {
    /// It has the text, and has compiled and run none of it.
    session: Session,
    whole: OnceCell<Compilation>,
    sound_start: OnceCell<Option<Program>>,
}

impl Analysis {
    /// `prelude` has the names, and perhaps the grid, that the script starts with.
    pub fn new(text: String, prelude: &Session) -> Self {
        let mut session = prelude.clone();
        session.source_mut().text = text;
        Self { session, whole: OnceCell::new(), sound_start: OnceCell::new() }
    }

    pub fn text(&self) -> &str {
        &self.session.source().text
    }

    /// The names that the script starts with.
    pub fn known(&self) -> &Names {
        self.session.names()
    }

    pub(super) fn session(&self) -> &Session {
        &self.session
    }

    pub(super) fn whole(&self) -> &Compilation {
        self.whole.get_or_init(|| {
            let mut names = self.known().clone();
            names.references = Some(Vec::new());
            let mut whole = Compilation::of(self.text(), names);
            whole.names.references.iter_mut().for_each(|found| found.sort_by_key(|it| it.place));
            whole
        })
    }

    /// The script, or as much of it as comes before its first error.
    pub(super) fn program(&self) -> Option<&Program> {
        let before_the_error = || {
            let (mut text, mut error) = (self.text(), self.whole().errors.first()?.1);
            // A cut inside a block leaves it open, and the next cut is before that block.
            for _ in 0..3 {
                text = &text[..line_around(text, error.range().start).start];
                let shorter = Compilation::of(text, self.known().clone());
                let Some((_, first)) = shorter.errors.first() else { return shorter.program };
                error = *first;
            }
            None
        };
        self.whole().program.as_ref().or_else(|| self.sound_start.get_or_init(before_the_error).as_ref())
    }

    /// Compiles it now, so that this does not count against the time for running it.
    pub fn prepare(&self) {
        self.program();
    }

    /// Its errors or, if it has none, its warnings, in written order.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let Compilation { errors, program, .. } = self.whole();
        let errors = errors.iter().map(|(error, span)| Diagnostic::of(error, *span));
        let warnings = program.iter().flat_map(|program| &program.warnings);
        errors.chain(warnings.map(|(warning, span)| Diagnostic::of(warning, *span))).collect()
    }

    /// The index of the first error that leaves the script's structure in doubt. An unknown name does
    /// not, and `-D` may define it.
    pub(super) fn syntax_error(&self) -> Option<usize> {
        self.whole()
            .errors
            .iter()
            .position(|(error, _)| matches!(error, CompileError::Syntax(_)) || error.is_fatal())
    }

    /// The error that keeps the script from being formatted.
    pub fn into_syntax_error(mut self) -> Option<Error> {
        let index = self.syntax_error()?;
        Some(Errors(self.whole.take()?.errors.split_off(index)).first(self.session.source()))
    }

    /// Every place that has a name of the script's own, in written order.
    pub(super) fn references(&self) -> &[Reference] {
        self.whole().names.references.as_deref().unwrap_or_default()
    }

    /// The name that a cursor at `offset` touches.
    pub fn name_at(&self, offset: usize) -> Option<Reference> {
        let after = self.references().partition_point(|name| name.place.range().start <= offset);
        self.references()[..after].last().copied().filter(|name| offset <= name.place.range().end)
    }

    /// The definition and every use of the name at `offset`.
    pub fn uses(&self, offset: usize) -> impl Iterator<Item = Reference> {
        let definition = self.name_at(offset).map(|name| name.definition);
        self.references().iter().copied().filter(move |name| Some(name.definition) == definition)
    }
}

//! Presents excerpts, from any number of files, to miette as one source.

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::Excerpt;

/// Each distinct line gets a page of offsets this long, far more than an excerpt needs, so that
/// no span reaches from one to another and miette draws each under its own file name and line.
const PAGE: usize = 1 << 16;

/// The places of one diagnostic, the most important first.
#[derive(Debug, Default)]
pub struct Snippets(pub Vec<Excerpt>);

impl Snippets {
    pub fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.0.iter().enumerate().map(|(index, excerpt)| {
            let label = Some(excerpt.label.clone()).filter(|label| !label.is_empty());
            let span = (self.offset_of(excerpt), excerpt.underlined.len());
            if index == 0 {
                LabeledSpan::new_primary_with_span(label, span)
            } else {
                LabeledSpan::new_with_span(label, span)
            }
        })
    }

    fn offset_of(&self, excerpt: &Excerpt) -> usize {
        let same_line = |other: &Excerpt| {
            (&other.file, other.line, &other.text) == (&excerpt.file, excerpt.line, &excerpt.text)
        };
        self.0.iter().position(same_line).unwrap_or(0) * PAGE + excerpt.underlined.start
    }
}

impl SourceCode for Snippets {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let page = span.offset() / PAGE;
        let excerpt = self.0.iter().find(|excerpt| self.offset_of(excerpt) == span.offset());
        let excerpt = excerpt.filter(|_| (span.offset() + span.len()) / PAGE == page);
        let excerpt = excerpt.ok_or(MietteError::OutOfBounds)?;
        Ok(Box::new(MietteSpanContents::new_named(
            excerpt.file.clone(),
            excerpt.text.as_bytes(),
            (page * PAGE, excerpt.text.len()).into(),
            excerpt.line,
            excerpt.column,
            1,
        )))
    }
}

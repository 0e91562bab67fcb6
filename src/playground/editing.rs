//! What [`ide`] knows of a text, with places in UTF-16 units, as a browser counts them.

use std::sync::Arc;

use serde_json::json;

use super::running::severity_name;
use super::tab::Tab;
use crate::base::monitor::Monitor;
use crate::base::source::Source;
use crate::compile::Names;
use crate::ide::{self, Analysis, Class, Completions};

/// A text that is no script at all would otherwise have an error on every line.
const MOST_MISTAKES: usize = 100;

/// For each byte of a text, and its end, how many UTF-16 units come before its character.
struct Units(Vec<usize>);

impl Units {
    fn of(text: &str) -> Self {
        let (mut units, mut count) = (Vec::with_capacity(text.len() + 1), 0);
        for character in text.chars() {
            units.resize(units.len() + character.len_utf8(), count);
            count += character.len_utf16();
        }
        units.push(count);
        Self(units)
    }

    fn at(&self, byte: usize) -> usize {
        self.0[byte.min(self.0.len() - 1)]
    }

    fn byte_at(&self, unit: usize) -> usize {
        self.0.partition_point(|&before| before < unit).min(self.0.len() - 1)
    }
}

/// The `Inspection` of `text`.
pub fn inspect(text: &str, cursor: usize) -> String {
    let (units, known) = (Units::of(text), Names::default());
    let highlights = ide::highlights(text, &known).into_iter().filter(|(place, _)| !place.is_empty());
    let highlights = highlights
        .map(|(place, class)| json!([units.at(place.start), units.at(place.end), class_name(class)]));
    let prelude = Arc::new(Tab::default()).session(Source::new("script.spin", ""), Monitor::default());
    let mistakes =
        Analysis::new(text.to_owned(), &prelude).diagnostics().into_iter().take(MOST_MISTAKES).map(
            |mistake| {
                json!({
                    "from": units.at(mistake.place.start),
                    "to": units.at(mistake.place.end),
                    "severity": severity_name(mistake.severity),
                    "message": Vec::from_iter([mistake.message].into_iter().chain(mistake.help)).join("\n"),
                })
            },
        );
    // While a word is unfinished, the list of completions says more.
    let hint = ide::suggestion(&text[..units.byte_at(cursor)], &known).filter(|hint| hint.completes == 0);
    let (highlights, mistakes) = (Vec::from_iter(highlights), Vec::from_iter(mistakes));
    json!({ "highlights": highlights, "mistakes": mistakes, "hint": hint.map(|hint| hint.text) }).to_string()
}

/// The `Completions` at `cursor`.
pub fn complete(text: &str, cursor: usize) -> String {
    let units = Units::of(text);
    let (from, words) = match ide::completions(&text[..units.byte_at(cursor)], &Names::default()) {
        Completions::Words { start, words } => (units.at(start), words),
        Completions::Path => (cursor, Vec::new()),
    };
    let options = words
        .into_iter()
        .map(|word| json!({ "label": word.text, "detail": word.detail.unwrap_or_default() }));
    json!({ "from": from, "options": Vec::from_iter(options) }).to_string()
}

fn class_name(class: Class) -> &'static str {
    match class {
        Class::Command | Class::Definition => "command",
        Class::Keyword => "keyword",
        Class::Name => "name",
        Class::Number => "number",
        Class::Text => "text",
        Class::Comment => "comment",
    }
}

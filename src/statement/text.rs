//! A statement for a terminal.

use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::formula::Atom;
use super::markup::{Block, Inline};
use super::model::ProblemStatement;
use crate::base::diagnostic::printable;
use crate::render::{Canvas, Ink};

/// Longer lines are hard to follow.
const WIDEST: usize = 90;
/// Stands for a space at which no line may end. Unicode keeps it out of texts, and it is as wide as a space.
const GLUE: &str = "\u{ffff}";

impl ProblemStatement {
    pub fn plain_title(&self) -> String {
        glued(&self.title).replace(GLUE, " ")
    }

    pub fn text(&self, Canvas { width, theme, .. }: Canvas) -> String {
        let heading = |words: &str, rule: &str| {
            format!(
                "{}\n{}\n",
                theme.paint(Ink::Heading, words),
                theme.paint(Ink::Faint, rule.repeat(words.width()))
            )
        };
        let mut parts = vec![heading(&self.plain_title(), "=")];
        for (name, blocks) in &self.sections {
            let body =
                Vec::from_iter(blocks.iter().map(|block| written(block, width.min(WIDEST)))).join("\n");
            parts.push(name.map(|name| heading(name, "-")).unwrap_or_default() + &body);
        }
        for (name, text) in self.headed_samples().flatten() {
            let lines = text.lines().map(|line| format!("{}\n", printable(&line.replace('\t', " "))));
            parts.push(heading(&name, "-") + &String::from_iter(lines));
        }
        parts.join("\n")
    }
}

fn written(block: &Block, width: usize) -> String {
    match block {
        Block::Paragraph(inlines) => wrapped("", inlines, width),
        Block::List { is_numbered, items } => {
            let mark = |number: usize| if *is_numbered { format!("{number}. ") } else { "- ".to_owned() };
            (1..).zip(items).map(|(number, item)| wrapped(&mark(number), item, width)).collect()
        }
        Block::Lines(lines) => lines.iter().map(|line| format!("    {line}\n")).collect(),
    }
}

fn wrapped(mark: &str, inlines: &[Inline], width: usize) -> String {
    let (glued, indent) = (glued(inlines), " ".repeat(mark.len()));
    let words = Vec::from_iter(glued.split(' ').filter(|word| !word.is_empty())).join(" ");
    let options = Options::new(width)
        .initial_indent(mark)
        .subsequent_indent(&indent)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(&words, options).replace(GLUE, " ") + "\n"
}

fn glued(inlines: &[Inline]) -> String {
    let spelled = |inline: &Inline| match inline {
        Inline::Text(text) | Inline::Address(text) => text.clone(),
        // Without its backticks, `.` would pass for punctuation.
        Inline::Code(code) => format!("`{code}`").replace(' ', GLUE),
        Inline::Formula(atoms) => formula(atoms).replace(' ', GLUE),
    };
    inlines.iter().map(spelled).collect()
}

fn formula(atoms: &[Atom]) -> String {
    let shifted = |sign: char, atoms: &[Atom]| match formula(atoms) {
        inner if inner.chars().all(|it| it.is_alphanumeric() || it == '_') => format!("{sign}{inner}"),
        inner => format!("{sign}({inner})"),
    };
    let spelled = |atom: &Atom| match atom {
        Atom::Name(words) | Atom::Upright(words) => words.clone(),
        Atom::Plain(character) | Atom::Symbol(_, character) => character.to_string(),
        Atom::Spaced(operator) => format!(" {} ", formula(std::slice::from_ref(operator))),
        Atom::Comma => ", ".to_owned(),
        Atom::Space => " ".to_owned(),
        Atom::Raised(atoms) => shifted('^', atoms),
        Atom::Lowered(atoms) => shifted('_', atoms),
    };
    atoms.iter().map(spelled).collect()
}

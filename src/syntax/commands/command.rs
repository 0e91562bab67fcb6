//! One entry of the table of commands.

use super::form::FormPart::{Block, Choice};
use super::form::{Form, spelled, visit};

/// A statement's first word, and what may follow it.
#[derive(Debug)]
pub struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    /// Each way to go on after the name.
    pub forms: &'static [Form],
    /// A grid to start from, and statements that show the command at work on it.
    pub examples: &'static [(&'static str, &'static str)],
}

impl Command {
    /// Whether it needs a block, however it is written.
    pub fn takes_block(&self) -> bool {
        self.forms.iter().all(|form| form.iter().any(|part| matches!(part, Block(_))))
    }

    /// The choices that its forms name, directly or through others.
    pub fn choices(&self) -> Vec<(&'static str, &'static [Form])> {
        let mut choices = Vec::new();
        visit(self.forms, &mut |part| match *part {
            Choice(name, forms) if !choices.contains(&(name, forms)) => choices.push((name, forms)),
            _ => {}
        });
        choices
    }

    /// The keywords that can follow its name.
    pub fn keywords(&self) -> Vec<&'static str> {
        let mut keywords = Vec::new();
        visit(self.forms, &mut |part| keywords.extend(part.words()));
        keywords.sort_unstable();
        keywords.dedup();
        keywords
    }

    /// One of its forms, as help shows it.
    pub fn spelled(&self, form: Form) -> String {
        format!("{} {}", self.name, spelled(form)).trim_end().to_owned()
    }

    /// Its forms, as the advice of an error: those with `second` as their second word, if any have.
    pub fn usage(&self, second: &str) -> String {
        let continues = |form: &Form| form.first().is_some_and(|part| part.words().contains(&second));
        let narrowed: Vec<Form> = self.forms.iter().copied().filter(continues).collect();
        match if narrowed.is_empty() { self.forms } else { &narrowed } {
            [form] => format!("write `{}`", self.spelled(form)),
            forms => {
                forms.iter().fold("write one of".to_owned(), |text, form| text + "\n" + &self.spelled(form))
            }
        }
    }
}

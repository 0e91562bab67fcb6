//! `:help`, whose pictures come from running each command's examples.

use super::colon::{self, COLON_COMMANDS};
use super::error::ReplError;
use crate::base::diagnostic::{Error, abridged};
use crate::ide::example;
use crate::render::{Canvas, Ink, Theme};
use crate::syntax::closest;
use crate::syntax::commands::{COMMANDS, Command, MODIFIERS, command, spelled};
use crate::vm::{BUILTINS, Builtin, builtin, builtin_named, method_named};

const LISTS: &str = "\
A list is `[1, 2]`, or `[x * x for x in 1..9 if x != 5]`. Its items count from 1, as in `xs[1]`, and `+` joins two.
`xs.push(v)`, `xs.pop()` and `xs.pop_first()` change a `var`. A place is `[r, c]`, and `grid[p]` is its cell.

";

/// The help on `topic`, or the overview if that is empty.
pub fn on(topic: &str, canvas: Canvas) -> Result<String, Error> {
    let word = topic.split_whitespace().next().unwrap_or_default();
    if word.is_empty() {
        return Ok(overview(canvas.theme));
    }
    if let Some(command) = command(word).or(MODIFIERS.iter().find(|modifier| modifier.name == word)) {
        return page(command, canvas);
    }
    if ["scope", "scopes"].iter().any(|name| name.eq_ignore_ascii_case(word)) {
        let pages =
            MODIFIERS.iter().filter(|modifier| modifier.name != "by").map(|scope| page(scope, canvas));
        return Ok(pages.collect::<Result<Vec<_>, _>>()?.join("\n"));
    }
    if ["function", "functions", "list", "lists", "push", "pop", "pop_first"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(word))
    {
        return Ok(LISTS.to_owned()
            + &String::from_iter(BUILTINS.iter().map(|function| function_line(function, canvas.theme))));
    }
    if let Some(function) = builtin_named(word).or_else(|| method_named(word)) {
        return Ok(function_line(builtin(function), canvas.theme));
    }
    if let Some(command) = colon::named(word.trim_start_matches(':')) {
        return Ok(format!("{}\n{}.\n", canvas.theme.paint(Ink::Command, command.form()), command.summary));
    }
    // The queries are explained under `print`, though other commands mention them.
    let has_word = |command: &&Command| command.keywords().contains(&word);
    let mut meant: Vec<&str> = match command("print").filter(has_word) {
        Some(print) => vec![print.name],
        None => COMMANDS.iter().filter(has_word).map(|command| command.name).take(3).collect(),
    };
    if meant.is_empty() {
        meant.extend(closest(word, COMMANDS.iter().map(|command| command.name)));
    }
    let help = match &meant[..] {
        [] => "`:help` lists the commands".to_owned(),
        names => format!("try `:help {}`", names.join("` or `:help ")),
    };
    Err(Error::new(ReplError::UnknownTopic { word: abridged(word), help }))
}

fn function_line(function: &Builtin, theme: Theme) -> String {
    format!("  {}{}\n", theme.paint(Ink::Command, format!("{:22}", function.example)), function.summary)
}

fn overview(theme: Theme) -> String {
    let row = |name: &str, summary: &str| {
        format!("  {}{summary}\n", theme.paint(Ink::Command, format!("{name:17}")))
    };
    let statements: String = COMMANDS.iter().map(|command| row(command.name, command.summary)).collect();
    let colons: String = COLON_COMMANDS.iter().map(|command| row(&command.form(), command.summary)).collect();
    format!(
        "{statements}\n{colons}\nTry `grid 4 6`, then `quad`. `:help rotate` draws a before and an after.\n`:help lists` has the lists and the functions.\n"
    )
}

fn page(command: &Command, canvas: Canvas) -> Result<String, Error> {
    let mut page = format!("{}.\n\n", command.summary);
    let before = if MODIFIERS.iter().any(|modifier| modifier.name == command.name) { "MOVE " } else { "" };
    for form in command.forms {
        page +=
            &format!("  {}\n", canvas.theme.paint(Ink::Command, before.to_owned() + &command.spelled(form)));
    }
    for (name, forms) in command.choices() {
        let forms: Vec<String> = forms.iter().copied().map(spelled).collect();
        page += &canvas.theme.paint(Ink::Faint, format!("  {name} is {}", forms.join(" | ")));
        page.push('\n');
    }
    for (start, statements) in command.examples {
        page += &format!(
            "\n{}\n{}",
            canvas.theme.paint(Ink::Heading, statements),
            example(start, statements, Canvas { rows: usize::MAX, ..canvas })?
        );
    }
    Ok(page)
}

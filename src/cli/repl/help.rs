//! `:help`, whose pictures come from running each command's examples.

use std::io;

use unicode_width::UnicodeWidthStr;

use super::colon::{self, COLON_COMMANDS};
use super::error::ReplError;
use crate::base::diagnostic::{Error, abridged};
use crate::base::monitor::Monitor;
use crate::engine::{Plan, Target};
use crate::render::{Canvas, Ink, Marks, Theme};
use crate::runtime::{self, Context, Settings, State, TextInput, Writer};
use crate::syntax::commands::{COMMANDS, Command, MODIFIERS, command, spelled};
use crate::syntax::{self, Names, Source, closest};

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
    if let Some(command) = colon::named(word.trim_start_matches(':')) {
        return Ok(format!("{}\n{}.\n", canvas.theme.paint(Ink::Command, command.form()), command.summary));
    }
    let owner =
        COMMANDS.iter().find(|command| command.keywords().contains(&word)).map(|command| command.name);
    let meant = owner.or_else(|| closest(word, COMMANDS.iter().map(|command| command.name)));
    let help = meant.map_or("`:help` lists the commands".to_owned(), |name| format!("try `:help {name}`"));
    Err(Error::new(ReplError::UnknownTopic { word: abridged(word), help }))
}

fn overview(theme: Theme) -> String {
    let row = |name: &str, summary: &str| {
        format!("  {}{summary}\n", theme.paint(Ink::Command, format!("{name:17}")))
    };
    let statements: String = COMMANDS.iter().map(|command| row(command.name, command.summary)).collect();
    let colons: String = COLON_COMMANDS.iter().map(|command| row(&command.form(), command.summary)).collect();
    format!(
        "{statements}\n{colons}\nTry `grid 4 6`, then `quad`. `:help rotate` draws a before and an after.\n"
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
            example(start, statements, canvas)?
        );
    }
    Ok(page)
}

/// What `statements` print, and the grid before and after them, if they change it.
fn example(start: &str, statements: &str, canvas: Canvas) -> Result<String, Error> {
    let (mut state, mut printed, monitor) = (State::default(), Vec::new(), Monitor::default());
    let mut picture_after = |text: &str, canvas: Canvas| -> Result<String, Error> {
        let (source, settings) = (
            Source::new("example", text),
            Settings { logs_moves: true, omits_final_grid: true, ..Settings::default() },
        );
        let program = syntax::parse(&source, 0, &mut Names::default(), &monitor)
            .map_err(|mistakes| mistakes.first(&source))?;
        let mut input = TextInput::new("", io::empty());
        let context = Context {
            source: &source,
            settings: &settings,
            monitor: &monitor,
            input: &mut input,
            observer: &mut Writer::new(&mut printed, None),
        };
        runtime::run(&program, &mut state, context)?;
        let Some(board) = &mut state.board else { return Ok(String::new()) };
        let moves = board.log.clone().unwrap_or_else(|| Plan::new(board.shape()));
        canvas
            .draw(board, state.last_fill.map_or(Marks::MovedBy(&moves), Marks::In), &monitor)
            .map_err(Error::new)
    };
    let canvas = Canvas { rows: usize::MAX, ..canvas };
    let before = picture_after(start, Canvas { theme: Theme::Plain, ..canvas })?;
    let after = picture_after(statements, canvas)?;
    let changes_the_grid = state.tally().moves > 0 || state.last_fill.is_some();
    let pictures = if changes_the_grid { side_by_side(&before, &after, canvas.width) } else { after };
    Ok(pictures + &String::from_utf8_lossy(&printed))
}

/// `before` has no colour, so that its width is plain to see.
fn side_by_side(before: &str, after: &str, room: usize) -> String {
    const ARROW: &str = "   ->   ";
    let width = before.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
    if 2 * width + ARROW.len() > room {
        return format!("{before}becomes\n{after}");
    }
    let (left, right): (Vec<&str>, Vec<&str>) = (before.lines().collect(), after.lines().collect());
    let line = |index: usize| {
        let [left, right] = [&left, &right].map(|lines| lines.get(index).copied().unwrap_or_default());
        let between = if index == 3 { ARROW } else { "" };
        format!("{left:width$}{between:0$}{right}", ARROW.len()).trim_end().to_owned() + "\n"
    };
    (0..left.len().max(right.len())).map(line).collect()
}

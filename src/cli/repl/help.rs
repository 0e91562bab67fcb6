//! `:help`, whose pictures come from running each command's examples.

use std::io;

use unicode_width::UnicodeWidthStr;

use super::colon::{self, COLON_COMMANDS};
use super::error::ReplError;
use crate::base::diagnostic::{Error, abridged};
use crate::base::monitor::Monitor;
use crate::base::source::Source;
use crate::render::{Canvas, Ink, Marks, Theme};
use crate::runtime::{MoveLog, Settings, TextInput, Writer};
use crate::session::{Session, Streams};
use crate::syntax::closest;
use crate::syntax::commands::{COMMANDS, Command, MODIFIERS, command, spelled};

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
    let (mut session, mut printed) = (Session::on_system(Source::new("example", "")), Vec::new());
    session.settings = Settings { move_log: MoveLog::All, omits_final_grid: true, ..Settings::default() };
    // The picture, and whether `text` moved or overwrote cells.
    let mut picture_after = |text: &str, canvas: Canvas| -> Result<(String, bool), Error> {
        let start = session.append(text).range().start;
        let program = session.compile(start).map_err(|errors| errors.first(session.source()))?;
        let (mut input, mut writer) = (TextInput::new("", io::empty()), Writer::new(&mut printed));
        let change = session.run_entry(&program, Streams::new(&mut input, &mut writer))?;
        let Some(board) = &mut session.state_mut().current.board else { return Ok((String::new(), false)) };
        let picture =
            canvas.draw(board, change.as_ref().map_or(Marks::None, Marks::of_change), &Monitor::default());
        let has_edits = change.is_some_and(|change| change.moves.moves() > 0 || change.overwritten.is_some());
        Ok((picture.map_err(Error::new)?, has_edits))
    };
    let canvas = Canvas { rows: usize::MAX, ..canvas };
    let (before, _) = picture_after(start, Canvas { theme: Theme::Plain, ..canvas })?;
    let (after, changes_the_grid) = picture_after(statements, canvas)?;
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

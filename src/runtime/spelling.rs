//! Puts values and lists into words, for `print` and `write`.

use super::interpreter::Output;
use super::observer::Printed;
use crate::action::Separation;
use crate::base::diagnostic::printable;
use crate::base::monitor::Monitor;
use crate::formats;
use crate::grid::{Format, Grid, Value};
use crate::vm::{Fault, Flow, List, ListItem, Machine, Operand, Texts};

/// Long results are printed this many cells or bytes at a time.
pub const CHUNK: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A list is its items. In `print`, each list or grid directly inside one has a line of its own.
    Plain(Separation),
    Json,
}

/// What goes between values, and after the last.
pub fn separators(separation: Separation) -> (&'static str, &'static str) {
    match separation {
        Separation::Line => (" ", "\n"),
        Separation::Joined => ("", ""),
    }
}

pub fn spell(machine: &mut Machine<'_>, output: &mut Output<'_>, values: &[Operand], style: Style) -> Flow {
    let (between, after) =
        if let Style::Plain(separation) = style { separators(separation) } else { (",", "\n") };
    output.line.clear();
    let mut speller = Speller { output, style, between, is_owed: false, monitor: machine.monitor };
    for value in values {
        match machine.item(value.register)? {
            ListItem::List(list) => {
                let items = speller.list(&list, machine.texts())?;
                machine.spend(items)?;
            }
            other => speller.leaf(&other, machine.texts())?,
        }
    }
    output.line += after;
    Ok(output.observer.print(Printed::Text(&output.line))?)
}

struct Speller<'a, 'o> {
    output: &'a mut Output<'o>,
    style: Style,
    between: &'static str,
    /// Whether `between` must come before anything more does.
    is_owed: bool,
    monitor: &'a Monitor,
}

impl Speller<'_, '_> {
    /// Returns how many items it has gone through.
    fn list(&mut self, list: &List, texts: &Texts) -> Flow<u64> {
        // The rest of each list that has been entered; and of the outermost, whether its last item had its own line.
        let (mut open, mut had_own_line, mut items) = (vec![list.iter()], None, 0);
        self.bracket("[");
        while let Some(rest) = open.last_mut() {
            let Some(item) = rest.next() else {
                open.pop();
                self.is_owed &= self.style != Style::Json;
                self.bracket("]");
                continue;
            };
            if open.len() == 1 && self.style == Style::Plain(Separation::Line) {
                let has_own_line = item.scalar().is_none();
                if had_own_line.replace(has_own_line).is_some_and(|had| had || has_own_line) {
                    self.output.line.push('\n');
                    self.is_owed = false;
                }
            }
            match item {
                ListItem::List(inner) => {
                    self.bracket("[");
                    open.push(inner.iter());
                }
                other => self.leaf(other, texts)?,
            }
            items += 1;
            self.monitor.check()?;
            if self.output.line.len() >= CHUNK {
                self.output.observer.print(Printed::Text(&std::mem::take(&mut self.output.line)))?;
            }
        }
        Ok(items)
    }

    fn bracket(&mut self, bracket: &str) {
        if self.style == Style::Json {
            *self.next() += bracket;
            self.is_owed = bracket == "]";
        }
    }

    /// The text, with what is owed before the next thing.
    #[inline]
    fn next(&mut self) -> &mut String {
        if std::mem::replace(&mut self.is_owed, true) {
            self.output.line += self.between;
        }
        &mut self.output.line
    }

    #[inline]
    fn leaf(&mut self, item: &ListItem, texts: &Texts) -> Flow {
        match (item, item.scalar().map(|scalar| texts.value(scalar))) {
            (_, Some(Value::Integer(number))) => *self.next() += itoa::Buffer::new().format(number),
            (_, Some(Value::Text(text))) if self.style == Style::Json => {
                *self.next() += &printable(&serde_json::Value::from(text).to_string());
            }
            (_, Some(Value::Text(text))) => *self.next() += &printable(text),
            (ListItem::Grid(grid), _) => self.grid(grid)?,
            _ => {}
        }
        Ok(())
    }

    fn grid(&mut self, grid: &Grid) -> Flow {
        let (mut bytes, format) = (Vec::new(), (self.style == Style::Json).then_some(Format::List));
        formats::write(grid, format, &mut bytes, self.monitor).map_err(Fault::error)?;
        *self.next() += String::from_utf8_lossy(&bytes).trim_end_matches('\n');
        Ok(())
    }
}

//! Reads the moves of a `read moves`, one at a time.

use super::cursor::Cursor;
use super::error::{InputError, Wanted};
use super::label::{Hole, MoveFormat};
use super::label_list::LabelList;
use super::reader::InputReader;
use super::terminator::Terminator;
use super::tokens::Gap;
use crate::base::diagnostic::{Error, abridged};

/// A message lists this many labels at most.
const MOST_LISTED: usize = 16;

/// How the moves are written.
#[derive(Clone, Copy, Debug)]
pub struct MoveList<'a> {
    pub format: MoveFormat,
    /// Without any, the moves are numbers.
    pub labels: &'a LabelList,
    /// If the input states it.
    pub count: Option<u64>,
    pub until: Option<&'a Terminator>,
}

impl MoveList<'_> {
    pub fn wanted(&self, index: u64) -> Wanted<'static> {
        let count = self.count;
        if self.labels.is_empty() { Wanted::Code { index, count } } else { Wanted::Move { index, count } }
    }
}

impl InputReader<'_> {
    /// The code of the move at `index`, or `None` if the moves have ended. Labels have the codes 1,
    /// 2, 3, ... in order, and leave their numbers in `holes`.
    #[inline]
    pub fn next_move(
        &mut self,
        list: &MoveList<'_>,
        index: u64,
        holes: &mut Vec<Hole>,
    ) -> Result<Option<i64>, Error> {
        let has_move = match (list.format, list.count) {
            (MoveFormat::List, count) => {
                if index == 0 {
                    self.open_list(Wanted::Moves)?;
                }
                self.continue_list(Wanted::Moves, "move", index, count)?
            }
            (_, Some(count)) => index < count,
            (_, None) if index == 0 && list.until.is_none() => !self.is_at(Gap::End)?,
            (format, None) => !self.have_ended(list.until, format)?,
        };
        if !has_move {
            return Ok(None);
        }
        let wanted = list.wanted(index);
        Ok(Some(match list.format {
            _ if !list.labels.is_empty() => self.labelled_move(list, wanted, holes)? as i64 + 1,
            MoveFormat::Words if let Some(digit) = self.tokens.next_if_digit() => digit,
            MoveFormat::Words => self.number(wanted)?,
            MoveFormat::List => self.listed_number(wanted)?,
            MoveFormat::Chars => match self.scan(|cursor| cursor.digit())? {
                Some(digit) => digit.into(),
                None => return Err(self.unexpected(wanted, "be a digit")),
            },
        }))
    }

    #[inline]
    fn labelled_move(
        &mut self,
        list: &MoveList<'_>,
        wanted: Wanted<'_>,
        holes: &mut Vec<Hole>,
    ) -> Result<usize, Error> {
        if let Some(index) = self.scan(|cursor| list.labels.first_match(list.format, cursor, holes))? {
            return Ok(index);
        }
        // In a list, a sound move that lacks its comma gets a message about the comma.
        let loosely = |cursor: &mut Cursor<'_>| list.labels.first_match(MoveFormat::Words, cursor, holes);
        if list.format == MoveFormat::List
            && let Some(index) = self.scan(loosely)?
        {
            return Ok(index);
        }
        let mut labels: Vec<String> = list
            .labels
            .iter()
            .take(MOST_LISTED)
            .map(|label| format!("`{}`", abridged(label.shown())))
            .collect();
        if list.labels.len() > MOST_LISTED {
            labels.push(format!("one of {} more", list.labels.len() - MOST_LISTED));
        }
        let last = labels.pop().unwrap_or_default();
        let labels = if labels.is_empty() { last } else { format!("{} or {last}", labels.join(", ")) };
        let has_spaces = list.labels.iter().any(|label| label.shown().contains(char::is_whitespace));
        let found = self.describe_next(|byte| match list.format {
            MoveFormat::Words if has_spaces => matches!(byte, b'\n' | b'\r'),
            MoveFormat::Words => byte.is_ascii_whitespace(),
            MoveFormat::Chars => !byte.is_ascii_digit(),
            MoveFormat::List if list.labels.iter().any(|label| !label.holes().is_empty()) => {
                b"[\n\r".contains(&byte)
            }
            MoveFormat::List => b",]\n\r".contains(&byte),
        })?;
        Err(self.fail(InputError::UnknownMove { wanted: wanted.to_string(), labels, found }))
    }
}

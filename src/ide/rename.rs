//! Giving a name another spelling.

use thiserror::Error;

use super::analysis::{Analysis, TextEdit, edited};
use crate::base::diagnostic::abridged;
use crate::syntax::is_name;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum RenameRefusal {
    #[error("there is no name of the script's own here")]
    NoName,
    #[error("`{0}` cannot be a name: a name is a word that is not reserved")]
    NotAName(String),
    #[error("`{0}` already means something here, so the script would change its meaning")]
    Clash(String),
}

/// The edits that rename the name at `offset`.
pub fn rename(analysis: &Analysis, offset: usize, name: &str) -> Result<Vec<TextEdit>, RenameRefusal> {
    let edits: Vec<TextEdit> =
        analysis.uses(offset).map(|it| TextEdit { place: it.place.range(), text: name.to_owned() }).collect();
    if edits.is_empty() {
        return Err(RenameRefusal::NoName);
    } else if !is_name(name) {
        return Err(RenameRefusal::NotAName(abridged(name)));
    }
    let after = Analysis::new(edited(analysis.text(), &edits), analysis.session());
    let is_the_same =
        links(&after) == links(analysis) && after.whole().errors.len() <= analysis.whole().errors.len();
    if is_the_same { Ok(edits) } else { Err(RenameRefusal::Clash(abridged(name))) }
}

/// For each name in the text, which of them defines it.
fn links(analysis: &Analysis) -> Vec<usize> {
    let names = analysis.references();
    names.iter().map(|name| names.partition_point(|other| other.place < name.definition)).collect()
}

//! Lists the files of one submission, with its zips unpacked.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::archive::unpack;
use super::litter::{is_litter, lowered};
use crate::base::diagnostic::abridged;
use crate::cli::folders::files_below;
use crate::cli::runner::executable::scratch_folder;

pub const HEADERS: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];
const MOST_ZIPS: usize = 8;

pub struct Member {
    pub path: PathBuf,
    /// What the user knows it as, which differs for one in a zip.
    pub shown: PathBuf,
}

impl Member {
    pub fn is_notebook(&self) -> bool {
        lowered(self.path.extension()) == "ipynb"
    }
}

/// With the folders that its zips are unpacked in. An error is the reason not to judge it.
pub fn members(
    submission: &Path,
    is_source: impl Fn(&Path) -> bool,
) -> Result<(Vec<Member>, Vec<TempDir>), String> {
    let mut files = match submission.is_dir() {
        true => files_below(submission).map_err(|error| error.to_string())?,
        false => vec![submission.to_owned()],
    };
    files.retain(|file| !file.strip_prefix(submission).is_ok_and(|inside| is_litter(inside, submission)));
    // A zip beside sources is mostly a copy of them.
    let has_sources = files.iter().any(|file| is_source(file));
    let (zips, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| !has_sources && lowered(file.extension()) == "zip");
    if zips.len() > MOST_ZIPS {
        return Err(format!("it has over {MOST_ZIPS} zips"));
    }
    let mut members = Vec::from_iter(files.into_iter().map(|path| Member { shown: path.clone(), path }));
    let mut folders = Vec::new();
    for zip in zips {
        let folder = scratch_folder().map_err(|error| error.to_string())?;
        let is_wanted = |path: &Path| is_source(path) || HEADERS.contains(&&*lowered(path.extension()));
        for inside in unpack(&zip, folder.path(), is_wanted)? {
            members.push(Member { path: folder.path().join(&inside), shown: zip.join(inside) });
        }
        folders.push(folder);
    }
    Ok((members, folders))
}

/// The first few of `paths`, each without `folder`.
pub fn listed<'a>(paths: impl IntoIterator<Item = &'a PathBuf>, folder: &Path) -> String {
    const MOST_NAMED: usize = 5;
    let name = |(at, path): (usize, &PathBuf)| match at {
        MOST_NAMED => "...".to_owned(),
        _ => format!("`{}`", abridged(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy())),
    };
    Vec::from_iter(paths.into_iter().take(MOST_NAMED + 1).enumerate().map(name)).join(", ")
}

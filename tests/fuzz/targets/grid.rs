//! Any bytes as a grid file, after two that choose how to load it and how to save it.
#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, process};

use gridspin::internals::fuzzing::{load, save, without_integer_runs};
use gridspin::{Grid, Value};
use gridspin_fuzz::{checked_report, gist};

/// A file's extension, and the format after `as`.
const KINDS: [(&str, Option<&str>); 11] = [
    ("txt", None),
    ("csv", None),
    ("tsv", None),
    ("json", None),
    ("chars", None),
    ("txt", Some("text")),
    ("txt", Some("chars")),
    ("txt", Some("csv")),
    ("txt", Some("tsv")),
    ("txt", Some("json")),
    ("txt", Some("list")),
];
/// For `--header` and `--labels`.
const ANSWERS: [Option<bool>; 3] = [None, Some(true), Some(false)];

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = env::temp_dir().join(format!("gridspin-fuzz-{}", process::id()));
    fs::create_dir(&folder).expect("a new folder can be made");
    folder
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [loading, saving, contents @ ..] = data else { return };
    let (loading, saving) = (usize::from(*loading), usize::from(*saving));
    let (extension, format) = KINDS[loading % KINDS.len()];
    let answers = (ANSWERS[loading / KINDS.len() % 3], ANSWERS[loading / KINDS.len() / 3 % 3]);
    let path = file("loaded", extension);
    fs::write(&path, contents).unwrap();

    let fast = loaded(&path, format, answers);
    assert_eq!(fast, without_integer_runs(|| loaded(&path, format, answers)), "fast against general");
    if let Ok((grid, _)) = fast {
        check_saving(&grid, KINDS[saving % KINDS.len()]);
    }
});

fn file(name: &str, extension: &str) -> PathBuf {
    FOLDER.join(name).with_extension(extension)
}

/// The grid and its notes, or the error.
fn loaded(
    path: &Path,
    format: Option<&str>,
    answers: (Option<bool>, Option<bool>),
) -> Result<(Grid, Vec<String>), String> {
    let (grid, notes) = load(path, format, answers).map_err(|error| checked_report(&error))?;
    Ok((grid, notes.iter().map(checked_report).collect()))
}

/// Among whole numbers, a text such as `3.0` or `-0` loads back as an integer.
fn is_kept(cells: (Value<'_>, Value<'_>)) -> bool {
    match cells {
        (Value::Text(text), Value::Integer(number)) => {
            let text = text.replace(['\u{2212}', '\u{2013}', '\u{ff0d}'], "-");
            text != number.to_string() && text.parse() == Ok(number as f64)
        }
        (before, after) => before == after,
    }
}

/// The grid loads back the same, or else it is refused with advice that works.
fn check_saving(grid: &Grid, (extension, format): (&str, Option<&str>)) {
    let path = file("saved", extension);
    let Err(refusal) = save(grid, &path, format) else {
        let (back, _) = loaded(&path, format, (None, None)).unwrap();
        assert_eq!((back.rows(), back.cols()), (grid.rows(), grid.cols()));
        return assert!(grid.values().zip(back.values()).all(is_kept), "{grid:?} became {back:?}");
    };
    let report = checked_report(&refusal);
    assert_ne!(format.unwrap_or(extension), "json", "JSON holds every grid:\n{report}");
    if !gist(&refusal).starts_with("gridspin::file::not_characters") {
        let advised = if report.ends_with("a .csv file\n") { "csv" } else { "json" };
        assert!(extension != advised, "the advice is what was just refused:\n{report}");
        check_saving(grid, (advised, None));
    }
}

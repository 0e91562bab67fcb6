//! What each refusal and note says.

use std::io::{self, Write};
use std::path::Path;

use insta::assert_snapshot;

use super::{CSV, File, JSON, TXT, grid_of};
use crate::base::monitor::{Monitor, Stop};
use crate::formats::{ReadOptions, WriteFailed, load, read, save, write};
use crate::grid::Format;
use crate::grid::Value::{self, Integer, Text};

fn refusals(cases: &[(File, &[u8])]) -> String {
    let report = |(file, contents): &(File, &[u8])| file.load(contents).expect_err("a refusal").report();
    cases.iter().map(report).collect::<Vec<_>>().join("\n")
}

#[test]
fn bytes_that_are_no_text() {
    assert_snapshot!(refusals(&[
        (CSV, b"PK\x03\x04\x14\0\0\0"),
        (CSV, b"\xef\xbb\xbf1,2\ncaf\xe9,3\n"),
        (TXT, b" \n\n")
    ]));
}

#[test]
fn two_readings() {
    assert_snapshot!(refusals(&[
        (TXT, b"0101\n1101\n"),
        (CSV, b"1,5;2,5\n"),
        (TXT, b"1,000 2,000\n3,000 4,000\n")
    ]));
}

#[test]
fn rows_of_unequal_length() {
    assert_snapshot!(refusals(&[
        (TXT, b"1 2 3\n4 5\n6 7 8\n"),
        (CSV, b"1,2,3,\n4,5,\n"),
        (TXT, b"abc\nde\nfgh\n"),
        (TXT, b"3 3\n1 2 3\n4 5 6\n"),
        (TXT, b"2 3\n1 2 3\n4 5\n"),
        (TXT, b"2 4 1\n1 2 3 4\n5 6 7 8\n2 2 1\n"),
        (TXT, b"1\n3 45\n1 2 3\n4 5 6\n7 8 9\n"),
        (JSON, b"[[1, 2], [3], [4, 5]]"),
    ]));
}

#[test]
fn broken_quotes_and_lists() {
    assert_snapshot!(refusals(&[
        (CSV, b"1,\"2\n3,4\n"),
        (TXT, b"[[ 0  1 ...  8  9]\n [10 11 ... 18 19]]\n"),
        (JSON, b"[[1, 2], [3, 4]"),
        (JSON, b"[[[1]]]"),
        (JSON, b"[[1,, 2]]"),
        (JSON, b"[[New York, Paris]]"),
        (JSON, b"[{\"a\": 1}]"),
        (JSON, b"[[\"a]]"),
        (JSON, b"[[\"\\q\"]]"),
        (JSON, b"[1]\n2\n"),
        (JSON, b"1 2\n"),
    ]));
}

#[test]
fn notes() {
    let files = ["1 3\n1 2 3\n", "a\x1b b\n1 2\n", "Scores\na b\n1 2\n3 4\n"];
    let notes = files.into_iter().flat_map(|contents| TXT.load(contents).unwrap().notes);
    assert_snapshot!(notes.map(|note| note.report()).collect::<String>());
}

#[test]
fn files_out_of_reach() {
    let (monitor, grid) = (Monitor::default(), grid_of(1, &[Integer(1)]));
    let reports = [
        load(Path::new("no/such.txt"), ReadOptions::default(), &monitor).unwrap_err().report(),
        save(&grid, Path::new("no/such.txt"), None, &monitor).unwrap_err().report(),
    ];
    assert_snapshot!(reports.join("\n"));
}

#[cfg(unix)]
#[test]
fn a_folder_and_a_file_past_the_limit() {
    use tempfile::{NamedTempFile, tempdir};

    use crate::formats::read::MAX_FILE_BYTES;

    let (folder, huge) = (tempdir().unwrap(), NamedTempFile::new().unwrap());
    // The file is sparse, so it takes no room.
    huge.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    let report = |path: &Path| {
        let error = load(path, ReadOptions::default(), &Monitor::default()).unwrap_err();
        error.report().replace(path.to_str().unwrap(), "PATH")
    };
    assert_snapshot!([report(folder.path()), report(huge.path())].join("\n"));
}

#[test]
fn grids_that_a_format_cannot_hold() {
    // The folder does not exist, so nothing is left behind even if a refusal is missed.
    let refusal = |name: &str, cols, values: &[Value<'_>]| {
        save(&grid_of(cols, values), &Path::new("no").join(name), None, &Monitor::default())
            .unwrap_err()
            .report()
    };
    let reports = [
        refusal("spaces.txt", 2, &[Text("a \"b\""), Integer(1)]),
        refusal("column.txt", 1, &[Integer(10), Integer(20)]),
        refusal("number.csv", 2, &[Text("12"), Integer(1)]),
        refusal("header.tsv", 2, &[Text("a"), Text("b"), Integer(1), Integer(2)]),
        refusal("wide.chars", 2, &[Integer(1), Integer(23)]),
    ];
    assert_snapshot!(reports.join("\n").replace("no\\", "no/"));
}

#[test]
fn printing_that_fails() {
    struct ClosedPipe;
    impl Write for ClosedPipe {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let failure = |format| {
        write(&grid_of(1, &[Integer(12)]), format, &mut ClosedPipe, &Monitor::default()).unwrap_err()
    };
    assert!(failure(None).cause_as::<WriteFailed>().is_some());
    assert_snapshot!([failure(None).report(), failure(Some(Format::Chars)).report()].join("\n"));
}

#[test]
fn a_stop_ends_reading_and_writing() {
    let monitor = Monitor::default();
    monitor.signal().stop(Stop::Interrupted);
    for contents in ["1 2", "1,2", "#.", "[[1]]"] {
        let error = read("input", contents.into(), ReadOptions::default(), &monitor).unwrap_err();
        assert_eq!(error.cause_as(), Some(&Stop::Interrupted));
    }
    let error = write(&grid_of(1, &[Integer(1)]), None, &mut io::sink(), &monitor).unwrap_err();
    assert_eq!(error.cause_as(), Some(&Stop::Interrupted));
}

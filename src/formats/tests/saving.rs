//! What saving does to the file system.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use super::grid_of;
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::formats::disk::write_with;
use crate::formats::save;
use crate::grid::Value::Integer;

fn save_pair(path: &Path) -> Result<(), Error> {
    save(&grid_of(2, &[Integer(1), Integer(2)]), path, None, &Monitor::default())
}

#[test]
fn the_extension_picks_the_format() {
    let folder = tempdir().unwrap();
    for (name, contents) in [("a", "1 2\n"), ("a.CSV", "1,2\n"), ("a.tsv", "1\t2\n"), ("a.json", "[[1,2]]\n")]
    {
        save_pair(&folder.path().join(name)).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), contents);
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("grid.txt");
    fs::write(&path, "old").unwrap();
    let outcome = write_with(&path, &Monitor::default(), |out| {
        out.write_all(&[b'x'; 100_000]).unwrap();
        Err(Error::new(Stop::Interrupted))
    });
    assert!(outcome.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let (link, target) = (folder.path().join("link.txt"), folder.path().join("target.txt"));
    symlink("target.txt", &link).unwrap();
    save_pair(&link).unwrap();
    fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    save_pair(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "1 2\n");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&target, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(save_pair(&link).is_err());
}

#[cfg(unix)]
#[test]
fn every_name_of_a_file_gets_the_new_contents() {
    for old in ["", "a", "a longer text than the grid"] {
        let folder = tempdir().unwrap();
        let (path, other) = (folder.path().join("grid.txt"), folder.path().join("other.txt"));
        fs::write(&path, old).unwrap();
        fs::hard_link(&path, &other).unwrap();
        save_pair(&path).unwrap();
        assert_eq!(fs::read_to_string(&other).unwrap(), "1 2\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn a_stop_after_the_last_byte_still_leaves_the_old_file() {
    let (folder, monitor) = (tempdir().unwrap(), Monitor::default());
    let path = folder.path().join("grid.txt");
    fs::write(&path, "old").unwrap();
    let outcome = write_with(&path, &monitor, |out| {
        out.write_all(b"new").unwrap();
        monitor.signal().stop(Stop::Interrupted);
        Ok(())
    });
    let report = outcome.unwrap_err().report();
    assert!(
        report.starts_with("gridspin::interrupted") && report.contains("grid.txt was not written"),
        "{report}"
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

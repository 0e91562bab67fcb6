//! A process and its descendants, which end together.
//!
//! Dropping a [`Group`] ends every process in it, so that no way out of a run leaves one behind.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use self::system::Group;

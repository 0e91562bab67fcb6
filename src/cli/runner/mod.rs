//! Runs a user's program for the judge: builds it, starts it, and holds it to its limits.

mod capture;
pub mod compilers;
pub mod confinement;
pub mod executable;
mod java;
mod job;
pub mod parallel;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod process;
pub mod source_file;
#[cfg(unix)]
pub mod supervisor;

//! Runs a user's program for the judge: builds it, starts it, and holds it to its limits.

mod capture;
#[cfg(unix)]
mod channel;
pub mod compilers;
pub mod confinement;
#[cfg(unix)]
mod descendants;
pub mod executable;
#[cfg(unix)]
mod fork_server;
mod java;
mod job;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod launcher;
pub mod parallel;
mod python;
pub mod source_file;
#[cfg(unix)]
pub mod supervisor;

//! The standard streams, and the signals that stop work.

pub mod console;
mod progress;
mod spool;
pub mod stdin;
pub mod watch;

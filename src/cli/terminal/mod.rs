//! The standard streams, and what ends work from outside: signals, and a lack of memory.

pub mod allocator;
pub mod console;
mod progress;
mod spool;
pub mod stdin;
pub mod watch;

//! The examples in the README, the manual and `--help` are true.
//!
//! | A block fenced as | Is |
//! |---|---|
//! | `spin` | A script. It prints the `output` after it, given the `input` between, if any |
//! | `picture` | A move, a blank line, and two grids on either side of an arrow |
//! | `console` | Commands after `$ `, each with what it writes to both streams |
//! | `repl` | The screen of a REPL |
//! | `spin NAME`, `python NAME` | Also a file for the page's commands to use |
//! | `sh` | Cargo commands, which `.ci/run` runs as they are written |
//! | `rust` | Lines of a file in `src/`, which the page names |
//! | `reserved` | The reserved words |
//! | `diagram` | A drawing, which nothing runs |

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod commands;
mod language;
mod pages;

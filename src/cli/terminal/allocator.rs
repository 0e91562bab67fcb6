//! Running out of memory anywhere is an error with exit status 1, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use crate::base::memory::is_attempting;
use crate::cli::error::FAILED;
use crate::formats::remove_drafts;

/// Written out, because drawing a report takes memory.
const REPORT: &str = "gridspin::limit::memory\n\n  × there is not enough memory\n  \
    help: use a smaller grid, script or input, or let the process have more (`ulimit -v`)\n";

/// The system's allocator, except that a failure which no caller is ready for ends the process.
pub struct Allocator;

#[inline(always)]
fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        give_up_unless_attempting();
    }
    memory
}

#[cold]
fn give_up_unless_attempting() {
    if !is_attempting() {
        remove_drafts();
        let _ = io::stderr().write_all(REPORT.as_bytes());
        std::process::exit(FAILED.into());
    }
}

// SAFETY: each call goes to `System` as it came, and its result is returned unchanged or not at all.
#[allow(unsafe_code, clippy::undocumented_unsafe_blocks)]
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

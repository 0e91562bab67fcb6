//! Memory for the tables, straight from the system.

use memmap2::{MmapMut, MmapOptions};

const HUGE_PAGE: usize = 2 << 20;

/// At least `bytes` zeroes, unless the system refuses.
///
/// Tables are written once and then read at random, so page faults and address translation would
/// take much of a search. Huge pages avoid both, and below that size all pages come in one call.
pub fn zeroed(bytes: usize) -> Option<MmapMut> {
    if bytes < HUGE_PAGE / 2 {
        return MmapOptions::new().len(bytes).populate().map_anon().ok();
    }
    let pages = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).ok()?;
    // Only a hint: a kernel without huge pages refuses it, and the memory is as good.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Some(pages)
}

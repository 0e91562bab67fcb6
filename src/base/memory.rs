//! Lists that may be as large as a grid. Running out of memory for one is an error rather than the
//! end of the process.

use std::cell::Cell;

use crate::base::monitor::Stop;

thread_local! {
    static IS_ATTEMPTING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `allocate`, which copes with an allocation that fails. The command ends with an error at
/// any other that does.
pub fn attempt<T>(allocate: impl FnOnce() -> T) -> T {
    let before = IS_ATTEMPTING.replace(true);
    let result = allocate();
    IS_ATTEMPTING.set(before);
    result
}

/// Whether this thread is inside [`attempt`].
#[cfg(feature = "cli")]
pub fn is_attempting() -> bool {
    IS_ATTEMPTING.get()
}

/// Makes room in `items` for `count` more.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, count: usize) -> Result<(), Stop> {
    if items.capacity() - items.len() >= count {
        return Ok(());
    }
    attempt(|| items.try_reserve(count)).map_err(|_| Stop::OutOfMemory)
}

/// An empty list with room for `count` items, all of which are about to be used. It asks for huge pages,
/// which [`reserve`] does not.
pub fn room_for<T>(count: usize) -> Result<Vec<T>, Stop> {
    let mut items = Vec::new();
    reserve(&mut items, count)?;
    #[cfg(target_os = "linux")]
    prefer_huge_pages(items.spare_capacity_mut());
    Ok(items)
}

/// [`room_for`], filled with `item`.
pub fn filled<T: Clone>(item: T, count: usize) -> Result<Vec<T>, Stop> {
    let mut items = room_for(count)?;
    items.resize(count, item);
    Ok(items)
}

/// In ordinary pages, each row of a large grid is on a page of its own: a fault to make, and a miss
/// of the address cache for every step down a column. The price is that a virtual machine may have to
/// fetch a free huge page from its host, at six times the cost of as many ordinary ones.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn prefer_huge_pages<T>(room: &mut [T]) {
    use rustix::mm::{Advice, madvise};

    const HUGE_PAGE: usize = 2 << 20;
    let start = room.as_mut_ptr().cast::<std::ffi::c_void>();
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let length = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `room`, and this advice changes no contents. A kernel that
        // refuses it just goes on with ordinary pages.
        let _ = unsafe { madvise(start.wrapping_byte_add(skipped), length, Advice::LinuxHugepage) };
    }
}

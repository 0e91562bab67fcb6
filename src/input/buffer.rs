//! Bytes that start on a page boundary, which a `Vec` cannot promise.

use std::io;
use std::ops::{Deref, DerefMut};

use memmap2::{MmapMut, MmapOptions};

/// It is empty, and has no memory, until it first grows.
#[derive(Default)]
pub struct Buffer(Option<MmapMut>);

impl Buffer {
    /// Adds zeros at the end, up to `length` bytes in all.
    pub fn grow_to(&mut self, length: usize) -> io::Result<()> {
        // Asking for all the pages at once is cheaper than a fault for each.
        let mut larger = MmapOptions::new().len(length).populate().map_anon()?;
        larger[..self.len()].copy_from_slice(self);
        self.0 = Some(larger);
        Ok(())
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0.as_deref_mut().unwrap_or_default()
    }
}

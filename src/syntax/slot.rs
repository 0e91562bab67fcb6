//! Names, once they are resolved.

/// Where a name's value lives while a script runs.
///
/// Names never change and nothing recurses, so each definition of a name gets one slot of its own
/// for the whole run, and there are no frames or closures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(pub(super) u32);

impl Slot {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

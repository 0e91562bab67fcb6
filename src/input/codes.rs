//! Folds a run of one-digit move codes, such as `3 1 6 2 `, into a single symmetry.

use crate::moves::Symmetry;

/// Which code folds codes. The results are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// AVX2 where the processor has it, and otherwise the portable one.
    Vector,
    /// A byte at a time.
    Portable,
}

/// What a run of codes comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Folded {
    pub symmetry: Symmetry,
    pub count: u64,
    /// Whether it has nothing but spaces between its codes.
    pub is_one_line: bool,
}

impl Folded {
    /// One code.
    pub fn of(symmetry: Symmetry) -> Self {
        Self { symmetry, count: 1, is_one_line: true }
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            symmetry: self.symmetry.then(next.symmetry),
            count: self.count + next.count,
            is_one_line: self.is_one_line && next.is_one_line,
        }
    }
}

/// The symmetry that each of the codes 1, 2, ... stands for.
#[derive(Clone, Debug)]
pub struct CodeTable {
    pub(super) symmetries: Vec<Symmetry>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "there is only the portable one"))]
    kernel: Kernel,
}

impl CodeTable {
    /// The most codes there can be while each is one digit.
    pub const MAX_CODES: usize = 9;

    pub fn new(symmetries: Vec<Symmetry>, kernel: Kernel) -> Self {
        debug_assert!(symmetries.len() <= Self::MAX_CODES);
        Self { symmetries, kernel }
    }

    /// Folds `bytes`, unless it holds anything but lone valid digits between spaces and line breaks.
    pub fn fold(&self, bytes: &[u8]) -> Option<Folded> {
        #[cfg(target_arch = "x86_64")]
        if self.kernel == Kernel::Vector
            && let Some((head, rest)) = super::vector::fold(self, bytes)
        {
            return Some(head.then(self.fold_portably(rest)?));
        }
        self.fold_portably(bytes)
    }

    fn fold_portably(&self, bytes: &[u8]) -> Option<Folded> {
        let mut folded = Folded { is_one_line: true, ..Folded::default() };
        let mut after_digit = false;
        for &byte in bytes {
            let is_digit = !matches!(byte, b' ' | b'\n' | b'\r' | b'\t');
            if is_digit {
                let symmetry =
                    *self.symmetries.get(usize::from(byte.wrapping_sub(b'1'))).filter(|_| !after_digit)?;
                folded = folded.then(Folded::of(symmetry));
            }
            folded.is_one_line &= is_digit || byte == b' ';
            after_digit = is_digit;
        }
        Some(folded)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// What the kernel declines goes to the portable code, which agrees with itself.
    #[cfg(target_arch = "x86_64")]
    fn assert_the_kernel_takes_every_block(table: &CodeTable, bytes: &[u8]) {
        use crate::input::vector;

        if vector::is_supported() {
            let (_, rest) = vector::fold(table, bytes).expect("the codes are valid");
            assert!(rest.len() <= vector::BLOCK, "{} of {} bytes were left", rest.len(), bytes.len());
        }
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn vector_equals_portable(
            table in prop::collection::vec((0..4_u8, 0..4_u8, any::<bool>()), 1..=CodeTable::MAX_CODES),
            codes in prop::collection::vec((any::<u8>(), prop::sample::select(vec![" ", " ", "\n", "\r\n", "  "])), 0..400),
            is_tidy in any::<bool>(),
            damage in prop::option::of((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'0'..=b'9'])),
        ) {
            let symmetries: Vec<_> = table.iter().map(|&(turns, quads, mirrored)| Symmetry::new(turns, quads, mirrored)).collect();
            let mut bytes = vec![b' '];
            for (code, space) in &codes {
                bytes.push(b'1' + code % table.len() as u8);
                bytes.extend(if is_tidy { " " } else { space }.bytes());
            }
            if let Some((place, byte)) = damage {
                *place.get_mut(&mut bytes) = byte;
            }
            let [vector, portable] = [Kernel::Vector, Kernel::Portable].map(|kernel| CodeTable::new(symmetries.clone(), kernel).fold(&bytes));
            prop_assert_eq!(vector, portable);
            if damage.is_none() {
                prop_assert_eq!(portable.map(|folded| folded.count), Some(codes.len() as u64));
                #[cfg(target_arch = "x86_64")]
                assert_the_kernel_takes_every_block(&CodeTable::new(symmetries, Kernel::Vector), &bytes);
            }
        }
    }
}

//! Where the machine keeps its values.
//!
//! A register is a place in several arrays. Integers and texts, which nearly every op works on, take only
//! two plain ones, so to read one is to test a byte and load a word.

use std::borrow::Cow;
use std::hint::cold_path;
use std::sync::Arc;

use super::op::Register;
use super::scalar::Scalar;
use super::value::ScriptValue;
use crate::grid::Grid;

/// So many that a byte reaches them with no check of bounds.
const PAGE: usize = 1 << u8::BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Tag {
    Integer,
    Text,
    Held,
}

/// [`PAGE`] registers. Nearly every program needs only one page.
#[derive(Clone, Debug)]
pub struct Page {
    tags: [Tag; PAGE],
    /// An integer, or the number of a text.
    words: [i64; PAGE],
    /// Whatever is neither.
    held: [Option<ScriptValue>; PAGE],
    /// A short way to the cells of a grid in `held`, for as long as nothing can have changed that.
    unchanged: [Option<Arc<Grid>>; PAGE],
}

impl Page {
    const ZEROS: Self = Self {
        tags: [Tag::Integer; PAGE],
        words: [0; PAGE],
        held: [const { None }; PAGE],
        unchanged: [const { None }; PAGE],
    };
}

/// A program's registers, in one page or in any number. The fast path is compiled once for each.
pub trait Bank {
    fn page(&self, register: Register) -> &Page;
    fn page_mut(&mut self, register: Register) -> &mut Page;

    #[inline(always)]
    fn tag(&self, register: Register) -> Tag {
        self.page(register).tags[slot(register)]
    }

    #[inline(always)]
    fn integer(&self, register: Register) -> Option<i64> {
        (self.tag(register) == Tag::Integer).then_some(self.word(register))
    }

    /// [`Self::integer`], for a register that the compiler gives nothing else.
    #[inline(always)]
    fn word(&self, register: Register) -> i64 {
        self.page(register).words[slot(register)]
    }

    /// Overwrites the integer of such a register.
    #[inline(always)]
    fn set_word(&mut self, register: Register, number: i64) {
        self.page_mut(register).words[slot(register)] = number;
    }

    #[inline(always)]
    fn scalar(&self, register: Register) -> Option<Scalar> {
        match self.tag(register) {
            Tag::Integer => Some(Scalar::Integer(self.word(register))),
            Tag::Text => Some(Scalar::Text(self.word(register).cast_unsigned())),
            Tag::Held => None,
        }
    }

    /// The language's `==`, for two scalars.
    #[inline(always)]
    fn are_equal(&self, one: Register, other: Register) -> Option<bool> {
        if self.tag(one) == self.tag(other) && self.tag(one) != Tag::Held {
            return Some(self.word(one) == self.word(other));
        }
        cold_path();
        Some(self.scalar(one)?.equals(self.scalar(other)?))
    }

    /// Gives `register` a scalar in place of another, and otherwise does nothing.
    #[inline(always)]
    fn replace_scalar(&mut self, register: Register, value: Scalar) -> Option<()> {
        let (page, slot) = (self.page_mut(register), slot(register));
        if page.tags[slot] == Tag::Held {
            cold_path();
            return None;
        }
        (page.tags[slot], page.words[slot]) = parts_of(value);
        Some(())
    }

    /// Its value, unless that is a scalar.
    #[inline(always)]
    fn held(&self, register: Register) -> Option<&ScriptValue> {
        self.page(register).held[slot(register)].as_ref()
    }

    /// The same, to change what is inside it.
    #[inline(always)]
    fn held_mut(&mut self, register: Register) -> Option<&mut ScriptValue> {
        let (page, slot) = (self.page_mut(register), slot(register));
        if page.unchanged[slot].is_some() {
            cold_path();
            page.unchanged[slot] = None;
        }
        page.held[slot].as_mut()
    }

    /// The grid of [`Self::note_unchanged`], until [`Self::held_mut`] or [`Self::replace`] may have changed it.
    #[inline(always)]
    fn unchanged(&self, register: Register) -> Option<&Grid> {
        self.page(register).unchanged[slot(register)].as_deref()
    }

    /// Notes that it holds `grid`, with no move pending.
    fn note_unchanged(&mut self, register: Register, grid: Arc<Grid>) {
        self.page_mut(register).unchanged[slot(register)] = Some(grid);
    }

    #[inline]
    fn value(&self, register: Register) -> Cow<'_, ScriptValue> {
        let scalar = || Cow::Owned(self.scalar(register).map(ScriptValue::from).unwrap_or_default());
        self.held(register).map_or_else(scalar, Cow::Borrowed)
    }

    /// Gives `register` any value, and returns the one that it had, unless that was a scalar.
    #[inline]
    fn replace(&mut self, register: Register, value: ScriptValue) -> Option<ScriptValue> {
        let (page, slot, scalar) = (self.page_mut(register), slot(register), value.scalar());
        (page.tags[slot], page.words[slot]) = scalar.map_or((Tag::Held, 0), parts_of);
        page.unchanged[slot] = None;
        std::mem::replace(&mut page.held[slot], scalar.is_none().then_some(value))
    }
}

impl Bank for Page {
    #[inline(always)]
    fn page(&self, _: Register) -> &Page {
        self
    }

    #[inline(always)]
    fn page_mut(&mut self, _: Register) -> &mut Page {
        self
    }
}

/// All the registers. Those that are not in use hold 0.
#[derive(Clone, Debug)]
pub struct Registers {
    first: Box<Page>,
    later: Vec<Page>,
}

impl Default for Registers {
    fn default() -> Self {
        Self { first: Box::new(Page::ZEROS), later: Vec::new() }
    }
}

impl Registers {
    /// Keeps or makes the pages for `count` registers.
    pub fn fit(&mut self, count: usize) {
        self.later.resize_with(count.saturating_sub(1) / PAGE, || Page::ZEROS);
    }

    #[inline]
    pub fn only_page(&mut self) -> Option<&mut Page> {
        self.later.is_empty().then_some(&mut self.first)
    }
}

impl Bank for Registers {
    #[inline(always)]
    fn page(&self, register: Register) -> &Page {
        (register.index() / PAGE).checked_sub(1).map_or(&self.first, |page| &self.later[page])
    }

    #[inline(always)]
    fn page_mut(&mut self, register: Register) -> &mut Page {
        (register.index() / PAGE).checked_sub(1).map_or(&mut self.first, |page| &mut self.later[page])
    }
}

#[inline(always)]
fn slot(register: Register) -> usize {
    register.index() % PAGE
}

#[inline(always)]
fn parts_of(scalar: Scalar) -> (Tag, i64) {
    match scalar {
        Scalar::Integer(number) => (Tag::Integer, number),
        Scalar::Text(text) => (Tag::Text, text.cast_signed()),
    }
}

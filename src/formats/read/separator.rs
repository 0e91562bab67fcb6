//! What may stand between the fields of a row.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Separator {
    Comma = b',',
    Semicolon = b';',
    Tab = b'\t',
    Bar = b'|',
}

impl Separator {
    pub const ALL: [Self; 4] = [Self::Comma, Self::Semicolon, Self::Tab, Self::Bar];

    pub const fn byte(self) -> u8 {
        self as u8
    }

    pub const fn character(self) -> char {
        self as u8 as char
    }
}

//! Compares outputs line by line. Trailing spaces, CR and trailing blank lines do not count.

/// The lines of `text` that count, each without its trailing space.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// The first line, from 0, that differs or that only one of them has.
pub fn first_difference(one: &[u8], other: &[u8]) -> Option<usize> {
    let (mut one, mut other) = (lines(one), lines(other));
    (0..)
        .map(|_| (one.next(), other.next()))
        .take_while(|pair| *pair != (None, None))
        .position(|(one, other)| one != other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trailing_space_is_ignored() {
        assert_eq!(first_difference(b"1 2\n3\n", b"1 2 \r\n3\t\r\n\r\n \n"), None);
        assert_eq!(first_difference(b"1 2\n3\n", b"1 2\n3"), None);
        assert_eq!(first_difference(b"", b"\n"), None);
        assert_eq!(first_difference(b"1 2\n3\n", b"1  2\n3\n"), Some(0));
        assert_eq!(first_difference(b"1 2\n3\n", b"1 2\n\n3\n"), Some(1));
        assert_eq!(first_difference(b"1 2\n3\n", b"1 2\n"), Some(1));
    }
}

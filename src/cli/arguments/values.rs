//! Parsers for the values of options.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};

use crate::formats::Header;
use crate::grid::Format;
use crate::syntax::is_name;

pub fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name))
        .try_map(|name| Format::named(&name).ok_or("it is not a format"))
}

pub fn page_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(|path| if path.as_os_str() == "-" { Err("a page needs a file") } else { Ok(path) })
}

pub fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number, at least 1")
}

pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "give a whole number from 0 to 2^64 - 1")
}

pub fn header() -> impl TypedValueParser<Value = Header> {
    PossibleValuesParser::new(["yes", "no"])
        .map(|word| if word.eq_ignore_ascii_case("yes") { Header::Yes } else { Header::No })
}

pub fn definition(text: &str) -> Result<(String, i64), &'static str> {
    let (name, number) = text.split_once('=').ok_or("write it as `n=5`")?;
    if !is_name(name.trim()) {
        return Err("a name is a word that is not reserved");
    }
    let number = number.trim().replace('_', "").parse().map_err(|_| "the value must be a 64-bit integer")?;
    Ok((name.trim().to_owned(), number))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const A_YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| *seconds > 0.0)
        .ok_or("give a positive number of seconds")?;
    Ok(Duration::from_secs_f64(seconds.min(A_YEAR)))
}

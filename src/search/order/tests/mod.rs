//! Tests of the search as a whole.

mod cases;
mod engines;
mod examples;

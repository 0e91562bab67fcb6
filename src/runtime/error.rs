//! What can go wrong while a script runs.

use miette::Diagnostic;
use thiserror::Error;

use super::progression::Progression;
use crate::base::diagnostic::counted;
use crate::base::monitor::Stop;
use crate::grid::Shape;

#[derive(Debug, Error, Diagnostic)]
pub enum RunError {
    #[error("there is no grid yet")]
    #[diagnostic(
        code(gridspin::run::no_grid),
        help("make one with `grid 3 4` or `grid {{ 1 2; 3 4 }}`, `load` one, or pass `-g FILE`")
    )]
    NoGrid,

    /// The compiler's effects keep every such statement from the planner.
    #[error("this is no move, so it cannot be folded")]
    #[diagnostic(code(gridspin::run::not_a_move), help("this is a fault in gridspin; `--eager` avoids it"))]
    NotAMove,

    #[error("{calculation} does not fit in 64 bits")]
    #[diagnostic(code(gridspin::run::overflow), help("integers run from -2^63 to 2^63 - 1"))]
    Overflow { calculation: String },

    #[error("{dividend} cannot be divided by 0")]
    #[diagnostic(code(gridspin::run::division_by_zero), help("test the divisor first, with `if` or `and`"))]
    DivisionByZero { dividend: i64 },

    #[error("{base} ^ {exponent} is not an integer")]
    #[diagnostic(code(gridspin::run::negative_exponent), help("an exponent cannot be negative"))]
    NegativeExponent { base: i64, exponent: i64 },

    #[error("a range cannot have step 0")]
    #[diagnostic(
        code(gridspin::run::zero_step),
        help("use a positive step to count up, a negative one to count down")
    )]
    ZeroStep,

    #[error("there are no numbers in {low}..{high}")]
    #[diagnostic(code(gridspin::run::empty_range), help("write the lower end first"))]
    EmptyRange { low: i64, high: i64 },

    #[error("the count of `{command}` is {count}")]
    #[diagnostic(code(gridspin::run::negative_count), help("it must be 0 or more"))]
    NegativeCount { command: &'static str, count: i64 },

    #[error("this loop would run {passes} passes one by one")]
    #[diagnostic(
        code(gridspin::limit::passes),
        help("the limit is 10^9; only `repeat` around nothing but moves, without `--eager`, has none")
    )]
    TooManyPasses { passes: u128 },

    #[error("this would bring the search to {count} items")]
    #[diagnostic(
        code(gridspin::limit::items),
        help("the limit is 64; wrap a loop in `{{ }}` to make it one item")
    )]
    TooManyItems { count: u128 },

    #[error("item {item} makes the {from} grid {}", from.transposed())]
    #[diagnostic(
        code(gridspin::run::item_changes_shape),
        help("an item must keep the grid's shape; group it with a move that turns the grid back")
    )]
    ItemChangesShape { item: usize, from: Shape },

    #[error("{stop}; the best order so far is unproven")]
    #[diagnostic(code(gridspin::run::unproven), help("it gives {value}, with the order {order}"))]
    Unproven { stop: Stop, value: i128, order: String },

    #[error("there is no order to print")]
    #[diagnostic(
        code(gridspin::run::no_order),
        help("`print order` comes after a `permute-min` or `permute-max`")
    )]
    NoOrder,

    #[error("a requirement is not met")]
    #[diagnostic(code(gridspin::input::requirement), help("{values}"))]
    Requirement { values: String },

    #[error("{wanted} is {value}, outside {range}")]
    #[diagnostic(code(gridspin::input::out_of_range), help("{help}"))]
    OutOfRange { wanted: String, value: i64, range: Progression, help: &'static str },

    #[error("{wanted} holds `{character}`, which is not one of \"{allowed}\"")]
    #[diagnostic(code(gridspin::input::out_of_range), help("{help}"))]
    ForeignCharacter { wanted: String, character: String, allowed: String, help: &'static str },

    #[error("{wanted} has {}", counted(found, "character"))]
    #[diagnostic(
        code(gridspin::input::row_length),
        help("each row is {expected} characters with no spaces between them")
    )]
    RowLength { wanted: String, found: usize, expected: usize },

    #[error("{wanted} is {code}, which is no move")]
    #[diagnostic(code(gridspin::input::unknown_code), help("{}", if *codes == 0 { "the block has no items".to_owned() } else { format!("the codes are 1..{codes}") }))]
    UnknownCode { wanted: String, code: i64, codes: u128 },

    #[error("assertion failed: it is {found}, not {expected}")]
    #[diagnostic(code(gridspin::run::assertion))]
    Assertion { found: i128, expected: i64 },

    #[error("assertion failed: the grid is {found}, not {expected}")]
    #[diagnostic(code(gridspin::run::assertion))]
    AssertedShape { found: Shape, expected: Shape },

    #[error("assertion failed: the grid differs in {}", counted(count, "cell"))]
    #[diagnostic(code(gridspin::run::assertion), help("{cells}"))]
    AssertedCells { count: usize, cells: String },
}

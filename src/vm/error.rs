//! What can go wrong while a script runs.

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::counted;
use crate::base::monitor::Stop;
use crate::grid::{Position, Shape};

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

    #[error("{needed} is needed here, not {found}")]
    #[diagnostic(code(gridspin::run::wrong_kind))]
    WrongKind { needed: &'static str, found: String },

    #[error("a name here has no value, since the script came to a `stop` before it was made")]
    #[diagnostic(
        code(gridspin::run::unset),
        help("make it a `var` above the `stop`, or have the `check` deal with that case first")
    )]
    Unset,

    #[error("there is no item {number}: the list has {}", counted(length, "item"))]
    #[diagnostic(
        code(gridspin::run::no_such_item),
        help("items count from 1, and the last is `xs[len(xs)]`")
    )]
    NoSuchItem { number: i64, length: usize },

    #[error("`{function}` needs an item, but the list is empty")]
    #[diagnostic(code(gridspin::run::empty_list), help("test first, as in `if xs != []`"))]
    EmptyList { function: &'static str },

    #[error("{list} has {}, for {names} names", counted(length, "item"))]
    #[diagnostic(
        code(gridspin::run::wrong_length),
        help("a list that is taken apart needs one item for each name")
    )]
    WrongLength { list: String, length: usize, names: usize },

    #[error("a cell has 4 neighbours, or 8 with the corners, but not {count}")]
    #[diagnostic(code(gridspin::run::neighbours))]
    NeighbourCount { count: i64 },

    #[error("the lists would take over 1 GiB")]
    #[diagnostic(
        code(gridspin::limit::lists),
        help(
            "that is the limit for all together, with the names of recursive calls; an item takes 16 bytes"
        )
    )]
    ListsTooLarge,

    #[error("this call has ended with no result")]
    #[diagnostic(code(gridspin::run::no_result), help("every way through its `def` needs a `return EXPR`"))]
    NoResult,

    #[error("calls are nested over 1,000,000 deep")]
    #[diagnostic(
        code(gridspin::limit::recursion),
        help("a `def` that calls itself needs a case in which it does not")
    )]
    TooManyCalls,

    #[error("blocks like this are nested too deep, through calls")]
    #[diagnostic(
        code(gridspin::limit::depth),
        help(
            "`with`, `inverse`, `line`, searches and loops that read can be 200 deep; make the call outside the block"
        )
    )]
    TooDeep,

    #[error("this pass has read nothing, so the loop would never get to its end")]
    #[diagnostic(code(gridspin::run::endless), help("read something in every pass, or `break`"))]
    EndlessInput,

    #[error("the loops would run over {} passes", with_commas(*limit))]
    #[diagnostic(code(gridspin::limit::generated_passes))]
    OutOfFuel { limit: u64 },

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
        help(
            "the limit is 10^9; a `repeat` has none if it is moves alone or comes round in a cycle, except with `--eager`"
        )
    )]
    TooManyPasses { passes: u128 },

    #[error("this loop has {passes} passes, and no cycle by pass 10^6")]
    #[diagnostic(
        code(gridspin::limit::passes),
        help(
            "past 10^9 passes, the grid and the variables that it assigns to must come back to an earlier state"
        )
    )]
    NoCycle { passes: u64 },

    #[error("this loop gives too many items")]
    #[diagnostic(code(gridspin::limit::items), help("its ranges before the last may have 10^6 combinations"))]
    TooManyCombinations,

    #[error("the named grids would hold {cells} cells")]
    #[diagnostic(
        code(gridspin::limit::named_grids),
        help("the limit is 200,000,000 for all together; a name gives its grid up at the end of its block")
    )]
    TooManyNamedCells { cells: usize },

    #[error("{text} is a text, where a number is needed")]
    #[diagnostic(
        code(gridspin::run::not_a_number),
        help("a text takes only `==` and `!=`; `code` gives a character's number")
    )]
    NotANumber { text: String },

    #[error("{value} is not one character, so it has no code")]
    #[diagnostic(code(gridspin::run::no_code), help("`code` takes a text of one character, or a digit"))]
    NoCode { value: String },

    #[error("there is no cell {number}: the {shape} grid has cells 1..{}", shape.area())]
    #[diagnostic(
        code(gridspin::moves::outside),
        help("one number counts from 1 in reading order; `[R, C]` is a row and a column")
    )]
    NoSuchCell { number: i64, shape: Shape },

    #[error("`diff` needs grids of one shape, but these are {one} and {other}")]
    #[diagnostic(
        code(gridspin::run::different_shapes),
        help("compare their `.rows` and `.cols` first; `==` takes any shapes")
    )]
    DifferentShapes { one: Shape, other: Shape },

    #[error("`cycle` lists the cell at {cell} twice")]
    #[diagnostic(
        code(gridspin::moves::cell_twice),
        help("list each cell once; the last goes to the first by itself")
    )]
    CellTwice { cell: Position },

    #[error("this block makes the {from} grid {}", from.transposed())]
    #[diagnostic(
        code(gridspin::run::inverse_changes_shape),
        help("`inverse` needs a block that keeps the shape; a `turn` is undone by `turn ccw`")
    )]
    InverseChangesShape { from: Shape },

    #[error("{value} cannot be both the empty cell and the wall")]
    #[diagnostic(code(gridspin::run::empty_is_wall), help("give `around` another value, or leave it out"))]
    EmptyIsWall { value: String },

    #[error("`trim` would leave nothing, since every cell is {value}")]
    #[diagnostic(
        code(gridspin::run::nothing_left),
        help("test first, with `if tally {value} < rows * cols`")
    )]
    NothingLeft { value: String },

    #[error("a {piece} grid does not fit at {at} of the {grid} grid")]
    #[diagnostic(
        code(gridspin::run::paste_outside),
        help("there is room for {room} there; the place is that of its top left cell")
    )]
    PasteOutside { piece: Shape, at: Position, grid: Shape, room: Shape },

    #[error("this would bring the search to {count} items")]
    #[diagnostic(
        code(gridspin::limit::items),
        help("the limit is {most}; wrap a loop in `{{ }}` to make it one item")
    )]
    TooManyItems { count: u128, most: usize },

    #[error("item {item} makes the {from} grid {}", from.transposed())]
    #[diagnostic(
        code(gridspin::run::item_changes_shape),
        help("an item must keep the grid's shape; group it with a move that turns the grid back")
    )]
    ItemChangesShape { item: usize, from: Shape },

    #[error("{stop}; the best order so far is unproven")]
    #[diagnostic(code(gridspin::run::unproven), help("it gives {value}, with the order {order}"))]
    Unproven { stop: Stop, value: i128, order: String },

    #[error("{stop}; {proved}")]
    #[diagnostic(
        code(gridspin::run::unproven),
        help("`within N` ends the search at N items, with -1 if it has found none")
    )]
    Unfinished { stop: Stop, proved: String },

    #[error("the search needs more than its {mebibytes} MiB of memory; {proved}")]
    #[diagnostic(
        code(gridspin::limit::search_memory),
        help("`--search-memory MIB` allows it more, if the system has it")
    )]
    NoRoomToSearch { proved: String, mebibytes: usize },

    #[error("there is no order to print")]
    #[diagnostic(
        code(gridspin::run::no_order),
        help("`print order` comes after a `permute-min`, a `permute-max` or a `shortest`")
    )]
    NoOrder,

    #[error("a requirement is not met")]
    #[diagnostic(code(gridspin::input::requirement), help("{values}"))]
    Requirement { values: String },

    #[error("{wanted} is {code}, which is no move")]
    #[diagnostic(code(gridspin::input::unknown_code), help("{}", if *codes == 0 { "the block has no items".to_owned() } else { format!("the codes are 1..{codes}") }))]
    UnknownCode { wanted: String, code: i64, codes: u128 },

    #[error("assertion failed: it is {found}, not {expected}")]
    #[diagnostic(code(gridspin::run::assertion))]
    Assertion { found: String, expected: String },

    #[error("assertion failed")]
    #[diagnostic(code(gridspin::run::assertion), help("{values}"))]
    AssertedCondition { values: String },

    #[error("assertion failed: the grid is {found}, not {expected}")]
    #[diagnostic(code(gridspin::run::assertion))]
    AssertedShape { found: Shape, expected: Shape },

    #[error("assertion failed: the grid differs in {}", counted(count, "cell"))]
    #[diagnostic(code(gridspin::run::assertion), help("{cells}"))]
    AssertedCells { count: usize, cells: String },
}

fn with_commas(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}

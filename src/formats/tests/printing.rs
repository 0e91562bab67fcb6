//! What `print` writes.

use super::{CSV, TXT, grid_of};
use crate::base::monitor::Monitor;
use crate::formats::write;
use crate::grid::Format;
use crate::grid::Value::{Integer, Text};
use crate::grid::{Grid, Shape};

fn printed(grid: &Grid, format: Option<Format>) -> String {
    let mut out = Vec::new();
    write(grid, format, &mut out, &Monitor::default()).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn each_format_has_its_own_punctuation() {
    let grid = grid_of(2, &[Integer(-1), Text("=a"), Text("b,\"c\""), Integer(i64::MIN)]);
    assert_eq!(printed(&grid, None), "-1 =a\nb,\"c\" -9223372036854775808\n");
    assert_eq!(printed(&grid, Some(Format::Csv)), "-1,'=a\n\"b,\"\"c\"\"\",-9223372036854775808\n");
    assert_eq!(printed(&grid, Some(Format::Tsv)), "-1\t'=a\n\"b,\"\"c\"\"\"\t-9223372036854775808\n");
    assert_eq!(
        printed(&grid, Some(Format::Json)),
        "[[-1,\"=a\"],\n [\"b,\\\"c\\\"\",-9223372036854775808]]\n"
    );
}

#[test]
fn a_grid_that_came_in_unspaced_goes_out_that_way() {
    let grid = TXT.load("#1\n.#\n").unwrap().grid;
    assert_eq!(printed(&grid, None), "#1\n.#\n");
    assert_eq!(printed(&grid, Some(Format::Text)), "# 1\n. #\n");
}

#[test]
fn no_format_prints_a_control_character() {
    let grid = grid_of(4, &[Text("\x1b"), Text("\r"), Text("\x7f"), Text("\u{9b}")]);
    for format in Format::ALL {
        let output = printed(&grid, Some(format));
        assert!(!output.contains(['\x1b', '\r', '\x7f', '\u{9b}']), "{output:?}");
    }
}

#[test]
fn output_in_many_pieces_is_whole() {
    for shape in [Shape::new(2, 30_000), Shape::new(60_000, 1)] {
        let cells: Vec<String> = (1..=shape.area()).map(|number| number.to_string()).collect();
        let expected: String = cells.chunks(shape.cols).map(|row| row.join(" ") + "\n").collect();
        assert!(printed(&Grid::numbered(shape), None) == expected);
        assert!(TXT.load(expected).unwrap().grid == Grid::numbered(shape));
    }
}

#[test]
fn a_list_is_one_line_and_its_characters_are_strings() {
    assert_eq!(printed(&TXT.load("1 -2\na 4").unwrap().grid, Some(Format::List)), "[[1,-2],[\"a\",4]]\n");
    let map = TXT.load("#1\n0.\n").unwrap().grid;
    let list = printed(&map, Some(Format::List));
    assert_eq!(list, "[[\"#\",\"1\"],[\"0\",\".\"]]\n");
    assert_eq!(TXT.read_as(Format::List).load(list).unwrap().grid, map);
    assert_eq!(Format::of_extension("a.list".as_ref()), None);
}

#[test]
fn empty_cells_are_printed_in_quotes_only_where_they_would_be_lost() {
    for csv in ["x,,\n,,\n,,o\n", "x,\"\"\no,\"\"\n", "x,\"\"\n\"\",\"\"\n", "x,o\n\"\",\"\"\no,x\n"] {
        assert_eq!(printed(&CSV.load(csv).unwrap().grid, Some(Format::Csv)), csv);
    }
}

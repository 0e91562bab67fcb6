//! Grids as programs print them and as people paste them, and the notes on other readings.

use insta::assert_snapshot;

use super::reading::{CLEAN, assert_cells, assert_clean};
use super::{CSV, File, JSON, TSV, TXT};
use crate::formats::{Header, Labels};
use crate::grid::Format;

fn notes(file: File, contents: &str) -> String {
    file.load(contents).unwrap().notes.iter().map(|note| note.report()).collect()
}

#[test]
fn the_grid_is_the_first_nested_list_whatever_stands_around_it() {
    let spellings = [
        "Input: mat = [[1,2,3],[4,5,-6]], r = 1, c = 4\nOutput: 7",
        "Example 2:\n\nInput: n = 2, top = [7,8], mat = [[1,2,3],[4,5,-6]]\nOutput: [1,2]\n",
        "Input: [[1,2,3],[4,5,-6]]\nOutput: 3\n",
        "I get [[1, 2, 3], [4, 5, -6]], which is wrong (why?).",
        "Output:\n[[ 1  2  3]\n [ 4  5 -6]]\n",
        "Result:\n[[ 1 2 3 ]\n [ 4 5 -6 ]]\n",
        "Result [ [ 1, 2, 3 ], [ 4, 5, -6 ] ]",
        "Out[7]: \narray([[ 1,  2,  3],\n       [ 4,  5, -6]])",
        ">>> np.arange(6).reshape((2, 3))\narray([[1, 2, 3],\n       [4, 5, -6]])\n>>> ",
        "tensor([[1., 2., 3.],\n  [4., 5., -6.]], grad_fn=<AddBackward0>)",
        "tf.Tensor(\n[[1 2 3]\n [4 5 -6]], shape=(2, 3), dtype=int32)",
        "<tf.Tensor: shape=(2, 3), dtype=int32, numpy=\narray([[1, 2, 3],\n [4, 5, -6]], dtype=int32)>",
        "[array([1, 2, 3], dtype=int8), array([4, 5, -6], dtype=int8)]",
        "[np.array([1, 2, 3]), np.array([4, 5, -6])]",
        "def f(g: List[List[int]]): pass\ng: list[list[int]] = [[1, 2, 3], [4, 5, -6]]",
        "((1, 2, 3), (4, 5, -6))",
        "let g = vec![\n    vec![1, 2, 3], // top\n    vec![4, 5, -6],\n];",
        "fn main() {\n    let g: [[i32; 3]; 2] = [[1, 2, 3], [4, 5, -6]];\n    println!(\"{g:?}\");\n}",
        "&[&[1, 2, 3], &[4, 5, -6]]",
        "[][]int{{1, 2, 3}, {4, 5, -6}}",
        "g := [2][3]int{\n\t[3]int{1, 2, 3},\n\t[3]int{4, 5, -6},\n}",
        "[][]int{[]int{1, 2, 3}, []int{4, 5, -6}}",
        "var g: [[Int]] = [[1, 2, 3], [4, 5, -6]]",
        "val g = arrayOf(intArrayOf(1, 2, 3), intArrayOf(4, 5, -6))",
        "val g = listOf(listOf(1,2,3),listOf(4,5,-6))",
        "List.of(\n  List.of(1, 2, 3),\n  List.of(4, 5, -6)\n);",
        "new int[][] { new int[] { 1, 2, 3 }, new[] { 4, 5, -6 } };",
        "new List<List<int>> { new List<int>() { 1, 2, 3 }, new() { 4, 5, -6 } }",
        "#include <vector>\nint main() {\n  vector<vector<int>> g{{1, 2, 3}, {4, 5, -6}};\n}",
        "$g = array(array(1, 2, 3), array(4, 5, -6));",
        "m <- rbind(c(1, 2, 3), c(4, 5, -6))",
        "=> Matrix[[1, 2, 3], [4, 5, -6]]",
        "'((1 2 3) (4 5 -6))",
        "let g = [[1; 2; 3]; [4; 5; -6]]",
        "[{\"about\": \"not [[7, 8]]\", \"in\": {\"grid\": [[1, 2, 3], [4, 5, -6]]}}]",
        "A = [1, 2, 3;\n     4, 5, -6;];",
    ];
    let misread = |spelling: &&str| {
        [TXT, JSON].iter().any(|file| file.cells(spelling) != CLEAN || !notes(*file, spelling).is_empty())
    };
    assert_eq!(Vec::from_iter(spellings.into_iter().filter(misread)), [""; 0]);
    assert_cells(
        TXT,
        &[
            ("[[np.str_('a'), np.str_(\"b)\")]]", r#""a" "b)""#),
            ("[np.int64(1), np.int64(2)]", "1 2"),
            ("tensor([1, 2], device='cuda:0')", "1 2"),
            ("vec![vec![1], vec![2]]", "1 / 2"),
        ],
    );
}

#[test]
fn a_long_list_is_found_by_its_start() {
    let row = Vec::from_iter((0..3000).map(|number| number.to_string())).join(", ");
    for text in [format!("x vec![vec![{row}], vec![{row}]]"), format!("f(g({row}), g({row}))")] {
        let grid = TXT.load(text).unwrap().grid;
        assert_eq!((grid.rows(), grid.cols()), (2, 3000));
    }
}

#[test]
fn three_levels_are_refused_and_not_cut_down_to_two() {
    for contents in ["x: [[[1, 2]], [[3, 4]]]", "vec![vec![vec![1, 2], vec![3, 4]]]"] {
        assert!(TXT.cells(contents).contains("a grid has two levels"), "{contents}");
    }
}

#[test]
fn brackets_among_the_cells_of_a_map_or_a_table_stay_cells() {
    assert_cells(
        TXT,
        &[
            (".[[1]]\n......\n", r#""." "[" "[" 1 "]" "]" / "." "." "." "." "." ".""#),
            (". [ [ 1 2 ] ]\n1 2 3 4 5 6 7", r#""." "[" "[" 1 2 "]" "]" / 1 2 3 4 5 6 7"#),
            ("a [[1,2],[3,4]]\nb c\n", r#""a" "[[1,2],[3,4]]" / "b" "c""#),
            ("1 [[\n2 ]\n", r#"1 "[[" / 2 "]""#),
            ("][>[[\n", r#""]" "[" ">" "[" "[""#),
            ("x a[b[1]]\ny z\n", r#""x" "a[b[1]]" / "y" "z""#),
        ],
    );
    assert_cells(CSV, &[("k=1,\"[[1,2],[3,4]]\"\nb,c\n", r#""k=1" "[[1,2],[3,4]]" / "b" "c""#)]);
    assert_cells(TSV, &[("a\t((1, 2), (3, 4))\nb\tc\n", r#""a" "((1, 2), (3, 4))" / "b" "c""#)]);
    assert!(CSV.cells("a,\"[[1,2],[3,4]]\"\nb,c,d\n").starts_with("gridspin::file::ragged"));
}

#[test]
fn line_ends_part_the_rows_of_one_list_only_where_that_makes_a_grid() {
    assert_clean(&[TXT, JSON], &["[1 2 3\n 4 5 -6]", "A = [\r\n1, 2, 3\r\n4, 5, -6\r\n];"], 1);
    assert_cells(
        TXT,
        &[
            ("[1 2;\n3 4\n5 6]", "1 2 / 3 4 / 5 6"),
            ("[1 2 3\n 4 5]", "1 2 3 4 5"),
            ("[1, 2,\n 3, 4]", "1 2 3 4"),
            ("[[1 2\n  3 4]]", "1 2 3 4"),
            ("[1 2\n 3 4]\n[5 6\n 7 8]", "1 2 3 4 / 5 6 7 8"),
        ],
    );
}

#[test]
fn a_latex_matrix_loads() {
    let spellings = [
        r"\begin{pmatrix}1&2&3\\4&5&-6\end{pmatrix}",
        "$$A = \\begin{bmatrix*}[r]\n  1 & 2 & 3 \\\\[2pt]\n  4 & 5 & -6 \\\\\n\\end{bmatrix*}$$\n",
        r"\begin{equation}\left[\begin{array}{c@{}c|c}\hline 1 & 2 & 3\\ \hline 4 & 5 & $-6$\end{array}\right]",
    ];
    assert_clean(&[TXT], &spellings, 0);
    assert!(TXT.cells(r"\begin{matrix}1 & \cdots & 9\end{matrix}").starts_with("gridspin::file::cut_short"));
}

#[test]
fn labels_as_pandas_and_r_print_them_are_dropped() {
    let spellings = [
        "   a  b  c\n0  1  2  3\n1  4  5 -6\n",
        "    0  1  2\n9   1  2  3\n10  4  5 -6\n",
        "      가  나  다\nname\n서울   1   2   3\n부산   4   5  -6\n",
        "     [,1] [,2] [,3]\r\n[1,]    1    2    3\r\n[2,]    4    5   -6\r\n",
    ];
    assert_clean(&[TXT], &spellings, 1);
    assert_clean(&[TXT], &["#>   x y  z\n#> a 1 2  3\n#> b 4 5 -6\n"], 2);
    assert_cells(
        TXT,
        &[
            ("     [,1]\n[1,]    7\n[2,]    8\n", "7 / 8"),
            ("   2 3\n1 2 3\n4 5 -6\n", CLEAN),
            ("    a b\n1, 2, 3\n4, 5, -6\n", CLEAN),
            ("  ##\n# ##\n", r###"" " " " "#" "#" / "#" " " "#" "#""###),
        ],
    );
    assert_eq!(TXT.with_labels(Labels::No).cells("   a\n0  7\n1  8\n"), "0 7 / 1 8");
}

#[test]
fn the_labels_option_drops_the_first_row_and_column() {
    let spellings =
        [",0,1,2\n0,1,2,3\n1,4,5,-6\n", "\t1\t2\t3\nA\t1\t2\t3\nB\t4\t5\t-6\n", "0 1 2 3\n1 1 2 3\n2 4 5 -6"];
    assert_clean(
        &[TXT.with_labels(Labels::Yes), CSV.with_labels(Labels::Yes).with_header(Header::Yes)],
        &spellings,
        0,
    );
    assert_clean(&[CSV.with_labels(Labels::Yes)], &["Plate 1,,,\n,,,\n,1,2,3\nA,1,2,3\nB,4,5,-6\n"], 1);
    assert!(TXT.with_labels(Labels::Yes).cells("a\n1\n").starts_with("gridspin::file::empty"));
}

#[test]
fn a_prompt_is_dropped_but_the_edge_of_a_map_is_not() {
    assert_clean(
        &[TXT],
        &["> 1 2 3\n>\n> 4 5 -6\n", "## 1,2,3\n## 4,5,-6", ">>> g = [[1, 2, 3],\n...  [4, 5, -6]]"],
        1,
    );
    assert_cells(
        TXT,
        &[
            ("> v\n> ^\n", r#"">" "v" / ">" "^""#),
            ("## 1\n## ##\n", r###""##" 1 / "##" "##""###),
            ("# 1\n# 2", r##""#" 1 / "#" 2"##),
        ],
    );
}

#[test]
fn empty_cells_keep_their_places() {
    assert_cells(
        TXT,
        &[
            ("7\t\t9\r\n\t5\t6\r\n", r#"7 "" 9 / "" 5 6"#),
            ("\tx\n\t\no\t\n", r#""" "x" / "" "" / "o" """#),
            ("1\t\t2\n10000000\t3\n", "1 2 / 10000000 3"),
        ],
    );
    assert_cells(
        CSV,
        &[
            ("5,\n,\n\n,2\n", r#"5 "" / "" "" / "" 2"#),
            ("3 2\n5,\n,\n,2\n", r#"5 "" / "" "" / "" 2"#),
            ("1,2\n,\n3,4\n", "1 2 / 3 4"),
        ],
    );
}

#[test]
fn a_size_line_may_give_the_width_first() {
    assert_clean(&[TXT], &["3 2\n1 2 3\n4 5 -6\n"], 1);
    assert_cells(TXT, &[("3 2\n010\n110\n", "0 1 0 / 1 1 0"), ("3 1\nabc\n", r#""a" "b" "c""#)]);
}

#[test]
fn a_markdown_table_may_hold_text() {
    assert_eq!(TXT.cells("| a | b |\n| --- | --- |\n| x y | z |\n"), r#""a" "b" / "x y" "z""#);
}

#[test]
fn another_likely_reading_gets_a_note() {
    let files = [
        (CSV, "1.000;2\n30.500;4\n"),
        (CSV, "7,\"1,200\"\n"),
        (TXT, "7 １２\n"),
        (CSV, "Seats,\nx,o\no,x\n"),
        (CSV, "x,y\n1,\n3,4\n"),
        (CSV, "name,score\nKim,1.5\n"),
        (TSV, "7,8\n9,0\n"),
        (CSV, "a b\nc d\n"),
        (TXT, "4 3\n#.#\n..#\n"),
        (TXT, "2 2\n5 6\n7 8\n"),
        (CSV, ",a,b\n0,5,6\n1,7,8\n"),
        (TXT, "\"a\" \"b\"\n\"1\" 5 6\n\"2\" 7 8\n"),
        (CSV, "x,o,\no,x,\n,,\n"),
        (CSV, "x\n\no\n\nx\n"),
        (CSV, "\"a,1\nb\",2\n"),
        (TXT, "#. \n.# \n"),
        (TXT, "#.#\n#.\n"),
        (TXT, "Input: a = [[1,2]]\nOutput: [[2,1]]"),
        (TXT, r"\begin{matrix}1\end{matrix} + \begin{matrix}2\end{matrix}"),
        (TXT, "[1 2\n3 4]"),
        (TXT, "\"[[1,2],[3,4]]\""),
        (TXT, "#>   a\n#> 1 5\n"),
    ];
    let report = |(file, contents): (File, &str)| {
        format!("{} {contents:?}\n{}\n{}", file.name, file.cells(contents), notes(file, contents))
    };
    assert_snapshot!(files.map(report).join("\n"));
}

#[test]
fn no_note_doubts_a_plain_file_or_what_the_user_said() {
    let files = [
        (TXT, "1.000 2.000\n3.000 4.000\n"),
        (CSV, "0.500;1.250\n"),
        (CSV, ",x,\n,,o\n"),
        (TXT, "a b\nc d\n"),
        (TXT, "1 2\n3 4\n"),
        (TSV.read_as(Format::Tsv), "7,8\n9,0\n"),
        (CSV.with_header(Header::No), "x,y\n1,\n"),
        (CSV.with_labels(Labels::No), ",1\n2,3\n"),
    ];
    for (file, contents) in files {
        assert_eq!(notes(file, contents), "", "{contents:?}");
    }
}

#[test]
fn only_the_guard_before_a_formula_comes_off() {
    assert_cells(CSV, &[("'＝1,\"'\ta\",''＋,＠,'－5\n", r#""＝1" "\ta" "'＋" "＠" "－5""#)]);
}

#[test]
fn code_in_a_string_is_a_cell() {
    assert_cells(
        JSON,
        &[(r#"[["a)] = \"[[1"]]"#, r#""a)] = \"[[1""#), (r#"{"a": "\"[[1,2]]", "b": [[3,4]]}"#, "3 4")],
    );
}

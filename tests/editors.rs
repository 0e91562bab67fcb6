//! `lsp`, `fmt` and `check --message-format`, as an editor meets them.

mod common;
#[path = "common/editor.rs"]
mod editor;

use std::fs;
use std::process::Command;

use common::{BINARY, gridspin, gridspin_in};
use editor::{Editor, range};
use serde_json::{Value, json};

fn open(text: &str) -> Editor {
    Editor::start(Command::new(BINARY).arg("lsp"), json!({}), text)
}

fn all<'a>(list: &'a Value, pointer: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap()).collect()
}

/// The server gives up on running a script after a moment, which a busy machine may take from it.
#[track_caller]
fn hover_shows(editor: &mut Editor, at: (u32, u32), expected: &str) {
    let mut hover =
        || editor.ask("hover", at, json!({})).unwrap()["contents"]["value"].as_str().unwrap().to_owned();
    assert!((0..20).any(|_| hover().contains(expected)), "{}", hover());
}

#[test]
fn every_error_is_reported_as_the_text_changes() {
    let mut editor = open("");
    let found = editor.change("rotat 1 1 1\r\nturn\rturn by n\n");
    assert_eq!(all(&found, "/range"), [&range((0, 0), (0, 5)), &range((2, 8), (2, 9))]);
    assert_eq!(found[0]["message"], "unknown command `rotat`\ndid you mean `rotate`?");
    assert_eq!(editor.change("turn"), json!([]));
    let mut defined = Editor::start(Command::new(BINARY).args(["lsp", "-D", "n=1"]), json!({}), "");
    assert_eq!(defined.change("turn by n"), json!([]));
}

#[test]
fn columns_are_counted_as_the_editor_asks() {
    let text = "let 칸 = 1\nprint \"😀\" 칸 oops";
    for (offered, chosen, name, oops) in
        [(&[][..], "utf-16", 11, 13), (&["utf-7", "utf-8"], "utf-8", 13, 17), (&["utf-32"], "utf-32", 10, 12)]
    {
        let capabilities = json!({ "general": { "positionEncodings": offered } });
        let mut editor = Editor::start(Command::new(BINARY).arg("lsp"), capabilities, "");
        assert_eq!(editor.capabilities["positionEncoding"], chosen);
        assert_eq!(editor.change(text)[0]["range"], range((1, oops), (1, oops + 4)));
        let width = oops - name - 1;
        assert_eq!(
            editor.ask("definition", (1, name), json!({})).unwrap()["range"],
            range((0, 4), (0, 4 + width))
        );
        let tokens = editor.ask("semanticTokens/full", (0, 0), json!({})).unwrap();
        let last_two = json!([0, name - 6, width, 3, 0, 0, width + 1, 4, 3, 0]);
        assert!(tokens["data"].as_array().unwrap().ends_with(last_two.as_array().unwrap()), "{tokens}");
    }
}

#[test]
fn names_are_found_and_renamed_by_scope_in_a_script_with_errors() {
    let mut editor = open("let n = 1; let m = 2\n???\ndef f(n) { turn by n }\nf(n + m)\n");
    let uses =
        editor.ask("references", (2, 19), json!({ "context": { "includeDeclaration": true } })).unwrap();
    assert_eq!(all(&uses, "/range"), [&range((2, 6), (2, 7)), &range((2, 19), (2, 20))]);
    let mut rename = |at, name: &str| editor.ask("rename", at, json!({ "newName": name }));
    let edits = rename((3, 2), "size").unwrap()["changes"][editor::URI].take();
    assert_eq!(all(&edits, "/range"), [&range((0, 4), (0, 5)), &range((3, 2), (3, 3))]);
    assert!(rename((3, 2), "m").unwrap_err().contains("would change its meaning"));
    assert!(rename((3, 2), "turn").unwrap_err().contains("cannot be a name"));
    assert!(rename((2, 12), "x").unwrap_err().contains("no name"));
}

#[test]
fn variables_grids_and_the_holes_of_labels_are_renamed_too() {
    let mut editor =
        open("var g = grid 1 1\ng[1] += g.rows\nread moves 1 { \"r {x}\", x in 1..2: paste g at x x }\n");
    let mut places = |at| {
        let edits =
            editor.ask("rename", at, json!({ "newName": "other" })).unwrap()["changes"][editor::URI].take();
        json!(all(&edits, "/range/start/character"))
    };
    assert_eq!(places((0, 4)), json!([4, 0, 8, 41]));
    assert_eq!(places((2, 46)), json!([19, 24, 46, 48]));
}

#[test]
fn completion_and_signatures_follow_the_cursor() {
    let mut editor = open("let side = 2\nrotate 3 si\nlet silly = 1\n");
    let items = editor.ask("completion", (1, 11), json!({})).unwrap();
    assert_eq!(all(&items, "/textEdit"), [&json!({ "range": range((1, 9), (1, 11)), "newText": "side" })]);
    let help = editor.ask("signatureHelp", (1, 9), json!({})).unwrap();
    assert_eq!(all(&help["signatures"], "/label"), ["rotate R C S [DIR] [by N]"]);
    assert_eq!(help["activeParameter"], 1);
}

#[test]
fn quick_fixes_mend_the_error() {
    let cases = [
        ("rotat 2 2 1", "rotate"),
        ("rotat", "rotate"),
        ("let side = 1; turn by sied", "side"),
        ("shift rigth", "right"),
        ("turn by rows-1", "(rows-1)"),
        ("if 1 && 2 {\n}", "and"),
        ("repeat 2 {\n", "}\n"),
        ("grid { 1.5 2 }", "\"1.5\""),
    ];
    let mut editor = open("");
    for (text, expected) in cases {
        let place = editor.change(text)[0]["range"].take();
        let fixes = editor
            .ask("codeAction", (0, 0), json!({ "range": place, "context": { "diagnostics": [] } }))
            .unwrap();
        assert_eq!(all(&fixes, "/edit/changes/file:~1~1~1script.spin/0/newText"), [expected], "{text}");
    }
}

#[test]
fn hovering_a_move_draws_it_on_the_grid_of_its_line() {
    let mut editor =
        open("grid 2 2\nflip\ndef f { shift right in row 1 }\nturn\nrepeat (10^18) { f }\nrotate 9 9 1\n???");
    hover_shows(&mut editor, (3, 1), "2 │ 1  2    ->   2 │[2][4]");
    hover_shows(&mut editor, (2, 10), "1 │ 1  3         1 │[3][1]");
    hover_shows(&mut editor, (5, 0), "This fails: ");
    hover_shows(&mut editor, (4, 17), "def f { shift right in row 1 }");
}

#[test]
fn the_shape_is_hinted_where_it_changes() {
    let mut editor = open("grid 2 3\nflip\nturn  # now tall\nrepeat 3 {\n  turn\n}\nread n\nturn\n");
    let mut hints = || editor.ask("inlayHint", (0, 0), json!({ "range": range((0, 0), (99, 0)) })).unwrap();
    let hints = (0..20).map(|_| hints()).find(|hints| hints[2] != Value::Null).unwrap();
    assert_eq!(all(&hints, "/label"), ["2 x 3", "3 x 2", "2 x 3"]);
    assert_eq!(all(&hints, "/position/line"), [0, 2, 5]);
    assert_eq!(all(&hints, "/position/character"), [8, 4, 1]);
}

#[test]
fn it_saves_nothing_reads_nothing_and_gives_up_on_long_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Editor::start(
        Command::new(BINARY).arg("lsp").current_dir(&folder),
        json!({}),
        "grid 2 2\nsave \"out.txt\"\nturn",
    );
    hover_shows(&mut editor, (2, 0), "[3][1]");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    for slow in
        ["read grid 2 2", "grid 10000 10000", "grid 9 9; for i in 1..10^9 { for j in 1..10^9 { fill j } }"]
    {
        editor.change(&format!("{slow}\nturn"));
        hover_shows(&mut editor, (1, 0), "For example, turn");
    }
}

#[test]
fn formatting_replaces_the_text_unless_it_has_a_syntax_error() {
    let mut editor = open("TURN;flip\n");
    let edits = editor.ask("formatting", (0, 0), json!({})).unwrap();
    assert_eq!(edits, json!([{ "range": range((0, 0), (1, 0)), "newText": "turn; flip\n" }]));
    editor.change("TURN {");
    assert_eq!(editor.ask("formatting", (0, 0), json!({})), Ok(Value::Null));
}

#[test]
fn no_place_in_an_odd_text_ends_the_server() {
    let text = "\u{feff}def é(a,\r\n grid { \"😀 1\n}} else (1 + # c\r\"open\nlet é = −1; é(é";
    let mut editor = open(text);
    let methods =
        ["hover", "completion", "signatureHelp", "definition", "prepareRename", "codeAction", "inlayHint"];
    for at in (0..7).flat_map(|line| (0..22).map(move |column| (line, column))) {
        for method in methods {
            editor
                .ask(method, at, json!({ "range": range(at, (1, 3)), "context": { "diagnostics": [] } }))
                .unwrap();
        }
    }
    assert!(editor.ask("rename", (0, 0), json!({})).unwrap_err().contains("newName"));
    assert!(editor.ask("dance", (0, 0), json!({})).unwrap_err().contains("no method"));
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(open("").exit(), Some(1));
    gridspin(&["lsp"], "turn\n").fails(1, "cannot talk to the editor");
}

/// What a server says to these messages, which need not be sound, before it ends in order.
fn answers_to(bodies: &[&[u8]]) -> Vec<Value> {
    let first: &[u8] = br#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"capabilities":{}}}"#;
    let framed = |body: &&[u8]| [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
    let output = gridspin(&["lsp"], Vec::from_iter([first].iter().chain(bodies).flat_map(framed))).quietly();
    let body = |message: &str| serde_json::from_str(message.split_once("\r\n\r\n").unwrap().1).unwrap();
    output.split("Content-Length").skip(2).map(body).collect()
}

#[test]
fn what_is_no_text_is_marked_and_never_formatted_away() {
    let format = br#"{"id":1,"method":"textDocument/formatting","params":{"textDocument":{"uri":"a:b"}}}"#;
    let cases: [(&[u8], _); 6] = [
        (br"\ud83d", Some(1)),
        (br"\ude00\ud83d", Some(2)),
        (br"\ud83d\ud83d\ude00", Some(3)),
        (b"\xb0", Some(1)),
        (br"\ud83d\ude00", None),
        (br"\\\\ud83d", None),
    ];
    for (spelling, damaged_units) in cases {
        let start = br#"{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"a:b","languageId":"gridspin","version":1,"text":"PRINT \""#;
        let answers = answers_to(&[&[start, spelling, br#"\" oops"}}}"#].concat(), format]);
        let found = answers.iter().find_map(|answer| answer.pointer("/params/diagnostics")).unwrap();
        let edits = answers.iter().find_map(|answer| answer.get("result")).unwrap();
        assert_eq!(edits.is_null(), damaged_units.is_some(), "{edits}");
        if let Some(units) = damaged_units {
            assert_eq!(
                all(found, "/range"),
                [&range((0, 9 + units), (0, 13 + units)), &range((0, 7), (0, 8))]
            );
            assert!(found[1]["message"].as_str().unwrap().contains("save it as UTF-8"));
        } else {
            assert_eq!(all(found, "/message").len(), 1, "{found}");
        }
    }
}

#[test]
fn a_malformed_message_gets_an_error_and_the_next_an_answer() {
    let again = br#"{"id":1,"method":"initialize","params":{}}"#;
    let answers = json!(answers_to(&[br#"{"id":"\"#, b"[]", again, br#"{"id":2,"method":"shutdown"}"#]));
    assert_eq!(json!(all(&answers, "/id")), json!([null, null, 1, 2]));
    let codes = [0, 1, 2, 3].map(|index| &answers[index]["error"]["code"]);
    assert_eq!(json!(codes), json!([-32700, -32600, -32600, null]));
}

#[test]
fn only_the_kinds_of_action_that_are_asked_for_are_given() {
    let mut editor = open("trun");
    let cases =
        [("quickfix", 1), ("", 1), ("source.organizeImports", 0), ("refactor", 0), ("quickfix.other", 0)];
    for (kind, count) in cases {
        let asked =
            json!({ "range": range((0, 0), (0, 4)), "context": { "diagnostics": [], "only": [kind] } });
        assert_eq!(all(&editor.ask("codeAction", (0, 0), asked).unwrap(), "/kind").len(), count, "{kind}");
    }
}

#[test]
fn an_editor_gets_only_what_it_has_said_it_can_use() {
    let able = json!({
        "hover": { "contentFormat": ["markdown", "plaintext"] },
        "signatureHelp": { "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } },
        "rename": { "prepareSupport": true },
    });
    let plain = json!(["plaintext", "let n = 1", "R", true]);
    let cases = [
        (json!({}), plain.clone()),
        (json!({ "hover": { "contentFormat": ["plaintext", "markdown"] } }), plain),
        (able, json!(["markdown", "```text\nlet n = 1\n```", [7, 8], { "prepareProvider": true }])),
    ];
    for (features, expected) in cases {
        let capabilities = json!({ "textDocument": features });
        let mut editor = Editor::start(Command::new(BINARY).arg("lsp"), capabilities, "let n = 1\nrotate 1 ");
        let hover = editor.ask("hover", (0, 4), json!({})).unwrap()["contents"].take();
        let help = editor.ask("signatureHelp", (1, 9), json!({})).unwrap();
        let label = &help["signatures"][0]["parameters"][0]["label"];
        assert_eq!(
            json!([hover["kind"], hover["value"], label, editor.capabilities["renameProvider"]]),
            expected
        );
    }
}

#[test]
fn fmt_rewrites_the_sound_files_and_leaves_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("wrong.spin", "turn  {"), ("untidy.spin", "turn  by n"), ("tidy.spin", "turn\n")];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let texts = || files.map(|(name, _)| fs::read_to_string(folder.path().join(name)).unwrap());
    let fmt = |arguments: &[&str]| gridspin_in(folder.path(), &[&["fmt"], arguments].concat(), "FLIP");

    assert_eq!(fmt(&["--check", "tidy.spin"]).quietly(), "");
    fmt(&["--check", "tidy.spin", "untidy.spin"]).fails(1, "untidy.spin would change");
    assert_eq!(texts(), files.map(|(_, text)| text));
    fmt(&["wrong.spin", "missing.spin", "untidy.spin"]).fails(1, "wrong.spin:1:");
    assert_eq!(texts(), ["turn  {", "turn by n\n", "turn\n"]);
    assert_eq!(fmt(&["-"]).quietly(), "flip\n");
}

#[test]
fn check_writes_a_line_for_each_error() {
    let check = |format| {
        gridspin(&["check", "--message-format", format, "-", "missing.spin"], "turn\nprint \"한\" x")
    };
    let (short, long) = (check("short"), check("json"));
    assert_eq!((short.status, &*short.errors), (Some(1), ""));
    assert!(short.output.starts_with("<stdin>:2:11: unknown name `x`\nmissing.spin:1:1: "), "{short}");
    let objects: Vec<Value> = long.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fields = ["file", "line", "column", "end_column", "severity", "code"].map(|name| &objects[0][name]);
    assert_eq!(json!(fields), json!(["<stdin>", 2, 11, 12, "error", "gridspin::name::unknown"]));
    assert_eq!(objects.len(), 2);
    let doubtful = "grid 2 2; print (sum in row 2 - 1)";
    let warned = gridspin(&["check", "--message-format", "short", "-"], doubtful).quietly();
    assert!(warned.starts_with("<stdin>:1:") && warned.contains(": warning: "), "{warned}");
    gridspin(&["check", "-"], doubtful).fails(0, "gridspin::syntax::doubtful");
    assert_eq!(open("").change(doubtful)[0]["severity"], 2);
}

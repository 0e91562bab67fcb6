//! The one table of commands. Error messages, completion, hints and `:help` all read it.

/// A statement's first word, and what may follow it.
#[derive(Debug)]
pub struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    /// Each way to write it. Capitals stand for arguments, `a|b` is a choice and `[...]` is optional.
    pub forms: &'static [&'static str],
    /// A grid to start from, and statements that show the command at work on it.
    pub examples: &'static [(&'static str, &'static str)],
}

/// What the capitals in forms stand for, where that is more than a number: each choice's words.
pub const PLACEHOLDERS: [(&str, &[&str]); 5] = [
    ("DIR", &["cw", "ccw", "clockwise", "counterclockwise"]),
    ("SCOPE", &["in REGION", "each B", "blocks B"]),
    ("REGION", &["R1 C1 R2 C2", "row R", "col C"]),
    ("FORMAT", &["text", "chars", "csv", "tsv", "json"]),
    ("RANGE", &["LO..HI step S", "LO..HI"]),
];

pub const COMMANDS: &[Command] = &[
    Command {
        name: "rotate",
        summary: "Steps cells along rings, around one cell or the whole grid",
        forms: &["rotate R C S [DIR] [by N]", "rotate rings|border|star [DIR] [by N] [SCOPE]"],
        examples: &[
            ("grid 4 5", "rotate 2 3 1"),
            ("grid 4 5", "rotate rings ccw"),
            ("grid 5 5", "rotate star"),
        ],
    },
    Command {
        name: "flip",
        summary: "Mirrors the grid; vertical swaps top and bottom",
        forms: &["flip [vertical|horizontal|diagonal|antidiagonal] [by N] [SCOPE]"],
        examples: &[("grid 3 4", "flip vertical"), ("grid 3 4", "flip horizontal")],
    },
    Command {
        name: "transpose",
        summary: "Makes the rows into columns, as `flip diagonal` does",
        forms: &["transpose [by N] [SCOPE]"],
        examples: &[("grid 3 4", "transpose")],
    },
    Command {
        name: "turn",
        summary: "Gives the whole grid a quarter turn",
        forms: &["turn [DIR] [by N] [SCOPE]", "turn [DIR] DEGREES [SCOPE]"],
        examples: &[("grid 3 4", "turn"), ("grid 4 4", "turn each 2")],
    },
    Command {
        name: "quad",
        summary: "Makes the four quadrants trade places, each upright",
        forms: &["quad [DIR] [by N] [SCOPE]"],
        examples: &[("grid 4 6", "quad")],
    },
    Command {
        name: "shift",
        summary: "Slides cells one place, wrapping around",
        forms: &["shift up|down|left|right|forward|back [by N] [SCOPE]"],
        examples: &[("grid 3 4", "shift right in row 2"), ("grid 3 4", "shift forward")],
    },
    Command {
        name: "permute-min",
        summary: "Does moves in the order that gives the lowest row sum",
        forms: &["permute-min [rows|cols] { ITEMS }"],
        examples: &[("grid 4 4", "permute-min { rotate 3 3 1; rotate 2 2 1 ccw }; print order")],
    },
    Command {
        name: "permute-max",
        summary: "Does moves in the order that gives the highest row sum",
        forms: &["permute-max [rows|cols] { ITEMS }"],
        examples: &[("grid 4 4", "permute-max { rotate 3 3 1; rotate 2 2 1 ccw }; print order")],
    },
    Command {
        name: "grid",
        summary: "Makes a grid: numbered, filled, random, or written out",
        forms: &["grid N M [fill V]", "grid N M random LO..HI [seed S]", "grid { ROWS }"],
        examples: &[("", "grid 2 3"), ("", "grid { \"#.#\"; \"..#\" }")],
    },
    Command {
        name: "load",
        summary: "Reads the grid from a file",
        forms: &["load \"PATH\" [as FORMAT]"],
        examples: &[],
    },
    Command {
        name: "save",
        summary: "Writes the grid to a file, whole or not at all",
        forms: &["save \"PATH\" [as FORMAT]"],
        examples: &[],
    },
    Command {
        name: "fill",
        summary: "Overwrites cells with a number or a quoted text",
        forms: &["fill V [in REGION]"],
        examples: &[("grid 3 4", "fill 0 in 2 2 3 3")],
    },
    Command {
        name: "let",
        summary: "Names a number until the end of the block",
        forms: &["let NAME = EXPR"],
        examples: &[("grid 3 4", "let n = cols - 1; shift right by n")],
    },
    Command {
        name: "repeat",
        summary: "Runs a block N times; around moves alone, any N is instant",
        forms: &["repeat N { ... }"],
        examples: &[("grid 3 4", "repeat (10^18 + 3) { rotate 2 2 1 }")],
    },
    Command {
        name: "for",
        summary: "Runs a block for each number of a range, both ends included",
        forms: &["for NAME in RANGE { ... }"],
        examples: &[("grid 3 4", "for r in 1..rows { shift right by r in row r }")],
    },
    Command {
        name: "if",
        summary: "Runs a block when an expression is not 0",
        forms: &["if EXPR { ... } [else { ... }]"],
        examples: &[("grid 3 4", "if rows < cols { turn } else { flip }")],
    },
    Command {
        name: "def",
        summary: "Names a block, to call as `name` or `name(1, 2)`",
        forms: &["def NAME [(A, B)] { ... }"],
        examples: &[("grid 3 4", "def corner(k) { turn in 1 1 k k }; corner(2)")],
    },
    Command {
        name: "read",
        summary: "Reads a problem's input: numbers, the grid, or move codes",
        forms: &[
            "read NAME [in RANGE]",
            "read grid N M [in RANGE]",
            "read grid N M chars [\"SET\"]",
            "read moves N { ITEMS }",
        ],
        examples: &[],
    },
    Command {
        name: "require",
        summary: "Refuses an input for which an expression is 0",
        forms: &["require EXPR"],
        examples: &[],
    },
    Command {
        name: "print",
        summary: "Prints the grid, a fact about it, or texts and numbers",
        forms: &[
            "print [in REGION]",
            "print shape|order",
            "print cell R C",
            "print find|tally V",
            "print sum|min|max [border] [in REGION]",
            "print row-sums|col-sums [in REGION]",
            "print min-row-sum|max-row-sum|min-col-sum|max-col-sum [in REGION]",
            "print VALUES",
        ],
        examples: &[("grid 3 4", "print row-sums")],
    },
    Command {
        name: "assert",
        summary: "Stops unless the grid, or a fact about it, is as given",
        forms: &[
            "assert grid { ROWS }",
            "assert cell R C == EXPR",
            "assert tally V == EXPR",
            "assert sum|min|max [border] [in REGION] == EXPR",
            "assert min-row-sum|max-row-sum|min-col-sum|max-col-sum [in REGION] == EXPR",
        ],
        examples: &[],
    },
];

/// The modifiers that have a page of help.
pub const MODIFIERS: &[Command] = &[
    Command {
        name: "by",
        summary: "Does a move N times, at the cost of once; negative goes the other way",
        forms: &["MOVE by N"],
        examples: &[("grid 3 4", "rotate border by 3")],
    },
    Command {
        name: "in",
        summary: "Makes a move treat a rectangle as the whole grid",
        forms: &["MOVE in REGION"],
        examples: &[("grid 4 4", "turn in 1 1 3 3")],
    },
    Command {
        name: "each",
        summary: "Does a move inside every B x B block",
        forms: &["MOVE each B"],
        examples: &[("grid 4 4", "flip horizontal each 2")],
    },
    Command {
        name: "blocks",
        summary: "Moves the B x B blocks as if they were cells, each upright",
        forms: &["MOVE blocks B"],
        examples: &[("grid 4 4", "flip horizontal blocks 2")],
    },
];

/// The command called `word`, in any letter case.
pub fn command(word: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(word))
}

impl Command {
    /// Every move takes `by`, and nothing else does.
    pub fn is_move(&self) -> bool {
        self.forms.iter().any(|form| form.contains("[by N]"))
    }

    /// The placeholders that its forms use, directly or through others, with their choices.
    pub fn placeholders(&self) -> Vec<(&'static str, &'static [&'static str])> {
        let mut texts = self.forms.to_vec();
        let mut used = Vec::new();
        for (placeholder, choices) in PLACEHOLDERS {
            if texts.iter().any(|text| text.contains(placeholder)) {
                texts.extend(choices);
                used.push((placeholder, choices));
            }
        }
        used
    }

    /// The keywords that can follow its name.
    pub fn keywords(&self) -> Vec<&'static str> {
        let choices = self.placeholders().into_iter().flat_map(|(_, choices)| choices);
        let words = self.forms.iter().chain(choices).flat_map(|text| text.split([' ', '|', '[', ']']));
        let mut keywords: Vec<&str> = words
            .filter(|word| *word != self.name && word.starts_with(|first: char| first.is_ascii_lowercase()))
            .collect();
        keywords.sort_unstable();
        keywords.dedup();
        keywords
    }

    /// Its forms, as the advice of an error: those with `second` as their second word, if any have.
    pub fn usage(&self, second: &str) -> String {
        let continues = |form: &&str| {
            form.split(' ').nth(1).is_some_and(|words| words.split('|').any(|word| word == second))
        };
        let narrowed: Vec<&str> = self.forms.iter().copied().filter(continues).collect();
        match if narrowed.is_empty() { self.forms } else { &narrowed } {
            [form] => format!("write `{form}`"),
            forms => format!("write one of\n{}", forms.join("\n")),
        }
    }
}

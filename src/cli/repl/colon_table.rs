//! The names of the REPL's own commands, which start with a colon.

pub struct ColonCommand {
    pub name: &'static str,
    /// In the notation of the table of commands. Empty if it takes none.
    pub argument: &'static str,
    pub summary: &'static str,
}

pub const COLON_COMMANDS: [ColonCommand; 8] = [
    ColonCommand { name: "help", argument: "[COMMAND]", summary: "Lists the commands, or shows one at work" },
    ColonCommand { name: "undo", argument: "", summary: "Takes back the last change" },
    ColonCommand { name: "redo", argument: "", summary: "Makes an undone change again" },
    ColonCommand {
        name: "reset",
        argument: "",
        summary: "Goes back to how the session began; it can be undone",
    },
    ColonCommand { name: "history", argument: "", summary: "Lists the entries that led here" },
    ColonCommand { name: "write", argument: "FILE", summary: "Saves them as a script" },
    ColonCommand { name: "explain", argument: "", summary: "Says what the moves on this grid amount to" },
    ColonCommand { name: "quit", argument: "", summary: "Ends the session, as Ctrl-D does" },
];

impl ColonCommand {
    pub fn form(&self) -> String {
        format!(":{} {}", self.name, self.argument).trim_end().to_owned()
    }
}

pub fn is_command(text: &str) -> bool {
    text.trim_start().starts_with(':')
}

/// The command called `word`, or the only one whose name starts that way.
pub fn named(word: &str) -> Option<&'static ColonCommand> {
    let word = word.to_ascii_lowercase();
    let mut candidates = COLON_COMMANDS.iter().filter(|command| command.name.starts_with(&word));
    candidates.next().filter(|_| candidates.next().is_none())
}

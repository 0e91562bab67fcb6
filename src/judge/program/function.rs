//! Makes a whole program of a solution that is a function.
//!
//! A *driver* goes after the source. It reads the arguments, calls the function, and prints the answer between
//! two marks, so that whatever else the source prints does not count, as on the sites that ask for functions.

use super::places::line_named;
use super::syntax::Syntax;
use super::words::Words;
use crate::action::Signature;

/// The class to start.
pub const JAVA_DRIVER: &str = "GridspinDriver";
/// ASCII's record separator.
const MARK: u8 = 0x1e;

/// What LeetCode imports from. Of two names, the later one holds.
const PYTHON_MODULES: &str = "array string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json";
/// With any other name, code under `if __name__ == "__main__"` is left out.
const PYTHON_RENAMING: &str =
    r#"__import__("sys").modules["solution"] = __import__("sys").modules[__name__]; __name__ = "solution""#;
const JAVA_IMPORTS: &str =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";
const JAVA_PAIR_IMPORT: &str = "import javafx.util.Pair;";

/// What goes around one source. It also fits that source after a small edit.
#[derive(Clone, Debug)]
pub struct Framing {
    syntax: Syntax,
    signature: Signature,
    /// What is put into the source, as near its start as the language allows.
    prelude: String,
    /// What the source may use, and must follow it.
    postlude: &'static str,
    driver: String,
    /// For C++, which includes it first.
    pub header: String,
    /// Of the source.
    lines: usize,
}

impl Framing {
    /// Whether `words` are those of a function for `signature`, as against a whole program. Other
    /// languages than the sites' first spell its name in their own ways.
    pub fn is_function(words: &Words<'_>, signature: &Signature) -> bool {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let name = plain(&signature.name);
        let is_named = words.has("Solution") || words.all.iter().any(|word| plain(word) == name);
        // Such a source often mentions its input out of habit. If it does read it, the driver stands back.
        let has_sites_form = words.syntax.is_dynamic()
            && match &signature.parameters[..] {
                _ if words.has("class Solution") => words.has(&format!("{} (", signature.name)),
                [first, ..] => signature.name == "solution" && words.has(&format!("solution ( {first}")),
                [] => false,
            };
        has_sites_form || is_named && !words.reads_input()
    }

    /// For a source that [is a function](Self::is_function). `None` if there is no driver in its language.
    /// `helpers` are the texts of its other files.
    pub fn of(source: &str, helpers: &[&str], syntax: Syntax, signature: &Signature) -> Option<Self> {
        let (words, Signature { name, parameters, changed }) = (Words::of(source, syntax), signature);
        let (count, changed) = (parameters.len(), changed.map_or(-1, usize::cast_signed));
        // Programmers, whose functions all have this name, supplies nothing.
        let has_imports = name != "solution" || words.has("Solution");
        let (mut prelude, mut postlude, mut header) = (String::new(), "", String::new());
        let driver = match syntax {
            Syntax::Python => {
                prelude = python_prelude(&words, has_imports);
                format!(
                    "{}\n\n_gridspin_call({name:?}, {changed}, \"{signature}\")\n",
                    include_str!("drivers/driver.py")
                )
            }
            Syntax::JavaScript | Syntax::TypeScript => {
                let found = |name: &str| format!("typeof {name} === \"function\" ? {name} : undefined");
                let (function, class) = (found(name), found("Solution"));
                format!(
                    ";{}\ngridspinCall({function}, {class}, {name:?}, {changed}, \"{signature}\");\n",
                    include_str!("drivers/driver.js")
                )
            }
            Syntax::Java => {
                let has_own_pair = helpers.iter().chain([&source]).any(|text| {
                    let words = Words::of(text, syntax);
                    words.has("class Pair") || words.has("record Pair")
                });
                let pair =
                    if words.has("Pair") && !has_own_pair { include_str!("drivers/Pair.java") } else { "" };
                (prelude, postlude) = (JAVA_IMPORTS.to_owned(), pair);
                let call = format!("{name:?}, {count}, {changed}, \"{signature}\"");
                include_str!("drivers/Driver.java").replace("/* THE FUNCTION */", &call)
            }
            Syntax::Cpp => {
                let types = |prefix| Vec::from_iter((0..count).map(|at| format!("{prefix}A{at}"))).join(", ");
                let imports = if has_imports { include_str!("drivers/imports.h") } else { "" };
                header = format!(
                    "#define GRIDSPIN_CLASSES {}\n#define GRIDSPIN_TYPES {}\n#define GRIDSPIN_CHANGED {changed}\n{imports}{}",
                    types("class "),
                    types(""),
                    include_str!("drivers/driver.h")
                );
                let (class, object) =
                    if words.has("Solution") { ("Solution", "(new Solution())->") } else { ("", "::") };
                let by_name =
                    format!("[](auto &...gridspin_all) {{ return {object}{name}(gridspin_all...); }}");
                format!("#undef main\nsigned main() {{ gridspin::call(&{class}::{name}, {by_name}, 0); }}\n")
            }
            Syntax::C | Syntax::Rust | Syntax::Other => return None,
        };
        Some(Self {
            syntax,
            signature: signature.clone(),
            prelude,
            postlude,
            driver,
            header,
            lines: source.lines().count(),
        })
    }

    /// The whole program.
    pub fn around(&self, source: &str) -> String {
        format!("{}\n\n{}", self.supplied(source), self.driver)
    }

    /// `source` with no driver, and with every line where it was. A compiler says better what is wrong with
    /// this than with the whole, where an open bracket swallows the driver.
    pub fn bare(&self, source: &str) -> String {
        if self.syntax == Syntax::Python { source.to_owned() } else { self.supplied(source) }
    }

    fn supplied(&self, source: &str) -> String {
        let Self { prelude, postlude, .. } = self;
        let (opening, rest) = source.split_at(end_of_opening(source, self.syntax));
        match self.syntax {
            Syntax::Python if opening.is_empty() => format!("{prelude}\n{rest}"),
            Syntax::Python => format!("\n{opening}; {prelude}{rest}"),
            Syntax::Java => {
                let gap = if postlude.is_empty() { "" } else { "\n" };
                format!("{opening}{prelude}{}{gap}{postlude}", rest.replace(JAVA_PAIR_IMPORT, ""))
            }
            _ => source.to_owned(),
        }
    }

    /// A compiler's `words` about the [bare](Self::bare) source, without what was put into its first line.
    pub fn without_prelude(words: &str) -> String {
        words.replace(JAVA_IMPORTS, "")
    }

    /// What to say if the source builds, and the whole does not.
    pub fn misfit(&self) -> String {
        format!(
            "error: the problem calls `{}`, and the source has no one function that fits that call",
            self.signature
        )
    }

    /// The answer among all that the whole program printed.
    pub fn answer_in(output: &[u8]) -> &[u8] {
        let mut parts = output.rsplitn(3, |&byte| byte == MARK).skip(1);
        parts.next().filter(|_| parts.next().is_some()).unwrap_or(output)
    }

    /// `errors` about the whole program, in `file`, as they would be about the source: with its own
    /// line numbers, and none of the driver's calls.
    pub fn restated(&self, errors: &str, file: &str) -> String {
        let (added, indent) =
            (usize::from(self.syntax == Syntax::Python), |line: &str| line.len() - line.trim_start().len());
        let (mut kept, mut dropped) = (String::new(), None);
        for line in errors.split_inclusive('\n') {
            if dropped.is_some_and(|depth| indent(line) > depth) {
                continue;
            }
            dropped = None;
            match line_named(line, file) {
                Some((number, place)) if (added + 1..=added + self.lines).contains(&number) => {
                    kept += &format!("{}{}{}", &line[..place.start], number - added, &line[place.end..]);
                }
                Some(_) => dropped = Some(indent(line)),
                None => kept += line,
            }
        }
        kept
    }
}

/// Where the statements end that must stand before any import: `from __future__`, or `package`.
fn end_of_opening(source: &str, syntax: Syntax) -> usize {
    let mut lines = source.lines();
    let statement = match syntax {
        Syntax::Python => lines
            .rfind(|line| line.starts_with("from __future__ import") && !line.contains(['(', '\\']))
            .map(|line| line.split('#').next().unwrap_or(line).trim_end()),
        Syntax::Java => {
            lines.find(|line| line.starts_with("package ")).and_then(|line| line.get(..=line.find(';')?))
        }
        _ => None,
    };
    statement.map_or(0, |text| text.as_ptr().addr() - source.as_ptr().addr() + text.len())
}

/// One line.
fn python_prelude(words: &Words<'_>, has_imports: bool) -> String {
    let mut statements = vec![PYTHON_RENAMING.to_owned()];
    if has_imports {
        let has_sorted = ["SortedList", "SortedDict", "SortedSet"]
            .iter()
            .any(|it| words.has(it) && !words.has(&format!("class {it}")));
        let modules = PYTHON_MODULES
            .split(' ')
            .chain(["builtins", "typing"])
            .chain(has_sorted.then_some("sortedcontainers"));
        statements.extend(modules.map(|module| format!("from {module} import *")));
        statements
            .push(format!("import {}; sys.setrecursionlimit(550_000)", PYTHON_MODULES.replace(' ', ", ")));
    }
    statements.join("; ")
}

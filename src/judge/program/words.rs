//! A program as its words and marks, which is enough to tell what kind of program it is.

use super::syntax::Syntax;

/// What opens a comment or a string, and what ends it. A string in one quote also ends with its line.
type Skipped = (&'static str, &'static str);
const STRINGS: [Skipped; 3] = [("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
const PYTHON: [Skipped; 2] = [("#", "\n"), ("'''", "'''")];
const OTHERS: [Skipped; 2] = [("//", "\n"), ("/*", "*/")];

/// Words and single marks, without comments, strings and characters.
pub struct Words<'a> {
    pub all: Vec<&'a str>,
    pub syntax: Syntax,
}

impl<'a> Words<'a> {
    pub fn of(mut rest: &'a str, syntax: Syntax) -> Self {
        let (mut all, own) = (Vec::new(), if syntax == Syntax::Python { &PYTHON } else { &OTHERS });
        while let Some(first) = rest.chars().next() {
            let opened =
                own.iter().chain(&STRINGS).find_map(|(start, end)| Some((rest.strip_prefix(start)?, *end)));
            if let Some((inside, end)) = opened {
                let mut characters = inside.chars();
                while !characters.as_str().starts_with(end)
                    && let Some(character) = characters.next()
                    && (character != '\n' || end.len() > 1)
                {
                    if character == '\\' && matches!(first, '"' | '\'') {
                        characters.next();
                    }
                }
                rest = characters.as_str().strip_prefix(end).unwrap_or(characters.as_str());
                continue;
            }
            let length = rest.find(|it| !Self::is_letter(it)).unwrap_or(rest.len()).max(first.len_utf8());
            all.extend((!first.is_whitespace()).then_some(&rest[..length]));
            rest = &rest[length..];
        }
        Self { all, syntax }
    }

    pub fn is_letter(character: char) -> bool {
        character.is_alphanumeric() || "_$".contains(character)
    }

    /// Whether the words of `phrase`, which has spaces between them, stand in a row.
    pub fn has(&self, phrase: &str) -> bool {
        let phrase = Vec::from_iter(phrase.split(' '));
        self.all.windows(phrase.len()).any(|words| words == phrase)
    }

    pub fn has_main(&self) -> bool {
        self.has("main (") || self.has("Main (")
    }

    /// Whether it seems to read its standard input, or a file.
    pub fn reads_input(&self) -> bool {
        let phrases: &[&str] = match self.syntax {
            Syntax::Python => &["input (", "stdin", "open (", "fileinput", "read (", "read_text", "FileIO"],
            Syntax::JavaScript | Syntax::TypeScript => {
                &["stdin", "readFileSync", "readFile", "readSync", "createReadStream", "createInterface"]
            }
            Syntax::C | Syntax::Cpp => &[
                "cin > >",
                "cin )",
                "cin ,",
                "cin . get",
                "cin . getline",
                "cin . read",
                "cin . rdbuf",
                "stdin",
                "scanf",
                "getchar",
                "getchar_unlocked",
                "gets",
                "read (",
                "mmap",
                "fopen",
                "ifstream",
            ],
            Syntax::Java => {
                &["System . in", "FileDescriptor", "FileReader", "FileInputStream", "File (", "Files"]
            }
            Syntax::Rust | Syntax::Other => {
                let starts = ["getline", "gets", "input", "interact", "read", "scan", "stdin"];
                let mut lowered = self.all.iter().map(|word| word.trim_start_matches('$').to_lowercase());
                return lowered.any(|word| starts.iter().any(|start| word.starts_with(start)));
            }
        };
        (self.syntax.is_dynamic() || self.has_main()) && phrases.iter().any(|phrase| self.has(phrase))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_say_nothing_of_what_a_program_does() {
        for (syntax, source, reads) in [
            (Syntax::Python, "# n = input()\n'''input()\n'''\nprint('input()', 7 // 2)", false),
            (Syntax::Python, "half = 7 // 2; n = input()", true),
            (Syntax::JavaScript, "const quote = /'/;\nprocess.stdin.on('data', f)", true),
            (Syntax::Cpp, "auto fast = []() { cin.tie(0); return 0; }();", false),
            (Syntax::Cpp, "int main() { /* cin >> n; */ }", false),
            (Syntax::Other, "func main() { fmt.Println(rotate(sample)) }", false),
            (Syntax::Other, "rows = JSON.parse($stdin.read)", true),
            (Syntax::Java, "class A { void main() { new Scanner(System.in); } }", true),
        ] {
            assert_eq!(Words::of(source, syntax).reads_input(), reads, "{source}");
        }
    }
}

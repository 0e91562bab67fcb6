//! The other files that a source seems to use.

use super::languages::Language;
use crate::judge::program::{Syntax, Words};

/// Each path that an import, an include or a class in `text` may stand for, from its folder and with `/`.
pub fn files_named(language: &Language, text: &str) -> Vec<String> {
    let lines = text.lines().map(str::trim);
    match language.syntax {
        Syntax::C | Syntax::Cpp => {
            let included =
                lines.filter_map(|line| line.strip_prefix('#')?.trim_start().strip_prefix("include"));
            included.filter_map(|rest| rest.split('"').nth(1)).map(str::to_owned).collect()
        }
        Syntax::JavaScript | Syntax::TypeScript => {
            let loading =
                lines.filter(|line| ["require", "import", "from"].iter().any(|word| line.contains(word)));
            let paths = loading.flat_map(|line| line.split(['"', '\''])).filter(|it| it.starts_with('.'));
            paths.flat_map(|path| [path.to_owned(), format!("{path}.{}", language.extensions[0])]).collect()
        }
        Syntax::Python => {
            let imports = lines.filter(|line| line.starts_with("import ") || line.starts_with("from "));
            let modules =
                imports.flat_map(|line| line.split([' ', ','])).map(|module| module.replace('.', "/"));
            modules.map(|module| format!("{module}.py")).collect()
        }
        Syntax::Rust => {
            let modules = lines
                .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
            modules.flat_map(|module| [format!("{module}.rs"), format!("{module}/mod.rs")]).collect()
        }
        Syntax::Other => Vec::new(),
        Syntax::Java => {
            let mut words = Words::of(text, Syntax::Java).all;
            // A folder of solutions may have another program's `Main.java`.
            let declarations =
                words.windows(2).filter(|it| ["class", "interface", "enum", "record"].contains(&it[0]));
            let declared = Vec::from_iter(declarations.map(|it| it[1]));
            words.retain(|word| !word.starts_with(char::is_lowercase) && !declared.contains(word));
            words.into_iter().map(|word| format!("{word}.java")).collect()
        }
    }
}

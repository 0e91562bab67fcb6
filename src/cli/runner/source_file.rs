//! A user's program as a file: its language, and its text.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use miette::Diagnostic;
use thiserror::Error;

use super::java;
use crate::base::diagnostic::{Error, printable};
use crate::base::monitor::Monitor;
use crate::base::text::{Encoding, UTF_8, encoding_name};
use crate::cli::options;
use crate::formats::{read_file, unreadable};
use crate::judge::Language;

pub const EXTENSIONS: &str = ".c, .cpp, .java, .py, .js or .rs";
const LONGEST_SOURCE: u64 = 16 << 20;

#[derive(Debug, Error, Diagnostic)]
#[error(
    "bytes in `{file}` that are not {encoding} were replaced; unless they are all in comments, name its encoding, as in `--encoding cp949`"
)]
#[diagnostic(code(gridspin::judge::replaced_bytes), severity(Advice))]
struct ReplacedBytes {
    file: String,
    encoding: &'static str,
}

pub struct SourceText {
    /// As UTF-8, which every tool reads.
    pub text: String,
    /// The note to give if the program fails, when bytes of it were replaced.
    pub damage: Option<Error>,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub language: Language,
}

impl SourceFile {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| match language_of(&path) {
            Some(language) => Ok(Self { path, language }),
            None => Err(format!("give a {EXTENSIONS} file")),
        })
    }

    /// Bytes that do not fit the encoding are replaced and not refused, since most are in comments.
    pub fn read(&self, stated: Option<&'static Encoding>, monitor: &Monitor) -> Result<SourceText, Error> {
        let bytes =
            read_file(&self.path, LONGEST_SOURCE, monitor).map_err(|cause| unreadable(&self.path, cause))?;
        let as_utf8 = String::from_utf8_lossy(&bytes);
        let declared = self.encoding_line(&as_utf8).and_then(declared_encoding);
        let (text, encoding, is_damaged) = declared.or(stated).unwrap_or(UTF_8).decode(&bytes);
        // The copy is UTF-8, whatever that line says. It stays, empty.
        let text =
            self.encoding_line(&text).map_or_else(|| text.to_string(), |line| text.replacen(line, "", 1));
        let file = printable(&self.path.to_string_lossy()).into_owned();
        let damage =
            is_damaged.then(|| Error::new(ReplacedBytes { file, encoding: encoding_name(encoding) }));
        Ok(SourceText { text, damage })
    }

    /// The comment in which a Python program declares its encoding.
    fn encoding_line<'a>(&self, text: &'a str) -> Option<&'a str> {
        let is_declaration = |line: &&str| line.trim_start().starts_with('#') && line.contains("coding");
        text.lines().take(2).find(is_declaration).filter(|_| self.language == Language::Python)
    }

    /// A name under which any judge builds `text`.
    pub fn plain_name(&self, text: &str) -> String {
        match self.language {
            Language::C => "main.c".to_owned(),
            Language::Cpp => "main.cpp".to_owned(),
            Language::Java => format!("{}.java", java::declared(text).file_stem),
            Language::JavaScript => "main.js".to_owned(),
            Language::Python => "main.py".to_owned(),
            Language::Rust => "main.rs".to_owned(),
        }
    }
}

pub fn language_of(path: &Path) -> Option<Language> {
    let extension = path.extension()?.to_str()?;
    Some(match &*extension.to_ascii_lowercase() {
        "c" if extension == "c" => Language::C,
        "c" | "cc" | "cpp" | "cxx" | "c++" => Language::Cpp,
        "java" => Language::Java,
        "js" | "cjs" | "mjs" => Language::JavaScript,
        "py" => Language::Python,
        "rs" => Language::Rust,
        _ => return None,
    })
}

/// The encoding in `# -*- coding: cp949 -*-`, which Python itself would obey.
fn declared_encoding(line: &str) -> Option<&'static Encoding> {
    let name = line.split_once("coding")?.1.strip_prefix([':', '='])?.split_whitespace().next()?;
    options::encoding(&name.replace('_', "-")).ok()
}

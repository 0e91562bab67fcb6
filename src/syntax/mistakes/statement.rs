//! A statement that no rule of the grammar accepts.

use super::braces::stray_else;
use super::spelling::{Role, Vocabulary, closest, unknown_command};
use crate::base::diagnostic::{abridged, printable};
use crate::base::source::Span;
use crate::syntax::commands::{Command, command};
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::grammar::{Rule, match_at, matches};
use crate::syntax::{Token, TokenKind, is_reserved, tokens};

/// The tokens of a wrong statement, which are tried against the usual slips, likeliest first.
pub struct WrongStatement<'a> {
    /// The whole script.
    pub(super) text: &'a str,
    pub(super) span: Span,
    pub(super) tokens: Vec<Token<'a>>,
    /// The words in it that are defined names.
    pub defined: Vec<&'a str>,
    /// The functions in it.
    pub(super) functions: Vec<&'a str>,
    has_block: bool,
}

/// For a named grid that is given to what changes only the current one. `subject` is "moves act", say.
pub fn on_a_named_grid(subject: &str, name: &str) -> SyntaxError {
    let name = abridged(name);
    let problem = format!("{subject} on the current grid, not on `{name}`");
    let help = format!(
        "to change a `var`, write `with {name} {{ ... }}`; `grid {name}` makes a copy the current one"
    );
    SyntaxError::MeantOtherwise { problem, help }
}

impl<'a> WrongStatement<'a> {
    pub fn new(text: &'a str, span: Span, has_block: bool, names: &dyn Vocabulary) -> Self {
        let mut tokens = tokens(&text[..span.range().end], span.range().start);
        tokens.retain(|token| token.kind != TokenKind::Comment);
        let span = tokens.first().zip(tokens.last()).map_or(span, |(first, last)| first.span.to(last.span));
        let mut defined: Vec<&str> =
            tokens.iter().map(|token| token.text).filter(|word| names.role(word).is_some()).collect();
        defined.sort_unstable();
        let is_callable = |word: &&str| names.is_function(word) || names.role(word) == Some(Role::Definition);
        let mut functions: Vec<&str> = tokens.iter().map(|token| token.text).filter(is_callable).collect();
        functions.sort_unstable();
        functions.dedup();
        Self { text, span, tokens, defined, functions, has_block }
    }

    pub fn diagnose(&self, names: &dyn Vocabulary) -> Mistake {
        let Some(first) = self.tokens.first() else { return self.not_a_statement(self.span) };
        if let Some(mistake) = self.list_habit().or_else(|| self.assignment_mistake()) {
            return mistake;
        }
        match command(first.text).filter(|_| names.role(first.text) != Some(Role::Definition)) {
            Some(command) => (self.named_grid(command, names).or_else(|| self.habit(command)))
                .or_else(|| self.token_mistake())
                .unwrap_or_else(|| self.command_mistake(command)),
            None if first.is("else") => stray_else(first.span),
            None if first.kind == TokenKind::Word => self.call_mistake(first, names),
            None if first.is_any(&["//", "/", "--"]) => {
                self.unexpected_at(first.span, "this is not a comment".into(), "comments start with `#`")
            }
            None => self.not_a_statement(first.span),
        }
    }

    /// The new names that this statement may have been meant to define.
    pub fn intended_names(&self) -> Vec<&'a str> {
        let names =
            self.tokens.first().is_some_and(|first| first.is_any(&["let", "var", "for", "def", "read"]));
        let words = self.tokens.iter().filter(|token| names && token.kind == TokenKind::Word);
        words.filter(|word| !self.defines(word)).map(|word| word.text).collect()
    }

    /// A named grid, given to a command that changes only the current one.
    fn named_grid(&self, command: &Command, names: &dyn Vocabulary) -> Option<Mistake> {
        let is_move = command.is_move() || matches!(command.name, "swap" | "cycle");
        let is_whole_grid = |at: usize| {
            self.operand_end(at) == at + 1 && names.role(self.tokens[at].text) == Some(Role::Grid)
        };
        // Those inside parentheses belong to queries.
        let starts =
            std::iter::successors(Some(1), |&at| (at < self.tokens.len()).then(|| self.operand_end(at)));
        let at = starts.filter(|&at| at < self.tokens.len()).find(|&at| is_whole_grid(at))?;
        let subject = match command.name {
            _ if is_move => "moves act".to_owned(),
            "fill" | "tilt" | "crop" | "trim" => format!("`{}` acts", command.name),
            _ => return None,
        };
        Some(on_a_named_grid(&subject, self.tokens[at].text).at(self.tokens[at].span))
    }

    fn not_a_statement(&self, span: Span) -> Mistake {
        let problem = format!("a statement cannot start with `{}`", abridged(&self.text[span.range()]));
        self.unexpected_at(span, problem, "start with a command, such as `grid 3 4` or `print (1 + 2)`; rows of cells go inside `grid { ... }`")
    }

    fn call_mistake(&self, first: &Token<'_>, names: &dyn Vocabulary) -> Mistake {
        let name = abridged(first.text);
        match names.role(first.text) {
            Some(Role::Definition) => {
                self.token_mistake().or_else(|| self.group_mistake()).unwrap_or_else(|| {
                    let help = format!("write `{}`", names.call_form(first.text));
                    self.unexpected_at(self.span, format!("this is not how `{name}` is called"), &help)
                })
            }
            Some(Role::Value) => SyntaxError::NotACommand { name, noun: "variable" }.at(first.span),
            Some(Role::Grid) => SyntaxError::NotACommand { name, noun: "grid" }.at(first.span),
            _ => unknown_command(first.text, names).at(first.span),
        }
    }

    /// What is wrong with a statement that changes a name or a cell, if it is meant as one.
    fn assignment_mistake(&self) -> Option<Mistake> {
        let sign = self.operand_end(0);
        let (target, signs) = self.tokens.split_at(sign);
        if target[0].kind != TokenKind::Word || sign == 1 && is_reserved(target[0].text) {
            return None;
        }
        let place = abridged(&self.text[target[0].span.to(target[sign - 1].span).range()]);
        let help = match signs {
            [first, ..] if first.is_any(&["=", "+=", "-="]) => {
                return (self.token_mistake().or_else(|| self.expression_mistake(&target[0], target)))
                    .or_else(|| self.source_mistake(sign))
                    .or_else(|| {
                        Some(self.unexpected_at(
                            self.span,
                            format!("`{place}` cannot be given this"),
                            "write `NAME = EXPR` or `grid[R, C] = EXPR`",
                        ))
                    });
            }
            [first, second] if first.is_any(&["+", "-"]) && second.is(first.text) => {
                format!("write `{place} {}= 1`", first.text)
            }
            [first, second, ..] if first.is_any(&["*", "/", "%", "^"]) && second.is("=") => {
                format!("write `{place} = {place} {} ...`", first.text)
            }
            _ => return None,
        };
        let problem = "the assignments are `=`, `+=` and `-=`".into();
        Some(SyntaxError::MeantOtherwise { problem, help }.at(signs[0].span.to(signs[1].span)))
    }

    /// What is wrong after the `=` at `sign`, if that is meant as an expression.
    fn source_mistake(&self, sign: usize) -> Option<Mistake> {
        let source = &self.tokens[sign + 1..];
        let goes_on_as_grid = source.get(1).is_none_or(|second| !second.is_any(&["[", ".", "==", "!="]));
        match source
            .first()
            .and_then(|first| Some((first, command(first.text).filter(|_| !self.defines(first))?)))
        {
            Some((first, command))
                if goes_on_as_grid && is_reserved(first.text) || first.text.contains('-') =>
            {
                let span = first.span.to(source[source.len() - 1].span);
                let help =
                    format!("a name is given a value, a grid, a search or a `find`; {}", command.usage(""));
                Some(self.unexpected_at(
                    span,
                    format!("this is not a form of `{}` that a name can take", command.name),
                    &help,
                ))
            }
            _ => self.expression_mistake(&self.tokens[sign], source),
        }
    }

    /// What is wrong whatever the command: quotes, numbers and brackets.
    fn token_mistake(&self) -> Option<Mistake> {
        let mut open: Vec<&Token<'_>> = Vec::new();
        for token in &self.tokens {
            let text = || abridged(token.text);
            match (token.kind, token.text) {
                (TokenKind::OpenText, _) => {
                    return Some(
                        SyntaxError::Unclosed { opener: '"', closer: '"', may_continue: false }
                            .at(token.span),
                    );
                }
                (TokenKind::Number, number) if !matches(Rule::integer, number) => {
                    let help = "numbers are whole, such as `-3` or `1_000`; write a power as `(10^9)`";
                    return Some(self.unexpected_at(
                        token.span,
                        format!("`{}` is not an integer", text()),
                        help,
                    ));
                }
                (_, "'" | "\u{2018}" | "\u{201c}" | "\u{201d}") => {
                    return Some(self.unexpected_at(
                        token.span,
                        format!("`{}` does not quote text", text()),
                        "use straight double quotes: `\"text\"`",
                    ));
                }
                (_, "(" | "[") => open.push(token),
                (_, ")" | "]") if open.pop().is_none() => {
                    return Some(self.unexpected_at(
                        token.span,
                        format!("this `{}` closes nothing", text()),
                        "remove it, or open it earlier",
                    ));
                }
                _ => {}
            }
        }
        let unclosed = open.first()?;
        let (opener, closer) = if unclosed.is("(") { ('(', ')') } else { ('[', ']') };
        let may_continue = match_at(Rule::unfinished, self.text, unclosed.span.range().start).is_some();
        Some(SyntaxError::Unclosed { opener, closer, may_continue }.at(unclosed.span))
    }

    fn command_mistake(&self, command: &'static Command) -> Mistake {
        let position = |words: &[&str]| self.tokens.iter().position(|token| token.is_any(words));
        let after = |index: usize| self.expression_mistake(&self.tokens[index], &self.tokens[index + 1..]);
        let is_read_moves =
            command.name == "read" && position(&["moves"]) == Some(1) && self.tokens.len() > 2;
        let is_steered =
            command.name == "read" && position(&["near", "drawn"]).is_some_and(|index| index > 3);
        let takes_block = is_read_moves
            || is_steered
            || command.takes_block()
            || command.name == "grid" && self.tokens.len() == 1;
        let specific = match command.name {
            "let" | "var" => {
                position(&["="]).filter(|&index| index == 2).and_then(|sign| self.source_mistake(sign))
            }
            "if" | "while" | "require" | "return" => after(0),
            "assert"
                if position(&["grid"]) != Some(1)
                    || self.tokens.get(2).is_some_and(|third| third.is("==")) =>
            {
                after(0)
            }
            "for" | "def" => None,
            "read" if !is_read_moves && position(&["grid"]) != Some(1) => self.reserved_field(),
            _ => {
                // Ranges and comparisons need no parentheses.
                let free: &[&str] = if command.name == "read" { &["in", ".."] } else { &["random", "=="] };
                let arguments =
                    position(free).filter(|_| command.name != "print").unwrap_or(self.tokens.len());
                (self.group_mistake())
                    .or_else(|| self.bare_arithmetic(arguments))
                    .or_else(|| self.bare_query())
                    .or_else(|| self.move_mistake(command))
                    .or_else(|| position(&["=="]).and_then(after))
            }
        };
        specific.or_else(|| self.misspelt_keyword(command)).unwrap_or_else(|| {
            let (name, help) = (command.name, self.usage(command));
            match (takes_block, self.has_block) {
                (true, false) => {
                    let help = format!("{help}\nthe `{{` goes on this line");
                    SyntaxError::MissingBlock {
                        command: if is_read_moves { "read moves" } else { name },
                        help,
                    }
                }
                (false, true) => {
                    SyntaxError::Unexpected { problem: format!("this `{name}` takes no block"), help }
                }
                _ => SyntaxError::Unexpected { problem: format!("this is not a form of `{name}`"), help },
            }
            .at(self.span)
        })
    }

    /// A reserved word where `read` takes a name.
    fn reserved_field(&self) -> Option<Mistake> {
        let ranges = self.tokens.iter().position(|token| token.is("in")).unwrap_or(self.tokens.len());
        let later = self.tokens.windows(2).filter(|pair| pair[1].is("in")).map(|pair| &pair[0]);
        let mut fields =
            self.tokens[..ranges].iter().chain(later).filter(|field| field.span != self.tokens[0].span);
        let field = fields.find(|field| is_reserved(field.text))?;
        Some(SyntaxError::Reserved { word: field.text.to_owned() }.at(field.span))
    }

    /// A word that is no name, and nearly one of the command's keywords.
    pub(super) fn misspelt_keyword(&self, command: &Command) -> Option<Mistake> {
        let keywords = command.keywords();
        let mut unknown = self.tokens[1..].iter().filter(|token| {
            token.kind == TokenKind::Word
                && !token.is_any(&keywords)
                && !self.defines(token)
                && !is_reserved(token.text)
        });
        let (word, meant) =
            unknown.find_map(|word| Some((word, closest(word.text, keywords.iter().copied())?)))?;
        let problem = format!("`{}` has no word `{}`", command.name, abridged(word.text));
        Some(self.unexpected_at(word.span, problem, &format!("did you mean `{meant}`?")))
    }

    /// The tokens after the command, less commas, with a group or a signed number as one number.
    pub(super) fn arguments(&self) -> Vec<Token<'a>> {
        let (mut arguments, mut index) = (Vec::new(), 1);
        while let Some(first) = self.tokens.get(index) {
            let is_signed = first.is("-")
                && self.tokens.get(index + 1).is_some_and(|next| next.kind == TokenKind::Number);
            let end = if is_signed { index + 2 } else { self.operand_end(index) };
            let span = first.span.to(self.tokens[end - 1].span);
            let kind = if end > index + 1 { TokenKind::Number } else { first.kind };
            arguments.extend((!first.is(",")).then(|| Token { kind, text: &self.text[span.range()], span }));
            index = end;
        }
        arguments
    }

    pub(super) fn usage(&self, command: &Command) -> String {
        command.usage(&self.tokens.get(1).map_or(String::new(), |second| second.text.to_lowercase()))
    }

    pub(super) fn defines(&self, word: &Token<'_>) -> bool {
        self.defined.binary_search(&word.text).is_ok()
    }

    pub(super) fn unexpected(&self, token: &Token<'_>, command: &Command) -> Mistake {
        let help = match self::command(token.text) {
            Some(_) => "start a new line, or put `;` between the two statements".to_owned(),
            None if token.is("//") => "comments start with `#`".to_owned(),
            None => self.usage(command),
        };
        self.unexpected_at(
            token.span,
            format!("`{}` does not take `{}` here", command.name, abridged(token.text)),
            &help,
        )
    }

    fn unexpected_at(&self, span: Span, problem: String, help: &str) -> Mistake {
        SyntaxError::Unexpected { problem, help: help.to_owned() }.at(span)
    }

    /// Advice to write the statement with `edits`, which are in order, or only the first edit if
    /// the statement is long.
    pub(super) fn suggestion(&self, edits: &[(Span, String)]) -> String {
        let (mut rewritten, mut copied) = (String::new(), self.span.range().start);
        for (span, replacement) in edits {
            rewritten += &self.text[copied..span.range().start];
            if rewritten.ends_with(char::is_alphanumeric) && replacement.starts_with(char::is_alphanumeric) {
                rewritten.push(' ');
            }
            rewritten += replacement;
            copied = span.range().end;
        }
        rewritten += &self.text[copied..self.span.range().end];
        rewritten += if self.has_block { " { ... }" } else { "" };
        match edits.first() {
            Some((_, replacement)) if rewritten.len() > 80 => format!("write `{}`", abridged(replacement)),
            _ => format!("write `{}`", printable(&rewritten)),
        }
    }
}

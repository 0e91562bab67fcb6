//! Each thing that an editor can ask about a document, in the protocol's terms.

use gen_lsp_types as lsp;
use gen_lsp_types::{LspRequestMethod as Method, SemanticTokenTypes as TokenType};
use lsp_server::ErrorCode;
use miette::Severity;
use serde::Serialize;
use serde_json::Value;

use super::client::{Client, ColumnUnit};
use super::document::OpenDocument;
use crate::cli::deadline::briefly;
use crate::ide::{self, Class, CompletionChoices, TextEdit};

pub type Answer<T> = Result<T, (ErrorCode, String)>;

/// The index of a class here is its number in the protocol.
const TOKEN_TYPES: [(Class, TokenType); 7] = [
    (Class::Command, TokenType::Keyword),
    (Class::Keyword, TokenType::EnumMember),
    (Class::Definition, TokenType::Function),
    (Class::Name, TokenType::Variable),
    (Class::Number, TokenType::Number),
    (Class::Text, TokenType::String),
    (Class::Comment, TokenType::Comment),
];

pub fn capabilities(client: Client) -> lsp::ServerCapabilities {
    let legend = lsp::SemanticTokensLegend::new(
        TOKEN_TYPES.map(|(_, name)| name.as_str().to_owned()).into(),
        Vec::new(),
    );
    let tokens = lsp::SemanticTokensOptions { legend, full: Some(true.into()), ..Default::default() };
    let trigger_characters = Some([" ", "(", ","].map(str::to_owned).into());
    lsp::ServerCapabilities {
        position_encoding: Some(client.columns.kind()),
        text_document_sync: Some(lsp::TextDocumentSyncKind::Full.into()),
        completion_provider: Some(lsp::CompletionOptions::default()),
        signature_help_provider: Some(lsp::SignatureHelpOptions { trigger_characters, ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(match client.prepares_renames {
            true => lsp::RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
            false => true.into(),
        }),
        code_action_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        semantic_tokens_provider: Some(tokens.into()),
        inlay_hint_provider: Some(true.into()),
        ..Default::default()
    }
}

pub fn answer_with(result: impl Serialize) -> Answer<Value> {
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}

pub fn handler(method: Method<'_>) -> Option<fn(&OpenDocument, Value) -> Answer<Value>> {
    macro_rules! typed {
        ($handler:ident) => {
            Some(|document, parameters| {
                let parameters = serde_json::from_value(parameters)
                    .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
                answer_with($handler(document, parameters)?)
            })
        };
    }
    match method {
        Method::TextDocumentCompletion => typed!(completion),
        Method::TextDocumentSignatureHelp => typed!(signature_help),
        Method::TextDocumentHover => typed!(hover),
        Method::TextDocumentDefinition => typed!(definition),
        Method::TextDocumentReferences => typed!(references),
        Method::TextDocumentPrepareRename => typed!(prepare_rename),
        Method::TextDocumentRename => typed!(rename),
        Method::TextDocumentCodeAction => typed!(quick_fixes),
        Method::TextDocumentFormatting => typed!(formatting),
        Method::TextDocumentSemanticTokensFull => typed!(semantic_tokens),
        Method::TextDocumentInlayHint => typed!(inlay_hints),
        _ => None,
    }
}

pub fn diagnostics(document: &OpenDocument) -> Vec<lsp::Diagnostic> {
    // The editor decodes the file, so this is all that shows of one that `gridspin run` would refuse.
    let damage = document.first_damage().map(|place| ide::Diagnostic {
        place,
        severity: Severity::Warning,
        code: Some("gridspin::file::encoding".to_owned()),
        message: "this stands for bytes that are not UTF-8 text".to_owned(),
        help: Some("reopen the script in the encoding that it has, and save it as UTF-8".to_owned()),
    });
    document.analysis.diagnostics().iter().chain(&damage).map(|found| diagnostic(document, found)).collect()
}

fn diagnostic(document: &OpenDocument, found: &ide::Diagnostic) -> lsp::Diagnostic {
    let message = found
        .help
        .as_ref()
        .map_or_else(|| found.message.clone(), |help| format!("{}\n{help}", found.message));
    lsp::Diagnostic {
        range: document.range(found.place.clone()),
        severity: Some(match found.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            Severity::Advice => lsp::DiagnosticSeverity::Information,
        }),
        code: found.code.clone().map(lsp::Code::String),
        message: message.into(),
        ..Default::default()
    }
}

fn completion(
    document: &OpenDocument,
    at: lsp::TextDocumentPositionParams,
) -> Answer<Vec<lsp::CompletionItem>> {
    let offset = document.offset(at.position);
    let CompletionChoices::Words { start, words } =
        ide::completions(&document.text()[..offset], document.analysis.known())
    else {
        return Ok(Vec::new());
    };
    let item = |word: ide::CompletionWord| lsp::CompletionItem {
        kind: Some(match word.class {
            Class::Definition => lsp::CompletionItemKind::Function,
            Class::Name => lsp::CompletionItemKind::Variable,
            _ => lsp::CompletionItemKind::Keyword,
        }),
        text_edit: Some(
            document.text_edit(TextEdit { place: start..offset, text: word.text.clone() }).into(),
        ),
        detail: word.detail,
        label: word.text,
        ..Default::default()
    };
    Ok(words.into_iter().map(item).collect())
}

fn signature_help(
    document: &OpenDocument,
    at: lsp::TextDocumentPositionParams,
) -> Answer<Option<lsp::SignatureHelp>> {
    let information = |signature: ide::Signature| {
        // These count UTF-16 units, whatever columns do.
        let units = |offset: usize| ColumnUnit::Utf16.length(&signature.text[..offset]);
        let parameter = |part: &std::ops::Range<usize>| {
            let label = match document.client.takes_label_offsets {
                true => (units(part.start), units(part.end)).into(),
                false => signature.text[part.clone()].to_owned().into(),
            };
            lsp::ParameterInformation::new(label, None)
        };
        lsp::SignatureInformation {
            parameters: Some(signature.parts.iter().map(parameter).collect()),
            active_parameter: Some(lsp::ActiveParameter::Int(signature.next as u32)),
            documentation: signature.summary.map(|summary| summary.to_owned().into()),
            label: signature.text,
        }
    };
    let typed = &document.text()[..document.offset(at.position)];
    let signatures: Vec<_> =
        ide::signatures(typed, document.analysis.known()).into_iter().map(information).collect();
    let active_parameter = signatures.first().map(|first| first.active_parameter);
    Ok(active_parameter.map(|active_parameter| lsp::SignatureHelp {
        signatures,
        active_signature: Some(0),
        active_parameter,
    }))
}

fn hover(document: &OpenDocument, at: lsp::TextDocumentPositionParams) -> Answer<Option<lsp::Hover>> {
    document.analysis.prepare();
    let found = briefly(|monitor| ide::hover(&document.analysis, document.offset(at.position), monitor));
    Ok(found.map(|found| {
        let (kind, figure) = match document.client.prefers_markdown {
            true => (lsp::MarkupKind::Markdown, fenced(found.figure.trim_end())),
            false => (lsp::MarkupKind::PlainText, found.figure.trim_end().to_owned()),
        };
        let value = if found.remark.is_empty() { figure } else { format!("{}\n\n{figure}", found.remark) };
        let contents = lsp::MarkupContent::new(kind, value);
        lsp::Hover::new(contents.into(), Some(document.range(found.place)))
    }))
}

/// `text` as a block of Markdown. No run of backticks in it can end a fence that is longer.
fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

fn definition(document: &OpenDocument, at: lsp::TextDocumentPositionParams) -> Answer<Option<lsp::Location>> {
    let name = document.analysis.name_at(document.offset(at.position));
    Ok(name.map(|name| document.location(name.definition.range())))
}

fn references(document: &OpenDocument, asked: lsp::ReferenceParams) -> Answer<Vec<lsp::Location>> {
    let uses = document.analysis.uses(document.offset(asked.text_document_position_params.position));
    let wanted = uses.filter(|name| asked.context.include_declaration || name.place != name.definition);
    Ok(wanted.map(|name| document.location(name.place.range())).collect())
}

fn prepare_rename(
    document: &OpenDocument,
    at: lsp::TextDocumentPositionParams,
) -> Answer<Option<lsp::Range>> {
    Ok(document.analysis.name_at(document.offset(at.position)).map(|name| document.range(name.place.range())))
}

fn rename(document: &OpenDocument, asked: lsp::RenameParams) -> Answer<lsp::WorkspaceEdit> {
    let edits = ide::rename(
        &document.analysis,
        document.offset(asked.text_document_position_params.position),
        &asked.new_name,
    );
    Ok(document.workspace_edit(edits.map_err(|refusal| (ErrorCode::RequestFailed, refusal.to_string()))?))
}

fn quick_fixes(document: &OpenDocument, asked: lsp::CodeActionParams) -> Answer<Vec<lsp::CodeAction>> {
    // Kinds form a tree, whose root is the empty one.
    let covers_fixes = |kind: &lsp::CodeActionKind| matches!(kind.as_str(), "" | "quickfix");
    if asked.context.only.is_some_and(|kinds| !kinds.iter().any(covers_fixes)) {
        return Ok(Vec::new());
    }
    let action = |fix: ide::Fix| lsp::CodeAction {
        title: fix.title,
        kind: Some(lsp::CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostic(document, &fix.mends)]),
        edit: Some(document.workspace_edit([fix.edit])),
        ..Default::default()
    };
    Ok(ide::fixes(&document.analysis, document.offsets(asked.range)).into_iter().map(action).collect())
}

fn formatting(document: &OpenDocument, _: Value) -> Answer<Option<Vec<lsp::TextEdit>>> {
    // To replace the whole text would lose bytes that the editor still has.
    let text = ide::formatted(&document.analysis).filter(|_| document.first_damage().is_none());
    let edit = |text: String| {
        (text != document.text())
            .then(|| document.text_edit(TextEdit { place: 0..document.text().len(), text }))
    };
    Ok(text.map(|text| Vec::from_iter(edit(text))))
}

fn semantic_tokens(document: &OpenDocument, _: Value) -> Answer<lsp::SemanticTokens> {
    let (text, mut last_line, mut last_start) = (document.text(), 0, 0);
    let token = |(place, class): (std::ops::Range<usize>, Class)| {
        let (line, line_start) = document.lines.around(place.start);
        let token = lsp::SemanticToken {
            delta_line: (line - last_line) as u32,
            delta_start: document.client.columns.length(&text[line_start.max(last_start)..place.start]),
            length: document.client.columns.length(&text[place.clone()]),
            token_type: TOKEN_TYPES.iter().take_while(|(other, _)| *other != class).count() as u32,
            token_modifiers_bitset: 0,
        };
        (last_line, last_start) = (line, place.start);
        token
    };
    let data = ide::highlights(text, document.analysis.known()).into_iter().map(token).collect();
    Ok(lsp::SemanticTokens { result_id: None, data })
}

fn inlay_hints(document: &OpenDocument, asked: lsp::InlayHintParams) -> Answer<Vec<lsp::InlayHint>> {
    document.analysis.prepare();
    let shapes = briefly(|monitor| ide::shapes(&document.analysis, document.offsets(asked.range), monitor));
    let hint = |(offset, shape): (usize, crate::grid::Shape)| {
        let (position, label) = (document.position(offset), shape.to_string().into());
        lsp::InlayHint::new(
            position,
            label,
            Some(lsp::InlayHintKind::Type),
            None,
            None,
            Some(true),
            None,
            None,
        )
    };
    Ok(shapes.into_iter().map(hint).collect())
}

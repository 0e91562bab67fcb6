//! `gridspin lsp`: the Language Server Protocol on standard input and output. `ide` has the answers.

mod document;
mod requests;

use std::collections::HashMap;
use std::io;
use std::time::Duration;

use clap::Args;
use gen_lsp_types as lsp;
use gen_lsp_types::{LspNotificationMethod as Notice, LspRequestMethod as Method, Uri};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use miette::Diagnostic;
use serde_json::{Value, from_value, json};
use thiserror::Error;

use self::document::{Document, Encoding};
use super::error::Failure;
use super::options::Defines;
use super::terminal::console::Console;
use crate::base::diagnostic::Error;
use crate::base::source::Source;
use crate::session::Session;

pub const EXAMPLES: &str = "\
Examples:
  gridspin lsp         # An editor starts it, and talks to it
  gridspin lsp -D n=8  # For scripts that are run with -D n=...";

/// A request that follows a change within this time is answered before the errors are looked for.
const SILENCE: Duration = Duration::from_millis(3);

#[derive(Debug, Args)]
pub struct Lsp {
    #[command(flatten)]
    defines: Defines,

    /// Some editors pass this to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

#[derive(Debug, Error, Diagnostic)]
#[error("cannot talk to the editor: {0}")]
#[diagnostic(
    code(gridspin::lsp::protocol),
    help("an editor starts `gridspin lsp`; to see a script's errors, use `gridspin check`")
)]
struct ProtocolError(io::Error);

pub fn command(options: &Lsp, console: &Console) -> Result<(), Failure> {
    let (connection, threads) = Connection::stdio();
    let served = serve(&connection, options, console);
    drop(connection);
    // After a failure of ours, the reading thread may be waiting for a message that never comes.
    let ended = served.and_then(|is_orderly| threads.join().map(|()| is_orderly));
    match ended.map_err(|cause| Error::new(ProtocolError(cause)))? {
        true => Ok(()),
        false => Err(Failure::Reported),
    }
}

/// Returns false if the editor said `exit` before `shutdown`.
fn serve(connection: &Connection, options: &Lsp, console: &Console) -> io::Result<bool> {
    let (id, parameters) = match connection.initialize_start() {
        Err(error) if error.channel_is_disconnected() => return Ok(true),
        started => started.map_err(io::Error::other)?,
    };
    let offered = parameters.pointer("/capabilities/general/positionEncodings").cloned();
    let encoding = Encoding::first_of(
        &offered.and_then(|offered| from_value::<Vec<_>>(offered).ok()).unwrap_or_default(),
    );
    let result = lsp::InitializeResult {
        capabilities: requests::capabilities(encoding),
        server_info: Some(lsp::ServerInfo::new("gridspin".into(), Some(env!("CARGO_PKG_VERSION").into()))),
    };
    let send = |message: Message| {
        connection.sender.send(message).map_err(|_| io::Error::from(io::ErrorKind::BrokenPipe))
    };
    send(Response::new_ok(id, result).into())?;

    let mut server = Server {
        prelude: options.defines.session(Source::new("script", ""), console),
        encoding,
        documents: HashMap::new(),
        changed: Vec::new(),
    };
    let mut is_shut_down = false;
    loop {
        // Errors are looked for only once the editor falls silent, so that fast typing leaves no backlog.
        let message = match connection.receiver.recv_timeout(SILENCE) {
            Ok(message) => message,
            Err(_) => {
                std::mem::take(&mut server.changed)
                    .into_iter()
                    .try_for_each(|uri| send(server.diagnostics(uri)))?;
                let Ok(message) = connection.receiver.recv() else { return Ok(true) };
                message
            }
        };
        match message {
            Message::Request(request) if is_shut_down => {
                send(
                    Response::new_err(
                        request.id,
                        ErrorCode::InvalidRequest as i32,
                        "the server is shut down".into(),
                    )
                    .into(),
                )?;
            }
            Message::Request(request) if Method::from(&*request.method) == Method::Shutdown => {
                is_shut_down = true;
                send(Response::new_ok(request.id, ()).into())?;
            }
            Message::Request(request) => send(server.answer(request).into())?,
            Message::Notification(notice) if Notice::from(&*notice.method) == Notice::Exit => {
                return Ok(is_shut_down);
            }
            // A notification has no answer, so one that is malformed can only be dropped.
            Message::Notification(notice) => drop(server.take_note(notice)),
            Message::Response(_) => {}
        }
    }
}

struct Server {
    /// What every script starts from.
    prelude: Session,
    encoding: Encoding,
    documents: HashMap<Uri, Document>,
    /// Those whose diagnostics the editor is owed.
    changed: Vec<Uri>,
}

impl Server {
    fn take_note(&mut self, notice: Notification) -> serde_json::Result<()> {
        let (uri, contents) = match Notice::from(&*notice.method) {
            Notice::TextDocumentDidOpen => {
                let opened = from_value::<lsp::DidOpenTextDocumentParams>(notice.params)?.text_document;
                (opened.uri, Some((opened.version, opened.text)))
            }
            Notice::TextDocumentDidChange => {
                use lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as Whole;
                let mut changed: lsp::DidChangeTextDocumentParams = from_value(notice.params)?;
                // The server asks for whole texts.
                let Some(Whole(whole)) = changed.content_changes.pop() else { return Ok(()) };
                (
                    changed.text_document.text_document_identifier.uri,
                    Some((changed.text_document.version, whole.text)),
                )
            }
            Notice::TextDocumentDidClose => {
                (from_value::<lsp::DidCloseTextDocumentParams>(notice.params)?.text_document.uri, None)
            }
            _ => return Ok(()),
        };
        match contents {
            Some((version, text)) => self
                .documents
                .insert(uri.clone(), Document::new(uri.clone(), version, text, &self.prelude, self.encoding)),
            None => self.documents.remove(&uri),
        };
        if !self.changed.contains(&uri) {
            self.changed.push(uri);
        }
        Ok(())
    }

    fn diagnostics(&self, uri: Uri) -> Message {
        let document = self.documents.get(&uri);
        let (version, diagnostics) =
            (document.map(|it| it.version), document.map(requests::diagnostics).unwrap_or_default());
        let method = Notice::TextDocumentPublishDiagnostics.as_str().to_owned();
        Notification::new(method, lsp::PublishDiagnosticsParams { uri, version, diagnostics }).into()
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let uri = params.pointer("/textDocument/uri").and_then(Value::as_str);
        let document = uri.and_then(|uri| self.documents.get(&Uri(uri.to_owned())));
        let answer = match (requests::handler(Method::from(&*method)), document) {
            (Some(handler), Some(document)) => handler(document, params),
            (Some(_), None) => Ok(json!(null)),
            (None, _) => Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        };
        match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }
}

//! `gridspin lsp`: the Language Server Protocol on standard input and output. `ide` has the answers.

mod client;
mod document;
mod requests;
mod transport;

use std::collections::HashMap;
use std::io;
use std::time::Duration;

use clap::Args;
use gen_lsp_types as lsp;
use gen_lsp_types::{LspNotificationMethod as Notice, LspRequestMethod as Method, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use miette::Diagnostic;
use serde_json::{Value, from_value};
use thiserror::Error;

use self::client::Client;
use self::document::OpenDocument;
use self::requests::Answer;
use self::transport::{Incoming, send};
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
    let server = Server {
        prelude: options.defines.session(Source::new("script", ""), console),
        stage: ServerStage::New,
        documents: HashMap::new(),
        changed: Vec::new(),
    };
    match server.serve().map_err(|cause| Error::new(ProtocolError(cause)))? {
        true => Ok(()),
        false => Err(Failure::Reported),
    }
}

struct Server {
    /// What every script starts from.
    prelude: Session,
    stage: ServerStage,
    documents: HashMap<Uri, OpenDocument>,
    /// Those whose diagnostics the editor is owed.
    changed: Vec<Uri>,
}

#[derive(Clone, Copy)]
enum ServerStage {
    New,
    Serving(Client),
    ShutDown,
}

impl Server {
    /// Returns false if the editor said `exit` before `shutdown`.
    fn serve(mut self) -> io::Result<bool> {
        let inbox = transport::listen()?;
        loop {
            // Errors are looked for only once the editor falls silent, so that fast typing leaves no backlog.
            let incoming = match inbox.recv_timeout(SILENCE) {
                Ok(incoming) => incoming,
                Err(_) => {
                    std::mem::take(&mut self.changed)
                        .into_iter()
                        .try_for_each(|uri| send(self.diagnostics(uri)))?;
                    let Ok(incoming) = inbox.recv() else { return Ok(true) };
                    incoming
                }
            };
            match incoming? {
                Incoming::Message(Message::Request(Request { id, method, params })) => {
                    send(match self.answer(&method, params) {
                        Ok(result) => Response { id, response_result: Ok(result) },
                        Err((code, message)) => Response::new_err(id, code as i32, message),
                    })?;
                }
                Incoming::Message(Message::Notification(notice)) => {
                    if Notice::from(&*notice.method) == Notice::Exit {
                        return Ok(matches!(self.stage, ServerStage::ShutDown));
                    }
                    // A notification has no answer, so one that is malformed can only be dropped.
                    drop(self.take_note(notice));
                }
                Incoming::Message(Message::Response(_)) => {}
                Incoming::Malformed(answer) => transport::send_rejection(&answer)?,
            }
        }
    }

    fn take_note(&mut self, notice: Notification) -> serde_json::Result<()> {
        let ServerStage::Serving(client) = self.stage else { return Ok(()) };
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
                .insert(uri.clone(), OpenDocument::new(uri.clone(), version, text, &self.prelude, client)),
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

    fn answer(&mut self, name: &str, params: Value) -> Answer<Value> {
        match (self.stage, Method::from(name)) {
            (ServerStage::New, Method::Initialize) => {
                let client = Client::new(&params["capabilities"]);
                self.stage = ServerStage::Serving(client);
                let server = lsp::ServerInfo::new("gridspin".into(), Some(env!("CARGO_PKG_VERSION").into()));
                requests::answer_with(lsp::InitializeResult {
                    capabilities: requests::capabilities(client),
                    server_info: Some(server),
                })
            }
            (ServerStage::New, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (ServerStage::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server is shut down".into())),
            (ServerStage::Serving(_), Method::Initialize) => {
                Err((ErrorCode::InvalidRequest, "the server is initialized already".into()))
            }
            (ServerStage::Serving(_), Method::Shutdown) => {
                self.stage = ServerStage::ShutDown;
                Ok(Value::Null)
            }
            (ServerStage::Serving(_), method) => {
                let handler = requests::handler(method)
                    .ok_or_else(|| (ErrorCode::MethodNotFound, format!("there is no method `{name}`")))?;
                let uri = params["textDocument"]["uri"].as_str();
                let document = uri.and_then(|uri| self.documents.get(&Uri(uri.to_owned())));
                document.map_or(Ok(Value::Null), |document| handler(document, params))
            }
        }
    }
}

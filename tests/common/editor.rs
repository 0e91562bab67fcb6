//! An editor, as far as `gridspin lsp` can tell.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

pub const URI: &str = "file:///script.spin";

pub struct Editor {
    server: Child,
    answers: BufReader<ChildStdout>,
    version: i32,
    pub capabilities: Value,
}

impl Editor {
    /// An editor with these `capabilities`, and with `text` open.
    pub fn start(command: &mut Command, capabilities: Value, text: &str) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { server, answers, version: 0, capabilities: Value::Null };
        let offer = json!({ "capabilities": capabilities });
        editor.capabilities = editor.request("initialize", offer).unwrap()["capabilities"].take();
        editor.notify("initialized", json!({}));
        let document = json!({ "uri": URI, "languageId": "gridspin", "version": 0, "text": text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.to_owned(), parameters).into());
    }

    /// The result, or the message of the error.
    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        self.send(Request::new(1.into(), method.to_owned(), parameters).into());
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    /// Asks about the document, with the cursor at a line and a column that count from 0.
    pub fn ask(
        &mut self,
        method: &str,
        (line, character): (u32, u32),
        mut more: Value,
    ) -> Result<Value, String> {
        more["textDocument"] = json!({ "uri": URI });
        more["position"] = json!({ "line": line, "character": character });
        self.request(&format!("textDocument/{method}"), more)
    }

    /// Replaces the text, and waits for its diagnostics.
    pub fn change(&mut self, text: &str) -> Value {
        self.version += 1;
        let document = json!({ "uri": URI, "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        loop {
            match self.receive() {
                Message::Notification(mut notice) if notice.params["version"] == self.version => {
                    return notice.params["diagnostics"].take();
                }
                _ => {}
            }
        }
    }

    /// Says `exit`, and returns the server's status.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.answers).unwrap().expect("the server has ended")
    }
}

/// Closing its input ends the server.
impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.wait();
    }
}

/// A range from one line and column to another.
pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({ "start": { "line": start.0, "character": start.1 }, "end": { "line": end.0, "character": end.1 } })
}

//! Messages on standard input and output.
//!
//! `lsp_server`'s own connection ends at the first message that it cannot parse. The protocol
//! answers such a message with an error, and goes on.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use lsp_server::{ErrorCode, Message, ResponseError};
use serde::Serialize;
use serde_json::Value;

const LONGEST_HEADER: u64 = 4096;

pub enum Incoming {
    Message(Message),
    /// With the answer that it is owed.
    Malformed(Rejection),
}

/// The answer to a malformed message. Its `id` may be null, which that of no [`Message`] can be.
#[derive(Serialize)]
pub struct Rejection {
    jsonrpc: &'static str,
    id: Value,
    error: ResponseError,
}

/// What the editor sends. An error, after which no message can be told from the next, is the last.
pub fn listen() -> io::Result<Receiver<io::Result<Incoming>>> {
    let (sender, receiver) = sync_channel(0);
    thread::Builder::new().spawn(move || {
        while let Some(body) = read_body(&mut io::stdin().lock()).transpose() {
            let is_last = body.is_err();
            if sender.send(body.map(|body| parse(&body))).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(receiver)
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

pub fn send_rejection(rejection: &Rejection) -> io::Result<()> {
    let (body, mut output) = (serde_json::to_string(rejection)?, io::stdout().lock());
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// `None` at the end of the input.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut header = String::new();
        if input.take(LONGEST_HEADER).read_line(&mut header)? == 0 {
            return Ok(None);
        }
        match header.split_once(':') {
            None if header == "\r\n" => break,
            None => return Err(io::Error::other(format!("malformed header: {header:?}"))),
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok()
            }
            Some(_) => {}
        }
    }
    let (length, mut body) = (length.ok_or_else(|| io::Error::other("no Content-Length"))?, Vec::new());
    input.take(length).read_to_end(&mut body)?;
    if body.len() as u64 == length { Ok(Some(body)) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn parse(body: &[u8]) -> Incoming {
    let malformed = |id: Value, code: ErrorCode, error: serde_json::Error| {
        let error = ResponseError { code: code as i32, message: error.to_string(), data: None };
        Incoming::Malformed(Rejection { jsonrpc: "2.0", id, error })
    };
    match serde_json::from_str::<Value>(&without_lone_surrogates(String::from_utf8_lossy(body).into_owned()))
    {
        Ok(value) => {
            let id = value["id"].clone();
            serde_json::from_value(value)
                .map_or_else(|error| malformed(id, ErrorCode::InvalidRequest, error), Incoming::Message)
        }
        Err(error) => malformed(Value::Null, ErrorCode::ParseError, error),
    }
}

/// JSON allows half of a UTF-16 pair, and an editor sends one when half an emoji is deleted, but no Rust
/// string holds it. U+FFFD takes its place, and is as long, so columns stay right.
fn without_lone_surrogates(mut json: String) -> String {
    const ESCAPE: usize = r"\u0000".len();
    let unit =
        |json: &str, at: usize| u16::from_str_radix(json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let mut at = 0;
    while let Some(found) = json.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += found;
        at += match (unit(&json, at), unit(&json, at + ESCAPE)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => 2 * ESCAPE,
            (Some(0xd800..=0xdfff), _) => {
                json.replace_range(at..at + ESCAPE, r"\ufffd");
                ESCAPE
            }
            // What is escaped may be another backslash.
            _ => 2,
        };
    }
    json
}

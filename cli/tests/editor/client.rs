//! As much of an editor as it takes to hold a conversation with `entailer lsp`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::support::entailer;

/// Only keeps a broken server from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    root: PathBuf,
    process: Child,
    messages: Receiver<Value>,
    counter: i32,
    /// By path from the root.
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    pub notifications: Vec<Value>,
}

impl Client {
    /// A server that has been told nothing yet.
    pub fn spawn(root: &Path) -> Self {
        let mut command = entailer(&std::env::temp_dir(), "lsp --stdio");
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(process.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|message| sender.send(message))
        });
        let (diagnostics, notifications) = Default::default();
        Self { root: root.into(), process, messages, counter: 0, diagnostics, notifications }
    }

    pub fn start(root: &Path) -> Self {
        let mut client = Self::spawn(root);
        client.initialize(json!({ "rootUri": client.uri(""), "capabilities": {} }));
        client
    }

    /// Returns the server's capabilities, once it has made its first check.
    pub fn initialize(&mut self, params: Value) -> Value {
        let greeting = self.request("initialize", params);
        self.notify("initialized", json!({}));
        self.catch_up();
        greeting["result"]["capabilities"].clone()
    }

    pub fn uri(&self, path: &str) -> String {
        format!("file://{}/{path}", self.root.display())
    }

    pub fn path(&self, uri: &Value) -> String {
        let decoded = percent_decode_str(uri.as_str().unwrap()).decode_utf8().unwrap();
        decoded.strip_prefix(&self.uri("")).unwrap_or_else(|| panic!("{uri}")).into()
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn send_framed(&mut self, body: impl AsRef<[u8]>) {
        self.send(format!("Content-Length: {}\r\n\r\n", body.as_ref().len()));
        self.send(body);
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_framed(
            json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string(),
        );
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.counter += 1;
        let id = self.counter;
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.send_framed(request.to_string());
        let response = self.response();
        assert_eq!(response["id"], id, "{response}");
        response
    }

    pub fn response(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|it| it.get("method").is_none()).unwrap()
    }

    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE);
        let message = message.unwrap_or_else(|why| panic!("{why}, at {:?}", self.marks()));
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            let list = params["diagnostics"].as_array().unwrap().clone();
            self.diagnostics.insert(self.path(&params["uri"]), list);
        }
        self.notifications.extend(message.get("method").map(|_| message.clone()));
        message
    }

    /// The server publishes what it owes before it answers anything.
    pub fn catch_up(&mut self) {
        self.request("$/nothing", json!({}));
    }

    /// For what the server must notice by itself.
    pub fn await_marks(&mut self, wanted: &[&str]) {
        while self.marks() != wanted {
            self.receive();
        }
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let language = if path.ends_with(".md") { "markdown" } else { "plaintext" };
        let item =
            json!({ "uri": self.uri(path), "languageId": language, "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
        self.catch_up();
    }

    pub fn change(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path), "version": self.counter });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", params);
        self.catch_up();
    }

    pub fn close(&mut self, path: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(path) } }));
        self.catch_up();
    }

    /// The result of a request about a position, which counts from 0.
    pub fn ask(&mut self, method: &str, path: &str, (line, character): (u32, u32)) -> Value {
        let position = json!({ "line": line, "character": character });
        let params = json!({
            "textDocument": { "uri": self.uri(path) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "includeDeclaration": true, "diagnostics": [] },
        });
        let response = self.request(&format!("textDocument/{method}"), params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    /// Each diagnostic as its path, its line from 0, and its code or else its message.
    pub fn marks(&self) -> Vec<String> {
        let all =
            self.diagnostics.iter().flat_map(|(path, all)| all.iter().map(move |d| (path, d)));
        let mark = |(path, it): (&String, &Value)| {
            let name = it.get("code").unwrap_or(&it["message"]).as_str().unwrap();
            let name = name.split('/').next().unwrap();
            format!("{path}:{} {name}", it["range"]["start"]["line"])
        };
        all.map(mark).collect()
    }

    /// A location as `path:line:start-end`.
    pub fn place(&self, location: &Value) -> String {
        format!("{}:{}", self.path(&location["uri"]), extent(&location["range"]))
    }

    /// Closes the server's input, and returns its exit code.
    pub fn hang_up(&mut self) -> i32 {
        self.process.wait().unwrap().code().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A range on one line as `line:start-end`.
pub fn extent(range: &Value) -> String {
    let (start, end) = (&range["start"], &range["end"]);
    assert_eq!(start["line"], end["line"]);
    format!("{}:{}-{}", start["line"], start["character"], end["character"])
}

/// Strict, so that anything else on the server's output fails a test.
fn read(output: &mut impl BufRead) -> Option<Value> {
    let header = output.lines().next()?.ok()?;
    let mut body = vec![0; 2 + header.strip_prefix("Content-Length: ")?.parse::<usize>().ok()?];
    Read::read_exact(output, &mut body).ok()?;
    serde_json::from_slice(body.strip_prefix(b"\r\n")?).ok()
}

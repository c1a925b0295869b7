//! A server on loopback that stands in for a model, and misbehaves as it is told.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::entailer;

pub const KEY: &str = "sk-stand-in-0123456789";

/// Two sentences that the grammar cannot read, and that cannot both be true.
pub const DRAFTS: &str = "The crawler indexes no draft, by design.";
pub const MEMO: &str = "Oddly enough, the crawler went and indexed the memo, a draft.";

#[derive(Clone)]
pub struct Request {
    /// The request line and the headers, in lower case.
    pub head: String,
    pub body: Value,
    /// How many came before it.
    pub number: usize,
}

pub enum Reply {
    /// A whole answer, in the form of the API that was called.
    Answer(String),
    /// An answer that stopped at the limit of tokens.
    CutOff(String),
    /// A status, more headers, and a body.
    Raw(u16, &'static str, String),
    /// Nothing, until the client gives up.
    Hang,
}

pub struct StandIn {
    url: String,
    seen: Arc<Mutex<Vec<Request>>>,
}

impl Request {
    fn turns(&self) -> Vec<&str> {
        let messages = self.body["messages"].as_array().unwrap().iter();
        messages
            .filter(|it| it["role"] == "user")
            .map(|it| it["content"].as_str().unwrap())
            .collect()
    }

    /// What it is asked about.
    pub fn data(&self) -> Value {
        self.turns()[0].parse().unwrap()
    }

    pub fn text(&self) -> String {
        self.data()["text"].as_str().unwrap_or_default().to_owned()
    }

    /// What was wrong with the last answer, if this is a repair.
    pub fn faults(&self) -> Option<&str> {
        self.turns().get(1).copied()
    }

    /// What a good model would say.
    pub fn faithful(&self) -> Reply {
        let data = self.data();
        let answer = match self.text().as_str() {
            DRAFTS => claim("forall x. Draft(x) -> ~Indexed(x)", "indexes no draft"),
            MEMO => claim("Draft(memo) & Indexed(memo)", "indexed the memo, a draft"),
            _ if data["formulas"].to_string().contains("memo") => json!({ "english": MEMO }),
            _ if data["formulas"].is_array() => json!({ "english": DRAFTS }),
            _ if data["opening"].is_string() => json!({ "role": "documentation" }),
            _ if data["symbols"].is_array() => json!({ "pairs": [] }),
            _ => json!({ "claims": [] }),
        };
        Reply::Answer(answer.to_string())
    }
}

/// An answer with one claim.
pub fn claim(formula: &str, quote: &str) -> Value {
    let glosses = [("Draft", "x is a draft"), ("Indexed", "x is indexed"), ("memo", "the memo")];
    json!({
        "claims": [{ "formula": formula, "quote": quote, "role": "holds" }],
        "symbols": glosses.map(|(name, gloss)| json!({ "name": name, "gloss": gloss })),
    })
}

impl StandIn {
    pub fn new(reply: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (seen, reply) = (Arc::<Mutex<Vec<Request>>>::default(), Arc::new(reply));
        let log = Arc::clone(&seen);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (head, body) = receive(&stream);
                let mut log = log.lock().unwrap();
                let request = Request { head, body, number: log.len() };
                log.push(request.clone());
                let reply = Arc::clone(&reply);
                std::thread::spawn(move || respond(stream, &request, reply(&request)));
            }
        });
        Self { url, seen }
    }

    pub fn faithful() -> Self {
        Self::new(Request::faithful)
    }

    /// It answers about `DRAFTS` in its own way, and faithfully otherwise.
    pub fn saying(answer: impl Fn(&Request) -> Value + Send + Sync + 'static) -> Self {
        Self::new(move |it| match it.text().as_str() {
            DRAFTS => Reply::Answer(answer(it).to_string()),
            _ => it.faithful(),
        })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn requests(&self) -> Vec<Request> {
        self.seen.lock().unwrap().clone()
    }

    /// The texts that it was asked to translate, each once.
    pub fn texts(&self) -> Vec<String> {
        let mut texts = Vec::from_iter(self.requests().iter().map(Request::text));
        texts.retain(|text| !text.is_empty());
        texts.dedup();
        texts
    }

    pub fn command(&self, root: &Path, flags: &str) -> Command {
        // Most tests script the answers in order.
        let jobs = if flags.contains("--jobs") { "" } else { "--jobs 1" };
        let line = format!("formalize --endpoint {} --model stand-in {jobs} {flags}", self.url);
        let mut command = entailer(root, &line);
        command.env("ENTAILER_API_KEY", KEY);
        command
    }

    /// The exit code and all that was printed, in which the key never is.
    pub fn formalize(&self, root: &Path, flags: &str) -> (i32, String) {
        let output = self.command(root, flags).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.contains(KEY) && !lock(root).contains(KEY), "{text}");
        (output.status.code().unwrap(), text)
    }
}

pub fn lock(root: &Path) -> String {
    std::fs::read_to_string(root.join("entailer.lock")).unwrap_or_default()
}

/// A README with these paragraphs.
pub fn readme(paragraphs: &[&str]) -> tempfile::TempDir {
    crate::support::tree(&format!("--- README.md\n{}", paragraphs.join("\n\n")))
}

fn receive(stream: &TcpStream) -> (String, Value) {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let head = Vec::from_iter(lines).join("\n").to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    (head.clone(), serde_json::from_reader(reader.take(length.parse().unwrap())).unwrap())
}

fn respond(mut stream: TcpStream, request: &Request, reply: Reply) {
    let completion = |text: String, [openai, anthropic]: [&str; 2]| {
        let body = if request.head.starts_with("post /v1/messages") {
            json!({ "content": [{ "type": "text", "text": text }], "stop_reason": anthropic })
        } else {
            json!({ "choices": [{ "message": { "content": text }, "finish_reason": openai }] })
        };
        (200, "", body.to_string())
    };
    let (status, headers, body) = match reply {
        Reply::Answer(text) => completion(text, ["stop", "end_turn"]),
        Reply::CutOff(text) => completion(text, ["length", "max_tokens"]),
        Reply::Raw(status, headers, body) => (status, headers, body),
        Reply::Hang => return drop(stream.read(&mut [0])),
    };
    let head = format!("connection: close\r\ncontent-length: {}\r\n{headers}", body.len());
    let _ = stream.write_all(format!("HTTP/1.1 {status} Status\r\n{head}\r\n{body}").as_bytes());
}

//! How each API spells a request, a reply and an error.

use serde_json::{Value, json};

use super::{Key, Reply, Request, Url};

const ANTHROPIC_VERSION: &str = "2023-06-01";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    /// Chat completions, as OpenAI, llama.cpp, Ollama and vLLM serve them.
    OpenAi,
    /// The Messages API.
    Anthropic,
}

/// What a server has turned out not to take.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Quirks {
    lacks_schemas: bool,
    /// OpenAI's reasoning models refuse `max_tokens`, and older servers ignore its successor.
    counts_completion_tokens: bool,
}

/// Why a reply says nothing of the text, and so must not be stored.
pub(super) enum Unfinished {
    /// At the limit of tokens.
    CutOff,
    OutOfContext,
    /// It is no reply of this API, is empty, or ends for any other reason than that it is done.
    Broken,
}

pub(super) struct Complaint {
    pub status: u16,
    pub message: String,
    /// All that the server said, in lower case.
    words: String,
}

impl Api {
    pub const ALL: [Self; 2] = [Self::OpenAi, Self::Anthropic];

    pub fn name(self) -> &'static str {
        match self {
            Self::OpenAi => "openai",
            Self::Anthropic => "anthropic",
        }
    }

    /// `base` may stop at the host, at the version, or name the whole path.
    pub(super) fn url(self, base: &Url) -> Url {
        base.extended(match (self, base.path()) {
            (Self::OpenAi, "") => "/v1/chat/completions",
            (Self::OpenAi, path) if !path.ends_with("/chat/completions") => "/chat/completions",
            (Self::Anthropic, path) if path.ends_with("/v1") => "/messages",
            (Self::Anthropic, path) if !path.ends_with("/messages") => "/v1/messages",
            _ => "",
        })
    }

    pub(super) fn headers(self, key: Option<&Key>) -> Vec<(&'static str, String)> {
        let key = key.map(Key::expose);
        match self {
            Self::OpenAi => {
                Vec::from_iter(key.map(|key| ("authorization", format!("Bearer {key}"))))
            }
            Self::Anthropic => (key.map(|key| ("x-api-key", key.to_owned())).into_iter())
                .chain([("anthropic-version", ANTHROPIC_VERSION.to_owned())])
                .collect(),
        }
    }

    pub(super) fn body(self, request: &Request, quirks: Quirks) -> Value {
        let Request { model, prompt, max_tokens, temperature } = request;
        let roles = ["user", "assistant"].into_iter().cycle();
        let turns =
            roles.zip(&prompt.turns).map(|(role, it)| json!({ "role": role, "content": it }));
        let (mut body, constraint) = match self {
            Self::OpenAi => {
                let system = json!({ "role": "system", "content": prompt.system });
                let format =
                    json!({ "name": prompt.task, "strict": true, "schema": prompt.schema });
                (
                    json!({ "messages": Vec::from_iter([system].into_iter().chain(turns)) }),
                    ("response_format", json!({ "type": "json_schema", "json_schema": format })),
                )
            }
            Self::Anthropic => (
                json!({ "system": prompt.system, "messages": Vec::from_iter(turns) }),
                (
                    "output_config",
                    json!({ "format": { "type": "json_schema", "schema": prompt.schema } }),
                ),
            ),
        };
        let limit =
            if quirks.counts_completion_tokens { "max_completion_tokens" } else { "max_tokens" };
        let fields = [("model", json!(model)), (limit, json!(max_tokens))].into_iter();
        let fields = fields.chain((!quirks.lacks_schemas).then_some(constraint));
        for (name, value) in fields.chain(temperature.map(|it| ("temperature", json!(it)))) {
            body[name] = value;
        }
        body
    }

    pub(super) fn reply(self, body: &Value) -> Result<Reply, Unfinished> {
        let (reason, content) = match self {
            Self::OpenAi => {
                let choice = &body["choices"][0];
                if choice["message"]["refusal"].as_str().is_some_and(|it| !it.is_empty()) {
                    return Ok(Reply::Withheld);
                }
                if !choice["error"].is_null() {
                    return Err(Unfinished::Broken);
                }
                (&choice["finish_reason"], &choice["message"]["content"])
            }
            Self::Anthropic => (&body["stop_reason"], &body["content"]),
        };
        let text = match content {
            Value::Array(parts) => {
                let texts =
                    parts.iter().filter(|it| it["type"] == "text" || it["type"] == "output_text");
                texts.filter_map(|it| it["text"].as_str()).collect()
            }
            content => content.as_str().unwrap_or_default().to_owned(),
        };
        match reason.as_str().unwrap_or("stop") {
            "length" | "max_tokens" => Err(Unfinished::CutOff),
            "model_length" | "model_context_window_exceeded" => Err(Unfinished::OutOfContext),
            "content_filter" | "refusal" => Ok(Reply::Withheld),
            "" | "stop" | "eos" | "eos_token" | "end_turn" | "stop_sequence"
                if !text.trim().is_empty() =>
            {
                Ok(Reply::Text(text))
            }
            _ => Err(Unfinished::Broken),
        }
    }
}

impl Quirks {
    /// What to do otherwise after this complaint, if there is anything new to try.
    pub fn after(self, complaint: &Complaint) -> Option<Self> {
        const SCHEMA: &[&str] = &["response_format", "json_schema", "output_config", "grammar"];
        let next = Self {
            lacks_schemas: self.lacks_schemas || complaint.mentions(SCHEMA),
            counts_completion_tokens: self.counts_completion_tokens
                || complaint.mentions(&["max_completion_tokens"]),
        };
        (matches!(complaint.status, 400 | 422 | 501) && next != self).then_some(next)
    }
}

impl Complaint {
    pub fn of(status: u16, json: &Value, text: &str) -> Self {
        let places = [&json["error"]["message"], &json["error"], &json["message"], &json["detail"]];
        let message = places.into_iter().find_map(Value::as_str).unwrap_or(text).to_owned();
        Self { status, message, words: text.to_lowercase() }
    }

    fn mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.words.contains(phrase))
    }

    pub fn is_about_length(&self) -> bool {
        const SIGNS: &[&str] =
            &["context_length_exceeded", "exceed_context_size", "context length", "is too long"];
        self.status == 413 || self.status == 400 && self.mentions(SIGNS)
    }

    /// Some servers answer 413 when a request would pass the tokens allowed in a minute.
    pub fn is_about_rate(&self) -> bool {
        self.mentions(&["rate_limit", "rate limit", "per minute"])
    }

    pub fn is_about_max_tokens(&self) -> bool {
        self.mentions(&["max_tokens", "max_completion_tokens"])
    }

    /// These come as 429 too, and no wait cures them.
    pub fn is_about_credit(&self) -> bool {
        self.mentions(&["insufficient_quota", "credit_balance", "spend_limit"])
    }
}

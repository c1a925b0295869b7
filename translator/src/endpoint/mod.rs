//! One question to a model over HTTP, asked again for as long as that may help.

mod address;
mod dialect;
mod retry;

use std::sync::Arc;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::Value;
use ureq::tls::{RootCerts, TlsConfig};

pub use self::address::{Key, Url};
pub use self::dialect::Api;
use self::dialect::{Complaint, Quirks, Unfinished};
use crate::{Prompt, Settings};

const MOST_REPLY_BYTES: u64 = 8 << 20;
const MOST_QUOTED_CHARACTERS: usize = 300;

const TOO_LONG: &str = "the text and --max-tokens do not fit the model's context";

pub struct Endpoint {
    api: Api,
    url: Url,
    key: Option<Key>,
    retries: u32,
    agent: ureq::Agent,
    quirks: Mutex<Quirks>,
}

/// Why an endpoint gave no reply. No message holds the key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// Another text would fare no better: a wrong key or model, or no credit.
    #[error("{0}")]
    Refused(String),
    /// It may work later.
    #[error("{0}")]
    Unavailable(String),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Text(String),
    /// The model or a filter would not have it.
    Withheld,
}

pub(crate) struct Request<'a> {
    pub model: &'a str,
    pub prompt: &'a Prompt,
    pub max_tokens: u32,
    pub temperature: Option<f64>,
}

enum Setback {
    /// With how long the server asks us to wait.
    Passing(String, Option<Duration>),
    Lasting(Failure),
    /// The request had something that this server does not take, and will not have it again.
    Adapted,
}

impl Endpoint {
    fn quirks(&self) -> MutexGuard<'_, Quirks> {
        self.quirks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `timeout` is for one attempt.
    pub fn new(api: Api, base: &Url, key: Option<Key>, timeout: Duration, retries: u32) -> Self {
        #[expect(deprecated, reason = "the provider with post-quantum keys may need CMake")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let mut config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .timeout_global(Some(timeout))
            .http_status_as_error(false)
            // A redirect would take the text and the key to a host that the user did not name.
            .max_redirects(0)
            .user_agent(concat!("entailer/", env!("CARGO_PKG_VERSION")));
        if base.is_local() {
            config = config.proxy(None);
        }
        let (url, agent) = (api.url(base), config.build().new_agent());
        Self { api, url, key, retries, agent, quirks: Mutex::default() }
    }

    /// What a lock entry says of how it was made.
    pub(crate) fn stamp(&self, settings: &Settings) -> String {
        format!("api={} {settings}", self.api.name())
    }

    pub(crate) fn ask(&self, request: &Request) -> Result<Reply, Failure> {
        let mut failures = 0;
        loop {
            let (cause, asked) = match self.attempt(request) {
                Ok(reply) => return Ok(reply),
                Err(Setback::Lasting(failure)) => return Err(failure),
                Err(Setback::Adapted) => continue,
                Err(Setback::Passing(cause, asked)) => (cause, asked),
            };
            let after = |what| Failure::Unavailable(format!("{}: {cause}; {what}", self.url));
            match retry::pause(asked, failures) {
                _ if failures == self.retries => {
                    return Err(after(format!("gave up after {} attempts", failures + 1)));
                }
                Ok(pause) => std::thread::sleep(pause),
                Err(wait) => return Err(after(format!("it asks to wait {} s", wait.as_secs()))),
            }
            failures += 1;
        }
    }

    fn attempt(&self, request: &Request) -> Result<Reply, Setback> {
        let mut post = self.agent.post(self.url.expose()).content_type("application/json");
        for (name, value) in self.api.headers(self.key.as_ref()) {
            post = post.header(name, value);
        }
        let quirks = *self.quirks();
        let body = self.api.body(request, quirks).to_string();
        let (head, mut body) = post.send(body).map_err(|error| self.broken(&error))?.into_parts();
        let text = body.with_config().limit(MOST_REPLY_BYTES).lossy_utf8(true).read_to_string();
        let text = text.map_err(|error| self.broken(&error))?;
        let json = serde_json::from_str::<Value>(&text).unwrap_or_default();

        if head.status.is_success() {
            return match self.api.reply(&json) {
                // A stand-in such as `none` is no secret, and may be a word of the answer.
                Ok(Reply::Text(text)) => Ok(Reply::Text(self.scrubbed(&text, 8))),
                Ok(reply) => Ok(reply),
                // What was cut off may have been a condition, so none of it is used.
                Err(Unfinished::CutOff) => {
                    Err(self.left_open("the answer was cut off; raise --max-tokens"))
                }
                Err(Unfinished::OutOfContext) => Err(self.left_open(TOO_LONG)),
                Err(Unfinished::Broken) => {
                    let cause = format!("the reply is no completion: {}", self.quoted(&text));
                    Err(Setback::Passing(cause, None))
                }
            };
        }
        let complaint = Complaint::of(head.status.as_u16(), &json, &text);
        if let Some(quirks) = quirks.after(&complaint) {
            *self.quirks() = quirks;
            return Err(Setback::Adapted);
        }
        let cause = format!("{} {}", head.status, self.quoted(&complaint.message));
        let may_pass = complaint.is_about_rate() || retry::may_pass(head.status, &head.headers);
        if may_pass && !complaint.is_about_credit() {
            return Err(Setback::Passing(cause, retry::asked_wait(&head.headers)));
        }
        if complaint.is_about_length() {
            return Err(self.left_open(&format!("{cause}; {TOO_LONG}")));
        }
        let advice = match complaint.status {
            400 | 422 if complaint.is_about_max_tokens() => "; lower --max-tokens",
            401 | 403 => "; check the key in ENTAILER_API_KEY",
            404 => "; check --endpoint, --api and --model",
            300..=399 => "; redirects are not followed, so give the final address",
            _ => "",
        };
        Err(Setback::Lasting(Failure::Refused(format!("{}: {cause}{advice}", self.url))))
    }

    /// Asking again would not help, though another text, model or setting may fare better.
    fn left_open(&self, cause: &str) -> Setback {
        Setback::Lasting(Failure::Unavailable(format!("{}: {cause}", self.url)))
    }

    fn broken(&self, error: &ureq::Error) -> Setback {
        use ureq::Error::{ConnectionFailed, HostNotFound, Io, Protocol, Timeout};
        let cause = self.scrubbed(&error.to_string(), 1);
        match error {
            Timeout(_) => Setback::Passing("no reply within --request-timeout".into(), None),
            Io(_) | Protocol(_) | ConnectionFailed | HostNotFound => Setback::Passing(cause, None),
            _ => Setback::Lasting(Failure::Refused(format!("{}: {cause}", self.url))),
        }
    }

    /// Servers repeat a wrong key in their errors.
    fn scrubbed(&self, text: &str, shortest: usize) -> String {
        let secrets = self.key.iter().map(Key::expose).chain(self.url.query());
        let secrets = secrets.filter(|it| it.len() >= shortest);
        secrets.fold(text.to_owned(), |text, secret| text.replace(secret, "[hidden]"))
    }

    fn quoted(&self, text: &str) -> String {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        self.scrubbed(&words, 1).chars().take(MOST_QUOTED_CHARACTERS).collect()
    }
}

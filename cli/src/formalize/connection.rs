//! Which model is asked, and how. All of it comes from flags and the environment: a checked
//! repository has no say in where its text goes.

use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use entailer_translator::{Api, Endpoint, Key, Model, Settings, Translator, Url};
use entailer_verifier::Verifier;

use crate::args::{Common, duration};
use crate::{Error, output};

#[derive(Debug, Args)]
#[command(next_help_heading = "The model, whose key is taken from ENTAILER_API_KEY")]
pub(super) struct Connection {
    /// The server's URL [default: $ENTAILER_ENDPOINT]
    #[arg(long, value_name = "URL")]
    endpoint: Option<String>,
    /// The model's name [default: $ENTAILER_MODEL]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// [default: anthropic at api.anthropic.com, and openai elsewhere]
    #[arg(long, value_parser = api())]
    api: Option<Api>,
    /// Another model, for the back-translations
    #[arg(long, value_name = "NAME")]
    second_model: Option<String>,
    /// Its server, if that is another; the key is taken from ENTAILER_SECOND_API_KEY
    #[arg(long, value_name = "URL", requires = "second_model")]
    second_endpoint: Option<String>,
    /// The API of that server
    #[arg(long, value_name = "API", value_parser = api(), requires = "second_endpoint")]
    second_api: Option<Api>,
    /// How many translations of each text are compared
    #[arg(long, value_name = "K", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(2..=25))]
    samples: u8,
    /// How often a sample's faults go back to the model
    #[arg(long, value_name = "N", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=10))]
    repairs: u8,
    /// The least confidence at which a translation is used
    #[arg(long, value_name = "0..1", default_value_t = 0.7, value_parser = |it: &str| up_to(it, 1.0))]
    threshold: f64,
    /// Above 0, or the samples agree whatever the text [default: the server's]
    #[arg(long, value_name = "T", value_parser = temperature)]
    temperature: Option<f64>,
    /// How many requests are under way at once, each for another group of sentences
    #[arg(long, value_name = "N", default_value_t = 4)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
    jobs: u8,
    /// The longest answer
    #[arg(long, value_name = "N", default_value_t = 4096)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_tokens: u32,
    /// The time allowed for one reply
    #[arg(long, value_name = "TIME", default_value = "2min", value_parser = duration)]
    request_timeout: Duration,
    /// How often a request is repeated after a failure that may pass
    #[arg(long, value_name = "N", default_value_t = 4)]
    retries: u32,
}

fn api() -> impl TypedValueParser<Value = Api> {
    PossibleValuesParser::new(Api::ALL.map(Api::name))
        .try_map(|name| Api::ALL.into_iter().find(|api| api.name() == name).ok_or("unknown API"))
}

fn up_to(text: &str, most: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from 0 to {most}"))
}

fn temperature(text: &str) -> Result<f64, String> {
    let temperature = up_to(text, 2.0)?;
    (temperature > 0.0).then_some(temperature).ok_or("at 0 every sample is the same".to_owned())
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

impl Connection {
    pub fn settings(&self) -> Settings {
        let Self { samples, repairs, max_tokens, temperature, threshold, .. } = *self;
        Settings {
            samples: samples.into(),
            repairs: repairs.into(),
            jobs: self.jobs.into(),
            max_tokens,
            temperature,
            threshold,
        }
    }

    pub fn translator(&self, common: &Common) -> Result<Translator, Error> {
        let required = |given: &Option<String>, flag: &str, name: &str| {
            let missing =
                || Error::Input(format!("give {flag} or set {name}; --dry-run needs neither"));
            given.clone().or_else(|| variable(name)).ok_or_else(missing)
        };
        let url = required(&self.endpoint, "--endpoint", "ENTAILER_ENDPOINT")?;
        let first = || self.connect(&url, self.api, "ENTAILER_API_KEY");
        let name = required(&self.model, "--model", "ENTAILER_MODEL")?;
        let second = self.second_model.clone().map(|name| {
            let other = |url| self.connect(url, self.second_api, "ENTAILER_SECOND_API_KEY");
            let endpoint = self.second_endpoint.as_deref().map_or_else(first, other)?;
            Ok::<_, Error>(Model { name, endpoint })
        });
        let (model, verifier) =
            (Model { name, endpoint: first()? }, Verifier::new(common.verifier()));
        Ok(Translator::new(model, second.transpose()?, self.settings(), verifier))
    }

    fn connect(&self, url: &str, api: Option<Api>, key_variable: &str) -> Result<Endpoint, Error> {
        // Not parsed by clap, whose error would repeat any secret in it.
        let url: Url = url.parse().map_err(|why| Error::Input(format!("the endpoint: {why}")))?;
        // A provider's own variable is for that provider only.
        let (usual_api, usual_variable) = match url.host() {
            "api.anthropic.com" => (Api::Anthropic, Some("ANTHROPIC_API_KEY")),
            "api.openai.com" => (Api::OpenAi, Some("OPENAI_API_KEY")),
            _ => (Api::OpenAi, None),
        };
        let read = |name: &str| {
            let malformed = || Error::Input(format!("{name} has a character that no key has"));
            Some(Key::new(&variable(name)?).ok_or_else(malformed))
        };
        let key = read(key_variable).or_else(|| read(usual_variable?)).transpose()?;
        if key.is_some() && !url.is_encrypted() && !url.is_local() {
            output::complain(&format!("note: the key goes to {url} unencrypted"));
        }
        Ok(Endpoint::new(api.unwrap_or(usual_api), &url, key, self.request_timeout, self.retries))
    }
}

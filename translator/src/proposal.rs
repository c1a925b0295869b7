//! A model's answer, as it gave it. A field or a value that was not asked for fails it.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Genre {
    Sentence,
    Argument,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Holds,
    Advised,
    Permitted,
    Premise,
    Supplied,
    Conclusion,
    Inferred,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Proposal {
    pub claims: Vec<Claim>,
    #[serde(default)]
    pub readings: Vec<Reading>,
    #[serde(default)]
    pub symbols: Vec<Symbol>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim {
    pub formula: String,
    pub quote: String,
    pub role: Role,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reading {
    pub claim: usize,
    pub difference: String,
    pub formula: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Symbol {
    pub gloss: String,
    pub name: String,
}

impl Genre {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sentence => "sentence",
            Self::Argument => "argument",
        }
    }
}

impl Role {
    pub fn all_of(genre: Genre) -> &'static [Self] {
        match genre {
            Genre::Sentence => &[Self::Holds, Self::Advised, Self::Permitted],
            Genre::Argument => &[Self::Premise, Self::Supplied, Self::Conclusion, Self::Inferred],
        }
    }

    pub fn is_in_the_text(self) -> bool {
        !matches!(self, Self::Supplied | Self::Inferred)
    }

    pub fn concludes(self) -> bool {
        matches!(self, Self::Conclusion | Self::Inferred)
    }
}

/// Without a schema to hold them, models put their thoughts or a fence around the object.
pub(crate) fn parse<T: DeserializeOwned>(answer: &str) -> Result<T, String> {
    let answer = answer.rsplit_once("</think>").map_or(answer, |(_, rest)| rest);
    let object = answer.find('{').map_or(answer, |start| &answer[start..]);
    serde_json::from_str(object.trim_end().trim_end_matches('`'))
        .map_err(|error| format!("the answer is not the JSON that was asked for: {error}"))
}

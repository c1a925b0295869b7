//! Several translations of one text, and the confidence that follows from them.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use entailer_adapters::lock::Signals;
use entailer_verifier::Verifier;
use serde::Deserialize;

use crate::dictionary::{Dictionary, Listed};
use crate::endpoint::{Reply, Request};
use crate::proposal::{self, Genre, Role};
use crate::vet::{Brief, Candidate};
use crate::{Endpoint, Failure, Prompt, agreement, fidelity, prompts};

/// The most confidence in a translation that the lint still warns of.
const WITH_WARNINGS: f64 = 0.5;
const MOST_FAULTS_SENT: usize = 10;

pub struct Model {
    pub name: String,
    pub endpoint: Endpoint,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// At least two.
    pub samples: usize,
    /// How often a sample's faults go back to the model.
    pub repairs: usize,
    pub max_tokens: u32,
    /// `None` leaves it to the server, since some models take no other.
    pub temperature: Option<f64>,
    /// The least confidence at which a translation is used.
    pub threshold: f64,
    /// How many groups are translated at once.
    pub jobs: usize,
}

pub struct Translator {
    model: Model,
    /// Makes the back-translations, if another than `model` does.
    second: Option<Model>,
    pub(crate) settings: Settings,
    pub(crate) verifier: Verifier,
    requests: AtomicUsize,
}

pub(crate) enum Translated {
    Claims(Box<Candidate>, Signals),
    NoClaim,
    /// Why no sample could be used.
    Nothing(String),
}

impl fmt::Display for Settings {
    /// The threshold is left out: it is applied anew by each run.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { samples, repairs, max_tokens, temperature, .. } = self;
        write!(f, "prompts={} samples={samples} repairs={repairs}", prompts::VERSION)?;
        write!(f, " max-tokens={max_tokens}")?;
        temperature.map_or(Ok(()), |temperature| write!(f, " temperature={temperature}"))
    }
}

/// A translation is as good as the weakest of its signals.
pub(crate) fn confidence(signals: &Signals) -> f64 {
    let lint = if signals.warnings.is_empty() { 1.0 } else { WITH_WARNINGS };
    signals.agreement.min(signals.fidelity).min(lint)
}

/// To two places, as it is stored.
pub(crate) fn rounded(share: f64) -> f64 {
    (share * 100.0).round() / 100.0
}

impl Translator {
    pub fn new(
        model: Model,
        second: Option<Model>,
        settings: Settings,
        verifier: Verifier,
    ) -> Self {
        Self { model, second, settings, verifier, requests: AtomicUsize::new(0) }
    }

    /// How many questions have been put, not counting retries.
    pub fn requests(&self) -> usize {
        self.requests.load(Ordering::Relaxed)
    }

    /// The model's name, and its settings.
    pub(crate) fn stamp(&self) -> (&str, String) {
        let second = self.second.as_ref().map(|model| format!(" second-model={}", model.name));
        (&self.model.name, self.model.endpoint.stamp(&self.settings) + &second.unwrap_or_default())
    }

    /// The answer, or why there is none.
    pub(crate) fn ask(&self, prompt: &Prompt) -> Result<Result<String, &'static str>, Failure> {
        self.ask_of(&self.model, prompt)
    }

    fn ask_of(
        &self,
        model: &Model,
        prompt: &Prompt,
    ) -> Result<Result<String, &'static str>, Failure> {
        let Settings { max_tokens, temperature, .. } = self.settings;
        self.requests.fetch_add(1, Ordering::Relaxed);
        let request = Request { model: &model.name, prompt, max_tokens, temperature };
        Ok(match model.endpoint.ask(&request)? {
            Reply::Text(text) => Ok(text),
            Reply::Withheld => Err("the model or a filter refused it"),
        })
    }

    /// `prompt` makes the question, given the symbols to offer.
    pub(crate) fn translate(
        &self,
        brief: &Brief,
        prompt: impl Fn(&[Listed]) -> Prompt,
    ) -> Result<Translated, Failure> {
        let (mut known, mut offered) =
            (brief.known.clone(), brief.known.nearest(brief.surroundings));
        let (mut candidates, mut fault) = (Vec::<Candidate>::new(), String::new());
        for sample in 0..self.settings.samples {
            match self.sample(&Brief { known: &known, ..*brief }, prompt(&offered))? {
                // To say nothing is safe, and most sentences have nothing to say.
                Ok(first) if sample == 0 && first.claims.is_empty() => {
                    return Ok(Translated::NoClaim);
                }
                Ok(candidate) => {
                    if candidates.is_empty() {
                        share_symbols(&candidate, &mut known, &mut offered);
                    }
                    candidates.push(candidate);
                }
                Err(why) => fault = why,
            }
        }
        let Some((at, agreement)) =
            agreement::most_typical(&candidates, self.settings.samples, &self.verifier)
        else {
            return Ok(Translated::Nothing(fault));
        };
        let mut best = candidates.swap_remove(at);
        if best.claims.is_empty() {
            return Ok(Translated::NoClaim);
        }
        let (claims, verifier) = (&best.claims, &self.verifier);
        best.readings.retain(|it| {
            !agreement::are_equivalent(&it.formula, &claims[it.claim].formula, verifier)
        });
        let back_translation = self.back_translate(&best)?;
        let signals = Signals {
            agreement: rounded(agreement),
            fidelity: rounded(fidelity::of(brief.text, &back_translation)),
            back_translation,
            // Now with the glosses that it took from the first sample.
            warnings: brief.lint(&best.claims, &best.symbols),
        };
        Ok(Translated::Claims(Box::new(best), signals))
    }

    /// One translation, after its repairs; or its last fault.
    fn sample(
        &self,
        brief: &Brief,
        mut prompt: Prompt,
    ) -> Result<Result<Candidate, String>, Failure> {
        let mut outcome = Err(String::new());
        for _ in 0..=self.settings.repairs {
            let answer = match self.ask(&prompt)? {
                Ok(answer) => answer,
                Err(why) => return Ok(outcome.map_err(|_| why.to_owned())),
            };
            let mut faults = match brief.vet(&answer) {
                Ok(candidate) if candidate.warnings.is_empty() => return Ok(Ok(candidate)),
                Ok(candidate) => {
                    let warnings = candidate.warnings.clone();
                    outcome = Ok(candidate);
                    warnings
                }
                Err(faults) => {
                    outcome = outcome.map_err(|_| faults.first().cloned().unwrap_or_default());
                    faults
                }
            };
            faults.truncate(MOST_FAULTS_SENT);
            prompt.repair(answer, &faults);
        }
        Ok(outcome)
    }

    /// Empty if the model gave none.
    fn back_translate(&self, candidate: &Candidate) -> Result<String, Failure> {
        #[derive(Deserialize)]
        struct Answer {
            english: String,
        }
        let stated = candidate.claims.iter().filter(|claim| claim.role.is_in_the_text());
        let formulas = Vec::from_iter(stated.map(|claim| match claim.role {
            Role::Advised => format!("it should be that {}", claim.formula),
            Role::Permitted => format!("it may be that {}", claim.formula),
            _ => claim.formula.to_string(),
        }));
        let prompt = Prompt::back_translation(&formulas, &candidate.symbols.listed());
        let answer = self.ask_of(self.second.as_ref().unwrap_or(&self.model), &prompt)?;
        let english = answer.ok().and_then(|answer| proposal::parse::<Answer>(&answer).ok());
        Ok(english.map(|it| crate::vet::flowed(&it.english)).unwrap_or_default())
    }

    pub(crate) fn brief<'a>(
        &'a self,
        genre: Genre,
        [text, surroundings]: [&'a str; 2],
        known: &'a Dictionary,
    ) -> Brief<'a> {
        Brief { genre, text, surroundings, known, verifier: &self.verifier }
    }
}

/// Samples can be compared only if they speak of the same things, so the later ones are offered
/// the symbols of the first, though not its formulas.
fn share_symbols(first: &Candidate, known: &mut Dictionary, offered: &mut Vec<Listed>) {
    let new = first.symbols.iter().filter(|(name, _)| known.get(name).is_none());
    offered.extend(new.map(|(name, symbol)| symbol.listed(name)));
    for claim in &first.claims {
        known.learn(&claim.formula, |name| Some(&first.symbols.get(name)?.gloss));
    }
}

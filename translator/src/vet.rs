//! From a proposal to formulas that can be used. Whatever is not borne out fails closed.

use std::collections::BTreeMap;

use entailer_adapters::lock::Reading;
use entailer_english::Gist;
use entailer_logic::{Formula, Name, Signature, Value, syntax};
use entailer_verifier::{Argument, Verifier};

use crate::dictionary::{Dictionary, Symbol};
use crate::proposal::{self, Genre, Proposal, Role};

const MOST_CLAIMS: usize = 200;
const MOST_GLOSS_CHARACTERS: usize = 300;

/// What a proposal is held to.
pub(crate) struct Brief<'a> {
    pub genre: Genre,
    pub text: &'a str,
    /// The text with its context, from which a value may come too.
    pub surroundings: &'a str,
    pub known: &'a Dictionary,
    pub verifier: &'a Verifier,
}

pub(crate) struct Candidate {
    pub claims: Vec<Claim>,
    pub readings: Vec<Reading>,
    /// Every symbol of the claims and readings.
    pub symbols: Dictionary,
    /// Signs of a slip, which do not rule it out.
    pub warnings: Vec<String>,
}

pub(crate) struct Claim {
    pub role: Role,
    pub formula: Formula,
    pub quote: String,
}

impl Brief<'_> {
    /// The error is every fault, in words for the model.
    pub fn vet(&self, answer: &str) -> Result<Candidate, Vec<String>> {
        self.vet_proposal(proposal::parse(answer).map_err(|it| [it])?)
    }

    pub fn vet_proposal(
        &self,
        Proposal { claims, readings, symbols }: Proposal,
    ) -> Result<Candidate, Vec<String>> {
        if claims.len() + readings.len() > MOST_CLAIMS {
            return Err(vec![format!("there are more than {MOST_CLAIMS} claims")]);
        }
        let mut faults = Vec::new();
        let claims = sift(claims.into_iter().map(|claim| self.claim(claim)), &mut faults);
        let count = claims.len() + faults.len();
        let readings = sift(readings.into_iter().map(|it| self.reading(it, count)), &mut faults);
        let declared = BTreeMap::from_iter(sift(symbols.into_iter().map(declaration), &mut faults));

        let formulas =
            || claims.iter().map(|it| &it.formula).chain(readings.iter().map(|it| &it.formula));
        let known_gloss =
            |name: &Name| Some(&self.known.get(name)?.gloss).filter(|it| !it.is_empty());
        let mut symbols = Dictionary::default();
        formulas()
            .for_each(|it| symbols.learn(it, |name| known_gloss(name).or(declared.get(name))));
        faults.extend(self.symbol_faults(&symbols));
        faults.extend(Signature::infer(formulas()).err().map(|clash| clash.message));
        if claims.iter().filter(|claim| claim.role.concludes()).count() > 1 {
            faults.push("there is more than one conclusion".to_owned());
        }
        if self.genre == Genre::Argument && count == 0 {
            faults.push("there are no claims".to_owned());
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let warnings = self.lint(&claims, &symbols);
        Ok(Candidate { claims, readings, symbols, warnings })
    }

    fn claim(
        &self,
        proposal::Claim { formula, quote, role }: proposal::Claim,
    ) -> Result<Claim, String> {
        if !Role::all_of(self.genre).contains(&role) {
            return Err(format!("`{formula}` has a role that was not offered"));
        }
        let quote = if role.is_in_the_text() { flowed(&quote) } else { String::new() };
        if role.is_in_the_text() && !is_quoted_from(&quote, &flowed(self.text)) {
            return Err(format!("the text does not have the words {quote:?}"));
        }
        Ok(Claim { role, formula: self.formula(&formula)?, quote })
    }

    fn reading(&self, reading: proposal::Reading, claims: usize) -> Result<Reading, String> {
        let proposal::Reading { claim, difference, formula } = reading;
        if claim >= claims {
            return Err(format!("a reading is of claim {claim}, and there is none"));
        }
        Ok(Reading { claim, formula: self.formula(&formula)?, difference: phrase(&difference)? })
    }

    fn formula(&self, text: &str) -> Result<Formula, String> {
        let formula = syntax::formula(text).map_err(|error| format!("in `{text}`: {error}"))?;
        let (gist, mut invented) = (Gist::of(self.surroundings), None);
        formula.walk_terms(&mut |term| {
            invented = invented.or(term.as_literal().filter(|value| !self.states(value, &gist)));
        });
        match invented {
            Some(value) => Err(format!("the text does not have the value {value}")),
            None => Ok(formula),
        }
    }

    fn states(&self, value: &Value, gist: &Gist) -> bool {
        let numbers = || self.surroundings.split(|c: char| !c.is_ascii_digit() && c != '.');
        let has_number =
            |wanted: i16| numbers().any(|digits| digits.trim_matches('.').parse() == Ok(wanted));
        match value {
            Value::Quantity(..) => gist.quantities.contains(value),
            Value::Text(text) => self.surroundings.to_lowercase().contains(&text.to_lowercase()),
            Value::Date(date) => has_number(date.year()) && has_number(date.day().into()),
            Value::Version(_) => numbers().any(|digits| {
                let parts = digits.trim_matches('.').split('.').map(str::parse);
                parts.collect::<Result<_, _>>().is_ok_and(|parts| Value::version(parts) == *value)
            }),
        }
    }

    fn symbol_faults(&self, symbols: &Dictionary) -> Vec<String> {
        let fault = |(name, used): (&Name, &Symbol)| match self.known.get(name) {
            None if used.gloss.is_empty() => {
                Some(format!("`{name}` is not in `known` or `symbols`, nor bound by a quantifier"))
            }
            None if used.shapes.len() > 1 => Some(format!("`{name}` is used as {}", used.kind())),
            Some(known)
                if !used.shapes.is_subset(&known.shapes)
                    || used.sort.zip(known.sort).is_some_and(|(a, b)| a != b) =>
            {
                Some(format!("`{name}` is {}, and is used as {}", known.kind(), used.kind()))
            }
            _ => None,
        };
        symbols.iter().filter_map(fault).collect()
    }

    pub fn lint(&self, claims: &[Claim], symbols: &Dictionary) -> Vec<String> {
        let stated = |it: &Claim| entailer_verifier::Claim::stated("", it.formula.clone());
        // A gloss that the model did not write is not its fault.
        let gloss = |(name, symbol): (&Name, &Symbol)| {
            let own = self.known.get(name).is_none();
            (name.clone(), if own { symbol.gloss.to_string() } else { "known".to_owned() })
        };
        let mut argument = Argument {
            premises: claims.iter().map(stated).collect(),
            glosses: symbols.iter().map(gloss).collect(),
            ..Argument::default()
        };
        argument.lint_formulas();
        argument.lint_glosses();
        let is_refuted = |formula: Formula| self.verifier.refutes_quickly(&[formula]);
        let empty = claims.iter().filter(|it| !it.role.concludes()).filter_map(|it| {
            let [never, always] =
                [true, false].map(|sign| is_refuted(it.formula.clone().signed(sign)));
            (never || always).then(|| format!("`{}` is {always} whatever it is about", it.formula))
        });
        argument.warnings.into_iter().map(|warning| warning.message).chain(empty).collect()
    }
}

fn sift<T>(results: impl Iterator<Item = Result<T, String>>, faults: &mut Vec<String>) -> Vec<T> {
    results.filter_map(|result| result.map_err(|fault| faults.push(fault)).ok()).collect()
}

fn declaration(proposal::Symbol { name, gloss }: proposal::Symbol) -> Result<(Name, Name), String> {
    let bare = name.split('(').next().unwrap_or_default().trim().trim_matches('`');
    Ok((bare.into(), phrase(&gloss)?.into()))
}

/// A model's own words, which people will read in a lock file and in findings.
fn phrase(text: &str) -> Result<String, String> {
    let text = flowed(text);
    let fits = (1..=MOST_GLOSS_CHARACTERS).contains(&text.chars().count());
    if fits && !text.contains(char::is_control) {
        return Ok(text);
    }
    Err(format!("a gloss or a difference is not 1 to {MOST_GLOSS_CHARACTERS} plain characters"))
}

pub(crate) fn flowed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Whole words only: "safe" is no quotation of "unsafe".
fn is_quoted_from(quote: &str, text: &str) -> bool {
    let splits_a_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
    };
    quote.contains(char::is_alphanumeric)
        && text
            .match_indices(quote)
            .any(|(at, _)| !splits_a_word(at) && !splits_a_word(at + quote.len()))
}

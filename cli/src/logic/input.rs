//! Questions from flags, files and standard input.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use entailer_logic::syntax;
use entailer_verifier::{Argument, Claim, Ir, read_ir};

use crate::Error;

const MOST_BYTES: u64 = 1 << 30;

#[derive(Debug, Args)]
#[group(required = true)]
pub(crate) struct Question {
    /// A formula that is assumed; repeat the flag for each
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    premise: Vec<String>,
    /// The formula that should follow
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    conclusion: Option<String>,
    /// Take an argument or a claim set from an IR file, or `-` for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["premise", "conclusion"])]
    ir: Option<PathBuf>,
}

impl Question {
    pub(super) fn read(&self) -> Result<Ir, Error> {
        match &self.ir {
            Some(file) => Source::read_json(file)?.parse(read_ir),
            None => {
                Ok(Ir::Argument(Box::new(argument(&self.premise, self.conclusion.as_deref())?)))
            }
        }
    }
}

pub(super) fn argument(premises: &[String], conclusion: Option<&str>) -> Result<Argument, Error> {
    let claim = |place: String, text: &str| match syntax::formula(text) {
        Ok(formula) => Ok(Claim::stated(text, formula)),
        Err(error) => Err(entailer_verifier::Error::in_formula(place, text, &error)),
    };
    let place = if premises.is_empty() { "the formula" } else { "the conclusion" };
    let premises =
        premises.iter().zip(1..).map(|(text, nth)| claim(format!("premise {nth}"), text));
    let mut argument = Argument {
        premises: premises.collect::<Result<_, _>>()?,
        conclusion: conclusion.map(|text| claim(place.to_owned(), text)).transpose()?,
        ..Argument::default()
    };
    argument.lint_formulas();
    Ok(argument)
}

/// Those of standard input, for `-`.
pub(crate) fn bytes_of(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut fill = |from: &mut dyn Read| from.take(MOST_BYTES + 1).read_to_end(&mut bytes);
    let length = if path == "-" {
        fill(&mut std::io::stdin())
    } else {
        fill(&mut std::fs::File::open(path)?)
    }?;
    match length as u64 > MOST_BYTES {
        true => Err(std::io::Error::other("it is larger than 1 GiB")),
        false => Ok(bytes),
    }
}

/// The text of a file, or of standard input.
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn read_json(path: &Path) -> Result<Self, Error> {
        Self::decoded(path, |bytes| Ok(entailer_adapters::decode_json(bytes)))
    }

    /// In whatever encoding and with whatever line ends a document of a tree may have.
    pub fn read_document(path: &Path) -> Result<Self, Error> {
        Self::decoded(path, |bytes| entailer_adapters::decode(bytes).map_err(|why| why.to_string()))
    }

    fn decoded(path: &Path, decode: fn(Vec<u8>) -> Result<String, String>) -> Result<Self, Error> {
        let name = if path == "-" { "stdin".to_owned() } else { path.display().to_string() };
        let text = bytes_of(path).map_err(|cause| cause.to_string()).and_then(decode);
        let text = text.map_err(|cause| Error::Input(format!("cannot read {name}: {cause}")))?;
        Ok(Self { name, text })
    }

    /// Runs `parse` on the text and the name, and puts the name before its error.
    pub fn parse<T>(
        &self,
        parse: impl FnOnce(&str, &str) -> Result<T, entailer_verifier::Error>,
    ) -> Result<T, Error> {
        parse(&self.text, &self.name)
            .map_err(|error| Error::Input(format!("{}: {error}", self.name)))
    }
}

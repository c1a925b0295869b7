//! `entailer query` and `entailer why`, and the options that ask "what if?".

mod line;
mod query;
pub(crate) mod relations;
pub(crate) mod why;

use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::Error;
use crate::args::Common;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Print the rows that match the body of a rule
    #[command(after_help = "`entailer schema relations` lists the built-in relations.")]
    Query {
        /// Such as 'links(Doc, Target, _), !file(Target)'
        query: String,
        #[arg(default_value = ".")]
        dir: PathBuf,
        #[command(flatten)]
        what_if: WhatIf,
    },
    /// Show how a finding was derived, or why a line gives none
    Why {
        /// A fingerprint or its first digits, or any line of a file
        #[arg(value_name = "FINGERPRINT|PATH:LINE")]
        finding: String,
        #[arg(default_value = ".")]
        dir: PathBuf,
        #[command(flatten)]
        what_if: WhatIf,
    },
}

#[derive(Debug, Default, Args)]
pub(crate) struct WhatIf {
    /// Check as if this claim were stated too; may be repeated
    #[arg(long, value_name = "FORMULA")]
    assume: Vec<String>,
    /// Check as if this line were not there; may be repeated
    #[arg(long, value_name = "PATH:LINE", value_parser = place)]
    without: Vec<(String, u32)>,
}

impl WhatIf {
    /// Each of `without` is a `PATH:LINE`.
    pub fn new(assume: Vec<String>, without: &[String]) -> Result<Self, Error> {
        let parse = |it: &String| place(it).map_err(|why| Error::Input(format!("`{it}`: {why}")));
        Ok(Self { assume, without: without.iter().map(parse).collect::<Result<_, _>>()? })
    }

    pub fn to_supposition(&self) -> entailer_adapters::WhatIf {
        entailer_adapters::WhatIf { assumed: self.assume.clone(), without: self.without.clone() }
    }

    /// What a report must say, lest it be taken for one of the tree as it is.
    pub fn note(&self) -> Option<String> {
        let assumed = self.assume.iter().map(|formula| format!("assuming `{formula}`"));
        let without = self.without.iter().map(|(path, line)| format!("without {path}:{line}"));
        let all: Vec<String> = assumed.chain(without).collect();
        (!all.is_empty()).then(|| format!("This is a what-if: {}.", all.join(", ")))
    }
}

fn place(text: &str) -> Result<(String, u32), &'static str> {
    let place = text.rsplit_once(':').and_then(|(path, line)| Some((path, line.parse().ok()?)));
    let place = place.filter(|&(path, line)| !path.is_empty() && line > 0);
    place.map(|(path, line)| (path.to_owned(), line)).ok_or("expected a place such as README.md:12")
}

pub(crate) fn run(command: Command, common: &Common) -> Result<u8, Error> {
    match command {
        Command::Query { query, dir, what_if } => query::run(&query, &dir, &what_if, common),
        Command::Why { finding, dir, what_if } => why::run(&finding, &dir, &what_if, common),
    }
}

//! The command line.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use entailer_adapters::Date;
use entailer_logic::{Dimension, Grade, Value, syntax};
use num_traits::ToPrimitive;

use crate::limits::Run;
use crate::team::WhatIf;
use crate::tree::{DOCUMENT_TIER, PULL_REQUEST_TIER, TREE_TIER};

const MOST_WORKERS: usize = 256;
const EXIT_CODES: &str = "Exit codes: 0 nothing fails the run, 1 a finding does, 2 malformed \
    input or usage, 3 something could not be decided.";

/// Finds the statements in a repository that cannot all be true, and proves it.
#[derive(Debug, Parser)]
#[command(name = "entailer", version, after_help = EXIT_CODES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The folder or document to check [default: .]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub what_if: WhatIf,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Check a tree
    Repo {
        /// [default: .]
        dir: Option<PathBuf>,
        #[command(flatten)]
        what_if: WhatIf,
    },
    /// Check a tree, and keep the findings current as it changes
    Watch {
        /// [default: .]
        dir: Option<PathBuf>,
    },
    /// Check one document
    Markdown {
        file: PathBuf,
        #[command(flatten)]
        what_if: WhatIf,
    },
    #[command(flatten)]
    Revisions(crate::revisions::Command),
    #[command(flatten)]
    Code(crate::code::Command),
    #[command(flatten)]
    Domain(crate::domain::Command),
    #[command(flatten)]
    Formal(crate::formal::Command),
    #[command(flatten)]
    Team(crate::team::Command),
    #[command(flatten)]
    Logic(crate::logic::Command),
    #[command(flatten)]
    Adoption(crate::adoption::Command),
    /// Show what was read from each sentence, or why nothing was
    Claims {
        /// A folder or a document [default: .]
        path: Option<PathBuf>,
    },
    /// Have a language model translate the prose that the grammar cannot read
    Formalize(Box<crate::formalize::Arguments>),
    /// Serve an agent by the Model Context Protocol, on standard input and output
    Mcp(crate::mcp::Arguments),
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp {
        /// Changes nothing; some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the script that completes commands and options in a shell
    Completions { shell: clap_complete::Shell },
}

/// How a command prints what is no report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Json,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
pub(crate) struct Common {
    #[command(flatten)]
    pub output: crate::publish::Flags,
    #[command(flatten)]
    pub checks: crate::checks::Flags,
    /// The weakest grade of finding that fails the run: stated, read or model [default: read]
    #[arg(long, global = true, value_name = "GRADE", value_parser = grade)]
    floor: Option<Grade>,
    /// The most conflicts to show of a group that shares claims [default: 4]
    #[arg(long, global = true, value_name = "N")]
    max_overlap: Option<NonZeroUsize>,
    /// List every claim in the report, not only those that findings rest on
    #[arg(long, global = true)]
    pub all_claims: bool,
    /// The day on which `starting` and `until` claims are judged [default: today]
    #[arg(long, global = true, value_name = "DATE")]
    pub today: Option<Date>,
    /// Threads to use [default: by the machine and the size of the tree]
    #[arg(long, global = true, value_name = "N", value_parser = workers)]
    pub workers: Option<usize>,
    /// The time allowed for one question, such as 500ms or 2min; a bare number is seconds
    #[arg(long, global = true, value_name = "TIME", default_value = "5s", value_parser = duration)]
    timeout: Duration,
    #[command(flatten)]
    pub limits: crate::limits::Flags,
    /// The most matches that one join of a team's rule may make
    #[arg(long, global = true, value_name = "N")]
    #[arg(default_value_t = entailer_session::Options::default().max_matches)]
    max_matches: u64,
    /// Decide natively only, and say UNKNOWN for the rest
    #[arg(long, global = true)]
    no_z3: bool,
    /// Use no commit but the one that is checked
    #[arg(long, global = true)]
    pub no_history: bool,
    /// Read every file afresh, and store nothing for the next run
    #[arg(long, global = true)]
    pub no_cache: bool,
    #[command(flatten)]
    pub fix: crate::fix::Flags,
    /// Where proofs go that are too large for the report, and where `verify` finds them
    #[arg(long, global = true, value_name = "FILE")]
    pub proof_file: Option<PathBuf>,
    #[command(flatten)]
    pub hosts: crate::hosts::Flags,
    /// The folder above which nothing may be read.
    #[arg(skip)]
    pub ceiling: Option<PathBuf>,
}

impl Arguments {
    pub fn run(&self) -> Run {
        use crate::revisions::Command::Pr;
        match &self.command {
            None if self.path.as_ref().is_some_and(|it| it.is_file()) => Run::Report(DOCUMENT_TIER),
            Some(Command::Markdown { .. }) => Run::Report(DOCUMENT_TIER),
            None | Some(Command::Repo { .. }) => Run::Report(TREE_TIER),
            Some(Command::Revisions(Pr(_))) => Run::Report(PULL_REQUEST_TIER),
            Some(Command::Revisions(_) | Command::Formalize(_)) => Run::Batch,
            Some(Command::Watch { .. } | Command::Mcp(_) | Command::Lsp { .. }) => Run::Service,
            Some(_) => Run::Job,
        }
    }

    pub fn read(command_line: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let mut command = crate::examples::added_to(Self::command());
        let matches = command.try_get_matches_from_mut(command_line)?;
        let arguments = Self::from_arg_matches(&matches)?;
        let fits = arguments.common.check(matches.subcommand_name());
        fits.map(|()| arguments).map_err(|why| command.error(ErrorKind::ArgumentConflict, why))
    }
}

impl Common {
    /// Says why these flags make no sense for `command`, which would otherwise pass them over.
    fn check(&self, command: Option<&str>) -> Result<(), String> {
        #[rustfmt::skip]
        const WITHOUT_PROOFS: &[&str] = &[
            "audit", "baseline", "claims", "completions", "domain", "explain", "history", "init",
            "schema", "trope",
        ];
        self.fix.check(command, self.hosts.is_given())?;
        match command.filter(|it| self.proof_file.is_some() && WITHOUT_PROOFS.contains(it)) {
            Some(command) => Err(format!(
                "`{command}` takes no --proof-file; `verify` solves a summarised proof again"
            )),
            None => self.output.check(command),
        }
    }

    pub fn format(&self) -> Format {
        if self.output.is_json() { Format::Json } else { Format::Text }
    }

    pub fn verifier(&self) -> entailer_verifier::Options {
        entailer_verifier::Options { timeout: self.timeout, z3: !self.no_z3 }
    }

    pub fn session(&self) -> entailer_session::Options {
        entailer_session::Options {
            floor: self.floor,
            max_overlap: self.max_overlap.map(NonZeroUsize::get),
            workers: self.workers,
            verifier: self.verifier(),
            keep_proofs: self.proof_file.is_some(),
            max_matches: self.max_matches,
            keep_last_good_rules: false,
        }
    }
}

fn grade(text: &str) -> Result<Grade, &'static str> {
    let mut grades = [Grade::Stated, Grade::Read, Grade::Model].into_iter();
    grades.find(|grade| grade.to_string() == text).ok_or("expected stated, read or model")
}

fn workers(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST_WORKERS).contains(count));
    count.ok_or_else(|| format!("expected a number from 1 to {MOST_WORKERS}"))
}

fn amount(text: &str, of: Dimension) -> Option<f64> {
    match syntax::term(text).ok()?.as_literal()? {
        Value::Quantity(amount, dimension) if [of, Dimension::Number].contains(dimension) => {
            amount.to_f64()
        }
        _ => None,
    }
}

pub(crate) fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration =
        amount(text, Dimension::Duration).and_then(|it| Duration::try_from_secs_f64(it).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a time such as 500ms or 5s")
}

pub(crate) fn size(text: &str) -> Result<u64, &'static str> {
    let bytes = amount(text, Dimension::Size).filter(|it| *it >= 1e6);
    bytes.map(|it| it as u64).ok_or("expected a size of at least 1MB, such as 500MB or 4GB")
}

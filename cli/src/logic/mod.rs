//! The commands that take formulas and arguments, and those about their reports.

pub(crate) mod english;
mod input;
mod schema;
mod smtlib;
mod verify;
pub(crate) mod view;

use std::path::PathBuf;

use clap::{ArgGroup, Subcommand};
use entailer_report::LogicReport;
use entailer_verifier::{Argument, Ir, Verifier, read_ir, read_prompt};
use input::Question;
pub(crate) use input::{Source, bytes_of};

use crate::args::Common;
use crate::publish::{self, Cited};
use crate::{Error, output};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Classify one formula: tautology, contradiction, contingent or vacuous
    #[command(group(ArgGroup::new("input").required(true)))]
    Sentence {
        #[arg(group = "input", allow_hyphen_values = true)]
        formula: Option<String>,
        /// Take the formula from an IR file, or `-` for standard input
        #[arg(long, group = "input", value_name = "FILE")]
        ir: Option<PathBuf>,
    },
    /// Check that a conclusion follows or, with none, that premises are consistent
    Check(Question),
    /// Find the conclusion of an English argument, and check that it follows
    #[command(group(ArgGroup::new("input").required(true)))]
    Prompt {
        /// The English, or `-` for standard input
        #[arg(group = "input", value_name = "FILE")]
        english: Option<PathBuf>,
        /// Take claims that are already in the claim language, as JSON
        #[arg(long, group = "input", value_name = "JSON")]
        file: Option<PathBuf>,
    },
    /// Print a question as SMT-LIB, or put it to Z3
    Smtlib {
        #[command(flatten)]
        question: Question,
        /// Print Z3's answer in place of the script
        #[arg(long)]
        run: bool,
    },
    /// Check the certificates of a saved report again
    Verify {
        /// What --json printed, or `-` for standard input
        report: PathBuf,
    },
    /// Print a JSON Schema, or a generated reference page
    Schema {
        #[arg(value_enum, default_value_t)]
        subject: schema::Subject,
    },
    /// Be the solver process of another `entailer`
    #[cfg(feature = "z3")]
    #[command(name = entailer_smt::linked::SUBCOMMAND, hide = true)]
    Z3Child { seconds: u64 },
}

impl From<entailer_verifier::Error> for Error {
    fn from(error: entailer_verifier::Error) -> Self {
        Self::Input(error.to_string())
    }
}

pub(crate) fn run(command: Command, common: &Common) -> Result<u8, Error> {
    let verifier = verifier(common);
    let source;
    let mut cited = Cited::default();
    let report = match command {
        Command::Sentence { formula, ir } => verifier.classify(&sentence(formula, ir)?)?,
        Command::Check(question) => {
            verifier.check_ir(&question.read()?, common.session().floor())?
        }
        Command::Prompt { file: Some(file), .. } => {
            verifier.check(&Source::read_json(&file)?.parse(read_prompt)?)?
        }
        Command::Prompt { english, .. } => {
            source = Source::read_document(&english.unwrap_or_default())?;
            cited = cited.with_text(&source.name, &source.text);
            verifier.check(&english::argument(&source.text, &source.name))?
        }
        Command::Smtlib { question, run } => return smtlib::run(question.read()?, run, common),
        Command::Verify { report } => return verify::run(&report, common),
        Command::Schema { subject } => {
            return output::raw(schema::text(subject).as_bytes()).map(|_| 0);
        }
        #[cfg(feature = "z3")]
        Command::Z3Child { seconds } => {
            let served = entailer_smt::linked::serve(seconds);
            return served.map(|()| 0).map_err(|cause| Error::Write("Z3's answer".into(), cause));
        }
    };
    save_proofs(&verifier, common)?;
    publish(&report, &cited, common)
}

/// One that keeps its proofs if they are to be saved.
pub(crate) fn verifier(common: &Common) -> Verifier {
    let verifier = Verifier::new(common.verifier());
    if common.proof_file.is_some() { verifier.keeping_proofs() } else { verifier }
}

pub(crate) fn save_proofs(verifier: &Verifier, common: &Common) -> Result<(), Error> {
    common.proof_file.iter().try_for_each(|file| output::json_file(file, &verifier.take_proofs()))
}

/// Prints the report on an argument, and returns its exit code.
pub(crate) fn publish(report: &LogicReport, cited: &Cited, common: &Common) -> Result<u8, Error> {
    publish::report(report, cited, common, || output::inert(&view::text(report)))
}

fn sentence(formula: Option<String>, ir: Option<PathBuf>) -> Result<Argument, Error> {
    let Some(file) = ir else { return input::argument(&[], formula.as_deref()) };
    match Source::read_json(&file)?.parse(read_ir)? {
        Ir::Argument(argument) => Ok(*argument),
        Ir::ClaimSet(_) => Err(Error::Input("a claim set is no sentence: use `check --ir`".into())),
    }
}

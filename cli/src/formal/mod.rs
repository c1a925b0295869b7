//! `entailer policy` and `entailer trope`.

mod trope;

use std::path::PathBuf;

use clap::Subcommand;
use entailer_adapters::formal::Policies;
use entailer_report::Target;
use entailer_session::{Selection, Session};

use crate::args::Common;
use crate::progress::Progress;
use crate::publish::Cited;
use crate::{Error, render, tree};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Check the rules of .limn policies against each other
    Policy {
        /// Each is checked by itself, or with its group in entailer.toml
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Check that a Trope IR pipeline keeps what its floor demands
    #[command(after_help = trope::EXIT_CODES, override_usage = "entailer trope [OPTIONS] <FILE>")]
    Trope {
        /// The document, or - for standard input
        file: Option<PathBuf>,
    },
}

pub(crate) fn run(command: Command, common: &Common) -> Result<u8, Error> {
    match command {
        Command::Policy { files } => policy(&files, common),
        Command::Trope { file } => trope::run(file.as_deref(), common),
    }
}

fn policy(files: &[PathBuf], common: &Common) -> Result<u8, Error> {
    let progress = Progress::start();
    let (policies, changes) = Policies::open(files, &tree::options(common, &progress))?;
    progress.checking();
    let mut session = Session::new(common.session());
    session.revise(changes)?;
    drop(progress);
    let uri = if let [file] = files { Some(file.display().to_string()) } else { None };
    let target = Target { tier: tree::DOCUMENT_TIER, uri };
    let report = session.report(Selection {
        target,
        manifest: policies.manifest(),
        coverage: Default::default(),
        all_claims: false,
    })?;
    let cited =
        policies.texts().fold(Cited::default(), |cited, (uri, text)| cited.with_text(uri, text));
    let code =
        tree::conclude(&report, &session, &cited, common, || render::report(&report, &cited));
    // The process is about to end, which frees the findings faster than dropping them would.
    std::mem::forget((session, report));
    code
}

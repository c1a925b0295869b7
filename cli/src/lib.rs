//! Finds the statements in a repository that cannot all be true, and proves it.
//!
//! A [`Session`] keeps the findings of a tree current as it is edited, and [`run`] is the
//! `entailer` command. Each command is a source of facts and a view of findings.

mod adoption;
mod args;
mod checks;
mod claims;
mod code;
mod completions;
mod domain;
mod error;
mod examples;
mod fix;
mod formal;
mod formalize;
mod hosts;
mod interrupt;
mod library;
mod limits;
mod logic;
mod lsp;
mod mcp;
mod output;
mod progress;
mod publish;
mod render;
mod revisions;
mod team;
mod tree;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Arguments, Command};
pub use entailer_adapters::{Date, Edit};
pub use entailer_logic::Grade;
pub use entailer_report::{
    Basis, Explanation, Finding, FindingName, Label, LogicReport, Revision, Severity, Site, Step,
    Verdict,
};
pub use entailer_session::{Answer, Value};
pub use error::Error;
pub use library::{Checkpoint, Comparison, Fork, Options, Session};

/// Formulas are processed recursively, to a depth that the parser limits.
const STACK_BYTES: usize = 32 << 20;

/// Runs a command line, whose first item names the program, and returns its exit code.
pub fn run(command_line: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments = match Arguments::read(command_line) {
        Ok(arguments) => arguments,
        Err(usage) => {
            let _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    interrupt::tidy_up_on_signal();
    let limits = arguments.common.limits.for_a(arguments.run(), arguments.common.format());
    ExitCode::from(limits.enforce(|| dispatch(arguments)).unwrap_or_else(|error| {
        output::complain(&format!("error: {error}"));
        2
    }))
}

fn dispatch(Arguments { command, path, what_if, common }: Arguments) -> Result<u8, Error> {
    let here = || ".".into();
    let reads_proofs = matches!(command, Some(Command::Logic(logic::Command::Verify { .. })));
    if let Some(file) = common.proof_file.as_ref().filter(|_| !reads_proofs) {
        output::check_replaceable(file, "a proof file", &["refutations"])?;
    }
    match (command, path) {
        (Some(_), Some(path)) => {
            Err(Error::Input(format!("{} stands before the command; put it after", path.display())))
        }
        (Some(_), None) if what_if.note().is_some() => Err(Error::Input(
            "--assume and --without stand after the command: repo, markdown, query or why".into(),
        )),
        (Some(Command::Repo { dir, what_if }), _) if common.hosts.is_given() => {
            tree::shared(&dir.unwrap_or_else(here), &what_if, &common)
        }
        (None, dir) if common.hosts.is_given() => {
            tree::shared(&dir.unwrap_or_else(here), &what_if, &common)
        }
        _ if common.hosts.is_given() => {
            Err(Error::Input("only `repo` can be shared among processes with --hosts".into()))
        }
        (None, Some(file)) if file.is_file() => tree::markdown(&file, &what_if, &common),
        (None, dir) => tree::repo(&dir.unwrap_or_else(here), &what_if, &common),
        (Some(Command::Repo { dir, what_if }), _) => {
            tree::repo(&dir.unwrap_or_else(here), &what_if, &common)
        }
        (Some(Command::Markdown { file, what_if }), _) => tree::markdown(&file, &what_if, &common),
        (Some(Command::Claims { path }), _) => claims::run(&path.unwrap_or_else(here), &common),
        (Some(Command::Logic(command)), _) => logic::run(command, &common),
        (Some(Command::Revisions(command)), _) => revisions::run(command, &common),
        (Some(Command::Adoption(command)), _) => adoption::run(command, &common),
        (Some(Command::Code(command)), _) => code::run(command, &common),
        (Some(Command::Domain(command)), _) => domain::run(command, &common),
        (Some(Command::Formal(command)), _) => formal::run(command, &common),
        (Some(Command::Team(command)), _) => team::run(command, &common),
        (Some(Command::Formalize(arguments)), _) => formalize::run(&arguments, &common),
        (Some(Command::Mcp(arguments)), _) => mcp::run(&arguments, common),
        (Some(Command::Lsp { .. }), _) => lsp::run(&common),
        (Some(Command::Completions { shell }), _) => completions::run(shell),
        (Some(Command::Watch { dir }), _) => watch::run(&dir.unwrap_or_else(here), &common),
    }
}

//! `entailer formalize`: the one command that talks to a language model.

mod connection;
mod documents;
mod exchange;

use std::path::{Path, PathBuf};

use clap::Args;
use entailer_adapters::is_document;
use entailer_translator::{Failure, Planned, Prompt};
use entailer_verifier::{Argument, read_prompt};
use serde_json::json;

use self::connection::Connection;
use crate::args::{Common, Format};
use crate::logic::{self, Source};
use crate::publish::Cited;
use crate::{Error, output};

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// A folder or a Markdown file; any other file, or `-`, is taken as one argument
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Show what would be sent, and send nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    documents: documents::Flags,
    /// Take PATH as one argument, even if it is Markdown
    #[arg(long, conflicts_with = "documents", help_heading = "For an argument")]
    argument: bool,
    /// Keep its translation, which `prompt --file` checks without a model
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "documents",
        help_heading = "For an argument"
    )]
    save: Option<PathBuf>,
    #[command(flatten)]
    connection: Connection,
}

pub(crate) fn run(arguments: &Arguments, common: &Common) -> Result<u8, Error> {
    let path = &arguments.path;
    if arguments.argument || !path.is_dir() && !is_document(&path.to_string_lossy()) {
        return argument(arguments, common);
    }
    if arguments.save.is_some() || common.output.needs_report() {
        let why =
            "documents are translated into entailer.lock, and `entailer repo` reports on them";
        return Err(Error::Input(format!("--save and this format are for an argument: {why}")));
    }
    documents::run(arguments, common)
}

fn argument(arguments: &Arguments, common: &Common) -> Result<u8, Error> {
    let Source { name, text } = Source::read_document(&arguments.path)?;
    if arguments.documents.is_given() {
        return Err(Error::Input(format!("{name} is no folder or Markdown file, and has no lock")));
    }
    if text.trim().is_empty() {
        return Err(Error::Input(format!("{name} is empty")));
    }
    if arguments.dry_run {
        let question = Planned { file: name.into(), line: 1, prompt: Prompt::of_argument(&text) };
        return show(&[question], arguments, common);
    }
    let translator = arguments.connection.translator(common)?;
    let argument = match translator.argument(&text, &name) {
        Ok(Ok(translation)) => {
            let json = format!("{translation:#}\n");
            let save = |file: &Path| output::file(file, json.as_bytes());
            arguments.save.as_deref().map(save).transpose()?;
            read_prompt(&json, &name)?
        }
        Ok(Err(fault)) => {
            let incomplete =
                Some(format!("the model gave no translation that can be used ({fault})"));
            Argument { uri: Some(name.clone()), incomplete, ..Argument::default() }
        }
        Err(failure) => return Ok(complain(&failure)),
    };
    let verifier = logic::verifier(common);
    let report = verifier.check(&argument)?;
    logic::save_proofs(&verifier, common)?;
    logic::publish(&report, &Cited::default().with_text(&name, &text), common)
}

/// Returns the exit code.
fn complain(failure: &Failure) -> u8 {
    output::complain(&format!("error: {failure}"));
    match failure {
        Failure::Refused(_) => 2,
        Failure::Unavailable(_) => 3,
    }
}

/// What `--dry-run` prints.
fn show(questions: &[Planned], arguments: &Arguments, common: &Common) -> Result<u8, Error> {
    if common.format() == Format::Json {
        return output::json(
            &json!({ "schemaVersion": entailer_report::SCHEMA_VERSION, "questions": questions }),
        )
        .map(|_| 0);
    }
    let (mut text, mut shown) = (String::new(), Vec::new());
    for Planned { file, line, prompt: Prompt { task, system, turns, .. } } in questions {
        if !shown.contains(task) {
            text += &format!("The instructions for each {task}:\n\n{}\n\n", system.trim_end());
            shown.push(task);
        }
        text += &format!("{file}:{line}, {task}:\n{}\n\n", turns.join("\n"));
    }
    text += &match questions.len() {
        0 => "Nothing would be sent.\n".to_owned(),
        count => format!(
            "Nothing was sent. Questions: {count}, each of which takes up to {} samples, with their \
             repairs and a back-translation.\n",
            arguments.connection.settings().samples
        ),
    };
    output::text(&output::inert(&text)).map(|_| 0)
}

//! `entailer trope`, which has the output and exit codes of the format's own checker.

use std::path::Path;

use entailer_adapters::decode;
use entailer_report::SCHEMA_VERSION;
use serde::Serialize;

use crate::args::{Common, Format};
use crate::{Error, logic, output};

pub(super) const EXIT_CODES: &str = "Exit codes: 0 the floor is met, 1 it is not, 2 the document \
    is invalid, 3 it cannot be read, 64 no file is named.";
const NO_FILE: u8 = 64;

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
enum Answer {
    PSufficient,
    PInsufficient { witness: String, coordinate: String, reached: String, floor: String },
    ValidationFault { path: String, reason: String },
    IoError { reason: String },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Versioned<'a> {
    schema_version: &'static str,
    #[serde(flatten)]
    answer: &'a Answer,
}

pub(super) fn run(file: Option<&Path>, common: &Common) -> Result<u8, Error> {
    let Some(file) = file else {
        output::complain("usage: entailer trope [--json] FILE");
        return Ok(NO_FILE);
    };
    let answer = answer(file);
    let (code, fields) = match &answer {
        Answer::PSufficient => (0, vec!["p-sufficient".to_owned()]),
        Answer::PInsufficient { witness, coordinate, .. } => (
            1,
            vec![
                "p-insufficient".into(),
                format!("witness={witness}"),
                format!("coord={coordinate}"),
            ],
        ),
        Answer::ValidationFault { path, reason } => {
            (2, vec!["validation-fault".into(), format!("{path}: {reason}")])
        }
        Answer::IoError { reason } => (3, vec!["io-error".into(), reason.clone()]),
    };
    if common.format() == Format::Json {
        output::json(&Versioned { schema_version: SCHEMA_VERSION, answer: &answer })?;
    } else {
        // An id may hold anything, and the answer is one line of fields.
        let field = |text: &String| output::inert(&text.replace('\t', "\\t").replace('\n', "\\n"));
        output::text(&(fields.iter().map(field).collect::<Vec<_>>().join("\t") + "\n"))?;
    }
    Ok(code)
}

fn answer(file: &Path) -> Answer {
    let text = match logic::bytes_of(file).map(decode) {
        Ok(Ok(text)) => text,
        Ok(Err(cause)) => {
            return Answer::ValidationFault { path: "parse".into(), reason: cause.to_string() };
        }
        Err(cause) => {
            return Answer::IoError { reason: format!("cannot read {}: {cause}", file.display()) };
        }
    };
    match entailer_trope::check(&text) {
        Ok(None) => Answer::PSufficient,
        Ok(Some(witness)) => Answer::PInsufficient {
            coordinate: witness.coordinate.to_string(),
            reached: witness.reached.to_string(),
            floor: witness.floor.to_string(),
            witness: witness.edge,
        },
        Err(fault) => Answer::ValidationFault { path: fault.path, reason: fault.reason },
    }
}

//! The list of tools. Each is a function from its arguments to its result, and both schemas are
//! made from those types.

mod english;
mod formulas;
mod proof;
mod smtlib;
mod translation;
mod trees;

use std::sync::{Arc, LazyLock};

use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, schema_for};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::desk::Desk;
use crate::Error;

type Call = dyn Fn(JsonObject, &mut Desk) -> Result<Value, Error> + Send + Sync;

pub(super) struct Tool {
    pub name: &'static str,
    pub purpose: &'static str,
    pub call: Box<Call>,
    input: fn() -> Schema,
    output: fn() -> Schema,
    is_read_only: bool,
}

#[rustfmt::skip]
pub(super) static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| vec![
    Tool::new("check_validity", formulas::check_validity,
        "Prove that a conclusion follows from formulas, or give a counter-model."),
    Tool::new("check_consistency", formulas::check_consistency,
        "Find a minimal set of formulas that cannot all be true, or a model of them all."),
    Tool::new("classify_formula", formulas::classify_formula,
        "Say whether one formula is a tautology (VALID), a contradiction (INCONSISTENT) or contingent."),
    Tool::new("verify_smtlib", smtlib::verify_smtlib,
        "Put an SMT-LIB script to Z3. Commands that could read or write a file are refused."),
    Tool::new("render_proof", proof::render_proof,
        "Show the proof or the counter-model of an argument or a finding, as text or as a picture."),
    Tool::new("enumerate_repo_docs", trees::enumerate_repo_docs,
        "List the files of a folder that are read or left out, each with its role and the reason."),
    Tool::new("formalize_claim", english::formalize_claim,
        "Show the formulas that the built-in grammar reads in some English, without judging them."),
    Tool::new("evaluate_sentence", english::evaluate_sentence,
        "Classify one English sentence, if the grammar can read it."),
    Tool::new("evaluate_text", english::evaluate_text,
        "Check plain English statements or an argument, if the grammar can read them."),
    Tool::new("evaluate_argument", formulas::evaluate_argument,
        "Check an argument, or a set of them with scopes and aliases, given as syntax trees."
    ).taking(formulas::ir_arguments),
    Tool::new("evaluate_prompt", formulas::evaluate_prompt,
        "Check claims that you translated, with their words, supplied premises and rival readings."
    ).taking(entailer_verifier::prompt_schema),
    Tool::new("evaluate_markdown", trees::evaluate_markdown,
        "Check one Markdown document, from a file or as text."),
    Tool::new("evaluate_repo", trees::evaluate_repo,
        "Check a folder's docs against each other, its manifests and its code. A repeated call is cheap."),
    Tool::new("evaluate_pull_request", trees::evaluate_pull_request,
        "Show what a change introduced, fixed or left, between two git revisions or two folders."),
    Tool::new("evaluate_domain", trees::evaluate_domain,
        "Find the identifiers that fuse concepts which a lens keeps apart."),
    Tool::new("check_code_claims", trees::check_code_claims,
        "Hold a text, such as your summary of a change, against the code. Put names in backticks."),
    Tool::new("next_groups", translation::next_groups,
        "Get the next groups of a folder's sentences that may be about one thing, to translate together."),
    Tool::new("submit_translations", translation::submit_translations,
        "Hand in formulas for those sentences, and get the kernel's verdict on the folder."
    ).keeping(),
    Tool::new("what_if", trees::what_if,
        "Show what some more claims, fewer lines or edited files would do to the findings. Writes nothing."),
]);

impl Tool {
    fn new<Arguments, Output>(
        name: &'static str,
        run: fn(Arguments, &mut Desk) -> Result<Output, Error>,
        purpose: &'static str,
    ) -> Self
    where
        Arguments: DeserializeOwned + JsonSchema + 'static,
        Output: Serialize + JsonSchema + 'static,
    {
        let call = move |arguments: JsonObject, desk: &mut Desk| {
            let arguments = serde_path_to_error::deserialize(Value::Object(arguments))
                .map_err(|error| Error::Input(format!("bad arguments: {error}")))?;
            serde_json::to_value(run(arguments, desk)?)
                .map_err(|error| Error::Write("the result".to_owned(), error.into()))
        };
        let output = || {
            let settings = SchemaSettings::draft2020_12().for_serialize();
            settings.into_generator().into_root_schema_for::<Output>()
        };
        Self {
            name,
            purpose,
            call: Box::new(call),
            input: || schema_for!(Arguments),
            output,
            is_read_only: true,
        }
    }

    /// For a tool that hands its arguments on to a reader with a schema of its own.
    fn taking(self, input: fn() -> Schema) -> Self {
        Self { input, ..self }
    }

    /// For a tool that keeps what it is given.
    fn keeping(self) -> Self {
        Self { is_read_only: false, ..self }
    }

    pub fn definition(&self) -> rmcp::model::Tool {
        let object = |mut schema: Schema| {
            schema.remove("title");
            schema.insert("type".into(), "object".into());
            Arc::new(schema.as_object().cloned().unwrap_or_default())
        };
        rmcp::model::Tool::new(self.name, self.purpose, object((self.input)()))
            .with_raw_output_schema(object((self.output)()))
            .with_annotations(
                ToolAnnotations::new()
                    .read_only(self.is_read_only)
                    .destructive(false)
                    .open_world(false),
            )
    }
}

macro_rules! arguments {
    ($($item:item)*) => {$(
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        $item
    )*};
}
use arguments;

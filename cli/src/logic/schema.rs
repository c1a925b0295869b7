//! `entailer schema`: the JSON Schemas and the reference page, generated from the types.

use clap::ValueEnum;
use entailer_report::{
    Band, Basis, Check, DomainReport, Fallacy, FindingName, Fragment, Lack, LogicReport, Method,
    PremiseKind, Rank, Revision, Role, Severity, Verdict,
};
use entailer_verifier::{Replayed, ir_schema, prompt_schema};
use schemars::schema_for;

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum Subject {
    /// What `--json` prints
    #[default]
    Report,
    /// What `domain --json` prints
    Domain,
    /// What entailer.toml takes
    Config,
    /// What `--ir` takes: an argument or a claim set
    Ir,
    /// What `prompt --file` takes
    Prompt,
    /// A line of `watch --json`
    Revision,
    /// What `verify --json` prints
    Verification,
    /// The verdicts, severities and other closed lists, in Markdown
    Reference,
    /// Each check and each kind of finding, with examples, in Markdown
    Checks,
    /// The relations that rules and queries can name, in Markdown
    Relations,
    /// The skill that teaches an agent to use `entailer mcp`, in Markdown
    Skill,
}

pub(super) fn text(subject: Subject) -> String {
    let schema = match subject {
        Subject::Report => schema_for!(LogicReport),
        Subject::Domain => schema_for!(DomainReport),
        Subject::Config => return format!("{:#}\n", entailer_adapters::config::schema()),
        Subject::Ir => ir_schema(),
        Subject::Prompt => prompt_schema(),
        Subject::Revision => schema_for!(Revision),
        Subject::Verification => schema_for!(Vec<Replayed>),
        Subject::Reference => return reference(),
        Subject::Checks => return checks(),
        Subject::Relations => return crate::team::relations::reference(),
        Subject::Skill => return crate::mcp::skill(),
    };
    format!("{:#}\n", schema.as_value())
}

fn reference() -> String {
    macro_rules! tables {
        ($($title:literal: $list:ident,)*) => {[$({
            let rows = $list::ALL.iter().map(|it| format!("| `{it}` | {} |\n", it.meaning()));
            format!("\n## {}\n\n| Name | Meaning |\n|---|---|\n{}", $title, rows.collect::<String>())
        }),*]};
    }
    let tables = tables! {
        "Verdicts": Verdict,
        "Findings": FindingName,
        "Checks": Check,
        "What a history lacks": Lack,
        "Severities": Severity,
        "Ranks": Rank,
        "Fallacies": Fallacy,
        "Fragments": Fragment,
        "Roles": Role,
        "Kinds of premise": PremiseKind,
        "Methods": Method,
        "Steps of `why`": Basis,
        "Confidence bands": Band,
    };
    let introduction = "# Reference\n\nThe closed lists that reports draw on. `entailer schema \
        reference` generates this page, and\n`entailer schema` the JSON Schemas in \
        [schemas/](schemas/).\n";
    introduction.to_owned() + &tables.concat()
}

fn checks() -> String {
    let checks = Check::apart_from_findings().map(|it| (it.name(), it.guide()));
    let entries = checks.chain(FindingName::ALL.iter().map(|it| (it.name(), it.guide())));
    let entries = entries.map(|(name, guide)| {
        format!("\n## {name}\n\n{}\n\n{}\n", guide.description, guide.examples)
    });
    let introduction = "# Checks\n\nWhat `entailer explain` says of each check, and then of each kind of finding. \
                        `entailer schema checks`\ngenerates this page.\n";
    introduction.to_owned() + &String::from_iter(entries)
}

//! The file that accepts findings by their fingerprints.

use std::sync::Arc;

use entailer_base::data;
use entailer_base::data::{Form, Node};
use entailer_facts::Facts;
use entailer_facts::triage::{Accepted, Baseline};
use entailer_logic::{Name, Problem};
use entailer_workspace::config::MOST_OVERLAP;
use entailer_workspace::inquiry::Inquiry;
use serde_json::Value;

use crate::reader::{File, Format};

/// From the root.
pub const URI: &str = ".entailer/baseline.json";

const VERSION: u32 = 1;

pub(crate) fn format(uri: &str) -> Option<&'static Format> {
    (uri == URI).then_some(&Format {
        role: "baseline",
        reason: "the findings that are accepted",
        read,
    })
}

fn read(file: &File, _: &mut Inquiry, facts: &mut Facts) -> Result<(), String> {
    match parse(file.text) {
        Ok(baseline) => facts.triage.baseline = Some(Arc::new(baseline)),
        Err(problem) => facts.document.problems.push(problem),
    }
    Ok(())
}

pub(crate) fn parse(text: &str) -> Result<Baseline, Problem> {
    let (top, form) = (Node::from_json(text)?, Form::new(text));
    form.check_version(&top, VERSION)?;
    form.check_keys(&top, &["version", "overlap", "findings"])?;
    let list = form.required(&top, "findings")?;
    let data::Value::List(entries) = &list.value else {
        return Err(form.problem(&list.range, "expected a list"));
    };
    let entry = |node: &Node| {
        let fingerprint = Name::from(form.scalar(form.required(node, "fingerprint")?)?);
        let [file, name, why] = ["file", "name", "why"]
            .map(|key| node.at(&[key]).and_then(Node::text).unwrap_or_default().into());
        let files = node.at(&["files"]).map(|list| {
            list.items().iter().map(|file| form.scalar(file).map(Name::from)).collect()
        });
        let check = node.at(&["check"]).and_then(Node::text).map(Name::from);
        let entry = Accepted { fingerprint, check, files: files.transpose()?, file, name, why };
        Ok((entry.fingerprint.clone(), (entry, form.span(&node.range))))
    };
    let overlap = top.at(&["overlap"]).map(|node| form.number(node, 0, MOST_OVERLAP));
    Ok(Baseline {
        accepted: entries.iter().map(entry).collect::<Result<_, Problem>>()?,
        overlap: overlap.transpose()?.unwrap_or_default(),
    })
}

/// The file with these entries. It has a line for each and no line numbers, so that it changes only
/// when the findings do, and merges well.
pub fn text<'a>(entries: impl Iterator<Item = &'a Accepted>, overlap: usize) -> String {
    let line = |Accepted { fingerprint, files, check, file, name, why }: &Accepted| {
        let check = check
            .as_ref()
            .map(|it| format!(r#""check": {}, "#, Value::from(&**it)))
            .unwrap_or_default();
        let [file, name, fingerprint, why] =
            [file, name, fingerprint, why].map(|it| Value::from(&**it));
        let files = files.as_ref().map(|files| Value::from_iter(files.iter().map(Name::as_str)));
        let files = files.map(|files| format!(r#""files": {files}, "#)).unwrap_or_default();
        format!(
            r#"{{"file": {file}, "name": {name}, {check}"fingerprint": {fingerprint}, {files}"why": {why}}}"#
        )
    };
    let mut lines = Vec::from_iter(entries.map(line).map(|line| format!("\n    {line}")));
    lines.sort_unstable();
    let lines = lines.join(",");
    format!(
        "{{\n  \"version\": {VERSION},\n  \"overlap\": {overlap},\n  \"findings\": [{lines}\n  ]\n}}\n"
    )
}

/// Whether a run without history might not find the finding of this entry.
pub fn needs_history(entry: &Accepted) -> bool {
    entry.why.ends_with(crate::names::SINCE_WRITTEN)
}

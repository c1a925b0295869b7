//! The text view of the report on a sentence, an argument or a claim set.

use entailer_logic::Quoted;
use entailer_report::{Consistency, Details, FindingName, Judgement, LogicReport, NO_GLOSS, Role};
use entailer_views::{clash, headline, model_view, one_line, proof_view};

/// The first line is the verdict, and sections follow.
pub(crate) fn text(report: &LogicReport) -> String {
    let details = report.details();
    let mut page = Page(vec![format!("{}: {}", report.verdict(), headline(report))]);
    if let Some(fallacy) = details.fallacy {
        page.0.push(format!(
            "Fallacy: {}. {}",
            fallacy.name().replace('-', " "),
            fallacy.meaning()
        ));
    }
    page.section("Read as", formalization(details));
    evidence(&mut page, report);
    let glossed = details.symbol_dictionary.iter().filter(|entry| entry.gloss != NO_GLOSS);
    page.section("Symbols", glossed.map(|it| format!("{}: {}", Quoted(&it.symbol), it.gloss)));
    let flattened = details.flattened.iter().map(|it| {
        let kind = serde_json::json!(it.kind);
        format!("{}: {}", kind.as_str().unwrap_or_default(), it.text)
    });
    page.section("Left out or simplified", flattened);
    let lints = details.findings.iter().filter(|finding| finding.name == FindingName::IrLint);
    page.section("Warnings", lints.map(|finding| finding.why.clone()));
    page.section("Notes", details.notes.iter().cloned());
    if matches!(report.judgement(), Judgement::Valid { .. } | Judgement::Gap { .. }) {
        let risks = details.soundness_risk.iter().map(|risk| risk.note.clone());
        page.section("Not decided: whether the premises are true", risks);
    }
    if !matches!(report.judgement(), Judgement::Unknown { .. }) {
        let (band, reason) = report.confidence();
        page.0.push(format!("\nConfidence {band}: {reason}."));
    }
    page.0.join("\n") + "\n"
}

struct Page(Vec<String>);

impl Page {
    fn section(&mut self, title: &str, lines: impl IntoIterator<Item = String>) {
        let lines: Vec<String> =
            lines.into_iter().map(|it| format!("  {}", one_line(&it))).collect();
        if !lines.is_empty() {
            self.0.push(format!("\n{}", one_line(title)));
            self.0.extend(lines);
        }
    }
}

fn formalization(details: &Details) -> Vec<String> {
    let width = details.formalization.iter().map(|it| it.id.chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for entry in &details.formalization {
        let supplied = if entry.role == Role::Supplied { "  (supplied)" } else { "" };
        let place = entry.source.as_ref().map(|site| format!("  [{site}]")).unwrap_or_default();
        let is_formal =
            entailer_logic::syntax::formula(&entry.english).as_ref() == Ok(&entry.formal);
        if is_formal {
            lines.push(format!("{:width$}  {}{supplied}{place}", entry.id, entry.formal));
        } else {
            lines.push(format!("{:width$}  {}{supplied}{place}", entry.id, entry.english));
            lines.push(format!("{:width$}    {}", "", entry.formal));
        }
    }
    lines
}

fn evidence(page: &mut Page, report: &LogicReport) {
    let details = report.details();
    let entries = &details.formalization;
    let model = |model| model_view::lines(model, &details.symbol_dictionary);
    let refutation = |proof, subset: &[usize]| {
        proof_view::lines(proof, &Vec::from_iter(subset.iter().map(|&at| &entries[at])))
    };
    let denial = "Proof: deny the conclusion, and every case is absurd";
    match report.judgement() {
        Judgement::Valid { proof, .. } => {
            let stated = entries.iter().filter(|entry| entry.role != Role::Supplied);
            page.section(denial, proof_view::lines(proof, &Vec::from_iter(stated)));
        }
        Judgement::Invalid { counter_model } | Judgement::NonSequitur { counter_model, .. } => {
            page.section("Counter-model", model(counter_model));
        }
        Judgement::Gap { proof, counter_model, .. } => {
            page.section("Counter-model without the supplied premises", model(counter_model));
            page.section(denial, proof_view::lines(proof, &Vec::from_iter(entries)));
        }
        Judgement::Inconsistent { subset, proof } if details.conflicts.is_empty() => {
            page.section("Proof", refutation(proof, subset));
        }
        Judgement::NoIssueFound { consistency: Consistency::Sat(Some(found)) } => {
            page.section("One way for it all to hold", model(found));
        }
        _ => {}
    }
    for conflict in &details.conflicts {
        let title = format!("Proof that {}", clash(details, &conflict.subset));
        page.section(&title, refutation(&conflict.proof, &conflict.subset));
    }
}

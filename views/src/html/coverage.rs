//! What was read and how, and what was not.

use std::collections::BTreeMap;

use entailer_logic::{Grade, Quoted};
use entailer_report::{
    CodeStatus, Details, Formalized, Judgement, LogicReport, ManifestEntry, Role, Soundness,
};

use super::parts::{badge, code, list, message, table};
use crate::look::Look;
use crate::markup::{Markup, markup};
use crate::picture::claim_name;
use crate::words;

pub(super) fn reading(details: &Details, is_argument: bool) -> Markup {
    let claim = |entry: &Formalized| {
        let tags = [
            (entry.role == Role::Supplied).then(|| badge(Look::Plain, "supplied")),
            (entry.role == Role::Conclusion).then(|| badge(Look::Plain, "conclusion")),
            (entry.grade == Grade::Model)
                .then(|| badge(Look::Translated, &Look::Translated.label())),
        ];
        let name = match &entry.source {
            Some(site) if !is_argument => site.to_string(),
            _ => claim_name(entry),
        };
        let english = words::english(entry).map(|it| markup!("<div>{}</div>", message(it)));
        [
            code(name),
            markup!("{}{}", english, code(&entry.formal)),
            tags.into_iter().flatten().collect(),
        ]
    };
    let glossed =
        details.symbol_dictionary.iter().filter_map(|it| Some((&it.symbol, words::gloss(it)?)));
    Markup::from_iter([
        table("Formulas", ["Claim", "Reading", ""], &details.formalization, claim),
        table("Symbols", ["Symbol", "Meaning"], glossed, |(symbol, gloss)| {
            [code(Quoted(symbol)), message(gloss)]
        }),
    ])
}

pub(super) fn code_claims(details: &Details) -> Markup {
    let mut claims = Vec::from_iter(details.code_claims.iter().flatten());
    claims.sort_by_key(|claim| claim.status != CodeStatus::Contradicted);
    table("Claims", ["Status", "Claim", "Where", "Evidence"], claims, |claim| {
        let look = match claim.status {
            CodeStatus::Supported => Look::Holds,
            CodeStatus::Contradicted => Look::Fails,
            CodeStatus::Unverifiable => Look::Inconclusive,
        };
        let evidence = list("bare", claim.evidence.iter().take(5).map(code));
        let status = badge(look, &look.mark(&claim.status.name().to_lowercase()));
        let said =
            markup!(r#"{}<div class="quiet">{}</div>"#, message(&claim.text), message(&claim.why));
        [status, said, code(&claim.site), evidence]
    })
}

pub(super) fn requirements(details: &Details) -> Markup {
    table(
        "Steps of pipelines",
        ["Status", "Step", "Requires", "Where"],
        &details.requirements,
        |it| {
            let (look, status, reason) = match &it.soundness {
                Soundness::Sound { .. } => (Look::Holds, "sound", None),
                Soundness::Unsound { .. } => (Look::Fails, "unsound", None),
                Soundness::Undecided { reason } => {
                    (Look::Inconclusive, "undecided", Some(message(reason)))
                }
            };
            let step = markup!("{} › {}", it.pipeline, it.step);
            [
                badge(look, &look.mark(status)),
                step,
                markup!("{} {}", code(&it.requires), reason),
                code(&it.site),
            ]
        },
    )
}

pub(super) fn notes(report: &LogicReport) -> Markup {
    let details = report.details();
    let fallacy = details
        .fallacy
        .map(|it| format!("Fallacy: {}. {}", it.name().replace('-', " "), it.meaning()));
    let is_proved = matches!(report.judgement(), Judgement::Valid { .. } | Judgement::Gap { .. });
    let risks = details.soundness_risk.iter().filter(|_| is_proved).map(|risk| &risk.note);
    let notes = fallacy.iter().chain(&details.notes).chain(risks);
    list("panel remarks", notes.map(|note| message(note)))
}

pub(super) fn coverage(details: &Details) -> Markup {
    let files = details.selection_manifest.as_deref().unwrap_or_default();
    let lines = details.coverage_caveat.iter().flat_map(|it| it.lines());
    let caveat = Markup::from_iter(lines.map(|it| markup!("<p>{}</p>", message(it))));
    let checks = details.coverage.iter().flat_map(|it| &it.checks);
    let endings = details.coverage.iter().flat_map(|it| &it.unread);
    let (read, unread): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.included);
    let file = |it: &ManifestEntry| [code(&it.uri), markup!("{}", it.role), message(&it.reason)];
    Markup::from_iter([
        markup!("{}{}", caveat, roles(files))
            .within(|it| markup!(r#"<div class="panel padded">{}</div>"#, it)),
        table(
            "What was compared",
            ["Check", "Compared", "Left alone", "Undecidable"],
            checks,
            |(check, it)| {
                let [compared, left_alone, undecidable] =
                    [it.compared, it.left_alone, it.undecidable].map(|count| markup!("{}", count));
                [code(check), compared, left_alone, undecidable]
            },
        ),
        table("Kinds of file not read", ["Ending", "Files", "Why"], endings, |it| {
            [code(&it.ending), markup!("{}", it.files), message(&it.reason)]
        }),
        table("Files not read", ["File", "Role", "Why"], unread, file),
        table("Files read", ["File", "Role", "Why"], read, file),
        table("Statements not checked", ["Where", "Why"], &details.unchecked, |it| {
            [code(&it.site), message(&it.reason)]
        }),
        table("Left out or simplified", ["Text", "Kind"], &details.flattened, |it| {
            [message(&it.text), markup!("{}", serde_json::json!(it.kind).as_str())]
        }),
    ])
}

/// A bar for each role, as long as its share of the files.
fn roles(files: &[ManifestEntry]) -> Markup {
    let mut counts: BTreeMap<(bool, &str), usize> = BTreeMap::new();
    files.iter().for_each(|file| *counts.entry((!file.included, &file.role)).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&((is_unread, _), count)| (is_unread, std::cmp::Reverse(count)));
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let bar = |((is_unread, role), count): ((bool, &str), usize)| {
        markup!(
            r#"<dt>{}</dt><dd><span class="bar{}" style="width:{}%"></span>{}{}</dd>"#,
            role,
            is_unread.then_some(" unread"),
            (count * 80).div_ceil(most),
            count,
            is_unread.then_some(" not read"),
        )
    };
    Markup::from_iter(counts.into_iter().map(bar))
        .within(|bars| markup!(r#"<dl class="bars">{}</dl>"#, bars))
}

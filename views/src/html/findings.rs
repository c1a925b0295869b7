//! A card for each finding, with its sides as they stand in their files, and the filters.

use std::collections::{BTreeMap, HashMap};

use entailer_logic::Grade;
use entailer_report::{Change, Finding, Site, Suppressed};

use super::evidence;
use super::parts::{badge, code, list, message, omitted, table};
use crate::look::Look;
use crate::markup::{Markup, markup};
use crate::picture::Gallery;
use crate::text::{first, one_line};
use crate::{View, words};

const MOST_FINDINGS: usize = 2000;
/// Pictures are most of a page's size.
const MOST_ILLUSTRATED: usize = 100;
const MOST_SITES: usize = 24;

impl View<'_> {
    pub(super) fn findings(&self, gallery: &Gallery) -> Markup {
        let (findings, more) = first(&gallery.findings, MOST_FINDINGS);
        let numbers: HashMap<&str, usize> =
            findings.iter().map(|it| &*it.fingerprint).zip(1..).collect();
        let cards = findings.iter().enumerate().map(|(index, finding)| {
            // The evidence for an argument has a section of its own.
            let is_illustrated = index < MOST_ILLUSTRATED && !words::is_argument(self.report);
            let evidence = is_illustrated.then(|| evidence::of_finding(gallery, index));
            let cause =
                finding.cause.as_deref().and_then(|cause| Some((cause, *numbers.get(cause)?)));
            self.card(index + 1, finding, cause, evidence)
        });
        let filters = (findings.len() > 1).then(|| filters(findings));
        Markup::from_iter(cards).within(|cards| {
            let none =
                markup!(r#"<p id="none" class="panel omitted" hidden>No finding matches.</p>"#);
            markup!("{}{}{}{}", filters, cards, none, omitted(more, "finding"))
        })
    }

    fn card(
        &self,
        number: usize,
        finding: &Finding,
        cause: Option<(&str, usize)>,
        evidence: Option<Markup>,
    ) -> Markup {
        let (look, is_translated) = (Look::of(finding), finding.grade == Grade::Model);
        let tags = [
            Some(badge(look, &look.label())),
            is_translated.then(|| badge(Look::Translated, &Look::Translated.label())),
            Some(markup!(r#"<code class="name">{}</code>"#, finding.title())),
            finding.change.map(|change| badge(Look::Plain, change.name())),
        ];
        let (sites, more) = first(&finding.sites, MOST_SITES);
        let files = sites.chunk_by(|a, b| a.uri == b.uri).map(|sites| self.file(sites));
        let cause = cause.map(|(id, number)| {
            markup!(r##"It follows from <a href="#f-{}">finding {}</a>."##, id, number)
        });
        let remarks = words::remarks(finding);
        let notes = cause.into_iter().chain(remarks.iter().map(|note| message(note)));
        let help = finding
            .help
            .as_ref()
            .map(|it| markup!(r#"<p class="help"><b>Help</b> {}</p>"#, message(it)));
        markup!(
            r##"<article class="finding panel {0}{1}" id="f-{2}" data-look="{0}{1}" data-name="{3}" data-change="{4}"><div class="said">
<div class="tags"><a class="number" href="#f-{2}">{5}</a>{6}<span class="grade">{7} · {8}</span></div>
<h3>{9}</h3>{10}{11}{12}{13}</div>{14}</article>
"##,
            look.class(),
            is_translated.then_some(" translated"),
            finding.fingerprint,
            finding.title(),
            finding.change.map(Change::name),
            number,
            Markup::from_iter(tags.into_iter().flatten()),
            finding.severity.name(),
            finding.grade.to_string(),
            message(&finding.why),
            Markup::from_iter(files),
            omitted(more, "place"),
            list("notes", notes),
            help,
            evidence,
        )
    }

    /// `sites` are all in one file.
    fn file(&self, sites: &[Site]) -> Markup {
        let rows = self.excerpt(sites, 1);
        let mut previous = None;
        let rows = rows.iter().map(|row| {
            let follows_gap = previous.replace(row.number).is_some_and(|it| it + 2 < row.number);
            let stretches = row.stretches.iter().map(|(text, is_marked)| match is_marked {
                true => markup!("<mark>{}</mark>", text),
                false => markup!("{}", text),
            });
            let notes = row.notes.iter().map(|note| markup!(r#"<span class="read">{}</span>"#, one_line(note)));
            markup!(
                r#"<div class="line{}{}"><span class="at">{}</span><span class="text">{}{}</span></div>"#,
                row.is_marked().then_some(" marked"),
                follows_gap.then_some(" gap"),
                row.number,
                Markup::from_iter(stretches),
                Markup::from_iter(notes),
            )
        });
        let place = sites.first().map(|site| one_line(&self.place(site)));
        markup!(
            r#"<figure class="source"><figcaption>{}</figcaption>{}</figure>"#,
            place,
            Markup::from_iter(rows)
        )
    }

    pub(super) fn suppressed_table(&self) -> Markup {
        let (title, suppressed) =
            ("Findings that hold, but were accepted", &self.report.details().suppressed);
        table(title, ["Finding", "Where", "Accepted by", "Reason"], suppressed, |it| {
            let Suppressed { finding, by, reason } = it;
            let what = markup!("<div>{}</div>{}", message(&finding.why), code(finding.title()));
            [what, code(self.place(&finding.location)), code(self.place(by)), message(reason)]
        })
    }

    pub(super) fn fixed_table(&self) -> Markup {
        let fixed = self.report.details().delta.iter().flat_map(|delta| &delta.fixed_findings);
        table("Findings that the change removed", ["Finding", "Why", "In the base"], fixed, |it| {
            [code(&it.name), message(&it.why), code(self.place(&it.location))]
        })
    }
}

/// Hidden until the script, which alone can work them, has run.
fn filters(findings: &[&Finding]) -> Markup {
    let titles = Vec::from_iter(findings.iter().map(|it| it.title()));
    let has = |finding: &Finding, look| match look {
        Look::Translated => finding.grade == Grade::Model,
        _ => Look::of(finding) == look,
    };
    let chips = Look::MARKED.into_iter().filter_map(|look| {
        let count = findings.iter().filter(|finding| has(finding, look)).count();
        (count > 0).then(|| {
            markup!(
                r#"<button type="button" class="badge {0}" data-look="{0}" aria-pressed="false">{1} <b>{2}</b></button>"#,
                look.class(), look.label(), count
            )
        })
    });
    markup!(
        r#"<form id="filters" hidden><input type="search" name="words" placeholder="Filter by file or words" aria-label="Filter the findings">{}{}{}<output></output></form>"#,
        menu("name", "Every kind", titles.iter().map(String::as_str)),
        menu("change", "New and old", findings.iter().filter_map(|it| it.change.map(Change::name))),
        Markup::from_iter(chips),
    )
}

/// A choice among `values`, if they differ.
fn menu<'a>(name: &str, all: &str, values: impl Iterator<Item = &'a str>) -> Option<Markup> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let options = counts
        .iter()
        .map(|(value, count)| markup!(r#"<option value="{0}">{0} ({1})</option>"#, value, count));
    (counts.len() > 1).then(|| {
        markup!(
            r#"<select name="{0}" aria-label="Filter by {0}"><option value="">{1}</option>{2}</select>"#,
            name, all, Markup::from_iter(options)
        )
    })
}

//! One HTML file that needs nothing else, and reads without its script.

mod coverage;
mod evidence;
mod findings;
pub(crate) mod fleet;
mod parts;

use entailer_report::{HONESTY_CONTRACT, SCHEMA_VERSION, Verdict};

use self::parts::{badge, message};
use crate::look::Look;
use crate::markup::{Markup, markup};
use crate::picture::{Gallery, page_styles};
use crate::{View, words};

const STYLES: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// Whatever a checked file says, the page fetches nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
    base-uri 'none'; form-action 'none'";

impl View<'_> {
    pub fn html(&self) -> String {
        let (report, gallery) = (self.report, Gallery::new(self.report));
        let details = report.details();
        let is_argument = words::is_argument(report);
        let mut sections = vec![
            ("findings", "Findings", self.findings(&gallery)),
            ("fixed", "Fixed", self.fixed_table()),
            ("suppressed", "Suppressed", self.suppressed_table()),
            ("evidence", "Evidence", evidence::of_verdict(report, &gallery)),
            ("code", "Claims about the code", coverage::code_claims(details)),
            ("requirements", "Requirements", coverage::requirements(details)),
            ("reading", "Read as", coverage::reading(details, is_argument)),
            ("notes", "Notes", coverage::notes(report)),
            ("coverage", "Coverage", coverage::coverage(details)),
            ("legend", "Legend", legend()),
        ];
        if is_argument {
            sections.sort_by_key(|(id, ..)| (*id != "reading", *id != "evidence"));
        }
        sections.retain(|(.., body)| !body.is_empty());
        let origin = self.files.origin().map(|it| it.0 + ": ").unwrap_or_default();
        page(&(origin + report.verdict().name()), self.header(), &sections, &words::stamp(report))
    }

    fn header(&self) -> Markup {
        let (report, details) = (self.report, self.report.details());
        let look = match report.verdict() {
            Verdict::Unknown => Look::Inconclusive,
            _ if report.exit_code() == 0 => Look::Holds,
            _ => Look::Fails,
        };
        let target = match self.files.origin() {
            Some((name, commit)) => Some(markup!(
                "{}{}",
                parts::code(name),
                commit.map(|it| markup!(" at {}", parts::code(it)))
            )),
            None => details.target.uri.as_ref().filter(|uri| *uri != ".").map(parts::code),
        };
        let loosened = words::loosened(details)
            .into_iter()
            .map(|it| markup!("<p><strong>{}</strong></p>", message(&it)));
        let doubt = self.unexplained_doubt().filter(|_| !words::is_argument(report));
        let (band, reason) = report.confidence();
        let confidence = match look {
            Look::Inconclusive => doubt.map(|reason| markup!("<p>{}</p>", message(reason))),
            _ => Some(markup!("<p>Confidence {}: {}.</p>", band.name(), reason)),
        };
        markup!(
            r#"<header class="verdict {}"><div><div class="eyebrow">{}{}</div><h1>{}</h1>{}{}</div>{}</header>"#,
            look.class(),
            badge(look, &look.mark(report.verdict().name())),
            target,
            message(&parts::capitalised(&words::gist(report))),
            Markup::from_iter(loosened),
            confidence,
            self.figures().within(|figures| markup!(r#"<dl class="figures">{}</dl>"#, figures)),
        )
    }

    /// The few numbers that say most.
    fn figures(&self) -> Markup {
        let details = self.report.details();
        let count = |look| details.findings.iter().filter(|it| Look::of(it) == look).count();
        let mut figures = match &details.delta {
            Some(delta) => vec![
                (delta.introduced, Look::Fails, "introduced"),
                (delta.fixed, Look::Holds, "fixed"),
                (delta.pre_existing, Look::Warns, "pre-existing"),
            ],
            None => [
                (Look::Fails, "failing"),
                (Look::Warns, "worth a look"),
                (Look::Inconclusive, "inconclusive"),
                (Look::Hint, if count(Look::Hint) == 1 { "hint" } else { "hints" }),
            ]
            .map(|(look, name)| (count(look), look, name))
            .into_iter()
            .filter(|&(count, ..)| count > 0 && !words::is_argument(self.report))
            .collect(),
        };
        figures.extend(details.selection_manifest.as_ref().map(|files| {
            let read = files.iter().filter(|file| file.included).count();
            (read, Look::Plain, if read == 1 { "file read" } else { "files read" })
        }));
        let figure = |(count, look, name): (usize, Look, &str)| {
            let look = if count == 0 { Look::Plain } else { look };
            markup!(r#"<div class="{}"><dt>{}</dt><dd>{}</dd></div>"#, look.class(), name, count)
        };
        figures.into_iter().map(figure).collect()
    }
}

/// Each section has its id, its title and its body.
fn page(title: &str, header: Markup, sections: &[(&str, &str, Markup)], stamp: &str) -> String {
    let links =
        sections.iter().map(|(id, title, _)| markup!(r##"<a href="#{}">{}</a>"##, id, title));
    let bodies = sections.iter().map(|(id, title, body)| {
        markup!("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, body)
    });
    markup!(
            r#"<!doctype html>
<html lang="en" data-schema-version="{}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{}">
<title>{} · Entailer</title>
<style>
{}</style>
</head>
<body>
<nav><span class="brand"><b>⊨</b> Entailer</span><div class="links">{}</div><button id="theme" type="button" hidden>Light / dark</button></nav>
<main>
{}
{}</main>
<footer><p>{}</p><p class="stamp">{}</p></footer>
<script>
{}</script>
</body>
</html>
"#,
            SCHEMA_VERSION,
            POLICY,
            title,
            Markup::trusted(page_styles() + STYLES),
            Markup::from_iter(links),
            header,
            Markup::from_iter(bodies),
            HONESTY_CONTRACT,
            stamp,
            Markup::trusted(SCRIPT),
        )
        .into()
}

fn legend() -> Markup {
    let entry = |look: Look| {
        markup!("<div><dt>{}</dt><dd>{}</dd></div>", badge(look, &look.label()), look.meaning())
    };
    markup!(r#"<dl class="legend panel">{}</dl>"#, Markup::from_iter(Look::MARKED.map(entry)))
}

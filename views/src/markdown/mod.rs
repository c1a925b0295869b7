//! Markdown for a comment on a pull request, or the summary of a job.

mod escape;

use std::fmt::Write;

use entailer_logic::Grade;
use entailer_report::{Change, CodeStatus, Finding, Role, Site, Verdict};

use self::escape::{code, fenced, prose};
use crate::look::Look;
use crate::picture::{Gallery, PictureKind};
use crate::text::{clipped, counted, first, one_line};
use crate::view::ranked;
use crate::{View, words};

/// By this a bot finds its own comment, to update it.
const MARKER: &str = "<!-- entailer-report v1 -->";
/// GitHub takes 65,536 characters, of which none is less than a byte.
const MOST_BYTES: usize = 65_000;
/// The rest of a comment is kept for a line on each further finding.
const MOST_BYTES_IN_FULL: usize = 40_000;
const MOST_IN_FULL: usize = 15;
const MOST_LISTED: usize = 8;

impl View<'_> {
    pub fn markdown(&self) -> String {
        let (mut text, ending) = (self.heading(), self.ending());
        let room = MOST_BYTES - ending.len();
        if words::is_argument(self.report) {
            add_within(&mut text, MOST_BYTES_IN_FULL / 2, &self.reading());
        }
        self.add_findings(&mut text, room);
        for extra in [self.fixed(), self.code_claims(), self.evidence(), self.notes()] {
            add_within(&mut text, room, &extra);
        }
        text + &ending
    }

    fn heading(&self) -> String {
        let sign = match self.report.verdict() {
            Verdict::Unknown => "❔",
            _ if self.report.exit_code() == 0 => "✅",
            _ => "❌",
        };
        let (verdict, gist) = (self.report.verdict(), prose(&words::gist(self.report)));
        let mut text = format!("{MARKER}\n## {sign} Entailer\n\n**{verdict}**: {gist}\n");
        for line in first(&words::loosened(self.report.details()), MOST_IN_FULL).0 {
            let _ = writeln!(text, "\n> ⚠️ {}", prose(&clipped(line, 300)));
        }
        if let Some(reason) = self.unexplained_doubt().filter(|_| !words::is_argument(self.report))
        {
            let _ = writeln!(text, "\nUndecided: {}", prose(reason));
        }
        if let Some(delta) = &self.report.details().delta {
            let _ = writeln!(text, "\n{}", words::changes(delta));
        }
        text
    }

    fn ending(&self) -> String {
        let caveat = self.report.details().coverage_caveat.as_deref();
        let caveat: String =
            caveat.into_iter().flat_map(str::lines).map(|it| prose(it) + "<br>").collect();
        format!("\n---\n\n<sub>{caveat}{}</sub>\n", prose(&words::stamp(self.report)))
    }

    fn reading(&self) -> String {
        let (entries, more) = first(&self.report.details().formalization, 5 * MOST_LISTED);
        let items = entries.iter().map(|entry| {
            let mut parts = vec![code(&entry.id)];
            parts.extend((entry.role == Role::Supplied).then(|| "(supplied)".to_owned()));
            parts.extend((entry.grade == Grade::Model).then(|| Look::Translated.label()));
            parts.extend(words::english(entry).map(prose));
            parts.push(code(&entry.formal.to_string()));
            parts.join(" ")
        });
        format!("\n### Read as\n\n{}", list(items, more))
    }

    fn add_findings(&self, text: &mut String, room: usize) {
        let findings = ranked(self.report);
        let mut section = None;
        for (index, finding) in findings.iter().enumerate() {
            let title = match finding.change {
                Some(Change::Introduced) => "Introduced",
                Some(Change::PreExisting) => "Pre-existing",
                None => "Findings",
            };
            let heading = match section.replace(title) {
                Some(earlier) if earlier == title => String::new(),
                _ => format!("\n### {title}\n\n"),
            };
            // What was there before, and stops nothing, is not this change's business.
            let is_excused = finding.change == Some(Change::PreExisting) && !finding.gates;
            let is_brief = is_excused
                || finding.cause.is_some()
                || index >= MOST_IN_FULL
                || !add_within(
                    text,
                    MOST_BYTES_IN_FULL,
                    &(heading.clone() + &self.in_full(finding)),
                );
            let left = findings.len() - index;
            let cut = format!(
                "\n**{} would not fit in a comment.** `--json` has them all.\n",
                counted(left, "more finding")
            );
            let line = || format!("{heading}- {}\n", self.in_brief(finding));
            if is_brief && !add_within(text, room - cut.len(), &line()) {
                return text.push_str(&cut);
            }
        }
    }

    fn in_brief(&self, finding: &Finding) -> String {
        format!("{} ({})", title(finding), code(&self.place(&finding.location)))
    }

    fn in_full(&self, finding: &Finding) -> String {
        let mut text = format!("#### {}\n\n", title(finding));
        let (sites, more) = first(&finding.sites, MOST_LISTED);
        text.extend(sites.chunk_by(|a, b| a.uri == b.uri).map(|sites| self.quotation(sites)));
        if more > 0 {
            let _ = writeln!(text, "And {}.\n", counted(more, "more place"));
        }
        let notes = words::remarks(finding).into_iter().map(|it| format!("Note: {}", prose(&it)));
        let help = finding.help.iter().map(|it| format!("**Help:** {}", prose(it)));
        text.extend(notes.chain(help).map(|line| format!("> {line}  \n")));
        text.trim_end().to_owned() + "\n\n"
    }

    /// `sites` are all in one file.
    fn quotation(&self, sites: &[Site]) -> String {
        let rows = self.excerpt(sites, 0);
        let width = rows.iter().map(|row| row.number.to_string().len()).max().unwrap_or(0);
        let mut lines = String::new();
        for row in rows {
            let notes = row.notes.iter().map(|note| one_line(note));
            let source = (!row.stretches.is_empty()).then(|| row.text());
            for (index, text) in source.into_iter().chain(notes).enumerate() {
                let _ = match index {
                    0 => writeln!(lines, "{:width$} │ {text}", row.number),
                    _ => writeln!(lines, "{:width$} ╰ {text}", ""),
                };
            }
        }
        let place = sites.first().map(|site| code(&self.place(site))).unwrap_or_default();
        format!("{place}\n{}\n", if lines.is_empty() { lines } else { fenced("text", &lines) })
    }

    fn fixed(&self) -> String {
        let Some(delta) = &self.report.details().delta else { return String::new() };
        let (fixed, more) = first(&delta.fixed_findings, 3 * MOST_LISTED);
        let line = |it: &Finding| {
            let (name, place) = (code(&it.title()), code(&self.place(&it.location)));
            format!("✅ {name}: {} ({place})", prose(&it.why))
        };
        match list(fixed.iter().map(line), more) {
            none if none.is_empty() => none,
            items => format!("\n### Fixed\n\n{items}"),
        }
    }

    fn code_claims(&self) -> String {
        let claims = self.report.details().code_claims.as_deref().unwrap_or_default();
        let tally = |status: &CodeStatus| {
            let count = claims.iter().filter(|claim| claim.status == *status).count();
            format!("{count} {}", status.name().to_lowercase())
        };
        match claims {
            [] => String::new(),
            _ => format!(
                "\nClaims about the code: {}.\n",
                Vec::from_iter(CodeStatus::ALL.iter().map(tally)).join(", ")
            ),
        }
    }

    /// The one picture that says most, folded away.
    fn evidence(&self) -> String {
        let gallery = Gallery::new(self.report);
        let (picture, source) = if words::is_argument(self.report) {
            let kinds = [PictureKind::CounterModel, PictureKind::Tableau, PictureKind::TruthTable];
            let picture = kinds.into_iter().find_map(|kind| gallery.of_verdict(kind).ok());
            let Some(picture) = picture else { return String::new() };
            (picture.kind(), fenced("text", &picture.text()))
        } else {
            let picture = gallery.of_verdict(PictureKind::ClaimGraph).ok();
            let Some(picture) = picture.filter(|_| gallery.spans_files()) else {
                return String::new();
            };
            (picture.kind(), fenced("mermaid", &picture.mermaid()))
        };
        folded(picture.title(), &source)
    }

    fn notes(&self) -> String {
        let details = self.report.details();
        let fallacy = details.fallacy.map(|it| format!("{it}: {}", it.meaning()));
        let skipped = words::skipped(details);
        let notes: Vec<&String> = fallacy.iter().chain(&details.notes).chain(&skipped).collect();
        let (notes, more) = first(&notes, 3 * MOST_LISTED);
        match list(notes.iter().map(|note| format!("Note: {}", prose(note))), more) {
            none if none.is_empty() => none,
            items => folded("Notes", &items),
        }
    }
}

fn title(finding: &Finding) -> String {
    let look = Look::of(finding);
    let (sign, kind) = match look {
        Look::Fails => ("❌", ""),
        Look::Inconclusive => ("❔", " (inconclusive)"),
        Look::Hint => ("💡", " (hint)"),
        _ => ("⚠️", ""),
    };
    let translated =
        (finding.grade == Grade::Model).then(|| format!(" {}", Look::Translated.label()));
    let (name, why) = (code(&finding.title()), prose(&finding.why));
    format!("{sign} {name}{kind}{}: {why}", translated.unwrap_or_default())
}

fn list(items: impl Iterator<Item = String>, more: usize) -> String {
    let items = items.chain((more > 0).then(|| format!("and {more} more")));
    items.map(|item| format!("- {item}\n")).collect()
}

fn folded(summary: &'static str, body: &str) -> String {
    format!("\n<details><summary>{summary}</summary>\n\n{body}\n</details>\n")
}

/// Adds all of `part` or none, so that no fence is ever left open.
fn add_within(text: &mut String, limit: usize, part: &str) -> bool {
    let fits = text.len() + part.len() <= limit;
    if fits {
        text.push_str(part);
    }
    fits
}

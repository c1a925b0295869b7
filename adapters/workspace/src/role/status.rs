//! What a document says about its own standing.

use std::ops::Range;

use entailer_base::lines::lines_with_ends;

use super::Role;
use entailer_base::uri::is_version;

const RETIRED: [&str; 8] = [
    "superseded",
    "superceded",
    "deprecated",
    "obsolete",
    "rejected",
    "withdrawn",
    "outdated",
    "archived",
];

/// A status or a notice near the top that says that the document is not in force.
pub(super) fn status(text: &str) -> Option<(Role, &'static str)> {
    let retired = |value: &str| RETIRED.into_iter().find(|word| after(value, word).is_some());
    let field = status_field(text).and_then(|range| text.get(range));
    let notices = || {
        opening(text).find_map(|(_, line)| {
            let line = ["note", "warning", "important"]
                .iter()
                .find_map(|it| after(line, it))
                .map_or(line, bare);
            let subjects =
                ["this document is ", "this page is ", "this guide is ", "this document has been "];
            let rest = subjects.iter().find_map(|subject| after(line, subject));
            retired(bare(rest.or(after(line, "superseded by").map(|_| line))?))
        })
    };
    // "Deprecated: see the new guide", just below the title.
    let banner = || {
        opening(text).take(3).find_map(|(end, line)| {
            let word = retired(line)?;
            let is_quoted = text[..end].trim_end().rsplit('\n').next()?.starts_with('>');
            let stands_alone = !after(line, word)?.trim_start().starts_with(char::is_alphabetic);
            (is_quoted && stands_alone).then_some(word)
        })
    };
    if let Some(word) = field.and_then(retired).or_else(notices).or_else(banner) {
        return Some((Role::Superseded, word));
    }
    if let Some(words) = title_of_a_log(text).or_else(|| is_by_release(text).then_some("released"))
    {
        return Some((Role::Changelog, words));
    }
    if let Some(word) = kind_of_note(text) {
        return Some((Role::Proposal, word));
    }
    // The last four are those of a ticket.
    let word = ["proposed", "proposal", "planned", "done", "todo", "closed", "wontfix"]
        .into_iter()
        .find(|word| field.and_then(|it| after(it, word)).is_some())?;
    Some((Role::Proposal, word))
}

fn title_of_a_log(text: &str) -> Option<&'static str> {
    let title = below_front_matter(text).trim_start().lines().next()?.strip_prefix("# ")?.trim();
    ["release notes", "changelog"].into_iter().find(|it| title.eq_ignore_ascii_case(it))
}

/// Whether most of its sections are headed by a version and a date.
fn is_by_release(text: &str) -> bool {
    const SAMPLE: usize = 8;
    let is_a_release = |title: &&str| {
        let mut words = title.split([' ', '[', ']', '(', ')']).filter(|it| !it.is_empty());
        words.next().is_some_and(is_version)
            && words.any(|it| it.parse::<jiff::civil::Date>().is_ok())
    };
    let titles = Vec::from_iter(text.lines().filter_map(|it| it.strip_prefix("## ")).take(SAMPLE));
    let releases = titles.iter().copied().filter(is_a_release).count();
    releases > 2 && 2 * releases > titles.len()
}

fn below_front_matter(text: &str) -> &str {
    text.strip_prefix("---\n").and_then(|it| it.split_once("\n---")).map_or(text, |it| it.1)
}

/// The last word of a title such as "Cache rewrite plan (step 2)", which marks a working note.
fn kind_of_note(text: &str) -> Option<&'static str> {
    const KINDS: [&str; 7] =
        ["proposal", "plan", "triage", "inventory", "investigation", "postmortem", "retrospective"];
    let title = lines_with_ends(text).take(10).find_map(|(_, line)| line.strip_prefix("# "))?;
    let (_, last) = title.split([':', '(']).next()?.trim_end().rsplit_once(' ')?;
    KINDS.into_iter().find(|kind| last.eq_ignore_ascii_case(kind))
}

/// The bytes of the first word of a status in front matter, a field, a table row or a section.
pub fn status_field(text: &str) -> Option<Range<usize>> {
    let mut lines = opening(text);
    let is_whole_word = |rest: &&str| !rest.starts_with(char::is_alphabetic);
    let (end, rest) =
        lines.find_map(|(end, line)| Some((end, after(line, "status").filter(is_whole_word)?)))?;
    let (end, value) =
        Some((end, bare(rest))).filter(|(_, it)| !it.is_empty()).or_else(|| lines.next())?;
    let start = end - value.len();
    Some(start..start + value.find(|c: char| !c.is_alphabetic()).unwrap_or(value.len()))
}

/// The first lines that have words, each from its first letter, with the byte at which it ends.
fn opening(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines_with_ends(text)
        .map(|(end, line)| (end, bare(line)))
        .filter(|(_, line)| !line.is_empty())
        .take(20)
}

fn bare(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphabetic())
}

fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(start.len())?;
    head.eq_ignore_ascii_case(start).then_some(rest)
}

/// Whether it opens with a field such as `**Date:** 2025-06-18`, and so tells what held that day.
/// In front matter, a date is only that of publishing.
pub(super) fn is_dated_by_a_field(text: &str) -> bool {
    opening(below_front_matter(text)).take(8).any(|(_, line)| {
        let value = ["date", "created"].iter().find_map(|field| after(line, field));
        value.is_some_and(|it| it.starts_with([':', '*']) && it.contains("20"))
    })
}

pub fn has_status(text: &str, word: &str) -> bool {
    status_field(text).and_then(|at| text.get(at)).is_some_and(|it| it.eq_ignore_ascii_case(word))
}

pub fn is_a_draft(text: &str) -> bool {
    has_status(text, "draft")
}

//! `entailer-ignore [NAME] [FINGERPRINT] [until DATE]: reason`, in a comment of any language.

use std::ops::Range;

use entailer_base::lines::Lines;
use entailer_document::Format;
use entailer_facts::Facts;
use entailer_facts::triage::{Suppression, Target};
use entailer_logic::{Name, Problem};
use entailer_workspace::inquiry::Inquiry;
use jiff::civil::Date;

use crate::reader::Page;

pub(super) const MARKER: &str = "entailer-ignore";

/// Shorter than this, the start of one fingerprint could come to be that of another.
pub(super) const FINGERPRINT_DIGITS: usize = 12;

const FORM: &str = "entailer-ignore [NAME] [FINGERPRINT] [until DATE]: reason";
const IN_MARKDOWN: &[&str] = &["<!--", "{/*"];
const IN_RST: &[&str] = &[".."];
const IN_ASCIIDOC: &[&str] = &["//"];
const IN_CODE: &[&str] = &["<!--", "{/*", "/*", "//", "#", "--", ";"];
const CLOSERS: [&str; 2] = ["-->", "*/"];

struct Comment<'a> {
    name: Option<&'a str>,
    fingerprint: Option<&'a str>,
    until: Option<Date>,
    reason: &'a str,
}

/// `page` is given for a page, in which code only shows a comment.
pub(crate) fn read(text: &str, page: Option<&Page>, inquiry: &mut Inquiry, facts: &mut Facts) {
    let mut markers = memchr::memmem::find_iter(text.as_bytes(), MARKER).peekable();
    if markers.peek().is_none() {
        return;
    }
    let (lines, mut taken) = (Lines::new(text), 0);
    for at in markers {
        let (before, after) = (&text[..at], &text[at + MARKER.len()..]);
        let openers = page.map_or(IN_CODE, |page| openers_at(page, at));
        let is_marker =
            at >= taken && !after.starts_with(|c: char| c.is_alphanumeric() || c == '-');
        let Some(code) = is_marker.then(|| before_comment(before, openers)).flatten() else {
            continue;
        };
        let rest = after.split('\n').next().unwrap_or_default();
        let end = CLOSERS.iter().filter_map(|closer| rest.find(closer)).min().unwrap_or(rest.len());
        let body = rest[..end].trim_end();
        taken = at + MARKER.len() + body.len();
        let span = lines.span(at..taken);
        let Comment { name, fingerprint, until, reason } = match Comment::parse(body) {
            Ok(comment) => comment,
            Err(message) => {
                facts.document.problems.push(Problem { span, message });
                continue;
            }
        };
        let stands_alone = code.trim_matches([' ', '\t', '>', '"']).is_empty();
        let target = match fingerprint {
            Some(fingerprint) => Target::Fingerprint(fingerprint.to_ascii_lowercase().into()),
            None if stands_alone => Target::Line(span.line + lines_to_next_statement(after)),
            None => Target::Line(span.line),
        };
        facts.triage.suppressions.push(Suppression {
            name: name.map(Name::from),
            target,
            reason: reason.into(),
            span,
            lapsed: until.filter(|&day| day < inquiry.today()).map(|day| day.to_string().into()),
            may_be_idle: inquiry.is_partial(),
        });
    }
}

fn openers_at(page: &Page, at: usize) -> &'static [&'static str] {
    let outline = page.outline();
    let holds = |lines: &[Range<usize>]| {
        lines
            .first()
            .zip(lines.last())
            .is_some_and(|(first, last)| (first.start..last.end).contains(&at))
    };
    if outline.blocks.iter().any(|block| holds(block)) {
        &["#"]
    } else if outline.passages.fences.iter().any(|fence| holds(&fence.lines)) {
        &[]
    } else {
        match Format::of(page.file.uri) {
            Format::Rst => IN_RST,
            Format::AsciiDoc => IN_ASCIIDOC,
            _ => IN_MARKDOWN,
        }
    }
}

/// What stands on the line before the comment, if `text` ends by opening one outside of quotes.
fn before_comment<'t>(text: &'t str, openers: &[&str]) -> Option<&'t str> {
    let text = text.trim_end_matches([' ', '\t']);
    let text = openers.iter().find_map(|opener| text.strip_suffix(opener))?;
    let line = text.rsplit('\n').next().unwrap_or_default();
    let quotes: &[char] = if openers == IN_CODE || openers == ["#"] { &['`', '"'] } else { &['`'] };
    let is_quoted = |&quote: &char| line.matches(quote).count() % 2 == 1;
    (!quotes.iter().any(is_quoted)).then_some(line)
}

/// How far below the first line of `text` the next one is that is not blank or another such comment.
fn lines_to_next_statement(text: &str) -> u32 {
    const MOST_SKIPPED: usize = 16;
    let is_skipped = |line: &&str| {
        let line = line.trim_start_matches([' ', '\t', '>']);
        let comment = IN_CODE.iter().chain(IN_RST).find_map(|opener| line.strip_prefix(opener));
        line.is_empty() || comment.is_some_and(|it| it.trim_start().starts_with(MARKER))
    };
    1 + text.split('\n').skip(1).take(MOST_SKIPPED).take_while(is_skipped).count() as u32
}

impl<'a> Comment<'a> {
    fn parse(body: &'a str) -> Result<Self, String> {
        let parts = body.split_once(':').filter(|(_, reason)| !reason.trim().is_empty());
        let (head, reason) =
            parts.ok_or_else(|| format!("a suppression needs a reason: `{FORM}`"))?;
        let mut comment =
            Self { name: None, fingerprint: None, until: None, reason: reason.trim() };
        let mut words = head.split_whitespace();
        while let Some(word) = words.next() {
            let is_repeated = if word == "until" {
                let day = words.next().filter(|it| it.len() == 10).and_then(|it| it.parse().ok());
                let day = day.ok_or("expected a date such as 2027-03-01 after `until`")?;
                comment.until.replace(day).is_some()
            } else if word.len() >= FINGERPRINT_DIGITS
                // A number follows where several files have the same finding.
                && word.replacen('-', "", 1).bytes().all(|b| b.is_ascii_hexdigit())
            {
                comment.fingerprint.replace(word).is_some()
            } else {
                comment.name.replace(word).is_some()
            };
            if is_repeated {
                return Err(format!("`{word}` is out of place in `{FORM}`"));
            }
        }
        Ok(comment)
    }
}

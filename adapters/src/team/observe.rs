//! The lines, identifiers, headings, links, mentions and values of one file.

use std::ops::Range;

use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_facts::mention::{Lookup, Mention};
use entailer_facts::team::Observation;
use entailer_logic::{Name, Span, composed};
use entailer_mentions::cues::Cues;
use entailer_mentions::settings::entry::Aspect;
use percent_encoding::percent_decode_str;

use crate::reader::Page;

const MAX_LINE_BYTES: usize = 1000;

type Observed = (Observation, Span);

pub(super) fn lines(text: &str) -> Vec<Observed> {
    let positions = Lines::new(text);
    let line = |line: &str| {
        let kept = line.get(..line.floor_char_boundary(MAX_LINE_BYTES))?;
        Some((Observation::Line { text: composed(kept) }, positions.span(range_in(text, kept))))
    };
    text.lines().map(str::trim).filter(|line| !line.is_empty()).filter_map(line).collect()
}

/// Words in capitals and then a number, all joined by hyphens.
pub(super) fn ids(text: &str) -> Vec<Observed> {
    let (positions, mut found) = (Lines::new(text), Vec::new());
    let is_capitals = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_uppercase())
            && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
    };
    let is_number = |word: &&str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit());
    // A script without spaces may run straight into an identifier.
    let is_glued = |c: char| c.is_ascii_alphanumeric() || c.is_lowercase() || "-.".contains(c);
    for token in text.split(|c| !is_glued(c)).filter(|token| token.contains('-')) {
        let mut start = None;
        for word in token.split('-') {
            let number = word.split('.').take_while(is_number).last();
            if let (Some(start), Some(number)) = (start, number) {
                let range = start..range_in(text, number).end;
                let id = positions.slice(range.clone()).into();
                found.push((Observation::Id { id }, positions.span(range)));
            }
            let last = word.rsplit('.').next().filter(|last| is_capitals(last));
            let goes_on = start.filter(|_| last == Some(word));
            start = goes_on.or(last.map(|last| range_in(text, last).start));
        }
    }
    found
}

/// Where `part`, which is a slice of `text`, stands in it.
fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

pub(super) fn headings(page: &Page) -> Vec<Observed> {
    let titled = page.outline().passages.headings.iter().filter(|it| !it.title.text.is_empty());
    let observed = titled.map(|heading| {
        let (title, level) = (&heading.title, heading.level as u32);
        let span = page.file.lines.span(title.source(0..title.text.len()));
        (Observation::Heading { level, text: title.text.trim().into() }, span)
    });
    observed.collect()
}

pub(super) fn links(page: &Page) -> Vec<Observed> {
    let observed = page.outline().links.iter().filter_map(|link| {
        let target = target(page.file.uri, &link.destination)?;
        Some((Observation::Link { target }, page.file.lines.span(link.range.clone())))
    });
    observed.collect()
}

/// Where a link leads within the tree. As on a code host, a leading `/` is the root.
fn target(document: &str, destination: &str) -> Option<Name> {
    let written = destination.trim().split(['#', '?']).next()?;
    let has_scheme = written.split('/').next()?.contains(':');
    if written.is_empty() || has_scheme || written.starts_with("//") {
        return None;
    }
    let path = percent_decode_str(written).decode_utf8().unwrap_or(written.into());
    let folder = if path.starts_with('/') { "" } else { uri::split(document).0 };
    uri::resolve(folder, &path).map(|uri| if uri.is_empty() { ".".into() } else { uri })
}

pub(super) fn mentions(uri: &str, page: Option<&Page>, mentions: &[Mention]) -> Vec<Observed> {
    let mut all = Vec::new();
    for Mention { kind, name, span, bytes, lookup, .. } in mentions {
        let id = Name::from(format!("{uri}:{}:{}:{}", span.line, span.column, kind.name()));
        let around = |page: &Page| {
            Cues { text: page.file.text, passages: &page.outline().passages, is_own: &|_| false }
                .around(bytes)
                .cues
        };
        let (outcome, cues) = match lookup {
            Lookup::Absent(absence) => ("absent", absence.cues.clone()),
            Lookup::Waived(cue) => ("unknown", vec![cue.clone()]),
            Lookup::Unknown(_) => ("unknown", page.map(around).unwrap_or_default()),
            Lookup::Found | Lookup::Used => ("found", page.map(around).unwrap_or_default()),
        };
        all.push((Observation::Mention { id: id.clone(), kind: *kind, name: name.clone() }, *span));
        all.push((
            Observation::Lookup { id: id.clone(), outcome: Name::new_static(outcome) },
            *span,
        ));
        all.extend(cues.into_iter().map(|cue| (Observation::Cue { id: id.clone(), cue }, *span)));
    }
    all
}

pub(super) fn values(page: &Page) -> Vec<Observed> {
    let said = page
        .entries()
        .iter()
        .flat_map(|entry| entry.says.iter().map(move |said| (&entry.labels[0].text, said)));
    let observed = said.map(|(name, said)| {
        let (aspect, value) = match &said.aspect {
            Aspect::Default(literal) => ("default", literal.to_string()),
            Aspect::Least(literal) => ("minimum", literal.to_string()),
            Aspect::Most(literal) => ("maximum", literal.to_string()),
            Aspect::Required(is_required) => ("required", is_required.to_string()),
        };
        let (aspect, value) = (Name::new_static(aspect), value.trim_matches('`').into());
        (
            Observation::Value { aspect, name: name.clone(), value },
            page.file.lines.span(said.range.clone()),
        )
    });
    observed.collect()
}

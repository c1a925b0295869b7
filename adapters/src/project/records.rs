//! A decision record that another supersedes, while its own status still says that it stands.

use std::ops::Range;

use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_inventory::quote::{Quote, atom};
use entailer_logic::{Document, Name};
use entailer_report::Check;
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::role::{Role, status_field};

use crate::reader::File;
use crate::reading::context::has_word;

const IN_FORCE: &[&str] = &["accepted", "approved", "active", "adopted", "current", "decided"];

/// The status of a record that says it stands, and nowhere that it was superseded.
struct Standing(Option<Quote>);

impl Parsed for Standing {
    fn parse(uri: &str, text: &str) -> Self {
        let lower = text.to_ascii_lowercase();
        let admits_it = crate::reading::has_any(
            &lower,
            &["superseded by", "superceded by", "superseded-by", "superseded_by", "replaced by"],
        );
        let status = status_field(text)
            .filter(|range| !admits_it && has_word(&text[range.clone()], IN_FORCE));
        Self(status.map(|range| Quote::new(uri, &Lines::new(text), range)))
    }
}

pub(crate) fn read(file: &File, inquiry: &mut Inquiry, into: &mut Document) {
    let (folder, name) = uri::split(file.uri);
    let is_record = number(name).is_some();
    let is_index = has_word(folder, &["adr", "decision"]) && !is_record;
    if !(is_record || is_index)
        || matches!(file.standing.role, Role::Fixture | Role::Template | Role::Vendored)
    {
        return;
    }
    let status = status_field(file.text).map(|range| file.lines.slice(range));
    // A record that is only proposed supersedes nothing yet.
    if is_record
        && status
            .is_some_and(|status| has_word(status, &["propos", "draft", "reject", "withdrawn"]))
    {
        return;
    }
    let mut is_announced = false;
    for (range, line) in lines(file.text).filter(|(_, line)| !line.trim().is_empty()) {
        let named = if is_record { superseded_in(line) } else { retired_row(line) };
        // Under a heading or a key "Supersedes", the next line names the record.
        let is_bare = named.is_some_and(|rest| !rest.contains(char::is_alphanumeric));
        let named = named.or(std::mem::replace(&mut is_announced, is_bare).then_some(line));
        for target in named
            .into_iter()
            .flat_map(references)
            .filter_map(|it| record(file.uri, it, inquiry))
            .collect::<Vec<_>>()
        {
            let Some(status) = inquiry.parsed::<Standing>(&target).and_then(|it| it.0.clone())
            else {
                continue;
            };
            let formula = atom("Superseded", &[&target]);
            let quote = Quote::new(file.uri, &file.lines, range.clone());
            let claim = quote.reads(
                formula.clone(),
                format!("says that {} is superseded", uri::split(&target).1),
            );
            let fix = format!("set the status of {target} to \"Superseded\"");
            into.statements.extend([
                claim.suggesting(fix).marked_as(Check::WrongStatus),
                status.states(formula.negated(), "still gives it as in force"),
            ]);
        }
    }
}

/// Outside code blocks.
fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let (mut end, mut is_code) = (0, false);
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        is_code ^= line.trim_start().starts_with("```");
        (!is_code).then_some((end - line.trim_start().len()..end, line))
    })
}

/// What follows "Supersedes", if all of it is superseded and by this record.
fn superseded_in(line: &str) -> Option<&str> {
    let lower = line.to_ascii_lowercase();
    let verbs = ["supersedes", "supercedes", "superseding", "replaces", "obsoletes"];
    let (at, verb) = verbs.iter().find_map(|verb| Some((lower.find(verb)?, verb)))?;
    let doubts =
        ["part", "section", "portion", "not", "if", "would", "once", "some", "only", "amend"];
    let (before, rest) = (&line[..at], &line[at + verb.len()..]);
    let rest = rest.split([';']).next()?.split(". ").next()?;
    let mut words = before.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_own = words.next_back().is_none_or(|last| {
        !last.starts_with(char::is_numeric) || before.trim_end().ends_with(['(', ',', '.', ';'])
    });
    let prose = rest.split('[').next()?;
    (is_own && !has_word(before, &doubts) && !has_word(prose, &doubts) && !rest.contains("'s"))
        .then_some(rest)
}

/// The first cell of a row of an index, if another of its cells says "Superseded".
fn retired_row(line: &str) -> Option<&str> {
    let mut cells =
        line.trim().strip_prefix('|')?.split('|').map(|cell| cell.trim_matches([' ', '*', '_']));
    cells.next().filter(|_| cells.any(|cell| cell.to_ascii_lowercase().starts_with("superseded")))
}

/// The numbers of the records that open `text`: "ADR-0001 and [ADR 2](0002-x.md)".
fn references(text: &str) -> Vec<u32> {
    let mut found = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '[');
        if let Some((_, link)) = rest.strip_prefix('[').and_then(|link| link.split_once("](")) {
            let (path, after) = link.split_once(')').unwrap_or((link, ""));
            found.extend(
                number(uri::split(path).1)
                    .filter(|_| !path.contains([':', '#']) && !path.starts_with("..")),
            );
            rest = after;
            continue;
        }
        rest = rest.trim_start_matches('[');
        let is_digit = rest.starts_with(|c: char| c.is_ascii_digit());
        let end =
            rest.find(|c: char| if is_digit { !c.is_ascii_digit() } else { !c.is_alphabetic() });
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        match word.parse() {
            // A bare "3" may count something.
            Ok(number)
                if word.len() > 2
                    || has_word(
                        &text[..text.len() - rest.len()],
                        &["adr", "rfc", "record", "decision"],
                    ) =>
            {
                found.push(number)
            }
            Err(_)
                if uri::is_one_of(
                    word,
                    &["adr", "adrs", "rfc", "record", "decision", "and", "the"],
                ) => {}
            _ => return found,
        }
        rest = after;
    }
}

/// Of `0007-use-rust.md` or `adr-7.md`, but not of a date.
fn number(name: &str) -> Option<u32> {
    let rest = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let prefix = &name[..name.len() - rest.len()];
    let digits = rest.trim_start_matches(['-', '_']).split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|&number| {
        number < 1900 && uri::is_one_of(prefix, &["", "adr", "rfc", "dr", "decision"])
    })
}

/// The one other record beside `from` that has this number.
fn record(from: &str, wanted: u32, inquiry: &mut Inquiry) -> Option<Name> {
    let (folder, own) = uri::split(from);
    let names = inquiry.folder(folder)?.names();
    let mut found = names.filter(|name| uri::is_document(name) && number(name) == Some(wanted));
    found
        .next()
        .filter(|name| *name != own && found.next().is_none())
        .map(|name| uri::join(folder, name))
}

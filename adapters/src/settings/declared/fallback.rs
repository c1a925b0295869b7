//! Defaults that code gives in passing, as in `let width = own.or(shared).unwrap_or(80);`.
//!
//! These are too varied to contradict a page. But one that bears a page out shows that the
//! declarations which were found are not the whole story.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use entailer_base::vocabulary::capitalised;
use entailer_code::options::{Kind, words};
use entailer_inventory::options::product::Product;
use entailer_inventory::options::source::{Source, last_segment};
use entailer_logic::Name;
use entailer_mentions::settings::value::Literal;

use super::candidate::{Candidate, Fit};
use crate::settings::identity::Setting;

const CUES: &[&str] = &["efault", "unwrap_or", "map_or", "??", "||", " or ", "else"];

/// Whether a statement other than these declarations has the setting fall back to `value`.
pub(super) fn exists(
    product: &mut Product,
    setting: &Setting,
    declared: &[Candidate],
    value: &Literal,
) -> bool {
    // Where no declaration is surely the one meant, any line with the name and the value may be.
    let is_loose = declared.iter().all(|it| it.fit != Fit::Sure);
    setting.names.iter().any(|(_, key)| {
        let subject = (Name::from(last_segment(key)), value.clone(), is_loose);
        let all: Arc<[Giver]> = product.ask(subject, |product, (name, value, is_loose)| {
            product.sources(name).iter().flat_map(|it| givers(it, name, value, *is_loose)).collect()
        });
        all.iter().any(|giver| !declared.iter().any(|it| giver.is(it)))
    })
}

/// A statement that gives a name a value.
#[derive(PartialEq)]
struct Giver {
    uri: Name,
    bytes: Range<usize>,
    adds_a_flag: bool,
}

impl Giver {
    fn is(&self, Candidate { source, declaration, .. }: &Candidate) -> bool {
        let overlaps =
            declaration.range.start < self.bytes.end && self.bytes.start < declaration.range.end;
        // What overrides a flag's own default stands apart from the statement that adds it.
        source.uri == self.uri && (overlaps || self.adds_a_flag && declaration.kind == Kind::Flag)
    }
}

fn givers(source: &Source, name: &str, value: &Literal, is_loose: bool) -> Vec<Giver> {
    let all = words(name);
    let camel: String =
        all.iter().take(1).cloned().chain(all.iter().skip(1).map(|it| capitalised(it))).collect();
    let spellings = [name.to_owned(), name.to_uppercase(), name.replace('_', "-"), camel];
    let places = BTreeSet::from(spellings);
    let places = places.iter().flat_map(|it| source.around(it));
    places
        .filter_map(|(before, after)| {
            let start = before.rfind('\n').map_or(0, |at| at + 1);
            let statement = statement(&source.text[start..]);
            // Either truth value is near to any switch, so only `name: true` tells anything.
            let is_given = match value.is_boolean() {
                true => {
                    let assigned =
                        after.strip_prefix(": ").and_then(|it| it.split([',', '\n']).next());
                    assigned.and_then(Literal::parse).as_ref() == Some(value)
                }
                false => {
                    let is_a_pair = before.ends_with('"') && after.starts_with("\": ");
                    (is_loose
                        || is_a_pair && source.language.is_some()
                        || CUES.iter().any(|cue| statement.contains(cue)))
                        && literals(statement).any(|it| it == *value)
                }
            };
            is_given.then(|| Giver {
                uri: source.uri.clone(),
                bytes: start..start + statement.len(),
                adds_a_flag: before.ends_with("\"--") && statement.contains("add_argument"),
            })
        })
        .collect()
}

/// The first line, and the method calls that are chained to what it starts.
fn statement(text: &str) -> &str {
    const MOST_LINES: usize = 6;
    const MOST_BYTES: usize = 600;
    let text = &text[..text.floor_char_boundary(MOST_BYTES)];
    let is_chained = |line: &&str| line.trim_start().starts_with(['.', '?', '|']);
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    // Each link of a builder's chain is a statement of its own.
    let links = if first.trim_start().starts_with(".set") { 0 } else { MOST_LINES };
    let rest = lines.take(links).take_while(is_chained);
    &text[..first.len() + rest.map(str::len).sum::<usize>()]
}

/// The whole strings and the numbers of some code, without its comments.
fn literals(code: &str) -> impl Iterator<Item = Literal> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with(['/', '*', '#']));
    let lines = lines.filter_map(|line| line.split(" //").next()?.split(" #").next());
    lines.flat_map(|line| line.split(['"', '\'']).enumerate()).flat_map(|(at, piece)| {
        let is_string = at % 2 == 1;
        let parts =
            piece.split(move |c: char| !is_string && !c.is_alphanumeric() && !"._".contains(c));
        parts.filter_map(
            move |it| if is_string { Literal::parse(it) } else { Literal::quantity(it) },
        )
    })
}

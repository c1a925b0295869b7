//! Folders drawn with `├──` in a code block.

use std::ops::Range;

use entailer_base::uri;
use entailer_document::Fence;
use entailer_inventory::files::{is_spelt_out, lookalike};
use entailer_logic::Name;
use entailer_workspace::listing::Presence;

use super::anchor::{is_made_or_made_up, is_tool_state};
use crate::project::context::has_word;
use crate::project::reading::{Reading, Spot};

/// A drawing with fewer entries in the tree may be of any project.
const LEAST_ALIVE: usize = 4;

/// Any project has these, so they do not show which one is drawn.
#[rustfmt::skip]
const UBIQUITOUS: &[&str] = &["readme", "license", "changelog", "contributing", ".gitignore"];

/// The starts of words by which a line says that its entry need not be there.
#[rustfmt::skip]
const EXCUSES: &[&str] = &[
    "generat", "optional", "creat", "new", "ignored", "gitignore", "planned", "future", "todo",
    "if", "output",
];

struct Entry<'a> {
    /// From the top of the drawing.
    path: Name,
    range: Range<usize>,
    line: &'a str,
    /// What the line says after the name.
    remark: &'a str,
}

pub(super) fn read(reading: &mut Reading) {
    for fence in reading.passages.fences.iter().filter(|fence| fence.withheld.is_none()) {
        let lead_in = fence.lead_in.map_or("", |at| &reading.passages.all[at].text);
        let unreal =
            ["your", "will", "would", "should", "propos", "generat", "creat", "like", "target"];
        if reading.addresses_contributors(fence.heading) && !has_word(lead_in, &unreal) {
            let entries = entries(reading, fence);
            if !entries.is_empty() && !reading.file.is_a_record(reading.inquiry) {
                check(reading, &entries);
            }
        }
    }
}

/// The drawing starts wherever most of it is found.
fn check(reading: &mut Reading, entries: &[Entry]) {
    let has_one_top =
        entries.iter().skip(1).all(|entry| uri::is_under(&entry.path, &entries[0].path));
    let without_top = |path: &Name| path.strip_prefix(&*entries.first()?.path).map(Name::from);
    let mut placings = Vec::new();
    for base in uri::ancestors(reading.file.uri) {
        let place = |path: Option<Name>| uri::resolve(base, &path?);
        placings.push(entries.iter().map(|it| place(Some(it.path.clone()))).collect::<Vec<_>>());
        // The top line may be the name of the checkout.
        placings.extend(
            has_one_top.then(|| entries.iter().map(|it| place(without_top(&it.path))).collect()),
        );
    }
    let mut count_alive = |uris: &Vec<Option<Name>>| {
        uris.iter()
            .flatten()
            .filter(|uri| matches!(reading.inquiry.presence(uri), Presence::Present))
            .count()
    };
    let ranked = placings.into_iter().rev().map(|uris| (count_alive(&uris), uris));
    let Some((alive, uris)) = ranked.max_by_key(|(alive, _)| *alive) else { return };
    let is_ubiquitous =
        |it: &&Entry| uri::is_one_of(uri::split_extension(uri::split(&it.path).1).0, UBIQUITOUS);
    let telling = alive.saturating_sub(entries.iter().filter(is_ubiquitous).count());
    if telling < LEAST_ALIVE || 3 * alive < 2 * entries.len() {
        return;
    }

    let listed = |uri: &str| uris.iter().flatten().any(|other| other == uri);
    for (entry, uri) in entries.iter().zip(&uris) {
        let Some(uri) = uri else { continue };
        let Presence::Absent { folder, name } = reading.inquiry.presence(uri) else { continue };
        let first_lacking = uri::join(folder, name);
        let is_echo = first_lacking != *uri && listed(&first_lacking);
        let mut siblings = reading.inquiry.folder(folder).into_iter().flat_map(|it| it.names());
        let is_abridged = siblings.any(|other| uri::split_extension(other).0 == name);
        if !(is_echo
            || is_abridged
            || name.starts_with('.')
            || is_tool_state(uri)
            || is_made_or_made_up(uri[folder.len()..].trim_start_matches('/'))
            || has_word(entry.remark, EXCUSES)
            || is_made_by_the_project(uri, reading))
        {
            super::claim(reading, &Spot { range: entry.range.clone(), text: entry.line }, uri);
        }
    }
}

fn is_made_by_the_project(uri: &str, reading: &mut Reading) -> bool {
    uri.contains('/')
        && lookalike(uri, reading.inquiry).is_none()
        && is_spelt_out(uri, reading.inquiry)
}

fn is_a_stroke(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257f}' | '|' | '`' | '+' | '-' | '\\')
}

/// Empty unless the block is a drawing. What stands under a name that is no plain name is left out.
fn entries<'a>(reading: &Reading<'a, '_>, fence: &Fence) -> Vec<Entry<'a>> {
    let lines = fence.lines.iter().map(|range| (range, reading.file.lines.slice(range.clone())));
    if !lines.clone().any(|(_, line)| line.contains("├─") || line.contains("|-- ")) {
        return Vec::new();
    }
    let (mut found, mut parents) = (Vec::new(), Vec::<(usize, Option<Name>)>::new());
    for (range, line) in lines {
        let rest = line.trim_start_matches(|c: char| c.is_whitespace() || is_a_stroke(c));
        let (name, remark) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let drawn = &line[..line.len() - rest.len()];
        let is_entry = drawn.contains(['─', '━', '═'])
            || drawn.contains('-') && drawn.trim() != "-"
            || drawn.trim().is_empty() && name.ends_with('/');
        if name.is_empty() || !is_entry && !found.is_empty() {
            continue;
        }
        let indent = drawn.chars().count();
        parents.truncate(parents.partition_point(|(depth, _)| *depth < indent));
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-/@".contains(c))
            && !name.contains("..")
            && !remark.starts_with(char::is_alphanumeric);
        let parent = parents.last().map_or(Some(Name::default()), |(_, path)| path.clone());
        let path = parent.filter(|_| is_plain).and_then(|parent| uri::resolve(&parent, name));
        parents.push((indent, path.clone()));
        let start = range.start + drawn.len();
        found.extend(path.map(|path| Entry {
            path,
            range: start..start + name.len(),
            line: rest,
            remark,
        }));
    }
    found
}

//! Links to a section that the page does not have.
//!
//! Hosts differ in how they make an anchor of a heading, so only letters and digits are compared.
//! A site generator can add anchors of its own, so pages of a site are left alone.

use entailer_base::{spelling, uri};
use entailer_document::Outline;
use entailer_inventory::files as existence;
use entailer_inventory::quote::atom;
use entailer_logic::Name;
use entailer_workspace::index::Parsed;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use super::reading::{Reading, Spot};
use super::subject::folded;
use super::{Topic, has_any};
use crate::links;

pub(super) const TOPIC: Topic =
    Topic { concerns: |text| has_any(text, &["(#", ".md#", ": #"]), read };

/// The most that one page reports.
const MOST_DEAD: usize = 200;

/// The anchors of a page as GitHub writes them, and folded. `None` if a tool may add to the page.
#[derive(PartialEq)]
struct Anchors(Option<(Vec<String>, FxHashSet<String>)>);

impl Parsed for Anchors {
    const IS_SAME: Option<fn(&Self, &Self) -> bool> = Some(Self::eq);

    fn parse(_: &str, text: &str) -> Self {
        let outline = entailer_mentions::outline("", text);
        if outline.has_front_matter
            || has_any(text, &["{{#", "{%", "--8<--", "\n:::", "{include}", "@include"])
        {
            return Self(None);
        }
        let titles = outline.passages.headings.iter().map(|heading| heading.title.text.as_str());
        let after = |mark: &'static str| text.split(mark).skip(1);
        let named = ["id=", "name=", "{#"].into_iter().flat_map(after).filter_map(|rest| {
            rest.trim_start_matches(['"', '\'']).split(['"', '\'', '>', '}', '\n']).next()
        });
        let in_html =
            after("<h").filter(|rest| rest.starts_with(char::is_numeric)).filter_map(|rest| {
                let inner = rest.get(..rest.floor_char_boundary(1024))?.split("</h").next()?;
                Some(
                    inner
                        .split('<')
                        .filter_map(|piece| Some(piece.split_once('>')?.1))
                        .collect::<String>(),
                )
            });
        // As written, a heading also has its struck-out words.
        let struck = text
            .lines()
            .filter(|line| line.contains("~~"))
            .filter_map(|line| line.strip_prefix('#'));
        let all =
            titles.chain(named).chain(struck).map(slug).chain(in_html.map(|title| slug(&title)));
        let all = Vec::from_iter(all);
        let keys = all.iter().map(|anchor| folded(anchor)).collect();
        Self(Some((all, keys)))
    }
}

fn slug(title: &str) -> String {
    let kept = title.trim().chars().filter(|c| c.is_alphanumeric() || "-_ ".contains(*c));
    kept.flat_map(char::to_lowercase).collect::<String>().replace(' ', "-")
}

fn read(reading: &mut Reading) {
    if links::is_published(reading.file.uri, reading.outline, reading.inquiry) {
        return;
    }
    let is_a_piece = is_a_piece(reading);
    // In raw HTML, a fragment is as often a handle for a script or an anchor of the host's.
    let (lines, mut allowance) = (&reading.file.lines, 0..MOST_DEAD);
    for link in
        reading.outline.links.iter().filter(|it| lines.slice(it.range.clone()).starts_with('['))
    {
        let Some((target, fragment)) = target(reading, &link.destination) else { continue };
        if is_a_piece && target == reading.file.uri {
            continue;
        }
        let anchors = reading.inquiry.parsed::<Anchors>(&target);
        let Some((anchors, keys)) = anchors.as_ref().and_then(|anchors| anchors.0.as_ref()) else {
            continue;
        };
        // A heading that is repeated gets a number.
        let unnumbered = fragment.trim_end_matches(char::is_numeric).strip_suffix(['-', '_']);
        let wanted = [folded(&fragment), folded(unnumbered.unwrap_or(&fragment))];
        if wanted.iter().any(|key| keys.contains(key)) {
            continue;
        }
        if allowance.next().is_none() || links::is_included(reading.file.uri, reading.inquiry) {
            return;
        }
        let formula = atom("HasSection", &[&target, &fragment]);
        let spot =
            Spot { range: link.range.clone(), text: reading.file.lines.slice(link.range.clone()) };
        let mut claim = reading.claim(&spot, formula.clone(), format!("links to `#{fragment}`"));
        let misspelt = spelling::nearest(&fragment, anchors.iter().map(String::as_str));
        if let Some(nearest) = misspelt.or_else(|| retitled(&fragment, anchors)) {
            claim = claim.suggesting(format!("did you mean `#{nearest}`?"));
            if let Some(address) = link.address(reading.file.text) {
                let [wrong, right] = [&*fragment, nearest].map(|name| format!("#{name}"));
                claim = reading.file.lines.correct(claim, address, &wrong, &right);
            }
        }
        let denial = existence::of_the_tree(
            formula.negated(),
            format!("{target} has no section `#{fragment}`"),
        );
        reading.add("", [claim, denial]);
    }
}

/// A page with no title and no main section is joined to others, whose anchors it may use.
fn is_a_piece(reading: &Reading) -> bool {
    let headings = &reading.passages.headings;
    !reading.is_at_the_front() && headings.iter().all(|it| it.level > 2)
}

/// The one anchor that is the fragment with some words added or dropped, but not most of them.
fn retitled<'a>(fragment: &str, anchors: &'a [String]) -> Option<&'a str> {
    let words = |anchor: &str| -> FxHashSet<String> {
        anchor.split('-').filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let wanted = words(fragment);
    let mut alike = anchors.iter().filter(|anchor| {
        let has = words(anchor);
        let (few, many) = if has.len() < wanted.len() { (&has, &wanted) } else { (&wanted, &has) };
        few.is_subset(many) && 2 * few.len() >= many.len()
    });
    let first = alike.next()?;
    alike.all(|other| other == first).then_some(first)
}

/// The Markdown page and the fragment that a link names.
fn target(reading: &Reading, destination: &str) -> Option<(Name, String)> {
    let (path, fragment) = destination.split_once('#')?;
    let fragment = percent_decode_str(fragment).decode_utf8().ok()?;
    let fragment = fragment.trim_start_matches("user-content-");
    let is_section = fragment.contains(char::is_alphabetic)
        && fragment.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        && !uri::is_one_of(fragment, &["top", "readme", "start-of-content"])
        && !fragment.starts_with("fn")
        && !links::is_placeholder(fragment);
    let target = match path {
        "" => reading.file.uri.into(),
        _ if path.contains(':') || path.starts_with('/') => return None,
        _ => uri::resolve(reading.folder(), path)?,
    };
    (is_section && !uri::names_a_line(fragment) && uri::has_extension(&target, &["md", "markdown"]))
        .then(|| (target, fragment.to_owned()))
}

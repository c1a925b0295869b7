//! Links to a section of a page.
//!
//! Hosts differ in how they make an anchor of a heading, so only letters and digits are compared.

use entailer_base::spelling::{self, folded};
use entailer_base::uri;
use entailer_document::Hyperlink;
use entailer_facts::mention::{Kind, Lookup, Sign};
use entailer_inventory::quote::atom;
use entailer_logic::Name;
use entailer_mentions::stand_ins::is_placeholder;
use entailer_report::Check;
use entailer_workspace::index::Parsed;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use super::links::site::{is_included, is_published};
use super::{Named, claim, near, unknown};
use crate::reading::{Reading, Topic, has_any};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadSection, |text| has_any(text, &["(#", ".md#", ": #"]), read);

/// The anchors of a page as GitHub writes them, and folded. `None` if a tool may add to the page.
#[derive(PartialEq)]
struct Anchors(Option<(Vec<String>, FxHashSet<String>)>);

impl Parsed for Anchors {
    const IS_SAME: Option<fn(&Self, &Self) -> bool> = Some(Self::eq);

    fn parse(_: &str, text: &str) -> Self {
        Self(entailer_mentions::outline("", text).anchors(text).map(|all| {
            let keys = all.iter().map(|anchor| folded(anchor)).collect();
            (all, keys)
        }))
    }
}

fn read(reading: &mut Reading) {
    let is_in_a_site = is_published(reading.file.uri, reading.outline, reading.inquiry);
    // A page with no title and no main section is joined to others, whose anchors it may use.
    let is_a_piece =
        !reading.is_at_the_front() && reading.passages.headings.iter().all(|it| it.level > 2);
    // In raw HTML, a fragment is as often a handle for a script or an anchor of the host's.
    for link in reading.outline.links.iter().filter(|it| !it.is_html && !it.is_image) {
        let Some((page, fragment)) = target(reading, &link.destination) else { continue };
        let named = Named::new(Kind::Section, format!("{page}#{fragment}"), link.range.clone());
        let lookup = match () {
            _ if is_in_a_site => unknown("a site generator may add anchors of its own"),
            _ if is_a_piece && page == reading.file.uri => {
                unknown("its page is a piece of a longer one")
            }
            _ => look_up(reading, &named, link, &page, &fragment),
        };
        reading.report(named, lookup);
    }
}

fn look_up(
    reading: &mut Reading,
    named: &Named,
    link: &Hyperlink,
    page: &str,
    fragment: &str,
) -> Lookup {
    let Some(anchors) = reading.inquiry.parsed::<Anchors>(page) else {
        return unknown("that page gives no text");
    };
    let Some((anchors, keys)) = &anchors.0 else { return unknown("a tool adds text to that page") };
    // A heading that is repeated gets a number.
    let unnumbered = fragment.trim_end_matches(char::is_numeric).strip_suffix(['-', '_']);
    if [fragment, unnumbered.unwrap_or(fragment)].iter().any(|it| keys.contains(&folded(it))) {
        return Lookup::Found;
    }
    reading.absence(named, format!("{page} has no section `#{fragment}`"), |reading, absence| {
        if is_included(reading.file.uri, reading.inquiry) {
            return Err("another page takes this one in, and adds its own sections");
        }
        absence.sign(Sign::Address, true);
        absence.near = spelling::closest(fragment, anchors.iter().map(String::as_str), |_| false)
            .map(|mut like| {
                like.name.insert(0, '#');
                let edit = link.address(reading.file.text).and_then(|at| {
                    reading.file.lines.edit(at, &format!("#{fragment}"), &like.name)
                });
                near(like, edit)
            });
        absence.claim = claim(
            atom("HasSection", &[page, fragment]),
            "",
            reading.file.lines.slice(link.range.clone()),
        );
        Ok(())
    })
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
        && !is_placeholder(fragment);
    let target = match path {
        "" => reading.file.uri.into(),
        _ if path.contains(':') || path.starts_with('/') => return None,
        _ => uri::resolve(reading.folder(), path)?,
    };
    (is_section && !uri::names_a_line(fragment) && uri::has_extension(&target, &["md", "markdown"]))
        .then(|| (target, fragment.to_owned()))
}

//! Links to a section of a page.
//!
//! An anchor is made as the host makes it, or as the generator does that publishes the page.

use entailer_base::spelling;
use entailer_base::uri;
use entailer_document::{Hyperlink, Outline, Slugs};
use entailer_facts::mention::{Kind, Lookup, Sign};
use entailer_inventory::quote::atom;
use entailer_inventory::sites::{Generator, Site};
use entailer_logic::Name;
use entailer_mentions::stand_ins::is_placeholder;
use entailer_report::Check;
use entailer_workspace::index::Parsed;
use percent_encoding::percent_decode_str;

use super::links::routes;
use super::links::site::{is_included, is_partial, is_published};
use super::{Named, claim, near, unknown};
use crate::reading::{Reading, Topic, has_any};
use entailer_workspace::index::gist::{self, Gist};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadSection, |text| text.contains('#') && has_any(text, &["](", "]:"]), read);

const SLUGS: [Slugs; 5] =
    [Slugs::GitHub, Slugs::GitLab, Slugs::MkDocs, Slugs::VitePress, Slugs::MdBook];

/// The anchors of a page, in the order of [`SLUGS`]. `None` if a tool may add to the page.
#[derive(Hash)]
struct Anchors(Option<Vec<Vec<String>>>);

pub(crate) const ANCHORS: Gist = Gist::of::<Anchors>();

impl Parsed for Anchors {
    const GIST: Option<fn(&Self) -> u64> = Some(gist::digest);

    fn parse(uri: &str, text: &str) -> Self {
        let outline = Outline::of(uri, text, None);
        // A component may have headings of its own.
        let has_components = text.lines().any(|it| {
            it.strip_prefix('<').is_some_and(|it| {
                it.starts_with(char::is_uppercase) && it.trim_end().ends_with("/>")
            })
        });
        Self(SLUGS.iter().map(|&it| outline.anchors(it).filter(|_| !has_components)).collect())
    }
}

fn read(reading: &mut Reading) {
    let site = Site::of(reading.file.uri, reading.inquiry);
    let is_in_a_site = is_published(reading.file.uri, reading.outline, reading.inquiry);
    let host =
        if reading.inquiry.kind(".gitlab-ci.yml").is_some() { &SLUGS[..2] } else { &SLUGS[..1] };
    // A page of a site is read on the host too, so a link that works in either is let be.
    let slugs = match site.map(|it| (it.generator, it.is_customised)) {
        _ if !is_in_a_site => Some(host),
        _ if is_partial(&reading.inquiry.place_of_page(reading.file.uri)) => None,
        Some((Generator::MkDocs, false)) => Some(&[Slugs::MkDocs, Slugs::GitHub][..]),
        Some((Generator::VitePress, false)) => Some(&[Slugs::VitePress, Slugs::GitHub][..]),
        Some((Generator::MdBook, false)) => Some(&[Slugs::MdBook, Slugs::GitHub][..]),
        Some((_, false)) => Some(host),
        Some((_, true)) | None => None,
    };
    // A page with no title and no main section is joined to others, whose anchors it may use.
    let is_a_piece =
        !reading.is_at_the_front() && reading.passages.headings.iter().all(|it| it.level > 2);
    // In raw HTML, a fragment is as often a handle for a script or an anchor of the host's.
    for link in reading.outline.links.iter().filter(|it| !it.is_html && !it.is_image) {
        let Some((page, fragment)) = target(reading, &link.destination) else { continue };
        let named = Named::new(Kind::Section, format!("{page}#{fragment}"), link.range.clone());
        let lookup = match slugs {
            None => unknown("a site generator may add anchors of its own"),
            _ if is_a_piece && page == reading.file.uri => {
                unknown("its page is a piece of a longer one")
            }
            Some(slugs) => look_up(reading, &named, link, (&page, &fragment), slugs),
        };
        reading.report(named, lookup);
    }
}

fn look_up(
    reading: &mut Reading,
    named: &Named,
    link: &Hyperlink,
    (page, fragment): (&str, &str),
    slugs: &[Slugs],
) -> Lookup {
    let Some(anchors) = reading.inquiry.parsed::<Anchors>(page) else {
        return unknown("that page gives no text");
    };
    let Some(all) = &anchors.0 else { return unknown("a tool adds text to that page") };
    let made_by =
        |slugs: &Slugs| SLUGS.iter().zip(all).find(|it| it.0 == slugs).map_or(&[][..], |it| it.1);
    // Nobody can see the marks that join or style an emoji.
    let visible = |text: &str| text.to_lowercase().replace(['\u{fe0f}', '\u{200d}'], "");
    let wanted = visible(fragment);
    if slugs
        .iter()
        .flat_map(made_by)
        .any(|it| *it == wanted || !it.is_ascii() && visible(it) == wanted)
    {
        return Lookup::Found;
    }
    let anchors = made_by(&slugs[0]);
    reading.absence(named, format!("{page} has no section `#{fragment}`"), |reading, absence| {
        if is_included(reading.file.uri, reading.inquiry) {
            return Err("another page takes this one in, and adds its own sections");
        }
        // In MyST, `(label)=` on any page answers a link that has only a fragment.
        let target = format!("({fragment})=");
        let longest = fragment.split(['-', '_']).max_by_key(|it| it.len()).unwrap_or(fragment);
        let mut pages =
            reading.inquiry.pages(longest).into_iter().filter(|_| page == reading.file.uri);
        if pages
            .any(|it| reading.inquiry.text_passes(&it, |text| text.lines().any(|it| it == target)))
        {
            return Err("another page has it as a label for the whole site");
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
fn target(reading: &mut Reading, destination: &str) -> Option<(Name, String)> {
    let decoded = percent_decode_str(destination).decode_utf8().ok()?;
    let (path, fragment) = decoded.split_once('#')?;
    let fragment = fragment.trim_start_matches("user-content-");
    let is_a_footnote = fragment.strip_prefix("fn").is_some_and(|it| {
        it.trim_start_matches("ref").starts_with(|c: char| c == '-' || c.is_numeric())
    });
    let is_section = fragment.contains(char::is_alphabetic)
        && fragment.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        && !uri::is_one_of(fragment, &["top", "readme", "start-of-content"])
        // The host's tabs, and those of a site.
        && !fragment.ends_with("-ov-file")
        && !fragment.starts_with("__")
        && !is_a_footnote
        && !is_placeholder(fragment);
    (is_section && !uri::names_a_line(fragment) && !path.contains(':')).then_some(())?;
    let mut pages = Vec::from_iter(
        routes::sources(reading, path).filter(|_| !path.is_empty()).into_iter().flatten(),
    );
    match path {
        "" => pages.push(reading.file.uri.into()),
        // The host starts these at the top of the repository.
        _ if path.starts_with('/') => {
            pages.extend(uri::resolve("", &path[1..]).filter(|_| !path.starts_with("//")))
        }
        // The host shows the README of a folder.
        _ => pages.extend(
            uri::resolve(reading.folder(), path)
                .into_iter()
                .flat_map(|it| [uri::join(&it, "README.md"), it]),
        ),
    }
    let page = pages.into_iter().find(|it| {
        uri::has_extension(it, &["md", "markdown", "mdx"]) && reading.inquiry.kind(it).is_some()
    })?;
    Some((page, fragment.to_owned()))
}

//! Links from the root of a site, such as `/config/options`.
//!
//! Only VitePress fixes a page's route by its path, whatever the site's address and front matter.

use entailer_base::uri;
use entailer_document::Hyperlink;
use entailer_facts::mention::{Kind, Lookup, Sign};
use entailer_inventory::files::lookalike;
use entailer_inventory::quote::atom;
use entailer_inventory::sites::{Generator, Site};
use entailer_logic::Name;
use entailer_workspace::listing::Presence;

use super::site::is_routed;
use crate::names::{Named, claim, near, unknown};
use crate::reading::Reading;

/// The root of the site around the page, if a route leads to a file under it.
fn root(reading: &mut Reading) -> Option<Name> {
    Site::of(reading.file.uri, reading.inquiry)
        .filter(|it| it.generator == Generator::VitePress && !it.is_customised)
        .map(|it| it.root)
}

/// The files that a route may stand for, likeliest first.
pub(in crate::names) fn sources(reading: &mut Reading, path: &str) -> Option<[Name; 3]> {
    let root = root(reading)
        .filter(|_| !path.starts_with("//") && !path.contains([':', '%', '{', '$']))?;
    let route = path.trim_end_matches(".html").trim_end_matches(".md");
    let target = uri::resolve(
        if path.starts_with('/') { &root } else { reading.folder() },
        route.trim_start_matches('/'),
    )?;
    Some([
        format!("{target}.md").into(),
        uri::join(&target, "index.md"),
        uri::join(&uri::join(&root, "public"), path.trim_start_matches('/')),
    ])
}

pub(super) fn read(reading: &mut Reading, link: &Hyperlink) -> Option<()> {
    let path = super::written(link);
    // Any other link is to a file, and is checked as one.
    let is_a_route = matches!(uri::split_extension(uri::split(path).1).1, "" | "html")
        || path.starts_with('/') && path.ends_with(".md");
    let sources = sources(reading, path)
        .filter(|_| is_a_route && !path.is_empty() && !link.is_html && !link.is_image)?;
    let page = sources[0].clone();
    let named = Named::new(Kind::Link, page.clone(), link.range.clone());
    let lookup = match sources
        .iter()
        .all(|it| matches!(reading.inquiry.presence(it), Presence::Absent { .. }))
    {
        false => Lookup::Found,
        true if is_routed(Generator::VitePress, &page, reading.inquiry) => {
            unknown("a dynamic route may make it")
        }
        true if reading.inquiry.folder(uri::split(&page).0).is_none() => {
            unknown("a site generator may add that whole folder")
        }
        true => reading.absence(
            &named,
            format!("the site has no page `{path}`: {page} is not in the tree"),
            |reading, absence| {
                absence.sign(Sign::Address, true);
                absence.near = lookalike(&page, reading.inquiry).map(|it| near(it, None));
                absence.claim = claim(atom("HasPage", &[&page]), "", path);
                Ok(())
            },
        ),
    };
    reading.report(named, lookup);
    Some(())
}

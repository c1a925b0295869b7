//! Links that reach a file of this very repository by its address on a code host.

use entailer_document::Hyperlink;
use entailer_facts::mention::{Kind, Lookup, Sign};
use entailer_inventory::manifest::{Package, Repository};
use entailer_mentions::stand_ins::is_placeholder;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Presence;
use percent_encoding::percent_decode_str;

use crate::names::{Named, unknown};
use crate::reading::Reading;

/// Any other branch, tag or commit has a tree of its own.
const MAINLINE: [&str; 3] = ["main/", "master/", "HEAD/"];

/// A host looks for these only at the top of a repository.
const AT_THE_TOP: [&str; 3] = [".github", ".gitlab", ".gitlab-ci.yml"];

pub(super) fn read(reading: &mut Reading, link: &Hyperlink) {
    let Some((repository, path)) = parse(&link.destination) else { return };
    if !reading.file.standing.role.describes_the_tree()
        || !reading.inquiry.derive((), |inquiry, ()| own(inquiry)).contains(&repository)
    {
        return;
    }
    let bytes = link.address(reading.file.text).unwrap_or(link.range.clone());
    let named = Named::new(Kind::Link, &*path, bytes.clone());
    let lookup = match reading.inquiry.presence(&path) {
        Presence::Present => Lookup::Found,
        Presence::Unknown { .. } => {
            unknown("it is ignored or behind a link, so a checkout may have it")
        }
        Presence::Absent { .. } => {
            reading.absence(&named, format!("{path} is not in the tree"), |reading, absence| {
                absence.sign(Sign::Address, true);
                reading.add_missing_file(absence, &named, reading.file.lines.slice(bytes));
                Ok(())
            })
        }
    };
    reading.report(named, lookup);
}

/// What the root's manifests call their repository, if the root is the top of it.
fn own(inquiry: &mut Inquiry) -> Vec<Repository> {
    let is_the_top = AT_THE_TOP.iter().any(|name| inquiry.kind(name).is_some());
    let packages = if is_the_top { Package::all_in("", inquiry) } else { Vec::new() };
    packages.iter().filter_map(|it| it.manifest.repository.clone()).collect()
}

/// The repository and the path in `https://github.com/o/r/blob/main/a.rs#L4` and its kin.
fn parse(address: &str) -> Option<(Repository, String)> {
    let address = address.split(['#', '?']).next()?;
    let (repository, rest) = Repository::opening(address)?;
    let views = ["blob/", "tree/", "raw/"];
    let rest = rest.trim_start_matches("-/");
    let rest = (views.iter().find_map(|view| rest.strip_prefix(view)))
        .or(address.contains("//raw.").then_some(rest))?;
    let rest = rest.trim_start_matches("refs/heads/");
    let path = MAINLINE.iter().find_map(|branch| rest.strip_prefix(branch))?;
    let path = percent_decode_str(path.trim_end_matches('/')).decode_utf8().ok()?;
    let is_name = |name: &str| {
        name.contains(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || "._-+@ ".contains(c))
    };
    (path.len() <= 1024 && path.split('/').all(is_name) && !is_placeholder(&path))
        .then(|| (repository, path.into_owned()))
}

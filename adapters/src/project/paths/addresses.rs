//! Links that reach a file of this very repository by its address on a code host.

use entailer_inventory::manifest::{Package, Repository};
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Presence;
use percent_encoding::percent_decode_str;

use super::MOST_DEAD;
use crate::links::is_placeholder;
use crate::project::reading::{Reading, Spot};

/// Any other branch, tag or commit has a tree of its own.
const MAINLINE: [&str; 3] = ["main/", "master/", "HEAD/"];

/// A host looks for these only at the top of a repository.
const AT_THE_TOP: [&str; 3] = [".github", ".gitlab", ".gitlab-ci.yml"];

pub(super) fn read(reading: &mut Reading) {
    let mut allowance = 0..MOST_DEAD;
    for link in &reading.outline.links {
        let Some((repository, path)) = parse(&link.destination) else { continue };
        if !reading.inquiry.derive((), |inquiry, ()| own(inquiry)).contains(&repository)
            || !matches!(reading.inquiry.presence(&path), Presence::Absent { .. })
        {
            continue;
        }
        if allowance.next().is_none() {
            return;
        }
        let range = link.address(reading.file.text).unwrap_or(link.range.clone());
        let spot = Spot { text: reading.file.lines.slice(range.clone()), range };
        super::claim(reading, &spot, &path);
    }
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

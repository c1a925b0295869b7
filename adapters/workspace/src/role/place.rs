//! What a path tells. `blog/` holds posts, but `packages/blog/` is a package that is called so.

use std::borrow::Cow;

use entailer_base::uri;
use entailer_base::uri::{is_docs_folder, is_version};

use super::names::{FOLDERS, is_language};
use crate::listing::{Folder, Listing};

/// Stands for the name of a package.
const PACKAGE: &str = "package";

/// Tests, examples, sites and editions often have a manifest of their own, and stay what they are.
pub fn place_of_page<'u>(uri: &'u str, listing: &Listing) -> Cow<'u, str> {
    let is_beside_the_manifest = |at: &str| uri::split(uri).0 == at;
    masked(uri, listing, |at, folder| {
        let name = uri::split(at).1;
        let supports = FOLDERS.get(name).is_some_and(|role| !role.is_of_the_project());
        let is_an_edition = is_version(name) || is_language(name);
        !supports && !is_an_edition && (!folder.landmarks.site || is_beside_the_manifest(at))
    })
}

pub fn place_of_source<'u>(uri: &'u str, listing: &Listing) -> Cow<'u, str> {
    masked(uri, listing, |_, _| false)
}

/// Hides the name of each package in a folder of packages, and of any other that `is_only_a_name`.
fn masked<'u>(
    uri: &'u str,
    listing: &Listing,
    is_only_a_name: impl Fn(&str, &Folder) -> bool,
) -> Cow<'u, str> {
    let (mut place, mut is_shelf) = (Cow::Borrowed(uri), false);
    for (at, folder) in listing.descend(uri::split(uri).0).filter(|(at, _)| !at.is_empty()) {
        let name = uri::split(at).1;
        let is_package = folder.landmarks.package && !is_docs_folder(name);
        if is_package && !name.starts_with('.') && (is_shelf || is_only_a_name(at, folder)) {
            let end = place.len() - (uri.len() - at.len());
            place.to_mut().replace_range(end - name.len()..end, PACKAGE);
        }
        is_shelf = !folder.landmarks.package && !is_docs_folder(name);
    }
    place
}

//! Paths relative to the root, written with `/`. The root itself is the empty string.

use std::path::Path;

use entailer_logic::Name;
use unicode_normalization::UnicodeNormalization;

/// The folder and the last name.
pub fn split(uri: &str) -> (&str, &str) {
    // Names are short, and a search for a `char` takes longer to start than this to finish.
    uri.bytes().rposition(|it| it == b'/').map_or(("", uri), |at| (&uri[..at], &uri[at + 1..]))
}

/// The stem and the extension of a name. A leading dot starts no extension.
pub fn split_extension(name: &str) -> (&str, &str) {
    let dot = name.bytes().rposition(|it| it == b'.').filter(|at| *at > 0);
    dot.map_or((name, ""), |at| (&name[..at], &name[at + 1..]))
}

pub fn join(folder: &str, name: &str) -> Name {
    if folder.is_empty() { name.into() } else { [folder, "/", name].concat().into() }
}

/// The folders that hold `uri`, innermost first and the root last.
pub fn ancestors(uri: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(uri), |uri| (!uri.is_empty()).then(|| split(uri).0)).skip(1)
}

pub fn is_under(uri: &str, folder: &str) -> bool {
    below(folder, uri).is_some()
}

/// The `v2` that ends the path of a Go module.
pub fn is_major_version(name: &str) -> bool {
    name.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The `L12` in `a.rs#L12`.
pub fn names_a_line(fragment: &str) -> bool {
    fragment.strip_prefix('L').is_some_and(|rest| rest.starts_with(char::is_numeric))
}

/// The way down from `folder` to `uri`.
pub fn below<'a>(folder: &str, uri: &'a str) -> Option<&'a str> {
    if folder.is_empty() { Some(uri) } else { uri.strip_prefix(folder)?.strip_prefix('/') }
}

/// Where `relative` leads from `folder`; `None` if it leaves the root on the way.
pub fn resolve(folder: &str, relative: &str) -> Option<Name> {
    let mut names = Vec::new();
    for name in folder.split('/').chain(relative.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()?),
            _ => names.push(name),
        }
    }
    Some(names.join("/").into())
}

/// What is left of two paths after the folders that they share.
pub fn parting<'a, 'b>(a: &'a str, b: &'b str) -> (&'a str, &'b str) {
    match (a.split_once('/'), b.split_once('/')) {
        (Some((first, a)), Some((other, b))) if first == other => parting(a, b),
        _ => (a, b),
    }
}

/// The way from the folder of the file `from` to `to`.
pub fn relative(from: &str, to: &str) -> String {
    let (from, to) = parting(from, to);
    "../".repeat(from.matches('/').count()) + to
}

/// The uri of `path`, if it is under `root` and its names are Unicode.
pub fn of(root: &Path, path: &Path) -> Option<Name> {
    let names: Option<Vec<_>> = path.strip_prefix(root).ok()?.iter().map(|n| n.to_str()).collect();
    Some(names?.join("/").into())
}

/// One spelling for names that look alike: macOS, for one, stores an accent apart from its letter.
pub fn folded(uri: &str) -> String {
    if uri.is_ascii() { uri.to_owned() } else { uri.nfkc().collect() }
}

pub fn has_extension(uri: &str, extensions: &[&str]) -> bool {
    is_one_of(split_extension(split(uri).1).1, extensions)
}

pub fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// Whether this names a page. `.#x.md` and `._x.md` are left by Emacs and macOS.
pub fn is_document(uri: &str) -> bool {
    let name = split(uri).1;
    has_extension(
        name,
        &["md", "mdx", "markdown", "mdown", "mkd", "mdc", "rst", "adoc", "asciidoc", "ipynb"],
    ) && !name.starts_with(".#")
        && !name.starts_with("._")
}

pub fn is_docs_folder(name: &str) -> bool {
    is_one_of(name, &["docs", "doc", "documentation", "site", "website", "book", "content"])
}

/// `v2`, `1.4`, `3.x`, `version-2.0`, `2025-06-18`, or the version still to come.
pub fn is_version(name: &str) -> bool {
    let spelt_out = ["version-v", "version-", "@v"].iter().find_map(|it| name.strip_prefix(it));
    let number = spelt_out.or_else(|| name.strip_prefix(['v', 'V']));
    let is_numeric = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_digit() || ".-_x".contains(c))
    };
    let is_staged = |text: &str| {
        ["alpha", "beta", "rc"]
            .iter()
            .filter_map(|stage| text.split_once(stage))
            .any(|(n, _)| is_numeric(n))
    };
    number.is_some_and(|number| is_numeric(number) || is_staged(number))
        || is_numeric(name) && name.contains(['.', '-'])
        || matches!(name, "draft" | "drafts" | "next" | "legacy")
}

pub fn is_dotenv_example(uri: &str) -> bool {
    let name = split(uri).1;
    let parts = || name.split(['.', '-', '_']).filter(|part| !part.is_empty());
    let is_sample = |part| matches!(part, "example" | "sample" | "template" | "dist" | "defaults");
    name.contains("env")
        && parts().any(|part| part == "env")
        && parts().any(is_sample)
        && parts()
            .next_back()
            .is_some_and(|last| last == "env" || is_sample(last) || last == "local")
}

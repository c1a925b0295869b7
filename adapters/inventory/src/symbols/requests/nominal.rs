//! Java, C#, Ruby, PHP and C++: a type is in the one file that declares it.

use entailer_code::Language;
use entailer_workspace::inquiry::Inquiry;

use super::Target;
use crate::symbols::{glance, presence, sources};

/// A name that more files declare is not worth parsing them all for.
const MOST_FILES: usize = 8;

pub(super) fn resolve(inquiry: &mut Inquiry, from: &str, path: &str) -> Target {
    let mut names = path.rsplit('.');
    let name = names.next().unwrap_or(path);
    let mut files = presence::declarers_of_type(inquiry, name);
    files.retain(|file| {
        Language::of(file) == Language::of(from)
            && inquiry.text_passes(file, |text| names.clone().all(|it| is_within(text, it)))
    });
    if files.len() <= MOST_FILES {
        files.retain(|it| {
            sources::module(inquiry, it).ok().is_none_or(|it| {
                it.definitions.iter().any(|it| it.name == name && it.kind.is_type())
            })
        });
    }
    match &files[..] {
        [] => Target::Outside(path.into()),
        [only] => Target::inside(Some(only.clone())),
        _ => Target::Unknown,
    }
}

/// Whether a file has this for a package, a namespace or an outer type.
fn is_within(text: &str, name: &str) -> bool {
    let opens_one = |line: &str| line.starts_with("package ") || line.contains("namespace ");
    glance::declares(text, name) || glance::lines_with(text, name).any(opens_one)
}

//! Java, C#, Ruby, PHP and C++: a type is in the one file that declares it.

use entailer_code::Language;
use entailer_workspace::inquiry::Inquiry;

use super::Target;
use crate::symbols::{presence, sources};

/// A name that more files declare is not worth parsing them all for.
const MOST_FILES: usize = 8;

pub(super) fn resolve(inquiry: &mut Inquiry, from: &str, path: &str) -> Target {
    let mut names = path.rsplit('.');
    let name = names.next().unwrap_or(path);
    let mut files = presence::declarers_of_type(inquiry, name);
    files.retain(|file| {
        Language::of(file) == Language::of(from)
            && names.clone().all(|it| sources::file_has(inquiry, file, it))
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

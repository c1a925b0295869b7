//! Go: an import path starts with the name of a module, which `go.mod` gives.

use entailer_base::uri;
use entailer_logic::Name;
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::Inquiry;

use super::{Target, is_folder, nearest};

struct ModuleName(Option<Name>);

impl Parsed for ModuleName {
    fn parse(_: &str, text: &str) -> Self {
        let name = text.lines().find_map(|line| {
            let mut words = line.split_whitespace();
            words.next().filter(|&word| word == "module").and(words.next())
        });
        Self(name.map(|name| name.trim_matches('"').into()))
    }
}

pub(super) fn resolve(inquiry: &mut Inquiry, from: &str, path: &str) -> Target {
    let own = nearest(inquiry, from, "go.mod");
    let (mut best, mut is_named) = (None, false);
    for manifest in inquiry.called("go.mod") {
        let Some(name) = inquiry.parsed::<ModuleName>(&manifest).and_then(|it| it.0.clone()) else {
            continue;
        };
        let is_own = own.as_ref() == Some(&manifest);
        is_named |= is_own;
        let rest = path.strip_prefix(&*name).filter(|it| it.is_empty() || it.starts_with('/'));
        let folder = rest.and_then(|rest| uri::resolve(uri::split(&manifest).0, rest));
        let folder = folder.filter(|folder| is_folder(inquiry, folder));
        best = best.max(folder.map(|folder| (name.len(), is_own, folder)));
    }
    match best {
        Some((.., folder)) => Target::inside(Some(format!("{folder}/").into())),
        // Without a module's name, any folder of the right name may be meant.
        None if !is_named && !inquiry.called(uri::split(path).1).is_empty() => Target::Unknown,
        None => Target::Outside(path.into()),
    }
}

pub fn package_files(inquiry: &mut Inquiry, folder: &str) -> Vec<Name> {
    inquiry.ending_in(folder, "go")
}

/// The path of the one package that a page can mean by this name, in the module around it.
pub fn package_called(inquiry: &mut Inquiry, page: &str, name: &str) -> Option<Name> {
    let manifest = nearest(inquiry, page, "go.mod")?;
    inquiry.derive((manifest, Name::from(name)), |inquiry, (manifest, name)| {
        package_of(inquiry, manifest, name)
    })
}

fn package_of(inquiry: &mut Inquiry, manifest: &str, name: &str) -> Option<Name> {
    let module = inquiry.parsed::<ModuleName>(manifest)?.0.clone()?;
    if module.rsplit('/').find(|it| !uri::is_major_version(it)) == Some(name) {
        return Some(module);
    }
    let root = uri::split(manifest).0;
    let mut folders = inquiry.called(name);
    folders.retain(|it| {
        uri::is_under(it, root)
            && !it.contains("internal")
            && !package_files(inquiry, it).is_empty()
    });
    let [folder] = &folders[..] else { return None };
    // The tree's `log` or `errors` is not the only one, if its own code imports another.
    let is_a_rival = |line: &str| {
        let path = line.trim().strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        path.is_some_and(|it| uri::split(it).1 == name && !it.starts_with(&*module))
    };
    let holders = inquiry.holders(name);
    let mut files = holders.iter().filter(|it| it.ends_with(".go"));
    let has_rival = files.any(|it| inquiry.text_passes(it, |text| text.lines().any(is_a_rival)));
    Some(format!("{module}/{}", uri::below(root, folder)?).into()).filter(|_| !has_rival)
}

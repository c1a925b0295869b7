//! What a `package.json`, a Makefile or a justfile can run, with the files that it includes.

pub mod justfile;
pub mod makefile;

use std::sync::Arc;

use entailer_base::uri;
use entailer_facts::mention::Runner;
use entailer_logic::{Name, Span};
use entailer_workspace::inquiry::Inquiry;
use rustc_hash::FxHashSet;

use crate::manifest::Ecosystem;
use crate::manifest::Package;
use crate::tasks::justfile::Justfile;
use crate::tasks::makefile::Makefile;

/// What one file defines.
#[derive(Default)]
pub struct Definitions {
    /// In a name, `%` stands for anything.
    pub names: Vec<Name>,
    pub includes: Vec<Name>,
    /// Make's `VPATH`.
    pub search_paths: Vec<Name>,
}

pub struct Tasks {
    pub names: Vec<Name>,
    /// The packages that it depends on, whose programs it can run too.
    pub programs: Vec<Name>,
    pub search_paths: Vec<Name>,
    pub uri: Name,
    /// The line under which a manifest lists them.
    pub listing: Option<Span>,
    /// Why the file could not be read, if it could not.
    pub fault: Option<String>,
}

/// The name that stands for every name.
pub const ANY: Name = Name::new_static("%");

/// The one that `runner` reads in this folder.
pub fn file_in(folder: &str, runner: Runner, inquiry: &mut Inquiry) -> Option<Name> {
    let mut uris = runner.files().iter().map(|name| uri::join(folder, name));
    uris.find(|uri| inquiry.kind(uri).is_some())
}

/// The folder of the one npm package that has this name, with or without its scope.
pub fn member_called(name: &str, inquiry: &mut Inquiry) -> Option<Name> {
    inquiry.derive(Name::from(name), |inquiry, name| {
        let packages = Vec::from_iter(
            inquiry.called("package.json").iter().filter_map(|it| Package::at(it, inquiry)?.ok()),
        );
        let mut called = packages.iter().filter(|it| it.names().any(|it| it == name));
        called.next().filter(|_| called.next().is_none()).map(|it| it.folder().into())
    })
}

/// Whether an npm package of the tree has a `bin` of this name.
pub fn is_a_members_program(name: &str, inquiry: &mut Inquiry) -> bool {
    inquiry.derive(Name::from(name), |inquiry, name| {
        Package::under("", Ecosystem::Node, inquiry)
            .iter()
            .any(|it| it.manifest.programs.contains(name))
    })
}

impl Tasks {
    /// A file that is broken, or includes one that cannot be read, may define anything.
    pub fn of(runner: Runner, uri: &str, inquiry: &mut Inquiry) -> Self {
        let mut tasks = Self {
            names: Vec::new(),
            programs: Vec::new(),
            search_paths: Vec::new(),
            uri: uri.into(),
            listing: None,
            fault: None,
        };
        if !runner.has_manifest() {
            tasks.include(runner, uri, inquiry);
        } else if let Some(Ok(Package { manifest, .. })) = Package::at(uri, inquiry) {
            tasks.names.clone_from(&manifest.scripts);
            // The programs of a workspace's root are on the path of each member.
            for package in uri::ancestors(uri)
                .filter_map(|at| Package::at(&uri::join(at, runner.files()[0]), inquiry)?.ok())
            {
                tasks
                    .programs
                    .extend(package.manifest.dependencies.iter().map(|it| it.name.clone()));
            }
            tasks.listing = manifest.scripts_key.as_ref().map(|it| it.span);
            let has_server = inquiry.kind(&uri::join(uri::split(uri).0, "server.js")).is_some();
            tasks.names.extend(has_server.then(|| "start".into()));
        } else {
            tasks.names.push(ANY);
        }
        tasks.fault = tasks.has(&ANY).then(|| fault(runner, uri, inquiry)).flatten();
        tasks
    }

    fn include(&mut self, runner: Runner, top: &str, inquiry: &mut Inquiry) {
        let (mut queue, mut seen) = (vec![Name::from(top)], FxHashSet::default());
        while let Some(uri) = queue.pop() {
            let Some(definitions) = definitions(runner, &uri, inquiry) else {
                return self.names.push(ANY);
            };
            self.names.extend(definitions.names.iter().cloned());
            self.search_paths.extend(definitions.search_paths.iter().cloned());
            // Make includes from where it runs, and just from the file that imports.
            let base = uri::split(if runner == Runner::Make { top } else { &uri }).0;
            for path in &definitions.includes {
                let Some(files) = matching(base, path, inquiry) else {
                    return self.names.push(ANY);
                };
                queue.extend(files.into_iter().filter(|file| seen.insert(file.clone())));
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|pattern| fits(pattern, name))
    }
}

/// What one file defines by itself, each with the byte at which its `text` first does.
pub fn defined_in(
    runner: Runner,
    uri: &str,
    text: &str,
    inquiry: &mut Inquiry,
) -> Vec<(Name, usize)> {
    let (names, start) = match runner {
        Runner::Npm | Runner::Composer => {
            (Tasks::of(runner, uri, inquiry).names, text.find("\"scripts\"").unwrap_or(0))
        }
        _ => (definitions(runner, uri, inquiry).map(|it| it.names.clone()).unwrap_or_default(), 0),
    };
    let place = |name: Name| {
        let mut all = text[start..].match_indices(&*name).map(|(at, _)| start + at);
        let is_whole = |&at: &usize| {
            text[at + name.len()..].starts_with([':', ' ', '"'])
                && (at == 0 || text[..at].ends_with(['\n', '"', '@', ' ']))
        };
        let opens_a_line =
            |&at: &usize| runner.has_manifest() || at == 0 || text[..at].ends_with(['\n', '@']);
        let at = all.clone().filter(is_whole).find(opens_a_line).or_else(|| all.find(is_whole))?;
        Some((name, at))
    };
    names
        .into_iter()
        .filter(|name| !name.contains('%') && !name.starts_with('.'))
        .filter_map(place)
        .collect()
}

/// Why a file of this runner cannot be read, if it cannot.
pub fn fault(runner: Runner, uri: &str, inquiry: &mut Inquiry) -> Option<String> {
    let fault = match runner {
        Runner::Npm | Runner::Composer => Package::at(uri, inquiry).map(Result::err),
        Runner::Make => {
            inquiry.parsed::<Makefile>(uri).map(|it| it.fault().map(ToString::to_string))
        }
        Runner::Just => {
            inquiry.parsed::<Justfile>(uri).map(|it| it.fault().map(ToString::to_string))
        }
    };
    fault.unwrap_or_else(|| inquiry.why_unread(uri))
}

fn definitions(runner: Runner, uri: &str, inquiry: &mut Inquiry) -> Option<Arc<Definitions>> {
    match runner {
        Runner::Just => inquiry.parsed::<Justfile>(uri)?.0.clone().ok(),
        _ => inquiry.parsed::<Makefile>(uri)?.0.clone().ok(),
    }
}

/// The files that an include names, with `*` in its last name. `None` if that cannot be told.
fn matching(base: &str, path: &str, inquiry: &mut Inquiry) -> Option<Vec<Name>> {
    let target = uri::resolve(base, path)
        .filter(|_| !path.starts_with(['/', '~']) && !path.contains('%'))?;
    let (folder, name) = uri::split(&target);
    if !name.contains('*') {
        // Files of variables and of compilers' dependencies define no targets to run.
        let is_data = name.starts_with(".env") || uri::has_extension(name, &["env", "d"]);
        return Some(Vec::from_iter((!is_data).then_some(target)));
    }
    let pattern = name.replace('*', "%");
    let names = inquiry.folder(folder)?.names().filter(|other| fits(&pattern, other));
    Some(names.map(|other| uri::join(folder, other)).collect())
}

fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('%') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('%').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    let mut parts = middle.split('%');
    inner
        .and_then(|inner| parts.try_fold(inner, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

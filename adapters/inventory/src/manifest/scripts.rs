//! Manifests that are programs. Only what they spell out is taken, and nothing is run.

use super::{Manifest, Source, Terms, name};
use crate::version::Version;

/// What follows `key` where that opens a statement or an argument, outside comments.
fn after<'t>(text: &'t str, key: &'t str) -> impl Iterator<Item = &'t str> {
    text.match_indices(key).filter_map(move |(at, _)| {
        let (before, rest) = (text[..at].rsplit('\n').next()?, &text[at + key.len()..]);
        let is_whole = !before.ends_with(|c: char| c.is_alphanumeric() || "_\"'".contains(c))
            && rest.starts_with([' ', '=', '(', ':']);
        (is_whole && !before.contains('#') && !before.contains("//"))
            .then(|| rest.trim_start_matches([' ', '=', '(', ':']))
    })
}

fn quoted(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|it| "\"'".contains(*it))?;
    text[1..].split_once(quote).map(|it| it.0).filter(|it| !it.contains(['{', '\n', '%']))
}

/// The string that `key` is given, if it is given only one.
fn string<'t>(text: &'t str, key: &'t str) -> Option<&'t str> {
    let mut all = after(text, key);
    quoted(all.next().filter(|_| all.next().is_none())?)
}

/// `setup.py`, or `setup.cfg`, in which a value has no quotes.
pub(super) fn setup(source: &Source) -> Manifest {
    let is_ini = source.uri.ends_with(".cfg");
    let text =
        source.text.split_once(if is_ini { "[metadata]" } else { "setup(" }).map_or("", |it| it.1);
    let value = |key| {
        after(text, key)
            .next()
            .and_then(|it| if is_ini { it.lines().next().map(str::trim) } else { quoted(it) })
    };
    let list = after(text, "install_requires").next().unwrap_or_default();
    let required = match is_ini {
        true => Vec::from_iter(
            list.lines().skip(1).take_while(|it| it.starts_with([' ', '\t'])).map(str::trim),
        ),
        false => list
            .strip_prefix('[')
            .into_iter()
            .flat_map(|it| it.split(',').map_while(|it| quoted(it.trim_start())))
            .collect(),
    };
    Manifest {
        name: value("name").and_then(name),
        own: Terms {
            floor: source.cite_part(value("python_requires"), Version::lowest_of_python).into(),
            licence: source.cite_part(value("license"), name).into(),
        },
        is_private: value("name").is_none(),
        is_computed: true,
        dependencies: required
            .into_iter()
            .filter_map(|it| source.requirement(it, !it.contains(';')))
            .collect(),
        ..Manifest::default()
    }
}

pub(super) fn gemspec(source: &Source) -> Manifest {
    let text = source.text;
    let floor = after(text, "required_ruby_version")
        .next()
        .and_then(|it| quoted(it.trim_start_matches("Gem::Requirement.new(")));
    let dependencies = |key, is_required| {
        after(text, key).filter_map(move |it| source.requirement(quoted(it)?, is_required))
    };
    Manifest {
        name: after(text, "name").find_map(quoted).and_then(name),
        own: Terms {
            floor: source.cite_part(floor, Version::lowest_in).into(),
            licence: source.cite_part(string(text, "license"), name).into(),
        },
        dependencies: dependencies("add_dependency", true)
            .chain(dependencies("add_runtime_dependency", true))
            .chain(dependencies("add_development_dependency", false))
            .collect(),
        programs: after(text, "executables")
            .filter_map(|it| it.split_once(']'))
            .flat_map(|it| it.0.split([',', '[']))
            .filter_map(|it| name(quoted(it.trim())?))
            .collect(),
        is_computed: true,
        ..Manifest::default()
    }
}

pub(super) fn gradle(source: &Source) -> Manifest {
    let written = ["options.release", "targetCompatibility", "sourceCompatibility"]
        .into_iter()
        .find_map(|it| after(source.text, it).next());
    let floor = written.and_then(|it| {
        it.trim_start_matches("JavaVersion.VERSION_")
            .trim_start_matches(['"', '\''])
            .split(|c: char| !c.is_numeric() && !"._".contains(c))
            .next()
    });
    let artifacts = |key, is_required| {
        after(source.text, key)
            .filter_map(move |it| source.requirement(quoted(it)?.split(':').nth(1)?, is_required))
    };
    Manifest {
        own: Terms {
            floor: source.cite_part(floor, |it| Version::of_java(&it.replace('_', "."))).into(),
            ..Terms::default()
        },
        dependencies: artifacts("api", true)
            .chain(artifacts("implementation", true))
            .chain(artifacts("testImplementation", false))
            .collect(),
        is_computed: true,
        ..Manifest::default()
    }
}

pub(super) fn cmake(source: &Source) -> Manifest {
    let word = |text: &'_ str| text.find([' ', ')', '\n']).unwrap_or(text.len());
    let mut floors = after(source.text, "cmake_minimum_required")
        .filter_map(|it| it.strip_prefix("VERSION "))
        .map(|it| &it[..word(it)]);
    let floor =
        floors.next().filter(|_| floors.next().is_none()).and_then(|it| it.split("...").next());
    let project = after(source.text, "project")
        .next()
        .map(str::trim_start)
        .map(|it| &it[..word(it)])
        .filter(|it| !it.contains('$'));
    Manifest {
        name: project.and_then(name),
        own: Terms { floor: source.cite_part(floor, Version::parse).into(), ..Terms::default() },
        is_private: project.is_none(),
        is_computed: true,
        ..Manifest::default()
    }
}

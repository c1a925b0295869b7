//! "`a` depends on `b` and `c`", "this crate must not depend on `b`".

use entailer_inventory::manifest::{Ecosystem, Package};
use entailer_inventory::quote::{Quote, atom};
use entailer_logic::Statement;
use entailer_mentions::tokens::{Kind, Token, Tokens};
use rustc_hash::FxHashSet;

use super::find;
use crate::reading::{Reading, Sentence, Spot};
use entailer_base::spelling::folded;

#[rustfmt::skip]
const DENIALS: &[&str] = &[
    "never depends on", "never depend on", "does not depend on", "doesn't depend on", "must not depend on",
    "may not depend on", "cannot depend on", "has no dependency on", "has no dependencies on",
    "have no dependency on", "do not depend on", "is not allowed to depend on", "shall not depend on",
];

#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "if", "when", "unless", "except", "would", "optionally", "feature", "should", "was", "e.g",
];

pub(super) fn read(
    reading: &mut Reading,
    sentence: &Sentence,
    (before, rest): (&[Token], &[Token]),
) {
    let denied = rest.after(DENIALS);
    let Some(objects) =
        denied.or(rest.after(&["depends on", "depends directly on", "depends only on"]))
    else {
        return;
    };
    let head = before.dropping(&["must", "should", "also", "only", "directly", "itself"]);
    if head.before(&["never", "not", "longer"]).is_some() || sentence.words.has(DOUBTS) {
        return;
    }
    let nouns = ["crate", "package", "module", "library"];
    let named = head.dropping(&nouns).split_last().filter(|(_, rest)| {
        let rest = rest.dropping(&["the"]);
        rest.last().is_none_or(|last| {
            last.kind == Kind::Mark || last.is_any(&["that", "and", "but", "so", "while"])
        })
    });
    let is_self = reading.names_the_project(head) && reading.is_about_the_package(None);
    for ecosystem in Ecosystem::ALL {
        // Most things that depend on something are no package, and no manifest's edit bears on them.
        if !is_self && !named.is_some_and(|(name, _)| is_package(reading, ecosystem, name.text)) {
            continue;
        }
        let packages = Package::under("", ecosystem, reading.inquiry);
        let subject = named.and_then(|(name, _)| find(&packages, name.text));
        let own =
            || packages.iter().find(|it| is_self && it.folder() == reading.file.standing.scope);
        let Some(subject) = subject.or_else(own) else { continue };
        let mut objects = objects;
        while let Some((object, rest)) = objects.skipping(&["the", "either", "both"]).split_first()
        {
            let rest = rest.skipping(&nouns);
            // "Depends on `b`'s output" is about something else.
            if rest.first().is_none_or(|next| {
                next.kind == Kind::Mark
                    || next.is_any(&[
                        "and", "or", "nor", "for", "to", "at", "directly", "because", "so", "but",
                    ])
            }) {
                let spot = sentence.spot(object.range.clone());
                relate(reading, &spot, &packages, subject, object.text, denied.is_none());
            }
            objects = rest.after(&[", and", ", or", ",", "and", "or", "nor"]).unwrap_or_default();
        }
    }
}

fn is_package(reading: &mut Reading, ecosystem: Ecosystem, name: &str) -> bool {
    reading.inquiry.derive((ecosystem, name.to_owned()), |inquiry, (ecosystem, name)| {
        find(&Package::under("", *ecosystem, inquiry), name).is_some()
    })
}

fn relate(
    reading: &mut Reading,
    spot: &Spot,
    packages: &[Package],
    subject: &Package,
    object: &str,
    holds: bool,
) {
    let member = find(packages, object);
    let (Some(from), to) = (
        subject.manifest.name.as_deref(),
        member.and_then(|it| it.manifest.name.as_deref()).unwrap_or(object),
    ) else {
        return;
    };
    let formula = atom("DependsOn", &[from, to]);
    let dependencies = subject.dependencies(reading.inquiry);
    let direct = dependencies.iter().find(|it| it.is_required && folded(&it.name) == folded(to));
    let answer: Statement = match direct {
        Some(dependency) => dependency.quote.states(formula.clone(), "has that dependency"),
        // Only within the tree can all ways from one package to another be followed.
        None if holds && member.is_some() && !reaches(packages, subject, to) => {
            let quote = subject
                .manifest
                .dependencies
                .first()
                .map_or(Quote::file(&subject.uri), |it| it.quote.clone());
            quote.states(formula.clone().negated(), "has no such dependency")
        }
        None => return,
    };
    let verb = if holds { "depends" } else { "does not depend" };
    let claim =
        reading.claim(spot, formula.signed(holds), format!("says that `{from}` {verb} on `{to}`"));
    reading.add("", [claim, answer]);
}

/// By dependencies of any kind, or by one that its build may add.
fn reaches(packages: &[Package], from: &Package, to: &str) -> bool {
    let (mut queue, mut seen) = (vec![from], FxHashSet::default());
    while let Some(package) = queue.pop() {
        if package.manifest.is_computed {
            return true;
        }
        let names = package.manifest.dependencies.iter().map(|dependency| &dependency.name);
        queue.extend(
            names.filter(|name| seen.insert(folded(name))).filter_map(|name| find(packages, name)),
        );
    }
    seen.contains(&folded(to))
}

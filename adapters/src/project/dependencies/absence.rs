//! "Zero dependencies", which means none that every user must install.

use entailer_base::uri;
use entailer_inventory::manifest::{Dependency, Ecosystem, Package};
use entailer_logic::{Formula, Name};
use entailer_mentions::tokens::{Kind, Token, Tokens};
use entailer_workspace::inquiry::{Inquiry, Text};

use super::find;
use crate::reading::context::has_word;
use crate::reading::{Reading, Sentence, Spot};
use entailer_base::spelling::folded;

const NOUNS: &[&str] = &["dependencies", "dependency", "deps"];

#[rustfmt::skip]
const KINDS: &[&str] =
    &["external", "runtime", "run-time", "third-party", "third party", "3rd-party", "production", "required", "npm", "package", "any"];

const ADJECTIVES: &[&str] =
    &["zero-dependency", "zero-dependencies", "zero-deps", "dependency-free", "no-dependency"];

/// These leave room for some, or speak of other dependencies than a manifest's.
#[rustfmt::skip]
const RESERVATIONS: &[&str] = &[
    "except", "other than", "besides", "beyond", "apart from", "aside from", "outside", "almost", "nearly",
    "virtually", "if", "when", "unless", "binary", "binaries", "executable", "bundled", "bundles",
    "standalone", "install", "by default", "goal", "aim", "aims", "was", "not", "but", "core", "mode",
];

/// These are verb and object in one.
#[rustfmt::skip]
const PREDICATES: &[&str] = &[
    "depends only on the standard library", "uses only the standard library", "depends on nothing",
    "needs only the standard library", "dependencies : none",
];

const VERBS: &[&str] =
    &["is", "has", "have", "requires", "require", "needs", "ships", "comes", "does", "it's"];

/// After these, the phrase is about some dependencies, or is the subject of its sentence.
const PARTICULAR: &[&str] =
    &["on", "between", "for", "to", "in", "are", "is", "of", "from", "were", "will"];

pub(super) fn read_badges(reading: &mut Reading) {
    for (spot, text) in reading.badges(|text| text.contains("dep")) {
        let text = folded(&text);
        let amount =
            NOUNS.iter().find_map(|noun| text.strip_prefix(noun).or(text.strip_suffix(noun)));
        if matches!(amount, Some("0" | "zero" | "no" | "none")) {
            claim(reading, &spot);
        }
    }
}

pub(super) fn read(
    reading: &mut Reading,
    sentence: &Sentence,
    (before, rest): (&[Token], &[Token]),
) {
    let none = ["zero", "no", "0", "without", "not have", "not require", "not need"];
    let counted = || rest.after(&none)?.skipping(KINDS).after(NOUNS);
    let predicate = rest.after(PREDICATES);
    let Some(after) = predicate.or(rest.after(ADJECTIVES)).or_else(counted) else { return };
    let is_reserved = (before.has(RESERVATIONS) || after.has(RESERVATIONS))
        && !after.has(&["standard library", "stdlib"]);
    let head = if predicate.is_some() { Some(before) } else { subject(before, rest, after) };
    let Some(head) = head.filter(|_| !is_reserved && after.after(PARTICULAR).is_none()) else {
        return;
    };
    if reading.speaks_of_the_package(sentence, head)
        && (!head.is_empty() || is_a_boast(reading, sentence))
    {
        let phrase = &rest[..rest.len() - after.len()];
        let range = phrase
            .first()
            .zip(phrase.last())
            .map(|(first, last)| first.range.start..last.range.end);
        claim(reading, &sentence.spot(range.unwrap_or(sentence.range.clone())));
    }
}

/// What stands before the first verb, or nothing for a slogan that has no verb.
fn subject<'w, 'a>(
    before: &'w [Token<'a>],
    rest: &[Token],
    after: &[Token],
) -> Option<&'w [Token<'a>]> {
    let digresses = |words: &[Token]| words.has(&["that", "which", "on", "use", "uses", "by", "("]);
    if let Some(verb) = before.iter().position(|word| word.is_any(VERBS)) {
        return (!digresses(&before[verb..])).then(|| &before[..verb]);
    }
    // In "Tasks with no dependencies run first", the verb is still to come.
    let is_whole =
        after.first().is_none_or(|next| next.kind == Kind::Mark || next.is_any(&["and", "at"]));
    let is_slogan = before.len() < 12
        && !digresses(before)
        && before.after(&["for", "to"]).is_none()
        && !before.has(&[":", "can", "should", "must", "-", "—"])
        && !before.has(&["prefer", "write", "keep", "test", "tests"])
        && before.iter().all(|word| word.kind != Kind::Code)
        && (is_whole || before.is_empty() || rest.after(ADJECTIVES).is_some());
    is_slogan.then_some(&[])
}

/// With no subject, it is about the package only on its front page, and not in a table of others.
fn is_a_boast(reading: &Reading, sentence: &Sentence) -> bool {
    let cells = reading.passages.tables.iter().flat_map(|table| table.rows.iter().flatten());
    let is_cell = cells.flatten().any(|&cell| cell == sentence.index);
    let is_installing = reading
        .passages
        .headings(sentence.passage)
        .pop()
        .is_some_and(|title| has_word(title, &["install"]));
    reading.is_at_the_front()
        && !is_cell
        && !is_installing
        && sentence.passage.links.first().is_none_or(|(text, _)| text.start > 0)
}

fn claim(reading: &mut Reading, spot: &Spot) {
    let scope = &reading.file.standing.scope;
    let packages = Package::all_needed_in(scope, reading.inquiry);
    let has_members = reading.inquiry.kind(&uri::join(scope, "pnpm-workspace.yaml")).is_some();
    let is_only_a_root = |Package { manifest, .. }: &&Package| {
        manifest.is_private && (manifest.is_workspace || has_members)
    };
    let mut packages = packages.iter().filter(|package| !is_only_a_root(package));
    let (Some(package), None) = (packages.next(), packages.next()) else { return };
    if is_compiled_program(scope, reading.inquiry) {
        return;
    }
    let has_some = Formula::proposition("has_dependencies");
    let claim =
        reading.claim(spot, has_some.clone().negated(), "says that there are no dependencies");
    let own = Package::under("", package.ecosystem, reading.inquiry);
    let mut foreign =
        package.manifest.dependencies.iter().filter(|it| find(&own, &it.name).is_none());
    let needed = foreign.find(|dependency| is_needed(package, dependency, reading.inquiry));
    let answer = needed.map(|it| it.quote.states(has_some, format!("depends on `{}`", it.name)));
    reading.add(scope, answer.into_iter().chain([claim]));
}

/// Such a program carries its dependencies within it.
fn is_compiled_program(folder: &str, inquiry: &mut Inquiry) -> bool {
    let mut has = |path| inquiry.kind(&uri::join(folder, path)).is_some();
    if has("src/main.rs") || has("main.go") {
        return !has("src/lib.rs");
    }
    let source = inquiry.ending_in(folder, "go").into_iter().find(|it| !it.ends_with("_test.go"));
    let is_main = |text: &str| text.lines().any(|line| line == "package main");
    source.is_some_and(|it| inquiry.text_passes(&it, is_main))
}

/// A `go.mod` also lists what only the tests import.
fn is_needed(package: &Package, dependency: &Dependency, inquiry: &mut Inquiry) -> bool {
    if package.ecosystem != Ecosystem::Go || !dependency.is_required {
        return dependency.is_required;
    }
    let word = dependency.name.split(['/', '.']).max_by_key(|word| word.len()).unwrap_or_default();
    let import = format!("\"{}", dependency.name);
    let is_source = |uri: &&Name| {
        uri.ends_with(".go") && !uri.ends_with("_test.go") && uri::is_under(uri, package.folder())
    };
    let holders = inquiry.holders(word);
    let is_tool = |text: &str| {
        text.contains("//go:build") || text.contains("package main") || text.contains("\"testing\"")
    };
    let imports = |text: &Text| text.0.contains(&import) && !is_tool(&text.0);
    holders.iter().filter(is_source).any(|uri| {
        inquiry.is_of_the_project(uri) && inquiry.parsed(uri).is_some_and(|it| imports(&it))
    })
}

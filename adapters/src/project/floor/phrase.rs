//! The ways of saying that a version of a runtime is enough, or is the minimum.

use std::ops::Range;

use entailer_inventory::manifest::Ecosystem;
use entailer_inventory::version::Version;
use entailer_mentions::tokens::{Kind, Token, Tokens};

use crate::reading::Reading;
use crate::reading::context::is_general;
use entailer_mentions::tokens::cuts;

pub(super) struct Mention<'w, 'a> {
    pub ecosystem: Ecosystem,
    pub version: Version,
    pub range: Range<usize>,
    pub is_minimum: bool,
    /// It is followed by `+`.
    pub is_open: bool,
    /// The words up to the verb, which end with its subject.
    pub head: &'w [Token<'a>],
    /// Nothing makes it conditional, past, or a part of some other phrase.
    pub is_asserted: bool,
}

/// What may stand between a runtime and its version.
#[rustfmt::skip]
const LINKS: &[&str] = &[
    "version", "versions", "toolchain", "compiler", "runtime", "interpreter", "release", "stable",
    "at least", "is", "are", "of", "currently", "now", "required", "requirement", "supported",
    "support", "must be", "set to", "minimum", "min", "msrv", "rust", "rustc", "from", "v", "we",
    "go", "python", "node",
    ":", "(", ")", "> =", "≥", "=", "^", "-", "–", "—",
];

/// What may stand between a verb and the runtime.
#[rustfmt::skip]
const MODIFIERS: &[&str] = &[
    "a", "an", "the", "at least", "version of", "versions of", "release of", "recent", "working",
    "stable", "any", "all", "only", "modern", "pure", "current", "supported", "required", "our",
    "its", "minimum", "minimal", "min", "min.", "oldest", "lowest", "earliest", "of", "version",
    "officially", ".", ":",
];

const MINIMUM: &[&str] = &["minimum", "minimal", "min", "msrv", "oldest", "lowest", "earliest"];

#[rustfmt::skip]
const VERBS: &[&str] = &[
    "requires", "require", "needs", "need", "supports", "support", "targets", "target", "runs on",
    "run on", "runs with", "runs under", "works on", "works with", "work on", "work with",
    "compatible with", "builds with", "builds on", "build with", "build on", "compiles with",
    "compiles on", "compile with", "compile on", "built with", "built on", "built for", "made with",
    "written in", "written for", "available for", "available on", "supported on", "depends on",
    "need to have", "need to install", "have", "has", "install", "use", "uses", "expects", "assumes",
];

/// What opens an instruction to check for something.
#[rustfmt::skip]
const CHECKS: &[&str] =
    &["that", "make sure", "ensure", "verify", "check", "please", "be sure", "download and", "note"];

#[rustfmt::skip]
const UPWARDS: &[&str] = &[
    "+", "or later", "or newer", "or higher", "or above", "or greater", "or up", "or more recent",
    "and later", "and newer", "and higher", "and above", "and up", "onwards", "onward", "upwards",
    "or any later version", "or a later version", "or a newer version",
];

/// What may follow the version without making it part of another phrase.
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "is required", "are required", "required", "is needed", "is supported", "are supported",
    "supported", "is installed", "installed", "must be installed", "is the", "and", "or", "with",
    "only", "toolchain", "compiler", "runtime", "interpreter", "minimum", "at minimum", "at least",
    "through", "to", "on", "as", "via", "because", "due", "since", "but", "plus", "compatible",
    "support", "versions",
];

#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "if", "when", "unless", "until", "was", "were", "previously", "formerly", "used to", "dropped",
    "removed", "ended", "deprecated", "no longer", "not supported", "unsupported", "doesn't",
    "does not support", "do not support", "cannot", "older", "earlier", "legacy", "e.g", "example",
    "would", "may", "might", "future", "next", "upcoming", "plan", "planned", "last", "recommended",
    "recommend", "optional", "optionally", "otherwise",
];

pub(super) fn mentions<'w, 'a>(
    words: &'w [Token<'a>],
    reading: &mut Reading,
) -> Vec<Mention<'w, 'a>> {
    let mut found: Vec<Mention> = Vec::new();
    for (before, rest) in cuts(words) {
        let Some(mut mention) = mention(before, rest, reading) else { continue };
        if found.iter().any(|earlier| earlier.ecosystem == mention.ecosystem) {
            continue;
        }
        // In "needs Python 3.9 and Node 18", one verb serves both.
        if let Some(first) = found.last().filter(|_| before.before(&["and", ","]).is_some()) {
            mention.head = first.head;
        }
        found.push(mention);
    }
    found
}

fn mention<'w, 'a>(
    before: &'w [Token<'a>],
    rest: &'w [Token<'a>],
    reading: &mut Reading,
) -> Option<Mention<'w, 'a>> {
    let (name, mut tail) = rest.split_first()?;
    // In "version 18 or later of Node", the runtime comes last.
    let named_later = || tail.get(1..)?.skipping(UPWARDS).after(&["of the", "of"])?.split_first();
    let named_later = named_later().filter(|_| name.is("version"));
    let ecosystem = runtime(named_later.map_or(name, |(runtime, _)| runtime))?;
    tail = tail.skipping(LINKS);
    if let Some(owner) = tail.after(&["for"]).or(rest.get(1..)?.after(&["of"])) {
        let end = owner.iter().position(|word| word.is("is")).unwrap_or(0);
        if end > 0 && reading.names_the_project(&owner[..end]) {
            tail = owner[end..].skipping(LINKS);
        }
    }
    let (number, after) = tail.split_first()?;
    let (version, range) = (version(number, ecosystem)?, number.range.clone());
    let between = &rest[..rest.len() - tail.len()];
    let (others, after) = further_versions(named_later.map_or(after, |(_, rest)| rest), ecosystem);
    let after = after.skipping(&["( stable )", "( lts )", "lts", "stable", ")"]);
    let after = after.skipping(&["(", ","]).after(UPWARDS).unwrap_or(after);

    let stem = before.dropping(MODIFIERS);
    let called = after.skipping(&["(", "is", "the", "our", "as", "at", "a", "current"]);
    let is_minimum = before[stem.len()..].has(MINIMUM)
        || between.has(MINIMUM)
        || called.after(MINIMUM).is_some();
    // "X is a small Python 3.9+ library" has the version where an adjective would be.
    let is_open = number.text.ends_with('+') || tail.get(1).is_some_and(|it| it.is("+"));
    let described = description(before).filter(|head| {
        is_open && !head.is_empty() && before[head.len()..].iter().all(is_an_adjective)
    });
    let head = match stem.before(VERBS) {
        _ if let Some(head) = described => head,
        Some(head) => head.dropping(&["you"]).before(CHECKS).map_or(head, |it| it.dropping(CHECKS)),
        // "For Node 18 and later." has no subject but the package.
        None if stem.dropping(&["for"]).is_empty() && after.skipping(&["."]).is_empty() => &[],
        None if stem.before(&["for"]).is_some() => description(stem).unwrap_or(stem),
        // In "Language: Python 3.9+", the label is no subject.
        None if before.get(stem.len()).is_some_and(|it| it.is(":")) => &before[..=stem.len()],
        None => stem.dropping(CHECKS),
    };
    let doubted = |words: &[Token]| words.has(DOUBTS);
    let clause = after.split(|word| word.is_any(&[";", "(", ",", "and", "but", "-", "—"])).next();
    // "`--watch` (Node 18+)" dates a feature.
    let is_aside = stem.before(&["("]).is_some() && !after.has(&["required", "needed"])
        || after.has(&["on older", "on earlier"]);
    // "Go 1.22+: use the new router" opens one case of several.
    let is_advice = |rest: &[Token]| !rest.has(&["required", "download", "install"]);
    let is_a_case = before.is_empty() && after.after(&[":"]).is_some_and(is_advice);
    // "Python 3.9 and later have this module" is about Python.
    let is_subject =
        before.is_empty() && after.has(&["have", "has", "ship", "ships", "come", "comes"]);
    let is_doubted = doubted(before) || clause.is_some_and(doubted);
    let is_whole = described.is_some() || ends_well(after);
    let is_asserted = !(is_aside || is_a_case || is_subject || is_doubted) && is_whole;
    let version = others.into_iter().fold(version, Version::min);
    Some(Mention { ecosystem, version, range, is_minimum, is_open, head, is_asserted })
}

fn runtime(word: &Token) -> Option<Ecosystem> {
    runtime_named(word.text).filter(|_| word.kind == Kind::Word)
}

pub(super) fn runtime_named(name: &str) -> Option<Ecosystem> {
    match name.to_ascii_lowercase().as_str() {
        "rust" | "rustc" | "msrv" => Some(Ecosystem::Rust),
        "python" | "python3" | "cpython" => Some(Ecosystem::Python),
        "node" | "node.js" | "nodejs" => Some(Ecosystem::Node),
        "go" | "golang" => Some(Ecosystem::Go),
        "java" | "jdk" => Some(Ecosystem::Java),
        ".net" | "dotnet" => Some(Ecosystem::DotNet),
        "ruby" => Some(Ecosystem::Ruby),
        "php" => Some(Ecosystem::Php),
        "cmake" => Some(Ecosystem::CMake),
        _ => None,
    }
}

/// The lower end of `3.9`, `3.9+` or `3.9-3.12`, if the runtime has such a version.
fn version(word: &Token, ecosystem: Ecosystem) -> Option<Version> {
    let text = word.text.trim_start_matches(['^', '~']).split(['-', '/', '+']).next()?;
    let version =
        if ecosystem == Ecosystem::Java { Version::of_java(text) } else { Version::parse(text) };
    version.filter(|version| match ecosystem {
        Ecosystem::Java | Ecosystem::DotNet => (5..50).contains(&version.major()),
        Ecosystem::Ruby | Ecosystem::Php | Ecosystem::CMake => {
            (2..10).contains(&version.major()) && version.has_minor()
        }
        Ecosystem::Rust | Ecosystem::Go => version.major() == 1 && version.has_minor(),
        Ecosystem::Python => matches!(version.major(), 2 | 3),
        Ecosystem::Node => (4..100).contains(&version.major()),
    })
}

/// The rest of "3.9, 3.10 and 3.11".
fn further_versions<'w, 'a>(
    mut words: &'w [Token<'a>],
    ecosystem: Ecosystem,
) -> (Vec<Version>, &'w [Token<'a>]) {
    let mut versions = Vec::new();
    let joints = [",", "and", "or", "|", "to", "through", "–", "-", "/", "> =", "+"];
    while let Some((next, rest)) = words.skipping(&joints).split_first()
        && let Some(version) = version(next, ecosystem)
    {
        versions.push(version);
        words = rest;
    }
    (versions, words)
}

/// The subject of "X is a parser for", or nothing for "A parser for".
fn description<'w, 'a>(stem: &'w [Token<'a>]) -> Option<&'w [Token<'a>]> {
    let at = stem.iter().position(|word| word.is_any(&["a", "an"]))?;
    Some(&stem[..at]).filter(|head| head.is_empty() || head.before(&["is"]).is_some())
}

fn is_an_adjective(word: &Token) -> bool {
    (word.kind == Kind::Word || word.is(","))
        && !word.is_any(&["of", "to", "from", "for", "with", "that", "which", "on", "in", "by"])
}

/// "For the plugin" and "to use it in a notebook" make it the floor of one use only.
fn ends_well(after: &[Token]) -> bool {
    let rest = after.skipping(&["is", "required", "needed", "installed", "("]);
    if let Some(purpose) = rest.after(&["for", "to", "in order to"]) {
        let purpose: Vec<_> = purpose.iter().take(3).map(|word| word.text).collect();
        return is_general(&purpose.join(" ")) || matches!(purpose[..], ["run" | "work", ..]);
    }
    after
        .first()
        .is_none_or(|next| !next.text.contains(char::is_alphanumeric) || next.kind == Kind::Mark)
        || after.after(ENDINGS).is_some()
}

//! Pages that tell what was once found or planned, and so may name what is not there now.
//!
//! They come by the dozen, and each repository has its own word for them. So besides the usual
//! signs, any page is one that lies deep in a collection of notes which is not called documentation.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use entailer_base::phrases::Phrases;
use entailer_base::uri;
use entailer_base::uri::is_version;

use super::Standing;
use super::names::holds_decisions;
use super::status::{is_a_draft, is_dated_by_a_field};
use crate::inquiry::Inquiry;

/// Wherever they stand, these describe their folder as it is.
const GUIDES: &[&str] = &["readme", "contributing", "agents", "claude", "gemini", "skill"];

/// The words in the names of folders whose pages are kept up to date.
#[rustfmt::skip]
const MANUALS: &[&str] = &[
    "doc", "docs", "documentation", "docsite", "site", "website", "www", "book", "content", "wiki",
    "guide", "guides", "manual", "handbook", "help", "reference", "pages", "src", "contributing",
    "skills", "github", "claude", "agents", "cursor",
];

/// The sections of a page that argues for some work. Any one of them may stand in a manual too.
#[rustfmt::skip]
static PARTS_OF_A_DESIGN: LazyLock<Phrases<u8>> = LazyLock::new(|| Phrases::new(&[
    (0, "goal goals motivation problem-statement"),
    (1, "non-goals out-of-scope"),
    (2, "open-questions unresolved-questions"),
    (3, "alternatives-considered considered-alternatives rejected-alternatives"),
    (4, "implementation-plan implementation-order implementation-phases rollout-plan test-plan"),
    (5, "acceptance-criteria success-criteria"),
    (6, "proposal proposed-*"),
]));

pub fn is_a_record(page: &str, text: &str, standing: &Standing, inquiry: &mut Inquiry) -> bool {
    let uri = &*standing.place;
    let is_a_guide = uri::is_one_of(uri::split_extension(uri::split(uri).1).0, GUIDES);
    is_named_so(uri)
        || is_a_draft(text)
        || is_dated_by_a_field(text)
        // An entry of a changelog, in Mintlify.
        || text.contains("\n<Update ")
        || !is_a_guide
            && (is_named_as_a_note(uri)
                || has_ticked_steps(text)
                || has_the_outline_of_a_design(text)
                || is_among_notes(page, &standing.scope, inquiry))
}

/// `design/cache.md`, `adr/cache.md`, `specs/007-cache.md`, `issue-264.md` or `cache-design.md`.
pub(super) fn is_named_so(uri: &str) -> bool {
    let (folder, name) = uri::split(uri);
    let holds_designs = |name| uri::is_one_of(name, &["design", "designs", "design-docs"]);
    let stem = uri::split_extension(name).0.to_lowercase().replace('_', "-");
    has_a_serial(name)
        || within_a_feature(uri).is_some()
        || folder.split('/').any(|it| holds_designs(it) || holds_decisions(it))
        || stem.ends_with("-design")
        // Near the top, it is that of the whole product as it is.
        || stem == "design" && folder.contains('/')
}

/// `research/caches.md` or `CACHE_FIX.md`. Some of these are manuals, in which little is then lost.
fn is_named_as_a_note(uri: &str) -> bool {
    #[rustfmt::skip]
    const SHELVES: &[&str] = &[
        "notes", "research", "reviews", "reports", "investigations", "analysis", "initiatives",
        "work-items", "refactoring", "drafts", "scratch", "ideas", "memory-bank", "specs",
    ];
    #[rustfmt::skip]
    const KINDS: &[&str] = &[
        "report", "summary", "findings", "improvements", "fixes", "fix", "status", "research",
        "analysis", "investigation", "implementation", "issue", "old", "handoff", "complete", "ideas",
    ];
    let (folder, name) = uri::split(uri);
    let last = uri::split_extension(name).0.rsplit_once(['-', '_']).map(|(_, last)| last);
    let is_of_an_occasion = |word: &str| {
        uri::is_one_of(
            word,
            &["notes", "incident", "incidents", "vision", "benchmark", "retro", "spike"],
        ) || word.starts_with('v') && word.contains('.') && is_version(word)
    };
    last.is_some_and(|it| uri::is_one_of(it, KINDS))
        || uri::split_extension(name).0.split(['-', '_']).any(is_of_an_occasion)
        || folder.split('/').any(|it| uri::is_one_of(it, SHELVES))
}

/// Beside the requirements of one piece of work, these hold its steps and its findings.
pub(super) fn is_a_working_paper(uri: &str) -> bool {
    within_a_feature(uri)
        .is_some_and(|it| it.ends_with("/tasks.md") || it.ends_with("/research.md"))
}

/// What follows `specs/` in `specs/007-cache/tasks.md`.
fn within_a_feature(uri: &str) -> Option<&str> {
    let (before, rest) = uri.split_once("specs/")?;
    let is_numbered = rest.starts_with(|c: char| c.is_ascii_digit());
    (before.ends_with(".kiro/") || is_numbered && (before.is_empty() || before.ends_with('/')))
        .then_some(rest)
}

/// As `ADR-4.md`, `SHOP-105.md` and `0003-cache.md` have. `01-setup.md` and `md045.md` do not.
fn has_a_serial(name: &str) -> bool {
    let (series, rest) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
    let digits = rest.trim_start_matches(['-', '_']).bytes().take_while(u8::is_ascii_digit).count();
    match series.to_ascii_lowercase().as_str() {
        "adr" | "issue" | "task" | "ticket" | "bug" | "story" | "pr" => digits >= 1,
        "" => digits >= 4,
        _ => digits >= 3 && rest.starts_with(['-', '_']),
    }
}

fn has_ticked_steps(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), "- [x] ").nth(2).is_some()
}

fn has_the_outline_of_a_design(text: &str) -> bool {
    let titles = text.lines().filter(|it| it.starts_with("##"));
    let parts: BTreeSet<_> = titles.filter_map(|it| PARTS_OF_A_DESIGN.get(it)).collect();
    parts.len() > 1
}

/// Two folders deep in its package, in no manual, and with no code beside it.
fn is_among_notes(page: &str, scope: &str, inquiry: &mut Inquiry) -> bool {
    let folder = uri::split(page).0;
    let within = folder.strip_prefix(scope).unwrap_or(folder);
    let is_code = |name: &str| !matches!(uri::split_extension(name).1, "" | "md" | "yaml" | "png");
    within.trim_start_matches('/').contains('/')
        && !folder.split(['/', '-', '_', '.']).any(|word| uri::is_one_of(word, MANUALS))
        && inquiry.folder(folder).is_some_and(|it| !it.names().any(is_code))
}

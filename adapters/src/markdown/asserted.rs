//! Which prose a document shows without asserting it.

use std::sync::LazyLock;

use super::hedges;
use crate::phrases::Phrases;
use crate::tokens::tokens;
use crate::uri::is_one_of;

/// Why a passage is not taken as the document's own word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Withheld {
    Quotation,
    Illustration,
    NotCurrent,
    OneCase,
    TooLong,
}

impl Withheld {
    /// An example asserts nothing, but its code is still meant to work.
    pub(crate) fn is_meant_to_work(withheld: Option<Self>) -> bool {
        matches!(withheld, None | Some(Self::Illustration | Self::OneCase))
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Quotation => "it is quoted",
            Self::Illustration => "it is given as an example",
            Self::NotCurrent => "it is about another time, another project or a rejected choice",
            Self::OneCase => "it is in a tab or component, and may hold only there",
            Self::TooLong => "its paragraph, or what stands above that, is past the limit",
        }
    }
}

const NOTES: &[&str] = &[
    "note",
    "notes",
    "info",
    "tip",
    "hint",
    "important",
    "warning",
    "caution",
    "attention",
    "danger",
    "callout",
    "admonition",
    "details",
    "abstract",
    "summary",
];

#[rustfmt::skip]
static TITLES: LazyLock<Phrases<Withheld>> = LazyLock::new(|| Phrases::new(&[
    (Withheld::Illustration, "example-* examples-* *-example *-examples *-for-instance *-e-g
        *-such-as sample samples good correct after symptom symptoms problem tutorial walkthrough
        case-study-* sample-* expected-output"),
    // What is another's.
    (Withheld::NotCurrent, "in-your-project in-your-app generated-project-* third-party-* other-tools
        related-projects similar-projects external-resources"),
    // What is advised against.
    (Withheld::NotCurrent, "wrong bad incorrect don-t do-not-write instead-of *-anti-pattern
        *-anti-patterns *-antipatterns *-mistakes *-myths *-misconceptions *-alternatives
        alternatives-considered considered-options options-considered rejected-* non-goals
        out-of-scope prior-art differences-from-* comparison-with-* comparison-to-*"),
    // The past.
    (Withheld::NotCurrent, "changelog change-log release-notes version-history revision-history
        *-breaking-changes what-changed recent-changes what-s-new-* migrating-from-* migration-from-*
        upgrading-from-* migrating-to-* upgrading-to-* migration-guide upgrade-notes before
        previously previous-behavior previous-behaviour previous-name previous-path original-path
        old-* older-versions-* for-version-* for-versions-* *-and-older *-and-earlier *-or-older
        *-or-earlier deprecated-* *-deprecated deprecations removed-* *-removed obsolete-* legacy-*"),
    // The future.
    (Withheld::NotCurrent, "roadmap future-* planned-* *-planned *-coming-soon not-implemented
        not-yet-* todo todos to-do *-ideas wishlist proposal proposed-* open-questions
        work-in-progress"),
]));

/// For what stands under a heading or a column header.
pub(super) fn under(title: &str) -> Option<Withheld> {
    TITLES.get(title).or_else(|| hedges::is_a_release(title).then_some(Withheld::NotCurrent))
}

/// For a passage that opens with a label, as in "Wrong: …".
pub(super) fn labelled(text: &str) -> Option<Withheld> {
    if text.starts_with(['❌', '✗', '✘', '👎', '🚧']) {
        return Some(Withheld::NotCurrent);
    }
    under(text.get(..text.floor_char_boundary(32))?.split_once(':')?.0)
}

/// For what follows a passage that ends with a label, as in "… For example:".
pub(super) fn after(text: &str) -> Option<Withheld> {
    let text = text.trim_end().strip_suffix(':')?;
    let end = text.get(text.floor_char_boundary(text.len().saturating_sub(200))..)?;
    let last = end.rsplit(". ").next()?;
    let is_not_here = hedges::is_not_here(&tokens(last, 0..last.len()));
    is_not_here.then_some(Withheld::NotCurrent).or_else(|| under(last))
}

/// Whether a quote that starts like this is an admonition, as in "> **Note** …".
pub(super) fn opens_note(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.next().is_some_and(|word| is_one_of(word, NOTES))
}

/// For the body of an admonition or a component.
pub(super) fn in_aside(kind: &str) -> Option<Withheld> {
    match kind {
        _ if is_one_of(kind, NOTES) => None,
        _ if is_one_of(kind, &["quote", "cite"]) => Some(Withheld::Quotation),
        _ => under(kind).or(Some(Withheld::OneCase)),
    }
}

/// For a passage that holds this HTML or component tag.
pub(super) fn in_tag(name: &str) -> Option<Withheld> {
    match name {
        "del" | "s" | "strike" => Some(Withheld::NotCurrent),
        "q" | "blockquote" => Some(Withheld::Quotation),
        _ if name.starts_with(char::is_uppercase) => in_aside(name),
        _ => None,
    }
}

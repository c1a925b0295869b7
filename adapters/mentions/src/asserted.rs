//! Which prose a document shows without asserting it.

use std::sync::LazyLock;

use entailer_base::phrases::Phrases;
use entailer_base::uri::is_one_of;
use entailer_document::{Outline, Voice, Withheld};

use crate::hedges;
use crate::tokens::tokens;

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

pub struct English;

/// A document with its prose.
pub fn outline(uri: &str, text: &str) -> Outline {
    Outline::of(uri, text, Some(&English))
}

impl Voice for English {
    fn under(&self, title: &str) -> Option<Withheld> {
        TITLES.get(title).or_else(|| hedges::is_a_release(title).then_some(Withheld::NotCurrent))
    }

    fn labelled(&self, text: &str) -> Option<Withheld> {
        if text.starts_with(['❌', '✗', '✘', '👎', '🚧']) {
            return Some(Withheld::NotCurrent);
        }
        self.under(text.get(..text.floor_char_boundary(32))?.split_once(':')?.0)
    }

    fn after(&self, text: &str) -> Option<Withheld> {
        let text = text.trim_end().strip_suffix(':')?;
        let end = text.get(text.floor_char_boundary(text.len().saturating_sub(200))..)?;
        let last = end.rsplit(". ").next()?;
        let is_not_here = hedges::is_not_here(&tokens(last, 0..last.len()));
        is_not_here.then_some(Withheld::NotCurrent).or_else(|| self.under(last))
    }

    fn beside(&self, cell: &str) -> Option<Withheld> {
        hedges::is_a_status(cell).then_some(Withheld::NotCurrent)
    }

    fn in_aside(&self, kind: &str) -> Option<Withheld> {
        match kind {
            _ if is_one_of(kind, NOTES) => None,
            _ if is_one_of(kind, &["quote", "cite"]) => Some(Withheld::Quotation),
            _ => self.under(kind).or(Some(Withheld::OneCase)),
        }
    }

    fn opens_note(&self, text: &str) -> bool {
        let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.next().is_some_and(|word| is_one_of(word, NOTES))
    }
}

//! The words by which a text says that what it names need not be in the tree.
//!
//! A phrase counts only in its slot, so that grammar decides and not the topic: "download `x`" makes
//! `x`, and "the download step is in `x`" does not.

use std::sync::LazyLock;

use entailer_base::phrases::Phrases;
use entailer_facts::mention::Class::{self, *};
use entailer_facts::mention::Cue;
use entailer_facts::mention::Force::{self, *};

use self::Slot::*;
use crate::tokens::{Token, Tokens, cuts};

/// Where a phrase stands, as seen from the name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    /// Anywhere in its sentence, or in the text that describes it.
    Sentence,
    /// Before it in its clause.
    Clause,
    /// Before it, with no comma between.
    Phrase,
    /// Among the words that describe it: "the old `x`".
    Modifier,
    /// Straight after it.
    Predicate,
    /// A verb, in any form, whose object it is.
    Object,
    /// Likewise, in a form that tells the reader to act. "`a` defines `b`" only describes.
    Order,
    /// A verb whose destination it is.
    Goal,
    /// Anywhere in a title above it.
    Title,
}

#[rustfmt::skip]
const LEXICON: &[(Slot, Class, Force, &[&str])] = &[
    (Sentence, Past, Setting, &[
        "was removed", "were removed", "been removed", "now removed", "removed in", "been dropped",
        "no longer", "anymore", "formerly", "previously", "historically",
        "originally", "used to be", "used to live", "we used to", "renamed", "superseded", "supersedes",
        "replaced by", "got rid of", "earlier versions", "earlier releases", "older versions",
        "older releases", "previous versions", "previous releases", "still have",
    ]),
    (Phrase, Past, Setting, &[
        "was", "were", "removed", "deleted", "dropped", "replaces", "replaced", "moved from",
        "migrate from", "migrated from", "migrating from", "away from",
    ]),
    (Modifier, Past, Direct, &["old", "former", "previous"]),
    (Predicate, Past, Direct, &["was", "were", "removed", "deleted", "gone", "→"]),
    (Title, Past, Setting, &[
        "removed", "deleted", "deprecated", "renamed", "legacy", "obsolete", "migrating", "upgrading",
    ]),

    (Sentence, Deprecated, Setting, &["deprecated", "obsolete"]),
    (Modifier, Deprecated, Direct, &["legacy"]),
    (Predicate, Deprecated, Direct, &["deprecated", "legacy"]),

    (Sentence, Planned, Setting, &[
        "planned", "plan to", "coming soon", "not yet", "not implemented", "unimplemented",
        "future release", "future version", "in the future", "will be added", "to be added", "todo",
        "wip", "🚧", "ideally", "would be nice", "eventually", "hypothetical",
    ]),
    (Clause, Planned, Setting, &[
        "would", "could", "might", "we will", "we'll", "we should", "should have", "should also have",
        "consider adding", "proposed", "upcoming", "future",
    ]),
    (Predicate, Planned, Direct, &["planned", "coming soon", "todo", "proposed", "would", "to be"]),
    (Title, Planned, Setting, &["planned", "proposed", "proposal", "future", "todo", "phase", "deliverables"]),

    (Clause, Example, Setting, &[
        "e.g", "eg", "for example", "for instance", "such as", "as an example", "example :", "examples :",
        "imagine", "suppose", "assume", "assuming", "of the form", "typically", "usually",
    ]),
    (Phrase, Example, Hint, &["defaults to", "default is", "default :", "look for", "looks for", "searches"]),
    (Modifier, Example, Setting, &["like", "say", "similar"]),
    (Predicate, Example, Setting, &["for example", "in this example", "etc", "or similar"]),

    (Clause, ReadersOwn, Setting, &[
        "your project", "your project's", "your project’s", "your app", "your application", "your package",
        "your repository", "your own", "user's", "users'",
    ]),
    (Phrase, ReadersOwn, Hint, &["if", "whether"]),
    (Clause, ReadersOwn, Hint, &["when you"]),
    (Modifier, ReadersOwn, Direct, &["own", "custom", "user-defined", "named", "called"]),
    (Modifier, ReadersOwn, Hint, &["your", "optional"]),
    (Predicate, ReadersOwn, Hint, &["in your", "of your", "optional", "if", "to reproduce"]),

    (Sentence, Foreign, Setting, &[
        "enterprise edition", "enterprise only", "pro version", "paid version", "our fork",
        "generated project", "consuming project", "scaffolded", "inspired by", "ported from", "borrowed from",
    ]),
    (Sentence, Foreign, Hint, &["upstream", "third-party", "standard library", "stdlib", "other libraries", "equivalent"]),
    (Modifier, Foreign, Setting, &["its", "their", "external", "native", "branch", "tag", "prefix", "suffix"]),
    (Predicate, Foreign, Setting, &["external", "branch", "prefix", "suffix"]),
    (Predicate, Foreign, Hint, &["there ."]),

    (Object, Created, Direct, &["create", "generate", "produce", "emit", "write", "scaffold", "download", "save", "touch"]),
    (Phrase, Created, Hint, &["add tests"]),
    (Order, Created, Hint, &["add", "define", "declare", "implement", "introduce", "expose"]),
    (Goal, Created, Direct, &[
        "create", "generate", "emit", "write", "download", "save", "put", "place", "drop", "copy", "move",
        "rename", "export", "extract", "symlink",
    ]),
    (Modifier, Created, Direct, &["a new", "new file", "generated"]),
    (Predicate, Created, Direct, &[
        "( new", "created", "generated", "auto-generated", "written", "produced", "gitignored", "git-ignored",
        "untracked", "not committed", "not checked in", "not tracked",
    ]),

    (Sentence, Denied, Setting, &[
        "does not exist", "doesn't exist", "does not work", "doesn't work", "is an error", "is rejected",
        "is invalid", "is wrong", "typo",
    ]),
    (Phrase, Denied, Setting, &[
        "not", "no", "never", "neither", "don't", "don’t", "doesn't", "doesn’t", "avoid", "instead of",
        "rather than",
    ]),
    (Object, Denied, Setting, &["exclude", "ignore", "skip"]),
    (Predicate, Denied, Direct, &["absent", "missing"]),
];

/// Whole titles and labels. What stands under one is not asserted at all.
#[rustfmt::skip]
pub(crate) static TITLES: LazyLock<Phrases<Class>> = LazyLock::new(|| Phrases::new(&[
    (Example, "example-* examples-* *-example *-examples *-for-instance *-e-g
        *-such-as sample samples good correct after symptom symptoms problem tutorial walkthrough
        case-study-* sample-* expected-output"),
    (Foreign, "in-your-project in-your-app generated-project-* third-party-* other-tools
        related-projects similar-projects external-resources"),
    (Denied, "wrong bad incorrect don-t do-not-write instead-of *-anti-pattern
        *-anti-patterns *-antipatterns *-mistakes *-myths *-misconceptions *-alternatives
        alternatives-considered considered-options options-considered rejected-* non-goals
        out-of-scope prior-art differences-from-* comparison-with-* comparison-to-*"),
    (Past, "changelog change-log release-notes version-history revision-history
        *-breaking-changes what-changed recent-changes what-s-new-* migrating-from-* migration-from-*
        upgrading-from-* migrating-to-* upgrading-to-* migration-guide upgrade-notes before
        previously previous-behavior previous-behaviour previous-name previous-path original-path
        old-* older-versions-* for-version-* for-versions-* *-and-older *-and-earlier *-or-older
        *-or-earlier deprecated-* *-deprecated deprecations removed-* *-removed obsolete-* legacy-*"),
    (Planned, "roadmap future-* planned-* *-planned *-coming-soon not-implemented
        not-yet-* todo todos to-do *-ideas wishlist proposal proposed-* open-questions
        work-in-progress"),
]));

impl Slot {
    fn rows(self) -> impl Iterator<Item = (Class, Force, &'static [&'static str])> {
        LEXICON
            .iter()
            .filter(move |row| row.0 == self)
            .map(|&(_, class, force, all)| (class, force, all))
    }

    /// The cues that these words open with.
    pub fn opening(self, words: &[Token]) -> impl Iterator<Item = Cue> {
        self.rows().filter_map(move |(class, force, phrases)| {
            let length = words.len() - words.after(phrases)?.len();
            Some(Cue::new(class, force, spelt(&words[..length])))
        })
    }

    pub fn among(self, words: &[Token]) -> impl Iterator<Item = Cue> {
        cuts(words).flat_map(move |(_, rest)| self.opening(rest))
    }

    /// Of a verb, by its base form.
    pub fn verb(self, base: &str) -> Option<(Class, Force)> {
        self.rows()
            .find(|(.., verbs)| verbs.contains(&base))
            .map(|(class, force, _)| (class, force))
    }
}

pub(super) fn spelt(words: &[Token]) -> String {
    Vec::from_iter(words.iter().map(|word| word.text)).join(" ")
}

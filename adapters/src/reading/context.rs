//! Whom a page addresses, and whether a part of it speaks of the whole project.
//!
//! The same words name a file of this repository in a contributor's guide, and a file of the
//! reader's own project in a user's guide.

use entailer_base::uri;
use entailer_document::Heading;
use entailer_facts::mention::Audience;
use entailer_workspace::role::{Role, is_of_a_skill};

use super::Reading;

/// The starts of words that mark text for those who work on the repository.
#[rustfmt::skip]
const CONTRIBUTING: &[&str] = &[
    "contribut", "develop", "hacking", "architecture", "internals", "maintain", "releasing",
    "codebase", "onboarding",
];

#[rustfmt::skip]
const CONTRIBUTING_TITLES: &[&str] = &[
    "from source", "working on", "project structure", "project layout", "repository", "repo ",
    "code layout", "source layout", "code structure", "code organi", "key files", "running tests",
    "running the tests", "run the tests", "release process", "release checklist",
];

/// The starts of words in a title or label that leave it about the project as a whole.
#[rustfmt::skip]
const GENERAL: &[&str] = &[
    "readme", "index", "install", "requir", "prereq", "pre-req", "depend", "start", "quick", "setup",
    "setting", "build", "compil", "source", "compatib", "support", "features", "highlight",
    "overview", "intro", "about", "msrv", "minimum", "version", "stack", "environment", "note",
    "important", "usage", "language", "runtime", "toolchain", "tooling", "tools", "need", "begin",
    "platform", "convention", "style", "why", "status", "system", "technolog", "project", "licen",
    "faq", "running", "local", "goal", "design", "principle", "python", "node", "rust", "cargo",
];

/// Words that confine what stands under them to one part, or to another time.
#[rustfmt::skip]
const NARROWING: &[&str] = &[
    "optional", "legacy", "older", "previous", "plugin", "extension", "binding", "integration",
    "third", "related", "alternative", "comparison", "similar", "history", "generated", "template",
    "credit", "acknowledg",  "ecosystem", "community", "font", "asset", "sdk",
];

/// Whether a word opens with one of `starts`, which are in lower case.
pub(crate) fn has_word(text: &str, starts: &[&str]) -> bool {
    let mut is_within = false;
    text.char_indices().any(|(at, c)| {
        let rest = &text.as_bytes()[at..];
        let opens = |start: &[u8]| {
            start.first() == Some(&rest[0].to_ascii_lowercase())
                && rest.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
        };
        !std::mem::replace(&mut is_within, c.is_alphanumeric())
            && is_within
            && starts.iter().any(|start| opens(start.as_bytes()))
    })
}

/// Whether a title, label or opening clause leaves what follows about the whole project.
pub(crate) fn is_general(text: &str) -> bool {
    (has_word(text, GENERAL) || has_word(text, CONTRIBUTING)) && !is_narrowing(text)
}

pub(crate) fn is_narrowing(text: &str) -> bool {
    let names_an_option = text.starts_with('`') && text.ends_with('`');
    names_an_option || has_word(text, NARROWING)
}

fn is_for_contributors(title: &str) -> bool {
    let lower = title.trim().to_lowercase();
    let is_bare = ["build", "building", "test", "tests", "testing", "layout", "dev", "design"];
    (has_word(title, CONTRIBUTING) || super::has_any(&lower, CONTRIBUTING_TITLES))
        && !has_word(title, &["your", "plugin", "server"])
        || is_bare.contains(&lower.as_str())
}

impl<'a> Reading<'a, '_> {
    /// Innermost first.
    pub fn headings(&self, from: Option<usize>) -> impl Iterator<Item = &'a Heading> + use<'a> {
        self.passages.lineage(from)
    }

    /// The titles of those below the page's own.
    pub fn sections(&self, from: Option<usize>) -> impl Iterator<Item = &'a str> + use<'a> {
        let page = self.passages.headings.first().filter(|it| it.level == 1);
        let sections =
            self.headings(from).filter(move |it| page.is_none_or(|page| !std::ptr::eq(page, *it)));
        sections.map(|heading| heading.title.text.as_str())
    }

    pub fn stem(&self) -> &'a str {
        uri::split_extension(uri::split(self.file.uri).1).0
    }

    fn is_readme(&self) -> bool {
        has_word(self.stem(), &["readme"])
    }

    /// Whether the page stands at the top of its package.
    fn is_at_top(&self) -> bool {
        self.folder() == self.file.standing.scope
    }

    /// A README, or another page at the top of its package.
    pub fn is_at_the_front(&self) -> bool {
        self.is_readme() || self.is_at_top()
    }

    /// Whether text under this heading addresses those who work on the repository.
    pub fn addresses_contributors(&self, heading: Option<usize>) -> bool {
        let by_path = uri::split(&self.file.standing.place).0.split('/').chain([self.stem()]);
        let by_path = by_path.map(|name| name.replace(['-', '_'], " "));
        // In a manual, "Testing" is about the reader's tests.
        let is_manual = !self.is_at_the_front();
        let says_so = |title: &str| match is_manual {
            true if title.to_lowercase().contains("from source") => true,
            true => has_word(title, CONTRIBUTING) && !has_word(title, &["develop"]),
            false => is_for_contributors(title),
        };
        self.file.standing.role == Role::Instructions
            || self.folder() == ".github"
            || by_path.into_iter().any(|name| {
                is_for_contributors(&name) && !(is_manual && has_word(&name, &["test", "build"]))
            })
            || self.headings(heading).any(|heading| says_so(&heading.title.text))
    }

    pub fn audience(&self, heading: Option<usize>) -> Audience {
        match () {
            _ if is_of_a_skill(&self.file.standing.place)
                && !has_word(self.stem(), CONTRIBUTING) =>
            {
                Audience::Anyone
            }
            _ if self.addresses_contributors(heading) => Audience::Contributors,
            _ if self.is_at_the_front() => Audience::Visitors,
            _ => Audience::Users,
        }
    }

    /// The page's title in place of this heading, unless one on the way confines the section.
    pub fn widened(&self, heading: Option<usize>) -> Option<usize> {
        let is_confined = self.sections(heading).any(is_narrowing);
        let is_titled = self.headings(heading).any(|it| it.level == 1);
        if is_confined { heading } else { is_titled.then_some(0) }
    }

    /// Whether text under this heading, with no subject of its own, is about the whole package.
    pub fn is_about_the_package(&self, heading: Option<usize>) -> bool {
        let within = self.folder().strip_prefix(&*self.file.standing.scope).unwrap_or_default();
        let is_neutral = |name: &str| {
            let plain = ["", ".github", "src", "en", "guide", "guides", "dev"];
            plain.contains(&name) || entailer_base::uri::is_docs_folder(name) || is_general(name)
        };
        let is_general_page = is_general(self.stem())
            || self.is_at_top() && self.file.standing.role == Role::Instructions
            || self.folder() == ".github";
        let titles: Vec<_> = self.headings(heading).map(|heading| &*heading.title.text).collect();
        let is_page_title = heading == Some(0);
        within.split('/').all(is_neutral)
            && (is_general_page || titles.last().is_some_and(|title| is_general(title)))
            && !self.sections(heading).any(is_narrowing)
            && titles
                .first()
                .is_none_or(|title| is_page_title || is_general(title) || self.is_named_in(title))
    }
}

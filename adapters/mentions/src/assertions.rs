//! The claims that a passage makes about code.
//!
//! ```text
//! relation = `SUBJECT` [NOUN] [ADVERB] PHRASE target { "," target } { "and" target }
//! target   = `OBJECT` | "the" `OBJECT` NOUN
//! ```
//!
//! Any other code span that looks like a symbol or a path claims that there is one.

use std::ops::Range;

use entailer_code::symbol::{Symbol, is_path};
use entailer_document::Passage;
use entailer_facts::code::Fate;
use entailer_facts::code::Relation::{self, Calls, Imports, Inherits};

/// What prose calls a piece of code. The last few may be a file as well as a symbol.
#[rustfmt::skip]
pub const NOUNS: &[&str] = &[
    "class", "function", "method", "struct", "trait", "interface", "type", "enum", "helper",
    "object", "module", "file", "package",
];
pub const SYMBOL_NOUNS: &[&str] = NOUNS.split_at(9).0;
const ADVERBS: &[&str] = &["also", "then", "now", "first", "always", "directly", "finally"];
const DENIALS: &[&str] = &["does not ", "doesn't ", "doesn’t "];

/// Each relation's phrase, and its form after "does not".
const PHRASES: &[(Relation, &str, &str)] = &[
    (Calls, "calls", "call"),
    (Imports, "imports", "import"),
    (Inherits, "inherits from", "inherit from"),
    (Inherits, "extends", "extend"),
];

/// A code span of a passage.
#[derive(Clone, Debug)]
pub struct Written<'p> {
    pub text: &'p str,
    /// In the passage, with the backticks.
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Assertion<'p> {
    pub subject: Written<'p>,
    pub link: Option<Link<'p>>,
    pub fate: Fate,
}

impl<'p> Assertion<'p> {
    pub fn new(subject: Written<'p>, link: Option<Link<'p>>) -> Self {
        Self { subject, link, fate: Fate::Stays }
    }

    /// Whether it claims anything. A span by itself must look like code.
    pub fn is_claim(&self) -> bool {
        let is_related = self.link.as_ref().is_some_and(|it| it.relation != Relation::LivesIn);
        is_related || self.subject.is_claim()
    }
}

#[derive(Clone, Debug)]
pub struct Link<'p> {
    pub relation: Relation,
    pub is_denied: bool,
    pub object: Written<'p>,
}

/// The code spans of a passage, and the words between them.
pub struct Spans<'p> {
    pub text: &'p str,
    pub all: Vec<Written<'p>>,
}

impl<'p> Spans<'p> {
    pub fn of(passage: &'p Passage) -> Self {
        let written = |inner: &Range<usize>| {
            let text = passage.text.get(inner.clone())?.trim();
            Some(Written { text, range: inner.start.checked_sub(1)?..inner.end + 1 })
        };
        Self { text: &passage.text, all: passage.code.iter().filter_map(written).collect() }
    }

    /// The words from this span to the next.
    pub fn after(&self, at: usize) -> String {
        let end = self.all.get(at + 1).map_or(self.text.len(), |next| next.range.start);
        self.words(self.all[at].range.end..end)
    }

    pub fn before(&self, at: usize) -> String {
        at.checked_sub(1)
            .map_or_else(|| self.words(0..self.all[0].range.start), |at| self.after(at))
    }

    /// In lower case, and with single spaces.
    fn words(&self, range: Range<usize>) -> String {
        let text = self.text.get(range).unwrap_or_default();
        text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
    }

    /// The relations, and each span that is in none by itself, whatever it holds.
    pub fn assertions(&self) -> Vec<Assertion<'p>> {
        let (mut found, mut at, mut used) = (Vec::new(), 0, 0);
        while let Some(subject) = self.all.get(at) {
            let Some((relation, is_denied)) = self.phrase(at) else {
                found.extend((at >= used).then(|| Assertion::new(subject.clone(), None)));
                at += 1;
                continue;
            };
            used = self.end_of_targets(at + 1, is_denied);
            found.extend(self.all[at + 1..used].iter().map(|object| {
                let link = Link { relation, is_denied, object: object.clone() };
                Assertion::new(subject.clone(), Some(link))
            }));
            at = used;
        }
        found
    }

    /// The relation, and whether it is denied, that joins this span to the next.
    fn phrase(&self, at: usize) -> Option<(Relation, bool)> {
        self.all.get(at + 1)?;
        let (words, rest) = (self.after(at), self.after(at + 1));
        let words = skip(skip(&words, NOUNS), ADVERBS);
        let words = match words.strip_suffix(" the") {
            Some(words) => NOUNS.contains(&first_word(&rest)).then_some(words)?,
            None => words,
        };
        if rest.starts_with("'s") || rest.starts_with("’s") {
            return None;
        }
        let denied = DENIALS.iter().find_map(|denial| words.strip_prefix(denial));
        PHRASES.iter().find_map(|&(relation, phrase, bare)| {
            let is_denied = denied == Some(bare) || words.strip_prefix("never ") == Some(phrase);
            (is_denied || words == phrase).then_some((relation, is_denied))
        })
    }

    /// The position after the last target of the list that starts here.
    fn end_of_targets(&self, first: usize, is_denied: bool) -> usize {
        let mut end = first + 1;
        for next in first + 1..self.all.len() {
            if self.is_subject(next) {
                break;
            }
            let joint = self.after(next - 1);
            match joint.strip_prefix(", ").unwrap_or(&joint) {
                "and" | "and then" => end = next + 1,
                "or" | "nor" if is_denied => end = next + 1,
                // A comma joins only in a list that "and" closes.
                "," => {}
                _ => break,
            }
        }
        end
    }

    /// Whether a verb follows this span, so that it starts a clause of its own.
    fn is_subject(&self, at: usize) -> bool {
        #[rustfmt::skip]
        const NOT_VERBS: &[&str] = &[
            "as", "unless", "always", "plus", "across", "afterwards", "regardless", "its", "this",
            "sometimes", "thus", "helpers", "functions", "methods", "classes", "modules", "files",
        ];
        const AUXILIARIES: &[&str] = &["are", "were", "will", "can", "may", "must", "should"];
        let words = self.after(at);
        let word = first_word(&words);
        self.phrase(at).is_some()
            || AUXILIARIES.contains(&word)
            || word.ends_with('s') && !NOT_VERBS.contains(&word)
    }
}

impl Written<'_> {
    /// Whether it claims by itself that there is such a thing.
    pub fn is_claim(&self) -> bool {
        let is_bare = |symbol: &Symbol| symbol.arguments.is_none_or(str::is_empty);
        is_path(self.text)
            || Symbol::parse(self.text).filter(is_bare).is_some_and(|it| it.is_code_like())
    }
}

/// Whether a word is one of these nouns, or the plural of one.
pub fn is_noun(word: &str, nouns: &[&str]) -> bool {
    nouns.iter().any(|noun| matches!(word.strip_prefix(noun), Some("" | "s" | "es")))
}

/// Empty if the text starts with a mark.
pub fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

/// The text without its first word, if that is one of these.
fn skip<'t>(text: &'t str, words: &[&str]) -> &'t str {
    text.split_once(' ').filter(|(first, _)| words.contains(first)).map_or(text, |(_, rest)| rest)
}

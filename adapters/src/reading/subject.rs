//! Whether the subject of a sentence is the project itself.

use entailer_base::spelling::folded;
use entailer_mentions::tokens::{Kind, Token, Tokens, words};

use super::context::{is_general, is_narrowing};
use super::{Reading, Sentence};

/// What a project calls itself.
#[rustfmt::skip]
const SELVES: &[&str] = &[
    "project", "library", "crate", "package", "module", "tool", "repository", "repo", "software",
    "program", "application", "app", "sdk", "cli", "framework", "codebase", "code", "server",
    "workspace", "monorepo", "work", "utility", "service", "source", "crates", "packages",
    "project's", "library's", "crate's", "package's",
];

/// These may be the project, but only when they are pointed at.
const THESE: &[&str] = &["plugin", "extension", "client", "action", "theme", "bot", "driver"];

#[rustfmt::skip]
const ASIDES: &[&str] = &[
    "is", "are", "be", "currently", "now", "only", "also", "officially", "still", "just", "fully",
    "itself", "should", "does", "do", "can", "must", "will", "first", "always", "deliberately",
    "intentionally", "proudly", "guaranteed to", "known to", "promise to", "aim to", "aims to",
    "continue to", "continues to",
];

/// With one of these before its name, the subject is still the project.
#[rustfmt::skip]
const BEFORE_A_NAME: &[&str] = &[
    "the", "building", "compiling", "installing", "running", "using", "developing",
    "current version of", "latest version of",
];

/// What ends the clause before a subject.
#[rustfmt::skip]
const BREAKS: &[&str] = &[
    ",", ";", ":", "(", "-", "–", "—", "|", "so", "because", "note that", "aware that", "sure that",
    "means that",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The project, by its name.
    Named,
    /// "This library", "we": the project, unless the page is about something within it.
    Described,
    /// None at all, "it" or "you".
    Implied,
    Other,
}

impl Reading<'_, '_> {
    /// As `task-runner-cli` does with "Task Runner".
    pub fn has_a_name_opening_with(&self, words: &[Token]) -> bool {
        let start: String = words.iter().map(|word| folded(word.text)).collect();
        words.len() > 1 && self.project.titles.iter().any(|own| own.starts_with(&start))
    }

    /// What stands before a name that ends these words.
    fn before_its_name<'w, 'a>(&self, words: &'w [Token<'a>]) -> Option<&'w [Token<'a>]> {
        let cuts = (1..=4).rev().filter_map(|length| words.len().checked_sub(length));
        cuts.map(|at| words.split_at(at)).find_map(|(before, name)| {
            let bare = |word: &Token<'a>| word.text.trim_end_matches("'s").trim_end_matches("’s");
            let is_name = name.iter().all(|word| word.kind != Kind::Mark);
            (is_name && self.project.is_called(&name.iter().map(bare).collect::<String>()))
                .then_some(before)
        })
    }

    pub fn is_named_in(&self, text: &str) -> bool {
        let words = words(text.get(..text.floor_char_boundary(200)).unwrap_or_default());
        (1..=words.len()).any(|end| self.before_its_name(&words[..end]).is_some())
    }

    /// The subject that ends `head`, and what stands before its clause.
    pub fn subject<'w, 'b>(&self, head: &'w [Token<'b>]) -> (Subject, &'w [Token<'b>]) {
        let head = head.dropping(ASIDES);
        let opens_clause = |before: &[Token]| {
            let is_sign = |last: &Token| !last.text.contains(char::is_alphanumeric);
            before.last().is_none_or(is_sign) || before.before(BREAKS).is_some()
        };
        // In "X includes Y, which is …" and "X is a fork of Y, which is …", the subject is Y.
        if let Some(clause) = head.before(&["which"]).map(|it| it.dropping(&[","])) {
            let is_described = clause.has(&["is a", "is an"])
                && !clause.has(&["of", "on", "from", "by", "for", "to", "with"]);
            if !is_described && !self.names_the_project(clause) {
                return (Subject::Other, head);
            }
        }
        // "X is small and needs …" has the subject that its sentence opens with.
        if let Some(clause) = head.before(&["and", "but", "which", "and it"]) {
            let verb = clause.iter().position(|word| word.is_any(&["is", "has", ","]));
            let guesses = verb.into_iter().chain(1..clause.len().min(4));
            let mut subjects = guesses.filter(|&at| !clause[..at].has(&["and", "but", "which"]));
            let found = subjects.find_map(|at| {
                Some(self.subject(&clause[..at])).filter(|(it, _)| *it != Subject::Other)
            });
            return found.unwrap_or((Subject::Other, head));
        }
        let noun = head.before(SELVES);
        let named =
            [Some(head), noun].into_iter().flatten().find_map(|head| self.before_its_name(head));
        if let Some(before) =
            named.map(|it| it.dropping(BEFORE_A_NAME)).filter(|it| opens_clause(it))
        {
            return (Subject::Named, before);
        }
        if head.has(&["your project", "your package", "your library", "your application"]) {
            return (Subject::Other, head);
        }
        let pointed = noun.or(head.before(THESE)).and_then(|rest| {
            let at = rest.iter().rev().take(3).position(|word| word.is("this"))?;
            rest.get(..rest.len() - at - 1)
        });
        let plain = ["source", "the", "all", "our", "whole", "entire", "core", "building", "from"];
        let within = pointed.map(|it| it.dropping(&["in", "of", "contents"]).dropping(SELVES));
        let described = (within.or(noun).map(|rest| rest.dropping(&plain)))
            .or_else(|| head.before(&["we", "building", "installation", "development"]));
        if let Some(before) = described.filter(|it| opens_clause(it)) {
            return (Subject::Described, before);
        }
        let before = head.before(&["it", "it's", "you", "you'll", "you’ll"]).unwrap_or(head);
        let is_reader = head.last().is_some_and(|last| last.text.to_lowercase().starts_with("you"));
        (if is_reader || opens_clause(before) { Subject::Implied } else { Subject::Other }, before)
    }

    pub fn names_the_project(&self, words: &[Token]) -> bool {
        matches!(self.subject(words), (Subject::Named | Subject::Described, []))
    }

    /// Whether a sentence whose verb follows `head` is about the package as a whole.
    pub fn speaks_of_the_package(&self, sentence: &Sentence, head: &[Token]) -> bool {
        self.speaks_of_it_under(sentence.passage.heading, sentence, head)
    }

    /// Whether it is about the package or one of its parts, as in "The daemon needs …".
    pub fn speaks_of_a_part(&self, sentence: &Sentence, head: &[Token]) -> bool {
        let heading = sentence.passage.heading;
        match head.dropping(ASIDES) {
            [the, part] if the.is("the") && part.kind == Kind::Word && !is_narrowing(part.text) => {
                self.speaks_of_it_under(heading, sentence, &[])
                    || self.speaks_of_the_package(sentence, head)
            }
            _ => {
                self.speaks_of_it_under(self.widened(heading), sentence, head)
                    || self.speaks_of_the_package(sentence, head)
            }
        }
    }

    fn speaks_of_it_under(
        &self,
        heading: Option<usize>,
        sentence: &Sentence,
        head: &[Token],
    ) -> bool {
        let (subject, opening) = self.subject(head);
        let opening: Vec<_> = opening.iter().map(|word| word.text).collect();
        let lead_ins = self.passages.lead_ins(sentence.passage);
        let is_neutral = |text: &str| {
            !text.contains(char::is_alphanumeric) || is_general(text) || self.is_named_in(text)
        };
        match subject {
            Subject::Named => true,
            Subject::Other => false,
            Subject::Described => self.is_about_the_package(None),
            Subject::Implied => {
                is_neutral(&opening.join(" "))
                    && (lead_ins.iter().filter(|text| !text.trim_end().ends_with('.')))
                        .all(|text| is_neutral(text))
                    && self.is_about_the_package(heading)
            }
        }
    }
}

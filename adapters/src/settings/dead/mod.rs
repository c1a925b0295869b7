//! Flags and environment variables that the docs name and the product does not have.
//!
//! Docs also name those of other programs, and code may put a name together from parts. So a name
//! is claimed only where its neighbours show that the product spells such names out.

mod flags;
mod variables;

use entailer_logic::{Content, Formula, Grade, Name, Statement, Term, Value};
use entailer_mentions::hedges::is_not_here;
use entailer_mentions::settings::entry::{Entry, Label};
use entailer_mentions::tokens::tokens;

pub(super) use self::flags::{
    invoked as invoked_flags, listed as listed_flags, mentioned as mentioned_flags,
};
pub(super) use self::variables::read as variables;
use super::{Claim, Reading};

/// A page may name what is gone, or still to come.
#[rustfmt::skip]
const NOT_NOW: &[&str] = &[
    "deprecat", "removed in", "was removed", "been removed", "(removed", "no longer", "renamed",
    "replaced by", "formerly", "planned", "not yet", "coming soon", "todo", "not implemented",
    "unimplemented", "obsolete", "enterprise only", "enterprise edition",
];

/// In a description these are about what the setting does, but in passing they may deny it.
#[rustfmt::skip]
const DENIALS: &[&str] = &[
    "removed", "replace", "previous", "legacy", "future", "support", "there is no", "no `", " not ",
    "n't", "instead of", "never", "used to", "would", "could", "e.g", "example", "equivalent",
    "avoid", "unlike", "something like",
];

fn is_denied(sentence: &str) -> bool {
    let is_a_wish = ["add ", "expose ", "introduce "].iter().any(|it| sentence.starts_with(it));
    is_a_wish
        || is_not_here(&tokens(sentence, 0..sentence.len()))
        || DENIALS.iter().any(|it| sentence.contains(it))
}

fn is_current(entry: &Entry) -> bool {
    let is_past = |word: &str| {
        matches!(word, "deprecated" | "removed" | "planned" | "obsolete" | "migration" | "renamed")
    };
    !entry.mentions_any(NOT_NOW)
        && (entry.defines() || !is_denied(&entry.sentence))
        && !entry.owner.words_beside_the_folder().any(is_past)
}

/// A kind of name that the product has or lacks.
struct Having {
    predicate: &'static str,
    /// Completes "no source file …".
    verb: &'static str,
}

impl Having {
    fn formula(&self, label: &Label) -> Formula {
        Formula::Atom(self.predicate.into(), vec![Term::literal(Value::Text(label.text.clone()))])
    }

    fn claim(&self, reading: &mut Reading, label: &Label) {
        let claim = Claim { formula: self.formula(label), gist: format!("names `{}`", label.text) };
        reading.claim(claim, &label.text, label.range.clone());
    }

    /// Adds the claim, and the tree's word against it.
    fn refute(&self, reading: &mut Reading, label: &Label, nearest: Option<Name>) {
        let text = format!("no source file {} `{}`", self.verb, label.text);
        let fact =
            Statement::new(Content::Fact(self.formula(label).negated()), text, None, Grade::Stated);
        let (file, written) = (reading.file, label.range.clone());
        let start =
            file.lines.slice(written.clone()).find(&*label.text).map(|at| written.start + at);
        let span = start.map(|start| file.lines.span(start..start + label.text.len()));
        let suggest =
            |fact: Statement, name: &Name| fact.suggesting(format!("did you mean `{name}`?"));
        let claim = Statement::new(
            Content::Fact(self.formula(label)),
            label.text.clone(),
            Some(file.lines.span(written)),
            Grade::Read,
        );
        let claim = nearest.iter().fold(claim, suggest);
        reading.add(
            span.zip(nearest)
                .into_iter()
                .fold(claim, |claim, (span, name)| claim.replacing(span, name)),
        );
        reading.add(fact);
    }
}

//! "X has 42 built-in checks", which another page may give otherwise.

use entailer_mentions::tokens::{Kind, Tokens};

use super::{Count, concerns, count_is, counts};
use crate::reading::subject::Subject;
use crate::reading::{Reading, Sentence};

#[rustfmt::skip]
const HAVING: &[&str] = &[
    "has", "have", "ships with", "ships", "comes with", "provides", "offers", "supports", "includes",
    "bundles", "exposes", "implements", "defines", "contains", "features", "recognises", "recognizes",
];

/// These say that the things are all that the project has.
const OWN: &[&str] = &["built-in", "builtin", "bundled", "supported", "included", "available"];

/// Any number of sentences may count some of these.
#[rustfmt::skip]
const VAGUE: &[&str] = &[
    "ways", "things", "options", "types", "kinds", "modes", "parts", "steps", "forms", "methods",
    "approaches", "mechanisms", "levels", "categories", "new", "additional", "extra", "special",
    "different", "separate", "optional", "experimental",
];

const DOUBTS: &[&str] = &["if", "when", "was", "were", "had", "will", "would", "version"];

const CONFINING: &[&str] = &["by default", "mode", "plan", "edition", "also", "each", "for"];

pub(super) fn read(reading: &mut Reading) {
    for sentence in reading.sentences(|passage| concerns(&passage.text)) {
        for count in counts(&sentence.words) {
            if !is_total(reading, &sentence, &count) {
                continue;
            }
            let things = count.things().replace("builtin", "built-in");
            let gist = format!("counts {} {things}", count.number);
            let spot = sentence.spot(count.numeral.range.clone());
            let claim = reading.claim(&spot, count_is(&things, count.number), gist);
            reading.facts.document.statements.push(claim);
        }
    }
}

fn is_total(reading: &mut Reading, sentence: &Sentence, count: &Count) -> bool {
    let is_own = count.things.has(OWN);
    let endings = ["and", "in total", "in all", "out of the box", "today", "across"];
    let is_whole = count.after.first().is_none_or(|next| next.kind == Kind::Mark && !next.is("("))
        || count.after.after(&endings).is_some();
    if !is_whole
        || count.things.has(VAGUE) && !is_own
        || count.before.has(CONFINING)
        || sentence.words.has(DOUBTS)
    {
        return false;
    }
    let before =
        count.before.dropping(&["a total of", "exactly", "all", "its", "the", "currently"]);
    if let Some(head) = before.before(HAVING) {
        return match reading.subject(head) {
            (Subject::Named, opening) => opening.is_empty(),
            (Subject::Described, []) if is_its_own_page(reading, sentence, count) => true,
            (Subject::Described, []) => reading.is_about_the_package(sentence.passage.heading),
            _ => is_own && reading.speaks_of_the_package(sentence, head),
        };
    }
    let opens_with_name =
        (1..before.len().min(4)).any(|end| reading.names_the_project(&before[..end]));
    match before.before(&["there are"]).unwrap_or(before) {
        [] => {
            is_own && reading.speaks_of_the_package(sentence, &[])
                || is_its_own_page(reading, sentence, count)
        }
        _ => is_own && opens_with_name && before.before(&["with", "using", "against"]).is_some(),
    }
}

/// As the opening of `checks.md` is for "built-in checks".
fn is_its_own_page(reading: &Reading, sentence: &Sentence, count: &Count) -> bool {
    sentence.passage.heading.is_none_or(|heading| heading == 0)
        && count.things.last().is_some_and(|noun| noun.is(reading.stem()))
}

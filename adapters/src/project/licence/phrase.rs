//! Sentences that give the package's own licence, rather than that of a font or a dependency.

use entailer_document::Passage;
use entailer_mentions::tokens::{Token, Tokens};

use super::name::{Licence, pieces};
use crate::reading::context::has_word;
use crate::reading::subject::Subject;
use crate::reading::{Reading, Sentence, Spot};
use entailer_mentions::tokens::{cuts, words};

#[rustfmt::skip]
const VERBS: &[&str] = &[
    "licensed", "licenced", "dual-licensed", "dual", "dually", "released", "releases", "distributed",
    "available", "published", "provided", "offered", "made", "shared", "open-sourced", "open source",
    "open-source", "free software", "software", "free and", "freely", "free", "ships", "comes",
    "falls", "covered", "governed", "may be used", "can be used", "and", ",",
];

/// What may stand before and between the names of licences.
#[rustfmt::skip]
const JOINTS: &[&str] = &[
    "the", "a", "an", "either", "both", "of", "or", "and", "terms", "conditions", "license", "licence",
    "licenses", "licensed", "gnu", "permissive", "clause", "only", "later", "version", "dual", "see",
    "spdx", "identifier", "standard", "under", "its", "same", "as",
];

#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "not", "was", "were", "previously", "formerly", "originally", "prior", "before", "until", "if",
    "would", "versions", "earlier", "portions", "parts", "some", "e.g", "shall",
];

pub(super) fn licences<'a>(reading: &mut Reading<'a, '_>) -> Vec<(Spot<'a>, Licence)> {
    let passages = reading.passages;
    let is_in_section = |passage: &Passage| {
        passages.headings(passage).pop().is_some_and(|title| {
            has_word(title, &["licen", "copyright", "legal"])
                && !has_word(title, &["third", "depend", "other", "bundled", "vendor"])
        })
    };
    let mut found = Vec::new();
    let matters = |passage: &Passage| {
        let mut texts = passages.lead_ins(passage).into_iter().chain([&*passage.text]);
        is_in_section(passage) || texts.any(|text| super::concerns(&text.to_lowercase()))
    };
    for sentence in reading.sentences(matters) {
        let Some(start) = grant(reading, &sentence, is_in_section(sentence.passage)) else {
            continue;
        };
        let text = sentence.passage.text.get(start..sentence.range.end).unwrap_or_default();
        let (pieces, mut at) = (pieces(text), 0);
        // The holder of a copyright may stand before the licence.
        if is_notice(&sentence.words) && start == sentence.range.start {
            let is_named = |&at: &usize| {
                let length = Licence::opening(&pieces[at..]).map_or(0, |(_, length)| length + 1);
                pieces[at..].iter().take(length).any(|piece| piece.text.starts_with("licen"))
            };
            at = (0..pieces.len()).find(is_named).unwrap_or(0);
        }
        // Apache is also a server, and BSD a system.
        let is_plain = is_in_section(sentence.passage) || has_word(sentence.text(), &["licen"]);
        while let Some(piece) = pieces.get(at) {
            match Licence::opening(&pieces[at..]) {
                Some((licence, _)) if !is_plain && matches!(&*licence.0, "Apache" | "BSD") => break,
                Some((licence, length)) => {
                    let end = pieces.get(at + length - 1).unwrap_or(piece).range.end;
                    found.push((sentence.spot(start + piece.range.start..start + end), licence));
                    at += length;
                }
                None if JOINTS.contains(&piece.text.as_str()) => at += 1,
                None => break,
            }
        }
    }
    found
}

/// Where the names of the package's licences would start in the passage.
fn grant(reading: &mut Reading, sentence: &Sentence, is_in_section: bool) -> Option<usize> {
    if let Some((head, rest)) = cuts(&sentence.words).find_map(predicate) {
        let is_ours = !head.has(DOUBTS) && is_the_package(reading, sentence, head, is_in_section);
        return rest.first().filter(|_| is_ours).map(|word| word.range.start);
    }
    // A bare name, alone in the section or listed after "licensed under either of".
    let is_listed = match reading.passages.lead_ins(sentence.passage)[..] {
        [] => is_in_section && opens_section(reading, sentence),
        [lead_in]
            if entailer_base::uri::is_one_of(
                lead_in.trim_end_matches(':'),
                &["license", "licence"],
            ) =>
        {
            reading.is_about_the_package(sentence.passage.heading)
        }
        [lead_in] => {
            let words = words(lead_in);
            let granted = cuts(&words).find_map(predicate);
            granted.is_some_and(|(head, _)| is_the_package(reading, sentence, head, is_in_section))
        }
        _ => false,
    };
    let is_footer =
        sentence.text().contains('©') && sentence.index + 1 == reading.passages.all.len();
    ((is_listed || is_footer)
        && !sentence.words.has(&["for the", "is", "are", "applies"])
        && reading.is_about_the_package(None))
    .then_some(sentence.range.start)
}

fn is_notice(words: &[Token]) -> bool {
    words.after(&["copyright", "©", "( c )"]).is_some()
}

/// Only notices of copyright stand before it.
fn opens_section(reading: &Reading, sentence: &Sentence) -> bool {
    let earlier = reading.passages.all[..sentence.index].iter().rev();
    let mut earlier = earlier.take_while(|it| it.heading == sentence.passage.heading);
    earlier.all(|it| is_notice(&words(&it.text)))
}

/// The words before a verb of licensing that stands at this cut, and those that name the licence.
fn predicate<'w, 'a>(
    (before, rest): (&'w [Token<'a>], &'w [Token<'a>]),
) -> Option<(&'w [Token<'a>], &'w [Token<'a>])> {
    let head = before.dropping(VERBS);
    let is_name = || {
        let text: Vec<_> = rest.iter().take(5).map(|word| word.text).collect();
        let text = text.join(" ");
        has_word(&text, &["licen"]) && Licence::opening(&pieces(&text)).is_some()
    };
    if let Some(names) =
        rest.after(&["under", "by the", "as"]).filter(|_| head.len() < before.len())
    {
        let is_verb = before.before(&["and", ","]).is_none();
        return is_verb.then_some((head, names));
    }
    if let Some(names) = rest.after(&["is under", "are under"]) {
        return Some((before, names));
    }
    if let Some(names) =
        rest.after(&["under the terms of"]).filter(|_| before.has(&["you can", "you may"]))
    {
        let end = before.iter().position(|word| word.is_any(&["is", "you"]))?;
        return Some((&before[..end], names));
    }
    if let Some(names) = rest.after(&["license :", "licence :", "license is", "licence is"]) {
        return Some((before.dropping(&["the", "its"]), names));
    }
    let head = before.before(&["is", "uses the", "has an", "has a", "carries the"]);
    head.or(before.is_empty().then_some(before))
        .filter(|_| is_name())
        .map(|head| (head, rest))
        .filter(|(head, rest)| {
            !head.is_empty() || rest.iter().take(3).any(|word| has_word(word.text, &["licensed"]))
        })
}

fn is_the_package(
    reading: &mut Reading,
    sentence: &Sentence,
    head: &[Token],
    is_in_section: bool,
) -> bool {
    if head.has(&["your contributions", "any contribution", "all contributions"]) {
        return reading.is_about_the_package(None);
    }
    let passage = sentence.passage;
    let earlier = passage.text.get(..sentence.range.start).unwrap_or_default();
    let is_footer = passage.lead_in.is_none() && sentence.index + 1 == reading.passages.all.len();
    match reading.subject(head).0 {
        Subject::Named => true,
        Subject::Other
            if is_in_section && reading.has_a_name_opening_with(head.dropping(&["is"])) =>
        {
            true
        }
        _ if is_notice(head) => (is_in_section || is_footer) && reading.is_about_the_package(None),
        // After another sentence, "it" or no subject at all may be whatever that was about.
        Subject::Implied if !earlier.is_empty() => {
            (is_notice(&words(earlier)) || reading.is_named_in(earlier))
                && reading.speaks_of_the_package(sentence, head)
        }
        Subject::Implied if is_in_section && head.has(&["it"]) => {
            opens_section(reading, sentence) && reading.is_about_the_package(None)
        }
        Subject::Implied if is_footer && head.is_empty() => {
            reading.is_about_the_package(reading.widened(passage.heading))
        }
        _ => reading.speaks_of_the_package(sentence, head),
    }
}

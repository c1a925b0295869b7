//! What stands around a rule without being part of it: labels, asides, connectives and reasons.

use crate::grammar::{Condition, Connective};
use crate::words::lexicon::{DEONTIC, WordList};
use crate::words::{Kind, Token, Words};

/// These tie a sentence to the last, and change nothing in it.
const CONNECTIVES: &[&str] = &[
    "note that",
    "please note that",
    "please",
    "therefore",
    "thus",
    "hence",
    "also",
    "additionally",
    "in addition ,",
    "furthermore",
    "moreover",
    "finally",
    "specifically",
    "in particular",
    "however",
    "but",
    "and",
    "similarly",
    "likewise",
    "consequently",
    "as a result ,",
    "as such ,",
    "this means that",
    "that is ,",
    "in other words ,",
    "importantly",
    "so",
    "accordingly",
];
/// What follows these explains a rule and does not limit it.
const REASONS: &[&str] =
    &[", because", "because", ", since", ", so that", ", as it", ", as this", ", as they"];
/// What follows these may limit a rule, in a way that is not analysed.
const AFTERTHOUGHTS: &[&str] =
    &[", i.e", ", e.g", ", for example", ", but", ", although", ", though", ", however", ";", "—"];
/// An aside that opens so cites or illustrates.
static CITING: WordList = WordList::new("see e.g e.g. eg cf # rfc section");
/// An aside with one of these limits its rule, whatever it opens with.
static LIMITING: WordList =
    WordList::new("except exception exceptions exempt exemption exemptions unless caveat caveats");
static CALLOUTS: WordList =
    WordList::new("note important warning caution tip requirement rule remember critical");

/// A sentence, cut down to what the grammar should read.
pub struct Trimmed {
    pub words: Vec<Token>,
    /// Labels and asides that may limit the rule.
    pub conditions: Vec<Condition>,
}

pub fn trim(words: &[Token]) -> Trimmed {
    let mut conditions = Vec::new();
    let mut words = without_asides(words, &mut conditions);
    // In "wide (on paper) or narrow (on screen)", the asides need not hold together.
    if conditions.len() > 1 && words.has_any(&["or"]) {
        let all = Vec::from_iter(conditions.drain(..).flat_map(|it| it.words));
        conditions.push(Condition::opaque(Connective::If, &all));
    }
    conditions.extend(take_interjection(&mut words));
    let start = words.iter().position(|word| word.kind != Kind::Mark).unwrap_or(words.len());
    let mut words = without_end(&words[start..]);
    while let Some((label, rest)) = label(words) {
        let is_tag = |word: &Token| {
            word.is_in(&CALLOUTS)
                || word.kind == Kind::Mark
                || word.text.ends_with(char::is_numeric)
        };
        if !label.iter().all(is_tag) {
            conditions.push(Condition::opaque(Connective::If, label));
        }
        words = rest;
    }
    while let Some(rest) = words.after_any(CONNECTIVES) {
        words = rest.trimmed();
    }
    Trimmed { words: words.to_vec(), conditions }
}

impl Trimmed {
    /// Cuts off what trails a rule. Its reason is dropped; anything else may limit it.
    pub fn cut_trailers(&mut self) {
        let trailer = |words: &[Token], openers| {
            let found = words.cuts().find(|(rule, rest)| {
                rest.after_any(openers).is_some_and(|rest| rest.after("of").is_none())
                    && rule.has(&DEONTIC)
                    && !rest.has(&DEONTIC)
                    // "Must not fail because a field is unknown" forbids only that failure.
                    && (rest[0].kind == Kind::Mark || !rule.has_any(&["not", "never", "only"]))
            });
            found.map(|(rule, _)| rule.len())
        };
        self.words.truncate(trailer(&self.words, REASONS).unwrap_or(self.words.len()));
        if let Some(at) = trailer(&self.words, AFTERTHOUGHTS) {
            let afterthought = self.words.split_off(at);
            self.conditions.push(Condition::opaque(Connective::If, &afterthought[1..]));
        }
    }
}

/// Takes "where possible" out of "should, where possible, retry".
fn take_interjection(words: &mut Vec<Token>) -> Option<Condition> {
    let start = words.windows(2).position(|pair| pair[0].is_in(&DEONTIC) && pair[1].is(","))? + 1;
    let end = start + 1 + words[start + 1..].iter().position(|word| word.is(","))?;
    let aside: Vec<_> = words.drain(start..=end).collect();
    Some(Condition::opaque(Connective::If, aside.trimmed()))
}

pub fn without_end(mut words: &[Token]) -> &[Token] {
    while let [rest @ .., last] = words
        && (last.is_any(&[".", "!", ":", ";", ",", "*", "_"]) || last.is("and"))
    {
        words = rest;
    }
    words
}

/// "`OBSERVE` - the flag must …", "Note: …".
fn label(words: &[Token]) -> Option<(&[Token], &[Token])> {
    let (label, rest) =
        words.cuts().find(|(_, rest)| rest[0].is_any(&[":", "-", "–", "—", "]"]))?;
    let is_rule = label.has(&DEONTIC) || label.has_any(&["never", "always", "do not"]);
    (!is_rule && rest.len() > 1).then(|| (label, &rest[1..]))
}

fn without_asides(words: &[Token], conditions: &mut Vec<Condition>) -> Vec<Token> {
    let (mut kept, mut aside, mut depth) = (Vec::new(), Vec::<Token>::new(), 0_usize);
    for word in words {
        if word.is("(") {
            depth += 1;
        } else if word.is(")") && depth > 0 {
            depth -= 1;
            if depth == 0 {
                let cites = (aside.opens(&CITING)
                    || aside.after_any(&["for example", "such as"]).is_some())
                    && !aside.has(&LIMITING);
                let is_plural_ending = matches!(&aside[..], [ending] if ending.is("s"));
                if !cites && !is_plural_ending && aside.iter().any(|word| word.kind != Kind::Mark) {
                    conditions.push(Condition::opaque(Connective::If, &aside));
                }
                aside.clear();
            }
        } else if !word.is_any(&["*", "_"]) {
            (if depth == 0 { &mut kept } else { &mut aside }).push(word.clone());
        }
    }
    kept.extend(aside);
    kept
}

//! Ordinary sentences, as in handbooks and product pages: amounts, permissions, properties and order.
//!
//! The [grammar](crate::grammar) accounts for every word, and so reads little of such text. This
//! reader only finds a clause's verb and its phrases. It drops no word that could narrow the clause,
//! so what it fails to understand keeps two sentences apart, and never brings them together.

pub(crate) mod amount;
mod clause;
mod measure;
mod order;
mod phrases;
mod polarity;

use std::ops::Range;

use entailer_facts::assertion::{Assertion, Class, Part, Reach, Stance, Word};

use self::phrases::Topic;
use crate::document::setting::{Setting, announces_exception};
use crate::document::trim::trim;
use crate::document::{Passage, qualifies};
use crate::words::lexicon::{DETERMINERS, PREPOSITIONS};
use crate::words::lexicon::{PROBABILISTIC, WordList};
use crate::words::{Kind, Layout, Token, Words, sentences, tokens};
use std::cell::OnceCell;

/// A longer sentence has more structure than this reader can be trusted with.
const MOST_TOKENS: usize = 45;

/// With one of these, a clause supposes, advises, estimates or tells of another time.
static UNASSERTED: WordList = WordList::new(
    "was were had did would could might should seem seems consider considering suppose imagine \
     think thinks believe believes say says said previously formerly originally currently yet soon \
     example instance e.g etc most many few several approximately roughly nearly almost except unless \
     otherwise recommend recommended prefer try whether how why what",
);

/// What one sentence of a passage asserts.
pub struct Asserted {
    /// Bytes of [`Passage::text`].
    pub range: Range<usize>,
    pub assertions: Vec<Assertion>,
}

pub fn read_assertions(passage: &Passage<'_>) -> Vec<Asserted> {
    let ranges = sentences(passage.text, Layout::Paragraph);
    let tokenised = vec![OnceCell::new(); ranges.len()];
    let words_of = |at: usize| {
        Some(
            tokenised
                .get(at)?
                .get_or_init(|| amount::fused(tokens(&passage.text[ranges[at].clone()]))),
        )
    };
    let is_of_use = |&at: &usize| {
        passage.header.is_some() || !is_one_hedged_clause(&passage.text[ranges[at].clone()])
    };
    let all = Vec::from_iter(
        (0..ranges.len()).filter(is_of_use).filter_map(|at| Some((at, words_of(at)?))),
    );
    if all.iter().all(|(_, it)| it.len() > MOST_TOKENS || it.len() < 3 && passage.header.is_none())
    {
        return Vec::new();
    }
    let setting = Setting::new(passage);
    if setting.veto.is_some() || !setting.stem.is_empty() {
        return Vec::new();
    }
    let (mut found, mut surroundings) = (Vec::new(), None);
    for (at, words) in all {
        // A fragment goes on from somewhere else.
        let is_a_fragment = words
            .first()
            .is_some_and(|it| it.text.starts_with(|it: char| it.is_lowercase() || it == '…'));
        let is_qualified =
            announces_exception(words) || words_of(at + 1).is_some_and(|it| qualifies(it));
        if is_a_fragment
            || is_qualified
            || words.len() > MOST_TOKENS
            || words.last().is_some_and(|it| it.is_any(&["?", ":"]))
        {
            continue;
        }
        let mut assertions = match passage.header.zip(passage.lead_ins.last()) {
            Some((header, label)) => {
                Vec::from_iter(measure::of_cell(words, &tokens(label), &tokens(header)))
            }
            None => sentence(words, &setting),
        };
        for assertion in &mut assertions {
            assertion
                .words
                .extend_from_slice(surroundings.get_or_insert_with(|| headings(passage)));
        }
        assertions.extend(abbreviations(words));
        found.extend(
            (!assertions.is_empty()).then_some(Asserted { range: ranges[at].clone(), assertions }),
        );
    }
    found
}

/// Whether a glance shows that it asserts nothing, as it does for much narrative.
fn is_one_hedged_clause(sentence: &str) -> bool {
    /// Each may start another clause, or put what follows it outside this one.
    static BREAKS: WordList = WordList::new(
        "because but so although if when whenever while once as at provided where until in even whatever whichever no regardless with without under including before after then first afterwards for",
    );
    let text = sentence.trim_end_matches('.');
    let mut words = text.split_ascii_whitespace().peekable();
    let is_plain = text.bytes().all(|it| it.is_ascii_alphabetic() || it.is_ascii_whitespace());
    if !is_plain
        || words.next().is_none_or(|it| {
            PREPOSITIONS.has(&it.to_ascii_lowercase()) || BREAKS.has(&it.to_ascii_lowercase())
        })
    {
        return false;
    }
    let mut is_hedged = false;
    while let Some(word) = words.next() {
        if BREAKS.has(word) || word == "and" && !words.peek().is_some_and(|it| DETERMINERS.has(it))
        {
            return false;
        }
        is_hedged = is_hedged || UNASSERTED.has(word);
    }
    is_hedged
}

fn sentence(words: &[Token], setting: &Setting) -> Vec<Assertion> {
    let trimmed = trim(words);
    let limits = setting.conditions.iter().chain(&trimmed.conditions).map(|it| &it.words[..]);
    // A question sets no condition on its answer, nor an abbreviation on what it is short for.
    let is_short = |it: &[Token]| matches!(it, [word] if is_abbreviation(word) && !setting.conditions.iter().any(|own| own.words == it));
    let limits = Vec::from_iter(limits.filter(|it| !it.has_any(&["?"]) && !is_short(it)));
    let words = trimmed.words.after_any(&["yes ,", "no ,"]).unwrap_or(&trimmed.words);
    if trimmed.words.has_any(&["except", "unless", "example", "e.g"]) {
        return Vec::new();
    }
    let is_asserted = |words: &[Token]| {
        let is_a_hedge = |(at, it): (usize, &Token)| {
            let is_a_bound = at > 0 && words[at - 1].is_any(&["at", "as"]);
            (it.is_in(&UNASSERTED) || it.is_in(&PROBABILISTIC)) && !is_a_bound
        };
        !words.iter().enumerate().any(is_a_hedge)
    };
    let clauses = clause::all(words, is_asserted);
    let mut found = Vec::from_iter(order::read(words, is_asserted));
    for clause in &clauses {
        match measure::read(clause) {
            Some(amount) => found.extend(amount),
            None => found.extend(polarity::read(clause)),
        }
    }
    if let ([], [label], true) = (&clauses[..], &trimmed.conditions[..], found.is_empty()) {
        found.extend(measure::of_cell(&trimmed.words, &label.words, &[]));
        return found;
    }
    let mut circumstances = Topic::from_phrase(Word::FIRST_AROUND);
    limits.iter().for_each(|it| circumstances.add(it, Part::Limit));
    found.retain(|it| it.essentials().next().is_some());
    found.iter_mut().for_each(|it| it.words.extend_from_slice(&circumstances.words));
    found
}

fn headings(passage: &Passage) -> Vec<Word> {
    let mut topic = Topic::from_phrase(2 * Word::FIRST_AROUND);
    for (depth, heading) in passage.headings.iter().enumerate() {
        topic.add(&tokens(heading), if depth == 0 { Part::Title } else { Part::Heading });
    }
    topic.words
}

/// "two-factor authentication (2FA)": each letter starts a word, or a part of one.
fn abbreviations(words: &[Token]) -> impl Iterator<Item = Assertion> {
    words.array_windows().enumerate().filter_map(|(at, [open, short, close])| {
        (open.is("(") && close.is(")") && is_abbreviation(short)).then_some(())?;
        let (short, mut topic) = (short.singular(), Topic::default());
        topic.add(&words[at.saturating_sub(short.len())..at], Part::Theme);
        let mut words = topic.words.split_off(topic.words.len().checked_sub(short.len())?);
        let fits =
            |(letter, word): (char, &Word)| letter.is_numeric() || word.lemma.starts_with(letter);
        short.chars().zip(&words).all(fits).then_some(())?;
        words.iter_mut().for_each(|it| it.class = Class::Common);
        Some(Assertion { words, stance: Stance::Abbreviation(short), reach: Reach::All })
    })
}

fn is_abbreviation(Token { text, kind, .. }: &Token) -> bool {
    text.len() <= 6
        && text.chars().filter(char::is_ascii_uppercase).count() > 1
        && *kind != Kind::Literal
}

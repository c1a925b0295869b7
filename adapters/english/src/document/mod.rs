//! Requirements in documents. A false alarm costs more than a miss, so a sentence is narrowed by
//! whatever around it might limit it, and is left unread if that is not known.

mod condition;
mod instruction;
mod remedy;
mod rule;
pub(crate) mod setting;
mod term;
mod trigger;
pub(crate) mod trim;

use std::ops::Range;

use entailer_logic::{Beyond, Content, Name};
use setting::{Setting, announces_exception, awaits_object, opening_condition};
pub use trigger::may_hold_claim;
use trim::{Trimmed, trim};

use crate::Unread;
use crate::grammar::{Condition, Connective, Genre, Grammar, Modality, Vocabulary};
use crate::meaning::{Choices, Meaning, Read, flattened};
use crate::words::lexicon::{
    self, DEONTIC, PREPOSITIONS, PROBABILISTIC, PRONOUNS, PROPORTIONS, SUBORDINATORS, WordList,
};
use crate::words::morphology;
use crate::words::{Kind, Layout, MOST_TOKENS, Token, Words, sentences, tokens};
use std::collections::BTreeSet;

/// A paragraph, list item or table cell, and where it stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passage<'a> {
    /// Plain text: inline code between backticks, no emphasis or link syntax. Line breaks are
    /// white space.
    pub text: &'a str,
    /// For a list item, the text that introduces its list: the paragraph before the list, then
    /// each enclosing item. For a table cell, the first cell of its row.
    pub lead_ins: &'a [&'a str],
    /// The headings above the passage, outermost first.
    pub headings: &'a [&'a str],
    /// Names the document (its path), to keep apart words that mean something only within it.
    pub document: &'a str,
    /// The document instructs an agent, so its imperatives are rules.
    pub instructs: bool,
    /// For a table cell, the header of its column.
    pub header: Option<&'a str>,
    /// Its innermost heading is one of several cases, and so a condition on what it says.
    pub is_a_case: bool,
}

/// One sentence of a passage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// Bytes of [`Passage::text`].
    pub range: Range<usize>,
    pub force: Force,
    pub reading: Result<Reading, Unread>,
}

/// How plainly a sentence sets a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Force {
    /// It describes.
    Description,
    /// It has a lower-case "must", "shall", "always" or "never", or it instructs an agent.
    Requirement,
    /// It has an RFC 2119 key word in capitals, or completes a lead-in that has one.
    KeyWord,
}

impl Sentence {
    pub fn is_requirement(&self) -> bool {
        self.force > Force::Description
    }
}

/// What a sentence asserts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// Never empty.
    pub contents: Vec<Content>,
    /// Each symbol, with its meaning in the writer's words.
    pub glosses: Vec<(Name, Name)>,
    /// The words that were simplified for the logic, by kind.
    pub flattened: Vec<(Name, Beyond)>,
}

static KEY_WORDS: WordList = WordList::new("must shall should may required recommended optional");
/// These point at text that the sentence does not hold.
const POINTERS: &[&str] =
    &["the following", "as follows", "the above", "the former", "the latter", "do so"];
/// These point at something just mentioned, which the sentence's own condition may supply.
static DEMONSTRATIVES: WordList = WordList::new("this these those such");
/// "This specification" is the same wherever it is said.
static WHOLES: WordList =
    WordList::new("specification spec protocol repository repo project as that");

/// Reads each sentence of a passage.
pub fn read_passage(passage: &Passage<'_>) -> Vec<Sentence> {
    let ranges = sentences(passage.text, Layout::Paragraph);
    if !passage.instructs && passage.lead_ins.is_empty() && !may_hold_claim(passage.text) {
        let unread = |range| Sentence {
            range,
            force: Force::Description,
            reading: Err(Unread::Descriptive),
        };
        return ranges.into_iter().map(unread).collect();
    }
    let all: Vec<_> = ranges.iter().map(|range| tokens(&passage.text[range.clone()])).collect();
    let mut reader =
        Reader { setting: Setting::new(passage), instructs: passage.instructs, supposition: None };
    let read = |(at, range): (usize, Range<usize>)| {
        let (force, reading) =
            reader.sentence(&all[at], at == 0, all.get(at + 1).map(Vec::as_slice));
        Sentence { range, force, reading }
    };
    ranges.into_iter().enumerate().map(read).collect()
}

struct Reader<'a> {
    setting: Setting<'a>,
    instructs: bool,
    /// The condition of an earlier sentence, which may still be in force.
    supposition: Option<Vec<Token>>,
}

/// "Every request is logged. However, …" has an exception, whatever it is.
pub(crate) fn qualifies(next: &[Token]) -> bool {
    announces_exception(next) || next.after_any(&["however", "but", "except", "unless"]).is_some()
}

/// "Files are copied. Hidden files are not copied." says what is usual, and then what is not.
fn narrows(next: &[Token], words: &[Token]) -> bool {
    let stems = |words: &[Token]| {
        BTreeSet::from_iter(words.iter().filter(|it| it.is_content()).map(Token::singular))
    };
    let (own, others) = (stems(words), stems(next));
    !words.has_any(&["every", "all", "each", "no"])
        && own.len() < others.len()
        && own.is_subset(&others)
}

fn force(words: &[Token]) -> Force {
    if words.has_any(&["key words", "keywords"])
        && words.iter().filter(|w| w.is_shouted()).count() > 2
    {
        Force::Description
    } else if words.iter().any(|word| word.is_in(&KEY_WORDS) && word.is_shouted()) {
        Force::KeyWord
    } else if words.iter().any(|word| word.is_any(&["must", "shall", "always", "never"])) {
        Force::Requirement
    } else {
        Force::Description
    }
}

impl Reader<'_> {
    fn sentence(
        &mut self,
        words: &[Token],
        is_first: bool,
        next: Option<&[Token]>,
    ) -> (Force, Read<Reading>) {
        let mut sentence = trim(words);
        let mut conditions = self.setting.conditions.clone();
        if is_first {
            self.complete(&mut sentence, &mut conditions);
        }
        let is_instruction = self.instructs && instruction::address(&mut sentence.words);
        sentence.cut_trailers();
        let force = force(words).max(force(&sentence.words));
        let force = if is_instruction { force.max(Force::Requirement) } else { force };
        if announces_exception(words) {
            self.setting.veto = Some(Unread::Exception);
        }
        let qualifies = |next: &&[Token]| {
            qualifies(next) || force == Force::Description && narrows(next, words)
        };
        conditions.extend(
            next.filter(qualifies)
                .map(|next| Condition::opaque(Connective::Unless, trim::without_end(next))),
        );
        sentence.conditions.splice(..0, conditions);
        let own = opening_condition(&sentence.words).map(<[Token]>::to_vec);
        let reading = self.read(words, sentence, force);
        self.supposition = own.or(self.supposition.take());
        (force, reading)
    }

    /// Joins a list item to the lead-in that it completes.
    fn complete(&self, sentence: &mut Trimmed, conditions: &mut Vec<Condition>) {
        let Setting { stem, subject, .. } = &self.setting;
        let words = &sentence.words;
        let start = match subject {
            Some((subject, at)) if words.opens(&DEONTIC) && !subject.has(&DEONTIC) => {
                conditions.remove(*at);
                subject
            }
            _ if stem.is_empty() || words.has(&DEONTIC) => return,
            _ if words.after_any(&["never", "do not"]).is_some() => return,
            _ => stem,
        };
        let start = trim(start);
        conditions.extend(start.conditions);
        if let Some(first) = sentence
            .words
            .first_mut()
            .filter(|first| first.kind == Kind::Word && !first.is_shouted())
        {
            *first = Token::word(&first.key);
        }
        sentence.words.splice(..0, start.words);
    }

    fn read(&self, original: &[Token], mut sentence: Trimmed, force: Force) -> Read<Reading> {
        if let Some(veto) = &self.setting.veto {
            return Err(veto.clone());
        }
        // With several asides, it is not clear what each clause after a semicolon is about.
        let asides = original.iter().filter(|word| word.is("(")).count();
        if original.len() > MOST_TOKENS || asides > 1 && original.has_any(&[";"]) {
            return Err(Unread::TooIntricate);
        }
        if original.last().is_some_and(|last| last.is("?")) {
            return Err(Unread::NoAssertion);
        }
        let vocabulary = Vocabulary::default();
        let grammar = Grammar::new(Genre::Document, &vocabulary);
        let mut meaning =
            Meaning::new(Genre::Document, Choices { personal: true, ..Choices::default() });
        let lexical = term::marker(original, &self.setting, &mut meaning)
            .or_else(|| term::synonym(original, &grammar, &mut meaning));
        if let Some(content) = lexical {
            return Ok(reading(vec![content], meaning, &[]));
        }
        let is_description = force == Force::Description;
        if is_description && !could_be_claim(&sentence) {
            return Err(Unread::Descriptive);
        }
        if opens_with_a_verb(&sentence.words, is_description) {
            return Err(Unread::Descriptive);
        }
        let read = |this: &Self| {
            this.inherit_condition(&mut sentence)?;
            check_standing(original, &sentence.words)?;
            let mut contents = Vec::new();
            for mut norm in rule::norms(grammar.sentence(&sentence.words)?, sentence.conditions)? {
                let is_rule = match norm.modality {
                    Some(_) => true,
                    None if is_description => {
                        norm.is_general() && !sentence.words.has(&PROBABILISTIC)
                    }
                    None => !sentence.words.has(&DEONTIC),
                };
                if !is_rule {
                    return Err(Unread::NoParse);
                }
                let recommends =
                    sentence.words.has_any(&["recommended"]) && norm.modality.is_none();
                norm.modality = norm.modality.or(recommends.then_some(Modality::Should));
                contents.extend(norm.contents(&this.setting, &mut meaning)?);
            }
            Ok(reading(contents, meaning, &[original, &sentence.words].concat()))
        };
        read(self).map_err(|why| if is_description { Unread::Descriptive } else { why })
    }

    /// Carries an earlier sentence's condition over to one that goes on from it.
    fn inherit_condition(&self, sentence: &mut Trimmed) -> Read<()> {
        const SAME_CASE: &[&str] = &[
            "in this case",
            "in that case",
            "in such cases",
            "in such a case",
            "if so",
            "then",
            "instead",
        ];
        let words = &sentence.words;
        let (connective, rest) =
            match (words.after_any(&["otherwise", "else", "if not ,"]), words.after_any(SAME_CASE))
            {
                (Some(rest), _) => (Connective::Unless, Some(rest)),
                (_, rest) => (Connective::If, rest),
            };
        let stands_alone = words.after_any(&["every", "all", "no", "each", "if", "when"]).is_some();
        match (&self.supposition, rest) {
            (None, Some(_)) => return Err(Unread::Dependent(words[0].text.clone())),
            (Some(supposed), rest) if rest.is_some() || !stands_alone => {
                sentence.conditions.push(Condition::opaque(connective, supposed));
                sentence.words = rest.unwrap_or(words).trimmed().to_vec();
            }
            _ => {}
        }
        Ok(())
    }
}

/// Spares the grammar a description that could not come out as a rule or a classification.
fn could_be_claim(Trimmed { words, conditions }: &Trimmed) -> bool {
    let is_plain = conditions.is_empty()
        && !words.has(&SUBORDINATORS)
        && !words.opens(&PRONOUNS)
        && !words.opens(&PREPOSITIONS)
        && !words.iter().any(|word| word.is_any(&[",", ";", ":"]));
    let has_modal = words.has(&DEONTIC)
        || words.has_any(&["required to", "recommended to", "allowed to", "permitted to"]);
    (has_modal || is_plain) && words.iter().any(|word| may_hold_claim(&word.key))
}

/// "Checks that a file is empty" says what a function does. "Checks that fail" are things.
fn opens_with_a_verb(words: &[Token], is_description: bool) -> bool {
    const NO_NOUNS: &[&str] =
        &["assert", "ensure", "verify", "validate", "indicate", "specify", "require", "assume"];
    let [first, that, next, ..] = words else { return false };
    // "Returns `true` if it was never called."
    let takes_no_noun = that.kind == Kind::Literal
        || that.is_any(&[",", "if", "when", "whether", "true", "false", "a", "an"]);
    if takes_no_noun && first.is_plural() && morphology::is_verb(&first.key) && !words.has(&DEONTIC)
    {
        return true;
    }
    let is_relative = lexicon::is_auxiliary(&next.key)
        || lexicon::is_adverb(&next.key)
        || next.kind == Kind::Word && !next.is_plural() && morphology::is_verb(&next.key);
    that.is("that")
        && (NO_NOUNS.contains(&&*first.singular())
            || is_description && morphology::is_verb(&first.key) && !is_relative)
}

/// Whether the sentence says something that can be understood where it stands.
fn check_standing(original: &[Token], words: &[Token]) -> Read<()> {
    let is_open = original.last().is_some_and(|last| last.is(":"))
        && (awaits_object(words)
            || words.last().is_some_and(|last| !last.is_content() || last.key.ends_with("ing")));
    if is_open {
        return Err(Unread::LeadIn);
    }
    if reports_speech(words) {
        return Err(Unread::Reported);
    }
    let is_option = original.last().is_some_and(|last| last.is("or"));
    if is_option
        || words
            .after_any(&[
                "for example",
                "for instance",
                "e.g",
                "alternatively",
                "or",
                "suppose",
                "imagine",
            ])
            .is_some()
    {
        return Err(Unread::Illustration);
    }
    if let Some(word) = words.first().filter(|word| word.is_in(&PROPORTIONS)) {
        return Err(Unread::Inexpressible(word.text.clone()));
    }
    // It forbids in "may not be reused", and only warns in "may not be present".
    if words.has_any(&["may not"]) {
        return Err(Unread::Ambiguous("may not".into()));
    }
    if let Some(pointer) = POINTERS.iter().find(|pointer| words.has_any(&[pointer])) {
        return Err(Unread::Dependent((*pointer).into()));
    }
    // With a condition or two nouns before it, a demonstrative has something to point at.
    let has_condition = words.after_any(&["if", "when"]).is_some();
    let modal = words.iter().position(|word| word.is_in(&DEONTIC)).unwrap_or(0);
    let pointer = words.iter().enumerate().find(|(at, word)| {
        let is_named = |next: &Token| next.is_in(&WHOLES) || next.kind == Kind::Literal;
        let points = word.is_in(&DEMONSTRATIVES) && !words.get(at + 1).is_some_and(is_named);
        points && !has_condition && *at <= modal + 4
    });
    pointer.map_or(Ok(()), |(_, word)| Err(Unread::Dependent(word.text.clone())))
}

/// "Some people think that tokens must be cached."
fn reports_speech(words: &[Token]) -> bool {
    static SAYING: WordList =
        WordList::new("think believe say claim argue feel assume suggest insist fear");
    let main =
        words.iter().take_while(|it| !it.is_in(&DEONTIC) && !it.is_in(&SUBORDINATORS)).count();
    words[..main]
        .array_windows()
        .any(|[_, verb, that]| that.is("that") && SAYING.has(&morphology::lemma(&verb.key)))
}

fn reading(contents: Vec<Content>, meaning: Meaning, words: &[Token]) -> Reading {
    let glosses = meaning.symbols.into_iter().map(|symbol| (symbol.name, symbol.gloss)).collect();
    Reading { contents, glosses, flattened: flattened(words) }
}

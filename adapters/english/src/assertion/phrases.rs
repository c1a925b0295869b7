//! Runs of tokens as the words of a topic: their lemmas, their classes and their phrases.

use std::cell::RefCell;
use std::sync::Arc;

use entailer_facts::assertion::{Class, Kin, Part, Word};
use entailer_logic::Name;
use rustc_hash::FxHashMap;

use crate::words::lexicon::{self, PREPOSITIONS, WordList};
use crate::words::thesaurus::Entry;
use crate::words::{Kind, Token, morphology};

/// A phrase after one of these says when a clause holds, or for whom.
static LIMITING: WordList =
    WordList::new("for on during outside under after before with without until upon via");
static PARTICLES: WordList = WordList::new("up out off over down back");
/// As the last of several words, these only say what sort of thing the others name.
static CLASSIFIERS: WordList = WordList::new(
    "plan account tier role member membership user customer holder entry item feature option setting",
);
/// These neither pick a thing out nor say much of it.
static IDLE: WordList = WordList::new(
    "full fully whole entire single total simply directly automatically permanently immediately completely \
     strictly exactly actually really today thing way size long amount number place own get use let here time one",
);
/// "This site" is the same wherever it is said.
pub static WHOLES: WordList =
    WordList::new("repo repository project site product service policy company course");
static ROLES: WordList = WordList::new("admin staff team dev personnel");
/// Verbs that leave the meaning to their object, each list under the one that stands for it.
static LIGHT_VERBS: [(&str, WordList); 3] = [
    (
        "have",
        WordList::new("have include contain hold get carry come offer provide give receive accept"),
    ),
    ("make", WordList::new("make do create issue submit perform")),
    ("use", WordList::new("use access operate")),
];

#[derive(Default)]
pub struct Topic {
    pub words: Vec<Word>,
    phrase: u8,
}

impl Topic {
    pub fn from_phrase(phrase: u8) -> Self {
        Self { words: Vec::new(), phrase }
    }

    /// The first phrase plays this part, and those after a preposition add to it.
    pub fn add(&mut self, tokens: &[Token], part: Part) {
        let spreads = !matches!(part, Part::Theme | Part::Quality);
        let (mut current, mut is_lacking) = (part, false);
        self.next_phrase();
        for (at, token) in tokens.iter().enumerate() {
            let next = tokens.get(at + 1);
            let is_a_state = token.is_any(&["on", "off"])
                && part == Part::Quality
                && at == 0
                && next.is_none_or(|it| it.is_in(&PREPOSITIONS));
            if is_a_state {
                self.push(if token.is("on") { "enable" } else { "disable" }, part, Class::Common);
            } else if token.is("default") && at > 0 && tokens[at - 1].is("by") {
                self.push("default", Part::Limit, Class::Common);
            } else if token.is_in(&WHOLES) && at > 0 && tokens[at - 1].is("this") {
                self.push(&token.key, current, Class::Light);
            } else if token.is_content() {
                let is_last =
                    at > 0 && tokens[at - 1].is_content() && next.is_none_or(|it| !it.is_content());
                let first = self.words.len();
                self.add_word(token, current, at == 0, is_last);
                // "Free plan" names a plan, though a heading's capitals do not show that.
                let is_a_heading = matches!(part, Part::Title | Part::Heading);
                if is_a_heading && next.is_some_and(|it| it.is_any(&["plan", "tier", "edition"])) {
                    self.words[first..].iter_mut().for_each(|it| it.class = Class::Name);
                }
                // A verb is no part of the phrase after it.
                if next.is_some_and(|it| it.is_in(&lexicon::DETERMINERS)) {
                    self.next_phrase();
                }
                self.words[first..].iter_mut().filter(|_| is_lacking).for_each(|it| {
                    it.lemma = format!("no-{}", it.lemma).into();
                    it.kin = kin(&it.lemma);
                });
            } else if token.is_in(&PREPOSITIONS) && !token.is("of") {
                self.next_phrase();
                is_lacking = token.is_any(&["without", "outside"]);
                current = match token.is_in(&LIMITING) {
                    _ if spreads => part,
                    // In a subject, any phrase narrows the thing that is spoken of.
                    _ if self.words.iter().all(|it| it.part == part) && part == Part::Theme => part,
                    true => Part::Limit,
                    false => Part::Adjunct,
                };
                if token.is_any(&["before", "after"]) {
                    self.push(&token.key, current, Class::Common);
                }
            } else if token.is_any(&["not", "no"])
                && (current != part || matches!(part, Part::Limit | Part::Aside))
            {
                is_lacking = true;
            } else if !token.is_any(&["of", "'s"]) && !token.is_in(&lexicon::DETERMINERS) {
                self.next_phrase();
            }
        }
    }

    /// Adds the verb that `tokens` begin with, and returns the rest.
    pub fn add_verb<'a>(&mut self, tokens: &'a [Token]) -> &'a [Token] {
        let [verb, rest @ ..] = tokens else { return tokens };
        if verb.kind != Kind::Word || !verb.is_content() && !verb.is_any(&["have", "do"]) {
            return tokens;
        }
        self.next_phrase();
        let base = lemma(&verb.key, true);
        let particle = rest.first().filter(|it| it.is_in(&PARTICLES) || it.is("on"));
        let is_a_bound = matches!(rest, [up, to, ..] if up.is("up") && to.is("to"));
        let whole = particle.filter(|_| !is_a_bound).and_then(|it| match (&*base, &*it.key) {
            ("turn" | "switch", "on") => Some("enable".into()),
            ("turn" | "switch", "off") => Some("disable".into()),
            (_, "on") => None,
            (base, particle) => Some(Name::from(format!("{base}-{particle}"))),
        });
        let light = LIGHT_VERBS.iter().find(|it| whole.is_none() && it.1.has(&base));
        match light {
            Some((stand_in, _)) => self.push(stand_in, Part::Action, Class::Light),
            None => self.push(whole.as_ref().unwrap_or(&base), Part::Action, Class::Common),
        }
        &rest[usize::from(whole.is_some())..]
    }

    fn add_word(&mut self, token: &Token, part: Part, is_first: bool, is_last: bool) {
        if token.kind != Kind::Word {
            let class = match token.kind {
                Kind::Literal => Class::Code,
                // Sections are numbered.
                _ if is_first && matches!(part, Part::Title | Part::Heading) => Class::Light,
                _ => Class::Name,
            };
            return self.push(&token.inner().to_lowercase(), part, class);
        }
        let singular = token.singular();
        let is_titled = is_first || matches!(part, Part::Title | Part::Heading);
        let has_inner_mark = token
            .text
            .chars()
            .skip(1)
            .any(|it| it.is_uppercase() || it.is_numeric() || "_./".contains(it));
        let is_known =
            || singular.split('-').all(|it| Entry::of(&lemma(it, false)).is_some() || it.len() < 4);
        // A heading's capitals show nothing, and it has acronyms and new words for its topics.
        let is_a_topic = matches!(part, Part::Title | Part::Heading)
            && (token.is_shouted() || token.is_plural() || token.key.ends_with("ing"));
        let is_a_role = || Entry::of(&singular).is_some_and(|it| it.is_person);
        let is_a_name = has_inner_mark
            || token.is_capitalised()
                && (!is_titled && !is_a_role()
                    || !is_known() && (!is_first || part == Part::Heading));
        if is_a_name && !is_a_topic {
            return self.push(&singular, part, Class::Name);
        }
        // "Check-in" is no "check-out".
        let pieces = if singular.starts_with("non-")
            || singular.rsplit('-').next().is_some_and(|it| PREPOSITIONS.has(it))
        {
            vec![&*singular]
        } else {
            singular.split('-').collect()
        };
        for piece in pieces.into_iter().filter(|it| !lexicon::is_function_word(it)) {
            let lemma = lemma(piece, false);
            let is_light = IDLE.has(if piece == "using" { "use" } else { piece })
                && !token.key.contains('-')
                && !(piece == "own" && part == Part::Theme)
                || is_last && CLASSIFIERS.has(&lemma);
            self.push(&lemma, part, if is_light { Class::Light } else { Class::Common });
        }
    }

    pub fn push(&mut self, lemma: &str, part: Part, class: Class) {
        let known = Entry::of(lemma).filter(|_| class != Class::Code);
        let is_person = part != Part::Action
            && (known.map_or(class == Class::Common && lemma.ends_with("er"), |it| it.is_person)
                || ROLES.has(lemma));
        let frequency = known.map_or(0, Entry::uses);
        self.words.push(Word {
            lemma: lemma.into(),
            part,
            phrase: self.phrase,
            class,
            is_person,
            is_later: false,
            frequency,
            kin: kin(lemma),
        });
    }

    fn next_phrase(&mut self) {
        self.phrase = self.phrase.saturating_add(1);
    }
}

/// The form that the thesaurus has, which for "meeting" depends on whether it is the verb.
fn lemma(word: &str, is_the_verb: bool) -> Name {
    let is_inflected =
        word.ends_with("ed") || word.ends_with("ing") || morphology::is_participle(word);
    if !is_the_verb && (!is_inflected || word.starts_with("un") || word.starts_with("non-")) {
        let adjective = word
            .strip_suffix("ly")
            .filter(|it| lexicon::is_adverb(word) && Entry::of(it).is_some());
        return adjective.unwrap_or(word).into();
    }
    let guess = morphology::lemma(word);
    let stem = word.strip_suffix("ed").or(word.strip_suffix("ing")).unwrap_or(word);
    let rivals = || [Name::from(stem), format!("{stem}e").into(), word.into()];
    match Entry::of(&guess) {
        Some(_) => guess,
        None => rivals().into_iter().find(|it| Entry::of(it).is_some()).unwrap_or(guess),
    }
}

/// "refundable" for "non-refundable", and "encrypt" for "unencrypted".
fn denied(word: &str) -> Option<Name> {
    let is_an_adjective = |it: &&str| lexicon::is_adjective(it) || morphology::is_participle(it);
    let plain = word.strip_prefix("non-").or(word.strip_prefix("un").filter(is_an_adjective))?;
    Some(lemma(plain, false))
}

/// The verb of a noun that is too new for the thesaurus: "lint" for "linter".
fn root(word: &str) -> Option<Name> {
    let stem = ["er", "ment", "ion"]
        .iter()
        .find_map(|it| word.strip_suffix(it))
        .filter(|it| it.len() > 3)?;
    Some(lemma(&format!("{stem}ing"), true))
}

/// It follows from the lemma alone, so all uses of a word share it.
fn kin(lemma: &str) -> Arc<Kin> {
    const MOST_KNOWN: usize = 1 << 16;
    thread_local!(static KNOWN: RefCell<FxHashMap<Name, Arc<Kin>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if known.len() > MOST_KNOWN {
            known.clear();
        }
        Arc::clone(known.entry(lemma.into()).or_insert_with(|| look_up_kin(lemma).into()))
    })
}

fn look_up_kin(lemma: &str) -> Kin {
    let known = Entry::of(lemma);
    let Entry { synonyms, broader, opposites, .. } = known.copied().unwrap_or_default();
    let [synonyms, broader, opposites] = [synonyms, broader, opposites].map(Name::new_static);
    Kin {
        synonyms: if known.is_some() { synonyms } else { root(lemma).unwrap_or_default() },
        broader,
        opposites: if opposites.is_empty() { denied(lemma).unwrap_or_default() } else { opposites },
    }
}

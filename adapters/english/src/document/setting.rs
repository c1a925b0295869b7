//! How a passage's headings and lead-ins bear on its sentences.

use entailer_logic::Name;

use super::Passage;
use super::trim::without_end;
use crate::Unread;
use crate::grammar::{Condition, Connective, Determiner, Nominal, Phrase};
use crate::meaning::naming;
use crate::words::lexicon::{DEONTIC, PREPOSITIONS, WordList};
use crate::words::{Kind, Layout, MOST_TOKENS, Token, Words, sentences, tokens};

/// A heading or lead-in of only these words narrows nothing.
static NEUTRAL: WordList = WordList::new(
    "overview introduction summary general requirement rule following apply applies spec \
     specification readme limit constraint convention guideline guidance policy note detail \
     behavior behaviour configuration setting reference decision security consideration usage \
     design invariant principle key important functional project follow here",
);
/// Under these, a sentence is shown and not asserted.
static ILLUSTRATING: WordList = WordList::new(
    "example bad wrong incorrect anti-pattern antipattern counter-example non-goal alternative \
     rejected mistake myth previously formerly",
);
/// A heading with one of these states when its rules apply.
static CIRCUMSTANCES: WordList = WordList::new(
    "mode legacy deprecated compatibility windows linux macos development production staging \
     plan tier edition",
);
static CONDITIONAL: WordList = WordList::new(
    "if when whenever unless while for on in with without during before after once upon where \
     inside within under to",
);
/// Parties, which mean the same wherever they are named.
static ACTORS: WordList = WordList::new(
    "client server user sender receiver producer consumer caller system platform service \
     application app gateway proxy host agent implementation library api sdk peer reader writer \
     operator administrator admin author maintainer contributor developer backend frontend",
);
/// The parts of something. "All fields are optional" describes the table above it.
pub static PARTS: WordList = WordList::new(
    "argument attribute column element entry field flag function item key method name option \
     parameter property setting step type value variable",
);
/// "The method" is whichever one its section is about.
static PLACEHOLDERS: WordList = WordList::new(
    "body call callback class command component data default endpoint error file format header id \
     identifier input instance interface list array message number object operation output request \
     response result set string",
);

pub struct Setting<'a> {
    passage: &'a Passage<'a>,
    headings: Vec<Vec<Token>>,
    /// The start of a sentence that each list item completes: "Servers MUST".
    pub stem: Vec<Token>,
    /// A lead-in that may be the subject of an item, and its place among the `conditions`.
    pub subject: Option<(Vec<Token>, usize)>,
    pub conditions: Vec<Condition>,
    /// Why nothing here is a claim.
    pub veto: Option<Unread>,
}

fn has_stem(words: &[Token], list: &WordList) -> bool {
    words.iter().any(|word| word.is_in(list) || list.has(&word.singular()))
}

fn is_neutral(words: &[Token]) -> bool {
    words.iter().all(|word| {
        !word.is_content() || word.kind == Kind::Number || NEUTRAL.has(&word.singular())
    })
}

/// Whether a heading may name a case of what this sentence says, rather than its topic.
pub fn may_set_a_case(heading: &str, sentence: &str) -> bool {
    let (heading, said) = (tokens(heading), naming::all_stems(&tokens(sentence)));
    !is_neutral(&heading)
        && !heading
            .iter()
            .filter(|it| it.is_content())
            .flat_map(naming::stems)
            .all(|it| said.contains(&it) || NEUTRAL.has(&it))
}

/// A title such as `"always"` or `never` is one value of an option, and its rules hold only then.
fn is_a_choice(heading: &[Token]) -> bool {
    let [only] = heading else { return false };
    let word = only.inner().to_lowercase();
    let is_stock = ["always", "never", "true", "false"].contains(&word.as_str());
    only.kind == Kind::Literal && (is_stock || only.text.contains(['"', '\'']))
}

pub fn announces_exception(words: &[Token]) -> bool {
    words.has_any(&[
        "an exception to",
        "as an exception",
        "only exception",
        "one exception",
        "exception is",
        "exceptions are",
        "exceptions to",
        "is exempt",
        "are exempt",
        "notwithstanding",
    ]) || words.after_any(&["exception :", "exceptions :"]).is_some()
}

/// Whether a rule stops where its object would stand: "clients MUST support", "MUST comply with".
pub fn awaits_object(words: &[Token]) -> bool {
    let Some(modal) = words.iter().rposition(|word| word.is_in(&DEONTIC)) else { return false };
    let is_adverb = |word: &&Token| word.is_any(&["not", "never", "always", "also"]);
    match words[modal + 1..].iter().skip_while(is_adverb).collect::<Vec<_>>()[..] {
        [verb] => verb.kind == Kind::Word,
        [_, preposition] => preposition.is_in(&PREPOSITIONS),
        _ => false,
    }
}

/// The condition that a sentence opens with, as far as its first comma.
pub fn opening_condition(words: &[Token]) -> Option<&[Token]> {
    let clause = words.split(|word| word.is(",")).next()?;
    let is_idiom = words
        .after_any(&[
            "in addition",
            "in particular",
            "in other words",
            "for example",
            "for instance",
        ])
        .is_some();
    (words.opens(&CONDITIONAL) && !is_idiom)
        .then(|| without_end(clause.after_any(&["if", "when"]).unwrap_or(clause)))
        .filter(|condition| !condition.is_empty())
}

impl<'a> Setting<'a> {
    pub fn new(passage: &'a Passage<'a>) -> Self {
        let headings: Vec<_> = passage.headings.iter().map(|heading| tokens(heading)).collect();
        let (stem, subject, conditions, veto) = Default::default();
        let mut setting = Self { passage, headings, stem, subject, conditions, veto };
        for (depth, heading) in setting.headings.clone().iter().enumerate() {
            setting.take_heading(heading, depth == 0);
        }
        if let Some(heading) = setting.headings.last().filter(|_| passage.is_a_case) {
            setting.conditions.push(Condition::opaque(Connective::If, without_end(heading)));
        }
        for text in passage.lead_ins {
            let last = sentences(text, Layout::Paragraph).pop().and_then(|range| text.get(range));
            setting.take_lead_in(&tokens(last.unwrap_or_default()));
        }
        setting
    }

    fn take_heading(&mut self, heading: &[Token], is_title: bool) {
        let heading = without_end(heading);
        // A scenario's steps hold only after the ones before them.
        let is_a_scenario = heading.after_any(&["scenario :"]).is_some();
        if has_stem(heading, &ILLUSTRATING) && !is_title || is_a_scenario {
            self.veto = Some(Unread::Illustration);
        } else if announces_exception(heading)
            || matches!(heading, [it] if it.is_any(&["exception", "exceptions", "exemptions"]))
                && !is_title
        {
            self.veto = Some(Unread::Exception);
        } else if self.passage.instructs
            && heading.has_any(&["not", "never", "avoid", "don'ts", "forbidden"])
        {
            self.stem = vec![Token::word("never")];
        } else if heading.opens(&CONDITIONAL) || has_stem(heading, &CIRCUMSTANCES) || is_a_choice(heading)
            // An instruction names no party, so "Backend" above it says where it holds.
            || (self.passage.instructs && !is_title && has_stem(heading, &ACTORS) && !heading.has_any(&["agent", "agents"]))
        {
            self.conditions.push(Condition::opaque(Connective::If, heading));
        }
    }

    fn take_lead_in(&mut self, sentence: &[Token]) {
        let introduces = !sentence.last().is_some_and(|last| last.is_any(&[".", "!", "?"]));
        let words = without_end(sentence);
        let outer = std::mem::take(&mut self.stem);

        let awaits_verb = match words {
            [.., last] if last.is_in(&DEONTIC) || last.is_any(&["never", "always"]) => true,
            [.., before, last] => {
                (before.is_in(&DEONTIC) || before.is("do")) && last.is_any(&["not", "also", "be"])
            }
            _ => false,
        };
        if words.is_empty() {
            self.stem = outer;
        } else if sentence.len() > MOST_TOKENS {
            self.veto = Some(Unread::TooIntricate);
        } else if words.has_any(&["one of", "any of", "either", "one or more of"])
            || (introduces && (has_stem(words, &ILLUSTRATING) || words.has_any(&["for instance"])))
        {
            self.veto = Some(Unread::Illustration);
        } else if announces_exception(sentence) {
            self.veto = Some(Unread::Exception);
        } else if introduces && (awaits_verb || awaits_object(words)) {
            self.stem = words.to_vec();
        } else if introduces && self.passage.instructs && words.has_any(&["not", "never", "avoid"])
        {
            self.veto = Some(Unread::Dependent("the list's lead-in".into()));
        } else if words.after_any(&["otherwise", "else"]).is_some() {
            self.veto = Some(Unread::Dependent(words[0].text.clone()));
        } else if introduces && !is_neutral(words) {
            // "If the link drops, the relay:" has a subject; "if the link drops:" has none.
            let is_condition = opening_condition(words).filter(|_| !words.has_any(&[","]));
            if is_condition.is_some() {
                self.stem = outer;
            } else {
                self.subject = Some((words.to_vec(), self.conditions.len()));
            }
            self.conditions.push(self.supposing(is_condition.unwrap_or(words)));
        } else if let Some(condition) = opening_condition(words) {
            self.conditions.push(self.supposing(condition));
        }
    }

    /// That `words` hold. "In this mode" is another condition in each section.
    fn supposing(&self, words: &[Token]) -> Condition {
        let mut condition = Condition::opaque(Connective::If, words);
        if words.has_any(&["this", "these", "following", "it"]) {
            let path = [&[self.passage.document], self.passage.headings].concat();
            condition.words.extend(path.into_iter().flat_map(tokens).filter(Token::is_content));
        }
        condition
    }

    /// The innermost heading, unless it could stand over anything.
    fn topic(&self, about: &[Name]) -> Option<&str> {
        let depth = self.headings.iter().rposition(|heading| !is_neutral(heading))?;
        let heading = self.headings.get(depth)?;
        let names_owner =
            has_stem(heading, &ACTORS) || heading.iter().any(|w| w.kind == Kind::Literal);
        let is_about_it =
            naming::all_stems(heading).iter().all(|stem| about.contains(stem) || NEUTRAL.has(stem));
        ((depth > 0 || names_owner) && !is_about_it)
            .then(|| self.passage.headings.get(depth).copied())?
    }

    /// The document and section, for what means nothing outside them.
    fn section(&self) -> String {
        let path =
            [&[self.passage.document], self.passage.headings, self.passage.lead_ins].concat();
        path.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" › ")
    }

    /// A name for `subject`, if it means one thing here and another elsewhere.
    pub fn local_name(&self, subject: &Phrase) -> Option<Name> {
        let (noun, place) = match subject {
            Phrase::Described(Determiner::The, nominal) if is_common(nominal) => {
                let noun = nominal.head()?.singular();
                match &noun {
                    noun if PARTS.has(noun) || PLACEHOLDERS.has(noun) => {
                        (noun.clone(), self.section())
                    }
                    noun if ACTORS.has(noun) || noun.ends_with("er") || noun.ends_with("or") => {
                        return None;
                    }
                    _ => (noun.clone(), self.topic(&[noun])?.to_owned()),
                }
            }
            Phrase::Name(words) => {
                let code =
                    words.first().filter(|code| code.inner().chars().all(char::is_lowercase))?;
                (code.inner().into(), self.topic(&naming::stems(code))?.to_owned())
            }
            _ => return None,
        };
        Some(placed(&noun, &place))
    }

    /// A name for a field, which belongs to whatever its section describes.
    pub fn field_name(&self, field: &Token) -> Name {
        placed(field.inner(), &self.section())
    }
}

fn placed(noun: &str, place: &str) -> Name {
    match place.replace('`', "").as_str() {
        "" => format!("the {noun}").into(),
        place => format!("the {noun} ({place})").into(),
    }
}

fn is_common(nominal: &Nominal) -> bool {
    let is_plain = |head: &Token| {
        head.kind == Kind::Word && (!head.is_capitalised() || head.is_in(&PLACEHOLDERS))
    };
    nominal.is_lone() && nominal.head().is_some_and(is_plain)
}

//! Word classes. The closed ones are complete; the open ones only break ties, since a word that
//! is not listed is classed by its ending and its place.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashSet;

/// A set of lower-case words, written with white space between them.
pub struct WordList {
    text: &'static str,
    set: OnceLock<FxHashSet<&'static str>>,
}

impl WordList {
    pub const fn new(text: &'static str) -> Self {
        Self { text, set: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.text.split_whitespace().collect()).contains(word)
    }
}

pub static ARTICLES: WordList = WordList::new("a an the");
pub static DETERMINERS: WordList = WordList::new(
    "a an the every each all any no some this these those its their his her my your our both \
     either neither such another",
);
/// Quantifiers that first-order logic lacks.
pub static PROPORTIONS: WordList =
    WordList::new("most many few several half almost nearly much fewer more less numerous");
pub static PRONOUNS: WordList = WordList::new(
    "it they them he him she i me we us you itself themselves himself herself someone somebody \
     something anyone anybody anything everyone everybody everything nobody nothing none there",
);
pub static RELATIVES: WordList = WordList::new("that which who whom whose where");
pub static PREPOSITIONS: WordList = WordList::new(
    "about above according across after against along alongside among around as at before behind \
     below beside besides between beyond by despite during for from in inside into like near of \
     on onto outside over per regardless than through throughout to toward towards under until \
     up out off upon via with within without including",
);
pub static CONJUNCTIONS: WordList = WordList::new("and or nor but");
pub static SUBORDINATORS: WordList = WordList::new(
    "if when whenever unless while except because since although though whether whereas so then \
     how what why wherever whatever whichever once",
);
pub static MODALS: WordList = WordList::new("must shall should may might can could will would");
/// The modals that set a rule.
pub static DEONTIC: WordList = WordList::new("must shall should may");
pub static BE: WordList = WordList::new("be is are am was were been being");
pub static DO: WordList = WordList::new("do does did");
pub static HAVE: WordList = WordList::new("have has had");
pub static NEGATIONS: WordList = WordList::new("not never");
/// Adverbs that add nothing to what is asserted.
pub static EMPHATICS: WordList = WordList::new(
    "always also additionally ever therefore thus all both each definitely certainly indeed",
);
static ADVERBS: WordList = WordList::new(
    "only just often sometimes seldom still already again instead even very too rather perhaps \
     maybe however otherwise here now soon",
);
static NOT_ADVERBS: WordList = WordList::new(
    "apply reply supply comply imply rely multiply fly family assembly anomaly ally italy july \
     early friendly lonely lovely ugly silly holy costly daily weekly monthly nightly butterfly",
);

pub static TEMPORAL: WordList = WordList::new(
    "before after until during while eventually immediately already still again soon once",
);
pub static PROBABILISTIC: WordList = WordList::new(
    "probably likely unlikely usually often sometimes seldom rarely typically generally normally \
     perhaps maybe possibly mostly commonly occasionally",
);
pub static VAGUE: WordList = WordList::new(
    "appropriate appropriately reasonable reasonably sufficient sufficiently adequate promptly \
     quickly very approximately roughly gracefully excessive timely",
);
pub static CAUSAL: WordList = WordList::new("because cause causes caused due");

/// Modifiers after which a thing need not be what its noun says, or is picked out by contrast.
pub static NON_INTERSECTIVE: WordList = WordList::new(
    "fake former alleged potential possible future would-be pseudo mock toy non other same \
     different additional remaining subsequent previous next first second last further original",
);
/// Adjectives whose standard depends on the noun: a small elephant is a large animal.
pub static GRADABLE: WordList = WordList::new(
    "bad big cheap expensive fast good heavy large little long old short slow small strong tall weak young",
);
/// Nouns that say nothing of a thing.
pub static THINGS: WordList = WordList::new("thing one");
pub static PERSONS: WordList = WordList::new("person individual");

pub static VERBS: WordList = WordList::new(include_str!("verbs.txt"));
static ADJECTIVES: WordList = WordList::new(include_str!("adjectives.txt"));

pub fn is_auxiliary(word: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        [&MODALS, &BE, &DO, &HAVE].iter().flat_map(|it| it.text.split_whitespace()).collect()
    });
    ALL.contains(word)
}

pub fn is_adverb(word: &str) -> bool {
    ADVERBS.has(word)
        || (word.len() > 4 && word.ends_with("ly") && !word.contains('-') && !NOT_ADVERBS.has(word))
}

pub fn is_adjective(word: &str) -> bool {
    let has_ending = |ending: &&str| word.len() > ending.len() + 3 && word.ends_with(ending);
    ADJECTIVES.has(word) || ["ous", "ful", "less", "able", "ible", "ed"].iter().any(has_ending)
}

pub fn is_function_word(word: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let nominal = [&DETERMINERS, &PRONOUNS, &RELATIVES, &PREPOSITIONS];
        let verbal = [&MODALS, &BE, &DO, &HAVE, &NEGATIONS, &ADVERBS];
        let classes = nominal.into_iter().chain(verbal).chain([&CONJUNCTIONS, &SUBORDINATORS]);
        classes.flat_map(|class| class.text.split_whitespace()).chain(["always", "also"]).collect()
    });
    ALL.contains(word)
}

/// Compounds that are no kind of what their last word means on its own.
pub static IDIOMS: WordList = WordList::new(
    "pull-request merge-request feature-request change-request review-request support-request \
     commit-message change-log commit-log bug-report command-line \
     release-note source-code status-code exit-code error-code language-server file-system \
     operating-system use-case edge-case test-case \
     primary-key foreign-key code-owner code-block dry-run time-zone root-cause",
);

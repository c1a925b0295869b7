//! The words by which titles and sentences are classed. Nouns are in the singular.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

pub struct Words(&'static str, OnceLock<FxHashSet<&'static str>>);

impl Words {
    pub const fn new(words: &'static str) -> Self {
        Self(words, OnceLock::new())
    }

    /// `word` is in lower case.
    pub fn has(&self, word: &str) -> bool {
        let words = self.1.get_or_init(|| self.0.split_whitespace().collect());
        words.contains(word) || words.contains(singular(word))
    }
}

/// Enough to let a plural meet its singular. The result need not be a word.
pub fn singular(word: &str) -> &str {
    match word.strip_suffix("ies").or_else(|| word.strip_suffix('y')) {
        Some(stem) if ["tr", "rt", "od", "or", "er", "ic"].iter().any(|it| stem.ends_with(it)) => {
            stem
        }
        _ if word.len() < 4 || word.ends_with("ss") => word,
        _ => word.strip_suffix('s').unwrap_or(word),
    }
}

/// A title of only these words could stand over any setting.
pub static NEUTRAL: Words = Words::new(
    "a an the and or of for to in on with by via your our all its is are can be you how what why \
     these this following here it from as at do doe i other more additional available supported \
     common general global basic advanced main core full complete key important useful default \
     required optional config configuration configure configuring configurable setting setup set \
     up option flag argument arg parameter param variable var environment env propert field value \
     cli command line reference usage use using guide manual doc documentation overview readme \
     introduction summary note detail description getting get started start quick quickstart \
     install installation installing run running tuning tune tunable performance customization \
     customizing customize troubleshooting faq tip help behavior behaviour limit limitation \
     feature list table file api work operation operating deployment deploying deploy accept read support \
     advice admin administration hosting practice best about",
);

pub static PARTIES: Words = Words::new(
    "client server sender receiver producer consumer publisher subscriber worker agent gateway \
     proxy controller frontend backend primary replica leader follower daemon",
);

/// A title with one of these names a part that has its own settings.
pub static BLOCKS: Words = Words::new(
    "subcommand plugin provider driver adapter connector exporter sink source block section \
     endpoint preset profile middleware transport",
);

pub static CONDITIONS: Words = Words::new(
    "linux window macos mac osx darwin unix freebsd bsd android ios wasm browser docker container \
     kubernete k8s helm production prod development dev staging test ci legacy v1 v2 v3 enterprise \
     free pro premium paid mode tier plan edition",
);

/// These end a noun phrase.
pub static FUNCTION_WORDS: Words = Words::new(
    "a an the and or but of for to in on at by with from as is are was were be been it its this \
     that these those which who if when unless while than then so not no any all each every will \
     would can may must should has have had does do you we they there per your their our only also",
);

pub fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

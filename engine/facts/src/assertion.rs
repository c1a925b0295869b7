//! What ordinary sentences assert: the words of a topic, and a stance on it.
//!
//! Unlike a formula, an assertion has no symbols yet. Which of its words are another's is settled
//! only when two of them meet.

use entailer_logic::{Comparison, Digest, Name, Span, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ProseFacts {
    pub scope: Name,
    pub said: Vec<Said>,
}

/// An assertion where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Said {
    pub assertion: Assertion,
    pub span: Span,
    /// The whole sentence.
    pub text: Name,
    /// Tells apart the sections of a page, and its lists.
    pub section: Digest,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Assertion {
    pub words: Vec<Word>,
    pub stance: Stance,
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stance {
    /// It is so, allowed or required, or it is not.
    Polar(Mode, bool),
    /// It is allowed to those that are [`Part::Reserved`], and to nobody else.
    Only,
    Amount(Box<Amount>),
    /// The words that are marked as later come after the rest.
    Order,
    /// The subject is one of the object, or another name for it.
    Kind,
    /// This is short for the words.
    Abbreviation(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    Fact,
    Allowed,
    Required,
}

/// How much of its topic an assertion speaks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Reach {
    Some,
    /// The usual case, which leaves room for exceptions.
    Usual,
    All,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Amount {
    pub measure: Measure,
    /// Which of its kind, where the words tell: how long something is kept, and not how long it takes.
    pub facet: Option<Name>,
    /// `Equal`, or `AtMost` for a cap and `AtLeast` for a floor.
    pub bound: Comparison,
    /// The least and the most that it may mean. A month is no exact time, nor a megabyte an exact size.
    pub range: [Value; 2],
    /// What a number is in, such as `£/night`. A count has the words that are [`Part::Unit`].
    pub unit: Name,
    /// It is a cell of a table, whose other cells may set its case.
    pub is_tabular: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Measure {
    Duration,
    /// The time from one thing to another.
    Delay,
    /// The time by which one thing goes before another.
    Notice,
    Interval,
    TimeOfDay,
    Size,
    Price,
    Share,
    Count,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Word {
    pub lemma: Name,
    pub part: Part,
    /// The same for the words of one phrase.
    pub phrase: u8,
    pub class: Class,
    pub is_person: bool,
    /// It is of the second of two steps.
    pub is_later: bool,
    /// How often English has it.
    pub frequency: u16,
    pub kin: std::sync::Arc<Kin>,
}

/// The words that a thesaurus relates one to, each list with spaces between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kin {
    pub synonyms: Name,
    pub broader: Name,
    pub opposites: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    /// Who or what acts.
    Agent,
    /// What is acted on, or described.
    Theme,
    Action,
    /// What the theme is said to be.
    Quality,
    /// Where, how or by what means.
    Adjunct,
    /// A condition or a circumstance, outside which nothing is said.
    Limit,
    Unit,
    Reserved,
    /// It adds to the sentence, and does not narrow it.
    Aside,
    /// Of the page's title.
    Title,
    /// Of another heading above the sentence.
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Class {
    Common,
    Name,
    Code,
    /// It says little by itself, as "have" does, or "plan" in "the Plus plan".
    Light,
}

impl Word {
    /// The phrases of lead-ins and headings are numbered from this.
    pub const FIRST_AROUND: u8 = 100;

    /// Whether it is of what stands around its sentence.
    #[inline]
    pub fn is_around(&self) -> bool {
        self.phrase >= Self::FIRST_AROUND
    }

    /// Whether a sentence that lacks it is about something else.
    #[inline]
    pub fn is_essential(&self) -> bool {
        self.class != Class::Light
            && !matches!(self.part, Part::Aside | Part::Title | Part::Heading)
    }

    #[inline]
    pub fn is_name(&self) -> bool {
        matches!(self.class, Class::Name | Class::Code)
    }
}

impl Assertion {
    #[inline]
    pub fn essentials(&self) -> impl Iterator<Item = &Word> + Clone {
        self.words.iter().filter(|it| it.is_essential())
    }

    #[inline]
    pub fn of(&self, part: Part) -> impl Iterator<Item = &Word> + Clone {
        self.words.iter().filter(move |it| it.part == part)
    }
}

/// As `entailer claims` shows it.
impl std::fmt::Display for Assertion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let among = |is_wanted: &dyn Fn(&Word) -> bool| {
            Vec::from_iter(self.essentials().filter(|it| is_wanted(it)).map(|it| &*it.lemma))
                .join(" ")
        };
        let list = |part| among(&|it| it.part == part);
        let topic = among(&|it| !it.is_later && !matches!(it.part, Part::Reserved | Part::Unit));
        let reach = ["some: ", "", "all: "][self.reach as usize];
        match &self.stance {
            Stance::Polar(mode, holds) => {
                let mode = ["so", "allowed", "required"][*mode as usize];
                write!(f, "{reach}{topic}: {}{mode}", if *holds { "" } else { "not " })
            }
            Stance::Only => write!(f, "{topic}: only for {}", list(Part::Reserved)),
            Stance::Amount(it) => {
                let (measure, unit) = (it.measure.name(), list(Part::Unit));
                let text =
                    format!("{topic}: {measure} {} {} {unit}{}", it.bound, it.range[0], it.unit);
                f.write_str(text.trim_end())
            }
            Stance::Order => write!(f, "{topic}: before {}", among(&|it| it.is_later)),
            Stance::Kind => write!(f, "{}: one of {}", list(Part::Theme), list(Part::Quality)),
            Stance::Abbreviation(short) => write!(f, "{topic}: {short} for short"),
        }
    }
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Duration => "duration",
            Self::Delay => "delay",
            Self::Notice => "notice",
            Self::Interval => "interval",
            Self::TimeOfDay => "time of day",
            Self::Size => "size",
            Self::Price => "price",
            Self::Share => "share",
            Self::Count => "count",
        }
    }
}

//! A team's rule files, and what they need to know of the tree.

mod observe;
mod source;
mod what_if;

use std::collections::BTreeSet;

use entailer_base::uri;
use entailer_code::Language;
use entailer_facts::Facts;
use entailer_facts::team::Observation;
use entailer_logic::{Name, Span};
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::{Kind, Listing};

pub use self::what_if::WhatIf;
use crate::Options;
use crate::demand::{Demand, Subject};

const RULES_FOLDER: &str = ".entailer/rules";

/// One way of looking at a file, which gives the rows of some built-in relations.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aspect {
    Name,
    Lines,
    Ids,
    Headings,
    Links,
    Code,
    Mentions,
    Values,
    Declarations,
}

const RELATIONS: [(&str, Aspect); 13] = [
    ("file", Aspect::Name),
    ("line_text", Aspect::Lines),
    ("mentions_id", Aspect::Ids),
    ("heading", Aspect::Headings),
    ("links", Aspect::Links),
    ("imports", Aspect::Code),
    ("defines", Aspect::Code),
    ("calls", Aspect::Code),
    ("mention", Aspect::Mentions),
    ("lookup", Aspect::Mentions),
    ("cue", Aspect::Mentions),
    ("states", Aspect::Values),
    ("declares", Aspect::Declarations),
];

impl Aspect {
    fn applies_to(self, uri: &str) -> bool {
        match self {
            Self::Name | Self::Lines | Self::Ids => true,
            Self::Headings | Self::Links => uri::is_document(uri),
            Self::Code => Language::of(uri).is_some(),
            Self::Mentions => uri::is_document(uri) || uri::is_dotenv_example(uri),
            Self::Values => uri::is_document(uri),
            Self::Declarations => source::may_declare(uri),
        }
    }
}

/// The aspects whose relations some rule or query has named.
#[derive(Default)]
pub(crate) struct Needs {
    aspects: BTreeSet<Aspect>,
    /// One lens is being checked, and nothing else.
    is_off: bool,
}

impl Needs {
    /// Adds what this Datalog may read. A name in a comment only costs some reading.
    pub fn add(&mut self, rules: &str) {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        for before in rules.rsplit('(').skip(1) {
            let name = before.trim_end().rsplit(|c| !is_word(c)).next();
            self.aspects.extend(RELATIONS.iter().filter(|it| Some(it.0) == name).map(|it| it.1));
        }
    }

    /// Needs only grow: the last good rules may stay in force, and going back reads nothing.
    pub fn keep(&mut self, earlier: &Self) {
        self.aspects.extend(&earlier.aspects);
    }

    fn of<'a>(&'a self, uri: &'a str) -> impl Iterator<Item = Aspect> + 'a {
        self.aspects.iter().copied().filter(|aspect| aspect.applies_to(uri))
    }

    /// The row of `file` for a file that gives no other facts, if it is needed.
    pub fn of_unreadable(&self) -> Option<Facts> {
        let mut facts = Facts::default();
        facts.team.observations.push((Observation::File, Span::default()));
        self.aspects.contains(&Aspect::Name).then_some(facts)
    }
}

fn is_rule_file(uri: &str) -> bool {
    match uri.strip_prefix(RULES_FOLDER) {
        // A link in the folder's place must be refused aloud, or its rules would never be missed.
        Some("") => true,
        // Editors leave files such as `.#a.dl` beside the ones that they edit.
        Some(rest) if rest.starts_with('/') && !rest.contains("/.") => {
            uri::has_extension(uri, &["dl"])
        }
        _ => false,
    }
}

impl Demand for Needs {
    fn find(listing: &Listing, options: &Options) -> Self {
        if options.lens.is_some() {
            return Self { is_off: true, ..Self::default() };
        }
        let (mut needs, mut folders) = (Self::default(), vec![Name::from(RULES_FOLDER)]);
        while let Some(folder) = folders.pop() {
            for name in listing.folder(&folder).into_iter().flat_map(|it| it.names()) {
                let uri = uri::join(&folder, name);
                if is_rule_file(&uri) {
                    listing.read(&uri).iter().for_each(|text| needs.add(text));
                }
                folders.extend((listing.kind(&uri) == Some(Kind::Folder)).then_some(uri));
            }
        }
        needs
    }

    fn wants(&self, uri: &str) -> Option<&'static str> {
        match is_rule_file(uri) && !self.is_off {
            true => Some("it holds the team's rules"),
            false => self.of(uri).next().map(|_| "the team's rules ask about it"),
        }
    }

    fn differs(&self, other: &Self, uri: &str) -> bool {
        !self.of(uri).eq(other.of(uri))
    }

    fn read(&self, subject: &Subject, inquiry: &mut Inquiry, facts: &mut Facts) {
        if is_rule_file(subject.uri) {
            facts.team.rules = Some(subject.text().map(Into::into).map_err(ToString::to_string));
            facts.team.today = Some(inquiry.today().to_string().into());
        }
        for aspect in self.of(subject.uri) {
            let (into, page) = (&mut facts.team.observations, subject.page.iter());
            match aspect {
                Aspect::Name => into.push((Observation::File, Span::default())),
                Aspect::Lines => into.extend(subject.text().into_iter().flat_map(observe::lines)),
                Aspect::Ids => into.extend(subject.text().into_iter().flat_map(observe::ids)),
                Aspect::Headings => into.extend(page.flat_map(|page| observe::headings(page))),
                Aspect::Links => into.extend(page.flat_map(|page| observe::links(page))),
                // Opening it also lets its comments suppress findings.
                Aspect::Code => {
                    let _ = subject.text();
                    source::read_code(subject.uri, inquiry, facts);
                }
                Aspect::Mentions => {
                    into.extend(observe::mentions(subject.uri, subject.page, &facts.mentions))
                }
                Aspect::Values => into.extend(page.flat_map(|page| observe::values(page))),
                Aspect::Declarations => {
                    if let Ok(text) = subject.text() {
                        into.extend(source::declarations(subject.uri, text, inquiry));
                    }
                }
            }
        }
    }
}

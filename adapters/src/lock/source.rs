//! What a translator is shown of a document.

use entailer_base::uri;
use entailer_english::Force;
use entailer_facts::Facts;
use entailer_logic::{Document, Name, Problem, Span};
use entailer_workspace::error::Error;
use entailer_workspace::inquiry::Inquiry;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{FILE_NAME, Lock, folder_of};
use crate::reader::{File, Page};
use crate::tree::{Purpose, Record};
use crate::{Tree, blocks};

/// How much of a document's beginning shows what it is for.
const OPENING_CHARACTERS: usize = 1_500;

/// With these, a sentence may lean on the one before.
#[rustfmt::skip]
const BACK_REFERENCES: &[&str] = &[
    "it", "its", "they", "them", "their", "this", "these", "those", "such", "otherwise", "instead",
    "then", "however", "also",
];
/// With these, a sentence may take back part of the one before.
const QUALIFIERS: &[&str] = &["however", "but", "except", "unless"];

/// A sentence that its document asserts, with all that its meaning may depend on.
#[derive(Clone, Debug, Serialize)]
pub struct Excerpt {
    /// The headings above it, and whatever introduces its list or row.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub under: Vec<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Name>,
    pub text: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Name>,
    /// A hash of the fields above.
    #[serde(skip)]
    pub key: Name,
    /// The header of its column, if it is a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<Name>,
    #[serde(skip)]
    pub span: Span,
    /// Whether the grammar made a claim of it.
    #[serde(skip)]
    pub is_read: bool,
    #[serde(skip)]
    pub is_requirement: bool,
}

pub struct Source {
    pub uri: Name,
    /// The uri of the lock that serves it, if one does.
    pub lock: Option<Name>,
    pub scope: Name,
    pub role_asserts_prose: bool,
    /// Its beginning, if nothing says what the document is for.
    pub opening: Option<String>,
    pub excerpts: Vec<Excerpt>,
    /// What its claim blocks say, and the grammar reads in it.
    pub document: Document,
}

/// The key of an entry about these texts. Lock files hold it, so it must never change.
pub fn key<'a>(texts: impl IntoIterator<Item = &'a str>) -> Name {
    format!("{:016x}", xxh3_64(Vec::from_iter(texts).join("\0").as_bytes())).into()
}

pub(super) fn excerpts(page: &Page) -> Vec<Excerpt> {
    if !page.file.standing.role.asserts_prose() {
        return Vec::new();
    }
    let (prose, mut excerpts) = (page.prose(), Vec::new());
    // Wrapping a paragraph anew changes no key.
    let flowed = |text: &str| Name::from(Vec::from_iter(text.split_whitespace()).join(" "));
    let has_any = |text: &str, among: usize, list: &[&str]| {
        let mut words = text.split(|c: char| !c.is_alphabetic()).take(among);
        words.any(|word| uri::is_one_of(word, list))
    };
    let asserted = prose.passages.all.iter().enumerate().filter(|(_, it)| it.withheld.is_none());
    for (index, passage) in asserted {
        let around = [prose.passages.headings(passage), prose.passages.lead_ins(passage)].concat();
        let under = Vec::from_iter(around.into_iter().map(flowed));
        let sentences = prose.sentences_of(index);
        let texts = Vec::from_iter(sentences.iter().map(|sentence| flowed(&sentence.text)));
        for (at, (sentence, text)) in sentences.iter().zip(&texts).enumerate() {
            let before = texts[..at].last().filter(|_| has_any(text, usize::MAX, BACK_REFERENCES));
            let after = texts.get(at + 1).filter(|next| has_any(next, 1, QUALIFIERS));
            let beside = [before, Some(text), after].map(|it| it.map_or("", Name::as_str));
            excerpts.push(Excerpt {
                key: key(under.iter().map(Name::as_str).chain(beside)),
                under: under.clone(),
                column: prose.passages.header_of(passage).map(flowed),
                before: before.cloned(),
                text: text.clone(),
                after: after.cloned(),
                span: sentence.span,
                is_read: sentence.reading.is_ok(),
                is_requirement: sentence.force > Force::Description,
            });
        }
    }
    excerpts
}

impl Tree {
    /// Every document that was read, by uri.
    pub fn sources(&self) -> Vec<Source> {
        let source = |(uri, record): (&Name, &Record)| {
            let Record::Read(Purpose::Page(standing), _) = record else { return None };
            let text = self.source(uri)?;
            let file = File::new(uri, &text, standing);
            let (page, mut facts) = (Page::new(&file), Facts::default());
            for block in &page.outline().blocks {
                blocks::read(block, &file.lines, &mut Inquiry::new(&self.workspace), &mut facts);
            }
            page.prose().read(&mut facts);
            if let Some(scope) = self.workspace.config.scope(uri) {
                standing.clone().move_to(scope, &mut facts);
            }
            let excerpts = excerpts(&page);
            // Only what is asserted: a comment is no part of it, and may be meant for the model.
            let opening = standing.is_unclear(uri).then(|| {
                let lines = page.outline().passages.headings.iter().map(|it| &*it.title.text);
                let lines = lines.take(5).chain(excerpts.iter().map(|it| &*it.text));
                lines.flat_map(|line| line.chars().chain(['\n'])).take(OPENING_CHARACTERS).collect()
            });
            Some(Source {
                uri: uri.clone(),
                lock: folder_of(uri, &mut Inquiry::new(&self.workspace))
                    .map(|folder| uri::join(folder, FILE_NAME)),
                scope: standing.scope.clone(),
                role_asserts_prose: standing.role.asserts_prose(),
                opening,
                excerpts,
                document: facts.document,
            })
        };
        self.records.iter().filter_map(source).collect()
    }

    /// The lock at `uri`, which is empty if there is none.
    pub fn lock(&self, uri: &str) -> Result<Lock, Error> {
        let path = self.snapshot().root().join(uri);
        if self.workspace.listing.is_ignored(uri) || self.workspace.listing.is_aside(uri) {
            return Err(Error::Ignored { path });
        }
        if self.workspace.listing.kind(uri).is_none() {
            return Ok(Lock::default());
        }
        match self.workspace.listing.read(uri).map(|text| Lock::parse(&text)) {
            Ok(Ok(lock)) => Ok(lock),
            Ok(Err(Problem { span, message })) => {
                Err(Error::Config { path, line: span.line, column: span.column, message })
            }
            Err(cause) => Err(Error::File { path, cause }),
        }
    }
}

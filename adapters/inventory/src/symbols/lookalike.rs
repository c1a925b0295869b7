//! The name that a document most likely meant.

use std::sync::Arc;

use entailer_base::spelling::{self, Like, words};
use entailer_code::Language;
use entailer_logic::{Name, Span};
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::Inquiry;

use super::glance;
use super::sources::{Trace, is_product};
use entailer_workspace::listing::Kind;

pub struct Lookalike {
    pub like: Like,
    pub place: Trace,
}

/// Beyond this many source files, no likely name is looked for among them all.
const MOST_SEARCHED: usize = 3000;

/// Where a like name is looked for.
#[derive(Clone, Hash)]
pub enum Among {
    Files(Vec<Name>),
    /// The source files under a folder, without tests and examples.
    Product(Name),
}

/// Names, each with the [`sketch`] of its words.
type Sketched = Arc<[(Name, u64)]>;

/// What a file seems to declare. Most edits move the spans and leave the names.
struct Declarations {
    names: Sketched,
    spans: Vec<Span>,
}

impl Parsed for Declarations {
    fn parse(_: &str, text: &str) -> Self {
        let declared = (1..).zip(text.lines()).filter_map(|(line, text)| {
            let glance::Declaration { name, at, .. } = glance::declaration(text)?;
            let column = text[..at].chars().count() as u32 + 1;
            let end_column = column + name.chars().count() as u32;
            Some(((name.into(), sketch(name)), Span { line, column, end_line: line, end_column }))
        });
        let (names, spans): (Vec<_>, _) = declared.unzip();
        Self { names: names.into(), spans }
    }
}

/// A bit for how each word starts. Names that have no bit in common have no word in common.
fn sketch(name: &str) -> u64 {
    let start = |word: &str| {
        word.bytes().take(3).fold(0, |sum, it| sum * 31 + u32::from(it.to_ascii_lowercase()))
    };
    words(name).into_iter().fold(0, |bits, word| bits | 1 << (start(word) % 64))
}

/// As [`spelling::closest`], among the names that are declared.
pub fn find(
    inquiry: &mut Inquiry,
    name: &str,
    among: &Among,
    is_beside: impl Fn(&str) -> bool,
) -> Option<Lookalike> {
    let subject = (Name::from(name), among.clone());
    let ranked = inquiry.derive_for_all(subject, |inquiry, (name, among)| {
        let (files, bits) = (among.declared(inquiry), sketch(name));
        let all = files.iter().flat_map(|(_, names)| names.iter());
        spelling::ranked(name, all.filter(|it| it.1 & bits != 0).map(|it| it.0.as_str()))
    });
    let like = spelling::best(name, &ranked, is_beside)?;
    let like = if matches!(among, Among::Product(_)) { like.among_verbs() } else { like };
    let (uri, span) =
        inquiry.derive_for_all((like.name.clone(), among.clone()), |inquiry, (name, among)| {
            among.declared(inquiry).iter().find_map(|(uri, names)| {
                let at = names.iter().position(|(other, _)| other == name)?;
                Some((uri.clone(), *inquiry.parsed::<Declarations>(uri)?.spans.get(at)?))
            })
        })?;
    Some(Lookalike { like, place: Trace { uri, span } })
}

impl Among {
    /// What each file declares.
    fn declared(&self, inquiry: &mut Inquiry) -> Arc<[(Name, Sketched)]> {
        inquiry.derive_for_all(self.clone(), |inquiry, among| among.names(inquiry))
    }

    fn names(&self, inquiry: &mut Inquiry) -> Arc<[(Name, Sketched)]> {
        let files = match self {
            Self::Files(files) => {
                files.iter().filter(|it| Language::of(it).is_some()).cloned().collect()
            }
            Self::Product(folder) => {
                product_under(inquiry, folder).map_or(Vec::new(), |it| it.to_vec())
            }
        };
        let declared = |file: Name| {
            let names = Arc::clone(&inquiry.parsed::<Declarations>(&file)?.names);
            Some((file, names))
        };
        files.into_iter().filter_map(declared).collect()
    }
}

/// In order, unless they are too many. It goes folder by folder, so a new file costs its way up.
fn product_under(inquiry: &mut Inquiry, folder: &Name) -> Option<Arc<[Name]>> {
    inquiry.derive_for_all(folder.clone(), |inquiry, folder| {
        let mut files = Vec::new();
        for (uri, kind) in inquiry.entries(folder) {
            match kind {
                Kind::Folder => files.extend_from_slice(&product_under(inquiry, &uri)?),
                Kind::File if is_product(inquiry, &uri) => files.push(uri),
                _ => {}
            }
            (files.len() <= MOST_SEARCHED).then_some(())?;
        }
        files.sort_unstable();
        Some(files.into())
    })
}

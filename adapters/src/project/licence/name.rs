//! Licences by their SPDX identifiers, and by what people call them.

use std::fmt;
use std::ops::Range;

use entailer_logic::Name;
use spdx::{Expression, ParseMode};

/// An SPDX identifier, or as much of one as was said: `BSD` stands for any of its variants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Licence(pub Name);

/// Each family, whether its members differ by version, and its names. The first that fits counts.
#[rustfmt::skip]
const FAMILIES: &[(&str, bool, &[&str])] = &[
    ("MIT", false, &["mit", "expat"]),
    ("Apache", true, &["apache"]),
    ("0BSD", false, &["0 bsd", "zero clause bsd", "bsd zero clause"]),
    ("BSD-3-Clause", false, &["bsd 3", "3 clause bsd", "three clause bsd", "new bsd", "revised bsd", "modified bsd"]),
    ("BSD-2-Clause", false, &["bsd 2", "2 clause bsd", "two clause bsd", "simplified bsd"]),
    ("BSD", false, &["bsd"]),
    ("ISC", false, &["isc"]),
    ("AGPL", true, &["agpl", "agplv", "affero general public", "affero gpl"]),
    ("LGPL", true, &["lgpl", "lgplv", "lesser general public", "library general public", "lesser gpl"]),
    ("GPL", true, &["gpl", "gplv", "general public"]),
    ("MPL", true, &["mpl", "mplv", "mozilla public"]),
    ("EPL", true, &["epl", "eclipse public"]),
    ("EUPL", true, &["eupl", "european union public"]),
    ("Unlicense", false, &["unlicense"]),
    ("CC0", false, &["cc 0"]),
    ("BSL", false, &["boost software"]),
    ("BUSL", false, &["busl", "business source"]),
    ("Elastic", false, &["elastic license"]),
    ("SSPL", false, &["sspl", "server side public"]),
    ("Zlib", false, &["zlib license", "zlib libpng"]),
    ("WTFPL", false, &["wtfpl"]),
];

/// A run of letters in lower case, or a number with its points.
pub(super) struct Piece {
    pub text: String,
    pub range: Range<usize>,
}

pub(super) fn pieces(text: &str) -> Vec<Piece> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(char::is_alphanumeric).map(|skipped| at + skipped) {
        let rest = &text[start..];
        let is_number = rest.starts_with(char::is_numeric);
        let belongs =
            |c: char| if is_number { c.is_numeric() || c == '.' } else { c.is_alphabetic() };
        let piece = rest.split(|c| !belongs(c)).next().unwrap_or(rest).trim_end_matches('.');
        at = start + piece.len();
        found.push(Piece { text: piece.to_lowercase(), range: start..at });
    }
    found
}

impl Licence {
    /// The licence whose name opens `pieces`, and how many of them it takes.
    pub fn opening(pieces: &[Piece]) -> Option<(Self, usize)> {
        let length = |name: &&str| {
            let mut texts = pieces.iter().map(|piece| piece.text.as_str());
            name.split(' ').all(|word| texts.next() == Some(word)).then(|| name.split(' ').count())
        };
        let (family, has_versions, length) =
            (FAMILIES.iter()).find_map(|&(family, has_versions, names)| {
                Some((family, has_versions, names.iter().find_map(length)?))
            })?;
        let fillers = ["license", "licence", "software", "version", "v", "ver"];
        let mut rest = pieces.iter().zip(1..).skip(length);
        let version = rest.find(|(piece, _)| !fillers.contains(&piece.text.as_str()));
        Some(match version.map(|(piece, length)| (piece.text.as_bytes(), piece, length)) {
            Some(([b'1'..=b'3'], piece, length)) if has_versions => {
                (Self(format!("{family}-{}.0", piece.text).into()), length)
            }
            Some(([b'1'..=b'3', b'.', _], piece, length)) if has_versions => {
                (Self(format!("{family}-{}", piece.text).into()), length)
            }
            _ => (Self(family.into()), length),
        })
    }

    pub fn all_in(text: &str) -> Vec<Self> {
        let (pieces, mut found, mut at) = (pieces(text), Vec::new(), 0);
        while at < pieces.len() {
            let (licence, length) = Self::opening(&pieces[at..]).unzip();
            found.extend(licence.filter(|licence| !found.contains(licence)));
            at += length.unwrap_or(1);
        }
        found
    }

    /// Those in a manifest's field. It is empty unless all of them can be told in a text too.
    pub fn declared(field: &str) -> Vec<Self> {
        let mode = ParseMode {
            allow_slash_as_or_operator: true,
            allow_deprecated: true,
            ..ParseMode::STRICT
        };
        let Ok(expression) = Expression::parse_mode(field, mode) else {
            let is_a_name =
                field.len() < 100 && !field.starts_with("SEE ") && !field.contains("LicenseRef");
            // Were one of several left out, the manifest would seem to deny it.
            let is_told = |part: &str| part.contains("later") || !Self::all_in(part).is_empty();
            let lower = field.to_lowercase();
            let is_whole = lower.split(" or ").flat_map(|it| it.split(" and ")).all(is_told);
            let all = if is_a_name && is_whole { Self::all_in(field) } else { Vec::new() };
            return if lower.contains("later") || field.contains('+') {
                all.iter().flat_map(Self::or_later).collect()
            } else {
                all
            };
        };
        let licence = |term: &spdx::expression::ExpressionReq| {
            let id = term.req.license.id()?.name;
            let licence = Self(id.trim_end_matches("-only").trim_end_matches("-or-later").into());
            let is_told =
                FAMILIES.iter().any(|(family, ..)| licence.is_like(&Self((*family).into())));
            let is_open = id.ends_with("-or-later") || field.contains(&format!("{licence}+"));
            is_told.then(|| if is_open { licence.or_later() } else { vec![licence] })
        };
        expression
            .requirements()
            .map(licence)
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default()
            .concat()
    }

    /// It, and the later versions of GNU's.
    fn or_later(&self) -> Vec<Self> {
        let family = self.0.split('-').next().unwrap_or_default();
        let all = ["GPL-2.0", "GPL-3.0", "LGPL-2.1", "LGPL-3.0", "AGPL-3.0"].into_iter();
        let later = all.filter(|it| {
            it.strip_prefix(family).is_some_and(|it| it.starts_with('-'))
                && **it > *self.0
                && self.0 != family
        });
        [self.clone()].into_iter().chain(later.map(|it| Self(it.into()))).collect()
    }

    /// Whether the two may be one licence, of which one says more than the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let extends = |long: &str, short| {
            long.strip_prefix(short).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        // The one member of its family that is not named after it.
        let is_a_bsd = matches!((&*self.0, &*other.0), ("BSD", "0BSD") | ("0BSD", "BSD"));
        is_a_bsd || extends(&self.0, other.0.as_str()) || extends(&other.0, self.0.as_str())
    }
}

impl fmt::Display for Licence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

//! Which licences a licence file holds.

use entailer_base::uri;
use entailer_inventory::quote::Quote;
use entailer_workspace::index::Parsed;
use entailer_workspace::inquiry::Inquiry;

use super::name::{Licence, pieces};
use crate::reading::context::has_word;
use entailer_logic::Name;

/// A file up to this size is a notice, which names its licences and does not quote them.
const NOTICE_BYTES: usize = 900;
const TITLE_BYTES: usize = 200;

/// Words that only the text of each licence has. Most of them also name others in passing.
#[rustfmt::skip]
const WORDINGS: &[(&str, &str)] = &[
    ("MIT", "permission is hereby granted free of charge to any person obtaining"),
    ("Apache-2.0", "apache license version 2.0"),
    ("BSD", "redistribution and use in source and binary forms"),
    ("ISC", "distribute this software for any purpose with or without fee is hereby granted provided"),
    ("0BSD", "with or without fee is hereby granted the software is provided"),
    ("GPL-2.0", "gnu general public license version 2 june"),
    ("GPL-3.0", "gnu general public license version 3 29"),
    ("LGPL-2.1", "gnu lesser general public license version 2.1 february"),
    ("LGPL-3.0", "gnu lesser general public license version 3 29"),
    ("AGPL-3.0", "gnu affero general public license version 3 19"),
    ("MPL-2.0", "mozilla public license version 2.0"),
    ("Unlicense", "this is free and unencumbered software released into the public domain"),
    ("CC0", "cc 0 1.0 universal"),
    ("BSL", "boost software license version"),
    ("Zlib", "altered source versions must be plainly marked as such"),
];

/// With any other word in its name, as in `LICENSE-FONTS`, a file is about a part or a dependency.
#[rustfmt::skip]
const IN_OWN_NAMES: &[&str] = &[
    "license", "licence", "copying", "unlicense", "md", "txt", "rst", "mit", "apache", "bsd", "isc",
    "gpl", "gplv", "lgpl", "lgplv", "agpl", "agplv", "mpl", "cc", "bsl", "boost", "zlib", "lesser",
    "lib", "clause", "v", "code",
];

#[derive(Clone)]
pub(super) struct LicenceFile {
    /// Empty if it is none that is known.
    pub licences: Vec<Licence>,
    pub quote: Quote,
}

impl LicenceFile {
    pub fn all_in(folder: &str, inquiry: &mut Inquiry) -> Vec<Self> {
        let uris = inquiry.derive_for_all(Name::from(folder), |inquiry, folder| {
            let names = inquiry.folder(folder).into_iter().flat_map(|folder| folder.names());
            Vec::from_iter(
                names.filter(|name| is_licence_file(name)).map(|name| uri::join(folder, name)),
            )
        });
        uris.iter()
            .filter_map(|uri| inquiry.parsed::<Self>(uri))
            .map(|file| (*file).clone())
            .collect()
    }
}

fn is_licence_file(name: &str) -> bool {
    let extension = uri::split_extension(name).1;
    let is_text =
        !extension.starts_with(char::is_lowercase) || ["md", "txt", "rst"].contains(&extension);
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    has_word(name, &["license", "licence", "copying", "unlicense"])
        && words.all(|word| uri::is_one_of(word, IN_OWN_NAMES))
        && !name.starts_with('.')
        && is_text
}

impl Parsed for LicenceFile {
    fn parse(uri: &str, text: &str) -> Self {
        let words: Vec<_> = pieces(text).into_iter().map(|piece| piece.text).collect();
        let words = words.join(" ");
        let quoted = WORDINGS.iter().filter(|(_, wording)| words.contains(wording));
        let mut licences: Vec<_> = (quoted.map(|&(id, _)| match id {
            "BSD" if words.contains("endorse or promote") => "BSD-3-Clause",
            "BSD" if words.contains("this software is provided") => "BSD-2-Clause",
            id => id,
        }))
        .map(|id| Licence(id.into()))
        .collect();

        let text_start = text.trim_start();
        // Any other name beside these is there to say that it applies too.
        let names_no_other =
            |it: &Licence| ["MIT", "BSD", "ISC", "Apache"].iter().any(|id| it.0.starts_with(id));
        let is_read_whole = text.len() <= NOTICE_BYTES
            || !licences.is_empty() && licences.iter().all(names_no_other);
        let named = if is_read_whole { text.len() } else { TITLE_BYTES };
        let named = text_start[..text_start.floor_char_boundary(named)].lines();
        // A holder may be called MIT or Apache.
        let named: Vec<_> = named.filter(|line| !has_word(line, &["copyright"])).collect();
        for licence in Licence::all_in(&named.join(" ")) {
            if !licences.iter().any(|known| known.is_like(&licence)) {
                licences.push(licence);
            }
        }
        Self { licences, quote: Quote::opening(uri, text) }
    }
}

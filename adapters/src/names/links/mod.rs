//! Links to the files of the tree.

mod addresses;
pub(super) mod routes;
pub(super) mod site;

use std::ops::Range;

use entailer_base::uri;
use entailer_document::Hyperlink;
use entailer_facts::mention::{Kind, Lookup, Sign};
use entailer_inventory::files::lookalike;
use entailer_logic::{Name, Replacement};
use entailer_report::Check;
use entailer_workspace::listing::Presence;
use entailer_workspace::role::Standing;
use percent_encoding::percent_decode_str;

use self::site::{Publication, is_included};
use super::{Named, near, unknown};
use crate::reading::{Reading, Topic, has_any};

pub(super) const TOPIC: Topic = Topic {
    also: &[Check::DeadPath],
    check: Check::DeadLink,
    applies: Standing::asserts_links,
    concerns: |text| has_any(text, &["](", "]:", "href", "src"]),
    read,
};

/// The longest path that is looked up.
const MAX_PATH_BYTES: usize = 1024;

fn read(reading: &mut Reading) {
    let publication = Publication::of(reading.file.uri, reading.outline, reading.inquiry);
    for link in &reading.outline.links {
        addresses::read(reading, link);
        routes::read(reading, link);
        let written = written(link);
        let Some(path) =
            percent_decode_str(written).decode_utf8().ok().filter(|it| is_relative(it))
        else {
            continue;
        };
        let Some(target) = uri::resolve(reading.folder(), &path) else { continue };
        let named = Named::new(Kind::Link, target.clone(), link.range.clone());
        let lookup = match reading.inquiry.presence(&target) {
            Presence::Present => Lookup::Found,
            Presence::Unknown { .. } => {
                unknown("it is ignored or behind a link, so a checkout may have it")
            }
            // A file's name may really hold a `%`, `#` or `?`.
            Presence::Absent { .. } => match publication.excuse(
                &target,
                [&path, written, &link.destination],
                reading.inquiry,
            ) {
                Some(reason) => unknown(reason),
                None => absence(reading, &named, link),
            },
        };
        reading.report(named, lookup);
    }
}

fn absence(reading: &mut Reading, named: &Named, link: &Hyperlink) -> Lookup {
    let target = &named.name;
    reading.absence(named, format!("{target} is not in the tree"), |reading, absence| {
        if is_included(reading.file.uri, reading.inquiry) {
            return Err("another page takes this one in, and gives its links their meaning");
        }
        absence.sign(Sign::Address, true);
        absence.near = lookalike(target, reading.inquiry).map(|like| {
            let edit = reading.redirection(&link.range, &like.name);
            near(like, edit)
        });
        let source = Some(reading.file.lines.slice(link.range.clone()))
            .filter(|it| it.len() <= MAX_PATH_BYTES);
        let text = Vec::from_iter(source.unwrap_or(target).split_whitespace()).join(" ");
        absence.claim = reading.existence(Name::clone(target), &text);
        Ok(())
    })
}

/// Its destination, without a fragment or a query.
fn written(link: &Hyperlink) -> &str {
    link.destination.trim().split(['#', '?']).next().unwrap_or_default()
}

impl Reading<'_, '_> {
    /// The edit that makes the link at these bytes lead to `other`. Its fragment stays.
    pub(super) fn redirection(&self, bytes: &Range<usize>, other: &str) -> Option<Replacement> {
        let link = self.outline.links.iter().find(|it| it.range == *bytes)?;
        let written = Some(written(link)).filter(|it| !it.contains("://"))?;
        let path = uri::relative(self.file.uri, other);
        let start = if written.starts_with("./") && !path.starts_with("../") { "./" } else { "" };
        let escape = |c: char| match c {
            ' ' | '"' | '#' | '%' | '\'' | '(' | ')' | '<' | '>' | '?' => {
                format!("%{:02X}", c as u8)
            }
            _ => c.to_string(),
        };
        let path: String = path.chars().map(escape).collect();
        self.file.lines.edit(link.address(self.file.text)?, written, &format!("{start}{path}"))
    }
}

/// A path from the document's folder, with nothing in it for a template or a tool to fill in.
fn is_relative(path: &str) -> bool {
    (1..=MAX_PATH_BYTES).contains(&path.len())
        && !path.starts_with(['/', '~', '!', '"', '\''])
        && !path.contains(|c: char| c.is_control() || ":\\{}<>[]$%*|@`=^…".contains(c))
        && !path.contains("...")
}

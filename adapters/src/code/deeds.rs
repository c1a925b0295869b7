//! What a summary says that a change added, removed, moved or updated.

use entailer_code::symbol::{Symbol, is_path};
use entailer_document::Passage;
use entailer_facts::code::{Claim, Fate, Mention};
use entailer_inventory::history::trail;
use entailer_logic::{Digest, digest_of};
use entailer_mentions::assertions::Assertion;
use entailer_workspace::inquiry::Inquiry;

use crate::reader::File;

/// `sides` are the base and the head. `None` if the head alone can judge the assertion.
pub(super) fn claim<'t>(
    file: &File,
    passage: &Passage,
    assertion: &Assertion,
    sides: [&mut Inquiry<'t>; 2],
) -> Option<Claim> {
    let Assertion { subject, link: None, fate } = assertion else { return None };
    let flag =
        subject.text.split([' ', '=']).next().filter(|it| it.len() > 2 && it.starts_with("--"));
    let is_path = flag.is_none() && is_path(subject.text);
    let trail = match flag {
        // One in passing is mostly another program's.
        Some(_) if *fate == Fate::Stays => return None,
        Some(flag) => trail::of_name(sides, flag),
        None if !assertion.is_claim() => return None,
        None if is_path => trail::of_path(sides, subject.text)?,
        None => trail::of_name(sides, Symbol::parse(subject.text)?.last),
    };
    // A summary may speak of what the change took away, without saying so.
    if *fate == Fate::Stays && (trail.lines[0] == 0 || trail.lines[1] > 0) {
        return None;
    }
    let bytes = passage.source(subject.range.clone());
    let id = digest_of(file.uri).with_text("deed").with(Digest(bytes.start as u64));
    let (span, written) = (file.lines.span(bytes), subject.text.into());
    let (remark, lookalike, predicate, anchor, doubt, echoes, edits) = Default::default();
    let subject = Mention { id, written, span, is_path, remark, lookalike };
    Some(Claim {
        id,
        span,
        subject,
        predicate,
        fate: *fate,
        anchor,
        doubt,
        trail: Some(trail),
        echoes,
        edits,
    })
}

//! Claims about code, and the source files that they depend on.
//!
//! ```text
//! passages ─▶ claims ─▶ anchors ─▶ docket ─▶ slice ─▶ facts for the session's rules
//!                       (a tree)             requests, sources
//! ```

mod anchors;
mod docket;
mod observe;

use entailer_base::lines::lines_with_ends;
use entailer_facts::Facts;
use entailer_facts::code::CodeFacts;
pub(crate) use entailer_inventory::symbols::lookalike::likely_name;
use entailer_mentions::assertions::Spans;
use entailer_mentions::changes;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::role::Role;

pub(crate) use self::anchors::is_stock;
use self::docket::Docket;
pub(crate) use self::observe::read_source;
use crate::reader::Page;

/// Adds the claims of a page that are anchored in this tree, and might be false.
pub(crate) fn read_page(page: &Page, inquiry: &mut Inquiry, facts: &mut Facts) {
    let role = page.file.standing.role;
    let is_current = role.describes_the_tree() || role == Role::Description;
    let has_span = |(_, line): (_, &str)| {
        memchr::memchr(b'`', line.as_bytes()).is_some() && !line.starts_with("```")
    };
    if is_current && lines_with_ends(page.file.text).any(has_span) {
        let mut docket = Docket::new(page.file, inquiry);
        anchors::read(page, &mut docket);
        facts.code = Some(docket.finish()).filter(|it| !it.claims.is_empty()).unwrap_or_default();
    }
}

/// Every claim of a text whose author vouches that it is about this tree.
pub(crate) fn read_vouched(page: &Page, inquiry: &mut Inquiry) -> CodeFacts {
    let passages = &page.outline().passages;
    let mut docket = Docket::new(page.file, inquiry);
    for passage in passages.all.iter().chain(passages.headings.iter().map(|it| &it.title)) {
        for assertion in changes::assertions(&Spans::of(passage)) {
            if assertion.is_claim() {
                docket.add(passage, &assertion, None);
            }
        }
    }
    CodeFacts { is_vouched: true, ..docket.finish() }
}

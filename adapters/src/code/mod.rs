//! Claims about code, and the source files that they depend on.
//!
//! ```text
//! passages ─▶ claims ─▶ docket ─▶ slice ─▶ facts for the session's rules
//! ```

mod docket;

use entailer_facts::code::CodeFacts;
use entailer_mentions::assertions::Spans;
use entailer_mentions::changes;
use entailer_workspace::inquiry::Inquiry;

pub(crate) use self::docket::{Anchor, Docket};
use crate::reader::Page;

/// Every claim of a text whose author vouches that it is about this tree.
pub(crate) fn read_vouched(page: &Page, inquiry: &mut Inquiry) -> CodeFacts {
    let passages = &page.outline().passages;
    let mut docket = Docket::new(page.file, inquiry);
    for passage in passages.with_titles() {
        for assertion in changes::assertions(&Spans::of(passage)) {
            if assertion.is_claim() {
                docket.add(passage, &assertion, None);
            }
        }
    }
    CodeFacts { is_vouched: true, ..docket.finish() }
}

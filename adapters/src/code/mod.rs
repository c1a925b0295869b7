//! Claims about code, and the source files that they depend on.
//!
//! ```text
//! passages ─▶ claims ─▶ docket ─▶ slice ─▶ facts for the session's rules
//! ```

mod deeds;
mod docket;

use entailer_document::Passage;
use entailer_facts::code::{Claim, CodeFacts, Fate};
use entailer_mentions::asserted::withheld;
use entailer_mentions::assertions::{Assertion, Spans};
use entailer_mentions::changes;
use entailer_workspace::inquiry::Inquiry;

pub(crate) use self::docket::{Anchor, Docket};
use crate::reader::Page;

/// Every claim of a text whose author vouches that it is about this tree, or about the change
/// from `base` to it.
pub(crate) fn read_vouched<'t>(
    page: &Page,
    inquiry: &mut Inquiry<'t>,
    mut base: Option<Inquiry<'t>>,
) -> CodeFacts {
    let (mut deeds, mut others) = (Vec::new(), Vec::new());
    for (passage, assertion) in assertions(page) {
        match base
            .as_mut()
            .and_then(|base| deeds::claim(page.file, passage, &assertion, [base, inquiry]))
        {
            Some(deed) => deeds.push(deed),
            None => others.extend(assertion.is_claim().then_some((passage, assertion))),
        }
    }
    let mut docket = Docket::new(page.file, inquiry);
    others.iter().for_each(|(passage, assertion)| _ = docket.add(passage, assertion, None));
    let mut code = CodeFacts { is_vouched: true, ..docket.finish() };
    code.claims.extend(deeds);
    code.claims.sort_by_key(|claim| claim.span);
    code
}

/// What the description of a change says that it did. Any other name in it may be anybody's.
pub(crate) fn read_deeds<'t>(
    page: &Page,
    inquiry: &mut Inquiry<'t>,
    mut base: Inquiry<'t>,
) -> Vec<Claim> {
    let passages = &page.outline().passages;
    let asserted =
        assertions(page).filter(|(it, _)| !it.is_to_do && withheld(passages, it).is_none());
    let deeds = asserted
        .filter_map(|(passage, it)| deeds::claim(page.file, passage, &it, [&mut base, inquiry]));
    let anchored =
        |claim| Claim { anchor: Some("the description says so of this change".into()), ..claim };
    deeds.filter(|it| !matches!(it.fate, Fate::Stays | Fate::Unsaid)).map(anchored).collect()
}

fn assertions<'p>(page: &'p Page) -> impl Iterator<Item = (&'p Passage, Assertion<'p>)> {
    let passages = page.outline().passages.with_titles();
    passages
        .flat_map(|it| changes::assertions(&Spans::of(it)).into_iter().map(move |said| (it, said)))
}

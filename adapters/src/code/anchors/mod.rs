//! Which names in an ordinary document are about this tree.
//!
//! Most names that the code lacks were never meant to be in it: they are another project's, an
//! example's or the reader's own. So a name is claimed only if something ties it to the tree, and
//! only if the rules might then refute it. No source file is parsed for the rest.

mod company;
mod grounds;
mod hedges;
mod placement;
mod relations;
mod signs;

use std::ops::Range;

use entailer_code::symbol::Symbol;
use entailer_document::{Passage, Passages, sentence_at};
use entailer_facts::code::Relation;
use entailer_inventory::symbols::glance;
use entailer_inventory::symbols::sources;
use entailer_inventory::symbols::sources::is_product;
use entailer_logic::Name;
use entailer_mentions::assertions::{
    Assertion, Link, SYMBOL_NOUNS, Spans, Written, first_word, is_noun,
};
use entailer_workspace::inquiry::Inquiry;

pub(crate) use self::hedges::is_stock;
use self::placement::Placement;
use super::docket::{Anchor, Docket};
use crate::reader::{File, Page};

/// A code span that may name a symbol.
struct Candidate<'p> {
    passage: &'p Passage,
    /// Its passage's position among all, unless that is a heading.
    position: Option<usize>,
    written: Written<'p>,
    symbol: Symbol<'p>,
    /// Parentheses, `::` or a noun beside it show that it is code.
    is_marked: bool,
    sentence: Range<usize>,
    placement: Option<Placement<'p>>,
}

struct Reader<'p, 'd, 'a, 'i> {
    file: &'p File<'p>,
    passages: &'p Passages,
    docket: &'d mut Docket<'a, 'i>,
    candidates: Vec<Candidate<'p>>,
    tally: Option<company::Tally>,
}

pub(super) fn read(page: &Page, docket: &mut Docket) {
    let passages = &page.outline().passages;
    let mut reader =
        Reader { file: page.file, passages, docket, candidates: Vec::new(), tally: None };
    let titles =
        passages.headings.iter().filter(|it| it.withheld.is_none()).map(|it| (None, &it.title));
    let all = passages.all.iter().enumerate().map(|(at, passage)| (Some(at), passage));
    let mut links = Vec::new();
    for (position, passage) in all.chain(titles) {
        if passage.withheld.is_none() && !passage.code.is_empty() {
            let spans = Spans::of(passage);
            reader.gather(passage, position, &spans);
            let assertions = spans.assertions().into_iter().filter(|it| it.link.is_some());
            links.extend(assertions.map(|assertion| (passage, assertion)));
        }
    }
    let describes_the_tree = page.file.standing.role.describes_the_tree();
    if describes_the_tree && page.file.is_a_record(reader.inquiry()) {
        return;
    }
    links.retain(|(passage, assertion)| reader.relation(passage, assertion));
    // The description of a change names what it removes.
    if !describes_the_tree {
        return;
    }
    for at in 0..reader.candidates.len() {
        let Candidate { passage, ref written, .. } = reader.candidates[at];
        let is_taken = links.iter().any(|(other, Assertion { subject, link, .. })| {
            let mut ranges = link.iter().map(|link| &link.object.range).chain([&subject.range]);
            std::ptr::eq(*other, passage) && ranges.any(|range| *range == written.range)
        });
        if !is_taken {
            reader.name(at);
        }
    }
}

impl<'p, 'i> Reader<'p, '_, '_, 'i> {
    fn inquiry(&mut self) -> &mut Inquiry<'i> {
        self.docket.slicer.inquiry
    }

    fn gather(&mut self, passage: &'p Passage, position: Option<usize>, spans: &Spans<'p>) {
        let sentences = entailer_english::sentences(&passage.text);
        for (at, span) in spans.all.iter().enumerate() {
            let (written, prefix) = placement::split(span);
            let Some(symbol) = Symbol::parse(written.text) else { continue };
            let (before, after) = (spans.before(at), spans.after(at));
            let beside = [first_word(&after), before.rsplit(' ').next().unwrap_or_default()];
            // "A `Handle` type-checks" and "types `quit`" have no noun.
            let has_noun = is_noun(beside[0], SYMBOL_NOUNS) && !after.starts_with("type-")
                || SYMBOL_NOUNS.contains(&beside[1]) && symbol.is_code_like();
            let is_marked = has_noun || symbol.arguments.is_some() || span.text.contains("::");
            if !(symbol.is_code_like() || has_noun || prefix.is_some()) {
                continue;
            }
            let sentence = sentence_at(&sentences, span.range.start);
            self.candidates.push(Candidate {
                passage,
                position,
                placement: prefix.or_else(|| placement::find(passage, spans, at, sentence.clone())),
                sentence,
                written,
                symbol,
                is_marked,
            });
        }
    }

    /// Claims that a symbol exists, or where it does, if that is in doubt and anchored.
    fn name(&mut self, at: usize) {
        let Candidate { passage, ref written, ref symbol, .. } = self.candidates[at];
        let (subject, last) = (written.clone(), symbol.last);
        let found = match self.is_gone(last) {
            true if self.is_unsaid(at) => None,
            true => self.anchor_of_gone(at).map(|anchor| (anchor, None)),
            false => self.anchor_of_moved(at).or_else(|| Some((self.anchor_of_member(at)?, None))),
        };
        if let Some((anchor, home)) = found.filter(|_| !self.is_unsaid(at)) {
            let link =
                home.map(|object| Link { relation: Relation::LivesIn, is_denied: false, object });
            self.docket.add(passage, &Assertion::new(subject, link), Some(anchor));
        }
    }

    fn is_unsaid(&self, at: usize) -> bool {
        let Candidate { passage, sentence, written, .. } = &self.candidates[at];
        self.is_hedged(passage, sentence.clone(), &written.range)
    }

    /// Whether no source file seems to have this word outside its comments. The docket makes sure.
    fn is_gone(&mut self, word: &str) -> bool {
        self.inquiry().derive(Name::from(word), |inquiry, word| {
            let mut is_absent = |word: &str| {
                let holders = sources::code_holders(inquiry, word);
                let has = |uri: &Name| {
                    inquiry.text_passes(uri, |it| glance::in_code(uri, it, word).is_some())
                };
                !holders.iter().any(has)
            };
            // Code may use a dependency's `RetryPolicy` only through `WithRetryPolicy`.
            let makers = ["With", "New"].iter().filter(|_| grounds::is_capitalised(word));
            is_absent(word) && makers.into_iter().all(|it| is_absent(&format!("{it}{word}")))
        })
    }

    fn is_declared(&mut self, name: &str) -> bool {
        self.inquiry().derive(Name::from(name), |inquiry, name| {
            declarers(inquiry, name, |_| true).next().is_some()
        })
    }

    fn declarers_of_type(&mut self, name: &str) -> Vec<Name> {
        self.inquiry().derive(Name::from(name), |inquiry, name| {
            declarers(inquiry, name, |it| it.is_type).collect()
        })
    }
}

/// The files, other than tests and examples, that seem to declare this name.
fn declarers(
    inquiry: &mut Inquiry,
    name: &str,
    is_it: fn(&glance::Declaration) -> bool,
) -> impl Iterator<Item = Name> {
    let declares = move |text: &str| {
        let mut declarations = glance::lines_with(text, name).filter_map(glance::declaration);
        declarations.any(|it| it.name == name && is_it(&it))
    };
    let holders = inquiry.holders(name).into_iter();
    holders.filter(move |file| is_product(inquiry, file) && inquiry.text_passes(file, declares))
}

impl Anchor {
    fn new(reason: impl Into<Name>) -> Self {
        Self { reason: reason.into(), needs_type: false, lookalike: None }
    }
}

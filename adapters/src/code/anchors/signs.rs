//! What speaks for a name that is gone, when neither a file nor an owner does.

use std::ops::Range;

use entailer_inventory::symbols::glance;
use entailer_inventory::symbols::lookalike::{Among, Likeness, words};
use entailer_inventory::symbols::sources;
use entailer_logic::Name;
use entailer_workspace::role::is_of_a_skill;

use super::company::Tally;
use super::grounds::is_capitalised;
use super::{Candidate, Reader};
use crate::code::docket::Anchor;

const HAS_LOOKALIKE: &str = "the tree declares a name much like it";

struct Signs {
    is_marked: bool,
    is_called: bool,
    is_capitalised: bool,
    is_compound: bool,
    is_snake: bool,
    /// It follows something that is not known to be of the tree, as in `client.send_all`.
    is_qualified: bool,
    /// The code has it in another case, as bindings and serialisers spell a name.
    is_respelt: bool,
    has_siblings: bool,
    is_for_insiders: bool,
    is_in_readme: bool,
    tally: Tally,
}

impl Signs {
    /// The least likeness that would anchor it, if a like name can.
    fn likeness_needed(&self) -> Option<Likeness> {
        let Self { is_marked, is_capitalised, is_for_insiders, tally, .. } = *self;
        if !tally.is_faithful() || !is_marked && (self.is_respelt || !self.is_compound) {
            return None;
        }
        let is_in_good_company = tally.declared >= 2 * tally.gone;
        Some(match () {
            _ if self.is_qualified && !self.is_compound => return None,
            _ if self.is_qualified && tally.gone <= 2 && tally.declared > 0 => Likeness::Reworded,
            _ if self.is_qualified => Likeness::Longer,
            _ if is_marked && (is_for_insiders || self.is_in_readme) => Likeness::Faint,
            _ if is_capitalised && is_for_insiders && is_in_good_company => Likeness::Faint,
            _ if tally.is_lone_among(3) && is_for_insiders => Likeness::Faint,
            _ if self.is_called => Likeness::Akin,
            _ if is_marked && is_capitalised && self.has_siblings => Likeness::Slip,
            _ if tally.gone <= 2 && tally.declared > 0 => Likeness::Reworded,
            _ => Likeness::Longer,
        })
    }

    /// Why it is anchored even if nothing is like it.
    fn reason(&self) -> Option<&'static str> {
        let Self { is_marked, is_compound, is_qualified, is_respelt, tally, .. } = *self;
        let speaks_of_code = self.is_for_insiders || self.is_called && self.is_in_readme;
        let is_type = self.is_capitalised && !self.is_snake;
        // The one unknown name on a sound page of a manual is mostly another project's.
        let is_vouched =
            is_marked && speaks_of_code && tally.is_faithful() && tally.declared >= tally.gone
                || is_type && speaks_of_code && tally.is_lone_among(3) && tally.borrowed == 0;
        // The types in a manual may be those of a language that the product reads.
        let is_of_a_language = is_type && is_marked && !self.is_called && !self.is_for_insiders;
        let is_a_key = is_respelt && !is_marked;
        if self.has_siblings && (is_compound || is_marked) && !is_of_a_language && !is_a_key {
            Some("the entries beside it name what the tree declares")
        } else if is_vouched && is_compound && !is_qualified && !is_respelt {
            Some("the page is about this code, and its other names are in it")
        } else {
            None
        }
    }
}

/// Every dependency has a `ServerOptions`, and code may pass one without naming it.
fn is_a_stock_type(name: &str) -> bool {
    let endings = ["Options", "Config", "Settings", "Params", "Props"];
    matches!(words(name)[..], [first, last] if is_capitalised(first) && endings.contains(&last))
}

impl Reader<'_, '_, '_, '_> {
    pub(super) fn anchor_by_signs(&mut self, at: usize) -> Option<Anchor> {
        let Candidate { ref symbol, is_marked, .. } = self.candidates[at];
        let name = symbol.last;
        let signs = Signs {
            is_marked,
            is_called: symbol.arguments.is_some(),
            is_capitalised: is_capitalised(name),
            is_compound: symbol.is_compound(),
            is_snake: name.contains('_'),
            is_qualified: !symbol.qualifiers.is_empty(),
            is_respelt: self.is_respelt(name),
            has_siblings: self.has_declared_siblings(at),
            is_for_insiders: self.is_for_insiders(),
            is_in_readme: self.is_readme(),
            tally: self.page_tally(),
        };
        // `a.b.c` may be put together from a dependency's parts.
        let is_a_path = self.candidates[at].symbol.qualifiers.len() > 1;
        if is_a_path
            || self.may_be_of_a_link(at)
            || is_of_a_skill(&self.file.standing.place) && !signs.is_for_insiders
        {
            return None;
        }
        if is_a_stock_type(name) || self.is_of_an_import(at) {
            return None;
        }
        let (reason, needed) = (signs.reason(), signs.likeness_needed());
        if reason.is_none() && needed.is_none() {
            return None;
        }
        let lookalike = self.lookalike(name, &Among::Product(self.file.standing.scope.clone()));
        let is_like = lookalike
            .as_ref()
            .is_some_and(|it| Some(it.likeness) <= needed && it.likeness != Likeness::Restyled);
        Some(Anchor { lookalike, ..Anchor::new(reason.or(is_like.then_some(HAS_LOOKALIKE))?) })
    }

    /// Whether the page's samples import what stands before it, which is no module of the tree.
    fn is_of_an_import(&self, at: usize) -> bool {
        let Some(head) = self.candidates[at].symbol.qualifiers.first() else { return false };
        let mut lines = glance::lines_with(self.file.text, head);
        lines.any(|line| line.contains("import ") && line.trim_end().ends_with(&format!(" {head}")))
    }

    /// Whether its sentence or row leads to another site, whose name it may well be.
    fn may_be_of_a_link(&self, at: usize) -> bool {
        let Candidate { passage, written, sentence, .. } = &self.candidates[at];
        let line = self.file.lines.around(passage.source(written.range.clone()).start);
        let leads_away = |(text, to): &(Range<usize>, String)| {
            sentence.contains(&text.start) && to.contains("://")
        };
        let is_of_another = || ["](http", "| External "].iter().any(|it| line.contains(it));
        passage.links.iter().any(leads_away) || line.starts_with('|') && is_of_another()
    }

    fn is_respelt(&mut self, name: &str) -> bool {
        self.inquiry().derive(Name::from(name), |inquiry, name| {
            sources::code_holders(inquiry, name)
                .iter()
                .any(|file| !sources::file_has(inquiry, file, name))
        })
    }
}

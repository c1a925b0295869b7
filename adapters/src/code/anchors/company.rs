//! What the other names of a page, a list or a table say about one that is gone.

use std::collections::BTreeMap;

use entailer_base::uri;
use entailer_inventory::symbols::glance;
use entailer_workspace::role::{Role, is_of_a_skill};

use super::grounds::is_capitalised;
use super::{Candidate, Reader, hedges};

/// The starts of words that mark a page as one for those who work on the code.
#[rustfmt::skip]
const INSIDERS: &[&str] = &[
    "contribut", "develop", "hacking", "architect", "internals", "maintain", "codebase", "design",
    "onboarding", "structure", "layout",
];

/// How many different names the tree declares, and how many it does not even hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub declared: usize,
    pub gone: usize,
    /// Types that the code uses, and gets from elsewhere.
    pub borrowed: usize,
}

impl Tally {
    /// So much of it is gone that it is about another tree, or one still to come.
    pub fn is_foreign(self) -> bool {
        self.gone > 3 && self.gone > self.declared
    }

    /// Just one name is gone, beside at least this many that are declared.
    pub fn is_lone_among(self, declared: usize) -> bool {
        self.gone == 1 && self.declared >= declared
    }

    /// A name that is gone is the exception.
    pub fn is_faithful(self) -> bool {
        self.gone <= 2.max(self.declared / 3)
    }
}

impl Reader<'_, '_, '_, '_> {
    fn count(&mut self, among: impl Fn(&Candidate) -> bool) -> Tally {
        let mut names: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (at, candidate) in self.candidates.iter().enumerate().filter(|(_, it)| among(it)) {
            names.entry(candidate.symbol.last).or_default().push(at);
        }
        let mut tally = Tally::default();
        for (name, places) in names.into_iter().filter(|(name, _)| !hedges::is_stock(name)) {
            if !self.is_gone(name) {
                let is_declared = self.is_declared(name);
                tally.declared += usize::from(is_declared);
                tally.borrowed += usize::from(!is_declared && is_capitalised(name));
            } else if name.contains(char::is_lowercase) {
                tally.gone += usize::from(places.into_iter().any(|at| !self.is_unsaid(at)));
            }
        }
        tally
    }

    pub(super) fn page_tally(&mut self) -> Tally {
        let tally =
            self.tally.unwrap_or_else(|| self.count(|it| it.is_marked || it.symbol.is_compound()));
        *self.tally.insert(tally)
    }

    /// Whether a name heads an item, a row or a section, and nearly all its siblings are declared.
    pub(super) fn has_declared_siblings(&mut self, at: usize) -> bool {
        let Candidate { position, passage, .. } = self.candidates[at];
        let passages = self.passages;
        let lists = passages.lists.iter().map(|list| list.items.clone());
        let columns = passages.tables.iter().flat_map(|table| {
            let cell = |row: &Vec<Option<usize>>, at: usize| row.get(at).copied().flatten();
            (0..table.headers.len())
                .map(move |at| table.rows.iter().map(|row| cell(row, at)).collect())
        });
        let siblings: Vec<_> = match position {
            Some(_) => {
                let group = lists.chain(columns).find(|group| group.contains(&position));
                group.into_iter().flatten().flatten().map(|at| &passages.all[at]).collect()
            }
            None => {
                let own = passages.headings.iter().find(|it| std::ptr::eq(&it.title, passage));
                let peers = passages
                    .headings
                    .iter()
                    .filter(|it| own.is_some_and(|own| own.parent == it.parent));
                peers.map(|it| &it.title).collect()
            }
        };
        let heads = |it: &Candidate| {
            it.written.range.start == 0
                && siblings.iter().any(|other| std::ptr::eq(*other, it.passage))
        };
        if !heads(&self.candidates[at]) {
            return false;
        }
        let entries = self.candidates.iter().filter(|it| heads(it)).count();
        let Tally { declared, gone, .. } = self.count(heads);
        declared >= 2 * gone.max(1) && 2 * declared > entries
    }

    pub(super) fn is_for_insiders(&self) -> bool {
        let path = self.file.standing.place.to_lowercase();
        let is_portable = is_of_a_skill(&self.file.standing.place);
        let telling = if is_portable { uri::split(&path).1 } else { &path };
        self.file.standing.role == Role::Instructions && !is_portable
            || telling
                .split(['/', '-', '_'])
                .any(|word| INSIDERS.iter().any(|it| word.starts_with(it)))
    }

    pub(super) fn is_readme(&self) -> bool {
        uri::split_extension(uri::split(self.file.uri).1).0.eq_ignore_ascii_case("readme")
    }

    /// Whether one of the page's own code blocks declares the name, or has it as a variable.
    pub(super) fn is_shown(&self, name: &str) -> bool {
        let lines = self.passages.fences.iter().flat_map(|fence| &fence.lines);
        lines.map(|line| self.file.lines.slice(line.clone())).any(|line| {
            let is_bound = |at: usize| line[at + name.len()..].trim_start().starts_with(['=', ':']);
            // `const [result, retry] = useQuery()`
            let is_unpacked =
                |at: usize| line[..at].contains("const [") && line[at..].contains("] =");
            let is_variable = |at: usize| {
                name.starts_with(char::is_lowercase)
                    && !line[..at].ends_with('.')
                    && line[at + name.len()..].starts_with('.')
            };
            glance::occurrences(line, name).any(|at| {
                is_bound(at) && !line[at + name.len()..].starts_with("::")
                    || is_variable(at)
                    || is_unpacked(at)
                    || glance::declares(line.trim(), name)
            })
        })
    }
}

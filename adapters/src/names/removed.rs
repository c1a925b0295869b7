//! The names of a page that the tree once declared, and the evidence that this gives.

use std::ops::Range;

use entailer_code::Language;
use entailer_code::options::is_shouted;
use entailer_document::Within;
use entailer_facts::mention::{Absence, Class, Force, Kind, Near, Removal, Sign};
use entailer_inventory::history::{self, Declaration, Form, Gone};
use entailer_inventory::options::composed::{Doubt, may_be_made};
use entailer_inventory::symbols::glance;
use entailer_logic::{Name, Replacement};
use entailer_mentions::identifiers::{self, Identifier, is_compound};
use entailer_report::Check;
use entailer_workspace::index::Word;
use rustc_hash::FxHashSet;

use super::symbols::is_built_in;
use super::{Named, variables};
use crate::reading::{Reading, Topic};

pub(super) const TOPIC: Topic = Topic::new(Check::DeadSymbol, |_| true, read).also(Topic::OF_CODE);

/// Ends the message of each finding that may need history.
pub(crate) const SINCE_WRITTEN: &str = ", after this line was written";

/// A name that went, with the page as it was just before.
#[derive(Clone)]
pub(crate) struct Recalled {
    gone: Gone,
    page: Name,
}

fn read(reading: &mut Reading) {
    if !reading.has_names {
        return;
    }
    let text = reading.file.text;
    let runs = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    let runs = FxHashSet::from_iter(runs.filter(|it| it.len() > 2));
    let parts = runs.iter().filter(|it| it.contains('-') && !it.starts_with("--"));
    let mut names = Vec::from_iter(parts.flat_map(|it| it.split('-')).chain(runs.iter().copied()));
    let mut words = Vec::from_iter(names.iter().flat_map(|it| history::stems(it)).map(Word::of));
    words.sort_unstable();
    words.dedup();
    words.retain(|&it| reading.inquiry.is_lost(it));
    names.retain(|it| history::stems(it).any(|it| words.binary_search(&Word::of(it)).is_ok()));
    if names.is_empty() {
        return;
    }
    let names = FxHashSet::from_iter(names);
    let found = identifiers::all(text, reading.passages, |it| names.contains(it));
    let found = found.iter().filter(|it| it.is_code || is_telling(it.text)).map(|it| it.text);
    for name in FxHashSet::from_iter(found).into_iter().filter(|it| !is_built_in(it)) {
        let Some(gone) = history::name(&mut reading.product(), name) else { continue };
        let is_spelt_out = gone.declaration.as_ref().is_some_and(|it| it.line.contains(name));
        let is_made = is_shouted(name)
            && match is_spelt_out {
                true => reading
                    .product()
                    .ask(Name::from(name), |it, name| may_be_made(it, name, Doubt::OddOneOut)),
                false => !reading.has_own_prefix(name),
            };
        if let Some(recalled) = reading.recall(gone, name).filter(|_| !is_made) {
            reading.known.entry(name.into()).or_default().recalled = Some(recalled);
        }
    }
}

/// Whether it cannot be taken for English, even without backticks.
fn is_telling(name: &str) -> bool {
    let has_an_acronym =
        name.contains(char::is_lowercase) && name.matches(char::is_uppercase).count() > 2;
    name.starts_with("--") || (is_compound(name) || has_an_acronym) && !name.contains('-')
}

impl Recalled {
    /// Whether a word that no other reader took stands where it can only mean this name.
    pub(super) fn is_meant_by(&self, word: &Identifier, reading: &Reading) -> bool {
        let (name, text) = (word.text, reading.file.text);
        let (before, after) = (&text[..word.bytes.start], &text[word.bytes.end..]);
        let is_defined = self.gone.is(Form::Definition);
        let is_a_part_of_a_path = before.ends_with(['/', '@', '#'])
            || after.starts_with('/') && !after.starts_with("/>")
            || self.gone.is(Form::Literal)
                && after.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_alphabetic));
        let is_a_subcommand = || {
            let program =
                before.strip_suffix(' ').and_then(|it| it.rsplit([' ', '\n', '`']).next());
            program.is_some_and(|it| reading.project.is_called(it))
        };
        match reading.passages.within(&word.bytes) {
            _ if name.starts_with("--") => true,
            _ if is_a_part_of_a_path && !before.ends_with("</") => false,
            Some(Within::Passage(passage, _)) if !word.is_code => {
                // "PostgreSQL" and its like are English too.
                let is_proper = name.starts_with(char::is_uppercase) && !name.contains('_');
                is_telling(name)
                    && (!is_proper
                        || is_defined
                        || passage.text.trim() == name
                        || text.contains(&format!("`{name}`")))
            }
            Some(Within::Passage(..)) => {
                // A plain string such as "yml" is no member of anything.
                let opens = before.ends_with('`')
                    || before.ends_with(['.', ':']) && !self.gone.is(Form::Literal);
                is_telling(name)
                    || opens && after.starts_with(['`', '(', '.', ':'])
                    || is_a_subcommand()
            }
            Some(Within::Fence(fence, _)) => {
                let is_a_key = after.starts_with([':', '=']) || after.starts_with("\":");
                let is_a_member = before.ends_with('.') || before.ends_with("::");
                match Language::labelled(fence.language()) {
                    _ if !is_compound(name) => {
                        is_a_subcommand()
                            || is_defined
                                && (is_a_member
                                    || name.starts_with(char::is_uppercase)
                                        && (after.starts_with(['(', '.'])
                                            || reading.line_at(&word.bytes).contains("import ")))
                    }
                    _ if name.contains('-') => {
                        is_a_key || after.starts_with(" =") || is_a_subcommand()
                    }
                    // A program has variables of its own.
                    Some(_) => {
                        is_defined || is_a_key || is_a_member || before.ends_with(['"', '\''])
                    }
                    None => true,
                }
            }
            None => false,
        }
    }

    /// Whether a sample has a variable of this name, or defines it otherwise than the code did.
    fn is_bound(&self, name: &str, reading: &Reading) -> bool {
        let Some(Declaration { form, line: declaration, .. }) = &self.gone.declaration else {
            return false;
        };
        let programs =
            reading.passages.fences.iter().filter(|it| Language::labelled(it.language()).is_some());
        let mut lines =
            programs.flat_map(|it| &it.lines).map(|it| reading.file.lines.slice(it.clone()));
        lines.any(|line| {
            let code = line.trim();
            let is_assigned = code
                .strip_prefix(name)
                .is_some_and(|it| it.starts_with(" = ") || it.starts_with(" := "));
            // A method of the reader's may well be one that the code used to call.
            let is_a_method = *form == Form::Definition && line != code && !code.contains(" = ");
            let has_a_body = code.ends_with(['{', ':']) || code.contains(" = ");
            // A sample may quote a type or a function. A variable that only samples have is their own.
            let is_local =
                code.starts_with("const ") && !reading.file.text.contains(&format!("`{name}`"));
            (code != declaration.trim() || is_local)
                && (is_assigned || glance::declares(code, name) && has_a_body && !is_a_method)
        })
    }
}

impl Reading<'_, '_> {
    /// `None` unless the page had `written` before it went. Otherwise it means something else.
    fn recall(&self, gone: Gone, written: &str) -> Option<Recalled> {
        let page = gone.moment.before.source(self.file.uri)?;
        page.contains(written).then(|| Recalled { gone, page: page.into() })
    }

    fn has_own_prefix(&self, variable: &str) -> bool {
        variable.split_once('_').is_some_and(|it| self.project.is_prefix(&it.0.to_lowercase()))
    }

    fn attests(&self, Named { kind, name, bytes }: &Named, declaration: &Declaration) -> bool {
        /// On either side of the name.
        const NEAR_BYTES: usize = 1500;
        let Declaration { form, line, neighbours } = declaration;
        let text = self.file.text;
        let near = &text[text.floor_char_boundary(bytes.start.saturating_sub(NEAR_BYTES))
            ..text.floor_char_boundary(bytes.end + NEAR_BYTES)];
        let is_near = |it: &&Name| match is_compound(it) {
            true => glance::occurrences(near, it).next().is_some(),
            false => near.contains(&format!("{it}`")),
        };
        let is_given_to_the_product =
            || self.line_at(bytes).split([' ', '`']).any(|it| self.project.is_called(it));
        match form {
            Form::Task => true,
            Form::Definition if is_compound(name) && !line.starts_with(char::is_whitespace) => true,
            _ if *kind == Kind::Flag && is_given_to_the_product() => true,
            _ if is_shouted(name) && self.has_own_prefix(name) => true,
            _ if is_shouted(name) && variables::is_a_platforms(name) => false,
            // Such a string is mostly a value, or a key of another's format.
            Form::Literal if *kind == Kind::Symbol && !name.contains('_') => false,
            _ => neighbours.iter().filter(is_near).nth(1).is_some(),
        }
    }

    fn line_at(&self, bytes: &Range<usize>) -> &str {
        let text = self.file.text;
        let start = text[..bytes.start].rfind('\n').map_or(0, |at| at + 1);
        text[start..].lines().next().unwrap_or_default().trim()
    }

    pub(super) fn recalled(&mut self, Named { kind, name, .. }: &Named) -> Option<Recalled> {
        let (gone, written) = match kind {
            Kind::Section => return None,
            Kind::Link | Kind::Path => {
                (history::path(self.inquiry, name)?, entailer_base::uri::split(name).1)
            }
            Kind::Script => (history::task(self.inquiry, name)?, &**name),
            _ => return self.known.get(name)?.recalled.clone(),
        };
        self.recall(gone, written)
    }

    pub(super) fn add_removal(
        &mut self,
        absence: &mut Absence,
        named: &Named,
        recalled: &Recalled,
    ) {
        let Gone { file, moment, successor, declaration } = &recalled.gone;
        let commit = moment.commit().map(|it| it.to_hex_with_len(7).to_string());
        let is_older = recalled.page.contains(self.line_at(&named.bytes));
        let what = match (successor.as_ref().filter(|it| it.is_sure), declaration) {
            (Some(it), Some(_)) => format!("renamed to `{}` in {file}", it.name),
            (Some(it), None) => format!("moved to {}", it.name),
            (None, Some(_)) => format!("removed from {file}"),
            (None, None) => "deleted".to_owned(),
        };
        let words = match &commit {
            Some(commit) if is_older => {
                format!("was {what} in {commit}{SINCE_WRITTEN}")
            }
            Some(commit) => format!("was {what} in {commit}"),
            None => format!("was {what} by this change"),
        };
        absence.why = match declaration {
            Some(_) => format!("`{}` {words}", named.name).into(),
            None => format!("{}: it {words}", absence.why).into(),
        };
        absence.sign(Sign::Older, is_older).sign(Sign::Bound, recalled.is_bound(&named.name, self));
        absence.sign(Sign::Attested, declaration.as_ref().is_none_or(|it| self.attests(named, it)));
        // A name is often linked to the project's own site.
        let is_home =
            |address: &str| address.split(['/', '.']).any(|it| self.project.is_called(it));
        absence.cues.retain(|it| !(it.words.contains("://") && is_home(&it.words)));
        absence.cues.extend(self.record().filter(|_| named.kind != Kind::Link));
        if named.kind == Kind::Flag {
            let commands = self.commands();
            let is_given = |words: &[(&str, Range<usize>)]| {
                words.iter().any(|it| it.1.contains(&named.bytes.start))
            };
            let program = commands.iter().find(|it| is_given(&it.words)).map(|it| it.run().program);
            let program =
                program.filter(|it| super::flags::TOOLS.has(it) && !self.project.is_called(it));
            absence.cue(
                Class::Foreign,
                Force::Setting,
                program.unwrap_or_default(),
                program.is_some(),
            );
        }
        let (commit, file) = (commit.unwrap_or_default().into(), file.clone());
        absence.removal = Some(Removal { commit, file, words: words.into() });
    }

    /// What the change put in its place outranks any like name.
    pub(super) fn add_successor(&self, absence: &mut Absence, named: &Named, recalled: &Recalled) {
        let Some(successor) = &recalled.gone.successor else { return };
        let edit = match named.kind {
            Kind::Link => self
                .redirection(&named.bytes, &successor.name)
                .or_else(|| self.relocation(named, &successor.name)),
            Kind::Path => self.relocation(named, &successor.name),
            _ => self.file.lines.edit(named.bytes.clone(), &named.name, &successor.name),
        };
        let edit = edit.map(|it| Replacement { is_safe: successor.is_sure, ..it });
        absence.near =
            Some(Near { name: successor.name.clone(), distance: 1, is_likely: true, edit });
    }
}

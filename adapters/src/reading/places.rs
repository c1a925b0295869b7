//! The folder in which each command of a page is run.

use std::ops::Deref;
use std::rc::Rc;

use entailer_base::uri;
use entailer_logic::Name;
use entailer_mentions::commands::{self, Command};
use entailer_mentions::tokens::{self, Tokens, words};
use entailer_workspace::listing::Kind;

use super::Reading;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// Somewhere in this repository, if the page is about it.
    Unsaid,
    /// In a fresh clone of this repository.
    Clone,
    Folder(Name),
    Elsewhere,
}

pub(crate) struct Placed<'a> {
    command: Command<'a>,
    pub place: Place,
    /// A blank line and a comment stand between it and the `cd` that led there.
    pub is_past_a_break: bool,
}

impl<'a> Deref for Placed<'a> {
    type Target = Command<'a>;

    fn deref(&self) -> &Command<'a> {
        &self.command
    }
}

impl<'a> Reading<'a, '_> {
    /// In code blocks and code spans, in the order of the page.
    pub fn commands(&mut self) -> Rc<[Placed<'a>]> {
        let all = self
            .commands
            .take()
            .unwrap_or_else(|| self.follow(commands::all(self.file.text, self.passages)));
        Rc::clone(self.commands.insert(all))
    }

    /// A `cd` holds to the end of its block, but after `cd web && make` the next line may well start
    /// afresh. Leaving the repository holds to the end of the section.
    fn follow(&mut self, commands: Vec<Command<'a>>) -> Rc<[Placed<'a>]> {
        let (mut place, mut section, mut block, mut one_liner) = (Place::Unsaid, None, None, None);
        let (mut last_end, mut is_past_a_break) = (0, false);
        let placed = commands.into_iter().map(|command| {
            let between =
                self.file.text.get(last_end..command.words[0].1.start).unwrap_or_default();
            last_end = command.words[0].1.end;
            is_past_a_break |= between.contains("\n\n#");
            let has_ended = one_liner.take_if(|line| *line != command.text).is_some()
                | (block.replace(command.block) != Some(command.block));
            if std::mem::replace(&mut section, command.heading) != command.heading
                || has_ended && matches!(place, Place::Folder(_))
            {
                place = Place::Unsaid;
            }
            match command.texts()[..] {
                ["git", "clone", ref rest @ ..] | ["gh", "repo", "clone", ref rest @ ..] => {
                    place = if rest.iter().any(|it| self.is_checkout(it)) {
                        Place::Clone
                    } else {
                        Place::Elsewhere
                    };
                }
                ["cd" | "pushd", path, ..] => {
                    one_liner = command.text.contains("&&").then_some(command.text);
                    (place, is_past_a_break) = (self.enter(&place, path), false);
                }
                ["npm" | "pnpm" | "yarn" | "bun", "create" | "init", ..] => {
                    place = Place::Elsewhere
                }
                _ => {}
            }
            Placed {
                place: if self.is_led_away(&command) { Place::Elsewhere } else { place.clone() },
                is_past_a_break: is_past_a_break && matches!(place, Place::Folder(_)),
                command,
            }
        });
        placed.collect()
    }

    /// "Inside the `other/repo` directory:", or "run `make` in the cloned `other/repo` repository".
    fn is_led_away(&mut self, command: &Command) -> bool {
        let lead_in = command.lead_in.map_or("", |at| &self.passages.all[at].text);
        let last = command.words.last().map_or("", |it| it.0);
        let rest = command.text.split_once(&format!("{last}`")).map_or("", |it| it.1);
        [lead_in, rest].iter().any(|text| {
let words = words(&text[..text.floor_char_boundary(200)]);
let folder = words.after(&["inside", "in", "from"]).map(|it| it.skipping(&["the"]));
let folder = folder.map(|it| &it[usize::from(it.first().is_some_and(|it| it.kind == tokens::Kind::Word))..]);
matches!(folder, Some([name, noun, ..]) if noun.is_any(&["directory", "folder", "repository", "repo"])
    && name.kind == tokens::Kind::Code
    && self.enter(&Place::Unsaid, name.text) == Place::Elsewhere)
})
    }

    fn is_checkout(&self, address: &str) -> bool {
        let name = uri::split(address.trim_end_matches('/').trim_end_matches(".git")).1;
        address.contains('<') || self.project.may_be_cloned_as(name)
    }

    fn enter(&mut self, from: &Place, path: &str) -> Place {
        let current = match from {
            Place::Elsewhere => return Place::Elsewhere,
            Place::Folder(folder) => Some(folder.as_str()),
            Place::Unsaid | Place::Clone => None,
        };
        let bases = current.into_iter().chain(uri::ancestors(self.file.uri));
        let mut folders = bases.filter_map(|base| uri::resolve(base, path));
        let is_named = path.contains(char::is_alphanumeric) && !path.starts_with('/');
        match folders.find(|folder| self.inquiry.kind(folder) == Some(Kind::Folder)) {
            _ if *from == Place::Clone && !path.trim_end_matches('/').contains('/') => Place::Clone,
            Some(folder) if is_named => Place::Folder(folder),
            _ if !is_named && path.starts_with(['.', '-']) || self.is_checkout(path) => {
                Place::Unsaid
            }
            _ => Place::Elsewhere,
        }
    }
}

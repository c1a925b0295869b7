//! The product's commands as one forest, joined across files.
//!
//! Whatever cannot be joined stays a root of its own. So a name is known to be missing from a
//! command only if no such stray could supply it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_code::Language;
use entailer_code::commands::{self, Commands, Handle, Link};
use entailer_code::options::Kind;
use entailer_logic::{Name, Span};
use entailer_workspace::index::Parsed;

use crate::options::product::Product;
use crate::options::source::Source;
use crate::owner::{Closure, Owner};

#[derive(Default, PartialEq)]
pub struct Forest {
    commands: Vec<Command>,
}

/// A position in a [`Forest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CommandId(usize);

#[derive(Clone, Default, PartialEq)]
struct Command {
    names: Vec<Name>,
    place: Option<(Name, Span)>,
    children: Vec<CommandId>,
    includes: Vec<CommandId>,
    flags: Vec<Name>,
    is_joined: bool,
    is_derived: bool,
    takes_operands: bool,
    takes_other_flags: bool,
    /// Something was added to it that could not be followed.
    has_gaps: bool,
}

struct Declared {
    commands: Commands,
    spans: Vec<Span>,
}

impl Parsed for Declared {
    fn parse(uri: &str, text: &str) -> Self {
        let commands =
            Language::of(uri).and_then(|it| commands::commands(it, text).ok()).unwrap_or_default();
        let lines = Lines::new(text);
        Self {
            spans: commands.all.iter().map(|it| lines.span(it.range.clone())).collect(),
            commands,
        }
    }
}

/// A file, and the position in the forest of its first command.
struct Part {
    source: Arc<Source>,
    declared: Arc<Declared>,
    first: usize,
}

impl Forest {
    pub fn of(product: &mut Product) -> Arc<Self> {
        product.ask((), |product, ()| Arc::new(Self::join(&parts(product))))
    }

    fn join(parts: &[Part]) -> Self {
        let mut commands = Vec::new();
        for Part { source, declared, .. } in parts {
            commands.extend(declared.commands.all.iter().zip(&declared.spans).map(|(it, span)| {
                Command {
                    names: it.names.clone(),
                    place: Some((source.uri.clone(), *span)),
                    is_derived: it.is_derived,
                    ..Command::default()
                }
            }));
        }
        let mut forest = Self { commands };
        for part in parts {
            for (handle, link) in &part.declared.commands.links {
                if let Some(of) = resolve(parts, part, handle) {
                    forest.link(of, link, part, |it| resolve(parts, part, it));
                }
            }
        }
        forest
    }

    fn link(
        &mut self,
        of: CommandId,
        link: &Link,
        part: &Part,
        resolve: impl Fn(&Handle) -> Option<CommandId>,
    ) {
        let other = if let Link::Child(it, _) | Link::Includes(it) = link {
            resolve(it).filter(|it| *it != of)
        } else {
            None
        };
        if let Some(other) = other {
            self.commands[other.0].is_joined = true;
            self.commands[other.0]
                .names
                .splice(..0, if let Link::Child(_, name) = link { name.clone() } else { None });
        }
        let command = &mut self.commands[of.0];
        match (link, other) {
            (Link::Child(..), Some(child)) => command.children.push(child),
            (Link::Includes(_), Some(other)) => command.includes.push(other),
            (Link::Child(..) | Link::Includes(_), None) => command.has_gaps = true,
            (Link::Alias(name), _) => command.names.push(name.clone()),
            (Link::Flags(range), _) => command.flags.extend(flags_in(&part.source, range)),
            (Link::Operands, _) => command.takes_operands = true,
            (Link::OtherFlags, _) => command.takes_other_flags = true,
        }
    }

    /// Those that are part of no other, and have subcommands.
    pub fn roots(&self) -> impl Iterator<Item = CommandId> {
        (0..self.commands.len())
            .map(CommandId)
            .filter(|&it| !self.commands[it.0].is_joined && self.children(it).next().is_some())
    }

    pub fn is_called(&self, id: CommandId, name: &str) -> bool {
        let command = &self.commands[id.0];
        // clap takes an alias from the type that a variant holds, too.
        let parts = command.includes.iter().map(|it| &self.commands[it.0]);
        parts.chain([command]).any(|it| it.names.iter().any(|it| it == name))
    }

    /// It, and all that it includes. A child without a name is a group of further children.
    fn whole(&self, id: CommandId) -> Vec<&Command> {
        self.reach(id, |it| it.names.is_empty())
    }

    fn descendants(&self, id: CommandId) -> impl Iterator<Item = &Command> {
        self.reach(id, |_| true).into_iter()
    }

    fn reach(&self, id: CommandId, enters: fn(&Command) -> bool) -> Vec<&Command> {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![id]);
        while let Some(id) = pending.pop() {
            let command = &self.commands[id.0];
            let groups = command.children.iter().filter(|it| enters(&self.commands[it.0]));
            pending.extend(
                seen.insert(id)
                    .then(|| command.includes.iter().chain(groups))
                    .into_iter()
                    .flatten(),
            );
        }
        seen.into_iter().map(|it| &self.commands[it.0]).collect()
    }

    fn children(&self, id: CommandId) -> impl Iterator<Item = CommandId> {
        self.whole(id).into_iter().flat_map(|it| &it.children).copied()
    }

    pub fn child(&self, id: CommandId, name: &str) -> Option<CommandId> {
        self.children(id).find(|&it| self.is_called(it, name))
    }

    /// `None` if any word may follow it. The owner is closed if no code could add `name` unseen.
    pub fn subcommands(
        &self,
        id: CommandId,
        path: &str,
        name: &str,
        product: &mut Product,
    ) -> Option<Owner> {
        let whole = self.whole(id);
        let members = Vec::from_iter(
            self.children(id).filter_map(|it| self.commands[it.0].names.first().cloned()),
        );
        (!members.is_empty() && !whole.iter().any(|it| it.takes_operands)).then_some(())?;
        let has_gaps = whole.iter().any(|it| it.has_gaps)
            || self.children(id).any(|it| self.commands[it.0].names.is_empty());
        let mut namesakes =
            self.commands.iter().filter(|it| it.names.iter().any(|it| it == name)).peekable();
        let is_sure = match namesakes.peek() {
            _ if whole.iter().all(|it| it.is_derived) => !has_gaps,
            Some(_) => !has_gaps && namesakes.all(|it| it.is_joined),
            None => !product.sources(name).iter().any(|it| spells(it, name)),
        };
        Some(Owner {
            name: path.into(),
            place: self.commands[id.0].place.clone(),
            members,
            closure: Closure::Closed.local_if(!is_sure),
        })
    }

    /// The flags of the last command of a line, with those of the commands above it. `None` unless
    /// it has `flag`, or each declaration of that is seen to be another command's.
    pub fn flags(
        &self,
        line: &[CommandId],
        path: &str,
        flag: &str,
        product: &mut Product,
    ) -> Option<Owner> {
        let whole = Vec::from_iter(line.iter().flat_map(|&it| self.whole(it)));
        let members = BTreeSet::from_iter(
            whole.iter().flat_map(|it| &it.flags).map(|it| Name::from(format!("--{it}"))),
        );
        let owner = Owner {
            name: path.into(),
            place: self.commands[line.last()?.0].place.clone(),
            members: members.into_iter().collect(),
            closure: Closure::Closed,
        };
        let name = flag.trim_start_matches('-');
        let attributed =
            self.commands.iter().flat_map(|it| &it.flags).filter(|it| *it == name).count();
        let is_elsewhere = |product: &mut Product| {
            let sources = product.sources(name);
            let declared = sources
                .iter()
                .filter(|it| it.has_flags())
                .flat_map(|it| it.declarations_of(name))
                .flatten();
            declared.filter(|it| it.kind == Kind::Flag && it.name == name).count() == attributed
        };
        let is_closed =
            !whole.iter().any(|it| it.takes_other_flags || it.has_gaps && it.is_derived);
        // A repository may build several programs, each with a command of this name.
        let is_placed = attributed > 0
            && self
                .descendants(*line.first()?)
                .flat_map(|it| &it.flags)
                .filter(|it| *it == name)
                .count()
                == attributed;
        (owner.has(flag)
            || is_closed && is_placed && !name.starts_with("no-") && is_elsewhere(product))
        .then_some(owner)
    }
}

/// Whether a string opens with this word, or a function is called so.
fn spells(source: &Source, name: &str) -> bool {
    let is_a_string = |(before, after): (&str, &str)| {
        before.ends_with(['"', '\'', '`']) && after.starts_with(['"', '\'', '`', ' '])
    };
    source.language.is_some()
        && (source.around(name).any(is_a_string)
            || source.text.contains(&format!("def {}", name.replace('-', "_"))))
}

fn flags_in(source: &Source, range: &Range<usize>) -> Vec<Name> {
    let all =
        source.declarations().filter(|it| it.kind == Kind::Flag && range.contains(&it.range.start));
    let mut names = Vec::from_iter(all.map(|it| it.name.clone()));
    names.sort_unstable();
    names
}

fn parts(product: &mut Product) -> Vec<Part> {
    let mut files =
        BTreeSet::from_iter(commands::MARKS.iter().flat_map(|it| product.inquiry.holders(it)));
    files.retain(|file| {
        Language::of(file).is_some_and(|language| {
            product.ships(file)
                && product.inquiry.text_passes(file, |it| commands::may_declare(language, it))
        })
    });
    let mut count = 0;
    let part = |file: Name| {
        let (source, declared) =
            (product.inquiry.parsed(&file)?, product.inquiry.parsed::<Declared>(&file)?);
        let first = count;
        count += declared.commands.all.len();
        Some(Part { source, declared, first })
    };
    files.into_iter().filter_map(part).collect()
}

/// The latest of this file that is in scope, else the one of its folder, else the one of the product.
fn resolve(parts: &[Part], home: &Part, handle: &Handle) -> Option<CommandId> {
    let (path, at) = match handle {
        Handle::Own(at) => return Some(CommandId(home.first + at)),
        Handle::Symbol(path, at) => (path, *at),
        Handle::Unknown => return None,
    };
    let called =
        |part: &Part, name: &str, is_in_scope: &dyn Fn(Option<&Range<usize>>, usize) -> bool| {
            let all = part.declared.commands.all.iter().enumerate();
            let all = all.filter(|(_, it)| {
                it.symbols.iter().any(|(symbol, scope)| {
                    symbol == name && is_in_scope(scope.as_ref(), it.range.start)
                })
            });
            Vec::from_iter(all.map(|(index, _)| CommandId(part.first + index)))
        };
    let local =
        called(home, path, &|scope, start| start <= at && scope.is_none_or(|it| it.contains(&at)));
    let mut names = path.rsplit(['.', ':']).filter(|it| !it.is_empty());
    let (name, module) =
        (names.next()?, names.next().filter(|it| !matches!(*it, "crate" | "self" | "super")));
    let global = |is_near: &dyn Fn(&Part) -> bool| {
        let all = Vec::from_iter(
            parts
                .iter()
                .filter(|it| is_near(it))
                .flat_map(|it| called(it, name, &|scope, _| scope.is_none())),
        );
        if let [only] = all[..] { Some(only) } else { None }
    };
    let folder = |it: &Part| Name::from(uri::split(&it.source.uri).0);
    local.last().copied().or_else(|| match module {
        Some(module) => global(&|it| it.source.uri.split(['/', '.']).any(|it| it == module)),
        None => global(&|it| it.first == home.first && it.source.uri == home.source.uri)
            .or_else(|| global(&|it| folder(it) == folder(home)))
            .or_else(|| global(&|_| true)),
    })
}

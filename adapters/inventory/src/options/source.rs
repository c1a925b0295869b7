//! A file of the product, and the settings that it declares.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use entailer_base::lines::Lines;
use entailer_code::options::{Declaration, declarations, is_shouted, may_declare_flags};
use entailer_code::{Language, Spoilt, Unparsed};
use entailer_logic::{Name, Span};
use entailer_workspace::index::{Parsed, Word};
use rustc_hash::{FxHashMap, FxHashSet};

use super::data;

/// A place in a source file.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub uri: Name,
    pub span: Span,
    /// The line on which it starts.
    pub line: Name,
}

/// Each part is worked out when it is first asked for, since parsing is the main cost of a run.
pub struct Source {
    pub uri: Name,
    pub text: String,
    pub language: Option<Language>,
    has_flags: OnceLock<bool>,
    leads: OnceLock<FxHashSet<Word>>,
    declared: OnceLock<Option<Declared>>,
    sought: Mutex<FxHashMap<String, bool>>,
}

struct Declared {
    by_name: FxHashMap<Word, Vec<Declaration>>,
    /// The positions among those, by name and by [holder](holder_key).
    by_holder: OnceLock<FxHashMap<(Word, Word), Vec<usize>>>,
    /// The words of the parts that did not parse.
    spoilt: FxHashSet<Word>,
}

impl Parsed for Source {
    fn parse(uri: &str, text: &str) -> Self {
        let (has_flags, leads, declared, sought) = Default::default();
        let language = Language::of(uri);
        Self { uri: uri.into(), text: text.into(), language, has_flags, leads, declared, sought }
    }
}

impl Source {
    /// Whether a file with this name could declare anything.
    pub fn may_declare(uri: &str) -> bool {
        Language::of(uri).is_some() || data::reader(uri).is_some()
    }

    pub fn has_flags(&self) -> bool {
        *self
            .has_flags
            .get_or_init(|| self.language.is_some_and(|it| may_declare_flags(it, &self.text)))
    }

    /// For a phrase that is sought again whenever a namesake of its setting changes.
    pub fn has_phrase(&self, phrase: String) -> bool {
        let mut sought = self.sought.lock().unwrap_or_else(PoisonError::into_inner);
        *sought.entry(phrase).or_insert_with_key(|it| self.text.contains(it))
    }

    /// Whether some line may give `name` a value.
    pub fn may_assign(&self, name: &str) -> bool {
        self.language.is_none()
            || self.leads.get_or_init(|| leads(&self.text)).contains(&Word::of(name))
    }

    /// The limit that keeps it from being parsed, if one does.
    pub fn limit(&self) -> Option<Unparsed> {
        self.language.and(entailer_code::check_size(&self.text).err())
    }

    /// Those whose name ends in this segment. `None` if what did not parse may hold one.
    pub fn declarations_of(&self, name: &str) -> Option<&[Declaration]> {
        let word = Word::of(name);
        let declared = self.declared().filter(|it| !it.spoilt.contains(&word))?;
        Some(declared.by_name.get(&word).map_or(&[], Vec::as_slice))
    }

    /// Those of them that stand within a function or a type with one of these names, or its plural.
    pub fn declarations_within(&self, name: &str, holders: &[String]) -> Vec<&Declaration> {
        let (Some(declared), name) = (self.declared(), Word::of(name)) else { return Vec::new() };
        let index = declared.by_holder.get_or_init(|| {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            for (&name, all) in &declared.by_name {
                for (at, it) in all.iter().enumerate() {
                    it.context.split(' ').for_each(|holder| {
                        index.entry((name, holder_key(holder))).or_default().push(at)
                    });
                }
            }
            index
        });
        let found = holders.iter().filter_map(|it| index.get(&(name, holder_key(it)))).flatten();
        BTreeSet::from_iter(found).into_iter().map(|&at| &declared.by_name[&name][at]).collect()
    }

    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.declared().into_iter().flat_map(|all| all.by_name.values().flatten())
    }

    fn declared(&self) -> Option<&Declared> {
        let read = || {
            let (all, spoilt) = match self.language {
                Some(language) => declarations(language, &self.text).ok()?,
                None => (data::reader(&self.uri)?(&self.text)?, Spoilt::default()),
            };

            let mut by_name = FxHashMap::<_, Vec<_>>::default();
            for declaration in all {
                let word = Word::of(last_segment(&declaration.name));
                by_name.entry(word).or_default().push(declaration);
            }
            Some(Declared {
                by_name,
                by_holder: OnceLock::new(),
                spoilt: Word::all_in(spoilt.text()),
            })
        };
        self.declared.get_or_init(read).as_ref()
    }

    pub fn site(&self, range: Range<usize>) -> Site {
        const MOST_BYTES: usize = 200;
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(range.start));
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = self.text[start..before.len() + after.find('\n').unwrap_or(after.len())].trim();
        let line = line[..line.floor_char_boundary(MOST_BYTES)].into();
        let above = memchr::memchr_iter(b'\n', before.as_bytes()).count() as u32;
        let within = &self.text[start..self.text.ceil_char_boundary(range.end.max(before.len()))];
        let span = Lines::new(within).span(before.len() - start..within.len());
        Site {
            uri: self.uri.clone(),
            span: Span { line: span.line + above, end_line: span.end_line + above, ..span },
            line,
        }
    }

    /// The text before and after each place where `name` stands, and is no part of a longer name.
    pub fn around<'s>(&'s self, name: &'s str) -> impl Iterator<Item = (&'s str, &'s str)> {
        let is_inner = |c: char| c.is_alphanumeric() || c == '_';
        memchr::memmem::find_iter(self.text.as_bytes(), name)
            .map(move |at| (&self.text[..at], &self.text[at + name.len()..]))
            .filter(move |(before, after)| {
                !before.ends_with(is_inner) && !after.starts_with(is_inner)
            })
    }
}

fn holder_key(name: &str) -> Word {
    Word::of(&name.replace(['s', 'S'], ""))
}

pub fn last_segment(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}

/// The names that are followed by something that can start a default.
fn leads(text: &str) -> FxHashSet<Word> {
    let is_inner = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let is_value = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || is_shouted(word)
            || matches!(word, "true" | "false" | "True" | "False")
    };
    let (mut leads, mut follows_default) = (FxHashSet::default(), false);
    for line in
        text.lines().map(str::trim).filter(|it| !it.starts_with("//") && !it.starts_with('*'))
    {
        let has_default = line.contains("efault");
        let is_lead = std::mem::replace(&mut follows_default, has_default) || has_default;
        let names = match line.rfind([':', '=', '?', '|']) {
            _ if is_lead
                || line.contains(" else ")
                || line.contains(".get(")
                || line.contains(".unwrap_or(") =>
            {
                line
            }
            Some(at)
                if line.ends_with(['{', '(', '[', '='])
                    || line.contains(['"', '\''])
                    || line.split(|c| !is_inner(c)).any(is_value) =>
            {
                &line[..at]
            }
            _ => continue,
        };
        leads.extend(names.split(|c| !is_inner(c)).filter(|it| it.len() > 1).map(Word::of));
    }
    leads
}

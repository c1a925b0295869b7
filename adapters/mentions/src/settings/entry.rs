//! A setting as one place in a document gives it.

use std::ops::Range;

use entailer_code::options::{is_shouted, words};
use entailer_logic::Name;

use super::owner::Owner;
use super::value::{Literal, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spelling {
    /// `--batch-size`
    Flag,
    /// `BATCH_SIZE`
    Variable,
    /// `batch_size`, `batchSize` or `batch.size`
    Key,
    /// "the batch size"
    Words,
}

/// A name of a setting.
#[derive(Clone, Debug)]
pub struct Label {
    pub spelling: Spelling,
    pub text: Name,
    /// The one spelling that all of its spellings share.
    pub key: Name,
    pub range: Range<usize>,
}

/// What makes a name the subject. All but a mention and a use define it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layout {
    Heading,
    Row,
    Item,
    /// A line of pasted `--help`.
    Help,
    /// A line of an environment file.
    Assignment,
    Mention,
    /// A sample sets it, and says no more.
    Use,
}

#[derive(Clone, Debug, Hash)]
pub enum Aspect {
    Default(Literal),
    Most(Literal),
    Least(Literal),
    Required(bool),
}

#[derive(Clone, Debug)]
pub struct Said {
    pub aspect: Aspect,
    pub range: Range<usize>,
    pub text: Name,
    /// When it holds, if not always.
    pub condition: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Never empty.
    pub labels: Vec<Label>,
    pub layout: Layout,
    pub owner: Owner,
    /// Entries of one layout and group stand side by side, in one table, list or block.
    pub group: usize,
    pub says: Vec<Said>,
    /// The words that describe it, in lower case.
    pub description: String,
    /// Of those, the sentence that mentions it in passing.
    pub sentence: String,
}

#[rustfmt::skip]
const FILE_ENDINGS: &[&str] = &[
    "md", "rs", "py", "js", "ts", "tsx", "mjs", "go", "json", "yaml", "yml", "toml", "txt", "sh",
    "lock", "html", "css", "ini", "cfg", "xml", "com", "org", "io",
];

impl Label {
    /// `text` is a name, with any placeholder for its value: `--jobs <N>`, `$PORT`, `retries?`.
    pub fn new(text: &str, range: Range<usize>) -> Option<Self> {
        let text = text.replace("[no-]", "");
        let text = text.trim().trim_start_matches('$');
        let is_inner = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
        let (name, rest) = text.split_at(text.find(|c| !is_inner(c)).unwrap_or(text.len()));
        let bare = name.trim_start_matches('-');
        let is_placeholder = || rest.trim_start_matches([' ', '=', ':']).starts_with(['<', '[']);
        let spelling = match name.len() - bare.len() {
            _ if !bare.starts_with(|c: char| c.is_ascii_alphabetic()) => return None,
            _ if bare.len() < 2 || bare.len() > 80 || bare.ends_with(['-', '.', '_']) => {
                return None;
            }
            1 | 2 if rest.is_empty() || rest.starts_with([' ', '=', '[', ',']) => Spelling::Flag,
            0 if rest.starts_with(['<', '[']) => return None,
            0 if !matches!(rest, "" | "?" | "=") && !is_placeholder() => return None,
            0 if is_shouted(bare) => Spelling::Variable,
            0 if !entailer_base::uri::has_extension(bare, FILE_ENDINGS) => Spelling::Key,
            _ => return None,
        };
        let is_value =
            entailer_base::uri::is_one_of(name, &["true", "false", "null", "none", "undefined"]);
        // A prompt or a usage line has these for whatever the user passes.
        let is_a_gap = matches!(name, "ARGUMENTS" | "ARGS" | "OPTIONS");
        (!is_value && !is_a_gap).then(|| Self::spelled(spelling, name, range))
    }

    pub fn spelled(spelling: Spelling, text: &str, range: Range<usize>) -> Self {
        Self { spelling, text: text.into(), key: key_of(text).into(), range }
    }

    /// A flag and a key may share their words and be different things.
    pub fn may_be(&self, other: &Self) -> bool {
        let spellings = [self.spelling, other.spelling];
        self.key == other.key
            && (self.spelling == other.spelling || spellings.contains(&Spelling::Words))
    }

    /// Without leading dashes.
    pub fn bare(&self) -> &str {
        self.text.trim_start_matches('-')
    }

    /// Whether two settings are unlikely to have this name by chance.
    pub fn is_distinctive(&self) -> bool {
        self.key.contains(['_', '.'])
    }

    /// Argument parsers add these flags themselves.
    pub fn is_built_in(&self) -> bool {
        let names = ["help", "help-all", "version", "yes", "install-completion", "show-completion"];
        self.spelling == Spelling::Flag && names.contains(&self.bare())
    }

    /// Whether this could be nothing but a name, as `brief` could be a value.
    pub fn is_unmistakable(&self) -> bool {
        self.spelling == Spelling::Flag || self.is_distinctive() && !self.text.contains('-')
    }
}

/// `batch_size` for `--batch-size`, `options.batchSize` and "batch size".
pub fn key_of(name: &str) -> String {
    let member = ["options.", "opts."].iter().find_map(|object| name.strip_prefix(object));
    member
        .unwrap_or(name)
        .split('.')
        .map(|part| words(part).join("_"))
        .collect::<Vec<_>>()
        .join(".")
}

/// A section may go on for pages, and soon turns to other things.
const MOST_BYTES: usize = 2048;

/// As much of a text as an entry keeps.
pub fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_BYTES)]
}

impl Entry {
    pub fn new(labels: Vec<Label>, layout: Layout, owner: Owner) -> Self {
        let (group, says, description, sentence) = Default::default();
        Self { labels, layout, owner, group, says, description, sentence }
    }

    pub fn defines(&self) -> bool {
        self.layout < Layout::Mention
    }

    pub fn is_called(&self, key: &str) -> bool {
        self.labels.iter().any(|label| label.key == key)
    }

    pub fn describe(&mut self, text: &str) {
        if self.description.len() < MOST_BYTES {
            self.description.extend([&opening(text).to_lowercase(), "\n"]);
        }
    }

    /// What its bare numbers count, if its name or its description says so.
    pub fn unit(&self) -> Option<Unit> {
        let named = self.labels.iter().find_map(|label| Unit::ending(&words(&label.text)));
        named.or_else(|| Unit::described(&self.description))
    }

    pub fn mentions_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.description.contains(phrase))
    }
}

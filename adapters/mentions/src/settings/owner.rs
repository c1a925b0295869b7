//! Whose setting a name is: what the page, the headings and the lead-ins above it say.

use std::fmt;

use entailer_base::uri;
use entailer_base::uri::is_docs_folder;
use entailer_base::vocabulary::{BLOCKS, CONDITIONS, NEUTRAL, PARTIES, singular};
use entailer_code::options::words;

use super::entry::{Label, Spelling};

/// How surely a title marks off the settings under it, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Strength {
    /// "Slow networks" may be another view of a setting that is defined elsewhere.
    Topic,
    /// "Client"
    Party,
    /// A configuration block, a subcommand or a plugin.
    Block,
    /// A platform or a circumstance, under which the code's one default says nothing.
    Condition,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part {
    pub strength: Strength,
    pub words: Vec<String>,
    /// It is the title of the whole page.
    pub is_title: bool,
}

/// Outermost first. An empty one is the package itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner(Vec<Part>);

impl Owner {
    pub fn of_page(uri: &str, title: Option<&str>) -> Self {
        let (folder, name) = uri::split(uri);
        let (stem, folder_name) = (uri::split_extension(name).0, uri::split(folder).1);
        let is_front =
            uri::is_one_of(stem, &["readme", "index", "agents", "claude", "contributing"]);
        let mut owner = match title {
            _ if name.contains(".env") || name.starts_with("env") && !uri::is_document(name) => {
                let flavours = words(name).into_iter().filter(|word| CONDITIONS.has(word));
                let owner = Self::default().with(Strength::Condition, flavours.collect());
                owner.with(Strength::Block, words(folder_name))
            }
            _ if is_front && (folder.is_empty() || is_docs_folder(folder_name)) => Self::default(),
            _ if is_front && folder_name == "docker" => Self::default().under(folder_name),
            _ if is_front && !folder.split('/').any(is_docs_folder) => {
                Self::default().with(Strength::Block, words(folder_name))
            }
            Some(title) => Self::default().under(title),
            None => Self::default().under(if is_front { folder_name } else { stem }),
        };
        owner.0.iter_mut().for_each(|part| part.is_title = true);
        owner
    }

    /// Narrowed by a heading, in which code stands between backticks.
    #[must_use]
    pub fn under(self, title: &str) -> Self {
        let code = title.split('`').nth(1);
        let label = Label::new(code.unwrap_or(title), 0..0).filter(Label::is_unmistakable);
        let all = words(title);
        let has = |list: &entailer_base::vocabulary::Words| {
            all.iter().any(|word| list.has(singular(word)))
        };
        let is_of_workflows = all.array_windows().any(|[whose, what]| {
            matches!(&**whose, "hub" | "github" | "repository" | "actions") && what == "secrets"
        });
        let strength = match label {
            // A flag or a variable has no settings of its own.
            Some(label) if label.spelling != Spelling::Key => return self,
            _ if code.is_none() && (has(&CONDITIONS) || is_of_workflows) => Strength::Condition,
            _ if code.is_some() || has(&BLOCKS) && !title.ends_with('?') => Strength::Block,
            _ if has(&PARTIES) => Strength::Party,
            _ => Strength::Topic,
        };
        let is_telling = |word: &String| match strength {
            Strength::Condition => !NEUTRAL.has(singular(word)) || CONDITIONS.has(word),
            _ if code.is_some() => !["option", "config"].contains(&singular(word)),
            _ => !NEUTRAL.has(singular(word)) && !word.starts_with(|c: char| c.is_ascii_digit()),
        };
        self.with(strength, all.iter().filter(|word| is_telling(word)).cloned().collect())
    }

    /// Narrowed by the text that introduces a list, a table or a block.
    #[must_use]
    pub fn after(self, lead_in: &str) -> Self {
        const MOST_WORDS: usize = 5;
        let last = lead_in.trim_end().rsplit(". ").next().unwrap_or_default();
        if last.split_whitespace().count() <= MOST_WORDS && !last.ends_with('.') {
            return self.under(last);
        }
        let conditions = words(last).into_iter().filter(|word| CONDITIONS.has(word));
        let code = last.split('`').skip(1).step_by(2).filter_map(|code| Label::new(code, 0..0));
        let blocks =
            code.filter(|label| label.spelling == Spelling::Key && !label.text.contains("env"));
        let blocks = blocks.flat_map(|label| words(&label.text)).collect();
        self.with(Strength::Condition, conditions.collect()).with(Strength::Block, blocks)
    }

    #[must_use]
    pub fn with(mut self, strength: Strength, words: Vec<String>) -> Self {
        self.0.extend((!words.is_empty()).then_some(Part { strength, words, is_title: false }));
        self
    }

    /// Without what `known` already says, such as "Retries" above `max_retries`.
    #[must_use]
    pub fn besides(mut self, known: &[String]) -> Self {
        let is_known = |word: &String| known.iter().any(|it| singular(it) == singular(word));
        for part in self.0.iter_mut().filter(|part| part.strength < Strength::Condition) {
            part.words.retain(|word| !is_known(word));
        }
        self.0.retain(|part| !part.words.is_empty());
        self
    }

    /// The same, but a title loses all of its words or none: "Token cache" is not just "Cache".
    #[must_use]
    pub fn besides_the_name(self, known: &[String]) -> Self {
        let title = self.only(|part| part.is_title);
        let rest = self.only(|part| !part.is_title).besides(known);
        if title.clone().besides(known).is_empty() { rest } else { title.joined(rest) }
    }

    #[must_use]
    pub fn joined(mut self, inner: Self) -> Self {
        self.0.extend(inner.0);
        self
    }

    pub fn conditions(&self) -> Self {
        self.only(|part| part.strength == Strength::Condition)
    }

    #[must_use]
    pub fn unconditional(&self) -> Self {
        self.only(|part| part.strength < Strength::Condition)
    }

    /// The page's title stays, since pages about like things are often alike.
    #[must_use]
    pub fn without_topics(&self) -> Self {
        self.only(|part| part.strength > Strength::Topic || part.is_title)
    }

    fn only(&self, keep: impl Fn(&Part) -> bool) -> Self {
        Self(self.0.iter().filter(|part| keep(part)).cloned().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, strength: Strength) -> bool {
        self.0.iter().any(|part| part.strength >= strength)
    }

    /// Whether it is at most a topic, on a page that is about the whole package.
    pub fn is_slight(&self) -> bool {
        self.without_topics().is_empty()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|part| &part.words).map(|word| singular(word))
    }

    /// Whether `other` says all that this does.
    pub fn is_within(&self, other: &Self) -> bool {
        self.words().all(|word| other.words().any(|it| it == word))
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| write!(f, "{}/", part.words.join("-")))
    }
}

//! Tokens: words, numbers, code, quotations and marks.

use entailer_logic::Name;

use super::lexicon::{self, WordList};
use super::morphology;

/// Longer sentences are not read, which also bounds the depth of a tree.
pub const MOST_TOKENS: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// Inline code or a quotation: mentioned, and never taken apart.
    Literal,
    Mark,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    /// As written, with a literal's delimiters.
    pub text: Name,
    /// In lower case. A literal keeps its delimiters, so it never equals a word.
    pub key: Name,
}

impl Token {
    pub fn new(kind: Kind, text: &str) -> Self {
        let text = Name::from(text);
        let key = match text.is_ascii() {
            true if text.bytes().any(|it| it.is_ascii_uppercase()) => {
                text.to_ascii_lowercase().into()
            }
            true => text.clone(),
            false => text.chars().flat_map(char::to_lowercase).collect(),
        };
        Self { kind, text, key }
    }

    pub fn word(text: &str) -> Self {
        Self::new(Kind::Word, text)
    }

    pub fn is(&self, key: &str) -> bool {
        self.key == key
    }

    pub fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&self.key.as_str())
    }

    pub fn is_in(&self, list: &WordList) -> bool {
        list.has(&self.key)
    }

    /// Can be part of a name, a noun compound or a verb.
    pub fn is_content(&self) -> bool {
        self.kind != Kind::Mark && !lexicon::is_function_word(&self.key)
    }

    pub fn is_capitalised(&self) -> bool {
        self.kind == Kind::Word && self.text.starts_with(char::is_uppercase)
    }

    pub fn is_shouted(&self) -> bool {
        self.is_capitalised() && self.text.len() > 1 && !self.text.contains(char::is_lowercase)
    }

    pub fn is_plural(&self) -> bool {
        match self.kind {
            Kind::Word => self.singular() != self.key,
            Kind::Literal => self.text.ends_with('s'),
            Kind::Number | Kind::Mark => false,
        }
    }

    /// The word without a plural or third-person ending.
    pub fn singular(&self) -> Name {
        match self.text.strip_suffix('s') {
            Some(acronym) if acronym.len() > 1 && acronym.ends_with(char::is_uppercase) => {
                acronym.to_lowercase().into()
            }
            _ if self.is_shouted() => self.key.clone(),
            _ => morphology::singular(&self.key),
        }
    }

    /// What stands between a literal's delimiters; any other token's text.
    pub fn inner(&self) -> &str {
        if self.kind != Kind::Literal {
            return &self.text;
        }
        let text = self.text.strip_suffix('s').unwrap_or(&self.text);
        text.trim_matches(['`', '"', '“', '”']).trim()
    }
}

/// Questions that the grammar asks of a run of tokens.
pub trait Words {
    /// What follows the space-separated `phrase`, if the run begins with it.
    fn after(&self, phrase: &str) -> Option<&[Token]>;
    fn after_any(&self, phrases: &[&str]) -> Option<&[Token]>;
    fn has(&self, list: &WordList) -> bool;
    fn has_any(&self, phrases: &[&str]) -> bool;
    fn opens(&self, list: &WordList) -> bool;
    /// Without commas at either end.
    fn trimmed(&self) -> &[Token];
    /// Every way to cut the run in two parts, neither empty.
    fn cuts(&self) -> impl DoubleEndedIterator<Item = (&[Token], &[Token])>;
}

impl Words for [Token] {
    fn after(&self, phrase: &str) -> Option<&[Token]> {
        let (first, rest) = self.split_first()?;
        (phrase.as_bytes().first() == first.key.as_bytes().first()).then_some(())?;
        match phrase.strip_prefix(&*first.key)? {
            "" => Some(rest),
            more => rest.after(more.strip_prefix(' ')?),
        }
    }

    fn after_any(&self, phrases: &[&str]) -> Option<&[Token]> {
        let initial = self.first()?.key.as_bytes().first();
        phrases.iter().filter(|it| it.as_bytes().first() == initial).find_map(|it| self.after(it))
    }

    fn has(&self, list: &WordList) -> bool {
        self.iter().any(|token| token.is_in(list))
    }

    fn has_any(&self, phrases: &[&str]) -> bool {
        (0..self.len()).any(|at| self[at..].after_any(phrases).is_some())
    }

    fn opens(&self, list: &WordList) -> bool {
        self.first().is_some_and(|token| token.is_in(list))
    }

    fn trimmed(&self) -> &[Token] {
        let is_kept = |token: &Token| !token.is(",");
        let end = self.iter().rposition(is_kept).map_or(0, |last| last + 1);
        &self[self.iter().position(is_kept).unwrap_or(end)..end]
    }

    fn cuts(&self) -> impl DoubleEndedIterator<Item = (&[Token], &[Token])> {
        (1..self.len()).map(|at| self.split_at(at))
    }
}

/// Writes tokens out as running text.
pub fn spell(words: &[Token]) -> String {
    let mut text = String::new();
    for token in words {
        if !text.is_empty() && !text.ends_with('(') && !token.is_any(&[",", ";", ":", ")", "'s"]) {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}

/// The length of the code span or quotation that `text` begins with.
pub fn literal_length(text: &str) -> Option<usize> {
    // A stray delimiter must not cost a search of the whole text.
    const LONGEST: usize = 2_000;
    text.starts_with(['`', '"', '“']).then_some(())?;
    let text = text.get(..text.floor_char_boundary(LONGEST))?;
    let (opener, closer) = match text.chars().next()? {
        '`' => {
            let ticks = text.get(..text.len() - text.trim_start_matches('`').len())?;
            (ticks, ticks)
        }
        '"' => ("\"", "\""),
        '“' => ("“", "”"),
        _ => return None,
    };
    let inside = text.get(opener.len()..)?;
    Some(opener.len() + inside.find(closer)? + closer.len())
}

/// The tokens of a sentence. One that is too long for the grammar is cut soon after that shows,
/// so that no later step takes time in proportion to it.
pub fn tokens(text: &str) -> Vec<Token> {
    tokens_up_to(text, MOST_TOKENS)
}

pub fn tokens_up_to(text: &str, most: usize) -> Vec<Token> {
    let mut found = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next().filter(|_| found.len() <= most) {
        let (kind, length) = match (literal_length(rest), word_length(rest)) {
            (Some(length), _) => {
                let plural = rest
                    .get(length..)
                    .is_some_and(|after| after.starts_with('s') && word_length(after) == "s".len());
                (Kind::Literal, length + usize::from(plural))
            }
            (None, 0) => (Kind::Mark, first.len_utf8()),
            (None, length) => (Kind::Word, length),
        };
        let (spelling, after) = rest.split_at(length);
        match kind {
            Kind::Word if spelling.is_ascii() => push_word(spelling, &mut found),
            Kind::Word => push_word(&spelling.replace('’', "'"), &mut found),
            _ if matches!(first, '\'' | '’') && ends_possessor(&found, after) => {
                found.push(Token::new(Kind::Mark, "'s"));
                rest = after.strip_prefix('s').unwrap_or(after).trim_start();
                continue;
            }
            _ => found.push(Token::new(kind, spelling)),
        }
        rest = after.trim_start();
    }
    found
}

/// Whether an apostrophe between `before` and `after` marks "users' files" or "`Span`'s name".
fn ends_possessor(before: &[Token], after: &str) -> bool {
    before.last().is_some_and(|owner| match owner.kind {
        Kind::Literal => after.starts_with("s "),
        _ => owner.is_plural() && after.starts_with(' '),
    })
}

/// Words keep their inner punctuation, as in `v1.2`, `and/or` and `1,000`.
fn word_length(text: &str) -> usize {
    let mut length = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let mut previous = text[..length].chars().next_back();
    let mut characters = text[length..].chars().peekable();
    while let Some(character) = characters.next() {
        let next = characters.peek().copied().unwrap_or(' ');
        let belongs = match character {
            '/' | '.' => next.is_alphanumeric(),
            '-' => next.is_ascii_digit() || (previous.is_some() && next.is_alphanumeric()),
            '\'' | '’' => previous.is_some() && next.is_alphabetic(),
            ',' => previous.is_some_and(|c| c.is_ascii_digit()) && next.is_ascii_digit(),
            '+' | '#' => previous.is_some(),
            _ => character.is_alphanumeric() || character == '_',
        };
        if !belongs {
            break;
        }
        length += character.len_utf8();
        previous = Some(character);
    }
    length
}

/// Pushes a word, with any contraction written out.
fn push_word(text: &str, found: &mut Vec<Token>) {
    let token = Token::word(text);
    let expansion = match token.key.as_str() {
        "cannot" | "can't" => Some(("can", "not")),
        "won't" => Some(("will", "not")),
        "shan't" => Some(("shall", "not")),
        "it's" => Some(("it", "is")),
        "there's" => Some(("there", "is")),
        "whoever" => Some(("anyone", "who")),
        "i'm" => Some(("I", "am")),
        _ => [("n't", "not"), ("'re", "are"), ("'ll", "will"), ("'ve", "have"), ("'s", "'s")]
            .into_iter()
            .find_map(|(ending, word)| Some((text.strip_suffix(ending)?, word)))
            .filter(|(stem, _)| !stem.is_empty()),
    };
    match expansion {
        Some((stem, "'s")) => found.extend([Token::word(stem), Token::new(Kind::Mark, "'s")]),
        Some((stem, word)) => found.extend([Token::word(stem), Token::word(word)]),
        None if token.is("and/or") => found.push(Token::word("or")),
        None if text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) => {
            found.push(Token { kind: Kind::Number, ..token });
        }
        None => found.push(token),
    }
}

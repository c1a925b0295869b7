//! What looks like a path: in prose, in a list under its folder, in a command or in a drawing.

mod drawing;

use std::ops::Range;

use entailer_base::uri;
use entailer_document::{Part, Passage, Passages, Withheld, sentence_at};

pub use self::drawing::{Drawn, drawing};
use crate::tokens::{Kind, Tokens, cuts, words};

const MOST_BYTES: usize = 240;

#[derive(Clone)]
pub struct Written<'a> {
    /// Without `./`, a last `/`, or a line or item after it.
    pub path: String,
    /// Its last `/`, or a noun beside it, says that it is a file or a folder.
    pub is_called_one: bool,
    /// The page leaves out its folder, since a list stands under that.
    pub is_abridged: bool,
    pub bytes: Range<usize>,
    /// The sentence or the line that has it.
    pub text: &'a str,
}

fn is_name(name: &str) -> bool {
    name.contains(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "._-+".contains(c))
        && !name.contains("..")
}

pub fn has_extension(path: &str) -> bool {
    let extension = uri::split_extension(uri::split(path).1).1;
    (1..=7).contains(&extension.len())
        && extension.starts_with(char::is_lowercase)
        && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// The path that a word is, whatever the number of its names.
fn path_in(word: &str) -> Option<&str> {
    let whole = word.split([':', '#']).next().filter(|path| path.len() <= MOST_BYTES)?;
    let path = whole.trim_start_matches("./").trim_end_matches('/');
    path.trim_start_matches("../").split('/').all(is_name).then_some(path)
}

impl<'a> Written<'a> {
    /// Of a word with several names, or a script such as `./release.sh`.
    pub fn parse(word: &str, bytes: Range<usize>, text: &'a str) -> Option<Self> {
        let path = path_in(word)?;
        let is_a_script = word.starts_with("./") && uri::has_extension(path, &["sh", "bash"]);
        (is_a_script || path.trim_start_matches("../").contains('/')).then(|| Self {
            path: path.to_owned(),
            is_called_one: word.ends_with('/'),
            is_abridged: false,
            bytes,
            text,
        })
    }
}

/// Those of a page's passages and titles. A link is judged by where it leads, and not by its words.
pub fn in_prose(passages: &Passages) -> Vec<Written<'_>> {
    let mut found = Vec::new();
    for passage in passages.with_titles().filter(|it| it.withheld != Some(Withheld::TooLong)) {
        let is_linked = |at: usize| passage.links.iter().any(|(text, _)| text.contains(&at));
        let entry = under_its_folder(passages, passage).filter(|_| !is_linked(1));
        let opening = entry.as_ref().map_or(0, |_| passage.code[0].end);
        found.extend(entry);
        if !passage.text.contains('/') {
            continue;
        }
        let (words, sentences) = (words(&passage.text), entailer_english::sentences(&passage.text));
        for (before, rest) in cuts(&words) {
            let [word, after @ ..] = rest else { continue };
            let bytes = passage.source(word.range.clone());
            let counts = match word.kind {
                Kind::Code => true,
                // Outside a code span, Markdown takes `__tests__` for bold type.
                Kind::Word => {
                    bytes.len() == word.text.len() && path_in(word.text).is_some_and(has_extension)
                }
                Kind::Quoted | Kind::Mark => false,
            };
            let text = &passage.text[sentence_at(&sentences, word.range.start)];
            if counts
                && word.range.start >= opening
                && !is_linked(word.range.start)
                && let Some(written) = Written::parse(word.text, bytes, text)
                && !illustrates_a_glob(passages, passage, &written.path)
            {
                let nouns =
                    ["folder", "directory", "subdirectory", "dir", "script", "file", "crate"];
                let has_noun = before.before(&nouns).is_some() || after.after(&nouns).is_some();
                found.push(Written { is_called_one: written.is_called_one || has_noun, ..written });
            }
        }
    }
    found
}

/// The code span that a passage opens with.
fn term(passage: &Passage) -> Option<&str> {
    passage.code.first().filter(|it| it.start == 1).map(|it| &passage.text[it.clone()])
}

/// The file that an item opens with, in the folder that the item above it opens with.
fn under_its_folder<'a>(passages: &'a Passages, item: &'a Passage) -> Option<Written<'a>> {
    let word = term(item).filter(|_| matches!(item.part, Part::Item { .. }))?;
    let mut path = path_in(word).filter(|it| has_extension(it) || word.ends_with('/'))?.to_owned();
    let parents = std::iter::successors(item.lead_in, |&at| passages.all[at].lead_in);
    let folders = parents
        .map_while(|at| term(&passages.all[at]).filter(|it| it.ends_with('/')).and_then(path_in));
    let own = path.len();
    for folder in folders {
        // Some lists repeat the folder in each item.
        if uri::is_under(&path, folder) {
            break;
        }
        path = format!("{folder}/{path}");
    }
    let bytes = item.source(0..item.code[0].end + 1);
    (path.len() > own).then(|| Written {
        path,
        is_called_one: true,
        is_abridged: true,
        bytes,
        text: &item.text,
    })
}

/// Whether a pattern for such paths stands beside it, as `docs/*.draft.md` is.
fn illustrates_a_glob(passages: &Passages, passage: &Passage, path: &str) -> bool {
    let beside = passages.row_of(passage).chain([passage]).filter(|it| it.text.contains('*'));
    let mut spans = beside.flat_map(|it| it.code.iter().map(|code| &it.text[code.clone()]));
    spans.any(|pattern| {
        let (Some((start, _)), Some((_, end))) =
            (pattern.split_once('*'), pattern.rsplit_once('*'))
        else {
            return false;
        };
        path.starts_with(start) && !end.is_empty() && path.ends_with(end)
    })
}

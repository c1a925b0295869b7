//! Finds where a file names two concepts of a lens together.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use aho_corasick::{AhoCorasick, Input, MatchKind};
use entailer_base::lines::Lines;
use entailer_facts::lens::{Declaration, Nearness, Sighting, Written};
use entailer_logic::Name;
use rustc_hash::{FxHashMap, FxHasher};

use super::identifier::{self, Word};
use super::lexer::{Lexer, Region};

/// A longer run of letters is data, such as a hash or Base64, which spells words by chance.
const MAX_IDENTIFIER_BYTES: usize = 128;

/// A longer line was written by a tool, and what meets on it means nothing.
const MAX_LINE_BYTES: usize = 400;

pub(super) struct Vocabulary {
    /// The concepts that each key names.
    concepts: FxHashMap<Name, Vec<Name>>,
    longest_key: usize,
    /// Finds, in text with its ASCII in lower case, each line that may name a concept.
    clues: Option<AhoCorasick>,
    digest: u64,
}

/// A concept, and the words of an identifier that name it.
type Mention<'a> = (&'a Name, Range<usize>);

impl Vocabulary {
    pub fn of(declaration: &Declaration) -> Self {
        let mut hasher = FxHasher::default();
        let (mut concepts, mut inflected) = (FxHashMap::default(), FxHashMap::default());
        let mut clues = Vec::new();
        for concept in &declaration.concepts {
            for phrase in &concept.vocabulary {
                (&concept.name, &phrase.text).hash(&mut hasher);
                let forms = identifier::forms(&phrase.text);
                clues.extend(clues_of(&phrase.text, &forms));
                for (at, form) in forms.into_iter().enumerate() {
                    let table = if at == 0 { &mut concepts } else { &mut inflected };
                    let named: &mut Vec<Name> = table.entry(form).or_default();
                    named.extend(
                        (named.last() != Some(&concept.name)).then(|| concept.name.clone()),
                    );
                }
            }
        }
        // A word that the lens gives in so many letters is not another word's plural.
        inflected.extend(concepts);
        clues.sort_unstable();
        clues.dedup_by(|longer, shorter| longer.starts_with(shorter.as_str()));
        let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(&clues);
        Self {
            longest_key: inflected.keys().map(|key| key.len()).max().unwrap_or(0),
            concepts: inflected,
            clues: finder.ok().filter(|_| clues.iter().all(|clue| clue.is_ascii())),
            digest: hasher.finish(),
        }
    }

    /// The same for two lenses that see the same in every file.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub fn sightings(&self, lens: &Name, uri: &str, text: &str) -> Vec<Sighting> {
        let (lower, mut lexer) = (text.to_ascii_lowercase(), Lexer::new(uri, text));
        let (mut found, mut from) = (Vec::new(), 0);
        while let Some(line) = self.next_line(&lower, from) {
            from = line.end + 1;
            found.extend(self.on_line(text, line, &mut lexer));
        }
        if found.is_empty() {
            return Vec::new();
        }
        let lines = Lines::new(text);
        let sighting = |(concepts, nearness, range): ([&Name; 2], Nearness, Range<usize>)| {
            let name = &text[range.clone()];
            let written =
                Written { text: name.into(), key: identifier::key(name), span: lines.span(range) };
            Sighting { lens: lens.clone(), concepts: concepts.map(Name::clone), nearness, written }
        };
        found.into_iter().map(sighting).collect()
    }

    /// The next line that has two clues.
    fn next_line(&self, lower: &str, mut from: usize) -> Option<Range<usize>> {
        let end_of_line =
            |at: usize| lower[at..].find('\n').map_or(lower.len(), |length| at + length);
        let Some(clues) = &self.clues else {
            return (from < lower.len()).then(|| from..end_of_line(from));
        };
        while from < lower.len() {
            let first = clues.find(Input::new(lower).range(from..))?;
            let end = end_of_line(first.end());
            if clues.is_match(Input::new(lower).range(first.end()..end)) {
                return Some(lower[..first.start()].rfind('\n').map_or(0, |at| at + 1)..end);
            }
            from = end;
        }
        None
    }

    fn on_line(
        &self,
        text: &str,
        line: Range<usize>,
        lexer: &mut Lexer,
    ) -> Vec<([&Name; 2], Nearness, Range<usize>)> {
        let (mut found, mut alone) = (Vec::new(), Vec::<(&Name, Range<usize>)>::new());
        for (range, region) in lexer.identifiers(line.clone()) {
            let name = &text[range.clone()];
            if name.len() > MAX_IDENTIFIER_BYTES {
                continue;
            }
            let words = identifier::words(name);
            let mentions = self.mentions(&words);
            for (at, (first, its_words)) in mentions.iter().enumerate() {
                for (second, other_words) in mentions[at + 1..]
                    .iter()
                    .filter(|(other, words)| other != first && words != its_words)
                {
                    let is_related = identifier::relates(name, &words, its_words, other_words);
                    let nearness = if is_related { Nearness::Related } else { Nearness::Fused };
                    found.push(([*first, *second], nearness, range.clone()));
                }
            }
            if region == Region::Code && line.len() <= MAX_LINE_BYTES {
                let new = mentions.iter().map(|(concept, _)| (*concept, range.clone()));
                let new: Vec<_> = new
                    .filter(|(concept, _)| alone.iter().all(|(seen, _)| seen != concept))
                    .collect();
                for ((second, _), (first, earlier)) in
                    new.iter().flat_map(|new| alone.iter().map(move |old| (new, old)))
                {
                    found.push(([*first, *second], Nearness::SameLine, earlier.start..range.end));
                }
                alone.extend(new);
            }
        }
        found
    }

    /// From left to right, each time the longest run of whole words that is in the vocabulary.
    fn mentions(&self, words: &[Word]) -> Vec<Mention<'_>> {
        let (mut mentions, mut start) = (Vec::new(), 0);
        while start < words.len() {
            let (mut key, mut longest) = (String::new(), None);
            for (end, word) in (start + 1..).zip(&words[start..]) {
                key.push_str(&word.text);
                if key.len() > self.longest_key {
                    break;
                }
                longest =
                    self.concepts.get(key.as_str()).map(|concepts| (concepts, end)).or(longest);
            }
            let (concepts, end) =
                longest.map_or((&[][..], start + 1), |(concepts, end)| (concepts, end));
            mentions.extend(concepts.iter().map(|concept| (concept, start..end)));
            start = end;
        }
        mentions
    }
}

/// Text of which any spelling of the phrase holds one: its first word, or each form of its only one.
fn clues_of(phrase: &str, forms: &[Name]) -> Vec<String> {
    match &identifier::words(phrase)[..] {
        [first, _, ..] => vec![first.text.clone()],
        _ => forms.iter().map(Name::to_string).collect(),
    }
}

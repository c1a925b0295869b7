//! The shell commands that a page shows, each with the folder that it is run in.

use std::ops::Range;

use entailer_base::uri;
use entailer_document::shell::{is_shell, split};
use entailer_logic::Name;
use entailer_mentions::hedges::is_not_here;
use entailer_mentions::tokens;
use entailer_mentions::tokens::{Token, Tokens};
use entailer_workspace::listing::Kind;

use crate::project::reading::{Reading, Sentence, cuts, words};
use crate::project::subject::folded;

const INTERPRETERS: &[&str] = &["sh", "bash", "zsh", "python", "python3", "node", "tsx", "source"];

/// Words by which a sentence shows a command that is not to be run here.
#[rustfmt::skip]
const ELSEWHERE: &[&str] = &[
    "their", "its own", "upstream", "checkout of", "your project", "your own", "your app",
    "your application", "your package", "would", "removed", "used to", "was", "old", "instead of",
    "there is no", "has no", "not exist", "add a", "create a", "define a", "if present",
    "if available", "if it exists", "reproduce", "reproduction",
];

/// Beside a code span, these make it one command of many that some project might have.
const SAMPLING: &[&str] = &["e.g", "for example", "for instance", "such as", "like", "etc"];

pub(in crate::project) struct Command<'a> {
    /// The program and its arguments, each with its bytes in the source.
    pub words: Vec<(&'a str, Range<usize>)>,
    /// The line or sentence that shows it.
    pub text: &'a str,
    pub heading: Option<usize>,
    pub place: Place,
}

#[derive(Clone, PartialEq)]
pub(in crate::project) enum Place {
    /// Somewhere in this repository, if the page is about it.
    Unsaid,
    /// In a fresh clone of this repository.
    Clone,
    Folder(Name),
    Elsewhere,
}

impl<'a> Command<'a> {
    pub fn arguments(&self) -> Vec<&'a str> {
        self.words.iter().map(|(word, _)| *word).collect()
    }

    pub fn is_at_home(&self) -> bool {
        matches!(self.place, Place::Unsaid | Place::Clone)
    }

    /// The file that is run.
    pub fn script(&self) -> Option<&'a str> {
        let arguments = self.arguments();
        let rest = match arguments[..] {
            ["uv" | "poetry" | "go" | "bun", "run", ..] => &arguments[2..],
            ["npx", ..] => &arguments[1..],
            _ => &arguments[..],
        };
        match *rest {
            [program, script, ..] if INTERPRETERS.contains(&program) => Some(script),
            // A path alone may be a line of output.
            [script, ..] if script.starts_with("./") || script.starts_with("script") => {
                Some(script)
            }
            [script, ..] if arguments.len() > rest.len() => Some(script),
            _ => None,
        }
    }

    pub fn makes_files(&self) -> bool {
        let makers =
            ["cp", "mv", "touch", "mkdir", "tee", "ln", "chmod", ">", ">>", "-o", "--output"];
        self.words.iter().any(|(word, _)| makers.contains(word))
    }
}

/// In code blocks and code spans, in the order of the page.
pub(in crate::project) fn all<'a>(reading: &mut Reading<'a, '_>) -> Vec<Command<'a>> {
    let mut groups: Vec<Vec<Command>> = Vec::new();
    for fence in reading.passages.fences.iter().filter(|fence| fence.withheld.is_none()) {
        // A block that starts with `#!` shows a file, which is run wherever the reader puts it.
        let first = fence.lines.first().map(|line| reading.file.lines.slice(line.clone()));
        if !is_shell(fence) || first.is_some_and(|line| line.trim_start().starts_with("#!")) {
            continue;
        }
        let lead_in =
            fence.lead_in.and_then(|at| Sentence::all(at, &reading.passages.all[at]).last());
        let is_elsewhere =
            lead_in.is_some_and(|it| it.text().ends_with(':') && leads_elsewhere(&it.words));
        let place = if is_elsewhere { Place::Elsewhere } else { Place::Unsaid };
        let lines =
            fence.lines.iter().map(|range| (range.start, reading.file.lines.slice(range.clone())));
        // Where some lines have a prompt, the others are output.
        let has_prompts = lines.clone().any(|(_, line)| line.trim_start().starts_with("$ "));
        let lines = lines.filter(|(_, line)| !has_prompts || line.trim_start().starts_with("$ "));
        let commands = lines.flat_map(|(start, line)| {
            let place = &place;
            // A gap or a bracket parts a command from what is said of it.
            let indent = line.len() - line.trim_start().len();
            let end = ["  ", " ("].iter().filter_map(|gap| line[indent..].find(gap)).min();
            let commands = end.filter(|&at| at > 1).map_or(line, |at| &line[..indent + at]);
            split(commands, start).map(move |words| Command {
                words,
                text: line.trim(),
                heading: fence.heading,
                place: place.clone(),
            })
        });
        groups.push(commands.collect());
    }
    for sentence in reading.sentences(|passage| !passage.code.is_empty()) {
        let passage = sentence.passage;
        for code in passage.code.iter().filter(|code| sentence.range.contains(&code.start)) {
            let line = passage.text.get(code.clone()).filter(|line| line.contains(' '));
            let commands =
                line.into_iter().flat_map(|line| split(line, code.start)).map(|words| Command {
                    words: words
                        .into_iter()
                        .map(|(word, range)| (word, passage.source(range)))
                        .collect(),
                    text: sentence.text(),
                    heading: passage.heading,
                    place: place_of_span(reading, &sentence, code.start),
                });
            groups.push(commands.collect());
        }
    }
    groups.retain(|group| !group.is_empty());
    groups.sort_by_key(|group| group.first().and_then(|it| Some(it.words.first()?.1.start)));
    follow(reading, &mut groups);
    groups.into_iter().flatten().collect()
}

fn leads_elsewhere(words: &[Token]) -> bool {
    let is_place = |(_, rest): (_, &[Token])| {
        rest.after(&["there"]).is_some_and(|it| it.after(&["is", "are"]).is_none())
    };
    words.has(ELSEWHERE) || cuts(words).any(is_place)
}

fn place_of_span(reading: &mut Reading, sentence: &Sentence, start: usize) -> Place {
    // "Inside the `other/repo` directory:"
    let lead_ins = reading.passages.lead_ins(sentence.passage);
    let is_inside_another = lead_ins.into_iter().any(|text| {
        let words = words(text);
        let folder = words.after(&["inside", "in", "from"]).map(|it| it.skipping(&["the"]));
        matches!(folder, Some([name, noun, ..]) if noun.is_any(&["directory", "folder", "repository", "repo"])
            && name.kind == tokens::Kind::Code
            && enter(reading, &Place::Unsaid, name.text) == Place::Elsewhere)
    });
    let at = sentence.words.partition_point(|word| word.range.end <= start);
    let near = |before: usize, after: usize| {
        &sentence.words[at.saturating_sub(before)..sentence.words.len().min(at + 1 + after)]
    };
    if leads_elsewhere(near(16, 6))
        || is_inside_another
        || is_not_here(&sentence.words)
        || near(5, 2).has(SAMPLING)
    {
        Place::Elsewhere
    } else {
        Place::Unsaid
    }
}

/// A `cd` holds to the end of its block, but after `cd web && make` the next line may well start
/// afresh. Leaving the repository holds to the end of the section.
fn follow(reading: &mut Reading, groups: &mut [Vec<Command>]) {
    let (mut place, mut section) = (Place::Unsaid, None);
    for group in groups {
        let heading = group.first().and_then(|command| command.heading);
        if std::mem::replace(&mut section, heading) != heading || matches!(place, Place::Folder(_))
        {
            place = Place::Unsaid;
        }
        let mut one_liner = None;
        for command in group {
            let has_ended = one_liner.take_if(|line| *line != command.text).is_some();
            if has_ended && matches!(place, Place::Folder(_)) {
                place = Place::Unsaid;
            }
            if command.words.first().is_some_and(|it| it.0 == "cd") && command.text.contains("&&") {
                one_liner = Some(command.text);
            }
            place = match command.arguments()[..] {
                ["git", "clone", ref rest @ ..] | ["gh", "repo", "clone", ref rest @ ..] => {
                    let is_ours = rest.iter().any(|address| is_checkout(reading, address));
                    if is_ours { Place::Clone } else { Place::Elsewhere }
                }
                ["cd" | "pushd", path, ..] => enter(reading, &place, path),
                ["npm" | "pnpm" | "yarn" | "bun", "create" | "init", ..] => Place::Elsewhere,
                _ => place,
            };
            if command.place != Place::Elsewhere {
                command.place = place.clone();
            }
        }
    }
}

/// With no name to go by, a clone is taken to be of this repository.
fn is_checkout(reading: &mut Reading, address: &str) -> bool {
    let name = address.trim_end_matches('/').trim_end_matches(".git");
    let name = folded(uri::split(name).1);
    address.contains('<') || name.len() > 1 && reading.names().resembles(&name)
}

fn enter(reading: &mut Reading, from: &Place, path: &str) -> Place {
    let current = match from {
        Place::Elsewhere => return Place::Elsewhere,
        Place::Folder(folder) => Some(folder.as_str()),
        Place::Unsaid | Place::Clone => None,
    };
    let bases = current.into_iter().chain(uri::ancestors(reading.file.uri));
    let mut folders = bases.filter_map(|base| uri::resolve(base, path));
    let is_named = path.contains(char::is_alphanumeric) && !path.starts_with('/');
    match folders.find(|folder| reading.inquiry.kind(folder) == Some(Kind::Folder)) {
        _ if *from == Place::Clone && !path.trim_end_matches('/').contains('/') => Place::Clone,
        Some(folder) if is_named => Place::Folder(folder),
        _ if !is_named && path.starts_with(['.', '-']) || is_checkout(reading, path) => {
            Place::Unsaid
        }
        _ => Place::Elsewhere,
    }
}

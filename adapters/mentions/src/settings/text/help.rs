//! Pasted `--help` output, and the help of a flag as its declaration has it.

use std::ops::Range;

use entailer_code::options::words;

use super::sentence;
use super::subject::Subject;
use crate::settings::entry::{Aspect, Entry, Label, Layout, Said, Spelling};
use crate::settings::owner::{Owner, Strength};
use crate::settings::value::Literal;

/// `lines` are the bytes of a code block in `text`.
pub(super) fn entries(text: &str, lines: &[Range<usize>], owner: &Owner) -> Vec<Entry> {
    let slice = |range: &Range<usize>| text.get(range.clone()).unwrap_or_default();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (mut entries, mut command) = (Vec::new(), Vec::new());
    let (mut at, mut before, mut lists_variables) = (0, "", false);
    while let Some(range) = lines.get(at) {
        let line = slice(range);
        at += 1;
        // Help that follows an error is part of a transcript, from whichever version had the error.
        if line.starts_with("Error: ") {
            break;
        }
        command = subcommand(line, before).unwrap_or(command);
        let is_continued = std::mem::replace(&mut before, line).ends_with(['\\', '^', '`']);
        if indent(line) == 0 && !line.is_empty() {
            let title = line.trim_end().to_lowercase();
            lists_variables = title.starts_with("environment") && title.split(' ').count() < 3;
        }
        let listed = || listed_variable(line, range.start).filter(|_| lists_variables);
        let opening = option(line, range.start).or_else(listed);
        let Some((label, usage)) = opening.filter(|_| !is_continued) else { continue };
        let goes_on = |next: &&Range<usize>| {
            let next = slice(next);
            next.trim().is_empty()
                || indent(next) > indent(line)
                    && (option(next, 0).is_none() || indent(next) > indent(line) + 4)
        };
        let (first, rest) = (range.start + usage..range.end, lines.iter().skip(at));
        let description =
            Vec::from_iter(std::iter::once(first).chain(rest.take_while(goes_on).cloned()));
        at += description.len() - 1;
        // A program prints the same help wherever it runs.
        let owner = owner.unconditional().with(Strength::Block, command.clone());
        let mut entry = Entry::new(vec![label], Layout::Help, owner.clone());
        describe(&mut entry, text, &description);
        if entry.description.contains(char::is_alphabetic) {
            entries.push(entry);
        }
        let variables = description.iter().filter_map(|line| variable(slice(line), line.start));
        entries.extend(variables.map(|it| {
            let mention = Entry::new(vec![it], Layout::Mention, owner.clone());
            Entry { description: "environment variable".into(), ..mention }
        }));
    }
    entries
}

/// The words after the program in `Usage: tool sub [OPTIONS]` or `$ tool sub --help`.
fn subcommand(line: &str, before: &str) -> Option<Vec<String>> {
    let is_usage = |line: &str| line.trim().eq_ignore_ascii_case("usage:");
    let usage =
        line.trim_start().split_at_checked("usage:".len()).filter(|(head, _)| is_usage(head));
    let asked =
        || line.strip_prefix("$ ").filter(|_| line.ends_with(" --help") || line.ends_with(" -h"));
    let command = usage.map(|(_, rest)| rest).or_else(asked).or(is_usage(before).then_some(line))?;
    let is_plain = |word: &&str| word.starts_with(char::is_lowercase) && !word.contains(['.', '/']);
    Some(command.split_whitespace().skip(1).take_while(is_plain).flat_map(words).collect())
}

/// The long name in a line that starts an option, and where the description starts in that line.
fn option(line: &str, start: usize) -> Option<(Label, usize)> {
    let rest = line.trim_start_matches([' ', '\t', '│']);
    if !rest.starts_with('-') || rest.starts_with("- ") || line.ends_with('\\') {
        return None;
    }
    let gaps = rest.match_indices("  ").chain(rest.match_indices('\t')).map(|(at, _)| at);
    // The longest option of a block may leave room for only one space.
    let starts_sentence =
        |&at: &usize| matches!(rest.as_bytes()[at..], [_, b'A'..=b'Z', b'a'..=b'z', ..]);
    let gaps = gaps.chain(rest.match_indices(' ').map(|(at, _)| at).filter(starts_sentence));
    let length = gaps.filter(|&at| at > 3).min().unwrap_or(rest.len());
    let usage = rest.split_at(length).0;
    let offset = usage.find("--").unwrap_or(0);
    let from = start + line.len() - rest.len() + offset;
    let mut label = Label::new(usage.split_at(offset).1, from..from)?;
    label.range.end += label.text.len();
    Some((label, line.len() - rest.len() + length))
}

/// The name that opens a line under "Environment:", and where its description starts.
fn listed_variable(line: &str, start: usize) -> Option<(Label, usize)> {
    let name = line.split_whitespace().next()?.trim_end_matches(':');
    let at = line.len() - line.trim_start().len();
    let label = Label::new(name, start + at..start + at + name.len())?;
    (label.spelling == Spelling::Variable && at > 0).then_some((label, at + name.len()))
}

/// The name in `[env: NAME=]`, `[env var: NAME]`, `[$NAME]` or `($NAME)`.
fn variable(line: &str, start: usize) -> Option<Label> {
    let rest = ["[env: ", "[env var: ", "[$", "($"].iter().find_map(|it| line.split_once(it))?.1;
    let (name, from) =
        (rest.split(['=', ']', ')', ';', ',']).next()?, start + line.len() - rest.len());
    Label::new(name, from..from + name.len()).filter(|it| it.spelling == Spelling::Variable)
}

/// The one default that these bytes of a source file give a flag, and where.
pub fn default_in_help(
    flag: &str,
    source: &str,
    help: Range<usize>,
) -> Option<(Literal, Range<usize>)> {
    let mut end = help.start;
    let lines = source.get(help)?.split_inclusive('\n').map(|line| {
        end += line.len();
        end - line.trim_start().trim_start_matches("///").len()..end
    });
    default_of(
        Label::spelled(Spelling::Flag, &format!("--{flag}"), 0..0),
        source,
        &Vec::from_iter(lines),
    )
}

/// The same, for the lines of a doc comment that describe a parameter.
pub fn default_in_lines(
    name: &str,
    source: &str,
    lines: &[Range<usize>],
) -> Option<(Literal, Range<usize>)> {
    default_of(Label::spelled(Spelling::Key, name, 0..0), source, lines)
}

fn default_of(
    label: Label,
    source: &str,
    lines: &[Range<usize>],
) -> Option<(Literal, Range<usize>)> {
    let mut entry = Entry::new(vec![label], Layout::Help, Owner::default());
    describe(&mut entry, source, lines);
    let [Said { aspect: Aspect::Default(literal), range, condition: None, .. }] = &entry.says[..]
    else {
        return None;
    };
    // A word may describe the default as well as be it.
    let literal = entry.unit().into_iter().fold(literal.clone(), Literal::counting);
    (!literal.is_word()).then(|| (literal, range.clone()))
}

/// Adds what these lines of `text`, taken as one paragraph, say of the entry.
pub(super) fn describe(entry: &mut Entry, text: &str, lines: &[Range<usize>]) {
    let (mut joined, mut starts) = (String::new(), Vec::new());
    for range in lines {
        let line = text.get(range.clone()).unwrap_or_default();
        let trimmed = line.trim_start();
        starts.push((joined.len(), range.end - trimmed.len()));
        joined.extend([trimmed.trim_end(), " "]);
    }
    let place = |at: usize| {
        let line = starts.partition_point(|&(start, _)| start <= at).saturating_sub(1);
        starts.get(line).map_or(0, |&(start, source)| source + at - start)
    };
    let remarks = sentence::remarks(&joined, &entry.labels);
    let own = remarks.iter().filter(|it| matches!(it.subject, Subject::Implied));
    let own = own.filter(|it| !it.is_one_of_several(&remarks));
    entry.says.extend(own.map(|it| it.said(&joined, |range| place(range.start)..place(range.end))));
    entry.describe(&joined);
}

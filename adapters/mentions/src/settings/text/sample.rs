//! Samples of YAML, TOML and types. As in an environment file, only their comments make claims.

use std::ops::Range;

use entailer_code::options::words;

use super::dotenv::drop_captions;
use super::help::describe;
use crate::settings::entry::{Aspect, Spelling};
use crate::settings::entry::{Entry, Label, Layout};
use crate::settings::owner::{Owner, Strength};

/// `lines` are the bytes of a code block in `text`.
pub(super) fn entries(text: &str, lines: &[Range<usize>], owner: &Owner) -> Vec<Entry> {
    let (mut entries, mut comments) = (Vec::new(), Vec::new());
    // The tables and keys around a line, each with its indentation.
    let mut outer: Vec<(Option<usize>, &str)> = Vec::new();
    for range in lines {
        let line = text.get(range.clone()).unwrap_or_default();
        let code = line.trim_start_matches([' ', '\t', '-']);
        let (start, indent) = (range.end - code.len(), Some(line.len() - code.len()));
        if let Some(comment) = code.strip_prefix('#') {
            // A key that is commented out takes the comments above it with it.
            match key_of(comment.trim_start())
                .filter(|key| !key.starts_with(char::is_uppercase) && *key != "default")
            {
                Some(_) => comments.clear(),
                None => comments.push(start + 1..range.end),
            }
            continue;
        }
        let mut description = std::mem::take(&mut comments);
        if code.starts_with('[') {
            outer = vec![(None, code)];
        }
        let Some(key) = key_of(code) else { continue };
        outer.retain(|(depth, _)| *depth < indent);
        description.extend(code.find(" #").map(|at| start + at + 2..range.end));
        let value = code[key.len()..].split(" #").next().unwrap_or_default();
        let value = value.trim().trim_start_matches([':', '=']);
        if let Some(label) = Label::new(key, start..start + key.len())
            .filter(|_| !value.is_empty() && !description.is_empty())
        {
            let blocks = outer.iter().flat_map(|(_, name)| words(name)).collect();
            let mut entry = Entry::new(
                vec![label],
                Layout::Mention,
                owner.clone().with(Strength::Block, blocks),
            );
            describe(&mut entry, text, &description);
            drop_captions(&mut entry, value);
            entries.extend((!entry.says.is_empty()).then_some(entry));
        }
        outer.push((indent, key));
    }
    entries
}

fn key_of(line: &str) -> Option<&str> {
    let key = line[..line.find([':', '='])?].trim_end();
    (!key.is_empty() && !key.contains(' ')).then_some(key)
}

/// The fields of a struct or an interface that is pasted with its comments.
pub(super) fn fields(text: &str, lines: &[Range<usize>], owner: &Owner) -> Vec<Entry> {
    let (mut entries, mut comments, mut holder) = (Vec::new(), Vec::new(), None);
    for range in lines {
        let code = text.get(range.clone()).unwrap_or_default().trim_start();
        let comment = code.trim_start_matches(['/', '*']);
        if comment.len() < code.len() {
            comments.push(range.end - comment.len()..range.end);
            continue;
        }
        let description = std::mem::take(&mut comments);
        let all = Vec::from_iter(
            code.split([' ', '\t', ':', '?'])
                .filter(|it| !matches!(*it, "" | "pub" | "export" | "readonly")),
        );
        match (&all[..], &holder) {
            (["type", name, "struct", ..] | ["struct" | "interface", name, ..], _) => {
                holder = Some(owner.clone().under(&format!("`{name}`")))
            }
            (["}", ..] | [.., "{"], _) => holder = None,
            ([name, _, ..], Some(holder)) => {
                let start = name.as_ptr().addr() - text.as_ptr().addr();
                let label = Label::spelled(Spelling::Key, name, start..start + name.len());
                let mut entry = Entry::new(vec![label], Layout::Item, holder.clone());
                describe(&mut entry, text, &description);
                entry.says.retain(|it| matches!(it.aspect, Aspect::Default(_)));
                entries.extend((!entry.says.is_empty()).then_some(entry));
            }
            _ => {}
        }
    }
    entries
}

//! Pasted help, as the command lines that it says there are.

use std::ops::Range;

use entailer_document::Fence;

use crate::commands::Command;

type Word<'a> = (&'a str, Range<usize>);

/// The program and the subcommands of a `Usage:` line, followed in turn by each entry below it.
pub fn lines<'a>(page: &'a str, fences: &[Fence]) -> Vec<Vec<Word<'a>>> {
    let word = |text: &'a str| {
        let start = text.as_ptr().addr() - page.as_ptr().addr();
        (text, start..start + text.len())
    };
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut all = Vec::new();
    for fence in fences {
        let (mut path, mut section, mut depth) = (Vec::new(), String::new(), None);
        for line in
            fence.lines.iter().map(|it| &page[it.clone()]).filter(|it| !it.trim().is_empty())
        {
            let (title, mut rest) = line
                .split_once(':')
                .filter(|it| !it.0.contains(['-', '[', '<']) && !it.0.trim().contains("  "))
                .unwrap_or(("", line));
            let is_usage = title.trim().eq_ignore_ascii_case("usage");
            if is_usage || !title.is_empty() && rest.trim().is_empty() {
                (section, depth) = (title.trim().to_lowercase(), None);
                path.retain(|_| !is_usage);
            } else {
                rest = line;
            }
            let mut words = rest.split([' ', '\t', ',', '=', '[']).filter(|it| !it.is_empty());
            if section == "usage" && path.is_empty() {
                path.extend(
                    rest.split_whitespace()
                        .take_while(|it| it.starts_with(char::is_lowercase))
                        .map(word),
                );
                continue;
            }
            let entry = match () {
                _ if path.is_empty() || rest.trim().is_empty() => None,
                _ if rest.trim_start().starts_with('-') => {
                    words.take(2).find(|it| it.starts_with("--"))
                }
                // A description goes on in lines that are indented further.
                _ if section.ends_with("commands")
                    && rest.trim().contains("  ")
                    && *depth.get_or_insert(indent(line)) == indent(line) =>
                {
                    words.next()
                }
                _ => None,
            };
            all.extend(entry.map(|it| path.iter().cloned().chain([word(it)]).collect()));
        }
    }
    all
}

/// Whether a line stands below a `Usage:` in its block, and reads as a sentence.
pub fn is_within(page: &str, command: &Command) -> bool {
    let before = page.get(command.block..command.words[0].1.start).unwrap_or_default();
    command.text.ends_with(['.', ',']) && before.contains("Usage:")
}

//! Shell commands as docs show them: with prompts, output, placeholders and remarks.

use std::cell::RefCell;
use std::ops::Range;

use entailer_base::uri;
use tree_sitter::{Node, Parser};

use crate::Fence;

#[rustfmt::skip]
const SHELLS: &[&str] = &[
    "", "sh", "bash", "zsh", "fish", "shell", "console", "terminal", "shell-session", "shellsession",
    "sh-session", "shell-script", "powershell", "pwsh", "cmd", "text", "txt",
];

/// A longer line is data.
const MOST_BYTES: usize = 4096;

/// With its bytes.
pub type Word<'t> = (&'t str, Range<usize>);

/// A simple command.
#[derive(Debug, Default)]
pub struct Simple<'t> {
    /// The program and its arguments.
    pub words: Vec<Word<'t>>,
    /// The file that its output goes to.
    pub output: Option<Word<'t>>,
}

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new({
        let mut parser = Parser::new();
        // Without a grammar it parses nothing, which any test of a command would show.
        let _ = parser.set_language(&tree_sitter_bash::LANGUAGE.into());
        parser
    });
}

pub fn is_shell(fence: &Fence) -> bool {
    uri::is_one_of(fence.language(), SHELLS)
}

/// The commands of a code block. Each line is parsed by itself, since much that stands in such a
/// block is not shell, and one stray quote would swallow the rest.
pub fn in_block<'t>(text: &'t str, fence: &Fence) -> Vec<Simple<'t>> {
    let line = |range: &Range<usize>| text.get(range.clone()).unwrap_or_default();
    let is_prompted = |range: &Range<usize>| line(range).trim_start().starts_with("$ ");
    // Where some lines have a prompt, the others are output.
    let has_prompts = fence.lines.iter().any(is_prompted);
    let (mut commands, mut terminator) = (Vec::new(), None);
    for lines in fence.lines.chunk_by(|first, _| line(first).trim_end().ends_with('\\')) {
        let first = line(&lines[0]);
        if terminator.is_some() {
            terminator.take_if(|it| *it == first.trim());
        } else if !has_prompts || is_prompted(&lines[0]) {
            commands.extend(parse(text, lines));
            // The document that follows is not there to be parsed.
            let (command, rest) = first.split_once("<<").unwrap_or_default();
            let name = rest.split_whitespace().next().filter(|_| !command.trim().is_empty());
            terminator = name.map(|it| it.trim_matches(['-', '"', '\'']));
            terminator.take_if(|it| !it.starts_with(char::is_uppercase));
        }
    }
    commands
}

/// The commands of one line, which may go on in further `lines` of `text`.
pub fn parse<'t>(text: &'t str, lines: &[Range<usize>]) -> Vec<Simple<'t>> {
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Vec::new() };
    let Some(source) = masked(text, lines).filter(|_| last.end - first.start <= MOST_BYTES) else {
        return Vec::new();
    };
    let Some(tree) = PARSER.with_borrow_mut(|parser| parser.parse(&source, None)) else {
        return Vec::new();
    };
    let word = |node: Node| {
        let range = first.start + node.start_byte()..first.start + node.end_byte();
        Some((text.get(range.clone())?, range))
    };
    let (mut commands, mut pending) = (Vec::<Simple>::new(), vec![tree.root_node()]);
    while let Some(node) = pending.pop() {
        let mut cursor = node.walk();
        match node.kind() {
            "command" => {
                let name = node.child_by_field_name("name").filter(|it| !it.is_missing());
                let all =
                    name.into_iter().chain(node.children_by_field_name("argument", &mut cursor));
                let is_prefix = |(word, _): &Word| {
                    matches!(*word, "sudo" | "time" | "env") || word.contains('=')
                };
                commands.push(Simple {
                    words: all.filter_map(word).skip_while(is_prefix).collect(),
                    output: None,
                });
            }
            "file_redirect" if node.child(0).is_some_and(|it| it.kind().starts_with('>')) => {
                let output = node.child_by_field_name("destination").and_then(word);
                commands.last_mut().into_iter().for_each(|it| it.output = output.clone());
            }
            _ => pending.extend(Vec::from_iter(node.named_children(&mut cursor)).into_iter().rev()),
        }
    }
    commands.retain(|command| !command.words.is_empty());
    commands
}

/// The lines as a shell would take them, with each byte in its place. `None` if no command can
/// start so.
fn masked(text: &str, lines: &[Range<usize>]) -> Option<Vec<u8>> {
    let start = lines.first()?.start;
    let first = text.get(lines.first()?.clone())?;
    let command = first.trim_start_matches(|c: char| c.is_whitespace() || "$>%❯➜".contains(c));
    let program = command.split([' ', '\t', '=']).next()?.trim_start_matches('(');
    let is_a_name = |c: char| c.is_ascii_alphanumeric() || "._-/~+".contains(c);
    (program.chars().all(is_a_name) && program.starts_with(|c: char| c != '-' && is_a_name(c)))
        .then_some(())?;

    let mut source = vec![b' '; lines.last()?.end - start];
    let unprompted = start + first.len() - command.len()..start + first.len();
    for range in [&unprompted].into_iter().chain(&lines[1..]) {
        let line = text.get(range.clone())?.trim_end();
        let line = without_remark(line).strip_suffix('\\').unwrap_or(without_remark(line));
        let bytes = &mut source[range.start - start..][..line.len()];
        bytes.copy_from_slice(line.as_bytes());
        placeholders(line).for_each(|range| bytes[range].fill(b'_'));
    }
    Some(source)
}

/// A bracket or a gap parts a command from what is said of it.
fn without_remark(line: &str) -> &str {
    let indent = line.len() - line.trim_start().len();
    let is_remark = |&at: &usize| {
        let (before, rest) = (line[..at].trim_end(), line[at..].trim_start());
        let is_argument =
            rest.starts_with(['-', '"', '\'', '$', '\\', '&', '|']) && !rest.starts_with("- ");
        let is_aside = rest.starts_with('(') && !before.ends_with(['&', '|', ';']);
        is_aside || line[at..].starts_with("  ") && !is_argument
    };
    let mut gaps = line
        .match_indices(' ')
        .map(|(at, _)| at)
        .filter(|&at| at > indent && !line[..at].ends_with(' '));
    &line[..gaps.find(is_remark).unwrap_or(line.len())]
}

/// `<the name>` is one word, and no redirection.
fn placeholders(line: &str) -> impl Iterator<Item = Range<usize>> {
    line.match_indices('<').filter_map(|(at, _)| {
        let inner = line[at + 1..].split_inclusive(['>', '<']).next()?.strip_suffix('>')?;
        (inner.starts_with(char::is_alphanumeric) && !inner.ends_with(' '))
            .then(|| at..at + inner.len() + 2)
    })
}

#[cfg(test)]
#[test]
fn a_line_gives_its_simple_commands() {
    for (line, expected) in [
        ("$ CI=1 sudo make -j4 test 2>&1 | tee log # slow", "make,-j4,test tee,log"),
        (
            "(cd web && npm run build); echo 'a; b' > out.txt",
            "cd,web npm,run,build echo,'a; b'>out.txt",
        ),
        ("make push <the image> --tag=\"a b\"", "make,push,<the image>,--tag=\"a b\""),
        ("npm run dev    Starts it", "npm,run,dev"),
        ("make lint (needs Go)", "make,lint"),
        ("├── src", ""),
    ] {
        let show = |it: &Simple| {
            let words = Vec::from_iter(it.words.iter().map(|word| word.0)).join(",");
            it.output.iter().fold(words, |words, file| format!("{words}>{}", file.0))
        };
        let found =
            Vec::from_iter(parse(line, std::slice::from_ref(&(0..line.len()))).iter().map(show));
        assert_eq!(found.join(" "), expected);
    }
}

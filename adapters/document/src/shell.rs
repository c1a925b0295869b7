//! Shell commands as docs show them.

use std::ops::Range;

use entailer_base::uri;

use crate::markdown::Fence;

#[rustfmt::skip]
const SHELLS: &[&str] = &[
    "", "sh", "bash", "zsh", "fish", "shell", "console", "terminal", "shell-session", "shellsession",
    "sh-session", "shell-script", "powershell", "pwsh", "cmd", "text", "txt",
];

pub fn language(fence: &Fence) -> &str {
    fence.info.split([' ', ',', '{']).next().unwrap_or_default()
}

pub fn is_shell(fence: &Fence) -> bool {
    uri::is_one_of(language(fence), SHELLS)
}

/// The simple commands of a line that starts at `start`, without prompts and variables. The line
/// may go on after a backslash.
pub fn split(line: &str, start: usize) -> impl Iterator<Item = Vec<(&str, Range<usize>)>> {
    let mut commands = vec![Vec::new()];
    let (mut end, mut is_quoted) = (start, false);
    for piece in line.split_inclusive([' ', '\t', '\n', ';']) {
        let at = end;
        end += piece.len();
        let word = piece.trim_end_matches([' ', '\t', '\n', ';']);
        let was_quoted = is_quoted;
        is_quoted ^= word.matches(['"', '\'']).count() % 2 == 1;
        let Some(current) = commands.last_mut().filter(|_| !was_quoted) else { continue };
        let is_prefix = word.chars().all(|c| "$>%❯➜".contains(c))
            || matches!(word, "sudo" | "time" | "env")
            || word.contains('=');
        match word {
            _ if word.starts_with('#') => break,
            "&&" | "||" | "|" | "&" => commands.push(Vec::new()),
            _ if matches!(word, "" | "\\") || current.is_empty() && is_prefix => {}
            _ => {
                let bare = word.trim_start_matches('(');
                let at = at + word.len() - bare.len();
                let bare = bare.trim_end_matches(')');
                current.push((bare, at..at + bare.len()));
            }
        }
        if piece.ends_with(';') {
            commands.push(Vec::new());
        }
    }
    commands.into_iter().filter(|words| !words.is_empty())
}

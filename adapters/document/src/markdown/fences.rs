//! The lines that open and close code blocks.

/// The fence that this line opens, after any marks of quotes and lists.
pub(super) fn opening_fence(content: &str) -> Option<&str> {
    let text = content.trim_start_matches(|c: char| c.is_ascii_digit() || ">-*+.) \t".contains(c));
    fence_of(text).filter(|fence| !(fence.starts_with('`') && text[fence.len()..].contains('`')))
}

fn fence_of(text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    text.get(..text.len() - text.trim_start_matches(mark).len()).filter(|run| run.len() >= 3)
}

pub(super) fn closes(fence: &str, content: &str) -> bool {
    let marks = content.trim_start_matches(['>', ' ', '\t']);
    marks.starts_with(fence) && fence_of(marks) == Some(marks)
}

/// A sample of Markdown often has code blocks of its own, in fences no shorter than its `opening`.
/// CommonMark ends it at the first, and its author at the last. This gives the length of what
/// follows the opening, up to the closing line that the author meant.
pub(super) fn length_of_sample(opening: &str, rest: &str) -> Option<usize> {
    const MOST_LINES: usize = 300;
    let fence = fence_of(opening)?;
    matches!(opening[fence.len()..].trim(), "markdown" | "md").then_some(())?;
    let (mut length, mut is_inner) = (0, false);
    // A wrong guess must never hide a claim block.
    let has_marker =
        |line: &str| line.as_bytes().windows(8).any(|it| it.eq_ignore_ascii_case(b"entailer"));
    let lines = rest.split_inclusive('\n').take(MOST_LINES);
    for line in lines.take_while(|line| !has_marker(line)) {
        let content = line.trim();
        match closes(fence, content) {
            true if !is_inner => return Some(length),
            true => is_inner = false,
            false => is_inner |= content.starts_with(fence),
        }
        length += line.len();
    }
    None
}

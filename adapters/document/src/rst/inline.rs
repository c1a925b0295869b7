//! Literals, roles and links within a paragraph.

use crate::lines::until;
use crate::sink::Sink;
use crate::sphinx::{self, titled};

pub(super) fn inline(sink: &mut Sink, mut text: &str) {
    while let Some(at) = text.find(['`', '*']) {
        let (before, rest) = text.split_at(at);
        text = span(sink, before, rest).unwrap_or_else(|| {
            // Emphasis is dropped, and a product is kept.
            let after = rest.trim_start_matches(&rest[..1]);
            let is_a_word = before.ends_with(' ') && after.starts_with(' ');
            sink.words(if is_a_word { &text[..text.len() - after.len()] } else { before });
            after
        });
    }
    sink.words(text);
}

/// Returns what follows the span that `rest` opens with.
fn span<'a>(sink: &mut Sink, before: &'a str, rest: &'a str) -> Option<&'a str> {
    if let Some(literal) = rest.strip_prefix("``") {
        let (code, after) = until(literal, "``")?;
        sink.words(before);
        sink.code(code);
        return Some(after);
    }
    let (content, after) = until(rest.strip_prefix('`')?, "`")?;
    let words = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || ":_-+".contains(c));
    if let Some(role) = before[words.len()..].strip_prefix(':').and_then(|it| it.strip_suffix(':'))
    {
        sink.words(words);
        sphinx::role(sink, role, content);
        return Some(after);
    }
    sink.words(before);
    match (after.starts_with('_'), titled(content)) {
        (true, (Some(words), target)) if !target.ends_with('_') && !target.contains('\n') => {
            sink.link(target, |sink| sink.words(words))
        }
        (true, (words, target)) => sink.words(words.unwrap_or(target)),
        (false, _) => sink.code(content),
    }
    Some(after.trim_start_matches('_'))
}

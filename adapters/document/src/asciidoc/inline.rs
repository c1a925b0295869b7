//! Code spans, cross references and macros within a paragraph.

use super::Parser;
use crate::Role;
use crate::lines::until;
use crate::sink::Sink;

impl Parser<'_> {
    pub(super) fn inline(&self, sink: &mut Sink, text: &str) {
        let (mut written, mut at) = (0, 0);
        while let Some(next) = text[at..].find(['`', '<', '[', '*']).map(|it| at + it) {
            at = next + 1;
            if let Some(after) = self.span(sink, &text[written..next], &text[next..]) {
                (written, at) = (text.len() - after.len(), text.len() - after.len());
            }
        }
        sink.words(&text[written..]);
    }

    /// Returns what follows the span that `rest` opens with.
    fn span<'t>(&self, sink: &mut Sink, before: &'t str, rest: &'t str) -> Option<&'t str> {
        if let Some(after) = rest.strip_prefix('*') {
            sink.words(Some(before).filter(|it| !(it.ends_with(' ') && rest.starts_with("* ")))?);
            return Some(after);
        }
        if rest.starts_with('`') {
            let mark = if rest.starts_with("``") { "``" } else { "`" };
            let (code, after) = until(&rest[mark.len()..], mark)?;
            sink.words(before);
            sink.code(code.strip_prefix('+').and_then(|it| it.strip_suffix('+')).unwrap_or(code));
            return Some(after);
        }
        if let Some((inner, after)) = rest.strip_prefix("<<").and_then(|it| until(it, ">>")) {
            let (target, words) = inner.split_once(',').unwrap_or((inner, inner));
            sink.words(before);
            self.cross_reference(sink, target.trim());
            sink.words(words);
            return Some(after);
        }
        if let Some((label, after)) = rest.strip_prefix("[[").and_then(|it| until(it, "]]")) {
            sink.outline
                .labels
                .extend(label.trim_start_matches('[').split(',').next().map(String::from));
            sink.words(before);
            return Some(after);
        }
        let tail = &before[before.floor_char_boundary(before.len().saturating_sub(1024))..];
        let call = tail.rsplit([' ', '\n', '(']).next().filter(|_| rest.starts_with('['))?;
        let ((name, target), (words, after)) = (call.split_once(':')?, until(&rest[1..], "]")?);
        sink.words(&before[..before.len() - call.len()]);
        match name {
            "link" | "http" | "https" => {
                sink.link(if name == "link" { target } else { call }, |sink| sink.words(words));
                return Some(after);
            }
            "xref" => self.cross_reference(sink, target),
            "image" => self.refer(sink, Role::File, target),
            "anchor" => sink.outline.labels.push(target.into()),
            _ => {}
        }
        sink.words(words);
        Some(after)
    }

    /// `label`, `page.adoc` or `page.adoc#label`.
    fn cross_reference(&self, sink: &mut Sink, target: &str) {
        match target.split_once('#') {
            Some((page, label)) => {
                self.refer(sink, Role::Page, page);
                self.refer(sink, Role::Label, label);
            }
            None => self.refer(
                sink,
                if target.ends_with(".adoc") { Role::Page } else { Role::Label },
                target,
            ),
        }
    }
}

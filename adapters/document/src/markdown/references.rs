//! What MyST and the plugins of MkDocs look up: roles, directives, `:::` and snippets.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use crate::sink::Sink;
use crate::{Role, rst, sphinx};

/// Returns whether the event is a role or a directive, and has been passed on as what it means.
pub(super) fn take(sink: &mut Sink, event: &Event, range: &Range<usize>) -> bool {
    let Some(written) = sink.page.get(range.clone()) else { return false };
    match event {
        Event::Code(_) => {
            let before = &sink.page
                [sink.page.floor_char_boundary(range.start.saturating_sub(16))..range.start];
            let role = before.strip_suffix('}').and_then(|it| it.rsplit_once('{')).map(|it| it.1);
            let role = role.filter(|it| {
                !it.is_empty() && it.chars().all(|c| c.is_ascii_lowercase() || c == ':')
            });
            role.map(|it| sphinx::role(sink, it, written.trim_matches('`'))).is_some()
        }
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if info.starts_with('{') => {
            let mut lines = written.lines();
            let head = lines.next().and_then(|it| it.split_once('{')?.1.split_once('}'));
            let (Some((name, argument)), Some(_)) = (head, lines.next_back()) else { return false };
            let (argument, body) = (argument.trim(), Vec::from_iter(lines));
            if name == "eval-rst" {
                // Its prose is in a block of code to every other reader.
                let mut inner = Sink::new(sink.page, None);
                inner.scope = std::mem::take(&mut sink.scope);
                rst::read(&mut inner, &body);
                sink.outline.references.append(&mut inner.outline.references);
                sink.outline.labels.append(&mut inner.outline.labels);
                sink.scope = inner.scope;
            }
            sphinx::directive(sink, name, argument, &body);
            let is_code = name.starts_with("code") || name == "sourcecode";
            is_code
                .then(|| {
                    sink.take(
                        &Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(argument.into()))),
                        range,
                    )
                })
                .is_some()
        }
        _ => false,
    }
}

pub(super) fn scan(sink: &mut Sink, text: &str) {
    let mut fence = None;
    for line in text.lines().map(str::trim) {
        let snippet = line
            .trim_start_matches(['#', ' '])
            .strip_prefix("--8<-- \"")
            .and_then(|it| it.split(['"', ':']).next());
        match fence {
            Some((opening, _)) if super::fences::closes(opening, line) => fence = None,
            // A sample of Markdown only shows how it is done.
            Some((_, true)) => {}
            _ if let Some(path) = snippet => sink.refer(Role::File, path),
            Some(_) => {}
            None if let Some(opening) = super::fences::opening_fence(line) => {
                fence = Some((opening, line.contains("md") || line.contains("markdown")))
            }
            None if let Some(path) =
                line.strip_prefix("::: ").filter(|it| it.contains('.') && !it.contains(' ')) =>
            {
                sink.refer(Role::Imported, path)
            }
            None => sink.outline.labels.extend(
                line.strip_prefix('(').and_then(|it| it.strip_suffix(")=")).map(String::from),
            ),
        }
    }
}

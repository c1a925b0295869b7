//! Jupyter notebooks: a cell is Markdown or a sample, and its outputs say nothing.

use std::ops::Range;

use entailer_base::data::Node;

use crate::sink::Sink;
use crate::{Format, markdown};

pub(crate) fn read(sink: &mut Sink, text: &str) {
    let Ok(root) = Node::from_json(text) else { return };
    let language = [["metadata", "language_info", "name"], ["metadata", "kernelspec", "language"]]
        .iter()
        .find_map(|it| root.at(it)?.text());
    for cell in root.at(&["cells"]).into_iter().flat_map(Node::items) {
        sink.outline.cells.push(cell.range.start);
        let Some(source) = cell.at(&["source"]) else { continue };
        let strings =
            if source.text().is_some() { std::slice::from_ref(source) } else { source.items() };
        let lines = Vec::from_iter(
            strings
                .iter()
                .filter_map(|it| text.get(it.range.start + 1..it.range.end.checked_sub(1)?))
                .flat_map(lines),
        );
        match cell.at(&["cell_type"]).and_then(Node::text) {
            Some("markdown") => {
                let ranges = Vec::from_iter(lines.iter().map(|it| sink.range(it)));
                let Some(first) = ranges.first() else { continue };
                markdown::read(sink, &in_place(text, &ranges), first.start, Format::Notebook);
            }
            Some("code") => {
                // The kernel, and not the language, runs these.
                let code =
                    Vec::from_iter(lines.into_iter().filter(|it| !it.starts_with(['%', '!'])));
                code.first()
                    .into_iter()
                    .for_each(|at| sink.fence(language.unwrap_or("python"), at, &code));
            }
            _ => {}
        }
    }
}

/// The lines of a JSON string, as it is written.
fn lines(mut string: &str) -> Vec<&str> {
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(next) = string.get(at..).and_then(|it| it.find('\\')).map(|it| at + it) {
        at = next + 2;
        if string[next + 1..].starts_with('n') {
            all.push(&string[..next]);
            (string, at) = (&string[at..], 0);
        }
    }
    all.extend(Some(string).filter(|it| !it.is_empty()));
    all
}

/// The lines, each as far from the first as in `text`. What JSON has between them becomes spaces.
fn in_place(text: &str, lines: &[Range<usize>]) -> String {
    let mut plain = String::new();
    for (at, line) in lines.iter().enumerate() {
        plain += &text[line.clone()].replace("\\\"", " \"");
        plain += &" ".repeat(lines.get(at + 1).map_or(0, |next| next.start - line.end - 1));
        plain.push('\n');
    }
    plain
}

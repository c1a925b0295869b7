//! What the indentation of a source file shows, so that a parse can leave parts of it out.

use std::ops::Range;

use crate::Language;

/// Python's scanner looks ahead through a run of comments anew from each of them.
const LONG_RUN: usize = 32;

/// Each line with the byte at which it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split_inclusive('\n').map(|it| (it.as_ptr().addr() - text.as_ptr().addr(), it))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// The lines within each function that is laid out as formatters do it, without its first and last.
pub fn bodies(language: Language, text: &str) -> Vec<Range<usize>> {
    let (mut found, mut lines) = (Vec::new(), lines(text).peekable());
    while let Some((_, head)) = lines.next() {
        if !opens_a_function(language, head) {
            continue;
        }
        let is_within =
            |line: &str| line.trim_ascii().is_empty() || indentation(line) > indentation(head);
        let opener = if language == Language::Python { ':' } else { '{' };
        // Its parameters may stand a line each.
        let mut last = head;
        if head.trim_ascii_end().ends_with('(') {
            while lines.next_if(|it| is_within(it.1)).is_some() {}
            last =
                lines.next_if(|it| it.1.trim_ascii_start().starts_with(')')).map_or("", |it| it.1);
        }
        let Some(&(start, _)) = lines.peek().filter(|_| last.trim_ascii_end().ends_with(opener))
        else {
            continue;
        };
        while lines.next_if(|it| is_within(it.1)).is_some() {}
        let (end, next) = lines.peek().copied().unwrap_or((text.len(), ""));
        let is_closed = opener == ':' || next.trim_ascii_start().starts_with('}');
        found.extend((is_closed && leaves_nothing_open(&text[start..end])).then_some(start..end));
    }
    found
}

fn opens_a_function(language: Language, line: &str) -> bool {
    let mut words = line.trim_ascii_start().split(' ');
    let first =
        words.find(|it| !matches!(*it, "async" | "export" | "const") && !it.starts_with("pub"));
    match language {
        Language::Go => line.starts_with("func "),
        Language::Python => first == Some("def"),
        Language::Rust => first == Some("fn"),
        _ => language.is_script() && first == Some("function"),
    }
}

/// A string or a comment that goes on may have lines at any indentation.
fn leaves_nothing_open(body: &str) -> bool {
    let count = |mark: &str| memchr::memmem::find_iter(body.as_bytes(), mark).count();
    ["`", "\"\"\"", "'''"].iter().all(|it| count(it) % 2 == 0)
        && [("/*", "*/"), ("r#\"", "\"#"), ("{", "}"), ("(", ")")]
            .iter()
            .all(|(a, b)| count(a) == count(b))
}

/// What to leave out of each long run of comments, so that it reads as one. If it is within a string
/// after all, that string is only the shorter.
pub(crate) fn comment_runs(text: &str) -> Vec<Range<usize>> {
    let is_a_comment = |line: &str| {
        line.trim_ascii_start().starts_with('#')
            && !line.contains("\"\"\"")
            && !line.contains("'''")
    };
    let (mut runs, mut lines) =
        (Vec::new(), lines(text).filter(|it| !it.1.trim_ascii().is_empty()).peekable());
    while let Some((start, first)) = lines.find(|it| is_a_comment(it.1)) {
        let rest = std::iter::from_fn(|| lines.next_if(|it| is_a_comment(it.1)));
        if let Some((LONG_RUN.., (end, last))) = rest.enumerate().last() {
            runs.push(start + indentation(first) + 1..end + indentation(last) + 1);
        }
    }
    runs
}

/// All but the `gaps`, which are in order.
pub fn outside(text: &str, gaps: &[Range<usize>]) -> impl Iterator<Item = Range<usize>> {
    let starts = [0].into_iter().chain(gaps.iter().map(|it| it.end));
    starts.zip(gaps.iter().map(|it| it.start).chain([text.len()])).map(|(start, end)| start..end)
}

/// The same, as a parser takes it.
pub(crate) fn around(text: &str, gaps: &[Range<usize>]) -> Vec<tree_sitter::Range> {
    let (mut row, mut counted) = (0, 0);
    let mut point = |at: usize| {
        row +=
            memchr::memchr_iter(b'\n', &text.as_bytes()[std::mem::replace(&mut counted, at)..at])
                .count();
        let line = memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |it| it + 1);
        tree_sitter::Point { row, column: at - line }
    };
    outside(text, gaps)
        .map(|Range { start: start_byte, end: end_byte }| tree_sitter::Range {
            start_byte,
            end_byte,
            start_point: point(start_byte),
            end_point: point(end_byte),
        })
        .collect()
}

#[cfg(test)]
#[test]
fn a_body_is_left_out_only_if_it_ends_where_it_seems_to() {
    let bodies = |language, text: &'static str| {
        Vec::from_iter(bodies(language, text).into_iter().map(|it| &text[it]))
    };
    assert_eq!(
        bodies(Language::Go, "func a(\n\tb int,\n) {\n\tc()\n}\nfunc d() {}\n"),
        ["\tc()\n"]
    );
    assert_eq!(bodies(Language::Python, "class A:\n  def b(self):\n    c\n  d = 1\n"), ["    c\n"]);
    assert!(bodies(Language::Go, "func a() {\n\ts := `\n}\n`\n}\n").is_empty());
    assert!(bodies(Language::Python, "def a():\n  \"\"\"\nb\"\"\"\n").is_empty());
}

//! The parts of a source file that a syntax error spoils. The rest is as good as any other file.

use std::ops::Range;

use tree_sitter::{Node, Tree};

/// Whole lines of each statement with an error. What recovery made of them is not to be trusted.
#[derive(Clone, Debug, Default)]
pub struct Spoilt {
    /// Bytes, in order and apart.
    ranges: Vec<Range<usize>>,
    text: String,
    /// That of the first error, from 1.
    pub line: Option<usize>,
}

impl Spoilt {
    pub(crate) fn of(tree: &Tree, source: &str) -> Self {
        let (root, mut found) = (tree.root_node(), Vec::new());
        let mut pending = Vec::from_iter(root.has_error().then(|| (root, root.byte_range())));
        while let Some((node, statement)) = pending.pop() {
            if node.is_error() || node.is_missing() {
                found.push((statement, node.start_position().row + 1));
                continue;
            }
            let (before, is_list) = (pending.len(), node == root || holds_statements(node));
            // An error in the head of a class or a function leaves its body alone.
            let body = node.child_by_field_name("body").filter(|it| holds_statements(*it));
            for child in node.children(&mut node.walk()).filter(Node::has_error) {
                let end = body.map(|it| it.start_byte()).filter(|&at| child.end_byte() <= at);
                let head = statement.start..end.unwrap_or(statement.end);
                pending.push((child, if is_list { child.byte_range() } else { head }));
            }
            // A hidden token may be missing.
            found.extend(
                (pending.len() == before).then(|| (statement, node.end_position().row + 1)),
            );
        }
        found.sort_unstable_by_key(|(range, _)| range.start);
        let mut spoilt = Self { line: found.iter().map(|it| it.1).min(), ..Self::default() };
        found.into_iter().for_each(|(range, _)| spoilt.add(range, source));
        spoilt
    }

    fn add(&mut self, range: Range<usize>, source: &str) {
        let done = self.ranges.last().map_or(0, |last| last.end);
        let Some(new) = source.get(done..range.end) else { return };
        let start = new.get(..range.start.saturating_sub(done)).and_then(|it| it.rfind('\n'));
        let last = done + new.trim_end().len();
        let end = source[last..].find('\n').map_or(source.len(), |at| last + at);
        let lines = start.map_or(done, |at| done + at).min(end)..end;
        self.text.extend([&source[lines.clone()], "\n"]);
        self.ranges.push(lines);
    }

    /// All of those lines, whose words are all that they could declare or use.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn touches(&self, bytes: &Range<usize>) -> bool {
        let next = self.ranges.partition_point(|range| range.end <= bytes.start);
        self.ranges.get(next).is_some_and(|range| range.start < bytes.end)
    }
}

fn holds_statements(node: Node) -> bool {
    const ENDINGS: [&str; 5] =
        ["block", "body", "declaration_list", "statement_list", "variant_list"];
    ENDINGS.iter().any(|ending| node.kind().ends_with(ending))
}

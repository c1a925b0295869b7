use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

use super::{Entry, MAX_DEPTH, Malformed, Node, Value};

/// How many nodes the aliases of one text may stand for. They share memory, but a walk pays.
const MAX_ALIASED: usize = 100_000;

/// A node, with its measures once its aliases are written out.
#[derive(Clone)]
struct Measured {
    node: Node,
    size: usize,
    height: usize,
}

/// A list or map whose end is still to come.
struct Open {
    start: usize,
    anchor: usize,
    /// In a map, keys and values by turns.
    children: Vec<Measured>,
}

pub(super) fn parse(text: &str) -> Result<Node, Malformed> {
    let mut offsets = Offsets { text, chars: 0, bytes: 0 };
    let mut open = Vec::<Open>::new();
    let mut anchors = FxHashMap::<usize, Measured>::default();
    let mut aliased = 0;
    for event in Parser::new_from_str(text) {
        let (event, span) = event
            .map_err(|error| Malformed::at(text, offsets.of(*error.marker()), error.info()))?;
        let range = offsets.of(span.start)..offsets.of(span.end);
        let (done, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if open.len() >= MAX_DEPTH {
                    return Err(Malformed::too_deep(text, range.start));
                }
                open.push(Open { start: range.start, anchor, children: Vec::new() });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(closed) = open.pop() else { continue };
                let anchor = closed.anchor;
                (closed.finish(event == Event::MappingEnd, text, range), anchor)
            }
            Event::Scalar(scalar, style, anchor, _) => {
                (Measured::scalar(&scalar, style, text, range), anchor)
            }
            Event::Alias(anchor) => {
                let fault = |message| Malformed::at(text, range.start, message);
                let mut target = anchors
                    .get(&anchor)
                    .ok_or_else(|| fault("this alias is inside its own anchor"))?
                    .clone();
                aliased += target.size;
                if aliased > MAX_ALIASED {
                    return Err(fault("the aliases stand for too many values"));
                }
                if open.len() + target.height > MAX_DEPTH {
                    return Err(Malformed::too_deep(text, range.start));
                }
                target.node.range = range;
                (target, 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, done.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(done),
            None => return Ok(done.node),
        }
    }
    Ok(Node { range: 0..0, value: Value::Bare("".into()) })
}

impl Measured {
    fn scalar(scalar: &str, style: ScalarStyle, text: &str, range: Range<usize>) -> Self {
        let written = text.get(range.clone()).unwrap_or_default();
        let (value, length) = match style {
            // The parser makes up a `~` for a value that is left out.
            ScalarStyle::Plain if scalar == "~" && written != "~" => (Value::Bare("".into()), 0),
            ScalarStyle::Plain => (Value::Bare(scalar.into()), written.len()),
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => {
                (Value::Quoted(scalar.into()), quoted_length(written))
            }
            _ => (Value::Quoted(scalar.into()), written.trim_end().len()),
        };
        Self { node: Node { range: range.start..range.start + length, value }, size: 1, height: 0 }
    }
}

/// The parser's span runs on past the closing quote, over any comment.
fn quoted_length(written: &str) -> usize {
    let mut bytes = written.bytes().enumerate().peekable();
    if let Some((_, quote @ (b'"' | b'\''))) = bytes.next() {
        while let Some((at, byte)) = bytes.next() {
            let is_escape = match quote {
                b'"' => byte == b'\\',
                _ => byte == quote && bytes.peek().is_some_and(|&(_, next)| next == quote),
            };
            if is_escape {
                bytes.next();
            } else if byte == quote {
                return at + 1;
            }
        }
    }
    written.len()
}

impl Open {
    fn finish(self, is_map: bool, text: &str, closer: Range<usize>) -> Measured {
        let Self { start, children, .. } = self;
        let size = 1 + children.iter().map(|child| child.size).sum::<usize>();
        let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
        // A block ends only where the next thing starts, which may be many comments later.
        let end = match text.get(closer.clone()).is_some_and(|it| it.starts_with([']', '}'])) {
            true => closer.start + 1,
            false => children.last().map_or(start, |child| child.node.range.end),
        };
        let nodes = children.into_iter().map(|child| child.node);
        let value = if is_map { map(nodes) } else { Value::List(nodes.collect()) };
        Measured { node: Node { range: start..end, value }, size, height }
    }
}

/// A key that is itself a list or a map gets an empty name.
fn map(mut nodes: impl Iterator<Item = Node>) -> Value {
    let (mut entries, mut merged) = (Vec::new(), Vec::new());
    while let (Some(key), Some(node)) = (nodes.next(), nodes.next()) {
        if matches!(&key.value, Value::Bare(name) if &**name == "<<") {
            let sources = std::iter::once(&node).chain(node.items());
            merged.extend(sources.flat_map(Node::entries).cloned());
        } else {
            let name = key.text().unwrap_or_default().into();
            entries.push(Entry { key: name, key_range: key.range, node });
        }
    }
    if !merged.is_empty() {
        let mut taken: FxHashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
        merged.retain(|entry| taken.insert(entry.key.clone()));
        entries.splice(..0, merged);
    }
    Value::Map(entries.into())
}

/// The parser counts characters. Its markers mostly advance, so a cursor turns them into bytes.
struct Offsets<'a> {
    text: &'a str,
    chars: usize,
    bytes: usize,
}

impl Offsets<'_> {
    fn of(&mut self, marker: Marker) -> usize {
        let (before, after) = self.text.split_at(self.bytes);
        for passed in after.chars().take(marker.index().saturating_sub(self.chars)) {
            (self.chars, self.bytes) = (self.chars + 1, self.bytes + passed.len_utf8());
        }
        for passed in before.chars().rev().take(self.chars.saturating_sub(marker.index())) {
            (self.chars, self.bytes) = (self.chars - 1, self.bytes - passed.len_utf8());
        }
        self.bytes
    }
}

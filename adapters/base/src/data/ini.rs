//! INI, which has no standard. No crate for it keeps the place of a key.

use super::{Entry, Node, Value};
use crate::lines::lines_with_ends;

pub(super) fn parse(text: &str) -> Node {
    let range = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let entry = |key: &str, value, written| Entry {
        key: key.into(),
        key_range: range(key),
        node: Node { range: range(written), value },
    };
    let mut sections = vec![(None, Vec::new())];
    for line in lines_with_ends(text).map(|it| it.1.trim()).filter(|it| !it.starts_with([';', '#']))
    {
        if let Some(name) = line.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            sections.push((Some(name), Vec::new()));
        } else if let (Some((key, value)), Some((_, entries))) =
            (line.split_once('='), sections.last_mut())
        {
            entries.push(entry(key.trim(), Value::Bare(value.trim().into()), value.trim()));
        }
    }
    let entries = sections.into_iter().flat_map(|(name, entries)| match name {
        Some(name) => vec![entry(name, Value::Map(entries.into()), name)],
        None => entries,
    });
    Node { range: 0..text.len(), value: Value::Map(entries.collect()) }
}

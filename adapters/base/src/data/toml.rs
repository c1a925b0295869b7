use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, MAX_DEPTH, Malformed, Node, Value};

pub(super) fn parse(text: &str) -> Result<Node, Malformed> {
    let table = DeTable::parse(text).map_err(|error| {
        Malformed::at(text, error.span().map_or(0, |span| span.start), error.message())
    })?;
    Ok(Node { range: 0..text.len(), value: map(text, table.get_ref(), 1)? })
}

fn node(text: &str, spanned: &Spanned<DeValue>, depth: usize) -> Result<Node, Malformed> {
    let range = spanned.span();
    if depth > MAX_DEPTH {
        return Err(Malformed::too_deep(text, range.start));
    }
    let value = match spanned.get_ref() {
        DeValue::String(string) => Value::Quoted(string.as_ref().into()),
        DeValue::Table(table) => map(text, table, depth + 1)?,
        DeValue::Array(items) => Value::List(
            items.iter().map(|item| node(text, item, depth + 1)).collect::<Result<_, _>>()?,
        ),
        _ => Value::Bare(text.get(range.clone()).unwrap_or_default().into()),
    };
    Ok(Node { range, value })
}

fn map(text: &str, table: &DeTable, depth: usize) -> Result<Value, Malformed> {
    let mut entries = Vec::with_capacity(table.len());
    for (key, value) in table.iter() {
        let node = node(text, value, depth)?;
        entries.push(Entry { key: key.get_ref().as_ref().into(), key_range: key.span(), node });
    }
    entries.sort_by_key(|entry| entry.key_range.start);
    Ok(Value::Map(entries.into()))
}

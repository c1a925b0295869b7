use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::{Entry, MAX_DEPTH, Malformed, Node, Value};

const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn parse(text: &str) -> Result<Node, Malformed> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &OPTIONS)
        .map_err(|error| Malformed::at(text, error.range().start, error.kind()))?;
    let value = parsed.value.ok_or_else(|| Malformed::at(text, text.len(), "expected a value"))?;
    node(text, &value, 0)
}

fn node(text: &str, value: &ast::Value, depth: usize) -> Result<Node, Malformed> {
    let range = bytes(value);
    if depth > MAX_DEPTH {
        return Err(Malformed::too_deep(text, range.start));
    }
    let inner = |value| node(text, value, depth + 1);
    let entry = |property: &ast::ObjectProp| {
        let node = node(text, &property.value, depth + 1)?;
        Ok(Entry { key: property.name.as_str().into(), key_range: bytes(&property.name), node })
    };
    let value = match value {
        ast::Value::StringLit(string) => Value::Quoted(string.value.as_ref().into()),
        ast::Value::Array(array) => {
            Value::List(array.elements.iter().map(inner).collect::<Result<_, _>>()?)
        }
        ast::Value::Object(object) => {
            Value::Map(object.properties.iter().map(entry).collect::<Result<_, _>>()?)
        }
        _ => Value::Bare(text.get(range.clone()).unwrap_or_default().into()),
    };
    Ok(Node { range, value })
}

fn bytes(ranged: &impl Ranged) -> Range<usize> {
    ranged.start()..ranged.end()
}

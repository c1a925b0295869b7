//! The value of an expression, where that is plain without running it.

use entailer_logic::{Dimension, Operator, Rational, Value};

use super::{Initial, environment};
use crate::syntax::{Call, Syntax};

const MAX_DEPTH: usize = 12;

/// These give back their receiver or their argument, in another type.
#[rustfmt::skip]
const CONVERSIONS: &[&str] = &[
    "to_string", "to_owned", "into", "from", "Some", "unwrap", "parse", "as_str", "int", "float",
    "str", "Path", "Number", "String", "parseInt", "parseFloat", "int32", "int64", "uint", "uint32",
    "uint64", "float64", "Duration", "Itoa", "toString",
];

/// Where the standard libraries keep them.
const NAMESPACES: &[&str] = &["pathlib", "strconv", "time", "Number"];

/// As `Duration::from_secs`, `timedelta(seconds=…)` and `time.Second` name them.
const UNITS: &[(&[&str], &str)] = &[
    (&["from_nanos", "time.Nanosecond"], "ns"),
    (&["from_micros", "microseconds", "time.Microsecond"], "us"),
    (&["from_millis", "ofMillis", "FromMilliseconds", "milliseconds", "time.Millisecond"], "ms"),
    (
        &[
            "from_secs",
            "from_secs_f32",
            "from_secs_f64",
            "ofSeconds",
            "FromSeconds",
            "seconds",
            "time.Second",
        ],
        "s",
    ),
    (&["from_mins", "ofMinutes", "FromMinutes", "minutes", "time.Minute"], "min"),
    (&["from_hours", "hours", "time.Hour"], "h"),
    (&["days"], "d"),
];

pub(crate) fn initial(node: Syntax) -> Initial {
    evaluate(node, 0).unwrap_or(Initial::Computed)
}

pub(super) fn text(text: &str) -> Initial {
    if text.is_empty() { Initial::Unset } else { Initial::Value(Value::Text(text.into())) }
}

fn evaluate(node: Syntax, depth: usize) -> Option<Initial> {
    let inner = |node| evaluate(node, depth + 1);
    let written = node.text();
    if depth > MAX_DEPTH {
        return None;
    }
    if let Some(string) = node.string() {
        return Some(text(string));
    }
    match written {
        "true" | "True" => return Some(text("true")),
        "false" | "False" => return Some(text("false")),
        "None" | "null" | "nil" | "undefined" | "..." => return Some(Initial::Unset),
        _ => {}
    }
    if let Some(unit) = unit(written).filter(|_| node.is_member()) {
        return Value::with_unit(&Rational::from_integer(1.into()), unit).map(Initial::Value);
    }
    match node.kind() {
        "integer_literal"
        | "float_literal"
        | "int_literal"
        | "integer"
        | "float"
        | "number"
        | "decimal_integer_literal"
        | "decimal_floating_point_literal"
        | "real_literal"
        | "number_literal" => number(written).map(Initial::Value),
        "identifier" | "scoped_identifier" | "constant" => Some(Initial::Named(written.into())),
        _ if node.is_member() => Some(Initial::Named(written.into())),
        "unary_expression" | "unary_operator" if written.starts_with('-') => {
            let operand = value(inner(*node.children().last()?)?)?;
            operand.apply(Operator::Multiply, &Value::number(-1)).map(Initial::Value)
        }
        "binary_expression" | "binary_operator" | "boolean_operator" => binary(node, depth),
        "closure_expression" => inner(node.field("body")?),
        "as_expression" | "satisfies_expression" | "type_cast_expression" => inner(node.first()?),
        "parenthesized_expression" | "block" | "literal_element" | "expression_list" => {
            let [only] = node.children()[..] else { return None };
            inner(only)
        }
        _ => call(&node.call()?, depth),
    }
}

fn call(call: &Call, depth: usize) -> Option<Initial> {
    let inner = |node| evaluate(node, depth + 1);
    let duration = |name, amount| {
        let amount = value(inner(amount)?)?.magnitude()?;
        Value::with_unit(&amount, unit(name)?).map(Initial::Value)
    };
    if let Some(name) = environment::name_read_by(call) {
        return environment::fallback_argument(call)
            .map_or(Some(Initial::Named(name.into())), inner);
    }
    // `config.String("port")` looks something up, and `base.Path("x")` joins two things.
    let is_free = call.receiver().is_none_or(|it| NAMESPACES.contains(&it.text()));
    match (call.method, &call.arguments[..]) {
        ("timedelta", [only]) => duration(only.field("name")?.text(), only.field("value")?),
        (method, [amount]) if unit(method).is_some() => duration(method, *amount),
        (method, []) if CONVERSIONS.contains(&method) => inner(call.receiver()?),
        ("parseInt", [operand, _]) if is_free => inner(*operand),
        (method, [operand]) if is_free && CONVERSIONS.contains(&method) => inner(*operand),
        (method, []) if call.callee.kind() == "identifier" || method.starts_with("default_") => {
            Some(Initial::Named(method.into()))
        }
        _ => None,
    }
}

fn binary(node: Syntax, depth: usize) -> Option<Initial> {
    let side = |name| evaluate(node.field(name)?, depth + 1);
    let operator = node.field("operator")?.text();
    if matches!(operator, "||" | "??" | "or") {
        let is_from_outside = super::has_any(node.field("left")?.text(), &["env"]);
        return side("right").filter(|_| is_from_outside);
    }
    let (left, right) = (value(side("left")?)?, value(side("right")?)?);
    let power = |base: &Value| {
        let exponent = i32::try_from(right.magnitude()?.to_integer()).ok()?;
        let base = base.magnitude().filter(|base| base.numer().bits() < 64)?;
        (0..64).contains(&exponent).then(|| Value::Quantity(base.pow(exponent), Dimension::Number))
    };
    let result = match operator {
        "*" => left.apply(Operator::Multiply, &right),
        "+" => left.apply(Operator::Add, &right),
        "-" => left.apply(Operator::Subtract, &right),
        "<<" => left.apply(Operator::Multiply, &power(&Value::number(2))?),
        "**" => power(&left),
        _ => None,
    };
    result.map(Initial::Value)
}

fn value(initial: Initial) -> Option<Value> {
    if let Initial::Value(value) = initial { Some(value) } else { None }
}

fn unit(name: &str) -> Option<&'static str> {
    UNITS.iter().find(|(names, _)| names.contains(&name)).map(|&(_, unit)| unit)
}

/// Only decimals: docs write a mode or a mask in too many ways to compare it.
fn number(written: &str) -> Option<Value> {
    let digits = written.split(['u', 'i', 'f', 'n', 'L', 'U']).next()?;
    let is_octal = digits.len() > 1 && digits.starts_with('0') && !digits.contains('.');
    let (digits, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let scale = Rational::from_integer(10.into()).pow(exponent.parse::<i8>().ok()?.into());
    let amount = Value::decimal(digits).filter(|_| !is_octal && digits.len() < 40)? * scale;
    Some(Value::Quantity(amount, Dimension::Number))
}

//! Python: argparse, click, typer, settings classes, defaults dictionaries and parameters.

use super::{Declaration, Initial, Kind, has_any, holds_settings, is_shouted, long_names};
use crate::syntax::{Call, Place, Syntax};
use entailer_logic::{Operator, Value};

pub(crate) fn read(place: Place, found: &mut Vec<Declaration>) {
    _ = match place.kind {
        "call" => call(place, found),
        "assignment" => assignment(place, found),
        "default_parameter" | "typed_default_parameter" => parameter(place, found),
        "typed_parameter" => annotated(place, found),
        "pair" | "keyword_argument" => pair(place, found),
        _ => None,
    };
}

fn call(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let call = place.node.call()?;
    match call.method {
        "add_argument" | "add_option" | "addoption" | "option" => {
            let owner = call.receiver().map_or("", |parser| subcommand(place, parser.text()));
            let flag = Declaration::new(Kind::Flag, "", place).within(owner);
            declare(
                &call,
                flag,
                later_default(place, &call).or(call.keyword("default")),
                None,
                found,
            );
        }
        "set_defaults" => found.extend(call.arguments.iter().filter_map(|argument| {
            let name = argument.field("name")?.text().replace('_', "-");
            // Where the flag is declared beside it, that has this default already.
            let is_beside = |it: &Call| {
                it.method == "add_argument"
                    && destination(it).is_some_and(|it| it.replace('_', "-") == name)
            };
            beside(place, &call).iter().all(|it| !is_beside(it)).then_some(())?;
            Some(Declaration::new(Kind::Flag, &name, place).defaulting(argument.field("value")))
        })),
        "get" | "pop" | "setdefault" if holds_settings(call.receiver()?.text()) => {
            let key = Declaration::new(Kind::Parameter, call.string(0)?, place);
            found.push(key.defaulting(Some(call.positional(1)?)));
        }
        _ => {}
    }
    Some(())
}

/// The other calls on the same parser, among the statements around this one.
fn beside<'a>(place: Place<'a, '_>, call: &Call<'a>) -> Vec<Call<'a>> {
    let block =
        place.ancestors().nth(1).map(|it| it.node).filter(|it| it.text().contains("set_defaults"));
    let calls = block
        .map(Syntax::children)
        .unwrap_or_default()
        .into_iter()
        .filter_map(|it| it.first()?.call());
    calls
        .filter(|it| it.receiver().map(Syntax::text) == call.receiver().map(Syntax::text))
        .collect()
}

/// The attribute that argparse stores a flag in.
fn destination(call: &Call) -> Option<String> {
    let long = || call.arguments.iter().find_map(|it| long_names(it.string()?).next());
    call.keyword("dest").and_then(Syntax::string).or_else(long).map(|it| it.replace('-', "_"))
}

/// What a later `set_defaults` gives it.
fn later_default<'a>(place: Place<'a, '_>, call: &Call<'a>) -> Option<Syntax<'a>> {
    let is_it = |it: &&Call| {
        it.method == "set_defaults"
            && (it.callee.range().start > place.node.range().end
                || call.keyword("default").is_none())
    };
    beside(place, call).iter().filter(is_it).rev().find_map(|it| it.keyword(&destination(call)?))
}

/// The name that `parser = commands.add_parser("name")` last gave it, or else its own.
fn subcommand<'a>(place: Place<'a, '_>, parser: &'a str) -> &'a str {
    let before = place.node.slice(0..place.node.range().start);
    let start = format!("{parser} = ");
    let is_whole = |at: usize| !before[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let found = before.rmatch_indices(&start).find(|(at, _)| is_whole(*at));
    let assigned = found.map_or("", |(at, _)| &before[at + start.len()..]);
    let arguments = assigned.split_once('(').filter(|(callee, _)| callee.ends_with("add_parser"));
    arguments.and_then(|(_, rest)| rest.split(['"', '\'']).nth(1)).unwrap_or(parser)
}

/// `implied` is the name of an option that spells out none.
fn declare(
    call: &Call,
    flag: Declaration,
    default: Option<Syntax>,
    implied: Option<&str>,
    found: &mut Vec<Declaration>,
) {
    let action = call.keyword("action").and_then(Syntax::string);
    let range = call.keyword("type").or_else(|| call.keyword("choices")).and_then(Syntax::call);
    let range = range.filter(|range| range.method.ends_with("Range"));
    let bound = |index, keyword| match &range {
        Some(range) => range.positional(index).or_else(|| range.keyword(keyword)),
        None => call.keyword(keyword),
    };
    let mut flag =
        flag.bounded([bound(0, "min"), bound(1, "max")]).explained_by(call.keyword("help"));
    // click takes a default for an answer, and argparse does not.
    flag.is_required = call.affirms("required")
        && (default.is_none() || call.method == "add_argument")
        && call.keyword("envvar").is_none();
    for (bound, (keyword, step)) in flag.bounds.iter_mut().zip([("min_open", 1), ("max_open", -1)])
    {
        if let Some(range) = range.as_ref().filter(|it| it.affirms(keyword)) {
            let moved = |(initial, at)| match initial {
                Initial::Value(value) if range.method == "IntRange" => {
                    Some((Initial::Value(value.apply(Operator::Add, &Value::number(step))?), at))
                }
                _ => None,
            };
            *bound = bound.take().and_then(moved);
        }
    }
    let choice = call.keyword("type").and_then(Syntax::call).filter(|it| it.method == "Choice");
    flag = flag.choosing(
        call.keyword("choices").or_else(|| choice?.positional(0)).and_then(Syntax::strings),
    );
    flag = match default {
        // What such a flag stores is the opposite of what its name says.
        _ if action == Some("store_false") => flag,
        None if action == Some("store_true") || call.affirms("is_flag") => flag.switch(false),
        default => flag.defaulting(default),
    };
    let spelled = call.arguments.iter().filter_map(|argument| argument.string());
    let names: Vec<_> = spelled.flat_map(|usage| long_names(usage).next()).collect();
    let implied = implied.filter(|_| names.is_empty());
    found.extend(names.into_iter().chain(implied).map(|name| flag.also(Kind::Flag, name)));
    let variable = call.keyword("envvar").and_then(Syntax::string);
    found.extend(variable.map(|name| flag.also(Kind::Variable, name)));
}

fn parameter(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let (name, value) = (place.node.field("name")?.text(), place.node.field("value")?);
    let is_option = |call: &Call| call.method == "Option";
    let (flag, kebab) = (Declaration::new(Kind::Flag, "", place), name.replace('_', "-"));
    let decorated = place.ancestors().nth(2).filter(|at| at.kind == "decorated_definition");
    if let Some(option) = value.call().filter(is_option) {
        let first = option.positional(0).filter(|first| !first.name().starts_with('-'));
        declare(&option, flag, option.keyword("default").or(first), Some(&kebab), found);
    } else if let Some(option) = annotation(place).filter(is_option) {
        declare(&option, flag, Some(value), Some(&kebab), found);
    } else if decorated
        .and_then(|at| at.node.first())
        .is_some_and(|it| it.text().contains(".command"))
    {
        found.push(flag.also(Kind::Flag, &kebab).defaulting(Some(value)));
    } else {
        found.push(with_field(flag.also(Kind::Parameter, name), place, Some(value)));
    }
    Some(())
}

/// `name: Annotated[int, Option()]`, with no default beside it.
fn annotated(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let option = annotation(place).filter(|call| call.method == "Option")?;
    let kebab = place.node.first()?.text().replace('_', "-");
    let flag =
        Declaration { initial: Initial::Computed, ..Declaration::new(Kind::Flag, "", place) };
    declare(&option, flag, None, Some(&kebab), found);
    Some(())
}

/// Takes the default and the bounds from a `Field(…)`, if there is one.
fn with_field(key: Declaration, place: Place, value: Option<Syntax>) -> Declaration {
    let is_field = |call: &Call| call.method.eq_ignore_ascii_case("field");
    let assigned = value.and_then(Syntax::call).filter(is_field);
    let plain = value.filter(|_| assigned.is_none());
    let Some(field) = assigned.or_else(|| annotation(place).filter(is_field)) else {
        return key.defaulting(value);
    };
    key.defaulting(plain.or_else(|| field.keyword("default")).or_else(|| field.positional(0)))
        .bounded([field.keyword("ge"), field.keyword("le")])
}

/// The call in `Annotated[int, typer.Option()]`.
fn annotation<'a>(place: Place<'a, '_>) -> Option<Call<'a>> {
    call_within(place.node.field("type")?, 0)
}

fn call_within(node: Syntax<'_>, depth: usize) -> Option<Call<'_>> {
    let children = if depth < 6 { node.children() } else { Vec::new() };
    node.call().or_else(|| children.into_iter().find_map(|child| call_within(child, depth + 1)))
}

fn assignment(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let name = place.node.field("left").filter(|left| left.kind() == "identifier")?.text();
    let value = place.node.field("right");
    (place.is_top_level() && (value.is_some() || annotation(place).is_some())).then_some(())?;
    let Some(class) = place.ancestors().find(|at| at.kind == "class_definition") else {
        found.push(Declaration::new(Kind::Constant, name, place).defaulting(value));
        return Some(());
    };
    // Users set no private attribute, whatever setting it is named like.
    (!name.starts_with('_') || is_shouted(name)).then_some(())?;
    let bases = class.node.field("superclasses").map_or("", Syntax::text);
    let is_settings = holds_settings(class.node.field("name")?.text())
        || holds_settings(bases)
        || bases.contains("BaseModel");
    let kind = match is_settings {
        _ if is_shouted(name) => Kind::Constant,
        true => Kind::Key,
        false => Kind::Parameter,
    };
    let key = with_field(Declaration::new(kind, name, place), place, value);
    if bases.contains("BaseSettings") {
        let after = class.node.text().split_once("env_prefix").map(|(_, after)| after);
        let prefix = after.and_then(|after| after.split(['"', '\'']).nth(1)).unwrap_or_default();
        found.push(key.also(Kind::Variable, &format!("{prefix}{name}").to_uppercase()));
    }
    found.push(key);
    Some(())
}

fn pair(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let name = match place.node.field("key") {
        Some(key) => key.string()?,
        None => place.node.field("name").filter(|_| place.is_top_level())?.text(),
    };
    place.owners().any(|owner| has_any(owner, &["default"])).then_some(())?;
    found.push(Declaration::new(Kind::Key, name, place).defaulting(place.node.field("value")));
    Some(())
}

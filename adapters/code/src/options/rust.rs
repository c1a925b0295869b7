//! Rust: clap and its kin, serde defaults, `impl Default` and constants.

use std::ops::Range;

use entailer_logic::Value;

use super::{
    Bounds, Declaration, Initial, Kind, evaluate, has_any, holds_settings, long_names, words,
};
use crate::Language;
use crate::attributes::{Attributes, Item, items, renamed};
use crate::shapes::Form;
use crate::syntax::{Place, Syntax, argument_of};

pub(crate) fn read(place: Place, found: &mut Vec<Declaration>) {
    let node = place.node;
    let named = |kind, field| Some(Declaration::new(kind, node.field(field)?.text(), place));
    match place.kind {
        "field_declaration_list" => fields(place, found),
        "call_expression" | "macro_invocation" => {
            builder(place, found);
            found.extend(configured(place).or_else(|| unwrapped(place)));
        }
        "const_item" | "static_item" => {
            found
                .extend(named(Kind::Constant, "name").map(|it| it.defaulting(node.field("value"))));
        }
        "function_item" if node.field("parameters").is_some_and(|list| list.text() == "()") => {
            let body = node.field("body").map(Syntax::children).unwrap_or_default();
            if let [only] = body[..] {
                found.extend(named(Kind::Constant, "name").map(|it| it.defaulting(Some(only))));
            }
        }
        "field_initializer" if builds_defaults(place) => {
            found.extend(named(Kind::Key, "field").map(|it| it.defaulting(node.field("value"))));
        }
        _ => {}
    }
}

/// `.set_default("key", 1)`, as the `config` crate has it.
fn configured(place: Place) -> Option<Declaration> {
    let call = place.node.call().filter(|call| call.method == "set_default")?;
    Some(Declaration::new(Kind::Key, call.string(0)?, place).defaulting(call.positional(1)))
}

/// `config.timeout.unwrap_or(30)`, or the same with `map_or`.
fn unwrapped(place: Place) -> Option<Declaration> {
    let call = place.node.call().filter(|call| matches!(call.method, "unwrap_or" | "map_or"))?;
    // A closure may turn the value into anything, such as a test of it.
    call.positional(1).is_none_or(|it| it.kind() != "closure_expression").then_some(())?;
    let field = call.receiver().filter(|it| it.kind() == "field_expression")?;
    holds_settings(field.first()?.text().rsplit('.').next()?).then_some(())?;
    let name = field.field("field")?.text();
    Some(Declaration::new(Kind::Parameter, name, place).defaulting(call.positional(0)))
}

fn builds_defaults(place: Place) -> bool {
    let owners: Vec<_> = place.owners().collect();
    owners.iter().any(|owner| has_any(owner, &["default"]))
        || owners.contains(&"new") && owners.last().is_some_and(|owner| holds_settings(owner))
}

impl Item<'_> {
    /// The grammar leaves an attribute as tokens, so its value is parsed on its own.
    fn initial(&self) -> Option<(Initial, Range<usize>)> {
        let (first, last) = (self.value.first()?, self.value.last()?);
        let range = first.range().start..last.range().end;
        if self.value.len() == 1 {
            return Some((evaluate::initial(*first), range));
        }
        let source = format!("const X: X = {};", first.slice(range.clone()));
        let tree = Language::Rust.parse(&source).ok()?;
        let value = Syntax::new(tree.root_node(), &source).first()?.field("value")?;
        Some((variant(evaluate::initial(value)), range))
    }

    /// For `value_parser!(u8).range(1..=9)`.
    fn bounds(&self) -> Option<Bounds> {
        let mut after = self.value.iter().skip_while(|token| token.text() != "range");
        let range = after.nth(1)?;
        let (low, high) = range.text().trim_matches(['(', ')']).split_once("..")?;
        let bound = |digits: &str, less: i64| {
            let bound = digits.replace('_', "").parse::<i64>().ok()?.checked_sub(less)?;
            Some((Initial::Value(Value::number(bound)), range.range()))
        };
        Some([
            bound(low, 0),
            high.strip_prefix('=').map_or_else(|| bound(high, 1), |n| bound(n, 0)),
        ])
    }
}

/// clap spells `Format::PlainText` as `plain-text`.
fn variant(initial: Initial) -> Initial {
    let Initial::Named(path) = &initial else { return initial };
    match path.rsplit_once("::") {
        Some((_, name)) if name.starts_with(char::is_uppercase) && !super::is_shouted(name) => {
            evaluate::text(&words(name).join("-"))
        }
        _ => initial,
    }
}

fn fields(list: Place, found: &mut Vec<Declaration>) {
    let mut pending = Vec::new();
    for node in list.node.children() {
        if node.kind() == "attribute_item" {
            pending.extend(items(node).into_iter().flatten());
        } else if !pending.is_empty() {
            let place = Place { node, kind: node.kind(), parent: Some(&list) };
            field(place, &std::mem::take(&mut pending), found);
        }
    }
}

fn field(place: Place, items: &[Item], found: &mut Vec<Declaration>) -> Option<()> {
    let name = place.node.field("name")?.text().trim_start_matches("r#");
    let item = |tools: &[&str], keys: &[&str]| {
        items.iter().find(|item| tools.contains(&item.tool) && keys.contains(&item.key))
    };
    if let Some(function) = item(&["serde"], &["default"]).and_then(Item::string) {
        let key = item(&["serde"], &["rename"]).and_then(Item::string).unwrap_or(name);
        let initial = Initial::Named(function.into());
        found.push(Declaration { initial, ..Declaration::new(Kind::Key, key, place) });
    }

    let clap = |keys: &[&str]| item(&["arg", "clap", "structopt", "argh"], keys);
    let long = clap(&["long", "option", "switch"]);
    let kebab = name.replace('_', "-");
    // A bare `long` takes an `id` that stands before it, but for one that only names the value.
    let id =
        items.iter().take_while(|it| it.key != "long").find(|it| matches!(it.key, "id" | "name"));
    let id = id.and_then(Item::string).filter(|id| id.starts_with(char::is_lowercase));
    let spelled = long.and_then(Item::string).or(id);
    let mut flag = Declaration::new(Kind::Flag, spelled.unwrap_or(&kebab), place);
    let ty = place.node.field("type")?.text();
    match clap(&[
        "default_value",
        "default_value_t",
        "default_value_os",
        "default_value_os_t",
        "default_values_t",
        "default",
    ]) {
        _ if clap(&["default_value_if", "default_value_ifs"]).is_some() => {
            flag.initial = Initial::Computed;
        }
        Some(default) => {
            (flag.initial, flag.range) =
                default.initial().unwrap_or((Initial::Computed, flag.range));
            flag.initial = renamed_variant(place, default).unwrap_or(flag.initial);
        }
        None if ty == "bool" && clap(&["action", "overrides_with"]).is_none() => {
            flag = flag.switch(false);
        }
        None if clap(&[
            "env",
            "required_unless_present",
            "required_unless_present_any",
            "group",
            "conflicts_with",
            "action",
        ])
        .is_some() => {}
        None if clap(&["required", "parse"]).is_some_and(|it| {
            it.value.iter().any(|it| matches!(it.text(), "false" | "from_occurrences"))
        }) => {}
        None => flag.is_required = !ty.contains('<') && !["bool", "u8"].contains(&ty),
    }
    flag.bounds = clap(&["value_parser"]).and_then(Item::bounds).unwrap_or_default();
    match clap(&["value_parser"]) {
        Some(list) => {
            flag = flag.choosing(
                list.value.first().filter(|it| it.text().starts_with('[')).map(|_| list.strings()),
            )
        }
        None if clap(&["value_enum"]).is_some() => {
            flag.choices = Form::Named(ty.rsplit(['<', ':']).next()?.trim_end_matches('>').into())
        }
        None => {}
    }
    if let Some(variable) = clap(&["env"]) {
        found.push(flag.also(Kind::Variable, variable.string().unwrap_or(&name.to_uppercase())));
    }
    let help = clap(&["help"]).and_then(|it| it.value.first()?.string_range());
    flag.help = help.or_else(|| documentation(place.node));
    let aliases = items
        .iter()
        .filter(|it| it.key.contains("alias") && !it.key.contains("short") && it.tool != "serde");
    found.extend(aliases.flat_map(Item::strings).map(|it| flag.also(Kind::Flag, it)));
    found.extend(long.map(|_| flag));
    Some(())
}

/// What `#[value(name = …)]` or a `rename_all` makes of a default such as `Format::Markdown`.
fn renamed_variant(place: Place, default: &Item) -> Option<Initial> {
    let [.., holder, _, name] = default.value[..] else { return None };
    let is_called =
        |node: &Syntax, name: Syntax| node.field("name").is_some_and(|it| it.text() == name.text());
    let item = place
        .ancestors()
        .last()?
        .node
        .children()
        .into_iter()
        .find(|it| it.kind() == "enum_item" && is_called(it, holder))?;
    let variant = item.within("body").into_iter().find(|it| is_called(it, name))?;
    let given =
        |node, key| Attributes::of(node).strings(&["value", "clap"], &[key]).first().copied();
    let ruled = || Some(renamed(name.text(), Some(given(item, "rename_all")?)));
    given(variant, "name").map(String::from).or_else(ruled).map(|it| evaluate::text(&it))
}

/// The bytes of the `///` lines above a field and its attributes.
fn documentation(field: Syntax) -> Option<Range<usize>> {
    let before = std::iter::successors(field.previous(), |node| node.previous());
    let comments = before.skip_while(|node| node.kind() == "attribute_item");
    let mut lines = comments.take_while(|node| node.text().starts_with("///")).map(Syntax::range);
    let last = lines.next()?;
    Some(lines.last().map_or(last.start, |first| first.start)..last.end)
}

/// `Arg::new("x").long("x").default_value("1")`, or the same from `arg!(--x <N>)`.
fn builder(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let usage = match place.node.field("macro") {
        Some(name) => name.text().ends_with("arg").then(|| place.node.text().split('"').next())?,
        None => {
            let callee = place.node.field("function")?.text();
            (callee.ends_with("Arg::new") || callee.ends_with("Arg::with_name")).then_some(None)?
        }
    };
    let chain = place.chain();
    let string = |method| argument_of(&chain, &[method])?.string();
    let name = string("long").or_else(|| long_names(usage?).next())?;
    let command = place.ancestors().find_map(|at| {
        let root =
            at.node.calls().last().filter(|call| call.callee.text().contains("Command::"))?;
        root.string(0)
    });
    let mut flag = Declaration::new(Kind::Flag, name, place)
        .defaulting(argument_of(&chain, &["default_value"]))
        .explained_by(argument_of(&chain, &["help"]))
        .within(command.unwrap_or_default());
    flag = flag.choosing(argument_of(&chain, &["value_parser"]).and_then(Syntax::strings));
    flag.is_required = argument_of(&chain, &["required"]).is_some_and(|it| it.text() == "true");
    found.extend(string("env").map(|variable| flag.also(Kind::Variable, variable)));
    found.push(flag);
    Some(())
}

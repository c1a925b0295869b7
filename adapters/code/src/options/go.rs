//! Go: `flag`, pflag, cobra, kingpin, urfave/cli, viper, struct tags and defaults structs.

use entailer_logic::Value;

use super::{
    Declaration, Initial, Kind, environment, evaluate, has_any, holds_settings, is_shouted,
};
use crate::attributes::tag;
use crate::syntax::{Call, Place, Syntax, argument_of};

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "String", "Bool", "Duration", "Int", "Uint", "Float", "Enum", "Count", "IP", "Text", "Func",
];

pub(crate) fn read(place: Place, found: &mut Vec<Declaration>) {
    _ = match place.kind {
        "call_expression" => call(place, found),
        "composite_literal" => literal(place, found),
        "if_statement" => filled_in(place, found),
        "field_declaration" => tagged(place, found),
        "const_spec" | "var_spec" if place.is_top_level() => constant(place, found),
        _ => None,
    };
}

/// Go has no optional number, so zero often asks for a default that is worked out later.
pub(super) fn unset_zeros(found: &mut [Declaration]) {
    for declaration in found {
        if matches!(&declaration.initial, Initial::Value(value) if Value::is_bare_zero(value)) {
            declaration.initial = Initial::Unset;
        }
    }
}

fn constant(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let name = place.node.field("name")?.text();
    found.push(Declaration::new(Kind::Constant, name, place).defaulting(place.node.field("value")));
    Some(())
}

/// `if config.Timeout == 0 { config.Timeout = 30 }`
fn filled_in(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let (field, test) = place.node.field("condition")?.text().split_once(' ')?;
    let (object, name) = field.rsplit_once('.')?;
    let is_unset = matches!(test, "== 0" | "<= 0" | "== \"\"") && holds_settings(object);
    let block = place.node.field("consequence").filter(|_| is_unset)?;
    let key = Declaration::new(Kind::Parameter, name, place);
    found.push(key.defaulting(Some(environment::assigned_first(block, field)?)));
    Some(())
}

fn call(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let call = place.node.call()?;
    let receiver = call.receiver()?.text();
    let flag = |name| Declaration::new(Kind::Flag, name, place).within(receiver);
    match call.method {
        "SetDefault" => {
            let name = call.string(0).filter(|name| !is_shouted(name))?;
            found.push(Declaration::new(Kind::Key, name, place).defaulting(call.positional(1)));
        }
        "Flag" if call.arguments.len() == 2 => {
            let chain = place.chain();
            let mut flag = flag(call.string(0)?).defaulting(argument_of(&chain, &["Default"]));
            flag.is_required = chain.iter().any(|call| call.method == "Required");
            let listed = chain
                .iter()
                .find(|it| matches!(it.method, "Enum" | "Enums" | "EnumVar" | "EnumsVar"));
            flag = flag.choosing(listed.and_then(|it| {
                it.arguments
                    .iter()
                    .skip(it.method.ends_with("Var").into())
                    .map(|it| it.string())
                    .collect()
            }));
            let variable = argument_of(&chain, &["Envar"]).and_then(Syntax::string);
            found.extend(variable.map(|name| flag.also(Kind::Variable, name)));
            found.push(flag);
        }
        "MarkFlagRequired" | "MarkPersistentFlagRequired" => {
            let name = call.string(0)?;
            let is_it = |it: &&mut Declaration| it.kind == Kind::Flag && it.name == name;
            found.iter_mut().rfind(is_it)?.is_required = true;
        }
        _ => {
            let (name, default) = definition(&call, place)?;
            found.push(flag(name).defaulting(default).explained_by(call.arguments.last().copied()));
        }
    }
    Some(())
}

/// The name and the default in `IntVarP(&n, "name", "n", 5, "usage")` and its shorter forms.
fn definition<'a>(call: &Call<'a>, place: Place<'a, '_>) -> Option<(&'a str, Option<Syntax<'a>>)> {
    let is_typed = TYPES.iter().any(|ty| call.method.starts_with(ty));
    (call.arguments.len() > 2 && (is_typed || call.method.starts_with("Var"))).then_some(())?;
    let has_short = call.method.ends_with('P') && call.method != "IP";
    let mut rest = call.arguments.iter().copied().skip(call.method.contains("Var").into());
    let name = rest.find_map(|it| it.string().or_else(|| text_of_constant(it, place)));
    let name = name.filter(|name| !name.is_empty() && !name.contains(' '))?;
    let rest: Vec<_> = rest.skip(has_short.into()).collect();
    let is_usage = |it: Syntax| it.kind().contains("string") && it.text().contains(' ');
    let default = match rest[..] {
        [default, _usage] => Some(default),
        [usage, default, _target] if is_usage(usage) => Some(default),
        _ => None,
    };
    Some((name, default.filter(|_| is_typed && !call.method.contains("Func"))))
}

/// The string that a constant at the top of this file stands for.
fn text_of_constant<'a>(name: Syntax<'a>, place: Place<'a, '_>) -> Option<&'a str> {
    (name.kind() == "identifier").then_some(())?;
    let groups = place.ancestors().last()?.node.children().into_iter();
    let mut all = groups.filter(|it| it.kind() == "const_declaration").flat_map(Syntax::children);
    let constant = all.find(|it| it.field("name").is_some_and(|it| it.text() == name.text()))?;
    constant.field("value")?.first()?.string()
}

fn literal(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let ty = place.node.field("type")?.text();
    let owners: Vec<_> = place.owners().collect();
    let is_default = owners.iter().any(|owner| has_any(owner, &["default"]))
        || holds_settings(ty)
            && owners.last().is_some_and(|it| it.starts_with("New") && holds_settings(it));
    (is_default || ty.ends_with("Flag")).then_some(())?;
    let pairs = place.node.field("body")?.children().into_iter();
    let pairs: Vec<_> = (pairs.filter(|pair| pair.kind() == "keyed_element"))
        .filter_map(|pair| Some((pair.first()?.first()?.name(), pair.last()?.first()?)))
        .collect();
    if !ty.ends_with("Flag") {
        let key = Declaration::new(Kind::Key, "", place).within(ty);
        found
            .extend(pairs.iter().map(|&(name, it)| key.also(Kind::Key, name).defaulting(Some(it))));
        return Some(());
    }
    let member = |key| pairs.iter().find(|(name, _)| *name == key).map(|&(_, value)| value);
    let mut flag =
        Declaration::new(Kind::Flag, member("Name")?.string()?, place).defaulting(member("Value"));
    flag.is_required = member("Required").is_some_and(|value| value.text() == "true");
    let variables = ["EnvVar", "EnvVars", "Sources"].into_iter().filter_map(member);
    let variables = variables.flat_map(|list| list.text().split('"').filter(|it| is_shouted(it)));
    found.extend(variables.map(|name| flag.also(Kind::Variable, name)));
    found.push(flag);
    Some(())
}

/// ``Port int `env:"PORT" default:"80"` ``
fn tagged(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let name = |keys| tag(place.node, keys)?.split(',').next();
    // A struct within a struct may put a word before the names of its fields.
    let spaced = |name: &str, key: &str, joint: &str| {
        let spaces = place.ancestors().filter_map(|at| tag(at.node, &[key]));
        spaces.fold(name.to_owned(), |name, space| format!("{space}{joint}{name}"))
    };
    let flag = |keys| name(keys).map(|name| spaced(name, "namespace", "."));
    let default = tag(place.node, &["default", "envDefault", "env-default"]);
    let Some(initial) = default.map(evaluate::text) else {
        found.push(Declaration::new(Kind::Flag, &flag(&["long"])?, place));
        return Some(());
    };
    let field = name(&["yaml", "toml", "json", "mapstructure"]);
    let field = field.or_else(|| place.node.field("name").map(Syntax::text))?;
    let key = Declaration { initial, ..Declaration::new(Kind::Key, field, place) };
    let variable = name(&["env", "envconfig"]).map(|name| spaced(name, "env-namespace", "_"));
    found.extend(variable.map(|name| key.also(Kind::Variable, &name)));
    found.extend(flag(&["long", "name"]).map(|name| key.also(Kind::Flag, &name)));
    found.push(key);
    Some(())
}

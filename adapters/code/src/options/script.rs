//! JavaScript and TypeScript: argument parsers, schemas, defaults objects, fallbacks.

use super::{Declaration, Kind, environment, has_any, holds_settings, is_shouted, long_names};
use crate::syntax::{Call, Place, Syntax, argument_of};

pub(crate) fn read(place: Place, found: &mut Vec<Declaration>) {
    let node = place.node;
    let declare = |kind, name: &str, value: &str| {
        let name = node.field(name).filter(|name| name.kind().contains("identifier"))?.text();
        let kind = if kind == Kind::Parameter && is_shouted(name) { Kind::Variable } else { kind };
        Some(Declaration::new(kind, name, place).defaulting(Some(node.field(value)?)))
    };
    let declaration = match place.kind {
        "call_expression" | "new_expression" => {
            option(place, found).or_else(|| terse_flags(place, found)).and(None)
        }
        "pair" => pair(place).inspect(|it| {
            found.extend(aliases(it, node.field("value").and_then(|it| it.member("alias"))));
        }),
        "variable_declarator" if place.is_top_level() => declare(Kind::Constant, "name", "value"),
        "object_assignment_pattern" | "assignment_pattern" => {
            declare(Kind::Parameter, "left", "right")
        }
        "required_parameter" => declare(Kind::Parameter, "pattern", "value"),
        "member_expression" => looked_up(place),
        "assignment_expression" | "augmented_assignment_expression" => assigned(place),
        _ => None,
    };
    found.extend(declaration);
}

fn option(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let call = place.node.call()?;
    matches!(call.method, "option" | "requiredOption" | "Option" | "createOption").then_some(())?;
    let usage = call.positional(0)?;
    let name = match call.positional(1) {
        Some(settings) if settings.kind() == "object" && !usage.name().contains("--") => {
            usage.string()?
        }
        _ => long_names(usage.text()).next()?,
    };
    let chain = if call.method.starts_with(['O', 'c']) { place.chain() } else { Vec::new() };
    // The third argument is a default or a parser, and with a fourth it is the parser.
    let last = call.positional(3).or_else(|| call.positional(2));
    let last = last.filter(|last| !is_function(*last) && last.kind() != "object");
    // yargs takes `.default("name", 1)` anywhere later in the chain.
    let later = || {
        place.chain().iter().filter(|it| it.method == "default").find_map(|it| {
            if it.string(0) == Some(name) {
                it.positional(1)
            } else {
                it.positional(0)?.member(name)
            }
        })
    };
    let default = call
        .keyword("default")
        .or_else(|| argument_of(&chain, &["default"]))
        .or(last)
        .or_else(later);
    let mut flag = Declaration::new(Kind::Flag, name, place).within(subcommand(place));
    flag.range = usage.range();
    let help = call.keyword("describe").or_else(|| call.keyword("description"));
    flag = flag.defaulting(default).explained_by(help.or_else(|| call.positional(1)));
    flag = flag.choosing(
        call.keyword("choices")
            .or_else(|| argument_of(&chain, &["choices"]))
            .and_then(Syntax::strings),
    );
    flag.is_required =
        default.is_none() && (call.method == "requiredOption" || call.affirms("demandOption"));
    let variable = argument_of(&chain, &["env"]).and_then(Syntax::string);
    found.extend(variable.map(|name| flag.also(Kind::Variable, name)));
    found.extend(aliases(&flag, call.keyword("alias")));
    found.push(flag);
    Some(())
}

/// The same flag under each long name in `alias: 'x'` or `alias: ['x', 'y']`.
fn aliases(flag: &Declaration, alias: Option<Syntax>) -> Vec<Declaration> {
    let alias = alias.filter(|_| flag.kind == Kind::Flag);
    let nodes = alias
        .into_iter()
        .flat_map(|it| if it.kind() == "array" { it.children() } else { vec![it] });
    let names = nodes.filter_map(Syntax::string).filter(|name| name.len() > 1);
    names.map(|name| flag.also(Kind::Flag, name)).collect()
}

/// `arg({ '--port': Number })`, or minimist's `{ string: ['port'], alias: { port: 'p' } }`.
fn terse_flags(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let call = place.node.call()?;
    let keys = |object: Syntax<'_>| -> Vec<String> {
        let pairs = object.children().into_iter();
        pairs.filter_map(|pair| Some(pair.field("key")?.name().to_owned())).collect()
    };
    let names: Vec<String> = match call.method {
        "arg" => {
            let all = keys(call.positional(0)?);
            all.iter().filter_map(|key| Some(key.strip_prefix("--")?.to_owned())).collect()
        }
        "minimist" | "mri" => {
            let lists = ["string", "boolean"].into_iter().filter_map(|key| call.keyword(key));
            let listed = lists.flat_map(Syntax::children).filter_map(Syntax::string);
            let tables = ["alias", "default"].into_iter().filter_map(|key| call.keyword(key));
            listed.map(str::to_owned).chain(tables.flat_map(keys)).collect()
        }
        _ => return None,
    };
    let default = |name: &str| call.keyword("default")?.member(name);
    let flag = |name: &String| Declaration::new(Kind::Flag, name, place).defaulting(default(name));
    found.extend(names.iter().filter(|name| name.len() > 1).map(flag));
    Some(())
}

fn is_function(node: Syntax) -> bool {
    node.kind().contains("function") || ["parseInt", "parseFloat", "Number"].contains(&node.text())
}

/// The name in the nearest `.command("name …")`, before this call or around it.
fn subcommand<'a>(place: Place<'a, '_>) -> &'a str {
    let mut calls = [place].into_iter().chain(place.ancestors()).flat_map(|at| at.node.calls());
    let usage = calls.find(|call| call.method == "command").and_then(|call| call.string(0));
    usage.and_then(|usage| usage.split(' ').next()).unwrap_or_default()
}

fn pair(place: Place) -> Option<Declaration> {
    let (name, value) = (place.node.field("key")?.name(), place.node.field("value")?);
    let key =
        |kind| Declaration::new(if is_shouted(name) { Kind::Variable } else { kind }, name, place);
    let calls: Vec<Call> = value.calls().collect();
    let member = |name| match calls.first() {
        Some(call) => call.keyword(name),
        None => value.member(name).filter(|_| value.kind() == "object"),
    };
    let default = member("default")
        .or_else(|| argument_of(&calls, &["default"]))
        .or_else(|| calls.iter().find(|call| call.method == "optional")?.positional(1));
    if (default.is_some() || member("type").is_some()) && lists_flags(place) {
        let help = member("describe").or_else(|| member("description"));
        return Some(
            key(Kind::Flag).within(subcommand(place)).defaulting(default).explained_by(help),
        );
    }
    // A field of a schema with no default still shows that its name is not unique.
    if default.is_some() || is_a_schema(&calls) {
        let bound = |key, method| member(key).or_else(|| argument_of(&calls, &[method]));
        let is_text = calls.last().is_some_and(|call| matches!(call.method, "string" | "array"));
        let bounds = [bound("minimum", "min"), bound("maximum", "max")];
        return Some(
            key(Kind::Key).defaulting(default).bounded(bounds.map(|b| b.filter(|_| !is_text))),
        );
    }
    let is_spread_over = place
        .parent?
        .node
        .last()
        .is_some_and(|last| last.kind() == "spread_element" && holds_settings(last.text()));
    let is_default = place.owners().any(|owner| has_any(owner, &["default"]));
    (is_default || is_spread_over).then(|| key(Kind::Key).defaulting(Some(value)))
}

/// Whether these calls build a value with zod, Joi or yup.
fn is_a_schema(calls: &[Call]) -> bool {
    let builder = calls.last().and_then(|call| call.receiver()?.text().split('.').next());
    builder.is_some_and(|name| matches!(name.trim_end(), "z" | "Joi" | "joi" | "yup"))
}

/// Whether the object of this pair is what `parseArgs`, yargs, meow or oclif takes.
fn lists_flags(pair: Place) -> bool {
    let mut callees = pair.ancestors().take(6).filter_map(|at| at.node.call());
    callees.any(|call| matches!(call.method, "parseArgs" | "option" | "options" | "meow" | "command"))
        || pair.owners().next().is_some_and(|owner| owner == "flags")
        // Only the table that `parseArgs` takes has one-letter names under `short`.
        || pair.parent.is_some_and(|table| {
            let short = |pair: &Syntax| Some(pair.field("value")?.member("short")?.string()?.len());
            table.node.children().iter().take(20).any(|pair| short(pair) == Some(1))
        })
}

/// `options.timeout ?? 30`.
fn looked_up(place: Place) -> Option<Declaration> {
    let object = place
        .node
        .first()
        .filter(|_| place.parent.is_some_and(|it| it.kind == "binary_expression"))?;
    holds_settings(object.text().rsplit('.').next()?).then_some(())?;
    let fallback = environment::fallback(place)?;
    let name = place.node.field("property")?.text();
    Some(Declaration::new(Kind::Parameter, name, place).defaulting(Some(fallback)))
}

/// `options.timeout ??= 30`, or `this.timeout = 30` at the top of a constructor.
fn assigned(place: Place) -> Option<Declaration> {
    let (left, right) = (place.node.field("left")?, place.node.field("right")?);
    let (object, name) = (left.field("object")?.text(), left.field("property")?.text());
    let is_default = match place.node.field("operator").map(Syntax::text) {
        Some(operator) => matches!(operator, "??=" | "||=") && holds_settings(object),
        None => {
            let function = place.ancestors().nth(2)?.node.field("name")?;
            object == "this"
                && function.text() == "constructor"
                && right.kind() == "number"
                && right.text() != "0"
        }
    };
    is_default.then(|| Declaration::new(Kind::Parameter, name, place).defaulting(Some(right)))
}

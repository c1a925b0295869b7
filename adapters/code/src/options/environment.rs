//! Reads of environment variables, and what stands in when one is not set.

use super::{Declaration, Kind, has_any, is_shouted};
use crate::syntax::argument_of;
use crate::syntax::{Call, Place, Syntax};

pub(super) fn read(place: Place, found: &mut Vec<Declaration>) {
    let node = place.node;
    let is_environment = |object: Syntax| object.text().ends_with("env");
    let (name, own) = match place.kind {
        "element_reference" | "subscript_expression" | "call"
            if node.first().is_some_and(|it| matches!(it.text(), "ENV" | "$_ENV")) =>
        {
            let arguments =
                node.call().map_or_else(|| node.children().split_off(1), |it| it.arguments);
            (arguments.first().and_then(|it| it.string()), arguments.get(1).copied())
        }
        "call"
        | "call_expression"
        | "method_invocation"
        | "invocation_expression"
        | "function_call_expression" => {
            let Some(call) = node.call() else { return };
            (name_read_by(&call), fallback_argument(&call))
        }
        "member_expression" if node.first().is_some_and(is_environment) => {
            (node.field("property").map(Syntax::text), None)
        }
        "subscript_expression" if node.first().is_some_and(is_environment) => {
            (node.field("index").and_then(Syntax::string), None)
        }
        _ => return,
    };
    if let Some(name) = name.filter(|name| is_shouted(name)) {
        let fallback = own.or_else(|| fallback(place));
        let variable = Declaration::new(Kind::Variable, name, place);
        let is_switch = fallback.is_none()
            && node
                .call()
                .is_some_and(|it| has_any(it.method, &["bool"]) && it.arguments.len() == 1);
        found.push(if is_switch { variable.switch(false) } else { variable.defaulting(fallback) });
    }
}

/// For `os.getenv("X")`, `env::var("X")`, and a project's own `envInt("X", 5)`.
pub(super) fn name_read_by<'a>(call: &Call<'a>) -> Option<&'a str> {
    let name = call.string(0).filter(|name| is_shouted(name))?;
    let callee = call.callee.text();
    let writes = has_any(call.method, &["setenv", "set_", "put", "remove", "stub", "bind", "del"])
        || call.method == "set"
        || call.method == "env" && call.receiver().is_some();
    let reads = callee.len() < 60 && (has_any(callee, &["env"]) || callee == "config");
    // A project's own helper may take the default first, or a second name.
    let is_unclear = !callee.starts_with("os.")
        && call.string(1).is_some_and(|second| is_shouted(second) && second.contains('_'));
    (reads && !writes && !is_unclear || call.method == "SetDefault").then_some(name)
}

pub(super) fn fallback_argument<'a>(call: &Call<'a>) -> Option<Syntax<'a>> {
    call.keyword("default").or_else(|| call.positional(1).filter(|_| call.positional(2).is_none()))
}

/// Follows the value outwards, through conversions, to what replaces it when it is missing.
pub(super) fn fallback<'a>(mut place: Place<'a, '_>) -> Option<Syntax<'a>> {
    let mut last = None;
    loop {
        if let Some((outer, call)) = place.next_call() {
            if matches!(call.method, "unwrap_or" | "unwrap_or_else" | "map_or" | "map_or_else") {
                return call.positional(0);
            }
            place = outer;
            continue;
        }
        let outer = *place.parent?;
        let is_first = outer.node.first().is_some_and(|first| first.is(place.node));
        let operator = outer.node.field("operator").map(Syntax::text);
        match outer.kind {
            // In `a || b || 3`, the last one is the default.
            _ if is_first && matches!(operator, Some("||" | "??" | "or")) => {
                last = outer.node.field("right");
            }
            _ if last.is_some() => return last,
            "parenthesized_expression" | "as_expression" | "call" | "call_expression" => {}
            "arguments" | "argument_list" if is_first => {
                let call = outer.parent?.node.call()?;
                // `z.number().default(5).parse(process.env.X)`
                if call.method == "parse" && call.receiver().is_some_and(|it| it.call().is_some()) {
                    return argument_of(&Vec::from_iter(call.receiver()?.calls()), &["default"]);
                }
                if call.callee.text() == "cmp.Or" {
                    return call.arguments.last().copied();
                }
                has_any(call.method, &["int", "float", "number"]).then_some(())?;
            }
            "expression_list" => return assigned_when_empty(*outer.parent?),
            _ => return None,
        }
        place = outer;
    }
}

/// For Go's `x := os.Getenv("X")`, followed by `if x == "" { x = "y" }`.
fn assigned_when_empty<'a>(assignment: Place<'a, '_>) -> Option<Syntax<'a>> {
    let variable = assignment.node.field("left")?.first()?.text();
    let statements = assignment.parent?.node.children();
    let next = statements.iter().skip_while(|at| !at.is(assignment.node)).nth(1)?;
    let condition = next.field("condition")?.text();
    (condition.strip_prefix(variable) == Some(" == \"\"") || condition == "!ok").then_some(())?;
    assigned_first(next.field("consequence")?, variable)
}

/// The value in a Go block that starts by assigning to `variable`.
pub(super) fn assigned_first<'a>(block: Syntax<'a>, variable: &str) -> Option<Syntax<'a>> {
    let mut inside = std::iter::successors(Some(block), |node| node.first());
    let repair = inside.find(|node| node.kind() == "assignment_statement")?;
    repair.field("right").filter(|_| repair.field("left").is_some_and(|x| x.text() == variable))
}

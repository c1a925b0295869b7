//! Python: argparse, click and typer.

use super::{Commands, Handle, Link};
use crate::syntax::{Call, Place, Syntax};

pub(crate) fn read(place: Place, found: &mut Commands) -> Option<()> {
    if place.kind == "decorated_definition" {
        return decorated(place, found);
    }
    let call = place.node.call()?;
    let receiver = call.receiver().map_or(Handle::Unknown, Handle::of);
    let name = call.keyword("name").and_then(Syntax::string);
    match call.method {
        "ArgumentParser" | "Typer" | "add_parser" => {
            let given = call.keyword("prog").and_then(Syntax::string).or(name).or(call.string(0));
            let own = declare(found, place.node, given, &call);
            found.bind(place);
            if call.method == "add_parser" {
                found.link(&receiver, Link::Child(own, None));
            }
        }
        // What these give stands for a part of the parser itself.
        "add_subparsers" | "add_argument_group" | "add_mutually_exclusive_group" => {
            let own = found.add(place.node, None);
            found.bind(place);
            found.link(&receiver, Link::Includes(own));
        }
        "add_argument" if call.string(0).is_some_and(|it| it.starts_with('-')) => {
            found.link(&receiver, Link::Flags(place.node.range()))
        }
        "add_argument" => found.link(&receiver, Link::Operands),
        "parse_known_args" => found.link(&receiver, Link::OtherFlags),
        "add_command" | "add_typer" => {
            let child = Handle::of(call.positional(0)?);
            let given = name.or(call.string(1));
            let is_computed =
                given.is_none() && call.keyword("name").or(call.positional(1)).is_some();
            found.link(
                &receiver,
                if is_computed {
                    Link::Operands
                } else {
                    Link::Child(child, given.map(Into::into))
                },
            );
        }
        // `app.command("name")(function)`
        "command" if place.parent?.kind == "call" => found.link(&receiver, Link::Operands),
        _ => {}
    }
    Some(())
}

fn declare(found: &mut Commands, node: Syntax, name: Option<&str>, call: &Call) -> Handle {
    let own = found.add(node, name);
    for alias in call.keyword("aliases").and_then(Syntax::strings).unwrap_or_default() {
        found.link(&own, Link::Alias(alias.into()));
    }
    for parent in call.keyword("parents").map(Syntax::children).unwrap_or_default() {
        found.link(&own, Link::Includes(Handle::of(parent)));
    }
    // A class of its own may find commands in any way, and settings may let anything through.
    if call.keyword("cls").or(call.keyword("context_settings")).is_some() {
        found.link(&own, Link::Operands);
        found.link(&own, Link::OtherFlags);
    }
    own
}

fn decorated(place: Place, found: &mut Commands) -> Option<()> {
    let function = place.node.field("definition")?.field("name")?;
    let calls =
        Vec::from_iter(place.node.children().into_iter().filter_map(|it| it.first()?.call()));
    let call = calls.iter().find(|it| matches!(it.method, "command" | "group" | "callback"))?;
    let receiver = call.receiver().filter(|it| it.text() != "click").map(Handle::of);
    if call.method == "callback" {
        found.link(&receiver?, Link::Flags(place.node.range()));
        return Some(());
    }
    let given = call.keyword("name").or(call.positional(0));
    let usual = function.text().replace('_', "-");
    let own = declare(found, function, given.map_or(Some(&usual), Syntax::string), call);
    found.call_it(function.text(), None);
    // Since 8.2 click drops these endings.
    let short = ["-command", "-cmd", "-group", "-grp"].iter().find_map(|it| usual.strip_suffix(it));
    short
        .filter(|_| given.is_none())
        .into_iter()
        .for_each(|it| found.link(&own, Link::Alias(it.into())));
    found.link(&own, Link::Flags(place.node.range()));
    if calls.iter().any(|it| it.method == "argument") {
        found.link(&own, Link::Operands);
    }
    found.link(&receiver?, Link::Child(own, None));
    Some(())
}

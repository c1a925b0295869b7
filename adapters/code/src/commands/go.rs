//! Go: cobra.

use super::{Commands, Handle, Link};
use crate::syntax::{Place, Syntax};

pub(crate) fn read(place: Place, found: &mut Commands) -> Option<()> {
    if place.kind == "composite_literal" && place.node.field("type")?.text() == "cobra.Command" {
        return literal(place, found);
    }
    let call = place.node.call()?;
    let receiver = call.receiver()?;
    match (call.method, receiver.call()) {
        ("AddCommand", _) => call
            .arguments
            .iter()
            .for_each(|it| found.link(&Handle::of(receiver), Link::Child(Handle::of(*it), None))),
        (_, Some(flags)) if flags.method.ends_with("Flags") => {
            found.link(&Handle::of(flags.receiver()?), Link::Flags(place.node.range()))
        }
        _ => {}
    }
    Some(())
}

fn literal(place: Place, found: &mut Commands) -> Option<()> {
    let pairs = place.node.within("body");
    let member = |key: &str| {
        pairs.iter().find(|it| it.first().is_some_and(|it| it.text() == key))?.last()?.first()
    };
    let usage = member("Use").and_then(|it| it.text().strip_prefix(['"', '`']));
    let own = found.add(place.node, usage.and_then(|it| it.split([' ', '"', '`']).next()));
    found.bind(place);
    for alias in member("Aliases").and_then(Syntax::strings).unwrap_or_default() {
        found.link(&own, Link::Alias(alias.into()));
    }
    // One that runs is given whatever is no subcommand.
    if member("Run").or(member("RunE")).is_some()
        && member("Args").is_none_or(|it| it.text() != "cobra.NoArgs")
    {
        found.link(&own, Link::Operands);
    }
    if member("DisableFlagParsing").or(member("FParseErrWhitelist")).is_some() {
        found.link(&own, Link::OtherFlags);
    }
    Some(())
}

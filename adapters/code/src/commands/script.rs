//! JavaScript and TypeScript: commander, and parsers that are chained as it is.

use super::{Commands, Handle, Link};
use crate::syntax::Place;

/// Reads a whole chain of calls at its last, since each `command` changes what the next is called on.
pub(crate) fn read(place: Place, found: &mut Commands) -> Option<()> {
    place.node.call().filter(|_| place.next_call().is_none())?;
    let mut calls = Vec::from_iter(place.node.calls());
    calls.reverse();
    let mut current = calls.first()?.receiver().map_or(Handle::Unknown, Handle::of);
    let mut is_new = false;
    for call in &calls {
        let usage = call.string(0).unwrap_or_default();
        let name = usage.split(' ').next().filter(|it| !it.is_empty());
        match call.method {
            "Command" | "createCommand" => (current, is_new) = (found.add(call.callee, name), true),
            "command" => {
                let child = found.add(call.callee, name);
                if usage.contains(['<', '[']) {
                    found.link(&child, Link::Operands);
                }
                if name.is_none_or(|it| it.starts_with(['*', '$', '[', '<']))
                    || call.affirms("isDefault")
                {
                    found.link(&current, Link::Operands);
                }
                found.link(&current, Link::Child(child.clone(), None));
                // With a description it is another program, or a command of yargs, and the chain goes on.
                if call.positional(1).is_some_and(|it| it.kind() != "object") {
                    found.link(&child, Link::Operands);
                    found.link(&child, Link::OtherFlags);
                } else {
                    (current, is_new) = (child, true);
                }
            }
            "addCommand" => {
                found.link(&current, Link::Child(Handle::of(call.positional(0)?), None))
            }
            "name" | "alias" | "aliases" if !call.arguments.is_empty() => {
                let names =
                    call.positional(0)?.strings().or(name.map(|it| vec![it])).unwrap_or_default();
                names.into_iter().for_each(|it| found.link(&current, Link::Alias(it.into())));
            }
            "option" | "requiredOption" | "addOption" => {
                let (first, last) = (call.arguments.first()?, call.arguments.last()?);
                found.link(&current, Link::Flags(first.range().start..last.range().end));
            }
            "argument" | "arguments" | "addArgument" => found.link(&current, Link::Operands),
            "allowUnknownOption" | "passThroughOptions" => found.link(&current, Link::OtherFlags),
            _ => {}
        }
    }
    is_new.then(|| found.bind(place))
}

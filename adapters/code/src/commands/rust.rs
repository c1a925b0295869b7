//! Rust: what derives clap's `Parser`, `Subcommand` or `Args`.

use super::{Commands, Handle, Link};
use crate::attributes::{Attributes, renamed};
use crate::syntax::{Place, Syntax};

const CLAP: &[&str] = &["command", "clap", "structopt", "arg"];

pub(crate) fn read(place: Place, found: &mut Commands) -> Option<()> {
    let node = Some(place.node).filter(|_| matches!(place.kind, "struct_item" | "enum_item"))?;
    let attributes = Attributes::of(node);
    ["Parser", "Subcommand", "Args", "StructOpt"].into_iter().find(|it| attributes.derives(it))?;
    let name = node.field("name")?;
    let own = declare(found, name, attributes.strings(CLAP, &["name"]), &attributes);
    found.call_it(name.text(), None);
    if place.kind == "struct_item" {
        return body(node, &own, found);
    }
    let rule = attributes.strings(CLAP, &["rename_all"]).first().copied().or(Some("kebab"));
    for variant in node.within("body").into_iter().filter(|it| it.kind() == "enum_variant") {
        let (attributes, name) = (Attributes::of(variant), variant.field("name")?);
        if attributes.has(CLAP, &["external_subcommand"]) {
            found.link(&own, Link::Operands);
        } else if attributes.has(CLAP, &["flatten"]) {
            body(variant, &own, found);
        } else {
            let usual = renamed(name.text(), rule);
            let given = attributes.strings(CLAP, &["name"]).first().copied();
            let child = declare(found, name, vec![given.unwrap_or(&usual)], &attributes);
            found.link(&own, Link::Child(child.clone(), None));
            body(variant, &child, found);
        }
    }
    Some(())
}

fn declare(
    found: &mut Commands,
    node: Syntax,
    names: Vec<&str>,
    attributes: &Attributes,
) -> Handle {
    let own = found.add(node, names);
    found.all.last_mut().into_iter().for_each(|it| it.is_derived = true);
    for alias in attributes.strings(CLAP, &["alias", "aliases", "visible_alias", "visible_aliases"])
    {
        found.link(&own, Link::Alias(alias.into()));
    }
    if attributes.has(CLAP, &["infer_subcommands", "allow_external_subcommands"]) {
        found.link(&own, Link::Operands);
    }
    own
}

fn body(node: Syntax, own: &Handle, found: &mut Commands) -> Option<()> {
    let list = node.field("body")?;
    found.link(own, Link::Flags(list.range()));
    for inner in list.fields("type") {
        found.link(own, Link::Includes(of_type(inner)));
    }
    for field in list.children().into_iter().filter(|it| it.kind() == "field_declaration") {
        let attributes = Attributes::of(field);
        if attributes.has(CLAP, &["subcommand", "flatten"]) {
            found.link(own, Link::Includes(of_type(field.field("type")?)));
        } else if !attributes.has(CLAP, &["long", "short", "skip"]) {
            found.link(own, Link::Operands);
        }
        if attributes.has(CLAP, &["trailing_var_arg", "allow_hyphen_values", "last"])
            && !attributes.has(CLAP, &["long"])
        {
            found.link(own, Link::OtherFlags);
        }
    }
    Some(())
}

/// Of the type within an `Option` or a `Box`.
fn of_type(node: Syntax) -> Handle {
    let innermost =
        std::iter::successors(Some(node), |it| it.within("type_arguments").pop()).last();
    Handle::of(innermost.unwrap_or(node))
}

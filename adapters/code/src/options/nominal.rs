//! Java, C#, Ruby, PHP and C++: their usual parsers, and the values that fields and parameters start with.

use super::{Declaration, Kind, holds_settings, is_shouted, long_names};
use crate::syntax::{Place, Syntax};

pub(crate) fn read(place: Place, found: &mut Vec<Declaration>) {
    let node = place.node;
    match place.kind {
        // picocli, JCommander, CommandLineParser and Spectre
        "annotation" | "attribute"
            if node
                .field("name")
                .is_some_and(|it| it.text().ends_with("Option") || it.text() == "Parameter") =>
        {
            let pairs = node.last().map(Syntax::children).unwrap_or_default();
            let default = pairs.iter().find(|it| {
                it.first().is_some_and(|it| matches!(it.text(), "defaultValue" | "Default"))
            });
            let plain = pairs
                .iter()
                .filter_map(|it| it.first()?.string())
                .find(|it| it.len() > 1 && !it.contains([' ', '|']) && !it.starts_with('-'));
            let names = strings(node)
                .filter(|it| it.starts_with('-'))
                .flat_map(long_names)
                .chain(plain.filter(|_| place.kind == "attribute"));
            found.extend(names.map(|it| {
                Declaration::new(Kind::Flag, it, place).defaulting(default.and_then(|it| it.last()))
            }));
        }
        // getopt_long
        "initializer_list"
            if node.children().get(1).is_some_and(|it| it.text().ends_with("_argument")) =>
        {
            found.extend(
                node.first()
                    .and_then(Syntax::string)
                    .map(|it| Declaration::new(Kind::Flag, it, place)),
            );
        }
        _ => _ = parser_call(place, found).or_else(|| initialised(place, found)),
    }
}

fn strings(node: Syntax<'_>) -> impl Iterator<Item = &str> {
    node.text().split('"').skip(1).step_by(2)
}

fn parser_call(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let call = place.node.call()?;
    let method = call.method.rsplit("->").next()?;
    let flag = |name| Declaration::new(Kind::Flag, name, place);
    match method {
        // Symfony
        "addOption" if place.kind == "member_call_expression" => {
            found.push(flag(call.string(0)?).defaulting(call.positional(4)))
        }
        // OptionParser, CLI11 and System.CommandLine
        _ if matches!(method, "on" | "on_tail" | "add_option" | "add_flag")
            || method.starts_with("Option<") =>
        {
            let usages =
                call.arguments.iter().filter_map(|it| it.string()).filter(|it| it.starts_with('-'));
            found.extend(
                usages
                    .flat_map(|it| {
                        long_names(it.rsplit("[no").next().unwrap_or(it))
                            .chain(it.split_once("[no-]").map(|it| it.1))
                    })
                    .map(flag),
            );
        }
        // Commons CLI
        "longOpt" => found.push(flag(call.string(0)?)),
        _ => {}
    }
    Some(())
}

fn initialised(place: Place, found: &mut Vec<Declaration>) -> Option<()> {
    let node = place.node;
    let (kind, name, value) = match place.kind {
        "optional_parameter"
        | "keyword_parameter"
        | "simple_parameter"
        | "property_promotion_parameter"
        | "optional_parameter_declaration" => (
            Kind::Parameter,
            node.field("name").or(node.field("declarator"))?,
            node.field("value").or(node.field("default_value"))?,
        ),
        "parameter" if node.text().contains('=') => {
            (Kind::Parameter, node.field("name")?, node.last()?)
        }
        "variable_declarator"
        | "const_element"
        | "property_element"
        | "init_declarator"
        | "assignment"
            if place.is_top_level() && node.children().len() == 2 =>
        {
            (Kind::Key, node.first()?, node.last()?)
        }
        "property_declaration" => (
            Kind::Key,
            node.field("name")?,
            node.field("value").filter(|it| it.kind() != "arrow_expression_clause")?,
        ),
        "field_declaration" => (Kind::Key, node.field("declarator")?, node.field("default_value")?),
        "pair" if place.owners().any(|it| it.to_lowercase().contains("default")) => {
            (Kind::Key, node.first()?, node.last()?)
        }
        _ => return None,
    };
    let name = name.text().trim_matches(['$', ':']);
    let kind = match kind {
        _ if is_shouted(name) || name.starts_with("Default") => Kind::Constant,
        Kind::Key if !place.owners().any(holds_settings) => Kind::Parameter,
        _ => kind,
    };
    found.push(Declaration::new(kind, name, place).defaulting(Some(value)));
    Some(())
}

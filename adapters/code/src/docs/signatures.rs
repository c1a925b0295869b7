//! The function that a doc comment stands on, by the syntax tree.

use std::ops::Range;

use tree_sitter::{Node, Tree};

use super::Comment;
use crate::extract::{children, field};
use crate::options::{Initial, evaluate};
use crate::symbol::is_word_character;
use crate::syntax::Syntax;
use crate::{Language, Unparsed};

/// These leave a Python function's parameters as they are.
const TRANSPARENT: &[&str] = &[
    "@staticmethod",
    "@classmethod",
    "@abstractmethod",
    "@abc.abstractmethod",
    "@override",
    "@final",
];

pub struct Parsed<'t> {
    tree: Tree,
    text: &'t str,
    language: Language,
}

pub struct Declared<'t> {
    pub name: &'t str,
    pub range: Range<usize>,
    pub parameters: Vec<Parameter<'t>>,
    /// It takes arguments that it does not name.
    pub is_open: bool,
    pub body: &'t str,
}

pub struct Parameter<'t> {
    pub name: &'t str,
    /// With its bytes.
    pub default: Option<(Initial, Range<usize>)>,
}

impl<'t> Parsed<'t> {
    pub fn new(language: Language, text: &'t str) -> Result<Self, Unparsed> {
        Ok(Self { tree: language.parse(text)?, text, language })
    }

    fn text(&self, node: Node) -> &'t str {
        &self.text[node.byte_range()]
    }

    /// Whether the grammar agrees that it is a comment, or a string that opens a body.
    pub fn confirms(&self, comment: &Comment) -> bool {
        self.node_of(comment).is_some()
    }

    fn node_of(&self, comment: &Comment) -> Option<Node<'_>> {
        let end = comment.range.end;
        let leaf = self.tree.root_node().descendant_for_byte_range(end - 1, end)?;
        let is_it = |it: &Node| {
            if self.language == Language::Python {
                it.kind() == "string"
            } else {
                it.is_extra() && !it.is_error()
            }
        };
        std::iter::successors(Some(leaf), Node::parent).take(3).find(is_it)
    }

    pub fn function(&self, comment: &Comment) -> Option<Declared<'t>> {
        let own = self.node_of(comment)?;
        let (declaration, function) = match self.language {
            Language::Python => self.documented(own)?,
            _ => {
                let mut later =
                    std::iter::successors(own.next_named_sibling(), Node::next_named_sibling);
                let next = later
                    .find(|it| !matches!(it.kind(), "attribute_item" | "decorator"))
                    .filter(|it| !it.is_extra())?;
                (next, function_within(next, 0)?)
            }
        };
        let list =
            field(function, "parameters").filter(|it| !it.has_error() && !function.is_error())?;
        let name = [declaration, function]
            .into_iter()
            .chain(function.parent())
            .find_map(|it| field(it, "name").or(field(it, "key")));
        let name = name.or(field(function, "declarator"))?;
        let parameters = Vec::from_iter(
            children(list)
                .filter(|it| !it.kind().contains("separator") && it.kind() != "attribute_item")
                .map(|it| self.parameter(it)),
        );
        let body = field(function, "body").map_or("", |it| self.text(it));
        // One comment serves all the overloads that follow it.
        let is_overloaded = self.language.is_script()
            && body.is_empty()
            && declaration
                .next_named_sibling()
                .is_some_and(|it| self.text(it).contains(&format!("{}(", self.text(name))));
        let is_open = is_overloaded
            || parameters.iter().any(Option::is_none)
            || self.language == Language::Php && body.contains("func_get_arg")
            || self.language.is_script() && body.contains("arguments");
        Some(Declared {
            name: self.text(name),
            range: name.byte_range(),
            parameters: parameters.into_iter().flatten().collect(),
            is_open,
            body,
        })
    }

    /// What a docstring opens, and the function that takes its arguments.
    fn documented<'n>(&self, string: Node<'n>) -> Option<(Node<'n>, Node<'n>)> {
        let definition = std::iter::successors(Some(string), Node::parent)
            .take(4)
            .find(|it| it.kind().ends_with("_definition"))?;
        let decorators = definition
            .parent()
            .filter(|it| it.kind() == "decorated_definition")
            .into_iter()
            .flat_map(children)
            .filter(|it| it.kind() == "decorator");
        decorators.into_iter().all(|it| TRANSPARENT.contains(&self.text(it))).then_some(())?;
        let is_the_constructor =
            |it: &Node| field(*it, "name").is_some_and(|it| self.text(it) == "__init__");
        match definition.kind() {
            "class_definition" => {
                Some((definition, children(field(definition, "body")?).find(is_the_constructor)?))
            }
            _ => Some((definition, definition)),
        }
    }

    /// `None` if it has no one name: it takes the rest, is taken apart, or is only a type.
    fn parameter(&self, node: Node) -> Option<Parameter<'t>> {
        let text = self.text(node);
        let names = std::iter::successors(Some(node), |&it| {
            let named = ["pattern", "name", "left", "declarator"]
                .into_iter()
                .find_map(|name| field(it, name));
            named.or(children(it).next().filter(|_| {
                matches!(
                    it.kind(),
                    "typed_parameter" | "variable_name" | "reference_declarator" | "mut_pattern"
                )
            }))
        });
        let name = names
            .last()
            .filter(|it| it.kind() != "parameter_declaration")
            .map(|it| self.text(it))?;
        let is_the_rest = node.kind().contains("splat")
            || node.kind().contains("variadic")
            || text.starts_with('*');
        let name = if node.kind() == "self_parameter" { "self" } else { name };
        (name.chars().all(is_word_character) && name != "_" && !is_the_rest).then_some(())?;
        let default =
            ["value", "default_value", "right"].into_iter().find_map(|it| field(node, it));
        let default = default.or(children(node)
            .next_back()
            .filter(|_| self.language == Language::CSharp && text.contains('=')));
        Some(Parameter {
            name,
            default: default
                .map(|it| (evaluate::initial(Syntax::new(it, self.text)), it.byte_range())),
        })
    }
}

/// Within an export, a template or a variable, but not within a body or a call.
fn function_within(node: Node, depth: usize) -> Option<Node> {
    if field(node, "parameters").is_some() && !node.kind().starts_with("template") {
        return Some(node);
    }
    let is_a_wrapper = matches!(
        node.kind(),
        "export_statement" | "lexical_declaration" | "template_declaration" | "body_statement"
    );
    let inner = ["declaration", "declarator", "value"].into_iter().find_map(|it| field(node, it));
    let inner = inner.or(if node.kind() == "body_statement" {
        children(node).next()
    } else {
        children(node).next_back()
    }
    .filter(|_| is_a_wrapper));
    function_within(inner.filter(|_| depth < 6)?, depth + 1)
}

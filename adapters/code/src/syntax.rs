//! What the four grammars have in common: literals, calls and method chains.

use std::ops::Range;

use tree_sitter::{Node, TreeCursor};

/// Nothing is declared deeper than this, and the walk recurses.
const MAX_DEPTH: usize = 96;

/// A node with its text.
#[derive(Clone, Copy)]
pub(crate) struct Syntax<'a> {
    node: Node<'a>,
    source: &'a str,
}

/// A node with the way back to the root.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a, 'p> {
    pub node: Syntax<'a>,
    pub kind: &'a str,
    pub parent: Option<&'p Place<'a, 'p>>,
}

pub(crate) struct Call<'a> {
    pub callee: Syntax<'a>,
    /// The last name of the callee.
    pub method: &'a str,
    pub arguments: Vec<Syntax<'a>>,
}

pub(crate) fn walk<'a>(root: Syntax<'a>, visit: &mut dyn FnMut(Place<'a, '_>)) {
    fn descend<'a>(
        place: Place<'a, '_>,
        cursor: &mut TreeCursor<'a>,
        depth: usize,
        visit: &mut dyn FnMut(Place<'a, '_>),
    ) {
        let is_test = place.kind == "mod_item"
            && place.node.field("name").is_some_and(|name| name.text().starts_with("test"));
        if is_test || place.node.node.is_error() || depth > MAX_DEPTH {
            return;
        }
        visit(place);
        let mut has_next = cursor.goto_first_child();
        while has_next {
            let node = Syntax { node: cursor.node(), ..place.node };
            if node.node.is_named() && !node.node.is_extra() {
                descend(
                    Place { node, kind: node.kind(), parent: Some(&place) },
                    cursor,
                    depth + 1,
                    visit,
                );
            }
            has_next = cursor.goto_next_sibling() || !cursor.goto_parent();
        }
    }
    descend(Place { node: root, kind: root.kind(), parent: None }, &mut root.node.walk(), 0, visit);
}

impl<'a> Syntax<'a> {
    pub fn new(node: Node<'a>, source: &'a str) -> Self {
        Self { node, source }
    }

    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn range(self) -> Range<usize> {
        self.node.byte_range()
    }

    pub fn text(self) -> &'a str {
        self.slice(self.range())
    }

    pub fn slice(self, range: Range<usize>) -> &'a str {
        self.source.get(range).unwrap_or_default()
    }

    pub fn has_error(self) -> bool {
        self.node.has_error()
    }

    pub fn is(self, other: Self) -> bool {
        self.node == other.node
    }

    pub fn field(self, name: &str) -> Option<Self> {
        Some(Self { node: self.node.child_by_field_name(name)?, ..self })
    }

    /// Without punctuation and comments.
    pub fn children(self) -> Vec<Self> {
        if self.node.named_child_count() == 0 {
            return Vec::new();
        }
        let mut cursor = self.node.walk();
        let nodes = self.node.named_children(&mut cursor).filter(|node| !node.is_extra());
        nodes.map(|node| Self { node, ..self }).collect()
    }

    /// With punctuation, without comments.
    pub fn tokens(self) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let nodes = self.node.children(&mut cursor).filter(|node| !node.is_extra());
        nodes.map(|node| Self { node, ..self }).collect()
    }

    pub fn first(self) -> Option<Self> {
        Some(Self { node: self.node.named_child(0)?, ..self })
    }

    /// It may be a comment.
    pub fn previous(self) -> Option<Self> {
        Some(Self { node: self.node.prev_named_sibling()?, ..self })
    }

    pub fn last(self) -> Option<Self> {
        let index = self.node.named_child_count().checked_sub(1)?;
        Some(Self { node: self.node.named_child(index.try_into().ok()?)?, ..self })
    }

    /// The content of a string literal that has no escape and no hole.
    pub fn string(self) -> Option<&'a str> {
        let is_string = self.kind().ends_with("string") || self.kind().ends_with("string_literal");
        let quoted = self.text().trim_matches(|c: char| c.is_ascii_alphabetic() || c == '#');
        let quote = quoted.chars().next().filter(|c| is_string && "\"'`".contains(*c))?;
        Some(quoted.trim_matches(quote)).filter(|text| !text.contains(['\\', '{', quote]))
    }

    /// The bytes of that content.
    pub fn string_range(self) -> Option<Range<usize>> {
        let content = self.string()?;
        let start = content.as_ptr().addr() - self.source.as_ptr().addr();
        Some(start..start + content.len())
    }

    /// The strings of a list that has nothing else.
    pub fn strings(self) -> Option<Vec<&'a str>> {
        let list = self.field("body").unwrap_or(self);
        let is_list = matches!(list.kind(), "list" | "tuple" | "set" | "array" | "literal_value");
        let items = list.children().into_iter().map(|it| {
            it.string().or_else(|| it.first().filter(|_| it.kind() == "literal_element")?.string())
        });
        items.collect::<Option<_>>().filter(|_| is_list)
    }

    /// The children of a field.
    pub fn within(self, name: &str) -> Vec<Self> {
        self.field(name).map(Self::children).unwrap_or_default()
    }

    /// Each child that stands in this field.
    pub fn fields(self, name: &str) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let nodes = self.node.children_by_field_name(name, &mut cursor).filter(Node::is_named);
        nodes.map(|node| Self { node, ..self }).collect()
    }

    /// An identifier, or a string that stands for one.
    pub fn name(self) -> &'a str {
        self.string().unwrap_or_else(|| self.text())
    }

    pub fn is_member(self) -> bool {
        matches!(
            self.kind(),
            "field_expression" | "member_expression" | "selector_expression" | "attribute"
        )
    }

    pub fn call(self) -> Option<Call<'a>> {
        let callee = match self.kind() {
            "call" | "call_expression" | "invocation_expression" | "function_call_expression" => {
                self.field("function").or(self.field("method"))?
            }
            "method_invocation" | "member_call_expression" => self.field("name")?,
            "object_creation_expression" => self.field("type")?,
            "new_expression" => self.field("constructor")?,
            _ => return None,
        };
        let callee =
            if callee.kind() == "generic_function" { callee.field("function")? } else { callee };
        let method = callee.text().rsplit(['.', ':']).next()?.trim();
        let bare = |it: Self| it.last().filter(|_| it.kind() == "argument").unwrap_or(it);
        Some(Call {
            callee,
            method,
            arguments: self.field("arguments")?.children().into_iter().map(bare).collect(),
        })
    }

    /// The value of a key in an object literal.
    pub fn member(self, key: &str) -> Option<Self> {
        let has_key = |pair: &Self| pair.field("key").is_some_and(|name| name.name() == key);
        self.children().into_iter().find(has_key)?.field("value")
    }

    /// The calls of the chain that ends here, last first.
    pub fn calls(self) -> impl Iterator<Item = Call<'a>> {
        std::iter::successors(self.call(), |call| call.receiver()?.call()).take(MAX_DEPTH)
    }
}

impl<'a> Call<'a> {
    pub fn receiver(&self) -> Option<Syntax<'a>> {
        self.callee.first().filter(|_| self.callee.is_member())
    }

    pub fn positional(&self, index: usize) -> Option<Syntax<'a>> {
        self.arguments.get(index).copied().filter(|argument| argument.kind() != "keyword_argument")
    }

    pub fn string(&self, index: usize) -> Option<&'a str> {
        self.positional(index)?.string()
    }

    /// A keyword argument, or a member of a trailing object.
    pub fn keyword(&self, name: &str) -> Option<Syntax<'a>> {
        self.arguments.iter().find_map(|argument| match argument.kind() {
            "keyword_argument" if argument.field("name")?.text() == name => argument.field("value"),
            "object" => argument.member(name),
            _ => None,
        })
    }

    pub fn affirms(&self, keyword: &str) -> bool {
        self.keyword(keyword).is_some_and(|value| value.text().eq_ignore_ascii_case("true"))
    }
}

impl<'a, 'p> Place<'a, 'p> {
    pub fn ancestors(self) -> impl Iterator<Item = Place<'a, 'p>> {
        std::iter::successors(self.parent, |place| place.parent).copied()
    }

    /// The call of a method on this node.
    pub fn next_call(self) -> Option<(Self, Call<'a>)> {
        let outer = self.ancestors().take(3).find(|at| at.kind.starts_with("call"))?;
        let call = outer.node.call()?;
        call.receiver()?.is(self.node).then_some((outer, call))
    }

    /// The methods that are called on this node, in order.
    pub fn chain(self) -> Vec<Call<'a>> {
        let calls = std::iter::successors(self.next_call(), |(place, _)| place.next_call());
        calls.map(|(_, call)| call).collect()
    }

    /// The names of the definitions, bindings and keys around this node, innermost first.
    pub fn owners(self) -> impl Iterator<Item = &'a str> {
        self.ancestors().filter_map(|Place { node, kind, .. }| {
            let name = match kind {
                "impl_item" | "composite_literal" => node.field("type"),
                "assignment" | "assignment_expression" | "short_var_declaration" => {
                    node.field("left")
                }
                "pair" | "keyed_element" => node.first(),
                "field_initializer" => node.field("field"),
                "decorated_definition" => node.field("definition")?.field("name"),
                _ => node.field("name"),
            };
            Some(name?.name()).filter(|name| name.len() < 80)
        })
    }

    pub fn context(self) -> String {
        self.owners().collect::<Vec<_>>().join(" ")
    }

    /// Whether this is outside every function.
    pub fn is_top_level(self) -> bool {
        !self.ancestors().any(|at| at.kind.contains("func") || at.kind.starts_with("method"))
    }
}

/// The first argument of the first of `calls` that has one of these names.
pub(crate) fn argument_of<'a>(calls: &[Call<'a>], methods: &[&str]) -> Option<Syntax<'a>> {
    calls.iter().find(|call| methods.contains(&call.method))?.positional(0)
}

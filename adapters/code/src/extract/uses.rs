//! Records what a sample relies on. For a source file it does nothing.

use tree_sitter::Node;

use super::{Builder, Draft, child, children, field};
use crate::sample::{Access, Call, ELIDED, Key};

impl<'t> Builder<'t> {
    pub fn is_sample(&self) -> bool {
        self.uses.is_some()
    }

    /// A `name` that is not of the text is one that the language implies.
    pub fn access(&mut self, of: Draft, name: &'t str, is_key: bool) {
        let Some(uses) = &mut self.uses else { return };
        let start = name.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if start < self.text.len() && !name.is_empty() && name != ELIDED {
            let bytes = start..start + name.len();
            uses.accesses.push(Access {
                of,
                name: name.trim_start_matches("r#").into(),
                bytes,
                is_key,
            });
        }
    }

    /// The fields that a literal of the type `of` sets.
    pub fn literal(&mut self, of: Draft, body: Option<Node<'t>>) {
        let Some(body) = body.filter(|it| self.is_sample() && !it.has_error()) else { return };
        let is_keyed = |it: &Node| {
            it.kind() == "keyed_element"
                || it.kind().ends_with("field_initializer") && !it.kind().starts_with("base")
        };
        let instance = self.instance(of);
        for key in children(body)
            .filter(is_keyed)
            .filter_map(|it| children(it).find(|it| it.kind() != "attribute_item"))
        {
            let name = self.text(key);
            if name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                self.access(instance, name, true);
            }
        }
    }

    pub fn arguments(&mut self, callee: Draft, function: Node<'t>, call: Node<'t>) {
        let Some(list) = field(call, "arguments")
            .or(child(call, "arguments"))
            .filter(|it| self.is_sample() && !it.has_error())
        else {
            return;
        };
        if !matches!(list.kind(), "arguments" | "argument_list") {
            return;
        }
        let is_spread = |it: Node| {
            matches!(
                it.kind(),
                "list_splat"
                    | "dictionary_splat"
                    | "spread_element"
                    | "variadic_argument"
                    | "splat_argument"
                    | "hash_splat_argument"
                    | "ellipsis"
            ) || self.text(it) == ELIDED
                || self.text(it).starts_with("...")
        };
        let is_whole =
            !list.named_children(&mut list.walk()).any(|it| it.is_extra() || is_spread(it));
        let (keywords, arguments): (Vec<_>, Vec<_>) =
            children(list).partition(|it| keyword(*it).is_some());
        let last = std::iter::successors(Some(function), |it| children(*it).next_back()).last();
        let call = Call {
            callee,
            bytes: last.unwrap_or(function).byte_range(),
            arguments: arguments
                .into_iter()
                .take_while(|it| !is_spread(*it))
                .map(|it| self.keys(it))
                .collect(),
            keywords: keywords.into_iter().filter_map(|it| self.key(keyword(it)?, None)).collect(),
            is_whole,
        };
        self.uses.get_or_insert_default().calls.push(call);
    }

    fn keys(&self, value: Node) -> Vec<Key> {
        let entries = children(value).filter(|_| value.kind() == "object");
        let key = |it: Node| {
            self.key(field(it, "key").or(field(it, "name")).unwrap_or(it), field(it, "value"))
        };
        entries.filter_map(key).collect()
    }

    fn key(&self, name: Node, value: Option<Node>) -> Option<Key> {
        ((name.kind().ends_with("identifier") || matches!(name.kind(), "name" | "hash_key_symbol"))
            && self.text(name) != ELIDED)
            .then(|| Key {
                name: self.text(name).into(),
                bytes: name.byte_range(),
                keys: value.map(|it| self.keys(it)).unwrap_or_default(),
            })
    }
}

/// The name of an argument that is given by name.
fn keyword(argument: Node) -> Option<Node> {
    match argument.kind() {
        "keyword_argument" | "argument" => field(argument, "name"),
        "pair" => field(argument, "key"),
        _ => None,
    }
}

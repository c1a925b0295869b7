//! A source file to its [`Module`].
//!
//! A language's grammar walks the syntax tree and tells a [`Builder`] what it meets. Names are
//! looked up only when the walk is over, since a scope may use a name before declaring it.

mod builder;
mod lower;
mod scopes;
mod uses;

use std::ops::Range;

use tree_sitter::{Node, Tree};

pub(crate) use self::builder::{Builder, Draft, UNKNOWN};
pub(crate) use self::scopes::{Local, ScopeKind};
use crate::language::MOST_LEVELS;
use crate::module::Module;
use crate::sample::{Sample, Uses};
use crate::{Language, Spoilt, Unparsed};

fn parse(uri: &str, text: &str) -> Result<(Language, Tree), Unparsed> {
    let language = Language::of(uri).ok_or(Unparsed::Language)?;
    Ok((language, language.parse(text)?))
}

/// The definitions, imports, bases and call sites of a source file.
pub fn extract(uri: &str, text: &str) -> Result<Module, Unparsed> {
    Ok(walk(uri, text, None)?.module)
}

/// As [`extract`]. The `uri` gives the language, and need be no file's.
pub fn extract_sample(uri: &str, text: &str) -> Result<Sample, Unparsed> {
    walk(uri, text, Some(Uses::default()))
}

fn walk(uri: &str, text: &str, uses: Option<Uses>) -> Result<Sample, Unparsed> {
    let (language, tree) = parse(uri, text)?;
    if is_too_deep(tree.root_node()) {
        return Err(Unparsed::TooDeep);
    }
    let spoilt = Spoilt::of(&tree, text);
    let module = Module { uri: uri.into(), scope: uri.into(), spoilt, ..Module::default() };
    let mut builder = Builder::new(module, text, language, language.traits().walk);
    builder.uses = uses;
    builder.walk(tree.root_node());
    Ok(lower::finish(builder))
}

/// The bytes of each comment in a source file.
pub fn comments(uri: &str, text: &str) -> Result<Vec<Range<usize>>, Unparsed> {
    let (_, tree) = parse(uri, text)?;
    let (mut comments, mut pending) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = pending.pop() {
        if node.kind().ends_with("comment") {
            comments.push(node.byte_range());
        } else if !node.is_error() {
            pending.extend(node.named_children(&mut node.walk()));
        }
    }
    comments.sort_unstable_by_key(|comment| comment.start);
    Ok(comments)
}

fn is_too_deep(root: Node) -> bool {
    let mut pending = vec![(root, 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth > MOST_LEVELS {
            return true;
        }
        if depth + node.descendant_count() > MOST_LEVELS {
            pending.extend(children(node).map(|child| (child, depth + 1)));
        }
    }
    false
}

/// The named children, without comments.
pub(crate) fn children(node: Node) -> impl DoubleEndedIterator<Item = Node> {
    let mut cursor = node.walk();
    let named = node.named_children(&mut cursor).filter(|child| !child.is_extra());
    named.collect::<Vec<_>>().into_iter()
}

pub(crate) fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

pub(crate) fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).filter(Node::is_named).collect()
}

/// The named children of a field.
pub(crate) fn within<'t>(node: Node<'t>, name: &str) -> impl Iterator<Item = Node<'t>> + use<'t> {
    field(node, name).into_iter().flat_map(children)
}

/// The first child of this kind, which may be a keyword.
pub(crate) fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

//! What Sphinx's roles and directives refer to, in reStructuredText and MyST alike.

use crate::Role;
use crate::sink::Sink;

const OBJECTS: &[&str] = &["class", "meth", "func", "attr", "exc", "mod", "data", "const", "obj"];

/// The words and the target of `words <target>`.
pub(crate) fn titled(content: &str) -> (Option<&str>, &str) {
    match content.strip_suffix('>').and_then(|it| it.rsplit_once('<')) {
        Some((words, target)) => (Some(words.trim_end()), target),
        None => (None, content),
    }
}

pub(crate) fn role(sink: &mut Sink, name: &str, content: &str) {
    let name = name.strip_prefix("py:").unwrap_or(name);
    let (words, target) = titled(content);
    let bare = target.trim_start_matches(['~', '!']);
    match name {
        // With `!` it is no link.
        _ if target.starts_with('!') => {}
        _ if OBJECTS.contains(&name) => sink.refer(Role::Object, bare.trim_end_matches("()")),
        "ref" | "numref" => sink.refer(Role::Label, target),
        "doc" => sink.refer(Role::Page, target),
        "download" => sink.refer(Role::File, target),
        _ => {}
    }
    let is_code = OBJECTS.contains(&name)
        || matches!(
            name,
            "option" | "envvar" | "file" | "command" | "program" | "code" | "samp" | "confval"
        );
    match words {
        None if is_code => sink.code(bare.trim_start_matches('.')),
        _ => sink.words(words.unwrap_or(target)),
    }
}

/// Notes what a directive refers to. Returns the scope of its body, if that has its own.
pub(crate) fn directive(
    sink: &mut Sink,
    name: &str,
    argument: &str,
    body: &[&str],
) -> Option<String> {
    let name = name.strip_prefix("py:").unwrap_or(name);
    let path = argument.split(['(', ' ', '[']).next().unwrap_or(argument);
    let entries = || {
        body.iter().map(|it| it.trim()).filter(|it| {
            !it.is_empty() && !it.starts_with([':', '.', '%', '-']) && !it.contains(": ")
        })
    };
    match name {
        "currentmodule" | "module" => {
            sink.scope = if path == "None" { String::new() } else { path.into() }
        }
        "automodule" => {
            sink.scope.clear();
            sink.refer(Role::Imported, path);
            sink.scope = path.into();
        }
        "autoclass" | "autofunction" | "automethod" | "autoattribute" | "autoexception"
        | "autodata" | "autodecorator" | "autoproperty" => sink.refer(Role::Imported, path),
        "autosummary" => {
            entries().for_each(|it| sink.refer(Role::Imported, it.trim_start_matches('~')))
        }
        "class" | "function" | "method" | "attribute" | "exception" | "classmethod"
        | "staticmethod" | "property" => sink.refer(Role::Described, path),
        "literalinclude" | "include" | "image" | "figure" => sink.refer(Role::File, argument),
        "toctree" => entries()
            .map(|it| titled(it).1)
            .filter(|it| *it != "self")
            .for_each(|it| sink.refer(Role::Page, it)),
        _ => {}
    }
    let is_a_class = matches!(name, "class" | "autoclass" | "exception" | "autoexception");
    let is_whole = sink.scope.is_empty() || path.starts_with(&format!("{}.", sink.scope));
    let inner =
        is_a_class.then(|| if is_whole { path.into() } else { format!("{}.{path}", sink.scope) });
    let outer = inner.clone().map(|it| std::mem::replace(&mut sink.scope, it));
    for members in body.iter().filter_map(|it| it.trim().strip_prefix(":members:")) {
        members.split(',').for_each(|it| sink.refer(Role::Imported, it.trim()));
    }
    outer.into_iter().for_each(|it| sink.scope = it);
    inner
}

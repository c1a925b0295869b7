//! TypeScript and JavaScript: relative paths, `tsconfig.json` aliases and workspace packages.

use entailer_base::data::Node;
use entailer_base::uri;
use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;

use super::{Target, data, first_file, nearest, package};

const EXTENSIONS: &[&str] = &["ts", "tsx", "js", "jsx", "mts", "cts", "mjs", "cjs", "d.ts"];
const MOST_EXTENDED: usize = 8;

pub(super) fn resolve(inquiry: &mut Inquiry, from: &str, specifier: &str) -> Target {
    let specifier = specifier.split('?').next().unwrap_or_default();
    if specifier.starts_with('.') {
        return Target::inside(file(inquiry, uri::split(from).0, specifier));
    }
    if let Some(name) = specifier.strip_prefix("node:") {
        return Target::Outside(name.into());
    }
    if let Some(target) =
        aliased(inquiry, from, specifier).or_else(|| workspace(inquiry, specifier))
    {
        return target;
    }
    // A bundler's alias, which is set in code.
    let is_alias = specifier.starts_with(['/', '~', '#', '$'])
        || specifier.starts_with("@/")
        || ["src/", "app/", "lib/"].iter().any(|folder| specifier.starts_with(folder));
    if is_alias { Target::Unknown } else { Target::Outside(specifier.into()) }
}

/// TypeScript names a source file by the extension that it will have once compiled.
fn file(inquiry: &mut Inquiry, folder: &str, path: &str) -> Option<Name> {
    let exact = uri::resolve(folder, path)?;
    let is_compiled = uri::has_extension(&exact, &["js", "jsx", "mjs", "cjs"]);
    let stem = if is_compiled { uri::split_extension(&exact).0 } else { &exact };
    let index = uri::join(&exact, "index");
    let names_folder = path.ends_with(['/', '.']);
    let stems = [stem, &index].into_iter().skip(usize::from(names_folder));
    let others =
        stems.flat_map(|stem| EXTENSIONS.iter().map(move |it| format!("{stem}.{it}").into()));
    first_file(inquiry, [exact.clone()].into_iter().chain(others))
}

/// By `paths` or `baseUrl` in the nearest configuration, or one that it extends.
fn aliased(inquiry: &mut Inquiry, from: &str, specifier: &str) -> Option<Target> {
    let mut next =
        nearest(inquiry, from, "tsconfig.json").or_else(|| nearest(inquiry, from, "jsconfig.json"));
    let (mut base, mut paths) = (None, None);
    for _ in 0..MOST_EXTENDED {
        let Some(uri) = next.take() else { break };
        let (folder, config) = (uri::split(&uri).0, data(inquiry, &uri)?);
        let option = |name| config.at(&["compilerOptions", name]);
        base = base.or_else(|| uri::resolve(folder, option("baseUrl")?.text()?));
        paths = paths.or_else(|| Some((Name::from(folder), option("paths")?.clone())));
        let extended = config.at(&["extends"]).and_then(Node::text);
        let extended = extended.and_then(|path| uri::resolve(folder, path));
        next =
            extended.and_then(|it| first_file(inquiry, [it.clone(), format!("{it}.json").into()]));
    }
    let patterns =
        paths.iter().flat_map(|(folder, map)| map.entries().iter().map(move |it| (folder, it)));
    let matches = patterns.filter_map(|(folder, entry)| {
        let star = match entry.key.split_once('*') {
            Some((head, tail)) => specifier.strip_prefix(head)?.strip_suffix(tail)?,
            None => specifier.strip_prefix(&*entry.key).filter(|rest| rest.is_empty())?,
        };
        Some((star, folder, entry))
    });
    if let Some((star, folder, entry)) = matches.min_by_key(|(star, ..)| star.len()) {
        let mut options = entry.node.items().iter().filter_map(Node::text);
        let folder = base.as_ref().unwrap_or(folder);
        let found = options.find_map(|option| file(inquiry, folder, &option.replace('*', star)));
        if found.is_some() || &*entry.key != "*" {
            return Some(Target::inside(found));
        }
    }
    file(inquiry, &base?, specifier).map(|found| Target::inside(Some(found)))
}

/// A package of the tree, whose manifest mostly names the compiled file and not its source.
fn workspace(inquiry: &mut Inquiry, specifier: &str) -> Option<Target> {
    entry(inquiry, specifier, &["import", "default", "require"], &["main"])
}

/// A package of the tree as its users see it, which is by its declarations if it has any.
pub fn published(inquiry: &mut Inquiry, specifier: &str) -> Option<Target> {
    entry(
        inquiry,
        specifier,
        &["types", "import", "default", "require"],
        &["types", "typings", "main"],
    )
}

fn entry(
    inquiry: &mut Inquiry,
    specifier: &str,
    conditions: &'static [&str],
    fields: &'static [&str],
) -> Option<Target> {
    inquiry.derive(
        (Name::from(specifier), conditions, fields),
        |inquiry, (specifier, conditions, fields)| {
            find_entry(inquiry, specifier, conditions, fields)
        },
    )
}

fn find_entry(
    inquiry: &mut Inquiry,
    specifier: &str,
    conditions: &[&str],
    fields: &[&str],
) -> Option<Target> {
    let slash = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    let (name, rest) = specifier.split_at(slash.map_or(specifier.len(), |(at, _)| at));
    let is_it = |manifest: &Node| manifest.at(&["name"]).and_then(Node::text) == Some(name);
    let likely = uri::split(name).1.replace('-', "_");
    let (folder, manifest) = package(inquiry, "package.json", &likely, is_it)?;
    let exported = manifest
        .at(&["exports", &format!(".{rest}")])
        .or(manifest.at(&["exports"]).filter(|_| rest.is_empty()));
    let chosen =
        std::iter::successors(exported, |node| conditions.iter().find_map(|it| node.at(&[it])))
            .last();
    let fields = fields.iter().filter_map(|it| manifest.at(&[it])).filter(|_| rest.is_empty());
    let declared = chosen.into_iter().chain(fields).filter_map(Node::text);
    let declared = declared.flat_map(|it| [it.to_owned(), source_of(it)]);
    let mut options = declared.chain([format!("src{rest}"), format!("./{rest}")]);
    Some(Target::inside(options.find_map(|option| file(inquiry, &folder, &option))))
}

/// `src/a/b` for `./dist/a/b.d.ts`.
fn source_of(compiled: &str) -> String {
    let path = compiled.trim_start_matches("./");
    let (folder, name) = uri::split(path.split_once('/').map_or(path, |it| it.1));
    format!("src/{}", uri::join(folder, name.split('.').next().unwrap_or(name)))
}

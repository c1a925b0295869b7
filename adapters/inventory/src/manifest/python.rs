//! `pyproject.toml`, with the standard keys or Poetry's.

use entailer_base::data::{Malformed, Node};

use super::{Cited, Dependency, Manifest, Repository, Source, Terms, Version, name};

pub(super) fn parse(source: &Source) -> Result<Manifest, Malformed> {
    let root = Node::from_toml(source.text)?;
    let first = |paths: &[&[&str]]| {
        paths.iter().filter_map(|path| root.entry_at(path)).find(|it| it.node.text().is_some())
    };
    let floor =
        first(&[&["project", "requires-python"], &["tool", "poetry", "dependencies", "python"]]);
    let licence = first(&[
        &["project", "license"],
        &["project", "license", "text"],
        &["tool", "poetry", "license"],
    ]);
    let package = first(&[&["project", "name"], &["tool", "poetry", "name"]]);
    let scripts = [root.at(&["project", "scripts"]), root.at(&["tool", "poetry", "scripts"])];
    Ok(Manifest {
        name: package.and_then(|entry| name(entry.node.text()?)),
        own: Terms {
            floor: source
                .cite(floor, |it| Version::lowest_of_python(it).or_else(|| Version::lowest_in(it)))
                .into(),
            licence: source.cite(licence, name).or_else(|| classifier(source, &root)).into(),
        },
        is_workspace: root.at(&["tool", "uv", "workspace"]).is_some(),
        is_private: package.is_none(),
        is_computed: is_dynamic(&root, "dependencies"),
        dependencies: dependencies(source, &root),
        programs: scripts
            .into_iter()
            .flatten()
            .flat_map(Node::entries)
            .map(|it| (*it.key).into())
            .collect(),
        repository: repository(&root),
        features: package.and_then(|_| extras(&root)),
        ..Manifest::default()
    })
}

fn is_dynamic(root: &Node, key: &str) -> bool {
    root.at(&["project", "dynamic"])
        .into_iter()
        .flat_map(Node::items)
        .any(|it| it.text() == Some(key))
}

fn extras(root: &Node) -> Option<Vec<entailer_logic::Name>> {
    let tables =
        [root.at(&["project", "optional-dependencies"]), root.at(&["tool", "poetry", "extras"])];
    let names = tables.into_iter().flatten().flat_map(Node::entries).map(|it| (*it.key).into());
    (!is_dynamic(root, "optional-dependencies")).then(|| names.collect())
}

fn repository(root: &Node) -> Option<Repository> {
    let tables: [&[&str]; 3] =
        [&["project", "urls"], &["tool", "poetry"], &["tool", "poetry", "urls"]];
    let entries = || tables.iter().filter_map(|table| root.at(table)).flat_map(Node::entries);
    ["repository", "source", "source code", "code", "github", "homepage"].iter().find_map(|key| {
        Repository::whole(entries().find(|it| it.key.eq_ignore_ascii_case(key))?.node.text()?)
    })
}

fn classifier(source: &Source, root: &Node) -> Option<Cited<entailer_logic::Name>> {
    let items = root.at(&["project", "classifiers"])?.items().iter();
    let licences: Vec<_> =
        items.filter_map(|item| Some((item, item.text()?.strip_prefix("License ::")?))).collect();
    let names: Vec<_> = licences.iter().filter_map(|(_, it)| it.rsplit(":: ").next()).collect();
    let quote = source.quote(licences.first()?.0.range.clone());
    Some(Cited { value: names.join(" or ").into(), quote })
}

fn dependencies(source: &Source, root: &Node) -> Vec<Dependency> {
    let entries = |path: &[&str]| root.at(path).into_iter().flat_map(Node::entries);
    let groups =
        entries(&["project", "optional-dependencies"]).chain(entries(&["dependency-groups"]));
    let lists = (root.at(&["project", "dependencies"]).map(|list| (list, true)).into_iter())
        .chain(groups.map(|group| (&group.node, false)));
    let standard = lists.flat_map(|(list, is_required)| {
        list.items().iter().filter_map(move |item| {
            let text = item.text()?;
            let name = text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).next()?;
            // After a `;` comes the condition on which it is needed.
            let is_required = is_required && !text.contains(';');
            Some(Dependency {
                name: name.into(),
                is_required,
                quote: source.quote(item.range.clone()),
            })
        })
    });
    let poetry = entries(&["tool", "poetry", "dependencies"]).filter(|it| &*it.key != "python");
    let is_conditional = |node: &Node| {
        ["optional", "python", "markers", "platform"].iter().any(|key| node.entry(key).is_some())
    };
    standard.chain(poetry.map(|it| source.dependency(it, !is_conditional(&it.node)))).collect()
}

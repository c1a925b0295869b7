//! `Cargo.toml`.

use entailer_base::data::{Entry, Malformed, Node};

use super::{Dependency, Field, Manifest, Repository, Source, Terms, Version, name};

pub(super) fn parse(source: &Source) -> Result<Manifest, Malformed> {
    let root = Node::from_toml(source.text)?;
    let terms = |path: &[&str]| {
        let entry = |key| root.at(path)?.entry(key);
        Terms {
            floor: field(source, entry("rust-version"), Version::parse),
            licence: field(source, entry("license"), name),
        }
    };
    let targets = root.at(&["target"]).into_iter().flat_map(Node::entries);
    let tables = [(&root, true)].into_iter().chain(targets.map(|target| (&target.node, false)));
    let repository =
        |table: &[&str]| Repository::whole(root.at(table)?.at(&["repository"])?.text()?);
    Ok(Manifest {
        name: root.at(&["package", "name"]).and_then(Node::text).and_then(name),
        own: terms(&["package"]),
        shared: terms(&["workspace", "package"]),
        is_workspace: root.entry("workspace").is_some(),
        workspace: root.at(&["package", "workspace"]).and_then(Node::text).and_then(name),
        renames: (root.at(&["workspace", "dependencies"]).into_iter().flat_map(Node::entries))
            .filter_map(|it| Some(((*it.key).into(), name(it.node.at(&["package"])?.text()?)?)))
            .collect(),
        is_private: root.entry("package").is_none()
            || root.at(&["package", "publish"]).and_then(Node::text) == Some("false"),
        dependencies: tables.flat_map(|(table, all)| dependencies(source, table, all)).collect(),
        programs: root
            .at(&["bin"])
            .into_iter()
            .flat_map(Node::items)
            .filter_map(|it| name(it.at(&["name"])?.text()?))
            .collect(),
        features: Some(features(&root)),
        repository: repository(&["package"]).or_else(|| repository(&["workspace", "package"])),
        ..Manifest::default()
    })
}

/// An optional dependency is a feature too.
fn features(root: &Node) -> Vec<entailer_logic::Name> {
    let targets = root.at(&["target"]).into_iter().flat_map(Node::entries).map(|it| &it.node);
    let tables = [root]
        .into_iter()
        .chain(targets)
        .flat_map(|it| [it.at(&["dependencies"]), it.at(&["build-dependencies"])]);
    let optional =
        tables.flatten().flat_map(Node::entries).filter(|it| it.node.entry("optional").is_some());
    let declared = root.at(&["features"]).into_iter().flat_map(Node::entries).chain(optional);
    declared.map(|it| &*it.key).chain(["default"]).map(Into::into).collect()
}

fn field<T>(source: &Source, entry: Option<&Entry>, parse: fn(&str) -> Option<T>) -> Field<T> {
    match entry.and_then(|entry| entry.node.entry("workspace")) {
        Some(_) => Field::Inherited,
        None => source.cite(entry, parse).into(),
    }
}

fn dependencies(source: &Source, table: &Node, is_for_all_targets: bool) -> Vec<Dependency> {
    let mut found = Vec::new();
    for kind in ["dependencies", "dev-dependencies", "build-dependencies"] {
        for entry in table.at(&[kind]).into_iter().flat_map(Node::entries) {
            let setting = |key| entry.node.at(&[key]).and_then(Node::text);
            let is_required =
                is_for_all_targets && kind == "dependencies" && setting("optional") != Some("true");
            let dependency = source.dependency(entry, is_required);
            let name = setting("package").map_or(dependency.name.clone(), Into::into);
            found.push(Dependency { name, ..dependency });
        }
    }
    found
}

//! `package.json`.

use entailer_base::data::{Malformed, Node};

use super::{Manifest, Repository, Source, Terms, Version, name};

pub(super) fn parse(source: &Source) -> Result<Manifest, Malformed> {
    let root = Node::from_json(source.text)?;
    let entries = |key| root.at(&[key]).into_iter().flat_map(Node::entries);
    let licence = root.entry_at(&["license", "type"]).or(root.entry("license"));
    let kinds = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
    let dependencies = kinds.into_iter().flat_map(|kind| {
        // A package of types adds no code.
        let optional = root.at(&["optionalDependencies"]);
        let is_required = move |name: &str| {
            kind == "dependencies"
                && optional.is_none_or(|it| it.entry(name).is_none())
                && !name.starts_with("@types/")
        };
        entries(kind).map(move |entry| source.dependency(entry, is_required(&entry.key)))
    });
    Ok(Manifest {
        name: root.at(&["name"]).and_then(Node::text).and_then(name),
        own: Terms {
            floor: source.cite(root.entry_at(&["engines", "node"]), Version::lowest_in).into(),
            licence: source.cite(licence, name).into(),
        },
        is_workspace: root.entry("workspaces").is_some(),
        is_private: root.at(&["private"]).and_then(Node::text) == Some("true"),
        dependencies: dependencies.collect(),
        programs: entries("bin").map(|entry| (*entry.key).into()).collect(),
        scripts: entries("scripts").map(|entry| (*entry.key).into()).collect(),
        scripts_key: root.entry("scripts").map(|entry| source.quote(entry.key_range.clone())),
        manager: source.cite(root.entry("packageManager"), |text| name(text.split('@').next()?)),
        repository: root.at(&["repository"]).and_then(repository),
        ..Manifest::default()
    })
}

/// A bare `owner/name` is on GitHub.
fn repository(node: &Node) -> Option<Repository> {
    let address = node.at(&["url"]).unwrap_or(node).text()?;
    let short =
        || Repository::whole(&format!("github:{address}")).filter(|_| !address.contains(':'));
    Repository::whole(address).or_else(short).filter(|_| node.entry("directory").is_none())
}

//! `composer.json`.

use entailer_base::data::{Malformed, Node};

use super::{Manifest, Source, Terms, name};
use crate::version::Version;

pub(super) fn parse(source: &Source) -> Result<Manifest, Malformed> {
    let root = Node::from_json(source.text)?;
    let entries = |key| root.at(&[key]).into_iter().flat_map(Node::entries);
    // The rest are PHP itself and its extensions.
    let packages = |key| {
        entries(key)
            .filter(|it| it.key.contains('/'))
            .map(move |it| source.dependency(it, key == "require"))
    };
    let programs = root
        .at(&["bin"])
        .into_iter()
        .flat_map(Node::items)
        .filter_map(|it| name(it.text()?.rsplit('/').next()?));
    Ok(Manifest {
        name: root.at(&["name"]).and_then(Node::text).and_then(name),
        own: Terms {
            floor: source.cite(root.entry_at(&["require", "php"]), Version::lowest_in).into(),
            licence: source.cite(root.entry("license"), name).into(),
        },
        dependencies: packages("require").chain(packages("require-dev")).collect(),
        programs: programs.collect(),
        scripts: entries("scripts").map(|it| (*it.key).into()).collect(),
        scripts_key: root.entry("scripts").map(|it| source.quote(it.key_range.clone())),
        ..Manifest::default()
    })
}

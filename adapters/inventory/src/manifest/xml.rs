//! Maven's `pom.xml` and MSBuild's `.csproj`. A parent or a props file may add to either.

use entailer_base::data::Malformed;
use entailer_base::uri;
use roxmltree::{Document, Node};

use super::{Cited, Dependency, Manifest, Source, Terms, name};
use crate::version::Version;

fn parse<'t>(source: &Source<'t>) -> Result<Document<'t>, Malformed> {
    Document::parse(source.text).map_err(|cause| Malformed {
        line: cause.pos().row,
        column: cause.pos().col,
        message: cause.to_string(),
    })
}

fn below<'a, 't>(node: Node<'a, 't>, path: &[&str]) -> Vec<Node<'a, 't>> {
    path.iter().fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|it| it.tag_name().name() == *name).collect()
    })
}

fn text<'a>(node: Node<'a, '_>, tag: &str) -> Option<&'a str> {
    below(node, &[tag]).first()?.text()
}

fn cite<T>(source: &Source, nodes: &[Node], parse: impl Fn(&str) -> Option<T>) -> Option<Cited<T>> {
    let [node] = nodes else { return None };
    Some(Cited { value: parse(node.text()?.trim())?, quote: source.quote(node.range()) })
}

pub(super) fn pom(source: &Source) -> Result<Manifest, Malformed> {
    let document = parse(source)?;
    let root = document.root_element();
    let keys = [
        "maven.compiler.release",
        "maven.compiler.target",
        "maven.compiler.source",
        "java.version",
    ];
    let dependency = |node: Node| {
        let is_required = text(node, "scope").is_none_or(|it| matches!(it, "compile" | "runtime"))
            && text(node, "optional").is_none();
        cite(source, &below(node, &["artifactId"]), name).map(|it| Dependency {
            name: it.value,
            is_required,
            quote: it.quote,
        })
    };
    Ok(Manifest {
        name: text(root, "artifactId").and_then(name),
        own: Terms {
            floor: keys
                .iter()
                .find_map(|it| cite(source, &below(root, &["properties", it]), Version::of_java))
                .into(),
            licence: cite(source, &below(root, &["licenses", "license", "name"]), name).into(),
        },
        is_private: text(root, "packaging") == Some("pom"),
        is_computed: !below(root, &["parent"]).is_empty(),
        dependencies: below(root, &["dependencies", "dependency"])
            .into_iter()
            .filter_map(dependency)
            .collect(),
        ..Manifest::default()
    })
}

pub(super) fn project(source: &Source) -> Result<Manifest, Malformed> {
    let document = parse(source)?;
    let root = document.root_element();
    let property = |tag| below(root, &["PropertyGroup", tag]);
    // With .NET Standard or Framework among them, it runs on more than one line of releases.
    let lowest = |list: &str| {
        list.split(';')
            .map(|it| {
                Version::parse(
                    it.trim()
                        .strip_prefix("net")?
                        .split('-')
                        .next()
                        .filter(|it| it.contains('.'))?,
                )
            })
            .min()?
    };
    let dependency = |node: Node| {
        Some(Dependency {
            name: node.attribute("Include")?.into(),
            is_required: node.attribute("PrivateAssets").is_none() && !node.has_children(),
            quote: source.quote(node.range()),
        })
    };
    Ok(Manifest {
        name: name(uri::split_extension(uri::split(source.uri).1).0),
        own: Terms {
            floor: cite(
                source,
                &[property("TargetFramework"), property("TargetFrameworks")].concat(),
                lowest,
            )
            .into(),
            licence: cite(source, &property("PackageLicenseExpression"), name).into(),
        },
        is_computed: true,
        dependencies: below(root, &["ItemGroup", "PackageReference"])
            .into_iter()
            .filter_map(dependency)
            .collect(),
        ..Manifest::default()
    })
}

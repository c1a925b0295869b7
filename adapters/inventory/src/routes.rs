//! The paths that the product serves, by its OpenAPI descriptions or by the routes in its code.

use std::sync::Arc;

use entailer_base::data::Node;
use entailer_base::lines::Lines;
use entailer_base::uri;
use entailer_logic::{Name, Span};
use entailer_workspace::index::Parsed;

use crate::options::product::Product;

/// After one of these a string that opens with `/` is a route.
const VERBS: &[&str] = &[
    "get",
    "post",
    "put",
    "patch",
    "delete",
    "route",
    "handle",
    "handlefunc",
    "api_route",
    "websocket",
];

#[derive(Default, PartialEq)]
pub struct Service {
    pub uri: Name,
    pub span: Option<Span>,
    /// Each with its port, if it has one.
    pub hosts: Vec<Name>,
    /// With the base path, if that is known.
    pub routes: Vec<Name>,
    /// They are from a description, and so are whole paths. A router may be mounted anywhere.
    pub is_described: bool,
}

impl Parsed for Service {
    fn parse(uri: &str, text: &str) -> Self {
        let own = Self { uri: uri.into(), ..Self::default() };
        let root = match uri::split_extension(uri).1 {
            "json" => Node::from_json(text),
            "yaml" | "yml" => Node::from_yaml(text),
            _ => return Self { routes: declared(text), ..own },
        };
        let Some(root) =
            root.ok().filter(|it| it.entry("openapi").or(it.entry("swagger")).is_some())
        else {
            return own;
        };
        let Some(paths) = root.entry("paths") else { return own };
        let urls = root
            .at(&["servers"])
            .into_iter()
            .flat_map(Node::items)
            .filter_map(|it| it.at(&["url"])?.text());
        let mut servers = Vec::from_iter(urls.map(split_address));
        let text_of = |key| root.at(&[key]).and_then(Node::text).unwrap_or_default();
        servers.extend(servers.is_empty().then(|| (text_of("host"), text_of("basePath"))));
        let route =
            |base: &str, path: &str| Name::from(format!("{}{path}", base.trim_end_matches('/')));
        Self {
            span: Some(Lines::new(text).span(paths.key_range.clone())),
            hosts: servers.iter().map(|it| it.0.into()).collect(),
            routes: servers
                .iter()
                .flat_map(|(_, base)| paths.node.entries().iter().map(|it| route(base, &it.key)))
                .collect(),
            is_described: true,
            ..own
        }
    }
}

fn declared(text: &str) -> Vec<Name> {
    let route = |(at, _): (usize, &str)| {
        let (before, after) = text.split_at(at);
        let verb = before
            .strip_suffix(['"', '\'', '`'])?
            .trim_end()
            .strip_suffix('(')?
            .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
            .next()?;
        uri::is_one_of(verb, VERBS)
            .then(|| after.split(['"', '\'', '`', '\n']).next().map(Name::from))?
    };
    text.match_indices('/').filter_map(route).collect()
}

/// The host, and the path without its query.
pub fn split_address(address: &str) -> (&str, &str) {
    let rest = address.split_once("://").map_or(address, |it| it.1);
    let rest = rest.split(['?', '#']).next().unwrap_or(rest);
    rest.split_at(rest.find('/').unwrap_or(rest.len()))
}

pub fn descriptions(product: &mut Product) -> Vec<Arc<Service>> {
    let mut files =
        [product.inquiry.holders("openapi"), product.inquiry.holders("swagger")].concat();
    files.retain(|it| {
        uri::has_extension(it, &["json", "yaml", "yml"])
            && uri::is_under(it, product.folder)
            && product.ships(&it.replace("docs/", ""))
    });
    files.sort_unstable();
    files.dedup();
    services(product, &files)
}

/// The source files that declare a route with this word in it.
pub fn routers(product: &mut Product, word: &str) -> Vec<Arc<Service>> {
    let sources = product.sources(word);
    let files = Vec::from_iter(
        sources
            .iter()
            .filter(|it| it.language.is_some() && it.text.contains(&format!("/{word}")))
            .map(|it| it.uri.clone()),
    );
    services(product, &files)
}

fn services(product: &mut Product, files: &[Name]) -> Vec<Arc<Service>> {
    files
        .iter()
        .filter_map(|it| product.inquiry.parsed::<Service>(it))
        .filter(|it| !it.routes.is_empty())
        .collect()
}

/// Whether a segment of a path stands for any.
pub fn is_a_parameter(segment: &str) -> bool {
    segment.contains(['{', ':', '<', '*', '$', '['])
}

impl Service {
    pub fn serves(&self, path: &str) -> bool {
        let segments = |path: &str| {
            Vec::from_iter(path.split('/').filter(|it| !it.is_empty()).map(str::to_owned))
        };
        let asked = segments(path);
        self.routes.iter().map(|it| segments(it)).any(|route| {
            let fits =
                asked.iter().rev().zip(route.iter().rev()).all(|(asked, own)| {
                    asked == own || is_a_parameter(own) || is_a_parameter(asked)
                });
            fits && match self.is_described {
                true => asked.len() == route.len(),
                false => asked.len() >= route.len() && route.iter().any(|it| !is_a_parameter(it)),
            }
        })
    }
}

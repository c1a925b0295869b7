//! The paths of the requests that a page sends to the product.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use entailer_facts::mention::{Kind, Lookup};
use entailer_inventory::owner::{Closure, Owner};
use entailer_inventory::routes::{self, Service, is_a_parameter, split_address};
use entailer_inventory::symbols::presence;
use entailer_report::Check;

use super::{Named, unknown};
use crate::reading::{Reading, Topic, has_any};

pub(super) const TOPIC: Topic =
    Topic::new(Check::DeadRoute, |text| has_any(text, &["curl ", "wget ", "http "]), read);

type Request<'a> = (&'a str, Range<usize>);

fn read(reading: &mut Reading) {
    let mut hosts = BTreeMap::<&str, Vec<Request>>::new();
    for command in reading
        .commands()
        .iter()
        .filter(|it| matches!(it.words[0].0, "curl" | "wget" | "http" | "xh"))
    {
        let address = command.words[1..]
            .iter()
            .map(|(word, bytes)| (word.trim_matches(['"', '\'']), bytes))
            .find(|it| it.0.starts_with("http") || it.0.starts_with("localhost"));
        let Some((address, bytes)) = address else { continue };
        let (host, path) = split_address(address);
        let at = reading.file.lines.slice(bytes.clone()).find(&[host, path].concat());
        if let Some(start) = at.map(|at| bytes.start + at + host.len()).filter(|_| path.len() > 1) {
            hosts.entry(host).or_default().push((path, start..start + path.len()));
        }
    }
    hosts.iter().for_each(|(host, requests)| check(reading, host, requests));
}

/// A host is the product's if a description says so, or the product serves most of what it is asked.
fn check(reading: &mut Reading, host: &str, requests: &[Request]) {
    let described = routes::descriptions(&mut reading.product());
    let own = described.iter().find(|it| it.hosts.iter().any(|it| it == host));
    if own.is_none() && !["localhost", "127.0.0.1", "0.0.0.0"].iter().any(|it| host.starts_with(it))
    {
        return;
    }
    let server = |path: &str| {
        let routers = routers(reading, path);
        described.iter().chain(&routers).find(|it| it.serves(path)).cloned()
    };
    let servers = Vec::from_iter(requests.iter().map(|it| it.0).map(server));
    let is_mostly_served = 2 * servers.iter().flatten().count() > requests.len();
    let Some(service) = own.or(servers.iter().flatten().next().filter(|_| is_mostly_served)) else {
        return;
    };
    // A description may leave routes out, so the code that serves the others must be here.
    let has_code =
        requests.iter().any(|(path, _)| routers(reading, path).iter().any(|it| it.serves(path)));
    for ((path, bytes), server) in requests.iter().zip(&servers) {
        let named = Named::new(Kind::Route, *path, bytes.clone());
        let lookup = match server {
            Some(_) => Lookup::Found,
            None if reading.waives(&named) => continue,
            None if is_rebased(service, path) || has_code && is_unheard_of(reading, path) => {
                reading.lack(&named, "route", &owner(service))
            }
            None => unknown("the code has each of its words, and may serve it"),
        };
        reading.report(named, lookup);
    }
}

fn routers(reading: &mut Reading, path: &str) -> Vec<Arc<Service>> {
    literals(path)
        .next_back()
        .map(|it| routes::routers(&mut reading.product(), it))
        .unwrap_or_default()
}

fn literals(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|it| {
        !is_a_parameter(it)
            && it.len() > 2
            && it.chars().all(|c| c.is_ascii_lowercase() || "-_".contains(c))
    })
}

/// Whether it ends as a described route does, and has another version or base before that.
fn is_rebased(service: &Service, path: &str) -> bool {
    let is_a_version =
        |it: &str| entailer_base::uri::is_major_version(it) || matches!(it, "v0" | "v1");
    let any_version =
        Vec::from_iter(path.split('/').map(|it| if is_a_version(it) { "{version}" } else { it }))
            .join("/");
    service.is_described && service.serves(&any_version)
}

/// Whether the word that names what is asked for is in no code. Those after it may be values.
fn is_unheard_of(reading: &mut Reading, path: &str) -> bool {
    literals(path)
        .find(|it| *it != "api")
        .is_some_and(|it| !presence::is_in_any_case(reading.inquiry, it))
}

fn owner(service: &Service) -> Owner {
    let place = service.span.map(|span| (service.uri.clone(), span));
    Owner {
        name: service.uri.clone(),
        place,
        members: service.routes.clone(),
        closure: Closure::Closed,
    }
}

//! The container ports that a page publishes, against those that the package's image exposes.

use std::ops::Range;
use std::sync::Arc;

use entailer_base::uri;
use entailer_code::options::words;
use entailer_document::{Passages, Withheld};
use entailer_inventory::options::product::Product;
use entailer_inventory::options::source::Source;
use entailer_logic::{Formula, Term, Value};
use entailer_mentions::commands::{self, Command};
use entailer_mentions::tokens::{Tokens, tokens};

use super::declared::{instructions, is_dockerfile};
use super::{Claim, Reading};

const ENGINES: [&str; 3] = ["docker", "podman", "nerdctl"];

/// Ports that one command, service or sentence gives for the image, each with its bytes.
type Ports = Vec<(u16, Range<usize>)>;

pub(super) fn read(reading: &mut Reading, passages: &Passages) {
    let text = reading.file.text;
    let mut commands = if crate::reading::has_any(text, &ENGINES) {
        commands::all(text, passages)
    } else {
        Vec::new()
    };
    commands.retain(|it| Withheld::is_meant_to_work(it.withheld));
    let mut images: Vec<String> =
        reading.project.names.iter().map(|it| it.to_lowercase()).collect();
    let title = passages
        .headings
        .first()
        .filter(|_| reading.file.uri == uri::join(&reading.project.folder, "README.md"));
    images.extend(title.map(|it| words(&it.title.text).join("-")));
    images.extend(commands.iter().filter_map(built_image).map(str::to_owned));
    let is_own = |image: &str| images.iter().any(|own| own == image_name(image));
    let mut all: Vec<Ports> = commands.iter().filter_map(|it| published(it, is_own)).collect();
    for fence in passages.fences.iter().filter(|fence| matches!(&*fence.info, "yaml" | "yml")) {
        all.extend(composed(reading.file.text, &fence.lines, is_own));
    }
    all.extend(stated(passages));
    all.retain(|ports| !ports.is_empty());
    if all.is_empty() {
        return;
    }
    let Some((dockerfile, range, exposed)) = exposed(reading) else { return };
    // A second port may be one that the image serves without saying so.
    for ports in
        all.iter().filter(|it| it.len() == 1 || it.iter().all(|(port, _)| !exposed.contains(port)))
    {
        for (port, written) in ports {
            let formula =
                Formula::Atom("Exposes".into(), vec![Term::literal(Value::number((*port).into()))]);
            let claim = Claim {
                formula: formula.clone(),
                gist: format!("uses the container's port {port}"),
            };
            reading.claim(claim, reading.file.lines.slice(written.clone()), written.clone());
            if !exposed.contains(port)
                && !reading.product().ask(*port, |product, port| is_in_the_code(product, *port))
            {
                let listed: Vec<_> = exposed.iter().map(u16::to_string).collect();
                let gist = format!("exposes only {}", listed.join(", "));
                reading.answer(
                    Claim { formula: formula.negated(), gist },
                    &dockerfile.site(range.clone()),
                );
            }
        }
    }
}

/// The first `EXPOSE` of the package's Dockerfiles, and the ports of them all.
fn exposed(reading: &mut Reading) -> Option<(Arc<Source>, Range<usize>, Vec<u16>)> {
    let dockerfiles: Vec<_> = reading.product().ask((), |product, ()| {
        let uris = product.inquiry.holders("expose").into_iter();
        uris.filter(|uri| is_dockerfile(uri) && product.ships(uri)).collect()
    });
    let (mut first, mut ports) = (None, Vec::new());
    for source in dockerfiles.iter().filter_map(|uri| reading.inquiry.parsed::<Source>(uri)) {
        for (range, words) in instructions(&source.text, "EXPOSE") {
            for word in words {
                ports.push(port(word).or_else(|| port_in_variable(&source.text, word))?);
            }
            let is_main = matches!(
                uri::split(&source.uri).0.strip_prefix(&*reading.project.folder),
                Some("" | "docker" | "/docker")
            );
            first = first.or((is_main && is_all_that_is_exposed(&source.text, range.start))
                .then(|| (Arc::clone(&source), range)));
        }
    }
    first.map(|(source, range)| (source, range, ports))
}

/// Whether the instruction at this byte is of the stage that is built or of one that it starts from,
/// and those start from an image that exposes nothing itself.
fn is_all_that_is_exposed(dockerfile: &str, at: usize) -> bool {
    /// Those of systems and of languages.
    const BARE: &[&str] = &[
        "scratch",
        "alpine",
        "busybox",
        "debian",
        "ubuntu",
        "fedora",
        "static",
        "base",
        "cc",
        "node",
        "bun",
        "python",
        "uv",
        "golang",
        "rust",
        "ruby",
        "openjdk",
        "eclipse-temurin",
    ];
    let stages = instructions(dockerfile, "FROM");
    let base = |words: &[&str]| {
        words
            .iter()
            .find(|it| !it.starts_with("--"))
            .map(|it| it.to_lowercase())
            .unwrap_or_default()
    };
    let parent = |&stage: &usize| {
        stages[..stage].iter().rposition(|(_, words)| {
            words.len() > 2
                && words.last().is_some_and(|it| it.to_lowercase() == base(&stages[stage].1))
        })
    };
    let lineage = Vec::from_iter(std::iter::successors(stages.len().checked_sub(1), parent));
    let own = stages.partition_point(|it| it.0.start < at).checked_sub(1);
    own.is_none_or(|it| lineage.contains(&it))
        && lineage.last().is_none_or(|&first| {
            BARE.contains(
                &image_name(&base(&stages[first].1)).split("-debian").next().unwrap_or_default(),
            )
        })
}

/// For `EXPOSE $PORT`, if the Dockerfile gives that one value.
fn port_in_variable(dockerfile: &str, word: &str) -> Option<u16> {
    let name = word.strip_prefix('$')?.trim_matches(['{', '}']);
    let settings = ["ENV", "ARG"].iter().flat_map(|keyword| instructions(dockerfile, keyword));
    let mut ports = settings
        .flat_map(|(_, words)| words)
        .filter_map(|it| port(it.strip_prefix(name)?.strip_prefix('=')?));
    ports.next().filter(|first| ports.all(|port| port == *first))
}

fn is_in_the_code(product: &mut Product, port: u16) -> bool {
    let digits = port.to_string();
    let is_port = |(before, _): (&str, &str)| {
        let line = before.rsplit('\n').next().unwrap_or_default().to_lowercase();
        line.ends_with(':') || ["port", "listen", "addr", "bind"].iter().any(|it| line.contains(it))
    };
    product.sources(&digits).iter().any(|source| source.around(&digits).any(is_port))
}

fn port(written: &str) -> Option<u16> {
    written.trim_matches(['"', '\'']).split('/').next()?.parse().ok()
}

/// The container's side of `8080:80`.
fn inner_port(mapping: &str) -> Option<u16> {
    port(mapping.rsplit(':').next()?)
}

fn image_name(reference: &str) -> &str {
    let name = reference.trim_matches(['"', '\'']).rsplit('/').next().unwrap_or_default();
    name.split([':', '@']).next().unwrap_or(name)
}

/// The words after `docker VERB`.
fn arguments<'c, 't>(
    command: &'c Command<'t>,
    verb: &str,
) -> Option<&'c [(&'t str, Range<usize>)]> {
    let at = command.words.iter().take(3).position(|(word, _)| *word == verb)?;
    ENGINES.contains(&command.run().program).then(|| &command.words[at + 1..])
}

fn built_image<'t>(command: &Command<'t>) -> Option<&'t str> {
    let words = arguments(command, "build").filter(|it| it.iter().any(|(word, _)| *word == "."))?;
    let tag = words.windows(2).find(|pair| matches!(pair[0].0, "-t" | "--tag"))?;
    Some(image_name(tag[1].0))
}

fn published(command: &Command, is_own: impl Fn(&str) -> bool) -> Option<Ports> {
    let words = arguments(command, "run")?;
    let (mut ports, mut has_image, mut before) = (Ports::new(), false, "");
    for (word, range) in words {
        let joined = word.strip_prefix("--publish=").or_else(|| word.strip_prefix("-p="));
        let follows_flag = before == "--publish"
            || !before.starts_with("--") && before.starts_with('-') && before.ends_with('p');
        match joined.or(follows_flag.then_some(word)) {
            Some(mapping) if !has_image => ports.push((inner_port(mapping)?, range.clone())),
            // The command may tell the program to listen elsewhere.
            _ if has_image || moves_the_port(word) => return None,
            _ => {
                has_image = is_own(word) && !matches!(before, "--name" | "--network" | "-v" | "-h")
            }
        }
        before = word;
    }
    has_image.then_some(ports)
}

fn moves_the_port(text: &str) -> bool {
    let text = text.to_lowercase();
    ["port=", "port:", "addr", "listen", "bind", "env-file", "env_file", "command:"]
        .iter()
        .any(|it| text.contains(it))
}

/// The ports of the services of a Compose file that run the package's image.
fn composed(text: &str, lines: &[Range<usize>], is_own: impl Fn(&str) -> bool) -> Vec<Ports> {
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Vec::new() };
    let block = text.get(first.start..last.end).filter(|block| block.contains("ports:"));
    let Some(Ok(root)) = block.map(entailer_base::data::Node::from_yaml) else { return Vec::new() };
    let services = root.at(&["services"]).map_or(&[][..], |it| it.entries()).iter();
    let ports = services.filter_map(|service| {
        let field = |name| service.node.at(&[name]);
        let is_built = field("build").and_then(|it| it.text()) == Some(".");
        let whole = block?.get(service.range())?;
        ((is_built || is_own(field("image")?.text()?)) && !moves_the_port(whole)).then_some(())?;
        let mappings = field("ports")?.items().iter();
        mappings
            .map(|it| {
                Some((
                    inner_port(it.text()?)?,
                    first.start + it.range.start..first.start + it.range.end,
                ))
            })
            .collect()
    });
    ports.collect()
}

/// "The container listens on port 80."
fn stated(passages: &Passages) -> impl Iterator<Item = Ports> {
    let asserted =
        passages.all.iter().filter(|it| it.withheld.is_none() && it.text.contains(" port "));
    asserted.filter_map(|passage| {
        let all = tokens(&passage.text, 0..passage.text.len());
        (0..all.len()).find_map(|at| {
            let rest =
                all[at..].after(&["the"])?.skipping(&["docker"]).after(&["container", "image"])?;
            let number =
                rest.after(&["exposes port", "listens on port", "serves on port"])?.first()?;
            let is_plain = at == 0 || all[..at].before(&[".", "by default ,"]).is_some();
            is_plain.then_some(vec![(port(number.text)?, passage.source(number.range.clone()))])
        })
    })
}

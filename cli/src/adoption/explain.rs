//! `entailer explain`.

use entailer_adapters::unknown_name;
use entailer_report::{Check, FindingName, Guide};
use serde::Serialize;

use crate::args::{Common, Format};
use crate::{Error, output};

/// A finding's name or a check.
#[derive(Serialize)]
struct Topic {
    name: &'static str,
    meaning: &'static str,
    description: &'static str,
    examples: &'static str,
}

pub(super) fn run(name: Option<&str>, common: &Common) -> Result<u8, Error> {
    match (common.format() == Format::Json, name.map(find).transpose()?) {
        (true, Some(topic)) => output::json(&topic)?,
        (true, None) => output::json(&Vec::from_iter(topics()))?,
        (false, Some(Topic { name, description, examples, .. })) => {
            output::text(&format!("## {name}\n\n{description}\n\n{examples}\n"))?
        }
        (false, None) => output::text(&list())?,
    };
    Ok(0)
}

fn topics() -> impl Iterator<Item = Topic> {
    let findings = FindingName::ALL.iter().map(|it| (it.name(), it.meaning(), it.guide()));
    let checks = Check::apart_from_findings();
    findings.chain(checks.map(|it| (it.name(), it.meaning(), it.guide()))).map(
        |(name, meaning, Guide { description, examples })| Topic {
            name,
            meaning,
            description,
            examples,
        },
    )
}

/// The names of policy findings have underscores, which nobody should have to remember.
fn find(name: &str) -> Result<Topic, Error> {
    let plain = |name: &str| name.to_lowercase().replace('_', "-");
    topics().find(|topic| plain(topic.name) == plain(name)).ok_or_else(|| {
        let unknown = unknown_name("finding", name, topics().map(|topic| topic.name));
        Error::Input(format!("{unknown}\n`entailer explain` lists them; `entailer why` explains those of your own rules"))
    })
}

fn list() -> String {
    let width = topics().map(|topic| topic.name.len()).max().unwrap_or(0);
    topics().map(|it| format!("{:width$}  {}\n", it.name, it.meaning)).collect()
}

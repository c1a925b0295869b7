//! `go.mod`: a directive on each line, or a block of them in parentheses.

use entailer_base::data::Malformed;

use super::{Cited, Dependency, Field, Manifest, Repository, Source, Version};

#[rustfmt::skip]
const DIRECTIVES: [&str; 10] = [
    "module", "go", "toolchain", "godebug", "require", "replace", "exclude", "retract", "tool",
    "ignore",
];

pub(super) fn parse(source: &Source) -> Result<Manifest, Malformed> {
    let mut manifest = Manifest::default();
    let (mut block, mut end) = (None, 0);
    for line in source.text.split_inclusive('\n') {
        end += line.len();
        let start = end - line.trim_start().len();
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let code = code.trim();
        let broken = |message| Malformed::at(source.text, start, message);
        let (directive, rest) = match block {
            _ if code.is_empty() => continue,
            Some(_) if code == ")" => {
                block = None;
                continue;
            }
            Some((directive, _)) => (directive, code),
            None => code.split_at(code.find([' ', '\t', '(']).unwrap_or(code.len())),
        };
        if !DIRECTIVES.contains(&directive) {
            return Err(broken(format!("unknown directive `{directive}`")));
        }
        let argument = rest.split_whitespace().next().unwrap_or_default().trim_matches(['"', '`']);
        let quote = || source.quote(start..start + code.len());
        match directive {
            _ if rest.trim() == "(" => block = Some((directive, start)),
            _ if argument.starts_with('(') => {}
            "module" => {
                manifest.name = Some(argument.into());
                manifest.repository = Repository::whole(argument);
            }
            "go" => {
                let release = argument.split(char::is_alphabetic).next().and_then(Version::parse);
                let value =
                    release.ok_or_else(|| broken("expected a version after `go`".into()))?;
                manifest.own.floor = Field::Given(Cited { value, quote: quote() });
            }
            "require" => manifest.dependencies.push(Dependency {
                name: argument.into(),
                is_required: !comment.trim().starts_with("indirect"),
                quote: quote(),
            }),
            _ => {}
        }
    }
    match block {
        Some((_, start)) => Err(Malformed::at(source.text, start, "this `(` is never closed")),
        None => Ok(manifest),
    }
}

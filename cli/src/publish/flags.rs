//! The flags that choose how a report is printed.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use entailer_views::PictureKind;

/// The commands whose result is one report. All others print only text or JSON.
const REPORTING: [&str; 10] = [
    "repo",
    "markdown",
    "pr",
    "domain",
    "code",
    "policy",
    "check",
    "sentence",
    "prompt",
    "formalize",
];

/// The commands that write a file or a script, and have nothing to say in JSON.
const TEXT_ONLY: [&str; 3] = ["init", "baseline", "completions"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Notation {
    /// For a terminal
    Text,
    /// One line for each finding
    Concise,
    /// The whole report, with its proofs
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// For a comment on a pull request
    Markdown,
    /// One page, with excerpts, filters and pictures
    Html,
    /// One picture: the claim graph, or what --picture names
    Svg,
    /// The same, for a Mermaid fence in Markdown
    Mermaid,
}

#[derive(Debug, Args)]
pub(crate) struct Flags {
    /// How to print the report
    #[arg(long, global = true, value_enum, default_value_t = Notation::Text)]
    format: Notation,
    /// Short for --format json
    #[arg(long, global = true, conflicts_with = "format")]
    json: bool,
    /// Short for --format sarif
    #[arg(long, global = true, conflicts_with_all = ["format", "json"])]
    sarif: bool,
    /// Print how many findings each check has, in place of the findings
    #[arg(long, global = true, conflicts_with_all = ["picture", "picture_of"])]
    pub(super) statistics: bool,
    /// Print this picture in place of the report, as text, SVG or Mermaid
    #[arg(long, global = true, value_name = "KIND", value_parser = picture_kind())]
    pub(super) picture: Option<PictureKind>,
    /// Draw the finding with this number, from 1, or this fingerprint
    #[arg(long, global = true, value_name = "FINDING")]
    pub(super) picture_of: Option<String>,
}

fn picture_kind() -> impl TypedValueParser<Value = PictureKind> {
    PossibleValuesParser::new(PictureKind::ALL.map(PictureKind::name)).try_map(|name| {
        PictureKind::ALL.into_iter().find(|kind| kind.name() == name).ok_or("unknown picture")
    })
}

impl Flags {
    pub(super) fn notation(&self) -> Notation {
        match (self.json, self.sarif) {
            (true, _) => Notation::Json,
            (_, true) => Notation::Sarif,
            _ => self.format,
        }
    }

    pub fn is_json(&self) -> bool {
        self.notation() == Notation::Json
    }

    /// Whether what is asked for can only be made of a report.
    pub fn needs_report(&self) -> bool {
        self.statistics
            || self.wants_picture()
            || !matches!(self.notation(), Notation::Text | Notation::Json)
    }

    pub(super) fn wants_picture(&self) -> bool {
        self.picture.is_some() || self.picture_of.is_some()
    }

    /// Says why these flags make no sense for `command`, before any work is done.
    pub fn check(&self, command: Option<&str>) -> Result<(), String> {
        use Notation::{Concise, Json, Mermaid, Svg, Text};
        let notation = self.notation();
        let name =
            notation.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default();
        // Clap does not compare a flag before the command with one after it.
        if [self.json, self.sarif, self.format != Text].iter().filter(|it| **it).count() > 1 {
            return Err(format!("--{name} cannot be used with another format"));
        }
        if let Some(command) = command.filter(|it| TEXT_ONLY.contains(it) && notation != Text) {
            return Err(format!("`{command}` prints only text"));
        }
        if self.statistics && ![Text, Concise, Json].contains(&notation) {
            return Err(format!("--statistics is printed as text or json, and not as {name}"));
        }
        let wish = match notation {
            _ if self.statistics => Some("--statistics".to_owned()),
            Text | Json if self.wants_picture() => Some("a picture".to_owned()),
            Text | Json => None,
            _ => Some(format!("--format {name}")),
        };
        match (wish, command.filter(|command| !REPORTING.contains(command))) {
            (Some(wish), Some(command)) => Err(format!(
                "{wish} is a view of one report, and `{command}` prints none: use text or json, or \
                 one of the commands {}",
                REPORTING.join(", ")
            )),
            _ if self.wants_picture() && ![Text, Svg, Mermaid].contains(&notation) => {
                Err(format!("a picture is printed as text, svg or mermaid, and not as {name}"))
            }
            _ => Ok(()),
        }
    }
}

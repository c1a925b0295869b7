//! `render_proof`: the evidence that the other tools leave out.

use entailer_report::{DictionaryEntry, LogicReport, Verdict};
use entailer_views::{Picture, PictureKind};
use schemars::JsonSchema;
use serde::Serialize;

use super::formulas::{Given, Gloss, argument, glossed};
use super::{arguments, trees};
use crate::mcp::answer::dictionary;
use crate::mcp::desk::Desk;
use crate::mcp::page::{self, Page};
use crate::team::why;
use crate::{Error, logic};

arguments! {
    /// Either an argument, or a `finding`.
    pub(super) struct Subject {
        #[serde(default)]
        premises: Vec<Given>,
        conclusion: Option<Given>,
        #[serde(default)]
        symbols: Vec<Gloss>,
        /// The fingerprint of a finding of `evaluate_repo`, or a `PATH:LINE` that it cites.
        finding: Option<String>,
        /// The folder of that finding.
        dir: Option<String>,
        /// Draw this in place of the proof in words.
        #[schemars(extend("enum" = PictureKind::ALL.map(PictureKind::name)))]
        picture: Option<String>,
        #[serde(default)]
        format: Notation,
        cursor: Option<String>,
    }

    /// Of a picture.
    #[derive(Default, PartialEq)]
    pub(super) enum Notation {
        #[default]
        Text,
        Mermaid,
        Svg,
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rendered {
    /// On the argument, or on the whole folder.
    verdict: Verdict,
    symbol_dictionary: Vec<DictionaryEntry>,
    /// The pages make a whole when they are joined.
    text: String,
    page: Page,
}

pub(super) fn render_proof(mut it: Subject, desk: &mut Desk) -> Result<Rendered, Error> {
    let symbols = std::mem::take(&mut it.symbols);
    let (report, symbol_dictionary, text) = match &it.finding {
        Some(_) if !it.premises.is_empty() || it.conclusion.is_some() => {
            return Err(Error::Input("give either `finding` or an argument".to_owned()));
        }
        Some(finding) => {
            let warm = desk.session(it.dir.as_deref())?;
            let (answer, report) =
                (why::Answer::to(finding, warm.tree(), &warm.session)?, trees::report(warm)?);
            let fingerprints =
                Vec::from_iter(answer.explanations.iter().map(|it| &*it.finding.fingerprint));
            let details = report.details();
            let proved =
                details.conflicts.iter().filter(|it| fingerprints.contains(&&*it.fingerprint));
            let receipts = proved.flat_map(|it| &it.subset).map(|&at| &details.formalization[at]);
            let (dictionary, picture) =
                (dictionary(details, receipts), it.draw(&report, fingerprints.first().copied())?);
            (report, dictionary, picture.unwrap_or_else(|| answer.text(warm.tree())))
        }
        None => {
            let conclusion = it.conclusion.as_ref().map(|given| ("conclusion", given));
            let argument = argument(("premises", &it.premises), conclusion, symbols)?;
            let report = glossed(desk.verifier().check(&argument)?)?;
            let text = it.draw(&report, None)?.unwrap_or_else(|| logic::view::text(&report));
            let dictionary = report.details().symbol_dictionary.clone();
            (report, dictionary, text)
        }
    };
    let (lines, page) = page::cut(text.split_inclusive('\n').collect(), it.cursor.as_deref())?;
    Ok(Rendered { verdict: report.verdict(), symbol_dictionary, text: lines.concat(), page })
}

impl Subject {
    /// `None` if no picture is wanted.
    fn draw(&self, report: &LogicReport, finding: Option<&str>) -> Result<Option<String>, Error> {
        let name = match &self.picture {
            None if self.format == Notation::Text => return Ok(None),
            None => PictureKind::ClaimGraph.name(),
            Some(name) => name,
        };
        let names = PictureKind::ALL.map(PictureKind::name);
        let unknown = || Error::Input(entailer_adapters::unknown_name("picture", name, names));
        let kind = PictureKind::ALL.into_iter().find(|it| it.name() == name).ok_or_else(unknown)?;
        let picture =
            Picture::of(report, kind, finding).map_err(|it| Error::Input(it.to_string()))?;
        Ok(Some(match self.format {
            Notation::Text => picture.text(),
            Notation::Mermaid => picture.mermaid(),
            Notation::Svg => picture.svg(),
        }))
    }
}

//! The one way out for a report, whichever command made it and whichever view is wanted.

mod cited;
mod flags;

use entailer_report::LogicReport;
use entailer_views::{Picture, PictureKind, View};
use serde::Serialize;

pub(crate) use self::cited::Cited;
pub(crate) use self::flags::Flags;
use self::flags::Notation;
use crate::args::Common;
use crate::{Error, output};
use entailer_views::Statistics;

/// Prints a report, and returns its exit code. `text` makes the command's own view for a terminal.
pub(crate) fn report(
    report: &LogicReport,
    cited: &Cited,
    common: &Common,
    text: impl FnOnce() -> String,
) -> Result<u8, Error> {
    wrapped(report, report, cited, common, text)
}

/// The same for a report whose JSON is that of `wrapper`.
pub(crate) fn wrapped(
    wrapper: &impl Serialize,
    report: &LogicReport,
    cited: &Cited,
    common: &Common,
    text: impl FnOnce() -> String,
) -> Result<u8, Error> {
    let (flags, view) = (&common.output, View::new(report, cited));
    let picture = || {
        let kind = flags.picture.unwrap_or(PictureKind::ClaimGraph);
        Picture::of(report, kind, flags.picture_of.as_deref())
            .map_err(|it| Error::Input(it.to_string()))
    };
    let raw = |text: String| output::raw(text.as_bytes());
    match flags.notation() {
        Notation::Json if flags.statistics => output::json(&Statistics::of(report)),
        _ if flags.statistics => raw(Statistics::of(report).to_string()),
        Notation::Concise => raw(view.concise()),
        Notation::Text if flags.wants_picture() => raw(picture()?.text()),
        Notation::Text => output::text(&text()),
        Notation::Json => output::json(wrapper),
        Notation::Sarif => {
            let sarif = view.sarif();
            sarif.notices.iter().for_each(|notice| output::complain(&format!("note: {notice}")));
            raw(sarif.log)
        }
        Notation::Github => raw(view.annotations()),
        Notation::Markdown => raw(view.markdown()),
        Notation::Html => raw(view.html()),
        Notation::Svg => raw(picture()?.svg()),
        Notation::Mermaid => raw(picture()?.mermaid()),
    }?;
    Ok(report.exit_code())
}

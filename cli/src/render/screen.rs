//! As much of the findings as a terminal can hold, with what is new beside the status line.

use console::{measure_text_width, truncate_str};
use entailer_report::Finding;
use entailer_views::one_line;

use super::{Sources, findings};

/// `new` are among `all`. The room is in rows and columns.
pub(crate) fn screen(
    all: &[Finding],
    new: &[Finding],
    tree: &impl Sources,
    (rows, columns): (usize, usize),
) -> String {
    let height = |text: &str| {
        text.lines().map(|it| measure_text_width(it).div_ceil(columns.max(1)).max(1)).sum::<usize>()
    };
    let in_full = |some: &[Finding], rows| {
        (some.len() <= rows).then(|| findings(some, tree)).filter(|it| height(it) <= rows)
    };
    let in_brief = |some: &[Finding], rows: usize| {
        let line = |it: &Finding| one_line(&format!("{}: {} {}", it.location, it.title(), it.why));
        let shown = if some.len() > rows { rows.saturating_sub(1) } else { rows };
        let more =
            (some.len() > shown && rows > 0).then(|| format!("and {} more", some.len() - shown));
        String::from_iter(
            some.iter()
                .take(shown)
                .map(line)
                .chain(more)
                .map(|it| truncate_str(&it, columns, "…").into_owned() + "\n"),
        )
    };
    let fitted =
        |some: &[Finding], rows| in_full(some, rows).unwrap_or_else(|| in_brief(some, rows));
    let is_new = std::collections::HashSet::<_>::from_iter(new.iter().map(|it| &it.fingerprint));
    let (old, new) = (
        Vec::from_iter(all.iter().filter(|it| !is_new.contains(&it.fingerprint)).cloned()),
        fitted(new, rows),
    );
    fitted(&old, rows.saturating_sub(height(&new))) + &new
}

#[cfg(test)]
mod tests {
    use entailer_logic::{Digest, Span};
    use entailer_report::{FindingName, Severity, Site};

    use super::*;
    use crate::publish::Cited;

    #[test]
    fn what_is_new_stays_in_sight() {
        let finding = |at: u32| {
            let site =
                Site::new("a.md".into(), Span { line: at, column: 1, end_line: at, end_column: 2 });
            Finding::new(
                FindingName::Contradiction,
                Severity::Blocker,
                Digest(at.into()),
                format!("fault {at}"),
                site,
            )
        };
        let all = Vec::from_iter((1..60).map(finding));
        let text = screen(&all, &all[6..7], &Cited::default(), (10, 80));
        assert!(text.lines().count() <= 10 && text.contains(" more\n"), "{text}");
        assert!(text.split(" more\n").last().unwrap().contains("fault 7"), "{text}");
    }
}

//! GitHub Actions workflow commands, which pin each finding to its line.

use entailer_report::{Change, Finding};

use crate::look::Level;
use crate::text::{counted, first, one_line};
use crate::view::ranked;
use crate::{View, words};

/// GitHub shows this many annotations of each level from one step, and drops the rest silently.
const MOST_SHOWN: usize = 10;
const MOST_SIDES: usize = 12;

impl View<'_> {
    /// One command a line, and no line that is not a command: the runner would search such a line
    /// for one.
    pub fn annotations(&self) -> String {
        let findings = ranked(self.report);
        let mut text = String::new();
        for line in words::loosened(self.report.details()) {
            text += &command(
                Level::Warning,
                &[("title", "Entailer: settings".to_owned())],
                &one_line(&line),
            );
        }
        let of_level = |level| findings.iter().filter(|it| Level::of(it) == level).count();
        if [Level::Error, Level::Warning, Level::Note].map(of_level).iter().any(|&n| n > MOST_SHOWN)
        {
            let notice = format!(
                "Entailer has {}, and GitHub shows {MOST_SHOWN} of each level. The log has them all.",
                counted(findings.len(), "finding")
            );
            text += &command(Level::Note, &[("title", "Entailer".to_owned())], &notice);
        }
        if let Some(reason) = self.unexplained_doubt() {
            let title = ("title", "Entailer: UNKNOWN".to_owned());
            text += &command(Level::Warning, &[title], &one_line(reason));
        }
        let skipped = words::skipped(self.report.details());
        if !skipped.is_empty() {
            let lines = Vec::from_iter(skipped.iter().map(|line| one_line(line))).join("\n");
            text += &command(Level::Note, &[("title", "Entailer: not read".to_owned())], &lines);
        }
        text.extend(findings.into_iter().map(|finding| self.annotation(finding)));
        text
    }

    fn annotation(&self, finding: &Finding) -> String {
        let (pinned, others) = self.sides(finding);
        let is_old = finding.change == Some(Change::PreExisting);
        let title =
            format!("Entailer: {}{}", finding.title(), if is_old { " (pre-existing)" } else { "" });
        let mut properties = vec![("title", one_line(&title))];
        if let Some(path) = self.path(&pinned.uri) {
            let region = self.region(pinned);
            let mut numbers = vec![("line", region.line), ("endLine", region.end_line)];
            // Columns are allowed only within one line, and the last one counts as inside.
            if region.line == region.end_line && region.column < region.end_column {
                numbers.extend([("col", region.column), ("endColumn", region.end_column - 1)]);
            }
            properties.push(("file", crate::inert(&path)));
            properties.extend(numbers.into_iter().map(|(key, value)| (key, value.to_string())));
        }

        // The log shows only the message, so that names every side.
        let (others, more) = first(&others, MOST_SIDES);
        let sides = [&pinned].into_iter().chain(others).map(|site| match &site.note {
            Some(note) => format!("{}: {note}", self.place(site)),
            None => self.place(site),
        });
        let lines = ([finding.why.clone()].into_iter().chain(sides))
            .chain((more > 0).then(|| format!("and {}", counted(more, "more place"))))
            .chain(words::remarks(finding).into_iter().map(|note| format!("note: {note}")))
            .chain(finding.help.iter().map(|help| format!("help: {help}")));
        let message = Vec::from_iter(lines.map(|line| one_line(&line))).join("\n");
        command(Level::of(finding), &properties, &message)
    }
}

fn command(level: Level, properties: &[(&str, String)], message: &str) -> String {
    let name = match level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "notice",
    };
    let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |(key, value): &(&str, String)| {
        format!("{key}={}", data(value).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties = Vec::from_iter(properties.iter().map(property)).join(",");
    format!("::{name} {properties}::{}\n", data(message))
}

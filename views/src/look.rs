//! The few ways in which anything can look. Each has a sign of its own, so none needs colour.

use entailer_report::{Finding, FindingName, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Fails,
    Warns,
    Holds,
    Inconclusive,
    Hint,
    /// A claim whose formula a language model proposed.
    Translated,
    Plain,
}

impl Look {
    /// Those that a legend explains.
    pub const MARKED: [Self; 6] =
        [Self::Fails, Self::Warns, Self::Holds, Self::Inconclusive, Self::Hint, Self::Translated];

    pub fn of(finding: &Finding) -> Self {
        let is_any = |names: &[FindingName]| names.iter().any(|name| finding.name == *name);
        if finding.gates {
            Self::Fails
        } else if is_any(&[FindingName::Undecided, FindingName::Unread, FindingName::Inconclusive])
        {
            Self::Inconclusive
        } else if is_any(&[FindingName::ConceptRelation, FindingName::ConceptProximity]) {
            Self::Hint
        } else {
            Self::Warns
        }
    }

    /// Its name in style sheets.
    pub fn class(self) -> &'static str {
        match self {
            Self::Fails => "fails",
            Self::Warns => "warns",
            Self::Holds => "holds",
            Self::Inconclusive => "inconclusive",
            Self::Hint => "hint",
            Self::Translated => "translated",
            Self::Plain => "plain",
        }
    }

    /// `text` after its sign.
    pub fn mark(self, text: &str) -> String {
        let sign = match self {
            Self::Fails => '✗',
            Self::Warns => '△',
            Self::Holds => '✓',
            Self::Inconclusive => '?',
            Self::Hint => '○',
            Self::Translated => '◆',
            Self::Plain => return text.to_owned(),
        };
        format!("{sign} {text}")
    }

    /// Its sign and its name.
    pub fn label(self) -> String {
        self.mark(match self {
            Self::Fails => "fails",
            Self::Warns => "worth a look",
            Self::Translated => "model-translated",
            other => other.class(),
        })
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Fails => "Shown to be false or in conflict. Such a finding fails the run.",
            Self::Warns => "A finding that does not fail the run.",
            Self::Holds => "Shown to be true, or to follow.",
            Self::Inconclusive => "Not decided either way. It says why.",
            Self::Hint => "Asserts nothing: it takes a reader to tell.",
            Self::Translated => {
                "A language model proposed the formula, which may misread the text."
            }
            Self::Plain => "",
        }
    }
}

/// How loudly a finding is announced, where there are three levels to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Error,
    Warning,
    Note,
}

impl Level {
    pub fn of(finding: &Finding) -> Self {
        match finding.severity {
            _ if finding.gates => Self::Error,
            Severity::Note if Look::of(finding) != Look::Inconclusive => Self::Note,
            _ => Self::Warning,
        }
    }
}

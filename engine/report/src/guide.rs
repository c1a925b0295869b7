//! What each finding and check means and how to mend it, from `guide.md` and `checks.md`.

use crate::{Check, FindingName};

/// Both parts are Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guide {
    pub description: &'static str,
    /// The sections `### Bad` and `### Good`.
    pub examples: &'static str,
}

impl Guide {
    fn of(name: &str) -> Self {
        let pages = [include_str!("guide.md"), include_str!("checks.md")];
        let mut sections =
            pages.iter().flat_map(|it| it.split("\n## ")).filter_map(|it| it.split_once('\n'));
        let text = sections.find(|(title, _)| *title == name).map_or("", |(_, text)| text);
        let (description, examples) = text.split_at(text.find("### Bad").unwrap_or(text.len()));
        Self { description: description.trim(), examples: examples.trim() }
    }
}

impl FindingName {
    pub fn guide(self) -> Guide {
        Guide::of(self.name())
    }
}

impl Check {
    pub fn guide(self) -> Guide {
        Guide::of(self.name())
    }
}

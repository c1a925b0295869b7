//! Which of its words a document shows without asserting them.

/// Why a passage is not taken as the document's own word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withheld {
    Quotation,
    Illustration,
    Past,
    Planned,
    /// It is about another project, or the reader's.
    Foreign,
    Rejected,
    OneCase,
    TooLong,
}

impl Withheld {
    /// An example asserts nothing, but its code is still meant to work.
    pub fn is_meant_to_work(withheld: Option<Self>) -> bool {
        matches!(withheld, None | Some(Self::Illustration | Self::OneCase))
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Quotation => "it is quoted",
            Self::Illustration => "it is given as an example",
            Self::Past => "it is about the past",
            Self::Planned => "it is about a plan",
            Self::Foreign => "it is about another project",
            Self::Rejected => "it is advised against",
            Self::OneCase => "it is in a tab or component, and may hold only there",
            Self::TooLong => "its paragraph, or what stands above that, is past the limit",
        }
    }
}

/// What the words of a title or a label say of the text that they stand over.
pub trait Voice {
    /// For what stands under a heading or a column header.
    fn under(&self, title: &str) -> Option<Withheld>;

    /// For a passage that opens with a label, as in "Wrong: …".
    fn labelled(&self, text: &str) -> Option<Withheld>;

    /// For what follows a passage that ends with a label, as in "… For example:".
    fn after(&self, text: &str) -> Option<Withheld>;

    /// For the row of a cell such as "Planned".
    fn beside(&self, cell: &str) -> Option<Withheld>;

    /// For the body of an admonition or a component.
    fn in_aside(&self, kind: &str) -> Option<Withheld>;

    /// Whether a quote that starts like this is an admonition, as in "> **Note** …".
    fn opens_note(&self, text: &str) -> bool;
}

//! Why a sentence yields no formula.

use std::fmt;

use entailer_logic::Name;

/// Why nothing was read from a sentence. It displays as a phrase for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    /// It is a question, a fragment or a command.
    NoAssertion,
    /// In a document, it neither sets a rule nor classifies.
    Descriptive,
    /// It is an example, or an option that may not be taken.
    Illustration,
    /// It is completed by the list that follows.
    LeadIn,
    /// It is declared an exception to a rule that stands elsewhere.
    Exception,
    /// It tells what somebody says or believes.
    Reported,
    /// These words mean something only in a context that was not resolved.
    Dependent(Name),
    /// It turns on this word, which first-order logic cannot express.
    Inexpressible(Name),
    /// These words can be taken in opposite ways.
    Ambiguous(Name),
    NestedModal,

    NoParse,
    TooIntricate,
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAssertion => f.write_str("it asserts nothing"),
            Self::Descriptive => f.write_str("it describes, and sets no general rule"),
            Self::Illustration => f.write_str("it gives an example or one of several options"),
            Self::LeadIn => f.write_str("it is completed by what follows it"),
            Self::Exception => f.write_str("it is a stated exception to another rule"),
            Self::Reported => f.write_str("it reports what somebody says or believes"),
            Self::Dependent(words) => write!(f, "what “{words}” means depends on its context"),
            Self::Inexpressible(word) => write!(f, "“{word}” has no first-order reading"),
            Self::Ambiguous(words) => write!(f, "“{words}” can be taken in two ways"),
            Self::NestedModal => f.write_str("it has one obligation or permission inside another"),
            Self::NoParse => f.write_str("the grammar has no analysis of it"),
            Self::TooIntricate => f.write_str("it is too long or too intricate"),
        }
    }
}

//! Files that are read only for their comments, or because something under `.entailer/` asks for them.

use std::cell::OnceCell;

use entailer_facts::Facts;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::listing::Listing;
use entailer_workspace::text::Unreadable;

use crate::names::comments::DocComments;
use crate::reader::Page;
use crate::{Options, lens, team};

pub(crate) trait Demand {
    fn find(listing: &Listing, options: &Options) -> Self;

    /// Why this file is needed, if it is.
    fn wants(&self, uri: &str) -> Option<&'static str>;

    /// Whether `other` would take something else from this file.
    fn differs(&self, other: &Self, uri: &str) -> bool;

    /// Adds what is needed of a file that [`Self::wants`] asked for.
    fn read(&self, subject: &Subject, inquiry: &mut Inquiry, facts: &mut Facts);
}

pub(crate) type Demands = ((lens::Lenses, team::Needs), DocComments);

impl<A: Demand, B: Demand> Demand for (A, B) {
    fn find(listing: &Listing, options: &Options) -> Self {
        (A::find(listing, options), B::find(listing, options))
    }

    fn wants(&self, uri: &str) -> Option<&'static str> {
        self.0.wants(uri).or_else(|| self.1.wants(uri))
    }

    fn differs(&self, other: &Self, uri: &str) -> bool {
        self.0.differs(&other.0, uri) || self.1.differs(&other.1, uri)
    }

    fn read(&self, subject: &Subject, inquiry: &mut Inquiry, facts: &mut Facts) {
        if self.0.wants(subject.uri).is_some() {
            self.0.read(subject, inquiry, facts);
        }
        if self.1.wants(subject.uri).is_some() {
            self.1.read(subject, inquiry, facts);
        }
    }
}

/// A file that is wanted. It is opened only if its text is.
pub(crate) struct Subject<'a> {
    pub uri: &'a str,
    /// For a Markdown file.
    pub page: Option<&'a Page<'a>>,
    pub listing: &'a Listing,
    pub text: &'a OnceCell<Result<String, Unreadable>>,
}

impl<'a> Subject<'a> {
    pub fn text(&self) -> Result<&'a str, &'a Unreadable> {
        self.text.get_or_init(|| self.listing.read(self.uri)).as_deref()
    }
}

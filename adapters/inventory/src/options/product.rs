//! The files that a package ships, as settings are looked up in them.

use std::sync::Arc;

use entailer_base::uri;
use entailer_logic::Name;
use entailer_workspace::derived::{Answer, Subject};
use entailer_workspace::inquiry::Inquiry;

use super::package;
use super::source::Source;

pub struct Product<'r, 'a> {
    pub folder: &'r Name,
    pub inquiry: &'r mut Inquiry<'a>,
}

impl Product<'_, '_> {
    pub fn ships(&mut self, uri: &str) -> bool {
        package::ships(self.folder, uri, self.inquiry)
    }

    /// Its files that may hold `name` and could declare it.
    pub fn sources(&mut self, name: &str) -> Vec<Arc<Source>> {
        let mut uris = self.inquiry.holders(name);
        uris.retain(|uri| Source::may_declare(uri) && self.ships(uri));
        uris.iter().filter_map(|uri| self.inquiry.parsed(uri)).collect()
    }

    /// Whether a file that may hold `word` passes the test, as one that gives no text does. Those
    /// that only describe the product do not count.
    pub fn any_holder(&mut self, word: &str, test: impl Fn(&Source) -> bool) -> bool {
        let mut uris = self.inquiry.holders(word);
        uris.retain(|uri| {
            !uri::is_dotenv_example(uri) && !uri::has_extension(uri, &["rst", "adoc"])
        });
        uris.iter().any(|uri| self.inquiry.parsed::<Source>(uri).is_none_or(|it| test(&it)))
    }

    /// As [`Inquiry::derive`], for this product.
    pub fn ask<S: Subject, A: Answer>(
        &mut self,
        subject: S,
        rule: impl Fn(&mut Product, &S) -> A + Send + Sync + 'static,
    ) -> A {
        self.inquiry.derive((self.folder.clone(), subject), move |inquiry, (folder, subject)| {
            rule(&mut Product { folder, inquiry }, subject)
        })
    }
}

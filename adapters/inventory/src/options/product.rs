//! The files that a package ships, as settings are looked up in them.

use std::sync::Arc;

use entailer_base::uri;
use entailer_base::vocabulary::Words;
use entailer_logic::Name;
use entailer_workspace::derived::{Answer, Subject};
use entailer_workspace::inquiry::Inquiry;

use super::source::Source;

pub struct Product<'r, 'a> {
    pub folder: &'r Name,
    pub inquiry: &'r mut Inquiry<'a>,
}

impl Product<'_, '_> {
    pub fn ships(&mut self, uri: &str) -> bool {
        ships(self.folder, uri, self.inquiry)
    }

    /// Its files that may hold `name` and could declare it.
    pub fn sources(&mut self, name: &str) -> Vec<Arc<Source>> {
        let uris: Arc<[Name]> = self.ask(Name::from(name), |product, name| {
            let holders = product.inquiry.holders(name).into_iter();
            holders.filter(|uri| Source::may_declare(uri) && product.ships(uri)).collect()
        });
        uris.iter().filter_map(|uri| self.inquiry.parsed(uri)).collect()
    }

    /// Whether a file that may hold `word` passes the test, as one that gives no text does. Those
    /// that only describe the product do not count.
    pub fn any_holder(&mut self, word: &str, test: impl Fn(&Source) -> bool) -> bool {
        let mut uris = self.inquiry.holders(word);
        uris.retain(|uri| !uri::is_dotenv_example(uri));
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

/// What is under one of these, or named so, is not what users run.
static BESIDE_THE_PRODUCT: Words = Words::new(
    "test testing testdata testutil spec fixture mock e2e example sample demo bench benche \
     benchmark regression vendor playground template conftest storie snapshot",
);

/// Whether this file is part of what the package in a folder ships. The root has every member's files.
pub fn ships(package: &str, uri: &str, inquiry: &mut Inquiry) -> bool {
    let place = uri::is_under(uri, package).then(|| inquiry.place(uri)).flatten();
    let depth = uri::ancestors(package).count();
    let Some(inside) = place.as_ref().and_then(|it| it.splitn(depth + 1, '/').last()) else {
        return false;
    };
    let (folder, name) = uri::split(inside);
    let is_aside = |name: &str| {
        let mut parts = name.split(['.', '_', '-']).filter(|part| !part.is_empty());
        parts.any(|part| BESIDE_THE_PRODUCT.has(part))
    };
    // A file called `template.go` or `spec.rs` is ordinary code.
    let stem = uri::split_extension(name).0;
    let ending = stem.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_test = stem.starts_with("test") || stem.ends_with("_test") || stem == "conftest";
    !(is_test
        || is_aside(ending)
        || matches!(ending, "d" | "min")
        || folder.split('/').any(|it| is_aside(it) || it == "docs"))
}

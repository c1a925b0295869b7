//! Policy files, step contracts and Trope IR documents.

mod contracts;
mod named;

use entailer_base::uri;
use entailer_facts::formal::Policy;

pub(crate) use self::contracts::Contracts;
pub use self::named::Policies;
use crate::reader::Format;

static POLICY: Format = Format {
    role: "policy",
    reason: "its rules are checked against each other",
    read: |file, inquiry, facts| {
        let groups = inquiry.policy_groups(file.uri);
        facts.formal.policy = Some(Policy { text: file.text.into(), groups });
        Ok(())
    },
};

static TROPE: Format = Format {
    role: "pipeline",
    reason: "it is graded if it is a Trope IR document",
    read: |file, _, facts| {
        facts.formal.trope = is_trope(file.text).then(|| file.text.into());
        Ok(())
    },
};

pub(crate) fn format(uri: &str) -> Option<&'static Format> {
    let (stem, extension) = uri::split_extension(uri::split(uri).1);
    match extension {
        // Emacs and macOS leave these beside a file.
        _ if stem.starts_with(".#") || stem.starts_with("._") => None,
        _ if extension.eq_ignore_ascii_case("limn") => Some(&POLICY),
        _ if extension.eq_ignore_ascii_case("json") && uri::has_extension(stem, &["ir"]) => {
            Some(&TROPE)
        }
        _ => None,
    }
}

/// Other tools write `*.ir.json` too. Either of two marks will do, since a typo may spoil one.
fn is_trope(text: &str) -> bool {
    let has = |words: &[&str]| words.iter().all(|word| text.contains(&format!("\"{word}\"")));
    has(&["use_model", "floor"]) || has(&["profile", "prevent", "nodes"])
}

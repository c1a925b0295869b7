//! Names that stand for whatever the reader supplies.

use entailer_base::{spelling, uri};

/// No name of anything real is one of these.
const PLACEHOLDERS: &[&str] =
    &["foo", "bar", "baz", "xxx", "xxxx", "nnnn", "todo", "tbd", "url", "link"];

/// A name with one of these words is mostly made up for the occasion.
#[rustfmt::skip]
const MADE_UP: &[&str] = &[
    "foo", "bar", "foobar", "baz", "abc", "xyz", "xy", "x", "y", "n", "nnn", "yyyy", "my", "your", "some", "something",
    "whatever", "example", "sample", "custom", "hello", "here",
];

/// Whether a path or a fragment is surely to be filled in.
pub fn is_placeholder(path: &str) -> bool {
    let lower = path.to_lowercase();
    let starts = ["your-", "your_", "my-", "my_", "link-to", "url-to", "xxxx", "nnnn"];
    let is_a_gap = |name: &str| {
        PLACEHOLDERS.contains(&uri::split_extension(name).0)
            || starts.iter().any(|it| name.starts_with(it))
    };
    lower.contains("path/to") || lower.contains("-to-be-") || lower.split('/').any(is_a_gap)
}

/// The word by which a name seems made up, as `Your` in `registerYourTool`.
pub fn made_up_by(name: &str) -> Option<&str> {
    spelling::words(name).into_iter().find(|word| {
        let lower = word.to_lowercase();
        MADE_UP.contains(&&*lower)
            || lower.contains("xx")
            || lower.starts_with("your")
            || word.starts_with("my") && !lower.starts_with("mysql") && !lower.starts_with("mypy")
    })
}

//! The cheap test that lets narrative pass unparsed.

use crate::{Cues, any_word};

/// Every sentence that is read on its own has one of these words.
#[rustfmt::skip]
static TRIGGERS: Cues = Cues::new(&[
    "must", "mustn", "shall", "shan", "should", "shouldn", "may", "always", "never", "required",
    "recommended", "optional", "is", "isn", "are", "aren", "every", "each", "all", "no", "do", "don",
    "synonym",
]);

/// False only if [`read_passage`](super::read_passage) would read nothing from `text` and find no
/// requirement in it. It takes raw Markdown, a whole file or a part, and costs one scan. A list
/// item can complete its lead-in and an instruction needs no key word, so do not ask it about
/// those.
pub fn may_hold_claim(text: &str) -> bool {
    any_word(text, |word| TRIGGERS.open_whole(word))
}

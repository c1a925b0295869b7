//! Whether the code has a name at all, by a glance at its text.

use entailer_logic::Name;
use entailer_workspace::inquiry::Inquiry;

use super::glance;
use super::sources::{self, is_product};

/// Whether no source file seems to have this word outside its comments.
pub fn is_gone(inquiry: &mut Inquiry, word: &str) -> bool {
    inquiry.derive(Name::from(word), |inquiry, word| {
        let mut is_absent = |word: &str| {
            let holders = sources::code_holders(inquiry, word);
            !holders
                .iter()
                .any(|uri| inquiry.text_passes(uri, |it| glance::in_code(uri, it, word).is_some()))
        };
        // Code may use a dependency's `RetryPolicy` only through `WithRetryPolicy`.
        let mut makers = ["With", "New"].iter().filter(|_| word.starts_with(char::is_uppercase));
        is_absent(word) && makers.all(|it| is_absent(&format!("{it}{word}")))
    })
}

/// Whether the code has it in another case.
pub fn is_respelt(inquiry: &mut Inquiry, name: &str) -> bool {
    inquiry.derive(Name::from(name), |inquiry, name| {
        sources::code_holders(inquiry, name)
            .iter()
            .any(|file| !sources::file_has(inquiry, file, name))
    })
}

pub fn is_declared(inquiry: &mut Inquiry, name: &str) -> bool {
    inquiry.derive(Name::from(name), |inquiry, name| {
        declarers(inquiry, name, |_| true).next().is_some()
    })
}

pub fn declarers_of_type(inquiry: &mut Inquiry, name: &str) -> Vec<Name> {
    inquiry.derive(Name::from(name), |inquiry, name| {
        declarers(inquiry, name, |it| it.is_type).collect()
    })
}

/// Whether the type `owner`, which `files` declare, seems to have this member.
pub fn is_a_member(inquiry: &mut Inquiry, files: &[Name], owner: &str, member: &str) -> bool {
    inquiry.derive(
        (files.to_vec(), Name::from(owner), Name::from(member)),
        |inquiry, (files, owner, member)| {
            let uses = [".", "::"].map(|joint| [owner, joint, member].concat());
            let has_it = |text: &str| {
                glance::stands_in(text, member, owner) || uses.iter().any(|it| text.contains(it))
            };
            let holders = inquiry.holders(member);
            let others =
                inquiry.holders(owner).into_iter().filter(|it| holders.binary_search(it).is_ok());
            files.iter().cloned().chain(others).any(|file| inquiry.text_passes(&file, has_it))
        },
    )
}

/// The files, other than tests and examples, that seem to declare this name.
fn declarers(
    inquiry: &mut Inquiry,
    name: &str,
    is_it: fn(&glance::Declaration) -> bool,
) -> impl Iterator<Item = Name> {
    let declares = move |text: &str| {
        let mut declarations = glance::lines_with(text, name).filter_map(glance::declaration);
        declarations.any(|it| it.name == name && is_it(&it))
    };
    let holders = inquiry.derive(Name::from(name), |inquiry, name| {
        Vec::from_iter(inquiry.holders(name).into_iter().filter(|it| is_product(inquiry, it)))
    });
    holders.into_iter().filter(move |file| inquiry.text_passes(file, declares))
}

/// Whether some source file may have this word in any spelling, even in a comment.
pub fn is_in_any_case(inquiry: &mut Inquiry, word: &str) -> bool {
    inquiry
        .derive(Name::from(word), |inquiry, word| !sources::code_holders(inquiry, word).is_empty())
}

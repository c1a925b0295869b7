use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::samples::{COMPARE, CONSEQUENT, CONTROLS, MARKUP, awkward, change, shop};
use crate::support::{block, tree, write};
use crate::{is_command, view};

/// What GitHub would search for mentions and the like, and what it leaves alone as code. The only
/// markup in `comment` must be Entailer's own.
fn prose_and_code(comment: &str) -> (String, String) {
    let (mut prose, mut code, mut is_fenced) = (String::new(), String::new(), false);
    let own = [
        "<!-- entailer-report v1 -->",
        "<details><summary>",
        "</details>",
        "<sub>",
        "</sub>",
        "<br>",
    ];
    for event in Parser::new_ext(comment, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_fenced = true,
            Event::End(TagEnd::CodeBlock) => is_fenced = false,
            Event::Text(text) if !is_fenced => prose += &text,
            Event::Text(text) | Event::Code(text) => code += &text,
            Event::Html(html) | Event::InlineHtml(html) => {
                assert!(own.iter().any(|tag| html.starts_with(tag)), "{html}");
            }
            Event::Start(tag @ (Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis)) => {
                panic!("{tag:?}")
            }
            Event::InlineMath(math) => panic!("{math}"),
            _ => {}
        }
    }
    (prose, code)
}

#[test]
fn a_comment_on_a_change_sets_the_new_before_the_old_and_the_fixed() {
    let comment = view(change().path(), &format!("{COMPARE} --gate introduced --format markdown"));
    let parts = [
        "<!-- entailer-report v1 -->",
        "Conflicts: 1 introduced, 1 fixed, 1 pre-existing.",
        "### Introduced",
        "`head/z.md:2`\n```text\n2 │ ~fresh\n```",
        "### Pre-existing\n\n- ⚠️ `contradiction/claims`",
        "### Fixed",
        "```mermaid",
        "formalisation ",
    ];
    let places =
        parts.map(|part| comment.find(part).unwrap_or_else(|| panic!("{part} in {comment}")));
    assert!(places.is_sorted(), "{comment}");
}

#[test]
fn an_argument_comes_with_its_reading_and_its_evidence() {
    let root = shop();
    let (prose, code) =
        prose_and_code(&view(root.path(), &format!("{CONSEQUENT} --format markdown")));
    assert!(
        prose.contains("INVALID: the premises can hold") && code.contains("p is false"),
        "{prose}{code}"
    );
    assert!(view(root.path(), "--format markdown").contains("💡 `concept-relation` (hint)"));
}

#[test]
fn text_from_a_file_mentions_nobody_and_marks_nothing_up() {
    let root = awkward();
    // A team's message, unlike a formula, stands in the prose.
    let message = format!("{MARKUP} `a`*b* ``` <b>").replace('"', "'");
    write(
        root.path(),
        ".entailer/rules/a.dl",
        format!("finding(\"odd\", F, 1, \"{message}\") :- file(F), glob(\"open.md\", F)."),
    );
    write(
        root.path(),
        "argument.txt",
        format!("Every cat is {MARKUP}{CONTROLS}. So Tom is a cat."),
    );
    for words in ["", "prompt argument.txt"] {
        let comment = view(root.path(), &format!("{words} --format markdown"));
        assert!(!comment.contains(is_command));
        let (prose, code) = prose_and_code(&comment);
        for live in ["@octocat", "#12", ":tada", "www.", "<script>"] {
            assert!(!prose.contains(live) && code.contains(live), "{live} in {comment}");
        }
    }
}

#[test]
fn a_comment_is_cut_to_size_with_a_count_of_the_rest() {
    let claims =
        String::from_iter((0..900).map(|n| format!("ü{n} & ~ü{n} # {}\n", "é".repeat(300))));
    let comment =
        view(tree(&format!("--- docs/a.md\n{}", block(&claims))).path(), "--format markdown");
    assert!((60_000..=65_536).contains(&comment.len()), "{}", comment.len());
    let shown = comment.matches("`contradiction/claims`").count();
    assert!(comment.contains(&format!("**{} more findings would not fit", 900 - shown)));
    // No fence is left open to swallow the end.
    assert!(prose_and_code(&comment).0.contains("formalisation"));
}

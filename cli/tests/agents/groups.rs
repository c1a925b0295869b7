//! Sentences that are translated together: by a server, or by an agent through files.

use std::sync::{Arc, Barrier};

use serde_json::{Value, json};

use crate::stand_in::{DRAFTS, MEMO, StandIn, claim, lock};
use crate::support::{outline, report, run, tree, write};

const LONE: &str = "Lunch arrives whenever somebody remembers ordering.";

fn pages() -> tempfile::TempDir {
    tree(&format!("--- one.md\n{DRAFTS}\n\n{LONE}\n--- two.md\n{MEMO}"))
}

#[test]
fn a_sentence_is_sent_with_its_group_and_groups_go_at_once() {
    // Neither of the first two requests is answered until both have come.
    let both = Arc::new(Barrier::new(2));
    let sentences = std::sync::atomic::AtomicUsize::new(0);
    let server = StandIn::new(move |request| {
        if !request.text().is_empty()
            && sentences.fetch_add(1, std::sync::atomic::Ordering::SeqCst) < 2
        {
            both.wait();
        }
        request.faithful()
    });
    let root = pages();
    assert_eq!(server.formalize(root.path(), "--jobs 2").0, 0);
    let memo = server.requests().into_iter().find(|it| it.text() == MEMO).unwrap().data();
    assert_eq!(memo["group"], json!([DRAFTS]));
    assert!(memo["known"].to_string().contains("Indexed"));
}

#[test]
fn only_groups_leaves_out_a_sentence_that_is_near_no_other() {
    let (server, root) = (StandIn::faithful(), pages());
    server.formalize(root.path(), "--only-groups");
    assert_eq!(server.texts(), [DRAFTS, MEMO]);
}

#[test]
fn an_agent_works_through_files_and_is_vetted() {
    let root = pages();
    let exported: Value = run(root.path(), "formalize --export").1.parse().unwrap();
    let [group] = &exported["groups"].as_array().unwrap()[..] else { panic!("{exported}") };
    let submit = |formula| {
        let claims = [
            claim("forall x. Draft(x) -> ~Indexed(x)", "indexes no draft"),
            claim(formula, "indexed the memo"),
        ];
        let translations = claims.into_iter().zip(group["sentences"].as_array().unwrap()).map(
            |(mut it, sentence)| {
                it["key"] = sentence["key"].clone();
                it
            },
        );
        write(
            root.path(),
            "in.json",
            json!({ "model": "agent", "translations": Vec::from_iter(translations) }).to_string(),
        );
        run(root.path(), "formalize --import in.json")
    };
    let (code, text) = submit("size(memo) = 77");
    assert!(
        code == 2 && text.contains("does not have the value 77") && text.contains("Taken: 1."),
        "{text}"
    );
    assert_eq!(submit("Draft(memo) & Indexed(memo)").0, 0);
    assert_eq!(lock(root.path()).matches("[[sentence]]").count(), 2);

    let (code, found) = report(root.path(), "");
    assert_eq!((code, outline(&found)), (0, vec!["contradiction one.md:1 two.md:1".to_owned()]));
    assert_eq!(found["findings"][0]["grade"], "model");
    run(root.path(), "formalize --promote two.md:1");
    assert!(submit("Draft(memo)").1.contains("a person has ruled"));
}

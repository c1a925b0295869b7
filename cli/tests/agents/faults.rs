//! Servers that fail, and what each API is sent.

use serde_json::json;

use crate::stand_in::{DRAFTS, KEY, MEMO, Reply, StandIn, claim, lock, readme};
use crate::support::{entailer, run, write};

const AT_ONCE: &str = "retry-after: 0\r\n";

fn error(status: u16, headers: &'static str, message: &str) -> Reply {
    Reply::Raw(status, headers, json!({ "error": { "message": message } }).to_string())
}

#[test]
fn each_api_gets_its_own_path_key_and_schema() {
    for (api, path, header, schema) in [
        ("openai", "/v1/chat/completions", "authorization: bearer", "/response_format/json_schema"),
        ("anthropic", "/v1/messages", "x-api-key:", "/output_config/format"),
    ] {
        let (root, server) = (readme(&[DRAFTS]), StandIn::faithful());
        assert_eq!(server.formalize(root.path(), &format!("--api {api}")).0, 0);
        let first = &server.requests()[0];
        assert!(first.head.starts_with(&format!("post {path} ")), "{}", first.head);
        assert!(first.head.contains(&format!("{header} {KEY}")), "{}", first.head);
        assert_eq!(first.head.contains("anthropic-version"), api == "anthropic");
        assert_eq!(first.body.pointer(schema).unwrap()["schema"]["type"], "object");
        assert!(lock(root.path()).contains("status = \"accepted\""));
    }
}

#[test]
fn failures_that_pass_are_outlasted() {
    let server = StandIn::new(|it| match it.number {
        0 => error(429, AT_ONCE, "slow down"),
        1 => error(500, AT_ONCE, "oops"),
        2 => error(529, AT_ONCE, "overloaded"),
        4 => Reply::Hang,
        6 => Reply::Raw(200, "", r#"{"choices": [{"message": {"cont"#.into()),
        _ => it.faithful(),
    });
    let root = readme(&[DRAFTS]);
    assert_eq!(server.formalize(root.path(), "--request-timeout 3s").0, 0);
    assert!(lock(root.path()).contains("agreement = 1.0"), "{}", lock(root.path()));
}

#[test]
fn a_server_that_stays_down_leaves_the_text_open() {
    type Fault = fn() -> Reply;
    let faults: [(Fault, &str, usize); 3] = [
        (|| error(500, AT_ONCE, "oops"), "gave up after 2 attempts", 2),
        (|| Reply::Hang, "no reply within --request-timeout", 2),
        (|| error(429, "retry-after: 86400\r\n", "later"), "it asks to wait 86400 s", 1),
    ];
    for (fault, words, attempts) in faults {
        let (root, server) = (readme(&[DRAFTS]), StandIn::new(move |_| fault()));
        let (code, text) = server.formalize(root.path(), "--retries 1 --request-timeout 1s");
        assert!(code == 3 && text.contains(words) && text.contains("Left open: 1"), "{text}");
        assert_eq!((server.requests().len(), lock(root.path())), (attempts, String::new()));
    }
}

#[test]
fn a_refusal_ends_the_run_at_once_and_its_echo_of_the_key_is_hidden() {
    for (status, message) in [(401, "wrong key"), (429, "insufficient_quota"), (307, "moved")] {
        let server = StandIn::new(move |_| error(status, AT_ONCE, &format!("{message} {KEY}")));
        let (code, text) = server.formalize(readme(&[DRAFTS, MEMO]).path(), "");
        assert!(code == 2 && text.contains(&format!("{message} [hidden]")), "{text}");
        assert_eq!(server.requests().len(), 1);
    }
}

#[test]
fn an_answer_that_was_cut_off_is_not_used_even_if_it_parses() {
    for api in ["openai", "anthropic"] {
        let answer = claim("forall x. Draft(x) -> ~Indexed(x)", "no draft").to_string();
        let (root, server) =
            (readme(&[DRAFTS]), StandIn::new(move |_| Reply::CutOff(answer.clone())));
        let (code, text) = server.formalize(root.path(), &format!("--api {api}"));
        assert!(code == 3 && text.contains("cut off; raise --max-tokens"), "{text}");
        assert!(StandIn::faithful().formalize(root.path(), "").1.contains("1 accepted"));
    }
}

#[test]
fn no_trouble_of_a_server_is_stored_as_an_abstention() {
    let choice = |choice: serde_json::Value| (200, json!({ "choices": [choice] }));
    let complaint = |status, message| (status, json!({ "error": { "message": message } }));
    for ((status, body), advice) in [
        (
            choice(json!({ "message": { "content": "{" }, "finish_reason": "error" })),
            "no completion",
        ),
        (
            choice(json!({ "message": { "content": "{" }, "finish_reason": "abort" })),
            "no completion",
        ),
        (
            choice(json!({ "message": { "content": null }, "finish_reason": "stop" })),
            "no completion",
        ),
        (complaint(413, "Request too large on tokens per minute"), "gave up after"),
        (complaint(413, "Payload too large"), "do not fit"),
        (complaint(400, "max_tokens is too large: 4096"), "lower --max-tokens"),
        (complaint(400, "The maximum context length is 2048, with the completion"), "do not fit"),
    ] {
        let root = readme(&[DRAFTS]);
        let server = StandIn::new(move |_| Reply::Raw(status, "", body.to_string()));
        let (code, text) = server.formalize(root.path(), "--retries 0");
        assert!(code >= 2 && text.contains(advice), "{advice}: {text}");
        assert!(
            StandIn::faithful().formalize(root.path(), "").1.contains("1 accepted"),
            "{advice}"
        );
    }
}

#[test]
fn content_may_come_as_a_list_of_parts() {
    let server = StandIn::new(|request| {
        let Reply::Answer(text) = request.faithful() else { unreachable!() };
        let (start, end) = text.split_at(5);
        let parts = json!([
            { "type": "thinking", "text": "hm" },
            { "type": "text", "text": start },
            { "type": "text", "text": end },
        ]);
        let choice = json!({ "message": { "content": parts }, "finish_reason": "stop" });
        Reply::Raw(200, "", json!({ "choices": [choice] }).to_string())
    });
    let (code, text) = server.formalize(readme(&[DRAFTS]).path(), "");
    assert!(code == 0 && text.contains("1 accepted"), "{text}");
}

#[test]
fn a_server_without_schemas_is_asked_without_one() {
    let server = StandIn::new(|it| match it.body.get("response_format") {
        Some(_) => error(400, "", "response_format is not supported"),
        None => it.faithful(),
    });
    let (code, text) = server.formalize(readme(&[DRAFTS]).path(), "");
    assert!(code == 0 && text.contains("1 accepted"), "{text}");
}

#[test]
fn a_killed_run_keeps_what_was_finished_and_the_next_goes_on() {
    let (asked, waiting) = std::sync::mpsc::channel();
    let server = StandIn::new(move |it| match it.text().as_str() {
        MEMO => asked.send(()).map(|()| Reply::Hang).unwrap(),
        _ => it.faithful(),
    });
    let root = readme(&[DRAFTS, MEMO]);
    let mut child = server.command(root.path(), "").spawn().unwrap();
    waiting.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(root.path().read_dir().unwrap().count(), 2);

    let next = StandIn::faithful();
    next.formalize(root.path(), "");
    assert_eq!(next.texts(), [MEMO]);
}

#[test]
fn nothing_is_sent_unless_the_user_asks_and_names_the_endpoint() {
    let (root, server) = (readme(&[DRAFTS]), StandIn::faithful());
    let (code, text) = server.formalize(root.path(), "--dry-run");
    assert!(code == 0 && text.contains(DRAFTS) && text.contains("Nothing was sent"), "{text}");

    write(root.path(), ".env", format!("ENTAILER_ENDPOINT={}\nENTAILER_MODEL=m\n", server.url()));
    let unnamed = entailer(root.path(), "formalize").env_remove("ENTAILER_ENDPOINT").output();
    assert_eq!(unnamed.unwrap().status.code(), Some(2));
    write(root.path(), "entailer.toml", format!("endpoint = \"{}\"\n", server.url()));
    assert_eq!(run(root.path(), "formalize --model m").0, 2);
    assert_eq!((server.requests().len(), lock(root.path())), (0, String::new()));
}

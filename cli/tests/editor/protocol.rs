use serde_json::json;

use crate::GATEWAY;
use crate::client::Client;
use crate::support::tree;

#[test]
fn requests_are_refused_before_the_start_and_after_the_end() {
    let root = tree("");
    let mut client = Client::spawn(root.path());
    assert_eq!(client.request("shutdown", json!(null))["error"]["code"], -32002);
    client.initialize(json!({}));
    assert_eq!(client.request("initialize", json!({}))["error"]["code"], -32600);
    assert_eq!(client.request("shutdown", json!(null)).get("result"), Some(&json!(null)));
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    client.notify("exit", json!(null));
    assert_eq!(client.hang_up(), 0);
}

#[test]
fn the_server_ends_with_its_input_even_in_the_middle_of_a_message() {
    let root = tree("");
    let mut client = Client::start(root.path());
    client.send("Content-Length: 999999999999999\r\n\r\n{");
    assert_eq!(client.hang_up(), 1);
}

#[test]
fn a_bad_message_is_refused_and_the_next_one_is_served() {
    let root = tree(GATEWAY);
    let mut client = Client::start(root.path());
    let deep = "[".repeat(100_000);
    let bodies: [(&[u8], i32); 4] =
        [(b"{nonsense", -32700), (b"\"\xff\"", -32700), (deep.as_bytes(), -32700), (b"7", -32600)];
    for (body, code) in bodies {
        client.send_framed(body);
        let response = client.response();
        assert_eq!((&response["id"], &response["error"]["code"]), (&json!(null), &json!(code)));
    }
    client.send("Content-Length: many\r\n\r\n{\"method\": \"exit\"}");
    assert_eq!(client.response()["error"]["code"], -32700);
    client.send("stray words\n\nContent-Type: text\r\n\r\n{}");
    assert_eq!(client.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(
        client.request("textDocument/hover", json!({ "position": 1 }))["error"]["code"],
        -32602
    );

    client.notify("textDocument/didOpen", json!({ "textDocument": 7 }));
    client.change("never-opened.md", "```entailer\nfalse\n```");
    let unsaved =
        json!({ "uri": "untitled:1", "languageId": "markdown", "version": 0, "text": "" });
    client.notify("textDocument/didOpen", json!({ "textDocument": unsaved }));
    client.open("binary.md", "\0");
    client.open("", "the folder itself");
    for method in ["hover", "definition", "references", "codeAction"] {
        for path in ["README.md", "missing.md", "docs"] {
            let result = client.ask(method, path, (u32::MAX, u32::MAX));
            assert!(result.is_null() || result == json!([]), "{method} {path}: {result}");
        }
    }
    assert_eq!(client.marks().len(), 4);
    assert!(client.ask("hover", "README.md", (0, 0)).is_object());
}

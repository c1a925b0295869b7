//! However a file was saved, it gives what the clean file gives, at the right line and column.

use serde_json::Value;

use crate::support::{report, repository, write};

/// One of each format, each with a part in some finding.
const FILES: &[(&str, &str)] = &[
    ("entailer.toml", "# café\nexclude = [\"drafts\"]\n"),
    ("drafts/a.md", "```entailer\nfalse\n```\n"),
    ("a.md", "# Café\n\n- Notes:\n  ```entailer\n  café & mode = \"été\"\n  ```\n"),
    (
        "b.md",
        "Voilà. The café's doors must be open.\n\n```entailer\nmode = \"hiver\" | ~café\n```\n",
    ),
    ("c.md", "The café's doors must not be open. See [é](gone.md).\n"),
    ("app.py", "# café\nmember_guest = 1  # TODO\n"),
    (
        ".entailer/domains/access.yaml",
        "# café\ncluster: access\nboundary: [\"*.py\"]\nconcepts:\n  - concept: member\n  - concept: guest\n    relationships: [is-not member]\n",
    ),
    (
        ".entailer/rules/todo.dl",
        "// café\nfinding(\"todo\", F, L, \"é\") :-\n  line_text(F, L, T), glob(\"*.py\", F), contains(T, \"TODO\").\n",
    ),
    ("rules.limn", "require season is \"été\"\nforbid season is \"été\"\n"),
];

type Saver = fn(&str) -> Vec<u8>;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// With whether each keeps the columns.
const WAYS: &[(&str, Saver, bool)] = &[
    ("CRLF", |it| it.replace('\n', "\r\n").into(), true),
    ("BOM", |it| format!("\u{feff}{it}").into(), true),
    (
        "UTF-16 LE",
        |it| utf16(&format!("\u{feff}{}", it.replace('\n', "\r\n")), u16::to_le_bytes),
        true,
    ),
    ("UTF-16 BE", |it| utf16(&format!("\u{feff}{it}"), u16::to_be_bytes), true),
    ("non-breaking spaces", |it| it.replace(' ', "\u{a0}").into(), true),
    ("no last line end", |it| it.trim_end().into(), true),
    (
        "decomposed accents",
        |it| it.replacen('é', "e\u{301}", 2).replacen("\"été", "\"e\u{301}te\u{301}", 1).into(),
        false,
    ),
    (
        "tabs",
        |it| {
            it.replace(" = ", "\t=\t")
                .replace("season ", "season\t")
                .replace("\": ", "\":\t")
                .into()
        },
        true,
    ),
];

fn curled(text: &str) -> Vec<u8> {
    let mut marks = ['“', '”'].into_iter().cycle();
    let curl = |c| if c == '"' { marks.next().unwrap() } else { c };
    text.chars().map(curl).collect::<String>().replace('\'', "’").into()
}

fn places(report: &Value, with_columns: bool) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let sites =
        findings.flat_map(|it| it["sites"].as_array().unwrap().iter().map(move |site| (it, site)));
    let place = |(finding, site): (&Value, &Value)| {
        let column = if with_columns { &site["column"] } else { &Value::Null };
        format!("{} {}:{}:{column}", finding["name"], site["uri"], site["line"]).replace('"', "")
    };
    sites.map(place).collect()
}

fn check_with(changed: &str, save: Saver) -> Value {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in FILES {
        write(root.path(), path, if *path == changed { save(text) } else { (*text).into() });
    }
    report(root.path(), "repo --no-z3").1
}

#[test]
fn each_format_in_each_encoding() {
    let clean = check_with("", curled);
    let all = places(&clean, true).join("\n");
    for place in
        ["a.md:5:3", "b.md:1:8", "c.md:1:40", "app.py:2:1", "rules.limn:2:1", "todo app.py"]
    {
        assert!(all.contains(place), "{place}: {all}");
    }
    let curly: (_, Saver, _) = ("curly quotes", curled, true);
    let mut wrong = Vec::new();
    for (path, _) in FILES {
        for &(way, save, keeps_columns) in WAYS.iter().chain([&curly]) {
            if places(&check_with(path, save), keeps_columns) != places(&clean, keeps_columns) {
                wrong.push(format!("{path} with {way}"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_stray_byte_spoils_only_the_claim_that_it_stands_in() {
    let latin_1: Saver = |it| it.chars().map(|c| u8::try_from(c).unwrap()).collect();
    let clean = places(&check_with("", latin_1), true);
    for path in ["entailer.toml", "app.py", ".entailer/domains/access.yaml", "rules.limn"] {
        assert_eq!(places(&check_with(path, latin_1), true), clean, "{path}");
    }
    assert!(places(&check_with("c.md", latin_1), true).contains(&"contradiction c.md:1:40".into()));
    for claim in ["café", "mode = \"été\""] {
        let root = crate::support::tree("--- b.md\n```entailer\nmode = \"été\"\n```\n--- été.md");
        write(root.path(), "a.md", latin_1(&format!("[a](été.md)\n```entailer\n{claim}\n```")));
        let report = report(root.path(), "").1;
        assert_eq!(crate::support::outline(&report), ["malformed-claim a.md:3"]);
        assert!(report["findings"][0]["why"].as_str().unwrap().contains("not UTF-8"), "{report}");
    }
}

#[test]
fn utf_16_without_a_byte_order_mark_is_named_as_a_cause() {
    let report = check_with("c.md", |it| utf16(it, u16::to_le_bytes));
    assert!(
        report
            .to_string()
            .contains("c.md was not read: it holds a NUL character, so it is binary, or UTF-16")
    );
}

#[test]
fn a_lens_that_is_indented_with_tabs() {
    let report = check_with(".entailer/domains/access.yaml", |it| it.replace("  ", "\t").into());
    assert!(
        places(&report, true).contains(&"concept-fusion .entailer/domains/access.yaml:7:19".into())
    );
}

#[test]
fn the_ir_in_each_encoding() {
    let text =
        std::fs::read_to_string(repository().join("fixtures/logic/health-check.json")).unwrap();
    let (root, curly): (_, (_, Saver, _)) =
        (tempfile::tempdir().unwrap(), ("curly quotes", curled, true));
    for (way, save, _) in WAYS.iter().chain([&curly]) {
        write(root.path(), "ir.json", save(&text));
        assert_eq!(report(root.path(), "check --ir ir.json").1["verdict"], "INCONSISTENT", "{way}");
    }
}

#[test]
fn a_claim_is_found_in_each_place_where_it_may_stand() {
    let cases = [
        ("NOTES.MD", "```entailer\n~p\n```", Some((2, 1))),
        ("mes docs/été 日本.Markdown", "~~~entailer\n\t~p\n~~~", Some((2, 2))),
        ("a.md", "---\ntitle: a\n---\n```entailer\n~p\n```", Some((5, 1))),
        ("a.md", "+++\ntitle = 'a'\n+++\n```entailer\n~p\n```", Some((5, 1))),
        ("a.mdx", "import A from 'a'\n\n<A b={1}>\n  ```entailer\n  ~p\n  ```\n</A>", Some((5, 3))),
        ("a.md", "!!! note \"Mind\"\n\n    ```entailer\n    ~p\n    ```", Some((4, 5))),
        ("a.md", "1. One\n   > ```entailer\n   > ~p\n   > ```", Some((3, 6))),
        ("a.md", "````markdown\n```entailer\n~p\n```\n````", None),
    ];
    for (path, text, place) in cases {
        let root =
            crate::support::tree(&format!("--- z.md\n```entailer\np\n```\n--- {path}\n{text}"));
        let wanted = place.map(|(line, column)| format!("contradiction {path}:{line}:{column}"));
        assert_eq!(places(&report(root.path(), "repo").1, true).first(), wanted.as_ref(), "{text}");
    }
}

use entailer_adapters::Tree;
use entailer_logic::{Grade, Statement};

use crate::{check, describe, folder, open, options};

/// What the tree says against the links of `text` in the document `uri`.
fn dead(uri: &str, text: &str, others: &[(&str, &str)]) -> Vec<String> {
    let dir = folder(&[&[(uri, text)], others].concat());
    let statements =
        open(dir.path()).1.into_iter().flat_map(|(_, d)| d.unwrap().document.statements);
    let said =
        |s: Statement| s.fix().map_or(s.text.to_string(), |fix| format!("{}; {fix}", s.text));
    statements.filter(|s| s.span.is_none()).map(said).collect()
}

#[test]
fn a_dead_link_is_a_read_claim_beside_the_trees_denial() {
    let dir = folder(&[("docs/a.md", "See [b](../b.md#top), [a](a.md) and [b](../b.md).")]);
    let changes = open(dir.path()).1;
    let expected = [
        "docs/a.md:1:5 Exists(\"b.md\")",
        "docs/a.md:1:37 Exists(\"b.md\")",
        "docs/a.md ¬Exists(\"b.md\")",
    ];
    assert_eq!(describe(&changes), expected);
    let document = &changes[0].1.as_ref().unwrap().document;
    let grades: Vec<_> = document.statements.iter().map(|statement| statement.grade).collect();
    assert_eq!(grades, [Grade::Read, Grade::Read, Grade::Stated]);
    assert_eq!(document.glosses.len(), 1);
}

#[test]
fn every_form_of_link_is_checked() {
    let text = "![i](i.png?raw=1) [r][ref] [s](<a b.md>) [p](c%20d.md) [l](LICENSE) [f](src/old/)\n\n\
                <p><img alt=\"x\" src='logo.svg'></p>\n\n[ref]: r.md\n";
    let expected = ["i.png", "r.md", "a b.md", "c d.md", "LICENSE", "src/old", "logo.svg"];
    assert_eq!(dead("README.md", text, &[]), expected.map(|p| format!("{p} is not in the tree")));
}

#[test]
fn a_near_name_is_offered() {
    let found =
        dead("a.md", "[x](guide.md) [y](instal.md)", &[("Guide.md", ""), ("install.md", "")]);
    let expected = [
        "guide.md is not in the tree; did you mean `Guide.md`?",
        "instal.md is not in the tree; did you mean `install.md`?",
    ];
    assert_eq!(found, expected);
}

#[test]
fn links_that_work_or_might_give_nothing() {
    let others = [
        (".gitignore", "dist/\n*.gen.md\n"),
        (".gitmodules", "[submodule \"lib\"]\n\tpath = deps/lib\n"),
        ("docs/b c.md", ""),
        ("docs/page.md", ""),
        ("docs/made.md.in", ""),
        ("docs/c#.md", ""),
        ("docs/cafe\u{301}.md", ""),
    ];
    for destination in [
        "#top",
        "?q=1",
        "b%20c.md#x",
        "./page",
        "page.html",
        "made.md",
        "c#.md",
        "caf\u{e9}.md",
        "..",
        "/absolute.md",
        "//host/x.md",
        "https://x.test/y.md",
        "mailto:a@b.test",
        "www.x.test/a.md",
        "example.com/a.md",
        "../../issues",
        "../issues/new",
        "../../out.md",
        "../dist/app.js",
        "api.gen.md",
        "../deps/lib/README.md",
        "{{site.url}}/x.md",
        "$DOCS/x.md",
        "path/to/x.md",
        "your-file.md",
        "url",
        "Vec",
        "crate::Item",
        "@/x.md",
        "a\\b.md",
    ] {
        assert_eq!(
            dead("docs/a.md", &format!("[x]({destination})"), &others),
            [""; 0],
            "{destination}"
        );
    }
    let unlinked = "`[x](a.md)`\n\n```\n[x](b.md)\n```\n<!-- <img src=\"c.png\"> [x](d.md) -->\n\n[unused]: e.md";
    assert_eq!(dead("README.md", unlinked, &[]), [""; 0]);
}

#[test]
fn a_site_has_its_own_conventions() {
    let others = [
        ("mkdocs.yml", ""),
        ("docs/guide/b.png", ""),
        ("docs/public/c.png", ""),
        ("docs/top.md", ""),
    ];
    let text = "[a](../slug/) [b](../b.png) [c](c.png) [d](top.md) [e](api/x.md) [g](pkg.run) [f](gone.md)";
    assert_eq!(dead("docs/guide/a.md", text, &others), ["docs/guide/gone.md is not in the tree"]);
    assert_eq!(dead("README.md", "[a](src/old/)", &others), ["src/old is not in the tree"]);
    assert_eq!(dead("docs/a.md", "[a](api/x.md)", &[("docs/CNAME", "")]), [""; 0]);
    let sites = [("manual/mkdocs.yml", ""), ("site/docs/img/a.png", ""), ("img/c.png", "")];
    let text = "![a](../../img/a.png) ![b](../../img/gone.png)";
    assert_eq!(dead("manual/docs/a.md", text, &sites), ["img/gone.png is not in the tree"]);
    let text = "[a](guide/operators) [b](gone.md)";
    assert_eq!(dead("app/content/a.md", text, &[]), ["app/content/gone.md is not in the tree"]);
}

#[test]
fn some_documents_do_not_vouch_for_their_links() {
    for uri in [
        "CHANGELOG.md",
        "tests/a.md",
        ".github/PULL_REQUEST_TEMPLATE.md",
        "docs/_part.md",
        "docs/snippets/a.md",
        "docs/zh-CN/a.md",
        "fr/tutorial/a.md",
        "vendor/x/README.md",
    ] {
        assert_eq!(dead(uri, "[x](gone.md)", &[]), [""; 0], "{uri}");
    }
}

#[cfg(unix)]
#[test]
fn links_may_lead_through_symlinks_or_be_meant_from_one() {
    let dir = folder(&[("docs/a.md", "[x](LICENSE) [y](../out/x.md)"), ("LICENSE", "")]);
    std::os::unix::fs::symlink("docs/a.md", dir.path().join("README.md")).unwrap();
    std::os::unix::fs::symlink("../nowhere", dir.path().join("out")).unwrap();
    assert_eq!(describe(&open(dir.path()).1), [""; 0]);
}

#[test]
fn written_claims_get_the_trees_word_in_their_scope() {
    let text =
        "```entailer\nscope s\nExists(\"./src/\") -> Exists(\"b\") | Exists(\"dist/c\")\n```";
    check(
        &[("docs/a.md", text), ("src/x", ""), (".gitignore", "dist")],
        &[
            "docs/a.md:3:1 [s] Exists(\"./src/\") → Exists(\"b\") ∨ Exists(\"dist/c\")",
            "docs/a.md [s] Exists(\"./src/\")",
            "docs/a.md [s] ¬Exists(\"b\")",
        ],
    );
}

#[test]
fn a_named_file_is_read_whatever_it_is_called() {
    let text = "[x](../b.md) [y](../gone.md)";
    let dir =
        folder(&[("tests/a.txt", text), ("b.md", ""), ("entailer.toml", "exclude = ['tests']")]);
    let path = dir.path().join("tests/a.txt");
    let (tree, changes) = Tree::open_file(&path, options()).unwrap();
    let uri = path.to_str().unwrap();
    let expected =
        [format!("{uri}:1:14 Exists(\"gone.md\")"), format!("{uri} ¬Exists(\"gone.md\")")];
    assert_eq!(describe(&changes), expected);
    assert_eq!(tree.source(uri).unwrap(), text);

    let error = Tree::open_file(dir.path(), options()).err().unwrap();
    assert!(error.to_string().ends_with("it is not a regular file"), "{error}");
}

#[test]
fn a_page_of_little_but_dead_links_was_written_for_another_tree() {
    let page = |gone: usize, alive: usize| {
        let gone: String = (0..gone).map(|n| format!("[a](slot{n}.md) ")).collect();
        gone + &"[b](here.txt) ".repeat(alive) + "[c](moved.txt)"
    };
    let others = [("here.txt", ""), ("notes/moved.txt", "")];
    assert_eq!(dead("a.md", &page(11, 0), &others).len(), 12);
    assert_eq!(dead("a.md", &page(20, 20), &others).len(), 21);
    assert_eq!(dead("a.md", &page(20, 1), &others).len(), 1);
}

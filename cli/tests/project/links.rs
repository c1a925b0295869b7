use crate::support::{report, tree, write};

/// What the tree says against the links of `text` in the document `uri`.
fn dead(uri: &str, text: &str, others: &[(&str, &str)]) -> Vec<String> {
    let root = tree("");
    others.iter().chain([&(uri, text)]).for_each(|(uri, text)| write(root.path(), uri, text));
    let report = report(root.path(), "").1;
    let said = |finding: &serde_json::Value| {
        let parts = [&finding["why"], &finding["help"]].into_iter().filter_map(|it| it.as_str());
        Vec::from_iter(parts).join("; ")
    };
    report["findings"].as_array().unwrap().iter().map(said).collect()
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
        "b%20c.md#top",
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

#[test]
fn a_page_of_little_but_dead_links_was_written_for_another_tree() {
    let page = |gone: usize, alive: usize| {
        let gone: String = (0..gone).map(|n| format!("[a](slot{n}.md) ")).collect();
        gone + &(0..alive).map(|n| format!("[b](here{n}.txt) ")).collect::<String>()
            + "[c](moved.txt)"
    };
    let files = Vec::from_iter((0..20).map(|n| format!("here{n}.txt")));
    let others =
        Vec::from_iter(files.iter().map(|it| (it.as_str(), "")).chain([("notes/moved.txt", "")]));
    assert_eq!(dead("a.md", &page(11, 0), &others).len(), 12);
    assert_eq!(dead("a.md", &page(20, 20), &others).len(), 21);
    assert_eq!(dead("a.md", &page(20, 1), &others).len(), 1);
}

//! github-slugger and MkDocs.

use std::path::Path;

use crate::support::{tree, write};
use crate::{reported, run, tool};

fn titles(seed: u64) -> Vec<String> {
    let words = [
        "Set",
        "up",
        "café",
        "v2.1",
        "C++",
        "&",
        "-",
        "a_b",
        "(new)",
        "①",
        "日本語",
        "Ünï",
        "it's",
        "x/y",
        "🚀",
        "Q:",
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    let title = |_| {
        format!(
            "Part {}",
            Vec::from_iter((0..random.usize(0..4)).map(|_| random.choice(words).unwrap()))
                .join(" ")
        )
        .trim()
        .to_owned()
    };
    (0..12).map(title).collect()
}

fn page(titles: &[String]) -> String {
    titles.iter().map(|it| format!("## {it}\n\n")).collect()
}

/// Links to each of the real `anchors`, and to two that are near one. Only those two may be reported.
#[track_caller]
fn check(root: &Path, anchors: &[&str]) {
    let wrong = [format!("{}x", anchors[0]), format!("{}-99", anchors[1])];
    let links = anchors
        .iter()
        .copied()
        .chain(wrong.iter().map(|it| &**it))
        .map(|it| format!("[a](guide.md#{it})\n"));
    write(root, "docs/index.md", format!("## Links\n{}", String::from_iter(links)));
    let expected = [2, 3].map(|it| format!("docs/index.md:{}", anchors.len() + it));
    assert_eq!(reported(root), expected.into(), "{anchors:?}");
}

#[test]
fn github_makes_these_anchors() {
    let script = "import S from 'github-slugger'; const s = new S(); for (const it of process.argv.slice(1)) console.log(s.slug(it))";
    for seed in 0..8 {
        let (titles, root) = (titles(seed), tree("--- README.md"));
        write(root.path(), "docs/guide.md", page(&titles));
        let arguments = Vec::from_iter(
            ["--input-type=module", "-e", script].into_iter().chain(titles.iter().map(|it| &**it)),
        );
        let anchors = String::from_utf8(run("node", &arguments, &tool("")).stdout).unwrap();
        check(root.path(), &Vec::from_iter(anchors.lines()));
    }
}

#[test]
fn mkdocs_makes_these_anchors() {
    for seed in 0..3 {
        let (root, site) = (
            tree("--- config/mkdocs.yml\nsite_name: kiln\ndocs_dir: ../docs"),
            tempfile::tempdir().unwrap(),
        );
        write(root.path(), "docs/guide.md", page(&titles(seed)));
        let arguments = [
            "-m",
            "mkdocs",
            "build",
            "-q",
            "-f",
            "config/mkdocs.yml",
            "-d",
            site.path().to_str().unwrap(),
        ];
        assert!(run(tool("python/bin/python"), &arguments, root.path()).status.success());
        let html = std::fs::read_to_string(site.path().join("guide/index.html")).unwrap();
        check(
            root.path(),
            &Vec::from_iter(html.split("<h2 id=\"").skip(1).filter_map(|it| it.split('"').next())),
        );
    }
}

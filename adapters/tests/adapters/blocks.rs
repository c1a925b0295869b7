use entailer_adapters::decode;
use entailer_logic::{Grade, Span};

use crate::{check, describe, folder, open, write};

#[test]
fn a_statement_has_its_words_label_and_span_in_characters() {
    let dir = folder(&[("a.md", "```entailer\nlet é = accented\n  R1: é -> b  # why\n```\n")]);
    let document = open(dir.path()).1.remove(0).1.unwrap().document;
    let statement = &document.statements[0];
    assert_eq!(statement.text, "R1: é -> b");
    assert_eq!(statement.label.as_deref(), Some("R1"));
    assert_eq!(statement.span, Some(Span { line: 3, column: 3, end_line: 3, end_column: 13 }));
    assert_eq!(statement.grade, Grade::Stated);
    assert_eq!(document.glosses[0].text, "accented");
}

#[test]
fn fences_count_in_any_case_and_any_container() {
    let text = "~~~Entailer title=x\na\n~~~\n\n1. item\n   ```ENTAILER\n   b\n   ```\n\n\
                > - x\n>   ```entailer\n>   c\n>   ```\n\n- tab\n\n\t```entailer\n\td\n\t```\n";
    check(&[("a.MD", text)], &["a.MD:2:1 a", "a.MD:7:4 b", "a.MD:12:5 c", "a.MD:18:2 d"]);
}

#[test]
fn quoted_blocks_are_no_claims() {
    for text in [
        "````markdown\n```entailer\na\n```\n<!-- entailer\nb\n-->\n````\n",
        "text\n\n    ```entailer\n    a\n    ```\n",
        "<!--\n```entailer\na\n```\n-->\n",
        "<!-- old\n<!-- entailer\na\n-->\n",
        "<!-- entailer is a linter -->\n",
        "```entailer.toml\nexclude = []\n```\n",
        "````\n!!! note\n\n    ```entailer\n    a\n    ```\n````\n",
        "---\nnote: |\n  ```entailer\n  a\n  ```\n---\n",
    ] {
        check(&[("a.md", text)], &[]);
    }
}

#[test]
fn comments_hold_claims() {
    let text = "<!-- entailer\na\n\nb -->\n\n> <!--Entailer\n> c\n> -->\n\n> text <!-- entailer\n> d\n> -->\n";
    check(&[("a.md", text)], &["a.md:2:1 a", "a.md:4:1 b", "a.md:7:3 c", "a.md:11:3 d"]);
    check(&[("a.md", "# T\n<!-- entailer\na\n\nMore prose.\n")], &["a.md:2:1 malformed"]);
}

#[test]
fn admonitions_and_components_hold_claims() {
    let mkdocs = "!!! note \"Title\"\n\n    ```entailer\n    a\n    ```\n\n    === \"Tab\"\n\
                  \t    ```entailer\n        !!! b\n        ```\n\n```entailer\nc\n```\n";
    check(&[("a.md", mkdocs)], &["a.md:4:5 a", "a.md:9:9 ¬¬¬b", "a.md:13:1 c"]);
    let mdx = "import X from './x'\n\n<Tabs>\n  <Tab\n    title=\"é\"\n  >\n    ```entailer\n    a\n    ```\n  \
               </Tab>\n</Tabs>\n{/*\n\n```entailer\nb\n```\n*/}\n:::tip\n```entailer\nc\n```\n:::\n";
    check(&[("a.mdx", mdx)], &["a.mdx:8:5 a", "a.mdx:20:1 c"]);
}

#[test]
fn front_matter_is_skipped_but_a_rule_is_not() {
    for start in ["---\ntitle: <!--\n---\n", "+++\ntitle = '<!--'\n+++\n", "---\n\n\n"] {
        check(&[("a.md", &format!("{start}```entailer\na\n```\n---\n"))], &["a.md:5:1 a"]);
    }
}

#[test]
fn a_scope_covers_its_whole_block_and_no_other() {
    let text = "```entailer\na\nscope billing\nb\n```\n```entailer\nc\n```\n";
    check(&[("a.md", text)], &["a.md:2:1 [billing] a", "a.md:4:1 [billing] b", "a.md:7:1 c"]);
}

#[test]
fn a_block_whose_scope_is_unclear_claims_nothing() {
    check(&[("a.md", "```entailer\nscope x\nscope y\na\n```\n")], &["a.md:3:1 malformed"]);
    check(&[("a.md", "```entailer\nscope x y\na\n```\n")], &["a.md:2:7 malformed"]);
}

#[test]
fn dated_claims_hold_through_their_last_day() {
    let text = "```entailer\nuntil 2027-03-01: a\nuntil 2027-02-28: b\nstarting 2027-03-02: c\n```";
    check(&[("a.md", text)], &["a.md:2:1 a"]);
}

#[test]
fn a_malformed_line_is_located_and_spares_the_rest() {
    check(
        &[("a.md", "> ```entailer\n> é & ) b\n> c\n> ```\n")],
        &["a.md:3:3 c", "a.md:2:7 malformed"],
    );
}

#[test]
fn every_encoding_gives_the_result_of_the_clean_file() {
    let clean = "---\na: b\n---\nCafé “x” [a](gone.md)\n\n!!! note\n    ```entailer\n    é & )\n    é\n    ```\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{clean}");
    let variants: [Vec<u8>; 6] = [
        clean.replace(' ', "\u{a0}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        marked.clone().into(),
        utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    let dir = folder(&[("a.md", clean)]);
    let expected = open(dir.path()).1;
    assert_eq!((describe(&expected).len(), expected[0].1.as_ref().unwrap().mentions.len()), (2, 1));
    for bytes in variants {
        write(dir.path(), "a.md", &bytes);
        assert_eq!(open(dir.path()).1, expected);
        assert_eq!(decode(bytes).unwrap(), clean);
    }
}

#[test]
fn random_markup_gives_spans_that_hold_the_words() {
    let pieces: Vec<_> = "\n|\n|\n\n|    |\t|> |- |```entailer\n|```\n|a -> é|<!-- entailer\n|-->|!!! note\n|\
                          :::tip\n|:::\n|<Tab>\n|</Tab>\n|{/*|*/}|---\n|[é](x.md)|*|`|~~|&amp;|\\|# |![|]|\
                          Clients MUST sign. |import |<a href=\"é.md\">|\u{a0}"
        .split('|')
        .collect();
    let mut random = fastrand::Rng::with_seed(7);
    let dir = folder(&[]);
    for index in 0..1500 {
        let text: String =
            (0..random.usize(..40)).map(|_| *random.choice(&pieces).unwrap()).collect();
        write(dir.path(), &format!("{index}.{}", ["md", "mdx"][index % 2]), text);
    }
    let (tree, changes) = open(dir.path());
    let mut checked = 0;
    for (uri, document) in changes {
        let source = tree.source(&uri).unwrap();
        for statement in document.unwrap().document.statements {
            let Some(span) = statement.span.filter(|_| statement.grade == Grade::Stated) else {
                continue;
            };
            let line = source.lines().nth(span.line as usize - 1).unwrap().chars();
            let words: String =
                line.take(span.end_column as usize - 1).skip(span.column as usize - 1).collect();
            assert_eq!(words, statement.text, "{source:?}");
            checked += 1;
        }
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn deep_and_repetitive_markup_is_survived() {
    let dir = folder(&[]);
    for (index, unit) in
        ["[", "> ", "- ", "![[", "<Tab>\n", "!!! a\n ", "[a](b.md) "].iter().enumerate()
    {
        let text = format!("```entailer\na\n```\n{}Clients MUST sign.", unit.repeat(20_000));
        write(dir.path(), &format!("{index}.mdx"), text);
    }
    let lines = describe(&open(dir.path()).1);
    assert_eq!(lines.iter().filter(|line| line.ends_with(":2:1 a")).count(), 7);
}

//! Doc comments, against the declarations that they stand on.

use crate::support::{report, tree};
use crate::{findings, sort};

#[test]
fn a_parameter_that_the_function_lacks() {
    let sources = [
        "a.py\ndef fire(heat):\n    \"\"\"Fires.\n\n    Args:\n        TEXT (int): How hot.\n            note: it may vary.\n    \"\"\"",
        "a.py\nclass Oven:\n    \"\"\"\n    Parameters\n    ----------\n    TEXT : int\n\n    Returns\n    -------\n    pots : list\n    \"\"\"\n    def __init__(self, heat): ...",
        "a.py\ndef fire(heat):\n    \"\"\":param int TEXT: How hot.\"\"\"",
        "a.ts\n/** @param {{a: number}} [TEXT] How hot. */\nexport const fire = (heat) => {};",
        "a.rs\n/// # Arguments\n///\n/// * `TEXT` - How hot.\n#[inline]\npub fn fire(mut heat: u32) {}",
        "A.java\nclass A {\n  /**\n   * @param <T> any\n   * @param TEXT how hot\n   */\n  @Override\n  <T> void fire(int heat) {}\n}",
        "A.cs\nclass A {\n  /// <param name=\"TEXT\">How hot.</param>\n  public void Fire(int heat) {}\n}",
        "a.hpp\n/** \\param[in] TEXT How hot. */\nvoid fire(const int &heat);\n",
        "a.rb\nclass A\n  def other; end\n  # @param [Integer] TEXT how hot\n  def fire(heat); end\nend",
        "a.php\n<?php\n/** @param int $TEXT How hot. */\nfunction fire(int $heat) {}",
    ];
    for source in sources {
        sort(
            &format!("--- README.md\n--- {source}"),
            "has no parameter `degrees`",
            &["degrees"],
            &["heat"],
        );
    }
}

#[test]
fn a_parameter_that_may_be_taken_all_the_same() {
    let sources = [
        "a.py\ndef fire(**given):\n    \"\"\":param heat: How hot.\"\"\"",
        "a.py\n@renamed\ndef fire(degrees):\n    \"\"\":param heat: How hot.\"\"\"",
        "a.js\n/** @param heat How hot. */\nfunction fire({ degrees }) {}",
        "a.js\n/** @param heat How hot. */\nfunction fire(props) { return props.heat; }",
        "a.js\n/** @param heat How hot. */\nfunction fire() { return (heat) => {}; }",
        "a.js\n/**\n * @callback Done\n * @param heat How hot.\n */\nfunction fire(done) {}",
        "a.ts\n/** @param heat How hot. */\nfunction fire(): void;\nfunction fire(heat: number): void;",
        "a.h\n/** @param heat How hot. */\nvoid fire(int);\n",
        "a.js\nconst text = `\n/** @param heat How hot. */\nfunction fire() {}\n`;",
        "tests/a.py\ndef fire():\n    \"\"\":param heat: How hot.\"\"\"",
    ];
    sort("--- README.md\n--- TEXT", "", &[], &sources);
}

#[test]
fn a_default_that_differs() {
    let python = "--- README.md\n--- a.py\ndef fire(soak=TEXT):\n    \"\"\":param soak: How long. Defaults to 2 seconds.\"\"\"";
    sort(python, "a default of 3, not 2s", &["3"], &["2", "2000", "None", "-1"]);
    sort(
        "--- README.md\n--- a.js\n/** @param {boolean} [vent=true] */\nfunction fire(vent = TEXT) {}",
        "default",
        &["false"],
        &["true"],
    );
}

#[test]
fn a_reference_that_does_not_resolve() {
    let sources = [
        "Oven.java\n/** See {@link #TEXT()}. */\npublic class Oven {\n  void firePots() {}\n}",
        "Oven.cs\n/// <see cref=\"Oven.TEXT\"/>\npublic class Oven {\n  void firePots() {}\n}",
        "a.rs\n/// See [`Oven::TEXT`].\npub struct Oven;\nimpl Oven { fn firePots() {} }",
        "a.py\nclass Oven:\n    \"\"\"See :meth:`Oven.TEXT`.\"\"\"\n    def firePots(self): ...",
    ];
    for source in sources {
        sort(&format!("--- README.md\n--- {source}"), "`unloadAll`", &["unloadAll"], &["firePots"]);
    }
    assert_eq!(
        findings(
            "--- README.md\n--- A.java\n/** {@link String#isBlank} and {@link Thread} */\nclass A {}"
        ),
        [""; 0]
    );
}

#[test]
fn a_sample_that_does_not_resolve() {
    let files = "--- README.md\n--- kiln/__init__.py\ndef fire(heat):\n    \"\"\"\n    >>> import kiln\n    >>> kiln.fire(TEXT=1)\n    True\n    \"\"\"";
    sort(files, "has no parameter `hours`", &["hours"], &["heat"]);
}

#[test]
fn a_comment_that_opens_with_a_former_name() {
    let files = "--- README.md\n--- a.go\npackage a\n\n// TEXT fires them.\nfunc FireAllPots() {}\nfunc FireOne() {}";
    sort(
        files,
        "opens with `FirePots`",
        &["FirePots"],
        &["FireAllPots", "fireAllPots", "GitHub", "FireOne"],
    );
}

#[test]
fn a_comment_in_the_source_accepts_a_finding() {
    let files = "--- README.md\n--- a.py\nTEXT\ndef fire():\n    \"\"\":param heat: How hot.\"\"\"";
    let report = report(tree(&files.replace("TEXT", "")).path(), "").1;
    assert_eq!(report["findings"][0]["check"], "doc-comment");
    let comment = format!(
        "# entailer-ignore {}: it comes from the context",
        report["findings"][0]["fingerprint"].as_str().unwrap()
    );
    sort(files, "`heat`", &[""], &[&comment]);
}

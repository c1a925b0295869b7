//! One doc's default against another's.

use crate::check;

const TABLE: &str = "--- README.md
| Setting | Default |
|---|---|
| `drain_timeout` | `20s` |";

/// Each text has `VALUE` where it gives the default of `drain_timeout`.
fn against_the_table(texts: &[&str]) {
    for text in texts {
        let wrong: Vec<_> = text
            .lines()
            .map(|line| format!("{line}{}", if line.contains("VALUE") { " <<" } else { "" }))
            .collect();
        let wrong = wrong.join("\n").replace("VALUE", "45s");
        let right = text.replace("VALUE", "20000 ms");
        check(&format!("{TABLE} <<\n--- docs/a.md\n{wrong}\n===\n{TABLE}\n--- docs/a.md\n{right}"));
    }
}

#[test]
fn a_sentence_gives_a_default_in_many_ways() {
    against_the_table(&[
        "`drain_timeout` defaults to VALUE.",
        "The `drain_timeout` option defaults to `VALUE`, which suits most hosts.",
        "The default `drain_timeout` is VALUE.",
        "The default value of `drain_timeout` is VALUE.",
        "The default for `drain_timeout` is **VALUE**.",
        "The default drain timeout is VALUE.",
        "By default, `drain_timeout` is set to VALUE.",
        "`drain_timeout` is VALUE by default.",
        "`drain_timeout` has a default of VALUE.",
        "Raise `drain_timeout` (default VALUE) on a slow disk.",
        "Raise `drain_timeout` (VALUE by default) on a slow disk.",
        "Workers wait for `drain_timeout`, which defaults to VALUE.",
        "If `drain_timeout` is not set, it falls back to VALUE.",
        "When `drain_timeout` is omitted, `VALUE` is used.",
        "`drain_timeout` bounds the wait. It defaults to VALUE.",
        "Shutdown waits for `drain_timeout`.\nThe default is VALUE.",
        "Unless you override it, `drain_timeout` is VALUE.",
        "Out of the box, `drain_timeout` is VALUE.",
        "If you leave `drain_timeout` unset, it is VALUE.",
        "`drain_timeout`'s default is VALUE.",
        "`drain_timeout` is VALUE unless you say otherwise.",
        "Use `drain_timeout` to change the wait from the default of VALUE.",
    ]);
}

#[test]
fn a_layout_gives_a_default_in_many_ways() {
    against_the_table(&[
        "## `drain_timeout`\n\nHow long to wait.\n\nDefault: `VALUE`",
        "## drain_timeout\n\n- **Type**: duration\n- **Default**: VALUE",
        "## drain_timeout\n\n**Type:** duration\n**Default:** VALUE",
        "## `drain_timeout`\n\n| Type | Default |\n|---|---|\n| duration | VALUE |",
        "## `drain_timeout`\n\n| | |\n|---|---|\n| Type | duration |\n| Default | VALUE |",
        "- `drain_timeout` (duration, default `VALUE`): how long to wait",
        "- **drain_timeout** - how long to wait. Defaults to VALUE.",
        "- `drain_timeout`\n  - Type: duration\n  - Default: VALUE",
        "| Name | Description |\n|---|---|\n| `drain_timeout` | The wait (default: VALUE) |",
        "| Default value | Key |\n|---|---|\n| VALUE | drain_timeout |",
        "```yaml\n# How long to wait. Default: VALUE\ndrain_timeout: 5s\n```",
        "```toml\ndrain_timeout = \"5s\" # default: VALUE\n```",
        "## Shutdown\n\n!!! note\n    `drain_timeout` defaults to VALUE.",
    ]);
}

#[test]
fn what_is_not_a_present_default_is_not_read_as_one() {
    for text in [
        "Set `drain_timeout` to 45s on a slow disk.",
        "`drain_timeout` used to default to 45s.",
        "Before version 2, `drain_timeout` defaulted to 45s.",
        "In a future release `drain_timeout` will default to 45s.",
        "On Windows, `drain_timeout` defaults to 45s.",
        "`drain_timeout` defaults to 45s when `strict` is on.",
        "`drain_timeout` defaults to 2 times `poll_interval`.",
        "`drain_timeout` defaults to `idle_timeout`.",
        "Should `drain_timeout` default to 45s?",
        "> `drain_timeout` defaults to 45s.",
        "```yaml\ndrain_timeout: 45s\n```",
        "When unset, it sleeps if `drain_timeout` is 45s.",
        "Postgres's `drain_timeout` defaults to 45s.",
        "Until 2.0, `drain_timeout` defaults to 45s.",
        "Unlike `drain_timeout`, `poll_interval` defaults to 45s.",
    ] {
        check(&format!("{TABLE}\n--- docs/a.md\n{text}"));
    }
}

#[test]
fn values_are_compared_by_what_they_mean() {
    let pair = |a: &str, b: &str, mark: &str| {
        check(&format!(
            "--- README.md\n`disk_quota` defaults to {a}.{mark}\n--- docs/a.md\n`disk_quota` defaults to {b}.{mark}"
        ));
    };
    for (a, b) in [
        ("1 KiB", "1024 bytes"),
        ("10 MB", "`10485760`"),
        ("`1h30m`", "90 minutes"),
        ("30", "30 seconds"),
        ("enabled", "`true`"),
        ("`off`", "`False`"),
        ("10,000", "`10_000`"),
        ("80%", "`0.8`"),
        ("`\"INFO\"`", "info"),
        ("`./out/`", "`out`"),
        ("three", "3.0"),
        ("`0.0.0.0:80`", "`:80`"),
        ("one hour", "3600"),
    ] {
        pair(a, b, "");
    }
    for (a, b) in [
        ("30 seconds", "30 minutes"),
        ("45", "30 seconds"),
        ("1 GiB", "512 MiB"),
        ("enabled", "`false`"),
        ("`json`", "`text`"),
        ("0.5", "0.25"),
    ] {
        pair(a, b, " <<");
    }
}

#[test]
fn pasted_help_is_read() {
    check(
        r#"
--- README.md
```
Usage of drip:
  -burst int
        packets at once (default 8) <<
  -quiet
        print nothing
```

Lower `-burst` (default 16) on a slow link. <<
===
--- README.md
```text
options:
  -h, --help            show this help message and exit
  -w N, --workers N     how many at once
                        (default: 2) <<
```
--- docs/options.md
| Flag | Default |
|---|---|
| `-w`, `--workers` | 6 | <<
===
--- README.md
```console
$ drip send --help
      --retries <N>
          How often to try

          [default: 3]
$ drip fetch --help
      --retries <N>
          How often to try

          [default: 9]
```
"#,
    );
}

#[test]
fn the_comments_of_an_environment_example_are_read_and_its_values_are_not() {
    check(
        r#"
--- README.md
`DRIP_PORT` defaults to 8000. <<
--- .env.example
# Port to listen on (default: 9000) <<
DRIP_PORT=80
===
--- README.md
- `DRIP_MODE`: how to send. Default: `fast`. <<
--- .env.sample
export DRIP_MODE=slow # defaults to "safe" <<
===
--- README.md
- `DRIP_CACHE`: keep replies. Enabled by default. <<
--- example.env
# Keep replies
# Default: false <<
#DRIP_CACHE=true
===
--- README.md
`DRIP_PORT` defaults to 8000.
--- .env.example
DRIP_PORT=80
# Default: 5
DRIP_TRIES=1
"#,
    );
}

#[test]
fn a_scheme_a_titled_condition_a_journal_and_a_script_beside_the_page_make_no_conflict() {
    check(&format!(
        "--- README.md\n`api_url` defaults to `localhost:80`.\n--- b.md\n`api_url` defaults to `http://localhost:80`.
===
{TABLE}\n--- a.md\n- **Patience on Windows**: When `--slow` is given, `drain_timeout` defaults to 45s.
===
{TABLE}\n--- JOURNAL.md\n`drain_timeout` defaults to 45s.
===
--- docs/demo/README.md\n- `--top-k`: how many (default: 10)
--- docs/demo/run.py\np.add_argument('--top-k', default=10)
--- cli.py\np.add_argument('--top-k', default=5)"
    ));
}

#[test]
fn the_cases_of_one_setting_and_the_parts_of_another_do_not_conflict() {
    check(
        "
--- a.md
```
      --pack <HOW>
          - zip: levels 0-9, default 6
          - zstd: levels 1-22, default 3
```
===
--- a.md
| Option | North | South |
|---|---|---|
| `tile_size` | 256 (default), 512 | 64, 128 (default) |
===
--- a.md
## `refresh`

- `filter?: (row: Row) => boolean`
  - Defaults to `'live'`
- `options?: { a: boolean }`
  - Defaults to `'all'`
===
--- a.md
## `style`

Default: `plain`

- `\"fancy\"`: for pages where `Fancy` is the default import.
===
--- a.md
## `--wait`

The time to wait in milliseconds, defaulting to two (2) seconds.

## Help

`--wait` defaults to 2000 ms.
===
--- a.md
## plain.value
| Setting | Default |
|---|---|
| `is_on` | true |
## plain.default.value
| Setting | Default |
|---|---|
| `is_on` | true |
## plain.optional.value
| Setting | Default |
|---|---|
| `is_on` | false |
===
--- README.md
- `DRIP_URL`: where it is (default: `localhost:80`)
--- docker/README.md
- `DRIP_URL`: where it is (default: `db:80`)
",
    );
}

#[test]
fn code_that_bears_a_page_out_in_passing_leaves_it_alone() {
    const PAGE: &str = "--- README.md\n| Key | Default |\n|---|---|\n| `wrap_width` | 40 |";
    const FORMAT: &str = "--- src/format.rs\nimpl Default for Format { fn default() -> Self { Self { wrap_width: 4 } } }";
    let chain = |last: u32| {
        format!(
            "--- src/view.rs\nfn f() {{\nlet wrap_width = own\n    .or(shared)\n    .unwrap_or({last});\n}}"
        )
    };
    check(&format!(
        "{PAGE}\n{FORMAT}\n{}\n===\n{PAGE} <<\n{FORMAT} <<\n{}
===
--- README.md\n- `--everywhere`: look in all folders (default: local-only)
--- cli.py\np.add_argument('--everywhere', action='store_true')
===
--- README.md\n```\nError: it broke\nFlags:\n      --image string   what to run (default \"v1\")\n```
--- cli.py\np.add_argument('--image', default='v9')
===
--- CONTRIBUTING.md\nCoverage must exceed the highest of 80% and the figure in the settings.
--- .coveragerc\n[report]\nfail_under = 90",
        chain(40),
        chain(50)
    ));
}

#[test]
fn a_plural_right_after_the_word_default_is_no_value() {
    let cases = [("default plugins", ""), ("default: plugins", " <<"), ("default extra", " <<")];
    for (aside, mark) in cases {
        check(&format!(
            "--- README.md\n- `--load`: a set ({aside}){mark}
--- a.py\np.add_argument('--load', default='core'){mark}"
        ));
    }
}

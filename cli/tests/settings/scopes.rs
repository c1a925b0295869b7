//! Settings that only share a name.

use crate::check;

#[test]
fn namesakes_under_different_owners_are_apart() {
    check(
        r#"
--- README.md
## Client

`idle_timeout` defaults to 5s.

## Server

`idle_timeout` defaults to 60s.
===
--- docs/s3.md
# S3

`chunk_size` defaults to 5 MB.
--- docs/azure.md
# Azure

`chunk_size` defaults to 4 MB.
===
--- README.md
## drip send

- `--max-tries` (default 3)

## drip fetch

- `--max-tries` (default 9)
===
--- README.md
Options of `upload`:

- `timeout`: defaults to 60

Options of `ping`:

- `timeout`: defaults to 2
===
--- README.md
| Option | Default (Linux) | Default (Windows) |
|---|---|---|
| `max_handles` | 8192 | 512 |
===
--- README.md
`log_level` defaults to `debug` in development.
`log_level` defaults to `warn` in production.
===
--- README.md
- the **Dashboard** (enabled by default)
- the **Log Viewer** (disabled by default)
===
--- docs/acme.md
# Acme

`MODEL_NAME` defaults to `anvil`.
--- docs/zenith.md
# Zenith

`MODEL_NAME` defaults to `peak`.
===
--- a/go.mod
module a
--- a/README.md
`max_hops` defaults to 3.
--- b/go.mod
module b
--- b/README.md
`max_hops` defaults to 4.
--- b/b.go
package b
const DefaultMaxHops = 4
"#,
    );
}

#[test]
fn a_name_with_one_definition_is_that_setting_under_any_topic() {
    check(
        r#"
--- docs/storage.md
# Storage

## Disks

| Key | Default |
|---|---|
| `chunk_size` | 64 | <<
--- docs/advice.md
# Advice

## Slow networks

`chunk_size` defaults to 32. <<
===
--- README.md
## drip send

- `--tries` (default 3) <<

## drip fetch

- `--tries` (default 9)
--- a.py
p = commands.add_parser('send')
p.add_argument('--tries', default=9) <<
p = commands.add_parser('fetch')
p.add_argument('--tries', default=9)
"#,
    );
}

#[test]
fn the_cases_of_one_section_are_apart() {
    check(
        r#"
--- README.md
- text is sent as it is (`mime_type` defaults to "text/plain")
- a table is encoded (`mime_type` defaults to "text/csv")
===
--- README.md
```
  --index <FILES>   If unspecified (the default behavior), index files are disabled.
```
===
--- AGENTS.md
Create a `.env` file and add your key.
--- CLAUDE.md
NEVER create files unless they are needed.
"#,
    );
}

#[test]
fn a_common_word_needs_its_siblings_in_the_code() {
    let page =
        "--- README.md\n| Input | Default |\n|---|---|\n| `style` | `xml` |\n| `pack` | `true` |";
    check(&format!(
        "{page}\n--- a.js\nconst defaults = {{ pack: false }};\n===\n\
         {page} <<\n--- a.js\nconst defaults = {{ style: 'xml', pack: false }}; <<"
    ));
}

#[test]
fn a_name_that_a_page_defines_twice_is_two_settings() {
    check(
        r#"
--- README.md
For reading:

- `batch_size`: how many (default: 10)

For writing:

- `batch_size`: how many (default: 50)
===
--- README.md
- `--state-dir`: where the state is kept, which is enabled by default. Default: `/var/drip`
--- a.py
p.add_argument('--state-dir', default='/var/drip')
"#,
    );
}

#[test]
fn the_pages_of_a_catalogue_and_the_plugins_of_a_tree_each_have_their_own_rules() {
    let pair = |a: &str, b: &str, mark: &str| {
        format!(
            "--- {a}\nImages must be checked.{mark}\n--- {b}\nImages must not be checked.{mark}"
        )
    };
    let cases = [
        pair("docs/a.md", "docs/b.md", " <<"),
        pair("docs/rules/alt-text.md", "docs/rules/links.md", ""),
        pair("docs/md001.md", "docs/md002.md", ""),
        pair("a/README.md", "b/README.md", "") + "\n--- a/.claude-plugin/plugin.json\n{}",
    ];
    check(&cases.join("\n===\n"));
}

#[test]
fn rows_with_one_key_and_two_variables_are_two_settings() {
    let page = |variable: &str, mark: &str| {
        let table = |title: &str, variable: &str, port: u16| {
            format!(
                "## {title}\n\n| Option | Variable | Default |\n|---|---|---|
| `listen_port` | `{variable}` | {port} |{mark}\n\n"
            )
        };
        let tables = table("Mill", "MILL_LISTEN_PORT", 80) + &table("Pond", variable, 81);
        format!("--- README.md\n# mill-pond\n\n{tables}")
    };
    check(&(page("POND_LISTEN_PORT", "") + "`listen_port` defaults to 81."));
    check(&page("MILL_LISTEN_PORT", " <<"));
}

#[test]
fn the_title_of_a_readme_and_the_arguments_of_a_prompt_are_no_settings() {
    check(
        "--- README.md\n# drip\n\nParcels are sealed and may be up to 5 GB.\n
A parcel has one (up to 9) readers.
===
--- .claude/skills/a/SKILL.md\nRead `$ARGUMENTS`. The default is `brief`.
--- .claude/skills/b/SKILL.md\nRead `$ARGUMENTS`. The default is `long`.",
    );
}

#[test]
fn a_secret_of_the_workflows_is_not_the_products_variable() {
    let pages = |title: &str, mark: &str| {
        format!(
            "--- README.md\n# drip\n\n- `DRIP_API_URL` (required): where{mark}
--- docs/setup.md\n# {title}\n\n- `DRIP_API_URL` (optional): where{mark}"
        )
    };
    check(&pages("GitHub secrets", ""));
    check(&pages("Setup", " <<"));
}

#[test]
fn pages_of_one_name_in_two_folders_and_those_of_a_catalogue_have_their_own_keys() {
    check(
        "--- docs/inputs/sql.md\n# SQL\n\n- `table_name` (optional): which
--- docs/outputs/sql.md\n# SQL\n\n- `table_name` (required): which
===
--- docs/rules/quotes.md\n- `allow_empty`: whether (default: false)
--- docs/rules/fences.md\n- `allow_empty`: whether (default: false) <<
--- src/fences.py\nDEFAULTS = {'allow_empty': True} <<",
    );
}

#[test]
fn a_scenario_and_the_alternatives_of_a_rule_set_no_rule_of_their_own() {
    let pages = |title: &str, mark: &str| {
        format!(
            "--- a.md\nThe system MUST NOT drop events.{mark}
--- b.md\n# Events\n\n## {title}\n\nThe system MUST drop events.{mark}"
        )
    };
    check(&pages("Scenario: a full queue", ""));
    check(&pages("Rules", " <<"));
    let root = crate::tree(
        "--- a.md\nEvery row must be padded (wide) or be cut (narrow).\n\n| Style | Rule |\n|---|---|
| wide | Every row must contain a gap |\n| narrow | No row may contain a gap |",
    );
    assert_eq!(crate::report(root.path(), "").0, 0);
}

#[test]
fn a_numbered_paragraph_defines_a_key_as_an_item_does() {
    check(
        "--- docs/pools.md\n## ElasticPool\n\n1.\u{2002}`max_workers` (default: 10) How many run.\n\n\
         ## FixedPool\n\n1.\u{2002}`max_workers` (default: 20) How many run.\n\
         --- docs/all.md\n- `max_workers`: how many run",
    );
}

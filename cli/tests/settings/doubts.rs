//! What looks like a default or a bound, and is not held against the other side.

use crate::check;

#[test]
fn code_that_may_agree_does_not_contradict() {
    check(
        r#"
--- README.md
`--jobs` defaults to 4.
--- a.py
p.add_argument('--jobs', default=cpu_count())
===
--- README.md
`--jobs` defaults to 4.
--- a.py
build.add_argument('--jobs', default=8)
check.add_argument('--jobs', default=4)
===
--- README.md
`--jobs` defaults to 4.
--- tests/a.py
p.add_argument('--jobs', default=1)
--- examples/a.py
p.add_argument('--jobs', default=2)
===
--- README.md
`--jobs` defaults to 4.
--- a.py
p.add_argument('--jobs', default=8)
--- b.py
p.add_argument('--jobs', default=4
===
--- README.md
`DRIP_PORT` defaults to 80.
--- a.js
listen(process.env.DRIP_PORT || 3000)
--- Dockerfile
FROM node
ENV DRIP_PORT=80
===
--- README.md
`DRIP_HOME` defaults to `.drip`.
--- a.rs
pub const DRIP_HOME: &str = "DRIP_HOME";
===
--- README.md
## Server

- `PORT`: where to listen (default: 8000)
--- server/a.py
link = os.getenv('PORT', '3000')
--- b.py
p.add_argument('--port', default=8000)
port = os.getenv('PORT')
===
--- README.md
- `is_minor`: whether to tell nobody. Default is false.
--- a.py
def tool(
    is_minor: Annotated[
        bool, Field(description='x')
    ] = False): pass
def upload(is_minor: bool = True): pass
===
--- README.md
`MAX_HOPS` defaults to 4.
--- a.js
const defaults = { maxHops: 9 };
===
--- docs/v1/options.md
`--jobs` defaults to 4.
--- a.py
p.add_argument('--jobs', default=8)
"#,
    );
}

#[test]
fn a_value_that_stands_in_for_the_default_is_not_it() {
    check(
        r#"
--- README.md
- `--wait` (default: 30)
- `--jobs` (default: 4)
- `--cache`: enabled by default
- `--lang` (default: English)
- `--skip` (default: 5) <<
--- a.py
p.add_argument('--wait', default=0)
p.add_argument('--jobs', default=-1)
p.add_argument('--cache', action='store_true')
p.add_argument('--no-cache', action='store_true')
p.add_argument('--lang', default='en')
p.add_argument('--skip', default=0) <<
wait = args.wait or 30
===
--- README.md
`--wait` defaults to 30.
--- scripts/release.py
p.add_argument('--wait', default=5)
===
--- README.md
- `--wait` (default: 30)
--- a.py
p.add_argument('--wait', default=5)
--- Main.java
class Main { Option wait = option("--wait", 30); }
"#,
    );
}

#[test]
fn a_declaration_that_may_not_be_the_one_meant_gives_no_answer() {
    check(
        r#"
--- README.md
`--keep-seconds` defaults to 7200.
--- a.py
p.add_argument('--keep-seconds', default=KEEP_HOURS)
KEEP_HOURS = 2
===
--- README.md
| Key | Default |
|---|---|
| `dry_run` | `true` |
| `mirror_url` | `a` |
| `pool_name` | `b` |
| `queue_name` | `c` |
--- a.py
DEFAULTS = {'dry_run': False}
===
--- README.md
`--tidy` defaults to true.
--- a.js
program.option('--tidy', 'tidy up', false);
--- b.js
export const options = merge({
  tidy: true,
}, given);
===
--- README.md
`--tidy` defaults to true. <<
--- a.js
program.option('--tidy', 'tidy up', false); <<
"#,
    );
}

#[test]
fn what_only_looks_like_a_default_is_not_held_against_the_code() {
    check(
        r#"
--- README.md
| Item | Description | Default |
|---|---|---|
| `frame-colour` | The default colour of frames | `grey` |
===
--- README.md
| Key | Type | Default |
|---|---|---|
| `file_format` | `csv` | `tsv` | `csv` |
--- a.py
DEFAULTS = {'file_format': 'csv'}
===
--- README.md
| Feature | Default |
|---|---|
| `live_view` | yes |
--- a.py
DEFAULTS = {'live_view': False}
===
--- README.md
`upgrade_mode` is enabled by default.
--- docs/keys.md
- `upgrade_mode`: when to upgrade. The default is `"manual"`.
===
--- README.md
## `audio_options`

- "rate": how fine (default: "64k").
- "name": what to call it. Default is "a.wav".
"#,
    );
}

#[test]
fn one_schema_does_not_speak_for_the_fields_of_others() {
    check(
        r#"
--- README.md
- `page_size`: how many (max: 100)
--- a.ts
const Orders = z.object({ page_size: z.coerce.number().optional() });
const Events = z.object({ page_size: z.number().max(20).default(20) });
===
--- README.md
- `page_size`: how many (max: 100) <<
--- a.ts
const Events = z.object({ page_size: z.number().max(20) }); <<
===
--- README.md
- `page_size`: how many (default: 50) <<
--- a.ts
const Options = z.object({ page_size: z.number().optional() });
const defaults = { page_size: 20 }; <<
"#,
    );
}

#[test]
fn a_page_on_one_language_is_not_held_against_another() {
    let table = "| Name | Default |\n|---|---|\n| `--max-hops` | 7 |";
    let code = "--- a.py\np.add_argument('--max-hops', default=12)";
    check(&format!(
        "--- docs/client_javascript.md\n{table}\n{code}\n===\n--- docs/client_python.md\n{table} <<\n{code} <<"
    ));
}

#[test]
fn the_name_of_a_variable_is_not_taken_for_a_default() {
    check(
        r#"
--- README.md
- `--branch`: what to fetch. Defaults to `TRUNK`.
- `DRIP_MODE`: how. Defaults to `fast`.
--- main.go
package main
var branch = flag.String("branch", fromEnv("TRUNK", "DRIP_BRANCH"), "what to fetch")
var mode = firstEnv("DRIP_MODE", "OLD_MODE")
===
--- README.md
- `DRIP_MODE`: how. Defaults to `writable`. <<
--- a.py
os.getenv('DRIP_MODE', 'READ_ONLY') <<
"#,
    );
}

#[test]
fn a_method_that_is_named_like_a_conversion_gives_no_known_value() {
    let page = "--- README.md\n| Name | Default |\n|---|---|\n| `--socket-path` | `/run/a.sock` |";
    for (default, mark) in [
        ("base.Path('a.sock')", ""),
        ("config.str('socket')", ""),
        ("pathlib.Path('a.sock')", " <<"),
    ] {
        check(&format!(
            "{page}{mark}\n--- a.py\np.add_argument('--socket-path', default={default}){mark}"
        ));
    }
}

#[test]
fn the_bound_of_one_operation_is_not_that_of_its_neighbour() {
    let table = |title: &str| format!("## `{title}`\n\n- `page_size`: how many (max: 100)\n\n");
    let code = "--- a.ts\nconst ListHookEvents = z.object({ page_size: z.number().max(20) });";
    check(&format!("--- README.md\n{}{}{code}", table("list_hooks"), table("list_users")));
}

#[test]
fn a_caption_a_noun_and_a_zero_in_go_give_no_default() {
    check(
        r#"--- README.md
```sh
# Acme (default)
export DRIP_MODEL=small-2

DRIP_STORE=/var/drip # optional, default path

# large-3 (default) <<
DRIP_SPARE=large-3
```
--- a.py
os.getenv('DRIP_MODEL', 'small-2')
os.getenv('DRIP_STORE', '/var/drip')
os.getenv('DRIP_SPARE', 'small-2') <<
===
--- README.md
- `DRIP_PORT`: where (default: 5432)
--- a.go
package a
var port = envInt("DRIP_PORT", 0)"#,
    );
}

#[test]
fn one_of_two_fallbacks_is_no_default() {
    check(
        "--- README.md\n- `DRIP_KEY`: If unset, falls back to `old.key` (upgrades) or makes one.
--- a.py\nos.getenv('DRIP_KEY', 'auto')",
    );
}

#[test]
fn a_constant_does_not_speak_for_a_flag_that_several_commands_have() {
    check(
        "--- docs/web.md\n# drip web\n\n- `--image`: what to run (default: `web:2`)
--- docs/node.md\n# drip node\n\n- `--image`: what to run
--- web/a.go\npackage web\nconst DefaultImage = \"node:1\"
--- b.go\npackage b\nvar image = flag.String(\"image\", \"\", \"what to run\")",
    );
}

#[test]
fn a_private_attribute_a_late_fallback_and_a_neighbours_default_contradict_no_row() {
    let page = "--- README.md\n| Name | Meaning | Default |\n|---|---|---|\n| `batch_size` |";
    for rest in [
        "How many | 200 |\n--- a.py\nclass ScanConfig:\n  _batch_size = 25",
        "How many | 200 |\n--- a.py\noptions = {\n\"batch_size\": 200 }\nconfig.get('batch_size', 25)",
        "Needs `max_ratio` above zero (default: `-1`) to work. | 200 |",
    ] {
        check(&format!("{page} {rest}"));
    }
}

#[test]
fn a_colon_with_no_space_and_a_sentinel_give_no_value() {
    check(
        "--- README.md\n- `--file-mode`: which (default:rw)\n--- a.py\np.add_argument('--file-mode', default='rw')
===
--- README.md\n- `--file-mode`: which (default: `rw`)
--- a.py\np.add_argument('--file-mode', default='__NOTSET__')",
    );
}

#[test]
fn an_edit_a_site_an_old_version_and_a_hosts_variable_are_not_held_against_the_tree() {
    check(
        r#"
--- README.md
In `docker-compose.yml`, build it by replacing `image: drip` with a path.
--- docker-compose.yml
image: drip-server
===
--- README.md
The default map service is tiles.example, which is free.
--- defaults.js
export const defaults = { mapService: 'tiles' };
===
--- README.md
## For version 0.16

- `--jobs`: how many
- `--quiet`: say nothing
- `--old-format`: as before
--- a.py
p.add_argument('--jobs', '--quiet')
===
--- README.md
- `FORGE_ADMIN_PASSWORD`: that of the first user
--- pyproject.toml
[project]
name = "forge-backup"
dependencies = ["forge"]
--- a.py
os.getenv('FORGE_DB_PASSWORD')
===
--- README.md
# drip

| Variable | Required | Default |
|---|---|---|
| `DRIP_PORT` | yes | 80 |
--- docs/python.md
| Variable | Required | Default |
|---|---|---|
| `DRIP_PORT` | no | 80 |
--- a.py
os.getenv('DRIP_PORT')
"#,
    );
}

#[test]
fn an_argument_another_variable_a_requirement_and_a_record_give_no_finding() {
    check(
        r#"
--- README.md
# drip

```sh
drip pack DRIP_FOLDER [options]
```

- `DRIP_FOLDER`: what to pack
--- a.py
os.getenv('DRIP_HOME')
===
--- README.md
- `MODEL`: who answers
- `JUDGE_MODEL`: who scores (defaults to MODEL)
--- a.py
os.getenv('MODEL'), os.getenv('JUDGE_MODEL', 'small')
===
--- README.md
It is listed in `pyproject.toml` as `rich>=13`.
--- pyproject.toml
[project]
dependencies = [
  "rich>=14,<15",
]
===
--- docs/adr/0001-coverage.md
We have `fail_under = 80` in `pyproject.toml`.
--- pyproject.toml
[tool.coverage.report]
fail_under = 90
"#,
    );
}

#[test]
fn a_title_that_shares_a_word_with_a_key_and_a_frameworks_flags_give_no_finding() {
    check(
        r#"
--- docs/splitter.md
# Splitter

- `maxTokens` (number): default `300`
--- docs/token-splitter.md
# Token splitter

- `maxTokens` (number): default `200`
===
--- README.md
- `--jobs`: how many
- `--quiet`: say nothing
- `--skip-checks`: start at once
--- work.py
class Command(BaseCommand):
    def add_arguments(self, p): p.add_argument('--jobs', '--quiet')
"#,
    );
}

#[test]
fn a_symptom_is_no_rule_and_a_like_parameter_yields_to_any_line_that_agrees() {
    check(
        r#"
--- README.md
| Symptom | Cause |
|---|---|
| Bot connects but never replies | It was not invited |
| Bot never connects | It has no token |
===
--- README.md
- `depth_before`: how many earlier ones (default: 3)
--- store.ts
export function timeline(depthBefore: number = 10) {}
--- tools.ts
export const call = { usage: "timeline", depth_before: pick(3, given) };
"#,
    );
}

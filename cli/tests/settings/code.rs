//! A documented default against the product's own.

use crate::check;

/// Each file has `VALUE` where it gives the default of what `name` names.
fn declares(name: &str, files: &[(&str, &str)]) {
    let page = format!("--- README.md\n| Name | Default |\n|---|---|\n| `{name}` | 7 |");
    for (path, text) in files {
        let mark =
            |line: &str| format!("{line}{}\n", if line.contains("VALUE") { " <<" } else { "" });
        let wrong = text.lines().map(mark).collect::<String>().replace("VALUE", "12");
        let right = text.replace("VALUE", "7");
        check(&format!("{page} <<\n--- {path}\n{wrong}===\n{page}\n--- {path}\n{right}"));
    }
}

#[test]
fn argument_parsers_declare_flags() {
    declares(
        "--max-hops",
        &[
            ("a.rs", "struct A {\n#[arg(long, default_value = \"VALUE\")]\nmax_hops: u8 }"),
            (
                "a.rs",
                "const HOPS: u8 = VALUE;\nstruct A {\n#[arg(long = \"max-hops\", default_value_t = HOPS)]\nhops: u8 }",
            ),
            ("a.rs", "fn a() { Arg::new(\"h\").long(\"max-hops\")\n.default_value(\"VALUE\"); }"),
            (
                "a.rs",
                "struct A {\n#[cfg_attr(all(unix, feature = \"cli\"), arg(long, default_value_t = VALUE))]\nmax_hops: u8 }",
            ),
            (
                "a.rs",
                "struct A {\n#[arg(id = \"max-hops\", long, default_value_t = VALUE)]\nn: u8 }",
            ),
            ("a.js", "minimist(argv, { string: ['max-hops'], default: { 'max-hops': VALUE } })"),
            (
                "a.js",
                "const table = { 'max-hops': { type: 'string', short: 'm', default: 'VALUE' } };\nparseArgs({ options: table })",
            ),
            ("a.js", "yargs.option('hops', { alias: ['m', 'max-hops'], default: VALUE })"),
            ("a.js", "yargs.option({ hops: { alias: 'max-hops', default: VALUE } })"),
            ("a.py", "p.add_argument('-m', '--max-hops', type=int,\n  default=VALUE)"),
            ("a.py", "@click.option('--max-hops', default=VALUE)\ndef go(max_hops): pass"),
            ("a.py", "import typer\ndef go(max_hops: int = typer.Option(VALUE)): pass"),
            ("a.js", "program.option('-m, --max-hops <n>', 'hops', 'VALUE')"),
            ("a.ts", "yargs(argv).option('max-hops', { type: 'number',\ndefault: VALUE })"),
            (
                "a.mjs",
                "parseArgs({ options: { 'max-hops': { type: 'string', default: 'VALUE' } } })",
            ),
            ("a.go", "package a\nvar h = flag.Int(\"max-hops\", VALUE, \"how far\")"),
            (
                "a.go",
                "package a\nfunc init() {\ncmd.Flags().IntVarP(&h, \"max-hops\", \"m\", VALUE, \"how far\")\n}",
            ),
            ("a.go", "package a\nvar f = &cli.IntFlag{Name: \"max-hops\", Value: VALUE}"),
        ],
    );
}

#[test]
fn a_read_of_the_environment_has_a_fallback() {
    declares(
        "MAX_HOPS",
        &[
            ("a.py", "hops = int(os.getenv('MAX_HOPS', 'VALUE'))"),
            ("a.py", "hops = os.environ.get('MAX_HOPS') or VALUE"),
            ("a.py", "class Settings(BaseSettings):\n    max_hops: int = VALUE"),
            ("a.js", "const hops = Number(process.env.MAX_HOPS ?? VALUE);"),
            ("a.ts", "const hops = parseInt(process.env['MAX_HOPS'] || 'VALUE', 10);"),
            (
                "a.rs",
                "fn a() { env::var(\"MAX_HOPS\").ok().and_then(|n| n.parse().ok())\n.unwrap_or(VALUE); }",
            ),
            ("a.go", "package a\nvar hops = envInt(\"MAX_HOPS\", VALUE)"),
            (
                "a.go",
                "package a\nfunc a() {\nh := os.Getenv(\"MAX_HOPS\")\nif h == \"\" {\nh = \"VALUE\"\n}\n}",
            ),
            ("start.sh", "exec drip \"${MAX_HOPS:-VALUE}\""),
        ],
    );
}

#[test]
fn objects_types_and_constants_hold_defaults() {
    declares(
        "max_hops",
        &[
            ("a.js", "export const defaults = {\n  maxHops: VALUE,\n};"),
            ("a.ts", "function open({ maxHops = VALUE }: Options) {}"),
            ("a.ts", "const hops = options.maxHops ?? VALUE;"),
            ("a.py", "DEFAULTS = {'max_hops': VALUE}"),
            ("a.py", "@dataclass\nclass Config:\n    max_hops: int = VALUE"),
            ("a.py", "DEFAULT_MAX_HOPS = VALUE"),
            ("a.py", "DEFAULT_LIMITS = Limits(max_hops=VALUE)"),
            (
                "a.py",
                "class Trace(BaseModel):\n  max_hops: Annotated[\n    int, Field(default=VALUE)]",
            ),
            (
                "a.rs",
                "impl Default for Config { fn default() -> Self { Self {\nmax_hops: VALUE } } }",
            ),
            (
                "a.rs",
                "struct C { #[serde(default = \"hops\")] max_hops: u8 }\nfn hops() -> u8 { VALUE }",
            ),
            ("a.go", "package a\nfunc DefaultConfig() Config { return Config{\nMaxHops: VALUE} }"),
            ("a.rs", "fn a() { Config::builder().set_default(\"max_hops\", VALUE); }"),
            ("config/default.yaml", "max_hops: VALUE"),
            ("action.yml", "inputs:\n  max_hops:\n    default: 'VALUE'"),
        ],
    );
}

#[test]
fn a_charts_table_is_held_against_its_values() {
    check(
        r#"
--- chart/Chart.yaml
name: drip
--- chart/values.yaml
replicas: 2 <<
image:
  pullPolicy: IfNotPresent <<
service:
  port: 80
metrics:
  port: 9090
--- chart/README.md
| Key | Type | Default | Description |
|---|---|---|---|
| replicas | int | `1` | Pods. | <<
| image.pullPolicy | string | `"Always"` | When to pull. | <<
| service.port | int | `80` | |
| metrics.port | int | `9090` | |
===
--- deploy/drip/Chart.yaml
name: drip
--- deploy/drip/values.yaml
ingress:
  enabled: false <<
timeout: 3
--- README.md
`timeout` defaults to 60.

## Helm

`ingress.enabled` defaults to `true`. <<
"#,
    );
}

#[test]
fn units_in_code_are_understood() {
    check(
        r#"
--- README.md
`--grace` defaults to 2 minutes, and `--poll-ms` defaults to 5 seconds.

`--idle` defaults to `1m`. <<
--- main.go
package main
var a = flag.Duration("grace", 120*time.Second, "the wait")
var b = flag.Int("poll-ms", 5000, "the pause")
var c = flag.Duration("idle", 90*time.Second, "the rest") <<
"#,
    );
}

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
fn a_default_may_follow_a_marker_and_come_from_a_method() {
    check(
        r#"
--- README.md
- `pool_size`: how many. _OPTIONAL_ default: `4`. <<
--- a.js
const defaults = { poolSize: 9 }; <<
===
--- README.md
`ban_time` defaults to 30. <<
--- a.rs
impl Default for Config {
    fn default() -> Self { Self { ban_time: Config::default_ban_time() } }
}
impl Config {
    fn default_ban_time() -> u64 { 60 } <<
}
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
fn an_optional_field_of_the_settings_has_the_default_that_it_is_unwrapped_with() {
    check(
        r#"
--- README.md
- `ring_size`: how many. Defaults to `64`. <<
--- a.rs
fn open(config: Config) -> Ring { Ring::new(config.ring_size.unwrap_or(128)) } <<
===
--- README.md
- `ring_size`: how many. Defaults to `64`.
--- a.rs
fn show(reply: Reply) -> u32 { reply.ring_size.unwrap_or(0) }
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
fn a_flag_in_a_go_struct_tag_needs_no_default() {
    check(
        r#"
--- README.md
- `--peer-list`: whom to ask
- `--peer-wait`: how long
- `--peer-name`: who asks <<
--- options.go
package main
type Options struct {
    Peers []string `long:"peer-list"`
    Wait  int      `long:"peer-wait"`
}
"#,
    );
}

#[test]
fn a_common_flag_is_the_one_that_is_declared_with_all_of_its_list() {
    let others = "- `--quiet`: a\n- `--force`: b\n- `--watch`: c";
    for (declared, mark) in [("'--quiet', '--force', '--watch'", " <<"), ("'--quiet'", "")] {
        check(&format!(
            "--- README.md\n# Usage\n{others}\n- `--port`: where (default: 90){mark}
--- docs/proxy.md\n# Proxy\n## Upstream\n- `--port`: its port
--- a.py\np.add_argument({declared})\np.add_argument('--port', default=80){mark}
--- b.js\nhas('force'), has('watch');"
        ));
    }
}

#[test]
fn a_one_word_key_is_the_one_that_gets_its_default_beside_those_of_its_list() {
    let page = "--- README.md\n## `start(options)`\n
- `retries`: how often (default: 3)\n- `delay`: how long (default: 20)
- `label`: what for\n- `depth`: how deep (default: 9)";
    for code in [
        "--- a.js\nconst defaults = { retries: 3, delay: 20,\n  depth: 8 }; <<",
        "--- a.js\nclass A { constructor() { this.retries = 3; this.delay = 20;\n  this.depth = 8; } } <<",
        "--- a.js\nfunction a(opts) { opts.retries ??= 3; opts.delay ??= 20;\n  opts.depth ??= 8; } <<",
        "--- a.py\nclass Job:\n    retries: int = 3\n    delay: int = 20\n    depth: int = 8 <<",
        "--- a.go\npackage a\nfunc fill(cfg *C) {\n\tif cfg.Retries == 0 { cfg.Retries = 3 }
\tif cfg.Delay <= 0 { cfg.Delay = 20 }\n\tif cfg.Depth == 0 { cfg.Depth = 8 } <<\n}",
    ] {
        check(&format!("{page} <<\n{code}"));
    }
    check(&format!("{page}\n--- a.py\ndef a(retries=3, delay=20): pass\ndef b(depth=8): pass"));
}

#[test]
fn a_flag_with_no_default_has_the_one_that_its_help_gives() {
    for code in [
        "--- a.js\nprogram.option('--wait-time <n>', 'How long to wait (default: 20)') <<",
        "--- a.py\np.add_argument('--wait-time', help='how long to wait, defaults to 20') <<",
        "--- a.rs\nstruct A {\n/// How long to wait.\n/// Defaults to 20. <<\n#[arg(long)]\nwait_time: Option<u8> }",
        "--- a.go\npackage a\nvar a = flag.Int(\"wait-time\", 0, \"how long (default 20)\") <<",
    ] {
        check(&format!("--- README.md\n- `--wait-time`: how long (default: 30) <<\n{code}"));
        let agreed = code.replace(" <<", "");
        check(&format!("--- README.md\n- `--wait-time`: how long (default: 20)\n{agreed}"));
    }
}

#[test]
fn a_struct_within_a_struct_puts_its_namespace_before_its_flags() {
    let code =
        "package a\nvar opts struct {\n\tHops int `long:\"hops\" default:\"9\"`\n\tPing struct {
\t\tHops int `long:\"hops\" default:\"VALUE\"`\n\t} `group:\"ping\" namespace:\"ping\"`\n}";
    declares("--ping.hops", &[("a.go", code)]);
}

#[test]
fn a_constant_may_have_in_its_type_the_unit_that_the_key_has_in_its_name() {
    let code = "const DEFAULT_IDLE_WAIT: Duration = Duration::from_secs(VALUE);";
    declares("idle_wait_seconds", &[("a.rs", code)]);
}

#[test]
fn a_flag_may_stand_after_its_description_and_have_its_default_in_an_object() {
    check(
        "--- README.md\n| Description | Short option | Full option |\n|---|---|---|
| How deep (default: 9) | `-d` | `--depth` | <<\n| How often (default: 3) | `-r` | `--retries` |
| How long (default: 20) | | `--delay` |
--- a.js\nprogram.option('--depth <n>').option('--retries <n>').option('--delay <n>');
const DEFAULTS = { retries: 3, delay: 20,\n  depth: 8 }; <<",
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
fn a_fallback_for_a_missing_variable_is_its_default() {
    check(
        "--- README.md\nIf `DRIP_RETRIES` is missing, it falls back to 5. <<
--- a.py\nos.getenv('DRIP_RETRIES', 3) <<",
    );
}

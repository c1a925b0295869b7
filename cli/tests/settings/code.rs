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
fn a_fallback_for_a_missing_variable_is_its_default() {
    check(
        "--- README.md\nIf `DRIP_RETRIES` is missing, it falls back to 5. <<
--- a.py\nos.getenv('DRIP_RETRIES', 3) <<",
    );
}

#[test]
fn a_go_flag_may_have_a_constant_for_its_name_and_its_field_for_a_default() {
    check(
        r#"
--- README.md
- `--port`: where to listen (default 80) <<
--- main.go
package main
const portFlag = "port"
func main() { flags.IntP(portFlag, "p", 8080, "where to listen") } <<
===
--- README.md
- `--page-size`: how many at once (default 20) <<
--- main.go
package main
func main() { flags.IntVar(&c.PageSize, "page-size", c.PageSize, "how many at once") }
--- config.go
package main
func Defaults() Config { return Config{PageSize: 10} } <<
"#,
    );
}

#[test]
fn a_name_of_three_words_needs_no_owner_but_in_a_block() {
    check(
        r#"
--- README.md
## Client

- `maxIdleSockets`: how many are kept. Default: 8. <<
--- a.ts
export const defaultMaxIdleSockets = 16; <<
===
--- README.md
```yaml
tuner:
  max_idle_sockets: 8 # Defaults to 8
```

## Server

It has a pool.
--- a.ts
export const defaultMaxIdleSockets = 16;
"#,
    );
}

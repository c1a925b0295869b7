//! Variables that the product does not read.

use crate::check;

#[test]
fn a_documented_variable_is_read() {
    check(
        r#"
--- README.md
| Variable | Meaning |
|---|---|
| `SMTP_HOST` | the relay |
| `SMTP_PORT` | its port |
| `SMTP_LOGIN` | who sends | <<
| `HTTPS_PROXY` | the way out |
--- a.py
relay = os.environ['SMTP_HOST'], os.getenv('SMTP_PORT'), os.getenv('SMTP_USER')
===
--- README.md
Set `DRIP_LOG_LEVEL` to see more. <<
--- Cargo.toml
[package]
name = "drip"
--- src/main.rs
fn main() { std::env::var("DRIP_LOGLEVEL"); }
===
--- README.md
# drip

```sh
export DRIP_TOKEN=secret
export DRIP_CACHE_DIR=/tmp <<
```
--- a.py
os.environ['DRIP_TOKEN'], os.getenv('DRIP_CACHE_PATH')
===
--- docs/environment.md
## `DRIP_HOME`

## `DRIP_CACHE_DIR` <<
--- go.mod
module example.com/drip
--- main.go
package main
var home = os.Getenv("DRIP_HOME")
===
--- README.md
- `DRIP_HOME`: where
- `DRIP_TOKEN`: who
- `DRIP_TOKEN_FILE`: who, from a file
--- a.js
const get = (name) => process.env[name] ?? read(process.env[name + '_FILE']);
get('DRIP_HOME'), get('DRIP_TOKEN');
===
--- README.md
- `DRIP_HOME`: where
- `DRIP_TOKEN`: who
- `DRIP_MAX_HOPS`: how far
--- a.py
os.getenv('DRIP_HOME'), os.getenv('DRIP_TOKEN'), os.getenv(f'DRIP_{key.upper()}')
"#,
    );
}

#[test]
fn names_that_a_library_or_the_reader_supplies_are_left_alone() {
    check(
        r#"
--- README.md
- `--listen`: where
- `--quiet`: say nothing
- `--log_dir`: where logs go
--- main.go
package main
func main() { klog.InitFlags(nil); flag.Bool("quiet", false, "say nothing"); flag.Int("listen", 1, "a port") }
===
--- README.md
# drip

Create a secret called `DRIP_DEPLOY_KEY`. Set `DRIP_XXX` for any other.

```sh
export DRIP_KEY=abc
drip "$DRIP_KEY"
```
--- a.py
os.getenv('DRIP_HOME')
===
--- README.md
# drip

- `DRIP_CONFIG`: the file
- `DRIP_SERVER_PORT`: the port
--- a.rs
fn a() { env::var("DRIP_CONFIG"); Environment::with_prefix("drip"); }
"#,
    );
}

#[test]
fn variables_that_a_dependency_reads_or_the_code_puts_together_are_not_dead() {
    let page = "--- package.json\n{\"name\": \"kiln\"}\n--- README.md\n- `KILN_KEY_FILE`: the key";
    let many = "- `KILN_PEAK_HEAT`: a\n- `KILN_RAMP_RATE`: b\n- `KILN_SOAK_TIME`: c
- `KILN_VENT_MODE`: d\n- `KILN_GLAZE_TYPE`: e\n- `KILN_SHELF_COUNT`: f";
    let code = "--- index.js\nconst key = process.env.KILN_KEY_FILE;";
    check(&format!(
        "{page}\n{many}\n{code}\n===\n{page}\n- `KILN_PEAK_HEAT`: a <<\n{code}\n===
{page}\n- `KILN_PEAK_HEAT`: a\n{code}\nconst name = (flag) => `KILN_` + flag;"
    ));
}

#[test]
fn a_tool_for_git_does_not_own_gits_variables() {
    check(
        "--- package.json\n{\"name\": \"git-glow\"}\n--- README.md\n- `GIT_CONFIG_GLOBAL`: another file
--- index.js\nconst pager = process.env.GIT_PAGER;",
    );
}

#[test]
fn a_variable_is_the_packages_by_its_name_or_by_a_namesake_that_the_page_lacks() {
    check(
        r#"
--- README.md
# hop-queue

```sh
HOPQUEUE_SERVER=a hop-queue run <<
```
--- a.js
// Only "HOPQUEUE" prefixed names are read.
connect(process.env.HOPQUEUE_HOST);
===
--- README.md
Sign in with the `BANK_CLIENT_KEY` environment variable. <<
--- a.py
os.getenv('BANK_CLIENT_SECRET')
===
--- README.md
Sign in with the `BANK_CLIENT_KEY` and `BANK_CLIENT_SECRET` environment variables.
--- a.py
os.getenv('BANK_CLIENT_SECRET')
===
--- README.md
# drip

```
  --listen <PORT>
        Where to listen

        [env: DRIP_ADDRESS=] <<
```
--- a.rs
#[derive(Parser)]
struct Args { #[arg(long, env = "DRIP_LISTEN")] listen: u16 }
"#,
    );
}

#[test]
fn the_one_unread_variable_of_a_sample_is_dead_if_the_code_has_one_that_the_page_lacks() {
    let case = |mark: &str, more: &str| {
        format!(
            "--- README.md\n```sh\nVAULT_USER=a\nVAULT_ZONE=b\nVAULT_ROOM=c\nVAULT_HOST=d{mark}\n```\n--- a.py
os.getenv('VAULT_USER'), os.getenv('VAULT_ZONE'), os.getenv('VAULT_ROOM'){more}"
        )
    };
    check(&case(" <<", ", os.getenv('VAULT_ENDPOINT')"));
    check(&case("", ""));
}

#[test]
fn a_list_of_codes_is_not_a_list_of_variables() {
    let list = "- `BAD_INPUT`: refused\n- `TOO_LATE`: timed out\n- `WRONG_SHAPE`: malformed";
    let code = "--- a.py\nNAMES = ['BAD_INPUT', 'TOO_LATE']";
    check(&format!(
        "--- README.md\n## Errors\n{list}\n{code}\n===\n--- README.md\n## Environment\n{list} <<\n{code}"
    ));
}

#[test]
fn one_common_word_does_not_make_a_field_of_a_variable_among_spelled_out_ones() {
    let page = "--- README.md\n# Environment\n- `POOL_SIZE`: a\n- `POOL_WAIT`: b\n- `POOL_NAME`: c";
    let code = r#"--- a.go
package main
type Settings struct {
    Size int `envconfig:"POOL_SIZE"`
    Wait int `envconfig:"POOL_WAIT"`
    Name int `envconfig:"POOL_NAME"`
    IdleLimit int `split_words:"true"`
}
func drain(batch int) {}"#;
    let entries = ["- `POOL_FLUSH_BATCH`: d <<", "- `POOL_IDLE_LIMIT`: d"];
    check(&entries.map(|entry| format!("{page}\n{entry}\n{code}")).join("\n===\n"));
}

#[test]
fn a_variable_is_read_wherever_it_is_assigned_or_help_names_it() {
    let code = "--- pyproject.toml\n[project]\nname = 'drip'
--- a.py\nos.getenv('DRIP_RETRY_DELAY')\nos.getenv('DRIP_HOME')\np.add_argument('--wait')";
    for page in [
        "Start it with `DRIP_RETRY_PAUSE=5` to wait longer. <<",
        "```sh\n$ export DRIP_RETRY_PAUSE=5 <<\n```",
        "```\n  --wait  How long to wait [$DRIP_RETRY_PAUSE] <<\n```",
        "```\n  --wait  How long to wait  [env var: DRIP_RETRY_PAUSE] <<\n```",
        "```\nenvironment variables:\n  DRIP_HOME  where it lives\n  DRIP_PAUSE  how long <<\n```",
        "```\nexit codes:\n  DRIP_PAUSE  it waited too long\n```",
        "Start it with `DRIP_RETRY_DELAY=5` to wait longer.",
    ] {
        check(&format!("--- README.md\n{page}\n{code}"));
    }
}

#[test]
fn a_product_may_take_a_prefix_that_others_use_too() {
    let words = ["HOST", "PORT", "USER", "NAME", "POOL", "WAIT", "MODE", "ZONE"];
    for (prefix, count, mark) in [("LD", 8, " <<"), ("LD", 4, ""), ("AWS", 8, "")] {
        let names = words[..count].iter().map(|word| format!("{prefix}_DB_{word}"));
        let code: String = names.clone().map(|it| format!("os.getenv('{it}')\n")).collect();
        let list: String = names.skip(1).map(|it| format!("- `{it}`: a variable\n")).collect();
        check(&format!("--- README.md\n{list}- `{prefix}_DB_SITE`: where{mark}\n--- a.py\n{code}"));
    }
    check(
        "--- README.md\nSet `REDIS_TAP_BATCH_SIZE` and `REDIS_TAP_BATCH_WAIT` in the environment. <<
Set `REDIS_URL` in the environment.
--- go.mod\nmodule example.com/redis-tap\n--- a.go\npackage a
var a, b = os.Getenv(\"REDIS_TAP_BATCH_SIZE\"), os.Getenv(\"REDIS_TAP_BATCH_DELAY\")",
    );
}

#[test]
fn the_keys_of_a_schema_of_the_environment_are_read() {
    check(
        "--- README.md\n| Variable | Meaning |\n|---|---|\n| `STORE_KIND` | a |\n| `STORE_PATH` | b |
| `BODY_LIMIT` | c |\n| `STATUS_LOG` | d | <<
--- env.ts\nconst env = z.object({\n  STORE_KIND: z.string(),\n  STORE_PATH: z.string(),
  BODY_LIMIT: z.number(),\n}).parse(process.env);",
    );
}

#[test]
fn a_namespace_stands_before_the_variables_of_its_struct() {
    check(
        r#"--- README.md
```
  --peer.wait  How long [$DRIP_PEER_WAIT]
  --home-dir   Where [$DRIP_HOME_DIR]
  --spare-dir  Where else [$DRIP_SPARE_DIR] <<
```
--- go.mod
module example.com/drip
--- a.go
package a
var opts struct {
	Home string `long:"home-dir" env:"DRIP_HOME_DIR"`
	Spare string `long:"spare-dir" env:"DRIP_EXTRA_DIR"`
	Peer struct {
		Wait int `long:"wait" env:"WAIT"`
	} `namespace:"peer" env-namespace:"DRIP_PEER"`
}"#,
    );
}

#[test]
fn an_argument_in_a_usage_line_is_no_variable() {
    for (usage, mark) in [("drip <DRIP_IMAGE>", ""), ("drip", " <<")] {
        check(&format!(
            "--- README.md\n# drip\n\n`{usage}`\n\n- `DRIP_IMAGE`: what to install{mark}
--- a.py\nos.getenv('DRIP_HOME')"
        ));
    }
}

#[test]
fn a_bare_env_attribute_reads_the_variable_of_its_field() {
    check(
        "--- README.md\n- `DRIP_PEER_WAIT`: how long\n- `DRIP_OWN_NAME`: who <<
--- Cargo.toml\n[package]\nname = 'drip'\n--- src/main.rs
struct Args { #[arg(long, env)] drip_peer_wait: u8, #[arg(long, env = \"DRIP_HOME\")] home: u8 }",
    );
}

#[test]
fn a_sample_sets_variables_that_the_product_reads() {
    let product = "--- go.mod\nmodule example.com/drip\n--- main.go\npackage main\n\
                   var a, b, c = os.Getenv(\"DRIP_HOME\"), os.Getenv(\"DRIP_TOKEN\"), os.Getenv(\"DRIP_PORT\")";
    let pages = [
        "```yaml\nenvironment:\n  - DRIP_RELAY=on <<\n  - SMTP_RELAY=on\n```",
        "```yaml\nenv:\n  - name: DRIP_RELAY <<\n    value: x\n```",
        "```json\n{\"env\": {\n  \"DRIP_RELAY\": \"on\" <<\n}}\n```",
        "```sh\ndocker run -e DRIP_HOME=/d -e DRIP_RELAY=on drip <<\n```",
        "```python\nDRIP_RELAY=1\n```",
        "`DRIP_RELAY` is deprecated.\n\n```yaml\nDRIP_RELAY: on\n```",
        "It does not retry. Set `DRIP_RELAY` to reach a host. <<",
        "- Add a switch (`DRIP_RELAY`) to set for other hosts.",
    ];
    check(&pages.map(|page| format!("--- README.md\n{page}\n{product}")).join("\n===\n"));
}

#[test]
fn the_prefix_of_most_variables_is_the_products_if_it_shortens_its_name() {
    let code =
        "--- a.py\nenv = [os.getenv(it) for it in ('PCL_A', 'PCL_B', 'PCL_C', 'PCL_D', 'PCL_E')]";
    let case = |name: &str, mark: &str| {
        format!("--- README.md\n# {name}\n\nSet `PCL_WEIGHT` first.{mark}\n{code}")
    };
    check(&[case("parcel", " <<"), case("mapper", "")].join("\n===\n"));
}

#[test]
fn a_name_is_put_together_only_from_parts_that_the_code_has() {
    let case = |mark: &str, code: &str| {
        format!(
            "--- README.md\n# drip\n\nSet `DRIP_QUEUE_DEPTH` to hold more.{mark}\n--- a.py\n\
             os.getenv('DRIP_QUEUE_SIZE'), os.getenv('DRIP_' + key)\n{code}"
        )
    };
    let cases =
        [case(" <<", "--- b.py\ndepth = 1"), case("", "--- b.py\nclass Queue:\n    depth = 1")];
    check(&cases.join("\n===\n"));
}

#[test]
fn what_is_called_a_variable_may_be_a_near_miss_of_two_words() {
    check(
        r#"
--- README.md
Set the `SOCKET_BASE` environment variable to move it. <<
--- a.py
os.getenv('SOCKET_ROOT')
===
--- README.md
In this environment, set `SOCKET_BASE` to move it.
--- a.py
os.getenv('SOCKET_ROOT')
"#,
    );
}

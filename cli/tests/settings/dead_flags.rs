//! Flags that the product does not have.

use crate::check;

#[test]
fn a_listed_flag_is_declared() {
    check(
        r#"
--- README.md
- `--jobs N`: how many
- `--colour`: paint it <<
- `--no-cache`: start afresh
- `--help`: say this
--- a.py
# The colour of the output follows the terminal.
p.add_argument('--jobs')
p.add_argument('--cache', action=BooleanOptionalAction)
===
--- README.md
```yaml
args:
  - --jobs=2
  - --quiet
  - --owner=me <<
```

Give `--jobs`, `--quiet` and `--force` on a build server.
Then `--cache-dirs` says where things are kept. <<
--- a.py
p.add_argument('--jobs', '--quiet', '--force', '--cache-dir')
===
--- docs/cli.md
### `--listen`

### `--tls-cert` <<

### `--quiet`
--- main.go
package main
var a = flag.String("listen", "", "the address")
var b = flag.Bool("quiet", false, "say nothing")
===
--- README.md
```
Options:
  -f, --force      Overwrite
      --dry-run    Only look
      --keep-going Never stop <<
```
--- src/main.rs
struct Args { #[arg(short, long)] force: bool, #[arg(long)] dry_run: bool }
===
--- README.md
```sh
drip --jobs 2 --force
drip --jobs 2 --fast | sort --reverse <<
drip run pytest --cov
drip python -m pip install --pre torch
```
--- package.json
{ "name": "drip", "bin": "a.js" }
--- a.js
program.option('--jobs <n>').option('--force')
"#,
    );
}

#[test]
fn flags_of_other_programs_and_other_times_are_left_alone() {
    check(
        r#"
--- README.md
Useful with Docker:

- `--rm`: clean up
- `--init`: reap children
- `--quiet`: say nothing

Build with `--release`.
--- a.py
p.add_argument('--quiet')
===
--- README.md
- `--jobs`: how many
- `--quiet`: say nothing
- `--threads`: removed in 2.0
--- a.py
p.add_argument('--jobs')
p.add_argument('--quiet')
===
--- README.md
- `--jobs`: how many
- `--quiet`: say nothing
- `--with-zip`: pack it
--- a.py
p.add_argument('--jobs')
p.add_argument('--quiet')
for kind in KINDS:
    p.add_argument(f'--with-{kind}')
"#,
    );
}

#[test]
fn a_made_up_flag_and_one_that_is_said_to_be_missing_are_not_dead() {
    let page = "--- README.md\n- `--listen`: where\n- `--quiet`: say nothing";
    let code = "--- a.py\np.add_argument('--listen')\np.add_argument('--quiet')";
    let entries = [
        "- `--colour`: paint it <<",
        "- `--colour`: paint it (unimplemented)",
        "- `--my-option`: whatever you pass",
        "- `--yes`: ask nothing",
    ];
    check(&entries.map(|entry| format!("{page}\n{entry}\n{code}")).join("\n===\n"));
}

#[test]
fn a_flag_with_one_word_changed_is_dead_though_a_library_adds_flags() {
    let case = |flag: &str| {
        format!(
            "--- README.md\n- `--listen`: where\n- `--quiet`: say nothing\n{flag}\n--- main.go\npackage main
func main() {{ klog.InitFlags(nil); flag.Bool(\"quiet\", false, \"a\"); flag.Int(\"listen\", 1, \"b\"); flag.Int(\"max-idle-workers\", 1, \"c\") }}"
        )
    };
    check(&case("- `--max-idle-jobs`: how many <<"));
    check(&case("- `--log-file-size`: how large"));
}

#[test]
fn ignoring_a_built_program_does_not_hide_its_source() {
    let case = |rule: &str, mark: &str| {
        format!(
            "--- .gitignore\n{rule}\n--- README.md\n- `HOP_LIMIT`: a\n- `HOP_DELAY`: b\n- `HOP_TRACE`: c{mark}
--- hop.go\npackage hop\nvar a, b = os.Getenv(\"HOP_LIMIT\"), os.Getenv(\"HOP_DELAY\")
--- cmd/relay/main.go\npackage main\nvar c = os.Getenv(\"HOP_TRACE\")"
        )
    };
    check(&case("relay", ""));
    check(&case("/cmd/relay/", " <<"));
}

#[test]
fn a_launcher_hands_its_flags_to_the_program() {
    let case = |line: &str| {
        format!(
            "--- README.md\n# drip\n\n```sh\n{line}\n```\n--- a.py
p.add_argument('--listen')\np.add_argument('--quiet')"
        )
    };
    for launcher in ["cargo run --release --", "go run ./cmd/x", "uv run drip", "python -m drip"] {
        check(&case(&format!("{launcher} --listen 1 --quiet")));
        check(&case(&format!("{launcher} --listen 1 --quiet --max-drops 2 <<")));
    }
    for launcher in ["cargo run --example a --", "go run a.io/x@v1", "uv run pytest", "cargo run"] {
        check(&case(&format!("{launcher} --listen 1 --quiet --max-drops 2")));
    }
}

#[test]
fn a_flag_that_is_enumerated_with_the_products_own_is_one_of_them() {
    let code = "--- a.py\np.add_argument('--jobs', '--quiet', '--force')";
    let sentences = [
        "It takes `--jobs`, `--quiet`, `--force` and `--resume`. <<",
        "It takes `--jobs`, `--quiet` and `--force`, and hands `--resume` to rsync.",
        "It takes `--jobs` or `--resume`.",
    ];
    check(&sentences.map(|it| format!("--- README.md\n{it}\n{code}")).join("\n===\n"));
}

#[test]
fn a_lone_flag_counts_if_the_product_has_one_much_like_it() {
    let code = "--- pyproject.toml\n[project]\nname = 'drip'
--- a.py\np.add_argument('--retry-delay')\np.add_argument('--no-cache')";
    for page in [
        "Pass `--retry-pause` to wait longer. <<",
        "```sh\ndrip --retry-pause 5 <<\n```",
        "```sh\ndocker run -v ./a:/a shop/drip:2 --retry-pause 5 <<\n```",
        "- `--retry-pause`: how long to wait <<",
        "Pass `--retry-pause` to curl.",
        "Pass `--retry-pause`, as here:\n\n```sh\nfetcher --retry-pause 5\n```",
        "```sh\ndocker run --entrypoint sh shop/drip --retry-pause 5\n```",
        "Pass `--retry-pause` beside `--retry-delay`, `--proxy-port` or `--proxy-host`.",
        "Pass `--no-sandbox` in a container.",
    ] {
        check(&format!("--- README.md\n{page}\n{code}"));
    }
}

#[test]
fn a_member_of_the_workspace_is_a_program_of_the_product() {
    check(
        r#"
--- README.md
```sh
drip-copy --force --fast <<
```
--- tools/src/bin/drip-copy.rs
struct Args { #[arg(long)] force: bool }
"#,
    );
}

#[test]
fn terse_parsers_and_bare_annotations_declare_flags() {
    for code in [
        "a.js\narg({ '--peer-list': [String], '--peer-wait': Number, '-w': '--peer-wait' })",
        "a.js\nminimist(argv, { string: ['peer-list'], alias: { 'peer-wait': 'w' } })",
        "a.py\ndef go(peer_list: Annotated[str, Option()], peer_wait: Annotated[int, Option()]): pass",
    ] {
        check(&format!(
            "--- README.md\n- `--peer-list`: whom\n- `--peer-wait`: how long\n- `--own-name`: who <<
--- {code}"
        ));
    }
}

#[test]
fn a_struct_of_a_dependency_may_bring_flags_of_its_own() {
    let files = |mark: &str, more: &str| {
        format!(
            "--- README.md\n- `--jobs`: how many\n- `--force`: anyway\n- `--log-file`: where{mark}
--- src/main.rs\nstruct Args {{\n#[arg(long)] jobs: u8,\n#[arg(long)] force: bool,
#[command(flatten)]\npub log: LogFlags,\n}}\n{more}"
        )
    };
    check(&files("", ""));
    check(&files(" <<", "struct LogFlags { #[arg(long)] quiet: bool }"));
}

#[test]
fn a_decision_or_a_dated_note_may_name_what_has_since_gone() {
    for (opening, mark) in [
        ("docs/ADR-004-cache.md\n# Cache", ""),
        ("docs/SHOP-105 Cache.md", ""),
        ("docs/0003-cache.md", ""),
        ("docs/03-cache.md", " <<"),
        ("work/slices/cache.md", ""),
        ("work/slices/README.md", " <<"),
        ("user-guide/cli/cache.md", " <<"),
        ("tools/cache/run.sh\n--- tools/cache/usage.md", " <<"),
        ("docs/cache.md\n- [x] Plan\n- [x] Build\n- [x] Ship\n\nDone.", ""),
        ("docs/cache.md\n# Cache\n\n**Date:** 2024-03-01", ""),
        ("docs/cache.md\n---\ndate: 2024-03-01\n---", " <<"),
    ] {
        check(&format!(
            "--- {opening}\n\n- `--jobs`: how many\n- `--force`: anyway\n- `--cache-dir`: where{mark}
--- a.py\np.add_argument('--jobs')\np.add_argument('--force')"
        ));
    }
}

#[test]
fn the_help_of_one_subcommand_is_a_list_of_its_own() {
    let help = |flag: &str| format!("```\nOptions:\n  --{flag}  What it does\n```\n\n");
    let page = ["jobs", "force", "quiet", "stdin"].map(help).concat();
    check(&format!("--- USAGE.md\n{page}--- a.py\np.add_argument('--jobs', '--force', '--quiet')"));
}

#[test]
fn a_flag_that_is_called_planned_need_not_exist() {
    for (aside, mark) in [("(planned)", ""), ("(briefly)", " <<")] {
        check(&format!(
            "--- README.md\nRun `drip --jobs 2 --force --show-all` {aside} to see.{mark}
--- pyproject.toml\n[project]\nname = 'drip'\n--- a.py\np.add_argument('--jobs', '--force')"
        ));
    }
}

#[test]
fn the_products_own_command_has_only_flags_that_it_knows() {
    let product = "--- pyproject.toml\n[project]\nname = \"drip\"\n--- drip.py\np.add_argument('--jobs')\n\
                   --- tools/sync_labels.py\np.add_argument('--repo')";
    let commands = [
        "drip --keep-going <<",
        "drip run --keep-going <<",
        "python tools/sync_labels.py --keep-going <<",
        "drip run pytest --keep-going",
        "drip --a-new-flag",
        "drip --option-name",
        "python main.py --keep-going",
    ];
    let case = |command| format!("--- README.md\n```sh\n{command}\n```\n{product}");
    let lenient = case("drip --keep-going") + "\np.parse_known_args()";
    check(&[commands.map(case).join("\n===\n"), lenient].join("\n===\n"));
}

#[test]
fn a_parser_that_is_not_understood_still_spells_its_flags() {
    check(
        r#"
--- README.md
- `--dry-run`: only look
- `--no-wait`: go on
- `--keep-going`: never stop <<
--- a.py
isDry, isHasty = '--dry-run' in sys.argv, '--no-wait' in sys.argv
===
--- README.md
- `--dry-run`: only look
- `--no-wait`: go on
- `--verbose`: say more
- `--dbhost`: where
--- main.go
package main
var names = []string{"dry-run", "no-wait", "DBHOST"}
var parsed = parse(os.Args)
type Root struct {
	Verbose bool `help:"Say more"`
}
"#,
    );
}

#[test]
fn the_one_unknown_flag_of_a_page_is_the_products_unless_an_agent_reads_it() {
    let product = "--- a.py\np.add_argument('--jobs', '--quiet', '--force', '--colour')";
    let prose = "Give `--jobs` first. Then `--quiet` helps. So does `--force`. Or `--colour`.\n\n\
                 With `--keep-going` it goes on.";
    let list = "Run `/tidy`.\n\n- `--jobs`: how many\n- `--quiet`: hush\n- `--keep-going`: go on";
    let pages = [
        format!("README.md\n{prose} <<"),
        format!("skills/tidy/SKILL.md\n{prose}"),
        format!("docs/tidy.md\n{list} <<"),
        format!(".claude/commands/tidy.md\n{list}"),
    ];
    check(&pages.map(|page| format!("--- {page}\n{product}")).join("\n===\n"));
}

#[test]
fn a_sentence_may_show_a_command_that_is_gone_or_unwanted() {
    let pages = [
        "Run `drip --keep-going` next. <<",
        "The `drip --keep-going` command was removed in 2.0.",
        "Do not add a helper such as `drip --keep-going`.",
    ];
    let case =
        |page| format!("--- README.md\n# drip\n\n{page}\n--- a.py\np.add_argument('--jobs')");
    check(&pages.map(case).join("\n===\n"));
}

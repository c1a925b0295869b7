//! Headings, lists and tables that say what a type or a function has.

use crate::sort;

const FILES: &str = "
--- pyproject.toml
[project]
name = \"kiln\"
--- kiln/oven.py
class Oven:
    def fire(self, heat, hours=1, fuel='gas'): ...
    def cool(self): ...
    def vent(self): ...
def _plan(hours=2): ...
class HotError(Exception): ...
class ColdError(Exception): ...
class FuelError(Exception): ...
--- docs/api.md
# API

TEXT";

#[test]
fn a_list_under_a_function_is_of_its_parameters() {
    let table = |name: &str| {
        format!(
            "## `Oven.fire()`\n\n| Parameter | Use |\n|-|-|\n| `heat` | a |\n| `fuel` | b |\n| `{name}` | c |"
        )
    };
    let caught = [
        &*table("vent"),
        "## `Oven.fire(heat, vent=1)`",
        "## `Oven.fire()`\n\n- `heat`: a\n- `fuel`: b\n- `vent`: c",
    ];
    let clean = [
        &*table("hours"),
        "## `Oven.fire(degrees, hours=1)`",
        "## `Oven.fire()`\n\n- `wood`: a\n- `gas`: b\n- `heat`: c",
    ];
    sort(FILES, "`Oven.fire` has no", &caught, &clean);
}

#[test]
fn a_parameter_without_a_default_is_not_optional() {
    let list = |name: &str| {
        format!("## `Oven.fire()`\n\n- `fuel`: what burns\n- `{name}` (optional): a number")
    };
    sort(FILES, "`heat`", &[&list("heat")], &[&list("hours")]);
}

#[test]
fn a_run_of_headings_is_of_one_instance() {
    let page =
        |last| ["fire", "cool", "vent", last].map(|it| format!("## `oven.{it}()`\n\n")).concat();
    sort(FILES, "unload", &[&page("unload")], &[&page("fire")]);
}

#[test]
fn a_list_of_bare_types_is_of_the_code() {
    let caught = ["* HotError\n  * ColdError\n* FuelError\n* VentError"];
    sort(FILES, "`VentError`", &caught, &["* HotError\n* GitLab\n* FuelError\n* OpenShift"]);
}

#[test]
fn a_private_helper_hides_no_wrong_default() {
    let list = |hours: u8| format!("## `Oven.fire`\n\n- `hours`: how long. Default: {hours}.");
    sort(FILES, "default", &[&list(2)], &[&list(1)]);
}

#[test]
fn defaults_are_read_from_expressions_tables_and_pasted_types() {
    let page = "\n--- README.md\n# kiln\n\n";
    let cases = [
        (
            "--- a.js\nfunction fire(o) { return 'soakTime' in o ? o.soakTime : 30e3 }",
            "- `soakTime`: Default: `TEXT`",
            "20e3",
            "30e3",
        ),
        (
            "--- a.py\ndef fire(o):\n  return 9 if o.soak_time is None else o.soak_time",
            "- `soak_time`: Default: `TEXT`",
            "8",
            "9",
        ),
        (
            "--- a.js\nconst all = [{ name: '--soak', default: 9 }]; parse(flags)",
            "- `--soak`: Default: `TEXT`",
            "8",
            "9",
        ),
        (
            "--- a.go\npackage a\nvar ConfigDefault = Config{SoakTime: 2 * time.Hour}",
            "```go\ntype Config struct {\n\t// Optional. Default: TEXT\n\tSoakTime time.Duration\n}\n```",
            "24 * time.Hour",
            "120 * time.Minute",
        ),
    ];
    for (code, text, wrong, right) in cases {
        sort(&format!("\n{code}{page}{text}"), "default", &[wrong], &[right]);
    }
}

#[test]
fn a_default_is_not_held_to_a_namesake() {
    let services = "
--- services/oven/package.json
{}
--- services/oven/index.js
export const port = settings().SWEEP_PORT;
--- services/wheel/package.json
{}
--- services/wheel/index.js
const port = process.env.SWEEP_PORT || 9000;
--- README.md
# Studio

## TEXT configuration

- `SWEEP_PORT`: Default: 700";
    sort(services, "default", &["wheel"], &["oven"]);
    let query = "\n--- kiln/jobs.py\nDEFAULT_SOAK_BATCH_SIZE = 5\n--- README.md\n# kiln\n\nTEXT\n\n- `soak_batch_size`: Default: 9";
    sort(query, "default", &["## Settings"], &["## GET /pots\n\nQuery parameters:"]);
}

#[test]
fn what_a_nested_field_needs_is_not_said_of_its_parent() {
    let files = "\n--- README.md\n- `glaze_mix` (optional): how it is made\n--- docs/more.md\n- `glaze_mix`: how it is made\n  - TEXT";
    sort(files, "required", &["Required."], &["Colour (string): REQUIRED."]);
}

//! Limits, ranges, what tools are set to, and whether a setting is required.

use crate::check;

#[test]
fn a_default_lies_within_its_range() {
    check(
        r#"
--- README.md
| Key | Min | Max | Default |
|---|---|---|---|
| `gain` | 1 | 10 | 12 | <<
| `tilt` | 1 | 10 | 10 |
===
--- README.md
- `quality` (1–100, default 120): how fine <<
===
--- README.md
`lease_time` must be between 10 seconds and 5 minutes. <<
--- docs/a.md
`lease_time` defaults to `10m`. <<
===
--- README.md
## `depth`

Allowed values: 1..8 <<

Default: 16 <<
===
--- README.md
`--level` defaults to 3 and accepts values from 5 to 9. <<
===
--- README.md
- `retries` (1-5, default 0): 0 disables retrying
===
--- README.md
`--level` must be at most 9. <<
--- a.py
p.add_argument('--level', default=11) <<
"#,
    );
}

#[test]
fn a_limit_is_one_number() {
    check(
        r#"
--- README.md
| Parameter | Range |
|---|---|
| `page_size` | 1–1000 | <<
--- docs/api.md
The maximum `page_size` is 200. <<
===
--- README.md
Attachments are limited to 10 MB. <<
--- docs/faq.md
The maximum attachment size is 25 MB. <<
===
--- README.md
`batch_size` can be at most 500. <<
--- docs/faq.md
Keep in mind that `batch_size` is capped at 100. <<
===
--- README.md
`--level` accepts 1 to 9. <<
--- a.py
@click.option('--level', type=click.IntRange(1, 19)) <<
def go(level): pass
===
--- README.md
`page_size` is at most 200.
--- docs/api.md
`page_size` (1-200) sets how many come back. We suggest keeping it under 50.
"#,
    );
}

#[test]
fn what_a_page_says_of_a_tool_is_what_the_tool_is_set_to() {
    check(
        r#"
--- CONTRIBUTING.md
CI fails when coverage drops below 90%. <<
--- .coveragerc
[report]
fail_under = 75 <<
===
--- README.md
We require at least 80% test coverage. <<
--- jest.config.js
module.exports = { coverageThreshold: { global: { lines: 95 } } }; <<
===
--- AGENTS.md
- Minimum coverage: 85% <<
--- pyproject.toml
[tool.pytest.ini_options]
addopts = "--cov --cov-fail-under=70" <<
===
--- AGENTS.md
`max_width` in `rustfmt.toml` is set to 90. <<
--- rustfmt.toml
max_width = 100 <<
===
--- AGENTS.md
- Line length: 88 characters <<
--- ruff.toml
line-length = 120 <<
===
--- CONTRIBUTING.md
`tsconfig.json` has `"strict": true`. <<
--- tsconfig.json
{ "compilerOptions": { "strict": false } } <<
===
--- CONTRIBUTING.md
Coverage must be at least 90%. Aim for 100% coverage of new code.

## Coverage goals

- Minimum coverage: 95%

## Settings

To relax it, put `fail_under = 50` in your `pyproject.toml`.
--- pyproject.toml
[tool.coverage.report]
fail_under = 90
"#,
    );
}

#[test]
fn a_setting_is_required_or_optional() {
    check(
        r#"
--- README.md
| Name | Required | Description |
|---|---|---|
| `zone` | ✅ | Optional. Where to run. | <<
| `size` | no | Required if `zone` is remote. |
===
--- README.md
| Variable | Required |
|---|---|
| `DRIP_TOKEN` | No | <<
--- docs/setup.md
`DRIP_TOKEN` is required. <<
===
--- README.md
## Required variables

- `DRIP_TOKEN`: who you are <<
--- .env.example
# Optional: who you are <<
DRIP_TOKEN=
===
--- README.md
| Field | Optional |
|---|---|
| `api_key` | yes | <<

You must set `api_key`. <<
===
--- README.md
## `region`

This field is optional. <<

- Required: yes <<
===
--- README.md
- `--out` (optional): where to write <<
--- a.py
p.add_argument('--out', required=True) <<
===
--- README.md
## Create

| Field | Required |
|---|---|
| `display_name` | yes |

## Update

| Field | Required |
|---|---|
| `display_name` | no |
"#,
    );
}

#[test]
fn a_marker_belongs_to_the_nearest_name() {
    check(
        r#"
--- README.md
| Name | Required | Description |
|---|---|---|
| `stops` | Yes | A list. Each has: - town (required): where - note (optional): why |

- `greet`: takes a `name` (required) and a `title` (optional).
===
--- README.md
## `DRIP_KEY`

- **Required**: ❌ **No** (a login also works)
--- .env.example
DRIP_KEY= # Optional
===
--- docs/tools.md
# Tools

## List fields

| Name | Required |
|---|---|
| `team_key` | No |

## List team fields

| Name | Required |
|---|---|
| `team_key` | Yes |
"#,
    );
}

#[test]
fn a_range_of_low_values_is_no_bound() {
    check(
        "--- README.md\n### `max_results`\n\nDefault: `5` (range 2-10)\n\nLower values (2-3) save time.",
    );
}

#[test]
fn what_a_sample_value_allows_and_a_neighbours_default_are_not_the_settings() {
    check(
        "--- README.md\n### `cpu_share`\n\nDefault: `50`\n\n```toml\ncpu_share = 200 # Up to 2 cores\n```
===
--- README.md\n### `cpu_share`\n\nIt is sampled now and then (see `poll_interval`, default `10`).
--- a.py\nDEFAULTS = {'cpu_share': 50, 'poll_interval': 10}",
    );
}

#[test]
fn the_coverage_floor_of_one_part_is_not_the_projects() {
    let files = |label: &str, mark: &str| {
        format!(
            "--- README.md\n- {label}: at least 80% coverage{mark}
--- pyproject.toml\n[tool.coverage.report]\nfail_under = 95{mark}"
        )
    };
    check(&files("TypeScript", ""));
    check(&files("Tests", " <<"));
    check(
        &files("Tests", "")
            .replace("at least 80% coverage", "coverage must not fall by more than 1%"),
    );
}

#[test]
fn a_marker_in_the_middle_of_a_description_is_that_of_a_part() {
    check(
        "--- README.md\n| Name | Required | Meaning |\n|---|---|---|
| `COOKIE_PATH` | No | A file of cookies, each with a name and a value (required), and a domain. |",
    );
}

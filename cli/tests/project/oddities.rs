//! Right statements that look wrong, each beside a wrong one that it differs little from.

use crate::{DRIP, sort};

#[track_caller]
fn pairs(all: &[(&str, &str)]) {
    let (wrong, right): (Vec<_>, Vec<_>) = all.iter().copied().unzip();
    sort(&format!("--- CONTRIBUTING.md\n# Drip\n\nTEXT\n{DRIP}"), "", &wrong, &right);
}

#[test]
fn a_variable_may_be_a_pattern_or_belong_to_a_build() {
    pairs(&[
        ("Set the `DRIP_KEY` env var.", "Set the `DRIP_KEY_N` env var."),
        ("Set `DRIP_NAME=a` in the env.", "Set `DRIP_OPTION_NAME=a` in the env."),
        ("- DRIP_HOME1: where", "- DRIP_HOME<sup>1</sup>: where"),
        ("```sh\nDRIP_DIR=/x\ncd a\n```", "```sh\nDRIP_DIR=/x\ncd %DRIP_DIR%\n```"),
        ("```sh\nbox -e DRIP_TAG=1\n```", "```sh\nbox --build-arg DRIP_TAG=1\n```"),
        ("```yaml\nDRIP_KEY: a\n```", "```yaml\nDRIP_KEY: ${{ secrets.KEY }}\n```"),
    ]);
}

#[test]
fn a_command_may_fail_on_purpose_or_be_explained_on_its_line() {
    pairs(&[
        ("```sh\ndrip --bad-flag\n```", "```sh\ndrip --bad-flag\nerror: unknown option\n```"),
        ("```sh\ndrip --shell-type a\n```", "```sh\ndrip completion --shell-type a\n```"),
        ("```sh\nmake build slow\n```", "```sh\nmake build (slow)\n```"),
        ("```sh\nmake build quickly\n```", "```sh\nmake build   quickly\n```"),
        ("Run `npm run envy`.", "Run `npm run env`."),
    ]);
}

#[test]
fn a_member_a_call_and_a_comment_name_nothing_of_the_tree() {
    pairs(&[
        ("See `src/net/plug.connect`.", "See `src/net/socket.connect`."),
        ("See [0](event.data).", "See handlers[0](event.data)."),
        (
            "```js\nimport { others, loadShelves } from 'drip';\n```",
            "```js\nimport { /* others */ loadShelves } from 'drip';\n```",
        ),
    ]);
}

//! argparse and click.

use crate::support::{tree, write};
use crate::{compare, run, some, tool};

const FLAGS: [&str; 8] = [
    "--max-iter 1",
    "--dry-run",
    "--no-dry-run",
    "--cache-dir a",
    "--cache-folder a",
    "--version",
    "--yes",
    "--fuel coal",
];

/// `source` makes a program of some of the `parts`.
fn check(parts: &[&str], source: impl Fn(&str, bool) -> String) {
    let lines = FLAGS.map(|it| format!("kiln --jobs 1 {it}"));
    let mut failures = 0;
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let root = tree("--- README.md\n# kiln");
        write(root.path(), "kiln.py", source(&some(&mut random, parts).concat(), random.bool()));
        let fails = |words: &[&str]| {
            !run(tool("python/bin/python"), &[&["kiln.py"], &words[1..]].concat(), root.path())
                .status
                .success()
        };
        failures += compare(root.path(), &["kiln --jobs 2", "kiln --help"], &lines, fails);
    }
    assert!((18..45).contains(&failures), "{failures}");
}

#[test]
fn argparse_takes_the_flags_that_are_not_reported() {
    let parts = [
        "p.add_argument('--max-iterations')\n",
        "p.add_argument('--dry-run', action=argparse.BooleanOptionalAction)\n",
        "p.add_argument('--cache-dir')\n",
        "p.add_argument('--fuel', choices=['gas', 'wood'])\n",
        "p.add_argument('--version', action='version', version='1')\n",
    ];
    check(&parts, |parts, is_strict| {
        let settings = if is_strict { "allow_abbrev=False" } else { "" };
        format!(
            "import argparse\np = argparse.ArgumentParser({settings})\np.add_argument('--jobs')\n{parts}p.parse_args()\n"
        )
    });
}

#[test]
fn click_takes_the_flags_that_are_not_reported() {
    let parts = [
        "@click.option('--max-iterations')\n",
        "@click.option('--cache-dir')\n",
        "@click.option('--fuel', type=click.Choice(['gas', 'coal']))\n",
        "@click.version_option('1')\n",
    ];
    check(&parts, |parts, has_opposite| {
        let switch =
            if has_opposite { "'--dry-run/--no-dry-run'" } else { "'--dry-run', is_flag=True" };
        format!(
            "import click\n@click.command()\n@click.option('--jobs')\n@click.option({switch})\n{parts}def main(**given): ...\nmain()\n"
        )
    });
}

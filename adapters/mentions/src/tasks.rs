//! Which scripts, targets or recipes a command asks for.

use entailer_facts::mention::Runner;

use crate::commands::Command;

pub struct Invocation {
    pub runner: Runner,
    /// The position of the name among the command's words.
    pub word: usize,
    /// `yarn x` and `pnpm x` also run a program that a dependency installs.
    pub may_be_a_program: bool,
    /// An option sends it to some other folder or package.
    pub is_redirected: bool,
}

/// What pnpm, Yarn or Bun do themselves.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "add", "approve-builds", "audit", "bin", "cache", "check", "ci", "clean", "config", "constraints",
    "create", "dedupe", "deploy", "dlx", "doctor", "env", "exec", "explain", "fetch", "global",
    "help", "i", "import", "info", "init", "install", "licenses", "link", "list", "login", "ls",
    "node", "npm", "outdated", "pack", "patch", "plugin", "prune", "publish", "rebuild", "remove",
    "rm", "root", "search", "server", "set", "setup", "stage", "store", "tag", "uninstall", "unlink",
    "up", "update", "upgrade", "version", "why", "workspace", "workspaces", "autoclean", "completion",
    "deprecate", "dist-tag", "install-test", "logout", "owner", "patch-commit", "patch-remove",
    "policies", "recursive", "self-update", "unplug", "unpublish", "upgrade-interactive", "versions",
    "view", "whoami",
];

pub fn invocations(command: &Command) -> Vec<Invocation> {
    let words = command.texts();
    let is_english = |word: &&str| {
        matches!(*word, "a" | "the" | "sure" | "it" | "your" | "to" | "is" | "and" | "this")
    };
    let mut found = match words[..] {
        _ if words.iter().any(is_english) => Vec::new(),
        ["npm" | "pnpm" | "yarn" | "bun", ..] => Vec::from_iter(script(&words)),
        // Any other word may be a command of Composer, or of a plugin.
        ["composer", "run" | "run-script", ..] | ["composer", "test" | "lint", ..] => {
            let word = if words[1].starts_with("run") { 2 } else { 1 };
            vec![Invocation {
                runner: Runner::Composer,
                word,
                may_be_a_program: false,
                is_redirected: false,
            }]
        }
        ["make" | "gmake", ..] => targets(&words),
        ["just", ..] => {
            let word = words.iter().skip(1).position(|word| !word.contains('=')).map(|at| at + 1);
            let recipe = |word| Invocation {
                runner: Runner::Just,
                word,
                may_be_a_program: false,
                is_redirected: false,
            };
            Vec::from_iter(word.map(recipe))
        }
        _ => Vec::new(),
    };
    found.retain(|it| words.get(it.word).is_some_and(|name| is_name(name)));
    found
}

fn is_name(name: &str) -> bool {
    let is_a_gap = matches!(name, "script" | "command" | "target" | "recipe" | "task")
        || name.split([':', '-']).any(|it| it == "name");
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.ends_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:.".contains(c))
        && !is_a_gap
}

fn script(words: &[&str]) -> Option<Invocation> {
    let with_value = ["--filter", "-F", "-C", "--dir", "--prefix", "--cwd", "--workspace"];
    let takes_value = |word: &str| with_value.contains(&word) || word == "-w" && words[0] == "npm";
    let own = words.split(|word| *word == "--").next()?;
    if own.iter().any(|word| matches!(*word, "--if-present" | "-g" | "--global")) {
        return None;
    }
    // A folder from a variable may be in another checkout.
    if own.array_windows().any(|[flag, to]| takes_value(flag) && to.contains(['$', '~'])) {
        return None;
    }
    let mut plain =
        (1..own.len()).filter(|&at| !own[at].starts_with('-') && !takes_value(own[at - 1]));
    let first = plain.next()?;
    let (word, may_be_a_program) = match (own[0], own[first]) {
        (manager, "run" | "run-script") => (plain.next()?, matches!(manager, "yarn" | "bun")),
        ("npm" | "pnpm" | "yarn", "test" | "start") => (first, false),
        ("pnpm" | "yarn", name) if !BUILT_IN.contains(&name) => (first, true),
        _ => return None,
    };
    // npm has a script `env` of its own.
    if own[word] == "env"
        || own[0] == "bun"
            && entailer_base::uri::has_extension(own[word], &["js", "jsx", "mjs", "ts", "tsx"])
    {
        return None;
    }
    let redirects = |word: &&str| {
        word.split('=').next().is_some_and(takes_value)
            || matches!(*word, "-r" | "-w" | "-ws" | "--workspaces")
    };
    Some(Invocation {
        runner: Runner::Npm,
        word,
        may_be_a_program,
        is_redirected: own.iter().any(redirects),
    })
}

fn targets(own: &[&str]) -> Vec<Invocation> {
    if own.iter().any(|word| word.starts_with("-f") || word.starts_with("--file")) {
        return Vec::new();
    }
    let is_redirected =
        own.iter().any(|word| word.starts_with("-C") || word.starts_with("--directory"));
    let goals = (1..own.len()).filter(|&at| !matches!(own[at - 1], "-C" | "--directory"));
    // What follows `make run` is for the program that is run.
    let goals = goals.filter(|&at| !own[1..at].contains(&"run"));
    // With a dot, it is more often a file that a built-in rule makes.
    let goals = goals.filter(|&at| entailer_base::uri::split_extension(own[at]).1.len() != 1);
    goals
        .map(|word| Invocation {
            runner: Runner::Make,
            word,
            may_be_a_program: false,
            is_redirected,
        })
        .collect()
}

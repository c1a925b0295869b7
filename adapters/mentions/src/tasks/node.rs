//! The command lines of npm, pnpm, Yarn and Bun.

use entailer_facts::mention::Runner;

use super::{Arguments, Fallback, Invocation, Selection};

struct Manager {
    /// What it does itself, and so does not take for a script. `None` if it takes no bare script.
    commands: Option<&'static str>,
    /// The options that take a value, besides the next two kinds.
    valued: &'static [&'static str],
    folder: &'static [&'static str],
    member: &'static [&'static str],
    workspace: &'static [&'static str],
    /// What `run` tries when there is no such script.
    fallback: Fallback,
}

const NPM: Manager = Manager {
    commands: None,
    valued: &[
        "--loglevel",
        "--script-shell",
        "--registry",
        "--cache",
        "--userconfig",
        "--node-options",
    ],
    folder: &["C", "--prefix"],
    member: &["w", "--workspace"],
    workspace: &["--workspaces", "--ws"],
    fallback: Fallback::None,
};

const PNPM: Manager = Manager {
    commands: Some(
        "access add adduser approve-builds audit bin bugs c cache cat-file cat-index ci clean clean-install completion config \
         create dedupe deploy deprecate dislink dist-tag dlx doctor edit env exec fetch find-hash get help home i \
         ignored-builds import info init install install-test issues it la licenses link list ll ln login logout ls m multi \
         node outdated owner pack patch patch-commit patch-remove ping prefix profile prune publish rb rebuild recursive \
         remove repo restart rm root runtime s se search self-update server set set-script setup show star stars store \
         team token un uni uninstall unlink unpublish unstar up update upgrade v version view whoami why xmas",
    ),
    valued: &[
        "--loglevel",
        "--reporter",
        "--workspace-concurrency",
        "--resume-from",
        "--test-pattern",
    ],
    folder: &["C", "--dir"],
    member: &["F", "--filter", "--filter-prod"],
    workspace: &["r", "w", "--recursive", "--workspace-root", "--parallel"],
    fallback: Fallback::None,
};

/// Both the first and the later ones, which a page does not tell apart.
const YARN: Manager = Manager {
    commands: Some(
        "access add audit autoclean bin cache check config constraints create dedupe dlx env exec explain generate-lock-entry \
         global help import info init install licenses link list login logout node npm outdated owner pack patch \
         patch-commit plugin policies publish rebuild remove search set stage tag team unlink unplug up upgrade \
         upgrade-interactive version versions why workspace workspaces",
    ),
    valued: &["--cache-folder", "--modules-folder", "--mutex", "--registry", "--network-timeout"],
    folder: &["--cwd"],
    member: &[],
    workspace: &["T", "--top-level"],
    fallback: Fallback::Program,
};

const BUN: Manager = Manager {
    commands: None,
    valued: &["r", "c", "--preload", "--config", "--env-file", "--shell", "--elide-lines"],
    folder: &["--cwd"],
    member: &["F", "--filter"],
    workspace: &["--workspaces"],
    fallback: Fallback::ProgramOrFile,
};

pub(super) fn script<'a>(words: &[&'a str]) -> Option<Invocation<'a>> {
    let manager = match words[0] {
        "npm" => &NPM,
        "pnpm" => &PNPM,
        "yarn" => &YARN,
        _ => &BUN,
    };
    let arguments =
        Arguments::of(words, &[manager.valued, manager.folder, manager.member].concat());
    let (member, operands) = match arguments.operands[..] {
        [first, name, ref rest @ ..] if words[0] == "yarn" && words[first] == "workspace" => {
            (Some(words[name]), rest)
        }
        ref all => (None, all),
    };
    let (word, fallback) = match (words[*operands.first()?], manager.commands) {
        ("run" | "run-script" | "rum" | "urn", _) => (*operands.get(1)?, manager.fallback),
        ("test" | "start", _) if words[0] != "bun" => (operands[0], Fallback::None),
        (name, Some(own)) if !own.split(' ').any(|it| it == name) && name != "t" => {
            (operands[0], Fallback::Program)
        }
        _ => return None,
    };
    // Only npm reads its options after the name too.
    let arguments = if words[0] == "npm" {
        arguments
    } else {
        Arguments::of(&words[..word], &[manager.valued, manager.folder, manager.member].concat())
    };
    // npm has scripts `env` and `restart` of its own.
    if words.iter().any(|it| matches!(*it, "--if-present" | "-g" | "--global"))
        || matches!(words[word], "env" | "restart")
    {
        return None;
    }
    let members = Vec::from_iter(member.into_iter().chain(arguments.values(manager.member)));
    let selection = match (&arguments.values(manager.folder)[..], &members[..]) {
        ([], []) if arguments.has(manager.workspace) || words.contains(&"-ws") => {
            Selection::Workspace
        }
        // Yarn runs a script with a colon in its name from any member.
        ([], []) if words[0] == "yarn" && words[word].contains(':') => Selection::Workspace,
        ([], []) => Selection::Here,
        ([folder], []) => Selection::Folder(folder),
        ([], [member])
            if !member.contains(['*', '{', '[', '!', '^', '<', '$']) && !member.contains("...") =>
        {
            Selection::Member(member)
        }
        _ => Selection::Workspace,
    };
    Some(Invocation { runner: Runner::Npm, word, fallback, selection })
}

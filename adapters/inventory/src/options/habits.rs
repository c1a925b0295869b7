//! What each argument parser does without being told.

use std::sync::Arc;

use super::source::Source;

struct Habits {
    /// A file that uses it has one of these.
    marks: &'static [&'static str],
    /// The flags that it adds, each with the text that asks for it. An empty one is always there.
    adds: &'static [(&'static str, &'static str)],
    /// With this text, it takes `--no-x` for any `--x`.
    negates: Option<&'static str>,
    /// With the first text and without the second, it takes the start of a flag for the whole.
    abbreviates: Option<(&'static str, &'static str)>,
}

const PLAIN: Habits = Habits { marks: &[], adds: &[], negates: None, abbreviates: None };

#[rustfmt::skip]
const KNOWN: &[Habits] = &[
    Habits { marks: &["argparse"], negates: Some("BooleanOptionalAction"), abbreviates: Some(("", "allow_abbrev=False")), ..PLAIN },
    Habits { marks: &["click."], adds: &[("version", "version_option"), ("password", "password_option"), ("yes", "confirmation_option")], ..PLAIN },
    Habits { marks: &["typer"], adds: &[("install-completion", ""), ("show-completion", "")], negates: Some(""), ..PLAIN },
    Habits { marks: &["clap", "#[arg(", "#[command("], adds: &[("version", "version")], abbreviates: Some(("infer_long_args", "infer_long_args = false")), ..PLAIN },
    Habits { marks: &["structopt"], adds: &[("version", "")], ..PLAIN },
    Habits { marks: &["commander"], adds: &[("version", ".version(")], ..PLAIN },
    Habits { marks: &["yargs"], adds: &[("version", ""), ("show-hidden", "showHidden"), ("get-yargs-completions", ".completion(")], negates: Some(""), ..PLAIN },
    Habits { marks: &["\"flag\""], ..PLAIN },
    Habits { marks: &["spf13/cobra", "spf13/pflag"], adds: &[("version", "")], ..PLAIN },
    Habits {
        marks: &["kingpin"],
        adds: &[("version", ""), ("help-long", ""), ("help-man", ""), ("completion-bash", ""), ("completion-script-bash", ""), ("completion-script-zsh", ""), ("completion-script-fish", "")],
        negates: Some(""),
        ..PLAIN
    },
    Habits { marks: &["urfave/cli"], adds: &[("version", ""), ("generate-bash-completion", "Completion"), ("generate-shell-completion", "Completion")], negates: Some("BoolWithInverse"), ..PLAIN },
];

/// What the parsers make of a flag that no file declares.
#[derive(Clone, Copy, PartialEq)]
pub enum Undeclared {
    Accepted,
    /// It is taken for the longer flag that it begins.
    Abbreviated,
    Refused,
    /// Some parser is not one that is known.
    Unknown,
}

/// `name` has no dashes before it. `declared` are the flags that the `files` do declare.
pub(super) fn of<'n>(
    files: &[Arc<Source>],
    name: &str,
    declared: impl Iterator<Item = &'n str> + Clone,
) -> Undeclared {
    let habits = |file: &Arc<Source>| {
        Vec::from_iter(
            KNOWN.iter().filter(|it| it.marks.iter().any(|mark| file.text.contains(mark))),
        )
    };
    let says = |text: &str| files.iter().any(|it| it.text.contains(text));
    let accepts = |habits: &&Habits| {
        habits.adds.iter().any(|(flag, cause)| *flag == name && says(cause))
            || habits.negates.is_some_and(says)
                && name
                    .strip_prefix("no-")
                    .is_some_and(|name| declared.clone().any(|it| it == name))
    };
    let abbreviates = |habits: &&Habits| {
        habits.abbreviates.is_some_and(|(on, off)| says(on) && !says(off))
            && declared.clone().any(|it| it.starts_with(name))
    };
    match Vec::from_iter(files.iter().map(habits)) {
        all if name == "help" || all.iter().flatten().any(accepts) => Undeclared::Accepted,
        all if all.iter().flatten().any(abbreviates) => Undeclared::Abbreviated,
        all if all.is_empty() || all.iter().any(Vec::is_empty) => Undeclared::Unknown,
        _ => Undeclared::Refused,
    }
}

//! The command lines in a page's code blocks and code spans.

use std::ops::Range;

use entailer_document::shell::{is_shell, split};
use entailer_document::{Fence, Passage, Passages, Withheld};

use crate::hedges::is_not_here;
use crate::settings::entry::Label;
use crate::tokens::{Tokens, tokens};

/// What comes after one of these is another program's business.
#[rustfmt::skip]
const HANDOVERS: &[&str] = &[
    "--", "env", "run", "exec", "x", "-x", "-X", "--exec", "--exec-batch", "python", "python3", "node",
    "npx", "npm", "cargo", "docker", "git", "pytest", "sh", "bash", "completion", "completions",
];

/// A sentence with one of these shows a command that the product need not take.
#[rustfmt::skip]
const NOT_TO_RUN: &[&str] = &[
    "was", "would", "there is no", "has no", "don't have", "never", "avoid", "like", "for example",
];

/// One simple command. Each word has its bytes in the page.
pub struct Command<'t> {
    pub words: Vec<(&'t str, Range<usize>)>,
    /// It gives flags to a program that is built from the tree.
    pub is_own: bool,
}

pub fn commands<'t>(
    text: &'t str,
    passages: &Passages,
    mut is_own: impl FnMut(&str) -> bool,
) -> Vec<Command<'t>> {
    let shows_a_failure = |fence: &Fence| {
        let mut lines = fence.lines.iter().filter_map(|line| text.get(line.clone()));
        lines.any(|line| line.starts_with("error: ") || line.starts_with("Error: "))
    };
    let fences = passages.fences.iter().filter(|it| {
        is_shell(it) && Withheld::is_meant_to_work(it.withheld) && !shows_a_failure(it)
    });
    let goes_on = |line: &Range<usize>, _: &Range<usize>| {
        text.get(line.clone()).is_some_and(|it| it.trim_end().ends_with('\\'))
    };
    let lines = fences.flat_map(|fence| fence.lines.chunk_by(goes_on));
    let lines = lines.filter_map(|lines| Some(lines.first()?.start..lines.last()?.end));
    let asserted =
        passages.all.iter().filter(|passage| Withheld::is_meant_to_work(passage.withheld));
    let spans = asserted.flat_map(spans_to_run);
    let commands =
        lines.chain(spans).flat_map(|at| split(text.get(at.clone()).unwrap_or_default(), at.start));
    let mut found = Vec::new();
    for mut command in commands.map(Command::launched).filter(|it| it.words.len() > 1) {
        if command.words.iter().any(|(word, _)| word.starts_with("--")) {
            command.is_own |= is_own(command.program());
            found.extend(command.in_a_container().filter(|it| is_own(it.program())));
        }
        found.push(command);
    }
    found
}

/// The bytes in the page of the passage's code spans, but for those of a sentence that disowns them.
fn spans_to_run(passage: &Passage) -> impl Iterator<Item = Range<usize>> {
    let text = &passage.text;
    let sentences =
        if text.contains(" --") { entailer_english::sentences(text) } else { Vec::new() };
    let disowns = |sentence: &Range<usize>| {
        let words = tokens(text, sentence.clone());
        is_not_here(&words) || words.has(NOT_TO_RUN)
    };
    let disowned: Vec<_> = sentences.into_iter().filter(disowns).collect();
    let is_there = move |code: &&Range<usize>| {
        let is_disowned = || disowned.iter().any(|sentence| sentence.contains(&code.start));
        let has_flags = text[(*code).clone()].contains(" --");
        !(has_flags && (crate::hedges::is_promised(&text[code.end..]) || is_disowned()))
    };
    passage.code.iter().filter(is_there).map(|code| passage.source(code.clone()))
}

/// The flags of each run of lines such as `- --jobs=2`, which is how YAML gives a program's.
pub fn argument_lists(text: &str, passages: &Passages) -> Vec<Vec<Label>> {
    let flag = |range: &Range<usize>| {
        let line = text
            .get(range.clone())?
            .trim_start()
            .strip_prefix("- ")?
            .trim_start_matches([' ', '"', '\'']);
        let label =
            Label::new(line.split(['"', '\'']).next()?, 0..0).filter(|_| line.starts_with("--"))?;
        let start = range.end - line.len();
        Some(Label { range: start..start + label.text.len(), ..label })
    };
    let fences = passages.fences.iter().filter(|it| {
        matches!(&*it.info, "yaml" | "yml") && Withheld::is_meant_to_work(it.withheld)
    });
    let runs = fences.flat_map(|fence| fence.lines.split(|line| flag(line).is_none()));
    runs.filter(|run| !run.is_empty()).map(|run| run.iter().filter_map(flag).collect()).collect()
}

impl<'t> Command<'t> {
    /// Without the words of a launcher, so that it starts with the one before the program's arguments.
    fn launched(mut words: Vec<(&'t str, Range<usize>)>) -> Self {
        let texts: Vec<&str> = words.iter().map(|(word, _)| *word).collect();
        let (skipped, is_from_source) = match texts[..] {
            ["npx" | "uvx" | "bunx", ..] => (1, false),
            ["uv" | "poetry" | "pipx", "run", ..]
            | ["pnpm" | "yarn", "exec" | "dlx", ..]
            | ["python" | "python3", "-m", ..] => {
                let is_a_script =
                    matches!(texts[2..], ["python" | "tsx", script, ..] if script.contains('.'));
                (2 + usize::from(is_a_script), false)
            }
            ["python" | "python3" | "node" | "tsx" | "bun", script, ..] if script.contains('.') => {
                (1, false)
            }
            ["go", "run", path, ..] if path.starts_with('.') => (2, true),
            ["cargo", "run", ..]
                if !["--example", "--manifest-path"].iter().any(|it| texts.contains(it)) =>
            {
                texts.iter().position(|it| *it == "--").map_or((0, false), |at| (at, true))
            }
            _ => (0, false),
        };
        words.drain(..skipped);
        Self { words, is_own: is_from_source }
    }

    /// The end of `docker run`, with the image for its program, taken to be the tree's own.
    fn in_a_container(&self) -> Option<Self> {
        let [("docker" | "podman", _), ("run", _), rest @ ..] = &self.words[..] else {
            return None;
        };
        // Without a registry or an owner, an image cannot be told from the value of an option.
        let is_image = |word: &str| {
            word.contains('/')
                && word.starts_with(char::is_alphanumeric)
                && !word.contains(['=', '$'])
                && !word.contains(":/")
        };
        let at = rest.iter().position(|(word, _)| is_image(word))?;
        let mut words = rest[at..].to_vec();
        words[0].0 = words[0].0.split([':', '@']).next()?;
        let has_another = rest[..at].iter().any(|(word, _)| word.starts_with("--entrypoint"));
        (!has_another).then_some(Self { words, is_own: true })
    }

    pub fn program(&self) -> &str {
        self.words.first().map_or("", |(word, _)| word.rsplit('/').next().unwrap_or(word))
    }

    /// The long flags that the program itself is given.
    pub fn own_flags(&self) -> impl Iterator<Item = Label> {
        let words = self.words.get(1..).unwrap_or_default();
        let hands_over = |word: &str| HANDOVERS.contains(&word) || word.contains(['(', '`']);
        let mut end = words.iter().position(|(word, _)| hands_over(word)).unwrap_or(words.len());
        // The flags straight after `run` come before the name of what is run.
        if words.get(end).is_some_and(|(word, _)| matches!(*word, "run" | "exec")) {
            let is_flag = |(word, _): &&(&str, _)| word.starts_with('-') && !hands_over(word);
            end += 1 + words[end + 1..].iter().take_while(is_flag).count();
        }
        let own = words[..end].iter();
        own.filter(|(word, _)| word.starts_with("--")).filter_map(|(word, range)| {
            let label = Label::new(word, range.clone())?;
            Some(Label { range: range.start..range.start + label.text.len(), ..label })
        })
    }
}

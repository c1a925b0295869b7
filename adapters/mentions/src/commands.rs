//! The command lines in a page's code blocks and code spans.

use std::ops::Range;

use entailer_document::shell::{self, Simple, Word};
use entailer_document::{Passages, Withheld, sentence_at};

use crate::settings::entry::Label;

const INTERPRETERS: &[&str] = &["sh", "bash", "zsh", "python", "python3", "node", "tsx", "source"];

/// What comes after one of these is another program's business.
#[rustfmt::skip]
const HANDOVERS: &[&str] = &[
    "--", "env", "run", "exec", "x", "-x", "-X", "--exec", "--exec-batch", "python", "python3", "node",
    "npx", "npm", "cargo", "docker", "git", "pytest", "sh", "bash", "completion", "completions",
];

/// One simple command. Each word has its bytes in the page.
pub struct Command<'a> {
    pub words: Vec<Word<'a>>,
    pub output: Option<Word<'a>>,
    /// The line or sentence that shows it.
    pub text: &'a str,
    /// The first byte of its code block or code span.
    pub block: usize,
    pub heading: Option<usize>,
    pub lead_in: Option<usize>,
    pub withheld: Option<Withheld>,
}

/// A command as the program that it starts sees it.
pub struct Run<'c, 'a> {
    pub program: &'a str,
    pub arguments: &'c [Word<'a>],
    /// It is built from the folder that it is run in, whatever it is called.
    pub is_from_source: bool,
}

/// In the order of the page.
pub fn all<'a>(text: &'a str, passages: &'a Passages) -> Vec<Command<'a>> {
    let mut all = Vec::new();
    for fence in passages.fences.iter().filter(|it| shell::is_shell(it)) {
        all.extend(shell::in_block(text, fence).into_iter().map(|Simple { words, output }| {
            let line = &fence.lines[fence.lines.partition_point(|it| it.end < words[0].1.start)];
            let (heading, lead_in, withheld) = (fence.heading, fence.lead_in, fence.withheld);
            Command {
                words,
                output,
                text: text[line.clone()].trim(),
                block: fence.start,
                heading,
                lead_in,
                withheld,
            }
        }));
    }
    for passage in passages.with_titles().filter(|it| it.withheld != Some(Withheld::TooLong)) {
        let mut sentences = None;
        for code in passage.code.iter().filter(|&code| passage.text[code.clone()].contains(' ')) {
            for Simple { words, output } in shell::parse(&passage.text, std::slice::from_ref(code))
            {
                let placed = |(word, range): Word<'a>| (word, passage.source(range));
                let sentences =
                    sentences.get_or_insert_with(|| entailer_english::sentences(&passage.text));
                all.push(Command {
                    words: words.into_iter().map(placed).collect(),
                    output: output.map(placed),
                    text: &passage.text[sentence_at(sentences, code.start)],
                    block: passage.source(code.clone()).start,
                    heading: passage.section(),
                    lead_in: passage.lead_in,
                    withheld: crate::asserted::withheld(passages, passage),
                });
            }
        }
    }
    all.sort_by_key(|command| command.block);
    all
}

impl<'a> Command<'a> {
    pub fn texts(&self) -> Vec<&'a str> {
        self.words.iter().map(|(word, _)| *word).collect()
    }

    /// Without the words of a launcher such as `npx`.
    pub fn run(&self) -> Run<'_, 'a> {
        let texts = self.texts();
        let (skipped, is_from_source) = match texts[..] {
            ["npx" | "uvx" | "bunx", _, ..] => (1, false),
            ["uv" | "poetry" | "pipx", "run", "python" | "tsx", script, ..]
                if script.contains('.') =>
            {
                (3, false)
            }
            ["uv" | "poetry" | "pipx", "run", _, ..]
            | ["pnpm" | "yarn", "exec" | "dlx", _, ..]
            | ["python" | "python3", "-m", _, ..] => (2, false),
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
        Run::of(&self.words[skipped..], is_from_source)
    }

    /// The end of `docker run`, with the image for its program.
    pub fn run_in_a_container(&self) -> Option<Run<'_, 'a>> {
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
        let run = Run::of(&rest[at..], false);
        let has_another = rest[..at].iter().any(|(word, _)| word.starts_with("--entrypoint"));
        Some(Run { program: run.program.split([':', '@']).next()?, ..run }).filter(|_| !has_another)
    }

    /// The file that is run.
    pub fn script(&self) -> Option<&Word<'a>> {
        let skipped = match self.texts()[..] {
            ["uv" | "poetry" | "go" | "bun", "run", ..] => 2,
            ["npx", ..] => 1,
            _ => 0,
        };
        match &self.words[skipped..] {
            [(program, _), script, ..] if INTERPRETERS.contains(program) => Some(script),
            // A path alone may be a line of output.
            [script, ..]
                if skipped > 0 || script.0.starts_with("./") || script.0.starts_with("script") =>
            {
                Some(script)
            }
            _ => None,
        }
    }

    /// The words that may name a file which it makes.
    pub fn products(&self) -> impl Iterator<Item = &'a str> {
        let makers = ["cp", "mv", "touch", "mkdir", "tee", "ln", "chmod", "-o", "--output"];
        let first = self.words.iter().position(|(word, _)| makers.contains(word));
        self.words[first.unwrap_or(self.words.len())..]
            .iter()
            .chain(&self.output)
            .map(|(word, _)| *word)
    }
}

impl<'c, 'a> Run<'c, 'a> {
    /// `words` is not empty.
    fn of(words: &'c [Word<'a>], is_from_source: bool) -> Self {
        Self {
            program: entailer_base::uri::split(words[0].0).1,
            arguments: &words[1..],
            is_from_source,
        }
    }

    /// The long flags that the program itself is given.
    pub fn flags(&self) -> impl Iterator<Item = Label> + use<'c, 'a> {
        let words = self.arguments;
        let hands_over = |word: &str| HANDOVERS.contains(&word) || word.contains(['(', '`']);
        let mut end = words.iter().position(|(word, _)| hands_over(word)).unwrap_or(words.len());
        // The flags straight after `run` come before the name of what is run.
        if words.get(end).is_some_and(|(word, _)| matches!(*word, "run" | "exec")) {
            let is_flag = |(word, _): &&Word| word.starts_with('-') && !hands_over(word);
            end += 1 + words[end + 1..].iter().take_while(is_flag).count();
        }
        words[..end].iter().filter_map(|(word, range)| long_flag(word, range.start))
    }
}

fn long_flag(word: &str, start: usize) -> Option<Label> {
    let label = Label::new(word, 0..0).filter(|_| word.starts_with("--"))?;
    Some(Label { range: start..start + label.text.len(), ..label })
}

/// The flags of each run of lines such as `- --jobs=2`, which is how YAML gives a program's.
pub fn argument_lists(text: &str, passages: &Passages) -> Vec<Vec<Label>> {
    let flag = |range: &Range<usize>| {
        let item = text
            .get(range.clone())?
            .trim_start()
            .strip_prefix("- ")?
            .trim_start_matches([' ', '"', '\'']);
        long_flag(item.split(['"', '\'']).next()?, range.end - item.len())
    };
    let fences = passages.fences.iter().filter(|it| matches!(it.language(), "yaml" | "yml"));
    let runs = fences.flat_map(|fence| fence.lines.split(|line| flag(line).is_none()));
    runs.filter(|run| !run.is_empty()).map(|run| run.iter().filter_map(flag).collect()).collect()
}

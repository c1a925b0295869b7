//! The branch that pull requests go to.

use entailer_inventory::quote::is;
use entailer_mentions::tokens::{Kind, Token, Tokens};
use entailer_report::Check;

use crate::reading::context::has_word;
use crate::reading::{Reading, Sentence};
use crate::reading::{Topic, has_any};
use entailer_mentions::tokens::{cuts, words};

pub(super) const TOPIC: Topic = Topic::new(Check::WrongBranch, concerns, read);

#[rustfmt::skip]
const REQUESTS: &[&str] = &[
    "pull request", "pull requests", "pull-request", "pr", "prs", "merge request", "merge requests",
    "contributions", "patches",
];

/// What may stand between the request and its branch.
#[rustfmt::skip]
const LINKS: &[&str] = &[
    "should", "must", "always", "are", "is", "be", "to", "need", "needs", "have", "made", "opened",
    "submitted", "sent", "filed", "raised", "created", "based", "directed", "go", "goes", "that",
    "target", "targets", "targeting", "targeted", "against", "into", "on", "at", "towards", "the",
    "our", "branch", "from your fork", "from your branch", "with your changes", "back", "( pr )",
    "( prs )", "upstream", "never", "not", "base", "with",
];

#[rustfmt::skip]
const DIRECTIONS: &[&str] = &[
    "against", "to", "into", "target", "targets", "targeting", "targeted", "on", "at", "towards",
];

/// All that may stand before the request, if the rule is to hold for every request.
#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "a", "an", "the", "your", "all", "every", "any", "new", "please", "always", "open", "submit",
    "send", "create", "make", "file", "raise", "target", "base", "point", "direct", "then", "us",
    "finally", "you should", "you must", "we accept", "we only accept", "ensure", "sure", "that", "never",
    "do not", "don't", "only", "of",
];

/// These make it the rule for some requests only.
#[rustfmt::skip]
const CASES: &[&str] = &[
    "if", "unless", "for", "except", "otherwise", "or", "when", "while", "whereas", "backport", "hotfix",
    "usually", "normally", "most", "e.g",
];

const CUSTOMARY: &[&str] = &["main", "master", "develop", "dev", "next", "trunk", "canary"];

fn concerns(text: &str) -> bool {
    has_any(text, &["pull request", "pull-request", "merge request", " pr ", "prs ", "branch"])
}

fn read(reading: &mut Reading) {
    let matters = |text: &str| concerns(&format!(" {} ", text.to_lowercase()));
    for sentence in reading.sentences(|passage| matters(&passage.text)) {
        let Some((branch, holds)) = cuts(&sentence.words).find_map(rule) else { continue };
        if is_for_every_request(reading, &sentence) {
            let name = branch.text;
            let gist = match holds {
                true => format!("sends pull requests to `{name}`"),
                false => format!("forbids pull requests to `{name}`"),
            };
            let claim = reading.claim(
                &sentence.spot(branch.range.clone()),
                is("base_branch", name).signed(holds),
                gist,
            );
            reading.facts.document.statements.push(claim);
        }
    }
}

/// The branch, and whether requests go there or must not.
fn rule<'w, 'a>(
    (before, rest): (&'w [Token<'a>], &'w [Token<'a>]),
) -> Option<(&'w Token<'a>, bool)> {
    let labelled =
        rest.after(&["base branch :", "base branch is", "target branch :", "target branch is"]);
    let labelled = labelled.or_else(|| {
        rest.after(&["base branch for", "target branch for"])?
            .skipping(&["all"])
            .after(REQUESTS)?
            .after(&["is", ":"])
    });
    let after = labelled.or_else(|| rest.after(REQUESTS))?;
    let tail = after.skipping(LINKS);
    let (links, (branch, end)) = (&after[..after.len() - tail.len()], tail.split_first()?);
    let opening = before.dropping(OPENINGS);
    let is_directed = labelled.is_some() || links.has(DIRECTIONS);
    let is_branch = CUSTOMARY.contains(&branch.text)
        || branch.kind == Kind::Code
            && (end.after(&["branch"]).is_some() || links.has(&["against", "branch", "target"]));
    let is_name = branch.text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    let end = end.skipping(&["branch"]);
    let is_whole = end.first().is_none_or(|next| {
        next.kind == Kind::Mark
            || next.is_any(&[
                "and", "with", "of", "on", "in", "from", "rather", "instead", "not", "only",
            ])
    });
    let opens_clause = opening.is_empty() || opening.before(&[",", "and", ":", ";"]).is_some();
    let is_denied =
        [&before[opening.len()..], links].iter().any(|words| words.has(&["never", "not", "don't"]));
    (is_directed && is_branch && is_name && is_whole && opens_clause)
        .then_some((branch, !is_denied))
}

/// A page that names other cases, or a section about one, gives no rule for all.
fn is_for_every_request(reading: &Reading, sentence: &Sentence) -> bool {
    #[rustfmt::skip]
    const KINDS: &[&str] = &["releas", "backport", "hotfix", "fix", "bug", "feature", "doc", "translat", "security", "breaking", "workflow", "trigger", "ci", "v1", "v2"];
    let passage = sentence.passage;
    let mut labels = reading.passages.lead_ins(passage);
    labels.retain(|lead_in| lead_in.trim_end().ends_with(':'));
    let has_cases = |text: &&str| words(text).has(&["if", "unless", "except", "otherwise", "on :"]);
    if labels.iter().chain([&passage.text.as_str()]).any(has_cases) {
        return false;
    }
    labels.extend(reading.sections(passage.heading).chain([reading.stem()]));
    labels.extend(sentence.text().split_once(':').map(|(label, _)| label));
    let narrows = |text: &&str| has_word(text, KINDS) && !has_word(text, &["contribut"]);
    (!sentence.words.has(CASES) || sentence.words.has(&["base branch for", "target branch for"]))
        && !labels.iter().any(narrows)
        && !has_word(sentence.text(), &["fixes", "features"])
}

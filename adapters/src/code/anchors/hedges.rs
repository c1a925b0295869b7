//! Words that keep a sentence from saying that a name is in the code now.

use std::ops::Range;

use entailer_code::symbol::Inherence;
use entailer_document::Passage;
use entailer_mentions::hedges::is_not_here;
use entailer_mentions::tokens::{Kind, Token, Tokens, tokens};

use super::Reader;

/// No sentence that somebody means is longer.
const MOST_BYTES: usize = 2000;

/// Anywhere in the sentence: it is about the past, the future or something made up.
#[rustfmt::skip]
const ELSEWHERE: &[&str] = &[
    "hypothetical", "placeholder", "convention", "conventions", "naming", "pseudo", "pseudocode",
    "removed", "deleted", "dropped", "gone", "replaced", "replaces", "legacy", "would", "proposed",
    "propose", "future", "upcoming", "yet", "soon", "eventually", "we will", "we'll", "generated",
    "generates", "upstream", "third-party", "standard library", "stdlib", "equivalent", "etc",
    "prefix", "suffix", "non-goal", "non-goals", "an example", "for example", "for instance",
    "other libraries",
];

/// In a heading above it.
const NOT_NOW: &[&str] = &["removed", "deprecated", "renamed", "legacy", "planned", "proposed"];

/// Earlier in the clause: it is an example, or one to make or to avoid.
#[rustfmt::skip]
const LEADING: &[&str] = &[
    "e.g", "eg", "example", "examples", "such as", "like", "add", "adding", "create", "define",
    "defining", "declare", "implement", "implementing", "introduce", "export", "rename", "could",
    "might", "unlike", "instead of", "rather than", "never", "don't", "don’t", "do not", "must not",
    "avoid", "if you have", "does not provide", "does not have", "does not offer", "there is no",
    "should have", "should also have",
];

/// The same, within a few words of the name. What is sent has its name from a protocol.
#[rustfmt::skip]
const ADJACENT: &[&str] = &[
    "write", "expose", "supply", "provide a", "named", "called", "call it", "new", "your", "own",
    "custom", "user-defined", "say", "similar", "over", "not", "no", "without", "old", "external",
    "built-in", "builtin", "native", "send", "sends", "receive", "receives", "replies",
];
const FEW_WORDS: usize = 4;

/// Stand-ins within a name, as in `registerYourTool`.
#[rustfmt::skip]
const STAND_INS: &[&str] = &[
    "foo", "bar", "baz", "x", "xx", "xxx", "xyz", "my", "your", "some", "something", "example",
    "case", "custom",
];

impl Reader<'_, '_, '_, '_> {
    /// Whether the sentence around a span, or what introduces it, is hedged.
    pub(super) fn is_hedged(
        &self,
        passage: &Passage,
        sentence: Range<usize>,
        span: &Range<usize>,
    ) -> bool {
        if sentence.len() > MOST_BYTES {
            return true;
        }
        // "For instance `x`. That turns `x` into a link."
        let (earlier, name) =
            (&passage.text[..sentence.start], passage.text[span.clone()].trim_matches('`'));
        let last = entailer_english::sentences(earlier)
            .pop()
            .filter(|it| earlier[it.clone()].contains(name));
        if last.is_some_and(|last| is_hedging(&tokens(earlier, last))) {
            return true;
        }
        let all = tokens(&passage.text, sentence);
        let (before, rest) = all.split_at(all.partition_point(|it| it.range.end <= span.start));
        let after = rest.get(1..).unwrap_or_default();
        let leads_in = |text: &&str| {
            let words = tokens(text, entailer_english::sentences(text).pop().unwrap_or_default());
            is_hedging(&words) || text.trim_end().ends_with(':') && leads_up(&words)
        };
        let is_linked_away = passage.links.iter().any(|(range, to)| {
            let is_rustdoc = to.contains("::") && !to.starts_with("crate::");
            range.contains(&(span.start + 1)) && (to.contains("://") || is_rustdoc)
        });
        let ahead = self.file.text.get(..passage.source(0..0).start).unwrap_or_default();
        is_hedging(&all)
            || leads_up(before)
            || after.after(&["was", "were", "will"]).is_some()
            || is_a_family(before, after)
            || is_anothers(before, after, self.project())
            || is_linked_away
            || self.passages.headings(passage).iter().any(|it| tokens(it, 0..it.len()).has(NOT_NOW))
            || ahead.trim_end_matches([' ', '*', '_']).ends_with("[ ]")
            || self.passages.lead_ins(passage).iter().any(leads_in)
    }

    /// What a README's title calls the project.
    fn project(&self) -> Option<&str> {
        self.passages.headings.first().filter(|_| self.is_readme()).map(|it| it.title.text.trim())
    }
}

fn is_hedging(sentence: &[Token]) -> bool {
    is_not_here(sentence) || sentence.has(ELSEWHERE)
}

fn leads_up(before: &[Token]) -> bool {
    let clause = before.rsplit(|token| token.is(";")).next().unwrap_or_default();
    // The names of a list are all as near as its first.
    let listed = clause
        .iter()
        .rev()
        .take_while(|it| it.kind == Kind::Code || it.is_any(&[",", "and", "or"]));
    let near = clause.len().saturating_sub(listed.count() + FEW_WORDS);
    clause.has(LEADING) || clause[near..].has(ADJACENT)
}

/// "The `read` functions" are those whose names start so.
fn is_a_family(before: &[Token], after: &[Token]) -> bool {
    let kinds = ["functions", "methods", "filters", "helpers", "classes", "tools", "family"];
    before.before(&["the"]).is_some() && after.after(&kinds).is_some()
}

/// As in "React's `useRef`" and "`Mock` from `unittest`".
fn is_anothers(before: &[Token], after: &[Token], project: Option<&str>) -> bool {
    let is_possessive = |token: &Token| {
        let owner = ["'s", "’s"].iter().find_map(|ending| token.text.strip_suffix(ending));
        owner.is_some_and(|owner| !project.is_some_and(|it| it.eq_ignore_ascii_case(owner)))
            || token.is_any(&["its", "their"])
    };
    let names_source = |rest: &[Token]| {
        rest.first()
            .is_some_and(|it| it.text.starts_with('@') || !super::placement::is_source(it.text))
    };
    let after =
        after.skipping(entailer_mentions::assertions::NOUNS).skipping(&["comes", "is", "provided"]);
    before.last().is_some_and(is_possessive)
        || after.after(&["from", "by"]).is_some_and(|rest| names_source(rest.skipping(&["the"])))
}

/// Whether a name is made up for the occasion, or is one that a language, its runtime or an agent has.
pub(crate) fn is_stock(name: &str) -> bool {
    #[rustfmt::skip]
    const BUILT_IN: &[&str] = &[
        "setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "parseInt",
        "parseFloat", "structuredClone", "queueMicrotask", "requestAnimationFrame", "useState",
        "useEffect", "useMemo", "useCallback", "useRef", "useContext", "useReducer", "useTransition",
        "useLayoutEffect", "beforeEach",
        "afterEach", "beforeAll", "afterAll", "forEach", "encodeURIComponent", "addEventListener",
        "AbortController", "AbortSignal", "WeakMap", "WeakRef", "WeakSet", "ArrayBuffer", "BigInt",
        "ReadableStream", "EventEmitter", "HashMap", "HashSet", "BTreeMap", "RefCell", "PathBuf",
        "unwrap_or", "unwrap_or_else", "map_err", "ok_or", "and_then", "spawn_blocking", "block_on",
        "setUp", "tearDown", "lru_cache", "ValueError", "TypeError", "KeyError", "RangeError",
        "RuntimeError", "SyntaxError", "ReferenceError", "ImportError", "OSError", "TimeoutError",
        "WaitGroup", "TypedDict", "NamedTuple", "GitHub", "TypeScript", "JavaScript",
        "LINE", "NAME", "AskUserQuestion", "WebFetch", "WebSearch", "TodoWrite", "MultiEdit", "ExitPlanMode",
    ];
    let words = entailer_inventory::symbols::lookalike::words(name);
    let is_of_the_browser = ["HTML", "SVG", "DOM"].iter().any(|it| name.starts_with(it));
    let is_a_prefix = name.ends_with('_') && !name.starts_with('_');
    BUILT_IN.contains(&name)
        || is_a_prefix
        || name.starts_with("mcp__")
        || name.starts_with("your")
        || name.strip_suffix(|c: char| c.is_ascii_digit()).is_some_and(|it| it.ends_with("name"))
        || is_of_the_browser
        || entailer_code::symbol::inherence(name) != Inherence::None
        || words.iter().any(|word| entailer_base::uri::is_one_of(word, STAND_INS))
}

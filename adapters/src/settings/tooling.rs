//! What a page says that the repository's own tools are set to.

use std::ops::Range;
use std::sync::Arc;

use entailer_base::uri;
use entailer_document::{Passage, Passages};
use entailer_inventory::options::source::Source;
use entailer_logic::Sort;
use entailer_mentions::settings::value::Literal;
use entailer_mentions::tokens::{Kind, Token, Tokens, tokens};

use super::{Claim, Reading};

/// A number that one of several tools may be given.
struct Gauge {
    name: &'static str,
    keys: &'static [&'static str],
    /// The token that gives it, in a sentence that states it as a rule.
    find: for<'t, 'a> fn(&'t [Token<'a>]) -> Option<&'t Token<'a>>,
}

#[rustfmt::skip]
const GAUGES: &[Gauge] = &[
    Gauge { name: "coverage floor", find: coverage_floor, keys: &[
        "fail_under", "fail-under", "fail-under-lines", "lines", "statements", "branches",
        "functions", "target",
    ] },
    Gauge { name: "line length", find: line_length, keys: &[
        "line-length", "line_length", "max-line-length", "max_line_length", "max_width",
        "printWidth", "lineWidth",
    ] },
];

#[rustfmt::skip]
const TOOL_FILES: &[&str] = &[
    "pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini", ".coveragerc", ".flake8", "ruff.toml",
    ".ruff.toml", "rustfmt.toml", ".rustfmt.toml", "tarpaulin.toml", "package.json", ".nycrc",
    ".nycrc.json", ".c8rc.json", ".prettierrc", ".prettierrc.json", "biome.json", "codecov.yml",
    ".codecov.yml", "jest.config.js", "jest.config.ts", "jest.config.json", "vitest.config.ts",
    "vitest.config.js", "vitest.config.mts", "Makefile", "justfile",
];

/// With one of these, a sentence tells the reader what to write, or only wishes.
#[rustfmt::skip]
const SUGGESTIONS: &[&str] = &[
    "your", "you", "add", "put", "change", "e.g", "example", "like", "such as", "aim", "goal",
    "ideally", "try", "new", "patch", "changed", "was", "not enforced", "not required", "no need",
     "without",  "to enable",
    "to disable", "setting", "can", "recommended",
];

/// The same, in the heading above it.
const WISHES: &[&str] = &["goal", "goals", "target", "targets"];

pub(super) fn read(reading: &mut Reading, passages: &Passages) {
    for passage in passages.all.iter().filter(|passage| passage.withheld.is_none()) {
        let text = &passage.text;
        let has_number = text.contains(|c: char| c.is_ascii_digit());
        if passage.code.len() < 2
            && !(has_number && ["overage", "line", "Line"].iter().any(|cue| text.contains(cue)))
        {
            continue;
        }
        let is_a_wish = |title: &&str| tokens(title, 0..title.len()).has(WISHES);
        if passages.headings(passage).last().is_some_and(is_a_wish) {
            continue;
        }
        for sentence in entailer_english::sentences(text) {
            let all = tokens(text, sentence.clone());
            if all.has(SUGGESTIONS) || all.after(&["set", "use", "pass"]).is_some() {
                continue;
            }
            let said = Said { passage, text: &text[sentence], all: &all };
            if quotation(reading, &said).is_none() {
                GAUGES.iter().for_each(|it| _ = gauge(reading, it, &said));
            }
        }
    }
}

struct Said<'a> {
    passage: &'a Passage,
    text: &'a str,
    all: &'a [Token<'a>],
}

/// "`fail_under = 100` in `pyproject.toml`"
fn quotation(reading: &mut Reading, said: &Said) -> Option<()> {
    (!said.all.has(&["if", "when", "not", "never", "replace", "replacing", "modify", "change"]))
        .then_some(())?;
    let code = || said.all.iter().filter(|token| token.kind == Kind::Code);
    let is_config = |name: &&str| {
        TOOL_FILES.contains(name)
            || uri::has_extension(name, &["toml", "json", "yaml", "yml", "cfg", "ini"])
    };
    let [name] = code().map(|it| it.text).filter(is_config).collect::<Vec<_>>()[..] else {
        return None;
    };
    let assignment = code()
        .find_map(|it| Some((it, it.text.split_once('=').or_else(|| it.text.split_once(": "))?)));
    let (token, (key, value)) = assignment.or_else(|| {
        // "`fail_under` in `pyproject.toml` is 100"
        let (key, rest) = said.all.skipping(&["the"]).split_first()?;
        let rest = rest.skipping(&["setting", "option", "key"]).after(&["in"])?.get(1..)?;
        let [value] = rest.after(&["is set to", "is"])?.dropping(&["."]) else { return None };
        let is_value = value.kind == Kind::Code || Literal::quantity(value.text).is_some();
        (key.kind == Kind::Code && is_value).then_some((value, (key.text, value.text)))
    })?;
    // Neither `"node": ">=18"` or `rich>=13` cut at its `=`, nor a stand-in.
    (!key.contains([':', '>', '<', '~']) && !value.to_lowercase().contains("x.y")).then_some(())?;
    let (key, literal) = (key.trim().trim_matches('"'), Literal::parse(value)?);
    let source: Arc<Source> =
        reading.inquiry.parsed(&uri::resolve(&reading.project.folder, name)?)?;
    let [(held, range)] = &assigned(&source, key).collect::<Vec<_>>()[..] else { return None };
    let claim =
        |literal| Claim::value(&format!("{}/{key}", source.uri), &format!("`{key}`"), literal);
    reading.claim(claim(&literal), said.text, said.passage.source(token.range.clone()));
    reading.answer(claim(held.as_ref()?), &source.site(range.clone()));
    Some(())
}

fn gauge(reading: &mut Reading, gauge: &Gauge, said: &Said) -> Option<()> {
    let token = (gauge.find)(said.all)
        .filter(|_| !said.all.has(&["is set to"]) || !said.all.has(&["if", "when"]))?;
    let literal = Literal::quantity(token.text.trim_end_matches(['%', '+']))?;
    let claim =
        |literal: &Literal| Claim::value(gauge.name, &format!("the {}", gauge.name), literal);
    let (mut claims, mut first) = (Vec::new(), None);
    for name in TOOL_FILES {
        let Some(source) =
            reading.inquiry.parsed::<Source>(&uri::join(&reading.project.folder, name))
        else {
            continue;
        };
        for (held, range) in gauge.keys.iter().flat_map(|key| assigned(&source, key)) {
            if let Some(held) = held.filter(|it| it.sort() == Sort::Number) {
                claims.push(claim(&held));
                first = first.or_else(|| Some(source.site(range)));
            }
        }
    }

    // With no tool to say whose number it is, it may be another project's.
    reading.answer(Claim::one_of(claims)?, &first?);
    reading.claim(claim(&literal), said.text, said.passage.source(token.range.clone()));
    Some(())
}

/// Each value that follows `key =` or `key:`, which is how every one of these formats gives one.
fn assigned<'s>(
    source: &'s Source,
    key: &'s str,
) -> impl Iterator<Item = (Option<Literal>, Range<usize>)> {
    source.around(key).filter_map(move |(before, after)| {
        let line = before.rsplit('\n').next()?;
        let is_whole = !line.ends_with('-') || line.ends_with("--") || line.ends_with("--cov-");
        (is_whole && !line.contains('#') && !line.contains("//")).then_some(())?;
        let rest = after.lines().next()?;
        let value = rest
            .trim_start_matches(['"', '\'', ' '])
            .strip_prefix(['=', ':'])
            .or(line.ends_with('-').then_some(rest))?
            .trim_start();
        let written = value.split([' ', ',', '}', ']']).next()?;
        let end = before.len() + key.len() + rest.len() - value.len() + written.len();
        Some((Literal::parse(written.trim_end_matches('%')), before.len()..end))
    })
}

fn only<'t, 'a>(all: &'t [Token<'a>], test: impl Fn(&Token) -> bool) -> Option<&'t Token<'a>> {
    let mut found = all
        .iter()
        .filter(|token| token.text.starts_with(|c: char| c.is_ascii_digit()) && test(token));
    found.next().filter(|_| found.next().is_none())
}

fn coverage_floor<'t, 'a>(all: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    #[rustfmt::skip]
    const RULES: &[&str] = &[
        "must", "minimum", "at least", "required", "requires", "require", "enforces", "enforced",
        "threshold", "floor", "fails", "fail", "gate", "≥", "> =",
    ];
    let is_one_of_two = all.has(&["highest", "higher of", "greater of", "whichever", "between"]);
    // "Python: at least 85% coverage" is the floor of one part.
    let label = all.iter().position(|it| it.is(":")).map(|at| &all[..at]);
    let is_of_a_part =
        label.is_some_and(|it| !it.has(&["coverage", "test", "tests", "testing", "note"]));
    let is_a_margin = all.has(&["by more than", "by over", "within", "tolerance", "drop by"]);
    (all.has(&["coverage"]) && all.has(RULES) && !is_a_margin && !is_one_of_two && !is_of_a_part)
        .then(|| only(all, |it| it.text.contains('%')))?
}

fn line_length<'t, 'a>(all: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let is_about_code =
        !all.has(&["commit", "markdown", "default", "defaults", "docstrings", "comments", "docs"]);
    let is_limit = all.has(&[
        "line length",
        "line width",
        "line-length",
        "characters per line",
        "character lines",
    ]);
    (is_limit && is_about_code).then(|| only(all, |_| true))?
}

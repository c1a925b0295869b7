//! What must hold of each parser, whatever the text. A function panics if it does not.

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use entailer_code::{Language, docs};
use entailer_datalog::{Database, Error, Source};
use entailer_document::Outline;
use entailer_english::{Passage, read_argument, read_passage};
use entailer_logic::Formula;
use entailer_logic::syntax::{self, Item};
use entailer_policy::{Options, PolicyFile};
use entailer_verifier::Verifier;

fn assert_within(text: &str, range: &Range<usize>) {
    assert!(text.get(range.clone()).is_some(), "{range:?} is no part of {text:?}");
}

/// Reports and lock files hold formulas as text.
fn assert_survives_printing(formula: &Formula) {
    let printed = formula.to_string();
    let back = syntax::formula(&printed).map(|back| back.digest());
    assert_eq!(back, Ok(formula.digest()), "{printed}");
}

pub fn claims(text: &str) {
    for line in text.lines() {
        match syntax::line(line) {
            Ok(Some(parsed)) => {
                assert_within(line, &parsed.range);
                if let Item::Claim { content, .. } = parsed.item {
                    content.formula().into_iter().for_each(assert_survives_printing);
                }
            }
            Ok(None) => {}
            Err(error) => assert_within(line, &error.range),
        }
        for contract in [false, true].into_iter().filter_map(|it| syntax::contract_line(line, it)) {
            assert_within(line, &contract.map_or_else(|error| error.range, |parsed| parsed.range));
        }
    }
}

/// The first line is the passage, the second its lead-in, and the third its heading.
pub fn english(text: &str) {
    let lines = Vec::from_iter(text.splitn(3, '\n'));
    let part = |at: usize| lines.get(at..=at).unwrap_or_default();
    let (instructs, document) = (text.len().is_multiple_of(2), "a.md");
    let passage = Passage {
        text: lines[0],
        lead_ins: part(1),
        headings: part(2),
        document,
        instructs,
        ..Passage::default()
    };
    assert!(
        entailer_english::read_assertions(&passage)
            .iter()
            .all(|it| passage.text.get(it.range.clone()).is_some())
    );
    for sentence in read_passage(&passage) {
        assert_within(passage.text, &sentence.range);
        let contents = sentence.reading.iter().flat_map(|reading| &reading.contents);
        contents.filter_map(|content| content.formula()).for_each(assert_survives_printing);
    }
    let argument = read_argument(text);
    for claim in argument.premises.iter().chain(&argument.conclusion) {
        assert_within(text, &claim.range);
        assert_survives_printing(&claim.formula);
    }
}

/// As a page of each format, and as a source file with doc comments.
pub fn pages(text: &str) {
    for uri in ["a.md", "a.rst", "a.adoc", "a.ipynb"] {
        let Outline { blocks, links, references, passages, .. } =
            entailer_mentions::outline(uri, text);
        let lines = blocks.iter().chain(passages.fences.iter().map(|it| &it.lines)).flatten();
        let spans = links.iter().map(|it| &it.range).chain(references.iter().map(|it| &it.range));
        lines.chain(spans).for_each(|it| assert_within(text, it));
        for passage in passages.with_titles() {
            passage.code.iter().for_each(|it| assert_within(text, &passage.source(it.clone())));
        }
    }
    for language in
        [Language::Python, Language::TypeScript, Language::Rust, Language::Php, Language::Ruby]
    {
        for comment in docs::comments(language, text) {
            assert_within(text, &comment.range);
            comment.tags(language);
        }
    }
}

pub fn policy(text: &str) {
    thread_local!(static DATABASE: RefCell<Database> = RefCell::default());
    let timeout = Duration::from_millis(20);
    let verifier = Verifier::new(entailer_verifier::Options { timeout, z3: false });
    let options = Options { verifier: &verifier, timeout, max_overlap: 4 };
    let files = [vec![PolicyFile { uri: "a.limn".into(), text }]];
    let checked = DATABASE.with_borrow_mut(|it| entailer_policy::check(&files, it, options));
    assert!(checked.is_ok(), "{:?}", checked.err());
    for checked in checked.iter().flatten() {
        let sites = checked.cases.iter().flat_map(|case| &case.finding.sites);
        for site in sites.chain(checked.unchecked.iter().map(|it| &it.site)) {
            assert!((1..=text.split('\n').count()).contains(&(site.line as usize)), "{site:?}");
        }
    }
}

pub fn rules(text: &str) {
    let source = Source::new("a.dl", text);
    let mentioned = source.mentions();
    assert!(source.exports().iter().all(|signature| mentioned.contains(&signature.name)));
    if let Err(Error::Rejected(problems)) = Database::default().install(&[source], &[]) {
        assert!(!problems.is_empty());
        problems.iter().for_each(|problem| assert_within(text, &problem.place.bytes));
    }
}

#[cfg(test)]
mod tests {
    /// Each seed of a page, cut short anywhere or with any one character left out.
    #[test]
    fn damaged_pages_pass() {
        let seeds = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds/pages");
        for seed in
            seeds.read_dir().unwrap().map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap())
        {
            for (at, c) in seed.char_indices() {
                super::pages(&seed[..at]);
                super::pages(&[&seed[..at], &seed[at + c.len_utf8()..]].concat());
                super::pages(&[&seed[..at], "é", &seed[at..]].concat());
            }
        }
    }

    /// An input that once broke a parser is kept among the seeds.
    #[test]
    fn every_seed_passes() {
        let targets: [(_, fn(&str)); 5] = [
            ("pages", super::pages),
            ("claims", super::claims),
            ("english", super::english),
            ("policy", super::policy),
            ("rules", super::rules),
        ];
        for (name, target) in targets {
            let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name);
            let seeds = folder.read_dir().unwrap().map(|seed| seed.unwrap().path());
            assert!(seeds.map(|seed| target(&std::fs::read_to_string(seed).unwrap())).count() > 0);
        }
    }
}

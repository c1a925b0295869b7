//! The types, functions and members that a page names.
//!
//! A glance at the text of the source finds most of them. Only for one that is absent, or a
//! relation that may be false, is anything parsed.

mod owners;
mod relations;

use entailer_base::spelling;
use entailer_code::symbol::{Inherence, inherence};
use entailer_document::Withheld;
use entailer_facts::code::Relation;
use entailer_facts::mention::{Absence, Claim, Class, Force, Kind, Lookup, Sign};
use entailer_inventory::symbols::lookalike::{self, Among};
use entailer_inventory::symbols::{glance, presence};
use entailer_logic::Name;
use entailer_mentions::assertions::{Assertion, Link, Spans};
use entailer_mentions::symbols::{Candidate, Tie, candidates};
use entailer_report::Check;
use entailer_workspace::role::Role;

use self::owners::Home;
use super::{Named, Reason, near, note_stand_in};
use crate::code::{Anchor, Docket};
use crate::reading::{Reading, Topic};

use entailer_facts::mention::Cue;
use entailer_inventory::manifest::Package;

pub(super) use self::owners::is_standard;

pub(super) const TOPIC: Topic = Topic {
    check: Check::DeadSymbol,
    also: &[Check::WrongCall],
    applies: |it| it.role.describes_the_tree() || it.role == Role::Description,
    concerns: |text| text.lines().any(|line| line.contains('`') && !line.starts_with("```")),
    read,
};

struct Reader<'r, 'a, 't> {
    reading: &'r mut Reading<'a, 't>,
    /// For the rules of resolution to judge, each with the position of its mention, if it has one.
    claims: Vec<(Option<usize>, &'a entailer_document::Passage, Assertion<'a>, Anchor)>,
}

fn read(reading: &mut Reading) {
    let mut reader = Reader { reading, claims: Vec::new() };
    let passages = reader.reading.passages.with_titles();
    let mut all = Vec::new();
    for passage in
        passages.filter(|it| !it.code.is_empty() && it.withheld != Some(Withheld::TooLong))
    {
        let spans = Spans::of(passage);
        let relations = Vec::from_iter(
            spans.assertions().into_iter().filter_map(|it| reader.relation(passage, it)),
        );
        for candidate in candidates(passage, &spans) {
            let relation = relations.iter().find(|it| it.gone == candidate.written.range).cloned();
            all.push((candidate, relation));
        }
    }
    // The description of a change names what it removes.
    all.retain(|(_, relation)| {
        relation.is_some() || reader.reading.file.standing.role != Role::Description
    });
    let first = reader.reading.facts.mentions.len();
    all.into_iter().for_each(|(candidate, relation)| reader.report(&candidate, relation));
    reader.find_declared(first);
    reader.finish();
}

impl<'a> Reader<'_, 'a, '_> {
    fn report(&mut self, candidate: &Candidate<'a>, relation: Option<relations::Broken<'a>>) {
        let Candidate { symbol, written, passage, .. } = candidate;
        let (last, named) = (symbol.last, Named::new(Kind::Symbol, symbol.last, candidate.bytes()));
        // Such a name alone is mostly that of an environment variable.
        let is_shouted = !last.contains(char::is_lowercase) && symbol.qualifiers.is_empty();
        if is_shouted && self.home(candidate).is_none_or(|it| it.tie == Tie::Near)
            || self.reading.waives(&named)
        {
            return;
        }
        let (mut assertion, mut anchor) =
            (Assertion::new(written.clone(), None), Anchor::default());
        let lookup = if presence::is_gone(self.reading.inquiry, last) {
            let evidence = self.evidence(candidate);
            self.reading.absence(
                &named,
                format!("no source file has `{last}`"),
                |reading, absence| {
                    add_evidence(reading, absence, &mut anchor, candidate, evidence?)?;
                    if let Some(relation) = relation {
                        (absence.owner, assertion, anchor.needs_type) =
                            (Some(relation.party), relation.assertion, false);
                    }
                    Ok(())
                },
            )
        } else if let Some(path) = self.left(candidate) {
            let (why, owner) = (format!("{} does not have `{last}`", path.text), path.text);
            assertion.link =
                Some(Link { relation: Relation::LivesIn, is_denied: false, object: path });
            self.owned(&named, why, owner)
        } else if let Some(owner) = self.type_without(candidate) {
            anchor.needs_type = true;
            self.owned(&named, format!("`{owner}` does not seem to have `{last}`"), owner)
        } else {
            Lookup::Used
        };
        let is_claimed = matches!(&lookup, Lookup::Absent(it) if !it.is_moot());
        if is_claimed {
            self.claims.push((
                Some(self.reading.facts.mentions.len()),
                *passage,
                assertion,
                anchor,
            ));
        }
        self.reading.report(named, lookup);
    }

    fn owned(&mut self, named: &Named, why: String, owner: &str) -> Lookup {
        self.reading.absence(named, why, |_, absence| {
            absence.owner = Some(owner.into());
            Ok(())
        })
    }

    /// Tells the names that are declared from those that are only used, where that can matter.
    fn find_declared(&mut self, first: usize) {
        let Reading { facts, inquiry, .. } = self.reading;
        let used = facts.mentions[first..].iter_mut().filter(|it| it.lookup == Lookup::Used);
        for mention in
            used.filter(|it| !self.claims.is_empty() && presence::is_declared(inquiry, &it.name))
        {
            mention.lookup = Lookup::Found;
        }
    }

    fn finish(self) {
        let Reading { file, inquiry, facts, .. } = self.reading;
        let mut docket = Docket::new(file, inquiry);
        for (mention, passage, assertion, anchor) in self.claims {
            let id = docket.add(passage, &assertion, Some(anchor));
            if let Some(Lookup::Absent(absence)) = mention.map(|at| &mut facts.mentions[at].lookup)
            {
                absence.claim = Some(Claim::Code(id));
            }
        }
        facts.code = Some(docket.finish()).filter(|it| !it.claims.is_empty()).unwrap_or_default();
    }

    /// What the tree has of the file or the owner that a name which is gone is put in.
    fn evidence(&mut self, candidate: &Candidate) -> Result<Evidence, Reason> {
        let Candidate { symbol, placement, .. } = candidate;
        if is_built_in(symbol.last) {
            return Err("a language or a runtime has it");
        }
        let owners = self.owners_of(symbol);
        let is_ours = symbol.qualifiers.is_empty() || !owners.is_empty();
        let home = is_ours.then(|| self.home(candidate)).flatten();
        let is_imported = |head: &&str| {
            glance::lines_with(self.reading.file.text, head)
                .any(|it| it.contains("import ") && it.trim_end().ends_with(&format!(" {head}")))
        };
        match () {
            _ if is_ours
                && home.is_none()
                && placement.as_ref().is_some_and(|it| it.is_of_a_file()) =>
            {
                Err("the file that it is put in is not here either")
            }
            _ if !is_ours
                && (symbol.qualifiers.len() > 1 || symbol.qualifiers.iter().any(is_imported)) =>
            {
                Err("it is a part of another package")
            }
            _ => Ok(Evidence { is_owned: self.is_owned(candidate, &owners), owners, home }),
        }
    }
}

struct Evidence {
    home: Option<Home>,
    /// The files of the type or the module that it is qualified with.
    owners: Vec<Name>,
    /// That qualifier can mean no namesake.
    is_owned: bool,
}

fn add_evidence(
    reading: &mut Reading,
    absence: &mut Absence,
    anchor: &mut Anchor,
    candidate: &Candidate,
    evidence: Evidence,
) -> Result<(), Reason> {
    let (Candidate { symbol, is_marked, .. }, Evidence { home, owners, is_owned }) =
        (candidate, evidence);
    let (name, is_compound, is_type) =
        (symbol.last, symbol.is_compound(), is_capitalised(symbol.last));
    let is_telling = |it: &Home| it.files.len() == 1 || *is_marked || is_type;
    let home = home.filter(is_telling);
    let is_housed = home.as_ref().is_some_and(|it| it.tie >= Tie::In);
    note_stand_in(absence, name);
    absence.cue(
        Class::ReadersOwn,
        Force::Direct,
        "a sample of the page declares it",
        !is_housed && is_shown(reading, name),
    );
    absence.cue(
        Class::Example,
        Force::Hint,
        "a sample of the page uses it, and takes it from nowhere",
        is_used_bare(reading, name),
    );
    if absence.is_moot() {
        return Ok(());
    }
    let is_loose = owners.is_empty() && !is_housed;
    // Every dependency has a `ServerOptions`, and code may pass one without naming it.
    if is_loose
        && matches!(spelling::words(name)[..], [_, "Options" | "Config" | "Settings" | "Params" | "Props"] if is_type)
    {
        return Err("a dependency may well have such a type");
    }
    let dependency = is_loose.then(|| dependency_around(reading, candidate)).flatten();
    absence.cues.extend(dependency.map(|it| Cue::new(Class::Foreign, Force::Hint, it)));
    // Bindings and serialisers spell a name in another case.
    let is_respelt = is_loose && presence::is_respelt(reading.inquiry, name);
    if is_respelt && symbol.arguments.is_none() {
        return Err("the code has it in another case");
    }
    if is_loose && is_made_from_its_row(reading, candidate) {
        return Err("it may be made from the name beside it");
    }
    let is_stray = !symbol.qualifiers.is_empty() && owners.is_empty();
    absence.sign(Sign::Marked, !is_stray && (*is_marked || is_type && !owners.is_empty()));
    absence.sign(
        Sign::Distinctive,
        symbol.qualifiers.is_empty()
            && is_compound
            && !is_respelt
            && (*is_marked || is_type && !name.contains('_')),
    );
    absence.sign(Sign::Beside, home.is_some());
    absence.owner = match &home {
        Some(home) if is_housed => Some(home.path.clone()),
        _ => symbol.qualifiers.last().filter(|_| is_owned).map(|&it| it.into()),
    };

    let page = reading.file.text;
    let mut find = |among| {
        lookalike::find(reading.inquiry, name, &among, |it| {
            glance::occurrences(page, it).next().is_some()
        })
    };
    let mut lookalike = home.and_then(|it| find(Among::Files(it.files)));
    if lookalike.is_none() && !owners.is_empty() {
        lookalike = find(Among::Files(owners));
    } else if lookalike.is_none() && (is_compound || !is_stray) {
        absence.signs.retain(|&it| it != Sign::Beside || symbol.arguments.is_some());
        lookalike = find(Among::Product(reading.file.standing.scope.clone()));
    }
    let lookalike = lookalike
        .filter(|it| it.like.likeness != spelling::Likeness::Restyled || absence.owner.is_some());
    absence.near = lookalike.as_ref().map(|it| near(it.like.clone(), None));
    anchor.lookalike = lookalike.filter(|it| it.like.is_likely);
    // A type may have members from elsewhere.
    anchor.needs_type = !is_housed
        && absence.removal.is_none()
        && anchor.lookalike.is_none()
        && absence.owner.as_deref().is_some_and(|it| it.starts_with(char::is_uppercase));
    Ok(())
}

/// Whether the code has a name of its row in another style, of which it only leaves words out.
fn is_made_from_its_row(reading: &mut Reading, candidate: &Candidate) -> bool {
    let (name, passages) = (candidate.symbol.last, reading.passages);
    let cells = passages.row_of(candidate.passage);
    let mut others = cells.flat_map(|it| it.code.iter().map(|code| &it.text[code.clone()]));
    others.any(|other| {
        let mut theirs = spelling::words(other).into_iter();
        spelling::in_the_style_of(name, other) != other
            && spelling::words(name)
                .iter()
                .all(|word| theirs.any(|it| it.eq_ignore_ascii_case(word)))
            && !presence::is_gone(reading.inquiry, other)
    })
}

/// A dependency that the header of its column speaks of.
fn dependency_around(reading: &mut Reading, candidate: &Candidate) -> Option<Name> {
    let header = reading.passages.header_of(candidate.passage)?;
    let packages = Package::all_in(&reading.project.folder, reading.inquiry);
    let mut names = packages.iter().flat_map(|it| &it.manifest.dependencies).map(|it| &it.name);
    names.find(|name| header.split([' ', '`']).any(|it| it.eq_ignore_ascii_case(name))).cloned()
}

pub(super) fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// Whether one of the page's own code blocks declares the name, or has it as a variable.
pub(super) fn is_shown(reading: &Reading, name: &str) -> bool {
    let lines = reading.passages.fences.iter().flat_map(|fence| &fence.lines);
    lines.map(|line| reading.file.lines.slice(line.clone())).any(|line| {
        let is_bound = |at: usize| line[at + name.len()..].trim_start().starts_with(['=', ':']);
        // `const [result, retry] = useQuery()`
        let is_unpacked = |at: usize| line[..at].contains("const [") && line[at..].contains("] =");
        let is_variable = |at: usize| {
            name.starts_with(char::is_lowercase)
                && !line[..at].ends_with('.')
                && line[at + name.len()..].starts_with('.')
        };
        glance::occurrences(line, name).any(|at| {
            is_bound(at) && !line[at + name.len()..].starts_with("::")
                || is_variable(at)
                || is_unpacked(at)
                || glance::declares(line.trim(), name)
        })
    })
}

/// Whether the page's samples have it only unqualified, and never import it.
fn is_used_bare(reading: &Reading, name: &str) -> bool {
    let lines = reading
        .passages
        .fences
        .iter()
        .flat_map(|fence| &fence.lines)
        .map(|it| reading.file.lines.slice(it.clone()));
    let mut uses =
        lines.flat_map(|line| glance::occurrences(line, name).map(move |at| (line, at))).peekable();
    uses.peek().is_some()
        && uses.all(|(line, at)| {
            line[at + name.len()..].starts_with('(') && !line[..at].ends_with(['.', ':'])
        })
}

/// Whether a language, its runtime or an agent has this name, or it is only the start of names.
pub(super) fn is_built_in(name: &str) -> bool {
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
    BUILT_IN.contains(&name)
        || ["HTML", "SVG", "DOM", "mcp__"].iter().any(|it| name.starts_with(it))
        || name.ends_with('_') && !name.starts_with('_')
        || inherence(name) != Inherence::None
}

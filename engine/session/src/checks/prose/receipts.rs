//! Two aligned assertions as formulas, with each assumption that joins them.

use entailer_facts::assertion::{Amount, Assertion, Mode, Part, Said, Stance, Word};
use entailer_logic::{Comparison, Digest, Formula, Grade, Name, Quantifier, Term};
use entailer_report::{
    Case, Check, DictionaryEntry, Evidence, Finding, FindingName, Formalized, Role, Severity, Site,
};

use super::alignment::{Bond, Join};

pub(super) struct Conflict {
    sides: [Formula; 2],
    /// Each in English, and as a formula.
    assumptions: Vec<(String, Formula)>,
    /// Neither has a word that the other lacks, so neither can be meant as an exception to the other.
    is_whole: bool,
}

/// That of which one assertion says yes and the other no.
#[derive(Clone, Copy)]
pub(super) enum Pivot<'a> {
    Mode(Mode),
    Same(Join<'a>),
    Opposite(Join<'a>),
    /// Two names in the one place.
    Rival(&'a Word, &'a Word),
}

impl<'a> Pivot<'a> {
    pub fn words(self) -> Option<[&'a Word; 2]> {
        match self {
            Self::Mode(_) => None,
            Self::Same(it) | Self::Opposite(it) => Some([it.word, it.other]),
            Self::Rival(a, b) => Some([a, b]),
        }
    }
}

/// That the case at hand is of this word.
fn atom(lemma: &str) -> Formula {
    let mut letters = lemma.chars();
    let name = String::from_iter(
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters.filter(|it| *it != '`')),
    );
    Formula::Atom(name.into(), vec![Term::Variable("x".into())])
}

fn all<'a>(words: impl IntoIterator<Item = &'a Word>) -> Formula {
    let mut atoms = Vec::new();
    for it in words.into_iter().map(|it| atom(&it.lemma)) {
        atoms.extend((!atoms.contains(&it)).then_some(it));
    }
    Formula::all(atoms)
}

fn rule(condition: Formula, consequence: Formula) -> Formula {
    Formula::quantified(Quantifier::All, "x", condition.implies(consequence))
}

/// A case of `assertion`, with whatever its surroundings were needed for.
fn instance(
    assertion: &Assertion,
    joins: &[Join],
    without: Option<&Word>,
    stance: Formula,
) -> Formula {
    let words = assertion.essentials().chain(joins.iter().map(|it| it.other));
    let words = words.filter(|it| without.is_none_or(|pivot| pivot.lemma != it.lemma));
    Formula::quantified(
        Quantifier::Some,
        "x",
        Formula::all([all(words).conjuncts(), &[stance]].concat()),
    )
}

fn name<'a>(words: impl IntoIterator<Item = &'a Word>) -> String {
    Vec::from_iter(words.into_iter().map(|it| it.lemma.replace('`', ""))).join(" ")
}

fn english(Join { word, other, bond, .. }: &Join) -> Option<String> {
    let (word, other) = (&word.lemma, &other.lemma);
    Some(match bond {
        Bond::Identical => return None,
        Bond::Synonym => format!("“{other}” means “{word}”, by the thesaurus"),
        Bond::Kind => format!("“{other}” is a kind of “{word}”, by the thesaurus"),
        Bond::Opposite => format!("“{other}” is the opposite of “{word}”"),
        Bond::Abbreviation => format!("“{other}” stands for “{word}”"),
    })
}

fn bridges(joins: &[Join]) -> Vec<(String, Formula)> {
    let bridge = |it: &Join| {
        Some((
            english(it)?,
            Formula::quantified(
                Quantifier::All,
                "x",
                atom(&it.other.lemma).iff(atom(&it.word.lemma)),
            ),
        ))
    };
    joins.iter().filter_map(bridge).collect()
}

/// That two names are of one thing, since their words are joined so.
fn identity([a, b]: [&Term; 2], joins: &[Join]) -> Option<(String, Formula)> {
    let reasons = String::from_iter(joins.iter().filter_map(english).map(|it| format!("; {it}")));
    (a != b).then(|| {
        (format!("{a} is {b}{reasons}"), Formula::compare(Comparison::Equal, a.clone(), b.clone()))
    })
}

pub(super) fn polar(
    holds: bool,
    (b, other_holds): (&Assertion, bool),
    joins: &[Join],
    pivot: Pivot,
    is_whole: bool,
) -> Conflict {
    let mut assumptions = bridges(joins);
    let words = pivot.words();
    let [ours, theirs] = match (words, pivot) {
        (Some(words), _) => words.map(|it| atom(&it.lemma)),
        (None, Pivot::Mode(Mode::Required)) => [(); 2].map(|()| atom("is-required")),
        (None, _) => [(); 2].map(|()| atom("is-allowed")),
    };
    let excludes = rule(theirs.clone(), ours.clone().negated());
    assumptions.extend(match pivot {
        Pivot::Opposite(join) => english(&join).map(|it| (it, excludes)),
        Pivot::Rival(a, b) => Some((format!("“{}” is not “{}”", b.lemma, a.lemma), excludes)),
        Pivot::Mode(_) | Pivot::Same(_) => None,
    });
    let topic = joins
        .iter()
        .map(|it| it.word)
        .filter(|it| words.is_none_or(|pivot| pivot[0].lemma != it.lemma));
    let sides = [
        rule(all(topic), ours.signed(holds)),
        instance(b, joins, words.map(|it| it[1]), theirs.signed(other_holds)),
    ];
    Conflict { sides, assumptions, is_whole }
}

pub(super) fn reserved([a, b]: [&Assertion; 2], joins: &[Join], agent: &[&Word]) -> Conflict {
    let (role, allowed) =
        (Vec::from_iter(a.essentials().filter(|it| it.part == Part::Reserved)), atom("is-allowed"));
    let act = Formula::all(
        [all(joins.iter().map(|it| it.word)).conjuncts(), std::slice::from_ref(&allowed)].concat(),
    );
    let apart = format!(
        "“{}” and “{}” are different roles, since no page joins them",
        name(agent.iter().copied()),
        name(role.iter().copied())
    );
    let mut assumptions = bridges(joins);
    assumptions
        .push((apart, rule(all(agent.iter().copied()), all(role.iter().copied()).negated())));
    Conflict {
        sides: [rule(act, all(role)), instance(b, joins, None, allowed)],
        assumptions,
        is_whole: false,
    }
}

pub(super) fn amounts(
    sides: [(&Assertion, &Amount); 2],
    joins: &[Join],
    is_whole: bool,
) -> Conflict {
    // Two caps each say what the cap is. Against an exact value, one only bounds it.
    let is_limit = sides[0].1.bound == sides[1].1.bound;
    let terms = sides.map(|(assertion, amount)| {
        let limit = match amount.bound {
            Comparison::AtMost if is_limit => "greatest ",
            Comparison::AtLeast if is_limit => "least ",
            _ => "",
        };
        let unit =
            if amount.unit.is_empty() { String::new() } else { format!(" in {}", amount.unit) };
        Term::constant(format!(
            "{limit}{}({}){unit}",
            amount.measure.name(),
            name(assertion.essentials())
        ))
    });
    let formula = |at: usize| {
        let Amount { bound, range: [least, most], .. } = sides[at].1;
        let compare = |how, value: &_| {
            Formula::compare(how, terms[at].clone(), Term::literal(Clone::clone(value)))
        };
        match bound {
            Comparison::AtMost if !is_limit => compare(Comparison::AtMost, most),
            Comparison::AtLeast if !is_limit => compare(Comparison::AtLeast, least),
            _ if least == most => compare(Comparison::Equal, least),
            _ => Formula::all([
                compare(Comparison::AtLeast, least),
                compare(Comparison::AtMost, most),
            ]),
        }
    };
    Conflict {
        sides: [formula(0), formula(1)],
        assumptions: identity(terms.each_ref(), joins).into_iter().collect(),
        is_whole,
    }
}

pub(super) fn order(sides: [&Assertion; 2], joins: &[Vec<Join>; 2]) -> Conflict {
    let [[first, second], [third, fourth]] = sides.map(|side| {
        [false, true].map(|is_later| {
            Term::constant(name(side.essentials().filter(|it| it.is_later == is_later)))
        })
    });
    let before = |a: &Term, b: &Term| Formula::Atom("Before".into(), vec![a.clone(), b.clone()]);
    let (x, y) = (Term::Variable("x".into()), Term::Variable("y".into()));
    let one_way =
        Formula::quantified(Quantifier::All, "y", before(&x, &y).implies(before(&y, &x).negated()));
    let mut assumptions = vec![(
        "nothing comes both before and after another thing".to_owned(),
        Formula::quantified(Quantifier::All, "x", one_way),
    )];
    assumptions.extend(
        [identity([&first, &fourth], &joins[0]), identity([&second, &third], &joins[1])]
            .into_iter()
            .flatten(),
    );
    Conflict {
        sides: [before(&first, &second), before(&third, &fourth)],
        assumptions,
        is_whole: false,
    }
}

impl Conflict {
    pub fn formulas(&self) -> Vec<Formula> {
        self.sides.iter().chain(self.assumptions.iter().map(|it| &it.1)).cloned().collect()
    }

    /// `None` if the places show that the two are cases, or a rule and its exception.
    pub fn case(&self, places: [Vec<(&Name, &Said)>; 2]) -> Option<Case> {
        let meet = |(page, a): &(&Name, &Said), (other, b): &(&Name, &Said)| {
            // Under two headings of a page they may be cases, and in one section a rule and its exception.
            let is_at_the_top =
                [a, b].iter().any(|it| it.assertion.of(Part::Heading).next().is_none());
            let is_reserved = a.assertion.stance == Stance::Only;
            page != other
                || if a.section == b.section {
                    self.is_whole && a.span != b.span
                } else {
                    let is_a_row = |it: &&Said| matches!(&it.assertion.stance, Stance::Amount(it) if it.is_tabular);
                    is_at_the_top
                        && (self.is_whole || is_reserved)
                        && ![*a, *b].iter().any(is_a_row)
                }
        };
        let first =
            places[0].iter().find_map(|a| Some([a, places[1].iter().find(|b| meet(a, b))?]))?;
        let site = |(uri, said): &(&Name, &Said)| Site::new((*uri).clone(), said.span);
        let identity = Digest::default().with_set(self.sides.iter().map(Formula::digest));
        let [one, other] = first.map(|it| it.1.text.trim_end_matches('.'));
        let why = format!("“{one}” and “{other}” cannot both be true");
        let mut finding = Finding::new(
            FindingName::Contradiction,
            Severity::Blocker,
            identity,
            why,
            site(first[0]),
        )
        .of_check(Check::Prose);
        let noted = places
            .iter()
            .zip(&self.sides)
            .flat_map(|(all, formula)| all.iter().map(|it| site(it).noted(formula.to_string())));
        finding.sites = noted.collect();
        finding.signature =
            Vec::from_iter(self.formulas().iter().map(Formula::to_string)).join("; ");
        finding.notes = self.assumptions.iter().map(|it| format!("assumed: {}", it.0)).collect();

        let receipt = |english: String, formula: &Formula, source| {
            let entry = Formalized::new(
                formula.digest().to_string(),
                english,
                formula.clone(),
                Role::Premise,
                Grade::Read,
            );
            Formalized { source, ..entry }
        };
        let said = first
            .iter()
            .zip(&self.sides)
            .map(|(it, formula)| receipt(it.1.text.to_string(), formula, Some(site(it))));
        let receipts = said
            .chain(
                self.assumptions
                    .iter()
                    .map(|(english, formula)| receipt(english.clone(), formula, None)),
            )
            .collect();
        let mut dictionary = Vec::new();
        for formula in self.formulas() {
            formula.mentions(&mut |it| {
                dictionary.push(DictionaryEntry {
                    symbol: it.name.clone(),
                    gloss: format!("as the sentences have “{}”", it.name.to_lowercase()),
                })
            });
        }
        let finding = finding.graded(Grade::Read, Some(site(first[0])), Grade::Read);
        Some(Case { finding, evidence: Evidence::Refutable { receipts, dictionary } })
    }
}

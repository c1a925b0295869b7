//! Whether two assertions are about the same thing, and take stances that may exclude each other.
//!
//! A word that only one of them has may be what sets their cases apart. So a general statement must
//! be matched in full, and two particular ones must match each other.

use entailer_facts::assertion::{
    Amount, Assertion, Class, Measure, Mode, Part, Reach, Stance, Word,
};

use super::alignment::{Alignment, Bond, Join, Terms, phrase};
use super::receipts::{self, Conflict, Pivot};

const ANY: &dyn Fn(&Word) -> bool = &|_| true;

pub(super) fn between(a: &Assertion, b: &Assertion, terms: &Terms) -> Option<Conflict> {
    let pair = Pair { a, b, terms };
    (!pair.are_of_different_things()).then_some(())?;
    match (&a.stance, &b.stance) {
        (Stance::Amount(x), Stance::Amount(y)) => pair.amounts(x, y),
        (&Stance::Polar(mode, holds), &Stance::Polar(_, other)) => pair.polar(mode, holds, other),
        (Stance::Only, Stance::Polar(..)) => pair.reserved(),
        (Stance::Order, Stance::Order) => pair.order(),
        _ => None,
    }
}

struct Pair<'a> {
    a: &'a Assertion,
    b: &'a Assertion,
    terms: &'a Terms<'a>,
}

impl<'a> Pair<'a> {
    /// `None` unless the first way is promising, which it seldom is.
    fn both_ways(&self, is_promising: impl Fn(&Alignment) -> bool) -> Option<[Alignment<'a>; 2]> {
        let align = |own, other| Alignment::of(own, other, self.terms, [ANY, ANY]);
        Some([Some(align(self.a, self.b)).filter(is_promising)?, align(self.b, self.a)])
    }

    /// Whether their headings name things, such as two providers, that the other knows nothing of.
    fn are_of_different_things(&self) -> bool {
        let has_own = |own: &Assertion, other: &Assertion, part| {
            own.of(part)
                .any(|name| name.is_name() && other.words.iter().all(|it| it.lemma != name.lemma))
        };
        let (a, b) = (self.a, self.b);
        // A title may have the product's name, so two must be alike but for their names.
        let common =
            |it: &'a Assertion| it.of(Part::Title).filter(|it| !it.is_name()).map(|it| &it.lemma);
        let are_of_a_series =
            common(a).eq(common(b)) && has_own(a, b, Part::Title) && has_own(b, a, Part::Title);
        has_own(a, b, Part::Heading)
            || has_own(b, a, Part::Heading)
            || are_of_a_series
            || self.are_on_one_form()
    }

    /// Whether the pages fill in one form for two things: "Updates" in "Code version source", and
    /// in "Regex version source".
    fn are_on_one_form(&self) -> bool {
        let lemmas = |it: &'a Assertion, part| it.of(part).map(|it| &it.lemma);
        let (a, b) = (self.a, self.b);
        let [first, second] = [a, b].map(|it| lemmas(it, Part::Title));
        a.of(Part::Heading).next().is_some()
            && lemmas(a, Part::Heading).eq(lemmas(b, Part::Heading))
            && first.clone().count() > 2
            && first.clone().next() != second.clone().next()
            && first.skip(1).eq(second.skip(1))
    }

    /// Whether their verbs agree, where either has a light one.
    fn act_alike(&self, alignments: &[Alignment; 2]) -> bool {
        let is_unmatched = |own: &Assertion, other: &Assertion, alignment: &Alignment| {
            let is_light =
                other.of(Part::Action).any(|it| it.class == Class::Light && it.lemma != "use");
            is_light
                && own.of(Part::Action).any(|it| it.class != Class::Light && !alignment.has(it))
        };
        !is_unmatched(self.b, self.a, &alignments[1])
    }

    fn amounts(&self, x: &Amount, y: &Amount) -> Option<Conflict> {
        let differ = x.facet.is_some() && y.facet.is_some() && x.facet != y.facet;
        (x.unit == y.unit && !differ && !(x.is_tabular && y.is_tabular)).then_some(())?;
        let is_promising = |it: &Alignment| {
            it.rest.iter().filter(|it| it.part != Part::Unit).count() <= it.joins.len()
        };
        let mut sides = self.both_ways(is_promising)?;
        // Members and players are counted alike.
        if self.a.of(Part::Unit).chain(self.b.of(Part::Unit)).all(|it| it.is_person) {
            sides.iter_mut().for_each(|side| side.rest.retain(|it| it.part != Part::Unit));
        }
        // A word by itself may be incidental, unless the other has something else in its place.
        let is_incidental = |word: &Word, own: &Assertion, side: &Alignment, other: &Alignment| {
            let stands_apart = phrase(word, own).all(|it| !side.has(it)) && !word.is_name();
            let is_subject = |it: &Word| matches!(it.part, Part::Agent | Part::Theme);
            let is_a_time = matches!(
                x.measure,
                Measure::Duration | Measure::Delay | Measure::Notice | Measure::Interval
            );
            stands_apart
                && match word.part {
                    Part::Adjunct => other.rest.iter().all(|it| it.part != Part::Adjunct),
                    Part::Agent => !other.rest.iter().any(|it| is_subject(it)),
                    Part::Action => {
                        !is_a_time && other.rest.iter().all(|it| it.part != Part::Action)
                    }
                    _ => false,
                }
        };
        let [ours, theirs] = &sides;
        let is_whole = ours.rest.is_empty() && theirs.rest.is_empty();
        let is_near = ours.strength() >= 2.max(ours.rest.len()).max(theirs.rest.len())
            && ours.rest.iter().all(|it| is_incidental(it, self.a, ours, theirs))
            && theirs.rest.iter().all(|it| is_incidental(it, self.b, theirs, ours));
        let names_a_thing = ours.joins.iter().any(|it| {
            it.other.is_essential()
                && [it.word, it.other].iter().all(|it| !matches!(it.part, Part::Unit | Part::Limit))
                && [it.word, it.other]
                    .iter()
                    .any(|it| matches!(it.part, Part::Agent | Part::Theme | Part::Quality))
        });
        ((is_whole || is_near) && names_a_thing && ours.is_plain())
            .then(|| receipts::amounts([(self.a, x), (self.b, y)], &ours.joins, is_whole))
    }

    fn polar(&self, mode: Mode, holds: bool, other_holds: bool) -> Option<Conflict> {
        let (a, b) = (self.a, self.b);
        // One word may be the pivot.
        let is_promising = |it: &Alignment| {
            let mut rest = it.rest.iter().filter(|it| it.part != Part::Limit);
            rest.next().is_none_or(|first| rest.all(|it| it == first))
        };
        let mut sides = self.both_ways(is_promising)?;
        let pivot = match holds == other_holds {
            true => self.rivals(&mut sides)?,
            false if mode == Mode::Fact => {
                let said = |it: &&Join| {
                    matches!(it.word.part, Part::Action | Part::Quality) && it.other.is_essential()
                };
                let join = sides[0]
                    .joins
                    .iter()
                    .rfind(said)
                    .or(sides[0].joins.iter().rfind(|it| it.word.part == Part::Theme))?;
                Pivot::Same(*join)
            }
            false => Pivot::Mode(mode),
        };
        // "On every account" sets no case apart from a sentence that names none.
        if a.reach == Reach::All && mode == Mode::Required && b.of(Part::Limit).next().is_none() {
            sides[0].rest.retain(|it| it.part != Part::Limit);
        }
        let [ours, theirs] = &sides;
        (ours.rest.is_empty()
            && ours.strength() + usize::from(holds == other_holds) >= 2
            && ours.is_plain()
            && !ours.is_crossed()
            && self.act_alike(&sides))
        .then_some(())?;
        // Whoever is named to act must act in both.
        let acts_elsewhere = |it: &Join| {
            it.word.part == Part::Agent
                && it.word.is_person
                && it.other.part != Part::Agent
                && b.of(Part::Agent).any(|it| it.is_person && !theirs.has(it))
        };
        // A condition of the second is nothing that it asserts.
        let is_central =
            |it: &Word| matches!(it.part, Part::Agent | Part::Theme | Part::Action | Part::Quality);
        let is_displaced = |it: &Join| match it.word.part {
            Part::Action | Part::Quality => !matches!(it.other.part, Part::Action | Part::Quality),
            _ => {
                is_central(it.word)
                    && it.is_head
                    && !is_central(it.other)
                    && it.other.is_essential()
            }
        };
        // What reads is not what is read.
        let shares_verb = ours
            .joins
            .iter()
            .any(|it| it.word.part == Part::Action && it.other.part == Part::Action);
        let is_turned = |it: &Join| {
            shares_verb
                && (it.word.part, it.other.part) == (Part::Theme, Part::Agent)
                && b.of(Part::Theme).all(|it| !theirs.has(it))
        };
        let is_only_a_condition =
            |it: &Join| it.word.part == Part::Theme && it.other.part == Part::Limit;
        let is_supposed = |it: &Join| {
            is_only_a_condition(it) || mode == Mode::Fact && (is_displaced(it) || is_turned(it))
        };
        (!ours.joins.iter().any(|it| acts_elsewhere(it) || is_supposed(it))).then_some(())?;
        let is_whole = theirs.rest.is_empty();
        // "Not encrypted by the client" does not say "not encrypted".
        let subject = b.words.first().map(|it| it.part);
        let is_weaker = !other_holds
            && mode == Mode::Fact
            && theirs.rest.iter().any(|it| Some(it.part) != subject);
        let is_instance = a.reach == Reach::All && !is_weaker;
        // Two words are too few to know a thing by, unless they are plainly opposed.
        let is_slight = mode == Mode::Fact
            && ours.strength() < 3
            && a.reach != Reach::All
            && !matches!(pivot, Pivot::Opposite(_));
        (is_instance || is_whole && a.reach == Reach::Usual && b.reach != Reach::Some && !is_slight)
            .then(|| {
                // A page that says a thing and its denial in the same words is going through cases.
                let is_whole = is_whole && !matches!(pivot, Pivot::Same(_));
                receipts::polar(holds, (b, other_holds), &ours.joins, pivot, is_whole)
            })
    }

    /// Takes out the one word in which two statements exclude each other: an opposite, or another name.
    fn rivals(&self, [ours, theirs]: &mut [Alignment<'a>; 2]) -> Option<Pivot<'a>> {
        let is_said = |it: &Word| matches!(it.part, Part::Quality | Part::Action);
        let word = *ours.rest.iter().find(|it| is_said(it) || it.class == Class::Name)?;
        let opposite = theirs
            .rest
            .iter()
            .find(|it| is_said(it) && is_said(word) && self.terms.are(Bond::Opposite, word, it));
        let pivot = match opposite {
            // To add a thing and to remove it are no two states of it.
            Some(other)
                if [self.a, self.b].iter().all(|it| it.of(Part::Agent).next().is_none()) =>
            {
                Pivot::Opposite(Join { word, other, bond: Bond::Opposite, is_head: true })
            }
            _ => {
                let is_a_value = |it: &Word| it.class == Class::Name && it.part == Part::Adjunct;
                let has_one =
                    |it: &Assertion| it.essentials().filter(|it| is_a_value(it)).count() == 1;
                let shares_verb = ours
                    .joins
                    .iter()
                    .any(|it| it.word.part == Part::Action && it.other.part == Part::Action);
                (self.a.reach == Reach::All
                    && is_a_value(word)
                    && shares_verb
                    && has_one(self.a)
                    && has_one(self.b))
                .then_some(())?;
                Pivot::Rival(word, theirs.rest.iter().find(|it| is_a_value(it))?)
            }
        };
        let other = pivot.words()?[1];
        ours.rest.retain(|it| *it != word);
        theirs.rest.retain(|it| *it != other);
        Some(pivot)
    }

    fn reserved(&self) -> Option<Conflict> {
        let (a, b) = (self.a, self.b);
        let ours = Alignment::of(
            a,
            b,
            self.terms,
            [&|it| it.part != Part::Reserved, &|it| it.part != Part::Agent || !it.is_person],
        );
        let role = Alignment::of(
            a,
            b,
            self.terms,
            [&|it| it.part == Part::Reserved, &|it| it.part != Part::Aside],
        );
        let sides = [ours, Alignment::of(b, a, self.terms, [ANY, ANY])];
        let is_shared = |word: &&Word| {
            word.class == Class::Light
                && b.words.iter().any(|it| it.lemma == word.lemma && it.part == word.part)
        };
        // What is reserved, with no word of what for, is reserved for use.
        let is_for_use =
            a.of(Part::Action).next().is_none() && b.of(Part::Action).any(|it| it.lemma == "use");
        let strength = sides[0].strength()
            + usize::from(
                sides[0].strength() > 0 && (is_for_use || a.words.iter().any(|it| is_shared(&it))),
            );
        (sides[0].rest.is_empty()
            && !role.rest.is_empty()
            && strength >= 2
            && self.act_alike(&sides))
        .then_some(())?;
        let head = b.of(Part::Agent).find(|it| it.is_person)?;
        let agent = Vec::from_iter(phrase(head, b));
        // Whoever has the one role may well be called by the other's name.
        let is_joined = |own: &Word| {
            a.of(Part::Reserved).filter(|it| it.is_essential()).any(|it| {
                self.terms.joins_roles(own, it)
                    || self.terms.are(Bond::Kind, own, it)
                    || it.lemma.starts_with(&*own.lemma)
                    || own.lemma.starts_with(&*it.lemma)
            })
        };
        let is_anyone = b.reach != Reach::All
            && matches!(agent[..], [it] if ["user", "person", "customer"].contains(&&*it.lemma));
        (!agent.is_empty() && !is_anyone && !agent.iter().any(|it| is_joined(it)))
            .then(|| receipts::reserved([a, b], &sides[0].joins, &agent))
    }

    fn order(&self) -> Option<Conflict> {
        let is_later: &dyn Fn(&Word) -> bool = &|it| it.is_essential() && it.is_later;
        let is_earlier: &dyn Fn(&Word) -> bool = &|it| it.is_essential() && !it.is_later;
        let step = |own, other| {
            let ours = Alignment::of(self.a, self.b, self.terms, [own, other]);
            let theirs = Alignment::of(self.b, self.a, self.terms, [other, own]);
            // What both steps of a sentence have tells neither from the other.
            let is_telling = |it: &Join| {
                it.bond != Bond::Kind
                    && it.word.part != Part::Limit
                    && it.other.part != Part::Limit
                    && [(it.word, self.a), (it.other, self.b)].iter().all(|(word, of)| {
                        of.essentials()
                            .all(|it| it.lemma != word.lemma || is_later(it) == is_later(word))
                    })
            };
            let narrows = |side: &Alignment, of| {
                side.rest.iter().any(|it| phrase(it, of).any(|it| side.has(it)))
            };
            let is_contrasted = narrows(&ours, self.a) && narrows(&theirs, self.b)
                || ours.rest.iter().chain(&theirs.rest).any(|it| it.class == Class::Code);
            let is_whole = ours.rest.is_empty() || theirs.rest.is_empty() || ours.strength() >= 2;
            // People have many verbs for one step, so the thing that it acts on may have to do.
            let is_alike = [&ours, &theirs]
                .iter()
                .any(|side| side.rest.iter().all(|it| it.part == Part::Action));
            ((is_whole || is_alike) && !is_contrasted && ours.joins.iter().any(is_telling))
                .then_some((ours.joins, is_whole))
        };
        let ((first, is_whole), (second, is_whole_too)) =
            (step(is_earlier, is_later)?, step(is_later, is_earlier)?);
        let joins = (is_whole || is_whole_too).then_some([first, second])?;
        Some(receipts::order([self.a, self.b], &joins))
    }
}

//! What a stale mention claims and what the tree answers, for the kernel to set against each other.

use entailer_facts::Facts;
use entailer_facts::code::{self, CodeFacts};
use entailer_facts::mention::{Absence, Claim, Mention};
use entailer_logic::{Content, Grade, Name, Statement};
use rustc_hash::FxHashMap;

/// Each mention comes with the tie by which it is stale, if it is.
pub(super) fn add<'m>(
    mentions: impl Iterator<Item = (&'m Mention, Option<&'m Name>)>,
    facts: &mut Facts,
) {
    let mut about_code = FxHashMap::<_, Vec<_>>::default();
    for (mention, tie) in mentions {
        let Some(absence) = mention.absence() else { continue };
        match (&absence.claim, tie) {
            (Some(Claim::Code(id)), _) => {
                about_code.entry(id).or_default().extend(tie.map(|it| (it, mention, absence)))
            }
            (_, Some(_)) => {
                facts.document.statements.extend(sides(mention, absence).into_iter().flatten())
            }
            (_, None) => {}
        }
    }
    if about_code.is_empty() {
        return;
    }
    facts
        .code
        .claims
        .retain_mut(|claim| about_code.get(&claim.id).is_none_or(|it| anchor(claim, it)));
    if facts.code.claims.is_empty() {
        facts.code = CodeFacts::default();
    }
}

/// Gives a claim about code its stale mentions, and returns whether there are any.
fn anchor(claim: &mut code::Claim, stale: &[(&Name, &Mention, &Absence)]) -> bool {
    let Some(&(tie, mention, absence)) = stale.first() else { return false };
    if !claim.span.touches((mention.span.line, mention.span.column)) {
        claim.span = mention.span;
    }
    claim.anchor = Some(words(tie, absence).into());
    claim.echoes = stale[1..].iter().map(|it| it.1.span).collect();
    let subject = &mut claim.subject;
    if let Some(removal) =
        absence.removal.as_ref().filter(|_| subject.written.contains(&*mention.name))
    {
        subject.remark = removal.words.clone();
    }
    if let Some(near) = absence.near.as_ref().filter(|it| it.edit.is_some() && it.is_likely) {
        subject.lookalike =
            Some((subject.written.replace(&*mention.name, &near.name).into(), None));
        claim.edits = stale.iter().filter_map(|it| it.2.near.as_ref()?.edit.clone()).collect();
    }
    true
}

fn sides(mention: &Mention, absence: &Absence) -> Option<[Statement; 2]> {
    let Some(Claim::Atom { formula, scope, text, listing, advice }) = &absence.claim else {
        return None;
    };
    let (said, denied) = (Content::Fact(formula.clone()), Content::Fact(formula.clone().negated()));
    let mut claim = Statement::new(said, text.clone(), Some(mention.span), Grade::Read);
    if let Some(near) = absence.near.as_ref().filter(|near| near.is_likely) {
        claim = claim.suggesting(format!("did you mean `{}`?", near.name));
        claim = claim.replacing(near.edit.clone());
    } else if let Some(advice) = advice {
        claim = claim.suggesting(advice.clone());
    }
    claim.mark_as(mention.kind.check());
    let span = listing.as_ref().map(|(_, span)| *span);
    let answer = Statement::new(denied, absence.why.clone(), span, Grade::Stated);
    let answer = listing.iter().fold(answer, |answer, (uri, _)| answer.stated_in(uri.clone()));
    Some([claim, answer].map(|side| side.in_scope(scope.clone())))
}

/// A tie of `stale.dl`, as a sentence.
pub(super) fn words(tie: &str, absence: &Absence) -> String {
    match (tie, &absence.owner, &absence.near) {
        ("owner", Some(owner), _) => format!("it is said of `{owner}`, which is in the tree"),
        ("near", _, Some(near)) if near.is_likely => format!("the tree has `{}`", near.name),
        ("near", ..) => "the tree has a name somewhat like it".to_owned(),
        ("removed", ..) => "the tree had it when the page already named it".to_owned(),
        ("address", ..) => "it is a link".to_owned(),
        ("audience", ..) => "the page is about this repository".to_owned(),
        ("list", ..) => "the entries beside it are in the tree".to_owned(),
        ("page", ..) => "the page's other such names are in the tree".to_owned(),
        _ => "it is put in a folder or a manifest of the tree".to_owned(),
    }
}

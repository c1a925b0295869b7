//! Claims and facts as the input rows of the rules.

use entailer_datalog::{Row, row};
use entailer_facts::code::{Claim, CodeFacts, Fact, Fate, Id, Kind, Purpose, Trail, Usage};

/// A row, and the name of its relation.
type Input = (&'static str, Row);

pub(super) fn key(id: Id) -> i64 {
    id.0.cast_signed()
}

pub(super) fn of(code: &CodeFacts) -> impl Iterator<Item = Input> {
    code.claims.iter().flat_map(of_claim).chain(code.facts.iter().map(of_fact))
}

fn of_claim(claim: &Claim) -> Vec<Input> {
    let (id, predicate) = (key(claim.id), claim.predicate.as_ref());
    let (relation, object) =
        predicate.map_or(("exists", &claim.subject), |it| (it.relation.name(), &it.object));
    if let Some(Trail { lines, reach, has_moved }) = claim.trail {
        let [then, now] = lines.map(|it| it as i64);
        return vec![(
            "deed",
            row![id, claim.fate.verb(), then, now, reach as i64, i64::from(has_moved)],
        )];
    }
    let rows = [
        Some(("claim", row![id, relation, key(claim.subject.id), key(object.id)])),
        predicate.filter(|it| it.is_denied).map(|_| ("denied", row![id])),
        (claim.fate == Fate::Removed).then(|| ("denied", row![id])),
        (!claim.fate.leaves_it()).then(|| ("past", row![id])),
        claim.anchor.as_ref().map(|_| ("anchored", row![id])),
        claim.doubt.as_ref().map(|doubt| ("doubt", row![id, i64::from(doubt.is_total)])),
    ];
    rows.into_iter().flatten().collect()
}

#[rustfmt::skip]
fn of_fact(fact: &Fact) -> Input {
    use Fact::*;
    let k = |id: &Id| key(*id);
    match fact {
        Definition { id, name, kind, file } => ("definition", row![k(id), name, kind_name(*kind), file]),
        Parent { member, parent } => ("parent", row![k(member), k(parent)]),
        Owner { member, owner } => ("owner", row![k(member), k(owner)]),
        Yields { definition, value } => ("yields", row![k(definition), k(value)]),
        Partial { definition } => ("partial", row![k(definition)]),
        Module { id } => ("module", row![k(id)]),
        Part { module, file } => ("part", row![k(module), file]),
        Binding { module, name, value, reach } => ("binding", row![k(module), name, k(value), *reach as i64]),
        Star { module, source, least } => ("star", row![k(module), k(source), *least as i64]),
        Hidden { module, name } => ("hidden", row![k(module), name]),
        Base { id, subject, base, is_plain } => ("base", row![k(id), k(subject), k(base), i64::from(*is_plain)]),
        Unknown { reference } => ("unknown", row![k(reference)]),
        Is { reference, entity } => ("is", row![k(reference), k(entity)]),
        Either { reference, option } => ("either", row![k(reference), k(option)]),
        Free { reference, name } => ("free", row![k(reference), name]),
        Member { reference, of, name, least } => ("member", row![k(reference), k(of), name, *least as i64]),
        Instance { reference, of } => ("instance", row![k(reference), k(of)]),
        Result { reference, of } => ("result", row![k(reference), k(of)]),
        Inherited { reference, class } => ("inherited", row![k(reference), k(class)]),
        Site { id, body, usage, callee } => ("site", row![k(id), k(body), usage_name(*usage), k(callee)]),
        Read { body } => ("read", row![k(body)]),
        Import { id, file, source, item, purpose, written } => {
            ("import", row![k(id), file, k(source), k(item), purpose_name(*purpose), written])
        }
        Passes { reference, file } => ("passes", row![k(reference), file]),
        Spelt { mention, dotted, last } => ("spelt", row![k(mention), dotted, last]),
        Qualifier { mention, qualifier, is_standard } => {
            ("qualifier", row![k(mention), k(qualifier), i64::from(*is_standard)])
        }
        Present { mention } => ("present", row![k(mention)]),
        Region { mention, file } => ("region", row![k(mention), file]),
        Absent { mention } => ("absent", row![k(mention)]),
    }
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Function => "function",
        Kind::Class => "class",
        Kind::Struct => "struct",
        Kind::Interface => "interface",
        Kind::Protocol => "protocol",
        Kind::Alias => "alias",
        Kind::Variable => "variable",
        Kind::Field => "field",
        Kind::Variant => "variant",
        Kind::Module => "module",
        Kind::Macro => "macro",
    }
}

fn usage_name(usage: Usage) -> &'static str {
    match usage {
        Usage::Call => "call",
        Usage::Indexed => "indexed",
        Usage::Perhaps => "perhaps",
        Usage::Value => "value",
    }
}

fn purpose_name(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Use => "use",
        Purpose::Reexport => "reexport",
        Purpose::Declaration => "declaration",
    }
}

//! The JSON inputs: an argument, a claim set, and the claims of a prompt.

mod lower;
mod prompt;
mod shape;

use entailer_logic::{Grade, Link, LinkKind, Shape};
use entailer_report::{Band, FlattenedText, TranslationConfidence};
use schemars::{JsonSchema, Schema, schema_for};
use serde::Deserialize;
use serde::de::IgnoredAny;

pub use prompt::read_prompt;
use shape::{ArgumentId, EdgeConfidence, EdgeSource, Logic, PremiseRole, SymbolKind};

use crate::{Alias, Argument, Claim, ClaimSet, Error, Rival, Scope, Warning, json, sites};

/// An edge that its maker trusts less than this counts as a model's guess.
const LEAST_EDGE_SCORE: f64 = 0.5;

const INFERRED: &str = "The conclusion was inferred; the text does not state it.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ir {
    Argument(Box<Argument>),
    ClaimSet(ClaimSet),
}

/// Reads either shape of the IR. `uri` names the file.
pub fn read_ir(text: &str, uri: &str) -> Result<Ir, Error> {
    #[derive(Deserialize)]
    #[serde(expecting = "an argument or a claim set")]
    struct Kind {
        args: Option<IgnoredAny>,
    }
    json::with_room(text, || match json::parse::<Kind>(text)?.args {
        Some(_) => claim_set(&json::parse(text)?, uri).map(Ir::ClaimSet),
        None => Ok(Ir::Argument(Box::new(argument(&json::parse(text)?, "$", uri)?))),
    })
}

pub fn ir_schema() -> Schema {
    /// What `--ir` takes.
    #[derive(JsonSchema)]
    #[serde(untagged)]
    #[expect(dead_code, reason = "only its schema is wanted")]
    enum Ir {
        Argument(Box<shape::Argument>),
        ClaimSet(shape::ClaimSet),
    }
    schema_for!(Ir)
}

pub fn prompt_schema() -> Schema {
    schema_for!(shape::Prompt)
}

fn argument(given: &shape::Argument, path: &str, uri: &str) -> Result<Argument, Error> {
    if given.symbols.is_empty() {
        return Err(Error::at(format!("{path}.symbols"), "expected at least one symbol"));
    }
    if given.premises.is_empty() && given.conclusion.is_none() {
        return Err(Error::at(format!("{path}.premises"), "expected a premise or a conclusion"));
    }
    let (confidence, grade) = given.translation_confidence.read(path)?;
    let flattened = given.out_of_scope.iter();
    let mut argument = Argument {
        uri: Some(uri.to_owned()),
        glosses: given.symbols.iter().map(|it| (it.name.clone(), it.gloss.clone())).collect(),
        flattened: flattened
            .map(|it| FlattenedText { text: it.text.clone(), kind: it.kind })
            .collect(),
        confidence: Some(confidence),
        ..Argument::default()
    };
    let mut reader =
        ClaimReader { symbols: &given.symbols, uri, grade, warnings: &mut argument.warnings };
    for (index, premise) in given.premises.iter().enumerate() {
        let claim =
            reader.claim(&premise.ast, &premise.spans, format!("{path}.premises[{index}]"))?;
        let supplied = premise.role == PremiseRole::PremiseSupplied || premise.source.is_supplied;
        argument.premises.push(Claim { supplied, ..claim });
    }
    if let Some(conclusion) = &given.conclusion {
        let place = format!("{path}.conclusion");
        argument.conclusion = Some(reader.claim(&conclusion.ast, &conclusion.spans, place)?);
        if conclusion.inferred || conclusion.source.is_supplied {
            argument.notes.push(INFERRED.into());
        }
    }
    if let Some(ambiguity) = &given.ambiguity {
        argument.diverges = ambiguity.diverges_on_verdict;
        for (index, reading) in ambiguity.readings.iter().enumerate() {
            let difference = json::abridged(format!("{path}.ambiguity.readings[{index}]"));
            let Argument { premises, conclusion, rivals, diverges, .. } =
                self::argument(reading, &difference, uri)?;
            argument.diverges |= diverges;
            argument.rivals.push(Rival { difference, premises, conclusion });
            argument.rivals.extend(rivals);
        }
    }
    argument.lint_formulas();
    argument.lint_glosses();
    lint_declarations(&mut argument, given);
    Ok(argument)
}

struct ClaimReader<'a> {
    symbols: &'a [shape::Symbol],
    uri: &'a str,
    grade: Grade,
    warnings: &'a mut Vec<Warning>,
}

impl ClaimReader<'_> {
    fn claim(
        &mut self,
        ast: &shape::Ast,
        spans: &[shape::Span],
        path: String,
    ) -> Result<Claim, Error> {
        let (formula, free) = lower::formula(ast, format!("{path}.ast"))?;
        let words: Vec<&str> = spans
            .iter()
            .filter_map(|span| span.text.as_deref())
            .filter(|text| !text.trim().is_empty())
            .collect();
        let text = if words.is_empty() { formula.to_string() } else { words.join(" ") };
        let source = spans.iter().find_map(|span| {
            let (uri, first) = (span.uri.as_deref().unwrap_or(self.uri), span.start_line?);
            Some(sites::lines(uri, first, span.end_line.unwrap_or(first)))
        });
        for name in free {
            let declares = |it: &shape::Symbol| it.name == name && it.shape() == Shape::CONSTANT;
            if !self.symbols.iter().any(declares) {
                let message =
                    format!("{path}: the variable `{name}` is free, and is read as a constant");
                self.warnings.push(Warning { message, source: source.clone() });
            }
        }
        Ok(Claim { source, grade: self.grade, ..Claim::stated(text, formula) })
    }
}

impl shape::Confidence {
    /// With the grade of the claims that it is about.
    fn read(&self, path: &str) -> Result<(TranslationConfidence, Grade), Error> {
        let Self { band, score, signals, model } = self;
        if score.is_some_and(|score| !(0.0..=1.0).contains(&score)) {
            let place = format!("{path}.translationConfidence.score");
            return Err(Error::at(place, "expected a number from 0 to 1"));
        }
        let grade = if model.is_some() { Grade::Model } else { Grade::Stated };
        let (signals, model) = (signals.clone(), model.clone());
        Ok((TranslationConfidence { band: *band, signals, model }, grade))
    }
}

impl shape::Symbol {
    fn shape(&self) -> Shape {
        match self.kind {
            SymbolKind::Atom | SymbolKind::Pred => Shape::Predicate(self.arity),
            SymbolKind::Const | SymbolKind::Func => Shape::Function(self.arity),
        }
    }
}

fn lint_declarations(argument: &mut Argument, given: &shape::Argument) {
    let (uses, mut warnings) = (argument.uses(), Vec::new());
    for symbol in &given.symbols {
        if let Some((position, shapes)) = uses.get(&symbol.name)
            && let Some(&used) = shapes.first().filter(|_| !shapes.contains(&symbol.shape()))
        {
            let (name, declared) = (&symbol.name, symbol.shape());
            let message = format!("`{name}` is declared as {declared} and used as {used}");
            warnings.push(argument.warning(*position, message));
        }
    }
    let first_order = argument.claims().position(|claim| !claim.formula.is_propositional());
    if let Some(position) = first_order.filter(|_| given.logic == Logic::Propositional) {
        let message = format!("{} is first-order, though `logic` is PROP", argument.id(position));
        warnings.push(argument.warning(position, message));
    }
    argument.warnings.extend(warnings);
}

fn claim_set(given: &shape::ClaimSet, uri: &str) -> Result<ClaimSet, Error> {
    if given.args.is_empty() {
        return Err(Error::at("$.args", "expected at least one argument"));
    }
    let read = |(index, it)| argument(it, &format!("$.args[{index}]"), uri);
    let arguments = given.args.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    let position = |id: &ArgumentId| match id {
        ArgumentId::Position(position) => Some(*position),
        ArgumentId::Id(id) => {
            given.args.iter().position(|it| it.id.as_ref() == Some(id)).or(id.parse().ok())
        }
    };
    let mut scopes = Vec::new();
    for (index, scope) in given.scopes.iter().enumerate() {
        if given.scopes[..index].iter().any(|earlier| earlier.id == scope.id) {
            return Err(Error::at(format!("$.scopes[{index}].id"), "another scope has this id"));
        }
        let member = |(nth, id)| {
            position(id).filter(|&position| position < arguments.len()).ok_or_else(|| {
                Error::at(format!("$.scopes[{index}].argIds[{nth}]"), "there is no such argument")
            })
        };
        let members = scope.arg_ids.iter().enumerate().map(member).collect::<Result<_, _>>()?;
        scopes.push(Scope { name: scope.id.clone(), members });
    }
    let is_wild = |edge: &shape::Edge| matches!(edge.confidence, EdgeConfidence::Score(it) if !(0.0..=1.0).contains(&it));
    if let Some(index) = given.unification.iter().position(is_wild) {
        let place = format!("$.unification[{index}].confidence");
        return Err(Error::at(place, "expected a number from 0 to 1"));
    }
    let aliases = given.unification.iter().map(alias).collect();
    Ok(ClaimSet { uri: Some(uri.to_owned()), arguments, scopes, aliases })
}

fn alias(edge: &shape::Edge) -> Alias {
    let is_trusted = match edge.confidence {
        EdgeConfidence::Score(score) => score >= LEAST_EDGE_SCORE,
        EdgeConfidence::Band(band) => band != Band::Low,
    };
    let grade = match edge.source {
        EdgeSource::User => Grade::Stated,
        EdgeSource::Lexical if is_trusted => Grade::Read,
        EdgeSource::Lexical | EdgeSource::Llm => Grade::Model,
    };
    let link = Link { kind: LinkKind::Alias, names: [edge.a.clone(), edge.b.clone()] };
    Alias { link, basis: edge.basis.clone(), grade }
}

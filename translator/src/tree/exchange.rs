//! Translation by an agent that asks for its work and hands it in, where Entailer calls no model.

use std::collections::BTreeMap;

use entailer_adapters::lock::Excerpt;
use entailer_logic::Name;
use entailer_logic::syntax::PRIMER;
use entailer_verifier::Verifier;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::entry;
use super::groups::{Group, Member};
use super::plan::{self, Plan};
use crate::Error;
use crate::dictionary::Listed;
use crate::proposal::{Claim, Genre, Proposal, Reading, Symbol};

use crate::vet::Brief;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Assignment {
    instructions: String,
    groups: Vec<Work>,
    /// How many further groups there are.
    remaining: usize,
}

#[derive(Serialize, JsonSchema)]
struct Work {
    sentences: Vec<Open>,
    /// Sentences near these that have formulas already.
    translated: Vec<Translated>,
    known: Vec<Listed>,
}

#[derive(Serialize, JsonSchema)]
struct Open {
    key: Name,
    place: String,
    text: Name,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    under: Vec<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<Name>,
}

#[derive(Serialize, JsonSchema)]
struct Translated {
    text: Name,
    formulas: Vec<String>,
}

/// The formulas of one sentence. They replace any that no person has ruled on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Submitted {
    key: String,
    claims: Vec<Claim>,
    /// Other ways to take a claim. A sentence that has any is not used.
    #[serde(default)]
    readings: Vec<Reading>,
    #[serde(default)]
    symbols: Vec<Symbol>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Receipt {
    /// How many were taken, with claims or without.
    pub taken: usize,
    /// The faults of the others, by key. Mend them, and submit those again.
    pub refused: BTreeMap<String, Vec<String>>,
}

impl Plan {
    /// The first of the groups that are open. A sentence that is near no other is left out.
    pub fn assignment(&self, most: usize) -> Result<Assignment, Error> {
        let (mut groups, dictionaries) = (self.groups(true)?, self.dictionaries(false));
        groups.retain(|it| it.open.len() + it.around.len() > 1);
        let remaining = groups.split_off(most.min(groups.len())).len();
        let open = |Member { source, excerpt }: Member| {
            let Excerpt { key, text, under, column, before, after, span, .. } = excerpt;
            Open {
                key,
                place: format!("{}:{}", self.sources[source].uri, span.line),
                text,
                under,
                column,
                before,
                after,
            }
        };
        let translated = |Member { source, excerpt }: &Member| {
            let lock = self.locks.get(&self.locks.place(&self.sources[*source]).0)?;
            let entry = lock
                .sentences
                .iter()
                .find(|it| *it.key.get_ref() == excerpt.key && it.status.grade().is_some())?;
            Some(Translated {
                text: entry.text.clone(),
                formulas: entry.claims.iter().map(|it| it.formula.to_string()).collect(),
            })
        };
        let work = |group: Group| {
            let texts = group.open.iter().chain(&group.around).map(|it| &*it.excerpt.text);
            let known = dictionaries[&self.sources[group.open[0].source].scope]
                .nearest(&Vec::from_iter(texts).join("\n"));
            Work {
                known,
                translated: group.around.iter().filter_map(translated).collect(),
                sentences: group.open.into_iter().map(open).collect(),
            }
        };
        let instructions = format!("{}\n{PRIMER}", include_str!("../prompts/groups.md"));
        Ok(Assignment { instructions, groups: groups.into_iter().map(work).collect(), remaining })
    }

    /// Vets each translation as any model's, and enters those that pass.
    pub fn submit(
        &mut self,
        model: &str,
        translations: Vec<Submitted>,
        verifier: &Verifier,
    ) -> Receipt {
        let excerpts = self.selected().flat_map(|(at, source)| {
            source.excerpts.iter().map(move |it| (it.key.to_string(), (at, it.clone())))
        });
        let excerpts = BTreeMap::from_iter(excerpts);
        let (mut receipt, mut dictionaries) = (Receipt::default(), self.dictionaries(false));
        for Submitted { key, claims, readings, symbols } in translations {
            let Some((source, excerpt)) = excerpts.get(&key) else {
                receipt.refused.insert(key, vec!["no sentence has this key now".to_owned()]);
                continue;
            };
            let ((lock, file), scope) =
                (self.locks.place(&self.sources[*source]), &self.sources[*source].scope);
            let (entries, known) = (
                &mut self.locks.edit(&lock).sentences,
                dictionaries.entry(scope.clone()).or_default(),
            );
            let surroundings = plan::surroundings(excerpt);
            let brief = Brief {
                genre: Genre::Sentence,
                text: &excerpt.text,
                surroundings: &surroundings,
                known,
                verifier,
            };
            let outcome = match brief.vet_proposal(Proposal { claims, readings, symbols }) {
                _ if entries.iter().any(|it| *it.key.get_ref() == key && it.status.is_ruling()) => {
                    Err(vec!["a person has ruled on this sentence".to_owned()])
                }
                Ok(candidate) if !candidate.warnings.is_empty() => Err(candidate.warnings),
                vetted => vetted,
            };
            match outcome {
                Ok(candidate) => {
                    let entry = entry::submitted(
                        entry::blank(&file, excerpt, (model.into(), "submitted".into())),
                        candidate,
                    );
                    plan::learn(&entry, known);
                    entries.retain(|it| *it.key.get_ref() != key);
                    entries.push(entry);
                    receipt.taken += 1;
                }
                Err(faults) => _ = receipt.refused.insert(key, faults),
            }
        }
        self.positions().into_iter().for_each(|it| self.follow_moves(it));
        receipt
    }
}

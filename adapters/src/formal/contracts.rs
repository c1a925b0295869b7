//! The steps and pipelines of one claim block.

use std::ops::Range;

use entailer_base::lines::Lines;
use entailer_facts::formal::{Body, Clause, Contract, OLD, Pipeline, Step, Word};
use entailer_logic::syntax::{ContractItem, ContractLine, Named, contract_line};
use entailer_logic::{Formula, Name, Problem, Shape, Term};

#[derive(Default)]
pub(crate) struct Contracts {
    read: Vec<Contract>,
    /// The latest heading is malformed, so the clauses under it belong to nothing.
    is_astray: bool,
}

impl Contracts {
    /// Takes in the line at `range`. `None` if it is no line of a contract.
    pub fn line(&mut self, range: &Range<usize>, lines: &Lines) -> Option<Result<(), Problem>> {
        let text = lines.slice(range.clone());
        let problem = |inner: Range<usize>, message| Problem {
            span: lines.span(range.start + inner.start..range.start + inner.end),
            message,
        };
        let result = match contract_line(text, self.is_astray || !self.read.is_empty())? {
            Ok(line) => {
                let whole = line.range.clone();
                self.add(line, range.start, lines).map_err(|message| problem(whole, message.into()))
            }
            Err(error) => {
                self.is_astray |=
                    matches!(text.split_whitespace().next(), Some("step" | "pipeline"));
                Err(problem(error.range, error.message))
            }
        };
        Some(result.inspect_err(|_| self.spoil()))
    }

    /// Notes a malformed line, which may have been meant for the latest contract.
    pub fn spoil(&mut self) {
        if let Some(latest) = self.read.last_mut().filter(|_| !self.is_astray) {
            latest.is_broken = true;
        }
    }

    pub fn in_scope(self, scope: Name) -> impl Iterator<Item = Contract> {
        self.read.into_iter().map(move |contract| Contract { scope: scope.clone(), ..contract })
    }

    fn add(
        &mut self,
        line: ContractLine,
        offset: usize,
        lines: &Lines,
    ) -> Result<(), &'static str> {
        let absolute = |inner: Range<usize>| offset + inner.start..offset + inner.end;
        let (text, span) =
            (lines.slice(absolute(line.range.clone())), lines.span(absolute(line.range)));
        let clause = |formula| Clause { formula, text: text.into(), span };
        let words = |steps: Vec<Named>| {
            steps.into_iter().map(|(name, range)| Word { name, span: lines.span(absolute(range)) })
        };
        let (name, body) = match (line.item, self.read.last_mut().map(|latest| &mut latest.body)) {
            (ContractItem::Step(name), _) => (name, Body::Step(Step::default())),
            (ContractItem::Pipeline(name, steps), _) => (
                name,
                Body::Pipeline(Pipeline { given: Vec::new(), steps: words(steps).collect() }),
            ),
            _ if self.is_astray => return Ok(()),
            (item, body) => {
                check_old(&item)?;
                match (item, body) {
                    (ContractItem::Requires(it), Some(Body::Step(step))) => {
                        step.requires.push(clause(it))
                    }
                    (ContractItem::Ensures(it), Some(Body::Step(step))) => {
                        step.ensures.push(clause(it))
                    }
                    (ContractItem::Writes(names), Some(Body::Step(step))) => {
                        step.writes.extend(names.into_iter().map(|name| Word { name, span }));
                    }
                    (ContractItem::Given(it), Some(Body::Pipeline(pipeline))) => {
                        pipeline.given.push(clause(it))
                    }
                    (ContractItem::Then(steps), Some(Body::Pipeline(pipeline))) => {
                        pipeline.steps.extend(words(steps))
                    }
                    (ContractItem::Given(_) | ContractItem::Then(_), _) => {
                        return Err("expected this line under `pipeline NAME`");
                    }
                    _ => return Err("expected this line under `step NAME`"),
                }
                return Ok(());
            }
        };
        let heading = Word { name, span };
        self.read.push(Contract { scope: Name::default(), heading, body, is_broken: false });
        self.is_astray = false;
        Ok(())
    }
}

fn check_old(item: &ContractItem) -> Result<(), &'static str> {
    let is_misapplied = |part: &Formula| {
        matches!(part, Formula::Atom(name, terms)
            if name == OLD && terms.len() == 1 && !matches!(terms[0], Term::Apply(..)))
    };
    match item {
        ContractItem::Ensures(formula) if formula.any(&is_misapplied) => {
            Err("expected a proposition or a predicate in this `old(…)`")
        }
        ContractItem::Requires(formula) | ContractItem::Given(formula) => {
            let mut has_old = false;
            formula.mentions(&mut |it| {
                has_old |=
                    it.name == OLD && matches!(it.shape, Shape::Predicate(1) | Shape::Function(1));
            });
            if has_old { Err("expected `old(…)` only in `ensures`") } else { Ok(()) }
        }
        _ => Ok(()),
    }
}

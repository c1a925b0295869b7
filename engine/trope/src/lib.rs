//! Graded pipelines in the Trope IR: whether what survives at the output meets a floor.
//!
//! `docs/policies.md` describes the format and the algebra.

mod document;
mod finding;
mod grade;
mod graph;
mod json;

use std::ops::Range;

use document::Document;
use entailer_logic::Graded;
pub use finding::case;
pub use grade::{Coordinate, Level};
use graph::Graph;

/// The first rule of the format that a document breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Such as `edges/trim/grade/bond`, or `parse` for text that is not JSON.
    pub path: String,
    pub reason: String,
    range: Range<usize>,
}

/// The edge at which a pipeline first falls below its floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    pub edge: String,
    pub coordinate: Coordinate,
    /// What has survived by the end of the edge.
    pub reached: Level,
    pub floor: Level,
    /// The node that the floor is for.
    pub output: String,
    edge_range: Range<usize>,
    floor_range: Range<usize>,
}

/// Validates a document and grades its output. Without a witness, the floor is met.
pub fn check(text: &str) -> Result<Option<Witness>, Fault> {
    let document = Document::read(text)?;
    let graph = Graph::of(&document)?;
    let Some(last) = graph.output_step else { return Ok(None) };
    let (floor, at_output) = (&document.floor, graph.derivation.grade(last));
    if at_output.reaches(&floor.grade) {
        return Ok(None);
    }
    let failing: Vec<Coordinate> = at_output.violations(&floor.grade).collect();
    let violated =
        |grade: &grade::Grade| grade.violations(&floor.grade).find(|it| failing.contains(it));
    let steps = graph.derivation.witnesses(last, |grade| violated(grade).is_some());
    Ok(steps.into_iter().min_by_key(|&step| graph.order[step]).and_then(|step| {
        let (edge, reached) = (&document.edges[graph.order[step]], graph.derivation.grade(step));
        let coordinate = violated(reached)?;
        Some(Witness {
            edge: edge.id.text.to_string(),
            coordinate,
            reached: reached.level(coordinate),
            floor: floor.grade.level(coordinate),
            output: document.output.text.to_string(),
            edge_range: edge.id.range.clone(),
            floor_range: floor.ranges[coordinate as usize].clone(),
        })
    }))
}

impl Fault {
    fn new(range: Range<usize>, reason: impl Into<String>) -> Self {
        Self { path: String::new(), reason: reason.into(), range }
    }

    /// The same fault, seen from the value that holds this one under `key`.
    fn under(mut self, key: &str) -> Self {
        self.path = if self.path.is_empty() { key.into() } else { format!("{key}/{}", self.path) };
        self
    }
}

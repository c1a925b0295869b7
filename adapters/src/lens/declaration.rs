//! A lens file, as YAML or JSON.

use entailer_base::data::{Form, Node, Value, straightened};
use entailer_base::{spelling, uri};
use entailer_facts::lens::{Concept, Declaration, Relationship, Verb, Written};
use entailer_logic::{Name, Problem};
use entailer_workspace::globs::{Globs, Pattern};

use super::identifier;

const VERSION: u32 = 1;

/// The closure of a chain of concepts is quadratic in its length.
const MAX_CONCEPTS: usize = 1000;

const VERBS: [(&str, Verb); 2] = [("is-a", Verb::IsA), ("is-not", Verb::IsNot)];

pub(super) struct Boundary {
    within: Globs,
    except: Globs,
}

impl Boundary {
    pub fn covers(&self, uri: &str) -> bool {
        self.within.covering(uri).is_some() && self.except.covering(uri).is_none()
    }
}

pub(super) fn parse(uri: &str, text: &str) -> Result<(Declaration, Boundary), Problem> {
    let (is_json, text) = (uri::has_extension(uri, &["json"]), &straightened(text));
    let top = if is_json { Node::from_json(text) } else { Node::from_tabbed_yaml(text) };
    read_lens(&Form::new(text), &top?)
}

fn read_lens(form: &Form, top: &Node) -> Result<(Declaration, Boundary), Problem> {
    form.check_version(top, VERSION)?;
    let keys = ["cluster", "boundary", "concepts", "relationships", "accepted", "version"];
    form.check_keys(top, &keys)?;
    let cluster = form.scalar(form.required(top, "cluster")?)?.into();
    let boundary = read_boundary(form, form.required(top, "boundary")?)?;

    let listed = form.required(top, "concepts")?;
    let nodes = list(Some(listed));
    if !(2..=MAX_CONCEPTS).contains(&nodes.len()) {
        let message = format!("expected a list of 2 to {MAX_CONCEPTS} concepts");
        return Err(form.problem(&listed.range, message));
    }
    let mut concepts: Vec<Concept> = Vec::new();
    for node in nodes {
        let concept = read_concept(form, node)?;
        if let Some(first) = named(&concepts, &concept.name) {
            let message = format!("`{}` is declared on line {} too", first.name, first.span.line);
            return Err(Problem { span: concept.span, message });
        }
        concepts.push(concept);
    }

    let mut relationships = Vec::new();
    let owners = nodes.iter().zip(concepts.iter().map(Some));
    for (node, owner) in [(top, None)].into_iter().chain(owners) {
        for item in list(node.at(&["relationships"])) {
            relationships.push(read_relationship(form, item, owner, &concepts)?);
        }
    }
    let accepted = list(top.at(&["accepted"])).iter().map(|node| read_accepted(form, node));
    let accepted = accepted.collect::<Result<_, _>>()?;
    Ok((Declaration { cluster, concepts, relationships, accepted }, boundary))
}

fn read_boundary(form: &Form, node: &Node) -> Result<Boundary, Problem> {
    let (mut within, mut except) = (Vec::new(), Vec::new());
    for item in list(Some(node)) {
        let written = form.scalar(item)?;
        let side = if written.starts_with('!') { &mut except } else { &mut within };
        let pattern = Pattern::new(written.strip_prefix('!').unwrap_or(written));
        side.push(pattern.map_err(|why| form.problem(&item.range, why))?);
    }
    if within.is_empty() {
        return Err(form.problem(&node.range, "expected at least one glob, such as \"src/**\""));
    }
    let globs = |patterns| Globs::new(patterns).map_err(|why| form.problem(&node.range, why));
    Ok(Boundary { within: globs(within)?, except: globs(except)? })
}

fn read_concept(form: &Form, node: &Node) -> Result<Concept, Problem> {
    form.check_keys(node, &["concept", "vocabulary", "relationships", "rule", "examples"])?;
    let examples = node.at(&["examples"]).filter(|node| !node.is_null());
    examples.map_or(Ok(()), |node| form.check_keys(node, &["positive", "negative"]))?;
    let all = |path: &[&str]| -> Result<Vec<Written>, Problem> {
        list(node.at(path)).iter().map(|item| read_written(form, item)).collect()
    };
    let own = read_written(form, form.required(node, "concept")?)?;
    let rule = node.at(&["rule"]).filter(|node| !node.is_null());
    Ok(Concept {
        name: own.text.clone(),
        span: own.span,
        vocabulary: ([own].into_iter().chain(all(&["vocabulary"])?))
            .map(|word| Written { key: identifier::noun(&word.text), ..word })
            .collect(),
        rule: rule.map(|rule| form.scalar(rule).map(Name::from)).transpose()?,
        positive: all(&["examples", "positive"])?,
        negative: all(&["examples", "negative"])?,
    })
}

fn read_relationship(
    form: &Form,
    node: &Node,
    owner: Option<&Concept>,
    concepts: &[Concept],
) -> Result<Relationship, Problem> {
    let fault = |message: String| form.problem(&node.range, message);
    let words: Vec<&str> = form.scalar(node)?.split_whitespace().collect();
    let verb_at = |(at, word): (usize, &&str)| {
        VERBS.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|&(_, verb)| (at, verb))
    };
    let Some((at, verb)) = words.iter().enumerate().find_map(verb_at) else {
        let strange = words.iter().copied().filter(|word| named(concepts, word).is_none());
        return Err(fault(match strange.collect::<Vec<_>>().join(" ") {
            verb if verb.is_empty() => "expected `A is-a B` or `A is-not B`".into(),
            verb => spelling::unknown("verb", &verb, VERBS.map(|(name, _)| name)),
        }));
    };
    let concept = |words: &[&str], default: Option<&Concept>| match words.join(" ") {
        name if name.is_empty() => (default.map(|concept| concept.name.clone()))
            .ok_or_else(|| fault("expected a concept on each side of the verb".into())),
        name => named(concepts, &name).map(|concept| concept.name.clone()).ok_or_else(|| {
            fault(spelling::unknown("concept", &name, concepts.iter().map(|it| &*it.name)))
        }),
    };
    let (subject, object) = (concept(&words[..at], owner)?, concept(&words[at + 1..], None)?);
    Ok(Relationship { subject, verb, object, span: form.span(&node.range) })
}

fn read_accepted(form: &Form, node: &Node) -> Result<Written, Problem> {
    form.check_keys(node, &["identifier", "reason"])?;
    form.scalar(form.required(node, "reason")?)?;
    read_written(form, form.required(node, "identifier")?)
}

fn read_written(form: &Form, node: &Node) -> Result<Written, Problem> {
    let text = form.scalar(node)?;
    let key = identifier::key(text);
    if key.is_empty() {
        return Err(form.problem(&node.range, "expected a name with a letter or digit in it"));
    }
    Ok(Written { text: text.into(), key, span: form.span(&node.range) })
}

/// One item may stand for a list of one.
fn list(node: Option<&Node>) -> &[Node] {
    match node.filter(|node| !node.is_null()) {
        Some(Node { value: Value::List(items), .. }) => items,
        Some(item) => std::slice::from_ref(item),
        None => &[],
    }
}

fn named<'c>(concepts: &'c [Concept], name: &str) -> Option<&'c Concept> {
    let key = identifier::key(name);
    concepts.iter().find(|concept| identifier::key(&concept.name) == key)
}

//! The text of `entailer.toml` to settings, or to its first mistake.

use entailer_base::data::{Entry, Form, Malformed, Node, Value, straightened};
use std::collections::BTreeSet;

use entailer_facts::triage::{Choice, Level, Settings};
use entailer_logic::{Content, Grade, Link, LinkKind, Name, Problem, Span, Statement};
use entailer_report::{Check, FindingName, Label, Severity};

use super::schema::{FLOORS, KEYS, MOST_OVERLAP, OVERRIDE_KEYS, TEAM_RULES, VERSION, levels};
use super::{Config, Written};
use crate::globs::{Globs, Pattern};
use crate::role::Role;

/// With the path of the file that it extends, if it does.
pub(super) fn config(
    original: &str,
    uri: &Name,
    root: &Name,
) -> Result<(Config, Option<(String, Span)>), Problem> {
    let text = &straightened(original);
    let top = Node::from_toml(text).map_err(|malformed| with_likely_cause(malformed, text))?;
    let form = &Form::new(text);
    form.check_version(&top, VERSION)?;
    form.check_keys(&top, &KEYS)?;
    let roles = || Role::ALL.iter().map(|&role| (role.name(), role));
    let role = |entry: &Entry| form.choice((&entry.key, &entry.key_range), "role", roles());
    let name = |entry: &Entry| Ok(Name::from(&*entry.key));
    let globs = &mut GlobReader { form, uri, written: Vec::new() };
    // To name an excluded folder as the root is to ask for it.
    let exclude =
        top.entry("exclude").map(|entry| globs.list("exclude", entry, Some(root))).transpose()?;
    let include = |entry| {
        globs.list("include", entry, None).map(|it| (it, uri.clone(), form.span(&entry.range())))
    };
    let config = Config {
        texts: [(uri.clone(), original.to_owned())].into(),
        root: root.clone(),
        include: top.entry("include").map(include).transpose()?,
        exclude: exclude.into_iter().collect(),
        roles: globs.table(top.entry("roles"), role)?,
        scopes: globs.table(top.entry("scopes"), name)?,
        policies: globs.table(top.entry("policies"), name)?,
        aliases: read_aliases(form, top.entry("aliases"), uri)?,
        settings: read_settings(form, &top, uri)?,
        overrides: read_overrides(top.entry("overrides"), globs)?,
        globs: std::mem::take(&mut globs.written),
    };
    let extends =
        |node: &Node| Ok::<_, Problem>((form.scalar(node)?.to_owned(), form.span(&node.range)));
    Ok((config, top.at(&["extend"]).map(extends).transpose()?))
}

fn read_overrides(
    list: Option<&Entry>,
    globs: &mut GlobReader,
) -> Result<Vec<(Settings, Globs)>, Problem> {
    let (Some(Entry { node, .. }), GlobReader { form, uri, .. }) = (list, &*globs) else {
        return Ok(Vec::new());
    };
    let (form, uri) = (*form, *uri);
    let Value::List(items) = &node.value else {
        return Err(form.problem(&node.range, "expected tables, each under [[overrides]]"));
    };
    let read = |item: &Node| {
        form.check_keys(item, &OVERRIDE_KEYS)?;
        let paths = item
            .entry("paths")
            .ok_or_else(|| form.problem(&item.range, "an override needs `paths`"))?;
        Ok((read_settings(form, item, uri)?, globs.list("overrides", paths, None)?))
    };
    items.iter().map(read).collect()
}

fn read_checks(form: &Form, list: &Entry) -> Result<BTreeSet<Name>, Problem> {
    let check = |(name, node): (&str, &Node)| {
        form.choice((name, &node.range), "check", Choice::names().map(|it| (it, it)))
            .map(Name::from)
    };
    read_texts(form, list, "checks", "dead-link")?.into_iter().map(check).collect()
}

fn read_settings(form: &Form, top: &Node, uri: &Name) -> Result<Settings, Problem> {
    let floor = |node: &Node| form.choice((form.scalar(node)?, &node.range), "grade", FLOORS);
    let overlap = |node| form.number(node, 1, MOST_OVERLAP);
    let [select, ignore] =
        ["select", "ignore"].map(|key| top.entry(key).map(|it| read_checks(form, it)).transpose());
    if let Some(entry) = top.entry("select").filter(|it| it.node.items().is_empty())
        && select.is_ok()
    {
        return Err(form.problem(&entry.node.range, "this selects nothing, so any tree would pass"));
    }
    let mut settings = Settings {
        floor: top.at(&["floor"]).map(floor).transpose()?,
        max_overlap: top.at(&["max-overlap"]).map(overlap).transpose()?,
        choice: Choice { select: select?, ignore: ignore?.unwrap_or_default() },
        ..Settings::default()
    };
    let read = |label: Label, entry: &Entry| {
        let level = Level {
            severity: read_severity(form, &label, entry)?,
            uri: uri.clone(),
            span: form.span(&entry.range()),
        };
        Ok::<_, Problem>((Name::from(&*entry.key), level))
    };
    for entry in read_table(form, top.entry("severity"))? {
        let own = || Label::Team(Name::from(&*entry.key));
        if &*entry.key == TEAM_RULES {
            for rule in read_table(form, Some(entry))? {
                settings.rule_severities.extend([read(Label::Team(Name::from(&*rule.key)), rule)?]);
            }
        } else {
            let names = FindingName::ALL.iter().map(|&name| (name.name(), Some(name)));
            let checks = Check::apart_from_findings().map(|check| (check.name(), None));
            let name = form.choice((&entry.key, &entry.key_range), "finding", names.chain(checks));
            let label = name.map_err(with_advice_on_rules)?.map_or_else(own, Label::from);
            settings.severities.extend([read(label, entry)?]);
        }
    }
    Ok(settings)
}

fn read_severity(form: &Form, label: &Label, entry: &Entry) -> Result<Option<Severity>, Problem> {
    let Entry { key, node, .. } = entry;
    let severity = form.choice((form.scalar(node)?, &node.range), "level", levels())?;
    let is_built_in = FindingName::ALL.iter().any(|name| name.name() == &**key);
    let objection = match label {
        Label::Team(_) if is_built_in => "is built in, so it belongs under [severity]",
        _ if label.is_obstacle() => "says that something went unchecked, so its severity is fixed",
        _ if label.is_hint() && severity.is_some_and(|it| it <= Severity::Major) => {
            "asserts nothing, so it cannot fail the run"
        }
        _ => return Ok(severity),
    };
    Err(form.problem(&entry.key_range, format!("`{key}` {objection}")))
}

/// A list is of other names for its key. A table holds such lists for the scope that it names.
fn read_aliases(form: &Form, table: Option<&Entry>, uri: &Name) -> Result<Vec<Statement>, Problem> {
    let lists = read_table(form, table)?.iter().flat_map(|entry| match &entry.node.value {
        Value::Map(lists) => lists.iter().map(|list| (&*entry.key, list)).collect(),
        _ => vec![("", entry)],
    });
    let mut statements = Vec::new();
    for (scope, list) in lists {
        for (other, node) in read_texts(form, list, "names", "other_name")? {
            let link = Link { kind: LinkKind::Alias, names: [&*list.key, other].map(Name::from) };
            let (text, span) = (link.to_string(), Some(form.span(&node.range)));
            let statement = Statement::new(Content::Link(link.into()), text, span, Grade::Stated);
            statements.push(statement.in_scope(scope).stated_in(uri.clone()));
        }
    }
    Ok(statements)
}

fn read_table<'n>(form: &Form, entry: Option<&'n Entry>) -> Result<&'n [Entry], Problem> {
    let Some(Entry { key, node, .. }) = entry else { return Ok(&[]) };
    let Value::Map(entries) = &node.value else {
        return Err(form.problem(&node.range, format!("expected a table, such as [{key}]")));
    };
    Ok(entries)
}

/// Reads globs, and keeps where each stands.
struct GlobReader<'a> {
    form: &'a Form<'a>,
    uri: &'a Name,
    written: Vec<Written>,
}

impl GlobReader<'_> {
    fn table<Key>(
        &mut self,
        table: Option<&Entry>,
        key: impl Fn(&Entry) -> Result<Key, Problem>,
    ) -> Result<Vec<(Key, Globs)>, Problem> {
        let (title, entries) = (table.map_or("", |it| &it.key), read_table(self.form, table)?);
        entries
            .iter()
            .map(|entry| {
                Ok((key(entry)?, self.list(&format!("{title}.{}", entry.key), entry, None)?))
            })
            .collect()
    }

    /// Leaves out the patterns that cover all of the folder `spared`.
    fn list(&mut self, key: &str, list: &Entry, spared: Option<&str>) -> Result<Globs, Problem> {
        let (form, mut patterns) = (self.form, Vec::new());
        for (written, node) in read_texts(form, list, "globs", "docs/**")? {
            let pattern = Pattern::new(written).map_err(|why| form.problem(&node.range, why))?;
            if !spared.is_some_and(|folder| pattern.covers_folder(folder)) {
                let (uri, line) = (self.uri.clone(), form.span(&node.range).line);
                self.written.push(Written {
                    key: key.to_owned(),
                    pattern: pattern.clone(),
                    uri,
                    line,
                });
                patterns.push(pattern);
            }
        }
        Globs::new(patterns).map_err(|why| form.problem(&list.node.range, why))
    }
}

fn read_texts<'n>(
    form: &Form,
    Entry { key, node, .. }: &'n Entry,
    kind: &str,
    example: &str,
) -> Result<Vec<(&'n str, &'n Node)>, Problem> {
    let expected = |node: &Node| {
        let message =
            format!("expected a list of {kind} in quotes, such as {key} = [\"{example}\"]");
        form.problem(&node.range, message)
    };
    let Value::List(items) = &node.value else { return Err(expected(node)) };
    let text = |item: &'n Node| match &item.value {
        Value::Quoted(text) => Ok((&**text, item)),
        _ => Err(expected(item)),
    };
    items.iter().map(text).collect()
}

fn with_advice_on_rules(mut problem: Problem) -> Problem {
    if !problem.message.ends_with('?') {
        problem.message += &format!("; those of your own rules go under [severity.{TEAM_RULES}]");
    }
    problem
}

/// Names what pasting from a page or a word processor tends to leave behind.
fn with_likely_cause(mut malformed: Malformed, text: &str) -> Malformed {
    let line = text.lines().nth(malformed.line.saturating_sub(1) as usize).unwrap_or_default();
    if line.contains(['“', '”', '‘', '’']) {
        malformed.message += "; this line has curly quotes that make no pair";
    } else if text.trim_start().starts_with("```") {
        malformed.message += "; the file starts with a Markdown fence, which is not TOML";
    }
    malformed
}

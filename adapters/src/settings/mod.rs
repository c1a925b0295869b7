//! What docs, code and configuration say about settings.
//!
//! ```text
//! page ─▶ text ─▶ entries ─▶ identity ─▶ claims about one symbol for each setting
//!                    └─────▶ declared ─▶ the same, as code and configuration state it
//! ```

mod claim;
mod declared;
mod homes;
mod identity;
mod ports;
mod tooling;

use std::ops::Range;

use entailer_base::data::Node;
use entailer_base::uri;
use entailer_facts::Facts;
use entailer_inventory::history;
use entailer_inventory::options::product::Product;
use entailer_inventory::options::source::Site;
use entailer_inventory::project::Project;
use entailer_logic::{Content, Document, Grade, Name, Replacement, Statement};
use entailer_mentions::settings::entry::{Aspect, Entry, Said};
use entailer_mentions::settings::text;
use entailer_mentions::settings::value::Literal;
use entailer_report::Check;
use entailer_workspace::inquiry::Inquiry;
use entailer_workspace::role::Role;
use std::sync::Arc;

use self::claim::Claim;
use self::identity::Identities;
pub(crate) use self::identity::{ENTRIES, known_entries};
use crate::reader::{File, Format, Page};
use crate::{names, reading};

static ENVIRONMENT_EXAMPLE: Format = Format {
    role: "environment-example",
    reason: "its variables, and what its comments say of them",
    read: read_environment_example,
};

/// Pages ask for its keys themselves. It is selected so that a broken one is reported.
static CHART_VALUES: Format = Format {
    role: "chart-values",
    reason: "its defaults, where docs speak of them",
    read: |file, _, _| Node::from_yaml(file.text).map(drop).map_err(|why| why.to_string()),
};

pub(crate) fn format(uri: &str) -> Option<&'static Format> {
    let values = (uri::split(uri).1 == "values.yaml").then_some(&CHART_VALUES);
    values.or_else(|| uri::is_dotenv_example(uri).then_some(&ENVIRONMENT_EXAMPLE))
}

fn read_environment_example(
    file: &File,
    inquiry: &mut Inquiry,
    facts: &mut Facts,
) -> Result<(), String> {
    if file.standing.role.asserts_prose() {
        let entries = text::dotenv_entries(file.uri, file.text).map_err(|why| why.to_string())?;
        entailer_inventory::neighbours::look_from(file.uri, file.text, inquiry);
        Reading::new(file, inquiry, facts).entries(&entries);
        reading::read(
            &Page::of_entries(file, entries),
            &[&[names::variables::TOPIC]],
            inquiry,
            facts,
        );
    }
    Ok(())
}

pub(crate) fn read_page(page: &Page, inquiry: &mut Inquiry, facts: &mut Facts) {
    let File { text, standing, .. } = *page.file;
    // The phrases that are read are English.
    let checks = [
        Check::WrongDefault,
        Check::WrongLimit,
        Check::WrongRequirement,
        Check::WrongSetting,
        Check::WrongPort,
    ];
    if !checks.iter().any(|&it| inquiry.runs(it))
        || !standing.role.asserts_prose()
        || standing.role == Role::Translation
        || !text::may_concern_settings(text)
    {
        return;
    }
    let passages = &page.outline().passages;
    let mut reading = Reading::new(page.file, inquiry, facts);
    reading.entries(page.entries());
    if reading.describes_the_code() {
        if !page.file.is_a_record(reading.inquiry) {
            reading.check = Check::WrongSetting;
            tooling::read(&mut reading, passages);
        }
        reading.check = Check::WrongPort;
        ports::read(&mut reading, passages);
    }
}

/// One file being read, and where its statements go.
struct Reading<'r, 'a> {
    file: &'r File<'r>,
    project: Arc<Project>,
    /// Of the statements that are added next.
    check: Check,
    inquiry: &'r mut Inquiry<'a>,
    document: &'r mut Document,
}

impl<'r, 'a> Reading<'r, 'a> {
    fn new(file: &'r File<'r>, inquiry: &'r mut Inquiry<'a>, facts: &'r mut Facts) -> Self {
        let project = Project::around(file.uri, inquiry);
        Self { file, project, check: Check::WrongDefault, inquiry, document: &mut facts.document }
    }

    fn product(&mut self) -> Product<'_, 'a> {
        Product { folder: &self.project.folder, inquiry: self.inquiry }
    }

    /// Docs of another version are held only to each other.
    fn describes_the_code(&self) -> bool {
        self.file.standing.role.describes_the_tree()
    }

    fn entries(&mut self, entries: &[Entry]) {
        let mut identities = Identities::new(entries);
        let mut answered = Vec::new();
        for entry in entries {
            for said in &entry.says {
                self.check = match said.aspect {
                    Aspect::Default(_) => Check::WrongDefault,
                    Aspect::Most(_) | Aspect::Least(_) => Check::WrongLimit,
                    Aspect::Required(_) => Check::WrongRequirement,
                };
                if !self.inquiry.runs(self.check) && !self.inquiry.runs(Check::WrongDefault) {
                    continue;
                }
                let setting = identities.of(entry, said, self);
                let is_a_case = said.condition.is_some() && setting.is_conditional();
                let is_current =
                    self.describes_the_code() || self.file.standing.role == Role::Description;
                let subject = (Name::from(self.file.uri), setting.clone(), said.aspect.clone());
                let answers = match is_current && !is_a_case {
                    true => self.product().ask(subject, |product, (page, setting, aspect)| {
                        declared::answers(product, page, setting, aspect)
                    }),
                    false => Vec::new(),
                };
                let claim = Claim::of(&setting, entry, said);
                let mut rivals = answers.iter().filter(|(it, _)| it.formula != claim.formula);
                let update = rivals.find_map(|(_, site)| self.update(said, site));
                let statement = self.statement(claim, &said.text, said.range.clone());
                self.add(match update {
                    Some(edit) => statement
                        .suggesting(format!("a change made it {}", edit.text))
                        .replacing(Some(edit)),
                    None => statement,
                });
                let question = (setting, std::mem::discriminant(&said.aspect));
                if !answers.is_empty() && !answered.contains(&question) {
                    answers.into_iter().for_each(|(claim, site)| self.answer(claim, &site));
                    answered.push(question);
                }
            }
        }
    }

    /// The edit that follows a change to the code's value, if the page spells the old one.
    fn update(&mut self, said: &Said, site: &Site) -> Option<Replacement> {
        let (Aspect::Default(value) | Aspect::Most(value) | Aspect::Least(value)) = &said.aspect
        else {
            return None;
        };
        history::former_values(self.inquiry, site).into_iter().find_map(|(old, new)| {
            Literal::parse(&old)
                .filter(|it| it.readings == value.readings || value.unit.is_some())?;
            let edit = |old: &str, new: &str| self.file.lines.edit(said.range.clone(), old, new);
            // Python's `True` is `true` in a file of settings.
            let edit =
                edit(&old, &new).or_else(|| edit(&old.to_lowercase(), &new.to_lowercase()))?;
            let is_a_value = Literal::parse(&new).is_some_and(|it| {
                !it.is_word()
                    || site.line.contains(&format!("{new}\""))
                    || site.line.contains(&format!("{new}'"))
            });
            is_a_value.then_some(Replacement { is_safe: true, ..edit })
        })
    }

    /// Adds what these bytes of the file say.
    fn claim(&mut self, claim: Claim, text: &str, range: Range<usize>) {
        self.add(self.statement(claim, text, range));
    }

    fn statement(
        &self,
        Claim { formula, gist }: Claim,
        text: &str,
        range: Range<usize>,
    ) -> Statement {
        Statement::new(Content::Fact(formula), text, Some(self.file.lines.span(range)), Grade::Read)
            .saying(gist)
    }

    /// Adds what another file says in answer.
    fn answer(&mut self, Claim { formula, gist }: Claim, Site { uri, span, line }: &Site) {
        let fact = Statement::new(Content::Fact(formula), line.clone(), Some(*span), Grade::Stated);
        self.add(fact.stated_in(uri.clone()).saying(gist));
    }

    fn add(&mut self, statement: Statement) {
        self.document
            .statements
            .push(statement.in_scope(self.file.standing.scope.clone()).marked_as(self.check));
    }
}

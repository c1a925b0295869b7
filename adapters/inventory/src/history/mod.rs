//! What the tree once declared and no longer does, when that went, and what took its place.

mod declared;
pub mod signature;
mod succession;
pub mod trail;

use entailer_base::{spelling, uri};
use entailer_logic::Name;
use entailer_workspace::inquiry::{Inquiry, Text};
use entailer_workspace::listing::Snapshot;
use entailer_workspace::past::{Loss, Moment, Sieve};

pub use self::declared::Form;
pub use self::succession::Successor;
use crate::options::parser;
use crate::options::product::Product;
use crate::options::source::Site;
use crate::symbols::{glance, sources};

pub const SIEVE: Sieve = Sieve { is_wanted: declared::is_wanted, lost: declared::lost };

/// Of the files that lost one name, or the versions of one file.
const MOST_LOOKED_AT: usize = 4;

const DATA: &[&str] = &["yaml", "yml", "json", "toml", "lock", "ipynb", "html", "xml", "csv"];

#[derive(Clone, Copy, PartialEq)]
enum Shelf {
    Code,
    Data,
}

#[derive(Clone, PartialEq)]
pub struct Gone {
    /// The file that declared it, or the path itself.
    pub file: Name,
    pub moment: Moment,
    /// A path has none.
    pub declaration: Option<Declaration>,
    /// In the spelling that was asked for.
    pub successor: Option<Successor>,
}

#[derive(Clone, PartialEq)]
pub struct Declaration {
    pub form: Form,
    pub line: Name,
    /// The names that were declared around it, and stayed.
    pub neighbours: Vec<Name>,
}

impl Gone {
    pub fn is(&self, form: Form) -> bool {
        self.declaration.as_ref().is_some_and(|it| it.form == form)
    }
}

/// The words under which the code may have declared what a page writes so: a flag without its
/// `no-`, and a variable without the start that a settings library adds.
pub fn stems(name: &str) -> impl Iterator<Item = &str> {
    let is_shouted = !name.contains(char::is_lowercase);
    let tails = name.match_indices('_').map(|(at, _)| &name[at + 1..]);
    let tails = tails.filter(move |it| is_shouted && it.contains('_')).take(2);
    [name].into_iter().chain(name.strip_prefix("--no-")).chain(tails)
}

/// A flag, a variable or any other name that no file of the product has any more.
pub fn name(product: &mut Product, name: &str) -> Option<Gone> {
    product.ask(Name::from(name), |product, name| {
        if lives(product.inquiry, name, Shelf::Code) {
            return None;
        }
        stems(name).find_map(|stem| {
            let losses = product.inquiry.losses(stem).into_iter().filter(|it| it.name != it.uri);
            losses.take(MOST_LOOKED_AT).find_map(|loss| explain(product, name, stem, &loss))
        })
    })
}

/// Whether `loss` is that of `name`, whose `stem` it has in some spelling.
fn explain(product: &mut Product, name: &str, stem: &str, loss: &Loss) -> Option<Gone> {
    let is_a_flag = name.starts_with("--");
    let is_exact = loss.name.trim_start_matches('-') == name.trim_start_matches('-');
    let is_plain = spelling::words(stem.trim_start_matches('-')).len() < 2;
    if is_plain && !is_exact
        || !is_a_flag && loss.name.starts_with("--")
        || !product.inquiry.is_of_the_project(&loss.uri)
    {
        return None;
    }
    let is_respelt = match is_a_flag {
        true => !parser::is_gone(product, name),
        false => {
            sources::code_holders(product.inquiry, stem).iter().any(|it| !sources::is_aside(it))
        }
    };
    if is_respelt && !is_exact {
        return None;
    }
    let mut gone = declaration(product.inquiry, loss)?;
    let Declaration { form, line, .. } = gone.declaration.as_ref()?;
    // A serialiser or a parser may make a key or a flag from another spelling.
    let is_its_own_spelling = *form == Form::Definition && !is_a_flag || gone.successor.is_some();
    let declares_a_flag =
        || ["--", "flag", "option", "long"].iter().any(|it| line.to_lowercase().contains(it));
    // `const textEncoder` declares no `TextEncoder`.
    let is_anothers = *form == Form::Definition && !is_exact && !is_a_flag;
    if *form == Form::Task
        || is_anothers
        || is_respelt && !is_its_own_spelling
        || is_a_flag && is_plain && !declares_a_flag()
    {
        return None;
    }
    // A key may have moved into data, as no type or function can.
    if *form != Form::Definition && lives(product.inquiry, name, Shelf::Data) {
        return None;
    }
    gone.successor = gone.successor.filter(|it| {
        [Shelf::Code, Shelf::Data].into_iter().any(|shelf| lives(product.inquiry, &it.name, shelf))
    });
    if let Some(Successor { name: new, .. }) = &mut gone.successor {
        let (bare, new_bare) = (stem.trim_start_matches('-'), new.trim_start_matches('-'));
        let tail =
            if is_exact { new_bare.to_owned() } else { spelling::in_the_style_of(bare, new_bare) };
        *new = [&name[..name.len() - bare.len()], &tail].concat().into();
    }
    Some(gone)
}

/// A script, target or recipe that the tree lacks.
pub fn task(inquiry: &mut Inquiry, name: &str) -> Option<Gone> {
    inquiry.derive(Name::from(name), |inquiry, name| {
        let losses =
            inquiry.losses(name).into_iter().filter(|it| it.name == *name && it.name != it.uri);
        let mut all = losses.take(MOST_LOOKED_AT).filter_map(|it| declaration(inquiry, &it));
        all.find(|it| it.is(Form::Task))
    })
}

/// A file or a folder that the tree lacks.
pub fn path(inquiry: &mut Inquiry, path: &str) -> Option<Gone> {
    inquiry.derive(Name::from(path), |inquiry, path| {
        let loss =
            inquiry.losses(path).into_iter().find(|it| it.uri == *path && it.name == *path)?;
        let moment = loss.moment(|files| files.kind(path).is_some())?;
        let successor = succession::of_path(inquiry, &moment.before, path);
        Some(Gone { file: loss.uri, moment, declaration: None, successor })
    })
}

/// Each value that the line of `site` had, with the one that it has in its place.
pub fn former_values(inquiry: &mut Inquiry, site: &Site) -> Vec<(Name, Name)> {
    inquiry.derive((site.uri.clone(), site.span.line), |inquiry, (uri, line)| {
        let losses = inquiry.losses(uri).into_iter().filter(|it| it.name == *uri);
        let Some(now) = inquiry.parsed::<Text>(uri) else { return Vec::new() };
        let former = |loss: Loss| {
            let old = loss.before()?.source(uri)?;
            let (then, now) = succession::of_value(&old, &now.0, *line as usize - 1)?;
            Some((then.into(), now.into()))
        };
        losses.take(MOST_LOOKED_AT).filter_map(former).collect()
    })
}

fn declaration(inquiry: &mut Inquiry, loss: &Loss) -> Option<Gone> {
    let Loss { name, uri, .. } = loss;
    let had = |files: &Snapshot| {
        files.source(uri).is_some_and(|it| declared::find(uri, &it, name).is_some())
    };
    let moment = loss.moment(had)?;
    let old = moment.before.source(uri)?;
    let declared = declared::find(uri, &old, name)?;
    let new = match &moment.after {
        Some(files) => files.source(uri),
        None => inquiry.parsed::<Text>(uri).map(|it| it.0.clone()),
    };
    let new = new.unwrap_or_default();
    let mut neighbours = declared::around(uri, &old, declared.number);
    neighbours.retain(|it| it != name && glance::occurrences(&new, it).next().is_some());
    let successor = succession::of_name(&declared, &old, &new);
    let declaration =
        Some(Declaration { form: declared.form, line: declared.line.into(), neighbours });
    Some(Gone { file: uri.clone(), moment, declaration, successor })
}

/// Whether the product has it in this spelling, in its code or else in its data. A test or an
/// example that still uses it is as stale as a page, so there it takes a top-level definition.
fn lives(inquiry: &mut Inquiry, name: &str, shelf: Shelf) -> bool {
    let bare = name.trim_start_matches('-');
    let spellings = match bare == name {
        true => vec![name.to_owned()],
        false => vec![name.to_owned(), format!("\"{bare}\""), format!("'{bare}'")],
    };
    let mut holders = sources::code_holders(inquiry, bare);
    holders.retain(|uri| uri::has_extension(uri, DATA) == (shelf == Shelf::Data));
    holders.iter().any(|uri| {
        // The name of a file, as of `test-runner.ts`, may only say what the product does.
        let is_a_test = sources::is_aside(uri::split(uri).0) || uri.contains("test.");
        inquiry.text_passes(uri, |text| match sources::is_aside(uri) {
            true => declared::find(uri, text, name).is_some_and(|it| {
                !is_a_test
                    || it.form == Form::Definition && !it.line.starts_with(char::is_whitespace)
            }),
            false => spellings.iter().any(|it| glance::in_code(uri, text, it).is_some()),
        })
    })
}

//! A document's claims, each with the facts that the rules need to judge it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use entailer_base::spelling::Like;
use entailer_base::uri;
use entailer_code::Language;
use entailer_code::module::Module;
use entailer_code::symbol::{Inherence, Symbol, inherence, is_path};
use entailer_document::Passage;
use entailer_facts::code::{
    Claim, CodeFacts, Doubt, Fact, Id, Mention, Place, Predicate, Relation,
};
use entailer_inventory::symbols::glance;
use entailer_inventory::symbols::lookalike::{self, Among, Lookalike};
use entailer_inventory::symbols::paths::{self, Whereabouts, sources_under};
use entailer_inventory::symbols::slice::{Extent, Found, Slicer, syntax_error};
use entailer_inventory::symbols::sources;
use entailer_inventory::symbols::sources::FIRST_LINE;
use entailer_logic::{Digest, Name, Span, digest_of};
use entailer_mentions::assertions::{Assertion, Link, Written};
use entailer_workspace::inquiry::Inquiry;

use crate::reader::File;

/// Why a claim that nobody vouches for is taken to be about this tree.
#[derive(Default)]
pub(crate) struct Anchor {
    /// For the claim of a mention, the session says.
    pub reason: Name,
    /// It counts only if a type that is known in full lacks the member.
    pub needs_type: bool,
    pub lookalike: Option<Lookalike>,
}

pub(crate) struct Docket<'a, 'i> {
    file: &'a File<'a>,
    slicer: Slicer<'a, 'i>,
    claims: Vec<Claim>,
}

/// One side of a claim.
struct Side {
    mention: Mention,
    found: Found,
    /// Why nothing can be said of what it names.
    obstacle: Option<Name>,
}

impl<'a, 'i> Docket<'a, 'i> {
    pub fn new(file: &'a File<'a>, inquiry: &'a mut Inquiry<'i>) -> Self {
        Self { file, slicer: Slicer::new(inquiry), claims: Vec::new() }
    }

    pub fn finish(mut self) -> CodeFacts {
        self.claims.sort_by_key(|claim| claim.span);
        CodeFacts { claims: self.claims, ..self.slicer.finish() }
    }

    fn span(&self, passage: &Passage, range: Range<usize>) -> Span {
        self.file.lines.span(passage.source(range))
    }

    pub fn add(&mut self, passage: &Passage, assertion: &Assertion, anchor: Option<Anchor>) -> Id {
        let id = digest_of(self.file.uri).with(Digest(self.claims.len() as u64));
        let Assertion { subject: written, link, fate } = assertion;
        let extent = if link.is_some() { Extent::All } else { Extent::First };
        let subject = self.side(id.with_text("subject"), passage, written, extent, anchor.as_ref());
        let (mut range, mut predicate) = (written.range.clone(), None);
        let mut doubt = None;
        if let Some(Link { relation, is_denied, object: written }) = link {
            range = range.start.min(written.range.start)..range.end.max(written.range.end);
            let object =
                self.side(id.with_text("object"), passage, written, extent, anchor.as_ref());
            doubt = self.relate(*relation, &subject, &object);
            let (relation, is_denied) = (*relation, *is_denied);
            predicate = Some(Predicate { relation, is_denied, object: object.mention });
        }
        let total = |reason, is_a_limit| Doubt { reason, is_total: true, is_a_limit };
        let cut = "it depends on more files than are parsed for one text";
        let cut = self.slicer.is_cut.then(|| total(cut.into(), true));
        self.claims.push(Claim {
            id,
            span: self.span(passage, range),
            doubt: cut.or(subject.obstacle.map(|it| total(it, false))).or(doubt),
            fate: *fate,
            subject: subject.mention,
            predicate,
            anchor: anchor.map(|anchor| anchor.reason),
            trail: None,
            echoes: Vec::new(),
            edits: Vec::new(),
        });
        id
    }

    /// Adds what the relation rests on, and says what may be missing from that.
    fn relate(&mut self, relation: Relation, subject: &Side, object: &Side) -> Option<Doubt> {
        let (slicer, written) = (&mut self.slicer, &object.mention.written);
        let mut reason = object.obstacle.clone().filter(|_| object.found.spots.is_empty());
        let last = Symbol::parse(written).map(|symbol| symbol.last);
        let partial = |reason| Doubt { reason, is_total: false, is_a_limit: false };
        if relation == Relation::Imports {
            let module = slicer.imports(&subject.found);
            // Short of a module, a name may be reached through one that is imported.
            let is_used = |module: &Name| {
                last.is_some_and(|it| sources::file_has(slicer.inquiry, module, it))
            };
            let may_import = |it: &&Arc<Module>| glance::may_import(it.spoilt.text());
            reason = module.as_ref().filter(may_import).and_then(|it| syntax_error(it)).or(reason);
            let user = module.map(|it| it.uri.clone()).filter(|_| object.found.files.is_empty());
            let user = user.filter(is_used);
            reason =
                user.map(|it| format!("{it} has `{written}`, but in no import").into()).or(reason);
            return reason.map(partial);
        }
        let mut wanted = slicer.outline(&object.found).unwrap_or_else(|file| {
            reason = Some(format!("{file} is unread").into());
            BTreeSet::new()
        });
        wanted.extend(last.map(Name::from));
        match relation {
            Relation::Calls => slicer.calls(&subject.found, &wanted),
            Relation::Inherits => {
                slicer.lineage(&subject.found);
                slicer.blankets(&object.found);
                let is_root = matches!(last, Some("object" | "Object" | "Send" | "Sync" | "Sized"));
                reason =
                    reason.or(is_root.then(|| format!("`{written}` needs no declaring").into()));
            }
            Relation::Imports | Relation::LivesIn => {}
        }
        let file = subject.found.file().and_then(|file| slicer.module(file));
        let in_subject = subject.found.spots.iter().filter_map(|spot| spot.spoilt_module());
        let spoilt = in_subject.chain(file.as_deref()).find_map(syntax_error);
        let in_names = || wanted.iter().find_map(|name| slicer.spoils(name));
        reason.or(spoilt).or_else(in_names).map(partial)
    }

    fn side(
        &mut self,
        id: Id,
        passage: &Passage,
        written: &Written,
        extent: Extent,
        anchor: Option<&Anchor>,
    ) -> Side {
        let mention = Mention {
            id,
            written: written.text.into(),
            span: self.span(passage, written.range.clone()),
            is_path: false,
            remark: Name::default(),
            lookalike: None,
        };
        let mut side = Side { mention, found: Found { id, ..Found::default() }, obstacle: None };
        let symbol = Symbol::parse(written.text).or_else(|| self.member_like_a_file(id, written));
        let dotted = symbol.as_ref().map_or_else(|| written.text.replace('/', "."), Symbol::dotted);
        let last = symbol.as_ref().map_or("", |symbol| symbol.last).into();
        self.slicer.note(Fact::Spelt { mention: id, dotted: dotted.into(), last });
        // `go.mod` and `Cargo.lock` look like symbols.
        let names_file =
            written.text.contains('.') && !self.slicer.inquiry.called(written.text).is_empty();
        match symbol.filter(|_| !names_file) {
            Some(symbol) => self.symbol(&mut side, &symbol, extent, anchor),
            None if names_file || is_path(written.text) => self.path(&mut side, extent),
            None => {
                side.obstacle =
                    Some(format!("`{}` is neither a name nor a path", written.text).into())
            }
        }
        side
    }

    /// `Reply.json` is a symbol after all if there is such a member.
    fn member_like_a_file<'t>(&mut self, id: Id, written: &Written<'t>) -> Option<Symbol<'t>> {
        let symbol = Symbol::parse_any(written.text)?;
        let is_of_type = symbol.qualifiers.last()?.starts_with(char::is_uppercase);
        let trial = is_of_type
            .then(|| self.slicer.symbol(id.with_text("trial"), &symbol, Extent::First))?;
        (!trial.spots.is_empty()).then_some(symbol)
    }

    fn path(&mut self, Side { mention, found, obstacle }: &mut Side, extent: Extent) {
        let (slicer, id) = (&mut self.slicer, mention.id);
        (mention.is_path, mention.remark) = (true, "is not in the tree".into());
        let place =
            match paths::locate(slicer.inquiry, uri::split(self.file.uri).0, &mention.written) {
                Whereabouts::Missing => return slicer.note(Fact::Absent { mention: id }),
                Whereabouts::Unsure(reason) => {
                    return *obstacle = Some(format!("`{}` {reason}", mention.written).into());
                }
                Whereabouts::File(file) => {
                    (found.files, found.is_file) = (vec![file.clone()], true);
                    mention.remark = "is a file".into();
                    file
                }
                Whereabouts::Folder(folder) => {
                    if extent == Extent::All {
                        found.files = sources_under(slicer.inquiry, &folder);
                    }
                    folder
                }
            };
        slicer.place(id, &place, FIRST_LINE);
        slicer.note(Fact::Present { mention: id });
        found
            .files
            .iter()
            .for_each(|file| slicer.note(Fact::Region { mention: id, file: file.clone() }));
    }

    fn symbol(
        &mut self,
        side: &mut Side,
        symbol: &Symbol,
        extent: Extent,
        anchor: Option<&Anchor>,
    ) {
        let (slicer, id, last) = (&mut self.slicer, side.mention.id, symbol.last);
        let mut holders = sources::code_holders(slicer.inquiry, last);
        holders.retain(|file| file != self.file.uri);
        let trace = sources::trace(slicer.inquiry, last, &holders);
        let is_member =
            symbol.qualifiers.last().is_some_and(|it| it.starts_with(char::is_uppercase));
        let is_implied = is_member && inherence(last) != Inherence::None
            || !slicer.inquiry.called(last).is_empty();
        let needs_type = anchor.is_some_and(|anchor| anchor.needs_type);
        // A name that is in no file needs no file parsed, unless it is a module's.
        let is_absent = trace.is_none() && !is_implied && !needs_type;
        if !is_absent || !slicer.scopes_called(&[last]).is_empty() || extent == Extent::All {
            side.found = slicer.symbol(id, symbol, extent);
        }
        let found = &side.found;
        found
            .files
            .iter()
            .for_each(|file| slicer.note(Fact::Region { mention: id, file: file.clone() }));

        let may_lack =
            found.spots.is_empty() && found.qualifiers.iter().any(|it| it.kind().is_type());
        if may_lack {
            let owners = Found {
                spots: found.qualifiers.clone(),
                holders: found.holders.clone(),
                ..Found::default()
            };
            slicer.lineage(&owners);
            slicer.namesakes(last, |language| language == Language::Rust);
        }
        if extent == Extent::All || found.spots.is_empty() {
            let rival = holders.iter().find(|file| {
                slicer.inquiry.text_passes(file, |text| glance::declares(text, last))
                    && (may_lack || symbol.qualifiers.is_empty() || found.spots.is_empty())
                    && slicer.module(file).is_none()
            });
            side.obstacle = rival
                .map(|file| format!("`{last}` may be defined in {file}, which is unread").into())
                .or_else(|| slicer.spoils(last).filter(|_| found.spots.is_empty()));
        }
        side.mention.remark = match &trace {
            Some(trace) => {
                slicer.place(id, &trace.uri, trace.span);
                format!("matches no definition, though `{last}` occurs in {}", trace.uri).into()
            }
            None if is_implied => "matches no definition, but may need none".into(),
            None if symbol.qualifiers.is_empty() => "is in no source file".into(),
            None => format!("cannot be there: `{last}` is in no source file").into(),
        };
        if is_absent {
            slicer.note(Fact::Absent { mention: id });
        }
        if found.spots.is_empty() && (is_absent || may_lack) {
            self.suggest(side, last, anchor);
        }
    }

    fn suggest(&mut self, side: &mut Side, last: &str, anchor: Option<&Anchor>) {
        let near: Vec<Name> =
            side.found.qualifiers.iter().filter_map(|it| it.uri().cloned()).collect();
        let own;
        let other = match anchor.and_then(|anchor| anchor.lookalike.as_ref()) {
            None if anchor.is_none() || !near.is_empty() => {
                let scope = self.file.standing.scope.clone();
                let among =
                    if near.is_empty() { Among::Product(scope) } else { Among::Files(near) };
                own = lookalike::find(self.slicer.inquiry, last, &among, |_| false)
                    .filter(|it| it.like.is_likely);
                own.as_ref()
            }
            known => known,
        };
        let written = &side.mention.written;
        let name_end = written.find('(').unwrap_or(written.len());
        side.mention.lookalike = other.map(|Lookalike { like: Like { name, .. }, place }| {
            let (head, tail) = (&written[..name_end - last.len()], &written[name_end..]);
            let place = Place { id: side.mention.id, uri: place.uri.clone(), span: place.span };
            (format!("{head}{name}{tail}").into(), Some(place))
        });
    }
}

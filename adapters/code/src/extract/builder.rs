//! What the grammars have in common: recording definitions, scopes and sites.

use entailer_facts::code::{Kind, Purpose, Usage};
use entailer_logic::Span;
use rustc_hash::FxHashMap;
use tree_sitter::{Node, Point};

use super::scopes::{Local, Scope, ScopeKind, Use, searched};
use super::{children, field};
use crate::Language;
use crate::module::Signature;
use crate::module::{Base, Definition, DefinitionId, Import, Module, ReferenceId, Request, Site};
use crate::sample::Uses;

/// A position in [`Builder::drafts`]. It stands in for a reference until names are looked up.
pub(crate) type Draft = ReferenceId;

pub(crate) const UNKNOWN: Draft = ReferenceId::UNKNOWN;

/// Records what is in a node, and says what the node stands for.
pub(crate) type Grammar = for<'t> fn(&mut Builder<'t>, Node<'t>) -> Option<Draft>;

/// Past this many bytes into a line, columns are counted in bytes, which keeps spans linear.
const LONGEST_LINE: usize = 4096;

#[derive(Clone)]
pub(super) enum Expression<'t> {
    Unknown,
    Name(Use<'t>),
    Definition(DefinitionId),
    Home,
    Request(Request),
    Member(Draft, &'t str),
    Field(Draft, &'t str),
    Either(Draft, Draft),
    Instance(Draft),
    Result(Draft),
    Success(Draft),
    Inherited(DefinitionId),
}

pub(crate) struct Builder<'t> {
    pub module: Module,
    pub(super) language: Language,
    pub(super) drafts: Vec<Expression<'t>>,
    pub(super) scopes: Vec<Scope<'t>>,
    /// Names that are assigned to after their declaration.
    pub(super) reassigned: Vec<Use<'t>>,
    pub(super) uses: Option<Uses>,
    pub(super) text: &'t str,
    grammar: Grammar,
    current: usize,
    /// Of each definition, as it is written.
    names: Vec<&'t str>,
    attributes: FxHashMap<(DefinitionId, &'t str), DefinitionId>,
}

impl<'t> Builder<'t> {
    pub fn new(module: Module, text: &'t str, language: Language, grammar: Grammar) -> Self {
        Self {
            module,
            language,
            drafts: vec![Expression::Unknown],
            scopes: vec![Scope::new(ScopeKind::Module, None, None)],
            reassigned: Vec::new(),
            uses: None,
            text,
            grammar,
            current: 0,
            names: Vec::new(),
            attributes: FxHashMap::default(),
        }
    }

    pub fn text(&self, node: Node) -> &'t str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a string literal, without its quotes.
    pub fn unquoted(&self, node: Node) -> &'t str {
        self.text(node).trim_matches(['"', '\'', '`'])
    }

    fn span(&self, node: Node) -> Span {
        let place = |Point { row, column }, byte: usize| {
            let before = self.text.get(byte - column..byte).filter(|_| column < LONGEST_LINE);
            (row as u32 + 1, before.map_or(column, |text| text.chars().count()) as u32 + 1)
        };
        let (line, column) = place(node.start_position(), node.start_byte());
        let (end_line, end_column) = place(node.end_position(), node.end_byte());
        Span { line, column, end_line, end_column }
    }

    // Walking.

    /// For a callee or a receiver, which is not handed to anybody.
    pub fn walk(&mut self, node: impl Into<Option<Node<'t>>>) -> Draft {
        // Few samples are whole, and what the parser gives up on still has its imports and calls.
        let node = node.into().filter(|node| !node.is_error() || self.is_sample());
        node.and_then(|node| (self.grammar)(self, node)).unwrap_or(UNKNOWN)
    }

    /// For an expression whose value goes somewhere.
    pub fn value(&mut self, node: impl Into<Option<Node<'t>>>) -> Draft {
        let Some(node) = node.into() else { return UNKNOWN };
        let value = self.walk(node);
        if matches!(self.expression(value), Expression::Name(_) | Expression::Member(..)) {
            self.site(Usage::Value, value, node);
        }
        value
    }

    /// Walks the children of a node that stands for nothing in particular.
    pub fn descend(&mut self, node: Node<'t>) -> Option<Draft> {
        for child in children(node) {
            self.value(child);
        }
        None
    }

    // Expressions.

    pub(super) fn expression(&self, draft: Draft) -> &Expression<'t> {
        &self.drafts[draft.0 as usize]
    }

    pub(super) fn draft(&mut self, expression: Expression<'t>) -> Draft {
        self.drafts.push(expression);
        ReferenceId(self.drafts.len() as u32 - 1)
    }

    fn use_of(&self, node: Node, is_path: bool) -> Use<'t> {
        Use { name: self.text(node), scope: self.current, at: node.start_byte(), is_path }
    }

    pub fn name(&mut self, node: Node) -> Draft {
        self.draft(Expression::Name(self.use_of(node, false)))
    }

    /// The name of a type or a module, which no variable shadows.
    pub fn path(&mut self, node: Node) -> Draft {
        self.draft(Expression::Name(self.use_of(node, true)))
    }

    /// A name that is written inside a string.
    pub fn quoted_path(&mut self, name: &'t str, node: Node) -> Draft {
        self.draft(Expression::Name(Use { name, ..self.use_of(node, true) }))
    }

    pub fn member(&mut self, of: Draft, name: &'t str) -> Draft {
        self.access(of, name, false);
        self.draft(Expression::Member(of, name))
    }

    pub fn field_of(&mut self, of: Draft, name: &'t str) -> Draft {
        self.access(of, name, false);
        self.draft(Expression::Field(of, name))
    }

    /// The member that the field `name` of `node` names.
    pub fn select(&mut self, of: Draft, node: Node, name: &str) -> Option<Draft> {
        Some(self.member(of, self.text(field(node, name)?)))
    }

    pub fn definition(&mut self, id: DefinitionId) -> Draft {
        self.draft(Expression::Definition(id))
    }

    pub fn home(&mut self) -> Draft {
        self.draft(Expression::Home)
    }

    pub fn request(&mut self, request: Request) -> Draft {
        self.draft(Expression::Request(request))
    }

    pub fn instance(&mut self, of: Draft) -> Draft {
        self.draft(Expression::Instance(of))
    }

    /// What is within the result of a call that may fail.
    pub fn success(&mut self, result: Draft) -> Draft {
        match *self.expression(result) {
            Expression::Result(callee) => self.draft(Expression::Success(callee)),
            _ => UNKNOWN,
        }
    }

    pub fn result(&mut self, callee: Draft) -> Draft {
        self.draft(Expression::Result(callee))
    }

    pub fn either(&mut self, a: Draft, b: Draft) -> Draft {
        self.draft(Expression::Either(a, b))
    }

    pub fn inherited(&mut self, class: DefinitionId) -> Draft {
        self.draft(Expression::Inherited(class))
    }

    // Records.

    pub fn site(&mut self, usage: Usage, callee: Draft, node: Node) -> Draft {
        // A chain of calls may run over many lines, and this call is on that of its last name.
        let last = std::iter::successors(Some(node), |node| {
            let is_split = node.start_position().row != node.end_position().row;
            children(*node).next_back().filter(|_| is_split)
        });
        let span = self.span(last.last().unwrap_or(node));
        self.module.sites.push(Site { caller: self.owner(), callee, usage, span });
        self.result(callee)
    }

    pub fn import(&mut self, source: Draft, item: Draft, purpose: Purpose, node: Node) {
        self.module.imports.push(Import { source, item, purpose, span: self.span(node) });
    }

    pub fn base(&mut self, subject: Draft, base: Draft, is_plain: bool, node: Node) {
        self.module.bases.push(Base { subject, base, is_plain, span: self.span(node) });
    }

    /// Records a definition, without putting its name in scope.
    pub fn define(&mut self, name: Node, kind: Kind) -> DefinitionId {
        let whole = self.module.spoilt.line.and_then(|_| name.parent());
        let is_spoilt = whole.is_some_and(|it| self.module.spoilt.touches(&it.byte_range()));
        self.names.push(self.unquoted(name));
        self.module.definitions.push(Definition {
            name: self.unquoted(name).trim_start_matches("r#").trim_start_matches(':').into(),
            kind,
            span: self.span(name),
            parent: self.owner(),
            owner: None,
            value: None,
            is_complete: true,
            is_spoilt,
            signature: None,
            is_record: false,
        });
        DefinitionId(self.module.definitions.len() as u32 - 1)
    }

    pub fn sign(&mut self, id: DefinitionId, signature: Signature) {
        self.edit(id).signature = Some(signature.into());
    }

    pub fn name_of(&self, id: DefinitionId) -> &'t str {
        self.names[id.0 as usize]
    }

    pub fn edit(&mut self, id: DefinitionId) -> &mut Definition {
        &mut self.module.definitions[id.0 as usize]
    }

    /// Records that something is assigned to an attribute of a class's instances.
    pub fn attribute(&mut self, class: DefinitionId, name: Node, value: Draft) -> DefinitionId {
        let key = (class, self.text(name));
        if let Some(&known) = self.attributes.get(&key) {
            self.forget_value(known);
            return known;
        }
        let id = self.define(name, Kind::Variable);
        (self.edit(id).parent, self.edit(id).value) = (Some(class), Some(value));
        self.attributes.insert(key, id);
        id
    }

    /// Whether a variable that was given this value still has its type after an assignment.
    pub(super) fn outlasts_assignment(&self, value: Draft) -> bool {
        match self.expression(value) {
            Expression::Instance(_) => true,
            Expression::Result(_) => matches!(self.language, Language::Go | Language::Rust),
            _ => false,
        }
    }

    pub(super) fn forget_value(&mut self, id: DefinitionId) {
        let value = self.module.definition(id).value;
        self.edit(id).value = value.filter(|&value| self.outlasts_assignment(value));
    }

    // Scopes.

    pub fn owner(&self) -> Option<DefinitionId> {
        self.scopes[self.current].owner
    }

    pub fn scope_kind(&self) -> ScopeKind {
        self.scopes[self.current].kind
    }

    /// Walks within a new scope, which is that of `owner` if there is one.
    pub fn scoped<T>(
        &mut self,
        kind: ScopeKind,
        owner: Option<DefinitionId>,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.current;
        self.scopes.push(Scope::new(kind, Some(outer), owner.or(self.owner())));
        self.current = self.scopes.len() - 1;
        let result = walk(self);
        self.current = outer;
        result
    }

    /// Declares from the function or module around the current block.
    pub fn hoisted(&mut self, declare: impl FnOnce(&mut Self)) {
        let is_home = |&at: &usize| self.scopes[at].kind != ScopeKind::Block;
        let home = searched(&self.scopes, self.current).find(is_home).unwrap_or_default();
        let inner = std::mem::replace(&mut self.current, home);
        declare(self);
        self.current = inner;
    }

    pub fn declare(&mut self, name: &'t str, local: Local) {
        self.scopes[self.current].locals.entry(name).or_default().push(local);
    }

    /// Takes the declarations of this name in the current scope, to be changed.
    pub fn declared(&mut self, name: &str) -> Option<&mut Vec<Local>> {
        self.scopes[self.current].locals.get_mut(name)
    }

    pub fn each_declared(&mut self) -> impl Iterator<Item = (&'t str, &mut Local)> {
        let locals = self.scopes[self.current].locals.iter_mut();
        locals.flat_map(|(&name, locals)| locals.iter_mut().map(move |local| (name, local)))
    }

    /// The class whose instance this name has been declared to be, as `self` and `this` are.
    pub fn receiver(&self, name: &str) -> Option<DefinitionId> {
        let mut scopes = searched(&self.scopes, self.current);
        let local = scopes.find_map(|at| self.scopes[at].locals.get(name)?.first())?;
        let Expression::Instance(of) = *self.expression(local.value) else { return None };
        match *self.expression(of) {
            Expression::Definition(class) => Some(class),
            _ => None,
        }
    }

    /// Whether this request has been imported so far.
    pub fn has_imported(&self, wanted: &Request) -> bool {
        let mut sources = self.module.imports.iter().map(|import| self.expression(import.source));
        sources.any(|source| matches!(source, Expression::Request(request) if request == wanted))
    }

    pub fn star(&mut self, source: Draft, is_inward: bool) {
        self.scopes[self.current].stars.push((source, is_inward));
    }

    pub fn reassign(&mut self, name: Node) {
        self.reassigned.push(self.use_of(name, false));
    }
}

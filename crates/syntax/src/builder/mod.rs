//! Collects facts as a walker finds them.
//!
//! A walker turns each node into an [`ExprId`] (`expressions`), declares names in nested scopes (`scopes`) and
//! marks some declarations as symbols (`symbols`). [`Builder::finish`] then binds the locals, and keeps only
//! what the root or a site can reach (`compact`), so a walker need not care whether what it builds is used.

mod compact;
mod composed;
mod expressions;
mod flows;
mod handlers;
mod implied;
mod imports;
mod scopes;
mod symbols;
mod wiring;

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use snapdex_model::facts::{Def, DefId, DefKind, Expr, ExprId, Family, Flags, ImportSite, ListId, NameId, Site};
use snapdex_model::wiring::{Additions, Markup};
use snapdex_model::{Body, Name, Outline, Span, Symbol};

pub use imports::ImportPlaces;
pub(crate) use scopes::{Assignment, Reach};
pub(crate) use symbols::Draft;

use crate::lines::Lines;
use crate::prepared::Step;
use crate::tree::Tree;

/// A short list of expressions, such as a call's arguments.
pub(crate) type Exprs = smallvec::SmallVec<[ExprId; 6]>;

/// All that a builder gives.
pub(crate) type Built = (Vec<Symbol>, Outline, Body, ImportPlaces);

pub(crate) struct Builder<'t> {
    source: &'t str,
    tree: &'t Tree,
    names: Vec<Cow<'t, str>>,
    name_ids: FxHashMap<Cow<'t, str>, NameId>,
    defs: Vec<Def>,
    /// The header and the members of each declaration.
    parts: Vec<Vec<DefId>>,
    exprs: Vec<Expr>,
    lists: Vec<u32>,
    sites: Vec<Site>,
    /// The site of each expression, if it has one.
    site_of: Vec<Option<u32>>,
    imports: Vec<(NameId, ExprId, u32)>,
    import_statements: Vec<Span>,
    /// Where imports do not run as the file is loaded.
    deferred: Vec<Span>,
    settings: Vec<(Name, Name)>,
    scopes: scopes::Scopes,
    symbols: Vec<symbols::Draft>,
    /// Where each base of an extension is named, and that extension.
    extension_bases: Vec<(u32, DefId)>,
    additions: Additions,
    /// Declarations that lead to the symbol of another, each with that one.
    aliases: Vec<(DefId, DefId)>,
    /// What a template's markup names.
    pub markup: Markup,
    /// Where control flow forks in text that was parsed apart from the tree.
    pub more_branches: Vec<u32>,
    /// Whether a call's arguments can decide which function it reaches, and so must be kept.
    pub has_overloads: bool,
    /// Whether the code being read is a copy, such as a macro's expansion, and so makes no sites and no imports.
    pub is_quiet: bool,
    /// Whether types are left unsaid, so that other files presume them from what this one passes and stores.
    pub has_flows: bool,
    flows: flows::Notes,
    handlers: handlers::Handlers,
}

impl<'t> Builder<'t> {
    pub fn new(source: &'t str, tree: &'t Tree) -> Self {
        Self {
            source,
            tree,
            names: vec![Cow::Borrowed("")],
            name_ids: FxHashMap::from_iter([(Cow::Borrowed(""), NameId::EMPTY)]),
            defs: vec![Def { kind: DefKind::Module, flags: Flags::OPEN, ..Def::default() }],
            parts: vec![Vec::new()],
            exprs: vec![Expr::Unknown],
            lists: vec![0],
            sites: Vec::new(),
            site_of: vec![None],
            imports: Vec::new(),
            import_statements: Vec::new(),
            deferred: Vec::new(),
            settings: Vec::new(),
            scopes: scopes::Scopes::new(),
            symbols: Vec::new(),
            extension_bases: Vec::new(),
            additions: Additions::default(),
            aliases: Vec::new(),
            markup: Markup::default(),
            more_branches: Vec::new(),
            has_overloads: false,
            is_quiet: false,
            has_flows: false,
            flows: flows::Notes::default(),
            handlers: handlers::Handlers::default(),
        }
    }

    /// The text of a node or span.
    pub fn text(&self, span: impl Into<Span>) -> &'t str {
        span.into().of(self.source)
    }

    /// The text of the file.
    pub fn source(&self) -> &'t str {
        self.source
    }

    /// The file's comments, by start.
    pub fn comments(&self) -> &'t [Span] {
        &self.tree.comments
    }

    /// What was kept from the parser, by start.
    pub fn hidden(&self) -> &'t [Span] {
        &self.tree.hidden
    }

    /// The names in what was kept from the parser, by start.
    pub fn steps(&self) -> &'t [Step] {
        &self.tree.steps
    }

    /// The number of a string.
    pub fn intern(&mut self, name: impl Into<Cow<'t, str>>) -> NameId {
        let next = NameId(self.names.len() as u32);
        *self.name_ids.entry(name.into()).or_insert_with_key(|name| {
            self.names.push(name.clone());
            next
        })
    }

    /// The number of a node's text.
    pub fn name_of(&mut self, span: impl Into<Span>) -> NameId {
        self.intern(self.text(span))
    }

    /// The string with this number.
    pub fn spelling(&self, name: NameId) -> &str {
        &self.names[name.index()]
    }

    /// A declaration, to read or to change.
    pub fn def(&mut self, def: DefId) -> &mut Def {
        &mut self.defs[def.index()]
    }

    /// Notes something about the file as a whole, for its language's rules.
    pub fn set(&mut self, key: &str, value: &str) {
        self.settings.push((key.into(), value.into()));
    }

    /// Forgets what was noted under a key.
    pub fn unset(&mut self, key: &str) {
        self.settings.retain(|(name, _)| name != key);
    }

    /// Notes that the statement at `offset` imports a module: `expr`, or the one that defines `expr`.
    pub fn import(&mut self, module: NameId, expr: ExprId, offset: u32) {
        self.imports.extend((!self.is_quiet).then_some((module, expr, offset)));
    }

    fn push_list(&mut self, items: impl ExactSizeIterator<Item = u32>) -> ListId {
        if items.len() == 0 {
            return ListId::EMPTY;
        }
        let list = ListId(self.lists.len() as u32);
        self.lists.push(items.len() as u32);
        self.lists.extend(items);
        list
    }

    fn items(&self, list: ListId) -> &[u32] {
        &self.lists[list.index() + 1..][..self.lists[list.index()] as usize]
    }

    pub fn finish(mut self, family: Family, lines: &Lines) -> Built {
        self.declare_assigned_fields();
        self.declare_implied(family);
        let tied = self.tie_additions(family);
        self.bind_locals();
        let symbols = self.finish_symbols(lines);
        self.finish_handlers();
        if self.has_flows || family == Family::Lua {
            self.finish_flows();
        }
        self.finish_defs();
        let mut sites = self.take_sites();
        for site in &mut sites {
            site.line = lines.at(site.offset);
            site.from = implied::user(&symbols, symbols::innermost(&symbols, site.offset));
        }
        self.credit_extended_types(&mut sites, &symbols);
        let import = |&(module, expr, offset)| ImportSite { module, expr, line: lines.at(offset) };
        let mut imports: Vec<_> = self.imports.iter().map(import).collect();
        imports.sort_by_key(|import| import.line);
        let places = self.import_places(lines);
        let (provided, wiring) = self.finish_wiring(tied, &symbols, lines);
        let (tables, body) = compact::split(&self, Body { sites, imports, wiring, ..Body::default() });
        (symbols, Outline { family, settings: self.settings, tables, provided }, body, places)
    }

    /// What an extension implements is implemented by the extended type, if that is declared beside it.
    fn credit_extended_types(&self, sites: &mut [Site], symbols: &[Symbol]) {
        let positions = std::cell::LazyCell::new(|| {
            symbols.iter().map(|symbol| symbol.local_key).zip(0..).collect::<FxHashMap<_, u32>>()
        });
        for &(offset, extension) in &self.extension_bases {
            let extension = self.defs[extension.index()];
            if let Some(class) = self.member_named(extension.parent, extension.name)
                && let Some(&position) = positions.get(&self.defs[class.index()].key)
                && let Ok(site) = sites.binary_search_by_key(&offset, |site| site.offset)
            {
                sites[site].from = Some(position);
            }
        }
    }

    /// Lists each declaration's parts, and forgets what resolving will never read.
    fn finish_defs(&mut self) {
        for index in 0..self.defs.len() {
            let parts = std::mem::take(&mut self.parts[index]);
            let (mut members, header): (Vec<_>, Vec<_>) =
                parts.into_iter().partition(|part| self.defs[part.index()].flags.has(Flags::MEMBER));
            members.sort_by_key(|member| self.spelling(self.defs[member.index()].name));
            let header = self.push_list(header.iter().map(|part| part.0));
            let members = self.push_list(members.iter().map(|member| member.0));
            let def = &mut self.defs[index];
            (def.header, def.members) = (header, members);
            if def.ty != ExprId::UNKNOWN && def.kind != DefKind::Generic {
                def.value = ExprId::UNKNOWN;
            }
            if def.kind == DefKind::Variable && !def.flags.has(Flags::MEMBER) {
                def.parent = DefId::ROOT;
            }
        }
    }

    /// The sites in order, but for mere mentions of locals.
    fn take_sites(&mut self) -> Vec<Site> {
        use snapdex_model::ReferenceKind::{Type, Value};
        let mut sites = std::mem::take(&mut self.sites);
        sites.retain(|site| match (site.kind, self.exprs[site.expr.index()]) {
            (Value | Type, Expr::Def(def)) => {
                let def = &self.defs[def.index()];
                def.is_symbol() || def.kind == DefKind::Import
            }
            _ => true,
        });
        sites.sort_by_key(|site| site.offset);
        sites
    }
}

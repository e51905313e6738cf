//! Turns a file's sites into references and imports.

use snapdex_model::facts::{Def, DefId, DefKind, Expr, ExprId, Flags, ImportSite, Site};
use snapdex_model::{Body, Confidence, FileEdges, Import, Reference, ReferenceKind, SymbolKey, Target, Wire};

use super::names::MAX_NAMESAKES;
use super::{Arguments, DefRef, Engine, FileId, Found, Hit, Shape, Trust, Trusted, Type};

const HOME: FileId = FileId::HOME;

/// Where an edge leads, and how far that is trusted.
pub(super) type End = (Target, Trust);

pub(super) const UNRESOLVED: End = (Target::Unresolved, Trust::DECLARED);

impl<'a> Engine<'a> {
    pub fn edges(mut self, body: &Body) -> FileEdges {
        let mut edges = FileEdges { references: Vec::with_capacity(body.sites.len()), ..FileEdges::default() };
        for import in &body.imports {
            self.start_site();
            edges.imports.push(self.import(import));
        }
        for site in &body.sites {
            self.start_site();
            match site.kind {
                ReferenceKind::Call if self.add_unnamed_call(site, &mut edges) => {}
                ReferenceKind::Overrides => self.add_overrides(site, &mut edges),
                ReferenceKind::Call
                | ReferenceKind::Value
                | ReferenceKind::Type
                | ReferenceKind::Import
                | ReferenceKind::Extends
                | ReferenceKind::Implements => self.add_use(site, &mut edges),
                ReferenceKind::Stores if self.stores_function(site) => self.postponed.push((*site, None)),
                ReferenceKind::Composes => self.postponed.push((*site, None)),
                ReferenceKind::Stores | ReferenceKind::Presumes => {}
            }
        }
        self.add_postponed(body, &mut edges);
        edges.imports.sort_by_key(|import| import.line);
        edges.imports.dedup();
        edges.outside = self.outside_uses(body, &edges.imports);
        self.record_own_hub();
        edges.lookups = self.files.into_lookups();
        edges
    }

    pub fn start_site(&mut self) {
        self.budget.start_site();
    }

    fn add_postponed(&mut self, body: &Body, edges: &mut FileEdges) {
        let postponed = std::mem::take(&mut self.postponed);
        let presumes = !postponed.is_empty() && self.start_presuming(body, edges);
        for (site, position) in postponed {
            self.budget.start_site();
            match site.kind {
                ReferenceKind::Stores => _ = self.with_hops(presumes.into(), |engine| engine.add_store(&site, edges)),
                ReferenceKind::Composes => {
                    _ = self.with_hops(presumes.into(), |engine| engine.add_composed(&site, edges))
                }
                _ if presumes => self.presume(&site, position, edges),
                _ => {}
            }
        }
        if !edges.references.is_sorted_by_key(|reference| reference.offset) {
            edges.references.sort_by_key(|reference| reference.offset);
        }
    }

    fn import(&mut self, site: &ImportSite) -> Import {
        let target_path = match self.found(HOME, site.expr) {
            Found::Undeclared(module) | Found::Assumed(module) => self.path_of_module(module),
            Found::Declared(hits) => {
                let ty = self.type_of_hit(hits[0]);
                let module = (self.def(hits[0].def).kind == DefKind::Module).then_some(ty);
                module.and_then(|module| self.path_of_module(module)).or_else(|| self.path_of(hits[0].def))
            }
            Found::Missing | Found::Unknown => None,
        };
        Import {
            module: self.facts(HOME).name(site.module).into(),
            line: site.line,
            target_path,
            target_repository: None,
        }
    }

    fn path_of(&self, def: DefRef) -> Option<String> {
        (def.file != FileId::PRELUDE).then(|| self.path(def.file).to_owned())
    }

    fn path_of_module(&mut self, module: Type) -> Option<String> {
        match self.shape(module) {
            Shape::Module(def) => self.path_of(def),
            Shape::Package(package) => {
                let (rules, package) = (self.rules, self.package_name(package));
                rules.package_folder(self, &package)
            }
            _ => None,
        }
    }

    fn add_overrides(&mut self, site: &Site, edges: &mut FileEdges) {
        let Expr::Def(id) = self.facts(HOME).expr(site.expr) else { return };
        let method = DefRef { file: HOME, id };
        if self.def(method).kind == DefKind::Class {
            return self.add_implicit_supertypes(site, method, edges);
        }
        for overridden in self.rules.overridden(self, method) {
            if let target @ Target::Symbol(_) = self.target(overridden) {
                edges.references.push(reference(site, self.name_of(method), false, (target, Trust::DECLARED)));
            }
        }
        if self.budget.is_cut {
            edges.references.push(reference(site, self.name_of(method), false, UNRESOLVED));
        }
    }

    /// The edges stand at the name of the class, since nothing names the interfaces.
    fn add_implicit_supertypes(&mut self, site: &Site, class: DefRef, edges: &mut FileEdges) {
        let (site, ty) = (Site { kind: ReferenceKind::Implements, ..*site }, self.instance(class, &[]));
        for supertype in self.implicit_supertypes(ty) {
            if let Shape::Instance(interface, _) = self.shape(supertype) {
                edges.references.push(reference(&site, self.name_of(class), false, self.end(interface.into())));
            }
        }
    }

    fn add_use(&mut self, site: &Site, edges: &mut FileEdges) {
        let facts = self.facts(HOME);
        let call = self.call_parts(HOME, site.expr);
        let named = self.without_type_arguments(call.map_or(site.expr, |(callee, _)| callee));
        let named = self.first_declared(named);
        let (name, receiver) = match facts.expr(named) {
            Expr::Member(object, name, _) => (facts.name(name), Some(object)),
            Expr::Name(name, ..) | Expr::Builtin(name) => (facts.name(name), None),
            Expr::Def(def) => (facts.name(facts.def(def).name), None),
            Expr::Unwrap(..) => (self.dialect.default_export, None),
            _ => return,
        };
        let (is_call, arguments) = (site.kind == ReferenceKind::Call, call.map(|(_, arguments)| arguments));
        let (rules, mut found) = (self.rules, self.found(HOME, named));
        if let Some(receiver) = receiver.filter(|_| is_call) {
            let trust = self.value(HOME, receiver).trust();
            found = rules.dispatch(self, found, receiver, name, arguments).weakened(trust);
        }
        let mut site = *site;
        let first =
            (found.trust() != Trust::DECLARED && !found.hits().is_empty()).then(|| self.mentioned(found.hits()));
        // The symbol of an implied member is the field that it comes from, whose name is another.
        let is_implied = |def: Def| def.flags.has(Flags::IMPLIED) && def.parent != DefId::ROOT;
        let via = found.hits().first().is_some_and(|hit| is_implied(self.def(hit.def))).then_some(Wire::Model);
        let (target, trust) = match &found {
            Found::Declared(hits) if is_call => self.called_target(&site, hits, arguments, receiver.is_some(), edges),
            Found::Declared(hits) => {
                let hit = rules.definition(self, self.mentioned(hits)).weakened(found.trust());
                site.kind = rules.kind_of_use(self, site.kind, hit.def);
                self.end(hit)
            }
            &Found::Undeclared(ty) | &Found::Assumed(ty) => {
                if site.kind == ReferenceKind::Import {
                    self.add_imported_module(&site, name, ty, edges);
                }
                let is_known = found == Found::Undeclared(ty) && self.is_surely_no_symbol(name, ty, is_call);
                if is_known { (Target::External, ty.trust()) } else { UNRESOLVED }
            }
            Found::Missing | Found::Unknown => {
                let is_open_to_guess = is_call && receiver.is_some_and(|object| self.is_untyped(object));
                let guess = is_open_to_guess.then(|| self.guess(name)).flatten();
                guess.map_or(UNRESOLVED, |def| self.end(Hit::from(def).inferred()))
            }
        };
        if let Some(first) = first {
            self.add_alternatives(&site, named, first, &target, edges);
        }
        let names = if target == Target::Unresolved { self.imported_names(named) } else { Vec::new() };
        let is_written = !matches!(facts.expr(named), Expr::Unwrap(..));
        if target == Target::Unresolved && receiver.is_some() && names.is_empty() {
            self.postponed.push((site, Some(edges.references.len())));
        }
        let mut add = |name| {
            edges
                .references
                .push(Reference { via, ..reference(&site, name, receiver.is_some(), (target.clone(), trust)) })
        };
        match target {
            // One place stands for the rest where it is in doubt which file is imported.
            _ if site.kind == ReferenceKind::Import && !names.is_empty() => names.into_iter().for_each(add),
            _ if !names.is_empty() => add(names[0]),
            Target::External | Target::Unresolved if !is_written => {}
            // Mere mentions of locals and of external names would be half of all references, and answer nothing.
            Target::External if matches!(site.kind, ReferenceKind::Value | ReferenceKind::Type) => {}
            _ => add(name),
        }
        if is_call {
            let after_name = Site { offset: site.offset + name.len() as u32, ..site };
            self.add_call_operator(&after_name, &found, arguments, edges);
        }
    }

    fn called_target(
        &mut self,
        site: &Site,
        hits: &[Hit],
        arguments: Option<Arguments>,
        is_member: bool,
        edges: &mut FileEdges,
    ) -> End {
        let (rules, called) = (self.rules, self.called(hits, arguments));
        let Hit { def, .. } = called;
        let trust = called.trust() | self.add_alias(site, hits[0], def, is_member, edges);
        // The overload that is meant may be a library's, one past the limit, or one whose parameters have changed.
        let fits_none = def == FileId::PRELUDE.root() && hits.iter().any(|hit| hit.def.file != FileId::PRELUDE);
        if fits_none || (self.dialect.has_true_overloads && hits.len() >= MAX_NAMESAKES && def.file != FileId::PRELUDE)
        {
            return UNRESOLVED;
        }
        let defined = rules.definition(self, def);
        self.end(defined.weakened(trust))
    }

    /// The edge from a member of a union leads to that of its first type, but those of the others are used as well.
    fn add_alternatives(&mut self, site: &Site, member: ExprId, first: DefRef, chosen: &Target, edges: &mut FileEdges) {
        let Expr::Member(object, name, space) = self.facts(HOME).expr(member) else { return };
        let receiver = self.value(HOME, object);
        let Shape::Union(parts) = self.shape(receiver) else { return };
        let (name, mut seen) = (self.facts(HOME).name(name), vec![self.target(first), chosen.clone()]);
        for part in self.items(parts) {
            let found = self.member(part, name, space);
            let target = (!found.hits().is_empty()).then(|| self.target(self.mentioned(found.hits())));
            if let Some(target @ Target::Symbol(_)) = target.filter(|target| !seen.contains(target)) {
                seen.push(target.clone());
                let site = Site { kind: ReferenceKind::Value, ..*site };
                edges.references.push(reference(&site, name, true, (target, Trust::INFERRED)));
            }
        }
    }

    /// A call that goes through a variable to a function reads that variable too. Gives the trust of that step.
    fn add_alias(&mut self, site: &Site, named: Hit, called: DefRef, is_member: bool, edges: &mut FileEdges) -> Trust {
        if named.def == called || self.def(named.def).kind != DefKind::Variable {
            return Trust::DECLARED;
        }
        if let end @ (Target::Symbol(_), _) = self.end(named) {
            let site = Site { kind: ReferenceKind::Value, ..*site };
            edges.references.push(reference(&site, self.name_of(named.def), is_member, end));
        }
        // A subclass or an instance may give a field another value.
        Trust::INFERRED.when(self.def(self.parent(named.def)).kind == DefKind::Class)
    }

    /// Importing a member that is a module of its own imports that module too.
    fn add_imported_module(&mut self, site: &Site, name: &str, module: Type, edges: &mut FileEdges) {
        let Some(path) = self.path_of_module(module) else { return };
        if !edges.imports.iter().any(|import| import.target_path.as_ref() == Some(&path)) {
            let target_path = Some(path);
            edges.imports.push(Import { module: name.into(), line: site.line, target_path, target_repository: None });
        }
    }

    /// Of the readings of a name that the syntax leaves open, the first that is declared, or else the last.
    pub(super) fn first_declared(&mut self, expr: ExprId) -> ExprId {
        let Expr::Union(readings) = self.facts(HOME).expr(expr) else { return expr };
        let readings = self.facts(HOME).exprs(readings);
        let declared = readings.clone().find(|&reading| matches!(self.found(HOME, reading), Found::Declared(_)));
        declared.or(readings.last()).unwrap_or(expr)
    }

    fn without_type_arguments(&self, expr: ExprId) -> ExprId {
        match self.facts(HOME).expr(expr) {
            Expr::Apply(generic, _) => generic,
            _ => expr,
        }
    }

    fn is_untyped(&mut self, value: ExprId) -> bool {
        self.value(HOME, value) == Type::UNKNOWN
    }

    /// A member that is no symbol, such as one of an anonymous type, may be implemented by any namesake.
    pub fn target(&self, def: DefRef) -> Target {
        let declaration = self.def(def);
        match def.file {
            FileId::PRELUDE => Target::External,
            file if declaration.is_symbol() => Target::Symbol(SymbolKey::new(self.path(file), declaration.key)),
            _ if declaration.flags.has(Flags::MEMBER) && declaration.parent != DefId::ROOT => Target::Unresolved,
            _ => Target::External,
        }
    }

    pub(super) fn end(&self, hit: Hit) -> End {
        (self.target(hit.def), hit.trust())
    }
}

pub(super) fn reference(site: &Site, name: &str, is_member: bool, (target, trust): End) -> Reference {
    let confidence = match target {
        Target::Unresolved => Confidence::Candidate,
        _ if trust == Trust::DECLARED => Confidence::Resolved,
        _ => Confidence::Inferred,
    };
    let Site { offset, line, kind, from, .. } = *site;
    Reference { name: name.into(), offset, line, kind, is_member, from, target, confidence, via: None }
}

//! Names in scopes, modules and packages, through imports.

use smallvec::SmallVec;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};

use super::{DefRef, Engine, FileId, Found, Hit, Hits, Shape, Trusted, Type};
use crate::keys::Question;

/// The most namesakes that are kept.
pub(super) const MAX_NAMESAKES: usize = 64;

impl<'a> Engine<'a> {
    /// What an expression names.
    pub fn found(&mut self, file: FileId, expr: ExprId) -> Found {
        self.found_in(file, expr, Space::ALL)
    }

    /// An import names things in every namespace; `wanted` are those that its user can see.
    fn found_in(&mut self, file: FileId, expr: ExprId, wanted: Space) -> Found {
        let facts = self.facts(file);
        let narrowed = |space: Space| if space.has(wanted) { space.without(Space::ALL.without(wanted)) } else { space };
        match facts.expr(expr) {
            Expr::Unknown => Found::Unknown,
            Expr::Def(id) => self.followed(DefRef { file, id }, wanted),
            Expr::Name(name, _, Space::ANYWHERE) => {
                let work = |engine: &mut Self| engine.class_called(file, facts.name(name));
                self.remembered(|memos| &mut memos.found, (file, expr, Space::ANYWHERE, 0), work)
            }
            Expr::Name(name, id, space) => {
                let space = narrowed(space);
                let work =
                    |engine: &mut Self| engine.rules.scoped(engine, DefRef { file, id }, facts.name(name), space);
                self.remembered(|memos| &mut memos.found, (file, expr, space, 0), |engine| engine.with_hops(0, work))
            }
            Expr::Member(object, name, space) => {
                let space = narrowed(space);
                self.remembered(
                    |memos| &mut memos.found,
                    (file, expr, space, self.hops),
                    |engine| {
                        let object = engine.value(file, object);
                        let found = engine.rules.written_member(engine, file, object, facts.name(name), space);
                        let found = found.or_else(|| Found::Unknown).weakened(object.trust());
                        if engine.hops > 0 { engine.presumed_member(file, expr, object, found) } else { found }
                    },
                )
            }
            Expr::Builtin(name) => self.remembered(
                |memos| &mut memos.found,
                (file, expr, wanted, 0),
                |engine| engine.builtin(facts.name(name)),
            ),
            // What stands in for a module, as its default export does, is named and not merely a value.
            Expr::Unwrap(module, name) if matches!(facts.expr(module), Expr::Module(_) | Expr::Def(DefId::ROOT)) => {
                let work = |engine: &mut Self| match engine.value(file, module) {
                    ty if ty == Type::UNKNOWN => Found::Unknown,
                    ty => match engine.shape(ty) {
                        Shape::Module(module) => engine.declared_outside(module, facts.name(name), wanted),
                        _ => Found::Missing,
                    }
                    .or_else(|| Found::Undeclared(ty))
                    .weakened(ty.trust()),
                };
                self.remembered(|memos| &mut memos.found, (file, expr, wanted, 0), work)
            }
            _ => match self.value(file, expr) {
                ty if ty == Type::UNKNOWN => Found::Unknown,
                ty => Found::Undeclared(ty),
            },
        }
    }

    /// A declaration, or what it imports.
    fn followed(&mut self, def: DefRef, space: Space) -> Found {
        let import = self.def(def);
        match import.kind {
            DefKind::Import => self.nested(|engine| engine.found_in(def.file, import.value, space)),
            _ => Found::of(def),
        }
    }

    /// What a name means inside a declaration, where no local binds it.
    pub fn in_scope(&mut self, mut scope: DefRef, name: &'a str, space: Space) -> Found {
        let (rules, file) = (self.rules, scope.file);
        let found = loop {
            let def = self.def(scope);
            let found = match def.kind {
                _ if scope.id == DefId::ROOT => break rules.top_level(self, file, name, space),
                _ if !def.flags.has(Flags::OPEN) => Found::Missing,
                DefKind::Class | DefKind::Extension | DefKind::Object => {
                    let this = self.this(scope);
                    self.inherited(this, name, space).or_else(|| self.globbed_inside(scope, name, space))
                }
                _ => self.declared_inside(scope, name, space).or_else(|| self.globbed_inside(scope, name, space)),
            };
            if found != Found::Missing || def.flags.has(Flags::ISOLATED) {
                break found;
            }
            let Some(outer) = self.outer_scope(scope) else { break Found::Unknown };
            scope = outer;
        };
        found.or_else(|| rules.unbound(self, file, name, space)).or_else(|| match file {
            _ if self.budget.is_exhausted() => Found::Unknown,
            FileId::PRELUDE => Found::Undeclared(self.external(name)),
            _ => Found::Undeclared(self.builtin_or_assumed(name, name)),
        })
    }

    /// The parent of `scope`, at the cost of a step, so that even a loop of parents in damaged facts comes to an end.
    pub fn outer_scope(&mut self, scope: DefRef) -> Option<DefRef> {
        self.nested(|engine| Some(engine.parent(scope)))
    }

    /// What a module declares or imports by name, as its own code sees it.
    pub fn declared_inside(&mut self, module: DefRef, name: &str, space: Space) -> Found {
        self.declared(module, name, space, Flags::EXPORT_ONLY)
    }

    /// What a module declares or imports by name, as other modules see it.
    pub fn declared_outside(&mut self, module: DefRef, name: &str, space: Space) -> Found {
        self.declared(module, name, space, Flags::PRIVATE)
    }

    /// What `owner` declares or imports by name, but for what has one of the `hidden` flags.
    pub fn declared(&mut self, owner: DefRef, name: &str, space: Space, hidden: Flags) -> Found {
        let (mut hits, mut other) = (Hits::new(), Found::Missing);
        let mut members: SmallVec<[_; 4]> = self.members_named(owner, name).take(MAX_NAMESAKES).collect();
        members.retain(|member| self.def(*member).space.has(space) && !self.def(*member).flags.has(hidden));
        let rules = self.rules;
        if members.len() > 1 && members.iter().any(|&member| !rules.is_fallback(self, member)) {
            members.retain(|member| !rules.is_fallback(self, *member));
        }
        // In `mod parse; use parse::parse;`, the import's own path means the module.
        if space == Space::TYPE && members.iter().any(|&member| self.def(member).kind == DefKind::Module) {
            members.retain(|member| self.def(*member).kind != DefKind::Import);
        }
        for member in members {
            match self.followed(member, space) {
                Found::Declared(more) => hits.extend(more.into_iter().take(MAX_NAMESAKES.saturating_sub(hits.len()))),
                // What it imports is in other namespaces only.
                Found::Unknown if space != Space::ALL && !self.followed(member, Space::ALL).hits().is_empty() => {}
                found => other = other.or_better(found),
            }
        }
        // A variable beside an import is as a rule what stands in when the import fails.
        let is_stand_in = |hit: &Hit| self.def(hit.def).kind == DefKind::Variable;
        match other {
            Found::Undeclared(ty) if !hits.is_empty() && hits.iter().all(is_stand_in) => Found::Assumed(ty),
            Found::Assumed(_) if hits.iter().all(is_stand_in) => other,
            _ => other.or_better(Found::among(hits)),
        }
    }

    pub fn in_prelude(&mut self, name: &str, space: Space) -> Found {
        self.declared_inside(FileId::PRELUDE.root(), name, space)
    }

    /// The built-in of this name, which is external if the prelude lacks it.
    pub fn builtin(&mut self, name: &'a str) -> Found {
        self.in_prelude(name, Space::TYPE)
            .or_else(|| self.in_prelude(name, Space::ALL))
            .or_else(|| Found::Undeclared(self.external(name)))
    }

    /// What the files of a package declare at their top level: definitions first, and of those the nearest.
    pub fn declared_in_package(&mut self, package: &str, name: &str, space: Space) -> Found {
        let files = self.files.ask(Question::PackageMember(package, name), FileId::HOME);
        let mut found = Found::merged(files.into_iter().map(|file| self.declared_outside(file.root(), name, space)));
        if let Found::Declared(hits) = &mut found {
            hits.sort_by_key(|hit| {
                let nearness = self.nearness(FileId::HOME, hit.def.file);
                (self.def(hit.def).flags.has(Flags::DECLARATION), std::cmp::Reverse(nearness))
            });
            hits.truncate(MAX_NAMESAKES);
        }
        found
    }

    /// What the package of `file` declares, if it is in one.
    pub fn in_own_package(&mut self, file: FileId, name: &str, space: Space) -> Found {
        let (rules, path) = (self.rules, self.path(file));
        match self.head(file).and_then(|outline| rules.package_of(path, outline)) {
            Some(package) if file != FileId::PRELUDE => self.declared_in_package(package, name, space),
            _ => Found::Missing,
        }
    }

    /// A member of a module, as other modules see it.
    pub fn exported(&mut self, module: DefRef, name: &'a str, space: Space) -> Found {
        let rules = self.rules;
        let hidden = if self.dialect.paths_reach_private { Flags::EXPORT_ONLY } else { Flags::PRIVATE };
        self.declared(module, name, space, hidden)
            .or_else(|| self.globbed(module, name, space, hidden))
            .or_else(|| rules.implied_member(self, module, name, space))
    }
}

//! Joins the methods of a `.proto` file's services with their clients and servers.
//!
//! Generated stubs may or may not be in the repository, so both are known by the names that generators give their
//! types. A client's call leads to the method, and a server's method overrides it.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_frameworks::{RpcRole, rpc_role};
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Facts, Family, Site};
use snapdex_model::wiring::{Place, Topic};
use snapdex_model::{Body, Confidence, LookupKey, Name, Outline, ReferenceKind, SymbolKey, Wire};
use snapdex_syntax::source::is_test_path;

use crate::engine::{DefRef, Engine, FileId, Type};
use crate::keys::Question;

const HOME: FileId = FileId::HOME;

/// One method of a service, in one of the files that define it.
#[derive(Clone)]
struct Method<'a> {
    package: &'a str,
    service: &'a str,
    path: &'a str,
    key: SymbolKey,
}

/// An edge to a method.
pub(super) struct RpcEdge<'a> {
    pub place: Place,
    pub kind: ReferenceKind,
    pub name: &'a str,
    pub target: SymbolKey,
    pub confidence: Confidence,
}

/// Generators spell one name in the style of each language.
fn method_key(name: &str) -> Name {
    name.chars().filter(|&letter| letter != '_').map(|letter| letter.to_ascii_lowercase()).collect()
}

fn methods_in(outline: &Outline) -> impl Iterator<Item = (DefId, u64)> {
    let defs = Facts::of(outline).visible_defs().filter(|_| outline.family == Family::Protobuf);
    defs.filter(|(_, def)| def.kind == DefKind::Function && def.is_symbol()).map(|(id, def)| (id, def.key))
}

/// Asks whether any file defines a service.
pub(super) fn services_lookup() -> LookupKey {
    Question::Provided(Topic::Key(Wire::Rpc), "").key(Family::Protobuf)
}

/// The keys under which a file's methods are found, with their symbols. The empty key says that there are any.
pub(crate) fn provided_methods(outline: &Outline) -> impl Iterator<Item = (Name, u64)> {
    let facts = Facts::of(outline);
    let named = methods_in(outline).map(move |(id, key)| (method_key(facts.name(facts.def(id).name)), key));
    named.chain(methods_in(outline).take(1).map(|_| (Name::default(), 0)))
}

impl<'a> Engine<'a> {
    /// The methods of this name. Services copy their `.proto` files, so each method is given once, from the file
    /// that lies highest.
    fn rpc_methods(&mut self, name: &str) -> Vec<Method<'a>> {
        let (key, mut methods) = (method_key(name), Vec::new());
        for file in self.ask(Question::Provided(Topic::Key(Wire::Rpc), &key)) {
            self.read_whole(file);
            let Some(outline) = self.head(file) else { continue };
            let (facts, path) = (Facts::of(outline), self.path(file));
            let package = facts.visible_defs().skip(1).find(|(_, def)| def.kind == DefKind::Module);
            for (id, symbol) in methods_in(outline).filter(|&(id, _)| method_key(facts.name(facts.def(id).name)) == key)
            {
                let service = facts.name(facts.def(facts.def(id).parent).name);
                let package = package.map_or("", |(_, def)| facts.name(def.name));
                methods.push(Method { package, service, path, key: SymbolKey::new(path, symbol) });
            }
        }
        methods
            .sort_by_key(|it| (it.package, it.service, is_test_path(it.path), it.path.matches('/').count(), it.path));
        methods.dedup_by_key(|it| (it.package, it.service));
        methods
    }

    /// The methods that `Service/method` may name.
    pub(super) fn rpc_named(&mut self, written: &str) -> Vec<SymbolKey> {
        let Some((service, method)) = written.split_once('/') else { return Vec::new() };
        let is_it = |it: &Method| it.service == service || service.strip_suffix("Service") == Some(it.service);
        self.rpc_methods(method).into_iter().filter(is_it).map(|it| it.key).collect()
    }

    /// The edges of a file's calls and methods.
    pub(super) fn rpc_edges(&mut self, body: &'a Body) -> Vec<RpcEdge<'a>> {
        let facts = self.facts(HOME);
        let names =
            LazyCell::new(|| FxHashSet::from_iter(body.sites.iter().filter_map(|it| last_name(facts, it.expr))));
        let (mut known, mut edges) = (FxHashMap::default(), Vec::new());
        for site in &body.sites {
            let Some((name, subject)) = subject_of(facts, site) else { continue };
            let methods = known.entry(name).or_insert_with(|| {
                let plain = name.strip_suffix("Async").map(|name| self.rpc_methods(name)).unwrap_or_default();
                if plain.is_empty() { self.rpc_methods(name) } else { plain }
            });
            if methods.is_empty() {
                continue;
            }
            self.start_site();
            let place = Place { offset: site.offset, line: site.line, from: site.from };
            let (types, is_open) = self.type_names(subject);
            if self.head(HOME).is_some_and(|home| home.family == Family::Protobuf) {
                // A copy stands in for the original, as an override does, and so has its callers.
                let originals = methods.iter().filter(|it| types.contains(&it.service) && it.path != self.path(HOME));
                let confidence = Confidence::Inferred;
                edges.extend(originals.map(|it| RpcEdge { place, kind: site.kind, name, target: it.key, confidence }));
                continue;
            }
            let is_call = site.kind == ReferenceKind::Call;
            let has_role = |name: &str, method: &Method| match rpc_role(name, method.service) {
                Some(RpcRole::Client) => is_call || types.first() == Some(&name),
                Some(RpcRole::Server) => !is_call,
                Some(RpcRole::Service) => is_call && is_open,
                None => false,
            };
            let (mut found, mut confidence) = (Vec::new(), Confidence::Resolved);
            found.extend(methods.iter().filter(|method| types.iter().any(|name| has_role(name, method))));
            if found.is_empty() && is_open {
                found.extend(methods.iter().filter(|method| names.iter().any(|name| has_role(name, method))));
                confidence = Confidence::Inferred;
            }
            let confidence = if found.len() > 1 { Confidence::Inferred } else { confidence };
            edges.extend(found.iter().map(|it| RpcEdge { place, kind: site.kind, name, target: it.key, confidence }));
        }
        edges
    }

    /// The names of a receiver's or an owner's type and supertypes, and whether it may have others.
    fn type_names(&mut self, subject: Subject) -> (Vec<&'a str>, bool) {
        let ty = match subject {
            Subject::Receiver(expr) => self.value(HOME, expr),
            Subject::Owner(id) => match self.def(DefRef { file: HOME, id }) {
                owner if owner.kind == DefKind::Extension => self.spelled(HOME, owner.ty),
                _ => self.instance(DefRef { file: HOME, id }, &[]),
            },
        };
        let ty = self.without_static(ty);
        let ancestry = self.ancestry(ty);
        let mut types: Vec<Type> =
            ancestry.holders.iter().map(|it| it.ty).chain(ancestry.opaque.iter().copied()).collect();
        let is_own = ancestry.holders.iter().any(|holder| holder.def.file != FileId::PRELUDE);
        let is_open = match subject {
            Subject::Receiver(_) => ancestry.holders.is_empty(),
            // In Go a type is a server by having the methods.
            Subject::Owner(id) => is_own && self.def(DefRef { file: HOME, id }).kind == DefKind::Extension,
        };
        if matches!(subject, Subject::Owner(_)) {
            types.extend(self.implicit_supertypes(ty));
        }
        let names = types.into_iter().filter_map(|ty| self.class_name(ty));
        (names.filter_map(|name| name.rsplit('.').next()).collect(), is_open)
    }
}

/// What has the method that a site names.
#[derive(Clone, Copy)]
enum Subject {
    Receiver(ExprId),
    Owner(DefId),
}

fn callee(facts: Facts, mut expr: ExprId) -> Expr {
    while let Expr::Call(inner, _) | Expr::New(inner, _) | Expr::Apply(inner, _) = facts.expr(expr) {
        expr = inner;
    }
    facts.expr(expr)
}

fn last_name(facts: Facts<'_>, expr: ExprId) -> Option<&str> {
    match callee(facts, expr) {
        Expr::Name(name, ..) | Expr::Member(_, name, _) => Some(facts.name(name)),
        Expr::Def(def) => Some(facts.name(facts.def(def).name)),
        _ => None,
    }
}

fn subject_of<'a>(facts: Facts<'a>, site: &Site) -> Option<(&'a str, Subject)> {
    match (site.kind, callee(facts, site.expr)) {
        (ReferenceKind::Call, Expr::Member(receiver, name, _)) => Some((facts.name(name), Subject::Receiver(receiver))),
        (ReferenceKind::Overrides, Expr::Def(id)) => {
            let method = Some(facts.def(id)).filter(|def| def.kind == DefKind::Function)?;
            Some((facts.name(method.name), Subject::Owner(method.parent)))
        }
        _ => None,
    }
}

//! Types from use, for the calls that scopes, declarations and assignments leave unresolved.
//!
//! When every site has been tried, those are tried once more with more evidence: what the project passes and stores
//! (`passed`), and the members that a value is asked for (`asked`). The evidence is a bounded sample. So the edges are
//! only inferred, and the name stays a candidate for its namesakes.

mod asked;
mod kin;
mod passed;
mod samples;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, Site, Space, flows};
use snapdex_model::{Body, FileEdges, Reference, ReferenceKind, Target, Wire};

use super::budget::Budget;
use super::edges::reference;
use super::{DefRef, Engine, FileId, Found, Hit, Hops, Shape, Trust, Trusted, Type, Types};
use crate::dialect::Typing;
use crate::keys::Question;

const HOME: FileId = FileId::HOME;
/// How far a value is followed back; one step less for a name that the language's own types have too.
const HOPS: Hops = 2;

/// What the second try knows of the file being resolved.
#[derive(Default)]
pub(super) struct Evidence<'a> {
    /// The members that each value is asked for.
    asked: FxHashMap<ExprId, SmallVec<[&'a str; 4]>>,
    /// Whether the file is seen to use no code but the project's and the language's.
    is_self_contained: bool,
}

impl<'a> Engine<'a> {
    /// Starts the second try, and says whether the file's language has one.
    pub(super) fn start_presuming(&mut self, body: &Body, edges: &FileEdges) -> bool {
        if self.members_named(HOME.root(), flows::ALL).next().is_none() {
            return false;
        }
        let is_self_contained = !self.has_met_libraries() && !self.calls_strangers(edges);
        self.evidence = Evidence { asked: self.members_asked(body), is_self_contained };
        self.budget = Budget::for_presuming();
        true
    }

    /// Whether over a tenth of a file's unresolved calls have names that neither the project nor the language has.
    fn calls_strangers(&mut self, edges: &FileEdges) -> bool {
        let calls = edges
            .references
            .iter()
            .filter(|call| call.kind == ReferenceKind::Call && call.target == Target::Unresolved);
        let (prelude, mut names) = (self.rules.prelude(), FxHashSet::from_iter(calls.map(|call| call.name.as_str())));
        let count = names.len();
        names.retain(|name| !prelude.is_common_member(name) && self.files.count(Question::Method(name)) == 0);
        names.len() * 10 > count
    }

    pub(super) fn with_hops<T>(&mut self, hops: Hops, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.hops, hops);
        let result = work(self);
        self.hops = outer;
        result
    }

    /// Most members that are only read are fields, whose uses stay candidates.
    fn may_be_property(&mut self, name: &'a str) -> bool {
        self.dialect.typing == Typing::Forwarding
            && self.declarers(name).into_iter().flatten().any(|class| {
                self.own_member(class, name, Space::VALUE)
                    .is_some_and(|hit| self.def(hit.def).flags.has(Flags::PROPERTY))
            })
    }

    /// Tries a site again, whose reference is at `position` if it has one.
    pub(super) fn presume(&mut self, site: &Site, position: Option<usize>, edges: &mut FileEdges) {
        let facts = self.facts(HOME);
        let written = if let Expr::Implied(call) = facts.expr(site.expr) { call } else { site.expr };
        let member = self.call_parts(HOME, written).map_or(written, |(callee, _)| callee);
        let Expr::Member(_, name, _) = facts.expr(member) else { return };
        let name = facts.name(name);
        if !self.may_be_method(name) || (site.kind != ReferenceKind::Call && !self.may_be_property(name)) {
            return;
        }
        let hops = if self.rules.prelude().is_common_member(name) { HOPS - 1 } else { HOPS };
        let found = self.with_hops(hops, |engine| engine.found(HOME, member));
        if found.hits().first().is_none_or(|first| self.def(first.def).kind != DefKind::Function) {
            return;
        }
        let function = self.mentioned(found.hits());
        let target @ Target::Symbol(_) = self.target(function) else { return };
        let site = Site { kind: self.rules.kind_of_use(self, site.kind, function), ..*site };
        let via = self.def(function).flags.has(Flags::IMPLIED).then_some(Wire::Model);
        edges.references.push(Reference { via, ..reference(&site, name, true, (target, Trust::PRESUMED)) });
        if let Some(position) = position {
            edges.references[position].kind = ReferenceKind::Presumes;
        }
    }

    /// What `object.name` is presumed to mean, where the type of `object` gives what was `found`.
    pub(super) fn presumed_member(&mut self, file: FileId, member: ExprId, object: Type, found: Found) -> Found {
        let facts = self.facts(file);
        let Expr::Member(receiver, name, space) = facts.expr(member) else { return found };
        let name = facts.name(name);
        let alternatives = self.alternatives(object);
        let presumed = match found.hits().first().map(|first| self.def(first.def).kind) {
            Some(DefKind::Function) if alternatives.len() > 1 && object.trust() == Trust::PRESUMED => {
                let is_own = alternatives.iter().any(|&each| self.own_member(each, name, space).is_some());
                if !is_own {
                    return found;
                }
                self.agreed_member(&alternatives, name, space)
            }
            Some(_) => return found,
            None if space == Space::TYPE | Space::VALUE || name.starts_with('(') || file == FileId::PRELUDE => {
                return found;
            }
            None => {
                let is_open = !object.is_known() || (found == Found::Unknown && self.is_own(object));
                let of_heirs = self.member_of_heirs(object, name, space);
                match of_heirs.or_else(|| is_open.then(|| self.singled_out(file, receiver, object, name, space))?) {
                    None => return found,
                    presumed => presumed,
                }
            }
        };
        presumed.map_or(Found::Unknown, |hit| Found::among([hit].into()).weakened(Trust::PRESUMED))
    }

    fn alternatives(&self, ty: Type) -> Types {
        if let Shape::Union(parts) = self.shape(ty) { self.items(parts) } else { Types::from_slice(&[ty]) }
    }

    /// The class of the project that a value is, or is an instance of.
    pub(super) fn own_class(&self, ty: Type) -> Option<DefRef> {
        match self.shape(self.without_static(ty)) {
            Shape::Instance(class, _) | Shape::This(class) if class.file != FileId::PRELUDE => Some(class),
            _ => None,
        }
    }

    /// Whether a value is, or holds, something of the project's.
    fn is_own(&self, ty: Type) -> bool {
        match self.shape(ty) {
            Shape::Instance(_, parts) | Shape::Union(parts) | Shape::Tuple(parts) | Shape::Intersection(parts)
                if self.slice(parts).iter().any(|&part| self.own_class(part).is_some()) =>
            {
                true
            }
            Shape::Union(parts) => self.slice(parts).iter().any(|&part| self.is_own(part)),
            Shape::Module(_) => true,
            _ => self.own_class(ty).is_some(),
        }
    }

    fn own_member(&mut self, receiver: Type, name: &'a str, space: Space) -> Option<Hit> {
        self.member(receiver, name, space).hits().first().copied().filter(|hit| hit.def.file != FileId::PRELUDE)
    }
}

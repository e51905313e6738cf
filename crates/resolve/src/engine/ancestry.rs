//! Where the members of a type come from: its class, that class's extensions, and what both inherit.

use std::rc::Rc;

use snapdex_model::facts::{DefKind, Flags};

use super::{DefRef, Engine, FileId, Shape, Type, TypeList, Types};
use crate::keys::{Question, extended_name};

const MAX_HOLDERS: usize = 128;
/// The name of an extension that applies to any type.
const ANY_TYPE: &str = "*";

/// A class or an extension that gives a type members.
#[derive(Clone, Copy)]
pub(crate) struct Holder {
    pub def: DefRef,
    /// The type, or the supertype of it, that is declared or extended.
    pub ty: Type,
}

#[derive(Clone, Default)]
pub(crate) struct Ancestry {
    /// In the order in which they are searched.
    pub holders: Rc<[Holder]>,
    /// The supertypes whose members cannot be listed: the external and the unknown.
    pub opaque: Types,
    /// How many of the holders are the type itself: its class, the other parts of that, and its extensions.
    pub own: usize,
}

impl<'a> Engine<'a> {
    /// The ancestry of an instance of a class, or of an external type.
    pub fn ancestry(&mut self, ty: Type) -> Ancestry {
        self.remembered(|memos| &mut memos.ancestries, ty, |engine| engine.aside(|engine| engine.trace_ancestry(ty)))
    }

    fn trace_ancestry(&mut self, ty: Type) -> Ancestry {
        let (mut holders, mut opaque) = (Vec::new(), Types::new());
        match self.shape(ty) {
            Shape::Instance(def, _) => {
                let parts = std::iter::once(def).chain(self.rules.other_parts(self, def));
                holders.extend(parts.take(MAX_HOLDERS).map(|def| Holder { def, ty }));
            }
            _ => opaque.push(ty),
        }
        holders.extend(self.extensions_of(ty).into_iter().map(|def| Holder { def, ty }));
        let own = holders.len();
        if self.dialect.prefers_shallow_members {
            return self.trace_by_depth(holders, opaque);
        }
        for position in 0..own {
            for base in self.bases(holders[position]) {
                let mut inherited = self.ancestry(base);
                // A base whose own ancestry is being traced still has its members.
                if let (true, Shape::Instance(def, _)) = (inherited.holders.is_empty(), self.shape(base)) {
                    inherited.holders = Rc::new([Holder { def, ty: base }]);
                }
                // Keeping the last of repeated ancestors puts every type before its supertypes.
                for &holder in inherited.holders.iter() {
                    match holders.iter().position(|known| known.def == holder.def) {
                        Some(earlier) if earlier < own => continue,
                        Some(earlier) => _ = holders.remove(earlier),
                        None if holders.len() >= MAX_HOLDERS => continue,
                        None => {}
                    }
                    holders.push(holder);
                }
                for supertype in inherited.opaque {
                    if !opaque.contains(&supertype) && opaque.len() < MAX_HOLDERS {
                        opaque.push(supertype);
                    }
                }
            }
        }
        Ancestry { holders: holders.into(), opaque, own }
    }

    /// Continues an ancestry breadth first.
    fn trace_by_depth(&mut self, mut holders: Vec<Holder>, mut opaque: Types) -> Ancestry {
        let own = holders.len();
        for position in 0..MAX_HOLDERS {
            let Some(&holder) = holders.get(position) else { break };
            for ty in self.bases(holder) {
                match self.shape(ty) {
                    Shape::Instance(def, _) if holders.iter().any(|known| known.def == def) => {}
                    Shape::Instance(def, _) => {
                        holders.extend([def].into_iter().chain(self.extensions_of(ty)).map(|def| Holder { def, ty }));
                    }
                    _ => opaque.push(ty),
                }
            }
        }
        Ancestry { holders: holders.into(), opaque, own }
    }

    /// The interfaces that a type implements without naming them.
    pub(super) fn implicit_supertypes(&mut self, ty: Type) -> Types {
        let rules = self.rules;
        self.remembered(|memos| &mut memos.implicit_supertypes, ty, |engine| rules.implicit_supertypes(engine, ty))
    }

    /// The direct supertypes that a holder names: those that it extends, then those that it implements.
    pub fn bases(&mut self, holder: Holder) -> Types {
        let facts = self.facts(holder.def.file);
        let written = facts.header(holder.def.id, DefKind::Base).take(MAX_HOLDERS).map(|base| facts.def(base));
        let (extended, implemented) = (
            written.clone().filter(|base| !base.flags.has(Flags::INTERFACE)),
            written.filter(|base| base.flags.has(Flags::INTERFACE)),
        );
        let mut bases = Types::new();
        for base in extended.chain(implemented) {
            let mut base = self.spelled(holder.def.file, base.ty);
            if self.is_open(base) {
                let bindings = self.bindings_of(holder);
                base = self.substitute(base, &bindings);
            }
            let base = self.concrete(base);
            match self.shape(base) {
                Shape::Intersection(parts) | Shape::Union(parts) => bases.extend(self.items(parts)),
                _ => bases.push(base),
            }
        }
        bases
    }

    /// The extensions of exactly this type, those that implement nothing first.
    fn extensions_of(&mut self, ty: Type) -> Vec<DefRef> {
        let Some(name) = self.class_name(ty).filter(|name| self.dialect.has_extensions && !name.is_empty()) else {
            return Vec::new();
        };
        let near = match self.shape(ty) {
            Shape::Instance(class, _) if class.file != FileId::PRELUDE => class.file,
            _ => FileId::HOME,
        };
        let (rules, mut extensions) = (self.rules, self.extensions_named(name, near).to_vec());
        extensions.retain(|&extension| {
            let extended = self.this(extension);
            self.extends(extended, ty)
        });
        extensions.sort_by_cached_key(|&def| {
            let implements = self.facts(def.file).header(def.id, DefKind::Base).next().is_some();
            (rules.is_fallback(self, def), implements)
        });
        extensions
    }

    /// Whether an extension of `extended` applies to `ty`, as far as the type arguments of both are known.
    fn extends(&self, extended: Type, ty: Type) -> bool {
        match (self.shape(extended), self.shape(ty)) {
            (Shape::Instance(left, wanted), Shape::Instance(right, actual)) => {
                let is_named = |ty: &Type| matches!(self.shape(*ty), Shape::Instance(..) | Shape::External { .. });
                let mut pairs = std::iter::zip(self.slice(wanted), self.slice(actual));
                left == right
                    && pairs.all(|(wanted, actual)| {
                        !is_named(wanted) || !is_named(actual) || self.class_name(*wanted) == self.class_name(*actual)
                    })
            }
            (Shape::Intersection(namesakes), _) => self.slice(namesakes).iter().any(|&each| self.extends(each, ty)),
            (Shape::External { .. }, Shape::External { .. }) => true,
            _ => false,
        }
    }

    /// The extensions of types with this name. Of very many, those near a file are given.
    fn extensions_named(&mut self, name: &'a str, near: FileId) -> Rc<[DefRef]> {
        self.remembered(
            |memos| &mut memos.extensions,
            (name, near),
            |engine| {
                let scope = engine.rules.extension_scope(engine.path(near));
                let mut files = engine.files.ask(Question::Extension(scope, name), near);
                // Those of any type often arrive through a package that only re-exports them.
                let (rules, is_blanket) = (engine.rules, name == ANY_TYPE);
                let users = [FileId::HOME, near].into_iter().filter(|&user| user != FileId::PRELUDE);
                files.retain(|&mut file| {
                    file != FileId::HOME
                        && (is_blanket || users.clone().any(|user| rules.sees_extensions(engine, user, file)))
                });
                let mut extensions = Vec::new();
                for file in [FileId::HOME].into_iter().chain(files).chain([FileId::PRELUDE]) {
                    engine.files.read(file, name);
                    let facts = engine.facts(file);
                    let all = engine.memos.extensions_in.entry(file).or_insert_with(|| {
                        let mut all: Vec<_> = facts.extensions().map(|id| (extended_name(facts, id), id)).collect();
                        all.sort_by_key(|&(name, _)| name);
                        all
                    });
                    let named = all[all.partition_point(|&(other, _)| other < name)..].iter();
                    let named = named.take_while(|&&(other, _)| other == name).take(MAX_HOLDERS);
                    extensions.extend(named.map(|&(_, id)| DefRef { file, id }));
                }
                extensions.into()
            },
        )
    }

    /// The extensions of any type that give `ty` a member `name`, each followed by what it implements.
    pub(super) fn blanket_holders(&mut self, receiver: Type, ty: Type, name: &str) -> Vec<Holder> {
        let (rules, mut holders) = (self.rules, Vec::new());
        for &def in self.extensions_named(ANY_TYPE, FileId::HOME).iter().take(MAX_HOLDERS) {
            let start = holders.len();
            holders.push(Holder { def, ty });
            for base in self.bases(Holder { def, ty }) {
                holders.extend(self.ancestry(base).holders.first());
            }
            let has_member =
                holders[start..].iter().any(|holder| self.members_named(holder.def, name).next().is_some());
            if !has_member || !rules.is_within_bounds(self, def, receiver, name) {
                holders.truncate(start);
            }
        }
        holders
    }

    /// The type of the receiver inside a class or an extension.
    pub fn this(&mut self, owner: DefRef) -> Type {
        match self.def(owner) {
            def if def.kind == DefKind::Extension => self.spelled(owner.file, def.ty),
            _ => self.intern(Shape::This(owner)),
        }
    }

    /// What is known for sure of a type: the class of `This`, the bound of a type parameter.
    pub fn concrete(&mut self, ty: Type) -> Type {
        match self.shape(ty) {
            Shape::This(class) => {
                let parameters = self.type_parameters(class);
                self.instance(class, &parameters)
            }
            Shape::Projection(owner, field) if self.def(field).kind == DefKind::Variable => self.nested(|engine| {
                let declared = engine.member_type(owner, engine.name_of(field));
                engine.concrete(declared)
            }),
            Shape::Generic(def) | Shape::Projection(_, def) => self.nested(|engine| {
                let bound = engine.bound_of(def);
                if bound == ty { Type::UNKNOWN } else { engine.concrete(bound) }
            }),
            _ => ty,
        }
    }

    /// An extension's type parameter that has no bound of its own has that of the extended class's.
    fn bound_of(&mut self, generic: DefRef) -> Type {
        let (bound, owner) = (self.spelled(generic.file, self.def(generic).ty), self.parent(generic));
        if bound != Type::UNKNOWN || self.def(owner).kind != DefKind::Extension {
            return bound;
        }
        let (own, extended) = (self.intern(Shape::Generic(generic)), self.this(owner));
        let Shape::Instance(class, arguments) = self.shape(extended) else { return bound };
        let position = self.slice(arguments).iter().position(|&argument| argument == own);
        position.and_then(|position| self.type_parameters(class).get(position).copied()).unwrap_or_default()
    }

    /// The type arguments with which `ty` is an instance of `class`, and how many holders lie between them.
    pub fn seen_as(&mut self, ty: Type, class: DefRef) -> Option<(TypeList, usize)> {
        let ty = self.concrete(ty);
        let ty = self.tuple_as_instance(ty);
        match self.shape(ty) {
            Shape::Instance(own, arguments) if own == class => Some((arguments, 0)),
            Shape::Instance(..) | Shape::External { .. } => {
                let holders = self.ancestry(ty).holders;
                let distance = holders.iter().position(|holder| holder.def == class)?;
                let Shape::Instance(_, arguments) = self.shape(holders[distance].ty) else { return None };
                Some((arguments, distance))
            }
            Shape::Union(parts) | Shape::Intersection(parts) => {
                self.items(parts).into_iter().find_map(|part| self.nested(|engine| engine.seen_as(part, class)))
            }
            _ => None,
        }
    }
}

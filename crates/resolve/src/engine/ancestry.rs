//! Where the members of a type come from: its class, that class's extensions, and what both inherit.

use std::rc::Rc;

use snapdex_model::facts::{DefKind, Flags};

use super::{DefRef, Engine, Shape, Trust, Trusted, Type, TypeList, Types};

/// The most classes and extensions that are searched for one type.
pub(super) const MAX_HOLDERS: usize = 128;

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
        let ty = ty.with_trust(Trust::DECLARED);
        self.remembered(
            |memos| &mut memos.ancestries,
            ty,
            |engine| engine.with_hops(0, |engine| engine.trace_ancestry(ty)),
        )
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
                        None if holders.len() >= MAX_HOLDERS => {
                            self.budget.is_cut = true;
                            continue;
                        }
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
        self.budget.is_cut |= holders.len() > MAX_HOLDERS;
        Ancestry { holders: holders.into(), opaque, own }
    }

    /// The interfaces that a type implements without naming them.
    pub fn implicit_supertypes(&mut self, ty: Type) -> Types {
        let rules = self.rules;
        self.remembered(|memos| &mut memos.implicit_supertypes, ty, |engine| rules.implicit_supertypes(engine, ty))
    }

    /// The direct supertypes that a holder names: those that it extends, then those that it implements.
    pub fn bases(&mut self, holder: Holder) -> Types {
        let facts = self.facts(holder.def.file);
        let written = facts.header(holder.def.id, DefKind::Base).map(|base| facts.def(base));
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
            let base = self.concrete(base).with_trust(Trust::DECLARED);
            match self.shape(base) {
                Shape::Intersection(parts) | Shape::Union(parts) => bases.extend(self.items(parts)),
                _ => bases.push(base),
            }
        }
        bases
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

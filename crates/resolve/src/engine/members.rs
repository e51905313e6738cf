//! The members of a value of any type.

use snapdex_model::facts::{DefKind, Flags, Space};

use super::ancestry::{Ancestry, Holder};
use super::names::MAX_NAMESAKES;
use super::{Engine, FileId, Found, Hit, Hits, Shape, Trust, Trusted, Type};
use crate::dialect::Typing;

impl<'a> Engine<'a> {
    /// A member of a value of type `receiver`.
    pub fn member(&mut self, receiver: Type, name: &'a str, space: Space) -> Found {
        let (rules, trust, receiver) = (self.rules, receiver.trust(), receiver.with_trust(Trust::DECLARED));
        let found = match self.shape(receiver) {
            // What is not exported belongs to no other package.
            Shape::Foreign if self.dialect.typing == Typing::Closed && !name.starts_with(char::is_lowercase) => {
                Found::Undeclared(Type::FOREIGN)
            }
            Shape::Unknown | Shape::Foreign | Shape::Null => Found::Unknown,
            // A built-in type parameter that nothing has bound.
            Shape::Generic(def) if def.file == FileId::PRELUDE && self.dialect.has_extensions => Found::Unknown,
            Shape::Module(module) => self.exported(module, name, space),
            Shape::Package(package) => {
                let package = self.package_name(package);
                rules.package_member(self, &package, name, space)
            }
            Shape::Union(parts) => self.member_of_either(&self.items(parts), name, space),
            _ => self.remembered(
                |memos| &mut memos.members,
                (receiver, name, space),
                |engine| rules.member(engine, receiver, name, space),
            ),
        };
        found.weakened(trust)
    }

    /// A member that a type declares, inherits, or has in some other way.
    pub fn typed_member(&mut self, receiver: Type, name: &'a str, space: Space) -> Found {
        self.inherited(receiver, name, space).or_else(|| self.undeclared_member(receiver, name, space))
    }

    /// The type of a member of a value of type `receiver`.
    pub fn member_type(&mut self, receiver: Type, name: &'a str) -> Type {
        let found = self.member(receiver, name, Space::VALUE);
        self.type_of(&found)
    }

    fn member_of_either(&mut self, alternatives: &[Type], name: &'a str, space: Space) -> Found {
        let (mut best, mut is_lacking, mut differs) = (Found::Missing, false, false);
        for &alternative in alternatives {
            let found = self.nested(|engine| engine.member(alternative, name, space));
            is_lacking |= matches!(found, Found::Missing | Found::Unknown);
            differs |=
                best.hits().first().zip(found.hits().first()).is_some_and(|(first, other)| first.def != other.def);
            best = match (best, found) {
                // The first alternative's field may have no useful type, as with `error?: never`.
                (Found::Declared(mut hits), Found::Declared(more))
                    if self.def(hits[0].def).kind == DefKind::Variable =>
                {
                    hits.extend(more);
                    Found::Declared(hits)
                }
                (best, found) => best.or_better(found),
            };
        }
        match best {
            Found::Undeclared(ty) if is_lacking => Found::Assumed(ty),
            _ => best.inferred_if(differs),
        }
    }

    /// The type whose ancestry gives a receiver its members.
    fn searched_type(&mut self, receiver: Type) -> Type {
        let ty = match self.shape(receiver) {
            Shape::Static(ty) => ty,
            Shape::Super(class) => self.this(class),
            _ => receiver,
        };
        let ty = self.concrete(ty);
        self.tuple_as_instance(ty)
    }

    pub(super) fn tuple_as_instance(&mut self, ty: Type) -> Type {
        match self.shape(ty) {
            Shape::Tuple(parts) if !self.dialect.tuple_class.is_empty() => {
                let element = self.union(&self.items(parts));
                self.builtin_type(self.dialect.tuple_class, &[element])
            }
            _ => ty,
        }
    }

    /// A member that the receiver's type, or one in its ancestry, declares.
    pub fn inherited(&mut self, receiver: Type, name: &'a str, space: Space) -> Found {
        let ty = self.searched_type(receiver);
        self.inherited_from(ty, receiver, name, space).weakened(receiver.trust())
    }

    fn inherited_from(&mut self, ty: Type, receiver: Type, name: &'a str, space: Space) -> Found {
        match self.shape(ty) {
            Shape::Instance(..) | Shape::External { .. } => {}
            Shape::Intersection(parts) | Shape::Union(parts) => {
                return self.items(parts).into_iter().fold(Found::Missing, |found, part| {
                    found.or_else(|| {
                        let receiver = if matches!(self.shape(part), Shape::Static(_)) { part } else { receiver };
                        let part = self.searched_type(part);
                        self.nested(|engine| engine.inherited_from(part, receiver, name, space))
                    })
                });
            }
            Shape::Module(module) => return self.exported(module, name, space),
            Shape::Function(function) => {
                let mut found = self.declared_outside(function.def, name, space);
                if let Found::Declared(hits) = &mut found {
                    hits.iter_mut().for_each(|hit| hit.bindings = function.bindings);
                }
                return found;
            }
            _ => return Found::Missing,
        }
        let Ancestry { holders, own, .. } = self.ancestry(ty);
        let (receiver, skipped) = match self.shape(receiver) {
            Shape::Super(class) => (self.this(class), own.max(1)),
            _ => (receiver, 0),
        };
        // A class whose bases are being worked out has no ancestry yet, but may name its own members in them.
        match (holders.is_empty(), self.shape(ty)) {
            (true, Shape::Instance(def, _)) if skipped == 0 => {
                self.search(&[Holder { def, ty }], receiver, name, space)
            }
            _ => self.search(holders.get(skipped..).unwrap_or_default(), receiver, name, space),
        }
    }

    fn search(&mut self, holders: &[Holder], receiver: Type, name: &str, space: Space) -> Found {
        if !self.budget.spend(holders.len()) {
            return Found::Unknown;
        }
        let (mut hits, mut assigned) = (Hits::new(), Hits::new());
        for (distance, &holder) in holders.iter().enumerate() {
            if let Some(first) = hits.first() {
                let adds_overloads = self.dialect.has_true_overloads || self.def(holder.def).kind == DefKind::Extension;
                if !adds_overloads || self.def(first.def).kind != DefKind::Function || hits.len() >= MAX_NAMESAKES {
                    break;
                }
            }
            let is_instance = !matches!(self.shape(receiver), Shape::Static(_));
            let hidden =
                (Flags::PRIVATE.when(distance > 0) | Flags::STATIC.when(is_instance)).without(self.dialect.passes_on);
            let mut found = match self.declared(holder.def, name, space, hidden) {
                Found::Declared(found) => found,
                Found::Missing => continue,
                other => return other.or_better(Found::among(hits)),
            };
            self.prefer_same_side(&mut found, receiver);
            let is_assigned = self.def(found[0].def).flags.has(Flags::ASSIGNED);
            let bound = found.into_iter().map(|hit| self.bound(hit, holder, receiver));
            if is_assigned { assigned.extend(bound) } else { hits.extend(bound) }
        }
        if hits.first().is_none_or(|first| self.def(first.def).kind == DefKind::Variable) {
            hits.extend(assigned);
        }
        Found::among(hits)
    }

    /// Where a type and its instances each have a member of one name, keeps those of the receiver's side.
    fn prefer_same_side(&self, hits: &mut Hits, receiver: Type) {
        let is_static = matches!(self.shape(receiver), Shape::Static(_));
        let is_same_side = |hit: &Hit| self.def(hit.def).flags.has(Flags::STATIC) == is_static;
        if hits.len() > 1 && !self.dialect.has_true_overloads && hits.iter().any(is_same_side) {
            hits.retain(|hit| is_same_side(hit));
        }
    }

    fn bound(&mut self, hit: Hit, holder: Holder, receiver: Type) -> Hit {
        let mut bindings = self.bindings_of(holder);
        let this = self.without_static(receiver);
        if self.def(holder.def).kind != DefKind::Extension {
            bindings.extend([self.intern(Shape::This(holder.def)), this]);
        }
        Hit { bindings: self.list(&bindings), receiver, ..hit }
    }

    /// A member that no type in the ancestry declares.
    fn undeclared_member(&mut self, receiver: Type, name: &'a str, space: Space) -> Found {
        let ty = self.searched_type(receiver);
        if let (Shape::Static(_), Shape::External { name: owner, origin, .. }) = (self.shape(receiver), self.shape(ty))
        {
            return self.outside_member(owner, origin, name, space);
        }
        if let Shape::Intersection(parts) | Shape::Union(parts) = self.shape(ty) {
            return self.member_of_either(&self.items(parts), name, space);
        }
        let declared = self.wrapped_member(receiver, name, space);
        match declared {
            Found::Declared(_) => declared,
            _ => declared.or_better(self.universal_member(ty, receiver, name, space)).or_else(|| {
                match self.unlisted_member(ty, name) {
                    outside @ Found::Undeclared(_) => self.holder_member(ty, name, space).or_else(|| outside),
                    doubtful => doubtful,
                }
            }),
        }
    }

    fn wrapped_member(&mut self, wrapper: Type, name: &'a str, space: Space) -> Found {
        let found = match self.dialect.wrapped_member {
            "" => return Found::Missing,
            wrapped => self.inherited(wrapper, wrapped, Space::ALL),
        };
        let Some(first) = found.hits().first() else { return Found::Missing };
        let is_type = self.def(first.def).kind == DefKind::Alias;
        let inner = self.type_of(&found);
        let inner = if is_type { self.instance_of(inner) } else { inner };
        match self.shape(wrapper) {
            Shape::Static(_) => Found::Missing,
            _ => self.member(inner, name, space),
        }
    }

    /// A member that every type has, from the root class or from an extension of any type.
    fn universal_member(&mut self, ty: Type, receiver: Type, name: &'a str, space: Space) -> Found {
        let mut found = Found::Missing;
        if self.dialect.has_extensions {
            let holders = self.blanket_holders(receiver, ty, name);
            // Not all of an extension's bounds can be checked.
            found = self.search(&holders, receiver, name, space).inferred();
        }
        if found == Found::Missing && !self.dialect.root_class.is_empty() {
            let root = self.builtin_type(self.dialect.root_class, &[]);
            let holders = self.ancestry(root).holders;
            found = self.search(&holders, receiver, name, space);
        }
        found
    }

    /// Whether anything in the prelude has a member of this name.
    pub fn is_builtin_member(&self, name: &str) -> bool {
        self.rules.prelude().has_member(name)
    }

    /// An instance of a built-in class.
    pub fn builtin_type(&mut self, name: &'a str, arguments: &[Type]) -> Type {
        let found = self.builtin(name);
        self.applied(&found, arguments)
    }
}

//! Type parameters: binding them to arguments, and substituting them.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, ListId, Space};

use super::ancestry::Holder;
use super::{DefRef, Engine, FileId, Found, Hit, Hits, Shape, Trusted, Type, TypeList, Types};

/// The most open types that one function value keeps bound.
pub(super) const MAX_BINDINGS: usize = 24;

/// Open types, each followed by the type to put in its place.
pub(crate) type Bindings = Types;

pub(super) fn bound_to(bindings: &[Type], open: Type) -> Option<Type> {
    bindings.chunks_exact(2).find(|pair| pair[0] == open).map(|pair| pair[1])
}

impl<'a> Engine<'a> {
    /// The type that a type parameter's declaration stands for.
    pub(super) fn generic(&mut self, def: DefRef) -> Type {
        match self.def(def).value {
            ExprId::UNKNOWN => self.intern(Shape::Generic(def)),
            adopted => self.spelled(def.file, adopted),
        }
    }

    /// An object has none of its own, and takes those of the declarations around it.
    pub fn type_parameters(&mut self, owner: DefRef) -> Types {
        if self.def(owner).kind == DefKind::Object {
            let around =
                std::iter::successors(Some(owner), |&inner| (inner.id != DefId::ROOT).then(|| self.parent(inner)));
            let generics =
                around.take(MAX_BINDINGS).flat_map(|outer| self.facts(owner.file).header(outer.id, DefKind::Generic));
            let generics: Vec<_> = generics.take(MAX_BINDINGS).collect();
            return generics.into_iter().map(|id| self.generic(owner.with(id))).collect();
        }
        self.facts(owner.file).header(owner.id, DefKind::Generic).map(|id| self.generic(owner.with(id))).collect()
    }

    /// Pairs the type parameters of `owner` with the arguments that are known.
    fn paired(&mut self, owner: DefRef, arguments: &[Type]) -> Bindings {
        if arguments.is_empty() {
            return Bindings::new();
        }
        let pairs = std::iter::zip(self.type_parameters(owner), arguments.iter().copied());
        pairs.filter(|(_, argument)| *argument != Type::UNKNOWN).flat_map(<[Type; 2]>::from).collect()
    }

    /// Binds each type parameter that is still free, and whose bound depends on the others, to that bound.
    pub(super) fn add_defaults(&mut self, owner: DefRef, bindings: &mut Bindings) {
        for parameter in self.type_parameters(owner) {
            if let (Shape::Generic(def), None) = (self.shape(parameter), bound_to(bindings, parameter)) {
                let bound = self.spelled(def.file, self.def(def).ty);
                if self.is_open(bound) {
                    let bound = self.substitute(bound, bindings);
                    bindings.extend([parameter, bound]);
                }
            }
        }
    }

    /// The type of a field of a type parameter, as in `T["name"]`, left open until the parameter is bound.
    pub(super) fn open_field(&mut self, file: FileId, value: ExprId) -> Option<Type> {
        let Expr::Member(object, ..) = self.facts(file).expr(value) else { return None };
        let Expr::Instance(owner) = self.facts(file).expr(object) else { return None };
        let owner = self.spelled(file, owner);
        let (Shape::Generic(_) | Shape::Projection(..)) = self.shape(owner) else { return None };
        let field = self.found(file, value).hits().first()?.def;
        (self.def(field).kind == DefKind::Variable).then(|| self.intern(Shape::Projection(owner, field)))
    }

    /// What a holder's type parameters stand for.
    pub(super) fn bindings_of(&mut self, holder: Holder) -> Bindings {
        match self.shape(holder.ty) {
            Shape::Instance(class, arguments) if class == holder.def || self.def(holder.def).kind == DefKind::Class => {
                self.paired(holder.def, &self.items(arguments))
            }
            _ => {
                let (extended, mut bindings) = (self.this(holder.def), Bindings::new());
                self.infer(extended, holder.ty, &mut bindings);
                bindings
            }
        }
    }

    /// The type that a generic class or alias spells with these arguments.
    pub(super) fn applied(&mut self, generic: &Found, arguments: &[Type]) -> Type {
        let mut types = Types::new();
        let mut hits: Hits = generic.hits().into();
        // Where namesakes differ in their number of type parameters, that number chooses.
        let has_as_many =
            |hit: &Hit| self.facts(hit.def.file).header(hit.def.id, DefKind::Generic).count() == arguments.len();
        if hits.len() > 1 && self.dialect.has_true_overloads && hits.iter().any(has_as_many) {
            hits.retain(|hit| has_as_many(hit));
        }
        for hit in hits {
            match self.def(hit.def).kind {
                DefKind::Class => types.push(self.instance(hit.def, arguments)),
                DefKind::Alias => {
                    let (aliased, bindings) = (self.type_of_hit(hit), self.paired(hit.def, arguments));
                    let aliased = self.instance_of(aliased);
                    types.push(match self.shape(aliased) {
                        Shape::Instance(class, given) if given == TypeList::EMPTY && bindings.is_empty() => {
                            self.instance(class, arguments)
                        }
                        _ => self.substitute(aliased, &bindings),
                    });
                }
                _ => {}
            }
        }
        if !types.is_empty() {
            return self.intersection(&types);
        }
        let value = self.type_of(generic);
        let ty = self.instance_of(value);
        match self.shape(ty) {
            Shape::Instance(class, _) => self.instance(class, arguments),
            _ => self.outside_applied(ty, arguments),
        }
    }

    /// A generic function or class as a value, with its type arguments.
    pub(super) fn applied_value(&mut self, file: FileId, generic: ExprId, arguments: ListId) -> Type {
        let (found, arguments) = (self.found(file, generic), self.all_spelled(file, arguments));
        let value = self.type_of(&found);
        let functions = self.functions_in(value);
        if functions.is_empty() {
            let is_outside_method = self.dialect.has_true_overloads && value == Type::FOREIGN && arguments.len() == 1;
            let found = if is_outside_method { Found::Undeclared(self.assumed("")) } else { found };
            let ty = self.applied(&found, &arguments).weakened(found.trust());
            return if ty.is_known() { self.static_of(ty) } else { value };
        }
        let bind = |hit: Hit| {
            let mut bindings = self.paired(hit.def, &arguments);
            bindings.extend(self.items(hit.bindings));
            let bindings = self.list(&bindings);
            self.intern(Shape::Function(Hit { bindings, ..hit }))
        };
        let functions: Types = functions.into_iter().map(bind).collect();
        self.intersection(&functions)
    }

    pub fn substitute(&mut self, ty: Type, bindings: &[Type]) -> Type {
        if bindings.is_empty() || !self.is_open(ty) {
            return ty;
        }
        self.nested(|engine| engine.substitute_open(ty, bindings)).weakened(ty.trust())
    }

    fn substitute_all(&mut self, list: TypeList, bindings: &[Type]) -> Types {
        self.items(list).into_iter().map(|part| self.substitute(part, bindings)).collect()
    }

    fn substitute_open(&mut self, ty: Type, bindings: &[Type]) -> Type {
        match self.shape(ty) {
            Shape::Static(inner) => {
                let inner = self.substitute(inner, bindings);
                self.static_of(inner)
            }
            Shape::Instance(class, arguments) => {
                let arguments = self.substitute_all(arguments, bindings);
                self.instance(class, &arguments)
            }
            Shape::Tuple(parts) => {
                let parts = self.substitute_all(parts, bindings);
                let parts = self.list(&parts);
                self.intern(Shape::Tuple(parts))
            }
            Shape::Union(parts) => self.map_union(parts, |engine, part| engine.substitute(part, bindings)),
            Shape::Intersection(parts) => {
                let parts = self.substitute_all(parts, bindings);
                self.intersection(&parts)
            }
            Shape::Projection(owner, field) if self.def(field).kind == DefKind::Variable => {
                let bound = self.substitute(owner, bindings);
                match self.shape(bound) {
                    Shape::Generic(_) | Shape::Projection(..) => self.intern(Shape::Projection(bound, field)),
                    _ => self.member_type(bound, self.name_of(field)),
                }
            }
            Shape::Projection(open, alias) => {
                let owner = self.substitute(open, bindings);
                if owner == open {
                    return ty;
                }
                let found = self.member(owner, self.name_of(alias), Space::TYPE);
                let value = self.type_of(&found);
                self.instance_of(value)
            }
            Shape::Function(hit) => {
                let mut merged = self.items(hit.bindings);
                for pair in merged.chunks_exact_mut(2) {
                    pair[1] = self.substitute(pair[1], bindings);
                }
                for pair in bindings.chunks_exact(2) {
                    if bound_to(&merged, pair[0]).is_none() && merged.len() < 2 * MAX_BINDINGS {
                        merged.extend_from_slice(pair);
                    }
                }
                let (receiver, bindings) = (self.substitute(hit.receiver, bindings), self.list(&merged));
                self.intern(Shape::Function(Hit { bindings, receiver, ..hit }))
            }
            _ => bound_to(bindings, ty).unwrap_or(ty),
        }
    }
}

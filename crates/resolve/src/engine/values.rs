//! The types of expressions and of declarations.

use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, ListId, Space};

use super::{DefRef, Engine, FileId, Found, Hit, Hits, Shape, Trust, Trusted, Type, Types};

impl<'a> Engine<'a> {
    /// The type of an expression's value.
    pub fn value(&mut self, file: FileId, expr: ExprId) -> Type {
        match self.facts(file).expr(expr) {
            Expr::Unknown | Expr::Spread => Type::UNKNOWN,
            Expr::Null => Type::NULL,
            _ => self.remembered(
                |memos| &mut memos.values,
                (file, expr, self.hops),
                |engine| engine.evaluate(file, expr),
            ),
        }
    }

    fn evaluate(&mut self, file: FileId, expr: ExprId) -> Type {
        let (facts, rules) = (self.facts(file), self.rules);
        match facts.expr(expr) {
            Expr::Unknown | Expr::Spread | Expr::Null => Type::UNKNOWN,
            Expr::Name(..) | Expr::Def(_) | Expr::Builtin(_) => {
                let found = self.found(file, expr);
                self.type_of(&found)
            }
            Expr::Member(object, ..) => match self.found(file, expr) {
                Found::Unknown if self.value(file, object) == Type::FOREIGN => self.value(file, object),
                found => self.type_of(&found),
            },
            Expr::Module(specifier) if file == FileId::PRELUDE => self.standard(facts.name(specifier)),
            Expr::Module(specifier) => rules.module(self, file, facts.name(specifier)),
            Expr::Unwrap(value, name) => {
                let value = self.value(file, value);
                self.unwrapped(value, facts.name(name)).weakened(value.trust())
            }
            Expr::Part(whole, position) => {
                let whole = self.value(file, whole);
                self.part(whole, position as usize).weakened(whole.trust())
            }
            Expr::Call(..) | Expr::New(..) => self.result_of(file, expr),
            Expr::Keyword(_, value) | Expr::Returning(value, _) | Expr::Implied(value) => self.value(file, value),
            Expr::Apply(generic, arguments) => self.applied_value(file, generic, arguments),
            Expr::Tuple(parts) | Expr::Union(parts) | Expr::Intersection(parts) => {
                let parts: Types = facts.exprs(parts).map(|part| self.value(file, part)).collect();
                self.joined(facts.expr(expr), &parts)
            }
            Expr::This(id) => self.this(DefRef { file, id }),
            Expr::Super(id) => self.intern(Shape::Super(DefRef { file, id })),
            Expr::Instance(ty) => self.spelled(file, ty),
            Expr::Presumed(value) if self.hops > 0 => self.value(file, value).weakened(Trust::PRESUMED),
            Expr::Presumed(_) => Type::UNKNOWN,
            Expr::TypeOf(_) | Expr::Static(_) | Expr::Expected(..) | Expr::ParameterOf(..) => self.spelled(file, expr),
        }
    }

    /// The type that an expression spells.
    pub fn spelled(&mut self, file: FileId, expr: ExprId) -> Type {
        match self.facts(file).expr(expr) {
            Expr::Unknown | Expr::Spread => Type::UNKNOWN,
            Expr::Null => Type::NULL,
            _ => {
                self.remembered(|memos| &mut memos.spelled, (file, expr, self.hops), |engine| engine.spell(file, expr))
            }
        }
    }

    fn spell(&mut self, file: FileId, expr: ExprId) -> Type {
        let facts = self.facts(file);
        match facts.expr(expr) {
            Expr::Def(id) if matches!(facts.def(id).kind, DefKind::Function | DefKind::Object) => {
                self.value(file, expr)
            }
            Expr::Apply(generic, arguments) => {
                let (found, arguments) = (self.found(file, generic), self.all_spelled(file, arguments));
                self.applied(&found, &arguments).weakened(found.trust())
            }
            Expr::Tuple(parts) | Expr::Union(parts) | Expr::Intersection(parts) => {
                let parts = self.all_spelled(file, parts);
                self.joined(facts.expr(expr), &parts)
            }
            Expr::This(_) | Expr::Super(_) => self.value(file, expr),
            Expr::TypeOf(value) => self.open_field(file, value).unwrap_or_else(|| self.value(file, value)),
            Expr::Instance(ty) if !matches!(facts.expr(ty), Expr::Static(_)) => self.spelled(file, ty),
            Expr::Static(ty) => {
                let ty = self.spelled(file, ty);
                self.static_of(ty)
            }
            Expr::Expected(call, position) => self.expected(file, call, position as usize),
            Expr::ParameterOf(function, position) => {
                let function = self.spelled(file, function);
                self.parameter_of(function, position as usize).inferred().weakened(function.trust())
            }
            _ => {
                let value = self.value(file, expr);
                self.instance_of(value)
            }
        }
    }

    pub(super) fn all_spelled(&mut self, file: FileId, list: ListId) -> Types {
        self.facts(file).exprs(list).map(|part| self.spelled(file, part)).collect()
    }

    fn joined(&mut self, form: Expr, parts: &[Type]) -> Type {
        match form {
            Expr::Union(_) => self.union(parts),
            Expr::Intersection(_) => self.intersection(parts),
            _ => {
                let parts = self.list(parts);
                self.intern(Shape::Tuple(parts))
            }
        }
    }

    fn unwrapped(&mut self, value: Type, name: &'a str) -> Type {
        if let Shape::Union(parts) = self.shape(value) {
            return self.map_union(parts, |engine, part| engine.unwrapped(part, name));
        }
        match self.inherited(value, name, Space::ALL) {
            Found::Missing => value,
            Found::Declared(hits) if self.def(hits[0].def).kind == DefKind::Alias => {
                let named = self.type_of_hit(hits[0]);
                self.instance_of(named)
            }
            found => self.type_of(&found),
        }
    }

    /// The part of a tuple at a position, or an element of another sequence.
    pub fn part(&mut self, whole: Type, position: usize) -> Type {
        let (whole, rules) = (self.concrete(whole), self.rules);
        match self.shape(whole) {
            Shape::Tuple(parts) => self.slice(parts).get(position).copied().unwrap_or_default(),
            Shape::Union(parts) => self.map_union(parts, |engine, part| engine.part(part, position)),
            Shape::Unknown | Shape::Foreign => whole,
            _ => self.nested(|engine| rules.element(engine, whole)),
        }
    }

    /// The type of what a name stands for, as a value.
    pub fn type_of(&mut self, found: &Found) -> Type {
        let hits = match found {
            Found::Missing | Found::Unknown => return Type::UNKNOWN,
            Found::Undeclared(ty) | Found::Assumed(ty) => return *ty,
            Found::Declared(hits) => hits,
        };
        if let [only] = hits.as_slice() {
            return self.type_of_hit(*only);
        }
        let is_data = |engine: &Self, hit: &Hit| {
            let def = engine.def(hit.def);
            def.kind == DefKind::Variable || def.flags.has(Flags::PROPERTY)
        };
        if is_data(self, &hits[0]) {
            let mut types = hits.iter().map(|&hit| self.type_of_hit(hit));
            return types.find(|ty| ty.is_known()).unwrap_or_default();
        }
        let merged: Hits = hits.iter().copied().filter(|hit| !is_data(self, hit)).collect();
        let types: Types = merged.into_iter().map(|hit| self.type_of_hit(hit)).collect();
        self.intersection(&types)
    }

    pub fn type_of_hit(&mut self, hit: Hit) -> Type {
        self.type_of_declaration(hit).weakened(hit.trust())
    }

    fn type_of_declaration(&mut self, hit: Hit) -> Type {
        let def = self.def(hit.def);
        let open = match def.kind {
            DefKind::Function if !def.flags.has(Flags::PROPERTY) => return self.intern(Shape::Function(hit)),
            DefKind::Function | DefKind::Variable | DefKind::Parameter => self.declared_type(hit.def),
            DefKind::Module if def.value == ExprId::UNKNOWN => return self.intern(Shape::Module(hit.def)),
            DefKind::Module | DefKind::Import | DefKind::Glob => return self.value(hit.def.file, def.value),
            DefKind::Flow => return Type::UNKNOWN,
            DefKind::Object => {
                let parameters = self.type_parameters(hit.def);
                self.instance(hit.def, &parameters)
            }
            DefKind::Class | DefKind::Alias | DefKind::Generic | DefKind::Extension | DefKind::Base => {
                let ty = self.named_type(hit);
                self.static_of(ty)
            }
        };
        if self.is_open(open) { self.substitute(open, &self.items(hit.bindings)) } else { open }
    }

    /// The type that a declaration names, without type arguments.
    fn named_type(&mut self, hit: Hit) -> Type {
        let def = self.def(hit.def);
        let is_left_to_subtypes = def.flags.has(Flags::DECLARATION) || def.ty == ExprId::UNKNOWN;
        match def.kind {
            DefKind::Class => self.instance(hit.def, &[]),
            DefKind::Generic => self.generic(hit.def),
            DefKind::Alias if is_left_to_subtypes && self.is_open(hit.receiver) => {
                self.intern(Shape::Projection(self.without_static(hit.receiver), hit.def))
            }
            _ => self.spelled(hit.def.file, def.ty),
        }
    }

    /// The type of a variable or parameter, or of a function's result: as declared, or else as inferred.
    pub fn declared_type(&mut self, def: DefRef) -> Type {
        let declaration = self.def(def);
        let ty = match declaration.ty {
            ExprId::UNKNOWN => Some(self.value(def.file, declaration.value))
                .filter(|&ty| ty != Type::NULL)
                .unwrap_or_default()
                .inferred(),
            declared => self.spelled(def.file, declared),
        };
        if self.hops > 0 { self.presumed_type(def, ty) } else { ty }
    }
}

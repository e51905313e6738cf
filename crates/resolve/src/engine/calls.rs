//! What calls give, and what they expect of their arguments.

use snapdex_model::facts::{Expr, ExprId, Flags, Space};

use super::generics::Bindings;
use super::{Arguments, Engine, FileId, Found, Hit, Hits, Shape, Trusted, Type, TypeList};

impl<'a> Engine<'a> {
    /// The callee and the arguments of a call or an instantiation.
    pub(super) fn call_parts(&self, file: FileId, call: ExprId) -> Option<(ExprId, Arguments)> {
        match self.facts(file).expr(call) {
            Expr::Call(callee, list) | Expr::New(callee, list) => Some((callee, Arguments { file, list })),
            Expr::Returning(call, _) => match self.facts(file).expr(call) {
                Expr::Returning(..) => None,
                _ => self.call_parts(file, call),
            },
            _ => None,
        }
    }

    pub(super) fn result_of(&mut self, file: FileId, call: ExprId) -> Type {
        let Some((callee, arguments)) = self.call_parts(file, call) else { return Type::UNKNOWN };
        let callee = self.value(file, callee);
        let result = match (self.facts(file).expr(call), self.shape(callee)) {
            (Expr::New(..), Shape::Static(ty)) => {
                let factory = self.construct_signature(callee);
                let is_own = self.functions_in(factory).iter().any(|hit| self.def(hit.def).flags.has(Flags::STATIC));
                let made = is_own.then(|| self.call(factory, arguments)).filter(|made| made.is_known());
                made.unwrap_or_else(|| self.construct(ty, arguments))
            }
            (Expr::New(..), _) if !self.dialect.construct_member.is_empty() => {
                let signature = self.construct_signature(callee);
                self.call(if signature == Type::UNKNOWN { callee } else { signature }, arguments)
            }
            (Expr::New(..), Shape::This(_)) => callee,
            (Expr::New(..), Shape::Instance(..)) if self.signatures(callee).is_empty() => callee,
            _ => self.call(callee, arguments),
        };
        result.weakened(callee.trust())
    }

    /// The function that `new` calls on a value that is no class.
    pub(super) fn construct_signature(&mut self, value: Type) -> Type {
        let found = match self.dialect.construct_member {
            "" => Found::Missing,
            name => self.nested(|engine| engine.inherited(value, name, Space::ALL)),
        };
        self.type_of(&found)
    }

    /// What calling a value of type `callee` gives.
    pub fn call(&mut self, callee: Type, arguments: Arguments) -> Type {
        match self.shape(callee) {
            Shape::Unknown | Shape::Null => return Type::UNKNOWN,
            Shape::Foreign => return Type::FOREIGN,
            _ if self.origin(callee).is_some() => return self.outside_result(callee, arguments),
            Shape::Static(ty) => return self.construct(ty, arguments),
            Shape::Union(parts) => return self.map_union(parts, |engine, part| engine.call(part, arguments)),
            _ => {}
        }
        let signatures = self.signatures(callee);
        let Some(function) = self.choose(&signatures, arguments) else {
            let class = self.instance_of(callee);
            return if class.is_known() { self.construct(class, arguments) } else { Type::UNKNOWN };
        };
        let result = self.declared_type(function.def).weakened(function.trust());
        if !self.is_open(result) {
            let is_foreign = result == Type::UNKNOWN && function.def.file == FileId::PRELUDE;
            return if is_foreign { Type::FOREIGN.weakened(function.trust()) } else { result };
        }
        let bindings = self.inferred_bindings(function, arguments, None);
        self.substitute(result, &bindings)
    }

    /// What calling a method without arguments gives.
    pub fn call_method(&mut self, receiver: Type, name: &'a str) -> Type {
        let found = self.member(receiver, name, Space::ALL);
        let method = self.type_of(&found);
        self.call(method, Arguments::NONE)
    }

    fn construct(&mut self, ty: Type, arguments: Arguments) -> Type {
        let Shape::Instance(class, given) = self.shape(ty) else { return ty };
        let parameters = self.type_parameters(class);
        if given != TypeList::EMPTY || parameters.is_empty() {
            return ty;
        }
        let open = self.instance(class, &parameters);
        let constructors = self.constructors(open);
        let Some(constructor) = self.choose(&constructors, arguments) else { return ty };
        let mut bindings = self.inferred_bindings(Hit { bindings: TypeList::EMPTY, ..constructor }, arguments, None);
        bindings.extend(parameters.into_iter().flat_map(|parameter| [parameter, Type::UNKNOWN]));
        self.substitute(open, &bindings)
    }

    /// The constructors of an instance's class, which may be inherited.
    pub fn constructors(&mut self, instance: Type) -> Hits {
        let name = match self.dialect.constructor {
            "" => self.class_name(instance).unwrap_or_default(),
            name => name,
        };
        let found = self.inherited(instance, name, Space::ALL);
        found.hits().iter().copied().filter(|hit| self.def(hit.def).flags.has(Flags::CONSTRUCTOR)).collect()
    }

    /// The functions that a value is: one, or several overloads.
    pub fn functions_in(&self, ty: Type) -> Hits {
        let function = |&ty: &Type| if let Shape::Function(hit) = self.shape(ty) { Some(hit) } else { None };
        match self.shape(ty) {
            Shape::Intersection(parts) | Shape::Union(parts) => self.items(parts).iter().filter_map(function).collect(),
            _ => function(&ty).into_iter().collect(),
        }
    }

    /// The functions that calling a value may reach.
    pub fn signatures(&mut self, callee: Type) -> Hits {
        let ty = self.concrete(callee);
        let functions = self.functions_in(ty);
        if !functions.is_empty() || !ty.is_known() {
            return functions;
        }
        match (self.shape(ty), self.dialect.call_member) {
            (Shape::Static(class), _) => self.constructors(class),
            (_, "") => functions,
            (_, name) => {
                let found = self.member(ty, name, Space::ALL);
                let member = self.type_of(&found);
                self.functions_in(member)
            }
        }
    }

    /// What a call binds. The literal at position `asking` and those after it wait for the answer, and are left out.
    fn inferred_bindings(&mut self, function: Hit, arguments: Arguments, asking: Option<usize>) -> Bindings {
        let mut bindings = self.items(function.bindings);
        if let Some(receiver) = self.receiver_parameter(function.def) {
            let pattern = self.spelled(receiver.file, self.def(receiver).ty);
            self.infer(pattern, function.receiver, &mut bindings);
        }
        let pairs = self.pair(function, arguments).pairs;
        for wants_literals in [false, true] {
            for (position, &(argument, parameter)) in pairs.iter().enumerate() {
                let is_literal = self.is_literal(arguments.file, argument);
                let waits = is_literal && asking.is_some_and(|asking| position >= asking);
                let Some(parameter) = parameter.filter(|_| is_literal == wants_literals && !waits) else { continue };
                let pattern = self.argument_type(parameter);
                if self.is_open(pattern) {
                    let actual = self.value(arguments.file, argument);
                    self.infer(pattern, actual, &mut bindings);
                }
            }
        }
        bindings
    }

    /// The type that a call expects of the argument at a position.
    pub(super) fn expected(&mut self, file: FileId, call: ExprId, position: usize) -> Type {
        let Some((callee, arguments)) = self.call_parts(file, call) else { return Type::UNKNOWN };
        let callee = self.value(file, callee);
        let signatures = self.signatures(callee);
        let Some(function) = self.choose(&signatures, arguments) else {
            return if self.call(callee, Arguments::NONE) == Type::FOREIGN { Type::FOREIGN } else { Type::UNKNOWN };
        };
        let Some(&(_, Some(parameter))) = self.pair(function, arguments).pairs.get(position) else {
            return Type::UNKNOWN;
        };
        let mut ty = self.argument_type(parameter);
        if let Shape::Generic(_) = self.shape(ty) {
            let given = self.substitute(ty, &self.items(function.bindings));
            if self.dialect.has_true_overloads && given != ty && given.is_known() {
                return given;
            }
            ty = self.concrete(ty);
        }
        if !self.is_open(ty) {
            return ty;
        }
        let mut bindings = self.inferred_bindings(function, arguments, Some(position));
        if let Expr::Returning(_, wanted) = self.facts(file).expr(call) {
            let result = match self.def(function.def).flags.has(Flags::CONSTRUCTOR) {
                true => {
                    let this = self.this(self.parent(function.def));
                    self.concrete(this)
                }
                false => self.declared_type(function.def),
            };
            let wanted = self.spelled(file, wanted);
            self.infer(result, wanted, &mut bindings);
        }
        self.add_defaults(function.def, &mut bindings);
        self.substitute(ty, &bindings)
    }

    /// The type of the parameter at a position, of a function type.
    pub(super) fn parameter_of(&mut self, function: Type, position: usize) -> Type {
        if let Shape::Foreign | Shape::External { .. } = self.shape(function) {
            return Type::FOREIGN;
        }
        let Some(&signature) = self.signatures(function).first() else { return Type::UNKNOWN };
        let parameter = if position == Expr::RECEIVER as usize {
            self.receiver_parameter(signature.def)
        } else {
            let parameters = self.parameters(signature);
            let rest = parameters.last().filter(|&&last| self.def(last).flags.has(Flags::VARIADIC));
            parameters.get(position).or(rest).copied()
        };
        let Some(parameter) = parameter else { return Type::UNKNOWN };
        let ty = self.argument_type(parameter);
        self.substitute(ty, &self.items(signature.bindings))
    }
}

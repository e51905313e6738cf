//! What calls give, and what they expect of their arguments.

use smallvec::SmallVec;
use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, ListId, NameId, Space};

use super::generics::Bindings;
use super::{DefRef, Engine, FileId, Found, Hit, Hits, Shape, Type, TypeList};

/// The most arguments and parameters that are paired.
const MAX_ARGUMENTS: usize = 64;

/// The arguments of a call, as written in some file.
#[derive(Clone, Copy)]
pub(crate) struct Arguments {
    pub file: FileId,
    pub list: ListId,
}

impl Arguments {
    pub const NONE: Self = Self { file: FileId::HOME, list: ListId::EMPTY };
}

/// How a call's arguments line up with a function's parameters.
pub(super) struct Pairing {
    /// For each argument, its parameter.
    pub pairs: SmallVec<[(ExprId, Option<DefRef>); 4]>,
    /// Whether every argument has a parameter, and every required parameter an argument.
    pub is_complete: bool,
}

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
        match (self.facts(file).expr(call), self.shape(callee)) {
            (Expr::New(..), Shape::Static(ty)) => self.construct(ty, arguments),
            (Expr::New(..), _) if !self.dialect.construct_member.is_empty() => match self.construct_signature(callee) {
                Type::UNKNOWN => self.call(callee, arguments),
                signature => self.call(signature, arguments),
            },
            (Expr::New(..), Shape::This(_)) => callee,
            (Expr::New(..), Shape::Instance(..)) if self.signatures(callee).is_empty() => callee,
            _ => self.call(callee, arguments),
        }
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
            Shape::Foreign | Shape::External { .. } => return Type::FOREIGN,
            Shape::Static(ty) if matches!(self.shape(ty), Shape::External { .. }) => return Type::FOREIGN,
            Shape::Static(ty) => return self.construct(ty, arguments),
            Shape::Union(parts) => return self.map_union(parts, |engine, part| engine.call(part, arguments)),
            _ => {}
        }
        let signatures = self.signatures(callee);
        let Some(function) = self.choose(&signatures, arguments) else {
            let class = self.instance_of(callee);
            return if class.is_known() { self.construct(class, arguments) } else { Type::UNKNOWN };
        };
        let result = self.declared_type(function.def);
        if !self.is_open(result) {
            return if result == Type::UNKNOWN && function.def.file == FileId::PRELUDE {
                Type::FOREIGN
            } else {
                result
            };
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
        let Shape::Instance(class, TypeList::EMPTY) = self.shape(ty) else { return ty };
        let parameters = self.type_parameters(class);
        if parameters.is_empty() {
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
            Shape::Intersection(parts) | Shape::Union(parts) => self.slice(parts).iter().filter_map(function).collect(),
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

    /// The parameters that arguments go to. The receiver's is one only where a method is called on its type.
    pub fn parameters(&self, function: Hit) -> SmallVec<[DefRef; 6]> {
        let facts = self.facts(function.def.file);
        let takes_receiver = matches!(self.shape(function.receiver), Shape::Static(_))
            && !self.def(function.def).flags.has(Flags::STATIC);
        let all = facts.header(function.def.id, DefKind::Parameter);
        let passed = all.filter(|&id| takes_receiver || !facts.def(id).flags.has(Flags::RECEIVER));
        passed.take(MAX_ARGUMENTS).map(|id| function.def.with(id)).collect()
    }

    /// Whether every argument has a parameter, and every required parameter an argument.
    pub fn accepts(&self, function: Hit, arguments: Arguments) -> bool {
        self.pair(function, arguments).is_complete
    }

    pub(super) fn pair(&self, function: Hit, arguments: Arguments) -> Pairing {
        let (facts, parameters) = (self.facts(arguments.file), self.parameters(function));
        let has = |parameter: DefRef, flags| self.def(parameter).flags.has(flags);
        let mut positional = parameters.iter().copied().filter(|&parameter| !has(parameter, Flags::KEYWORD)).peekable();
        let (mut pairs, mut has_spread, mut is_complete) = (SmallVec::<[_; 4]>::new(), false, true);
        for argument in facts.exprs(arguments.list).take(MAX_ARGUMENTS) {
            let parameter = match facts.expr(argument) {
                Expr::Keyword(NameId::EMPTY, _) => {
                    let is_named = |parameter: DefRef| {
                        let names = |other| matches!(facts.expr(other), Expr::Keyword(name, _) if name != NameId::EMPTY && facts.name(name) == self.name_of(parameter));
                        facts.exprs(arguments.list).take(MAX_ARGUMENTS).any(names)
                    };
                    let last = parameters.iter().copied().rfind(|&parameter| !is_named(parameter));
                    last.filter(|&last| pairs.iter().all(|pair: &(_, _)| pair.1 != Some(last)))
                }
                Expr::Keyword(name, _) => {
                    let named = parameters.iter().find(|&&parameter| self.name_of(parameter) == facts.name(name));
                    let takes_rest = |&&last: &&DefRef| has(last, Flags::VARIADIC) && has(last, Flags::KEYWORD);
                    named.or(parameters.last().filter(takes_rest)).copied()
                }
                other if has_spread || other == Expr::Spread => {
                    has_spread = true;
                    pairs.push((argument, None));
                    continue;
                }
                _ => positional.next_if(|&next| !has(next, Flags::VARIADIC)).or_else(|| positional.peek().copied()),
            };
            is_complete &= parameter.is_some();
            pairs.push((argument, parameter));
        }
        let is_supplied = |&parameter: &DefRef| {
            has(parameter, Flags::OPTIONAL | Flags::VARIADIC) || pairs.iter().any(|pair| pair.1 == Some(parameter))
        };
        is_complete &= has_spread || parameters.iter().all(is_supplied);
        Pairing { pairs, is_complete }
    }

    /// The declared type of one argument that goes to a parameter.
    pub fn argument_type(&mut self, parameter: DefRef) -> Type {
        let def = self.def(parameter);
        let ty = self.spelled(parameter.file, def.ty);
        match (def.flags.has(Flags::VARIADIC), def.flags.has(Flags::KEYWORD)) {
            (false, _) => ty,
            (true, false) => self.part(ty, 0),
            (true, true) => self.type_argument(ty, 1),
        }
    }

    /// What a call binds. The literal at position `asking` and those after it wait for the answer, and are left out.
    fn inferred_bindings(&mut self, function: Hit, arguments: Arguments, asking: Option<usize>) -> Bindings {
        let mut bindings = self.items(function.bindings);
        let facts = self.facts(function.def.file);
        let first = facts.header(function.def.id, DefKind::Parameter).next().map(|first| facts.def(first));
        if let Some(receiver) = first.filter(|first| first.flags.has(Flags::RECEIVER)) {
            let pattern = self.spelled(function.def.file, receiver.ty);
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
            let first = self.facts(signature.def.file).header(signature.def.id, DefKind::Parameter).next();
            first.map(|id| signature.def.with(id)).filter(|&first| self.def(first).flags.has(Flags::RECEIVER))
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

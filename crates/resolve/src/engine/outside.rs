//! What lies outside the project, and whether that is known or only assumed.
//!
//! An external use is hidden from every tool, so it takes evidence: the language's own names, or a manifest. What is
//! only assumed has the same type, and so chooses the same overloads, but its uses are candidates.

use snapdex_model::facts::{Expr, NameId, Space};

use super::{Arguments, Engine, FileId, Found, Origin, Shape, Trusted, Type};
use crate::dialect::Typing;
use crate::keys::Question;

/// Whether a name is spelled as classes are, and as neither constants nor functions are.
fn is_class_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && (name.len() == 1 || name.contains(char::is_lowercase))
}

impl<'a> Engine<'a> {
    /// A module or other name from outside the project.
    pub fn outside(&mut self, name: &'a str, origin: Origin) -> Type {
        let ty = self.intern(Shape::External { name, origin, held: Type::UNKNOWN });
        self.static_of(ty)
    }

    /// Something built in.
    pub fn external(&mut self, name: &'a str) -> Type {
        self.outside(name, Origin::Known)
    }

    /// A module of the standard library, whose members, at any depth, are looked for in the prelude.
    pub fn standard(&mut self, name: &'a str) -> Type {
        self.outside(name, Origin::Described)
    }

    /// Something that is not found, and may yet be the project's.
    pub fn assumed(&mut self, name: &'a str) -> Type {
        self.outside(name, Origin::Assumed)
    }

    /// A name that is not in the project, and is known to be outside only if `root` is one of the language's own.
    pub fn builtin_or_assumed(&mut self, name: &'a str, root: &str) -> Type {
        self.outside(name, if self.rules.prelude().has_name(root) { Origin::Known } else { Origin::Assumed })
    }

    /// Whether a manifest depends on this package, and the repository does not hold it.
    pub fn is_dependency(&mut self, package: &str) -> bool {
        self.files.count(Question::Requirer(package)) > 0 && !self.is_provided(package)
    }

    /// Whether a manifest in the repository, even one that can't be read, has this package's name.
    pub fn is_provided(&mut self, package: &str) -> bool {
        self.files.count(Question::Provider(package)) > 0
    }

    /// The origin of an outside type or name.
    pub fn origin(&self, ty: Type) -> Option<Origin> {
        if let Shape::External { origin, .. } = self.shape(self.without_static(ty)) { Some(origin) } else { None }
    }

    /// A name that is written after that of an outside module, class or object.
    pub(super) fn outside_member(&mut self, owner: &str, origin: Origin, name: &'a str, space: Space) -> Found {
        let origin = match origin {
            Origin::Described => {
                return self.in_prelude(name, space).or_else(|| Found::Undeclared(self.outside(name, origin)));
            }
            Origin::Dependency if self.dialect.typing == Typing::Forwarding => Origin::Forwarding,
            Origin::Forwarding if !is_class_name(name) => Origin::Assumed,
            Origin::Assumed
                if is_class_name(owner) && !self.dialect.capitalises_properties && self.is_no_type(owner) =>
            {
                Origin::Known
            }
            Origin::Known | Origin::Dependency | Origin::Forwarding | Origin::Assumed => origin,
        };
        Found::Undeclared(self.outside(name, origin))
    }

    /// Whether no type of the project, in any language, can be the one with this name.
    fn is_no_type(&mut self, path: &str) -> bool {
        let name = path.rsplit('.').next().unwrap_or(path);
        self.dialect.has_nominal_types && self.files.count(Question::Type(name)) == 0
    }

    /// A member that no class in a type's ancestry declares. It is missing if the project declares them all.
    pub(super) fn unlisted_member(&mut self, ty: Type, name: &str) -> Found {
        let is_known = match self.shape(ty) {
            Shape::External { origin: Origin::Assumed, name: class, .. } => self.is_no_type(class),
            Shape::External { origin, .. } => origin != Origin::Forwarding,
            Shape::Tuple(_) => true,
            Shape::Instance(class, _) if class.file == FileId::PRELUDE => true,
            // A decorator may have put an object in its place.
            Shape::Function(function) => {
                function.def.file == FileId::PRELUDE
                    || (self.dialect.typing != Typing::Forwarding && self.is_builtin_member(name))
            }
            Shape::Instance(..) => {
                let ancestry = self.ancestry(ty);
                let has_builtin_base = ancestry.holders.iter().any(|holder| holder.def.file == FileId::PRELUDE);
                if !has_builtin_base && ancestry.opaque.iter().all(|&base| base == Type::UNKNOWN) {
                    return Found::Missing;
                }
                // Otherwise it may be forwarded, be a subclass's, or have been removed.
                let is_plain = |base: &Type| self.origin(*base).is_some_and(|origin| origin != Origin::Assumed);
                self.dialect.typing != Typing::Forwarding
                    && self.is_builtin_member(name)
                    && ancestry.opaque.iter().all(is_plain)
            }
            _ => return Found::Missing,
        };
        if is_known { Found::Undeclared(Type::FOREIGN) } else { Found::Assumed(self.doubtful_value()) }
    }

    /// What calling something outside gives.
    pub(super) fn outside_result(&mut self, callee: Type, arguments: Arguments) -> Type {
        // Given one of the project's types, a class holds its values, and a function is taken to give one.
        if let Shape::External { name, held, .. } = self.shape(self.without_static(callee))
            && held.is_known()
            && self.dialect.has_true_overloads
        {
            let is_class = is_class_name(name) && !self.dialect.capitalises_properties;
            return if is_class { self.without_static(callee) } else { held.inferred() };
        }
        if let Some(made) = self.made_by_lambda(arguments) {
            return made.inferred();
        }
        let is_doubtful = self.dialect.typing == Typing::Closed
            && match self.origin(callee) {
                Some(Origin::Assumed) => true,
                // A generic function may give back what it was given.
                Some(Origin::Dependency) => self.facts(arguments.file).exprs(arguments.list).any(|argument| {
                    let ty = self.value(arguments.file, argument);
                    self.mentions_project(ty)
                }),
                _ => false,
            };
        if is_doubtful { Type::UNKNOWN } else { Type::FOREIGN }
    }

    /// An outside function that ends with a lambda, as in `remember { Cart() }`, is taken to give what that makes.
    fn made_by_lambda(&mut self, arguments: Arguments) -> Option<Type> {
        let facts = self.facts(arguments.file);
        let Expr::Keyword(NameId::EMPTY, lambda) = facts.expr(facts.exprs(arguments.list).last()?) else { return None };
        let Expr::Def(lambda) = facts.expr(lambda) else { return None };
        let Expr::Call(callee, _) = facts.expr(facts.def(lambda).value) else { return None };
        // Anything but a plain name could need the lambda's parameters, which wait for this call.
        let class = matches!(facts.expr(callee), Expr::Name(..)).then(|| self.value(arguments.file, callee))?;
        let Shape::Static(made) = self.shape(class) else { return None };
        self.mentions_project(made).then_some(made)
    }

    /// An outside type with type arguments, whose members may give values of those.
    pub(super) fn outside_applied(&mut self, ty: Type, arguments: &[Type]) -> Type {
        let Shape::External { name, origin, .. } = self.shape(ty) else { return ty };
        let Some(&held) = arguments.iter().rfind(|&&argument| self.mentions_project(argument)) else { return ty };
        let origin = if self.dialect.typing == Typing::Closed { Origin::Assumed } else { origin };
        self.intern(Shape::External { name, origin, held }).weakened(ty.trust())
    }

    /// A member of an outside type that holds the project's values. The prelude's `__Outside` says what such
    /// collections and wrappers do as a rule.
    pub(super) fn holder_member(&mut self, ty: Type, name: &'a str, space: Space) -> Found {
        let Shape::External { held, .. } = self.shape(ty) else { return Found::Missing };
        let usual = if held.is_known() { self.in_prelude("__Outside", Space::ALL) } else { Found::Missing };
        let holder = self.applied(&usual, &[held]);
        Found::among(self.member(holder, name, space).hits().into()).inferred()
    }

    /// The type of a value that may be the project's, and whose members are not to be guessed by name.
    fn doubtful_value(&self) -> Type {
        if self.dialect.typing == Typing::Closed { Type::UNKNOWN } else { Type::FOREIGN }
    }

    fn mentions_project(&mut self, ty: Type) -> bool {
        match self.shape(ty) {
            Shape::Instance(class, _) if class.file != FileId::PRELUDE => true,
            Shape::Instance(_, parts) | Shape::Tuple(parts) => {
                self.items(parts).into_iter().any(|part| self.nested(|engine| engine.mentions_project(part)))
            }
            Shape::Function(_) | Shape::This(_) | Shape::Generic(_) => true,
            _ => false,
        }
    }
}

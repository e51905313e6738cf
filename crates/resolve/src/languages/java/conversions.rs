//! Whether a value of one type can be passed as another.

use snapdex_model::facts::{Expr, ExprId, Flags};

use crate::engine::{DefRef, Engine, FileId, Hit, Shape, Type};

/// Each primitive type and its class. A number widens to those after it, but nothing widens to `char`.
const PRIMITIVES: [(&str, &str); 8] = [
    ("boolean", "Boolean"),
    ("byte", "Byte"),
    ("char", "Character"),
    ("short", "Short"),
    ("int", "Integer"),
    ("long", "Long"),
    ("float", "Float"),
    ("double", "Double"),
];
const ARRAY: &str = "$Array";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    No,
    /// Too little is known of one of the types.
    #[default]
    Maybe,
    Yes,
}

impl From<bool> for Verdict {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

/// The position of a type among [`PRIMITIVES`].
fn primitive(engine: &Engine, ty: Type) -> Option<usize> {
    let Shape::External { name, .. } = engine.shape(ty) else { return None };
    PRIMITIVES.iter().position(|(primitive, _)| *primitive == name)
}

fn unboxed(engine: &Engine, ty: Type) -> Option<usize> {
    PRIMITIVES.iter().position(|(_, class)| engine.class_name(ty) == Some(class))
}

fn widens(from: usize, to: usize) -> bool {
    let is_excluded =
        matches!((PRIMITIVES[from].0, PRIMITIVES[to].0), ("boolean", _) | (_, "char") | ("char", "short"));
    from == to || (from < to && !is_excluded)
}

/// The type of an argument. That of an operation is a string if any operand is one, else the widest number.
pub(super) fn promoted(engine: &mut Engine, ty: Type) -> Type {
    let parts = match engine.shape(ty) {
        Shape::Union(parts) => parts,
        // A name from a library, which as an argument is one of its constants.
        Shape::Static(named) if matches!(engine.shape(named), Shape::External { .. }) => return Type::FOREIGN,
        _ => return ty,
    };
    let parts = engine.items(parts);
    if let Some(&string) = parts.iter().find(|&&part| engine.class_name(part) == Some("String")) {
        return string;
    }
    let numbers: Option<Vec<_>> =
        parts.iter().map(|&part| primitive(engine, part).or_else(|| unboxed(engine, part))).collect();
    numbers
        .and_then(|numbers| numbers.into_iter().max())
        .map_or(ty, |widest| engine.builtin_type(PRIMITIVES[widest].0, &[]))
}

/// Like [`is_subtype`], but a primitive value may be boxed, and a boxed one unboxed.
pub(super) fn converts(engine: &mut Engine, actual: Type, expected: Type) -> Verdict {
    match (primitive(engine, actual), primitive(engine, expected)) {
        (Some(from), None) => {
            let boxed = engine.builtin_type(PRIMITIVES[from].1, &[]);
            is_subtype(engine, boxed, expected)
        }
        (None, Some(to)) if actual.is_known() => {
            let actual = engine.concrete(actual);
            unboxed(engine, actual).is_some_and(|from| widens(from, to)).into()
        }
        _ => is_subtype(engine, actual, expected),
    }
}

/// A type parameter in `expected` is taken to be free, and stands for its bound.
pub(super) fn is_subtype(engine: &mut Engine, actual: Type, expected: Type) -> Verdict {
    if !expected.is_known() || (!actual.is_known() && actual != Type::NULL) {
        return Verdict::Maybe;
    }
    match (primitive(engine, actual), primitive(engine, expected)) {
        (Some(from), Some(to)) => widens(from, to).into(),
        (None, None) if actual == expected || actual == Type::NULL => Verdict::Yes,
        (None, None) => engine.nested(|engine| is_subclass(engine, actual, expected)),
        _ => Verdict::No,
    }
}

fn is_subclass(engine: &mut Engine, actual: Type, expected: Type) -> Verdict {
    let each = |engine: &mut Engine, parts, check: &dyn Fn(&mut Engine, Type) -> Verdict| -> Vec<Verdict> {
        engine.items(parts).into_iter().map(|part| check(engine, part)).collect()
    };
    let verdict = match (engine.shape(actual), engine.shape(expected)) {
        _ if !engine.functions_in(actual).is_empty() => Some(takes_function(engine, actual, expected)),
        (Shape::Static(_), _) => Some(takes_function(engine, actual, expected)),
        _ if engine.class_name(expected) == Some("Object") => Some(Verdict::Yes),
        (_, Shape::Intersection(parts)) => {
            each(engine, parts, &|engine, part| is_subtype(engine, actual, part)).into_iter().min()
        }
        (_, Shape::Generic(_) | Shape::This(_)) => {
            let bound = erased(engine, expected);
            Some(is_subtype(engine, actual, bound))
        }
        (Shape::Union(parts), _) => {
            each(engine, parts, &|engine, part| converts(engine, part, expected)).into_iter().min()
        }
        (Shape::Intersection(parts), _) => {
            each(engine, parts, &|engine, part| is_subtype(engine, part, expected)).into_iter().max()
        }
        (Shape::Generic(_) | Shape::This(_), _) => {
            let bound = erased(engine, actual);
            Some(is_subtype(engine, bound, expected))
        }
        (_, Shape::Instance(class, _)) => Some(extends(engine, actual, expected, class)),
        (_, Shape::External { name, .. }) => {
            let opaque = engine.ancestry(actual).opaque;
            let is_named = opaque.iter().any(|&supertype| engine.class_name(supertype) == Some(name));
            (is_named || opaque.is_empty()).then(|| is_named.into())
        }
        _ => None,
    };
    verdict.unwrap_or_default()
}

/// The bound of a type parameter, which is `Object` if none is written.
fn erased(engine: &mut Engine, ty: Type) -> Type {
    match engine.concrete(ty) {
        ty if ty == Type::UNKNOWN => engine.builtin_type("Object", &[]),
        bound => bound,
    }
}

fn extends(engine: &mut Engine, actual: Type, expected: Type, class: DefRef) -> Verdict {
    let Some((arguments, _)) = engine.seen_as(actual, class) else {
        // A library's class extends none of the project's, and none of the final ones.
        let is_final = matches!(engine.name_of(class), "String" | ARRAY) || unboxed(engine, expected).is_some();
        let is_open = class.file == FileId::PRELUDE && !is_final && !engine.ancestry(actual).opaque.is_empty();
        return if is_open { Verdict::Maybe } else { Verdict::No };
    };
    let (own, wanted) =
        (engine.items(arguments).first().copied().unwrap_or_default(), engine.type_argument(expected, 0));
    if engine.name_of(class) == ARRAY {
        let are_primitive = primitive(engine, own).is_some() && primitive(engine, wanted).is_some();
        return if are_primitive { (own == wanted).into() } else { is_subtype(engine, own, wanted) };
    }
    // Wildcards are not kept, so only arguments that are unrelated either way rule a type out.
    let are_classes = [own, wanted].iter().all(|&argument| matches!(engine.shape(argument), Shape::Instance(..)));
    (!are_classes || is_subtype(engine, own, wanted).max(is_subtype(engine, wanted, own)) != Verdict::No).into()
}

/// Whether a lambda, or a reference to a method or a constructor, can be passed as `expected`.
fn takes_function(engine: &mut Engine, function: Type, expected: Type) -> Verdict {
    let Some(&signature) = engine.signatures(expected).first() else {
        return match engine.shape(expected) {
            Shape::Instance(class, _) if !engine.def(class).flags.has(Flags::INTERFACE) => Verdict::No,
            Shape::Instance(..) if engine.ancestry(expected).opaque.is_empty() => Verdict::No,
            Shape::Generic(_) => Verdict::No,
            _ => Verdict::Maybe,
        };
    };
    let count = engine.parameters(signature).len();
    let fits = |&written: &Hit| engine.parameters(written).len() + usize::from(engine.is_unbound(written)) == count;
    let written = engine.functions_in(function);
    let has_as_many = written.iter().any(fits);
    match written.first().filter(|lambda| engine.name_of(lambda.def).is_empty()) {
        Some(&lambda) if has_as_many => takes_lambda(engine, lambda, signature),
        Some(_) => Verdict::No,
        None => Verdict::from(has_as_many).max(Verdict::Maybe),
    }
}

/// Compares what a lambda with the right number of parameters says of their types, and whether it gives a value.
fn takes_lambda(engine: &mut Engine, lambda: Hit, signature: Hit) -> Verdict {
    let (own, bindings) = (engine.parameters(lambda), engine.items(signature.bindings));
    for (&own, their) in std::iter::zip(&own, engine.parameters(signature)) {
        if !matches!(engine.facts(own.file).expr(engine.def(own).ty), Expr::ParameterOf(..) | Expr::Unknown) {
            let (own, their) = (engine.declared_type(own), engine.declared_type(their));
            let their = engine.substitute(their, &bindings);
            if is_subtype(engine, own, their) == Verdict::No {
                return Verdict::No;
            }
        }
    }
    let is_void = |engine: &mut Engine, function: Hit| {
        let result = engine.declared_type(function.def);
        engine.class_name(result) == Some("void")
    };
    // The type of its value would need those of its parameters, which wait for this choice.
    let gives_nothing = engine.def(lambda.def).value == ExprId::UNKNOWN || (own.is_empty() && is_void(engine, lambda));
    if gives_nothing == is_void(engine, signature) { Verdict::Yes } else { Verdict::Maybe }
}

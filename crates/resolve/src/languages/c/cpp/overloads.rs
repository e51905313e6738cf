//! Chooses among overloads: by the number of arguments, and then by how little they have to be converted.

use snapdex_model::facts::{DefKind, Expr, Flags, Space};

use super::definitions::signature;
use crate::engine::{Arguments, Engine, FileId, Fit, Found, Hit, Hits, Origin, Shape, Trusted, Type};

/// A conversion between built-in types.
const STANDARD: Fit = Fit(60);
/// A conversion by a constructor.
const CONSTRUCTED: Fit = Fit(8);

pub(in crate::languages::c) fn choose(engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
    let facts = engine.facts(arguments.file);
    let count = facts.exprs(arguments.list).len();
    let is_spread = facts.exprs(arguments.list).any(|argument| facts.expr(argument) == Expr::Spread);
    let takes = |function: &Hit| {
        let parameters = engine.parameters(*function);
        let with = |flags| parameters.iter().filter(|&&parameter| engine.def(parameter).flags.has(flags)).count();
        let required = parameters.len() - with(Flags::OPTIONAL | Flags::VARIADIC);
        is_spread || (required <= count && (count <= parameters.len() || with(Flags::VARIADIC) > 0))
    };
    let mut callable: Hits = functions.iter().copied().filter(takes).collect();
    let first = functions.first()?.def;
    if is_operator(engine.name_of(first)) && first.file != FileId::PRELUDE {
        callable.retain(|function| is_operator_for(engine, *function, arguments));
        if callable.is_empty() {
            return Some(FileId::PRELUDE.root().into());
        }
    }
    // The compiler writes the constructor that copies.
    if callable.is_empty() && count == 1 && engine.def(first).flags.has(Flags::CONSTRUCTOR) {
        let copied = engine.value(arguments.file, facts.exprs(arguments.list).next()?);
        if engine.class_name(copied) == Some(engine.name_of(first)) {
            return Some(engine.parent(first).into());
        }
    }
    if callable.len() <= 1 {
        return callable.first().or(functions.first()).copied();
    }
    let scores: Vec<u32> = callable.iter().map(|&function| score(engine, function, arguments)).collect();
    let top = scores.iter().max()?;
    let mut best = std::iter::zip(&callable, &scores).filter(|(_, score)| *score == top).map(|(function, _)| *function);
    let (chosen, parameters) =
        (best.next()?, |function: Hit| signature(engine, function.def).trim_end_matches(" const"));
    Some(chosen.inferred_if(best.any(|rival| parameters(rival) != parameters(chosen))))
}

/// Puts first the methods that are `const` just if their object is, which the walker says with a space.
pub(in crate::languages::c) fn by_constness(engine: &Engine, mut found: Found, space: Space) -> Found {
    if let Found::Declared(hits) = &mut found
        && hits.len() > 1
        && hits.iter().all(|hit| {
            engine.parent(hit.def) == engine.parent(hits[0].def) && engine.def(hit.def).kind == DefKind::Function
        })
    {
        hits.sort_by_key(|hit| signature(engine, hit.def).ends_with(" const") != space.has(Space::SINGLETON));
    }
    found
}

fn is_operator(name: &str) -> bool {
    name.strip_prefix("operator").is_some_and(|sign| sign.starts_with(|first: char| "+-*/%^&|~!=<>[".contains(first)))
}

/// An operator may be a built-in one or a library's, so the project's must take every operand. One that is no
/// member must be meant for the class of one.
fn is_operator_for(engine: &mut Engine, function: Hit, arguments: Arguments) -> bool {
    let mut is_meant = engine.def(engine.parent(function.def)).kind == DefKind::Class;
    for (argument, parameter) in engine.facts(arguments.file).exprs(arguments.list).zip(engine.parameters(function)) {
        let (actual, expected) = (engine.value(arguments.file, argument), engine.argument_type(parameter));
        let fit = converted(engine, actual, expected);
        if fit == Fit::NONE {
            return false;
        }
        is_meant |= fit > STANDARD
            && matches!(engine.shape(expected), Shape::Instance(class, _) if class.file != FileId::PRELUDE);
    }
    is_meant
}

fn score(engine: &mut Engine, function: Hit, arguments: Arguments) -> u32 {
    let (written, bindings) = (engine.facts(arguments.file).exprs(arguments.list), engine.items(function.bindings));
    let fits = std::iter::zip(written, engine.parameters(function)).map(|(argument, parameter)| {
        let (actual, declared) = (engine.value(arguments.file, argument), engine.argument_type(parameter));
        let expected = engine.substitute(declared, &bindings);
        converted(engine, actual, expected).0
    });
    // One argument that cannot be passed outweighs the rest.
    let total: u32 = fits.map(|fit| if fit == 0 { 0 } else { fit + 1_000 }).sum();
    // Among equals, a `T&&` is for what a call makes, and for nothing else.
    let (facts, types) = (engine.facts(arguments.file), signature(engine, function.def).split(','));
    let is_made = |argument| matches!(facts.expr(argument), Expr::Call(..) | Expr::New(..));
    let agrees = facts.exprs(arguments.list).zip(types).all(|(argument, ty)| !ty.ends_with("&&") || is_made(argument));
    let moves = signature(engine, function.def).contains("&&");
    3 * total + if moves { 2 * u32::from(agrees) } else { 1 }
}

fn converted(engine: &mut Engine, actual: Type, expected: Type) -> Fit {
    let is_pointer = |ty| engine.class_name(ty) == Some("__pointer");
    let is_builtin = |ty| matches!(engine.shape(ty), Shape::External { origin: Origin::Known, .. });
    match engine.shape(expected) {
        _ if actual == Type::NULL && is_pointer(expected) => STANDARD,
        _ if is_pointer(actual) && is_pointer(expected) => {
            let (actual, expected) = (engine.type_argument(actual, 0), engine.type_argument(expected, 0));
            let is_void = engine.class_name(expected) == Some("void");
            Some(engine.fit(actual, expected)).filter(|&fit| fit >= Fit::POSSIBLE).unwrap_or(if is_void {
                STANDARD
            } else {
                Fit::NONE
            })
        }
        _ if actual != expected && is_builtin(actual) && is_builtin(expected) => {
            let is_real = |ty| matches!(engine.class_name(ty), Some("float" | "double"));
            let is_small = matches!(engine.class_name(expected), Some("bool" | "char"));
            Fit(STANDARD.0 - u32::from(is_real(actual) != is_real(expected)) - u32::from(is_small))
        }
        // A stream or a lock of the library's is no string and no container.
        Shape::Instance(class, _)
            if class.file == FileId::PRELUDE
                && engine.origin(actual) == Some(Origin::Described)
                && !is_pointer(expected) =>
        {
            Fit(2)
        }
        Shape::Instance(class, _) if !is_pointer(expected) => {
            let converts = class.file == FileId::PRELUDE || !engine.constructors(expected).is_empty();
            engine.fit(actual, expected).max(if converts { CONSTRUCTED } else { Fit::NONE })
        }
        _ => engine.fit(actual, expected),
    }
}

//! Chooses among overloads: those that the arguments fit, members before extensions, and then the closest fit.

use snapdex_model::facts::{Expr, ExprId, Flags, Space};

use super::extensions::is_extension;
use super::members::is_generic;
use crate::engine::{Arguments, DefRef, Engine, FileId, Fit, Hit, Hits, Shape, Trusted, Type};

/// A conversion that one of the two classes declares.
const CONVERTED: Fit = Fit(30);
/// C#'s built-in types that can't be null.
const VALUE_TYPES: [&str; 12] =
    ["Boolean", "Byte", "Char", "Double", "Int16", "Int32", "Int64", "SByte", "Single", "UInt16", "UInt32", "UInt64"];

/// How well a function takes the arguments. More is better, and the first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    is_likely: bool,
    is_member: bool,
    /// The prelude's signatures are loose, so one of the project's comes before them.
    is_own: bool,
    fit: u32,
    /// How many arguments may be null just if their parameters may.
    agreed_on_null: usize,
    is_fixed: bool,
}

pub(super) fn choose(engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
    let first = *functions.first()?;
    let mut callable: Hits =
        functions.iter().copied().filter(|&function| engine.accepts(function, arguments)).collect();
    if callable.len() <= 1 {
        return callable.pop().or_else(|| Some(stand_in(engine, first)));
    }
    // Of those that fit as well, one that needs no default and no type argument is meant.
    callable.sort_by_key(|function| (engine.parameters(*function).len(), is_generic(engine, function)));
    let mut best: Option<(Hit, Score)> = None;
    for &function in &callable {
        let Some(score) = score(engine, function, arguments) else { continue };
        match &mut best {
            Some((chosen, top)) if score == *top => {
                let is_rival = engine.parent(chosen.def) == engine.parent(function.def);
                *chosen = chosen.inferred_if(is_rival && has_unknown_argument(engine, arguments));
            }
            Some((_, top)) if score < *top => {}
            _ => best = Some((function, score)),
        }
    }
    Some(best.map_or(callable[0].inferred(), |(function, _)| function))
}

fn has_unknown_argument(engine: &mut Engine, arguments: Arguments) -> bool {
    let mut written = engine.facts(arguments.file).exprs(arguments.list);
    written.any(|argument| [Type::UNKNOWN, Type::FOREIGN].contains(&engine.value(arguments.file, argument)))
}

/// What a call reaches where no function in sight takes its arguments.
fn stand_in(engine: &mut Engine, first: Hit) -> Hit {
    let def = engine.def(first.def);
    // The arguments go to the property's value; and a prelude's signatures are loose.
    if def.flags.has(Flags::PROPERTY) || !def.is_symbol() || first.def.file == FileId::PRELUDE {
        return first;
    }
    let this = engine.this(engine.parent(first.def));
    let class = engine.concrete(this);
    match engine.shape(class) {
        // The compiler writes the constructor that is meant.
        Shape::Instance(class, _) if def.flags.has(Flags::CONSTRUCTOR) => class.into(),
        // It is an overload of a library's.
        _ => FileId::PRELUDE.root().into(),
    }
}

/// `None` if an argument cannot fit.
fn score(engine: &mut Engine, function: Hit, arguments: Arguments) -> Option<Score> {
    let (bindings, pairs) = (engine.items(function.bindings), engine.pair(function, arguments).pairs);
    let is_variadic = |engine: &Engine, parameter: DefRef| engine.def(parameter).flags.has(Flags::VARIADIC);
    let parameters = engine.parameters(function);
    let mut score = Score {
        is_likely: is_accessible(engine, function.def, arguments.file),
        is_member: !is_extension(engine, function.def),
        is_own: function.def.file != FileId::PRELUDE,
        fit: 0,
        agreed_on_null: 0,
        is_fixed: parameters.iter().all(|&parameter| !is_variadic(engine, parameter)),
    };
    for &(argument, parameter) in &pairs {
        let Some(parameter) = parameter else {
            // What is spread goes to a parameter that takes any number.
            score.is_likely &= !score.is_fixed;
            continue;
        };
        let (actual, expected) = (engine.value(arguments.file, argument), engine.argument_type(parameter));
        let expected = engine.substitute(expected, &bindings);
        let mut fit = converted(engine, actual, expected);
        if is_variadic(engine, parameter) && pairs.len() == parameters.len() {
            let all = engine.declared_type(parameter);
            fit = fit.max(engine.fit(actual, all));
        }
        let is_null = may_be_null(engine, arguments.file, argument);
        let takes_null = matches!(engine.facts(parameter.file).expr(engine.def(parameter).ty), Expr::Union(_));
        let needs_value = !takes_null && engine.class_name(expected).is_some_and(|name| VALUE_TYPES.contains(&name));
        if fit == Fit::NONE || (is_null && needs_value) {
            return None;
        }
        score.fit += fit.0;
        score.agreed_on_null += usize::from(is_null == takes_null);
    }
    Some(score)
}

/// Whether a function is not private, or `file` holds a part of its class.
fn is_accessible(engine: &mut Engine, function: DefRef, file: FileId) -> bool {
    let class = engine.name_of(engine.parent(function));
    !engine.def(function).flags.has(Flags::PRIVATE)
        || [file, FileId::PRELUDE].contains(&function.file)
        || engine.members_anywhere(file, class).next().is_some()
}

fn converted(engine: &mut Engine, actual: Type, expected: Type) -> Fit {
    let fit = engine.fit(actual, expected);
    let own_class = |ty| matches!(engine.shape(ty), Shape::Instance(class, _) if class.file != FileId::PRELUDE);
    let is_final = engine.class_name(expected).is_some_and(|name| name == "String" || VALUE_TYPES.contains(&name));
    match engine.shape(actual) {
        Shape::Function(lambda) if fit == Fit::SUBTYPE => {
            Fit(fit.0 - u32::from(!agrees_on_result(engine, lambda, expected)))
        }
        // Outside code seldom hands over a value of the project's, and no class extends a string or a number.
        Shape::Foreign if own_class(expected) => Fit(fit.0 - 1),
        Shape::External { .. } if is_final && fit < Fit::POSSIBLE => fit.min(Fit(1)),
        _ if fit < Fit::POSSIBLE && [actual, expected].into_iter().any(|ty| converts(engine, ty, actual, expected)) => {
            CONVERTED
        }
        _ => fit,
    }
}

/// Whether a function gives a value just if the type that it is passed as does.
fn agrees_on_result(engine: &mut Engine, function: Hit, expected: Type) -> bool {
    let is_void = |engine: &mut Engine, function: Hit| {
        let result = engine.declared_type(function.def);
        engine.class_name(result) == Some("void")
    };
    let def = engine.def(function.def);
    // The type of a lambda's value would need those of its parameters, which wait for this choice.
    let can_be_asked = def.ty != ExprId::UNKNOWN || engine.parameters(function).is_empty();
    let gives_nothing = (def.ty, def.value) == Default::default() || (can_be_asked && is_void(engine, function));
    engine.signatures(expected).first().is_none_or(|&signature| is_void(engine, signature) == gives_nothing)
}

/// Whether `owner` has an implicit operator from one type to another.
fn converts(engine: &mut Engine, owner: Type, from: Type, to: Type) -> bool {
    engine.inherited(owner, "implicit", Space::METHOD).hits().iter().any(|&operator| {
        let taken = engine.parameters(operator).first().map(|&parameter| engine.argument_type(parameter));
        engine.declared_type(operator.def) == to && taken.is_some_and(|taken| engine.fit(from, taken) > Fit::ANY)
    })
}

/// Whether an argument is null, or is declared with a `?`, which the walker writes as a union of one type.
fn may_be_null(engine: &mut Engine, file: FileId, argument: ExprId) -> bool {
    let facts = engine.facts(file);
    match facts.expr(argument) {
        Expr::Null => true,
        Expr::Keyword(_, value) => engine.nested(|engine| may_be_null(engine, file, value)),
        Expr::Instance(ty) => matches!(facts.expr(ty), Expr::Union(_)),
        Expr::Def(_) | Expr::Name(..) | Expr::Member(..) => {
            let declared = engine.found(file, argument).hits().first().map(|hit| hit.def);
            declared.is_some_and(|def| matches!(engine.facts(def.file).expr(engine.def(def).ty), Expr::Union(_)))
        }
        _ => false,
    }
}

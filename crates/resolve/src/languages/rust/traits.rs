//! Which `impl` of a trait a call reaches.

use snapdex_model::Outline;
use snapdex_model::facts::{DefKind, ExprId, Facts, Flags, Space};

use super::methods;
use crate::engine::{Arguments, DefRef, Engine, FileId, Fit, Found, Hit, Hits, Shape, Trusted, Type, Types};

/// The worst fit of an argument that is of the parameter's type, though its type arguments are not known.
const SURE_FIT: Fit = Fit(Fit::SUBTYPE.0 - 20);

/// Lists a file by each method that its traits declare.
const TRAIT_METHOD: &str = "trait method";

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    for (_, def) in facts.visible_defs().filter(|(_, def)| def.kind == DefKind::Function && def.is_symbol()) {
        let owner = facts.def(def.parent);
        if owner.kind == DefKind::Class && owner.flags.has(Flags::INTERFACE) {
            add(TRAIT_METHOD, facts.name(def.name));
        }
    }
}

pub(super) fn dispatch<'a>(
    engine: &mut Engine<'a>,
    found: Found,
    receiver: ExprId,
    name: &'a str,
    arguments: Option<Arguments>,
) -> Found {
    if found.hits().first().is_some_and(|hit| methods::delegates(engine, receiver, hit.def)) {
        return Found::Assumed(Type::FOREIGN);
    }
    let receiver = engine.value(FileId::HOME, receiver);
    if found == Found::Unknown && !receiver.is_known() {
        return only_implementation(engine, name).map_or(found, |only| Found::of(only).inferred());
    }
    // A macro may have implemented one of the project's traits for the receiver.
    if (found == Found::Undeclared(Type::FOREIGN) || matches!(found, Found::Assumed(_)))
        && !engine.is_builtin_member(name)
        && engine.is_listed(TRAIT_METHOD, name)
    {
        return Found::Unknown;
    }
    let passed = arguments.map(|arguments| engine.facts(arguments.file).exprs(arguments.list));
    let first = passed.clone().and_then(|mut passed| passed.next());
    let found = match (engine.shape(receiver), first) {
        (Shape::Static(named), Some(first)) if may_be_trait(engine, named) => {
            implementations(engine, named, name, first).or_else(|| found)
        }
        _ => found,
    };
    match found.hits().first() {
        Some(hit) if implements_outside_generic(engine, hit.def) => {
            let passed: Types = passed.into_iter().flatten().map(|value| engine.value(FileId::HOME, value)).collect();
            by_arguments(engine, found.hits(), &passed)
        }
        Some(hit) if trait_of(engine, hit.def).is_none() => Found::Declared(Hits::from_slice(&[*hit])),
        _ => found,
    }
}

pub(super) fn is_outside(engine: &Engine, ty: Type) -> bool {
    match engine.shape(ty) {
        Shape::Instance(class, _) => class.file == FileId::PRELUDE,
        shape => matches!(shape, Shape::External { .. } | Shape::Foreign),
    }
}

fn may_be_trait(engine: &Engine, ty: Type) -> bool {
    match engine.shape(ty) {
        Shape::Instance(class, _) => engine.def(class).flags.has(Flags::INTERFACE),
        shape => matches!(shape, Shape::External { .. }),
    }
}

/// The trait that a method's `impl` block implements, as written.
pub(super) fn trait_of(engine: &Engine, method: DefRef) -> Option<ExprId> {
    let (facts, block) = (engine.facts(method.file), engine.parent(method));
    let base = facts.header(block.id, DefKind::Base).next().filter(|_| engine.def(block).kind == DefKind::Extension)?;
    Some(facts.def(base).ty)
}

/// What `Trait::name(first, ..)` may reach: the methods that take `first` as their `Self`.
fn implementations<'a>(engine: &mut Engine<'a>, named: Type, name: &'a str, first: ExprId) -> Found {
    let value = engine.value(FileId::HOME, first);
    let value = without_pointer(engine, value);
    let (found, wanted) = (engine.member(value, name, Space::METHOD), engine.class_name(named));
    let mut hits = Hits::new();
    for &hit in found.hits() {
        let Some(implemented) = trait_of(engine, hit.def) else { continue };
        let (implemented, this) = (engine.spelled(hit.def.file, implemented), engine.this(engine.parent(hit.def)));
        let hit = Hit { receiver: engine.static_of(this), ..hit };
        let taken = engine.parameters(hit).first().map(|&parameter| engine.argument_type(parameter));
        if engine.class_name(implemented) == wanted && taken.is_some_and(|taken| without_pointer(engine, taken) == this)
        {
            hits.push(hit);
        }
    }
    Found::among(hits)
}

fn without_pointer(engine: &Engine, ty: Type) -> Type {
    if engine.class_name(ty) == Some("pointer") { engine.type_argument(ty, 0) } else { ty }
}

/// Whether a method implements a trait such as `From<T>`, of which a type has many `impl`s, not all of them seen.
fn implements_outside_generic(engine: &mut Engine, method: DefRef) -> bool {
    let Some(written) = trait_of(engine, method).filter(|_| method.file != FileId::PRELUDE) else { return false };
    let (implemented, this) = (engine.spelled(method.file, written), engine.this(engine.parent(method)));
    is_outside(engine, implemented)
        && (is_outside(engine, this) || matches!(engine.name_of(method), "from" | "try_from" | "eq" | "partial_cmp"))
}

/// `passed` is empty for a method call, whose arguments are not kept.
fn by_arguments(engine: &mut Engine, hits: &[Hit], passed: &[Type]) -> Found {
    let this = engine.this(engine.parent(hits[0].def));
    let mut fits = Vec::new();
    for &hit in hits {
        if hit.def.file != FileId::PRELUDE && trait_of(engine, hit.def).is_some() {
            let last = engine.parameters(hit).last().map(|&parameter| engine.argument_type(parameter));
            let fit = last.zip(passed.last()).map_or(Fit::POSSIBLE, |(last, &passed)| fit(engine, passed, last));
            fits.extend((fit != Fit::NONE).then_some((fit, hit.def)));
        }
    }
    fits.sort_by_key(|&(fit, _)| std::cmp::Reverse(fit));
    match fits[..] {
        [(fit, best), ..] if fit >= SURE_FIT => Found::of(best),
        [(_, only)] | [(Fit::ANY, only), ..] if !is_outside(engine, this) => Found::of(only).inferred(),
        [_, ..] if !is_outside(engine, this) => Found::Unknown,
        // The type of the argument is not known well enough to rule the project's `impl` out.
        [_, ..] => Found::Assumed(Type::FOREIGN),
        [] => Found::Undeclared(Type::FOREIGN),
    }
}

/// Of the `impl`s of an operator, the one for the other operand. Those that are derived or built in are not seen.
pub(super) fn choose(engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
    let mut passed = engine.facts(arguments.file).exprs(arguments.list);
    let first = *functions.first()?;
    let is_operator =
        first.def.file != FileId::PRELUDE && methods::is_operator(engine, first.def) && !engine.is_unbound(first);
    let Some(operand) = passed.next().filter(|_| is_operator) else { return engine.best_fitting(functions, arguments) };
    let operand = engine.value(arguments.file, operand);
    let found = by_arguments(engine, functions, &[operand]);
    let chosen = found
        .hits()
        .first()
        .and_then(|chosen| Some(functions.iter().find(|hit| hit.def == chosen.def)?.weakened(chosen.trust())));
    chosen.or(Some(if found == Found::Unknown { first.inferred() } else { FileId::PRELUDE.root().into() }))
}

/// Nothing converts in Rust, so types with different names never fit.
fn fit(engine: &mut Engine, passed: Type, wanted: Type) -> Fit {
    let fit = engine.fit(passed, wanted);
    match (engine.class_name(passed), engine.class_name(wanted)) {
        (Some(left), Some(right)) if left == right && is_outside(engine, passed) == is_outside(engine, wanted) => {
            fit.max(SURE_FIT)
        }
        (Some("number"), Some(wanted)) if wanted.starts_with(['u', 'i', 'f']) => Fit::POSSIBLE,
        (Some(_), Some(_)) if fit < SURE_FIT => Fit::NONE,
        _ => fit,
    }
}

/// The method of an extension trait that is implemented once, for a type from outside or for any.
fn only_implementation<'a>(engine: &mut Engine<'a>, name: &'a str) -> Option<DefRef> {
    let methods = engine.rare_methods(name, 2);
    let is_in_trait = |method: &DefRef| engine.def(engine.parent(*method)).kind == DefKind::Class;
    let (declared, implemented): (Vec<_>, Vec<_>) = methods.into_iter().partition(is_in_trait);
    let (&[_], &[only]) = (&declared[..], &implemented[..]) else { return None };
    let this = engine.this(engine.parent(only));
    let is_extension = is_outside(engine, this) || matches!(engine.shape(this), Shape::Generic(_));
    (is_extension && trait_of(engine, only).is_some()).then_some(only)
}

/// Whether `impl<T: Bounds> Trait for T` gives `ty` its method `name`. A bound from outside is taken to hold.
pub(super) fn is_within_bounds(engine: &mut Engine, extension: DefRef, ty: Type, name: &str) -> bool {
    let parameter = engine.this(extension);
    let (bounds, ty) = (engine.concrete(parameter), engine.without_static(ty));
    let bounds = match engine.shape(bounds) {
        Shape::Intersection(parts) => engine.items(parts),
        _ => Types::from_slice(&[bounds]),
    };
    let mut is_checked = false;
    for bound in bounds {
        let holds = match engine.shape(bound) {
            Shape::Function(_) => !engine.signatures(ty).is_empty(),
            Shape::Instance(class, _) if engine.seen_as(ty, class).is_some() => true,
            // It may hold by another such `impl`, by a macro or in another crate.
            _ => continue,
        };
        if !holds {
            return false;
        }
        is_checked = true;
    }
    is_checked || !(is_outside(engine, ty) && engine.is_builtin_member(name))
}

//! The methods that a type has, but that a call on it does not reach.

use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, Space};

use super::traits::{is_outside, trait_of};
use crate::engine::{DefRef, Engine, FileId, Found, Hit, Shape, Type};

/// A method that takes `Pin<&mut Self>` is that of what is pinned, before it is that of an `impl` for `Pin` itself.
pub(super) fn of_pinned<'a>(engine: &mut Engine<'a>, receiver: Type, found: Found, name: &'a str) -> Found {
    let takes_pin = |engine: &mut Engine, hit: &Hit| {
        let taken = engine.receiver_parameter(hit.def).map(|parameter| engine.argument_type(parameter));
        hit.def.file != FileId::PRELUDE && hit.receiver == receiver && taken.is_some_and(|taken| is_pin(engine, taken))
    };
    if !is_pin(engine, receiver) || !found.hits().first().is_some_and(|hit| takes_pin(engine, hit)) {
        return found;
    }
    match engine.type_argument(receiver, 0) {
        pinned if is_pin(engine, pinned) => found,
        pinned => engine.member(pinned, name, Space::METHOD),
    }
}

fn is_pin(engine: &Engine, ty: Type) -> bool {
    engine.class_name(ty) == Some("Pin") && is_outside(engine, ty)
}

/// Drops the methods of the project's traits that the file being resolved does not import, where a method from
/// outside may have the same name.
pub(super) fn in_scope(engine: &mut Engine, found: Found) -> Found {
    let Found::Declared(mut hits) = found else { return found };
    hits.retain(|hit| {
        let is_elsewhere = ![FileId::HOME, FileId::PRELUDE].contains(&hit.def.file);
        let Some(owner) = is_elsewhere.then(|| own_trait(engine, hit.def)).flatten() else { return true };
        let is_sure = !is_outside(engine, hit.receiver) && engine.seen_as(hit.receiver, owner).is_some();
        is_sure || matches!(engine.shape(hit.receiver), Shape::Static(_)) || is_imported(engine, owner)
    });
    Found::among(hits).or_else(|| Found::Assumed(Type::FOREIGN))
}

/// The trait of the project that declares a method, or that its `impl` block implements.
fn own_trait(engine: &mut Engine, method: DefRef) -> Option<DefRef> {
    let owner = match trait_of(engine, method).map(|written| engine.spelled(method.file, written)) {
        Some(implemented) => match engine.shape(implemented) {
            Shape::Instance(class, _) => class,
            _ => return None,
        },
        None => engine.parent(method),
    };
    let def = engine.def(owner);
    (def.kind == DefKind::Class && def.flags.has(Flags::INTERFACE) && owner.file != FileId::PRELUDE).then_some(owner)
}

/// Whether any `use` of the file, in whichever block, may bring a trait into scope.
fn is_imported(engine: &mut Engine, wanted: DefRef) -> bool {
    let is_wanted = |found: Found| found.hits().iter().any(|hit| hit.def == wanted);
    let facts = engine.facts(FileId::HOME);
    let brings = |engine: &mut Engine, path: ExprId| match facts.expr(path) {
        Expr::Member(.., Space::ALL) | Expr::Name(.., Space::ALL) => is_wanted(engine.found(FileId::HOME, path)),
        _ => {
            let module = engine.value(FileId::HOME, path);
            matches!(engine.shape(module), Shape::Module(_))
                && (is_wanted(engine.member(module, engine.name_of(wanted), Space::TYPE))
                    || is_wanted(engine.member(module, "_", Space::TYPE)))
        }
    };
    wanted.file == FileId::HOME || engine.imports().iter().any(|import| brings(engine, import.expr))
}

/// Whether a method that an `impl` gives to an outside type calls its namesake on `self`, which is the type's own.
pub(super) fn delegates(engine: &mut Engine, receiver: ExprId, method: DefRef) -> bool {
    let Expr::Def(id) = engine.facts(FileId::HOME).expr(receiver) else { return false };
    engine.receiver_parameter(method) == Some(DefRef { file: FileId::HOME, id }) && {
        let this = engine.this(engine.parent(method));
        is_outside(engine, this)
    }
}

/// Whether a method is in an `impl` of one of the traits of operators.
pub(super) fn is_operator(engine: &mut Engine, method: DefRef) -> bool {
    const TRAITS: [&str; 16] = [
        "Add",
        "Sub",
        "Mul",
        "Div",
        "Rem",
        "BitAnd",
        "BitOr",
        "BitXor",
        "Shl",
        "Shr",
        "Neg",
        "Not",
        "Index",
        "IndexMut",
        "PartialEq",
        "PartialOrd",
    ];
    let implemented = trait_of(engine, method).map(|written| engine.spelled(method.file, written));
    let name = implemented.and_then(|implemented| engine.class_name(implemented));
    name.is_some_and(|name| TRAITS.contains(&name.trim_end_matches("Assign")))
}

/// Drops the project's methods that only have the name of an operator's.
pub(super) fn of_operator(engine: &mut Engine, found: Found) -> Found {
    let Found::Declared(mut hits) = found else { return found };
    hits.retain(|hit| {
        let is_method = engine.receiver_parameter(hit.def).is_some();
        !is_method || hit.def.file == FileId::PRELUDE || is_operator(engine, hit.def)
    });
    Found::among(hits)
}

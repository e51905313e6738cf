//! Which of several namesakes a use means.

use snapdex_model::facts::{DefKind, Flags, Space};

use super::extensions;
use super::language::ClassBased;
use crate::engine::{Arguments, Engine, FileId, Found, Hit, Hits, Shape, Type};

/// Orders namesakes of different kinds by whether the name is called, and keeps one part of each class.
pub(super) fn preferred(engine: &mut Engine, found: Found, space: Space) -> Found {
    let mut hits = match found {
        Found::Declared(hits) if space != Space::ALL => hits,
        _ => return found,
    };
    // Java's constructors are methods that have their class's name.
    let first = engine.def(hits[0].def);
    if first.flags.has(Flags::CONSTRUCTOR) && first.space == Space::METHOD {
        return Found::of(engine.parent(hits[0].def));
    }
    if hits.len() == 1 {
        return Found::Declared(hits);
    }
    let is_called = space.has(Space::METHOD);
    let rank = |engine: &Engine, hit: &Hit| match engine.def(hit.def) {
        def if def.kind == DefKind::Object => 0,
        def if def.kind == DefKind::Class && !def.flags.has(Flags::INTERFACE) => 1,
        def if def.kind == DefKind::Function && is_called => 2,
        def if def.kind == DefKind::Function && !engine.accepts(*hit, Arguments::NONE) => 4,
        _ => 3,
    };
    let best = hits.iter().map(|hit| rank(engine, hit)).min();
    hits.retain(|hit| Some(rank(engine, hit)) == best);
    keep_generic(engine, &mut hits, space);
    if matches!(engine.def(hits[0].def).kind, DefKind::Class | DefKind::Object) {
        let mut arities = Vec::new();
        hits.retain(|hit| {
            let arity = engine.type_parameters(hit.def).len();
            let is_new = !arities.contains(&arity) && (arities.is_empty() || space.has(Space::GENERIC));
            arities.push(arity);
            is_new
        });
    }
    Found::Declared(hits)
}

/// Type arguments rule out the overloads that take none.
fn keep_generic(engine: &Engine, hits: &mut Hits, space: Space) {
    if space == Space::GENERIC | Space::METHOD && hits.iter().any(|hit| is_generic(engine, hit)) {
        hits.retain(|hit| is_generic(engine, hit));
    }
}

pub(super) fn is_generic(engine: &Engine, hit: &Hit) -> bool {
    engine.facts(hit.def.file).header(hit.def.id, DefKind::Generic).next().is_some()
}

/// What `receiver.name` means in `file`: a member, else an extension, else a method that is read as a property.
pub(super) fn written<'a>(
    rules: &ClassBased,
    engine: &mut Engine<'a>,
    file: FileId,
    receiver: Type,
    name: &'a str,
    space: Space,
) -> Found {
    let receiver = read(engine, receiver);
    let found = engine.member(receiver, name, space);
    let mut found = preferred(engine, found, space);
    let is_method = found.hits().first().is_none_or(|first| engine.def(first.def).kind == DefKind::Function);
    if !is_method
        || !space.has(Space::VALUE | Space::METHOD)
        || matches!(engine.shape(receiver), Shape::Package(_) | Shape::Module(_))
    {
        return found;
    }
    let mut extensions = extensions::of(rules, engine, file, receiver, name, space);
    keep_generic(engine, &mut extensions, space);
    match &mut found {
        Found::Declared(hits) => hits.extend(extensions),
        _ if !extensions.is_empty() => found = Found::Declared(extensions),
        // A project file may bring it into sight, or the outside type may be a subtype of the extended one.
        &mut Found::Undeclared(ty) if extensions::exist(engine, name) => found = Found::Assumed(ty),
        _ if space.has(Space::METHOD) || !receiver.is_known() => {}
        _ if rules.calls_without_parentheses => {
            found = found.or_better(engine.inherited(receiver, name, Space::METHOD))
        }
        _ => found = found.or_better(getter(engine, receiver, name)),
    }
    found
}

/// What reading a method of Java's as a property gives; any other value as it is.
fn read(engine: &mut Engine, value: Type) -> Type {
    let is_read = |hit: &Hit| !engine.name_of(hit.def).is_empty() && engine.accepts(*hit, Arguments::NONE);
    if engine.functions_in(value).iter().any(is_read) { engine.call(value, Arguments::NONE) } else { value }
}

/// The method `getName` or `isName` of a class in Java, which Kotlin reads as `name` or `isName`.
fn getter(engine: &mut Engine, receiver: Type, name: &str) -> Found {
    let (ty, mut letters) = (engine.concrete(receiver), name.chars());
    let Some(first) = letters.next().filter(|_| matches!(engine.shape(ty), Shape::Instance(..))) else {
        return Found::Missing;
    };
    let method = if name.starts_with("is") {
        name.to_owned()
    } else {
        format!("get{}{}", first.to_uppercase(), letters.as_str())
    };
    let holders = engine.ancestry(ty).holders;
    let getter = holders.iter().find_map(|holder| {
        let is_java = engine.path(holder.def.file).ends_with(".java");
        is_java.then(|| engine.members_named(holder.def, &method).next())?
    });
    getter.map_or(Found::Missing, |getter| engine.inherited(receiver, engine.name_of(getter), Space::METHOD))
}

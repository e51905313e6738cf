//! Functions that are called like methods of a type that does not declare them.

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, Facts, Flags, Space};

use super::language::ClassBased;
use crate::engine::{DefRef, Engine, FileId, Fit, Hit, Hits, Shape, Trusted, Type, is_compound, receiver_parameter};

/// Lists a file by the names of its extension functions, and of the members of its extensions.
const EXTENSION: &str = "extension function";

pub(super) fn is_extension(engine: &Engine, function: DefRef) -> bool {
    engine.receiver_parameter(function).is_some()
}

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    for (id, def) in facts.visible_defs().filter(|(_, def)| def.flags.has(Flags::MEMBER)) {
        if receiver_parameter(facts, id).is_some() || facts.def(def.parent).kind == DefKind::Extension {
            add(EXTENSION, facts.name(def.name));
        }
    }
}

/// Whether the project extends any type with this name, in sight or not.
pub(super) fn exist(engine: &mut Engine, name: &str) -> bool {
    engine.is_listed(EXTENSION, name)
}

/// The extensions with this name that `file` may call on `receiver`, the best fit first.
pub(super) fn of<'a>(
    rules: &ClassBased,
    engine: &mut Engine<'a>,
    file: FileId,
    receiver: Type,
    name: &'a str,
    space: Space,
) -> Hits {
    let mut files = engine.listed(EXTENSION, name, file);
    files.extend(rules.prelude.has_member(name).then_some(FileId::PRELUDE));
    let mut namesakes: Vec<_> = files.into_iter().flat_map(|file| engine.members_anywhere(file, name)).collect();
    namesakes.retain(|&def| {
        let is_hidden = def.file != file && engine.def(def).flags.has(Flags::PRIVATE);
        is_extension(engine, def) && engine.def(def).space.has(space) && !is_hidden
    });
    // The name of a Kotlin object stands for its instance; an external name may be that of an inherited field.
    let receiver = engine.without_static(receiver);
    let is_distinct = is_compound(name) && !rules.prelude.has_member(name);
    let mut ranked = Vec::new();
    for def in namesakes {
        let extended = extended_type(engine, def);
        let fit = engine.fit(receiver, extended);
        let is_sure =
            fit >= Fit::ANY || (def.file == FileId::PRELUDE && matches!(engine.shape(extended), Shape::Generic(_)));
        if !is_sure && (fit == Fit::NONE || !is_distinct) {
            continue;
        }
        // Code that compiles has some way to see the only extension of one of the project's own classes.
        let is_own = matches!(engine.shape(extended), Shape::Instance(class, _) if class.file != FileId::PRELUDE);
        let in_sight = is_in_sight(rules, engine, file, def);
        if in_sight || (is_own && is_sure) {
            ranked.push(((in_sight && is_sure, def.file != FileId::PRELUDE, fit), Hit { receiver, ..def.into() }));
        }
    }
    ranked.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
    if let Some(&((is_certain, _, fit), first)) = ranked.first() {
        ranked.retain(|&((other, ..), _)| other == is_certain);
        if !is_certain {
            // Nothing tells which of several extended types the receiver has.
            let extended = extended_type(engine, first.def);
            if fit < Fit::ANY && ranked.iter().any(|(_, hit)| extended_type(engine, hit.def) != extended) {
                return Hits::new();
            }
        }
    }
    ranked.into_iter().map(|((is_certain, ..), hit)| hit.inferred_if(!is_certain)).collect()
}

/// In C#, an extension that is called by its bare name takes its receiver as an argument.
pub(super) fn pass_receiver(engine: &mut Engine, hits: &mut Hits) {
    for hit in hits {
        if is_extension(engine, hit.def) {
            hit.receiver = engine.static_of(hit.receiver);
        }
    }
}

/// Elsewhere it takes the innermost `this` that fits, and comes before the extensions that none fits.
pub(super) fn imply_receiver(engine: &mut Engine, mut scope: DefRef, hits: &mut Hits) {
    while scope.id != DefId::ROOT {
        let def = engine.def(scope);
        let has_this =
            def.flags.has(Flags::OPEN) && matches!(def.kind, DefKind::Class | DefKind::Extension | DefKind::Object);
        let receiver = if has_this { engine.this(scope) } else { Type::UNKNOWN };
        let mut fitting = Hits::new();
        for &hit in hits.iter() {
            let extended = extended_type(engine, hit.def);
            if receiver.is_known() && extended.is_known() && engine.fit(receiver, extended) >= Fit::ANY {
                fitting.push(Hit { receiver, ..hit });
            }
        }
        if !fitting.is_empty() {
            hits.retain(|hit| !is_extension(engine, hit.def));
            return hits.extend(fitting);
        }
        let Some(outer) = engine.outer_scope(scope) else { return };
        scope = outer;
    }
}

fn extended_type(engine: &mut Engine, function: DefRef) -> Type {
    let parameter = engine.receiver_parameter(function);
    parameter.map_or(Type::UNKNOWN, |parameter| engine.declared_type(parameter))
}

/// Whether `file` can name the function, or what declares it, without a qualifier.
fn is_in_sight(rules: &ClassBased, engine: &mut Engine, file: FileId, function: DefRef) -> bool {
    if function.file == file || function.file == FileId::PRELUDE {
        return true;
    }
    [function, engine.parent(function)].into_iter().filter(|def| def.id != DefId::ROOT).any(|def| {
        let (name, space) = (engine.name_of(def), engine.def(def).space);
        let found = [
            engine.declared_inside(file.root(), name, space),
            rules.modules.in_other_files(engine, file, name, space),
            engine.globbed_inside(file.root(), name, space),
        ];
        found.iter().flat_map(|found| found.hits()).any(|hit| hit.def == def)
    })
}

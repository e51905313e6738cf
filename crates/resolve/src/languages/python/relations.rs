//! The members that one class gives to another, as a foreign key gives its target the other side of the relation.
//!
//! They lie in a hidden class that has the other's name.

use snapdex_model::facts::{DefKind, Facts, Flags};

use crate::engine::{Engine, FileId, Found, Shape, Trusted, Type};

/// Lists a file by the names of the members that it gives.
const GIVEN: &str = "given member";

pub(super) fn list(facts: Facts, add: &mut dyn FnMut(&str, &str)) {
    for (_, holder) in
        facts.visible_defs().filter(|(_, def)| def.kind == DefKind::Class && def.flags.has(Flags::IMPLIED))
    {
        facts.defs(holder.members).for_each(|member| add(GIVEN, facts.name(facts.def(member).name)));
    }
}

pub(super) fn given<'a>(engine: &mut Engine<'a>, receiver: Type, name: &'a str) -> Found {
    let instance = engine.concrete(receiver);
    if !matches!(engine.shape(instance), Shape::Instance(class, _) if class.file != FileId::PRELUDE) {
        return Found::Missing;
    }
    let files = engine.listed(GIVEN, name, FileId::HOME);
    if files.is_empty() {
        return Found::Missing;
    }
    let mut members: Vec<_> = files.into_iter().flat_map(|file| engine.members_anywhere(file, name)).collect();
    members.retain(|&member| engine.def(engine.parent(member)).flags.has(Flags::IMPLIED));
    for class in engine.ancestry(instance).holders.iter().map(|holder| holder.def) {
        // A class that is there to be extended by a model is named after it.
        let names = [engine.name_of(class), engine.name_of(class).trim_start_matches("Abstract")];
        let is_for_it = |member: &_| {
            let holder = engine.parent(*member);
            let other = if engine.name_of(holder) == "self" { engine.parent(holder) } else { holder };
            names.contains(&engine.name_of(other))
        };
        let nearest = members.iter().copied().filter(is_for_it).max_by_key(|it| engine.nearness(class.file, it.file));
        if let Some(member) = nearest {
            return Found::of(member).inferred();
        }
    }
    Found::Missing
}

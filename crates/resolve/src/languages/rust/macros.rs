//! `macro_rules!` macros, which are seen beyond their module without being imported.

use snapdex_model::Outline;
use snapdex_model::facts::{Def, DefKind, Facts, Flags, Space};

use super::crates;
use crate::engine::{DefRef, Engine, FileId, Found};

/// Lists a file by each macro that it defines.
const MACRO: &str = "macro";

fn is_macro(def: &Def) -> bool {
    def.space == Space::MACRO && def.kind == DefKind::Function && def.flags.has(Flags::MEMBER)
}

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    facts.visible_defs().filter(|(_, def)| is_macro(def)).for_each(|(_, def)| add(MACRO, facts.name(def.name)));
}

/// The nearest macro of this name in the package of `file`, or in one that it depends on.
pub(super) fn find<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    if !space.has(Space::MACRO) {
        return Found::Missing;
    }
    let mut definers = engine.listed(MACRO, name, file);
    definers.sort_by_key(|&definer| std::cmp::Reverse(engine.nearness(file, definer)));
    let definition = definers.into_iter().find_map(|definer| {
        let named = engine.members_anywhere(definer, name).filter(|&def| is_macro(&engine.def(def)));
        let def = named.min_by_key(|&def| engine.def(def).flags.has(Flags::FALLBACK))?;
        let is_local_to_tests = engine.def(engine.parent(def)).flags.has(Flags::TEST);
        (definer == file || (!is_local_to_tests && crates::can_see(engine, file, definer))).then_some(def)
    });
    definition.map_or(Found::Missing, Found::of)
}

/// Whether an item is given to a macro that leaves its items out of the usual build.
pub(super) fn leaves_out(engine: &mut Engine, item: DefRef) -> bool {
    let facts = engine.facts(item.file);
    facts.header(item.id, DefKind::Variable).any(|wrapper| {
        let found = engine.found(item.file, facts.def(wrapper).value);
        found.hits().first().is_some_and(|hit| engine.def(hit.def).flags.has(Flags::OPTIONAL))
    })
}

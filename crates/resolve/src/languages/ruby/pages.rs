//! What a template's code can name: helpers, and the instance variables of whatever renders it.

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, Facts, Flags, Space};
use snapdex_model::wiring::page;

use crate::engine::{Engine, FileId, Found, Shape, Trusted};
use crate::paths;

/// Lists a file by the names of its helpers.
const HELPER: &str = "helper";

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    if outline.setting(page::HELPERS).is_some() {
        let methods =
            facts.visible_defs().filter(|(_, def)| def.kind == DefKind::Function && def.space.has(Space::METHOD));
        methods.for_each(|(_, def)| add(HELPER, facts.name(def.name)));
    }
    outline.settings_named(page::HELPER).for_each(|name| add(HELPER, name));
}

/// What a name means at the top level of a template. Its bases that are modules give methods, and the others variables.
pub(super) fn in_page<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    if engine.settings(file, page::PAGE).next().is_none() {
        return Found::Missing;
    }
    let (is_variable, facts) = (name.starts_with('@'), engine.facts(file));
    let mut found = if is_variable { Found::Missing } else { helper(engine, file, name) };
    for base in facts.header(DefId::ROOT, DefKind::Base) {
        let bases = engine.spelled(file, facts.def(base).ty);
        let bases =
            if let Shape::Intersection(parts) = engine.shape(bases) { engine.items(parts) } else { [bases][..].into() };
        for base in bases {
            let Shape::Instance(class, _) = engine.shape(base) else { continue };
            if engine.def(class).flags.has(Flags::INTERFACE) != is_variable {
                found = found.or_else(|| engine.inherited(base, name, space));
            }
        }
    }
    found
}

/// Helpers are mixed into one object, so each can call the others.
pub(super) fn beside_helper<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str) -> Found {
    match engine.settings(file, page::HELPERS).next() {
        Some(_) => helper(engine, file, name),
        None => Found::Missing,
    }
}

/// Of namesakes, that in the file which is named after the template's folder is likeliest.
fn helper<'a>(engine: &mut Engine<'a>, user: FileId, name: &'a str) -> Found {
    let files = engine.listed(HELPER, name, user);
    let (files, folder) = (engine.likeliest(user, files), paths::file_name(paths::folder(engine.path(user))));
    let own = files.iter().find(|&&file| paths::file_name(engine.path(file)).starts_with(folder));
    let Some(&file) = own.or(files.first()) else { return Found::Missing };
    let mut members = engine.members_anywhere(file, name);
    let method =
        members.find(|&def| engine.def(def).kind == DefKind::Function && engine.def(def).space.has(Space::METHOD));
    method.map_or(Found::Missing, Found::of).inferred_if(files.len() > 1)
}

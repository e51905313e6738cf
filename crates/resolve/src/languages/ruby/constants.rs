//! Which class, module or constant a name means, and where else a class is opened.

use std::cmp::Reverse;

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, Facts, Flags, Space};
use snapdex_syntax::source::is_test_path;

use crate::engine::{DefRef, Engine, FileId, Found, Shape, Type};
use crate::languages::full_names::full_name;
use crate::paths;

/// Lists a file by the full names of the classes that it gives methods or bases.
const PART: &str = "part";

/// Lists a file as a [`PART`], and by each constant and function under the full name of what holds it.
pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    for (id, def) in facts.visible_defs().filter(|(_, def)| def.flags.has(Flags::MEMBER)) {
        let name = facts.name(def.name);
        if def.parent == DefId::ROOT || name.starts_with(char::is_uppercase) {
            add(&full_name(facts, def.parent), name);
        }
        let is_method = |member| facts.def(member).kind == DefKind::Function;
        if def.kind == DefKind::Class && (facts.defs(def.header).len() > 0 || facts.defs(def.members).any(is_method)) {
            add(PART, &full_name(facts, id));
        }
    }
}

/// Looks in the classes around a name, then in the ancestors of the innermost, then at the top level.
pub(super) fn in_scope<'a>(engine: &mut Engine<'a>, innermost: DefRef, name: &'a str, space: Space) -> Found {
    let (mut scope, mut found) = (innermost, Found::Missing);
    while scope.id != DefId::ROOT && found == Found::Missing {
        if engine.def(scope).flags.has(Flags::OPEN) {
            found = declared_in(engine, &engine.full_name(scope), name, space);
        }
        let Some(outer) = engine.outer_scope(scope) else { return Found::Unknown };
        scope = outer;
    }
    if found == Found::Missing && innermost.id != DefId::ROOT && space != Space::TYPE {
        let class = engine.instance(innermost, &[]);
        for holder in engine.ancestry(class).holders.iter().skip(1) {
            found = found.or_else(|| declared_in(engine, &engine.full_name(holder.def), name, space));
        }
    }
    found
        .or_else(|| engine.in_prelude(name, space))
        .or_else(|| declared_in(engine, "", name, space))
        .or_else(|| Found::Undeclared(engine.builtin_or_assumed(name, name)))
}

pub(super) fn in_class<'a>(engine: &mut Engine<'a>, class: Type, name: &'a str, space: Space) -> Found {
    match engine.shape(class) {
        Shape::Instance(class, _) | Shape::This(class) => declared_in(engine, &engine.full_name(class), name, space),
        _ => Found::Missing,
    }
}

/// Whether the file being resolved may be run with another: code does not load tests, nor one test another's.
fn is_loaded(engine: &Engine, file: FileId) -> bool {
    let path = engine.path(file);
    let is_suite = ["_test.rb", "_spec.rb"].iter().any(|end| path.ends_with(end));
    file == FileId::HOME || !is_test_path(path) || (!is_suite && is_test_path(engine.path(FileId::HOME)))
}

/// Of the files that declare a name, the one that is named after it counts as its home.
pub(super) fn declared_in<'a>(engine: &mut Engine<'a>, owner: &str, name: &'a str, space: Space) -> Found {
    let (home, mut files) = (engine.path(FileId::HOME), engine.listed(owner, name, FileId::HOME));
    files.sort_by_cached_key(|&file| {
        let path = engine.path(file);
        (!is_named_after(path, name), file != FileId::HOME, Reverse(paths::shared_depth(home, path)))
    });
    let mut found = files.into_iter().filter_map(|file| {
        let is_seen = is_named_after(engine.path(file), name) || is_loaded(engine, file);
        is_seen.then(|| engine.declared_under(file, owner, name, space))
    });
    match found.find(|found| *found != Found::Missing).unwrap_or_default() {
        Found::Declared(hits) => Found::of(hits[0].def),
        other => other,
    }
}

fn is_named_after(path: &str, name: &str) -> bool {
    let stem = paths::file_name(path).trim_end_matches(".rb").bytes().filter(|&letter| letter != b'_');
    stem.eq(name.bytes().map(|letter| letter.to_ascii_lowercase()))
}

pub(super) fn other_parts(engine: &mut Engine, class: DefRef) -> Vec<DefRef> {
    let (full, name, mut parts) = (engine.full_name(class), engine.name_of(class), Vec::new());
    for file in engine.listed(PART, &full, FileId::HOME) {
        if file == class.file || is_loaded(engine, file) {
            parts.extend(engine.members_anywhere(file, name));
        }
    }
    parts.retain(|&part| part != class && engine.def(part).kind == DefKind::Class && engine.full_name(part) == full);
    parts
}

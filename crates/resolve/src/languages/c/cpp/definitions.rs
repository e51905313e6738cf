//! From a prototype to its definition, and back.

use std::cmp::Reverse;

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, Facts, Flags};
use snapdex_syntax::source::is_test_path;

use crate::engine::{DefRef, Engine, FileId, Hit, Shape, Trusted};
use crate::languages::c::language::is_cpp;
use crate::languages::c::{linkage, platform};
use crate::paths;

/// Lists a file by what it defines in a namespace or for a class, under the last name of that.
pub(in crate::languages::c) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    for (_, def) in facts.visible_defs().filter(|(_, def)| def.parent != DefId::ROOT && linkage::is_linked(def)) {
        let owner = facts.def(def.parent);
        if owner.kind == DefKind::Module && def.flags.has(Flags::MEMBER) {
            add(&topic(facts.name(owner.name)), facts.name(def.name));
        }
    }
}

fn topic(owner: &str) -> String {
    if owner.is_empty() { linkage::NAME.to_owned() } else { format!("{owner}::") }
}

/// The types of a function's parameters as the walker wrote them down; empty for anything else, and in C.
pub(super) fn signature<'a>(engine: &Engine<'a>, function: DefRef) -> &'a str {
    let mut parts = engine.facts(function.file).header(function.id, DefKind::Variable);
    parts.next().map_or("", |part| engine.name_of(function.with(part)))
}

fn arity(engine: &Engine, function: DefRef) -> usize {
    engine.facts(function.file).header(function.id, DefKind::Parameter).count()
}

/// The definition that belongs to a declaration; the declaration itself if the project has none.
pub(in crate::languages::c) fn definition(engine: &mut Engine, declared: DefRef) -> Hit {
    let def = engine.def(declared);
    if !def.flags.has(Flags::DECLARATION) || !is_cpp(engine, declared.file) {
        return declared.into();
    }
    let (owner, name, wanted) = (engine.parent(declared), engine.name_of(declared), signature(engine, declared));
    let (full_name, owner_name) = (engine.full_name(owner), engine.name_of(owner));
    let overloads: Vec<_> = engine.members_named(owner, name).map(|other| signature(engine, other)).collect();
    let mut files = engine.listed(&topic(owner_name), name, declared.file);
    files.retain(|file| *file != declared.file);
    files.insert(0, declared.file);
    let mut found: Vec<_> = files.into_iter().flat_map(|file| engine.members_anywhere(file, name)).collect();
    found.retain(|&other| {
        let (candidate, holder, written) = (engine.def(other), engine.parent(other), signature(engine, other));
        let hidden = Flags::DECLARATION | Flags::PRIVATE.when(other.file != declared.file);
        // An alias may spell a type in another way, but that cannot make it another of the overloads.
        let fits = written.is_empty()
            || written == wanted
            || (arity(engine, other) == arity(engine, declared) && !overloads.contains(&written));
        // A `using` directive lets a definition leave out the first qualifiers.
        let is_placed = || format!(".{full_name}").ends_with(&format!(".{}", engine.full_name(holder)));
        candidate.kind == def.kind
            && candidate.space == def.space
            && !candidate.flags.has(hidden)
            && engine.def(holder).kind == DefKind::Module
            && fits
            && is_placed()
    });
    let (home, header) = (engine.path(FileId::HOME), engine.path(declared.file));
    let rank = |&other: &DefRef| {
        let path = engine.path(other.file);
        let is_elsewhere = linkage::stem(path) != linkage::stem(header);
        let build = (other.file != FileId::HOME && is_test_path(path), platform::mismatch(path, home));
        let nearness = Reverse(paths::shared_depth(home, path).max(paths::shared_depth(header, path)));
        (
            signature(engine, other) != wanted,
            build,
            is_elsewhere,
            engine.def(other).flags.has(Flags::FALLBACK),
            nearness,
        )
    };
    let Some(best) = found.iter().copied().min_by_key(rank) else { return declared.into() };
    Hit::from(best).inferred_if(found.iter().any(|other| other.file != best.file && rank(other) == rank(&best)))
}

/// The prototype in its class of a method that is defined outside it.
fn declaration(engine: &mut Engine, method: DefRef) -> Option<DefRef> {
    let holder = engine.def(engine.parent(method));
    if holder.kind == DefKind::Class {
        return Some(method);
    }
    let ty = engine.spelled(method.file, holder.ty);
    let Shape::Instance(class, _) = engine.shape(ty) else { return None };
    let mut prototypes = engine.members_named(class, engine.name_of(method));
    prototypes.find(|&prototype| definition(engine, prototype).def == method)
}

/// Only what is virtual is overridden. The walker marks it as an interface.
pub(in crate::languages::c) fn overridden(engine: &mut Engine, method: DefRef) -> Vec<DefRef> {
    let Some(declared) = declaration(engine, method) else { return Vec::new() };
    let mut inherited = engine.overridden(declared);
    inherited.retain(|&base| (engine.def(base).flags | engine.def(declared).flags).has(Flags::INTERFACE));
    inherited.into_iter().map(|base| definition(engine, base).def).collect()
}

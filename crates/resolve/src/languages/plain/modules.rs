//! Modules that are known by their full dotted names, in whichever file they are.

use snapdex_model::facts::{DefId, DefKind, Facts, Flags, Space};
use snapdex_model::{Outline, qualify};

use crate::engine::{DefRef, Engine, FileId, Found};
use crate::paths;

/// The namespace of modules' names.
pub(super) const MODULE: Space = Space::TAG;
/// Lists a file by the module that it is as a whole.
const IS: &str = "module";
/// Lists a file by each module that it declares, and each member that it gives a namespace.
const DECLARES: &str = "declares";
/// Lists a file by each namespace that it adds to.
const SHARES: &str = "namespace";
/// The most parts in a full name.
const MAX_DEPTH: usize = 32;

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    outline.settings_named("module").for_each(|name| add(IS, name));
    let (facts, mut pending) = (Facts::of(outline), vec![(DefId::ROOT, String::new(), 0)]);
    while let Some((owner, prefix, depth)) = pending.pop() {
        let is_namespace = owner != DefId::ROOT && !facts.def(owner).is_symbol();
        for id in facts.defs(facts.def(owner).members) {
            let member = facts.def(id);
            let (name, is_module) = (|| qualify(&prefix, facts.name(member.name)), member.kind == DefKind::Module);
            if is_module || is_namespace {
                add(if is_module && !member.is_symbol() { SHARES } else { DECLARES }, &name());
            }
            if is_module && depth < MAX_DEPTH {
                pending.push((id, name(), depth + 1));
            }
        }
    }
}

/// Lists a file as the module that its name, with a capital, says.
pub(super) fn list_file(path: &str, add: &mut dyn FnMut(&str, &str)) {
    let mut stem = paths::file_name(path).chars().take_while(|&letter| letter != '.');
    add(IS, &stem.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(stem).collect::<String>());
}

/// What has this full name, as seen from a file.
pub(super) fn find(engine: &mut Engine, user: FileId, full: &str, space: Space) -> Found {
    let (is_module, extension) = (space.has(MODULE), engine.path(user).rsplit('.').next().unwrap_or_default());
    let mut files = engine.listed(IS, full, user);
    files.retain(|_| is_module);
    // An implementation sorts before its interface, which only other interfaces prefer.
    let files = engine.all_nearest(user, files);
    if let Some(&file) = files.iter().find(|&&file| engine.path(file).ends_with(extension)).or(files.first()) {
        return Found::Undeclared(engine.module_of(file));
    }
    let files = engine.listed(DECLARES, full, user);
    let files = engine.all_nearest(user, files).into_iter();
    let found = files.fold(Found::Missing, |found, file| found.or_else(|| in_file(engine, file, full, space)));
    found.or_else(|| match is_module && engine.is_listed(SHARES, full) {
        true => Found::Undeclared(engine.package(full)),
        false => Found::Missing,
    })
}

fn in_file(engine: &mut Engine, file: FileId, full: &str, space: Space) -> Found {
    let mut parts = full.split('.');
    let (name, mut owners) = (parts.next_back().unwrap_or(full), vec![file.root()]);
    for part in parts {
        owners = owners.into_iter().flat_map(|owner| engine.members_named(owner, part)).collect();
    }
    let declared = |owner| engine.declared(owner, name, space, Flags::FALLBACK);
    owners.into_iter().map(declared).fold(Found::Missing, Found::or_better)
}

/// The module whose full name continues that of `module`.
pub(super) fn below(engine: &mut Engine, module: DefRef, name: &str, space: Space) -> Found {
    let outwards = std::iter::successors(Some(module), |&inner| Some(engine.parent(inner)));
    let owners = outwards.take_while(|owner| owner.id != DefId::ROOT).take(MAX_DEPTH);
    let full = owners.fold(name.to_owned(), |full, owner| qualify(engine.name_of(owner), &full));
    if module.id == DefId::ROOT { Found::Missing } else { find(engine, FileId::HOME, &full, space) }
}

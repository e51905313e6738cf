//! Swift's modules, whose files share all their names.
//!
//! What makes up a module is written in build files that are not read. So a folder under `Sources` or `Tests` is
//! taken for one if some file imports its name, and all other files for one more.

use snapdex_model::facts::{Space, class_based as keys};
use snapdex_model::{Outline, is_within};

use super::language::Modules;
use crate::engine::{Engine, FileId, Found, Hits, Type};
use crate::paths;

/// Lists a file by the name of its target's folder.
const TARGET: &str = "target";

pub(super) struct Targets;

/// The folder `Sources/NAME` or `Tests/NAME` that a file is in.
fn target_of(path: &str) -> Option<&str> {
    let is_target = |folder: &&str| matches!(paths::file_name(paths::folder(folder)), "Sources" | "Tests");
    paths::outwards(paths::folder(path)).find(is_target)
}

fn is_library(target: Option<&str>) -> bool {
    target.is_some_and(|target| paths::file_name(paths::folder(target)) == "Sources")
}

impl Modules for Targets {
    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        target_of(path).into_iter().for_each(|target| add(TARGET, paths::file_name(target)));
        for key in [keys::IMPORTED_MODULE, keys::EXPORTED_MODULE] {
            outline.settings_named(key).for_each(|module| add(key, module));
        }
    }

    fn package_of<'o>(&self, _: &'o Outline) -> Option<&'o str> {
        Some("")
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, _: FileId, name: &'a str) -> Type {
        if engine.is_listed(TARGET, name) { engine.package(name) } else { engine.builtin_or_assumed(name, name) }
    }

    fn package_folder(&self, engine: &mut Engine, name: &str) -> Option<String> {
        let file = *engine.listed(TARGET, name, FileId::HOME).first()?;
        target_of(engine.path(file)).map(str::to_owned)
    }

    fn package_member<'a>(&self, engine: &mut Engine<'a>, module: &str, name: &'a str, space: Space) -> Found {
        let found = engine.declared_in_package("", name, space);
        let is_inside = |file| target_of(engine.path(file)).map(paths::file_name) == Some(module);
        Found::among(found.hits().iter().copied().filter(|hit| is_inside(hit.def.file)).collect())
    }

    fn in_other_files<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        let found = engine.declared_in_package("", name, space);
        let own = target_of(engine.path(file));
        let mut hits: Hits = found.hits().into();
        hits.retain(|hit| sees(engine, file, hit.def.file));
        hits.sort_by_key(|hit| target_of(engine.path(hit.def.file)) != own);
        Found::among(hits).or_else(|| match engine.settings(file, keys::IMPORTED_MODULE).any(|module| module == name) {
            true => Found::Undeclared(self.module(engine, file, name)),
            false => Found::Missing,
        })
    }
}

fn sees(engine: &mut Engine, file: FileId, other: FileId) -> bool {
    let (own, theirs) = (target_of(engine.path(file)), target_of(engine.path(other)));
    let Some(module) = theirs.filter(|_| own != theirs).map(paths::file_name) else {
        return own == theirs || !is_library(own);
    };
    if engine.is_listed(keys::IMPORTED_MODULE, module) {
        let is_imported = engine.settings(file, keys::IMPORTED_MODULE).any(|imported| imported == module);
        return is_imported || engine.is_listed(keys::EXPORTED_MODULE, module);
    }
    let is_beside = |target| is_within(engine.path(file), paths::folder(target));
    is_library(theirs) || theirs.is_some_and(is_beside)
}

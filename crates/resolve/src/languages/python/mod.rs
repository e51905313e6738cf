//! Python: where its imports lead.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use snapdex_model::facts::{DefId, Flags, Space};
use snapdex_model::{Outline, is_within};

use crate::dialect::Dialect;
use crate::engine::{DefRef, Engine, FileId, Found, Rules, Type};
use crate::paths;
use crate::prelude::Prelude;

/// Lists a file by its path without the extension, or a package's `__init__` by its folder.
const MODULE: &str = "module";
/// Lists a module by its last name, under which a folder on the search path would offer it.
const IMPORTABLE: &str = "importable";
/// Lists a file by each folder around it, any of which may be a namespace package.
const FOLDER: &str = "folder";

/// The modules that the prelude describes.
const DESCRIBED: &[&str] = &[
    "asyncio",
    "builtins",
    "collections",
    "contextlib",
    "contextvars",
    "copy",
    "dataclasses",
    "queue",
    "typing",
    "typing_extensions",
    "weakref",
];

static PRELUDE: Prelude = Prelude::new("python", include_str!("prelude.pyi"));

pub(super) struct Python;

impl Rules for Python {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            constructor: "__init__",
            call_member: "__call__",
            tuple_class: "tuple",
            root_class: "object",
            guesses_by_name: true,
            ..Dialect::PLAIN
        }
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, path: &str, _: &Outline, add: &mut dyn FnMut(&str, &str)) {
        let Some(module) = module_path(path) else { return };
        add(MODULE, module);
        add(IMPORTABLE, paths::file_name(module));
        paths::outwards(paths::folder(module)).for_each(|folder| add(FOLDER, folder));
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        let dotted = specifier.trim_start_matches('.');
        let top = dotted.split('.').next().unwrap_or_default();
        let base = match specifier.len() - dotted.len() {
            0 => match search_root(engine, file, top) {
                Some(root) => Some(root),
                None if DESCRIBED.contains(&top) => return engine.standard(top),
                None => return engine.external(top),
            },
            dots => paths::outwards(paths::folder(engine.path(file))).nth(dots - 1).map(str::to_owned),
        };
        let path = base.and_then(|base| paths::join(&base, &dotted.replace('.', "/")));
        path.and_then(|path| module_at(engine, &path)).unwrap_or_default()
    }

    fn package_member<'a>(&self, engine: &mut Engine<'a>, package: &str, name: &'a str, _: Space) -> Found {
        paths::join(package, name).and_then(|path| module_at(engine, &path)).map_or(Found::Missing, Found::Undeclared)
    }

    fn implied_member<'a>(&self, engine: &mut Engine<'a>, module: DefRef, name: &'a str, space: Space) -> Found {
        let path = engine.path(module.file);
        match module.id == DefId::ROOT && is_package(path) {
            true => self.package_member(engine, paths::folder(path), name, space),
            false => Found::Missing,
        }
    }

    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        match space {
            Space::INJECTED => fixture(engine, file, name),
            _ => in_module(engine, file, name, space),
        }
    }

    fn element(&self, engine: &mut Engine, sequence: Type) -> Type {
        match engine.call_method(sequence, "__getitem__") {
            element if element.is_known() => element,
            _ => {
                let iterator = engine.call_method(sequence, "__iter__");
                engine.call_method(iterator, "__next__")
            }
        }
    }
}

fn in_module<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    engine.declared_inside(file.root(), name, space).or_else(|| engine.globbed_inside(file.root(), name, space))
}

/// The pytest fixture of this name in a module, or else in the closest `conftest.py` that has one.
fn fixture<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str) -> Found {
    let in_file = |engine: &mut Engine<'a>, file| {
        let found = in_module(engine, file, name, Space::VALUE);
        found.hits().iter().map(|hit| hit.def).find(|&def| engine.def(def).flags.has(Flags::INJECTED))
    };
    let found = in_file(engine, file).or_else(|| {
        paths::outwards(paths::folder(engine.path(file))).find_map(|folder| {
            let conftest = engine.file_at(&paths::join(folder, "conftest.py")?)?;
            in_file(engine, conftest)
        })
    });
    found.map_or(Found::Undeclared(Type::UNKNOWN), Found::of)
}

fn is_package(path: &str) -> bool {
    paths::file_name(path).starts_with("__init__.")
}

fn module_path(path: &str) -> Option<&str> {
    let (stem, _) = path.rsplit_once('.').filter(|(_, extension)| matches!(*extension, "py" | "pyi" | "pyw"))?;
    Some(if is_package(path) { paths::folder(path) } else { stem })
}

/// A package comes before a module of its name, and source before a stub.
fn module_at(engine: &mut Engine, path: &str) -> Option<Type> {
    let files = engine.listed(MODULE, path, FileId::HOME);
    match files.into_iter().min_by_key(|&file| !is_package(engine.path(file))) {
        Some(file) => Some(engine.module_of(file)),
        None => engine.is_listed(FOLDER, path).then(|| engine.package(path)),
    }
}

/// The folder on the search path of `importer` that holds the top-level module or package `name`.
///
/// The real search path is only known at run time. It is taken to hold the folders around the importer that are
/// not packages themselves, their `src` folders and what their manifests name, and last any folder that holds a
/// whole package outside tests.
fn search_root(engine: &mut Engine, importer: FileId, name: &str) -> Option<String> {
    let home = engine.path(importer);
    let mut best = None;
    for file in engine.listed(IMPORTABLE, name, importer) {
        let path = engine.path(file);
        let root = paths::folder(module_path(path)?);
        if engine.listed(MODULE, root, importer).iter().any(|&around| is_package(engine.path(around))) {
            continue;
        }
        let is_around = |folder: &str| is_within(paths::folder(home), folder);
        let rank = match () {
            _ if file == importer && !is_package(path) => continue,
            _ if is_around(root) => 2,
            _ if paths::file_name(root) == "src" && is_around(paths::folder(root)) => 2,
            _ if configured_roots(engine, home).iter().any(|configured| configured == root) => 1,
            _ if is_package(path) && !snapdex_syntax::source::is_test_path(path) && !is_standard(name) => 0,
            _ => continue,
        };
        best = best.max(Some((rank, paths::shared_depth(home, root), Reverse(root.len()), Reverse(root))));
    }
    best.map(|(.., Reverse(root))| root.to_owned()).or_else(|| namespace_root(engine, home, name))
}

/// Like [`search_root`], for a package that has no `__init__`.
fn namespace_root(engine: &mut Engine, home: &str, name: &str) -> Option<String> {
    if is_standard(name) {
        return None;
    }
    let around = paths::outwards(paths::folder(home)).map(str::to_owned);
    let mut roots = around.chain(["src".to_owned()]).chain(configured_roots(engine, home));
    roots.find(|root| {
        let is_bare = |engine: &mut Engine, folder: &str| !engine.is_listed(MODULE, folder);
        paths::join(root, name).is_some_and(|path| engine.is_listed(FOLDER, &path) && is_bare(engine, &path))
            && is_bare(engine, root)
    })
}

fn configured_roots(engine: &mut Engine, home: &str) -> Vec<String> {
    let Some(manifest) = engine.closest_file(paths::folder(home), "pyproject.toml") else { return Vec::new() };
    let folder = paths::folder(engine.path(manifest));
    engine.settings(manifest, "root").filter_map(|root| paths::join(folder, root)).collect()
}

fn is_standard(name: &str) -> bool {
    static NAMES: std::sync::LazyLock<rustc_hash::FxHashSet<&str>> =
        std::sync::LazyLock::new(|| include_str!("standard_modules.txt").split_whitespace().collect());
    NAMES.contains(name)
}

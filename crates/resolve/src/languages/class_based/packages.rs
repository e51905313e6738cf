//! The packages of Kotlin and Scala and the namespaces of C#, which files declare and which nest.

use snapdex_model::facts::{DefKind, Space, class_based as keys};
use snapdex_model::{Outline, is_within, qualify};

use super::language::Modules;
use super::projects;
use crate::engine::{DefRef, Engine, FileId, Found, Origin, Shape, Type};
use crate::languages::owners;
use crate::paths;

/// Lists a file by each package that its own lies in.
const ANCESTOR: &str = "ancestor package";
/// The most names in a path that may be a package's.
const MAX_DEPTH: usize = 32;

pub(super) struct Packages;

impl Modules for Packages {
    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        projects::list(path, outline, add);
        for key in [keys::PACKAGE, keys::STRAY_MEMBER, keys::PARTIAL, keys::GLOBAL_IMPORTS] {
            outline.settings_named(key).for_each(|value| add(key, value));
        }
        for package in outline.settings_named(keys::PACKAGE) {
            owners::list(package, add);
            package.match_indices('.').take(MAX_DEPTH).for_each(|(end, _)| add(ANCESTOR, &package[..end]));
        }
    }

    fn package_of<'o>(&self, outline: &'o Outline) -> Option<&'o str> {
        Some(outline.setting(keys::PACKAGE).unwrap_or_default())
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, path: &'a str) -> Type {
        if path.is_empty() || exists(engine, path) {
            return engine.package(path);
        }
        let mut names = path.split('.').take(MAX_DEPTH);
        let first = names.next().unwrap_or(path);
        if keys::STANDARD_PACKAGES.contains(&first) && !exists(engine, first) {
            return engine.standard(path);
        }
        // The path may start from a package or an import in sight, and go on into objects.
        let is_relative = engine.settings(file, keys::OUTER_PACKAGE).next().is_some();
        let space = Space::VALUE | Space::TYPE;
        let mut found = match is_relative {
            true => engine
                .declared_inside(file.root(), first, space)
                .or_else(|| in_own_packages(engine, file, first, space)),
            false => subpackage(engine, "", first),
        };
        for name in names {
            let outer = engine.type_of(&found);
            found = engine.member(outer, name, space);
        }
        let ty = engine.type_of(&found);
        match engine.shape(ty) {
            Shape::Package(_) | Shape::Instance(..) => ty,
            Shape::Static(inner)
                if matches!(engine.shape(inner), Shape::External { origin: Origin::Described, .. }) =>
            {
                ty
            }
            _ if keys::STANDARD_PACKAGES.contains(&first) => engine.standard(path),
            _ => owners::undeclared(engine, path),
        }
    }

    fn package_folder(&self, engine: &mut Engine, package: &str) -> Option<String> {
        let files = engine.listed(keys::PACKAGE, package, FileId::HOME);
        let files = projects::in_sight(engine, package, &files);
        engine.nearest(FileId::HOME, files).map(|file| paths::folder(engine.path(file)).to_owned())
    }

    fn package_member<'a>(&self, engine: &mut Engine<'a>, package: &str, name: &'a str, space: Space) -> Found {
        member(engine, package, name, space)
    }

    fn in_other_files<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        in_own_packages(engine, file, name, space)
            .or_else(|| engine.globbed_inside(file.root(), name, space))
            .or_else(|| globally_imported(engine, file, name, space))
            .or_else(|| if space.has(Space::TYPE) { subpackage(engine, "", name) } else { Found::Missing })
    }
}

fn exists(engine: &mut Engine, package: &str) -> bool {
    engine.is_listed(keys::PACKAGE, package) || engine.is_listed(ANCESTOR, package)
}

fn subpackage(engine: &mut Engine, package: &str, name: &str) -> Found {
    let inner = qualify(package, name);
    if exists(engine, &inner) { Found::Undeclared(engine.package(&inner)) } else { Found::Missing }
}

fn declared(engine: &mut Engine, package: &str, name: &str, space: Space) -> Found {
    engine.declared_in_package(package, name, space).or_else(|| {
        let files = engine.listed(keys::STRAY_MEMBER, &qualify(package, name), FileId::HOME);
        files
            .into_iter()
            .fold(Found::Missing, |found, file| found.or_else(|| engine.declared_outside(file.root(), name, space)))
    })
}

fn member(engine: &mut Engine, package: &str, name: &str, space: Space) -> Found {
    declared(engine, package, name, space).or_else(|| subpackage(engine, package, name))
}

/// Searches the packages that a file declares or lies in, from the inside out.
fn in_own_packages<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    let mut packages: Vec<_> = engine.settings(file, keys::OUTER_PACKAGE).take(MAX_DEPTH).collect();
    let nests = !packages.is_empty();
    packages.extend(engine.settings(file, keys::PACKAGE).take(MAX_DEPTH));
    packages.sort_by_key(|package| std::cmp::Reverse(package.len()));
    if packages.is_empty() {
        packages.push("");
    }
    let mut search = |look: fn(&mut Engine, &str, &str, Space) -> Found| {
        packages.iter().fold(Found::Missing, |found, package| found.or_else(|| look(engine, package, name, space)))
    };
    // A package comes last, as a type that is imported often has the name of one.
    search(declared).or_else(|| match nests && space.has(Space::TYPE) {
        true => {
            let imported = engine.globbed_inside(file.root(), name, space);
            let inner = |found: Found, package: &&str| found.or_else(|| subpackage(engine, package, name));
            packages.iter().fold(imported, inner)
        }
        false => Found::Missing,
    })
}

/// What a `global using` of the same project brings in. A project is taken to be the folder of such a file.
fn globally_imported<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    let path = engine.path(file);
    engine.listed(keys::GLOBAL_IMPORTS, "", file).into_iter().fold(Found::Missing, |found, other| {
        let folder = paths::folder(engine.path(other));
        let project = if paths::file_name(folder) == "Properties" { paths::folder(folder) } else { folder };
        match is_within(paths::folder(path), project) {
            true => found.or_else(|| engine.exported(other.root(), name, space)),
            false => found,
        }
    })
}

/// The other declarations of a partial class.
pub(super) fn other_parts(engine: &mut Engine, class: DefRef) -> Vec<DefRef> {
    let name = engine.name_of(class);
    if class.file == FileId::PRELUDE || !engine.settings(class.file, keys::PARTIAL).any(|partial| partial == name) {
        return Vec::new();
    }
    let identity = |engine: &mut Engine<'_>, part: DefRef| {
        let package = engine.settings(part.file, keys::PACKAGE).next().map(str::to_owned);
        (package, engine.name_of(engine.parent(part)).to_owned(), engine.type_parameters(part).len())
    };
    let (own, files) = (identity(engine, class), engine.listed(keys::PARTIAL, name, class.file));
    let mut parts: Vec<_> = files.into_iter().flat_map(|file| engine.members_anywhere(file, name)).collect();
    parts.retain(|&part| part != class && engine.def(part).kind == DefKind::Class && identity(engine, part) == own);
    parts
}

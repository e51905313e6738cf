//! Go: packages are folders.

mod constraints;
mod imports;
mod interfaces;
#[cfg(test)]
mod tests;

use snapdex_model::Outline;
use snapdex_model::facts::Space;

use crate::dialect::{Dialect, Typing};
use crate::engine::{DefRef, Engine, FileId, Found, Rules, Shape, Trusted, Type, Types};
use crate::paths;
use crate::prelude::Prelude;

static PRELUDE: Prelude = Prelude::new("go", include_str!("prelude.go"), include_str!("builtins.txt"));

pub(super) struct Go;

impl Rules for Go {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            call_member: "__call",
            has_extensions: true,
            prefers_shallow_members: true,
            capitalises_functions: true,
            typing: Typing::Closed,
            ..Dialect::PLAIN
        }
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        imports::list(path, outline, add);
        interfaces::list(outline, add);
    }

    fn package_of<'o>(&self, path: &'o str, _: &'o Outline) -> Option<&'o str> {
        Some(paths::folder(path))
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        match imports::folder_of(engine, file, specifier) {
            Some((folder, trust)) => engine.package(&folder).weakened(trust),
            None if imports::is_described(specifier) => engine.standard(specifier),
            None => {
                let origin = imports::origin_of(engine, specifier);
                engine.outside(specifier, origin)
            }
        }
    }

    fn package_member<'a>(&self, engine: &mut Engine<'a>, package: &str, name: &'a str, space: Space) -> Found {
        let found = engine.declared_in_package(package, name, space);
        best_of(engine, found, |engine, file| {
            let sees_tests = paths::folder(engine.path(FileId::HOME)) == package;
            !package_name(engine, file).ends_with("_test") && (sees_tests || !is_test(engine, file))
        })
    }

    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        let in_package = |engine: &mut Engine| {
            let found = engine.in_own_package(file, name, space);
            best_of(engine, found, |engine, other| {
                package_name(engine, other) == package_name(engine, file)
                    && (is_test(engine, file) || !is_test(engine, other))
            })
        };
        (engine.declared_inside(file.root(), name, space))
            .or_else(|| in_package(engine))
            .or_else(|| engine.globbed_inside(file.root(), name, space))
    }

    /// The prelude's exported names belong to standard packages; and a package may not be named after its folder.
    fn unbound<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        if name.starts_with(char::is_uppercase) {
            return Found::Missing;
        }
        if PRELUDE.has_name(name) {
            return engine.in_prelude(name, space);
        }
        for specifier in engine.settings(file, "import") {
            let package = self.module(engine, file, specifier);
            if let Shape::Package(number) = engine.shape(package)
                && imports::is_named(engine, &engine.package_name(number), name)
            {
                return Found::Undeclared(package);
            }
        }
        Found::Missing
    }

    fn is_fallback(&self, engine: &mut Engine, def: DefRef) -> bool {
        !constraints::is_built_with_home(engine, def.file)
    }

    fn implicit_supertypes(&self, engine: &mut Engine, ty: Type) -> Types {
        interfaces::implemented_by(engine, ty)
    }
}

/// Of the namesakes in files that are `visible`, the first that is built together with the file being resolved.
fn best_of(engine: &mut Engine, found: Found, visible: impl Fn(&mut Engine, FileId) -> bool) -> Found {
    let mut defs: Vec<_> = found.hits().iter().map(|hit| hit.def).filter(|def| visible(engine, def.file)).collect();
    if defs.len() > 1 {
        defs.sort_by_cached_key(|def| !constraints::is_built_with_home(engine, def.file));
    }
    defs.first().copied().map_or(Found::Missing, Found::of)
}

fn package_name<'a>(engine: &mut Engine<'a>, file: FileId) -> &'a str {
    engine.settings(file, "package").next().unwrap_or_default()
}

fn is_test(engine: &Engine, file: FileId) -> bool {
    engine.path(file).ends_with("_test.go")
}

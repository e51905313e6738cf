//! Python: where its imports lead.

mod relations;
mod search_path;
#[cfg(test)]
mod tests;

use snapdex_model::facts::{DefId, Facts, Flags, Space};
use snapdex_model::{Outline, ReferenceKind};

use crate::dialect::{Dialect, Typing};
use crate::engine::{DefRef, Engine, FileId, Found, Rules, Type};
use crate::paths;
use crate::prelude::Prelude;
use search_path::{is_package, module_at, search_root};

/// Lists a file by the names of its pytest fixtures.
const FIXTURE: &str = "fixture";

static PRELUDE: Prelude = Prelude::new(
    "python",
    concat!(include_str!("prelude.pyi"), include_str!("models.pyi")),
    include_str!("builtins.txt"),
)
.with_members(include_str!("members.txt"));

pub(super) struct Python;

impl Rules for Python {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            constructor: "__init__",
            call_member: "__call__",
            tuple_class: "tuple",
            root_class: "object",
            typing: Typing::Forwarding,
            ..Dialect::PLAIN
        }
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        search_path::list(path, add);
        let facts = Facts::of(outline);
        relations::list(facts, add);
        let fixtures = facts.visible_defs().filter(|(_, def)| def.flags.has(Flags::INJECTED));
        fixtures.for_each(|(_, def)| add(FIXTURE, facts.name(def.name)));
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        let dotted = specifier.trim_start_matches('.');
        let top = dotted.split('.').next().unwrap_or_default();
        let base = match specifier.len() - dotted.len() {
            0 => match search_root(engine, file, top) {
                Some(root) => Some(root),
                None => return search_path::outside(engine, dotted),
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

    fn member<'a>(&self, engine: &mut Engine<'a>, receiver: Type, name: &'a str, space: Space) -> Found {
        match engine.typed_member(receiver, name, space) {
            found @ (Found::Missing | Found::Assumed(_)) => relations::given(engine, receiver, name).or_else(|| found),
            found => found,
        }
    }

    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        match space {
            Space::INJECTED => fixture(engine, file, name),
            _ => in_module(engine, file, name, space),
        }
    }

    /// Reading a property runs it.
    fn kind_of_use(&self, engine: &Engine, written: ReferenceKind, target: DefRef) -> ReferenceKind {
        let is_run = written == ReferenceKind::Value && engine.def(target).flags.has(Flags::PROPERTY);
        if is_run { ReferenceKind::Call } else { written }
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
    match found {
        Some(fixture) => Found::of(fixture),
        // A plugin or a base class may supply it.
        None if engine.is_listed(FIXTURE, name) => Found::Assumed(Type::UNKNOWN),
        None => Found::Undeclared(Type::UNKNOWN),
    }
}

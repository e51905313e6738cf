//! What the code in a Razor file sees without importing it.

use snapdex_model::facts::{DefKind, Space};
use snapdex_model::wiring::page;

use crate::engine::{DefRef, Engine, FileId, Found};
use crate::paths;

/// The files whose directives hold for every page in their folder and below.
const IMPORTS: [&str; 2] = ["_ViewImports.cshtml", "_Imports.razor"];

fn is_page(engine: &mut Engine, file: FileId) -> bool {
    engine.settings(file, page::PAGE).next().is_some()
}

fn code_behind(engine: &mut Engine, page: FileId) -> Option<FileId> {
    engine.file_at(&format!("{}.cs", engine.path(page)))
}

/// A page's namespace comes from the project's file and its folder, so a class that nothing imports is found by its name.
pub(super) fn in_sight<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    if !is_page(engine, file) {
        return Found::Missing;
    }
    let behind = code_behind(engine, file).map(|behind| engine.declared_inside(behind.root(), name, space));
    let mut found = behind.unwrap_or_default();
    for folder in paths::outwards(paths::folder(engine.path(file))) {
        for imports in IMPORTS.iter().filter_map(|imports| paths::join(folder, imports)) {
            found = found.or_else(|| match engine.file_at(&imports) {
                Some(imports) => Found::among(engine.globbed_inside(imports.root(), name, space).hits().into()),
                None => Found::Missing,
            });
        }
    }
    found.or_else(|| match space.has(Space::TYPE) && engine.in_prelude(name, space) == Found::Missing {
        true => Found::among(engine.class_called(file, name).hits().into()),
        false => Found::Missing,
    })
}

/// The class behind a component, which is a part of the one that its markup makes.
pub(super) fn other_part(engine: &mut Engine, class: DefRef) -> Option<DefRef> {
    let path = engine.path(class.file);
    let name = paths::file_name(path).strip_suffix(".razor").filter(|_| engine.name_of(class).is_empty())?;
    let behind = code_behind(engine, class.file)?;
    engine.members_named(behind.root(), name).find(|&part| engine.def(part).kind == DefKind::Class)
}

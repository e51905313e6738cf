//! C: where includes lead, and which of the definitions of a name a file means.

mod includes;
mod linkage;
mod platform;
mod standard;
#[cfg(test)]
mod tests;

use snapdex_model::Outline;
use snapdex_model::facts::Space;

use crate::engine::{Engine, FileId, Found, Type};
use crate::rules::{Dialect, Prelude, Rules};

static PRELUDE: Prelude = Prelude::new("c", "");

pub(super) struct C;

impl Rules for C {
    fn dialect(&self) -> &'static Dialect {
        &Dialect::PLAIN
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        includes::list(path, add);
        linkage::list(path, outline, add);
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        match includes::find(engine, file, specifier) {
            Some(included) => engine.module_of(included),
            None => engine.external(specifier),
        }
    }

    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        linkage::find(engine, file, name, space)
    }

    /// A macro may have defined it, or the file that includes this one. So only the system's names are external.
    fn unbound<'a>(&self, _: &mut Engine<'a>, _: FileId, name: &'a str, space: Space) -> Found {
        if standard::is_name(name) || space == Space::MACRO { Found::Missing } else { Found::Unknown }
    }
}
